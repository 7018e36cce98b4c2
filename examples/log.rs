//! A three-cell log that slides and turns among trees (Baekjoon 1938).
//!
//! ```text
//! cargo run --release --example log -- --algo bfs,astar examples/samples/log.txt
//! ```

use std::fmt;

use statesearch::board::{Axis, Board, Cell, Direction, Pose, Position};
use statesearch::capability::{Goals, Indexed, Lattice, Reversible, Writable};
use statesearch::generate::{Generator, Random, Recipe, Sample, simpler_board};
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

/// The state: the log's centre, and whether it lies across or down. A [`Pose`] packs the two into
/// four bytes. The other two cells follow from them, so each situation has one value.
type State = Pose;

/// The successor function: every legal move, with the state that it leads to.
#[inline]
fn successors(board: &Board, pose: State, mut emit: impl FnMut(Move, State)) {
    let (centre, axis) = (pose.cell(), pose.axis());
    let fits = |centre| cells(board, centre, axis).into_iter().all(|cell| board.is_free(cell));

    for direction in Direction::ALL {
        let next = board.step(centre, direction);
        if fits(next) {
            emit(Move::Slide(direction), Pose::new(next, axis));
        }
    }

    // The 3×3 square is the log itself and a log's room on each side of it.
    if axis.turned().directions().into_iter().all(|side| fits(board.step(centre, side))) {
        emit(Move::Turn, Pose::new(centre, axis.turned()));
    }
}

/// The heuristic: the Manhattan distance between the centres, and one more if a turn is due. Each
/// of those takes a move, so this never overestimates.
#[inline]
fn manhattan(board: &Board, log: State, target: State) -> Cost {
    let (here, there) = (board.position(log.cell()), board.position(target.cell()));
    here.manhattan(there) + Cost::from(log.axis() != target.axis())
}

/// The three cells that the log covers.
#[inline]
fn cells(board: &Board, centre: Cell, axis: Axis) -> [Cell; 3] {
    let [back, ahead] = axis.directions();
    [board.step(centre, back), centre, board.step(centre, ahead)]
}

/// A move of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One cell in a direction. It prints as `U`, `D`, `L` or `R`.
    Slide(Direction),
    /// A quarter turn about the centre. It prints as `T`.
    Turn,
}

/// The log's board.
#[derive(Clone, Debug)]
pub struct Log {
    board: Board,
    start: State,
    goal: State,
}

