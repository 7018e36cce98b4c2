//! The report of one search, as text and JSON. Every question that has solutions writes them so.

use std::rc::Rc;

use super::playback::{NamedSolution, named, separator};
use super::write::{Object, cost_value, stopped};
use super::{Agreement, Output, Row, Status, Summary, duration};
use crate::input::Stated;
use crate::problem::cost_text;
use crate::{Cost, Guarantee, Model, Outcome, Problem, Report, Stats, Stop};

/// A report whose moves are names, with what it takes to print it.
pub(crate) struct Printed {
    pub report: Report<(), Rc<str>>,
    pub unit: Cost,
    pub separator: &'static str,
}

impl Printed {
    pub fn new<P: Problem>(model: &Model<P>, report: &Report<P::State, P::Move>) -> Self {
        let report = report.map(|solution| named(model, solution));
        Self { report, unit: model.problem().cost_unit().max(1), separator: separator(model) }
    }

    /// The same, for a question that has a search of its own.
    pub fn of_question<P: Problem>(model: &Model<P>, report: &Report<P::State, P::Move>) -> Self {
        let mut printed: Self = Self::new(model, report);
        printed.report.heuristic = model.trusted_heuristic();
        printed
    }

    pub fn cost_text(&self, cost: Cost) -> String {
        cost_text(cost, self.unit)
    }

