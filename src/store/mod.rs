//! Where this crate's engines keep the states that they have seen.

mod calendar;
mod dense;
mod hashed;
mod hints;
mod queue;
mod routes;

use std::iter::successors;

pub(crate) use dense::{DenseRoutes, OUT_OF_RANGE, TOO_NARROW, dense_lacks};
pub(crate) use hashed::{Hashed, hash};
pub(crate) use hints::{filled_huge, reserve_huge};
pub(crate) use queue::Queue;
pub(crate) use routes::{HashedRoutes, Route, Routes};

/// States are numbered in the order of their discovery.
pub(crate) type Id = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX;

/// The ids from a start down to `last`.
pub(crate) fn lineage(last: Id, parent: impl Fn(Id) -> Id) -> impl Iterator<Item = Id> {
    let upwards = successors(Some(last), |&id| Some(parent(id)).filter(|&id| id != NO_PARENT));
    upwards.collect::<Vec<_>>().into_iter().rev()
}
