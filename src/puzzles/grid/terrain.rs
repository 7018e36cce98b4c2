//! Ground whose cells differ in cost.

use std::f64::consts::SQRT_2;

use statesearch::Cost;
use statesearch::board::{Board, Cell, Position};
use statesearch::picture::{Ground, Scene};

use super::costs::{Costs, MILLION, SPARE_MARKS, is_whole};
use super::{Grid, Neighbors};

/// The cost unit with diagonals. It holds every price exactly, and √2 to nine places.
const FINE_UNIT: f64 = 1024.0 * MILLION;

/// The kind of each cell. A kind is a place in `costs`, and the one after the last is other floor.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terrain {
    costs: Costs,
    kinds: Vec<u8>,
    /// How many open cells each kind has. After an edit it may be too many, but never too few.
    counts: Vec<usize>,
}

impl Terrain {
    pub fn new(ground: &Board, costs: &Costs, kind: impl Fn(Position) -> Option<usize>) -> Self {
        let other = costs.0.len();
        let (mut kinds, mut counts) = (vec![other as u8; ground.index_len()], vec![0; other + 1]);
        for at in open_cells(ground) {
            let kind = kind(at).unwrap_or(other);
            kinds[ground.cell(at).index()] = kind as u8;
            counts[kind] += 1;
        }
        Self { costs: costs.clone(), kinds, counts }
    }

    /// This terrain on other ground, each position of which stands for the cell that `source` gives.
    pub fn moved(&self, ground: &Board, source: impl Fn(Position) -> Cell) -> Self {
        Self::new(ground, &self.costs, |at| Some(self.kind(source(at))))
    }

    /// Counts a cell that an edit has opened.
    pub fn open(&mut self, cell: Cell) {
        let kind = self.kind(cell);
        self.counts[kind] += 1;
    }

    #[inline]
    fn kind(&self, cell: Cell) -> usize {
        self.kinds[cell.index()].into()
    }

    fn price(&self, kind: usize) -> f64 {
        self.costs.0.get(kind).map_or(1.0, |&(_, price)| price)
    }

    fn kinds_in_use(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&kind| self.counts[kind] > 0)
    }

    /// The line of a written map's header that gives the costs.
    pub fn header(&self) -> String {
        let entry = |(mark, (_, price)): (char, &(char, f64))| format!("{mark}={price}");
        let entries = Vec::from_iter(SPARE_MARKS.chars().zip(&self.costs.0).map(entry));
        format!("costs {}\n", entries.join(","))
    }

    /// The mark of an open cell under that header.
    pub fn written(&self, cell: Cell) -> char {
        SPARE_MARKS[..self.costs.0.len()].chars().nth(self.kind(cell)).unwrap_or('.')
    }

    /// Shades each kind by how many are cheaper, and adds the key.
    pub fn draw(&self, mut scene: Scene, land: &Board) -> Scene {
        let cheaper = |kind| {
            self.kinds_in_use().filter(|&other| self.price(other) < self.price(kind)).count()
        };
        let most = self.kinds_in_use().map(cheaper).fold(1, usize::max);
        let other_mark = if self.costs.kind('.').is_some() { ' ' } else { '.' };
        let mut key = Vec::new();
        for kind in self.kinds_in_use() {
            let (named, price) = (self.costs.0.get(kind).map(|&(mark, _)| mark), self.price(kind));
            let (mark, shade) = (named.unwrap_or(other_mark), (9 * cheaper(kind) / most) as u8);
            let cells = open_cells(land).filter(|&at| self.kind(land.cell(at)) == kind);
            scene = scene.mark(Ground::Terrain { mark, shade }, cells);
            key.push(match named {
                Some(' ') => format!("space = {price}"),
                Some(_) if mark.to_string() == price.to_string() => "a digit = itself".into(),
                Some(_) => format!("{mark} = {price}"),
                None => "any other = 1".into(),
            });
        }
        key.dedup();
        scene
            .key(format!("Cost to enter a cell: {}", key.join(", ")))
            .note("The stronger the grey, the more a cell costs.")
    }
}

fn open_cells(board: &Board) -> impl Iterator<Item = Position> {
    Position::all(board.rows(), board.columns()).filter(|&at| board.is_free(board.cell(at)))
}

/// What a straight step and a diagonal step into a cell cost.
type Toll = [Cost; 2];

/// A terrain's prices as the costs of one query.
#[derive(Clone, Debug)]
pub(super) struct Tolls {
    pub unit: Cost,
    by_kind: Vec<Toll>,
    /// Of the cells other than the start and the goals.
    cheapest: Toll,
}

impl Grid {
    /// Works out the tolls. Where every cell costs 1 there are none, and this is a plain grid.
    pub(super) fn set_tolls(&mut self) {
        let is_uneven =
            |terrain: &&Terrain| terrain.kinds_in_use().any(|k| terrain.price(k) != 1.0);
        let Some(terrain) = self.map.terrain.as_ref().filter(is_uneven) else { return };
        // Engines are quickest on small numbers, so take the coarsest unit that will do.
        let mut unit = if self.neighbors == Neighbors::Four { 1.0 } else { FINE_UNIT };
        while unit < MILLION && !terrain.costs.0.iter().all(|&(_, price)| is_whole(price, unit)) {
            unit *= 10.0;
        }
        let toll =
            |kind| [1.0, SQRT_2].map(|far| (terrain.price(kind) * unit * far).round() as Cost);
        let by_kind = Vec::from_iter((0..terrain.counts.len()).map(toll));

        let mut between = terrain.counts.clone();
        for end in self.all_goals().filter(|&goal| goal != self.start).chain([self.start]) {
            between[terrain.kind(end)] -= 1;
        }
        let cheapest = terrain.kinds_in_use().filter(|&kind| between[kind] > 0).map(toll).min();
        let cheapest = cheapest.unwrap_or_default();
        self.tolls = Some(Tolls { unit: unit as Cost, by_kind, cheapest });
    }

    #[inline]
    pub(super) fn toll(&self, tolls: &Tolls, cell: Cell) -> Toll {
        tolls.by_kind[self.map.terrain.as_ref().map_or(0, |terrain| terrain.kind(cell))]
    }

    /// The least cost if there were no walls, and no cell were dearer than the cheapest.
    ///
    /// The start and the goals may be cheaper still. A route enters each of them only once, so they
    /// are allowed for one by one, and do not weaken the estimate of every other step.
    pub(super) fn estimate(&self, tolls: &Tolls, cell: Cell) -> Cost {
        let (land, cheapest) = (&self.map.land, tolls.cheapest);
        let to_end = |at: Position, end: Position| {
            let diagonals = match self.neighbors {
                Neighbors::Four => 0,
                _ => at.row.abs_diff(end.row).min(at.column.abs_diff(end.column)) as Cost,
            };
            let straights = at.manhattan(end) - 2 * diagonals;
            let last = usize::from(diagonals > 0);
            let saved = cheapest[last].saturating_sub(self.toll(tolls, land.cell(end))[last]);
            (straights * cheapest[0] + diagonals * cheapest[1]).saturating_sub(saved)
        };
        let direct = self.least_over_goals(cell, to_end);
        if self.toll(tolls, self.start) >= cheapest {
            return direct;
        }
        let to_start = to_end(land.position(cell), land.position(self.start));
        direct.min(to_start + self.least_over_goals(self.start, to_end))
    }
}
