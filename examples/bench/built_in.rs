//! The built-in puzzles, each ready to be run by hand-written code or by an engine.

use std::path::Path;

use statesearch::puzzles::grid::{self, Grid, Map};
use statesearch::puzzles::piece::{Piece, Pivot};
use statesearch::puzzles::rushhour::{self, RushHour};
use statesearch::puzzles::tiles::{Goal, Layout, Tiles};
use statesearch::puzzles::{hanoi::Hanoi, log::Log, robot::Robot};
use statesearch::{Limits, Model, PatternCache, Problem};

use crate::by_hand::{self, CarPark, Padded};
use crate::naive::Naive;
use crate::row::{Contestant, Group, Row, solving, timed};

pub const GROUP: Group = Group { rows, prepare };

const KORF_2: &str = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6";

/// The sum of the optima that Korf published.
const KORF_TOTAL: f64 = 5305.0;

/// The numbers of his five boards with the longest solutions.
const KORF_HARDEST: [usize; 5] = [17, 43, 53, 60, 88];

fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for side in [100, 2000] {
        for kind in ["open", "random", "serpentine"] {
            let work = format!("robot {kind} {side}");
            rows.extend([
                Row::new(&work, "bfs", "hand-bfs"),
                Row::new(&work, "astar", "hand-astar"),
                Row::new(&work, "dense-bfs", "hand-bfs"),
                Row::new(&work, "dense-astar", "hand-astar"),
                Row::new(&work, "bit-bfs", "hand-bfs"),
                Row::new(&work, "auto", "hand-astar"),
            ]);
            if work == "robot random 2000" {
                rows.push(Row::new(&work, "bit-bfs", "bfs"));
            }
        }
    }
    for kind in ["open", "random", "serpentine"] {
        let row = Row::new(&format!("piece {kind} 2000"), "dense-bfs", "dense-bfs");
        rows.push(row.yardstick_on(&format!("robot {kind} 2000")));
    }
    rows.push(Row::new("robot serpentine 2000", "par-bfs", "hand-bfs"));
    for engine in ["bfs", "fast-bfs", "fast-bidirectional", "dense-bfs", "bit-bfs"] {
        rows.push(Row::new("robot random 1000", engine, "hand-bfs"));
    }
    for work in ["robot sample 5", "log sample 5"] {
        rows.extend([Row::new(work, "auto", "bfs"), Row::new(work, "auto", "hand-bfs")]);
    }
    rows.push(Row::new("eight SmallVec", "bfs", "bfs").yardstick_on("eight Vec"));
    for engine in ["bfs", "fast-bfs", "dense-bfs", "astar", "fast-idastar"] {
        rows.push(Row::new("eight u64", engine, "bfs").yardstick_on("eight Vec"));
    }
    rows.extend([
        Row::new("korf 2", "fast-astar", "hand-astar"),
        Row::new("korf 2", "fast-idastar", "hand-idastar"),
        Row::new("korf 2", "fast-idastar+linear-conflict", "hand-idastar"),
        Row::new("korf 2", "fast-idastar+pdb", "hand-idastar"),
        Row::new("korf 2", "par-idastar", "fast-idastar"),
        Row::new("korf hardest", "par-idastar+pdb", "fast-idastar+pdb").needs_data(),
        Row::new("korf 100", "auto", "hand-astar")
            .yardstick_on("korf 2")
            .answer(KORF_TOTAL)
            .needs_data(),
        Row::new("hanoi 12", "dense-bfs", "hand-bfs_reach"),
        Row::new("hanoi 12", "fast-bfs", "hand-bfs_reach"),
        Row::new("hanoi 12", "par-bfs", "fast-bfs"),
        Row::new("brc202d", "jps", "hand-astar").needs_data(),
        Row::new("brc202d", "dense-astar", "hand-astar").needs_data(),
        Row::new("rushhour", "auto", "hand-bfs").needs_data(),
    ]);
    rows
}

