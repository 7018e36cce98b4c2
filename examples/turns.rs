//! A maze in which turning is dear: you start facing east, a step costs 1 and a quarter turn 1000.
//! It shows the least cost, and every cell that lies on a best route.
//!
//!     cargo run --release --example turns

use std::fmt;

use statesearch::board::{Board, Cell, Direction, Position};
use statesearch::capability::Indexed;
use statesearch::cli::App;
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

const SAMPLE: &str = "\
###########
#...#....E#
#.#.#.#####
#.....#...#
#.###.#.#.#
#.......#.#
#.#.###.#.#
#S..#.....#
###########
";

const TURN: Cost = 1000;

/// The cell alone is not the state, since what a move costs depends on the way that you face.
type State = (Cell, Direction);

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Step(Direction),
    Face(Direction),
}

struct Maze {
    board: Board,
    start: Position,
    end: Position,
}

impl Problem for Maze {
    type State = State;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [(self.board.cell(self.start), Direction::Right)]
    }

    fn successors(&self, &(cell, facing): &State, mut emit: impl FnMut(Move, State)) {
        let ahead: Cell = self.board.step(cell, facing);
        if self.board.is_free(ahead) {
            emit(Move::Step(facing), (ahead, facing));
        }
        for side in facing.axis().turned().directions() {
            emit(Move::Face(side), (cell, side));
        }
    }

    fn is_goal(&self, &(cell, _): &State) -> bool {
        cell == self.board.cell(self.end)
    }

    fn cost(&self, _: &State, step: &Move) -> Cost {
        match step {
            Move::Step(_) => 1,
            Move::Face(_) => TURN,
        }
    }

    fn heuristic(&self, &(cell, _): &State) -> Cost {
        self.board.position(cell).manhattan(self.end)
    }
}

impl Indexed for Maze {
    fn index_len(&self) -> usize {
        4 * self.board.index_len()
    }

    fn index(&self, &(cell, facing): &State) -> usize {
        4 * cell.index() + facing as usize
    }
}

impl Draw for Maze {
    fn scene(&self) -> Scene {
        Scene::of(&self.board).mark(Ground::Goal, [self.end])
    }

    fn pieces(&self, &(cell, _): &State) -> Vec<Piece> {
        vec![Piece::new(self.board.position(cell), self.board.position(cell)).hero()]
    }

    fn spot(&self, &(cell, _): &State) -> Option<Position> {
        Some(self.board.position(cell))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(direction) => write!(f, "{direction}"),
            Self::Face(direction) => write!(f, "face-{direction}"),
        }
    }
}

const CELLS: &str = "#.SE";

fn read(rows: Rows) -> Result<Maze, InputError> {
    let only = |letter: char| match rows.find(letter)[..] {
        [at] => Ok(at),
        [] => Err(rows.error(format!("the maze has no {letter}"))),
        [_, second, ..] => Err(rows.error_at(second, format!("the maze has a second {letter}"))),
    };
    Ok(Maze { board: rows.board("#"), start: only('S')?, end: only('E')? })
}

fn main() -> std::process::ExitCode {
    App::new("turns", "Crosses a maze in which a step costs 1 and a quarter turn 1000")
        .reads("Rows of # (wall), . (floor), S (start) and E (end)", SAMPLE)
        .formats(Rows::FORMATS)
        .shows_all_best()
        .run(|input| {
            Ok(Model::new(read(input.board(CELLS)?)?).heuristic_name("manhattan").indexed().drawn())
        })
}

#[test]
fn both_ways_round_a_pillar_are_best() {
    use statesearch::{Search, questions::Count};
    // A step, then round the pillar either way: five steps and three turns in all.
    let maze = read(Rows::parse("#...#\nS.#E#\n#...#", CELLS).unwrap()).unwrap();
    let all = Search::new(&maze).all_best().unwrap();
    assert_eq!(all.report.cost(), Some(5 + 3 * TURN));
    assert_eq!(all.count::<u8>(), Count::Exactly(2));
    let cells: std::collections::HashSet<Cell> = all.states().map(|&(cell, _)| cell).collect();
    assert_eq!(cells.len(), 9);
    assert!(statesearch::check(&maze).passed());
}
