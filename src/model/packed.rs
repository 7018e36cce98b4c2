//! Keeping a model's states as bytes.

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Model;
use crate::check::Law;
use crate::check::laws::Test;
use crate::engines::{About, Algorithm, Equipped, Packing, Search, Way, packed_bfs};
use crate::problem::Problem;
use crate::run::{Limits, Run};
use crate::store::{Packable, Packed, packing_fault};

impl<P: Problem> Model<P> {
    /// Has states stored as bytes, one after another, which saves most of the memory and much of the
    /// time if a state holds a `Vec`, a `String` or a set. It adds `disk-bfs`, and needs the feature
    /// `serde`. `pathfinding`'s own engines, and those that drop dominated states, still store states
    /// as they are.
    ///
    /// Law: a state comes back from its bytes, and equal states give the same bytes. In memory, no
    /// answer depends on that: an engine either copes with such states or gives an error.
    ///
    /// ```
    /// use std::collections::BTreeSet;
    /// use statesearch::{Limits, Model, Puzzle};
    ///
    /// // Collect the numbers below 10, one at a time.
    /// let add = |have: &BTreeSet<u8>| Vec::from_iter((0..10).map(|new| have | &BTreeSet::from([new])));
    /// let model = Model::new(Puzzle::new(BTreeSet::new(), add, |have| have.len() == 10)).packed();
    /// assert_eq!(model.explore("auto", &Limits::new())?.states(), 1024);
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn packed(mut self) -> Self
    where
        P: Sync,
        P::State: Serialize + DeserializeOwned + Hash + Send + Sync + 'static,
    {
        let new_arena = || Box::new(Packed::new()) as _;
        self.declared.packing = Some(Packing { new_arena, search_for });
        // An `Encode` of the state's own comes first, since work folders may have been made with it.
        #[cfg(feature = "disk")]
        if self.engines.named(About::of(Algorithm::Bfs, Way::Disk).name).is_none() {
            self.engines.put_search(Algorithm::Bfs, Way::Disk, |it, run| {
                crate::engines::packed_disk::search(it.problem, run)
            });
        }
        self.law((Law::Packing, law))
    }
}

/// The breadth-first engines have loops of their own for packed states. The best-first ones need
/// none, since their tree takes its arena from the run.
fn search_for<P: Problem<State: Packable> + Sync>(
    about: About,
    problem: &P,
) -> Option<Search<P, P::State>> {
    match (about.algorithm, about.way) {
        (Algorithm::Bfs, Way::Fast) => Some(|it, run| packed_bfs::from_start(it.problem, run, 1)),
        (Algorithm::Bfs, Way::Parallel) => {
            Some(|it, run| packed_bfs::from_start(it.problem, run, threads(it, run)))
        }
        (Algorithm::Bidirectional, Way::Fast) if problem.has_equal_costs() => {
            Some(|it, run| packed_bfs::from_both_ends(it, run, threads(it, run)))
        }
        _ => None,
    }
}

fn threads<P: Problem>(it: &Equipped<'_, P>, run: &Run<'_, P::State>) -> usize {
    if it.declared.threads.is_some() { run.budget().threads() } else { 1 }
}

fn law<P: Problem<State: Packable>>(_: &P) -> Test<'_, P::State> {
    let (mut seen, budget) = (Packed::new(), Limits::new().start());
    Box::new(move |state, edges| {
        let mut states = std::iter::once(state).chain(edges.iter().map(|(next, _)| next));
        // If memory runs out, the check itself is stopped at its next look at the limits.
        states.find_map(|state| packing_fault(&mut seen, state, &budget).ok()?)
    })
}
