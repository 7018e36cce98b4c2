//! How many states lie at each depth?

use super::write::{completion, completion_status};
use super::{Answer, Answered, Output, Query, Row, Summary, duration};
use crate::input::Stated;
use crate::{Error, Exploration, Model, Problem};

const HISTOGRAM_ROWS: usize = 100;
const HISTOGRAM_WIDTH: u64 = 40;

struct Explorations {
    by_engine: Vec<Exploration>,
    stated: Option<u64>,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query, stated: Stated) -> Answered {
    answer(query, stated, &|engine| model.explore(engine, &query.limits))
}

fn answer(
    query: &Query,
    stated: Stated,
    explore: &dyn Fn(&str) -> Result<Exploration, Error>,
) -> Answered {
    let by_engine: Vec<Exploration> = query.turns().map(explore).collect::<Result<_, _>>()?;
    Ok(Box::new(Explorations { by_engine, stated: stated.states }))
}

impl Explorations {
    fn complete(&self) -> impl Iterator<Item = &Exploration> {
        self.by_engine.iter().filter(|exploration| exploration.stopped.is_none())
    }
}

impl Answer for Explorations {
    fn summary(&self) -> Summary {
        let Some(first) = self.complete().next() else {
            return Summary::new(self.by_engine.last().and_then(|last| last.stopped));
        };
        let mut summary = Summary::default();
        if let Some(other) = self.complete().find(|other| other.depths != first.depths) {
            let (a, b) = (first.engine, other.engine);
            summary.contradict(format!("the engines disagree: {a} and {b} count different states"));
        }
        if let Some(stated) = self.stated {
            let found: u64 = first.states();
            let difference = || format!("{found} states are reachable, but the file says {stated}");
            summary.compare_with_file((found != stated).then(difference));
        }
        summary
    }

    fn text(&self, out: &mut Output<'_>) {
        out.heading();
        if let Some(fullest) = self.by_engine.iter().max_by_key(|one| one.depths.len()) {
            histogram(out, &fullest.depths);
        }
        let header = ["engine", "result", "states", "deepest", "time"].map(String::from).to_vec();
        let row = |one: &Exploration| {
            vec![
                one.engine.into(),
                completion(one.stopped),
                one.states().to_string(),
                one.depths.len().saturating_sub(1).to_string(),
                duration(one.stats.time),
            ]
        };
        out.put("\n");
        out.table(&Vec::from_iter([header].into_iter().chain(self.by_engine.iter().map(row))), 2);
    }

    fn rows(&self) -> Vec<Row> {
        let row = |one: &Exploration| Row {
            engine: one.engine.into(),
            result: completion(one.stopped),
            count: one.states(),
            time: Some(one.stats.time),
            ..Row::default()
        };
        self.by_engine.iter().map(row).collect()
    }

    fn json(&self, out: &mut Output<'_>) {
        for one in &self.by_engine {
            out.json_line(|json| {
                json.field("algo", one.engine);
                json.field("status", completion_status(one.stopped));
                json.field("states", one.states());
                json.list("depths", one.depths.iter().copied());
                json.field("seconds", one.stats.time.as_secs_f64());
                json.reason(one.stopped);
            });
        }
    }

    fn bare(&self, _: &str) -> Option<String> {
        self.complete().next().map(|complete| complete.states().to_string())
    }
}

fn histogram(out: &mut Output<'_>, depths: &[u64]) {
    let per_row: usize = depths.len().div_ceil(HISTOGRAM_ROWS).max(1);
    let sums: Vec<u64> = depths.chunks(per_row).map(|rows| rows.iter().sum()).collect();
    let peak: u64 = sums.iter().copied().max().unwrap_or(1);
    let mut rows: Vec<Vec<String>> = vec![vec!["depth".into(), "states".into()]];
    for (first, sum) in (0..).step_by(per_row).zip(&sums) {
        let last: usize = (first + per_row).min(depths.len()) - 1;
        let range = if first == last { first.to_string() } else { format!("{first}-{last}") };
        rows.push(vec![range, sum.to_string()]);
    }
    let bar = |sum: &u64| "#".repeat((sum * HISTOGRAM_WIDTH).div_ceil(peak) as usize);
    let bars = [String::new()].into_iter().chain(sums.iter().map(|sum| format!("  {}", bar(sum))));
    for (line, bar) in out.table_lines(&rows, 0).into_iter().zip(bars) {
        out.put(&format!("{line}{bar}\n"));
    }
}
