//! Is the model right?

use serde::Serialize;

use super::amount::ScaledCost;
use super::moves::Style;
use crate::{CheckReport, Law, Stop, Verdict};

#[derive(Serialize)]
pub(crate) struct Check {
    /// The verdict in one word.
    pub status: &'static str,
    /// Why it ended early. It may have failed all the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Stop>,
    pub states: u64,
    pub findings: Vec<Finding>,
    pub laws: Vec<Law>,
    pub informedness: Option<f64>,
    #[serde(skip)]
    pub verdict: Verdict,
    /// The report as the library prints it.
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    law: Law,
    message: String,
    state: String,
    moves: Vec<String>,
    found: Option<ScaledCost>,
    limit: Option<ScaledCost>,
    count: u64,
}

pub(super) fn record(report: CheckReport, style: Style) -> Check {
    let finding = |crate::Finding { law, message, state, moves, numbers, count }| {
        let scaled = numbers.map(|(found, limit)| (style.scaled(found), style.scaled(limit)));
        let (found, limit) = scaled.unzip();
        Finding { law, message, state, moves, found, limit, count }
    };
    Check {
        status: match report.verdict() {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Stopped(_) => "stopped",
        },
        verdict: report.verdict(),
        text: report.to_string(),
        reason: report.stopped,
        states: report.states,
        findings: report.findings.into_iter().map(finding).collect(),
        laws: report.laws,
        informedness: report.informedness,
    }
}
