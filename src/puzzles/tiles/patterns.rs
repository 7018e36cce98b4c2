//! Additive pattern databases for tiles, with a second look-up in the mirrored board.

use std::sync::Arc;

use statesearch::capability::{Abstracted, Combine, Pattern};
use statesearch::{Cost, PatternDatabase};

use super::shape::Shape;
use super::{Packing, Tiles};

/// A pattern's states take at most this many bits.
const MAX_BITS: u32 = 25;

/// The 15-puzzle's groups, as cells of the goal with the blank first. Both of the blank's
/// neighbours are in one group: splitting them makes searches three times as long.
const FIVE_FIVE_FIVE: [[usize; 5]; 3] = [[1, 2, 3, 4, 5], [6, 7, 10, 11, 15], [8, 9, 12, 13, 14]];

/// A few tiles among others that all look alike and move for free.
///
/// An abstract state has a field for the blank's cell, lowest, and one for each tile's.
#[derive(Clone, Debug, PartialEq)]
pub struct TileGroup {
    shape: Arc<Shape>,
    tiles: Vec<u8>,
    /// Bits in a field.
    width: u32,
}

impl<S: Packing> Abstracted for Tiles<S> {
    type Pattern = TileGroup;
    const COMBINE: Combine = Combine::Sum;

    fn patterns(&self) -> Vec<TileGroup> {
        let shape = &self.shape;
        let width = shape.cells().max(2).next_power_of_two().ilog2();
        let mut cells = Vec::from_iter(1..shape.cells());
        if (shape.rows, shape.columns) == (4, 4) {
            cells = FIVE_FIVE_FIVE.concat();
        } else {
            // Column by column in bands of two rows, so that a group's tiles get in each other's way.
            cells.sort_by_key(|&cell| (cell / shape.columns / 2, cell % shape.columns));
        }
        // Those cells leave out the first. They are counted from the corner nearer the blank, and
        // that corner stands in for the blank's cell.
        let (blank, last) = (usize::from(shape.homes[0]), shape.cells() - 1);
        let turned = |cell: usize| if blank * 2 <= last { cell } else { last - cell };
        let from_blank = |cell: usize| turned(if turned(cell) == blank { 0 } else { cell });
        let group = |cells: &[usize]| {
            let tiles = cells.iter().map(|&cell| shape.owner(from_blank(cell))).collect();
            TileGroup { shape: Arc::clone(shape), tiles, width }
        };
        cells.chunks((MAX_BITS / width - 1).min(5) as usize).map(group).collect()
    }
}

impl TileGroup {
    fn pack(&self, cell_of: impl Fn(u8) -> usize) -> usize {
        self.tiles
            .iter()
            .rev()
            .chain(&[0])
            .fold(0, |state, &tile| state << self.width | cell_of(tile))
    }
}

impl<S: Packing> Pattern<S> for TileGroup {
    fn size(&self) -> usize {
        1 << (self.width * (self.tiles.len() as u32 + 1))
    }

    fn project(&self, state: &S) -> usize {
        self.pack(|wanted| state.tiles().position(|tile| tile == wanted).unwrap_or(0))
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [self.pack(|tile| self.shape.homes[usize::from(tile)].into())]
    }

    #[inline]
    fn predecessors(&self, state: usize, mut emit: impl FnMut(usize, Cost)) {
        let mask = (1 << self.width) - 1;
        let blank = state & mask;
        for &(_, cell) in &self.shape.neighbours[blank] {
            // The lowest bit of the field of the group's tile in that cell, if there is one.
            let shifts = (1..=self.tiles.len() as u32).map(|field| field * self.width);
            let field: usize = shifts
                .map(|shift| usize::from(state >> shift & mask == usize::from(cell)) << shift)
                .sum();
            emit(state ^ ((blank ^ usize::from(cell)) * (field | 1)), Cost::from(field != 0));
        }
    }

    /// Without the blank, the tables fit in cache.
    fn forgotten_bits(&self) -> u32 {
        self.width
    }
}

/// The most groups that a board has.
pub(super) const MAX_GROUPS: usize = 64;

/// Each group's entry in its table.
pub(super) type Entries = [u32; MAX_GROUPS];

/// The tables, and two views of a board to look up in them.
pub(super) struct Lookup {
    tables: Vec<Arc<[u8]>>,
    /// The board, and its mirror image in a diagonal through the blank's home, which is as far
    /// from the goal. Without such a diagonal, the first is there twice.
    pub views: [View; 2],
}

pub(super) struct View {
    /// By cell: where the view has it.
    cells: [u8; 256],
    /// By tile: the group of the tile that the view has for it, and that tile's shift in an entry.
    fields: [(u8, u8); 256],
}

impl Lookup {
    pub fn new(shape: &Shape, database: &PatternDatabase<TileGroup>) -> Self {
        let (side, blank) = (shape.columns, shape.position(shape.homes[0].into()));
        let view = |is_mirrored: bool| {
            let image = |cell: usize| {
                let transposed: usize = cell % side * side + cell / side;
                match is_mirrored && cell < shape.cells() {
                    true if blank.row == blank.column => transposed,
                    true if blank.row + blank.column == side - 1 => shape.cells() - 1 - transposed,
                    _ => cell,
                }
            };
            let mut fields = [(0, 0); 256];
            for (number, (group, _)) in (0..).zip(database.tables()) {
                for (place, &tile) in (0..).zip(&group.tiles) {
                    let original = shape.owner(image(shape.homes[usize::from(tile)].into()));
                    fields[usize::from(original)] = (number, place * group.width as u8);
                }
            }
            View { cells: std::array::from_fn(|cell| image(cell) as u8), fields }
        };
        let tables = database.tables().map(|(_, table)| Arc::clone(table)).collect();
        Self { tables, views: [view(false), view(shape.rows == shape.columns)] }
    }

    pub fn estimate(&self, state: &impl Packing) -> Cost {
        self.views.iter().map(|view| self.read(view, state.tiles()).1.into()).fold(0, Cost::max)
    }

    /// The entries for a board in one view, and the sum of their distances.
    pub fn read(&self, view: &View, tiles: impl Iterator<Item = u8>) -> (Entries, u16) {
        let mut entries = [0; MAX_GROUPS];
        for (cell, tile) in tiles.enumerate().filter(|&(_, tile)| tile != 0) {
            let (group, shift) = view.fields[usize::from(tile)];
            entries[usize::from(group)] |= u32::from(view.cells[cell]) << shift;
        }
        (
            entries,
            self.tables
                .iter()
                .zip(entries)
                .map(|(table, entry)| u16::from(table[entry as usize]))
                .sum(),
        )
    }

    /// By how much a slide between two cells changes the sum.
    #[inline]
    pub fn change(&self, view: &View, entries: &Entries, tile: u8, cells: [u8; 2]) -> i16 {
        let (group, flipped) = view.slide(tile, cells);
        let (table, entry) = (&self.tables[group], entries[group]);
        i16::from(table[(entry ^ flipped) as usize]) - i16::from(table[entry as usize])
    }
}

impl View {
    /// The group whose entry a slide between two cells changes, and the bits that it flips.
    #[inline]
    pub fn slide(&self, tile: u8, [a, b]: [u8; 2]) -> (usize, u32) {
        let (group, shift) = self.fields[usize::from(tile)];
        (
            usize::from(group) % MAX_GROUPS,
            u32::from(self.cells[usize::from(a)] ^ self.cells[usize::from(b)]) << shift,
        )
    }
}
