//! Choosing the format that was asked for, for an answer alone or in a batch.

use std::io;

use super::options::Format;
use crate::query::write::{Output, json, judge, rows, text};
use crate::query::{Answer, Label, Status, Summary};

#[derive(Clone, Copy)]
pub(super) struct Printer {
    pub format: Format,
    /// The judge's word for no solution.
    pub unsolvable: &'static str,
}

impl Printer {
    pub fn status(self, summary: &Summary) -> Status {
        if self.format == Format::Judge { judge::status(summary) } else { summary.status }
    }

    pub fn alone(self, out: &mut Output<'_>, label: &Label, answer: &Answer<'_>) -> io::Result<()> {
        match self.format {
            Format::Text => text::answer(out, label, answer),
            Format::Json => json::answer(out.sink, label, answer),
            Format::Judge => judge::answer(answer, self.unsolvable)
                .map_or(Ok(()), |line| writeln!(out.sink, "{line}")),
        }
    }

    /// One instance of a batch. It has no answer if it gave an error.
    pub fn in_batch(
        self,
        out: &mut Output<'_>,
        label: &Label,
        answer: Option<&Answer<'_>>,
    ) -> io::Result<()> {
        match (self.format, answer) {
            (Format::Text, Some(answer)) => rows::answer(out, label, answer),
            (Format::Text, None) => rows::error(out, label),
            (Format::Json, Some(answer)) => json::answer(out.sink, label, answer),
            (Format::Json, None) => Ok(()),
            (Format::Judge, _) => {
                let line = answer.and_then(|answer| judge::answer(answer, self.unsolvable));
                writeln!(out.sink, "{}", line.as_deref().unwrap_or(judge::UNKNOWN))
            }
        }
    }
}
