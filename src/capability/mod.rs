//! What a problem can offer beyond its rules. Each capability unlocks engines or heuristics.
//!
//! | Capability | Unlocks | Declared with |
//! |---|---|---|
//! | [`Indexed`] | `dense-bfs`, `dense-astar` | [`Model::indexed`](crate::Model::indexed) |
//! | [`Reversible`] | `bidirectional` | [`Model::reversible`](crate::Model::reversible) |
//! | [`InPlace`] | `fast-idastar` | [`Model::in_place`](crate::Model::in_place) |
//! | [`Lattice`] | `bit-bfs` | [`Model::lattice`](crate::Model::lattice) |
//! | [`Octile`] | `jps` | [`Model::octile`](crate::Model::octile) |
//! | [`Dominance`] | pruning in `fast-astar` and `beam` | [`Model::dominance`](crate::Model::dominance) |
//! | [`Abstracted`] | the `pdb` heuristic | [`Model::abstracted`](crate::Model::abstracted) |
//! | [`Storable`] | `disk-bfs`, `cluster-bfs` | [`Model::storable`](crate::Model::storable) |
//!
//! Each states a law, which [`Model::check`](crate::Model::check) tests. So does [`ByHand`],
//! which is for people who play. [`Writable`] writes a state as an instance, and is not tested.

mod by_hand;
mod dominance;
mod storable;

pub use self::storable::{Encode, Storable};
use crate::board::{Axis, Board, Cell, Pose, Scanlines};
use crate::problem::{Cost, Problem};
pub use by_hand::ByHand;
pub use dominance::Dominance;

/// States can be numbered, so an array can stand in for a hash table.
///
/// Law: reachable states have different indices, all below [`Indexed::index_len`]. Gaps are fine.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no dense index",
    note = "implement `Indexed`, or use `FastBfs` or `FastAStar`, which need none"
)]
pub trait Indexed: Problem {
    /// Whether an index takes far longer to work out than a hash, as the rank of a permutation does.
    /// `auto` then explores a large space with `par-bfs`, if it has the memory.
    const IS_SLOW: bool = false;

    /// A bound on the indices. The dense engines take up to 2³² − 1.
    fn index_len(&self) -> usize;

    /// The number of a state.
    fn index(&self, state: &Self::State) -> usize;
}

/// The goals can be listed.
///
/// Law: the list holds every reachable goal, and nothing but goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot list its goals",
    note = "implement `Goals`"
)]
pub trait Goals: Problem {
    /// The goal states.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;
}

/// Moves can be followed backwards from the goals.
///
/// Law: `a` is a predecessor of `b` exactly when `b` is a successor of `a`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no predecessors",
    note = "implement `Reversible` to search backwards from the goals"
)]
pub trait Reversible: Goals {
    /// Calls `emit` with each state that has a move to `state`.
    ///
    /// The default suits puzzles in which every move can be undone.
    fn predecessors(&self, state: &Self::State, mut emit: impl FnMut(Self::State)) {
        self.successors(state, |_, previous| emit(previous));
    }
}

/// Moves can be made and taken back on one working copy, with the heuristic kept up to date.
///
/// Law: the edits match the successors in state, cost and heuristic, `undo` reverses `apply`, and
/// `is_at_goal` agrees with `is_goal`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no in-place moves",
    note = "implement `InPlace`, or use `IdaStar`, which needs none"
)]
pub trait InPlace: Problem {
    /// A state unpacked for speed, with whatever the heuristic caches.
    type Workspace;

    /// A move, with what it takes to undo it.
    type Edit: Copy;

    /// Unpacks a state.
    fn load(&self, state: &Self::State) -> Self::Workspace;

    /// Packs the working copy.
    fn unload(&self, work: &Self::Workspace) -> Self::State;

    /// Calls `emit` with each legal edit, its cost, and the heuristic of the state after it.
    ///
    /// Leave out the edit that would only take back `last`.
    fn edits(
        &self,
        work: &Self::Workspace,
        last: Option<Self::Edit>,
        emit: impl FnMut(Self::Edit, Cost, Cost),
    );

    /// Makes an edit.
    fn apply(&self, work: &mut Self::Workspace, edit: Self::Edit);

    /// Takes back the latest edit.
    fn undo(&self, work: &mut Self::Workspace, edit: Self::Edit);

    /// [`Problem::is_goal`] for the working copy. It is asked before each expansion, so it pays to
    /// answer without packing: for instance, `work.misplaced == 0`.
    #[inline]
    fn is_at_goal(&self, work: &Self::Workspace) -> bool {
        self.is_goal(&self.unload(work))
    }
}

/// One piece with a few poses moves over a board, by the same rules everywhere.
///
/// The engine learns the rules by calling [`Lattice::moves`] on a small board of its own, so
/// they are stated only once.
///
/// Law: the piece's cell is free, and each move is legal exactly when a fixed set of cells, all
/// within [`Board::REACH`] rows and columns of it, is free. Several moves may end alike.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a piece with poses on a lattice",
    note = "implement `Lattice`, or use `DenseBfs` or `FastBfs`"
)]
pub trait Lattice: Goals<State: Placement> {
    /// The board.
    fn board(&self) -> &Board;

