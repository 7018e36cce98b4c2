//! A problem made of closures.

use std::fmt::{self, Debug};
use std::hash::Hash;

use num_traits::PrimInt;

use crate::problem::{Cost, DEAD_END, Problem};

/// A [`Problem`] made of a start and two closures, with no struct and no names for moves.
///
/// ```
/// use statesearch::{Puzzle, check, engines::AStar, solve};
///
/// // From 1 to 100, by adding one for a cost of 1, or doubling for a cost of 3.
/// let successors = |&n: &u32| [(n + 1, 1), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 100);
/// let puzzle = Puzzle::weighted(1, successors, |&n| n == 100);
/// assert_eq!(solve(&puzzle, &AStar)?.cost(), Some(18));
///
/// let informed = puzzle.heuristic(|&n| u64::from(n < 100));
/// assert!(check(&informed).passed());
/// # Ok::<(), statesearch::Error>(())
/// ```
///
/// Its type holds the closures' own, so the engines compile to the same loops as for a struct.
#[derive(Clone)]
#[must_use]
pub struct Puzzle<S, F, G, H = Blind, C = Distinct> {
    starts: Vec<S>,
    successors: F,
    is_goal: G,
    heuristic: H,
    canonical: C,
}

/// A move of a [`Puzzle`]. It has no name, so solutions are printed as their states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it costs.
    pub cost: Cost,
}

impl fmt::Display for Step {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl<S, F, G: Fn(&S) -> bool> Puzzle<S, Unweighted<F>, G> {
    /// `successors` gives the states that one move leads to. Every move costs 1.
    pub fn new<I: IntoIterator<Item = S>>(start: S, successors: F, is_goal: G) -> Self
    where
        F: Fn(&S) -> I,
    {
        Puzzle::of(start, Unweighted(successors), is_goal)
    }
}

impl<S, F, G: Fn(&S) -> bool> Puzzle<S, Weighted<F>, G> {
    /// `successors` gives the states that one move leads to, each with the cost of that move. A cost
    /// may be of any integer type.
    ///
    /// # Panics
    /// A search panics if it meets a cost that is negative, or does not fit in 64 bits.
    pub fn weighted<I: IntoIterator<Item = (S, N)>, N: PrimInt>(
        start: S,
        successors: F,
        is_goal: G,
    ) -> Self
    where
        F: Fn(&S) -> I,
    {
        Puzzle::of(start, Weighted(successors), is_goal)
    }
}

impl<S, F, G> Puzzle<S, F, G> {
    fn of(start: S, successors: F, is_goal: G) -> Self {
        Self { starts: vec![start], successors, is_goal, heuristic: Blind, canonical: Distinct }
    }
}

impl<S, F, G, H, C> Puzzle<S, F, G, H, C> {
    /// Adds other states that a solution may begin in.
    pub fn or_from(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Sets [`Problem::heuristic`]. It may be of any integer type, and a negative one counts as 0.
    pub fn heuristic<E: Fn(&S) -> N, N: PrimInt>(self, heuristic: E) -> Puzzle<S, F, G, E, C> {
        let Self { starts, successors, is_goal, canonical, .. } = self;
        Puzzle { starts, successors, is_goal, heuristic, canonical }
    }

    /// Sets [`Problem::canonical`].
    pub fn canonical<N: Fn(S) -> S>(self, canonical: N) -> Puzzle<S, F, G, H, N> {
        let Self { starts, successors, is_goal, heuristic, .. } = self;
        Puzzle { starts, successors, is_goal, heuristic, canonical }
    }
}

impl<S, F, G, H, C> Problem for Puzzle<S, F, G, H, C>
where
    S: Clone + Eq + Hash + Debug,
    F: Successors<S>,
    G: Fn(&S) -> bool,
    H: Heuristic<S>,
    C: Canonical<S>,
{
    type State = S;
    type Move = Step;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.starts.iter().cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut emit: impl FnMut(Step, S)) {
        self.successors.of(state).for_each(|(next, cost)| emit(Step { cost }, next));
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn cost(&self, _: &S, step: &Step) -> Cost {
        step.cost
    }

    #[inline(always)]
    fn heuristic(&self, state: &S) -> Cost {
        self.heuristic.of(state)
    }

    #[inline(always)]
    fn canonical(&self, state: S) -> S {
        self.canonical.of(state)
    }

    fn has_equal_costs(&self) -> bool {
        F::HAS_EQUAL_COSTS
    }
}

// What follows is public only so that it can appear in `Puzzle`'s type. No path names it.

pub trait Successors<S> {
    const HAS_EQUAL_COSTS: bool;

    fn of(&self, state: &S) -> impl Iterator<Item = (S, Cost)>;
}

#[derive(Clone)]
pub struct Unweighted<F>(F);

impl<S, F: Fn(&S) -> I, I: IntoIterator<Item = S>> Successors<S> for Unweighted<F> {
    const HAS_EQUAL_COSTS: bool = true;

    #[inline(always)]
    fn of(&self, state: &S) -> impl Iterator<Item = (S, Cost)> {
        self.0(state).into_iter().map(|next| (next, 1))
    }
}

#[derive(Clone)]
pub struct Weighted<F>(F);

impl<S, F: Fn(&S) -> I, I: IntoIterator<Item = (S, N)>, N: PrimInt> Successors<S> for Weighted<F> {
    const HAS_EQUAL_COSTS: bool = false;

    #[inline(always)]
    fn of(&self, state: &S) -> impl Iterator<Item = (S, Cost)> {
        let widen = |cost: N| cost.to_u64().expect("a move's cost must be from 0 to 2^64 - 1");
        self.0(state).into_iter().map(move |(next, cost)| (next, widen(cost)))
    }
}

pub trait Heuristic<S> {
    fn of(&self, state: &S) -> Cost;
}

#[derive(Clone)]
pub struct Blind;

impl<S> Heuristic<S> for Blind {
    #[inline(always)]
    fn of(&self, _: &S) -> Cost {
        0
    }
}

impl<S, F: Fn(&S) -> N, N: PrimInt> Heuristic<S> for F {
    #[inline(always)]
    fn of(&self, state: &S) -> Cost {
        self(state).max(N::zero()).to_u64().unwrap_or(DEAD_END)
    }
}

pub trait Canonical<S> {
    fn of(&self, state: S) -> S;
}

#[derive(Clone)]
pub struct Distinct;

impl<S> Canonical<S> for Distinct {
    #[inline(always)]
    fn of(&self, state: S) -> S {
        state
    }
}

impl<S, F: Fn(S) -> S> Canonical<S> for F {
    #[inline(always)]
    fn of(&self, state: S) -> S {
        self(state)
    }
}
