//! The results of one instance, and what they amount to.

use super::task::NamedReport;
use super::{Status, output};
use crate::input::Stated;
use crate::picture::Scene;
use crate::render::show::{MAX_NODES, Story, Trace};
use crate::{CheckReport, Cost, Exploration, Guarantee, Outcome, Stop, Verdict, disagreement};

/// What is known of an instance before it is searched.
#[derive(Clone, Default)]
pub(super) struct Label {
    /// Its position in the file, from 1.
    pub number: usize,
    pub title: Option<String>,
    pub stated: Stated,
    /// Choices that its answer depends on, such as the goal.
    pub details: Vec<(&'static str, String)>,
}

/// One engine's search.
pub(super) struct Answer {
    pub report: NamedReport,
    pub story: Story,
    pub trace: Option<Trace>,
}

pub(super) enum Work {
    Solve(Vec<Answer>),
    Explore(Vec<Exploration>),
    Check(CheckReport),
}

/// An instance that has been worked on.
pub(super) struct Done {
    pub label: Label,
    pub work: Work,
    pub scene: Option<Scene>,
    pub has_spots: bool,
    pub cost_unit: Cost,
    pub separator: &'static str,
    /// How the engines contradict each other, or the file.
    pub contradictions: Vec<String>,
    /// How the worst result compares with what the file states, if both are known.
    pub agreement: Option<Agreement>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Agreement {
    Agrees,
    /// From an engine that does not promise the least cost.
    Dearer,
    Differs,
}

impl Done {
    /// The scene, unless it is a graph too large to lay out.
    pub fn stage(&self) -> Option<&Scene> {
        self.scene.as_ref().filter(|scene| scene.network.is_none() || scene.rows <= MAX_NODES)
    }

    /// The answer to show: the cheapest solution, or else a proof that there is none.
    pub fn best(&self) -> Option<&Answer> {
        let Work::Solve(answers) = &self.work else { return None };
        answers.iter().min_by_key(|answer| match &answer.report.outcome {
            Outcome::Solved(solution) => (0, solution.cost),
            Outcome::Unsolvable => (1, 0),
            Outcome::Stopped(_) => (2, 0),
        })
    }

    /// Why nothing settled this instance, if nothing did.
    pub fn stop(&self) -> Option<Stop> {
        match &self.work {
            Work::Solve(_) => self.best().and_then(|best| {
                if let Outcome::Stopped(stop) = best.report.outcome { Some(stop) } else { None }
            }),
            Work::Explore(all) => {
                all.iter().map(|exploration| exploration.stopped).collect::<Option<Vec<_>>>()?.pop()
            }
            Work::Check(report) => report.stopped.filter(|_| report.verdict() != Verdict::Failed),
        }
    }

    pub fn status(&self) -> Status {
        let has_failed =
            matches!(&self.work, Work::Check(report) if report.verdict() == Verdict::Failed);
        if has_failed || !self.contradictions.is_empty() {
            Status::Wrong
        } else if self.stop().is_some() {
            Status::Stopped
        } else if self.best().is_some_and(|best| best.report.outcome == Outcome::Unsolvable) {
            Status::Unsolvable
        } else {
            Status::Success
        }
    }

    /// Compares the engines with each other, and with the file.
    pub fn judge_reports(&mut self, reports: &[NamedReport]) {
        let advice = |text| format!("the engines disagree: {text}; --check may show why");
        self.contradictions.extend(disagreement(reports).map(advice));
        let Some(stated) = self.label.stated.optimum else { return };
        let unit = self.cost_unit;
        for report in reports.iter().filter(|report| !matches!(report.outcome, Outcome::Stopped(_)))
        {
            let found = report.cost().map_or(f64::INFINITY, |cost| cost as f64 / unit as f64);
            // Files round their lengths to six digits.
            let is_equal = found == stated
                || (stated.is_finite() && (found - stated).abs() <= (stated * 1e-5).max(0.01));
            if is_equal
                || report.guarantee == Guarantee::LeastCost
                || found < stated
                || found.is_infinite()
            {
                let said =
                    if stated.is_finite() { stated.to_string() } else { "unsolvable".into() };
                self.compare_with_file(is_equal, || {
                    format!(
                        "{} gives {}, but the file says {said}",
                        report.engine,
                        output::result(report, unit)
                    )
                });
            } else {
                self.agreement = self.agreement.max(Some(Agreement::Dearer));
            }
        }
    }

    pub fn judge_explorations(&mut self, all: &[Exploration]) {
        let complete: Vec<_> =
            all.iter().filter(|exploration| exploration.stopped.is_none()).collect();
        if let Some([a, b]) = complete.windows(2).find(|pair| pair[0].depths != pair[1].depths) {
            self.contradictions.push(format!(
                "the engines disagree: {} and {} count different states",
                a.engine, b.engine
            ));
        }
        if let Some((stated, found)) =
            self.label.stated.states.zip(complete.first().map(|first| first.states()))
        {
            self.compare_with_file(found == stated, || {
                format!("{found} states are reachable, but the file says {stated}")
            });
        }
    }

    fn compare_with_file(&mut self, is_equal: bool, difference: impl FnOnce() -> String) {
        let agreement = if is_equal { Agreement::Agrees } else { Agreement::Differs };
        self.agreement = self.agreement.max(Some(agreement));
        self.contradictions.extend((!is_equal).then(difference));
    }
}
