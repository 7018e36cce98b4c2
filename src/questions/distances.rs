//! The least cost to every state, or from every state to a goal.

use super::graph::{ABOUT, Graph, Keep, Pause};
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Run, Stats, Stop};
use crate::search::{Error, Search, Solution, play, play_from};
use crate::store::{Id, OUTSIDE, hash};

/// The least cost of each reachable state, with a path for it.
///
/// ```
/// use statesearch::{Puzzle, Search};
///
/// let successors = |&n: &u32| [(n + 1, 1), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 10);
/// let puzzle = Puzzle::weighted(1, successors, |&n| n == 10);
///
/// let from_start = Search::new(&puzzle).distances()?;
/// assert_eq!(from_start.get(&8), Some(6));
/// assert_eq!(from_start.path(&8)?.unwrap().states, [1, 2, 3, 4, 8]);
///
/// let to_goal = Search::new(&puzzle).distances_to_goals()?;
/// assert_eq!(to_goal.path(&8)?.unwrap().states, [8, 9, 10]);
/// # Ok::<(), statesearch::Error>(())
/// ```
pub struct Distances<'a, P: Problem> {
    /// Why some states are missing, if any are. The distances that it has are still exact.
    pub stopped: Option<Stop>,
    /// What it took.
    pub stats: Stats,
    problem: &'a P,
    /// Towards the goals, a node's g is its distance from one, and its parent the next state.
    graph: Graph<P::State>,
    is_to_goals: bool,
}

impl<'a, P: Problem> Search<'a, P> {
    /// The least cost from the starts to each reachable state, those beyond a goal too.
    pub fn distances(self) -> Result<Distances<'a, P>, Error> {
        let (problem, mut run) = (self.problem, self.start_minimising("distances")?);
        let mut graph: Graph<P::State> = Graph::new(problem, Keep::Nothing, false);
        let stopped: Option<Stop> = graph.grow(problem, &mut run, Cost::MAX, u64::MAX).err();
        Distances::new(problem, graph, &run, stopped, false)
    }

    /// The least cost to a goal from each reachable state that has a way to one. It must first
    /// visit every reachable state, so if it meets a limit there, it has no distances.
    pub fn distances_to_goals(mut self) -> Result<Distances<'a, P>, Error> {
        let cap: Cost = self.limits.max_cost.take().unwrap_or(Cost::MAX);
        let (problem, mut run) = (self.problem, self.start_minimising("distances")?);
        let mut graph: Graph<P::State> = Graph::new(problem, Keep::Everything, false);
        let end = graph.grow(problem, &mut run, Cost::MAX, u64::MAX);
        graph.closed.clear();
        let end = end.and_then(|_: Pause| turn_round(problem, &mut graph, run.budget(), cap));
        Distances::new(problem, graph, &run, end.err(), true)
    }
}

fn turn_round<P: Problem>(
    problem: &P,
    graph: &mut Graph<P::State>,
    budget: &Budget,
    cap: Cost,
) -> Result<(), Stop> {
    let at_first = |state: &P::State| if problem.is_goal(state) { 0 } else { Cost::MAX };
    let mut distances: Vec<Cost> = graph.table.states().iter().map(at_first).collect();
    let nodes = &mut graph.nodes;
    nodes.iter_mut().for_each(|node| node.parent = OUTSIDE);
    graph.edges.settle(&mut distances, budget, &|edge| Some(edge.cost), &mut |edge| {
        nodes[edge.from as usize].parent = edge.to;
    })?;
    for ((id, node), distance) in (0..).zip(nodes.iter_mut()).zip(distances) {
        // `settle` stops counting just short of the greatest cost.
        node.g = if distance == Cost::MAX - 1 { Cost::MAX } else { distance };
        graph.closed.extend((distance < Cost::MAX && distance <= cap).then_some(id));
        graph.is_cut |= distance < Cost::MAX && distance > cap;
    }
    graph.closed.sort_by_key(|&id| nodes[id as usize].g);
    Ok(())
}

impl<'a, P: Problem> Distances<'a, P> {
    fn new(
        problem: &'a P,
        graph: Graph<P::State>,
        run: &Run<'_, P::State>,
        stopped: Option<Stop>,
        is_to_goals: bool,
    ) -> Result<Self, Error> {
        if graph.closed.last().is_some_and(|&last| graph.nodes[last as usize].g == Cost::MAX) {
            return Err(Error::Overflow);
        }
        let stopped: Option<Stop> = stopped.or(graph.is_cut.then_some(Stop::MaxCost));
        Ok(Self { stopped, stats: run.final_stats(), problem, graph, is_to_goals })
    }

    /// The distance of a state, if it has one.
    pub fn get(&self, state: &P::State) -> Option<Cost> {
        self.find(state).map(|id| self.graph.nodes[id as usize].g)
    }

    /// Each state with its distance, the nearest first. Of states that are alike, it has one.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, Cost)> {
        let closed = self.graph.closed.iter();
        closed.map(|&id| (self.graph.state(id), self.graph.nodes[id as usize].g))
    }

    /// A cheapest path from a start to `state`, or to one like it. For distances to the goals, it
    /// leads from `state` to a goal.
    #[allow(clippy::type_complexity)]
    pub fn path(&self, state: &P::State) -> Result<Option<Solution<P::State, P::Move>>, Error> {
        let Some(id) = self.find(state) else { return Ok(None) };
        if !self.is_to_goals {
            return play(self.problem, ABOUT.name, self.graph.path_to(id)).map(Some);
        }
        let mut states: Vec<P::State> = self.graph.path_to(id);
        states.reverse();
        states[0] = state.clone();
        play_from(self.problem, ABOUT.name, states).map(Some)
    }

    /// The graph also holds states that are still open, or have no distance.
    fn find(&self, state: &P::State) -> Option<Id> {
        let state: P::State = self.problem.canonical(state.clone());
        let id: Id = self.graph.table.find(hash(&state), &state)?;
        let (node, farthest) = (self.graph.nodes[id as usize], *self.graph.closed.last()?);
        (node.is_closed && node.g <= self.graph.nodes[farthest as usize].g).then_some(id)
    }
}
