//! Files as people save them read like clean ones, and damaged ones get an error with a place.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statesearch::input::{Entries, Entry, InputError, Rows, Scanner};
use statesearch::puzzles::graph::{self, Graph};
use statesearch::puzzles::grid::{self, Grid, Map, Neighbors};
use statesearch::puzzles::klotski::{self, Klotski};
use statesearch::puzzles::rushhour::{self, CarPark, RushHour};
use statesearch::puzzles::sokoban::{self, Sokoban};
use statesearch::puzzles::tiles::{Layout, Tiles};
use statesearch::puzzles::{log::Log, robot::Robot};
use statesearch::{Cost, Limits, Model, PatternCache, Problem};

use crate::support::seeds;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..T.\n.@@.\n....\n";

/// A reader, a clean file, and the costs of its puzzles, worked out by hand or published.
const CLEAN: &[(&str, &str, &[Cost])] = &[
    ("robot", "00011\n00010\n01011\n11001\n00000\n", &[7]),
    ("robot", "2 3\n0 0 0\n1 0 0\n", &[2]),
    ("robot", "[[0, 0, 0],\n [1, 0, 0]]\n", &[2]),
    ("log", "5\nB0011\nB0000\nB0000\n11000\nEEE00\n", &[9]),
    ("log", "111111\n1110E0\nBBB0E0\n1110E0\n111111\n111111\n", &[4]),
    ("graph", "start Å\ngoal \"東 京\" # far\nlink b Å 1.5\nedge b \"東 京\" 2\nh b 1\n", &[35]),
    ("tiles", "3\n1 2 3\n4 5 6\n0 7 8\n", &[2]),
    ("tiles", "[[1, 2], [0, 3]]\n", &[1]),
    (
        "tiles",
        "7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n8 1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n",
        &[1, 2],
    ),
    ("maze", "S.#\n#..\n##E\n", &[4]),
    (
        "scenario",
        "version 1\n0\tm.map\t4\t3\t0\t0\t3\t0\t7\n0\tm.map\t4\t3\t0\t0\t1\t0\t1\n",
        &[7, 1],
    ),
    (
        "rushhour",
        "02 ooooooooooBoAAooBooooooooooooooooooo 14\nx...........AA......................\n",
        &[2, 1],
    ),
    ("rushhour", "oooooo\nooooBo\nAAooBo\noooooo\noooooo\noooooo\n", &[2]),
    ("klotski", "level\tboard\tmoves\n1\t@@@@@AA@@AA@@BB@@@@@\t3\n", &[3]),
    ("klotski", "\"Moves\",\"Note\",\"Board\"\n\"3.0\",\"mine\",\"@@@@@AA@@AA@@BB@@@@@\"\n", &[3]),
    ("klotski", "@@@@\n@@@@\n@AA@\n@AA@\n@B@@\n", &[2]),
    ("sokoban", "; 1\n######\n#@$ .#\n######\nTitle: First\n\n'Two'\n5#|#@$.#|5#\n", &[2, 1]),
    ("robot", "board = [\n[\"0\", 0, 0],  # top\n[1, 0, 0]]\n", &[2]),
    ("edges", "1 2 4\n2 3 3\n1 3 9\n", &[7]),
    ("edges", "source,target,weight\n1,\"New York, NY\",4\n\"New York, NY\",3,3\n", &[7]),
    ("edges", "3 2\n1 2 4\n2 3 3\n", &[7]),
    ("edges", "c roads\np sp 3 2\na 1 2 4\na 2 3 3\n", &[7]),
    ("edges", "edges = [[1, 2, 4],\n[2, 3, 3]]\n", &[7]),
    ("tiles", "1,2,3;4,5,6;_,7,8\n", &[2]),
    ("tiles", "123456078\n123456708\n123456780\n", &[2, 1, 0]),
    ("tiles", "1 2\n3 0\nGoal:\n0 1\n3 2\n", &[2]),
    ("maze", "#####\n#A#B#\n#   #\n#####\n", &[4]),
    ("maze", "% %%%\n%   %\n%%% %\n", &[4]),
    ("scenario", "0 m.map 0 0 3 0 7\n", &[7]),
    (
        "rushhour",
        "8\n........\n........\n...B....\nXX.B....\n........\n........\n........\n........\n",
        &[2],
    ),
    ("rushhour", "car,orientation,col,row,length\nX,H,1,3,2\nB,V,4,2,2\n", &[2]),
    ("klotski", "____\n____\n_XX_\n_XX_\n_B__\n", &[2]),
    ("sokoban", "One\n\n2(3#)\n#pb-.#\n6#\n\nSolution\nRR\n", &[2]),
    (
        "slc",
        "<?xml version=\"1.0\"?>\n<Level Id=\"&lt;1\">\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level>\n",
        &[1],
    ),
    ("scanner", "2 2\nS.\n..\n10 2.5\n", &[6]),
    ("cases", "1 2\nS.\n2 2\nS.\n..\n0 0\n", &[2, 4]),
];

