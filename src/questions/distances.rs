//! The least cost to every state, or from every state to a goal.

use super::ABOUT;
use super::graph::{Graph, Keep};
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stats, Stop};
use crate::search::{Error, Solution, needs_costs, play, play_from};
use crate::store::{Costs, HashedClosedSet, Id, Tree};
use crate::traversal::{BestFirst, Order, search_backwards};

/// The least cost of each reachable state, with a path for it.
///
/// ```
/// use statesearch::{Limits, Model, Puzzle};
///
/// let successors = |&n: &u32| [(n + 1, 1), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 10);
/// let model = Model::new(Puzzle::weighted(1, successors, |&n| n == 10));
///
/// let from_start = model.distances(&Limits::new())?;
/// assert_eq!(from_start.get(&8), Some(6));
/// assert_eq!(from_start.path(&8)?.unwrap().states, [1, 2, 3, 4, 8]);
///
/// let to_goal = model.distances_to_goals(&Limits::new())?;
/// assert_eq!(to_goal.path(&8)?.unwrap().states, [8, 9, 10]);
/// # Ok::<(), statesearch::Error>(())
/// ```
pub struct Distances<'a, P: Problem> {
    /// Why some states are missing, if any are. The distances that it has are still exact.
    pub stopped: Option<Stop>,
    /// What it took.
    pub stats: Stats,
    problem: &'a P,
    /// Towards the goals, a state's parent is the next state on its way to one.
    tree: Tree<P::State>,
    costs: Costs,
    /// The states whose distances are known, the nearest first. The tree may hold others.
    order: Vec<Id>,
    /// By id.
    is_known: Vec<bool>,
    is_to_goals: bool,
}

pub(crate) fn distances<'a, P: Problem>(
    problem: &'a P,
    run: &mut Run<'_, P::State>,
) -> Result<Distances<'a, P>, Error> {
    needs_costs(problem, "distances")?;
    let mut search = BestFirst::new(run, HashedClosedSet::new(run), Order::Dijkstra);
    let mut order = Vec::new();
    let mut visit_all = || {
        search.start(problem, run)?;
        while let Some(current) = search.pop(problem, run)? {
            if current.g > run.max_cost() {
                return Err(Stop::MaxCost);
            }
            order.push(current.id);
            search.expand(problem, run, &current)?;
        }
        Ok(())
    };
    let stopped = visit_all().err();
    let HashedClosedSet { tree, costs, .. } = search.closed;
    Distances::new(problem, run, (tree, costs), order, stopped)
}

/// Builds the whole graph forwards, and then searches it backwards.
pub(crate) fn distances_to_goals<'a, P: Problem>(
    problem: &'a P,
    run: &mut Run<'_, P::State>,
) -> Result<Distances<'a, P>, Error> {
    needs_costs(problem, "distances")?;
    let mut graph = Graph::new(run, Keep::Everything, false);
    let end =
        graph.start(problem, run).and_then(|()| graph.grow(problem, run, Cost::MAX, u64::MAX));
    let HashedClosedSet { mut tree, mut costs, listener, .. } = graph.search.closed;
    let (mut order, mut beyond_cap) = (Vec::new(), None);
    let end = end.and_then(|_| {
        let mut goals = Vec::from_iter(0..tree.len() as Id);
        goals.retain(|&id| problem.is_goal(&tree.state(id)));
        let mut visit = |id: Id, distance: Cost, next: Id| {
            if distance > run.max_cost() {
                beyond_cap = Some(Stop::MaxCost);
            } else {
                tree.parents[id as usize] = next;
                costs.set(id, distance);
                order.push(id);
            }
        };
        search_backwards(&listener.edges, &goals, &|edge| Some(edge.cost), run.budget(), &mut visit)
    });
    let distances = Distances::new(problem, run, (tree, costs), order, end.err().or(beyond_cap))?;
    Ok(Distances { is_to_goals: true, ..distances })
}

impl<'a, P: Problem> Distances<'a, P> {
    fn new(
        problem: &'a P,
        run: &mut Run<'_, P::State>,
        (tree, costs): (Tree<P::State>, Costs),
        order: Vec<Id>,
        stopped: Option<Stop>,
    ) -> Result<Self, Error> {
        if order.last().is_some_and(|&last| costs.get(last) == Cost::MAX) {
            return Err(Error::Overflow);
        }
        let mut is_known = vec![false; tree.len()];
        for &id in &order {
            is_known[id as usize] = true;
        }
        run.stored(tree.len());
        let stats = run.final_stats();
        Ok(Self { stopped, stats, problem, tree, costs, order, is_known, is_to_goals: false })
    }

    /// The distance of a state, if it has one.
    pub fn get(&self, state: &P::State) -> Option<Cost> {
        self.find(state).map(|id| self.costs.get(id))
    }

    /// Each state with its distance, the nearest first. Of states that are alike, it has one.
    /// In a packed model, this unpacks them all.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, Cost)> {
        self.order.iter().map(|&id| (&self.tree.states()[id as usize], self.costs.get(id)))
    }

    /// A cheapest path from a start to `state`, or to one like it. For distances to the goals, it
    /// leads from `state` to a goal.
    #[allow(clippy::type_complexity)]
    pub fn path(&self, state: &P::State) -> Result<Option<Solution<P::State, P::Move>>, Error> {
        let Some(id) = self.find(state) else { return Ok(None) };
        if !self.is_to_goals {
            return play(self.problem, ABOUT.name, self.tree.path_to(id)).map(Some);
        }
        let mut states: Vec<P::State> = self.tree.path_to(id);
        states.reverse();
        states[0] = state.clone();
        play_from(self.problem, ABOUT.name, states).map(Some)
    }

    fn find(&self, state: &P::State) -> Option<Id> {
        let id = self.tree.find(&self.problem.canonical(state.clone()))?;
        self.is_known[id as usize].then_some(id)
    }
}
