//! How far from the start is each state?

use super::write::{completion, completion_status, cost_value};
use super::{Answer, Output, Query, Row, Summary, duration};
use crate::board::Position;
use crate::picture::Scene;
use crate::problem::cost_text;
use crate::render::text::{Ink, printable};
use crate::{Cost, Error, Model, Problem, Stats, Stop};

/// One line of the table. Its texts are made only if they are asked for.
struct Line<'a> {
    cost: Cost,
    spot: Option<Position>,
    debug: &'a dyn Fn() -> String,
    drawing: &'a dyn Fn() -> String,
}

type Visitor<'a> = &'a mut dyn FnMut(Line<'_>);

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
            let (debug, drawing) = (&|| format!("{state:?}"), &|| self.0.describe(state));
            visit(Line { cost, spot: self.0.spot(state), debug, drawing });
        }
    }
}

const MAX_DRAWN_CELLS: usize = 1 << 10;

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
        scene: model.scene(),
        unit: model.problem().cost_unit(),
    }))
}

impl Distances<'_> {
    /// A node's name, if this is a graph.
    fn node(&self, line: &Line<'_>) -> Option<String> {
        self.scene.as_ref()?.network.as_ref()?.names.get(line.spot?.row).cloned()
    }

    /// The state as it is drawn, if it has no one cell to go by and its board is small.
    fn drawing(&self, line: &Line<'_>) -> Option<String> {
        let is_small = |scene: &Scene| scene.rows * scene.columns <= MAX_DRAWN_CELLS;
        (line.spot.is_none() && self.scene.as_ref().is_some_and(is_small)).then(line.drawing)
    }

    /// A packed state means nothing to a reader, so this says where it is or what it looks like.
    fn name(&self, line: &Line<'_>) -> String {
        match (self.node(line), self.drawing(line), line.spot) {
            (Some(name), ..) => name,
            (_, Some(drawing), _) => Vec::from_iter(drawing.lines()).join(" / "),
            (.., Some(at)) => format!("row {}, column {}: {}", at.row, at.column, (line.debug)()),
            _ => (line.debug)(),
        }
    }

    /// Writes each cell's least distance on it. Says whether there was a board to do so on.
    fn draw(&self, out: &mut Output<'_>) -> bool {
        let mut has_spots: bool = false;
        self.table.each(&mut |line| has_spots |= line.spot.is_some());
        out.board(self.scene.as_ref().filter(|_| has_spots), |canvas| {
            self.table.each(&mut |Line { cost, spot, .. }| {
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
            self.table.each(&mut |line| {
                let (cost, name) = (cost_text(line.cost, self.unit), printable(&self.name(&line)));
                out.put(&format!("{cost:>10}  {name}\n"));
            });
            out.put("\n");
        }
        let mut farthest: Cost = 0;
        self.table.each(&mut |line| farthest = line.cost);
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
                self.table.each(&mut |line| {
                    array.object(|json| {
                        let node: Option<String> = self.node(&line);
                        let cell: Option<Position> = line.spot.filter(|_| node.is_none());
                        json.field("state", node.unwrap_or_else(line.debug));
                        json.field("cost", cost_value(line.cost, self.unit));
                        if let Some(Position { row, column }) = cell {
                            json.field("row", row);
                            json.field("column", column);
                        } else if let Some(drawing) = self.drawing(&line) {
                            json.field("board", drawing);
                        }
                    });
                });
            });
            json.field("seconds", self.stats.time.as_secs_f64());
            json.reason(self.stopped);
        });
    }

    /// The number of states, as for exploring. Under a cap, it is of those within the cap.
    fn bare(&self, _: &str) -> Option<String> {
        matches!(self.stopped, None | Some(Stop::MaxCost)).then(|| self.table.len().to_string())
    }
}
