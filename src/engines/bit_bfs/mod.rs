//! Breadth-first search that moves up to 64 states with one operation.

mod rules;
mod tiling;

use std::ops::Range;

pub(crate) use self::rules::Rules;
use self::tiling::{Carry, Target, Tiling};
use super::{About, Engine, Found, Guarantee};
use crate::capability::{Lattice, Placement};
use crate::run::{Halt, Level, Run};
use crate::store::{filled_huge, reserve_huge};

/// `bit-bfs`: BFS whose frontier is a list of 8×8 tiles, a word for each pose. It finds the fewest
/// moves, and needs [`Lattice`].
#[derive(Clone, Copy, Debug)]
pub struct BitBfs;

const OFF_BOARD: Halt = Halt::BrokenLaw("a start is off its lattice's board, or in no pose of it");

impl<P: Lattice> Engine<P> for BitBfs {
    fn about(&self) -> About {
        About::ours("bit-bfs", Guarantee::FewestMoves).exploring()
    }

    fn lacks(&self, _: &P) -> Option<&'static str> {
        Rules::learn::<P>().err()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let mut wave = Wave::new(problem, run)?;
        let goals: Vec<_> =
            problem.goals().into_iter().filter_map(|goal| wave.locate(&goal)).collect();
        Ok(wave.spread(run, &goals)?.map(|goal| wave.path_to(goal)))
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        let mut wave = Wave::new(problem, run)?;
        let end = wave.spread(run, &[]);
        let sizes = wave.layers.windows(2).map(|layer| count(&wave.bits[layer[0]..layer[1]]));
        depths.extend(sizes.filter(|&size| size > 0));
        end.map(drop)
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

struct Wave<'a, P> {
    problem: &'a P,
    tiling: Tiling,
    state: Vec<Slot>,
    /// Every layer so far, as slots and their bits. Keeping them gives the path, even where moves
    /// cannot be undone.
    slots: Vec<u32>,
    bits: Vec<u64>,
    /// Where each layer begins, and the last one ends.
    layers: Vec<usize>,
    /// The slots of the next layer, and spare entries after them.
    next: Vec<u32>,
    enlisted: usize,
    group: Group,
}

/// Working space for the entries of one pose that are expanded together.
struct Group {
    slots: [usize; GROUP],
    /// By rule: the states of each entry that can make that move.
    movers: Vec<[u64; GROUP]>,
    /// Where each entry's states land in one target.
    arrivals: [u64; GROUP],
}

fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

impl<'a, P: Lattice> Wave<'a, P> {
    fn new(problem: &'a P, run: &Run<'_, P::State>) -> Result<Self, Halt> {
        let rules = Rules::learn::<P>()
            .map_err(|_| Halt::BrokenLaw("its moves are not those of a lattice"))?;
        run.budget().reserve_if_large(Tiling::bytes(problem.board(), &rules))?;
        let tiling = Tiling::new(problem.board(), &rules);
        let state = filled_huge(Slot::default(), tiling.slots);
        let (slots, bits, next) = (Vec::new(), Vec::new(), vec![0; tiling.slots + 1]);
        let movers = vec![[0; GROUP]; tiling.legal(0).len()];
        let group = Group { slots: [0; GROUP], movers, arrivals: [0; GROUP] };
        let mut wave =
            Self { problem, tiling, state, slots, bits, layers: vec![0], next, enlisted: 0, group };
        // A wave takes about 16 layers to cross a tile.
        reserve_huge(&mut wave.slots, 16 * wave.tiling.slots);
        reserve_huge(&mut wave.bits, 16 * wave.tiling.slots);
        for start in problem.starts() {
            let (slot, bit) = wave.locate(&start).ok_or(OFF_BOARD)?;
            wave.next[wave.enlisted] = slot as u32;
            wave.enlisted += usize::from(wave.state[slot].reach(bit));
        }
        wave.close_layer();
        Ok(wave)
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
        let fresh = |&slot: &u32| std::mem::take(&mut self.state[slot as usize].fresh);
        let next = &self.next[..std::mem::take(&mut self.enlisted)];
        reserve_huge(&mut self.slots, next.len());
        reserve_huge(&mut self.bits, next.len());
        self.slots.extend_from_slice(next);
        self.bits.extend(next.iter().map(fresh));
        self.layers.push(self.bits.len());
    }

