//! The puzzles that are drawn as boards, and Hanoi: reading them, writing them, and reading back.

use fastrand::Rng;
use statesearch::board::Position;
use statesearch::capability::Writable;
use statesearch::input::{self, Entries, Rows};
use statesearch::puzzles::grid::{self, Grid, Map, Neighbors};
use statesearch::puzzles::{hanoi::Hanoi, log, robot};
use statesearch::{Limits, Problem};

use crate::support::{maze, only, run, seeds};

/// The arguments, the input, and the judge's lines. The answers are small enough to count by hand.
const READ: &[(&str, &str, &str)] = &[
    ("grid", "2 3\n..S \nE##\n", "3"),
    ("grid", "1 2\nS E ", "1"),
    ("grid", "2 1\n0 3", "2"),
    ("grid", "##B#\n## #\n   #\nA###", "5"),
    ("grid", "S  \n## \nE  ", "6"),
    ("grid", "S\n##\nE  \n", "6"),
    ("grid", "S.\n#...\n##.E", "5"),
    ("grid", "  # ###\n  #   #\n  ### #", "4"),
    ("grid", "+-+-+\n|S| |\n+ + +\n|  E|\n+-+-+", "4"),
    ("grid", "█████\n█S█E█\n█   █\n█████", "4"),
    ("grid", "XXXXX\nXSXFX\nX...X\nXXXXX", "4"),
    ("grid", "%%%%%\n%P%.%\n%---%\n%%%%%", "4"),
    ("grid", "# # # # #\n# S # E #\n#       #\n# # # # #", "4"),
    ("grid", "# Saved: 2024-08-14 10:00\nS.E", "2"),
    ("grid", "Author: me\nS . #\n# . E", "3"),
    ("grid", "S # E\n. . .", "4"),
    ("grid", "2 3\nS1E\n000", "4"),
    ("grid", "Stage 1\nA#B\n...", "4"),
    ("grid", "maze = [\"S#E\",\n        \"   \"]", "4"),
    ("grid", "#S#E#  <- the top\n#   #", "4"),
    ("grid --walls 0 --from 0,0 --to 2,0", "1,0,1\n1,1,1", "4"),
    ("grid --to 2,1", "S#E\n...", "3"),
    ("grid", "ooooo\noSoEo\no   o\nooooo", "4"),
    ("grid", "S0E\n...", "4"),
    ("grid", "HHHHH\nHSHEH\nH   H\nHHHHH", "4"),
    ("grid", "E..S.E\n......", "2"),
    ("grid", "# seed 1\nS#E\n...\n\n# 2\nS.E\n###", "4 2"),
    ("grid", "# # # # #\n# @ # + #\n# . . . #\n# # # # #", "4"),
    ("grid --to 3,1", "%%%%%\n%P..%\n%%%%%", "2"),
    ("robot", "000\n000\n\n00\n00", "2 1"),
    ("robot", "# one\n000\n000\n# two\n00\n00", "2 1"),
    ("robot", "2 3\n000\n000\n2\n00\n00", "2 1"),
    ("robot", "3\n000\n\n000\n000", "3"),
    ("robot", "000\n# the middle\n000\n000", "3"),
    ("robot", "[[0,0,0],[0,0,0]]\n[[0,0],[0,0]]", "2 1"),
    ("robot --input-format rows", "1B0\n1B0", "1"),
    ("robot", "2 3\n[[0,0,0],[0,0,0]]", "2"),
    ("grid --from 0,0 --to 2,0", "0  1  0\n0  0  0", "4"),
    ("grid --from 0,0 --to 1,1", "type octile\nheight 2\nwidth 2\nmap\n.@\n..", "2"),
    ("log", "B**E", "1"),
    ("hanoi", "3: 1 1 1\n\n# nearly done\n3: 2 3 3", "7 1"),
];

#[test]
fn boards_get_their_answers() {
    for &(words, input, lines) in READ {
        let ran = run(&format!("{words} --format judge"), input);
        let answers = ran.out.trim().replace('\n', " ");
        assert_eq!((ran.status, answers.as_str()), (0, lines), "{words} {input:?}: {}", ran.err);
    }
}

