//! What a model offers: its engines, its heuristics, and the plan of `auto`.

use super::Output;
use crate::engines::Attempt;
use crate::{About, Guarantee};

pub(crate) struct EngineList {
    pub engines: Vec<About>,
    pub heuristics: Vec<&'static str>,
    pub plan: Vec<Attempt>,
}

impl EngineList {
    /// `auto`, which promises what its first attempt does, and then the engines.
    fn all(&self) -> impl Iterator<Item = About> {
        let first = self.plan.first().map(|attempt| attempt.engine);
        let first = self.engines.iter().find(|about| Some(about.name) == first);
        let guarantee = first.map_or(Guarantee::LeastCost, |about| about.guarantee);
        let auto = About::new("auto", guarantee, "statesearch").exploring();
        [auto].into_iter().chain(self.engines.iter().copied())
    }

    pub fn text(&self, out: &mut Output<'_>) {
        let row = |about: About| {
            let notes = [
                about.is_informed.then_some("uses the heuristic"),
                about.can_explore.then_some("can --explore"),
            ];
            let notes: String = Vec::from_iter(notes.into_iter().flatten()).join(", ");
            vec![about.name.into(), about.guarantee.to_string(), about.source.into(), notes]
        };
        let header = ["engine", "guarantee", "from", "notes"].map(String::from).to_vec();
        out.table(&Vec::from_iter([header].into_iter().chain(self.all().map(row))), 4);
        out.put(&format!("\nheuristics: {}\n\nthe plan of auto:\n", self.heuristics.join(", ")));
        for (number, attempt) in (1..).zip(&self.plan) {
            out.put(&format!("  {number}. {attempt}\n"));
        }
    }

    pub fn json(&self, out: &mut Output<'_>) {
        for about in self.all() {
            out.json_line(|json| {
                json.field("algo", about.name);
                json.field("guarantee", about.guarantee.to_string());
                json.field("source", about.source);
            });
        }
    }
}
