//! Testing a model and its heuristic on every reachable state.

mod alike;
pub(crate) mod dominance;
pub(crate) mod laws;
mod report;
pub(crate) mod stored;

pub use report::{CheckReport, Finding, Law, Verdict};

use self::dominance::Breaches;
use self::laws::Rule;
use crate::problem::{Cost, DEAD_END, MoveName, Problem, cheapest_move, cost_text};
use crate::run::{Budget, Estimator, Instant, Level, Limits, Run, Stop};
use crate::store::{Edges, Hashed, Id, NO_PARENT, lineage};

/// Where a check stops if it is given no other end.
pub(crate) const DEFAULT_STATES: u64 = 5_000_000;

/// Tests `problem` and its heuristic, on up to five million states.
///
/// [`Model::check`](crate::Model::check) also tests capabilities, and takes limits.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// let robot = statesearch::puzzles::robot::Robot::parse("000\n000\n100")?;
/// let report = statesearch::check(&robot);
/// assert!(report.passed(), "{report}");
/// # }
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub fn check<P: Problem>(problem: &P) -> CheckReport {
    let subject = Subject {
        problem,
        heuristic: &|state| problem.heuristic(state),
        rules: &laws::basic(problem),
        dominance: None,
        pruned: None,
        describe: &|state| format!("{state:?}"),
    };
    subject.check(&Limits::new().max_expanded(DEFAULT_STATES).start())
}

/// What is to be checked.
pub(crate) struct Subject<'a, P: Problem> {
    pub problem: &'a P,
    pub heuristic: Estimator<'a, P::State>,
    pub rules: &'a [Rule<P>],
    pub dominance: Option<Breaches<P>>,
    pub pruned: Option<P>,
    pub describe: &'a dyn Fn(&P::State) -> String,
}

/// The states found so far, in breadth-first order, so the first fault is the nearest.
struct Survey<S> {
    table: Hashed<S>,
    parents: Vec<Id>,
    estimates: Vec<Cost>,
    /// 0 at goals, and `Cost::MAX` until a way to one is known.
    distances: Vec<Cost>,
    graph: Edges,
    findings: Vec<Finding>,
    /// Whether `canonical` has changed any state.
    has_symmetry: bool,
}

