//! What a group of rows is made of.

use std::path::Path;
use std::time::Instant;

use statesearch::{Limits, Model, Problem};

/// Rows that belong together. Each group has a file, and a line in `GROUPS`.
pub struct Group {
    pub rows: fn() -> Vec<Row>,
    /// Gets a contestant ready, given the work, who is to do it, and the folder of public puzzles.
    pub prepare: fn(&str, &str, &Path) -> Contestant,
}

/// An engine on a workload, against a yardstick. Both must give the same answer.
pub struct Row {
    pub work: String,
    pub engine: &'static str,
    pub yardstick: &'static str,
    pub yardstick_work: String,
    /// The right answer, where the yardstick's is to another question.
    pub answer: Option<f64>,
    pub needs_data: bool,
}

impl Row {
    pub fn new(work: &str, engine: &'static str, yardstick: &'static str) -> Self {
        let (work, yardstick_work) = (work.into(), work.into());
        Self { work, engine, yardstick, yardstick_work, answer: None, needs_data: false }
    }

    /// Gives the yardstick other work.
    pub fn yardstick_on(self, work: &str) -> Self {
        Self { yardstick_work: work.into(), ..self }
    }

    pub fn answer(self, answer: f64) -> Self {
        Self { answer: Some(answer), ..self }
    }

    pub fn needs_data(self) -> Self {
        Self { needs_data: true, ..self }
    }
}

/// Does the work once, and returns the seconds and the answer. Reading input is not timed.
pub type Contestant = Box<dyn Fn() -> (f64, f64)>;

/// Work that is timed by the wall clock.
pub fn timed(work: impl Fn() -> f64 + 'static) -> Contestant {
    Box::new(move || {
        let started = Instant::now();
        let answer = work();
        (started.elapsed().as_secs_f64(), answer)
    })
}

/// Solves each model, and adds up the costs. `who` is an engine, with perhaps `+` and a heuristic.
///
/// The engine's own clock has its set-up, allocation and path in it. It leaves out the replay that
/// names the moves, which hand-written calls do not do.
pub fn solving<P: Problem + 'static>(
    mut models: Vec<Model<P>>,
    who: &str,
    limits: Limits,
) -> Contestant {
    let (name, heuristic) =
        who.split_once('+').map_or((who, None), |(name, heuristic)| (name, Some(heuristic)));
    if let Some(heuristic) = heuristic {
        models.iter_mut().for_each(|model| model.use_heuristic(heuristic).unwrap());
    }
    let name = name.to_owned();
    Box::new(move || {
        models.iter().fold((0.0, 0.0), |(seconds, total), model| {
            let report = model.solve(&name, &limits).unwrap();
            let cost =
                report.cost().map_or(-1.0, |cost| cost as f64 / model.problem().cost_unit() as f64);
            (seconds + (report.stats.time + report.stats.setup_time).as_secs_f64(), total + cost)
        })
    })
}

/// A hand-written search's answer.
pub fn moves_of<T>(path: Option<Vec<T>>) -> f64 {
    path.map_or(-1.0, |path| (path.len() - 1) as f64)
}
