//! Choosing the format that was asked for, for an answer alone or in a batch.

use std::io;

use super::Failure;
use super::options::{Format, Options};
use crate::query::write::csv::Sheet;
use crate::query::write::{Output, json, judge, rows, text};
use crate::query::{Answer, Label, Question, Status, Summary};

/// Room for an engine's name in a batch's table.
const ENGINE_WIDTH: usize = 14;

/// In a comparison of more instances than this, the rows would bury the summary.
const MAX_LISTED: usize = 20;

/// A format, with what it needs to know beforehand.
pub(super) enum Printer {
    Text {
        question: Question,
        engine_width: usize,
    },
    /// Text with no rows.
    SummaryOnly,
    Json,
    Csv(Sheet),
    /// It holds the judge's word for no solution.
    Judge(&'static str),
}

impl Printer {
    /// The printer for the instances that have these labels.
    pub fn new(
        options: &Options,
        unsolvable: &'static str,
        labels: &[&Label],
    ) -> Result<Self, Failure> {
        let question = options.question();
        Ok(match options.format {
            Format::Text if options.has_scores() && labels.len() > MAX_LISTED => Self::SummaryOnly,
            Format::Text => {
                let heuristics = options.heuristic.iter().map(|name| name.len() + " ()".len());
                let longest = heuristics.max().filter(|_| options.heuristic.len() > 1);
                Self::Text { question, engine_width: ENGINE_WIDTH + longest.unwrap_or(0) }
            }
            Format::Json => Self::Json,
            Format::Csv => {
                Self::Csv(Sheet::new(question, labels).ok_or_else(|| no_rows("--check"))?)
            }
            Format::Judge => Self::Judge(unsolvable),
        })
    }

    pub fn status(&self, summary: &Summary) -> Status {
        if let Self::Judge(_) = self { judge::status(summary) } else { summary.status }
    }

    pub fn alone(
        &self,
        out: &mut Output<'_>,
        label: &Label,
        answer: &Answer<'_>,
    ) -> io::Result<()> {
        match self {
            Self::Text { .. } | Self::SummaryOnly => text::answer(out, label, answer),
            Self::Json | Self::Csv(_) => {
                self.header(out)?;
                self.in_batch(out, label, Some(answer))
            }
            Self::Judge(unsolvable) => judge::answer(answer, unsolvable)
                .map_or(Ok(()), |line| writeln!(out.sink, "{line}")),
        }
    }

    /// What comes before the first instance of a batch.
    pub fn header(&self, out: &mut Output<'_>) -> io::Result<()> {
        match self {
            Self::Text { question, engine_width } => rows::header(out, *question, *engine_width),
            Self::Csv(sheet) => sheet.header(out.sink),
            _ => Ok(()),
        }
    }

    /// One instance of a batch. It has no answer if it gave an error.
    pub fn in_batch(
        &self,
        out: &mut Output<'_>,
        label: &Label,
        answer: Option<&Answer<'_>>,
    ) -> io::Result<()> {
        match (self, answer) {
            (&Self::Text { engine_width, .. }, Some(answer)) => {
                rows::answer(out, label, answer, engine_width)
            }
            (&Self::Text { engine_width, .. }, None) => rows::error(out, label, engine_width),
            (Self::Json, Some(answer)) => json::answer(out.sink, label, answer),
            (Self::Json, None) | (Self::SummaryOnly, _) => Ok(()),
            (Self::Csv(sheet), _) => sheet.rows(out.sink, label, answer),
            (Self::Judge(unsolvable), _) => {
                let line = answer.and_then(|answer| judge::answer(answer, unsolvable));
                writeln!(out.sink, "{}", line.as_deref().unwrap_or(judge::UNKNOWN))
            }
        }
    }
}

/// Refuses CSV for an option whose answer is not a table.
pub(super) fn no_rows(option: &str) -> Failure {
    Failure::usage(format!("{option} has no rows for --format csv; use --format json"))
}
