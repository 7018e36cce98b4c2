//! Are these moves a best solution, and if not, where do they go wrong?

use std::rc::Rc;

use serde::Serialize;

use super::amount::ScaledCost;
use super::answer::Ending;
use super::moves::{Moves, Style};
use super::{Status, Summary};
use crate::game::{Grade, Judgement};
use crate::{Error, Limits, Model, Problem, Stop};

#[derive(Serialize)]
pub(crate) struct Judged {
    pub status: Grade,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Stop>,
    /// The number of the illegal move, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_mistake: Option<usize>,
    pub cost: ScaledCost,
    pub best_cost: Option<ScaledCost>,

    #[serde(skip)]
    pub moves: Moves,
    #[serde(skip)]
    pub illegal: Option<String>,
    #[serde(skip)]
    pub state: String,
    #[serde(skip)]
    pub is_profit: bool,
    #[serde(skip)]
    pub style: Style,
}

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    limits: &Limits,
    moves: &str,
) -> Result<Judged, Error> {
    let is_profit = model.problem().objective().is_profit();
    Ok(Judged::new(model.judge(moves, limits)?, is_profit, Style::of(model)))
}

impl Judged {
    fn new(found: Judgement, is_profit: bool, style: Style) -> Self {
        Self {
            status: found.grade,
            reason: found.stopped,
            at: found.illegal.is_some().then_some(found.moves.len() + 1),
            legal: found.illegal.is_some().then_some(found.legal),
            first_mistake: found.first_mistake,
            cost: style.scaled(found.cost),
            best_cost: found.best_cost.map(|cost| style.scaled(cost)),
            moves: found.moves.into_iter().map(Rc::from).collect(),
            illegal: found.illegal,
            state: found.state,
            is_profit,
            style,
        }
    }

    pub(super) fn summary(&self) -> Summary {
        match (self.status, self.reason) {
            (Grade::Best, _) => Summary::default(),
            (Grade::Stopped, Some(stop)) => Ending::Stopped(stop).into(),
            _ => Summary { status: Status::Wrong, ..Summary::default() },
        }
    }

    /// The grade, and the reason for it.
    pub(super) fn result(&self) -> String {
        let reason = match (self.status, self.at.zip(self.illegal.as_ref()), self.first_mistake) {
            (_, Some((at, text)), _) => &format!("move {at}, at \"{text}\", cannot be made"),
            (_, _, Some(number)) => &match self.moves.get(number - 1) {
                Some(name) => {
                    format!("move {number}, {name}, is the first to leave every best path")
                }
                None => "another start is better".into(),
            },
            (Grade::Best, ..) => "no solution is better",
            (Grade::Dearer, ..) => "a limit stopped the search for the first mistake",
            (Grade::Stopped, ..) => "this is a solution, but it may not be the best",
            _ => "the moves are legal, but do not end at a goal",
        };
        format!("{}: {reason}", self.status)
    }
}
