//! Problems that ask for the greatest profit, recast as problems of least cost.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Cost, Objective, Problem, Profits};

/// A puzzle in which moves gain something, and a solution should gain the most. Wrap it in
/// [`Maximise`] to search it.
///
/// Law: no sequence of moves from a state gains more than the state's [`Gains::bound`]. So no
/// cycle of moves may gain anything. A search that meets a breach gives an error.
///
/// ```
/// use statesearch::{Gains, Limits, Maximise, Model};
///
/// /// Take any of these numbers, but no two that are neighbours.
/// struct Spaced(Vec<u64>);
///
/// impl Gains for Spaced {
///     type State = usize;
///     type Move = &'static str;
///
///     fn starts(&self) -> impl IntoIterator<Item = usize> {
///         [0]
///     }
///
///     fn successors(&self, &next: &usize, mut emit: impl FnMut(&'static str, usize)) {
///         emit("take", next + 2);
///         emit("skip", next + 1);
///     }
///
///     fn is_goal(&self, &next: &usize) -> bool {
///         next >= self.0.len()
///     }
///
///     fn gain(&self, &next: &usize, &step: &&'static str) -> u64 {
///         if step == "take" { self.0[next] } else { 0 }
///     }
///
///     fn bound(&self, &next: &usize) -> u64 {
///         self.0.iter().skip(next).sum()
///     }
/// }
///
/// let model = Model::new(Maximise(Spaced(vec![2, 7, 9, 3, 1])));
/// assert_eq!(model.solve("auto", &Limits::new())?.cost(), Some(12));
/// # Ok::<(), statesearch::Error>(())
/// ```
pub trait Gains {
    /// One situation, as in [`Problem::State`].
    type State: Clone + Eq + Hash + Debug;

    /// The name of a move.
    type Move: Display;

    /// The states that a solution may begin in.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit` with each legal move from `state` and the state that it leads to.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// Whether a solution ends in `state`. It cannot go on from there to gain more.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// What a move gains.
    fn gain(&self, from: &Self::State, step: &Self::Move) -> Cost;

    /// An upper bound on what can still be gained from `state`. The tighter it is, the less is
    /// searched. It is best if each move lowers it by at least that move's gain.
    fn bound(&self, state: &Self::State) -> Cost;

    /// The profit that is printed as 1, as in [`Problem::cost_unit`].
    fn profit_unit(&self) -> Cost {
        1
    }
}

/// Makes a [`Problem`] of a puzzle with [`Gains`]. In its reports, each cost is a profit, and
/// [`Report::bound`](crate::Report::bound) is the most that a solution can gain.
///
/// Engines see each move as costing its regret: how far it lowers the bound, less what it gains.
/// The regrets of a solution add up to the start's bound less the profit, so the least regret is the
/// greatest profit.
#[derive(Clone, Debug)]
pub struct Maximise<G>(pub G);

/// A state of a [`Maximise`]. It prints as the state inside it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Prospect<S> {
    /// The puzzle's own state.
    pub state: S,
    /// The least that this state's bound and those before it allow to be gained.
    left: Cost,
}

/// What is `left` after a move that has gained more than was.
const OVERDRAWN: Cost = Cost::MAX;

/// A move of a [`Maximise`]. It prints as the move inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<M> {
    /// The puzzle's own move. It is `None` for staying at a start that is already a goal.
    pub step: Option<M>,
    regret: Cost,
}

impl<G: Gains> Maximise<G> {
    #[inline]
    fn bound(&self, state: &G::State) -> Cost {
        if self.0.is_goal(state) { 0 } else { self.0.bound(state).min(OVERDRAWN - 1) }
    }
}

impl<G: Gains> Problem for Maximise<G> {
    type State = Prospect<G::State>;
    type Move = Choice<G::Move>;

    /// They share one bound, so that their regrets can be compared.
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        let left: Cost = self.ceiling();
        self.0.starts().into_iter().map(move |state| Prospect { state, left })
    }

    #[inline(always)]
    fn successors(&self, from: &Self::State, mut emit: impl FnMut(Self::Move, Self::State)) {
        if self.is_goal(from) {
            return;
        } else if self.0.is_goal(&from.state) {
            // Only a start can be a goal and have anything left. It gives all that up.
            return emit(
                Choice { step: None, regret: from.left },
                Prospect { left: 0, ..from.clone() },
            );
        }
        self.0.successors(&from.state, |step, state| {
            let (left, regret) = match from.left.checked_sub(self.0.gain(&from.state, &step)) {
                Some(rest) => {
                    let left: Cost = self.bound(&state).min(rest);
                    (left, rest - left)
                }
                None => (OVERDRAWN, 0),
            };
            emit(Choice { step: Some(step), regret }, Prospect { state, left });
        });
    }

    /// An overdrawn state counts, so that a search ends on it and the replay reports it.
    fn is_goal(&self, at: &Self::State) -> bool {
        at.left == OVERDRAWN || (at.left == 0 && self.0.is_goal(&at.state))
    }

    fn cost(&self, _: &Self::State, choice: &Self::Move) -> Cost {
        choice.regret
    }

    fn cost_unit(&self) -> Cost {
        self.0.profit_unit()
    }

    #[inline(always)]
    fn objective(&self) -> Objective<'_, Self::State> {
        Objective::GreatestProfit(self)
    }
}

impl<G: Gains> Profits<Prospect<G::State>> for Maximise<G> {
    fn ceiling(&self) -> Cost {
        self.0.starts().into_iter().map(|start| self.bound(&start)).max().unwrap_or(0)
    }

    #[inline(always)]
    fn left(&self, at: &Prospect<G::State>) -> Cost {
        at.left
    }

    fn breach(&self, path: &[Prospect<G::State>]) -> Option<String> {
        let (mut gained_by, mut gained) = (FxHashMap::<&G::State, u128>::default(), 0);
        for (Prospect { state: from, .. }, Prospect { state: to, .. }) in
            path.iter().zip(path.get(1..)?)
        {
            gained_by.insert(from, gained);
            let mut most: Cost = 0;
            if !self.0.is_goal(from) {
                self.0.successors(from, |step, next| {
                    most = if next == *to { most.max(self.0.gain(from, &step)) } else { most };
                });
            }
            gained += u128::from(most);
            if gained_by.get(to).is_some_and(|&before| before < gained) {
                return Some(format!(
                    "a cycle of moves through {to:?} gains, so no profit is the greatest"
                ));
            }
        }
        let last: &Prospect<G::State> = path.last().filter(|last| last.left == OVERDRAWN)?;
        Some(format!(
            "the moves to {last:?} gain more than `bound` allows on the way: it is too low, or a cycle gains"
        ))
    }
}

impl<S: Debug> Debug for Prospect<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl<M: Display> Display for Choice<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Some(step) => step.fmt(f),
            None => f.write_str("stay"),
        }
    }
}