    /// [`Problem::successors`], on any board. With neither this nor [`Lattice::moves_on`], the
    /// program does not build.
    fn moves(_board: &Board, _state: &Self::State, _emit: impl FnMut(Self::Move, Self::State)) {
        const { panic!("a `Lattice` must implement `moves` or `moves_on`") }
    }

    /// Implement this in place of [`Lattice::moves`] if the rules depend on the instance, as they
    /// do when the piece's shape is read from a file.
    #[inline(always)]
    fn moves_on(
        &self,
        board: &Board,
        state: &Self::State,
        emit: impl FnMut(Self::Move, Self::State),
    ) {
        Self::moves(board, state, emit);
    }
}

/// A state that is a cell and one of a few poses. [`Cell`] and [`Pose`] are such states.
pub trait Placement {
    /// How many poses there are.
    const POSES: usize;

    /// The cell, and the number of the pose.
    fn locate(&self) -> (Cell, usize);

    /// The state with this cell and pose.
    fn place(cell: Cell, pose: usize) -> Self;
}

impl Placement for Cell {
    const POSES: usize = 1;

    fn locate(&self) -> (Cell, usize) {
        (*self, 0)
    }

    fn place(cell: Cell, _: usize) -> Self {
        cell
    }
}

impl Placement for Pose {
    const POSES: usize = Axis::ALL.len();

    fn locate(&self) -> (Cell, usize) {
        (self.cell(), self.axis() as usize)
    }

    fn place(cell: Cell, pose: usize) -> Self {
        Self::new(cell, Axis::ALL[pose])
    }
}

/// A point walks to one goal in eight directions, and cuts no corners.
///
/// Law: the successors of a cell are exactly those steps, at [`Octile::STRAIGHT`] and
/// [`Octile::DIAGONAL`], and the scanlines match the board.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an eight-way grid",
    note = "implement `Octile` for a problem whose state is a `Cell`"
)]
pub trait Octile: Problem<State = Cell> {
    /// The cost of a step up, down, left or right.
    const STRAIGHT: Cost;

    /// The cost of a diagonal step: more than one straight step and less than two.
    const DIAGONAL: Cost;

    /// The board.
    fn board(&self) -> &Board;

    /// The same board, packed. Build it once, and [update](Scanlines::update) it after each edit.
    /// If it does not match, `jps` has to pack the board again for every search.
    fn scanlines(&self) -> &Scanlines;

    /// The one goal.
    fn goal(&self) -> Cell;

    /// Return `false` for an instance that the law does not hold for.
    fn is_octile(&self) -> bool {
        true
    }
}

/// Simpler versions of the problem can be solved completely, giving pattern databases.
///
/// Law: goals project to goals, each move projects to a move or to standing still, and the costs
/// of a move's projections, combined, are no more than its own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no abstraction",
    note = "implement `Abstracted`"
)]
pub trait Abstracted: Problem {
    /// One simpler version.
    type Pattern: Pattern<Self::State>;

    /// How the patterns' distances make one estimate.
    const COMBINE: Combine;

    /// The simpler versions. Each gets a table.
    fn patterns(&self) -> Vec<Self::Pattern>;
}

/// A simpler version of a problem with states `S`. Its own states are the numbers below
/// [`Pattern::size`]. Equal patterns share a table.
pub trait Pattern<S>: Clone + PartialEq + Send + Sync {
    /// A bound on the abstract states, of at most 2³² − 1. Building takes a byte for each.
    fn size(&self) -> usize;

    /// What this pattern sees of a state.
    fn project(&self, state: &S) -> usize;

    /// The abstract goals.
    fn goals(&self) -> impl IntoIterator<Item = usize>;

    /// Calls `emit` with each abstract state that has a move to `state`, and that move's cost.
    fn predecessors(&self, state: usize, emit: impl FnMut(usize, Cost));

    /// How many low bits of an abstract state the finished table forgets. Each entry keeps the
    /// least of the distances that it stands for: smaller and still admissible, though it may
    /// not be consistent.
    fn forgotten_bits(&self) -> u32 {
        0
    }
}

/// How several pattern databases make one estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// Add them. Right when no two patterns charge for the same move.
    Sum,
    /// Take the largest. Always right.
    Max,
}

impl Combine {
    #[inline]
    pub(crate) fn of(self, costs: impl Iterator<Item = Cost>) -> Cost {
        match self {
            Self::Sum => costs.fold(0, Cost::saturating_add),
            Self::Max => costs.fold(0, Cost::max),
        }
    }
}

/// Any state can be written as an instance, in the puzzle's own format.
///
/// The text must read back as the same puzzle, started from that state. Several such texts, with
/// blank lines and `#` comments between them, must read as a batch.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::{Problem, capability::Writable, puzzles::robot::Robot};
///
/// let robot = Robot::parse("[[0, 0], [1, 0]]")?;
/// let start = robot.starts().into_iter().next().unwrap();
/// assert_eq!(robot.write(&start), "2\n00\n10\n");
/// # }
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub trait Writable: Problem {
    /// The instance that starts from `state`, as whole lines, none of them blank.
    fn write(&self, state: &Self::State) -> String;
}
