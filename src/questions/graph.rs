//! A best-first search that keeps the edges between its states, and not only a tree.

use std::cmp::Ordering;
use std::hash::Hash;

use super::player::distinct_starts;
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stop};
use crate::store::{Edges, HashedClosedSet, Id, Listener, OUTSIDE, Tree};
use crate::traversal::{BestFirst, Order};

/// Which edges a graph keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// Those that end a cheapest path to their state.
    Cheapest,
    Everything,
}

/// Why a graph has stopped growing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pause {
    /// A goal has been reached by a cheapest path.
    Goal(Id),
    /// It has gone as far as it was asked to. A solution that is not in it costs at least this.
    At(Cost),
    /// There are no more states.
    End,
}

/// Listens to the search, and keeps its edges.
pub(super) struct Recorder {
    pub edges: Edges,
    keep: Keep,
    /// By id: how often the state has come off the open list, up to twice.
    visits: Vec<u8>,
}

impl Listener for Recorder {
    #[inline(always)]
    fn wants(&self, path: Ordering) -> bool {
        (self.keep == Keep::Everything) | path.is_eq()
    }

    fn reserve(&mut self, moves: usize) -> Result<(), Stop> {
        self.edges.reserve(moves)
    }

    #[inline(always)]
    fn edge(&mut self, from: Id, to: Id, cost: Cost, path: Ordering) {
        match self.keep {
            _ if from == OUTSIDE => return,
            // A state that is expanded again has its edges already.
            Keep::Everything if self.visits.get(from as usize) > Some(&1) => return,
            Keep::Cheapest if path.is_gt() => return,
            Keep::Cheapest if path.is_lt() => self.edges.clear(to),
            _ => {}
        }
        self.edges.add(from, to, cost);
    }
}

impl Recorder {
    /// Counts a visit to a state, and says whether it is the first.
    fn visit(&mut self, id: Id) -> bool {
        if self.visits.len() <= id as usize {
            self.visits.resize(id as usize + 1024, 0);
        }
        let visits = &mut self.visits[id as usize];
        *visits = (*visits + 1).min(2);
        *visits == 1
    }
}

pub(super) struct Graph<S: Clone + Eq + Hash> {
    pub search: BestFirst<S, HashedClosedSet<S, Recorder>>,
    /// If so, paths end at the first goal that they reach.
    seeks_goals: bool,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub fn new(run: &Run<'_, S>, keep: Keep, seeks_goals: bool) -> Self {
        let recorder = Recorder { edges: Edges::default(), keep, visits: Vec::new() };
        let order = if seeks_goals { Order::least_cost(run) } else { Order::Dijkstra };
        let search = BestFirst::new(run, HashedClosedSet::with_listener(run, recorder), order);
        Self { search, seeks_goals }
    }

    /// Opens the starts, and marks each with an edge.
    pub fn start<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
    ) -> Result<(), Stop> {
        self.search.start(problem, run)?;
        for start in distinct_starts(problem) {
            if let Some(id) = self.tree().find(&problem.canonical(start)) {
                self.search.closed.listener.edges.add(OUTSIDE, id, 0);
            }
        }
        Ok(())
    }

    /// Expands states until one is a goal, the next has an f above `max_f`, or the run has made
    /// `max_expanded` expansions.
    #[inline(never)]
    pub fn grow<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        max_f: Cost,
        max_expanded: u64,
    ) -> Result<Pause, Stop> {
        let search = &mut self.search;
        while let Some(current) = search.pop(problem, run)? {
            run.stored(search.closed.tree.len());
            if current.f > max_f || run.stats.expanded >= max_expanded {
                let pause = Pause::At(current.f);
                return search.put_back(problem, run, current).map(|()| pause);
            }
            let is_first_visit = search.closed.listener.visit(current.id);
            if !self.seeks_goals || !problem.is_goal(&current.state) {
                search.expand(problem, run, &current)?;
            } else if is_first_visit {
                search.closed.listener.edges.add(current.id, OUTSIDE, 0);
                return search.relax_batch(problem, run).map(|()| Pause::Goal(current.id));
            }
        }
        Ok(Pause::End)
    }

    pub fn tree(&self) -> &Tree<S> {
        &self.search.closed.tree
    }

    pub fn edges(&self) -> &Edges {
        &self.search.closed.listener.edges
    }

    pub fn g(&self, id: Id) -> Cost {
        self.search.closed.costs.get(id)
    }
}
