//! A rigid piece of any shape that slides and turns among walls, until it covers every goal cell.
//! The robot and the log are two cases of it.
//!
//! ```
//! use statesearch::Limits;
//! use statesearch::puzzles::piece::{Piece, Pivot};
//!
//! let log = Piece::parse("B0011\nB0000\nB0000\n11000\nEEE00", Pivot::Centre)?;
//! assert_eq!(log.model().solve("astar", &Limits::new())?.cost(), Some(9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod read;
mod room;
mod shape;

use std::fmt;

use statesearch::board::{Board, Cell, Direction, Position};
use statesearch::capability::{ByHand, Goals, Indexed, Lattice, Placement, Reversible};
use statesearch::picture::{self, Draw, Frame, Ground, Scene};
use statesearch::{Cost, DEAD_END, Model, Problem};

pub use self::read::CELLS;
use self::room::{Room, shifted};
use self::shape::{Offset, Rule, Shape, add, bounds, offset, subtract};

/// What the piece turns about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pivot {
    /// Any one of its own cells, as the robot does.
    #[default]
    Any,
    /// The centre of the rectangle round it, as the log does.
    Centre,
    /// Nothing: it only slides.
    None,
}

/// A move of the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One cell in a direction. It prints as `U`, `D`, `L` or `R`.
    Slide(Direction),
    /// A quarter turn. It prints as `CW` or `CCW`, or as `CW@2` if it is about the second cell.
    Turn {
        /// 1 for clockwise, and −1 for counterclockwise.
        quarters: i8,
        /// The cell that stays, counted from 1 in reading order, or `None` for the centre.
        about: Option<u8>,
    },
}

/// The cell of the piece nearest to its centre, and the way that it lies, in four bytes. Poses that
/// look alike are one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(u32);

impl Placement for State {
    const POSES: usize = 4;

    #[inline]
    fn locate(&self) -> (Cell, usize) {
        (Cell::from_index(self.0 as usize / Self::POSES), self.0 as usize % Self::POSES)
    }

    #[inline]
    fn place(cell: Cell, pose: usize) -> Self {
        Self((cell.index() as u32).wrapping_mul(Self::POSES as u32) | pose as u32)
    }
}

/// A piece on its board. The [module](self) has an example.
#[derive(Clone, Debug)]
pub struct Piece {
    board: Board,
    pivot: Pivot,
    shapes: Vec<Shape>,
    room: Room,
    start: State,
    /// The cells to cover, in order.
    targets: Vec<Position>,
    /// The states that cover them, in order.
    goals: Vec<State>,
    /// The corners of the rectangle round the goals' centres, in half cells.
    goal_centres: [Offset; 2],
    /// The farthest that one move carries the centre, in half cells.
    longest_move: usize,
}

impl Problem for Piece {
    type State = State;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, state: &State, emit: impl FnMut(Move, State)) {
        self.room.moves(&self.shapes, *state, emit);
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.goals.binary_search(state).is_ok()
    }

    /// The Manhattan distance that the centre must still go, over the most that a move can carry
    /// it. A turn about the centre carries it nowhere, so one that is due counts as well.
    #[inline]
    fn heuristic(&self, state: &State) -> Cost {
        if self.is_hopeless() {
            return DEAD_END;
        }
        let ((row, column), [first, last]) = (self.centre(*state), self.goal_centres);
        let nearest = (row.clamp(first.0, last.0), column.clamp(first.1, last.1));
        let moves = manhattan((row, column), nearest).div_ceil(self.longest_move);
        let must_turn = self.pivot == Pivot::Centre
            && self.goals.iter().all(|goal| goal.locate().1 != state.locate().1);
        moves as Cost + Cost::from(must_turn)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn can_undo_moves(&self) -> bool {
        true
    }

    #[inline]
    fn is_hopeless(&self) -> bool {
        self.goals.is_empty()
    }
}

#[inline]
fn manhattan(a: Offset, b: Offset) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

impl Piece {
    /// The most rows, and the most columns, that a piece may span.
    pub const MAX_SIDE: usize = 8;

    /// The piece's `cells` must be joined, and there must be a target.
    fn on(board: Board, cells: &[Position], mut targets: Vec<Position>, pivot: Pivot) -> Self {
        targets.sort_unstable();
        let (shapes, anchor) =
            Shape::all(&Vec::from_iter(cells.iter().copied().map(offset)), pivot);
        let lengths = shapes.iter().flat_map(|from| {
            from.rules.iter().map(|&Rule { end: (shift, to), .. }| {
                manhattan(from.centre, add(add(shift, shift), shapes[to].centre))
            })
        });
        let mut piece = Self {
            longest_move: lengths.fold(1, usize::max),
            start: State::place(shifted(&board, Cell::from_index(0), anchor), 0),
            goals: covering(&board, &shapes, &targets),
            goal_centres: Default::default(),
            room: Room::new(&board, &shapes),
            board,
            pivot,
            shapes,
            targets,
        };
        let centres = Vec::from_iter(piece.goals.iter().map(|&goal| piece.centre(goal)));
        piece.goal_centres = bounds(&centres);
        piece
    }

