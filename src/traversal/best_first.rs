//! Best-first search, from which A*, Dijkstra's algorithm, weighted A* and greedy search follow.

use super::STARTS_AT_A_TIME;
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Halt, Level, Run, Stop};
use crate::store::{ClosedSet, Id, NO_PARENT, Node, OpenList};

/// Below this many states the table is in cache, and batches would only blur the tie-breaking.
const WORTH_BATCHING: usize = 1 << 15;
const BATCH: usize = 48;

/// Weights are in fixed point, rounded down so that the bound holds.
const UNIT_WEIGHT: u64 = 1 << 16;

/// What tells the best-first algorithms apart: a state's priority f on the open list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// g + h.
    AStar,
    /// g.
    Dijkstra,
    /// g + this weight × h.
    Weighted(u64),
    /// h.
    Greedy,
}

impl Order {
    pub fn weighted(weight: f64) -> Self {
        Self::Weighted((weight * UNIT_WEIGHT as f64) as u64)
    }

    /// A*, unless the run's heuristic may overestimate.
    pub fn least_cost<S>(run: &Run<'_, S>) -> Self {
        if run.trusts_heuristic { Self::AStar } else { Self::Dijkstra }
    }

    /// Whether no solution that is still to be found costs less than the least f.
    fn is_bound(self) -> bool {
        matches!(self, Self::AStar | Self::Dijkstra)
    }
}

/// The state that has just been taken from the open list.
pub(crate) struct Current<S> {
    pub id: Id,
    pub state: S,
    pub f: Cost,
    pub g: Cost,
}

/// A best-first search over the closed set `C`. Its user calls [`BestFirst::pop`] and
/// [`BestFirst::expand`] in turn, and so can pause it, look at it and go on.
pub(crate) struct BestFirst<S: Clone, C: ClosedSet<S>> {
    pub closed: C,
    frontier: Frontier<C::Entry>,
    /// The f that was last taken from the open list.
    pub latest_f: Cost,
    /// Successors that wait to be looked up together.
    batch: Vec<Node<S>>,
    /// How many more states of the same f may be taken before the batch is looked up.
    batch_can_wait: usize,
}

/// The open list, with the order that it is kept in.
struct Frontier<T> {
    open: OpenList<T>,
    order: Order,
    /// Whether this is A* and nobody is watching, which is the case that must be fastest.
    is_plain: bool,
    /// The least g + h that was left off the list for being over the run's `max_cost`.
    least_pruned: Option<Cost>,
}

/// A whole search: the path to the first goal that comes off the open list.
pub(crate) fn best_first<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    closed: impl ClosedSet<P::State>,
    order: Order,
) -> Result<Option<Vec<P::State>>, Halt> {
    let mut search = BestFirst::new(run, closed, order);
    let goal = search.find_goal(problem, run);
    let BestFirst { closed, frontier: Frontier { open, least_pruned, .. }, latest_f, .. } = search;
    run.stored(closed.count());
    let path = goal.map(|goal| goal.map(|goal| closed.path_to(goal)));
    closed.finish(open)?;
    match (&path, least_pruned) {
        (Err(_), _) if order.is_bound() => run.prove(latest_f)?,
        (Ok(None), Some(least)) => run.prove(least)?,
        _ => {}
    }
    Ok(path?)
}

impl<S: Clone + Eq, C: ClosedSet<S>> BestFirst<S, C> {
    /// A search with nothing on its open list.
    pub fn new(run: &Run<'_, S>, closed: C, order: Order) -> Self {
        let is_plain = order == Order::AStar && !run.is_observed();
        let frontier =
            Frontier { open: OpenList::new(run.scale.unit), order, is_plain, least_pruned: None };
        Self { closed, frontier, latest_f: 0, batch: Vec::new(), batch_can_wait: 0 }
    }

    /// Puts the starts on the open list.
    pub fn start<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<(), Stop> {
        for state in problem.canonical_starts() {
            let key = self.closed.key(&state);
            self.batch.push(Node { key, state, g: 0, parent: NO_PARENT, cost: 0 });
            if self.batch.len() == STARTS_AT_A_TIME {
                run.budget().check()?;
                self.relax_batch(problem, run)?;
            }
        }
        self.relax_batch(problem, run)
    }

    /// Starts, and goes on until a goal comes off the open list.
    #[inline(never)]
    pub fn find_goal<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<Option<Id>, Stop> {
        self.start(problem, run)?;
        let max_f = if self.frontier.order.is_bound() { run.max_cost() } else { Cost::MAX };
        while let Some(current) = self.pop(problem, run)? {
            if current.f > max_f {
                return Err(Stop::MaxCost);
            } else if problem.is_goal(&current.state) {
                return Ok(Some(current.id));
            }
            self.expand(problem, run, &current)?;
        }
        Ok(None)
    }

