//! Breadth-first search that moves up to 64 states with one operation.

mod rules;
mod tiling;

use std::ops::Range;

pub(crate) use self::rules::Rules;
use self::tiling::{Target, Tiling};
use crate::board;
use crate::capability::{Lattice, Placement};
use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::run::{Halt, Level, Run};
use crate::store::{filled_huge, reserve_huge};

/// `bit-bfs`: BFS whose frontier is a list of 8×8 tiles, a word for each pose. It finds the fewest
/// moves, and needs [`Lattice`].
#[derive(Clone, Copy, Debug)]
pub struct BitBfs;

const NO_LATTICE: Halt = Halt::BrokenLaw("its moves are not those of a lattice");
const OFF_BOARD: Halt = Halt::BrokenLaw("a start is off its lattice's board, or in no pose of it");

impl<P: Lattice> Engine<P> for BitBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Bits)
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        Rules::learn(problem).err()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut search = BitSearch::new(problem, run)?;
        if run.aim == Aim::Explore {
            let end = search.find_goal(run, &[]);
            let sizes =
                search.layers.windows(2).map(|ends| count(search.bits_of(ends[0]..ends[1])));
            run.depths.extend(sizes.filter(|&size| size > 0));
            return end.map(|_| None);
        }
        let goals: Vec<_> =
            problem.goals().into_iter().filter_map(|goal| search.locate(&goal)).collect();
        Ok(search.find_goal(run, &goals)?.map(|goal| search.path_to(goal)))
    }
}

/// Entries expanded together: one for each bit of a word.
const GROUP: usize = 64;

/// A slot, and some of its bits.
type Bits = (usize, u64);

#[derive(Clone, Copy, Default)]
struct Slot {
    seen: u64,
    /// Found since the current layer began.
    fresh: u64,
}

struct BitSearch<'a, P> {
    problem: &'a P,
    tiling: Tiling,
    slots: Vec<Slot>,
    /// Every layer so far, as entries: a tile, and a word of `bits` for each pose. Keeping them gives
    /// the path, even where moves cannot be undone.
    tiles: Vec<u32>,
    bits: Vec<u64>,
    /// The entry at which each layer begins, and the last one ends.
    layers: Vec<usize>,
    /// The tiles of the next layer, and spare places after them.
    next: Vec<u32>,
    next_len: usize,
    /// By guard: the states of each entry of a group that pass it.
    movers: Vec<[u64; GROUP]>,
    /// By pose: where each entry's states land in one target.
    arrivals: Vec<[u64; GROUP]>,
}

#[inline]
fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

impl<'a, P: Lattice> BitSearch<'a, P> {
    const POSES: usize = P::State::POSES;

    fn new(problem: &'a P, run: &Run<'_, P::State>) -> Result<Self, Halt> {
        let rules = Rules::learn(problem).or(Err(NO_LATTICE))?;
        run.budget().reserve_if_large(Tiling::bytes(problem.board(), &rules))?;
        let tiling = Tiling::new(problem.board(), &rules);
        let mut search = Self {
            problem,
            slots: filled_huge(Slot::default(), tiling.tiles * Self::POSES),
            tiles: Vec::new(),
            bits: Vec::new(),
            layers: vec![0],
            next: vec![0; tiling.tiles + 1],
            next_len: 0,
            movers: vec![[0; GROUP]; tiling.guards.len()],
            arrivals: vec![[0; GROUP]; Self::POSES],
            tiling,
        };
        // The frontier takes about 16 layers to cross a tile.
        reserve_huge(&mut search.tiles, 16 * search.tiling.tiles);
        reserve_huge(&mut search.bits, 16 * search.slots.len());
        for start in problem.starts() {
            let (slot, bit) = search.locate(&start).ok_or(OFF_BOARD)?;
            let tile = slot / Self::POSES;
            let arrivals =
                (0..Self::POSES).map(|pose| if pose == slot % Self::POSES { bit } else { 0 });
            search.next[search.next_len] = tile as u32;
            search.next_len += usize::from(reach(&mut search.slots[Self::words(tile)], arrivals));
        }
        search.close_layer();
        Ok(search)
    }

