//! Answers to questions other than "what is one cheapest solution?". Each is a method of [`Search`].
//!
//! | Question | Method | Answer |
//! |---|---|---|
//! | How far is each state? | [`Search::distances`], [`Search::distances_to_goals`] | [`Distances`] |
//! | What are all the cheapest solutions? | [`Search::all_best`] | [`AllBest`] |
//! | What are the next best? | [`Search::top`] | [`Ranking`] |
//! | How near a goal can one get? | [`Search::closest`] | [`Closest`] |

mod all_best;
mod closest;
mod distances;
mod graph;
mod top;
mod yen;

#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use all_best::Ways;
pub use all_best::{AllBest, Count};
pub use closest::Closest;
pub use distances::Distances;
pub use top::Ranking;

#[cfg(doc)]
use crate::Search;
