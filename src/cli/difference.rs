//! How a program's run differs from our answer, and the report of `--against`.

use std::io;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;

use super::program::{End, Ran};
use crate::generate::Case;
use crate::query::Status;
use crate::query::write::Output;
use crate::render::text::printable;

/// How much of a program's output is shown.
const SHOWN_CHARACTERS: usize = 200;
const SHOWN_TRACE_LINES: usize = 5;

/// An input on which a program fails. Its fields are those of the JSON.
#[derive(Serialize)]
pub(super) struct Difference {
    pub kind: &'static str,
    input: String,
    expected: String,
    got: String,
    moves: Option<Vec<Rc<str>>>,
    stderr: String,
    /// The kind, in words.
    #[serde(skip)]
    cause: String,
    #[serde(skip)]
    separator: &'static str,
}

impl Difference {
    /// `None` if the run gave our answer, or was cancelled. `unsolvable` is the judge's word.
    pub fn of(case: &Case, ran: &Ran, unsolvable: &str, time_limit: Duration) -> Option<Self> {
        let answer = case.answer.as_ref();
        let expected = answer.map_or(unsolvable, |answer| &answer.line);
        let (kind, cause) = match ran.end {
            End::Cancelled => return None,
            End::Exited(status) if !status.success() => ("crash", format!("a crash ({status})")),
            End::Exited(_) if ran.output == expected => return None,
            End::Exited(_) => ("wrong-answer", "a wrong answer".into()),
            End::OutOfTime => {
                ("hang", format!("a hang (over the time limit of {} s)", time_limit.as_secs_f64()))
            }
            End::TooMuchOutput => ("endless-output", "endless output".into()),
        };
        let trace = Vec::from_iter(ran.trace.lines().map(shortened));
        Some(Self {
            kind,
            input: case.input.clone(),
            expected: expected.into(),
            got: shortened(&ran.output),
            moves: answer.map(|answer| answer.moves.iter().map(|name| name[..].into()).collect()),
            stderr: trace[trace.len().saturating_sub(SHOWN_TRACE_LINES)..].join("\n"),
            cause,
            separator: answer.map_or("", |answer| answer.separator),
        })
    }

    fn write(&self, out: &mut Output<'_>) -> io::Result<()> {
        writeln!(out.sink, "{}", printable(&self.input))?;
        out.field("result", format!("differs: {}", self.cause))?;
        out.field("expected", &self.expected)?;
        let got = self.got.replace('\n', r"\n");
        out.field("got", if got.is_empty() { "no output" } else { &got })?;
        match &self.moves {
            Some(moves) => out.moves(moves, self.separator)?,
            None => out.field("moves", "none: no sequence of moves reaches a goal")?,
        }
        self.stderr.lines().try_for_each(|line| out.field("stderr", line))
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// What came of testing a program. Its fields are those of the JSON.
#[derive(Serialize)]
pub(super) struct Verdict {
    status: &'static str,
    #[serde(flatten)]
    difference: Option<Difference>,
    /// How many inputs were tried before any shrinking.
    tries: usize,
    seed: u64,
    /// Those that agreed.
    #[serde(skip)]
    sizes: RangeInclusive<usize>,
    #[serde(skip)]
    pub exit: Status,
}

impl Verdict {
    pub fn new(
        difference: Option<Difference>,
        is_stopped: bool,
        tries: usize,
        seed: u64,
        sizes: RangeInclusive<usize>,
    ) -> Self {
        let (status, exit) = match difference {
            Some(_) => ("differs", Status::Wrong),
            None if is_stopped => ("stopped", Status::Stopped),
            None => ("agrees", Status::Success),
        };
        Self { status, difference, tries, seed, sizes, exit }
    }

    pub fn write(&self, out: &mut Output<'_>) -> io::Result<()> {
        let Self { status, tries, .. } = self;
        if let Some(difference) = &self.difference {
            difference.write(out)?;
            out.field("tries", tries)?;
        } else {
            let proof = "which is no proof that the program is right";
            out.field("result", format!("{status}: {tries} inputs agreed, {proof}"))?;
            if *tries > 0 {
                out.field("sizes", format!("{} to {}", self.sizes.start(), self.sizes.end()))?;
            }
        }
        out.field("seed", self.seed)
    }
}