/// What a reader makes of a text: for each puzzle an error, or its cost if that is quick to find.
fn read(reader: &str, text: &str) -> Vec<Result<Option<Cost>, InputError>> {
    fn costs<P, Q: Problem>(
        entries: Entries<P>,
        model: impl Fn(P) -> Model<Q>,
    ) -> Vec<Result<Option<Cost>, InputError>> {
        let cost = |entry: Entry<P>| {
            model(entry.puzzle).solve("astar", &Limits::new().max_expanded(300)).ok()?.cost()
        };
        entries.into_iter().map(|entry| entry.map(cost)).collect()
    }
    fn one<P>(puzzle: Result<P, InputError>) -> Entries<P> {
        vec![puzzle.map(Entry::new)]
    }
    let grids = |text, map| {
        let mut options = grid::Options::default();
        options.neighbors = Some(Neighbors::Four);
        Grid::parse_all(text, &options, |_| Map::parse(map))
            .unwrap_or_else(|error| vec![Err(error.or_at_line(1))])
    };
    match reader {
        "robot" => costs(one(Robot::parse(text)), Robot::model),
        "log" => costs(one(Log::parse(text)), Log::model),
        "graph" => costs(one(Graph::parse(text)), Graph::model),
        "tiles" => costs(Layout::parse_all(text, None), |layout| {
            Tiles::wide(&layout).model(&PatternCache::new(), 1)
        }),
        "maze" | "scenario" => costs(grids(text, MAP), Grid::model),
        "map" => costs(grids("0 m.map 4 3 0 0 3 0 7", text), Grid::model),
        "edges" => {
            let mut options = graph::Options::default();
            (options.from, options.to) = (Some("1".into()), Some("3".into()));
            let graph = Graph::parse_with(text, &options).map_err(|error| error.or_at_line(1));
            costs(one(graph), Graph::model)
        }
        "scanner" => {
            let mut input = Scanner::new(text);
            let mut count = || {
                let (height, width) = (input.number("the height")?, input.number("the width")?);
                let area: usize = input.rows(height, width, "S.")?.columns() * height;
                let tolls: Vec<f64> = input.line("a toll")?;
                input.finish().map(|()| Some((area + tolls.len()) as Cost))
            };
            vec![count()]
        }
        "rushhour" => costs(CarPark::parse_all(text, &rushhour::Options::default()), |park| {
            RushHour::wide(&park).model()
        }),
        "klotski" => costs(Klotski::parse_all(text, klotski::Metric::Moves), Klotski::model),
        "sokoban" | "slc" => {
            costs(Sokoban::parse_all(text, sokoban::Metric::Pushes), Sokoban::model)
        }
        _ => {
            let areas =
                Rows::parse_cases(text, "S.", |rows| Ok((rows.rows() * rows.columns()) as Cost));
            areas.into_iter().map(|entry| Ok(Some(entry?.puzzle))).collect()
        }
    }
}

fn clean_files() -> impl Iterator<Item = (&'static str, &'static str, &'static [Cost])> {
    CLEAN.iter().copied().chain([("map", MAP, &[7][..])])
}

#[test]
fn ordinary_untidiness_changes_nothing() {
    for (reader, clean, costs) in clean_files().filter(|&(reader, ..)| reader != "slc") {
        let mut forms = vec![
            clean.to_owned(),
            clean.trim_end().to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.lines().map(|line| format!("  {line}\n")).collect(),
            format!("\u{feff}{clean}"),
            format!("```text\n{clean}```\n"),
            format!("\n \n{clean}\n\n"),
            format!("My puzzle, saved 2026\n\n{clean}"),
            format!("# a comment about it\n{clean}"),
        ];
        if reader != "sokoban" {
            forms.push(clean.replace('\n', "\n\n"));
        }
        if ["log", "maze", "map", "cases"].contains(&reader) {
            forms.extend([clean.to_lowercase(), clean.to_uppercase()]);
        }
        // Indenting a run-length level shifts only its first row.
        for form in forms.iter().filter(|form| reader != "sokoban" || !form.starts_with("  ")) {
            assert_eq!(
                read(reader, form),
                Vec::from_iter(costs.iter().map(|&cost| Ok(Some(cost)))),
                "{reader}: {form:?}"
            );
        }
    }
}

