//! How many cheapest solutions are there, and which states lie on them?

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::report::Printed;
use super::{Answer, Detail, Output, Query, Row, Summary};
use crate::board::Position;
use crate::input::Stated;
use crate::picture::Scene;
use crate::questions::Count;
use crate::render::text::{Ink, printable};
use crate::{Error, Model, Problem};

struct AllBest {
    printed: Printed,
    /// In digits, or `infinite`.
    solutions: String,
    states: usize,
    /// The cells of those states, and of one solution's start and end.
    spots: Vec<Position>,
    ends: [Option<Position>; 2],
    scene: Option<Scene>,
    stated: Stated,
}

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    query: &Query,
    stated: Stated,
) -> Result<Box<dyn Answer>, Error> {
    let scene: Option<Scene> = if query.detail >= Detail::Board { model.scene() } else { None };
    let mut answer = model.search(&query.limits, |search| {
        let all = search.all_best()?;
        let path: &[P::State] = all.report.solution().map_or(&[], |solution| &solution.states);
        Ok(AllBest {
            printed: Printed::new(model, &all.report),
            solutions: digits(&|| all.count()),
            states: all.states().len(),
            spots: all.states().filter_map(|s| model.spot(s)).collect(),
            ends: [path.first(), path.last()].map(|state| model.spot(state?)),
            scene: None,
            stated,
        })
    })?;
    answer.scene = scene;
    Ok(Box::new(answer))
}

fn digits(count: &dyn Fn() -> Count<BigUint>) -> String {
    count().to_string()
}

impl AllBest {
    fn is_solved(&self) -> bool {
        self.printed.report.solution().is_some()
    }

    fn cells(&self) -> usize {
        FxHashSet::from_iter(&self.spots).len()
    }

    /// The number of states, and of the cells that they are on or else the names of their nodes.
    fn states_text(&self) -> String {
        let cells: usize = self.cells();
        match self.scene.as_ref().and_then(|scene| scene.network.as_ref()) {
            Some(network) => {
                let names = self.spots.iter().rev().filter_map(|at| network.names.get(at.row));
                let names: Vec<String> = names.map(|name| printable(name)).collect();
                format!("{} states: {}", self.states, names.join(" "))
            }
            None if cells > 0 => format!("{} states, on {cells} cells", self.states),
            None => format!("{} states", self.states),
        }
    }
}

impl Answer for AllBest {
    fn summary(&self) -> Summary {
        let mut summary: Summary = self.printed.summary();
        self.printed.compare_with_file(self.stated, &mut summary);
        summary
    }

    fn text(&self, out: &mut Output<'_>) {
        out.board(self.scene.as_ref().filter(|_| !self.spots.is_empty()), |canvas| {
            self.spots.iter().for_each(|&at| canvas.put(at, "*", Ink::Route));
            for (at, letter) in self.ends.into_iter().flatten().zip(["S", "E"]) {
                canvas.put(at, letter, Ink::Hero);
            }
        });
        out.heading();
        self.printed.outcome(out, self.summary().agreement);
        if self.is_solved() {
            out.field("solutions", &self.solutions);
            out.field("on any", &self.states_text());
        }
        self.printed.counters(out);
    }

    fn rows(&self) -> Vec<Row> {
        let details = format!("{:10}solutions {}, on {} states\n", "", self.solutions, self.states);
        vec![Row {
            details: if self.is_solved() { details } else { String::new() },
            ..self.printed.row()
        }]
    }

    fn json(&self, out: &mut Output<'_>) {
        let is_known: bool = self.printed.stop().is_none();
        out.json_line(|json| {
            self.printed.json(json);
            json.field("solutions", is_known.then_some(self.solutions.as_str()));
            json.field("states_on_best", is_known.then_some(self.states));
            if !self.spots.is_empty() {
                json.field("cells_on_best", self.cells());
            }
        });
    }

    fn bare(&self, unsolvable: &str) -> Option<String> {
        if self.is_solved() { Some(self.solutions.clone()) } else { self.printed.bare(unsolvable) }
    }
}
