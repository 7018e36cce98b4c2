//! A board cut into 8×8 tiles, with a lattice's rules as masks and shifts of them.
//!
//! A *slot* is one tile in one pose. Its word has a bit for each cell, row by row.

use super::rules::{Offset, Rules};
use crate::board::{self, Board, Position};
use crate::store::filled_huge;

/// The bits of a tile that a shift carries into one other tile, or leaves in the same.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Tiles ahead in reading order, wrapping.
    tile_step: usize,
    mask: u64,
    /// One of the two is 0. A rotation would do, but vector units lack it.
    up: u32,
    down: u32,
}

impl Part {
    /// Where these bits land.
    #[inline(always)]
    pub fn forwards(self, bits: u64) -> u64 {
        (bits & self.mask) << self.up >> self.down
    }

    /// The bits that land on these.
    #[inline(always)]
    pub fn backwards(self, bits: u64) -> u64 {
        bits << self.down >> self.up & self.mask
    }
}

/// A part of one rule.
pub(super) struct Carry {
    pub rule: usize,
    pub part: Part,
}

/// A slot that a pose's moves can lead to, with all that leads there.
pub(super) struct Target {
    /// Slots ahead, wrapping.
    pub slot_step: usize,
    pub carries: Vec<Carry>,
}

pub(super) struct Tiling {
    /// Tiles in a row, with an empty one at each end. An empty row lies above and below.
    across: usize,
    pub poses: usize,
    pub slots: usize,
    rules_per_pose: usize,
    /// By slot, then by rule: the cells from which that move is legal.
    legal: Vec<u64>,
    /// By pose.
    pub targets: Vec<Vec<Target>>,
}

impl Tiling {
    /// How many bytes a tiling takes, with the two words a slot that a search adds.
    pub fn bytes(board: &Board, rules: &Rules) -> usize {
        let words: usize = rules.0.iter().map(|rules| rules.len() + 2).sum();
        (board.rows() / 8 + 3) * (board.columns() / 8 + 3) * words * size_of::<u64>()
    }

    pub fn new(board: &Board, rules: &Rules) -> Self {
        let (across, poses) = (board.columns().div_ceil(8) + 2, rules.0.len());
        let tiles = across * (board.rows().div_ceil(8) + 2);
        let rules_per_pose = rules.0.iter().map(Vec::len).max().unwrap_or(0);
        let mut tiling = Self {
            across,
            poses,
            slots: tiles * poses,
            rules_per_pose,
            legal: Vec::new(),
            targets: Vec::new(),
        };
        tiling.targets = (0..poses).map(|pose| tiling.targets_of(rules, pose)).collect();
        tiling.legal = tiling.legal_cells(&tiling.pack(board, tiles), rules);
        tiling
    }

    /// The slot and the bit of a position in a pose.
    pub fn locate(&self, at: Position, pose: usize) -> (usize, u64) {
        let tile = (at.row / 8 + 1) * self.across + at.column / 8 + 1;
        (tile * self.poses + pose, 1 << (at.row % 8 * 8 + at.column % 8))
    }

    /// The position and the pose of each bit of a slot.
    pub fn places(&self, slot: usize, bits: u64) -> impl Iterator<Item = (Position, usize)> {
        let (tile, pose) = (slot / self.poses, slot % self.poses);
        let (top, left) = ((tile / self.across - 1) * 8, (tile % self.across - 1) * 8);
        let set = board::bits(bits).map(|bit| bit as usize);
        set.map(move |bit| (Position::new(top + bit / 8, left + bit % 8), pose))
    }

    /// By rule, the cells of a slot from which the move is legal.
    #[inline]
    pub fn legal(&self, slot: usize) -> &[u64] {
        &self.legal[slot * self.rules_per_pose..][..self.rules_per_pose]
    }

    /// No move leads to a slot that is farther away than this.
    #[inline]
    pub fn farthest_step(&self) -> usize {
        (self.across + 2) * self.poses
    }