const REFUSED: &[(&str, &str, &str)] = &[
    ("grid", "S * * E\n. . . .", "unexpected \"*\""),
    ("grid", "S#%\n..E", "--walls"),
    ("grid", "%%%%%\n%P G%\n%%%%%", "never a ghost"),
    ("robot", "000\n000\n\n000", "line 4: this row stands alone"),
    ("robot", "#DIV/0!,0,0\n0,0,0\n0,0,0", "line 1, column 1: unexpected"),
    ("robot", "00\n00\n# next\n00\n00", "line 4: a new board may or may not"),
    ("robot", "B0B\n000", "side by side"),
    ("robot --input-format json", "000\n000", "expected an array"),
    ("robot --input-format xml", "000\n000", "rows, json"),
    ("robot", "My board\n000\n0x0", "note: line 1: skipped as a title"),
    ("hanoi", "3: 1 4", "line 1, column 6: the pegs are 1 to 3"),
];

#[test]
fn what_is_unclear_is_refused_and_no_note_is_lost() {
    for &(words, input, cause) in REFUSED {
        let ran = run(&format!("{words} --format judge"), input);
        assert!(ran.status == 2 && ran.err.contains(cause), "{words} {input:?}: {}", ran.err);
    }
}

#[test]
fn the_drawing_of_a_solution_is_refused_or_read_right() {
    for (puzzle, input, answer) in [
        ("robot", "000\n000", "2\n"),
        ("log", "BBB\n000\nEEE", "2\n"),
        ("grid", "S..\n...\n..E", "4\n"),
        ("grid", "S#E\n...", "4\n"),
        ("grid", "SE\n#.", "1\n"),
    ] {
        let (text, json) =
            (run(puzzle, input).out, run(&format!("{puzzle} --format json"), input).out);
        for drawing in [text.split("\n\n").next().unwrap(), &json] {
            let ran = run(&format!("{puzzle} --format judge"), drawing);
            assert!(ran.status == 2 || ran.out == answer, "{drawing}: {}", ran.out);
        }
    }
}

#[test]
fn a_drawing_keeps_an_unusual_goal_and_an_unusual_red_car() {
    // Left to itself, the reader takes A. Then B is in its way for good, but B is one move from home.
    let cars = "......\n......\nAA.BB.\n......\n......\n......\n";
    for (puzzle, options, input, answer) in [
        ("tiles", "--goal snail", "1 2 3\n0 8 4\n7 6 5\n", "1\n"),
        ("tiles", "--goal blank-first", "1 2 0\n3 4 5\n", "2\n"),
        ("tiles", "--goal blank-first", "1 0\n2 3\n", "1\n"),
        ("tiles", "--goal blank-first", "4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15", "1\n"),
        ("rushhour", "--red B", cars, "1\n"),
    ] {
        let ask = |question: &str| run(&format!("{puzzle} {options} {question}"), input);
        let first_part = |text: String| text.split("\n\n").next().unwrap().to_owned();
        let listed = ask("--distances --max-cost 0 --format json").json().remove(0);
        for drawing in [
            first_part(ask("").out),
            first_part(ask("--moves ,").out),
            first_part(ask("--closest --max-cost 0").out),
            listed["distances"][0]["board"].as_str().unwrap().to_owned(),
        ] {
            let ran = run(&format!("{puzzle} --format judge"), &drawing);
            assert_eq!((&ran.out[..], &ran.err[..]), (answer, ""), "{drawing}");
        }
    }
}

#[test]
fn a_scenario_of_another_size_scales_its_map() {
    let map = |_: &str| Map::parse("type octile\nheight 2\nwidth 3\nmap\n.@.\n...");
    let mut options = grid::Options::default();
    options.neighbors = Some(Neighbors::Four);
    let grid = only(Grid::parse_all("version 1\n0 m.map 6 4 0 0 5 0 9", &options, map).unwrap());
    // The wall is now two rows deep: two down, five across, and two up.
    assert_eq!(grid.model().solve("astar", &Limits::new()).unwrap().cost(), Some(9));
}

