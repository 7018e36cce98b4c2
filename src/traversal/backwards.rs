//! Searching from the goals, which is searching a problem whose moves are turned round.

use std::cell::Cell;

use super::{BestFirst, Order};
use crate::capability::Reversible;
use crate::problem::{Cost, Problem, Puzzle, UpToSymmetry};
use crate::run::{Budget, Run, Stop};
use crate::store::{ClosedSet, Edge, Edges, HashedClosedSet, Id, OUTSIDE};

/// A reversible problem that starts at its goals, and moves to predecessors. A move is its cost.
pub(crate) struct Backwards<'a, P> {
    problem: &'a P,
    /// How many successors it has generated in finding out what moves cost.
    pub extra_work: Cell<u64>,
}

impl<'a, P: Reversible> Backwards<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, extra_work: Cell::new(0) }
    }

    /// A predecessor comes with no cost, so its move has to be found among its successors.
    #[inline]
    fn least_cost(&self, from: &P::State, to: &P::State) -> Option<Cost> {
        let (mut least, mut generated) = (None, 0);
        self.problem.canonical_successors(from, |step, next| {
            generated += 1;
            if next == *to {
                least = Some(self.problem.cost(from, &step).min(least.unwrap_or(Cost::MAX)));
            }
        });
        self.extra_work.set(self.extra_work.get() + generated);
        least
    }
}

impl<P: Reversible> Problem for Backwards<'_, P> {
    type State = P::State;
    type Move = Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.goals()
    }

    /// If all moves cost the same, they count as 1.
    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(Cost, P::State)) {
        if self.problem.has_equal_costs() {
            return self.problem.predecessors(state, |previous| emit(1, previous));
        }
        self.problem.predecessors(state, |previous| {
            if let Some(cost) = self.least_cost(&previous, state) {
                emit(cost, previous);
            }
        });
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn cost(&self, _: &P::State, &cost: &Cost) -> Cost {
        cost
    }

    #[inline(always)]
    fn canonical(&self, state: P::State) -> P::State {
        self.problem.canonical(state)
    }
}

/// Dijkstra's algorithm from `goals`, against the direction of stored edges. `weight` gives an
/// edge's cost, or leaves it out. `visit` is told of each state, the nearest first, with its distance
/// and the next state on its way to a goal.
pub(crate) fn search_backwards(
    edges: &Edges,
    goals: &[Id],
    weight: &dyn Fn(Edge) -> Option<Cost>,
    budget: &Budget,
    visit: &mut dyn FnMut(Id, Cost, Id),
) -> Result<(), Stop> {
    let Some((&goal, others)) = goals.split_first() else { return Ok(()) };
    let sources = |&id: &Id| {
        let moves = edges.to(id).filter(|edge| edge.from != OUTSIDE);
        moves.filter_map(|edge| Some((edge.from, weight(edge)?)))
    };
    let graph = Puzzle::weighted(goal, sources, |_| false).or_from(others.iter().copied());
    let run = &mut Run::uncounted(budget);
    let mut search = BestFirst::new(run, HashedClosedSet::new(run), Order::Dijkstra);
    search.start(&graph, run)?;
    while let Some(current) = search.pop(&graph, run)? {
        let next = search.closed.tree.states().get(search.closed.parent(current.id) as usize);
        visit(current.state, current.g, next.copied().unwrap_or(OUTSIDE));
        search.expand(&graph, run, &current)?;
    }
    Ok(())
}
