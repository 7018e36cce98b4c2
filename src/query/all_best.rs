//! How many cheapest solutions are there, and which states lie on them?

use std::mem::replace;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::report::Printed;
use super::{Answer, Answered, Detail, Output, Query, Row, Summary};
use crate::board::Position;
use crate::input::Stated;
use crate::picture::Scene;
use crate::questions::Ways;
use crate::render::text::{Ink, printable};
use crate::run::Instant;
use crate::{Model, Outcome, Problem, Solution};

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

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query, stated: Stated) -> Answered {
    model.search(&query.limits, &mut |search| {
        let all = search.all_best()?;
        let mut answer = AllBest {
            printed: Printed::of_question(model, &all.report),
            solutions: String::new(),
            states: all.states().len(),
            spots: Vec::new(),
            ends: [None; 2],
            scene: if query.detail >= Detail::Board { model.scene() } else { None },
            stated,
        };
        for state in all.states() {
            if let Some(spot) = model.spot(state) {
                answer.spots.push(spot);
            }
        }
        if let Some(Solution { states, .. }) = all.report.solution() {
            answer.ends = [model.spot(&states[0]), model.spot(&states[states.len() - 1])];
        }
        Ok(answer.counted(all.ways()))
    })
}

impl AllBest {
    /// Adds the number of solutions. It may have a million digits, so the limits hold here too.
    fn counted(mut self, ways: Ways<'_>) -> Box<dyn Answer> {
        let (report, started) = (&mut self.printed.report, Instant::now());
        match ways.count_within_limits::<BigUint>() {
            Ok(count) => self.solutions = count.to_string(),
            Err(stop) => {
                report.bound = report.cost();
                if let Outcome::Solved(best) = replace(&mut report.outcome, Outcome::Stopped(stop))
                {
                    report.best = Some(best);
                }
                self.spots.clear();
            }
        }
        report.stats.time += started.elapsed();
        Box::new(self)
    }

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
