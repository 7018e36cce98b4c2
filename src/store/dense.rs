//! A closed set in an array by dense index.

use std::borrow::Cow;
use std::mem::{replace, take};

use super::{ClosedSet, Id, Node, OpenList};
use crate::capability::Indexed;
use crate::problem::Cost;
use crate::run::{Budget, Halt, Stop, keep_spare, take_spare};

pub(crate) const OUT_OF_RANGE: Halt = Halt::BrokenLaw("a state's index is not below `index_len`");

/// Never leaves the engine, which starts again with wider entries.
pub(crate) const TOO_NARROW: Halt = Halt::BrokenLaw("a cost does not fit in 32 bits");

/// After a search of more states than this, wiping the array is no cheaper than a new one.
const WORTH_WIPING: usize = 1 << 19;
const WORTH_KEEPING: usize = 1 << 25;

/// What keeps the dense engines from this instance, if anything does.
pub(crate) fn dense_lacks(problem: &impl Indexed) -> Option<&'static str> {
    (problem.index_len() >= Id::MAX as usize).then_some("a dense index of fewer than 2^32 states")
}

/// A g with its bits flipped. So 0 means unseen, and a new array is pages
/// that the system has not had to touch.
pub(crate) trait InvertedG: Copy + Default + Ord + Send + 'static {
    fn of(cost: Cost) -> Option<Self>;
}

impl InvertedG for u32 {
    #[inline]
    fn of(cost: Cost) -> Option<Self> {
        (cost < Self::MAX.into()).then_some(!cost as Self)
    }
}

impl InvertedG for u64 {
    /// A cost that has overflowed is still a path.
    #[inline]
    fn of(cost: Cost) -> Option<Self> {
        Some((!cost).max(1))
    }
}

pub(crate) struct DenseClosedSet<'a, P: Indexed, W> {
    problem: &'a P,
    /// By id: the expanded states and their parents. Until then, the two are a node's entry.
    states: Vec<P::State>,
    parents: Vec<Id>,
    /// By index.
    best_g: Vec<W>,
    is_kept: bool,
    count: usize,
    fault: Option<Halt>,
}

impl<'a, P: Indexed, W: InvertedG> DenseClosedSet<'a, P, W> {
    pub fn new(problem: &'a P, budget: &Budget) -> Result<Self, Stop> {
        let bytes: usize = problem.index_len().saturating_mul(size_of::<W>());
        // Its pages count against the next search, so under a tight limit it is not worth keeping.
        let is_kept: bool = problem.index_len() <= WORTH_KEEPING
            && budget.limits.max_memory.is_none_or(|limit| bytes as u64 <= limit / 16);
        let best_g: Vec<W> = match take_spare(problem.index_len()) {
            Some(zeros) => zeros,
            None => {
                budget.reserve_if_large(bytes)?;
                vec![W::default(); problem.index_len()]
            }
        };
        let (states, parents) = (Vec::new(), Vec::new());
        Ok(Self { problem, states, parents, best_g, is_kept, count: 0, fault: None })
    }

    /// Without the array no entry can be closed, so the search soon ends.
    #[cold]
    fn fail(&mut self, fault: Halt) {
        self.fault.get_or_insert(fault);
        self.best_g.clear();
    }
}

impl<P: Indexed, W: InvertedG> ClosedSet<P::State> for DenseClosedSet<'_, P, W> {
    type Entry = (P::State, Id);
    const IS_BATCHED: bool = false;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.problem.index(state) as u64
    }

    #[inline(always)]
    fn improve(&mut self, node: Node<P::State>) -> Option<Self::Entry> {
        match (self.best_g.get_mut(node.key as usize), W::of(node.g)) {
            (Some(best), Some(g)) if g > *best => {
                self.count += usize::from(replace(best, g) == W::default());
                return Some((node.state, node.parent));
            }
            (Some(_), Some(_)) => {}
            (Some(_), None) => self.fail(TOO_NARROW),
            (None, _) => self.fail(OUT_OF_RANGE),
        }
        None
    }

    #[inline]
    fn state_of<'a>(&'a self, (state, _): &'a Self::Entry) -> Cow<'a, P::State> {
        Cow::Borrowed(state)
    }

    #[inline(always)]
    fn close(&mut self, (state, parent): Self::Entry, g: Cost) -> Option<(Id, P::State)> {
        if *self.best_g.get(self.problem.index(&state))? != W::of(g)? {
            return None;
        }
        self.states.push(state.clone());
        self.parents.push(parent);
        Some(((self.parents.len() - 1) as Id, state))
    }

    #[inline]
    fn state(&self, id: Id) -> Cow<'_, P::State> {
        Cow::Borrowed(&self.states[id as usize])
    }

    fn parent(&self, id: Id) -> Id {
        self.parents[id as usize]
    }

    fn count(&self) -> usize {
        self.count
    }

    /// Wipes the array, and leaves it for the next search, so that a short one on a large board costs little.
    fn finish(mut self, open: OpenList<Self::Entry>) -> Result<(), Halt> {
        if self.is_kept && self.count <= WORTH_WIPING {
            let mut wipe = |state: &P::State| {
                let g = self.best_g.get_mut(self.problem.index(state)).map(take);
                usize::from(g > Some(W::default()))
            };
            self.count -= self.states.iter().map(&mut wipe).sum::<usize>();
            self.count -= open.into_entries().map(|(state, _)| wipe(&state)).sum::<usize>();
            // A dead end, or an index that changes its mind, leaves a mark behind.
            if self.count == 0 {
                keep_spare(self.best_g);
            }
        }
        self.fault.map_or(Ok(()), Err)
    }
}
