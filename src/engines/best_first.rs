//! One best-first search, from which A*, weighted A* and greedy search follow.

use super::{About, Engine, Found, Guarantee};
use crate::capability::Indexed;
use crate::problem::{Cost, DEAD_END, Problem};
use crate::run::{Level, Run, Stop};
use crate::store::{
    DenseRoutes, HashedRoutes, Id, NO_PARENT, OUT_OF_RANGE, Queue, Route, Routes, dense_lacks,
    lineage,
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
        best_first(problem, run, &mut HashedRoutes::new(), Sum)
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
        let mut routes = DenseRoutes::new(problem, run.budget())?;
        let found = best_first(problem, run, &mut routes, Sum);
        let found = if routes.is_broken { Err(OUT_OF_RANGE) } else { found };
        routes.recycle();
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
        best_first(problem, run, &mut HashedRoutes::new(), Blend { counts_g: true, weight })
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
        best_first(
            problem,
            run,
            &mut HashedRoutes::new(),
            Blend { counts_g: false, weight: Blend::ONE },
        )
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
const BATCH: usize = 48;

fn best_first<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    routes: &mut impl Routes<P::State>,
    priority: impl Priority,
) -> Found<P::State> {
    let goal = find_goal(problem, run, routes, &mut Queue::new(problem.cost_unit()), priority);
    run.stored(routes.count());
    Ok(goal?.map(|goal| {
        lineage(goal, |id| routes.parent(id)).map(|id| routes.state(id).clone()).collect()
    }))
}

/// Everything is an argument of its own, so that the compiler knows that none overlaps another.
#[inline(never)]
fn find_goal<P: Problem, R: Routes<P::State>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    routes: &mut R,
    open: &mut Queue,
    priority: impl Priority,
) -> Result<Option<Id>, Stop> {
    let start = |state| Route { key: routes.key(&state), state, g: 0, parent: NO_PARENT };
    let mut batch: Vec<_> = problem.starts().into_iter().map(start).collect();
    consider_all(problem, run, routes, open, priority, &mut batch)?;
    // How many more states of the same priority to expand before the batch is looked up.
    let mut left = 0;
    while let Some((f, g, id)) = open.pop() {
        if routes.is_current(id, g) {
            let state = routes.state(id).clone();
            if problem.is_goal(&state) {
                return Ok(Some(id));
            }
            run.expand(&state, Level::Priority(f))?;
            let (parent, mut generated) = (routes.parent(id), 0);
            problem.successors(
                &state,
                #[inline(always)]
                |step, next| {
                    generated += 1;
                    let g = g.saturating_add(problem.cost(&state, &step));
                    // The way back never pays, and is far cheaper to spot than to look up.
                    if R::IS_BATCHED && parent != NO_PARENT && next == *routes.state(parent) {
                        return;
                    }
                    let route = Route { key: routes.key(&next), state: next, g, parent: id };
                    if R::IS_BATCHED {
                        batch.push(route)
                    } else {
                        consider(problem, run, routes, open, priority, route)
                    }
                },
            );
            run.generated(generated);
        }
        if left > 0 {
            left -= 1;
        } else if R::IS_BATCHED {
            consider_all(problem, run, routes, open, priority, &mut batch)?;
            if routes.count() >= WORTH_BATCHING {
                routes.fetch(open.next_at(f).take(BATCH));
                left = open.next_at(f).len().min(BATCH).saturating_sub(1);
            }
        }
    }
    Ok(None)
}

#[inline(never)]
fn consider_all<P: Problem>(
    problem: &P,
    run: &Run<'_, P::State>,
    routes: &mut impl Routes<P::State>,
    open: &mut Queue,
    priority: impl Priority,
    batch: &mut Vec<Route<P::State>>,
) -> Result<(), Stop> {
    routes.prepare(batch, run.budget())?;
    for route in batch.drain(..) {
        consider(problem, run, routes, open, priority, route);
    }
    Ok(())
}

/// Queues a route if it is the best so far to a state that is no dead end.
#[inline(always)]
fn consider<P: Problem>(
    problem: &P,
    run: &Run<'_, P::State>,
    routes: &mut impl Routes<P::State>,
    open: &mut Queue,
    priority: impl Priority,
    route: Route<P::State>,
) {
    let g = route.g;
    if let Some(id) = routes.keep(route, priority.reopens()) {
        let h = run.heuristic(problem, routes.state(id));
        if h != DEAD_END {
            open.push(priority.of(g, h), g, id);
        }
    }
}
