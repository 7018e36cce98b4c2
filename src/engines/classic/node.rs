//! The node and cost types that `pathfinding` is given.

use std::hash::Hash;
use std::ops::Add;

use pathfinding::num_traits::{Bounded, Zero};

use crate::problem::Cost;

/// A state, or the root above several starts.
pub(super) trait Node<S>: Clone + Eq + Hash {
    fn of(state: S) -> Self;

    /// `None` for the root.
    fn state(&self) -> Option<&S>;
}

impl<S: Clone + Eq + Hash> Node<S> for S {
    #[inline]
    fn of(state: S) -> Self {
        state
    }

    #[inline]
    fn state(&self) -> Option<&S> {
        Some(self)
    }
}

impl<S: Clone + Eq + Hash> Node<S> for Option<S> {
    #[inline]
    fn of(state: S) -> Self {
        Some(state)
    }

    #[inline]
    fn state(&self) -> Option<&S> {
        self.as_ref()
    }
}

/// A cost that stays at its maximum where a plain one would wrap. Such a path loses to every
/// other, and if it is the only one, the replay reports the overflow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Capped(pub Cost);

impl Add for Capped {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Zero for Capped {
    #[inline]
    fn zero() -> Self {
        Self(0)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl Bounded for Capped {
    fn min_value() -> Self {
        Self(0)
    }

    fn max_value() -> Self {
        Self(Cost::MAX)
    }
}
