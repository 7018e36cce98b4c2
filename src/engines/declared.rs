//! What a model has been told of its problem, in a form that needs no trait bounds to use.
//!
//! Each method of `Model` knows only its own bounds, and they may be called in any order. So each
//! leaves functions here, and an engine that needs two of them finds them when it runs.

use super::bidirectional::fast::{self as fast_bidirectional, Descent};
use super::idastar::fast::Iteration;
use super::idastar::parallel as par_idastar;
use super::parallel_dfs::Share;
use super::{About, Found};
use crate::capability::{Dominance, Goals, InPlace, Reversible};
use crate::problem::{Cost, Objective, Problem};
use crate::run::{NewArena, Run};

pub(crate) struct Declared<P: Problem> {
    pub threads: Option<Threads<P>>,
    pub goals: Option<GoalList<P>>,
    pub predecessors: Option<Predecessors<P, P::State>>,
    pub dominance: Option<Box<dyn Dominance<P::State, Key = u64> + Send + Sync>>,
    pub packing: Option<Packing<P>>,
}

impl<P: Problem> Default for Declared<P> {
    fn default() -> Self {
        Self { threads: None, goals: None, predecessors: None, dominance: None, packing: None }
    }
}

/// The functions that share a search among threads.
pub(crate) struct Threads<P: Problem> {
    iteration: Share<P, Iteration<P::State>, P::State>,
    descent: Share<P, Descent<P::State>, P::State>,
}

#[cfg(feature = "parallel")]
impl<P: Problem<State: Send + Sync> + Sync> Threads<P> {
    pub fn new() -> Self {
        use super::parallel_dfs::share;
        Self { iteration: share, descent: share }
    }
}

pub(crate) enum GoalList<P: Problem> {
    /// From the problem's own [`Goals`].
    Own(fn(&P) -> Box<dyn Iterator<Item = P::State> + '_>),
    Given(Box<dyn Fn() -> Vec<P::State> + Send + Sync>),
}

type Predecessors<P, S> = fn(&P, &S, &mut dyn FnMut(S));

#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) struct Packing<P: Problem> {
    pub new_arena: NewArena<P::State>,
    /// The search that packed states have in place of an engine's own, if they have one.
    pub search_for: fn(About, &P) -> Option<SearchOf<P>>,
}

type SearchOf<P> = Search<P, <P as Problem>::State>;

/// An engine's search, given all that has been declared.
pub(crate) type Search<P, S> = fn(&Equipped<'_, P>, &mut Run<'_, S>) -> Found<S>;

pub(crate) fn par_idastar<P: InPlace>(
    it: &Equipped<'_, P>,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    par_idastar::search(
        it.problem,
        run,
        it.declared.threads.as_ref().map(|threads| threads.iteration),
    )
}

pub(crate) fn fast_bidirectional<P: Reversible>(
    it: &Equipped<'_, P>,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    fast_bidirectional::search(
        it.problem,
        run,
        it.declared.threads.as_ref().map(|threads| threads.descent),
    )
}

/// A problem that has the capabilities which were declared for it as closures. One that was not
/// declared is empty: it has no goals, say.
pub(crate) struct Equipped<'a, P: Problem> {
    pub problem: &'a P,
    pub declared: &'a Declared<P>,
}

impl<P: Problem> Problem for Equipped<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State)) {
        self.problem.successors(state, emit);
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline(always)]
    fn cost(&self, from: &P::State, step: &P::Move) -> Cost {
        self.problem.cost(from, step)
    }

    #[inline(always)]
    fn heuristic(&self, state: &P::State) -> Cost {
        self.problem.heuristic(state)
    }

    #[inline(always)]
    fn canonical(&self, state: P::State) -> P::State {
        self.problem.canonical(state)
    }

    fn has_equal_costs(&self) -> bool {
        self.problem.has_equal_costs()
    }

    #[inline(always)]
    fn objective(&self) -> Objective<'_, P::State> {
        self.problem.objective()
    }
}

impl<P: Problem> Goals for Equipped<'_, P> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        match &self.declared.goals {
            Some(GoalList::Own(list)) => list(self.problem),
            Some(GoalList::Given(list)) => Box::new(list().into_iter()),
            None => Box::new(Vec::new().into_iter()),
        }
    }
}

impl<P: Problem> Reversible for Equipped<'_, P> {
    #[inline(always)]
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::State)) {
        match self.declared.predecessors {
            Some(list) => list(self.problem, state, &mut emit),
            None => self.problem.successors(state, |_, previous| emit(previous)),
        }
    }
}

impl<P: Problem> Dominance<P::State> for Equipped<'_, P> {
    type Key = u64;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.declared.dominance.as_ref().map_or(0, |rule| rule.key(state))
    }

    #[inline]
    fn is_no_worse(&self, a: &P::State, b: &P::State) -> bool {
        self.declared.dominance.as_ref().is_some_and(|rule| rule.is_no_worse(a, b))
    }
}