impl Problem for Log {
    type State = State;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start]
    }

    #[inline]
    fn successors(&self, pose: &State, emit: impl FnMut(Move, State)) {
        successors(&self.board, *pose, emit);
    }

    #[inline]
    fn is_goal(&self, pose: &State) -> bool {
        *pose == self.goal
    }

    #[inline]
    fn heuristic(&self, pose: &State) -> Cost {
        manhattan(&self.board, *pose, self.goal)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

// That is the whole puzzle. What follows reads it from a file and gives it a command line.

pub(crate) const ABOUT: &str = "Slides and turns a three-cell log among trees to its target";
pub(crate) const FORMAT: &str =
    "Rows of 0 (free), 1 (tree), B (log) and E (target), with or without a size line";
/// Free, a tree, the log, its target, and the log on its target.
pub(crate) const CELLS: &str = "01BE*";
pub(crate) const SAMPLE: &str = include_str!("samples/log.txt");
/// What the judge wants when there is no solution.
pub(crate) const UNSOLVABLE: &str = "0";

// The library includes this file as `puzzles::log`, hence the `cfg`. A copy of it needs none.
#[cfg(feature = "cli")]
fn main() -> std::process::ExitCode {
    statesearch::cli::App::new("log", ABOUT)
        .reads(FORMAT, SAMPLE)
        .judge_unsolvable(UNSOLVABLE)
        .formats(Rows::FORMATS)
        .generator(Log::generator())
        .run_batch(|input| Ok(input.boards(CELLS, Log::new)), Log::model)
}

impl Log {
    /// Reads a board of 0, 1, B and E, in any form that [`Rows::parse`] takes.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::new(&Rows::parse(text, CELLS)?)
    }

    /// The puzzle on a board. A `*` counts as both B and E.
    pub fn new(rows: &Rows) -> Result<Self, InputError> {
        let board = rows.board("1");
        let find = |letter: char, what: &str| {
            let all = Position::all(rows.rows(), rows.columns());
            let found = Vec::from_iter(all.filter(|&at| [letter, '*'].contains(&rows.get(at))));
            let &[first, centre, last] = found.as_slice() else {
                let cause = format!(
                    "the {what} must be three cells of {letter}, and there are {}",
                    found.len()
                );
                return Err(found
                    .last()
                    .map_or_else(|| rows.error(&cause), |&at| rows.error_at(at, &cause)));
            };
            let covered = [first, centre, last].map(|at| board.cell(at));
            let axis =
                Axis::ALL.into_iter().find(|&axis| cells(&board, covered[1], axis) == covered);
            let bent = || {
                rows.error_at(
                    last,
                    format!("the {what} is bent or broken: its cells must make a straight line"),
                )
            };
            Ok(Pose::new(covered[1], axis.ok_or_else(bent)?))
        };
        Ok(Self { start: find('B', "log")?, goal: find('E', "target")?, board })
    }

    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        Model::new(self)
            .heuristic_name("manhattan")
            .lattice()
            .indexed()
            .reversible()
            .parallel()
            .drawn()
            .writable()
    }

    /// Makes random boards. The judge's are squares of 4 to 50. As they have no `*`, the log never
    /// starts on its target.
    #[inline]
    pub fn generator() -> Generator {
        let generator = Generator::new(|random, recipe| {
            let board = recipe.board(random, 3);
            let [start, goal] = [(); 2].map(|()| random_pose(&board, random, recipe));
            let mut log = Self { board, start, goal };
            while !log.is_off_target(&log.start) {
                log.start = random_pose(&log.board, random, recipe);
            }
            for at in [log.start, goal].map(|pose| log.positions(pose)).concat() {
                log.board.set_free(log.board.cell(at), true);
            }
            Sample::movable(log.model(), Self::is_off_target)
        });
        generator.sizes(3..=Board::MAX_SIDE, 10).walls(0.1).judge_sizes(4..=50).shrinks(
            |text, random| Some(Self::parse(&simpler_board(text, 4, random)?).ok()?.model()),
        )
    }

    fn is_off_target(&self, pose: &Pose) -> bool {
        self.positions(*pose).iter().all(|at| !self.positions(self.goal).contains(at))
    }

    fn positions(&self, pose: Pose) -> [Position; 3] {
        cells(&self.board, pose.cell(), pose.axis()).map(|cell| self.board.position(cell))
    }
}

/// A pose that lies wholly on the board.
fn random_pose(board: &Board, random: &mut Random, recipe: &Recipe) -> Pose {
    let axis = Axis::ALL[random.below(2)];
    let mut line = |cells: usize, along: Axis| {
        if axis == along { 1 + random.below(cells - 2) } else { random.below(cells) }
    };
    let row = line(recipe.rows, Axis::Vertical);
    Pose::new(board.cell(Position::new(row, line(recipe.columns, Axis::Horizontal))), axis)
}

// The rest is optional. Each trait unlocks faster engines, pictures, or writing instances.

impl Lattice for Log {
    #[inline(always)]
    fn moves(board: &Board, pose: &Pose, emit: impl FnMut(Move, Pose)) {
        successors(board, *pose, emit);
    }

    fn board(&self) -> &Board {
        &self.board
    }
}

impl Indexed for Log {
    fn index_len(&self) -> usize {
        2 * self.board.index_len()
    }

    #[inline]
    fn index(&self, pose: &Pose) -> usize {
        pose.index()
    }
}

impl Goals for Log {
    fn goals(&self) -> impl IntoIterator<Item = Pose> {
        [self.goal]
    }
}

impl Reversible for Log {}

impl Draw for Log {
    fn scene(&self) -> Scene {
        Scene::of(&self.board).mark(Ground::Goal, self.positions(self.goal))
    }

    fn pieces(&self, pose: &Pose) -> Vec<Piece> {
        let [first, _, last] = self.positions(*pose);
        vec![Piece::new(first, last).hero()]
    }

    fn spot(&self, pose: &Pose) -> Option<Position> {
        Some(self.board.position(pose.cell()))
    }
}

impl Writable for Log {
    fn write(&self, pose: &Pose) -> String {
        let (log, target) = (self.positions(*pose), self.positions(self.goal));
        Rows::write(self.board.rows(), self.board.columns(), |at| {
            match (log.contains(&at), target.contains(&at)) {
                (true, true) => '*',
                (true, false) => 'B',
                (false, true) => 'E',
                _ if self.board.is_free(self.board.cell(at)) => '0',
                _ => '1',
            }
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(direction) => direction.fmt(f),
            Self::Turn => f.write_str("T"),
        }
    }
}