/// `who` is `hand-` and a `pathfinding` function, or an engine with perhaps `+` and a heuristic.
fn prepare(work: &str, who: &str, data: &Path) -> Contestant {
    let read =
        |file: &str| std::fs::read_to_string(data.join(file)).expect("a file of the data folder");
    let (who, hand) = (who.to_owned(), who.strip_prefix("hand-").map(String::from));
    match (&work.split(' ').collect::<Vec<_>>()[..], hand) {
        (&["robot", kind, side], hand) => {
            let text = robot_board(kind, side.parse().unwrap());
            let Some(hand) = hand else {
                return engine(vec![Robot::parse(&text).unwrap().model()], who);
            };
            let board = Padded::new(text.lines(), "0");
            timed(move || by_hand::robot(&board, &hand))
        }
        (&["piece", kind, side], _) => {
            // The robot's board, with its start and its goal drawn in.
            let board = robot_board(kind, side.parse().unwrap());
            let text = format!("BB{}E\n", &board[2..board.len() - 2]);
            engine(vec![Piece::parse(&text, Pivot::Any).unwrap().model()], who)
        }
        (["log", ..], None) => {
            engine(vec![Log::parse(include_str!("../samples/log.txt")).unwrap().model()], who)
        }
        (["log", ..], Some(_)) => {
            let board = Padded::new(include_str!("../samples/log.txt").lines().skip(1), "0BE");
            // On the padded board, 7 wide: upright on row 2, column 1; lying on row 5, column 2.
            timed(move || by_hand::log(&board, (2 * 7 + 1) << 1 | 1, (5 * 7 + 2) << 1))
        }
        (["korf", "2"], Some(hand)) => timed(move || by_hand::tiles(KORF_2, &hand)),
        (["korf", "2"], None) => {
            let tiles = Tiles::packed(
                &Layout::parse_all(KORF_2, Some(Goal::BlankFirst)).remove(0).unwrap().puzzle,
            )
            .unwrap();
            Box::new(move || {
                engine(vec![tiles.clone().model(&PatternCache::new(), 1)], who.clone())()
            })
        }
        (&["eight", state], _) => {
            let layout = Layout::parse_all("8 6 7\n2 5 4\n3 0 1", None).remove(0).unwrap().puzzle;
            match state {
                "Vec" => engine(vec![Model::new(Naive(vec![8, 6, 7, 2, 5, 4, 3, 0, 1]))], who),
                "SmallVec" => engine(vec![Model::new(Tiles::wide(&layout))], who),
                _ => engine(
                    vec![Tiles::packed(&layout).unwrap().model(&PatternCache::new(), 1)],
                    who,
                ),
            }
        }
        (["korf", "hardest"], _) => korf_hardest(read("tiles/korf100.txt"), who),
        (["korf", "100"], _) => korf_100(read("tiles/korf100.txt")),
        (&["hanoi", discs], hand) => {
            let discs: u32 = discs.parse().unwrap();
            if hand.is_some() {
                return timed(move || by_hand::hanoi(discs));
            }
            let model = Hanoi::new(discs as usize, 4).unwrap().model();
            timed(move || model.explore(&who, &Limits::new().threads(2)).unwrap().states() as f64)
        }
        (["brc202d"], hand) => {
            brc202d(read("grid/brc202d.map"), read("grid/brc202d.map.scen"), hand.is_some(), who)
        }
        (["rushhour"], None) => {
            let text = read("rushhour/database-sample.txt");
            let parks = rushhour::CarPark::parse_all(&text, &rushhour::Options::default());
            let packed = parks.into_iter().map(|park| RushHour::packed(&park.unwrap().puzzle));
            engine(packed.map(|park| park.unwrap().model()).collect(), who)
        }
        (["rushhour"], Some(_)) => {
            let text = read("rushhour/database-sample.txt");
            let parks: Vec<_> =
                text.lines().filter_map(|line| line.split(' ').nth(1)).map(CarPark::new).collect();
            timed(move || parks.iter().map(CarPark::solve).sum())
        }
        _ => panic!("there is no workload called {work}"),
    }
}

fn engine<P: Problem + 'static>(models: Vec<Model<P>>, who: String) -> Contestant {
    solving(models, &who, Limits::new().threads(2))
}

fn layouts(text: &str) -> Vec<Layout> {
    Layout::parse_all(text, None).into_iter().map(|entry| entry.unwrap().puzzle).collect()
}

/// One board at a time, with the tables built beforehand.
fn korf_hardest(text: String, who: String) -> Contestant {
    let (layouts, cache) = (layouts(&text), PatternCache::new());
    let boards = KORF_HARDEST.map(|number| Tiles::packed(&layouts[number - 1]).unwrap());
    cache.database(&boards[0], &Limits::new().start()).unwrap();
    engine(boards.map(|tiles| tiles.model(&cache, 1)).into(), who)
}

/// By the wall clock, from an empty cache, with two threads taking boards in turn.
fn korf_100(text: String) -> Contestant {
    let layouts = layouts(&text);
    timed(move || {
        let (cache, queue) = (PatternCache::new(), std::sync::Mutex::new(layouts.iter()));
        let solve = |layout| {
            let model = Tiles::packed(layout).unwrap().model(&cache, layouts.len());
            model.solve("auto", &Limits::new().threads(2)).unwrap().cost().unwrap() as f64
        };
        let work = || std::iter::from_fn(|| queue.lock().unwrap().next()).map(solve).sum::<f64>();
        std::thread::scope(|scope| {
            let other = scope.spawn(work);
            work() + other.join().unwrap()
        })
    })
}

fn brc202d(map: String, scenario: String, is_by_hand: bool, who: String) -> Contestant {
    if !is_by_hand {
        // Read afresh for each run, so that each pays for packing the map.
        return Box::new(move || {
            let queries =
                Grid::parse_all(&scenario, &grid::Options::default(), |_| Map::parse(&map))
                    .unwrap();
            engine(
                queries.into_iter().map(|entry| entry.unwrap().puzzle.model()).collect(),
                who.clone(),
            )()
        });
    }
    let map = Padded::new(map.lines().skip(4), ".GS");
    let numbers = |line: &str| {
        line.split_whitespace().skip(4).take(4).map(|field| field.parse().unwrap()).collect()
    };
    let queries: Vec<Vec<u32>> =
        scenario.lines().map(numbers).filter(|query: &Vec<_>| !query.is_empty()).collect();
    timed(move || {
        queries
            .iter()
            .map(|query| by_hand::grid(&map, (query[0], query[1]), (query[2], query[3])))
            .sum()
    })
}

/// `open`; `random`, 15% walls with the two corners clear; `serpentine`, one winding corridor two
/// cells wide; or the judge's `sample`.
fn robot_board(kind: &str, side: usize) -> String {
    if kind == "sample" {
        return include_str!("../samples/robot-small.txt").into();
    }
    let mut random = fastrand::Rng::with_seed(60063);
    let mut is_wall = |row: usize, column: usize| match kind {
        "random" => random.f64() < 0.15 && (8..2 * side - 10).contains(&(row + column)),
        "serpentine" => {
            row % 3 == 2
                && row + 2 < side
                && if row.is_multiple_of(2) { column + 2 < side } else { column >= 2 }
        }
        _ => false,
    };
    let mut text = String::new();
    for row in 0..side {
        text.extend(
            (0..side).map(|column| if is_wall(row, column) { '1' } else { '0' }).chain(['\n']),
        );
    }
    text
}
