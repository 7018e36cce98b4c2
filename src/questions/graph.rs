//! The graph of states that every question is answered from, grown in the order of A*.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::engines::{About, Guarantee};
use crate::problem::{Cost, DEAD_END, Played, Problem, UpToSymmetry, moves};
use crate::run::{Level, Run, Stop};
use crate::search::{Error, Solution};
use crate::store::{Edge, Edges, Hashed, Id, OUTSIDE, OpenList, lineage, prefetch};

/// What reports call the search that grows a graph.
pub(super) const ABOUT: About = About::new("graph-astar", Guarantee::LeastCost, "statesearch");

/// How many successors are looked up together, so that their waits for memory overlap.
const BATCH: usize = 128;

/// Which edges a graph keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Nothing,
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

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub g: Cost,
    pub parent: Id,
    pub is_closed: bool,
}

/// A successor that waits to be looked up: its hash, the state, and the move to it.
struct Arrival<S> {
    key: u64,
    state: S,
    from: Id,
    cost: Cost,
    g: Cost,
    /// False if `from` has been expanded before, and so has its edges.
    is_first: bool,
}

pub(super) struct Graph<S> {
    pub table: Hashed<S>,
    /// By id.
    pub nodes: Vec<Node>,
    pub edges: Edges,
    /// The closed states, in order.
    pub closed: Vec<Id>,
    /// The least h met, with its state.
    pub closest: Option<(Cost, Id)>,
    /// Whether a state was left out for costing more than the cap.
    pub is_cut: bool,
    open: OpenList<Id>,
    arrivals: Vec<Arrival<S>>,
    keep: Keep,
    /// If so, it follows the heuristic, and paths end at goals.
    seeks_goals: bool,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub fn new<P: Problem<State = S>>(problem: &P, keep: Keep, seeks_goals: bool) -> Self {
        let table: Hashed<S> = Hashed::new();
        let mut arrivals: Vec<Arrival<S>> = Vec::new();
        for start in distinct_starts(problem) {
            let state: S = problem.canonical(start);
            let key: u64 = table.announce(&state);
            arrivals.push(Arrival { key, state, from: OUTSIDE, cost: 0, g: 0, is_first: true });
        }
        Self {
            table,
            nodes: Vec::new(),
            edges: Edges::default(),
            closed: Vec::new(),
            closest: None,
            is_cut: false,
            open: OpenList::new(problem.cost_unit()),
            arrivals,
            keep,
            seeks_goals,
        }
    }

