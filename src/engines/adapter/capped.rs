//! The cost type that `pathfinding` is given.

use std::ops::Add;

use num_traits::{Bounded, Zero};

use crate::problem::Cost;

/// A cost that stays at its maximum where a plain one would wrap. Such a path loses to every
/// other, and if it is the only one, the replay reports the overflow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engines) struct Capped(pub Cost);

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
