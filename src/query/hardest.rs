//! Which reachable state is farthest from a goal?

use std::time::Duration;

use serde::Serialize;

use super::amount::ScaledCost;
use super::answer::{Ending, as_seconds};
use super::moves::Style;
use crate::{Error, Limits, Model, Problem};

#[derive(Serialize)]
pub(crate) struct Hardest {
    #[serde(flatten)]
    pub ending: Ending,
    pub cost: Option<ScaledCost>,
    /// The instance that starts there, if the model can write one.
    pub input: Option<String>,
    /// Otherwise, the state as it is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    pub states: u64,
    pub dead_ends: Option<u64>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, limits: &Limits) -> Result<Hardest, Error> {
    let found = model.hardest(limits)?;
    let mut record = Hardest {
        ending: found.stopped.map_or(Ending::Unsolvable, Ending::Stopped),
        cost: None,
        input: None,
        state: None,
        states: found.states,
        dead_ends: found.dead_ends,
        time: found.stats.time,
    };
    if let Some((state, cost)) = &found.farthest {
        record.ending = Ending::Complete;
        record.cost = Some(Style::of(model).scaled(*cost));
        record.input = model.write(state);
        record.state = record.input.is_none().then(|| model.describe(state));
    }
    Ok(record)
}

impl Hardest {
    /// The figures as a comment, so that the whole text reads back, and then the instance.
    pub(super) fn text(&self) -> String {
        let result = self.cost.map_or(self.ending.to_string(), |cost| format!("cost {cost}"));
        let dead_ends = self.dead_ends.map_or("unknown".into(), |count| count.to_string());
        let board = self.input.clone().or(self.state.as_ref().map(|state| format!("{state}\n")));
        let (states, board) = (self.states, board.unwrap_or_default());
        format!("# {result}, states {states}, dead ends {dead_ends}\n{board}")
    }
}
