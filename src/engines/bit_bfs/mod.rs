//! Breadth-first search that moves up to 64 states with one operation.

mod rules;
mod tiling;

pub(crate) use self::rules::Rules;
use self::tiling::{Carry, Tiling};
use super::{About, Engine, Found, Guarantee};
use crate::capability::Lattice;
use crate::run::{Halt, Level, Run};

/// `bit-bfs`: BFS whose frontier is a list of 8×8 tiles, a word for each pose. It finds the fewest
/// moves, and needs [`Lattice`].
#[derive(Clone, Copy, Debug)]
pub struct BitBfs;

const OFF_BOARD: Halt = Halt::BrokenLaw("a start is off its lattice's board, or in no pose of it");

impl<P: Lattice> Engine<P> for BitBfs {
    fn about(&self) -> About {
        About::ours("bit-bfs", Guarantee::FewestMoves).exploring()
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
}

fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

impl<'a, P: Lattice> Wave<'a, P> {
    fn new(problem: &'a P, run: &Run<'_, P::State>) -> Result<Self, Halt> {
        let rules = Rules::learn::<P>();
        run.budget().reserve_if_large(Tiling::bytes(problem.board(), &rules))?;
        let tiling = Tiling::new(problem.board(), &rules);
        let state = vec![Slot::default(); tiling.slots];
        let (slots, bits, next) = (Vec::new(), Vec::new(), vec![0; tiling.slots + 1]);
        let mut wave = Self { problem, tiling, state, slots, bits, layers: vec![0], next, enlisted: 0 };
        for start in problem.starts() {
            let (slot, bit) = wave.locate(&start).ok_or(OFF_BOARD)?;
            wave.next[wave.enlisted] = slot as u32;
            wave.enlisted += usize::from(wave.state[slot].reach(bit));
        }
        wave.close_layer();
        Ok(wave)
    }

    fn locate(&self, state: &P::State) -> Option<Bits> {
        let (board, (cell, pose)) = (self.problem.board(), P::locate(state));
        (board.is_free(cell) && pose < P::POSES)
            .then(|| self.tiling.locate(board.position(cell), pose))
    }

    fn states(&self, (slot, bits): Bits) -> impl Iterator<Item = P::State> {
        self.tiling
            .places(slot, bits)
            .map(|(at, pose)| P::place(self.problem.board().cell(at), pose))
    }

    fn close_layer(&mut self) {
        let fresh = |&slot: &u32| std::mem::take(&mut self.state[slot as usize].fresh);
        let next = &self.next[..std::mem::take(&mut self.enlisted)];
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
            let level = Level::Depth(self.layers.len() as u64 - 2);
            while expanded < self.bits.len() {
                let entry = (self.slots[expanded] as usize, self.bits[expanded]);
                if let Err(stop) =
                    run.expand_many(entry.1.count_ones().into(), level, || self.states(entry))
                {
                    break 'search Err(stop.into());
                }
                self.expand(entry);
                expanded += 1;
            }
            self.close_layer();
        };
        self.tally(run, expanded);
        end
    }

    /// First finds, with no branch, the few carries that reach anything new. Only they are stored.
    #[inline]
    fn expand(&mut self, (slot, bits): Bits) {
        let (legal, state) = (self.tiling.legal(slot), &mut self.state[..]);
        let moved = |carry: &Carry| (bits & legal[carry.rule as usize] & carry.mask).rotate_left(carry.rotation);
        for carries in self.tiling.carries[slot % P::POSES].chunks(64) {
            let is_news = |carry: &Carry| moved(carry) & !state[slot.wrapping_add(carry.slot_step)].seen != 0;
            let mut news = carries.iter().rev().fold(0, |news: u64, carry| 2 * news + u64::from(is_news(carry)));
            while news != 0 {
                let carry = &carries[news.trailing_zeros() as usize];
                let to = slot.wrapping_add(carry.slot_step);
                self.next[self.enlisted] = to as u32;
                self.enlisted += usize::from(state[to].reach(moved(carry)));
                news &= news - 1;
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
        let carries = self.tiling.carries[slot % P::POSES].iter().filter(|carry| slot.wrapping_add(carry.slot_step) == to);
        let legal = self.tiling.legal(slot);
        let mut sources = carries.map(|carry| bit.rotate_right(carry.rotation) & carry.mask & legal[carry.rule as usize] & bits);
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
