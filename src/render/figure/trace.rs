//! A record of a search whose size does not grow with the search.

use std::collections::BTreeMap;

use crate::board::Position;
use crate::picture::Scene;
use crate::problem::Cost;
use crate::run::{Level, Observer};

/// The bins that all engines of a picture may have together.
const MAX_BINS: usize = 160_000;
const MAX_BARS: usize = 120;

/// Keeps a page small however often an engine finds a cheaper path to a node.
const MAX_COSTS: usize = 2000;

/// When the search first came to each place, and how many states it expanded at each level.
pub(crate) struct Trace {
    pub(super) expanded: u64,
    /// A bin is a square of this many cells a side.
    pub(super) scale: usize,
    pub(super) columns: usize,
    /// By bin: the number of its first expansion, from 1, or 0.
    pub(super) first: Vec<u64>,
    /// For a graph: after this many expansions, the engine gave this node this g.
    pub(super) costs: Vec<(u64, usize, Cost)>,
    /// How many nodes the graph has, or 0 if the scene is no graph.
    nodes: usize,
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
            costs: Vec::new(),
            nodes: scene.filter(|scene| scene.network.is_some()).map_or(0, |scene| scene.rows),
            bars: BTreeMap::new(),
            shift: 0,
            is_by_depth: false,
        }
    }

    /// An observer that records a search here. `spot` says where a state is in the scene.
    pub fn observer<S>(&mut self, spot: impl Fn(&S) -> Option<Position>) -> impl Observer<S> {
        Recorder { trace: self, spot }
    }

    fn record_cost(&mut self, node: usize, g: Cost) {
        // Past the limit a node's new g replaces its last, so that the final picture is still right.
        if self.costs.len() >= MAX_COSTS
            && let Some(last) = self.costs.iter().rposition(|cost| cost.1 == node)
        {
            self.costs.remove(last);
        }
        self.costs.push((self.expanded, node, g));
    }

    fn record_expansion(&mut self, spot: Option<Position>, level: Level) {
        self.expanded += 1;
        if let Some(at) = spot.filter(|at| at.column / self.scale < self.columns)
            && let Some(first @ 0) =
                self.first.get_mut(at.row / self.scale * self.columns + at.column / self.scale)
        {
            *first = self.expanded;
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

struct Recorder<'a, F> {
    trace: &'a mut Trace,
    spot: F,
}

impl<S, F: Fn(&S) -> Option<Position>> Observer<S> for Recorder<'_, F> {
    fn expanded(&mut self, state: &S, level: Level) {
        self.trace.record_expansion((self.spot)(state), level);
    }

    fn reached(&mut self, state: &S, g: Cost) {
        if let Some(at) = (self.spot)(state).filter(|at| at.row < self.trace.nodes) {
            self.trace.record_cost(at.row, g);
        }
    }
}
