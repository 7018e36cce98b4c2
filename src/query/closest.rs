//! If there is no solution, or no time for one, how near a goal can one get?

use super::playback::{NamedSolution, named};
use super::report::Printed;
use super::write::cost_value;
use super::{Answer, Answered, Output, Query, Row, Summary};
use crate::{Cost, Model, Problem};

struct Closest {
    printed: Printed,
    /// The path, and the state at its end as it is drawn. There is none if it is solved.
    path: Option<(NamedSolution, String)>,
    estimate: Cost,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query) -> Answered {
    model.search(&query.limits, &mut |search| {
        let found = search.closest()?;
        let path = found.path.as_ref();
        let path =
            path.and_then(|path| Some((named(model, path), model.describe(path.states.last()?))));
        Ok(answer(Printed::of_question(model, &found.report), path, found.estimate))
    })
}

fn answer(
    printed: Printed,
    path: Option<(NamedSolution, String)>,
    estimate: Cost,
) -> Box<dyn Answer> {
    Box::new(Closest { printed, path, estimate })
}

impl Answer for Closest {
    fn summary(&self) -> Summary {
        self.printed.summary()
    }

    fn text(&self, out: &mut Output<'_>) {
        if let Some((_, state)) = &self.path {
            out.put(&(crate::render::text::printable(state) + "\n\n"));
        }
        out.heading();
        self.printed.outcome(out, None);
        if let Some((path, _)) = &self.path {
            let estimate: String = match self.estimate {
                crate::DEAD_END => "it is a dead end".into(),
                estimate => format!("h is {} there", self.printed.cost_text(estimate)),
            };
            let cost: String = self.printed.cost_text(path.cost);
            out.field("closest", &format!("the state above, for a cost of {cost}; {estimate}"));
            if !path.moves.is_empty() {
                self.printed.moves(out, path);
            }
        }
        self.printed.counters(out);
    }

    fn rows(&self) -> Vec<Row> {
        vec![self.printed.row()]
    }

    fn json(&self, out: &mut Output<'_>) {
        out.json_line(|json| {
            self.printed.json(json);
            if let Some((path, state)) = &self.path {
                json.field("closest_state", state.as_str());
                json.field("closest_cost", cost_value(path.cost, self.printed.unit));
                json.list("closest_moves", path.moves.iter().map(|name| &**name));
                json.field("closest_estimate", cost_value(self.estimate, self.printed.unit));
            }
        });
    }

    fn bare(&self, unsolvable: &str) -> Option<String> {
        self.printed.bare(unsolvable)
    }
}