    /// The slots of a tile, or the words of an entry.
    #[inline(always)]
    fn words(number: usize) -> Range<usize> {
        number * Self::POSES..number * Self::POSES + Self::POSES
    }

    fn bits_of(&self, entries: Range<usize>) -> &[u64] {
        &self.bits[entries.start * Self::POSES..entries.end * Self::POSES]
    }

    /// Each slot of some entries, with its bits there.
    fn entries(&self, entries: Range<usize>) -> impl Iterator<Item = Bits> {
        let slots = self.tiles[entries.clone()].iter().flat_map(|&tile| Self::words(tile as usize));
        slots.zip(self.bits_of(entries).iter().copied())
    }

    fn locate(&self, state: &P::State) -> Option<Bits> {
        let (board, (cell, pose)) = (self.problem.board(), state.locate());
        (board.is_free(cell) && pose < P::State::POSES)
            .then(|| self.tiling.locate(board.position(cell), pose))
    }

    fn states(&self, (slot, bits): Bits) -> impl Iterator<Item = P::State> {
        self.tiling
            .places(slot, bits)
            .map(|(at, pose)| P::State::place(self.problem.board().cell(at), pose))
    }

    fn close_layer(&mut self) {
        let next = &self.next[..std::mem::take(&mut self.next_len)];
        reserve_huge(&mut self.tiles, next.len());
        reserve_huge(&mut self.bits, next.len() * Self::POSES);
        self.tiles.extend_from_slice(next);
        for &tile in next {
            let slots = self.slots[Self::words(tile as usize)].iter_mut();
            self.bits.extend(slots.map(|slot| std::mem::take(&mut slot.fresh)));
        }
        self.layers.push(self.tiles.len());
    }

