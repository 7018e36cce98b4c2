//! Grids whose cells differ in cost, and diagonals that cut corners.

use fastrand::Rng;
use statesearch::board::Position;
use statesearch::capability::Writable;
use statesearch::puzzles::grid::{Grid, Map, Neighbors, Options};
use statesearch::{Guarantee, Limits, Model, Outcome, Problem};

use crate::agreement::DEEPENING;
use crate::plain::{Rows, text};
use crate::support::{ROOT, only, run, seeds};

const NEIGHBORS: [Neighbors; 3] =
    [Neighbors::Four, Neighbors::Eight, Neighbors::EightCuttingCorners];

fn grid(text: &str, costs: &str, neighbors: Neighbors) -> Grid {
    let mut options = Options::default();
    (options.costs, options.neighbors) = (Some(costs.parse().unwrap()), Some(neighbors));
    only(Grid::parse_all(text, &options, Map::parse).unwrap())
}

/// Dijkstra's algorithm in floating point, from `S` to any `E`.
fn dijkstra(rows: &Rows, price: impl Fn(u8) -> f64, neighbors: Neighbors) -> Option<f64> {
    let mark = |row: i32, column: i32| {
        rows.get(row as usize).and_then(|row| row.get(column as usize)).map_or(b'#', |&mark| mark)
    };
    let start = (0..100).map(|n| (n / 10, n % 10)).find(|&(row, column)| mark(row, column) == b'S');
    let (mut frontier, mut done) = (vec![(0.0_f64, start?)], Vec::new());
    while let Some((cost, (row, column))) = frontier.pop() {
        if mark(row, column) == b'E' {
            return Some(cost);
        } else if done.contains(&(row, column)) {
            continue;
        }
        done.push((row, column));
        for (down, right) in (0..9).map(|n| (n / 3 - 1, n % 3 - 1)) {
            let sides = [mark(row + down, column), mark(row, column + right)];
            let is_allowed = match neighbors {
                Neighbors::Four => down * right == 0,
                Neighbors::Eight => !sides.contains(&b'#'),
                _ => sides != [b'#'; 2],
            };
            let entered = mark(row + down, column + right);
            if is_allowed && entered != b'#' {
                let length = f64::from(down).hypot(right.into());
                frontier.push((cost + length * price(entered), (row + down, column + right)));
            }
        }
        frontier.sort_by(|a, b| b.0.total_cmp(&a.0));
    }
    None
}

fn assert_agrees(model: &Model<Grid>, least: Option<f64>, case: &str) {
    for name in model.engines().iter().map(|about| about.name).chain(["auto"]) {
        let report = model.solve(name, &Limits::new().threads(2).max_expanded(2000)).unwrap();
        let is_least = report.guarantee == Guarantee::LeastCost;
        assert!(is_least || name != "auto", "{case}");
        let cost = report.cost().map(|cost| cost as f64 / model.problem().cost_unit() as f64);
        let agrees = match (report.outcome, cost.zip(least)) {
            (Outcome::Stopped(_), _) => DEEPENING.contains(&name),
            (_, Some((cost, least))) => cost > least - 1e-6 && (cost < least + 1e-6 || !is_least),
            (_, None) => cost == least,
        };
        assert!(agrees, "{name} gives {cost:?}, not {least:?}, on\n{case}");
    }
}

#[test]
fn every_engine_agrees_with_dijkstra_and_the_grid_reads_back() {
    let mut solved = 0;
    for seed in 0..seeds(90) {
        let mut random = Rng::with_seed(seed);
        let (height, width) = (random.usize(2..7), random.usize(3..8));
        let mut cells = Vec::from_iter((0..height * width).map(|_| b"..fs##"[random.usize(..6)]));
        cells[..3].copy_from_slice(if seed % 4 == 0 { b"SEE" } else { b"SE." });
        random.shuffle(&mut cells);
        let rows: Rows = cells.chunks(width).map(<[u8]>::to_vec).collect();
        let prices =
            [(); 3].map(|()| [0.0, 0.1, 1.0, 1.0, 2.0, 2.75, 5.0, 40.0][random.usize(..8)]);
        let price = |mark| b".fs".iter().position(|&own| own == mark).map_or(1.0, |n| prices[n]);
        let costs = format!(".={},f={},s={}", prices[0], prices[1], prices[2]);
        let neighbors = NEIGHBORS[seed as usize % 3];
        let least = dijkstra(&rows, price, neighbors);
        solved += u64::from(least.is_some());

        let grid = grid(&text(&rows), &costs, neighbors);
        let written = grid.write(&grid.starts().into_iter().next().unwrap());
        let read_back = only(Grid::parse_all(&written, &Options::default(), Map::parse).unwrap());
        let case = format!("{}{costs} {neighbors:?}\n{written}", text(&rows));
        for model in [grid.model(), read_back.model()] {
            assert_agrees(&model, least, &case);
            assert!(model.check(&Limits::new()).unwrap().passed(), "{case}");
        }
    }
    assert!((seeds(90) / 2..seeds(90)).contains(&solved), "{solved} solved");
}

