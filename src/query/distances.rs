//! How far from the start is each state?

use super::write::{completion, completion_status, cost_value};
use super::{Answer, Detail, Output, Query, Row, Summary, duration};
use crate::board::Position;
use crate::picture::Scene;
use crate::problem::cost_text;
use crate::render::text::{Ink, printable};
use crate::{Cost, Error, Model, Problem, Stats, Stop};

/// Is shown a state's distance, how to name it, and its spot.
type Visitor<'a> = &'a mut dyn FnMut(Cost, &dyn Fn() -> String, Option<Position>);

/// The states in order of distance. They stay in the search's own table, and each is named only
/// as it is written.
trait Table {
    fn len(&self) -> usize;
    fn each(&self, visit: Visitor<'_>);
}

impl<P: Problem> Table for (&Model<P>, crate::questions::Distances<'_, P>) {
    fn len(&self) -> usize {
        self.1.iter().len()
    }

    fn each(&self, visit: Visitor<'_>) {
        for (state, cost) in self.1.iter() {
            visit(cost, &|| format!("{state:?}"), self.0.spot(state));
        }
    }
}

struct Distances<'a> {
    table: Box<dyn Table + 'a>,
    stopped: Option<Stop>,
    stats: Stats,
    scene: Option<Scene>,
    unit: Cost,
}

pub(super) fn ask<'a, P: Problem>(
    model: &'a Model<P>,
    query: &Query,
) -> Result<Box<dyn Answer + 'a>, Error> {
    let found = crate::Search::new(model.problem()).limits(&query.limits).distances()?;
    Ok(Box::new(Distances {
        stopped: found.stopped,
        stats: found.stats,
        table: Box::new((model, found)),
        // A graph's scene has the names of its nodes, which JSON needs too.
        scene: model
            .scene()
            .filter(|scene| scene.network.is_some() || query.detail >= Detail::Board),
        unit: model.problem().cost_unit(),
    }))
}

impl Distances<'_> {
    /// Visits each state's name and distance.
    fn each_named(&self, visit: &mut dyn FnMut(String, Cost)) {
        let names = self.scene.as_ref().and_then(|scene| Some(&scene.network.as_ref()?.names));
        self.table.each(&mut |cost, debug, spot| {
            let name = names.zip(spot).and_then(|(names, at)| names.get(at.row).cloned());
            visit(name.unwrap_or_else(debug), cost);
        });
    }

    /// Writes each cell's least distance on it. Says whether there was a board to do so on.
    fn draw(&self, out: &mut Output<'_>) -> bool {
        let mut has_spots: bool = false;
        self.table.each(&mut |_, _, spot| has_spots |= spot.is_some());
        out.board(self.scene.as_ref().filter(|_| has_spots), |canvas| {
            self.table.each(&mut |cost, _, spot| {
                // A board has no room for many decimal places.
                let text = || match cost_text(cost, self.unit) {
                    text if text.contains('.') => format!("{:.1}", cost as f64 / self.unit as f64),
                    text => text,
                };
                if let Some(at) = spot.filter(|&at| canvas.is_bare(at)) {
                    canvas.put(at, &text(), if cost == 0 { Ink::Hero } else { Ink::Route });
                }
            });
        })
    }
}

impl Answer for Distances<'_> {
    fn summary(&self) -> Summary {
        Summary::new(self.stopped)
    }

    fn text(&self, out: &mut Output<'_>) {
        if !self.draw(out) {
            out.put(&format!("{:>10}  state\n", "cost"));
            self.each_named(&mut |name, cost| {
                out.put(&format!("{:>10}  {}\n", cost_text(cost, self.unit), printable(&name)));
            });
            out.put("\n");
        }
        let mut farthest: Cost = 0;
        self.table.each(&mut |cost, _, _| farthest = cost);
        out.heading();
        out.field("result", &completion(self.stopped));
        out.field("states", &self.table.len().to_string());
        out.field("farthest", &cost_text(farthest, self.unit));
        out.field("time", &duration(self.stats.time));
    }

    fn rows(&self) -> Vec<Row> {
        let (count, time) = (self.table.len() as u64, Some(self.stats.time));
        vec![Row {
            engine: "-".into(),
            result: completion(self.stopped),
            count,
            time,
            ..Row::default()
        }]
    }

    fn json(&self, out: &mut Output<'_>) {
        out.json_line(|json| {
            json.field("status", completion_status(self.stopped));
            json.field("states", self.table.len());
            json.array("distances", |array| {
                self.each_named(&mut |name, cost| {
                    array.object(|json| {
                        json.field("state", name);
                        json.field("cost", cost_value(cost, self.unit));
                    });
                });
            });
            json.field("seconds", self.stats.time.as_secs_f64());
            json.reason(self.stopped);
        });
    }

    /// The number of states, as for exploring.
    fn bare(&self, _: &str) -> Option<String> {
        self.stopped.is_none().then(|| self.table.len().to_string())
    }
}
