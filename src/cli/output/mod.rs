//! Results, in each format.

mod board;
mod json;
mod rows;
mod text;

use std::time::Duration;

pub(super) use self::board::painted;
pub(super) use self::json::json;
pub(super) use self::rows::{Tally, failed_row, header, rows};
pub(super) use self::text::{comparison, text};
use super::done::{Done, Work};
use super::options::Format;
use super::task::NamedReport;
use super::{Failure, Status, console};
use crate::problem::cost_text;
use crate::{About, CheckReport, Cost, Exploration, Guarantee, Outcome, Stop, Verdict};

/// All that one instance adds to the output.
pub(super) struct Block {
    pub text: String,
    pub errors: Vec<String>,
    pub status: Status,
    pub stop: Option<Stop>,
    pub tally: Tally,
}

impl Block {
    pub fn print(&self) -> Result<(), Failure> {
        console::print(&self.text)?;
        self.errors.iter().for_each(|error| console::error(error));
        Ok(())
    }
}

/// Stands for a missing answer in a judge's batch, so that lines and instances stay in step.
pub(super) const NO_ANSWER: &str = "?\n";

pub(super) fn engine_list(engines: &[About], heuristics: &[&str], format: Format) -> String {
    let auto = About::new("auto", Guarantee::LeastCost, "statesearch").exploring();
    let engines = [&[auto], engines].concat();
    if format == Format::Json {
        json::engine_list(&engines)
    } else {
        text::engine_list(&engines, heuristics)
    }
}

/// The bare answer.
pub(super) fn judge(done: &Done, unsolvable: &str, is_batch: bool) -> String {
    let answer = match &done.work {
        Work::Check(report) => Some(verdict(report).to_owned()),
        _ if done.stop().is_some() => None,
        Work::Explore(all) => all
            .iter()
            .find(|one| one.stopped.is_none())
            .map(|complete| complete.states().to_string()),
        Work::Solve(_) => done.best().map(|best| {
            best.report.cost().map_or(unsolvable.into(), |cost| cost_text(cost, done.cost_unit))
        }),
    };
    answer.map_or(if is_batch { NO_ANSWER } else { "" }.into(), |answer| answer + "\n")
}

/// How a search ended, in a few words.
pub(super) fn result(report: &NamedReport, unit: Cost) -> String {
    match &report.outcome {
        Outcome::Solved(solution) => format!("cost {}", cost_text(solution.cost, unit)),
        Outcome::Unsolvable => "unsolvable".into(),
        Outcome::Stopped(stop) => stopped(*stop),
    }
}

fn stopped(stop: Stop) -> String {
    format!("stopped ({stop})")
}

fn completion(exploration: &Exploration) -> String {
    exploration.stopped.map_or("complete".into(), stopped)
}

fn verdict(report: &CheckReport) -> &'static str {
    match report.verdict() {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::Stopped(_) => "stopped",
    }
}

/// A time, to about three digits.
fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds >= 1.0 => (seconds, "s"),
        seconds if seconds >= 1e-3 => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