#[test]
fn a_cheap_start_or_goal_does_not_weaken_the_heuristic() {
    let open = grid("S....\n.....\n....E", ".=5,r=0.1", Neighbors::Four);
    let start = open.starts().into_iter().next().unwrap();
    assert_eq!(open.heuristic(&start), (5 * 5 + 1) * open.cost_unit());
}

#[test]
fn an_opened_wall_is_plain_floor_that_the_heuristic_allows_for() {
    let mut grid = grid("S###E\n.....", ".=9", Neighbors::Four);
    (1..4).for_each(|column| grid.set_free(Position::new(0, column), true).unwrap());
    let model = grid.model();
    assert_eq!(model.solve("astar", &Limits::new()).unwrap().cost(), Some(4));
    assert!(model.check(&Limits::new()).unwrap().passed());
}

#[test]
fn jps_is_offered_only_where_it_is_right() {
    let has_jps = |costs, neighbors| {
        grid("Sf.\n..E", costs, neighbors).model().engines().iter().any(|about| about.name == "jps")
    };
    assert!(has_jps("f=1,x=5", Neighbors::Eight));
    assert!(!has_jps("f=2", Neighbors::Eight));
    assert!(!has_jps("f=1", Neighbors::EightCuttingCorners));
}

const MAP: &str = "type octile\nheight 1\nwidth 4\nmap\n.TS.";

#[test]
fn boards_get_their_costs() {
    for (words, input, cost) in [
        ("--costs .=1,f=5", "SffE\n....", "5"),
        ("--costs f=1.25", "SffE\n....", "3.5"),
        ("--costs f=0.1", "SfffE", "1.3"),
        ("--costs f=5", "SFFE", "11"),
        ("--costs f=5", "SffF", "11"),
        ("--costs w=2", "SwwE\nWWWW", "5"),
        ("--costs w=9", "SWE\nwww", "28"),
        ("--costs g=2,m=3,~=4", "Sgm~\n~mgE", "8"),
        ("--costs space=2", "#####\n#S E#\n#####", "3"),
        ("--costs f=5", "EfS..E", "3"),
        ("--costs f=5", r#"["SfE", "..."]"#, "4"),
        ("--costs digits", "S19\n#20\n#9E", "4"),
        ("--costs digits --from 0,0 --to 2,2", "131 \n191\n723", "8"),
        ("--costs digits --from 0,0 --to 2,2", "3 3\n1 3 1\n1 9 1\n7 2 3", "8"),
        ("--costs digits --from 0,0 --to 1,1", "1,2\n3,4", "6"),
        ("--costs digits --from 0,0 --to 1,1", "[[1,2],[3,4]]", "6"),
        ("--costs T=5,S=2 --from 0,0 --to 3,0", MAP, "8"),
        ("--costs f=2 --neighbors 8 --to 1,1", "S.\n.f", "2.828427"),
        ("--cut-corners", "S#\n.E", "1.414214"),
        ("--cut-corners", "S#.\n#E.", "null"),
    ] {
        let ran = run(&format!("grid - --format json {words}"), input);
        let rounded = |cost: f64| ((cost * 1e6).round() / 1e6).to_string();
        let found =
            ran.json().first().map(|one| one["cost"].as_f64().map_or("null".into(), rounded));
        assert_eq!(found.as_deref(), Some(cost), "{words} on {input}: {}", ran.err);
    }
}

#[test]
fn a_scenario_takes_the_costs_and_is_not_held_to_its_lengths() {
    let line = format!("0\t{ROOT}/examples/samples/grid.map\t32\t20\t1\t1\t4\t1\t3");
    let ran = run("grid - --format json --costs .=2", &line);
    assert_eq!((ran.status, ran.json()[0]["cost"].as_f64()), (0, Some(6.0)), "{}", ran.err);
}

#[test]
fn bad_costs_are_refused() {
    for (words, input, cause) in [
        ("--costs f", "SfE", "expected a list"),
        ("--costs f=-1", "SfE", "a cost is from 0"),
        ("--costs f=nan", "SfE", "a cost is from 0"),
        ("--costs f=0.0000001", "SfE", "six decimal places"),
        ("--costs forest=5", "SfE", "one ASCII character"),
        ("--costs f=2,f=3", "SfE", "two costs"),
        ("--costs f=2", "Sf#\n.mE", "give it a cost"),
        ("--costs digits --from 0,0 --to 1,1", "123\n456\n78", "has 2 cells"),
        ("--cut-corners --neighbors 4", "S.E", "eight neighbours"),
    ] {
        let ran = run(&format!("grid - {words}"), input);
        assert!(ran.status != 0 && ran.err.contains(cause), "{words}: {}", ran.err);
    }
}

#[test]
fn pictures_show_the_terrain_with_a_key() {
    let file = std::env::temp_dir().join(format!("terrain-{}.svg", std::process::id()));
    let ran = run(&format!("grid - --costs f=2.5,<=9 --svg {}", file.display()), "S.E\nff<");
    let svg = std::fs::read_to_string(&file).unwrap();
    std::fs::remove_file(file).unwrap();
    assert!(ran.out.contains("f f <\nCost to enter a cell: f = 2.5, < = 9, any other = 1"));
    assert_eq!(svg.matches(r#"class="toll""#).count(), 2);
    assert!(svg.contains("f = 2.5,") && !svg.contains("><<"));
}
