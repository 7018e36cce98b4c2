//! One best-first search, from which A*, weighted A* and greedy search follow.

use super::{About, Engine, Found, Guarantee};
use crate::capability::Indexed;
use crate::problem::{Cost, DEAD_END, Problem};
use crate::run::{Level, Run, Stop};
use crate::store::{
    DenseRoutes, HashedRoutes, Id, NO_PARENT, Queue, Route, Routes, TOO_NARROW, dense_lacks,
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
        best_first(problem, run, HashedRoutes::new(true), Cost::saturating_add)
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
        // Narrow entries halve the pages that a search touches, and nearly always suffice.
        if problem.cost_unit() == 1 {
            let routes = DenseRoutes::<_, u32>::new(problem, run.budget())?;
            match best_first(problem, run, routes, Cost::saturating_add) {
                Err(TOO_NARROW) => {}
                found => return found,
            }
        }
        let routes = DenseRoutes::<_, u64>::new(problem, run.budget())?;
        best_first(problem, run, routes, Cost::saturating_add)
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
        let weight = u128::from((self.weight * UNIT_WEIGHT as f64) as u64);
        let weighted = |h: Cost| u128::from(h) * weight / u128::from(UNIT_WEIGHT);
        let priority = |g: Cost, h| (u128::from(g) + weighted(h)).try_into().unwrap_or(Cost::MAX);
        best_first(problem, run, HashedRoutes::new(true), priority)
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
        best_first(problem, run, HashedRoutes::new(false), |_, h| h)
    }
}

/// Weights are in fixed point, rounded down so that the bound holds.
const UNIT_WEIGHT: u64 = 1 << 16;

/// What tells the best-first engines apart: a state's place in the queue, from its g and its h.
trait Priority: Fn(Cost, Cost) -> Cost + Copy {}

impl<F: Fn(Cost, Cost) -> Cost + Copy> Priority for F {}

/// Below this many states the table is in cache, and batches would only blur the tie-breaking.
const WORTH_BATCHING: usize = 1 << 15;
const BATCH: usize = 48;

fn best_first<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    mut routes: impl Routes<P::State>,
    priority: impl Priority,
) -> Found<P::State> {
    let mut open = Queue::new(problem.cost_unit());
    let goal = find_goal(problem, run, &mut routes, &mut open, priority);
    run.stored(routes.count());
    let path_to = |goal| lineage(goal, |id| routes.parent(id)).map(|id| routes.state(id).clone());
    let path = goal.map(|goal| goal.map(|goal| path_to(goal).collect()));
    routes.finish(open.into_tickets())?;
    Ok(path?)
}

/// Everything is an argument of its own, so that the compiler knows that none overlaps another.
#[inline(never)]
fn find_goal<P: Problem, R: Routes<P::State>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    routes: &mut R,
    open: &mut Queue<R::Ticket>,
    priority: impl Priority,
) -> Result<Option<Id>, Stop> {
    let start = |state| Route { key: routes.key(&state), state, g: 0, parent: NO_PARENT };
    let mut batch: Vec<_> = problem.starts().into_iter().map(start).collect();
    consider_all(problem, run, routes, open, priority, &mut batch)?;
    // How many more states of the same priority to expand before the batch is looked up.
    let mut left = 0;
    while let Some((f, g, ticket)) = open.pop() {
        if let Some((id, state)) = routes.redeem(ticket, g) {
            if problem.is_goal(&state) {
                return Ok(Some(id));
            }
            run.expand(&state, Level::Priority(f))?;
            let parent = if R::IS_BATCHED { routes.parent(id) } else { NO_PARENT };
            let mut generated = 0;
            problem.successors(
                &state,
                #[inline(always)]
                |step, next| {
                    generated += 1;
                    let g = g.saturating_add(problem.cost(&state, &step));
                    // The way back never pays, and is far cheaper to spot than to look up.
                    if parent != NO_PARENT && next == *routes.state(parent) {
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
                let next = open.next_at(f, BATCH);
                routes.fetch(next);
                left = next.len().saturating_sub(1);
            }
        }
    }
    Ok(None)
}

#[inline(never)]
fn consider_all<P: Problem, R: Routes<P::State>>(
    problem: &P,
    run: &Run<'_, P::State>,
    routes: &mut R,
    open: &mut Queue<R::Ticket>,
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
fn consider<P: Problem, R: Routes<P::State>>(
    problem: &P,
    run: &Run<'_, P::State>,
    routes: &mut R,
    open: &mut Queue<R::Ticket>,
    priority: impl Priority,
    route: Route<P::State>,
) {
    let g = route.g;
    if let Some(ticket) = routes.keep(route) {
        let h = run.heuristic(problem, routes.destination(&ticket));
        if h != DEAD_END {
            open.push(priority(g, h), g, ticket);
        }
    }
}
