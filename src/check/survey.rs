//! A walk over every state, and the laws that need the whole graph.

use super::subject::{Arrival, Numbered};
use super::{CheckReport, Finding, Law, dominance};
use crate::problem::{Cost, DEAD_END, cost_text};
use crate::run::{Budget, Instant, Level, Run, Stop};
use crate::store::{Edge, Edges, Id, NO_PARENT, path_to};
use crate::traversal::search_backwards;

/// What a survey is told of a problem beforehand.
pub(super) struct Claims {
    /// The laws that are tested one state at a time.
    pub laws: Vec<Law>,
    pub cost_unit: Cost,
    pub is_profit: bool,
    pub has_dominance: bool,
    pub is_pruned: bool,
}

/// The states found so far, in breadth-first order, so the first fault is the nearest.
struct Survey<'a> {
    states: &'a mut dyn Numbered,
    claims: Claims,
    parents: Vec<Id>,
    estimates: Vec<Cost>,
    /// 0 at goals, and `Cost::MAX` until a way to one is known.
    distances: Vec<Cost>,
    graph: Edges,
    findings: Vec<Finding>,
    /// Whether any state has been taken for another.
    has_symmetry: bool,
}

pub(super) fn survey(states: &mut dyn Numbered, claims: Claims, budget: &Budget) -> CheckReport {
    // Leave time and memory for the distances: even a part of the graph can expose a fault.
    let mut share = budget.clone();
    share.limits.timeout = share.limits.timeout.map(|timeout| timeout / 5 * 4);
    share.limits = share.limits.with_memory_share(0.8);
    let mut run: Run<'_, Id> = Run::new(share, None, None);
    let mut survey = Survey {
        states,
        claims,
        parents: Vec::new(),
        estimates: Vec::new(),
        distances: Vec::new(),
        graph: Edges::default(),
        findings: Vec::new(),
        has_symmetry: false,
    };
    let walked = survey.walk(&mut run);
    let settled =
        fill_distances(&survey.graph, &mut survey.distances, &|edge| Some(edge.cost), budget);
    let mut stopped: Option<Stop> = walked.and(settled).err();
    let (is_exact, is_profit) =
        (stopped.is_none() && !survey.is_spoiled(), survey.claims.is_profit);
    let informedness = survey.judge_estimates(is_exact).filter(|_| is_exact && !is_profit);
    // With profits, the bound stands in for the heuristic.
    let mut laws: Vec<Law> = if is_profit {
        Vec::new()
    } else {
        vec![Law::Admissible, Law::Consistent, Law::ZeroAtGoals]
    };
    laws.extend(&survey.claims.laws);
    laws.extend(survey.has_symmetry.then_some(Law::Symmetry));
    // Only the whole graph gives the true costs that dominance is about.
    if survey.claims.has_dominance && is_exact {
        laws.push(Law::Dominance);
        stopped = survey.judge_dominance(budget).err();
    }
    if survey.claims.is_pruned && is_exact && stopped.is_none() {
        laws.push(Law::Pruning);
        stopped = survey.judge_pruning(budget).err();
    }
    survey.findings.sort_by_key(|finding| finding.law as u8);
    if survey.is_spoiled() {
        laws.retain(|&law| survey.findings.iter().any(|finding| finding.law == law));
    }
    let (states, findings) = (run.stats.expanded, survey.findings);
    CheckReport { states, laws, findings, informedness, stopped }
}

/// Lowers `distances`, in which goals are 0 and the rest `Cost::MAX`, to the least total of `weight`
/// on a way to a goal. Even after a stop, each value is that of some real path.
pub(super) fn fill_distances(
    edges: &Edges,
    distances: &mut [Cost],
    weight: &dyn Fn(Edge) -> Option<Cost>,
    budget: &Budget,
) -> Result<(), Stop> {
    let goals =
        Vec::from_iter((0..distances.len() as Id).filter(|&id| distances[id as usize] == 0));
    // A distance that overflows is still a way to a goal.
    let mut record =
        |id: Id, distance: Cost, _| distances[id as usize] = distance.min(Cost::MAX - 1);
    search_backwards(edges, &goals, weight, budget, &mut record)
}

