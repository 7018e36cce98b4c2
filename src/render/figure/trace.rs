//! A record of a search whose size does not grow with the search.

use std::collections::BTreeMap;

use crate::board::Position;
use crate::picture::Scene;
use crate::problem::Cost;
use crate::run::Level;

/// The bins that all engines of a picture may have together.
const MAX_BINS: usize = 160_000;
const MAX_BARS: usize = 120;
const MAX_VISITS: usize = 2000;

/// When the search first came to each place, and how many states it expanded at each level.
pub(crate) struct Trace {
    pub(super) expanded: u64,
    /// A bin is a square of this many cells a side.
    pub(super) scale: usize,
    pub(super) columns: usize,
    /// By bin: the number of its first expansion, from 1, or 0.
    pub(super) first: Vec<u64>,
    /// The first expansions in order, for a network.
    pub(super) visits: Vec<usize>,
    is_network: bool,
    /// Expansions by level, with the lowest `shift` bits of a level dropped.
    pub(super) bars: BTreeMap<Cost, u64>,
    pub(super) shift: u32,
    pub(super) is_by_depth: bool,
}

/// The side of the squares that cut a scene into at most `most` of them.
pub(super) fn scale_for(scene: &Scene, most: usize) -> usize {
    (1..)
        .find(|&scale| scene.rows.div_ceil(scale) * scene.columns.div_ceil(scale) <= most.max(1))
        .unwrap_or(1)
}

impl Trace {
    /// For one of `engines` searches over `scene`, if states have spots on it.
    pub fn new(scene: Option<&Scene>, engines: usize) -> Self {
        let scale = scene.map_or(1, |scene| scale_for(scene, MAX_BINS / engines.max(1)));
        let (rows, columns) = scene
            .map_or((0, 0), |scene| (scene.rows.div_ceil(scale), scene.columns.div_ceil(scale)));
        Self {
            expanded: 0,
            scale,
            columns,
            first: vec![0; rows * columns],
            visits: Vec::new(),
            is_network: scene.is_some_and(|scene| scene.network.is_some()),
            bars: BTreeMap::new(),
            shift: 0,
            is_by_depth: false,
        }
    }

    pub fn record(&mut self, spot: Option<Position>, level: Level) {
        self.expanded += 1;
        if let Some(at) = spot.filter(|at| at.column / self.scale < self.columns) {
            if let Some(first @ 0) =
                self.first.get_mut(at.row / self.scale * self.columns + at.column / self.scale)
            {
                *first = self.expanded;
            }
            if self.is_network && self.visits.len() < MAX_VISITS {
                self.visits.push(at.row);
            }
        }
        let (Level::Depth(value) | Level::Priority(value)) = level else { return };
        self.is_by_depth = matches!(level, Level::Depth(_));
        *self.bars.entry(value >> self.shift).or_default() += 1;
        while self.bars.len() > MAX_BARS {
            self.shift += 1;
            for (level, count) in std::mem::take(&mut self.bars) {
                *self.bars.entry(level >> 1).or_default() += count;
            }
        }
    }
}
