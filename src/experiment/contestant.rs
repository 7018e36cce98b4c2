//! Who takes part in a comparison.

use std::fmt::{self, Display};

use crate::{About, Error, Model, Problem};

/// An engine with a heuristic.
///
/// ```
/// use statesearch::{Model, Puzzle, experiment::Contestant};
///
/// let model = Model::new(Puzzle::new(0, |&n: &u32| [n + 1], |&n| n == 3));
/// let all = Contestant::each(&["bfs", "astar"], &["default", "zero"], &model.engines());
/// let names = Vec::from_iter(all.iter().map(Contestant::to_string));
/// assert_eq!(names, ["bfs", "astar (default)", "astar (zero)"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contestant {
    /// The engine's name, or `auto`.
    pub engine: String,
    /// The heuristic's name. With `None`, the model keeps the one that it is using.
    pub heuristic: Option<String>,
}

impl Contestant {
    /// Each of the `engines` with each of the `heuristics`, or once if it uses none. `on_offer`
    /// tells which those are, and comes from [`Model::engines`].
    pub fn each<S: AsRef<str>>(engines: &[S], heuristics: &[S], on_offer: &[About]) -> Vec<Self> {
        let mut all = Vec::new();
        for engine in engines.iter().map(S::as_ref) {
            let about = on_offer.iter().find(|about| about.name.eq_ignore_ascii_case(engine));
            let with = |heuristic| Self { engine: engine.to_owned(), heuristic };
            if heuristics.is_empty() || about.is_some_and(|about| !about.is_informed) {
                all.push(with(None));
            } else {
                all.extend(heuristics.iter().map(|name| with(Some(name.as_ref().to_owned()))));
            }
        }
        all
    }

    /// Has the model use this contestant's heuristic.
    pub(crate) fn prepare<P: Problem>(&self, model: &mut Model<P>) -> Result<(), Error> {
        self.heuristic.as_deref().map_or(Ok(()), |name| model.use_heuristic(name))
    }
}

impl Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.engine)?;
        self.heuristic.iter().try_for_each(|name| write!(f, " ({name})"))
    }
}
