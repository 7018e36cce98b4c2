//! A* on the log with its heuristic multiplied by a weight, and what the check makes of that.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::play::follow;
use super::run::{query, record};
use super::{Reply, Request, rectangles};
use crate::picture::Draw;
use crate::puzzles::log::Log;
use crate::query::Query;
use crate::{Cost, Finding, Law, Limits, Problem};

pub(super) fn weigh(request: &Request) -> Reply {
    let log: Log = Log::parse(request.text("text"))?;
    let tenths: Cost = request.number("tenths", 0)?.unwrap_or(10);
    let weighted = move |log: &Log, pose: &_| log.heuristic(pose).saturating_mul(tenths) / 10;
    let mut model = log.clone().model().heuristic("weighted", weighted);
    model.use_heuristic("weighted")?;

    let report = model.check(&Limits::new())?;
    let blame = |finding: &Finding| -> Reply {
        let states = follow(&model, finding.moves.iter().map(String::as_str))?;
        let pieces: Value = rectangles(&log.pieces(&states[states.len() - 1]));
        Ok(json!({ "message": finding.message, "count": finding.count, "pieces": pieces }))
    };
    let finding = report.finding(Law::Admissible).map(blame).transpose()?;
    let mut distinct = HashSet::new();
    model.solve_observed("astar", &Limits::new(), &mut |pose: &_, _| _ = distinct.insert(*pose))?;

    let engines: Vec<String> = vec!["astar".into(), "bfs".into()];
    let mut reply: Value = record(&mut model, &Query { engines, ..query(request)? })?;
    reply["states"] = report.states.into();
    reply["distinct"] = distinct.len().into();
    reply["finding"] = finding.into();
    Ok(reply)
}
