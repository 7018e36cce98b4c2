//! Depth-first branch and bound: follow one path to its end, and then skip all that cannot beat it.

use super::{About, Algorithm, Engine, Found, Way};
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};
use crate::store::hash;

/// `branch-and-bound`: a depth-first search that tries the least g + h first, and skips every state
/// that cannot beat the best solution so far. It finds the least cost. Stopped before that, it
/// reports the best so far and a bound.
///
/// It holds only its path and the moves off it, so it repeats work wherever paths cross. It suits
/// problems in which every path soon ends, as when each move uses something up.
///
/// ```
/// use statesearch::{Limits, Model, Puzzle};
///
/// let coins = |&left: &u32| [7, 5, 1].into_iter().filter_map(move |coin| left.checked_sub(coin));
/// let model = Model::new(Puzzle::new(25, coins, |&left| left == 0));
/// assert_eq!(model.solve("branch-and-bound", &Limits::new())?.cost(), Some(5));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BranchAndBound;

impl<P: Problem> Engine<P> for BranchAndBound {
    fn about(&self) -> About {
        About::of(Algorithm::BranchAndBound, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut search = Search { waiting: Vec::new(), path: Path::new(), least_skipped: None };
        for start in problem.canonical_starts() {
            search.add(run.heuristic(problem, &start), start, 0, Cost::MAX);
        }
        let end = search.descend(problem, run);
        // Any solution that is cheaper than the best goes through a state that was not expanded.
        let unexpanded = search.waiting.iter().map(|branch| branch.f).chain(search.least_skipped);
        if let Some(bound) = unexpanded.min() {
            run.prove(bound)?;
        }
        Ok(end.map(|()| None)?)
    }
}

struct Search<S> {
    /// The stack. The next state to expand is last.
    waiting: Vec<Branch<S>>,
    path: Path<S>,
    /// The least f of the states that were skipped for their cost.
    least_skipped: Option<Cost>,
}

struct Branch<S> {
    state: S,
    g: Cost,
    f: Cost,
    /// How many states come before it on its path.
    depth: usize,
}

impl<S: Clone + Eq + std::hash::Hash> Search<S> {
    #[inline(never)]
    fn descend<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<(), Stop> {
        let mut max_cost = run.max_cost();
        while let Some(Branch { state, g, f, depth }) = self.waiting.pop() {
            self.path.truncate(depth);
            if f > max_cost {
                self.skip(f);
                continue;
            } else if problem.is_goal(&state) {
                run.offer([&self.path.states[..], &[state]].concat(), g);
                max_cost = run.max_cost();
                // Nothing is cheaper than a solution that is free.
                if g == 0 {
                    break;
                }
                continue;
            }
            let Some(slot) = self.path.slot_for(&state) else { continue };
            run.expand(&state, Level::Depth(depth as u64)).inspect_err(|_| self.skip(f))?;
            self.path.push(state.clone(), slot);
            let (first, mut generated) = (self.waiting.len(), 0);
            problem.canonical_successors(&state, |step, next| {
                generated += 1;
                let g = g.saturating_add(problem.cost(&state, &step));
                self.add(run.heuristic(problem, &next), next, g, max_cost);
            });
            run.generated(generated);
            self.waiting[first..].sort_unstable_by_key(|branch| std::cmp::Reverse(branch.f));
        }
        Ok(())
    }

    /// Puts a state that follows the path on the stack, unless it cannot lead to a better solution.
    #[inline(always)]
    fn add(&mut self, h: Cost, state: S, g: Cost, max_cost: Cost) {
        match g.saturating_add(h) {
            _ if h == DEAD_END => {}
            f if f > max_cost => self.skip(f),
            f => self.waiting.push(Branch { state, g, f, depth: self.path.states.len() }),
        }
    }

    #[inline(always)]
    fn skip(&mut self, f: Cost) {
        self.least_skipped = Some(self.least_skipped.map_or(f, |least| least.min(f)));
    }
}

/// The states from a start down to the one being expanded. They are also chained by hash, so that
/// a cycle is noticed without reading the whole path.
struct Path<S> {
    states: Vec<S>,
    /// By depth: a state's slot, and the depth of the state before it in that slot, plus one.
    links: Vec<(usize, usize)>,
    /// By slot: the depth of its deepest state, plus one.
    deepest: Vec<usize>,
}

const SLOTS: usize = 1 << 10;

impl<S: Eq + std::hash::Hash> Path<S> {
    fn new() -> Self {
        Self { states: Vec::new(), links: Vec::new(), deepest: vec![0; SLOTS] }
    }

    /// The slot of a state, unless it is on the path already.
    #[inline(always)]
    fn slot_for(&self, state: &S) -> Option<usize> {
        let slot = hash(state) as usize % SLOTS;
        let mut next = self.deepest[slot];
        while let Some(depth) = next.checked_sub(1) {
            if self.states[depth] == *state {
                return None;
            }
            next = self.links[depth].1;
        }
        Some(slot)
    }

    #[inline(always)]
    fn push(&mut self, state: S, slot: usize) {
        self.states.push(state);
        self.links.push((slot, std::mem::replace(&mut self.deepest[slot], self.states.len())));
    }

    #[inline(always)]
    fn truncate(&mut self, depth: usize) {
        self.states.truncate(depth);
        for (slot, before) in self.links.drain(depth..).rev() {
            self.deepest[slot] = before;
        }
    }
}
