//! Is the model right?

use super::write::{Object, cost_value};
use super::{Answer, Answered, Output, Query, Row, Status, Summary};
use crate::render::text::printable;
use crate::{CheckReport, Cost, Finding, Model, Problem, Verdict};

struct Checked {
    report: CheckReport,
    unit: Cost,
}

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query) -> Answered {
    Ok(answer(model.check(&query.limits)?, model.problem().cost_unit()))
}

fn answer(report: CheckReport, unit: Cost) -> Box<dyn Answer> {
    Box::new(Checked { report, unit })
}

impl Checked {
    fn verdict(&self) -> &'static str {
        match self.report.verdict() {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Stopped(_) => "stopped",
        }
    }
}

impl Answer for Checked {
    fn summary(&self) -> Summary {
        match self.report.verdict() {
            Verdict::Failed => Summary { status: Status::Wrong, ..Summary::default() },
            _ => Summary::new(self.report.stopped),
        }
    }

    fn text(&self, out: &mut Output<'_>) {
        out.heading();
        out.put(&printable(&self.report.to_string()));
    }

    fn rows(&self) -> Vec<Row> {
        let details = self.report.findings.first().map(|_| printable(&self.report.to_string()));
        vec![Row {
            engine: "-".into(),
            result: self.verdict().into(),
            count: self.report.states,
            time: None,
            details: details.unwrap_or_default(),
        }]
    }

    fn json(&self, out: &mut Output<'_>) {
        let finding = |json: &mut Object<'_, '_>, finding: &Finding| {
            json.field("law", finding.law.to_string());
            json.field("message", finding.message.as_str());
            json.field("state", finding.state.as_str());
            json.list("moves", finding.moves.iter().map(String::as_str));
            json.field("found", finding.numbers.map(|(found, _)| cost_value(found, self.unit)));
            json.field("limit", finding.numbers.map(|(_, limit)| cost_value(limit, self.unit)));
            json.field("count", finding.count);
        };
        out.json_line(|json| {
            json.field("status", self.verdict());
            json.field("states", self.report.states);
            json.array("findings", |array| {
                self.report.findings.iter().for_each(|one| array.object(|json| finding(json, one)))
            });
            json.list("laws", self.report.laws.iter().map(ToString::to_string));
            json.field("informedness", self.report.informedness);
            json.reason(self.report.stopped);
        });
    }

    fn bare(&self, _: &str) -> Option<String> {
        Some(self.verdict().into())
    }
}
