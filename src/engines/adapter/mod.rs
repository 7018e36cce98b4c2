//! A problem and a run, seen as the closures that `pathfinding` takes.

mod capped;
mod starts;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::capped::Capped;
use self::starts::Starts;
use crate::engines::Found;
use crate::problem::{Cost, DEAD_END, Played, Problem, UpToSymmetry, moves};
use crate::run::{Estimator, Level, Run, Stop};

/// The successors of one state. Most puzzles have few enough to need no allocation.
pub(in crate::engines) type Buffer<T> = SmallVec<[T; 8]>;

/// What an algorithm measures a state by. It expands none that lies beyond the best solution.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engines) enum Order {
    Unknown,
    Depth,
    Cost,
    Estimate,
}

/// What an algorithm keeps. Measuring a state takes a table, which one that keeps only its path
/// gets only if a cap on cost needs it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engines) enum Keeps {
    States,
    Path,
}

type Call<'c, P, S> = &'c mut dyn FnMut(&S, &Adapter<'_, '_, P>) -> Option<Vec<S>>;

/// Makes one `call` to `pathfinding`, which is given the state to begin at and an [`Adapter`].
pub(in crate::engines) fn adapt<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    order: Order,
    keeps: Keeps,
    call: Call<'_, P, P::State>,
) -> Found<P::State> {
    let Some(starts) = Starts::of(problem, run, order) else { return Ok(None) };
    let is_measured: bool = order != Order::Unknown
        && (run.max_cost() < Cost::MAX || (run.is_observed() && keeps == Keeps::States));
    let mut distances = FxHashMap::default();
    for start in if is_measured { starts.all() } else { &[] } {
        distances.insert(start.clone(), Distance::default());
        run.reached(start, 0);
    }
    let adapter = Adapter {
        problem,
        starts,
        heuristic: run.swapped_heuristic(),
        run: RefCell::new(run),
        stop: Cell::new(None),
        has_dead_ends: Cell::new(false),
        order: if is_measured { order } else { Order::Unknown },
        distances: RefCell::new(distances),
    };
    let mut path: Option<Vec<P::State>> = call(&adapter.starts.all()[0], &adapter);
    if let Some(stop) = adapter.stop.get() {
        return Err(stop.into());
    } else if let Some(path) = &mut path {
        adapter.starts.trim(problem, path);
    }
    Ok(path)
}

/// `pathfinding` cannot be cancelled. So at a limit every state is called a goal, which makes it
/// return at once, and [`adapt`] throws the false path away.
pub(in crate::engines) struct Adapter<'a, 'r, P: Problem> {
    problem: &'a P,
    starts: Starts<P::State>,
    run: RefCell<&'a mut Run<'r, P::State>>,
    heuristic: Option<Estimator<'r, P::State>>,
    stop: Cell<Option<Stop>>,
    has_dead_ends: Cell<bool>,
    /// `Unknown` unless an observer wants levels, or there is a cap on cost.
    order: Order,
    /// The closures never see g, so for those two it is worked out again here.
    distances: RefCell<FxHashMap<P::State, Distance>>,
}

/// The length of the path that the algorithm keeps for a state.
#[derive(Clone, Copy, Default)]
struct Distance {
    moves: u64,
    g: Cost,
}

