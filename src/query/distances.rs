//! How far from the start is each state?

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::amount::ScaledCost;
use super::answer::{Ending, as_seconds};
use super::moves::Style;
use super::playback::{pieces, scene, spot};
use crate::board::Position;
use crate::picture::{Piece, Scene};
use crate::render::text::{drawing, with_key};
use crate::run::{Budget, Instant};
use crate::{Error, Limits, Model, Problem, questions};

const MAX_DRAWN_CELLS: usize = 1 << 10;

/// The limits are looked at after each run of this many rows. So this many are always written.
const ROWS_AT_ONCE: usize = 1000;

pub(crate) struct Distances<'a> {
    /// Read these after [`Self::rows`], which corrects them if it is cut short.
    pub totals: Cell<Totals>,
    table: Box<dyn Table + 'a>,
    /// For writing the rows, which can take longer than finding them.
    budget: Budget,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Totals {
    #[serde(flatten)]
    pub ending: Ending,
    pub states: usize,
    /// How many more states were found, but not written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlisted: Option<usize>,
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
trait Table {
    fn rows(&self) -> Box<dyn Iterator<Item = Distance> + '_>;
}

impl Distances<'_> {
    /// Whether the states are at cells of a board.
    pub fn has_cells(&self) -> bool {
        self.table.rows().next().is_some_and(|start| start.row.is_some())
    }

    /// The states, the nearest first, until time runs out or the work is cancelled.
    pub fn rows(&self) -> impl Iterator<Item = Distance> {
        let mut totals = self.totals.get();
        self.table.rows().enumerate().map_while(move |(states, row)| {
            if states > 0
                && states.is_multiple_of(ROWS_AT_ONCE)
                && let Err(stop) = self.budget.check_clock(Instant::now())
            {
                let (ending, unlisted) = (Ending::Stopped(stop), Some(totals.states - states));
                self.totals.set(Totals { ending, states, unlisted, ..totals });
                return None;
            }
            totals.farthest = row.cost;
            Some(row)
        })
    }
}

impl Serialize for Distances<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct RowsFirst<'a, 'b> {
            #[serde(serialize_with = "as_rows")]
            distances: &'a Distances<'b>,
            #[serde(flatten)]
            totals: &'a Cell<Totals>,
        }

        RowsFirst { distances: self, totals: &self.totals }.serialize(to)
    }
}

fn as_rows<S: Serializer>(distances: &Distances<'_>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(distances.rows())
}

pub(super) fn ask<'a, P: Problem>(
    model: &'a Model<P>,
    limits: &Limits,
) -> Result<Distances<'a>, Error> {
    // A search that uses all its time still has a quarter as long to write what it found.
    let mut budget = limits.start();
    budget.limits.timeout = limits.timeout.map(|time| time.saturating_add(time / 4));
    let found = model.distances(limits)?;
    let style = Style::of(model);
    let states = found.iter().len();
    let farthest = style.scaled(found.iter().last().map_or(0, |(_, cost)| cost));
    let ending = Ending::complete_unless(found.stopped);
    let totals = Totals { ending, states, unlisted: None, time: found.stats.time, farthest };
    let table = Box::new(Found { model, found, scene: scene(model), style });
    Ok(Distances { totals: Cell::new(totals), table, budget })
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
            row(state, cost, at, self.scene.as_ref(), &|| pieces(self.model, state))
        }))
    }
}

fn row(
    state: &dyn Debug,
    cost: ScaledCost,
    spot: Option<Position>,
    scene: Option<&Scene>,
    pieces: &dyn Fn() -> Vec<Piece>,
) -> Distance {
    let node = spot.and_then(|at| scene?.network.as_ref()?.names.get(at.row));
    let (row, column) = spot.filter(|_| node.is_none()).map(|at| (at.row, at.column)).unzip();
    let scene =
        scene.filter(|scene| spot.is_none() && scene.rows * scene.columns <= MAX_DRAWN_CELLS);
    let state = node.cloned().unwrap_or_else(|| format!("{state:?}"));
    let board = scene.map(|scene| with_key(drawing(scene, &pieces()), scene));
    Distance { state, cost, row, column, board }
}