#[test]
fn a_line_that_could_be_a_size_or_a_row() {
    let ten = format!("10\n{}", "0000000000\n".repeat(10));
    assert_eq!(read("robot", &ten), [Ok(Some(17))]);
    assert_eq!(read("robot", "00\n10\n"), [Ok(None)]);
    assert_eq!(read("log", "100\nBBB\nEEE\n"), [Ok(Some(1))]);
    assert_eq!(read("tiles", "2 2\n1 2\n0 3\n"), [Ok(Some(1))]);
    assert_eq!(read("tiles", "1 2\n3 4\n0 5\n"), [Ok(Some(1))]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let (wide, deep) = ("0".repeat(4097), "[".repeat(100_000));
    let tall = "00\n".repeat(4097);
    for (reader, text, expected) in [
        ("robot", "", "line 1: there is no board"),
        ("robot", "000\n00\n000", "line 2: row 2 has 2 cells, but the first has 3"),
        ("robot", "0x0\n000", "line 1, column 2: unexpected \"x\""),
        ("robot", "000\n\n0é0", "line 3, column 2: unexpected \"é\""),
        ("robot", "3\n000\n000", "line 1: the size is given as 3x3, but 2 rows follow"),
        ("robot", "99999999999999999999\n00", "line 1: as a size"),
        ("robot", &wide, "line 1: a board may be at most 4096x4096"),
        ("robot", &tall, "line 4097: a board may be at most"),
        ("robot", "010\n000", "line 1: the robot's start is blocked"),
        ("robot", "0\n0", "line 1: the robot needs a board at least two"),
        ("robot", &deep, "line 1: the arrays are nested too deeply"),
        ("robot", "[[0,0],\n[0]]", "line 2: row 2 has 1 cells"),
        ("robot", "[[0,0],[0,10]]", "line 1: unexpected \"10\""),
        ("robot", "[[0,0],[0,0]", "line 1: the array is never closed"),
        ("robot", "[[0,0]] [[0,0]]", "line 1: expected one puzzle, but found 2"),
        ("robot", "0 0 10\n0 0 10", "line 1, column 5: unexpected \"10\""),
        ("tiles", "[[null, 1]]", "line 1: "),
        ("robot", "[]", "line 1: the board has no rows"),
        ("log", "BB0\n0B0\nEEE", "line 2: the log is bent"),
        ("log", "0BB\nB00\nEEE", "line 2: the log is bent"),
        ("log", "000\nEEE", "line 1: the log must be three cells of B, and there are 0"),
        ("tiles", "1 2\n2 0", "line 2: tile 2 appears twice"),
        ("tiles", "1 2\n4 0", "line 2: a 2x2 board has the tiles 0 to 3"),
        ("tiles", "11\n1 2 3", "line 1: a board may be at most 10x10"),
        ("klotski", "HAAI\nHAAI\nJBBK\nJNOK\nPYZQ", "line 1: no cell is empty"),
        ("maze", "#S.E#\n# hi#", "line 2: unexpected"),
        ("maze", "S.S\n..E", "line 1: the board has a second start"),
        (
            "map",
            "type octile\nheight 9999999\nwidth 4\nmap\n",
            "line 2: the height must be from 1 to 4096",
        ),
        ("scenario", "version 1\n0 m.map 4 3 1 1 0 0 1", "line 2: the start, 1,1, is blocked"),
        ("rushhour", "oooooo\nooooBB\nAAooBo\noooooo\noooooo\noooooo", "line 2: piece 'B' is bent"),
        (
            "rushhour",
            "oooooo\noooooo\nAAooo\noooooo\noooooo\noooooo",
            "line 3: a row has 6 cells, not 5",
        ),
        ("rushhour", "ooooooooooooAAooooooooooooooooooooo", "line 1: expected a board of 36 cells"),
        ("klotski", "@@@@@AA@@@@@@BB@@@@@", "line 1: the board needs a 2x2"),
        ("sokoban", "#####\n#@$.#\n#$ ##\n#####", "line 1: this level has 2 boxes and 1 goals"),
        ("sokoban", "#####\n#@$.\n#####", "line 2: the walls have a gap"),
        ("sokoban", "######\n#@$x.#\n######", "line 2, column 4: unexpected 'x'"),
        ("sokoban", "99999999999999999999999#|#@$.#|5#", "line 1: a level may be at most 200x200"),
    ] {
        let results = read(reader, text);
        let [Err(error)] = &results[..] else { panic!("{reader} makes {results:?} of {text:?}") };
        assert!(error.to_string().starts_with(expected), "{reader}: {error}");
    }
}

#[test]
fn sokoban_collections_keep_text_and_levels_apart() {
    let text = "Author: #1 fan\nComment:\n#####\nComment-End:\n-- level #2 is easy\n;One\n--#####\n--#@$.#\n--#####\n\n#####\n#@$ #\n#####\n\nLevel #3\n5#|#.$@#|5#\nTitle: Last\n";
    let entries = Sokoban::parse_all(text, sokoban::Metric::Pushes);
    let titles = Vec::from_iter(
        entries
            .iter()
            .map(|entry| entry.as_ref().ok().map(|entry| entry.title.as_deref().unwrap())),
    );
    assert_eq!(titles, [Some("One"), None, Some("Last")]);
}

proptest! {
    #![proptest_config(Config { cases: seeds(100) as u32, rng_seed: RngSeed::Fixed(1938), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_never_panics(edits in prop::collection::vec((0..1000_usize, 0..4_usize, "[-0-9 \n\t#@$.*+|\\[\\],;:\"ABEXabpox_=/<>(){}%'&é東\u{feff}]{0,3}"), 1..5)) {
        for (reader, clean, _) in clean_files() {
            let mut text: Vec<char> = clean.chars().collect();
            for (place, removed, added) in &edits {
                let start = place % (text.len() + 1);
                text.splice(start..text.len().min(start + removed), added.chars());
            }
            for error in read(reader, &String::from_iter(text)).into_iter().filter_map(Result::err) {
                prop_assert!(error.to_string().starts_with("line "), "{reader}: {error}");
            }
        }
    }
}