    /// Adds layers until one holds a goal, or none is left.
    fn find_goal(
        &mut self,
        run: &mut Run<'_, P::State>,
        goals: &[Bits],
    ) -> Result<Option<Bits>, Halt> {
        let mut expanded = 0;
        let end = 'search: loop {
            let goal = goals.iter().find(|&&(slot, bit)| self.slots[slot].seen & bit != 0);
            if goal.is_some() || expanded == self.tiles.len() {
                break Ok(goal.copied());
            }
            let depth = self.layers.len() as u64 - 2;
            if let Err(stop) = run.prove_moves(depth + 1) {
                break Err(stop.into());
            }
            let level = Level::Depth(depth);
            while expanded < self.tiles.len() {
                let group = expanded..self.tiles.len().min(expanded + GROUP);
                let states = || self.entries(group.clone()).flat_map(|bits| self.states(bits));
                if let Err(stop) =
                    run.expand_many(count(self.bits_of(group.clone())), level, states)
                {
                    break 'search Err(stop.into());
                }
                expanded = group.end;
                self.expand(group);
            }
            self.close_layer();
        };
        self.tally(run, expanded);
        end
    }

    /// Takes a group of entries through one rule at a time, in loops plain enough to vectorise.
    #[inline(never)]
    fn expand(&mut self, group: Range<usize>) {
        self.pass_guards(group.clone());
        let (tiles, slots, next) = (&self.tiles[group], &mut self.slots[..], &mut self.next[..]);
        let (len, arrivals) = (tiles.len().min(GROUP), &mut self.arrivals[..Self::POSES]);
        let mut next_len = self.next_len;
        for Target { tile_step, carries } in &self.tiling.targets {
            for (arrivals, carries) in arrivals.iter_mut().zip(carries) {
                tiling::carry(carries, &self.movers, &mut arrivals[..len]);
            }
            let target = |entry: usize| (tiles[entry] as usize).wrapping_add(*tile_step);
            let arrived = |entry: usize| arrivals.iter().map(move |words| words[entry % GROUP]);
            let is_news = |entry: usize| {
                let pairs = slots[Self::words(target(entry))].iter().zip(arrived(entry));
                pairs.fold(0, |new, (slot, bits)| new | bits & !slot.seen) != 0
            };
            let news =
                (0..len).rev().fold(0, |news: u64, entry| 2 * news + u64::from(is_news(entry)));
            for entry in board::bits(news).map(|entry| entry as usize) {
                next[next_len] = target(entry) as u32;
                next_len +=
                    usize::from(reach(&mut slots[Self::words(target(entry))], arrived(entry)));
            }
        }
        self.next_len = next_len;
    }

    /// Fills `movers` for a group of entries.
    #[inline(always)]
    fn pass_guards(&mut self, group: Range<usize>) {
        let (tiles, guards) = (&self.tiles[group.clone()], &self.tiling.guards);
        let entries =
            tiles.iter().zip(self.bits[group.start * Self::POSES..].chunks_exact(Self::POSES));
        for (entry, (&tile, bits)) in entries.enumerate() {
            let legal = guards.iter().zip(self.tiling.legal(tile as usize));
            for (movers, (guard, legal)) in self.movers.iter_mut().zip(legal) {
                movers[entry % GROUP] = bits[guard.pose % Self::POSES] & legal;
            }
        }
    }

    /// Counts successors once for each slot, which is far cheaper than at each visit.
    fn tally(&mut self, run: &mut Run<'_, P::State>, expanded: usize) {
        run.stored(self.slots.iter().map(|slot| slot.seen.count_ones() as usize).sum());
        for (slot, bits) in Vec::from_iter(self.entries(expanded..self.tiles.len())) {
            self.slots[slot].seen &= !bits;
        }
        for (tile, slots) in self.slots.chunks_exact(Self::POSES).enumerate() {
            if slots.iter().any(|slot| slot.seen != 0) {
                for (guard, legal) in self.tiling.guards.iter().zip(self.tiling.legal(tile)) {
                    let Slot { seen, fresh } = slots[guard.pose];
                    run.generated(guard.moves * u64::from((legal & seen & !fresh).count_ones()));
                }
            }
        }
    }

    /// Walks back through the layers, finding in each a state with a move to the one after.
    fn path_to(&self, goal: Bits) -> Vec<P::State> {
        let mut path = Vec::from_iter(self.states(goal));
        let mut here = goal;
        for layer in self.layers.windows(2).rev().skip(1) {
            let mut sources = (layer[0]..)
                .zip(&self.tiles[layer[0]..layer[1]])
                .filter_map(|(entry, &tile)| self.source(entry, tile as usize, here));
            let Some(source) = sources.next() else { break };
            path.extend(self.states(source));
            here = source;
        }
        path.reverse();
        path
    }

    /// A state of an entry, which is for `tile`, with a move to `bit`.
    #[inline]
    fn source(&self, entry: usize, tile: usize, (slot, bit): Bits) -> Option<Bits> {
        let (to, pose) = (slot / Self::POSES, slot % Self::POSES);
        if tile.abs_diff(to) > self.tiling.across + 1 {
            return None;
        }
        let leads_there = |target: &&Target| tile.wrapping_add(target.tile_step) == to;
        self.tiling.targets.iter().find(leads_there)?.carries[pose].iter().find_map(|carry| {
            let from = self.tiling.guards[carry.guard].pose;
            let movers =
                self.bits[entry * Self::POSES + from] & self.tiling.legal(tile)[carry.guard];
            let source = carry.part.backwards(bit) & movers;
            (source != 0).then_some((tile * Self::POSES + from, source))
        })
    }
}

/// Marks states of a tile as reached, and says whether they are its first in the next layer.
#[inline(always)]
fn reach(slots: &mut [Slot], arrivals: impl Iterator<Item = u64>) -> bool {
    let (mut before, mut after) = (0, 0);
    for (slot, bits) in slots.iter_mut().zip(arrivals) {
        before |= slot.fresh;
        slot.fresh |= bits & !slot.seen;
        slot.seen |= bits;
        after |= slot.fresh;
    }
    (before == 0) & (after != 0)
}
