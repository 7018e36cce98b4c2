//! A table that is an array by dense index.

use std::cell::Cell;

use super::{Id, Table};
use crate::capability::Indexed;
use crate::run::{Budget, Halt, Stop};

pub(crate) const OUT_OF_RANGE: Halt = Halt::BrokenLaw("a state's index is not below `index_len`");

/// After a search of more states than this, wiping the array is no cheaper than a new one.
const WORTH_WIPING: usize = 1 << 19;

thread_local! {
    /// All zeros. Kept between searches, so that a short one on a large board costs little.
    static SPARE: Cell<Vec<Id>> = const { Cell::new(Vec::new()) };
}

/// What keeps the dense engines from this instance, if anything does.
pub(crate) fn dense_lacks(problem: &impl Indexed) -> Option<&'static str> {
    (problem.index_len() >= Id::MAX as usize).then_some("a dense index of fewer than 2^32 states")
}

pub(crate) struct Dense<'a, P: Indexed> {
    problem: &'a P,
    states: Vec<P::State>,
    /// By index: an id plus one, or 0.
    ids: Vec<Id>,
    pub is_broken: bool,
}

impl<'a, P: Indexed> Dense<'a, P> {
    pub fn new(problem: &'a P, budget: &Budget) -> Result<Self, Stop> {
        let mut ids = SPARE.take();
        if ids.len() != problem.index_len() {
            budget.reserve_if_large(problem.index_len().saturating_mul(size_of::<Id>()))?;
            ids = vec![0; problem.index_len()];
        }
        Ok(Self { problem, states: Vec::new(), ids, is_broken: false })
    }

    /// Leaves the array for this thread's next search.
    pub fn recycle(mut self) {
        let is_modest = self.ids.len() <= 1 << 25 && self.states.len() <= WORTH_WIPING;
        if !is_modest || self.is_broken {
            return;
        }
        for (id, state) in (1..).zip(&self.states) {
            match self.ids.get_mut(self.problem.index(state)) {
                Some(entry) if *entry == id => *entry = 0,
                // An index that changes its mind must not spoil another search.
                _ => return,
            }
        }
        SPARE.set(self.ids);
    }
}

impl<P: Indexed> Table<P::State> for Dense<'_, P> {
    const IS_BATCHED: bool = false;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.problem.index(state) as u64
    }

    fn prepare(&mut self, _: impl ExactSizeIterator<Item = u64>, _: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, key: u64, state: P::State) -> (Id, bool) {
        let id = self.states.len() as Id;
        match self.ids.get_mut(key as usize) {
            Some(entry) if *entry != 0 => return (*entry - 1, false),
            Some(entry) => *entry = id + 1,
            None if self.is_broken => return (0, false),
            None => self.is_broken = true,
        }
        self.states.push(state);
        (id, true)
    }

    #[inline]
    fn states(&self) -> &[P::State] {
        &self.states
    }
}
