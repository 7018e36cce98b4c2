//! A batch as a table: a header, a row for each record, and a line of totals.

use std::io;
use std::time::Duration;

use super::Output;
use super::layout::duration;
use super::text::gap;
use crate::query::all_best::AllBest;
use crate::query::answer::Records;
use crate::query::search::Search;
use crate::query::summary::Agreement;
use crate::query::{Answer, Label, Question, Status, Summary};
use crate::render::text::{Ink, printable};

pub(crate) fn header(out: &mut Output<'_>, question: Question, width: usize) -> io::Result<()> {
    let count = match success(question) {
        "solved" => "expanded",
        "best" => "moves",
        _ => "states",
    };
    let header = columns(["instance", "engine", "result", count, "time", "file", "title"], width);
    writeln!(out.sink, "{}", (out.paint)(&header, Ink::Heading))
}

pub(crate) fn answer(
    out: &mut Output<'_>,
    label: &Label,
    answer: &Answer<'_>,
    width: usize,
) -> io::Result<()> {
    let number = label.number.to_string();
    let title = title(label);
    let file = match answer.summary.agreement {
        None => "-",
        Some(Agreement::Agrees) => "agrees",
        Some(Agreement::Dearer) => "dearer",
        Some(Agreement::Differs) => "DIFFERS",
    };
    let mut row = |engine: &str, result: &str, count: u64, time: Option<Duration>, below: &str| {
        let (count, time) = (count.to_string(), time.map_or("-".into(), duration));
        let row = columns([&number, engine, result, &count, &time, file, &title], width);
        write!(out.sink, "{row}\n{below}")
    };
    let mut search_row = |one: &Search| {
        let below = remark(one).map_or(String::new(), |remark| format!("{:10}{remark}\n", ""));
        row(&one.name, &one.result(), one.expanded, Some(one.time), &below)
    };
    match &answer.records {
        Records::Searches { searches, failed, .. } => {
            searches.iter().try_for_each(search_row)?;
            failed.iter().try_for_each(|(who, _)| row(&who.to_string(), "error", 0, None, ""))
        }
        Records::Ranking(ranks) => ranks.iter().try_for_each(&mut search_row),
        Records::Explorations(all) => all.iter().try_for_each(|one| {
            row(one.algo, &one.ending.to_string(), one.states, Some(one.time), "")
        }),
        Records::Check(check) => {
            let below = if check.findings.is_empty() { "" } else { &printable(&check.text) };
            row("-", check.status, check.states, None, below)
        }
        Records::Hardest(one) => {
            row("-", &one.ending.to_string(), one.states, Some(one.time), &printable(&one.text()))
        }
        Records::Judged(one) => {
            let below = format!("{:10}{}\n", "", printable(&one.result()));
            row("-", &one.status.to_string(), one.moves.len() as u64, None, &below)
        }
        Records::Distances(all) => {
            let all = all.totals.get();
            row("-", &all.ending.to_string(), all.states as u64, Some(all.time), "")
        }
    }
}

/// The row of an instance that gave an error and no answer.
pub(crate) fn error(out: &mut Output<'_>, label: &Label, width: usize) -> io::Result<()> {
    let number = label.number.to_string();
    writeln!(out.sink, "{}", columns([&number, "-", "error", "", "", "", &title(label)], width))
}

fn title(label: &Label) -> String {
    let details = label.details.iter().map(|(key, value)| format!("({key} {value})"));
    let parts = label.file.iter().chain(&label.title).cloned().chain(details);
    printable(&Vec::from_iter(parts).join(" "))
}

/// What there is to say of a search beyond its row.
fn remark(search: &Search) -> Option<String> {
    match &search.all_best {
        Some(AllBest {
            solutions: Some(solutions), states_on_best: Some(states @ 1..), ..
        }) => Some(format!("solutions {solutions}, on {states} states")),
        _ => gap(search),
    }
}

/// Rows are printed before the later ones are known, so the columns have fixed widths. That of
/// the engine is `width`.
fn columns([number, engine, result, count, time, file, title]: [&str; 7], width: usize) -> String {
    format!("{number:>8}  {engine:width$}  {result:22}  {count:>10}  {time:>8}  {file:7}  {title}")
        .trim_end()
        .to_owned()
}

/// The word for an instance that went well.
fn success(question: Question) -> &'static str {
    match question {
        Question::Explore | Question::Distances | Question::Hardest => "complete",
        Question::Moves(_) => "best",
        Question::Check => "passed",
        _ => "solved",
    }
}

/// How many of the `instances` ended each way. Those with no summary were not begun.
pub(crate) fn totals(
    ended: &[Summary],
    instances: usize,
    question: Question,
    time: Duration,
) -> String {
    let count = |status| ended.iter().filter(|one| one.status == status).count();
    let (time, success) = (duration(time), success(question));
    let (settled, stopped) = (count(Status::Success), count(Status::Stopped));
    let mut text =
        format!("{instances} instances in {time}: {settled} {success}, {stopped} stopped");
    for (count, word) in [
        (count(Status::Unsolvable), "unsolvable"),
        (count(Status::BadInput) + count(Status::Wrong), "failed"),
        (instances - ended.len(), "not begun"),
    ] {
        if count > 0 {
            text += &format!(", {count} {word}");
        }
    }
    let compared = Vec::from_iter(ended.iter().filter_map(|one| one.agreement));
    if !compared.is_empty() {
        let agree = compared.iter().filter(|&&one| one == Agreement::Agrees).count();
        text += &format!("; {agree} of {} agree with the file", compared.len());
    }
    text
}
