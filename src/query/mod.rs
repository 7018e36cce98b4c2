//! Asking a model a question, and writing the answer as text or JSON.
//!
//! The command line and the web page share this layer, so it knows nothing of arguments or
//! terminals. Each kind of question has one file, which runs it and writes its [`Answer`].

mod all_best;
mod amount;
mod answer;
mod any_model;
mod check;
mod closest;
mod description;
mod distances;
mod engine_list;
mod explore;
mod instance;
mod playback;
mod report;
mod solve;
mod source;
#[cfg(test)]
mod tests;
mod top;
mod write;

pub(crate) use amount::Amount;
pub(crate) use answer::{Agreement, Answer, Row, Status, Summary};
pub(crate) use any_model::AnyModel;
pub(crate) use description::{Description, PuzzleOption};
pub(crate) use engine_list::EngineList;
pub(crate) use instance::{Instance, Label, Loaded};
pub(crate) use solve::Searches;
pub use source::Input;
pub(crate) use write::{Output, duration};

use crate::input::Stated;
use crate::{Error, Limits, Model, Problem};

/// An answer that borrows nothing from its model.
pub(crate) type Answered = Result<Box<dyn Answer>, Error>;

/// What is asked of each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Solve,
    Explore,
    Check,
    Distances,
    AllBest,
    Top(usize),
    Closest,
}

impl Question {
    /// The other questions have a search of their own.
    pub fn takes_engines(self) -> bool {
        matches!(self, Self::Solve | Self::Explore)
    }

    /// The word for an instance that went well.
    pub fn success(self) -> &'static str {
        match self {
            Self::Explore | Self::Distances => "complete",
            Self::Check => "passed",
            _ => "solved",
        }
    }
}

/// A question, with all that bears on its answer.
#[derive(Clone)]
pub(crate) struct Query {
    pub question: Question,
    /// Names of engines, `auto` or `all`.
    pub engines: Vec<String>,
    pub heuristic: Option<String>,
    /// For `weighted-astar`, in place of the model's own.
    pub weight: Option<f64>,
    pub limits: Limits,
    /// In the puzzle's own unit, which may differ from instance to instance.
    pub max_cost: Option<Amount>,
    pub detail: Detail,
}

/// How much of a search is kept for showing. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Numbers,
    /// The board, with the route on it.
    Board,
    /// Every frame of the solution.
    Animation,
    /// The order of the expansions.
    Recording,
}

impl Query {
    /// Answers the question on a model, for an instance of which the file states `stated`.
    pub fn ask<'a>(
        &self,
        model: &'a mut dyn AnyModel,
        stated: Stated,
    ) -> Result<Box<dyn Answer + 'a>, Error> {
        let engines: Vec<String> = self.prepare(model)?;
        let mut query = Self { engines, ..self.clone() };
        query.limits.max_cost = self.max_cost.map(|cap| cap.in_units_of(model.cost_unit()));
        model.answer(&query, stated)
    }

    /// Configures a model, and names the engines to run on it. Fails if any is not on offer.
    pub fn prepare(&self, model: &mut dyn AnyModel) -> Result<Vec<String>, Error> {
        model.configure(self.heuristic.as_deref(), self.weight)?;
        let to_explore: bool = self.question == Question::Explore;
        let mut names: Vec<String> = Vec::new();
        for name in &self.engines {
            if name == "all" {
                let able = model.engines().into_iter();
                let able = able.filter(|about| about.can_explore || !to_explore);
                let able = able.filter(|about| !about.way.writes_files());
                names.extend(able.map(|about| about.name.to_owned()));
            } else {
                model.offers(name, to_explore)?;
                names.push(name.clone());
            }
        }
        Ok(names)
    }

    fn answer<'a, P: Problem>(
        &self,
        model: &'a Model<P>,
        stated: Stated,
    ) -> Result<Box<dyn Answer + 'a>, Error> {
        match self.question {
            Question::Solve => solve::ask(model, self, stated),
            Question::Explore => explore::ask(model, self, stated),
            Question::Check => check::ask(model, self),
            Question::Distances => distances::ask(model, self),
            Question::AllBest => all_best::ask(model, self, stated),
            Question::Top(k) => top::ask(model, self, k, stated),
            Question::Closest => closest::ask(model, self),
        }
    }

    /// The engines in turn. After a cancellation, those that have not begun are left out.
    fn turns(&self) -> impl Iterator<Item = &str> {
        let turns = self.engines.iter().enumerate();
        turns
            .take_while(|&(turn, _)| turn == 0 || !self.limits.is_cancelled())
            .map(|(_, engine)| engine.as_str())
    }
}
