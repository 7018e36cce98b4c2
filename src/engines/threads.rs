//! Engines that depend on two declarations of a model: `parallel`, and one other capability.

use super::bidirectional::fast::{self as fast_bidirectional, Descent};
use super::idastar::parallel as par_idastar;
use super::{About, Algorithm, Engine, FastBidirectional, Found, Way};
use crate::capability::{InPlace, Reversible};
use crate::engines::idastar::fast::Iteration;
use crate::engines::parallel_dfs::Share;
use crate::problem::Problem;
use crate::run::Run;

/// The functions that share a search among threads. They are chosen where the problem is known to
/// be `Sync`, and can then be called where it is not.
pub(crate) struct Threads<P: Problem> {
    iteration: Share<P, Iteration<P::State>, P::State>,
    descent: Share<P, Descent<P::State>, P::State>,
}

#[cfg(feature = "parallel")]
impl<P: Problem<State: Send + Sync> + Sync> Threads<P> {
    pub fn new() -> Self {
        use super::parallel_dfs::share;
        Self { iteration: share, descent: share }
    }
}

impl<P: Problem> Clone for Threads<P> {
    fn clone(&self) -> Self {
        Self { iteration: self.iteration, descent: self.descent }
    }
}

type Search<P, S> = fn(&P, &mut Run<'_, S>, Option<&Threads<P>>) -> Found<S>;

/// An engine that uses threads once it is given them. The model method that declares the capability
/// makes the engine, and `Model::parallel` gives it the threads. They may be called in either order.
pub(crate) struct Threaded<P: Problem> {
    about: About,
    search: Search<P, P::State>,
    /// Whether it is pointless on one thread.
    needs_threads: bool,
    pub threads: Option<Threads<P>>,
}

impl<P: Problem> Threaded<P> {
    pub fn par_idastar() -> Self
    where
        P: InPlace,
    {
        let search: Search<P, P::State> = |problem, run, threads| {
            par_idastar::search(problem, run, threads.map(|threads| threads.iteration))
        };
        Self {
            about: About::of(Algorithm::IdaStar, Way::Parallel),
            search,
            needs_threads: true,
            threads: None,
        }
    }

    pub fn fast_bidirectional() -> Self
    where
        P: Reversible,
    {
        let search: Search<P, P::State> = |problem, run, threads| {
            let share = threads.map(|threads| threads.descent);
            fast_bidirectional::search(problem, run, share)
        };
        let about = Engine::<P>::about(&FastBidirectional);
        Self { about, search, needs_threads: false, threads: None }
    }

    pub fn is_on_offer(&self) -> bool {
        self.threads.is_some() || !self.needs_threads
    }
}

impl<P: Problem> Engine<P> for Threaded<P> {
    fn about(&self) -> About {
        self.about
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        (self.search)(problem, run, self.threads.as_ref())
    }
}