#[test]
fn several_goals_keep_the_laws_and_rule_out_jps() {
    let model = maze("E...#E\n.##...\n...S#E").model();
    assert!(model.check(&Limits::new()).unwrap().passed());
    assert!(model.solve("jps", &Limits::new()).is_err());
}

/// Walks at random, and writes each state. The batch must read back as puzzles that start there,
/// and then offer the same moves and goals as the original.
fn assert_reads_back<P>(puzzle: &P, rng: &mut Rng, read: impl Fn(&str) -> Entries<P>)
where
    P: Writable<State: PartialEq>,
{
    let start = |puzzle: &P| puzzle.starts().into_iter().next().unwrap();
    let next = |puzzle: &P, state: &P::State| {
        let mut all = Vec::new();
        puzzle.successors(state, |step, next| all.push((puzzle.cost(state, &step), next)));
        all
    };
    let mut walk = vec![start(puzzle)];
    for _ in 0..12 {
        walk.extend(rng.choice(next(puzzle, &walk[walk.len() - 1])).map(|(_, state)| state));
    }
    let texts =
        walk.iter().enumerate().map(|(n, state)| format!("# state {n}\n{}\n", puzzle.write(state)));
    let batch = String::from_iter(texts);
    let copies = read(&batch);
    assert_eq!(copies.len(), walk.len(), "{batch}");
    for (step, copy) in copies.into_iter().enumerate() {
        let copy = copy.unwrap_or_else(|error| panic!("{batch}{error}")).puzzle;
        assert_eq!(start(&copy), walk[step], "{batch}");
        assert_eq!(start(&only(read(&puzzle.write(&walk[step])))), walk[step], "{batch}");
        for state in &walk[step..] {
            assert_eq!(next(&copy, state), next(puzzle, state), "{batch}");
            assert_eq!(copy.is_goal(state), puzzle.is_goal(state), "{batch}");
        }
    }
}

/// A board of random `cells`, with `top` and `bottom` over the start of its first and last rows.
fn board(rng: &mut Rng, cells: &str, top: &str, bottom: &str) -> String {
    let (rows, columns) = (rng.usize(2..12), rng.usize(3..12));
    let cells = Vec::from_iter((0..rows * columns).map(|_| rng.choice(cells.as_bytes()).unwrap()));
    Rows::write(rows, columns, |at| {
        let marks = if at.row == 0 {
            top
        } else if at.row == rows - 1 {
            bottom
        } else {
            ""
        };
        marks.chars().nth(at.column).unwrap_or(char::from(*cells[at.row * columns + at.column]))
    })
}

#[test]
fn what_is_written_reads_back() {
    let grids = |text: &str| Grid::parse_all(text, &grid::Options::default(), Map::parse).unwrap();
    for seed in 0..seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let text = board(rng, "0001", "00", "");
        let robot = robot::Robot::parse(&text).unwrap();
        assert_eq!(robot.write(&robot.starts().into_iter().next().unwrap()), text);
        assert_reads_back(&robot, rng, |text| Rows::parse_cases(text, "01B", robot::Robot::new));

        let log = log::Log::parse(&board(rng, "000001", "BBB", "EEE")).unwrap();
        assert_reads_back(&log, rng, |text| Rows::parse_cases(text, "01BE*", log::Log::new));

        let text = board(rng, "....##E", "S", "E");
        assert_reads_back(&only(grids(&text)), rng, grids);
        assert_reads_back(&maze(&text), rng, grids);

        let map = Map::parse("type octile\nheight 2\nwidth 3\nmap\nWW.\nW@.").unwrap();
        let (from, to) = (Position::new(0, 0), Position::new(1, 2));
        assert_reads_back(&Grid::new(&map, from, to, Neighbors::Four).unwrap(), rng, grids);

        let hanoi = Hanoi::new(rng.usize(0..9), rng.usize(2..12)).unwrap();
        assert_reads_back(&hanoi, rng, |text| input::read(text, Hanoi::FORMATS, &(), None).entries);
    }
}
