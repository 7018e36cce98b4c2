//! A model with its types erased, so that the rest of the command line is compiled once.

use std::fmt::{Display, Write};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::engines::WeightedAStar;
use crate::picture::{Frame, Scene};
use crate::render::show::{Shot, Story, Trace};
use crate::{
    About, CheckReport, Cost, Error, Exploration, Level, Limits, Model, Outcome, Problem, Report,
    Solution,
};

/// A report whose moves are names, and whose states are gone.
pub(super) type NamedReport = Report<(), Rc<str>>;

/// What to keep of a search beyond its report.
pub(super) struct Keep<'a> {
    pub trace: Option<&'a mut Trace>,
    /// The most frames of the solution. 0 keeps no story.
    pub shots: usize,
    pub scene: Option<&'a Scene>,
}

pub(super) trait Task {
    fn configure(&mut self, heuristic: Option<&str>, weight: f64) -> Result<(), Error>;
    fn engines(&self) -> Vec<About>;
    fn heuristics(&self) -> Vec<&'static str>;
    /// Fails unless the engine of this name can run.
    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error>;
    fn cost_unit(&self) -> Cost;
    /// What stands between the moves of a printed solution.
    fn separator(&self) -> &'static str;
    fn scene(&self) -> Option<Scene>;
    /// Whether states have a spot on the scene.
    fn has_spots(&self) -> bool;
    fn solve(
        &self,
        engine: &str,
        limits: &Limits,
        keep: Keep<'_>,
    ) -> Result<(NamedReport, Story), Error>;
    fn explore(&self, engine: &str, limits: &Limits) -> Result<Exploration, Error>;
    fn check(&self, limits: &Limits) -> Result<CheckReport, Error>;
}

impl<P: Problem> Task for Model<P> {
    fn configure(&mut self, heuristic: Option<&str>, weight: f64) -> Result<(), Error> {
        self.put_engine(Box::new(WeightedAStar::new(weight)));
        heuristic.map_or(Ok(()), |name| self.use_heuristic(name))
    }

    fn engines(&self) -> Vec<About> {
        self.engines()
    }

    fn heuristics(&self) -> Vec<&'static str> {
        self.heuristics()
    }

    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error> {
        self.find_engine(engine, to_explore).map(drop)
    }

    fn cost_unit(&self) -> Cost {
        self.problem().cost_unit().max(1)
    }

    fn separator(&self) -> &'static str {
        self.notation.as_ref().map_or(" ", |notation| notation.separator)
    }

    fn scene(&self) -> Option<Scene> {
        self.artist.as_ref().map(|artist| (artist.scene)(self.problem()))
    }

    fn has_spots(&self) -> bool {
        let start = self.problem().starts().into_iter().next();
        self.artist
            .as_ref()
            .zip(start)
            .is_some_and(|(artist, start)| (artist.spot)(self.problem(), &start).is_some())
    }

    fn solve(
        &self,
        engine: &str,
        limits: &Limits,
        keep: Keep<'_>,
    ) -> Result<(NamedReport, Story), Error> {
        let problem = self.problem();
        let Report { engine, guarantee, heuristic, outcome, stats } = match keep.trace {
            Some(trace) => {
                self.solve_observed(engine, limits, &mut |state: &P::State, level: Level| {
                    trace.record(
                        self.artist.as_ref().and_then(|artist| (artist.spot)(problem, state)),
                        level,
                    );
                })
            }
            None => self.solve(engine, limits),
        }?;
        let start = || Vec::from_iter(problem.starts().into_iter().take(1));
        let (states, names, cost, unsolved) = match outcome {
            Outcome::Solved(solution) => {
                let names = match &self.notation {
                    Some(notation) => shared_names(&(notation.write)(problem, &solution)),
                    None => shared_names(&solution.moves),
                };
                (solution.states, names, solution.cost, None)
            }
            Outcome::Unsolvable => (start(), Vec::new(), 0, Some(Outcome::Unsolvable)),
            Outcome::Stopped(stop) => (start(), Vec::new(), 0, Some(Outcome::Stopped(stop))),
        };
        let story = if keep.shots == 0 {
            Story::default()
        } else {
            story(self, &states, &names, keep.shots, keep.scene)
        };
        let outcome = unsolved.unwrap_or(Outcome::Solved(Solution {
            states: vec![(); states.len()],
            moves: names,
            cost,
        }));
        Ok((Report { engine, guarantee, heuristic, outcome, stats }, story))
    }

    fn explore(&self, engine: &str, limits: &Limits) -> Result<Exploration, Error> {
        self.explore(engine, limits)
    }

    fn check(&self, limits: &Limits) -> Result<CheckReport, Error> {
        self.check(limits)
    }
}

/// A solution may have millions of moves, and only a few names for them.
fn shared_names(moves: &[impl Display]) -> Vec<Rc<str>> {
    let (mut known, mut name) = (FxHashSet::<Rc<str>>::default(), String::new());
    let share = |step| {
        name.clear();
        // Writing to a string fails only if `Display` does, and then the name is cut short.
        let _ = write!(name, "{step}");
        known.get(&*name).cloned().unwrap_or_else(|| {
            let new = Rc::from(&*name);
            known.insert(Rc::clone(&new));
            new
        })
    };
    moves.iter().map(share).collect()
}

/// At most `most` evenly spaced numbers below `len`, with the first and the last.
fn spaced(len: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    let count = len.min(most.max(2));
    (0..count).map(move |number| {
        (number as u128 * (len - 1) as u128 / (count - 1).max(1) as u128) as usize
    })
}

fn story<P: Problem>(
    model: &Model<P>,
    states: &[P::State],
    names: &[Rc<str>],
    most: usize,
    scene: Option<&Scene>,
) -> Story {
    let (problem, steps) = (model.problem(), spaced(states.len(), most));
    let frames: Vec<Frame> = match &model.artist {
        Some(artist) if (1..=most).contains(&states.len()) => (artist.frames)(problem, states),
        Some(artist) => steps
            .clone()
            .map(|step| Frame::new(step, (artist.pieces)(problem, &states[step])))
            .collect(),
        None => steps.clone().map(|step| Frame::new(step, Vec::new())).collect(),
    };
    let spot = |step: usize| (model.artist.as_ref()?.spot)(problem, &states[step]);
    let text = |step: usize| match scene.map(|scene| &scene.network) {
        None => states.get(step).map(|state| format!("{state:?}")),
        Some(network) => {
            network.as_ref().and_then(|network| network.names.get(spot(step)?.row).cloned())
        }
    };
    let clip = |text: &str, most: usize| match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    let shot = |Frame { step, pieces }: &Frame| Shot {
        step: *step,
        name: names.get(step.wrapping_sub(1)).map_or(String::new(), |name| clip(name, 48)),
        pieces: pieces.clone(),
        text: clip(&text(*step).unwrap_or_default(), 160),
    };
    Story {
        shots: spaced(frames.len(), most).map(|number| shot(&frames[number])).collect(),
        route: steps.filter_map(spot).collect(),
        moves: names.len(),
        is_sampled: states.len().max(frames.len()) > most,
    }
}