    /// Closes states until one is a goal, the next has an f above `max_f`, or the run has made
    /// `max_expanded` expansions.
    #[inline(never)]
    pub fn grow<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        max_f: Cost,
        max_expanded: u64,
    ) -> Result<Pause, Stop> {
        let (cap, mut latest) = (run.max_cost(), 0);
        loop {
            // Successors may wait only while states of the same f are next.
            if self.arrivals.len() >= BATCH || self.open.next_at(latest, 1).is_empty() {
                self.relax_arrivals(problem, run, cap)?;
            }
            let Some((f, g, id)) = self.open.pop() else { return Ok(Pause::End) };
            let Node { g: least, is_closed, .. } = self.nodes[id as usize];
            if g > least {
                continue;
            } else if f > max_f || run.stats.expanded >= max_expanded {
                self.open.push(f, g, id);
                if self.arrivals.is_empty() {
                    return Ok(Pause::At(f));
                }
                self.relax_arrivals(problem, run, cap)?;
                continue;
            } else if g > cap {
                self.is_cut = true;
                continue;
            }
            latest = f;
            self.nodes[id as usize].is_closed = true;
            self.closed.extend((!is_closed).then_some(id));
            let state: &S = &self.table.states()[id as usize];
            if self.seeks_goals && problem.is_goal(state) {
                if is_closed {
                    continue;
                }
                self.edges.add(id, OUTSIDE, 0)?;
                self.relax_arrivals(problem, run, cap)?;
                return Ok(Pause::Goal(id));
            }
            if let Err(stop) = run.expand(state, Level::Priority(f)) {
                run.bound = run.bound.max(Some(f));
                return Err(stop);
            }
            let before: usize = self.arrivals.len();
            problem.canonical_successors(state, |step, next| {
                let (key, cost) = (self.table.announce(&next), problem.cost(state, &step));
                let (g, is_first) = (g.saturating_add(cost), !is_closed);
                self.arrivals.push(Arrival { key, state: next, from: id, cost, g, is_first });
            });
            run.generated((self.arrivals.len() - before) as u64);
        }
    }

    #[inline(never)]
    fn relax_arrivals<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        cap: Cost,
    ) -> Result<(), Stop> {
        let (keep, nodes) = (self.keep, &mut self.nodes);
        let is_useless = |arrival: &Arrival<S>, id: Id| {
            let known: Cost = nodes[id as usize].g;
            (keep != Keep::Everything) & (known < arrival.g)
                | (keep == Keep::Nothing) & (known == arrival.g)
        };
        let kept: usize = self.table.sift(
            &mut self.arrivals,
            run.budget(),
            |arrival| (arrival.key, &arrival.state),
            is_useless,
            |id| prefetch(&nodes[id as usize]),
        )?;
        self.arrivals.truncate(kept);
        for Arrival { key, state, from, cost, g, is_first } in self.arrivals.drain(..) {
            let (id, is_new) = self.table.intern(key, state);
            if is_new {
                nodes.push(Node { g, parent: from, is_closed: false });
            }
            let node: &mut Node = &mut nodes[id as usize];
            if is_new || g < node.g {
                (node.g, node.parent) = (g, from);
                if keep == Keep::Cheapest {
                    self.edges.clear(id);
                }
                let state: &S = &self.table.states()[id as usize];
                let h: Cost = if self.seeks_goals { run.heuristic(problem, state) } else { 0 };
                let rest: Cost = if run.trusts_heuristic { h } else { 0 };
                if rest != DEAD_END {
                    self.open.push(g.saturating_add(rest), g, id);
                }
                let is_closer =
                    |(least, other): (Cost, Id)| (h, g) < (least, nodes[other as usize].g);
                if self.seeks_goals && g <= cap && self.closest.is_none_or(is_closer) {
                    self.closest = Some((h, id));
                }
            }
            let is_cheapest: bool = g == nodes[id as usize].g;
            if (keep == Keep::Everything && is_first) || (keep == Keep::Cheapest && is_cheapest) {
                self.edges.add(from, id, cost)?;
            }
        }
        run.stored(nodes.len());
        Ok(())
    }

    pub fn state(&self, id: Id) -> &S {
        &self.table.states()[id as usize]
    }

    /// The stored states on a cheapest path from a start.
    pub fn path_to(&self, id: Id) -> Vec<S> {
        lineage(id, |id| (self.table.states()[id].clone(), self.nodes[id].parent))
    }

    /// Plays a solution that is given as its edges, from the one that marks its goal back to the
    /// one that marks its start. Unlike a list of states, that tells parallel moves apart.
    pub fn play<P: Problem<State = S>>(
        &self,
        problem: &P,
        backwards: &[Edge],
    ) -> Result<Solution<S, P::Move>, Error> {
        let broken =
            || Error::Broken { engine: ABOUT.name, cause: "a path does not replay".into() };
        let (mut states, mut steps, mut total) = (Vec::<S>::new(), Vec::new(), 0);
        for &edge in backwards.iter().skip(1).rev() {
            let arrives = |next: &S| problem.canonical(next.clone()) == *self.state(edge.to);
            let rank: usize = self.edges.rank(edge);
            if let Some(last) = states.last() {
                let fits = |one: &Played<P>| one.cost == edge.cost && arrives(&one.next);
                let Played { step, cost, next } =
                    moves(problem, last).into_iter().filter(fits).nth(rank).ok_or_else(broken)?;
                total = cost.saturating_add(total);
                steps.push(step);
                states.push(next);
            } else {
                let mut starts = distinct_starts(problem).into_iter().filter(arrives);
                states.push(starts.nth(rank).ok_or_else(broken)?);
            }
        }
        Solution::new(problem, states, steps, total)
    }
}

fn distinct_starts<P: Problem>(problem: &P) -> Vec<P::State> {
    // A map, because a set would be one more kind of table to compile for each problem.
    let mut seen: FxHashMap<P::State, Cost> = FxHashMap::default();
    let mut starts: Vec<P::State> = Vec::new();
    for start in problem.starts() {
        if seen.insert(start.clone(), 0).is_none() {
            starts.push(start);
        }
    }
    starts
}
