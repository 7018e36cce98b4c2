//! Asking a model a question, and writing the answer.
//!
//! The command line and the web page share this layer, so it knows nothing of arguments or
//! terminals. Each kind of question has one file, which runs it and returns records. Each output
//! format has one file in [`write`](mod@write).

mod all_best;
mod amount;
mod answer;
mod any_model;
mod check;
mod closest;
mod description;
mod distances;
mod explore;
mod hardest;
mod instance;
mod judging;
mod moves;
mod playback;
mod search;
mod solve;
mod source;
mod summary;
#[cfg(test)]
mod tests;
mod top;
pub(crate) mod write;

pub(crate) use amount::Amount;
pub(crate) use answer::Answer;
pub(crate) use any_model::AnyModel;
pub(crate) use description::{Description, PuzzleOption};
pub(crate) use instance::{Instance, Label, Loaded};
pub use source::Input;
pub(crate) use summary::{Status, Summary};

use self::answer::Records;
use self::moves::Style;
use crate::engines::Way;
use crate::input::Stated;
use crate::{About, Error, Limits, Model, Problem};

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
    Hardest,
    /// It holds the list of moves to judge.
    Moves(&'static str),
}

impl Question {
    /// The other questions have a search of their own.
    pub fn takes_engines(self) -> bool {
        matches!(self, Self::Solve | Self::Explore)
    }
}

/// A question, with all that bears on its answer.
#[derive(Clone)]
pub(crate) struct Query {
    pub question: Question,
    /// Names of engines, `auto` or `all`.
    pub engines: Vec<String>,
    /// Names of heuristics. With none, the model chooses.
    pub heuristics: Vec<String>,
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
    ) -> Result<Answer<'a>, Error> {
        let engines: Vec<String> = self.prepare(model)?;
        model.answer(Self { engines, ..self.clone() }, stated)
    }

    /// Configures a model, and names the engines to run on it. Fails if any is not on offer.
    pub fn prepare(&self, model: &mut dyn AnyModel) -> Result<Vec<String>, Error> {
        if self.heuristics.len() > 1 && self.question != Question::Solve {
            return Err(Error::Unavailable("this question takes one heuristic at a time".into()));
        }
        model.configure(&self.heuristics, self.weight)?;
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

    /// Whether an engine that is asked for by name runs in such a way.
    pub fn runs(&self, is_such: impl Fn(Way) -> bool) -> bool {
        self.engines.iter().filter_map(|name| About::named(name)).any(|about| is_such(about.way))
    }

    fn answer<'a, P: Problem>(
        mut self,
        model: &'a mut Model<P>,
        stated: Stated,
    ) -> Result<Answer<'a>, Error> {
        let unit = model.problem().cost_unit();
        self.limits.max_cost = self.max_cost.map(|cap| cap.in_units_of(unit));
        let (question, limits) = (self.question, &self.limits);
        let is_drawn = self.detail >= Detail::Board
            && matches!(question, Question::Solve | Question::Distances | Question::AllBest);
        let scene = if is_drawn { playback::scene(model) } else { None };
        let records = match question {
            Question::Solve => solve::ask(model, &self, scene.as_ref())?,
            Question::Explore => Records::Explorations(explore::ask(model, &self)?),
            Question::Check => {
                Records::Check(check::record(model.check(limits)?, Style::of(model)))
            }
            Question::Distances => Records::Distances(distances::ask(model, limits)?),
            Question::AllBest => all_best::ask(model, limits)?.into(),
            Question::Top(k) => Records::Ranking(top::ask(model, limits, k)?),
            Question::Hardest => Records::Hardest(hardest::ask(model, limits)?),
            Question::Moves(list) => Records::Judged(judging::ask(model, limits, list)?),
            Question::Closest => closest::ask(model, limits)?.into(),
        };
        // The nearest state is no claim about the optimum that a file states.
        let stated = if question == Question::Closest { Stated::default() } else { stated };
        Ok(Answer { summary: Summary::of(&records, stated), records, scene })
    }

    /// Each in turn. After a cancellation, those that have not begun are left out.
    fn in_turn<'a, T>(&self, all: &'a [T]) -> impl Iterator<Item = &'a T> {
        let turns = all.iter().enumerate();
        turns.take_while(|&(turn, _)| turn == 0 || !self.limits.is_cancelled()).map(|(_, one)| one)
    }
}
