//! One best-first search, from which A*, weighted A* and greedy search follow.

use std::hint::black_box;

use super::{About, Engine, Found, Guarantee};
use crate::capability::Indexed;
use crate::problem::{Cost, DEAD_END, Problem};
use crate::run::{Halt, Level, Run};
use crate::store::{
    Dense, Hashed, Id, NO_PARENT, OUT_OF_RANGE, Queue, Table, Tree, dense_lacks, lineage,
};

/// `fast-astar`: A* with a bucket queue and batched look-ups, for any problem. It finds the least
/// cost, and reopens states if the heuristic is not consistent.
#[derive(Clone, Copy, Debug)]
pub struct FastAStar;

impl<P: Problem> Engine<P> for FastAStar {
    fn about(&self) -> About {
        About::ours("fast-astar", Guarantee::LeastCost).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        best_first(problem, run, &mut Hashed::new(), Sum)
    }
}

/// `dense-astar`: [`FastAStar`] with an array for its table. It needs [`Indexed`].
#[derive(Clone, Copy, Debug)]
pub struct DenseAStar;

impl<P: Indexed> Engine<P> for DenseAStar {
    fn about(&self) -> About {
        About::ours("dense-astar", Guarantee::LeastCost).informed()
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        dense_lacks(problem)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut table = Dense::new(problem, run.budget())?;
        let found = best_first(problem, run, &mut table, Sum);
        let found = if table.is_broken { Err(OUT_OF_RANGE) } else { found };
        table.recycle();
        found
    }
}

/// `weighted-astar`: A* that trusts the heuristic more. A solution costs at most the weight times
/// the least.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    /// Orders states by g + `weight` × h. A weight below 1 counts as 1.
    pub fn new(weight: f64) -> Self {
        Self { weight: weight.max(1.0) }
    }
}

/// A weight of 2.
impl Default for WeightedAStar {
    fn default() -> Self {
        Self::new(2.0)
    }
}

impl<P: Problem> Engine<P> for WeightedAStar {
    fn about(&self) -> About {
        About::ours("weighted-astar", Guarantee::Bounded).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let weight = (self.weight * Blend::ONE as f64) as u64;
        best_first(problem, run, &mut Hashed::new(), Blend { counts_g: true, weight })
    }
}

/// `greedy`: always expands the state that looks nearest a goal. It finds some solution.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl<P: Problem> Engine<P> for Greedy {
    fn about(&self) -> About {
        About::ours("greedy", Guarantee::None).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        best_first(problem, run, &mut Hashed::new(), Blend { counts_g: false, weight: Blend::ONE })
    }
}

/// What tells the best-first engines apart.
trait Priority: Copy {
    fn of(self, g: Cost, h: Cost) -> Cost;

    /// Whether a cheaper way to a known state is worth following up.
    fn reopens(self) -> bool;
}

#[derive(Clone, Copy)]
struct Sum;

impl Priority for Sum {
    #[inline]
    fn of(self, g: Cost, h: Cost) -> Cost {
        g.saturating_add(h)
    }

    #[inline]
    fn reopens(self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
struct Blend {
    counts_g: bool,
    /// In fixed point, rounded down so that the bound holds.
    weight: u64,
}

impl Blend {
    const ONE: u64 = 1 << 16;
}

impl Priority for Blend {
    #[inline]
    fn of(self, g: Cost, h: Cost) -> Cost {
        let weighted = u128::from(h) * u128::from(self.weight) / u128::from(Self::ONE);
        Cost::try_from(weighted).unwrap_or(Cost::MAX).saturating_add(if self.counts_g {
            g
        } else {
            0
        })
    }

    #[inline]
    fn reopens(self) -> bool {
        self.counts_g
    }
}

/// Below this many states the table is in cache, and batches would only blur the tie-breaking.
const WORTH_BATCHING: usize = 1 << 15;
const BATCH: usize = 32;

fn best_first<P: Problem, T: Table<P::State>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    table: &mut T,
    priority: impl Priority,
) -> Found<P::State> {
    let mut frontier =
        Frontier { problem, table, priority, tree: Tree::default(), open: Queue::new() };
    let goal = frontier.find_goal(run);
    let Frontier { table, tree, .. } = frontier;
    run.stored(table.states().len());
    let state = |id| table.states()[id as usize].clone();
    Ok(goal?.map(|goal| lineage(goal, |id| tree.parent(id)).map(state).collect()))
}

struct Frontier<'a, P, T, F> {
    problem: &'a P,
    table: &'a mut T,
    priority: F,
    tree: Tree,
    open: Queue,
}