impl<P: Problem> Subject<'_, P> {
    pub fn check(&self, budget: &Budget) -> CheckReport {
        // Leave time and memory for the distances: even a part of the graph can expose a fault.
        let mut share = budget.clone();
        share.limits.timeout = share.limits.timeout.map(|timeout| timeout / 5 * 4);
        share.limits.max_memory = share.limits.max_memory.map(|bytes| bytes / 5 * 4);
        let mut run = Run::new(share, None, None);
        let mut survey = Survey {
            table: Hashed::new(),
            parents: Vec::new(),
            estimates: Vec::new(),
            distances: Vec::new(),
            graph: Edges::default(),
            findings: Vec::new(),
            has_symmetry: false,
        };
        let walked = self.walk(&mut survey, &mut run);
        let settled = survey.graph.settle(
            &mut survey.distances,
            budget,
            &|edge| Some(edge.cost),
            &mut |_| {},
        );
        let mut stopped = walked.and(settled).err();
        let is_exact = stopped.is_none() && !survey.is_spoiled();
        let informedness = self.judge_estimates(&mut survey, is_exact).filter(|_| is_exact);
        let informedness = informedness.filter(|_| self.problem.profits().is_none());
        let mut laws = match self.problem.profits() {
            // The bound stands in for the heuristic.
            Some(_) => Vec::new(),
            None => vec![Law::Admissible, Law::Consistent, Law::ZeroAtGoals],
        };
        laws.extend(self.rules.iter().map(|&(law, _)| law));
        laws.extend(survey.has_symmetry.then_some(Law::Symmetry));
        // Only the whole graph gives the true costs that dominance is about.
        if let Some(breaches) = self.dominance.filter(|_| is_exact) {
            laws.push(Law::Dominance);
            stopped = self.judge_dominance(&mut survey, breaches, budget).err();
        }
        if let Some(pruned) = self.pruned.as_ref().filter(|_| is_exact && stopped.is_none()) {
            laws.push(Law::Pruning);
            stopped = self.judge_pruning(&mut survey, pruned, budget).err();
        }
        survey.findings.sort_by_key(|finding| finding.law as u8);
        if survey.is_spoiled() {
            laws.retain(|&law| survey.findings.iter().any(|finding| finding.law == law));
        }
        CheckReport {
            states: run.stats.expanded,
            laws,
            findings: survey.findings,
            informedness,
            stopped,
        }
    }

    /// Expands every state, and tests the laws that need nothing more.
    fn walk(&self, survey: &mut Survey<P::State>, run: &mut Run<'_, P::State>) -> Result<(), Stop> {
        let mut tests: Vec<_> =
            self.rules.iter().map(|&(law, begin)| (law, begin(self.problem))).collect();
        for start in self.problem.starts() {
            self.discover(survey, start, NO_PARENT, run.budget())?;
        }
        let mut id = 0;
        while let Some(state) =
            survey.table.states().get(id as usize).filter(|_| !survey.is_spoiled()).cloned()
        {
            run.expand(&state, Level::Unknown)?;
            let edges = laws::edges(self.problem, &state);
            for (law, test) in &mut tests {
                if let Some(message) = test(&state, &edges) {
                    self.record(survey, *law, id, None, || message);
                }
            }
            let h = survey.estimates[id as usize];
            if h != 0 && survey.distances[id as usize] == 0 {
                self.record(survey, Law::ZeroAtGoals, id, Some((h, 0)), || {
                    format!("h is {} at this goal, not 0", self.text(h))
                });
            }
            let mut steep = None;
            for (played, cost) in edges {
                let next = self.discover(survey, played, id, run.budget())?;
                survey.graph.add(id, next, cost)?;
                if h > cost.saturating_add(survey.estimates[next as usize]) {
                    steep.get_or_insert((next, cost));
                }
            }
            if let Some((next, cost)) = steep {
                let (after, step) =
                    (survey.estimates[next as usize], self.move_between(survey, id, next));
                self.record(survey, Law::Consistent, id, Some((h, cost + after)), || {
                    let [h, cost, after] = [h, cost, after].map(|number| self.text(number));
                    format!(
                        "h is {h} here, but the move {step} costs {cost} and leaves h at {after}"
                    )
                });
            }
            id += 1;
        }
        Ok(())
    }

    fn discover(
        &self,
        survey: &mut Survey<P::State>,
        state: P::State,
        parent: Id,
        budget: &Budget,
    ) -> Result<Id, Stop> {
        let (id, is_new) = survey.table.insert(self.problem.canonical(state.clone()), budget)?;
        if is_new {
            let state = &survey.table.states()[id as usize];
            survey.parents.push(parent);
            survey.estimates.push((self.heuristic)(state));
            survey.distances.push(if self.problem.is_goal(state) { 0 } else { Cost::MAX });
        }
        let stored: &P::State = &survey.table.states()[id as usize];
        // An `Eq` that ignores a part of the state makes a symmetry too, but hides that it does. So
        // among the first states, equal ones are compared as well.
        let is_changed: bool = *stored != state;
        if is_changed || (!is_new && survey.parents.len() < laws::ALL_PAIRS && !survey.is_spoiled())
        {
            let difference: Option<String> = alike::difference(self.problem, &state, stored);
            survey.has_symmetry |= is_changed || difference.is_some();
            difference
                .into_iter()
                .for_each(|message| self.record(survey, Law::Symmetry, id, None, || message));
        }
        Ok(id)
    }

    fn judge_dominance(
        &self,
        survey: &mut Survey<P::State>,
        breaches: Breaches<P>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (states, profits) = (survey.table.states(), self.problem.profits());
        let is_goal = |id: usize| self.problem.is_goal(&states[id]);
        let left = |id: Id| profits.map_or(0, |profits| profits.left(&states[id as usize]));
        let standings =
            dominance::standings(&survey.graph, &survey.distances, &is_goal, &left, budget)?;
        for (a, b) in breaches(self.problem, states, &standings, budget)? {
            let other = (format!("{:?}", survey.table.states()[b as usize]), standings[b as usize]);
            self.record(survey, Law::Dominance, a, None, || {
                dominance::message(
                    standings[a as usize],
                    other,
                    &|cost| self.text(cost),
                    profits.is_some(),
                )
            });
        }
        Ok(())
    }

    fn judge_pruning(
        &self,
        survey: &mut Survey<P::State>,
        pruned: &P,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for id in 0..survey.distances.len() {
            budget.check_clock(Instant::now())?;
            let (state, least) = (survey.table.states()[id].clone(), survey.distances[id]);
            let (all, kept) = (laws::edges(self.problem, &state), laws::edges(pruned, &state));
            if !kept.iter().all(|edge| all.contains(edge)) {
                self.record(survey, Law::Pruning, id as Id, None, || {
                    "pruning adds a move here".into()
                });
                continue;
            }
            let mut best: Cost = if self.problem.is_goal(&state) { 0 } else { Cost::MAX };
            for (next, cost) in kept {
                let (next, _) = survey.table.insert(self.problem.canonical(next), budget)?;
                let rest: Option<&Cost> = survey.distances.get(next as usize);
                best = best.min(rest.map_or(Cost::MAX, |rest| rest.saturating_add(cost)));
            }
            if best > least {
                self.record(survey, Law::Pruning, id as Id, None, || {
                    format!("the true cost to a goal is {}, but pruning leaves no move that keeps to it", self.text(least))
                });
            }
        }
        Ok(())
    }

    /// Tests admissibility, and returns the mean of h over the distance. In a part of the graph,
    /// distances can only be too large, so an estimate above one is still wrong.
    fn judge_estimates(&self, survey: &mut Survey<P::State>, is_exact: bool) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0_u64);
        for id in 0..survey.distances.len() {
            let (h, distance) = (survey.estimates[id], survey.distances[id]);
            if h > distance {
                let bound = if is_exact { "" } else { "at most " };
                self.record(survey, Law::Admissible, id as Id, Some((h, distance)), || {
                    format!(
                        "h is {} here, but the true cost to a goal is {bound}{}",
                        self.text(h),
                        self.text(distance)
                    )
                });
            }
            if distance != 0 && distance != Cost::MAX && h != DEAD_END {
                (sum, count) = (sum + h as f64 / distance as f64, count + 1);
            }
        }
        (count > 0).then(|| sum / count as f64)
    }

    fn record(
        &self,
        survey: &mut Survey<P::State>,
        law: Law,
        id: Id,
        numbers: Option<(Cost, Cost)>,
        message: impl FnOnce() -> String,
    ) {
        if let Some(earlier) = survey.findings.iter_mut().find(|finding| finding.law == law) {
            earlier.count += 1;
            return;
        }
        let path = lineage(id, |id| survey.parents[id as usize]);
        let moves: Vec<String> =
            self.names(&mut path.map(|id| &survey.table.states()[id as usize]));
        let state = (self.describe)(&survey.table.states()[id as usize]);
        survey.findings.push(Finding { law, message: message(), state, moves, numbers, count: 1 });
    }

    /// The moves along stored states, as they are played from the true start.
    fn names(&self, path: &mut dyn Iterator<Item = &P::State>) -> Vec<String> {
        let (problem, first) = (self.problem, path.next());
        let mut at = problem
            .starts()
            .into_iter()
            .find(|start| Some(&problem.canonical(start.clone())) == first);
        let mut names: Vec<String> = Vec::new();
        for stored in path {
            let played = at.and_then(|at| cheapest_move(problem, &at, stored));
            names.push(
                played
                    .as_ref()
                    .map_or("?".into(), |played| MoveName(&played.step, &played.next).to_string()),
            );
            at = Some(played.map_or_else(|| stored.clone(), |played| played.next));
        }
        names
    }

    fn move_between(&self, survey: &Survey<P::State>, from: Id, to: Id) -> String {
        let states = survey.table.states();
        let found = cheapest_move(self.problem, &states[from as usize], &states[to as usize]);
        found.map_or("?".into(), |played| MoveName(&played.step, &played.next).to_string())
    }

    fn text(&self, cost: Cost) -> String {
        if cost == DEAD_END { "DEAD_END".into() } else { cost_text(cost, self.problem.cost_unit()) }
    }
}

impl<S> Survey<S> {
    /// With either of these faults the states cannot be told apart or counted, and may never end.
    fn is_spoiled(&self) -> bool {
        self.findings.iter().any(|finding| matches!(finding.law, Law::Hash | Law::Repeatable))
    }
}
