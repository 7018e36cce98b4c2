//! On seeded random instances, every engine agrees with a plain solver.

use fastrand::Rng;
use statesearch::board::Position;
use statesearch::puzzles::grid::{Grid, Map, Neighbors};
use statesearch::puzzles::klotski::{self, Klotski};
use statesearch::puzzles::rushhour::{self, CarPark, RushHour};
use statesearch::puzzles::sokoban::{self, Sokoban};
use statesearch::puzzles::tiles::{Goal, Layout, Tiles};
use statesearch::puzzles::{hanoi::Hanoi, log::Log, robot::Robot};
use statesearch::{Guarantee, Limits, Model, Outcome, PatternCache, Problem, Solution};

use crate::plain::{self, Rows, find, pieces, sliding, text};
use crate::support::{only, seeds};

/// The engines that remember only their path, and so may fail to finish where paths cross.
pub const DEEPENING: [&str; 5] =
    ["idastar", "iddfs", "fast-idastar", "par-idastar", "branch-and-bound"];

/// Runs every engine, and returns the solutions.
pub fn assert_agrees<P: Problem>(
    model: &Model<P>,
    least: Option<f64>,
    case: &str,
) -> Vec<Solution<P::State, P::Move>> {
    let mut solutions = Vec::new();
    for name in model.engines().iter().map(|about| about.name).chain(["auto"]) {
        let deepens = DEEPENING.contains(&name);
        let limits =
            if deepens { Limits::new().max_expanded(5000) } else { Limits::new().threads(2) };
        let report = model.solve(name, &limits).unwrap();
        match (report.outcome, least) {
            (Outcome::Stopped(_), _) if name == "branch-and-bound" => {}
            // Three moves from a goal, 5,000 expansions are enough for the others.
            (Outcome::Stopped(_), _) if deepens && least.is_none_or(|least| least > 3.0) => {}
            (Outcome::Unsolvable, None) => {}
            (Outcome::Solved(solution), Some(least)) => {
                let most = match report.guarantee {
                    Guarantee::LeastCost => least,
                    Guarantee::Bounded => 2.0 * least,
                    _ => f64::INFINITY,
                };
                let cost = solution.cost as f64 / model.problem().cost_unit() as f64;
                assert!(
                    (least - 1e-6..=most + 1e-6).contains(&cost),
                    "{name} gives {cost}, not {least}, on\n{case}"
                );
                solutions.push(solution);
            }
            _ => panic!("{name} does not give {least:?} on\n{case}"),
        }
    }
    solutions
}

/// Calls `trial` with seeds, and makes sure that both solvable and unsolvable cases came up.
pub fn trials(usual: u64, mut trial: impl FnMut(&mut Rng, u64) -> Option<bool>) {
    let count = seeds(usual);
    let outcomes: Vec<bool> =
        (0..count).filter_map(|seed| trial(&mut Rng::with_seed(seed), seed)).collect();
    let solved = outcomes.iter().filter(|&&solved| solved).count() as u64;
    assert!(
        solved > count / 20 && outcomes.len() as u64 - solved > count / 50,
        "{solved} solved of {}",
        outcomes.len()
    );
}

pub fn random_rows(random: &mut Rng, rows: usize, columns: usize, [free, wall]: [u8; 2]) -> Rows {
    let walls = random.f64() * 0.3;
    (0..rows)
        .map(|_| (0..columns).map(|_| if random.f64() < walls { wall } else { free }).collect())
        .collect()
}

/// Writes a rectangle at a random place, if all that it would cover is one of `over`.
pub fn drop_block(
    random: &mut Rng,
    rows: &mut Rows,
    (height, width): (usize, usize),
    letter: u8,
    over: &[u8],
) -> Option<()> {
    let (top, left) = (
        random.usize(..=rows.len().checked_sub(height)?),
        random.usize(..=rows[0].len().checked_sub(width)?),
    );
    let cells = || Position::all(height, width).map(|at| (top + at.row, left + at.column));
    cells().all(|(row, column)| over.contains(&rows[row][column])).then_some(())?;
    cells().for_each(|(row, column)| rows[row][column] = letter);
    Some(())
}

pub fn assert_passes<P: Problem>(model: &Model<P>, case: &str) {
    let report = model.check(&Limits::new()).unwrap();
    assert!(report.passed() && report.findings.is_empty(), "{report}on\n{case}");
}

fn moves(count: Option<u64>) -> Option<f64> {
    count.map(|count| count as f64)
}

