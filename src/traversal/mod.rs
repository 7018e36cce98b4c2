//! The two ways to grow a search tree: a layer at a time, or the best state first. Most engines and
//! every question are short uses of one of them.
//!
//! These are the tuned versions. [`Stepper`](crate::Stepper) has the same two written plainly.

mod backwards;
mod best_first;
mod breadth_first;

pub(crate) use backwards::{Backwards, search_backwards};
pub(crate) use best_first::{BestFirst, Order, best_first};
pub(crate) use breadth_first::BreadthFirst;

/// A problem may list millions of starts or goals. The limits are checked after this many.
const STARTS_AT_A_TIME: usize = 4096;
