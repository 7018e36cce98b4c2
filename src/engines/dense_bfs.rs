//! Breadth-first search with one bit for each state.

use super::{About, Engine, Found, Guarantee};
use crate::capability::Indexed;
use crate::run::{Halt, Level, Run};
use crate::store::{Id, NO_PARENT, OUT_OF_RANGE, dense_lacks, lineage};

/// `dense-bfs`: BFS that marks states in a bit set. It finds the fewest moves, and needs
/// [`Indexed`]. Exploring holds only the bits and two layers.
#[derive(Clone, Copy, Debug)]
pub struct DenseBfs;

impl<P: Indexed> Engine<P> for DenseBfs {
    fn about(&self) -> About {
        About::ours("dense-bfs", Guarantee::FewestMoves).exploring()
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        dense_lacks(problem)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut seen = Seen::new(problem, run)?;
        let mut queue: Vec<_> = seen.starts().into_iter().map(|start| (start, NO_PARENT)).collect();
        let goal = find_goal(problem, run, &mut seen, &mut queue);
        run.stored(queue.len());
        seen.verdict()?;
        let state = |id| queue[id as usize].0.clone();
        Ok(goal?.map(|goal| lineage(goal, |id| queue[id as usize].1).map(state).collect()))
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        let mut seen = Seen::new(problem, run)?;
        let (mut layer, mut next_layer, mut stored) = (seen.starts(), Vec::new(), 0);
        while !layer.is_empty() {
            let level = Level::Depth(depths.len() as u64);
            depths.push(layer.len() as u64);
            stored += layer.len();
            run.stored(stored);
            for state in layer.drain(..) {
                run.expand(&state, level)?;
                run.generated(seen.new_successors(&state, |next| next_layer.push(next)));
            }
            std::mem::swap(&mut layer, &mut next_layer);
        }
        seen.verdict()
    }
}

/// The queue keeps every state, with the place of its parent.
fn find_goal<P: Indexed>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    seen: &mut Seen<'_, P>,
    queue: &mut Vec<(P::State, Id)>,
) -> Result<Option<Id>, Halt> {
    let mut goal = queue.iter().position(|(start, _)| problem.is_goal(start));
    let (mut next, mut layer_end, mut depth) = (0, queue.len(), 0);
    while goal.is_none() && next < queue.len() {
        if next == layer_end {
            (layer_end, depth) = (queue.len(), depth + 1);
        }
        let state = queue[next].0.clone();
        run.expand(&state, Level::Depth(depth))?;
        run.generated(seen.new_successors(&state, |successor| {
            if problem.is_goal(&successor) {
                goal.get_or_insert(queue.len());
            }
            queue.push((successor, next as Id));
        }));
        next += 1;
    }
    Ok(goal.map(|goal| goal as Id))
}

struct Seen<'a, P> {
    problem: &'a P,
    words: Vec<u64>,
    is_broken: bool,
}

impl<'a, P: Indexed> Seen<'a, P> {
    fn new(problem: &'a P, run: &Run<'_, P::State>) -> Result<Self, Halt> {
        let words = problem.index_len().div_ceil(64);
        run.budget().reserve_if_large(words * size_of::<u64>())?;
        Ok(Self { problem, words: vec![0; words], is_broken: false })
    }

    fn starts(&mut self) -> Vec<P::State> {
        self.problem.starts().into_iter().filter(|start| self.insert(start)).collect()
    }

    /// Passes on the successors that are new, and returns how many there were in all.
    #[inline(always)]
    fn new_successors(&mut self, state: &P::State, mut on_new: impl FnMut(P::State)) -> u64 {
        let mut generated = 0;
        self.problem.successors(
            state,
            #[inline(always)]
            |_, next| {
                generated += 1;
                if self.insert(&next) {
                    on_new(next);
                }
            },
        );
        generated
    }

    #[inline(always)]
    fn insert(&mut self, state: &P::State) -> bool {
        let index = self.problem.index(state);
        let bit = 1 << (index % 64);
        let Some(word) = self.words.get_mut(index / 64) else {
            self.is_broken = true;
            return false;
        };
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
        }
        is_new
    }

    fn verdict(&self) -> Result<(), Halt> {
        if self.is_broken { Err(OUT_OF_RANGE) } else { Ok(()) }
    }
}
