//! Discarding a state because another is at least as good.

use std::hash::Hash;

use crate::problem::{Gains, Maximise, Problem, Prospect};

/// Among states `S` with one key, some are no worse than others. `fast-astar` and `beam` then drop
/// a state if they have reached one that is no worse, for no more cost.
///
/// Law: if `a` is no worse than `b`, then `a` can finish for no more cost than `b` can (or no less
/// profit), and if for the same, then with no more free moves.
///
/// ```
/// use statesearch::{Problem, capability::Dominance, engines::{FastAStar, WithDominance}, solve};
///
/// /// Drive 50 km in the fewest moves. A tank holds 9 litres, and a kilometre burns 2.
/// struct Road;
///
/// impl Problem for Road {
///     type State = (u32, u32);
///     type Move = &'static str;
///
///     fn starts(&self) -> impl IntoIterator<Item = (u32, u32)> {
///         [(0, 0)]
///     }
///
///     fn successors(&self, &(km, fuel): &(u32, u32), mut emit: impl FnMut(&'static str, (u32, u32))) {
///         emit("fill", (km, 9));
///         if fuel >= 2 {
///             emit("drive", (km + 1, fuel - 2));
///         }
///     }
///
///     fn is_goal(&self, &(km, _): &(u32, u32)) -> bool {
///         km == 50
///     }
/// }
///
/// impl Dominance<(u32, u32)> for Road {
///     type Key = u32;
///
///     fn key(&self, &(km, _): &(u32, u32)) -> u32 {
///         km
///     }
///
///     fn is_no_worse(&self, a: &(u32, u32), b: &(u32, u32)) -> bool {
///         a.1 >= b.1
///     }
/// }
///
/// assert_eq!(solve(&Road, &WithDominance(FastAStar))?.cost(), Some(63));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot compare its states",
    note = "implement `Dominance`"
)]
pub trait Dominance<S> {
    /// What two states must share to be compared.
    type Key: Eq + Hash;

    /// A state's key.
    fn key(&self, state: &S) -> Self::Key;

    /// Whether `a` is at least as well placed as `b`, which has the same key. What it cost to
    /// reach them is no part of this: the engine compares that.
    fn is_no_worse(&self, a: &S, b: &S) -> bool;
}

impl<G: Gains + Dominance<G::State>> Dominance<Prospect<G::State>> for Maximise<G> {
    type Key = G::Key;

    #[inline]
    fn key(&self, at: &<Self as Problem>::State) -> G::Key {
        self.0.key(&at.state)
    }

    #[inline]
    fn is_no_worse(&self, a: &<Self as Problem>::State, b: &<Self as Problem>::State) -> bool {
        self.0.is_no_worse(&a.state, &b.state)
    }
}
