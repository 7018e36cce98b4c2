//! Routes in an array by dense index.

use std::cell::Cell;

use super::{Id, Route, Routes};
use crate::capability::Indexed;
use crate::problem::Cost;
use crate::run::{Budget, Halt, Stop};

pub(crate) const OUT_OF_RANGE: Halt = Halt::BrokenLaw("a state's index is not below `index_len`");

/// After a search of more states than this, wiping the array is no cheaper than a new one.
const WORTH_WIPING: usize = 1 << 19;
const WORTH_KEEPING: usize = 1 << 25;

thread_local! {
    /// All zeros. Kept between searches, so that a short one on a large board costs little.
    static SPARE: Cell<Vec<Cost>> = const { Cell::new(Vec::new()) };
}

/// What keeps the dense engines from this instance, if anything does.
pub(crate) fn dense_lacks(problem: &impl Indexed) -> Option<&'static str> {
    (problem.index_len() >= Id::MAX as usize).then_some("a dense index of fewer than 2^32 states")
}

pub(crate) struct DenseRoutes<'a, P: Indexed> {
    problem: &'a P,
    /// By id: a state and its parent. A cheaper route to a state gets a new id.
    routes: Vec<(P::State, Id)>,
    /// By index: how far below the greatest cost the best route is, so that 0 means none.
    savings: Vec<Cost>,
    count: usize,
    pub is_broken: bool,
}

/// A cost that has overflowed is still a route.
#[inline]
fn saving(g: Cost) -> Cost {
    (!g).max(1)
}

impl<'a, P: Indexed> DenseRoutes<'a, P> {
    pub fn new(problem: &'a P, budget: &Budget) -> Result<Self, Stop> {
        let mut savings = SPARE.take();
        if savings.len() != problem.index_len() {
            budget.reserve_if_large(problem.index_len().saturating_mul(size_of::<Cost>()))?;
            savings = vec![0; problem.index_len()];
        }
        Ok(Self { problem, routes: Vec::new(), savings, count: 0, is_broken: false })
    }

    /// Leaves the array for this thread's next search.
    pub fn recycle(mut self) {
        if self.savings.len() > WORTH_KEEPING || self.routes.len() > WORTH_WIPING {
            return;
        }
        for (state, _) in &self.routes {
            let saving = self.savings.get_mut(self.problem.index(state)).map_or(0, std::mem::take);
            self.count -= usize::from(saving != 0);
        }
        // An index that changes its mind must not spoil another search.
        if self.count == 0 {
            SPARE.set(self.savings);
        }
    }
}

impl<P: Indexed> Routes<P::State> for DenseRoutes<'_, P> {
    const IS_BATCHED: bool = false;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.problem.index(state) as u64
    }

    #[inline(always)]
    fn keep(&mut self, route: Route<P::State>, may_replace: bool) -> Option<Id> {
        let Some(best) = self.savings.get_mut(route.key as usize) else {
            self.is_broken = true;
            return None;
        };
        if saving(route.g) <= *best || (*best != 0 && !may_replace) {
            return None;
        }
        self.count += usize::from(*best == 0);
        *best = saving(route.g);
        self.routes.push((route.state, route.parent));
        Some((self.routes.len() - 1) as Id)
    }

    #[inline]
    fn is_current(&self, id: Id, g: Cost) -> bool {
        self.savings.get(self.problem.index(self.state(id))) == Some(&saving(g))
    }

    #[inline]
    fn state(&self, id: Id) -> &P::State {
        &self.routes[id as usize].0
    }

    fn parent(&self, id: Id) -> Id {
        self.routes[id as usize].1
    }

    fn count(&self) -> usize {
        self.count
    }
}