impl Survey<'_> {
    /// Expands every state, and tests the laws that need nothing more.
    fn walk(&mut self, run: &mut Run<'_, Id>) -> Result<(), Stop> {
        for start in self.states.starts(run.budget())? {
            self.discover(start, NO_PARENT);
        }
        let mut id: Id = 0;
        while (id as usize) < self.parents.len() && !self.is_spoiled() {
            run.expand(&id, Level::Unknown)?;
            let mut faults: Vec<(Law, String)> = Vec::new();
            let arrivals = self.states.expand(id, &mut faults, run.budget());
            for (law, message) in faults {
                self.record(law, id, None, &|_| message.clone());
            }
            let h: Cost = self.estimates[id as usize];
            if h != 0 && self.distances[id as usize] == 0 {
                self.record(Law::ZeroAtGoals, id, Some((h, 0)), &|survey| {
                    format!("h is {} at this goal, not 0", survey.text(h))
                });
            }
            let mut steep: Option<(Id, Cost)> = None;
            let arrivals = arrivals?;
            self.graph.reserve(arrivals.len())?;
            for arrival in arrivals {
                let (next, cost) = (arrival.id, arrival.cost);
                self.discover(arrival, id);
                self.graph.add(id, next, cost);
                if h > cost.saturating_add(self.estimates[next as usize]) {
                    steep.get_or_insert((next, cost));
                }
            }
            if let Some((next, cost)) = steep {
                let after: Cost = self.estimates[next as usize];
                self.record(Law::Consistent, id, Some((h, cost + after)), &|survey| {
                    let step: String = survey.states.move_between(id, next);
                    let [h, cost, after] = [h, cost, after].map(|number| survey.text(number));
                    format!(
                        "h is {h} here, but the move {step} costs {cost} and leaves h at {after}"
                    )
                });
            }
            id += 1;
        }
        Ok(())
    }

    fn discover(&mut self, Arrival { id, is_replaced, difference, .. }: Arrival, parent: Id) {
        if id as usize == self.parents.len() {
            self.parents.push(parent);
            self.estimates.push(self.states.estimate(id));
            self.distances.push(if self.states.is_goal(id) { 0 } else { Cost::MAX });
        }
        self.has_symmetry |= is_replaced || difference.is_some();
        if let Some(message) = difference {
            self.record(Law::Symmetry, id, None, &|_| message.clone());
        }
    }

    fn judge_dominance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let standings = dominance::standings(&self.graph, &self.distances, self.states, budget)?;
        for (a, b) in self.states.breaches(&standings, budget)? {
            self.record(Law::Dominance, a, None, &|survey| {
                let (own, other) = (standings[a as usize], standings[b as usize]);
                let (other, text) = ((survey.states.debug(b), other), |cost| survey.text(cost));
                dominance::message(own, other, &text, survey.claims.is_profit)
            });
        }
        Ok(())
    }

    fn judge_pruning(&mut self, budget: &Budget) -> Result<(), Stop> {
        for id in 0..self.distances.len() as Id {
            budget.check_clock(Instant::now())?;
            let Some(kept) = self.states.kept(id, budget)? else {
                self.record(Law::Pruning, id, None, &|_| "pruning adds a move here".into());
                continue;
            };
            let through = |&(next, cost): &(Id, Cost)| {
                Some(self.distances.get(next as usize)?.saturating_add(cost))
            };
            let best: Cost = kept.iter().filter_map(through).min().unwrap_or(Cost::MAX);
            let least: Cost = self.distances[id as usize];
            if best > least && !self.states.is_goal(id) {
                self.record(Law::Pruning, id, None, &|survey| {
                    let least: String = survey.text(least);
                    format!("the true cost to a goal is {least}, but pruning leaves no move that keeps to it")
                });
            }
        }
        Ok(())
    }

    /// Tests admissibility, and returns the mean of h over the distance. In a part of the graph,
    /// distances can only be too large, so an estimate above one is still wrong.
    fn judge_estimates(&mut self, is_exact: bool) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0_u64);
        for id in 0..self.distances.len() {
            let (h, distance) = (self.estimates[id], self.distances[id]);
            if h > distance {
                self.record(Law::Admissible, id as Id, Some((h, distance)), &|survey| {
                    let bound: &str = if is_exact { "" } else { "at most " };
                    let (h, distance) = (survey.text(h), survey.text(distance));
                    format!("h is {h} here, but the true cost to a goal is {bound}{distance}")
                });
            }
            if distance != 0 && distance != Cost::MAX && h != DEAD_END {
                (sum, count) = (sum + h as f64 / distance as f64, count + 1);
            }
        }
        (count > 0).then(|| sum / count as f64)
    }

    /// Only the first breach of a law is described. The rest are counted.
    fn record(
        &mut self,
        law: Law,
        id: Id,
        numbers: Option<(Cost, Cost)>,
        message: &dyn Fn(&Self) -> String,
    ) {
        if let Some(earlier) = self.findings.iter_mut().find(|finding| finding.law == law) {
            earlier.count += 1;
            return;
        }
        let path: Vec<Id> = path_to(id, |id| (id as Id, self.parents[id]));
        let (moves, state) = (self.states.moves_along(&path), self.states.describe(id));
        self.findings.push(Finding {
            law,
            message: message(self),
            state,
            moves,
            numbers,
            count: 1,
        });
    }

    fn text(&self, cost: Cost) -> String {
        if cost == DEAD_END { "DEAD_END".into() } else { cost_text(cost, self.claims.cost_unit) }
    }

    fn is_spoiled(&self) -> bool {
        self.findings.iter().any(|finding| finding.law.spoils())
    }
}
