//! Routes in an array by dense index.

use std::cell::Cell;
use std::mem::{replace, take};
use std::thread::LocalKey;

use super::{Id, Route, Routes};
use crate::capability::Indexed;
use crate::problem::Cost;
use crate::run::{Budget, Halt, Stop};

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

/// How far a cost is below the greatest that fits. So 0 means no route, and a new array is pages
/// that the system has not had to touch.
pub(crate) trait Saving: Copy + Default + Ord + 'static {
    /// All zeros. Kept between searches, so that a short one on a large board costs little.
    fn spare() -> &'static LocalKey<Cell<Vec<Self>>>;

    fn of(cost: Cost) -> Option<Self>;
}

impl Saving for u32 {
    fn spare() -> &'static LocalKey<Cell<Vec<Self>>> {
        thread_local!(static SPARE: Cell<Vec<u32>> = const { Cell::new(Vec::new()) });
        &SPARE
    }

    #[inline]
    fn of(cost: Cost) -> Option<Self> {
        (cost < Self::MAX.into()).then_some(!cost as Self)
    }
}

impl Saving for u64 {
    fn spare() -> &'static LocalKey<Cell<Vec<Self>>> {
        thread_local!(static SPARE: Cell<Vec<u64>> = const { Cell::new(Vec::new()) });
        &SPARE
    }

    /// A cost that has overflowed is still a route.
    #[inline]
    fn of(cost: Cost) -> Option<Self> {
        Some((!cost).max(1))
    }
}

pub(crate) struct DenseRoutes<'a, P: Indexed, W> {
    problem: &'a P,
    /// By id: the expanded states and their parents. Until then, the two are a route's ticket.
    states: Vec<P::State>,
    parents: Vec<Id>,
    /// By index, for the best route.
    savings: Vec<W>,
    count: usize,
    fault: Option<Halt>,
}

impl<'a, P: Indexed, W: Saving> DenseRoutes<'a, P, W> {
    pub fn new(problem: &'a P, budget: &Budget) -> Result<Self, Stop> {
        let mut savings = W::spare().take();
        if savings.len() != problem.index_len() {
            budget.reserve_if_large(problem.index_len().saturating_mul(size_of::<W>()))?;
            savings = vec![W::default(); problem.index_len()];
        }
        let (states, parents) = (Vec::new(), Vec::new());
        Ok(Self { problem, states, parents, savings, count: 0, fault: None })
    }

    /// Without the array no ticket can be redeemed, so the search soon ends.
    #[cold]
    fn fail(&mut self, fault: Halt) {
        self.fault.get_or_insert(fault);
        self.savings.clear();
    }
}

impl<P: Indexed, W: Saving> Routes<P::State> for DenseRoutes<'_, P, W> {
    type Ticket = (P::State, Id);
    const IS_BATCHED: bool = false;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.problem.index(state) as u64
    }

    #[inline(always)]
    fn keep(&mut self, route: Route<P::State>) -> Option<Self::Ticket> {
        match (self.savings.get_mut(route.key as usize), W::of(route.g)) {
            (Some(best), Some(saving)) if saving > *best => {
                self.count += usize::from(replace(best, saving) == W::default());
                return Some((route.state, route.parent));
            }
            (Some(_), Some(_)) => {}
            (Some(_), None) => self.fail(TOO_NARROW),
            (None, _) => self.fail(OUT_OF_RANGE),
        }
        None
    }

    #[inline]
    fn destination<'a>(&'a self, (state, _): &'a Self::Ticket) -> &'a P::State {
        state
    }

    #[inline(always)]
    fn redeem(&mut self, (state, parent): Self::Ticket, g: Cost) -> Option<(Id, P::State)> {
        if *self.savings.get(self.problem.index(&state))? != W::of(g)? {
            return None;
        }
        self.states.push(state.clone());
        self.parents.push(parent);
        Some(((self.parents.len() - 1) as Id, state))
    }

    #[inline]
    fn state(&self, id: Id) -> &P::State {
        &self.states[id as usize]
    }

    fn parent(&self, id: Id) -> Id {
        self.parents[id as usize]
    }

    fn count(&self) -> usize {
        self.count
    }

    /// Wipes the array, and leaves it for this thread's next search.
    fn finish(mut self, waiting: impl Iterator<Item = Self::Ticket>) -> Result<(), Halt> {
        if self.savings.len() <= WORTH_KEEPING && self.count <= WORTH_WIPING {
            self.states.into_iter().chain(waiting.map(|(state, _)| state)).for_each(|state| {
                let saving = self.savings.get_mut(self.problem.index(&state)).map(take);
                self.count -= usize::from(saving > Some(W::default()));
            });
            // A dead end, or an index that changes its mind, leaves a mark behind.
            if self.count == 0 {
                W::spare().set(self.savings);
            }
        }
        self.fault.map_or(Ok(()), Err)
    }
}