    /// What the puzzle counts.
    pub fn measure(&self) -> &'static str {
        if self.report.is_profit { "profit" } else { "cost" }
    }

    /// How the search ended, in a few words.
    pub fn result(&self) -> String {
        match &self.report.outcome {
            Outcome::Solved(solution) => {
                format!("{} {}", self.measure(), self.cost_text(solution.cost))
            }
            Outcome::Unsolvable => "unsolvable".into(),
            Outcome::Stopped(stop) => stopped(*stop),
        }
    }

    /// What a stopped search has to show, if anything.
    pub fn gap(&self) -> Option<String> {
        let side: &str = if self.report.is_profit { "most" } else { "least" };
        let bound =
            self.report.bound.map(|bound| format!("is at {side} {}", self.cost_text(bound)));
        match (self.report.best.as_ref().map(|best| self.cost_text(best.cost)), bound) {
            _ if self.stop() == Some(Stop::MaxCost) => None,
            (Some(best), Some(bound)) => Some(format!("best found {best}; the optimum {bound}")),
            (Some(best), None) => Some(format!("best found {best}")),
            (None, bound) => Some(format!("none found; the optimum, if there is one, {}", bound?)),
        }
    }

    pub fn stop(&self) -> Option<Stop> {
        if let Outcome::Stopped(stop) = self.report.outcome { Some(stop) } else { None }
    }

    pub fn summary(&self) -> Summary {
        match self.report.outcome {
            Outcome::Unsolvable => Summary { status: Status::Unsolvable, ..Summary::default() },
            _ => Summary::new(self.stop()),
        }
    }

    /// Adds to `summary` how the result compares with the optimum that the file states.
    pub fn compare_with_file(&self, stated: Stated, summary: &mut Summary) {
        let Some(stated) = stated.optimum.filter(|_| self.stop().is_none()) else { return };
        let found: f64 =
            self.report.cost().map_or(f64::INFINITY, |cost| cost as f64 / self.unit as f64);
        // Files round their lengths to six digits.
        let is_equal: bool = found == stated
            || (stated.is_finite() && (found - stated).abs() <= (stated * 1e-5).max(0.01));
        let may_be_dearer: bool = self.report.guarantee != Guarantee::LeastCost;
        if !is_equal
            && may_be_dearer
            && (found > stated) != self.report.is_profit
            && found.is_finite()
        {
            summary.agreement = summary.agreement.max(Some(Agreement::Dearer));
        } else {
            let said = if stated.is_finite() { stated.to_string() } else { "unsolvable".into() };
            let (engine, result) = (self.report.engine, self.result());
            let difference = || format!("{engine} gives {result}, but the file says {said}");
            summary.compare_with_file((!is_equal).then(difference));
        }
    }

    /// The moves and their cost, or why there are none.
    pub fn outcome(&self, out: &mut Output<'_>, agreement: Option<Agreement>) {
        let solution = match &self.report.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => {
                return out.field("result", "unsolvable: no sequence of moves reaches a goal");
            }
            Outcome::Stopped(Stop::MaxCost) => {
                return out.field("result", &(self.result() + ": no solution costs so little"));
            }
            Outcome::Stopped(_) => {
                self.report.best.iter().for_each(|best| self.moves(out, best));
                let known: String = self.gap().unwrap_or("it may or may not be solvable".into());
                return out.field("result", &format!("{}: {known}", self.result()));
            }
        };
        let promise: &str = match (self.report.guarantee, self.report.is_profit) {
            (Guarantee::LeastCost, false) => "the least possible",
            (Guarantee::LeastCost, true) => "the greatest possible",
            (_, true) => "may not be the greatest",
            (Guarantee::FewestMoves, _) => "the fewest moves, not always the least cost",
            (Guarantee::Bounded, _) => "within --weight times the least",
            (Guarantee::None, _) => "may not be the least",
        };
        let agrees: bool = agreement == Some(Agreement::Agrees);
        let stated: &str = if agrees { "; it agrees with the file" } else { "" };
        self.moves(out, solution);
        out.field(
            self.measure(),
            &format!("{} ({promise}{stated})", self.cost_text(solution.cost)),
        );
    }

    pub fn moves(&self, out: &mut Output<'_>, solution: &NamedSolution) {
        out.moves("moves", &solution.moves, self.separator);
    }

    /// The engine, and the work that it did.
    pub fn counters(&self, out: &mut Output<'_>) {
        let Report { engine, heuristic, reason, stats, .. } = self.report;
        let heuristic = heuristic.map(|name| format!(", with the {name} heuristic"));
        out.field("engine", &format!("{engine}{}", heuristic.unwrap_or_default()));
        reason.iter().for_each(|reason| out.field("because", reason));
        out.field("expanded", &stats.expanded.to_string());
        out.field("generated", &stats.generated.to_string());
        stats.stored.iter().for_each(|stored| out.field("stored", &stored.to_string()));
        out.field("time", &duration(stats.time));
        if !stats.setup_time.is_zero() {
            out.field("set-up", &duration(stats.setup_time));
        }
    }

    pub fn row(&self) -> Row {
        let Report { engine, stats, .. } = self.report;
        let (count, time) = (stats.expanded, Some(stats.time));
        let details: String = self.gap().map_or(String::new(), |gap| format!("{:10}{gap}\n", ""));
        Row { engine: engine.into(), result: self.result(), count, time, details }
    }

    pub fn json(&self, json: &mut Object<'_, '_>) {
        let report = &self.report;
        let status: &str = match report.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::Stopped(_) => "stopped",
        };
        json.field("algo", report.engine);
        json.field("status", status);
        json.field("cost", report.cost().map(|cost| cost_value(cost, self.unit)));
        match report.solution() {
            Some(solution) => json.list("moves", solution.moves.iter().map(|name| &**name)),
            None => json.field("moves", ()),
        }
        let Stats { expanded, generated, stored, time, setup_time } = report.stats;
        json.field("guarantee", report.guarantee.to_string());
        json.field("expanded", expanded);
        json.field("generated", generated);
        json.field("stored", stored);
        json.field("seconds", time.as_secs_f64());
        json.field("setup_seconds", setup_time.as_secs_f64());
        json.field("heuristic", report.heuristic);
        json.reason(self.stop());
        if let Some(best) = &report.best {
            json.field("best_cost", cost_value(best.cost, self.unit));
            json.list("best_moves", best.moves.iter().map(|name| &**name));
        }
        report.bound.iter().for_each(|&bound| json.field("bound", cost_value(bound, self.unit)));
    }

    pub fn bare(&self, unsolvable: &str) -> Option<String> {
        match &self.report.outcome {
            Outcome::Solved(solution) => Some(self.cost_text(solution.cost)),
            Outcome::Unsolvable | Outcome::Stopped(Stop::MaxCost) => Some(unsolvable.into()),
            Outcome::Stopped(_) => None,
        }
    }
}
