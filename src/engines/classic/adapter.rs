//! A problem and a run, seen as the closures that `pathfinding` takes.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::node::{Capped, Node};
use crate::engines::Found;
use crate::problem::{Cost, DEAD_END, Played, Problem, UpToSymmetry, moves};
use crate::run::{Estimator, Level, Run, Stop};

/// The successors of one state. Most puzzles have few enough to need no allocation.
pub(super) type Buffer<T> = SmallVec<[T; 8]>;

/// What an algorithm measures a state by. It expands none that lies beyond the best solution.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Unknown,
    Depth,
    Cost,
    Estimate,
}

/// `pathfinding` cannot be cancelled. So at a limit every node is called a goal, which makes it
/// return at once, and [`Adapter::finish`] throws the false path away.
pub(super) struct Adapter<'a, 'r, P: Problem, N> {
    problem: &'a P,
    run: RefCell<&'a mut Run<'r, P::State>>,
    heuristic: Option<Estimator<'r, P::State>>,
    stop: Cell<Option<Stop>>,
    has_dead_ends: Cell<bool>,
    /// `Unknown` unless an observer wants levels, or there is a cap on cost.
    order: Order,
    /// The closures never see g, so for those two it is worked out again here.
    distances: RefCell<FxHashMap<P::State, Cost>>,
    node: PhantomData<N>,
}

impl<'a, 'r, P: Problem, N: Node<P::State>> Adapter<'a, 'r, P, N> {
    pub fn new(problem: &'a P, run: &'a mut Run<'r, P::State>, order: Order) -> Self {
        let is_needed: bool = run.is_observed() || run.max_cost() < Cost::MAX;
        let order = if is_needed { order } else { Order::Unknown };
        let mut distances = FxHashMap::default();
        if order != Order::Unknown {
            distances.extend(problem.canonical_starts().map(|start| (start, 0)));
        }
        Self {
            problem,
            heuristic: run.swapped_heuristic(),
            run: RefCell::new(run),
            stop: Cell::new(None),
            has_dead_ends: Cell::new(false),
            order,
            distances: RefCell::new(distances),
            node: PhantomData,
        }
    }

    /// The successors, for the algorithms that ignore costs.
    #[inline]
    pub fn neighbours(&self, node: &N) -> Buffer<N> {
        self.expand(node, |next, _| next)
    }

    /// The successors, with their costs.
    #[inline]
    pub fn edges(&self, node: &N) -> Buffer<(N, Capped)> {
        // Dead ends sort last. The heuristic is asked twice only once one has been met.
        if self.has_dead_ends.get() && self.heuristic(node) == Capped(DEAD_END) {
            return Buffer::new();
        }
        self.expand(node, |next, cost| (next, Capped(cost)))
    }

    #[inline]
    pub fn heuristic(&self, node: &N) -> Capped {
        let estimate = node.state().map_or(0, |state| match self.heuristic {
            None => self.problem.heuristic(state),
            Some(heuristic) => heuristic(state),
        });
        if estimate == DEAD_END {
            self.has_dead_ends.set(true);
        }
        Capped(estimate)
    }

    #[inline]
    pub fn is_done(&self, node: &N) -> bool {
        self.is_stopped() || node.state().is_some_and(|state| self.problem.is_goal(state))
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// The path of an algorithm that knows costs. After a stop it returns the next node that it
    /// takes, whose `f` bounds the least cost.
    pub fn bounded(
        &self,
        found: Option<(Vec<N>, Capped)>,
        f: impl Fn(&N, Capped) -> Capped,
    ) -> Option<Vec<N>> {
        let (path, cost) = found?;
        if let Some(last) = path.last().filter(|_| self.is_stopped()) {
            let _ = self.run.borrow_mut().prove(f(last, cost).0);
        }
        Some(path)
    }

    pub fn finish(self, path: Option<Vec<N>>) -> Found<P::State> {
        match self.stop.get() {
            Some(stop) => Err(stop.into()),
            None => Ok(path
                .map(|path| path.into_iter().filter_map(|node| node.state().cloned()).collect())),
        }
    }

    #[inline(always)]
    fn expand<T>(&self, node: &N, item: impl Fn(N, Cost) -> T) -> Buffer<T> {
        let Some(state) = node.state() else {
            return self.problem.canonical_starts().map(|start| item(N::of(start), 0)).collect();
        };
        let mut run = self.run.borrow_mut();
        let counted = match self.order {
            Order::Unknown => run.expand(state, Level::Unknown),
            _ => self.expand_at_level(&mut run, node, state),
        };
        let mut buffer = Buffer::new();
        if let Err(stop) = counted {
            for (next, cost) in self.halt(stop, state) {
                buffer.push(item(N::of(next), cost));
            }
            return buffer;
        }
        self.problem.canonical_successors(state, |step, next| {
            buffer.push(item(N::of(next), self.problem.cost(state, &step)));
        });
        run.generated(buffer.len() as u64);
        buffer
    }

    /// The edges to give at a stop. `bfs` tests only what is generated, so there is always one. The
    /// real ones are there too, or the next node's f would be no bound.
    #[cold]
    #[inline(never)]
    fn halt(&self, stop: Stop, state: &P::State) -> Vec<(P::State, Cost)> {
        let mut edges: Vec<(P::State, Cost)> = Vec::new();
        if !self.is_stopped() {
            self.stop.set(Some(stop));
            for Played { next, cost, .. } in moves(self.problem, state) {
                edges.push((self.problem.canonical(next), cost));
            }
            edges.push((state.clone(), 0));
        }
        edges
    }

    #[cold]
    fn expand_at_level(
        &self,
        run: &mut Run<'r, P::State>,
        node: &N,
        state: &P::State,
    ) -> Result<(), Stop> {
        let mut distances = self.distances.borrow_mut();
        let g = distances.get(state).copied().unwrap_or(0);
        self.problem.canonical_successors(state, |step, next| {
            let cost = if self.order == Order::Depth { 1 } else { self.problem.cost(state, &step) };
            let known = distances.entry(next).or_insert(Cost::MAX);
            *known = g.saturating_add(cost).min(*known);
        });
        if self.order == Order::Depth {
            run.prove_moves(g)?;
            return run.expand(state, Level::Depth(g));
        }
        let h: Cost = if self.order == Order::Estimate { self.heuristic(node).0 } else { 0 };
        if h != DEAD_END {
            run.prove(g.saturating_add(h))?;
        }
        run.expand(state, Level::Priority(g.saturating_add(h)))
    }
}
