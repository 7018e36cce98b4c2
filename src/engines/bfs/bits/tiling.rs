//! A board cut into 8×8 tiles, with a lattice's rules as masks and shifts of them.
//!
//! A *slot* is one tile in one pose. Its word has a bit for each cell, row by row.

use super::rules::{Offset, Rule, Rules};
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
    /// The bits that land on these.
    #[inline(always)]
    pub fn backwards(self, bits: u64) -> u64 {
        bits << self.down >> self.up & self.mask
    }
}

/// What some moves of one pose need. Often several need the same, and share the test.
pub(super) struct Guard {
    pub pose: usize,
    needs: Vec<Offset>,
    /// How many moves it guards.
    pub moves: u64,
}

/// A part of one rule.
pub(super) struct Carry {
    pub guard: usize,
    pub part: Part,
}

/// Sets `arrivals` to where these carries take the `movers` of each guard.
#[inline(always)]
pub(super) fn carry<const N: usize>(carries: &[Carry], movers: &[[u64; N]], arrivals: &mut [u64]) {
    if carries.is_empty() {
        arrivals.fill(0);
    }
    // The first carry overwrites, since a call to clear a word or two would cost more than the work.
    let mut kept: u64 = 0;
    for &Carry { guard, part: Part { mask, up, down, .. } } in carries {
        let pairs = arrivals.iter_mut().zip(&movers[guard]);
        if down == 0 {
            pairs.for_each(|(arrived, movers)| *arrived = *arrived & kept | (movers & mask) << up);
        } else {
            pairs
                .for_each(|(arrived, movers)| *arrived = *arrived & kept | (movers & mask) >> down);
        }
        kept = u64::MAX;
    }
}

/// A tile that moves can lead to, with all that leads there.
pub(super) struct Target {
    /// Tiles ahead, wrapping.
    pub tile_step: usize,
    /// By the pose that they end in.
    pub carries: Vec<Vec<Carry>>,
}

pub(super) struct Tiling {
    /// Tiles in a row, with an empty one at each end. An empty row lies above and below.
    pub across: usize,
    pub tiles: usize,
    poses: usize,
    pub guards: Vec<Guard>,
    /// By tile, then by guard: the cells that pass it.
    legal: Vec<u64>,
    pub targets: Vec<Target>,
}

impl Tiling {
    /// How many bytes a tiling takes at most, with the two words a slot that a search adds.
    pub fn bytes(board: &Board, rules: &Rules) -> usize {
        let words: usize = rules.0.iter().map(|rules| rules.len() + 2).sum();
        (board.rows() / 8 + 3) * (board.columns() / 8 + 3) * words * size_of::<u64>()
    }

    pub fn new(board: &Board, rules: &Rules) -> Self {
        let across = board.columns().div_ceil(8) + 2;
        let mut tiling = Self {
            across,
            tiles: across * (board.rows().div_ceil(8) + 2),
            poses: rules.0.len(),
            guards: Vec::new(),
            legal: Vec::new(),
            targets: Vec::new(),
        };
        for (pose, rules) in rules.0.iter().enumerate() {
            rules.iter().for_each(|rule| tiling.add(pose, rule));
        }
        tiling.legal = tiling.legal_cells(&tiling.pack(board));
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

    /// By guard, the cells of a tile that pass it.
    #[inline]
    pub fn legal(&self, tile: usize) -> &[u64] {
        &self.legal[tile * self.guards.len()..][..self.guards.len()]
    }

    /// The free cells of each tile.
    fn pack(&self, board: &Board) -> Vec<u64> {
        let mut free = vec![0; self.tiles];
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
    fn legal_cells(&self, free: &[u64]) -> Vec<u64> {
        let mut offsets: Vec<Offset> =
            self.guards.iter().flat_map(|guard| guard.needs.clone()).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let parts: Vec<_> = offsets.iter().map(|&offset| self.parts(offset)).collect();
        let (inner, per_tile) = (self.across - 2, self.guards.len());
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
            for (number, guard) in self.guards.iter().enumerate() {
                all.fill(u64::MAX);
                for (_, words) in
                    offsets.iter().zip(&free_at).filter(|(offset, _)| guard.needs.contains(offset))
                {
                    all.iter_mut().zip(words).for_each(|(all, word)| *all &= word);
                }
                let entries = legal[first * per_tile + number..].iter_mut();
                entries.step_by(per_tile).zip(&all).for_each(|(entry, all)| *entry = *all);
            }
        }
        legal
    }

    /// Gives a rule its guard, and each of its parts to a target.
    fn add(&mut self, pose: usize, rule: &Rule) {
        // The piece's own cell is always free.
        let needs: Vec<Offset> =
            rule.needs.iter().copied().filter(|&need| need != (0, 0)).collect();
        let known = self.guards.iter().position(|guard| guard.pose == pose && guard.needs == needs);
        let guard = known.unwrap_or_else(|| {
            self.guards.push(Guard { pose, needs, moves: 0 });
            self.guards.len() - 1
        });
        self.guards[guard].moves += 1;
        for part @ Part { tile_step, .. } in self.parts(rule.shift) {
            let known = self.targets.iter().position(|target| target.tile_step == tile_step);
            let target = known.unwrap_or_else(|| {
                let carries = (0..self.poses).map(|_| Vec::new()).collect();
                self.targets.push(Target { tile_step, carries });
                self.targets.len() - 1
            });
            self.targets[target].carries[rule.to_pose].push(Carry { guard, part });
        }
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
