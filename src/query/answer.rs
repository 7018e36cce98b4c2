//! What every kind of question gives back.

use std::time::Duration;

use super::{Output, Searches};
use crate::{Error, Stop};

/// The answer to one question about one instance.
pub(crate) trait Answer {
    fn summary(&self) -> Summary;

    /// The whole answer, for people.
    fn text(&self, out: &mut Output<'_>);

    /// Its lines in the table of a batch.
    fn rows(&self) -> Vec<Row>;

    fn json(&self, out: &mut Output<'_>);

    /// What a judge wants, if that is known. `unsolvable` is the judge's word for no solution.
    fn bare(&self, unsolvable: &str) -> Option<String>;

    /// The searches, if pictures can show them.
    fn searches(&self) -> Option<&Searches> {
        None
    }
}

/// How a run ends, as an exit status. A batch ends with the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    Unsolvable = 1,
    BadInput = 2,
    Stopped = 3,
    Wrong = 4,
}

impl Status {
    pub fn of(error: &Error) -> Self {
        if matches!(error, Error::Broken { .. } | Error::Refused(_)) {
            Self::Wrong
        } else {
            Self::BadInput
        }
    }
}

/// What an answer amounts to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub status: Status,
    /// Why nothing settled the question, if nothing did.
    pub stop: Option<Stop>,
    /// Whether it is proved that no solution lies within the cap on cost.
    pub is_over_cap: bool,
    /// How the engines failed, or contradict each other or the file.
    pub errors: Vec<String>,
    /// How the worst result compares with what the file states, if both are known.
    pub agreement: Option<Agreement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    Agrees,
    /// From an engine that does not promise the least cost.
    Dearer,
    Differs,
}

impl Summary {
    /// Stopped, or else a success.
    pub(super) fn new(stop: Option<Stop>) -> Self {
        let status: Status = stop.map_or(Status::Success, |_| Status::Stopped);
        Self { status, stop, is_over_cap: stop == Some(Stop::MaxCost), ..Self::default() }
    }

    pub(super) fn contradict(&mut self, message: String) {
        self.status = Status::Wrong;
        self.errors.push(message);
    }

    /// Records a comparison with the file: `None` if the two agree, or else how they differ.
    pub(super) fn compare_with_file(&mut self, difference: Option<String>) {
        let agreement = if difference.is_none() { Agreement::Agrees } else { Agreement::Differs };
        self.agreement = self.agreement.max(Some(agreement));
        difference.into_iter().for_each(|message| self.contradict(message));
    }
}

/// One line in the table of a batch.
#[derive(Default)]
pub(crate) struct Row {
    pub engine: String,
    pub result: String,
    /// States expanded by a search, or else states found.
    pub count: u64,
    pub time: Option<Duration>,
    /// Lines to print below it.
    pub details: String,
}