#[test]
fn robot() {
    trials(250, |random, seed| {
        let most = if seed % 10 == 0 { 26 } else { 9 };
        let (height, width) = (random.usize(1..most), random.usize(2..most));
        let mut rows = random_rows(random, height, width, *b"01");
        rows[0][..2].fill(b'0');
        let (model, least) = (Robot::parse(&text(&rows)).unwrap().model(), pieces::robot(&rows));
        for solution in assert_agrees(&model, moves(least), &text(&rows)).iter().take(2) {
            let follow = |cells, step: &dyn ToString| {
                pieces::robot_moves(&rows, cells)
                    .into_iter()
                    .find(|(name, _)| *name == step.to_string())
            };
            let end = solution
                .moves
                .iter()
                .fold([(0, 0), (0, 1)], |cells, step| follow(cells, step).unwrap().1);
            assert_eq!(end[1], (height as i32 - 1, width as i32 - 1));
        }
        if seed % 10 == 1 {
            assert_passes(&model, &text(&rows));
        }
        Some(least.is_some())
    });
}

#[test]
fn log() {
    trials(300, |random, seed| {
        let most = if seed % 10 == 0 { 26 } else { 9 };
        let (height, width) = (random.usize(1..most), random.usize(3..most));
        let mut rows = random_rows(random, height, width, *b"01");
        for letter in *b"BE" {
            let shape = if random.bool() { (1, 3) } else { (3, 1) };
            drop_block(random, &mut rows, shape, letter, b"01")?;
        }
        let (model, least) = (Log::parse(&text(&rows)).unwrap().model(), pieces::log(&rows));
        assert_agrees(&model, moves(least), &text(&rows));
        if seed % 10 == 1 {
            assert_passes(&model, &text(&rows));
        }
        Some(least.is_some())
    });
}

#[test]
fn grid() {
    trials(120, |random, seed| {
        // Long sides cross the words that jump point search scans.
        let (height, width) = [(12, 12), (5, 140), (140, 5)][seed as usize % 3];
        let (height, width) = (random.usize(1..height), random.usize(1..width));
        let mut rows = random_rows(random, height, width, *b".@");
        if seed % 4 == 0 {
            drop_block(random, &mut rows, (2, 3), b'W', b".@");
        }
        let open = find(&rows, b".W");
        let (from, to, is_eight) = (*random.choice(&open)?, *random.choice(&open)?, seed % 5 != 0);
        let case = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", text(&rows));
        let [start, goal] =
            [from, to].map(|(row, column)| Position::new(row as usize, column as usize));
        let neighbors = if is_eight { Neighbors::Eight } else { Neighbors::Four };
        let (model, least) = (
            Grid::new(&Map::parse(&case).unwrap(), start, goal, neighbors).unwrap().model(),
            pieces::grid(&rows, from, to, is_eight),
        );
        assert_agrees(&model, least, &format!("{case}{from:?} {to:?}"));
        assert_passes(&model, &case);
        Some(least.is_some())
    });
}

#[test]
fn tiles() {
    let cache = PatternCache::new();
    trials(24, |random, seed| {
        let (height, width) = *random.choice(&[(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2)])?;
        let mut order = Vec::from_iter(b'0'..b'0' + height * width);
        let mut goal = order.clone();
        goal.rotate_left(seed as usize % 2);
        random.shuffle(&mut order);
        let rows: Rows = order.chunks(width.into()).map(<[u8]>::to_vec).collect();
        let spaced: String = text(&rows).chars().flat_map(|c| [c, ' ']).collect();
        let case = format!("{height} {width}\n{spaced}");
        let layout = only(Layout::parse_all(
            &case,
            Some([Goal::BlankFirst, Goal::BlankLast][seed as usize % 2]),
        ));
        let least = sliding::tiles(&rows, &goal);
        for heuristic in ["manhattan", "linear-conflict", "pdb", "zero"] {
            let (mut packed, mut wide) =
                (Tiles::packed(&layout)?.model(&cache, 1), Tiles::wide(&layout).model(&cache, 1));
            packed.use_heuristic(heuristic).and(wide.use_heuristic(heuristic)).unwrap();
            assert_agrees(&packed, moves(least), &case);
            assert_agrees(&wide, moves(least), &case);
            assert!(packed.check(&Limits::new()).unwrap().passed(), "{heuristic} on {case}");
        }
        Some(least.is_some())
    });
}

#[test]
fn the_hardest_8_puzzle_takes_31_moves_by_every_heuristic_and_by_none() {
    let layout = only(Layout::parse_all("8 6 7\n2 5 4\n3 0 1", None));
    for heuristic in ["manhattan", "linear-conflict", "pdb"] {
        let mut model = Tiles::packed(&layout).unwrap().model(&PatternCache::new(), 1);
        model.use_heuristic(heuristic).unwrap();
        for engine in ["fast-idastar", "fast-astar"] {
            assert_eq!(model.solve(engine, &Limits::new()).unwrap().cost(), Some(31));
        }
    }
    let model = Tiles::packed(&layout).unwrap().model(&PatternCache::new(), 1);
    for engine in ["fast-bfs", "dense-bfs", "par-bfs"] {
        assert_eq!(model.solve(engine, &Limits::new()).unwrap().cost(), Some(31));
    }
}

