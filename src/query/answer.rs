//! What every kind of question gives back: plain records, which the formats in `write` print.
//!
//! A record's fields are its JSON fields. Those that `serde` skips are for text and pictures.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Summary;
use super::check::Check;
use super::distances::Distances;
use super::explore::Exploration;
use super::hardest::Hardest;
use super::judging::Judged;
use super::search::Search;
use crate::experiment::{Contestant, Row};
use crate::picture::Scene;
use crate::{Error, Stop};

/// The answer to one question about one instance.
pub(crate) struct Answer<'a> {
    pub records: Records<'a>,
    pub summary: Summary,
    /// The board or graph to draw the records on, if they are to be drawn.
    pub scene: Option<Scene>,
}

impl Answer<'_> {
    /// What it adds to an experiment.
    pub fn rows(&self) -> Vec<Row> {
        let Records::Searches { searches, .. } = &self.records else { return Vec::new() };
        searches.iter().filter_map(|search| search.row.clone()).collect()
    }

    /// The summary once the answer has been written, which a limit may have cut short.
    #[cfg(feature = "cli")]
    pub fn into_summary(self) -> Summary {
        match self.records {
            Records::Distances(distances) => distances.totals.get().ending.into(),
            _ => self.summary,
        }
    }
}

/// No list of records is empty.
pub(crate) enum Records<'a> {
    /// A search by each contestant, but for those that gave an error instead.
    Searches {
        searches: Vec<Search>,
        failed: Vec<(Contestant, Error)>,
        /// How their results contradict each other, if they do.
        contradiction: Option<String>,
    },
    /// A record for each solution. A last one has none if there are none, or a limit was met.
    Ranking(Vec<Search>),
    /// One for each engine.
    Explorations(Vec<Exploration>),
    Check(Check),
    Hardest(Hardest),
    Judged(Judged),
    Distances(Distances<'a>),
}

impl From<Search> for Records<'_> {
    fn from(search: Search) -> Self {
        Self::Searches { searches: vec![search], failed: Vec::new(), contradiction: None }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "reason", rename_all = "lowercase")]
pub(crate) enum Ending {
    Solved,
    Unsolvable,
    /// It visited every reachable state.
    Complete,
    Stopped(Stop),
}

impl Ending {
    pub(super) fn complete_unless(stop: Option<Stop>) -> Self {
        stop.map_or(Self::Complete, Self::Stopped)
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved => f.write_str("solved"),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Complete => f.write_str("complete"),
            Self::Stopped(stop) => write!(f, "stopped ({stop})"),
        }
    }
}

pub(super) fn as_seconds<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(time.as_secs_f64())
}