    /// The puzzle with all that it offers. Only a small piece has `bit-bfs`.
    #[inline]
    pub fn model(self) -> Model<Self> {
        let is_small = self.shapes.iter().flat_map(|shape| &shape.rules).all(Rule::is_within_reach);
        let model = Model::new(self)
            .heuristic_name("manhattan")
            .indexed()
            .reversible()
            .parallel()
            .drawn()
            .by_hand()
            .writable();
        if is_small { model.lattice() } else { model }
    }

    /// The cells that the piece covers, in reading order.
    pub fn positions(&self, state: State) -> Vec<Position> {
        let (anchor, shape) = state.locate();
        let position = |&at| self.board.position(shifted(&self.board, anchor, at));
        self.shapes[shape].cells.iter().map(position).collect()
    }

    /// In half cells.
    #[inline]
    fn centre(&self, state: State) -> Offset {
        let (anchor, shape) = state.locate();
        let anchor = offset(self.board.position(anchor));
        add(add(anchor, anchor), self.shapes[shape].centre)
    }
}

/// The states that fit on the board and cover every target, in order. In each of them, some cell of
/// the piece is on the first target.
fn covering(board: &Board, shapes: &[Shape], targets: &[Position]) -> Vec<State> {
    let mut states = Vec::new();
    for (number, Shape { cells, .. }) in shapes.iter().enumerate() {
        for &on_first in cells {
            let anchor = subtract(offset(targets[0]), on_first);
            let cell = shifted(board, Cell::from_index(0), anchor);
            if targets.iter().all(|&target| cells.contains(&subtract(offset(target), anchor)))
                && cells.iter().all(|&at| board.is_free(shifted(board, cell, at)))
            {
                states.push(State::place(cell, number));
            }
        }
    }
    states.sort_unstable();
    states
}

impl Lattice for Piece {
    fn board(&self) -> &Board {
        &self.board
    }

    fn moves_on(&self, board: &Board, state: &State, mut emit: impl FnMut(Move, State)) {
        let (anchor, shape) = state.locate();
        // A symmetric piece has fewer than four shapes.
        for rule in self.shapes.get(shape).iter().flat_map(|shape| &shape.rules) {
            follow(rule, board, anchor).into_iter().for_each(|next| emit(rule.step, next));
        }
    }
}

/// Where a move leads, if it is legal with the anchor on this cell.
fn follow(
    Rule { end: (shift, to), needs, .. }: &Rule,
    board: &Board,
    anchor: Cell,
) -> Option<State> {
    let mut cells = needs.iter().flat_map(|square| square.cells());
    let is_legal = cells.all(|at| board.is_free(shifted(board, anchor, at)));
    is_legal.then(|| State::place(shifted(board, anchor, *shift), *to))
}

/// A person may also make the turns that a search leaves out.
impl ByHand for Piece {
    fn first_state(&self) -> State {
        self.start
    }

    fn steps(&self, state: &State) -> Vec<(Move, Cost, State)> {
        let (anchor, shape) = state.locate();
        let Shape { rules, needless, .. } = &self.shapes[shape];
        let step = |rule: &Rule| Some((rule.step, 1, follow(rule, &self.board, anchor)?));
        rules.iter().chain(needless).filter_map(step).collect()
    }

    fn spell(&self, from: &State, to: &State) -> String {
        let mut name = String::new();
        self.successors(from, |step, next| {
            if next == *to {
                name = step.to_string();
            }
        });
        name
    }
}

impl Indexed for Piece {
    fn index_len(&self) -> usize {
        State::POSES * self.board.index_len()
    }

    #[inline]
    fn index(&self, state: &State) -> usize {
        state.0 as usize
    }
}

impl Goals for Piece {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        self.goals.iter().copied()
    }
}

impl Reversible for Piece {}

impl Draw for Piece {
    fn scene(&self) -> Scene {
        Scene::of(&self.board).mark(Ground::Goal, self.targets.iter().copied())
    }

    fn pieces(&self, state: &State) -> Vec<picture::Piece> {
        vec![picture::Piece::shaped(self.positions(*state)).hero()]
    }

    fn spot(&self, state: &State) -> Option<Position> {
        Some(self.board.position(state.locate().0))
    }

    /// A state does not say how far a symmetric piece has turned, so the moves are added up.
    fn frames(&self, states: &[State]) -> Vec<Frame> {
        let (mut frames, mut turns) = (Vec::new(), 0);
        for (step, state) in states.iter().enumerate() {
            let piece = picture::Piece::shaped(self.positions(*state)).hero().turned(turns);
            frames.push(Frame::new(step, vec![piece]));
            self.successors(state, |by, next| match by {
                Move::Turn { quarters, .. } if states.get(step + 1) == Some(&next) => {
                    turns += i32::from(quarters);
                }
                _ => {}
            });
        }
        frames
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Slide(direction) => direction.fmt(f),
            Self::Turn { quarters, about } => {
                f.write_str(if quarters > 0 { "CW" } else { "CCW" })?;
                about.map_or(Ok(()), |cell| write!(f, "@{cell}"))
            }
        }
    }
}
