//! How many states lie at each depth?

use std::time::Duration;

use serde::Serialize;

use super::Query;
use super::answer::{Ending, as_seconds};
use crate::{Error, Model, Problem};

#[derive(Serialize)]
pub(crate) struct Exploration {
    pub algo: &'static str,
    #[serde(flatten)]
    pub ending: Ending,
    pub states: u64,
    pub depths: Vec<u64>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query) -> Result<Vec<Exploration>, Error> {
    let mut explorations = Vec::new();
    for engine in query.in_turn(&query.engines) {
        let found = model.explore(engine, &query.limits)?;
        explorations.push(Exploration {
            algo: found.engine,
            ending: Ending::complete_unless(found.stopped),
            states: found.states(),
            depths: found.depths,
            time: found.stats.time,
        });
    }
    Ok(explorations)
}
