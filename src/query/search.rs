//! The record of one search. Every question that has solutions gives these.

use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;

use super::all_best::AllBest;
use super::amount::ScaledCost;
use super::answer::{Ending, as_seconds};
use super::closest::Closest;
use super::moves::{Moves, NamedSolution, Style, named};
use crate::engines::Algorithm;
use crate::experiment::Row;
use crate::render::figure::{Playback, Trace};
use crate::{Guarantee, Model, Outcome, Problem, Report, Stop};

#[derive(Serialize)]
pub(crate) struct Search {
    /// Its place in a ranking, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    pub algo: &'static str,
    #[serde(flatten)]
    pub ending: Ending,
    pub cost: Option<ScaledCost>,
    pub moves: Option<Moves>,
    pub guarantee: Guarantee,
    pub expanded: u64,
    pub generated: u64,
    pub stored: Option<u64>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
    #[serde(rename = "setup_seconds", serialize_with = "as_seconds")]
    pub setup_time: Duration,
    pub heuristic: Option<&'static str>,
    /// After a stop: the best solution found, and what was proved of the optimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_cost: Option<ScaledCost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<ScaledCost>,
    #[serde(flatten)]
    pub all_best: Option<AllBest>,
    #[serde(flatten)]
    pub closest: Option<Closest>,

    /// What tables call it: the engine, with its heuristic if several are compared.
    #[serde(skip)]
    pub name: String,
    /// Its part in an experiment, if a contestant made it.
    #[serde(skip)]
    pub row: Option<Row>,
    #[serde(skip)]
    pub algorithm: Algorithm,
    /// Why `auto` chose the engine.
    #[serde(skip)]
    pub because: Option<&'static str>,
    #[serde(skip)]
    pub is_profit: bool,
    #[serde(skip)]
    pub style: Style,
    #[serde(skip)]
    pub playback: Playback,
    #[serde(skip)]
    pub trace: Option<Trace>,
}

impl Search {
    pub fn of<P: Problem>(model: &Model<P>, report: &Report<P::State, P::Move>) -> Self {
        Self::new(report.map(|solution| named(model, solution)), Style::of(model))
    }

    pub fn new(report: Report<(), Rc<str>>, style: Style) -> Self {
        let (ending, solution) = match report.outcome {
            Outcome::Solved(solution) => (Ending::Solved, Some(solution)),
            Outcome::Unsolvable => (Ending::Unsolvable, None),
            Outcome::Stopped(stop) => (Ending::Stopped(stop), None),
        };
        let split = |solution: NamedSolution| (style.scaled(solution.cost), solution.moves);
        let (cost, moves) = solution.map(split).unzip();
        let (best_cost, best_moves) = report.best.map(split).unzip();
        Self {
            rank: None,
            algo: report.engine,
            ending,
            cost,
            moves,
            guarantee: report.guarantee,
            expanded: report.stats.expanded,
            generated: report.stats.generated,
            stored: report.stats.stored,
            time: report.stats.time,
            setup_time: report.stats.setup_time,
            heuristic: report.heuristic,
            best_cost,
            best_moves,
            bound: report.bound.map(|bound| style.scaled(bound)),
            all_best: None,
            closest: None,
            name: report.engine.to_owned(),
            row: None,
            algorithm: report.algorithm,
            because: report.reason,
            is_profit: report.is_profit,
            style,
            playback: Playback::default(),
            trace: None,
        }
    }

    /// The best solution, or else a proof that there is none, or else the best that was found.
    pub fn best(searches: &[Self]) -> &Self {
        let order = |search: &&Self| {
            let found = search.cost.or(search.best_cost).map(|found| found.units);
            let loss = found.map(|units| if search.is_profit { !units } else { units });
            match search.ending {
                Ending::Solved => (0, loss),
                Ending::Unsolvable => (1, None),
                Ending::Stopped(Stop::MaxCost) => (2, None),
                _ if loss.is_some() => (3, loss),
                _ => (4, None),
            }
        };
        searches.iter().min_by_key(order).unwrap_or(&searches[0])
    }

    /// What the puzzle counts.
    pub fn measure(&self) -> &'static str {
        if self.is_profit { "profit" } else { "cost" }
    }

    /// How the search ended, in a few words.
    pub fn result(&self) -> String {
        self.cost.map_or(self.ending.to_string(), |cost| format!("{} {cost}", self.measure()))
    }
}