#[test]
fn hanoi() {
    for (discs, pegs) in [(6, 3), (6, 4), (4, 5), (3, 9)]
        .into_iter()
        .flat_map(|(most, pegs)| (0..=most).map(move |discs| (discs, pegs)))
    {
        let (mut model, case) =
            (Hanoi::new(discs, pegs).unwrap().model(), format!("{discs} discs, {pegs} pegs"));
        for heuristic in ["misplaced", "pdb"] {
            model.use_heuristic(heuristic).unwrap();
            assert_agrees(&model, moves(Some(plain::hanoi(discs as u64, pegs as u64))), &case);
            assert_passes(&model, &case);
        }
        assert_eq!(
            model.explore("auto", &Limits::new()).unwrap().states(),
            (pegs as u64).pow(discs as u32)
        );
    }
    assert_eq!(
        Hanoi::new(2, 2).unwrap().model().solve("auto", &Limits::new()).unwrap().outcome,
        Outcome::Unsolvable
    );
}

#[test]
fn rush_hour() {
    trials(10, |random, _| {
        let mut rows = vec![vec![b'o'; 6]; 6];
        rows[2][..2].fill(b'A');
        for letter in *b"BCDEFGHIJKx" {
            let shape = if letter == b'x' {
                (1, 1)
            } else {
                *random.choice(&[(1, 2), (2, 1), (3, 1), (1, 3)])?
            };
            drop_block(random, &mut rows, shape, letter, b"o");
        }
        let park = only(CarPark::parse_all(&text(&rows), &rushhour::Options::default()));
        let (model, least) = (RushHour::packed(&park).unwrap().model(), sliding::rushhour(&rows));
        for solution in assert_agrees(&model, moves(least), &text(&rows)).iter().take(2) {
            let drive = |rows: Rows, name: String| {
                sliding::drive(&rows, name.as_bytes()[0], name[1..].parse().unwrap()).unwrap()
            };
            assert!(sliding::is_out(
                &solution.moves.iter().map(ToString::to_string).fold(rows.clone(), drive)
            ));
        }
        assert_passes(&model, &text(&rows));
        Some(least.is_some())
    });
}

#[test]
fn klotski() {
    trials(10, |random, seed| {
        let mut rows = vec![vec![b'@'; 4]; 5];
        drop_block(random, &mut rows, (2, 2), b'A', b"@")?;
        for letter in *b"BCDEF" {
            let shape = *random.choice(&[(1, 2), (2, 1), (1, 1), (2, 2), (1, 4), (3, 1)])?;
            // A crowded board is seldom solvable.
            let tries = if seed % 3 == 0 { 20 } else { 1 };
            (0..tries).find_map(|_| drop_block(random, &mut rows, shape, letter, b"@"));
        }
        if find(&rows, b"@").is_empty() {
            return None;
        }
        let metric = [klotski::Metric::Moves, klotski::Metric::Steps][seed as usize % 2];
        let (model, least) = (
            only(Klotski::parse_all(&text(&rows), metric)).model(),
            sliding::klotski(&rows, seed % 2 == 0),
        );
        for solution in assert_agrees(&model, moves(least), &text(&rows)) {
            assert!(sliding::klotski_is_solved_by(&rows, &model.problem().notation(&solution)));
        }
        assert_passes(&model, &text(&rows));
        Some(least.is_some())
    });
}

#[test]
fn sokoban() {
    trials(80, |random, seed| {
        let mut rows = vec![vec![b'#'; 7]; 6];
        rows[1..5]
            .iter_mut()
            .for_each(|row| row[1..6].fill_with(|| if random.u8(..12) == 0 { b'#' } else { b' ' }));
        for &letter in [&b"@$."[..], b"@$.$.", b"@$.**"][seed as usize % 3] {
            (0..50).find_map(|_| drop_block(random, &mut rows, (1, 1), letter, b" "))?;
        }
        let metric = [sokoban::Metric::Moves, sokoban::Metric::Pushes][seed as usize % 2];
        let (model, least) = (
            only(Sokoban::parse_all(&text(&rows), metric)).model(),
            pieces::sokoban(&rows, seed % 2 == 0),
        );
        for solution in assert_agrees(&model, moves(least), &text(&rows)) {
            assert!(pieces::lurd_solves(&rows, &model.problem().notation(&solution).concat()));
        }
        assert_passes(&model, &text(&rows));
        Some(least.is_some())
    });
}
