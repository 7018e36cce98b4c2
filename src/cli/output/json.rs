//! One JSON object for each instance and engine.

use serde_json::{Value, json};

use super::verdict;
use crate::cli::done::{Done, Work};
use crate::cli::task::NamedReport;
use crate::render::show::json_text;
use crate::{About, CheckReport, Cost, DEAD_END, Exploration, Finding, Outcome, Stats, Stop};

pub(in crate::cli) fn json(done: &Done) -> String {
    let line = |fields: Value| {
        let mut object = json!({ "instance": done.label.number.to_string() });
        extend(&mut object, fields);
        let title = done.label.title.iter().map(|title| ("title", title));
        for (key, value) in title.chain(done.label.details.iter().map(|(key, value)| (*key, value)))
        {
            object[key] = json!(value);
        }
        json_text(&object) + "\n"
    };
    match &done.work {
        Work::Solve(answers) => {
            let reports = answers.iter().map(|answer| &answer.report);
            reports.map(|report| with_moves(line(search(report, done.cost_unit)), report)).collect()
        }
        Work::Explore(all) => all.iter().map(exploration).map(line).collect(),
        Work::Check(report) => line(check(report, done.cost_unit)),
    }
}

/// Moves go straight into the text: as values, a million of them would outweigh the search.
fn with_moves(line: String, report: &NamedReport) -> String {
    let Some((solution, (before, after))) =
        report.solution().zip(line.split_once(r#""moves":null"#))
    else {
        return line;
    };
    let mut text = format!(r#"{before}"moves":["#);
    for (number, name) in solution.moves.iter().enumerate() {
        text += if number == 0 { "" } else { "," };
        text += &json_text(&json!(**name));
    }
    text + "]" + after
}

pub(super) fn engine_list(engines: &[About]) -> String {
    let object = |about: &About| json!({ "algo": about.name, "guarantee": about.guarantee.to_string(), "source": about.source });
    engines.iter().map(|about| json_text(&object(about)) + "\n").collect()
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn with_reason(mut object: Value, stop: Option<Stop>) -> Value {
    if let Some(stop) = stop {
        object["reason"] = json!(stop.to_string());
    }
    object
}

/// Whole costs stay integers, exact to 64 bits.
fn cost(cost: Cost, unit: Cost) -> Value {
    match cost {
        DEAD_END => Value::Null,
        _ if cost.is_multiple_of(unit) => json!(cost / unit),
        _ => json!(cost as f64 / unit as f64),
    }
}

fn search(report: &NamedReport, unit: Cost) -> Value {
    let (status, stop) = match report.outcome {
        Outcome::Solved(_) => ("solved", None),
        Outcome::Unsolvable => ("unsolvable", None),
        Outcome::Stopped(stop) => ("stopped", Some(stop)),
    };
    let Stats { expanded, generated, stored, time, setup_time } = report.stats;
    let object = json!({
        "algo": report.engine,
        "status": status,
        "cost": report.cost().map(|total| cost(total, unit)),
        "moves": null,
        "guarantee": report.guarantee.to_string(),
        "expanded": expanded,
        "generated": generated,
        "stored": stored,
        "seconds": time.as_secs_f64(),
        "setup_seconds": setup_time.as_secs_f64(),
        "heuristic": report.heuristic,
    });
    with_reason(object, stop)
}

fn exploration(exploration: &Exploration) -> Value {
    let object = json!({
        "algo": exploration.engine,
        "status": if exploration.stopped.is_some() { "stopped" } else { "complete" },
        "states": exploration.states(),
        "depths": exploration.depths,
        "seconds": exploration.stats.time.as_secs_f64(),
    });
    with_reason(object, exploration.stopped)
}

fn check(report: &CheckReport, unit: Cost) -> Value {
    let finding = |finding: &Finding| {
        json!({
            "law": finding.law.to_string(),
            "message": finding.message,
            "state": finding.state,
            "moves": finding.moves,
            "found": finding.numbers.map(|(found, _)| cost(found, unit)),
            "limit": finding.numbers.map(|(_, limit)| cost(limit, unit)),
            "count": finding.count,
        })
    };
    let object = json!({
        "status": verdict(report),
        "states": report.states,
        "findings": Vec::from_iter(report.findings.iter().map(finding)),
        "laws": Vec::from_iter(report.laws.iter().map(ToString::to_string)),
        "informedness": report.informedness,
    });
    with_reason(object, report.stopped)
}
