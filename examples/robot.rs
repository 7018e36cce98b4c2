//! A 2×1 robot that slides and pivots to the far corner (Programmers 60063).
//!
//! ```text
//! cargo run --release --example robot -- --algo bfs,astar examples/samples/robot.txt
//! ```

use std::fmt;

use statesearch::board::{Axis, Board, Cell, Direction, Pose, Position};
use statesearch::capability::{Goals, Indexed, Lattice, Reversible, Writable};
use statesearch::generate::{Generator, simpler_board};
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

/// The state: the robot's top or left cell, and whether it lies across or down. A [`Pose`] packs
/// the two into four bytes. The other cell follows from them, so each situation has one value.
type State = Pose;

/// The successor function: every legal move, with the state that it leads to.
#[inline(always)]
fn successors(board: &Board, pose: State, mut emit: impl FnMut(Move, State)) {
    let (first, axis) = (pose.cell(), pose.axis());
    let [back, ahead] = axis.directions();
    let second = board.step(first, ahead);

    // Lengthwise, the robot needs the one cell beyond its end.
    if board.is_free(board.step(first, back)) {
        emit(Move::Slide(back), Pose::new(board.step(first, back), axis));
    }
    if board.is_free(board.step(second, ahead)) {
        emit(Move::Slide(ahead), Pose::new(second, axis));
    }

    // Sideways, it needs both cells beside it. A pivot lands on one and sweeps the other.
    for side in axis.turned().directions() {
        let (by_first, by_second) = (board.step(first, side), board.step(second, side));
        if board.is_free(by_first) && board.is_free(by_second) {
            let pivot = |about| Move::Pivot { about, towards: side };
            emit(Move::Slide(side), Pose::new(by_first, axis));
            emit(pivot(back), Pose::new(first.min(by_first), axis.turned()));
            emit(pivot(ahead), Pose::new(second.min(by_second), axis.turned()));
        }
    }
}

/// The heuristic: the Manhattan distance to the corner. A move brings the robot at most one cell
/// nearer, so this never overestimates. The robot's other cell is one nearer, hence the 1.
#[inline]
fn manhattan(robot: Position, corner: Position) -> Cost {
    robot.manhattan(corner) - 1
}

/// A move of the robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One cell in a direction. It prints as `U`, `D`, `L` or `R`.
    Slide(Direction),
    /// A quarter turn. It prints as, for example, `CW@left`: clockwise about the left cell.
    Pivot {
        /// The end that stays.
        about: Direction,
        /// The way that the other end swings.
        towards: Direction,
    },
}

/// The robot's board.
#[derive(Clone, Debug)]
pub struct Robot {
    board: Board,
    start: Pose,
    corner: Position,
    /// The robot on the corner, lying each way.
    goals: [Pose; 2],
}