    /// The free cells of each tile.
    fn pack(&self, board: &Board, tiles: usize) -> Vec<u64> {
        let mut free = vec![0; tiles];
        for row in 0..board.rows() {
            let tiles = &mut free[(row / 8 + 1) * self.across + 1..];
            let (whole, rest) = board.row(row).as_chunks::<8>();
            let last = std::array::from_fn(|column| rest.get(column) == Some(&true));
            for (tile, cells) in tiles.iter_mut().zip(whole.iter().chain([&last])) {
                // The product gathers the low bit of each byte in the top byte.
                let byte = u64::from_le_bytes(cells.map(u8::from))
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56;
                *tile |= byte << (row % 8 * 8);
            }
        }
        free
    }

    /// Works a row of tiles at a time, in loops plain enough to be vectorised.
    fn legal_cells(&self, free: &[u64], rules: &Rules) -> Vec<u64> {
        let mut offsets: Vec<Offset> =
            rules.0.iter().flatten().flat_map(|rule| rule.needs.clone()).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let parts: Vec<_> = offsets.iter().map(|&offset| self.parts(offset)).collect();
        let (inner, per_tile) = (self.across - 2, self.poses * self.rules_per_pose);
        let mut legal = filled_huge(0, free.len() * per_tile);
        let (mut free_at, mut all) = (vec![vec![0; inner]; offsets.len()], vec![0; inner]);
        for first in (self.across + 1..free.len() - self.across).step_by(self.across) {
            for (words, parts) in free_at.iter_mut().zip(&parts) {
                words.fill(0);
                for part in parts {
                    for (word, free) in
                        words.iter_mut().zip(&free[first.wrapping_add(part.tile_step)..])
                    {
                        *word |= part.backwards(*free);
                    }
                }
            }
            for (pose, rules) in rules.0.iter().enumerate() {
                for (number, rule) in rules.iter().enumerate() {
                    all.fill(u64::MAX);
                    for (_, words) in offsets
                        .iter()
                        .zip(&free_at)
                        .filter(|(offset, _)| rule.needs.contains(offset))
                    {
                        all.iter_mut().zip(words).for_each(|(all, word)| *all &= word);
                    }
                    let entries =
                        legal[first * per_tile + pose * self.rules_per_pose + number..].iter_mut();
                    entries.step_by(per_tile).zip(&all).for_each(|(entry, all)| *entry = *all);
                }
            }
        }
        legal
    }

    fn targets_of(&self, rules: &Rules, pose: usize) -> Vec<Target> {
        let mut targets: Vec<Target> = Vec::new();
        for (number, rule) in rules.0[pose].iter().enumerate() {
            for part in self.parts(rule.shift) {
                let slot_step = part
                    .tile_step
                    .wrapping_mul(self.poses)
                    .wrapping_add(rule.to_pose)
                    .wrapping_sub(pose);
                let carry = Carry { rule: number, part };
                match targets.iter_mut().find(|target| target.slot_step == slot_step) {
                    Some(target) => target.carries.push(carry),
                    None => targets.push(Target { slot_step, carries: vec![carry] }),
                }
            }
        }
        targets
    }

    /// Splits a shift by the tile in which each bit lands.
    fn parts(&self, (down, right): Offset) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for bit in 0..64 {
            let (row, column) = (bit / 8 + down, bit % 8 + right);
            let tile_step =
                (row.div_euclid(8) * self.across as isize + column.div_euclid(8)) as usize;
            let shift = row.rem_euclid(8) * 8 + column.rem_euclid(8) - bit;
            let (up, down) = (shift.max(0) as u32, (-shift).max(0) as u32);
            match parts.iter_mut().find(|part| part.tile_step == tile_step) {
                Some(part) => part.mask |= 1 << bit,
                None => parts.push(Part { tile_step, mask: 1 << bit, up, down }),
            }
        }
        parts
    }
}
