//! A batch, for people: a row for each instance as it finishes, and a summary.

use std::time::Duration;

use anstyle::Style;

use super::{completion, duration, result, verdict};
use crate::cli::Status;
use crate::cli::console::paint;
use crate::cli::done::{Agreement, Done, Work};
use crate::render::text::printable;

/// Rows are printed before the later ones are known, so the columns have fixed widths.
fn row([number, engine, result, count, time, file, title]: [&str; 7]) -> String {
    format!("{number:>8}  {engine:14}  {result:22}  {count:>10}  {time:>8}  {file:7}  {title}")
        .trim_end()
        .to_owned()
}

pub(in crate::cli) fn header(is_solving: bool) -> String {
    let count = if is_solving { "expanded" } else { "states" };
    paint(
        &row(["instance", "engine", "result", count, "time", "file", "title"]),
        Style::new().bold(),
    ) + "\n"
}

pub(in crate::cli) fn failed_row(number: usize) -> String {
    row([&number.to_string(), "-", "error", "", "", "", ""]) + "\n"
}

pub(in crate::cli) fn rows(done: &Done) -> String {
    let details = done.label.details.iter().map(|(key, value)| format!("({key} {value})"));
    let title =
        printable(&Vec::from_iter(done.label.title.iter().cloned().chain(details)).join(" "));
    let file = match done.agreement {
        None => "-",
        Some(Agreement::Agrees) => "agrees",
        Some(Agreement::Dearer) => "dearer",
        Some(Agreement::Differs) => "DIFFERS",
    };
    let line = |engine: &str, result: &str, count: u64, time: Option<Duration>| {
        let time = time.map_or("-".into(), duration);
        row([
            &done.label.number.to_string(),
            engine,
            result,
            &count.to_string(),
            &time,
            file,
            &title,
        ]) + "\n"
    };
    match &done.work {
        Work::Solve(answers) => {
            let reports = answers.iter().map(|answer| &answer.report);
            reports
                .map(|one| {
                    line(
                        one.engine,
                        &result(one, done.cost_unit),
                        one.stats.expanded,
                        Some(one.stats.time),
                    )
                })
                .collect()
        }
        Work::Explore(all) => all
            .iter()
            .map(|one| line(one.engine, &completion(one), one.states(), Some(one.stats.time)))
            .collect(),
        Work::Check(report) if report.findings.is_empty() => {
            line("-", verdict(report), report.states, None)
        }
        Work::Check(report) => {
            line("-", verdict(report), report.states, None) + &printable(&report.to_string())
        }
    }
}

/// The counts of a summary.
#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Tally {
    pub settled: usize,
    pub unsolvable: usize,
    pub stopped: usize,
    pub failed: usize,
    pub agree: usize,
    pub differ: usize,
}

impl Tally {
    pub fn of(done: &Done) -> Self {
        let mut tally = Self {
            agree: usize::from(done.agreement == Some(Agreement::Agrees)),
            differ: usize::from(done.agreement > Some(Agreement::Agrees)),
            ..Self::default()
        };
        *match done.status() {
            Status::Success => &mut tally.settled,
            Status::Unsolvable => &mut tally.unsolvable,
            Status::Stopped => &mut tally.stopped,
            Status::BadInput | Status::Wrong => &mut tally.failed,
        } = 1;
        tally
    }

    pub fn add(&mut self, other: Self) {
        self.settled += other.settled;
        self.unsolvable += other.unsolvable;
        self.stopped += other.stopped;
        self.failed += other.failed;
        self.agree += other.agree;
        self.differ += other.differ;
    }

    /// `success` is the word for an instance that went well.
    pub fn summary(&self, instances: usize, success: &str, time: Duration) -> String {
        let Self { settled, unsolvable, stopped, failed, agree, differ } = *self;
        let mut text = format!(
            "{instances} instances in {}: {settled} {success}, {stopped} stopped",
            duration(time)
        );
        let others = [
            (unsolvable, "unsolvable"),
            (failed, "failed"),
            (instances - settled - unsolvable - stopped - failed, "not begun"),
        ];
        text.extend(
            others
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, word)| format!(", {count} {word}")),
        );
        if agree + differ > 0 {
            text += &format!("; {agree} of {} agree with the file", agree + differ);
        }
        text
    }
}
