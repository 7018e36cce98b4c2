//! An answer in the format that was asked for, alone or as a part of a batch.

use super::console::paint;
use super::options::Format;
use crate::query::{Agreement, Answer, Label, Output, Question, Status, Summary, duration};
use crate::render::text::{Ink, printable};

/// Stands for a missing answer in a judge's batch, so that lines and instances stay in step.
const NO_ANSWER: &str = "?";

#[derive(Clone, Copy)]
pub(super) struct Printer {
    pub format: Format,
    /// The judge's word for no solution.
    pub unsolvable: &'static str,
}

impl Printer {
    /// To a judge, "no solution", or none within a cap, is an answer like any other.
    pub fn status(self, summary: &Summary) -> Status {
        match summary.status {
            Status::Unsolvable if self.format == Format::Judge => Status::Success,
            Status::Stopped if self.format == Format::Judge && summary.is_over_cap => {
                Status::Success
            }
            status => status,
        }
    }

    pub fn alone(self, answer: &dyn Answer, out: &mut Output<'_>) {
        match self.format {
            Format::Text => answer.text(out),
            Format::Json => answer.json(out),
            Format::Judge => {
                answer.bare(self.unsolvable).into_iter().for_each(|bare| out.put(&(bare + "\n")));
            }
        }
    }

    pub fn batch_header(self, question: Question) -> String {
        let count: &str = if question.success() == "solved" { "expanded" } else { "states" };
        let header = row(["instance", "engine", "result", count, "time", "file", "title"]);
        if self.format == Format::Text {
            paint(&header, Ink::Heading) + "\n"
        } else {
            String::new()
        }
    }

    /// One instance of a batch. It has no answer if it gave an error.
    pub fn in_batch(self, label: &Label, answer: Option<&dyn Answer>, out: &mut Output<'_>) {
        let number: String = label.number.to_string();
        match (self.format, answer) {
            (Format::Text, Some(answer)) => rows(label, answer, out),
            (Format::Text, None) => out.put(&(row([&number, "-", "error", "", "", "", ""]) + "\n")),
            (Format::Json, _) => answer.into_iter().for_each(|answer| answer.json(out)),
            (Format::Judge, _) => {
                let bare = answer.and_then(|answer| answer.bare(self.unsolvable));
                out.put(&(bare.unwrap_or(NO_ANSWER.into()) + "\n"));
            }
        }
    }
}

fn rows(label: &Label, answer: &dyn Answer, out: &mut Output<'_>) {
    let details = label.details.iter().map(|(key, value)| format!("({key} {value})"));
    let title = printable(&Vec::from_iter(label.title.iter().cloned().chain(details)).join(" "));
    let file: &str = match answer.summary().agreement {
        None => "-",
        Some(Agreement::Agrees) => "agrees",
        Some(Agreement::Dearer) => "dearer",
        Some(Agreement::Differs) => "DIFFERS",
    };
    for one in answer.rows() {
        let (number, count) = (label.number.to_string(), one.count.to_string());
        let time: String = one.time.map_or("-".into(), duration);
        out.put(&row([&number, &one.engine, &one.result, &count, &time, file, &title]));
        out.put(&format!("\n{}", one.details));
    }
}

/// Rows are printed before the later ones are known, so the columns have fixed widths.
fn row([number, engine, result, count, time, file, title]: [&str; 7]) -> String {
    format!("{number:>8}  {engine:14}  {result:22}  {count:>10}  {time:>8}  {file:7}  {title}")
        .trim_end()
        .to_owned()
}
