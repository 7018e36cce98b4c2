//! What a search gives back.

use crate::engines::{About, Algorithm, Guarantee};
use crate::problem::Cost;
use crate::run::{Stats, Stop};

/// The result of one engine on one problem, with states `S` and moves `M`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Report<S, M> {
    /// The engine that ran. For `auto`, the one that it chose.
    pub engine: &'static str,
    /// The algorithm that it runs.
    pub algorithm: Algorithm,
    /// What the engine promises on this problem.
    pub guarantee: Guarantee,
    /// The name of the heuristic, if the engine used one and a [`Model`](crate::Model) ran it.
    pub heuristic: Option<&'static str>,
    /// Why `auto` chose the engine, as a phrase to follow "because".
    pub reason: Option<&'static str>,
    /// How it ended.
    pub outcome: Outcome<S, M>,
    /// After a stop, the best solution found so far. It has been replayed, but may not be the best
    /// that there is.
    pub best: Option<Solution<S, M>>,
    /// After a stop, what was proved of the optimum: no solution is better than this.
    pub bound: Option<Cost>,
    /// Whether the problem maximises, so that the costs and the bound here are profits.
    pub is_profit: bool,
    /// What it took.
    pub stats: Stats,
}

impl<S, M> Report<S, M> {
    pub(crate) fn new(about: About, outcome: Outcome<S, M>, stats: Stats) -> Self {
        let About { name: engine, algorithm, guarantee, .. } = about;
        let (heuristic, reason, best, bound) = (None, None, None, None);
        Self {
            engine,
            algorithm,
            guarantee,
            heuristic,
            reason,
            outcome,
            best,
            bound,
            is_profit: false,
            stats,
        }
    }

    /// A number by which the better of two costs, or of two profits, is the less.
    pub(crate) fn rank(&self, cost: Cost) -> Cost {
        if self.is_profit { !cost } else { cost }
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<S, M>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The solution's cost, if one was found.
    pub fn cost(&self) -> Option<Cost> {
        self.solution().map(|solution| solution.cost)
    }

    /// The solution, or else the best that a stopped search found.
    pub fn best_solution(&self) -> Option<&Solution<S, M>> {
        self.solution().or(self.best.as_ref())
    }

    /// The same report, with its solutions in another form.
    pub fn map<T, N>(&self, change: impl Fn(&Solution<S, M>) -> Solution<T, N>) -> Report<T, N> {
        let &Self {
            engine, algorithm, guarantee, heuristic, reason, bound, is_profit, stats, ..
        } = self;
        let outcome: Outcome<T, N> = match &self.outcome {
            Outcome::Solved(solution) => Outcome::Solved(change(solution)),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped(stop) => Outcome::Stopped(*stop),
        };
        let best = self.best.as_ref().map(change);
        Report {
            engine,
            algorithm,
            guarantee,
            heuristic,
            reason,
            outcome,
            best,
            bound,
            is_profit,
            stats,
        }
    }
}

/// The three ways in which a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Outcome<S, M> {
    /// A solution was found, and replayed to make sure of it.
    Solved(Solution<S, M>),
    /// There is no solution.
    Unsolvable,
    /// A limit was reached first. [`Report::best`] and [`Report::bound`] say what is known.
    Stopped(Stop),
}

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution<S, M> {
    /// The states, from the start to the goal.
    pub states: Vec<S>,
    /// The moves between them: one fewer.
    pub moves: Vec<M>,
    /// What the moves cost together. If the problem maximises, what they gain.
    pub cost: Cost,
}

/// The result of visiting every reachable state.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exploration {
    /// The engine that ran.
    pub engine: &'static str,
    /// How many states lie at each depth. After a stop, only the depths that were fully counted.
    pub depths: Vec<u64>,
    /// Why it stopped, unless it is complete.
    pub stopped: Option<Stop>,
    /// What it took.
    pub stats: Stats,
}

impl Exploration {
    /// The number of states at all depths together.
    pub fn states(&self) -> u64 {
        self.depths.iter().sum()
    }
}

/// Why a search could not be run, or its result cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No such engine or heuristic is on offer. The text says why, and what is.
    #[error("{0}")]
    Unavailable(String),
    /// The cost of the solution does not fit in a [`Cost`].
    #[error("cost overflow: the path found costs {} or more", Cost::MAX)]
    Overflow,
    /// A file or a peer failed, or was refused. The text says which, and why.
    #[error("{0}")]
    Failed(String),
    /// A problem that maximises broke the law of [`Gains`](crate::Gains), as described.
    #[error("cannot maximise: {0}")]
    Refused(String),
    /// The path did not replay, or the problem broke the law of a capability.
    #[error("{engine} cannot be trusted here: {cause}; checking the model may show why")]
    #[non_exhaustive]
    Broken {
        /// The engine that ran.
        engine: &'static str,
        /// What went wrong.
        cause: String,
    },
}
