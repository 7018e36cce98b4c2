//! What are the k cheapest solutions?

use std::rc::Rc;

use super::answer::Records;
use super::moves::{Style, named};
use super::search::Search;
use super::{Answer, Query};
use crate::input::Stated;
use crate::questions::Ranking;
use crate::{Error, Model, Problem, Report, Stop};

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    query: &Query,
    k: usize,
    stated: Stated,
) -> Result<Answer<'static>, Error> {
    model.search(&query.limits, &mut |search| {
        let Ranking { solutions, stopped, stats } = search.top(k)?;
        // The cap only says which solutions count, so finding fewer within it is no failure.
        let stopped = stopped.filter(|&stop| stop != Stop::MaxCost || solutions.is_empty());
        let solutions = solutions.iter().map(|solution| named(model, solution)).collect();
        let mut reports =
            Ranking { solutions, stopped, stats }.into_reports(model.problem().profits().is_some());
        reports.iter_mut().for_each(|report| report.heuristic = model.trusted_heuristic());
        Ok(Answer::new(ranked(reports, Style::of(model)), stated, None))
    })
}

fn ranked(reports: Vec<Report<(), Rc<str>>>, style: Style) -> Records<'static> {
    let record = |(rank, report): (usize, Report<(), Rc<str>>)| Search {
        rank: report.solution().map(|_| rank),
        ..Search::new(report, style)
    };
    Records::Ranking((1..).zip(reports).map(record).collect())
}
