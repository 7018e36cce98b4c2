//! Where this crate's engines keep the states that they have seen.

mod calendar;
mod closed_set;
mod dense;
mod edges;
mod filter;
mod hashed;
mod hints;
mod open_list;
#[cfg(feature = "serde")]
mod packed;
#[cfg(test)]
mod tests;
mod tree;
mod undominated;

pub(crate) use closed_set::{ClosedSet, Costs, HashedClosedSet, Listener, Node};
pub(crate) use dense::{DenseClosedSet, OUT_OF_RANGE, TOO_NARROW, dense_lacks};
pub(crate) use edges::{Edge, Edges, OUTSIDE, slot};
pub(crate) use filter::Filter;
pub(crate) use hashed::{Hashed, hash};
#[cfg(feature = "parallel")]
pub(crate) use hints::prefetch_ahead;
pub(crate) use hints::{filled_huge, prefetch, reserve_huge};
pub(crate) use open_list::OpenList;
#[cfg(feature = "serde")]
pub(crate) use packed::{Packable, Packed, packing_fault};
pub(crate) use tree::Tree;
pub(crate) use undominated::Undominated;

/// States are numbered in the order of their discovery.
pub(crate) type Id = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX;

/// The path from a start down to `last`. `visit` gives an id's item on the path, and its parent.
pub(crate) fn path_to<T>(last: Id, visit: impl Fn(usize) -> (T, Id)) -> Vec<T> {
    let (mut path, mut id): (Vec<T>, Id) = (Vec::new(), last);
    while id != NO_PARENT {
        let (item, parent) = visit(id as usize);
        path.push(item);
        id = parent;
    }
    path.reverse();
    path
}