impl<'r, P: Problem> Adapter<'_, 'r, P> {
    /// The successors, for the algorithms that ignore costs.
    #[inline]
    pub fn neighbours(&self, state: &P::State) -> Buffer<P::State> {
        self.expand(state, |next, _| next)
    }

    /// The successors, with their costs.
    #[inline]
    pub fn edges(&self, state: &P::State) -> Buffer<(P::State, Capped)> {
        // Dead ends sort last. The heuristic is asked twice only once one has been met.
        if self.has_dead_ends.get() && self.heuristic(state) == Capped(DEAD_END) {
            return Buffer::new();
        }
        self.expand(state, |next, cost| (next, Capped(cost)))
    }

    #[inline]
    pub fn heuristic(&self, state: &P::State) -> Capped {
        let estimate: Cost = match self.heuristic {
            None => self.problem.heuristic(state),
            Some(heuristic) => heuristic(state),
        };
        if estimate == DEAD_END {
            self.has_dead_ends.set(true);
        }
        Capped(estimate)
    }

    #[inline]
    pub fn is_done(&self, state: &P::State) -> bool {
        self.is_stopped() || self.problem.is_goal(state)
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    pub fn has_one_start(&self) -> bool {
        self.starts.all().len() == 1
    }

    /// The path of an algorithm that knows costs. After a stop it returns the next state that it
    /// takes, whose `f` bounds the least cost.
    pub fn bounded(
        &self,
        found: Option<(Vec<P::State>, Capped)>,
        f: &dyn Fn(&P::State, Capped) -> Capped,
    ) -> Option<Vec<P::State>> {
        let (path, cost) = found?;
        if let (Some(last), true) = (path.last(), self.is_stopped()) {
            let _ = self.run.borrow_mut().prove(f(last, cost).0);
        }
        Some(path)
    }

    #[inline(always)]
    fn expand<T>(&self, state: &P::State, item: impl Fn(P::State, Cost) -> T) -> Buffer<T> {
        let mut run = self.run.borrow_mut();
        let is_plain: bool = self.order == Order::Unknown && !self.starts.is_special(state);
        let counted = if is_plain { Some(run.expand(state, Level::Unknown)) } else { None };
        if counted == Some(Ok(())) {
            let mut buffer: Buffer<T> = Buffer::new();
            self.problem.canonical_successors(state, |step, next| {
                buffer.push(item(next, self.problem.cost(state, &step)));
            });
            run.generated(buffer.len() as u64);
            return buffer;
        }
        to_buffer(self.expand_in_full(&mut run, state, counted), item)
    }

    /// An expansion with all its rare cases. `counted` is the run's answer, if it has been asked.
    #[cold]
    #[inline(never)]
    fn expand_in_full(
        &self,
        run: &mut Run<'r, P::State>,
        state: &P::State,
        counted: Option<Result<(), Stop>>,
    ) -> Vec<(P::State, Cost)> {
        let (movers, free) = self.starts.edges_of(state);
        let mut edges: Vec<(P::State, Cost)> = Vec::new();
        for from in movers {
            if self.is_stopped() {
                return edges;
            }
            let before: usize = edges.len();
            for Played { next, cost, .. } in moves(self.problem, from) {
                edges.push((self.problem.canonical(next), cost));
            }
            match counted.unwrap_or_else(|| self.count(run, from, &edges[before..])) {
                Ok(()) => run.generated((edges.len() - before) as u64),
                // `bfs` tests only what is generated, so a stop always gives an edge. The real ones
                // stay, or the next state's f would be no bound.
                Err(stop) => {
                    self.stop.set(Some(stop));
                    edges.push((from.clone(), 0));
                }
            }
        }
        for start in free {
            edges.push((start.clone(), 0));
        }
        edges
    }

    /// Counts an expansion at its level, and records the paths that it gives.
    fn count(
        &self,
        run: &mut Run<'r, P::State>,
        state: &P::State,
        edges: &[(P::State, Cost)],
    ) -> Result<(), Stop> {
        if self.order == Order::Unknown {
            return run.expand(state, Level::Unknown);
        }
        let mut distances = self.distances.borrow_mut();
        let Distance { moves, g } = distances.get(state).copied().unwrap_or_default();
        if self.order == Order::Depth {
            run.prove_moves(moves)?;
            run.expand(state, Level::Depth(moves))?;
        } else {
            let h = if self.order == Order::Estimate { self.heuristic(state).0 } else { 0 };
            if h != DEAD_END {
                run.prove(g.saturating_add(h))?;
            }
            run.expand(state, Level::Priority(g.saturating_add(h)))?;
        }
        for (next, cost) in edges {
            let new = Distance { moves: moves + 1, g: g.saturating_add(*cost) };
            let is_better = |known: &Distance| match self.order {
                Order::Depth => new.moves < known.moves,
                _ => new.g < known.g,
            };
            if distances.get(next).is_none_or(is_better) {
                distances.insert(next.clone(), new);
                run.reached(next, new.g);
            }
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn to_buffer<S, T>(edges: Vec<(S, Cost)>, item: impl Fn(S, Cost) -> T) -> Buffer<T> {
    let mut buffer: Buffer<T> = Buffer::new();
    for (next, cost) in edges {
        buffer.push(item(next, cost));
    }
    buffer
}
