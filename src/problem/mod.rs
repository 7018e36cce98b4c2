//! The one trait that every puzzle implements.

mod closures;
mod maximise;
mod moves;
mod objective;
pub(crate) mod scale;

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

pub use closures::{Puzzle, Step};
pub use maximise::{Choice, Gains, Maximise, Prospect};
pub(crate) use moves::{
    Played, UpToSymmetry, cheapest_move, move_cost, moves, path_cost, real_start,
};
pub use objective::{Objective, Profits};
pub(crate) use scale::{Scale, cost_text};

/// The cost of a move or a path.
///
/// Costs are integers so that ties are exact. For fractions, see [`Problem::cost_unit`].
pub type Cost = u64;

/// What a heuristic returns for a state from which no goal can be reached.
///
/// Informed engines never expand such a state.
pub const DEAD_END: Cost = Cost::MAX;

/// A puzzle: where it starts, what can be done, and when it is done.
///
/// Three methods are required. The [crate's front page](crate) has a whole example.
/// [`Puzzle`] makes one from closures.
pub trait Problem {
    /// One situation. Keep it small, and give each situation exactly one value.
    type State: Clone + Eq + Hash + Debug;

    /// The name of a move, as a solution prints it.
    type Move: Display;

    /// The states that a solution may begin in.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit` with each legal move from `state` and the state that it leads to.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// Whether a solution may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// What a move costs. Zero is allowed.
    fn cost(&self, _from: &Self::State, _step: &Self::Move) -> Cost {
        1
    }

    /// A lower bound on the cost from `state` to the nearest goal, or [`DEAD_END`].
    fn heuristic(&self, _state: &Self::State) -> Cost {
        0
    }

    /// The one state that stands for all those like `state`, such as its mirror images. Searches
    /// then store only that one, and their solutions are still played from the true start.
    ///
    /// Law: alike states are all goals or none, and their moves match, in cost and in leading to
    /// alike states.
    #[inline(always)]
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// Return `true` if every move costs the same, which makes BFS a least-cost engine.
    ///
    /// No search can tell this from the moves that it happens to see, so until you say so,
    /// BFS promises only the fewest moves.
    fn has_equal_costs(&self) -> bool {
        false
    }

    /// Return `true` if every move can be undone by one move. Then a successor is never more than
    /// one layer back, and `par-bfs`, `disk-bfs` and `cluster-bfs` need not look further.
    fn can_undo_moves(&self) -> bool {
        false
    }

    /// Return `true` if you know that the heuristic is too high somewhere. Engines still follow it,
    /// but then promise nothing that depends on it.
    fn overestimates(&self) -> bool {
        false
    }

    /// Return `true` if a quick argument, such as parity, shows that there is no solution.
    /// No engine is run then.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// The cost that is printed as 1. With a unit of 100, a cost of 250 is printed as 2.5.
    fn cost_unit(&self) -> Cost {
        1
    }

    /// What makes one solution better than another. [`Maximise`] sets it, and a problem that wraps
    /// another passes it on.
    #[inline(always)]
    fn objective(&self) -> Objective<'_, Self::State> {
        Objective::LeastCost
    }
}

/// A move and the state that it leads to. It prints as the move, or else, if that has no name, as
/// the state.
pub(crate) struct MoveName<'a>(pub &'a dyn Display, pub &'a dyn Debug);

impl Display for MoveName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.to_string() {
            name if name.is_empty() => self.1.fmt(f),
            name => f.write_str(&name),
        }
    }
}
