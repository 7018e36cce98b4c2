//! One best-first search, from which A*, weighted A* and greedy search follow.
//!
//! This is the tuned loop. [`Stepper`](crate::Stepper) has the same A* written plainly.

use crate::capability::Indexed;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};
use crate::store::{
    ClosedSet, DenseClosedSet, HashedClosedSet, Id, NO_PARENT, Node, OpenList, TOO_NARROW,
    dense_lacks,
};

/// `fast-astar`: A* with a bucket queue and batched look-ups, for any problem. It finds the least
/// cost, and reopens states if the heuristic is not consistent.
#[derive(Clone, Copy, Debug)]
pub struct FastAStar;

impl<P: Problem> Engine<P> for FastAStar {
    fn about(&self) -> About {
        About::of(Algorithm::AStar, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        best_first(problem, run, HashedClosedSet::new(true), Order::AStar)
    }
}

/// `dense-astar`: [`FastAStar`] with an array for its closed set. It needs [`Indexed`].
#[derive(Clone, Copy, Debug)]
pub struct DenseAStar;

impl<P: Indexed> Engine<P> for DenseAStar {
    fn about(&self) -> About {
        About::of(Algorithm::AStar, Way::Dense)
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        dense_lacks(problem)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        // Narrow entries halve the pages that a search touches, and nearly always suffice.
        if problem.cost_unit() == 1 {
            let closed = DenseClosedSet::<_, u32>::new(problem, run.budget())?;
            match best_first(problem, run, closed, Order::AStar) {
                Err(TOO_NARROW) => {}
                found => return found,
            }
        }
        let closed = DenseClosedSet::<_, u64>::new(problem, run.budget())?;
        best_first(problem, run, closed, Order::AStar)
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
        About::of(Algorithm::WeightedAStar, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let order = Order::Weighted((self.weight * UNIT_WEIGHT as f64) as u64);
        best_first(problem, run, HashedClosedSet::new(true), order)
    }
}

/// `greedy`: always expands the state that looks nearest a goal. It finds some solution.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl<P: Problem> Engine<P> for Greedy {
    fn about(&self) -> About {
        About::of(Algorithm::Greedy, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        // Under a cap, a cheaper way to a known state may be the only one that fits.
        let reopens: bool = run.max_cost() < Cost::MAX;
        best_first(problem, run, HashedClosedSet::new(reopens), Order::Greedy)
    }
}

/// Weights are in fixed point, rounded down so that the bound holds.
const UNIT_WEIGHT: u64 = 1 << 16;

/// What tells the best-first engines apart: a state's place on the open list.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engines) enum Order {
    /// g + h.
    AStar,
    /// g + this weight × h.
    Weighted(u64),
    /// h.
    Greedy,
}

/// The open list, with the order that it is kept in.
struct Frontier<T> {
    open: OpenList<T>,
    order: Order,
    max_cost: Cost,
    /// Below this, g + h is itself the priority. So A* pays one comparison for all the other cases.
    plain_below: Cost,
    /// The least g + h that was left off the list for being over `max_cost`.
    pruned: Option<Cost>,
}

impl<T> Frontier<T> {
    #[inline(always)]
    fn push(&mut self, g: Cost, h: Cost, entry: T) {
        let f: Cost = g.saturating_add(h);
        if f < self.plain_below {
            self.open.push(f, g, entry)
        } else {
            self.push_in_order(g, h, entry)
        }
    }

