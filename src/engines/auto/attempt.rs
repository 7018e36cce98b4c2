//! One step of a plan.

use std::fmt;
use std::time::Duration;

use crate::engines::{About, Algorithm, Way};

/// One step of `auto`'s plan: an engine, and when to give it up for the next.
///
/// ```
/// # use statesearch::{Limits, Model, Puzzle};
/// let model = Model::new(Puzzle::new(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100));
/// let plan = model.plan(&Limits::new())?;
/// assert_eq!(plan[0].to_string(), "fast-bfs, because moves cost the same and the heuristic says nothing");
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The engine's name.
    pub engine: &'static str,
    /// The heuristic's name, unless it is the one in use.
    pub heuristic: Option<&'static str>,
    /// A phrase to follow "because".
    pub reason: &'static str,
    pub(crate) about: About,
    pub(crate) until: Until,
    /// It is also given up once this long has passed since the whole search began.
    pub(crate) deadline: Option<Duration>,
    /// When it is paused, for a look for any solution.
    pub(crate) pause: Option<Duration>,
    /// Whether its solution is only the best so far, for later attempts to beat.
    pub(crate) is_provisional: bool,
}

/// When an attempt is given up. Any but the last is also given up if memory runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Until {
    /// It has run its course.
    Done,
    /// Memory has run out.
    MemoryRunsOut,
    /// It has expanded this many states.
    Expanded(u64),
    /// The tables are built. It takes turns with building them, for as many expansions.
    TablesBuilt,
}

impl Attempt {
    pub(crate) fn new(about: About, reason: &'static str) -> Self {
        Self {
            engine: about.name,
            about,
            heuristic: None,
            reason,
            until: Until::Done,
            deadline: None,
            pause: None,
            is_provisional: false,
        }
    }

    pub(super) fn runs(&self, algorithm: Algorithm, way: Way) -> bool {
        (self.about.algorithm, self.about.way) == (algorithm, way)
    }

    pub(super) fn with(self, heuristic: &'static str) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    pub(super) fn until(self, until: Until) -> Self {
        Self { until, ..self }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.engine)?;
        if let Some(heuristic) = self.heuristic {
            write!(f, " with {heuristic}")?;
        }
        match self.until {
            Until::Done => {}
            Until::MemoryRunsOut => f.write_str(" until memory runs out")?,
            Until::TablesBuilt => f.write_str(" in turn with building tables")?,
            Until::Expanded(states) => write!(f, " for {states} expansions")?,
        }
        if let Some(pause) = self.pause {
            write!(f, ", pausing at {pause:.2?}")?;
        }
        if let Some(deadline) = self.deadline {
            write!(f, ", ending by {deadline:.2?}")?;
        }
        write!(f, ", because {}", self.reason)
    }
}