    /// Takes the best state from the open list, if there is one.
    #[inline(always)]
    pub fn pop<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<Option<Current<S>>, Stop> {
        loop {
            if C::IS_BATCHED {
                match self.batch_can_wait.checked_sub(1) {
                    Some(left) => self.batch_can_wait = left,
                    None => self.next_batch(problem, run)?,
                }
            }
            let Some((f, g, entry)) = self.frontier.open.pop() else { return Ok(None) };
            self.latest_f = f;
            if let Some((id, state)) = self.closed.close(entry, g) {
                return Ok(Some(Current { id, state, f, g }));
            }
        }
    }

    /// Generates the successors of the state that was last taken.
    #[inline(always)]
    pub fn expand<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        &Current { id, ref state, f, g }: &Current<S>,
    ) -> Result<(), Stop> {
        run.expand(state, Level::Priority(f))?;
        let (way_back, mut generated) = (self.closed.way_back(id), 0);
        problem.canonical_successors(
            state,
            #[inline(always)]
            |step, next| {
                generated += 1;
                if way_back.is_some_and(|parent| next == *self.closed.state(parent)) {
                    return;
                }
                let (key, cost) = (self.closed.key(&next), problem.cost(state, &step));
                let node = Node { key, state: next, g: g.saturating_add(cost), parent: id, cost };
                if C::IS_BATCHED {
                    self.batch.push(node)
                } else {
                    self.frontier.relax(problem, run, &mut self.closed, node)
                }
            },
        );
        run.generated(generated);
        Ok(())
    }

    /// Stores the successors that wait, so that the closed set knows of every expansion so far.
    #[inline(never)]
    pub fn relax_batch<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<(), Stop> {
        self.closed.prepare(&mut self.batch, run.budget())?;
        for node in self.batch.drain(..) {
            self.frontier.relax(problem, run, &mut self.closed, node);
        }
        self.batch_can_wait = 0;
        Ok(())
    }

    /// Successors may wait only while states of the same f are next, or the order would be wrong.
    #[inline]
    fn next_batch<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<(), Stop> {
        self.relax_batch(problem, run)?;
        if self.closed.count() >= WORTH_BATCHING {
            let next = self.frontier.open.next_at(self.latest_f, BATCH);
            self.closed.fetch(next);
            self.batch_can_wait = next.len().saturating_sub(1);
        }
        Ok(())
    }
}

impl<S: Clone + Eq, C: ClosedSet<S, Entry = Id>> BestFirst<S, C> {
    /// Pauses: undoes the last [`BestFirst::pop`], and stores the successors that wait.
    pub fn put_back<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        Current { id, f, g, .. }: Current<S>,
    ) -> Result<(), Stop> {
        self.frontier.open.push(f, g, id);
        self.relax_batch(problem, run)
    }
}

impl<T> Frontier<T> {
    /// Opens a node if it has the least g so far for a state that is no dead end.
    #[inline(always)]
    fn relax<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        closed: &mut impl ClosedSet<P::State, Entry = T>,
        node: Node<P::State>,
    ) {
        let g = node.g;
        let Some(entry) = closed.improve(node) else { return };
        let f = match &*closed.state_of(&entry) {
            state if self.is_plain => Some(run.heuristic(problem, state))
                .filter(|&h| h != DEAD_END)
                .map(|h| g.saturating_add(h)),
            state => self.priority(problem, run, state, g),
        };
        if let Some(f) = f {
            self.open.push(f, g, entry);
        }
    }

    /// A state's f, unless it need not be opened.
    #[inline(never)]
    fn priority<P: Problem>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        state: &P::State,
        g: Cost,
    ) -> Option<Cost> {
        run.reached(state, g);
        let h = if self.order == Order::Dijkstra { 0 } else { run.heuristic(problem, state) };
        let least = g.saturating_add(h);
        match self.order {
            _ if h == DEAD_END => None,
            Order::AStar | Order::Dijkstra => Some(least),
            _ if least > run.max_cost() => {
                self.least_pruned = Some(self.least_pruned.map_or(least, |old| old.min(least)));
                None
            }
            Order::Weighted(weight) => Some(g.saturating_add(weighted(h, weight))),
            Order::Greedy => Some(h),
        }
    }
}

#[inline]
fn weighted(h: Cost, weight: u64) -> Cost {
    (u128::from(h) * u128::from(weight) / u128::from(UNIT_WEIGHT)).try_into().unwrap_or(Cost::MAX)
}