    /// Adds layers until one holds a goal, or none is left.
    fn spread(
        &mut self,
        run: &mut Run<'_, P::State>,
        goals: &[Bits],
    ) -> Result<Option<Bits>, Halt> {
        let mut expanded = 0;
        let end = 'search: loop {
            let goal = goals.iter().find(|&&(slot, bit)| self.state[slot].seen & bit != 0);
            if goal.is_some() || expanded == self.bits.len() {
                break Ok(goal.copied());
            }
            let depth = self.layers.len() as u64 - 2;
            if let Err(stop) = run.prove_moves(depth + 1) {
                break Err(stop.into());
            }
            let level = Level::Depth(depth);
            while expanded < self.bits.len() {
                let group = expanded..self.bits.len().min(expanded + GROUP);
                let states = || {
                    group.clone().flat_map(|entry| {
                        self.states((self.slots[entry] as usize, self.bits[entry]))
                    })
                };
                if let Err(stop) = run.expand_many(count(&self.bits[group.clone()]), level, states)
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
    fn expand(&mut self, group: Range<usize>) {
        let Self {
            tiling, state, next, enlisted, group: Group { slots, movers, arrivals }, ..
        } = self;
        for (pose, targets) in tiling.targets.iter().enumerate() {
            let mut len = 0;
            let entries = self.slots[group.clone()].iter().zip(&self.bits[group.clone()]);
            for (&slot, bits) in
                entries.filter(|&(&slot, _)| slot as usize % P::State::POSES == pose)
            {
                for (movers, legal) in movers.iter_mut().zip(tiling.legal(slot as usize)) {
                    movers[len % GROUP] = bits & legal;
                }
                slots[len % GROUP] = slot as usize;
                len += 1;
            }
            for Target { slot_step, carries } in targets.iter().take_while(|_| len > 0) {
                for (number, &Carry { rule, part }) in carries.iter().enumerate() {
                    let pairs = arrivals[..len].iter_mut().zip(&movers[rule]);
                    if number == 0 {
                        pairs.for_each(|(arrived, movers)| *arrived = part.forwards(*movers));
                    } else {
                        pairs.for_each(|(arrived, movers)| *arrived |= part.forwards(*movers));
                    }
                }
                let is_news = |(slot, arrived): (&usize, &u64)| {
                    arrived & !state[slot.wrapping_add(*slot_step)].seen != 0
                };
                let mut news = slots[..len]
                    .iter()
                    .zip(&arrivals[..len])
                    .rev()
                    .fold(0, |news: u64, entry| 2 * news + u64::from(is_news(entry)));
                while news != 0 {
                    let entry = news.trailing_zeros() as usize % GROUP;
                    let to = slots[entry].wrapping_add(*slot_step);

                    next[*enlisted] = to as u32;
                    *enlisted += usize::from(state[to].reach(arrivals[entry]));
                    news &= news - 1;
                }
            }
        }
    }

    /// Counts successors once for each slot, which is far cheaper than at each visit.
    fn tally(&mut self, run: &mut Run<'_, P::State>, expanded: usize) {
        run.stored(self.state.iter().map(|slot| slot.seen.count_ones() as usize).sum());
        for (&slot, bits) in self.slots.iter().zip(&self.bits).skip(expanded) {
            self.state[slot as usize].fresh |= bits;
        }
        for (number, slot) in self.state.iter().enumerate().filter(|(_, slot)| slot.seen != 0) {
            let moves =
                self.tiling.legal(number).iter().map(|legal| legal & slot.seen & !slot.fresh);
            run.generated(moves.map(|bits| u64::from(bits.count_ones())).sum());
        }
    }

    /// Walks back through the layers, finding in each a state with a move to the one after.
    fn path_to(&self, goal: Bits) -> Vec<P::State> {
        let mut path = Vec::from_iter(self.states(goal));
        let mut here = goal;
        for layer in self.layers.windows(2).rev().skip(1) {
            let entries = self.slots[layer[0]..layer[1]].iter().zip(&self.bits[layer[0]..]);
            let mut sources =
                entries.filter_map(|(&slot, &bits)| self.source((slot as usize, bits), here));
            let Some(source) = sources.next() else { break };
            path.extend(self.states(source));
            here = source;
        }
        path.reverse();
        path
    }

    /// A state among `bits` with a move to `bit`.
    #[inline]
    fn source(&self, (slot, bits): Bits, (to, bit): Bits) -> Option<Bits> {
        if slot.abs_diff(to) > self.tiling.farthest_step() {
            return None;
        }
        let leads_there = |target: &&Target| slot.wrapping_add(target.slot_step) == to;
        let carries =
            self.tiling.targets[slot % P::State::POSES].iter().find(leads_there)?.carries.iter();
        let legal = self.tiling.legal(slot);
        let mut sources = carries.map(|carry| carry.part.backwards(bit) & legal[carry.rule] & bits);
        Some((slot, sources.find(|&source| source != 0)?))
    }
}

impl Slot {
    /// Marks `bits` as reached, and says whether they are this slot's first in the next layer.
    #[inline(always)]
    fn reach(&mut self, bits: u64) -> bool {
        let new = bits & !self.seen;
        let is_first = (self.fresh == 0) & (new != 0);
        self.seen |= new;
        self.fresh |= new;
        is_first
    }
}