    #[inline(never)]
    fn push_in_order(&mut self, g: Cost, h: Cost, entry: T) {
        let f: Cost = g.saturating_add(h);
        let priority: Cost = match self.order {
            _ if f > self.max_cost => {
                self.pruned = Some(self.pruned.map_or(f, |least| least.min(f)));
                return;
            }
            Order::AStar => f,
            Order::Weighted(weight) => g.saturating_add(weighted(h, weight)),
            Order::Greedy => h,
        };
        self.open.push(priority, g, entry);
    }
}

#[inline]
fn weighted(h: Cost, weight: u64) -> Cost {
    (u128::from(h) * u128::from(weight) / u128::from(UNIT_WEIGHT)).try_into().unwrap_or(Cost::MAX)
}

/// Below this many states the table is in cache, and batches would only blur the tie-breaking.
const WORTH_BATCHING: usize = 1 << 15;
const BATCH: usize = 48;

pub(in crate::engines) fn best_first<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    mut closed: impl ClosedSet<P::State>,
    order: Order,
) -> Found<P::State> {
    let (open, max_cost) = (OpenList::new(problem.cost_unit()), run.max_cost());
    let plain_below: Cost = if order == Order::AStar { max_cost } else { 0 };
    let mut frontier = Frontier { open, order, max_cost, plain_below, pruned: None };
    let mut latest: Cost = 0;
    let goal = find_goal(problem, run, &mut closed, &mut frontier, &mut latest);
    run.stored(closed.count());
    let path = goal.map(|goal| goal.map(|goal| closed.path_to(goal)));
    closed.finish(frontier.open)?;
    match (&path, frontier.pruned) {
        // A* never takes a state whose f is above the least cost.
        (Err(_), _) if order == Order::AStar => run.prove(latest)?,
        (Ok(None), Some(least)) => run.prove(least)?,
        _ => {}
    }
    Ok(path?)
}

/// Everything is an argument of its own, so that the compiler knows that none overlaps another.
#[inline(never)]
fn find_goal<P: Problem, C: ClosedSet<P::State>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    closed: &mut C,
    frontier: &mut Frontier<C::Entry>,
    latest: &mut Cost,
) -> Result<Option<Id>, Stop> {
    let mut batch: Vec<Node<P::State>> = Vec::new();
    for state in problem.canonical_starts() {
        batch.push(Node { key: closed.key(&state), state, g: 0, parent: NO_PARENT });
    }
    relax_all(problem, run, closed, frontier, &mut batch)?;
    // How many more states of the same priority to expand before the batch is looked up.
    let mut left = 0;
    while let Some((f, g, entry)) = frontier.open.pop() {
        if let Some((id, state)) = closed.close(entry, g) {
            if problem.is_goal(&state) {
                return Ok(Some(id));
            }
            run.expand(&state, Level::Priority(f)).inspect_err(|_| *latest = f)?;
            let parent = if C::IS_BATCHED { closed.parent(id) } else { NO_PARENT };
            let mut generated = 0;
            problem.canonical_successors(
                &state,
                #[inline(always)]
                |step, next| {
                    generated += 1;
                    let g = g.saturating_add(problem.cost(&state, &step));
                    // The way back never pays, and is far cheaper to spot than to look up.
                    if parent != NO_PARENT && next == *closed.state(parent) {
                        return;
                    }
                    let node = Node { key: closed.key(&next), state: next, g, parent: id };
                    if C::IS_BATCHED {
                        batch.push(node)
                    } else {
                        relax(problem, run, closed, frontier, node)
                    }
                },
            );
            run.generated(generated);
        }
        if left > 0 {
            left -= 1;
        } else if C::IS_BATCHED {
            relax_all(problem, run, closed, frontier, &mut batch).inspect_err(|_| *latest = f)?;
            if closed.count() >= WORTH_BATCHING {
                let next = frontier.open.next_at(f, BATCH);
                closed.fetch(next);
                left = next.len().saturating_sub(1);
            }
        }
    }
    Ok(None)
}

#[inline(never)]
fn relax_all<P: Problem, C: ClosedSet<P::State>>(
    problem: &P,
    run: &Run<'_, P::State>,
    closed: &mut C,
    frontier: &mut Frontier<C::Entry>,
    batch: &mut Vec<Node<P::State>>,
) -> Result<(), Stop> {
    closed.prepare(batch, run.budget())?;
    for node in batch.drain(..) {
        relax(problem, run, closed, frontier, node);
    }
    Ok(())
}

/// Opens a node if it has the least g so far for a state that is no dead end.
#[inline(always)]
fn relax<P: Problem, C: ClosedSet<P::State>>(
    problem: &P,
    run: &Run<'_, P::State>,
    closed: &mut C,
    frontier: &mut Frontier<C::Entry>,
    node: Node<P::State>,
) {
    let g = node.g;
    if let Some(entry) = closed.improve(node) {
        let h = run.heuristic(problem, closed.state_of(&entry));
        if h != DEAD_END {
            frontier.push(g, h, entry);
        }
    }
}