/// A way to a state that has yet to be compared with the table.
struct Offer<S> {
    key: u64,
    state: S,
    g: Cost,
    parent: Id,
}

impl<P: Problem, T: Table<P::State>, F: Priority> Frontier<'_, P, T, F> {
    fn find_goal(&mut self, run: &mut Run<'_, P::State>) -> Result<Option<Id>, Halt> {
        let problem = self.problem;
        let start = |state| Offer { key: self.table.key(&state), state, g: 0, parent: NO_PARENT };
        let mut batch: Vec<_> = problem.starts().into_iter().map(start).collect();
        self.consider_all(&mut batch, run)?;
        // How many more states of the same priority to expand before the batch is looked up.
        let mut left = 0;
        while let Some((f, g, id)) = self.open.pop() {
            if g == self.tree.cost(id) {
                let state = self.table.states()[id as usize].clone();
                if problem.is_goal(&state) {
                    return Ok(Some(id));
                }
                run.expand(&state, Level::Priority(f))?;
                let mut generated = 0;
                problem.successors(
                    &state,
                    #[inline(always)]
                    |step, next| {
                        generated += 1;
                        let g = g.saturating_add(problem.cost(&state, &step));
                        let offer =
                            Offer { key: self.table.key(&next), state: next, g, parent: id };
                        if T::IS_BATCHED { batch.push(offer) } else { self.consider(offer, run) }
                    },
                );
                run.generated(generated);
            }
            if left > 0 {
                left -= 1;
            } else if T::IS_BATCHED {
                self.consider_all(&mut batch, run)?;
                left = self.fetch_next_batch(f).saturating_sub(1);
            }
        }
        Ok(None)
    }

    /// Reads ahead the states that are next at priority `f`, and says how many they are.
    #[inline]
    fn fetch_next_batch(&self, f: Cost) -> usize {
        if self.table.states().len() < WORTH_BATCHING {
            return 0;
        }
        let (mut count, mut read) = (0, 0);
        for id in self.open.waiting_at(f).rev().take(BATCH) {
            read ^= self.tree.cost(id) ^ self.table.key(&self.table.states()[id as usize]);
            count += 1;
        }
        black_box(read);
        count
    }

    #[inline]
    fn consider_all(
        &mut self,
        batch: &mut Vec<Offer<P::State>>,
        run: &Run<'_, P::State>,
    ) -> Result<(), Halt> {
        self.table.prepare(batch.iter().map(|offer| offer.key), run.budget())?;
        for offer in batch.drain(..) {
            self.consider(offer, run);
        }
        Ok(())
    }

    #[inline(always)]
    fn consider(
        &mut self,
        Offer { key, state, g, parent }: Offer<P::State>,
        run: &Run<'_, P::State>,
    ) {
        let (id, is_new) = self.table.intern(key, state);
        if is_new {
            self.tree.push(parent, g);
        } else if g < self.tree.cost(id) && self.priority.reopens() {
            self.tree.improve(id, parent, g);
        } else {
            return;
        }
        let h = run.heuristic(self.problem, &self.table.states()[id as usize]);
        if h != DEAD_END {
            self.open.push(self.priority.of(g, h), g, id);
        }
    }
}
