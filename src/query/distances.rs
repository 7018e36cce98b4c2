//! How far from the start is each state?

use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::amount::ScaledCost;
use super::answer::{Ending, as_seconds};
use super::moves::Style;
use super::playback::{scene, spot};
use crate::board::Position;
use crate::picture::Scene;
use crate::{Error, Limits, Model, Problem, questions};

const MAX_DRAWN_CELLS: usize = 1 << 10;

#[derive(Serialize)]
pub(crate) struct Distances<'a> {
    #[serde(flatten)]
    pub ending: Ending,
    pub states: usize,
    pub distances: Box<dyn Table + 'a>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
    #[serde(skip)]
    pub farthest: ScaledCost,
}

#[derive(Serialize)]
pub(crate) struct Distance {
    /// A node's name, or else the state's `Debug` text.
    pub state: String,
    pub cost: ScaledCost,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The state as it is drawn, if it is at no one cell and its board is small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

/// The states, the nearest first. Their text may be far larger than the search was, so they stay
/// in the search's own table, and each is described only as it is written.
pub(crate) trait Table {
    fn rows(&self) -> Box<dyn Iterator<Item = Distance> + '_>;
}

impl Serialize for dyn Table + '_ {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows())
    }
}

pub(super) fn ask<'a, P: Problem>(
    model: &'a Model<P>,
    limits: &Limits,
) -> Result<Distances<'a>, Error> {
    let found = model.distances(limits)?;
    let style = Style::of(model);
    let states = found.iter().len();
    let farthest = style.scaled(found.iter().last().map_or(0, |(_, cost)| cost));
    Ok(Distances {
        ending: Ending::complete_unless(found.stopped),
        states,
        time: found.stats.time,
        farthest,
        distances: Box::new(Found { model, found, scene: scene(model), style }),
    })
}

struct Found<'a, P: Problem> {
    model: &'a Model<P>,
    found: questions::Distances<'a, P>,
    scene: Option<Scene>,
    style: Style,
}

impl<P: Problem> Table for Found<'_, P> {
    fn rows(&self) -> Box<dyn Iterator<Item = Distance> + '_> {
        Box::new(self.found.iter().map(|(state, cost)| {
            let (at, cost) = (spot(self.model, state), self.style.scaled(cost));
            row(state, cost, at, self.scene.as_ref(), &|| self.model.describe(state))
        }))
    }
}

fn row(
    state: &dyn Debug,
    cost: ScaledCost,
    spot: Option<Position>,
    scene: Option<&Scene>,
    draw: &dyn Fn() -> String,
) -> Distance {
    let node = spot.and_then(|at| scene?.network.as_ref()?.names.get(at.row));
    let (row, column) = spot.filter(|_| node.is_none()).map(|at| (at.row, at.column)).unzip();
    let is_small = scene.is_some_and(|scene| scene.rows * scene.columns <= MAX_DRAWN_CELLS);
    let state = node.cloned().unwrap_or_else(|| format!("{state:?}"));
    Distance { state, cost, row, column, board: (spot.is_none() && is_small).then(draw) }
}
