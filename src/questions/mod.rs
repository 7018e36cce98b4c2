//! Answers to questions other than "what is one cheapest solution?". Each is a method of [`Model`](crate::Model).
//!
//! | Question | Method | Answer |
//! |---|---|---|
//! | How far is each state? | [`Model::distances`](crate::Model::distances), [`Model::distances_to_goals`](crate::Model::distances_to_goals) | [`Distances`] |
//! | What are all the cheapest solutions? | [`Model::all_best`](crate::Model::all_best) | [`AllBest`] |
//! | What are the next best? | [`Model::top`](crate::Model::top) | [`Ranking`] |
//! | How near a goal can one get? | [`Model::closest`](crate::Model::closest) | [`Closest`] |
//! | Which state is farthest from a goal? | [`Model::hardest`](crate::Model::hardest) | [`Hardest`] |

mod all_best;
mod closest;
mod distances;
mod graph;
mod hardest;
mod onward;
mod player;
mod top;
mod yen;

pub(crate) use all_best::all_best;
pub use all_best::{AllBest, Count};
pub use closest::Closest;
pub(crate) use closest::closest;
pub use distances::Distances;
pub(crate) use distances::{distances, distances_to_goals};
pub use hardest::Hardest;
pub(crate) use hardest::hardest;
pub(crate) use onward::{Known, Onward, onward};
pub use top::Ranking;
pub(crate) use top::top;

use crate::engines::{About, Algorithm, Guarantee, Way};
use crate::problem::Problem;
use crate::run::Run;
use crate::search::{Error, Search};

/// What reports call the search behind a question.
pub(crate) const ABOUT: About = About::new("graph-astar", Guarantee::LeastCost, "statesearch")
    .runs(Algorithm::AStar, Way::Fast);

/// The same for one run. If its heuristic is not to be trusted, the search does without it.
fn about<S>(run: &Run<'_, S>) -> About {
    About { is_informed: run.trusts_heuristic, ..ABOUT }
}

/// The same questions, of a borrowed problem.
impl<'a, P: Problem> Search<'a, P> {
    /// As [`Model::distances`](crate::Model::distances).
    pub fn distances(self) -> Result<Distances<'a, P>, Error> {
        distances(self.problem, &mut self.start()?)
    }

    /// As [`Model::distances_to_goals`](crate::Model::distances_to_goals).
    pub fn distances_to_goals(self) -> Result<Distances<'a, P>, Error> {
        distances_to_goals(self.problem, &mut self.start()?)
    }

    /// As [`Model::all_best`](crate::Model::all_best).
    pub fn all_best(self) -> Result<AllBest<'a, P>, Error> {
        all_best(self.problem, &mut self.start()?)
    }

    /// As [`Model::top`](crate::Model::top).
    pub fn top(self, k: usize) -> Result<Ranking<P::State, P::Move>, Error> {
        top(self.problem, &mut self.start()?, k)
    }

    /// As [`Model::closest`](crate::Model::closest).
    pub fn closest(self) -> Result<Closest<P::State, P::Move>, Error> {
        closest(self.problem, &mut self.start()?)
    }
}
