//! The piece of any shape: against the robot, the log and a plain solver on sets of cells.

use std::collections::BTreeSet;

use fastrand::Rng;
use statesearch::capability::{ByHand, Writable};
use statesearch::game::Grade;
use statesearch::puzzles::piece::{Piece, Pivot, State};
use statesearch::puzzles::{log::Log, robot::Robot};
use statesearch::{Limits, Model, Problem};

use crate::agreement::{assert_agrees, assert_passes, drop_block, random_rows, trials};
use crate::plain::{self, Point, Rows, STEPS, add, find, pieces, text};
use crate::support::run;

/// The least cost, and the number of reachable states.
fn measure<P: Problem>(model: Model<P>) -> (Option<u64>, u64) {
    let cost = model.solve("dense-astar", &Limits::new()).unwrap().cost();
    (cost, model.explore("dense-bfs", &Limits::new()).unwrap().states())
}

#[test]
fn the_robot_is_a_piece() {
    trials(100, |random, _| {
        let (height, width) = (random.usize(2..12), random.usize(2..12));
        let mut rows = random_rows(random, height, width, *b"01");
        rows[0][..2].fill(b'B');
        rows[height - 1][width - 1] = b'E';
        let robot = measure(Robot::parse(&text(&rows).replace('E', "0")).unwrap().model());
        let piece = measure(Piece::parse(&text(&rows), Pivot::Any).unwrap().model());
        assert_eq!(piece, robot, "{}", text(&rows));
        Some(robot.0.is_some())
    });
}

#[test]
fn the_log_is_a_piece() {
    trials(150, |random, _| {
        let (height, width) = (random.usize(3..12), random.usize(3..12));
        let mut rows = random_rows(random, height, width, *b"01");
        for letter in *b"BE" {
            let size = [(1, 3), (3, 1)][random.usize(..2)];
            drop_block(random, &mut rows, size, letter, b"01")?;
        }
        let log = measure(Log::parse(&text(&rows)).unwrap().model());
        let piece = measure(Piece::parse(&text(&rows), Pivot::Centre).unwrap().model());
        assert_eq!(piece, log, "{}", text(&rows));
        Some(log.0.is_some())
    });
}

/// A board with a few walls, a piece that is grown within a square, and one or two goal cells.
fn random_board(random: &mut Rng, side: i32) -> Rows {
    let [height, width] = [(); 2].map(|()| side + random.i32(1..side + 5));
    let mut rows = vec![vec![b'0'; width as usize]; height as usize];
    let corner = (random.i32(0..=height - side), random.i32(0..=width - side));
    let mut cells = vec![(side / 2, side / 2)];
    for _ in 0..random.i32(0..3 * side * side) {
        let next = add(cells[random.usize(..cells.len())], STEPS[random.usize(..4)]);
        if [next.0, next.1].iter().all(|line| (0..side).contains(line)) && !cells.contains(&next) {
            cells.push(next);
        }
    }
    for _ in 0..random.usize(..7) {
        drop_block(random, &mut rows, (1, 1), b'1', b"0");
    }
    let goal = (1, random.usize(1..3));
    drop_block(random, &mut rows, goal, b'E', b"01");
    for (row, column) in cells.into_iter().map(|cell| add(cell, corner)) {
        let cell = &mut rows[row as usize][column as usize];
        *cell = if *cell == b'E' { b'*' } else { b'B' };
    }
    rows
}

fn cells(piece: &Piece, state: State) -> Vec<Point> {
    piece.positions(state).iter().map(|at| (at.row as i32, at.column as i32)).collect()
}

#[test]
fn random_shapes_move_as_sets_of_cells_do() {
    let mut with_bits = BTreeSet::new();
    trials(96, |random, seed| {
        let (rows, pivot) = (
            random_board(random, 1 + seed as i32 % 8),
            ["any", "centre", "none"][seed as usize % 3],
        );
        let case = format!("{}with --pivot {pivot}", text(&rows));
        let piece = match Piece::parse(&text(&rows), pivot.parse().unwrap()) {
            Err(error) if pivot == "centre" && error.to_string().contains("between") => {
                return None;
            }
            piece => piece.unwrap(),
        };
        let mut state = piece.starts().into_iter().next().unwrap();
        assert_eq!(cells(&piece, state), find(&rows, b"B*"));
        for _ in 0..20 {
            let (here, mut ours) = (cells(&piece, state), Vec::new());
            let plain = pieces::piece_moves(&rows, &here, pivot);
            piece.successors(&state, |step, next| {
                assert!(plain.contains(&(step.to_string(), cells(&piece, next))), "{step}, {case}");
                ours.push(next);
            });
            let steps = piece.steps(&state).into_iter();
            let steps = steps.map(|(step, _, next)| (step.to_string(), cells(&piece, next)));
            assert_eq!(BTreeSet::from_iter(steps), BTreeSet::from_iter(plain.clone()), "{case}");
            let ends =
                BTreeSet::from_iter(plain.iter().map(|end| &end.1).filter(|end| **end != here));
            assert_eq!(ours.len(), ends.len(), "{case}");
            state = random.choice(ours).unwrap_or(state);
        }
        let again = Piece::parse(&piece.write(&state), pivot.parse().unwrap()).unwrap();
        let start = again.starts().into_iter().next().unwrap();
        assert_eq!(cells(&again, start), cells(&piece, state));
        assert_eq!(again.write(&start), piece.write(&state));

        let (model, least) = (piece.model(), pieces::piece(&rows, pivot));
        with_bits.insert(model.engines().iter().any(|about| about.name == "bit-bfs"));
        assert_agrees(&model, least.map(|least| least as f64), &case);
        assert_passes(&model, &case);
        Some(least.is_some())
    });
    assert_eq!(with_bits.len(), 2);
}

