//! The two ways to hold a board in a state.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;
use statesearch::capability::Encode;

/// A byte for each cell. Up to 5×6 it needs no allocation.
pub type Wide = SmallVec<[u8; 32]>;

/// A board as a state. It is implemented for `u64` and [`Wide`] only.
pub trait Packing: Clone + Eq + Hash + Debug + Encode + Send + Sync + 'static {
    fn pack(tiles: &[u8]) -> Self;

    fn tile(&self, cell: usize) -> u8;

    /// Each cell's tile, perhaps followed by zeros.
    fn tiles(&self) -> impl Iterator<Item = u8>;

    fn blank(&self) -> usize;

    /// The board after the tile in `cell` slides into `blank`.
    fn slide(&self, cell: usize, blank: usize) -> Self;
}

/// Four bits for each cell.
impl Packing for u64 {
    #[inline]
    fn pack(tiles: &[u8]) -> Self {
        tiles.iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))
    }

    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (4 * cell)) as u8 & 15
    }

    #[inline]
    fn tiles(&self) -> impl Iterator<Item = u8> {
        (0..16).map(|cell| self.tile(cell))
    }

    #[inline]
    fn blank(&self) -> usize {
        // Subtracting 1 from each field borrows first at the lowest one that is zero.
        const ONES: u64 = u64::MAX / 15;
        (self.wrapping_sub(ONES) & !self & ONES << 3).trailing_zeros() as usize / 4
    }

    #[inline]
    fn slide(&self, cell: usize, blank: usize) -> Self {
        let tile = u64::from(self.tile(cell));
        self ^ tile << (4 * cell) ^ tile << (4 * blank)
    }
}

impl Packing for Wide {
    fn pack(tiles: &[u8]) -> Self {
        Self::from_slice(tiles)
    }

    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }

    #[inline]
    fn tiles(&self) -> impl Iterator<Item = u8> {
        self.iter().copied()
    }

    #[inline]
    fn blank(&self) -> usize {
        self.iter().position(|&tile| tile == 0).unwrap_or(0)
    }

    #[inline]
    fn slide(&self, cell: usize, blank: usize) -> Self {
        let mut next = Self::from_slice(self);
        next.swap(cell, blank);
        next
    }
}
