//! The two ways to hold the places of the cars in a state.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor};

use smallvec::SmallVec;

/// A byte for each car. Up to 48 cars need no allocation.
pub type Wide = SmallVec<[u8; 48]>;

/// How far along its lane each car is. It is implemented for `u64` and [`Wide`] only.
pub trait Packing: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// A set of cells, with a bit for each, row by row.
    type Cells: Copy
        + Debug
        + Default
        + PartialEq
        + Send
        + Sync
        + BitAnd<Output = Self::Cells>
        + BitOr<Output = Self::Cells>
        + BitXor<Output = Self::Cells>;

    /// A bit that no cell has.
    const OUTSIDE: usize;

    fn cell(bit: usize) -> Self::Cells;

    fn pack(places: &[u8]) -> Self;

    fn place(&self, car: usize) -> usize;

    fn slide(&self, car: usize, from: usize, to: usize) -> Self;
}

/// Three bits for each car, the red one lowest.
impl Packing for u64 {
    type Cells = u64;
    const OUTSIDE: usize = 63;

    #[inline]
    fn cell(bit: usize) -> u64 {
        1 << bit
    }

    fn pack(places: &[u8]) -> Self {
        places.iter().rev().fold(0, |state, &place| state << 3 | u64::from(place))
    }

    #[inline]
    fn place(&self, car: usize) -> usize {
        (self >> (3 * car)) as usize & 7
    }

    #[inline]
    fn slide(&self, car: usize, from: usize, to: usize) -> Self {
        self ^ ((from ^ to) as u64) << (3 * car)
    }
}

/// Bits for the cells of a board of up to 12×12.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ManyCells([u64; 3]);

impl Packing for Wide {
    type Cells = ManyCells;
    const OUTSIDE: usize = 191;

    #[inline]
    fn cell(bit: usize) -> ManyCells {
        ManyCells(std::array::from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    fn pack(places: &[u8]) -> Self {
        Self::from_slice(places)
    }

    #[inline]
    fn place(&self, car: usize) -> usize {
        self[car].into()
    }

    #[inline]
    fn slide(&self, car: usize, _: usize, to: usize) -> Self {
        let mut next = Self::from_slice(self);
        next[car] = to as u8;
        next
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for ManyCells {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);