impl Problem for Robot {
    type State = State;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, pose: &State, emit: impl FnMut(Move, State)) {
        successors(&self.board, *pose, emit);
    }

    #[inline]
    fn is_goal(&self, pose: &State) -> bool {
        *pose == self.goals[0] || *pose == self.goals[1]
    }

    #[inline]
    fn heuristic(&self, pose: &State) -> Cost {
        manhattan(self.board.position(pose.cell()), self.corner)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

// That is the whole puzzle. What follows reads it from a file and gives it a command line.

pub(crate) const ABOUT: &str =
    "Slides and pivots a 2x1 robot from the top left to the bottom right corner";
pub(crate) const FORMAT: &str =
    "Rows of 0 (free) and 1 (wall), with or without a size line, or a JSON array of rows";
/// Free, a wall, and the robot if it starts elsewhere than the top left.
pub(crate) const CELLS: &str = "01B";
pub(crate) const SAMPLE: &str = include_str!("samples/robot.txt");

// The library includes this file as `puzzles::robot`, hence the `cfg`. A copy of it needs none.
#[cfg(feature = "cli")]
fn main() -> std::process::ExitCode {
    statesearch::cli::App::new("robot", ABOUT)
        .reads(FORMAT, SAMPLE)
        .formats(Rows::FORMATS)
        .generator(Robot::generator())
        .run_batch(|input| Ok(input.boards(CELLS, Robot::new)), Robot::model)
}

impl Robot {
    /// Reads a board of 0 and 1, in any form that [`Rows::parse`] takes.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::new(&Rows::parse(text, CELLS)?)
    }

    /// The puzzle on a board. The robot starts at the top left, unless two cells of B mark it.
    pub fn new(rows: &Rows) -> Result<Self, InputError> {
        if rows.columns() < 2 {
            return Err(rows.error("the robot needs a board at least two cells wide"));
        }
        let [first, second] = match rows.find('B')[..] {
            [] => [Position::new(0, 0), Position::new(0, 1)],
            [first, second] if first.manhattan(second) == 1 => [first, second],
            [.., last] => return Err(rows.error_at(last, "the robot must be two B side by side")),
        };
        if let Some(wall) = [first, second].into_iter().find(|&at| rows.get(at) == '1') {
            return Err(rows.error_at(wall, "the robot's start is blocked by a wall"));
        }
        let axis = if first.row == second.row { Axis::Horizontal } else { Axis::Vertical };
        Ok(Self::on(rows.board("1"), first, axis))
    }

    fn on(board: Board, first: Position, axis: Axis) -> Self {
        let corner = Position::new(board.rows() - 1, board.columns() - 1);
        let start = Pose::new(board.cell(first), axis);
        let goal =
            |axis: Axis| Pose::new(board.step(board.cell(corner), axis.directions()[0]), axis);
        Self { goals: Axis::ALL.map(goal), board, start, corner }
    }

    /// Makes random boards, on which the start and the corner are free. The judge's are squares of
    /// 5 to 100, and always have a solution.
    #[inline]
    pub fn generator() -> Generator {
        let generator = Generator::new(|random, recipe| {
            let mut board = recipe.board(random, 2);
            for (row, column) in [(0, 0), (0, 1), (recipe.rows - 1, recipe.columns - 1)] {
                board.set_free(board.cell(Position::new(row, column)), true);
            }
            Self::on(board, Position::new(0, 0), Axis::Horizontal).model()
        });
        generator
            .sizes(2..=Board::MAX_SIDE, 10)
            .walls(0.2)
            .judge_sizes(5..=100)
            .judge_solvable()
            .shrinks(|text, random| {
                Some(Self::parse(&simpler_board(text, 5, random)?).ok()?.model())
            })
    }

    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        Model::new(self)
            .heuristic_name("manhattan")
            .indexed()
            .reversible()
            .lattice()
            .parallel()
            .drawn()
            .writable()
    }

    fn cells(&self, pose: Pose) -> [Cell; 2] {
        [pose.cell(), self.board.step(pose.cell(), pose.axis().directions()[1])]
    }
}

// The rest is optional. Each trait unlocks faster engines, pictures, or writing instances.

impl Lattice for Robot {
    #[inline(always)]
    fn moves(board: &Board, pose: &Pose, emit: impl FnMut(Move, Pose)) {
        successors(board, *pose, emit);
    }

    fn board(&self) -> &Board {
        &self.board
    }
}

impl Indexed for Robot {
    fn index_len(&self) -> usize {
        2 * self.board.index_len()
    }

    #[inline]
    fn index(&self, pose: &Pose) -> usize {
        pose.index()
    }
}

impl Goals for Robot {
    fn goals(&self) -> impl IntoIterator<Item = Pose> {
        let fits = |goal: &Pose| self.cells(*goal).iter().all(|&cell| self.board.is_free(cell));
        self.goals.into_iter().filter(fits)
    }
}

impl Reversible for Robot {}

impl Draw for Robot {
    fn scene(&self) -> Scene {
        Scene::of(&self.board).mark(Ground::Goal, [self.corner])
    }

    fn pieces(&self, pose: &Pose) -> Vec<Piece> {
        let [first, second] = self.cells(*pose).map(|cell| self.board.position(cell));
        vec![Piece::new(first, second).hero()]
    }

    fn spot(&self, pose: &Pose) -> Option<Position> {
        Some(self.board.position(self.cells(*pose)[1]))
    }
}

impl Writable for Robot {
    fn write(&self, pose: &Pose) -> String {
        let usual = Pose::new(self.board.cell(Position::new(0, 0)), Axis::Horizontal);
        Rows::write(self.board.rows(), self.board.columns(), |at| match self.board.cell(at) {
            cell if *pose != usual && self.cells(*pose).contains(&cell) => 'B',
            cell if self.board.is_free(cell) => '0',
            _ => '1',
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Direction::{Down, Left, Right, Up};
        match *self {
            Self::Slide(direction) => direction.fmt(f),
            Self::Pivot { about, towards } => {
                let (end, clockwise) = match about {
                    Left => ("left", Down),
                    Right => ("right", Up),
                    Up => ("top", Left),
                    Down => ("bottom", Right),
                };
                write!(f, "{}@{end}", if towards == clockwise { "CW" } else { "CCW" })
            }
        }
    }
}
