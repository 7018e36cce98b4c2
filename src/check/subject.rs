//! What is checked, behind numbered states. That hides their type, so the survey is compiled once.

use rustc_hash::FxHashMap;

use super::dominance::{Breaches, Standing};
use super::laws::{self, Test};
use super::{Law, alike};
use crate::problem::{Cost, MoveName, Played, Problem, cheapest_move, real_start};
use crate::run::{Budget, Estimator, Stop};
use crate::store::{Hashed, Id};

/// A start, or the end of a move.
pub(super) struct Arrival {
    pub id: Id,
    pub cost: Cost,
    /// Whether `canonical` put another state in its place.
    pub is_replaced: bool,
    /// How it differs from the state that it is taken for, if it does.
    pub difference: Option<String>,
}

/// A problem whose states are numbered in the order that they are met.
pub(super) trait Numbered {
    fn starts(&mut self, budget: &Budget) -> Result<Vec<Arrival>, Stop>;
    /// The successors of a state. The laws that it breaks by itself are added to `faults`.
    fn expand(
        &mut self,
        id: Id,
        faults: &mut Vec<(Law, String)>,
        budget: &Budget,
    ) -> Result<Vec<Arrival>, Stop>;
    /// The successors that pruning leaves, or `None` if it adds one.
    fn kept(&mut self, id: Id, budget: &Budget) -> Result<Option<Vec<(Id, Cost)>>, Stop>;
    /// The pairs of states that break the law of dominance.
    fn breaches(&self, standings: &[Standing], budget: &Budget) -> Result<Vec<(Id, Id)>, Stop>;
    fn is_goal(&self, id: Id) -> bool;
    fn estimate(&self, id: Id) -> Cost;
    /// What it may still gain, which is 0 unless the problem maximises.
    fn left(&self, id: Id) -> Cost;
    fn describe(&self, id: Id) -> String;
    fn debug(&self, id: Id) -> String;
    /// The moves along a path from a start, as they are really played.
    fn moves_along(&self, path: &[Id]) -> Vec<String>;
    fn move_between(&self, from: Id, to: Id) -> String;
}

/// What is to be checked.
pub(crate) struct Subject<'a, P: Problem> {
    pub problem: &'a P,
    pub heuristic: Estimator<'a, P::State>,
    pub dominance: Option<Breaches<'a, P::State>>,
    pub pruned: Option<P>,
    pub describe: &'a dyn Fn(&P::State) -> String,
}

pub(super) struct Numbering<'a, P: Problem> {
    subject: &'a Subject<'a, P>,
    tests: Vec<(Law, Test<'a, P::State>)>,
    table: Hashed<P::State>,
    /// The hubs that have been compared with the states that they are taken for.
    hubs: FxHashMap<P::State, Cost>,
}

impl<'a, P: Problem> Numbering<'a, P> {
    pub fn new(subject: &'a Subject<'a, P>, tests: Vec<(Law, Test<'a, P::State>)>) -> Self {
        Self { subject, tests, table: Hashed::new(), hubs: FxHashMap::default() }
    }

    fn state(&self, id: Id) -> &P::State {
        &self.table.states()[id as usize]
    }

    /// Numbers the ends of `edges`. Unless `is_spoiled`, equal states are compared too.
    fn number(
        &mut self,
        edges: laws::Edges<P::State>,
        is_spoiled: bool,
        budget: &Budget,
    ) -> Result<Vec<Arrival>, Stop> {
        let (problem, mut arrivals) = (self.subject.problem, Vec::with_capacity(edges.len()));
        for (state, cost) in edges {
            let (id, is_new) = self.table.insert(problem.canonical(state.clone()), budget)?;
            let is_replaced: bool = *self.state(id) != state;
            // An `Eq` that ignores a part of the state makes a symmetry too, but hides that it does.
            let is_suspect = !is_new && !is_spoiled && self.table.states().len() < laws::ALL_PAIRS;
            let difference: Option<String> = if is_replaced || is_suspect {
                alike::difference(
                    problem,
                    &state,
                    &self.table.states()[id as usize],
                    &mut self.hubs,
                )
            } else {
                None
            };
            arrivals.push(Arrival { id, cost, is_replaced, difference });
        }
        Ok(arrivals)
    }
}

impl<P: Problem> Numbered for Numbering<'_, P> {
    fn starts(&mut self, budget: &Budget) -> Result<Vec<Arrival>, Stop> {
        self.number(laws::starts(self.subject.problem), false, budget)
    }

    fn expand(
        &mut self,
        id: Id,
        faults: &mut Vec<(Law, String)>,
        budget: &Budget,
    ) -> Result<Vec<Arrival>, Stop> {
        let state: &P::State = &self.table.states()[id as usize];
        let (edges, mut is_spoiled) = (laws::edges(self.subject.problem, state), false);
        for (law, test) in &mut self.tests {
            if let Some(message) = test(state, &edges) {
                is_spoiled |= law.spoils();
                faults.push((*law, message));
            }
        }
        self.number(edges, is_spoiled, budget)
    }

    fn kept(&mut self, id: Id, budget: &Budget) -> Result<Option<Vec<(Id, Cost)>>, Stop> {
        let Subject { problem, pruned, .. } = self.subject;
        let all = laws::edges(*problem, self.state(id));
        let kept = laws::edges(pruned.as_ref().unwrap_or(problem), self.state(id));
        if !laws::is_subset(&kept, &all) {
            return Ok(None);
        }
        let mut ends: Vec<(Id, Cost)> = Vec::new();
        for (next, cost) in kept {
            ends.push((self.table.insert(problem.canonical(next), budget)?.0, cost));
        }
        Ok(Some(ends))
    }

    fn breaches(&self, standings: &[Standing], budget: &Budget) -> Result<Vec<(Id, Id)>, Stop> {
        let Some(breaches) = self.subject.dominance else { return Ok(Vec::new()) };
        breaches(self.table.states(), standings, budget)
    }

    fn is_goal(&self, id: Id) -> bool {
        self.subject.problem.is_goal(self.state(id))
    }

    fn estimate(&self, id: Id) -> Cost {
        (self.subject.heuristic)(self.state(id))
    }

    fn left(&self, id: Id) -> Cost {
        self.subject.problem.objective().left(self.state(id)).unwrap_or(0)
    }

    fn describe(&self, id: Id) -> String {
        (self.subject.describe)(self.state(id))
    }

    fn debug(&self, id: Id) -> String {
        format!("{:?}", self.state(id))
    }

    fn moves_along(&self, path: &[Id]) -> Vec<String> {
        let problem: &P = self.subject.problem;
        let mut at: Option<P::State> = real_start(problem, self.state(path[0]));
        let mut names: Vec<String> = Vec::new();
        for &id in &path[1..] {
            let played = at.and_then(|at| cheapest_move(problem, &at, self.state(id)));
            names.push(name(&played));
            at = Some(played.map_or_else(|| self.state(id).clone(), |played| played.next));
        }
        names
    }

    fn move_between(&self, from: Id, to: Id) -> String {
        name(&cheapest_move(self.subject.problem, self.state(from), self.state(to)))
    }
}

fn name<P: Problem>(played: &Option<Played<P>>) -> String {
    match played {
        Some(Played { step, next, .. }) => format!("{}", MoveName(step, next)),
        None => "?".into(),
    }
}