#[test]
fn a_turn_that_a_search_leaves_out_is_still_legal() {
    let judge = |board, pivot, moves| {
        let found = Piece::parse(board, pivot).unwrap().model().judge(moves, &Limits::new());
        found.map(|found| (found.grade, found.cost)).unwrap()
    };
    let log = "0E0\nB*B\n0E0";
    assert_eq!(judge(log, Pivot::Centre, "CCW"), (Grade::Best, 1));
    assert_eq!(judge(log, Pivot::Centre, "CCW CW CCW"), (Grade::Dearer, 3));
    assert_eq!(judge("1E0\nB*B\n0E0", Pivot::Centre, "CCW"), (Grade::Illegal, 0));
    // A square that turns about its centre stays where it is.
    assert_eq!(judge("BB0\nBBE", Pivot::Centre, "CW R"), (Grade::Dearer, 2));
    // The piece has no 21st cell, though a turn about its second is legal.
    assert_eq!(judge("BB0\nBBE", Pivot::Any, "CCW@21 R"), (Grade::Illegal, 0));
}

#[test]
fn the_largest_piece_turns_about_its_corner() {
    // One turn about the top right cell carries the square seven cells to the right.
    let board = "BBBBBBBB000000E\n".repeat(8);
    assert_eq!(run("piece - --format judge", &board).out, "1\n");
    assert_eq!(run("piece - --format judge --pivot none", &board).out, "7\n");
    assert_eq!(run("piece - --check", &board).status, 0);
}

#[test]
fn bad_pieces_are_refused() {
    for (options, board, cause) in [
        ("", "000\n00E", "no piece (B)"),
        ("", "BB0\n000", "no goal (E)"),
        ("", "B00\n0BE", "line 2: the piece is in parts"),
        ("", "BBBBBBBBB\n00000000E", "1x9, too large"),
        ("--pivot centre", "BB0\n00E", "between cells"),
        ("--pivot left", "BB0\n00E", "expected any, centre or none"),
    ] {
        let ran = run(&format!("piece - {options}"), board);
        assert!(ran.status == 2 && ran.err.contains(cause), "{board}: {}", ran.err);
    }
}

#[test]
fn a_goal_that_it_cannot_cover_needs_no_search() {
    for (board, pivot) in [
        ("BB0\n000\nEEE", Pivot::Any),
        ("BB0\n001\n01E", Pivot::Any),
        ("BB0\n00E\n00E", Pivot::None),
    ] {
        let report =
            Piece::parse(board, pivot).unwrap().model().solve("bfs", &Limits::new()).unwrap();
        assert_eq!((report.cost(), report.stats.expanded), (None, 0), "{board}");
    }
}

#[test]
fn generated_boards_have_their_depth() {
    let ran = run("piece --generate 4 --size 7x9 --depth 6 --seed 1", "");
    let boards = Vec::from_iter(ran.out.split("7 9\n").skip(1));
    assert_eq!(boards.len(), 4, "{}", ran.err);
    for board in boards {
        let rows: plain::Rows = board.split_whitespace().map(Vec::from).collect();
        assert_eq!(pieces::piece(&rows, "any"), Some(6), "{board}");
    }
    assert_eq!(run("piece - --format judge", &ran.out).out, "6\n".repeat(4));
}

#[test]
fn a_picture_turns_about_the_pivot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("turn.svg");
    // The only solution in one move turns clockwise about the third cell, at x = 2.5 and y = 2.5.
    let ran = run(&format!("piece - --svg {}", file.display()), "0EE0\n00E0\nBB*0\nB000");
    assert!(ran.out.contains("CW@3"), "{}{}", ran.out, ran.err);
    let text = std::fs::read_to_string(file).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    let hero =
        svg.descendants().find(|node| node.attribute("class") == Some("piece hero")).unwrap();
    let values = |kind| {
        let motion = hero.descendants().find(|node| node.attribute("type") == Some(kind)).unwrap();
        let values = motion.attribute("values").unwrap().split([';', ' ']);
        Vec::from_iter(values.map(|number| number.parse::<f64>().unwrap()))
    };
    let (centres, angles) = (values("translate"), values("rotate"));
    assert_eq!((centres.len(), angles.last()), (2 * angles.len(), Some(&90.0)));
    let blocks = Vec::from_iter(hero.descendants().filter(|node| node.has_tag_name("rect")));
    assert_eq!(blocks.len(), 4);
    assert_eq!(blocks[0].parent().unwrap().attribute("transform"), Some("rotate(-90)"));
    assert!(angles.contains(&45.0));
    // At every moment, some block's middle is on the pivot.
    for (centre, angle) in centres.chunks(2).zip(angles) {
        let (sin, cos) = (angle - 90.0).to_radians().sin_cos();
        assert!(blocks.iter().any(|block| {
            let [x, y] = ["x", "y"]
                .map(|name| block.attribute(name).unwrap().parse::<f64>().unwrap() + 0.48);
            (centre[0] + x * cos - y * sin - 2.5).hypot(centre[1] + x * sin + y * cos - 2.5) < 0.02
        }));
    }
}
