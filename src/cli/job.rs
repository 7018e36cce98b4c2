//! Doing what the options ask with one instance.

use super::done::{Answer, Done, Label, Work};
use super::options::{Format, Options};
use super::output::{self, Tally};
use super::task::{Keep, Task};
use super::{Failure, Status, console};
use crate::Limits;
use crate::render::show::{Story, Trace};
use crate::render::text::MAX_SIDE;

/// What every instance of a run shares.
pub(super) struct Job<'a> {
    pub options: &'a Options,
    pub limits: Limits,
    pub judge_unsolvable: &'a str,
    pub is_batch: bool,
}

impl Job<'_> {
    /// Applies the options to a task, and names the engines to run on it.
    pub fn prepare(&self, task: &mut dyn Task) -> Result<Vec<String>, Failure> {
        let options = self.options;
        task.configure(options.heuristic.as_deref(), options.weight)?;
        let mut names = Vec::new();
        for name in &options.algo {
            if name == "all" {
                let able = task
                    .engines()
                    .into_iter()
                    .filter(|about| about.can_explore || !options.explore);
                names.extend(able.map(|about| about.name.to_owned()));
            } else {
                task.offers(name, options.explore)?;
                names.push(name.clone());
            }
        }
        Ok(names)
    }

    pub fn run(&self, label: &Label, task: &mut dyn Task) -> Result<Done, Failure> {
        let (options, engines) = (self.options, self.prepare(task)?);
        let shows_board =
            options.format == Format::Text && !self.is_batch && !options.explore && !options.check;
        let scene = if shows_board || options.wants_pictures() { task.scene() } else { None };
        let mut done = Done {
            label: label.clone(),
            work: Work::Solve(Vec::new()),
            has_spots: scene.is_some() && task.has_spots(),
            scene,
            cost_unit: task.cost_unit(),
            separator: task.separator(),
            contradictions: Vec::new(),
            agreement: None,
        };
        // After Ctrl-C, the engines that have not begun are left out.
        let turns = engines
            .iter()
            .enumerate()
            .take_while(|&(turn, _)| turn == 0 || !console::is_cancelled());
        if options.check {
            done.work = Work::Check(task.check(&self.limits)?);
        } else if options.explore {
            let all: Vec<_> = turns
                .map(|(_, engine)| task.explore(engine, &self.limits))
                .collect::<Result<_, _>>()?;
            done.judge_explorations(&all);
            done.work = Work::Explore(all);
        } else {
            let (mut reports, mut extras) = (Vec::new(), Vec::new());
            for (_, engine) in turns {
                let mut trace = options
                    .records()
                    .then(|| Trace::new(done.stage().filter(|_| done.has_spots), engines.len()));
                let keep = Keep {
                    trace: trace.as_mut(),
                    shots: self.shots(&done, engines.len()),
                    scene: done.scene.as_ref(),
                };
                let (report, story) = task.solve(engine, &self.limits, keep)?;
                reports.push(report);
                extras.push((story, trace));
            }
            done.judge_reports(&reports);
            done.work = Work::Solve(
                reports
                    .into_iter()
                    .zip(extras)
                    .map(|(report, (story, trace))| Answer { report, story, trace })
                    .collect(),
            );
        }
        Ok(done)
    }

    /// The results of an instance, ready to print.
    pub fn write(&self, done: &Done) -> output::Block {
        let text = match self.options.format {
            Format::Json => output::json(done),
            Format::Judge => output::judge(done, self.judge_unsolvable, self.is_batch),
            Format::Text if self.is_batch => output::rows(done),
            Format::Text => output::text(done),
        };
        let status = match done.status() {
            Status::Unsolvable if self.options.format == Format::Judge => Status::Success,
            status => status,
        };
        let place =
            if self.is_batch { format!("instance {}: ", done.label.number) } else { String::new() };
        let errors = done
            .contradictions
            .iter()
            .map(|contradiction| format!("{place}{contradiction}"))
            .collect();
        output::Block { text, errors, status, stop: done.stop(), tally: Tally::of(done) }
    }

    /// How many frames of each solution the outputs need.
    fn shots(&self, done: &Done, engines: usize) -> usize {
        match &done.scene {
            _ if self.options.wants_pictures() => {
                Story::max_shots(if self.options.records() { engines } else { 1 })
            }
            Some(scene) if scene.network.is_some() || scene.rows.max(scene.columns) > MAX_SIDE => 0,
            Some(_) if done.has_spots => MAX_SIDE * MAX_SIDE,
            Some(_) => Story::max_shots(1),
            None => 0,
        }
    }
}
