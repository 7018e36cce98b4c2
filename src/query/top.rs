//! What are the k cheapest solutions?

use std::rc::Rc;

use super::playback::{named, separator};
use super::report::Printed;
use super::write::stopped;
use super::{Answer, Answered, Output, Query, Row, Summary, duration};
use crate::input::Stated;
use crate::questions::Ranking;
use crate::{Cost, Model, Problem, Report, Stop};

struct Top {
    /// A report for each solution. A last one has none if there are none, or a limit cut them short.
    reports: Vec<Printed>,
    stated: Stated,
}

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    query: &Query,
    k: usize,
    stated: Stated,
) -> Answered {
    let problem: &P = model.problem();
    model.search(&query.limits, &mut |search| {
        let Ranking { solutions, stopped, stats } = search.top(k)?;
        let mut ranking = Ranking { solutions: Vec::new(), stopped, stats };
        for solution in &solutions {
            ranking.solutions.push(named(model, solution));
        }
        let notation = (problem.cost_unit().max(1), separator(model));
        Ok(answer(
            ranking,
            problem.profits().is_some(),
            model.trusted_heuristic(),
            notation,
            stated,
        ))
    })
}

fn answer(
    mut ranking: Ranking<(), Rc<str>>,
    is_profit: bool,
    heuristic: Option<&'static str>,
    (unit, separator): (Cost, &'static str),
    stated: Stated,
) -> Box<dyn Answer> {
    // The cap only says which solutions count, so finding fewer within it is no failure.
    let has_some: bool = !ranking.solutions.is_empty();
    ranking.stopped = ranking.stopped.filter(|&stop| !(has_some && stop == Stop::MaxCost));
    let reports = ranking.into_reports(is_profit).into_iter();
    Box::new(Top {
        reports: reports
            .map(|report| Printed { report: Report { heuristic, ..report }, unit, separator })
            .collect(),
        stated,
    })
}

impl Top {
    fn last(&self) -> &Printed {
        &self.reports[self.reports.len() - 1]
    }
}

impl Answer for Top {
    fn summary(&self) -> Summary {
        let mut summary: Summary = self.last().summary();
        self.reports[0].compare_with_file(self.stated, &mut summary);
        summary
    }

    fn text(&self, out: &mut Output<'_>) {
        out.heading();
        for (rank, printed) in (1..).zip(&self.reports) {
            match (printed.report.solution(), printed.stop()) {
                (Some(solution), _) => {
                    out.field(&format!("rank {rank}"), &printed.result());
                    printed.moves(out, solution);
                    out.put("\n");
                }
                (None, Some(stop)) if rank > 1 => {
                    out.field("result", &(stopped(stop) + ": there may be more"));
                }
                (None, _) => printed.outcome(out, None),
            }
        }
        let stats = self.last().report.stats;
        out.field("expanded", &stats.expanded.to_string());
        out.field("time", &duration(stats.time));
    }

    fn rows(&self) -> Vec<Row> {
        self.reports.iter().map(Printed::row).collect()
    }

    fn json(&self, out: &mut Output<'_>) {
        for (rank, printed) in (1_usize..).zip(&self.reports) {
            out.json_line(|json| {
                printed.report.solution().iter().for_each(|_| json.field("rank", rank));
                printed.json(json);
            });
        }
    }

    /// The costs, one on each line.
    fn bare(&self, unsolvable: &str) -> Option<String> {
        let lines = self.reports.iter().map(|printed| printed.bare(unsolvable));
        Some(lines.collect::<Option<Vec<String>>>()?.join("\n"))
    }
}
