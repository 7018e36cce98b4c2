//! If there is no solution, or no time for one, how near a goal can one get?

use serde::Serialize;

use super::amount::ScaledCost;
use super::moves::{Moves, named};
use super::search::Search;
use crate::{Error, Limits, Model, Problem};

/// What an unsolved search adds to its record.
#[derive(Serialize)]
pub(crate) struct Closest {
    /// As it is drawn.
    pub closest_state: String,
    pub closest_cost: ScaledCost,
    pub closest_moves: Moves,
    pub closest_estimate: ScaledCost,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, limits: &Limits) -> Result<Search, Error> {
    let found = model.closest(limits)?;
    let mut search = Search::of(model, &found.report);
    search.closest = found.path.map(|path| Closest {
        closest_state: model.describe(&path.states[path.states.len() - 1]),
        closest_cost: search.style.scaled(path.cost),
        closest_moves: named(model, &path).moves,
        closest_estimate: search.style.scaled(found.estimate),
    });
    Ok(search)
}
