//! The report of one search, as text and JSON. Every question that has solutions writes them so.

use std::rc::Rc;

use super::story::{named, separator};
use super::write::{Object, cost_value, stopped};
use super::{Agreement, Output, Row, Status, Summary, duration};
use crate::input::Stated;
use crate::problem::cost_text;
use crate::{Cost, Guarantee, Model, Outcome, Problem, Report, Stats, Stop};

/// A report whose moves are names, with what it takes to print it.
pub(crate) struct Printed {
    pub report: Report<(), Rc<str>>,
    pub unit: Cost,
    separator: &'static str,
}

impl Printed {
    pub fn new<P: Problem>(model: &Model<P>, report: &Report<P::State, P::Move>) -> Self {
        let report = report.map(|solution| named(model, solution));
        Self { report, unit: model.problem().cost_unit().max(1), separator: separator(model) }
    }

    pub fn cost_text(&self, cost: Cost) -> String {
        cost_text(cost, self.unit)
    }

    /// How the search ended, in a few words.
    pub fn result(&self) -> String {
        match &self.report.outcome {
            Outcome::Solved(solution) => format!("cost {}", self.cost_text(solution.cost)),
            Outcome::Unsolvable => "unsolvable".into(),
            Outcome::Stopped(stop) => stopped(*stop),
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
        if !is_equal && may_be_dearer && found > stated && found.is_finite() {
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
            Outcome::Stopped(_) => {
                return out.field("result", &(self.result() + ": it may or may not be solvable"));
            }
        };
        let promise: &str = match self.report.guarantee {
            Guarantee::LeastCost => "the least possible",
            Guarantee::FewestMoves => "the fewest moves, not always the least cost",
            Guarantee::Bounded => "within --weight times the least",
            Guarantee::None => "may not be the least",
        };
        let agrees: bool = agreement == Some(Agreement::Agrees);
        let stated: &str = if agrees { "; it agrees with the file" } else { "" };
        out.moves("moves", &solution.moves, self.separator);
        out.field("cost", &format!("{} ({promise}{stated})", self.cost_text(solution.cost)));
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
        Row { engine: engine.into(), result: self.result(), count, time, ..Row::default() }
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
    }

    pub fn bare(&self, unsolvable: &str) -> Option<String> {
        match &self.report.outcome {
            Outcome::Solved(solution) => Some(self.cost_text(solution.cost)),
            Outcome::Unsolvable => Some(unsolvable.into()),
            Outcome::Stopped(_) => None,
        }
    }
}
