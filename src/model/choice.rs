//! Finding an engine or a heuristic by name, and telling `auto` what the model offers.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Model;
use crate::engines::{About, Attempt, Engine, Escalation, Facts, Guarantee};
use crate::problem::Problem;
use crate::run::{Instant, Limits};
use crate::search::Error;
use crate::store::hash;

const AUTO: &str = "auto";

/// A space is narrow if, after `GLANCE` expansions, a layer holds fewer states than this.
const WIDE_LAYER: u64 = 16;
const GLANCE: u64 = 2048;

/// An index is slow if it takes this many times as long as a hash, over this many calls.
const SLOW_INDEX: u32 = 6;
const TIMED_CALLS: usize = 512;

pub(super) fn is_auto(name: &str) -> bool {
    name.eq_ignore_ascii_case(AUTO)
}

impl<P: Problem> Model<P> {
    /// The engines that can run on this instance, with what each promises here.
    pub fn engines(&self) -> Vec<About> {
        let mut able: Vec<About> = Vec::new();
        for engine in self.all_engines() {
            if engine.lacks(&self.problem).is_none() {
                let about: About = engine.about();
                able.push(About { guarantee: about.guarantee.on(&self.problem), ..about });
            }
        }
        able.sort_by_key(|about| (about.algorithm, about.way));
        able
    }

    /// The names of the heuristics. The first is the problem's own.
    pub fn heuristics(&self) -> Vec<&'static str> {
        self.heuristics.iter().map(|&(name, _)| name).collect()
    }

    /// Uses the heuristic of this name from now on.
    pub fn use_heuristic(&mut self, name: &str) -> Result<(), Error> {
        self.chosen_heuristic = Some(self.find_heuristic(name)?);
        Ok(())
    }

    /// What `auto` would try under these limits, in order. [`Attempt`] has an example.
    ///
    /// [`Model::prefer`] and [`Model::escalate`] change it.
    pub fn plan(&self, limits: &Limits) -> Result<Vec<Attempt>, Error> {
        self.offers(AUTO, false)?;
        let mut plan: Vec<Attempt> = Vec::new();
        self.with_facts(limits, false, &mut |facts| {
            let _ = facts.solve(&mut |attempt| {
                plan.push(attempt);
                ControlFlow::Continue(())
            });
        });
        Ok(plan)
    }

    pub(super) fn with_facts(
        &self,
        limits: &Limits,
        is_observed: bool,
        work: &mut dyn FnMut(&Facts<'_>),
    ) {
        let (problem, is_chosen) = (&self.problem, self.chosen_heuristic.is_some());
        work(&Facts {
            can_run: &|name| self.named(name).is_some_and(|one| one.lacks(problem).is_none()),
            is_informed: &|name| self.named(name).is_some_and(|one| one.about().is_informed),
            is_blind: &|| {
                !is_chosen
                    && problem.profits().is_none()
                    && problem.starts().into_iter().all(|s| problem.heuristic(&s) == 0)
            },
            seeks_optimum: &|| {
                let preferred = self.preferred.and_then(|name| self.named(name));
                preferred
                    .is_none_or(|one| one.about().guarantee.on(problem) == Guarantee::LeastCost)
            },
            is_narrow: &|| {
                let glance = self.explore("dense-bfs", &Limits::new().max_expanded(GLANCE));
                glance.is_ok_and(|seen| seen.depths.last() < Some(&WIDE_LAYER))
            },
            grows_fast: &|| {
                let glance = self.explore("fast-bfs", &Limits::new().max_expanded(GLANCE));
                glance.is_ok_and(|seen| seen.depths.last() >= Some(&(seen.states() / 3)))
            },
            is_better_hashed: &|| self.is_better_hashed(limits),
            has_goals_within: &|most| {
                self.count_goals.is_some_and(|count| count(problem, most + 1) <= most)
            },
            has_threads: &|| limits.start().threads() > 1,
            tables: &|| self.tables.filter(|_| !is_chosen).map(|describe| describe(problem)),
            has_equal_costs: problem.has_equal_costs(),
            has_flat_states: !std::mem::needs_drop::<P::State>(),
            is_lattice: self.named("bit-bfs").is_some(),
            is_observed,
            has_dominance: self.dominance.is_some(),
            timeout: limits.timeout,
            standing: Cell::default(),
            size: self.size,
            preferred: self.preferred,
            escalation: self.escalation.filter(|_| !is_chosen),
        });
    }

    /// An index may be the state itself, or a rank that takes a hundred instructions. Only a clock
    /// can tell which, and the gap is wide enough for a rough one.
    fn is_better_hashed(&self, limits: &Limits) -> bool {
        let (Some(size), Some(index)) = (self.size, self.index) else { return false };
        let state: u64 = size_of::<P::State>() as u64;
        let each: u64 = if self.problem.can_undo_moves() { state.div_ceil(2) } else { state + 16 };
        if limits.max_memory.is_some_and(|most| most < each.saturating_mul(size as u64)) {
            return false;
        }
        let Some(start) = self.problem.starts().into_iter().next() else { return false };
        time(&|| index(&self.problem, &start)) > SLOW_INDEX * time(&|| hash(&start) as usize)
    }

    pub(super) fn find_heuristic(&self, name: &str) -> Result<usize, Error> {
        let place = self.heuristics.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        place.ok_or_else(|| no_heuristic(name, &self.heuristics()))
    }

    /// Fails unless the engine of this name can search this instance, or explore it.
    pub(crate) fn offers(&self, name: &str, to_explore: bool) -> Result<(), Error> {
        if !is_auto(name) {
            return self.find_engine(name, to_explore).map(drop);
        }
        // A real engine may be preferred where it cannot run, but a misspelt one is a mistake.
        let is_unknown = |name: &&str| self.named(name).is_none() && About::named(name).is_none();
        if let Some(name) = self.preferred.filter(is_unknown) {
            let why: String = format!("the model prefers {name:?}, but there is no such engine");
            return Err(unavailable(why, &self.engines(), false));
        }
        if let Some(Escalation { cheap, strong, .. }) = self.escalation {
            self.find_heuristic(cheap)?;
            self.find_heuristic(strong)?;
        }
        Ok(())
    }

    /// The engine of this name, if it can search this instance, or explore it.
    pub(super) fn find_engine(
        &self,
        name: &str,
        to_explore: bool,
    ) -> Result<&dyn Engine<P>, Error> {
        let engine: Option<&dyn Engine<P>> = self.named(name);
        let lack = engine.and_then(|engine| engine.lacks(&self.problem));
        match engine {
            Some(engine) if lack.is_none() && (!to_explore || engine.about().can_explore) => {
                Ok(engine)
            }
            _ => {
                Err(unavailable(why_not(name, engine.is_some(), lack), &self.engines(), to_explore))
            }
        }
    }

    pub(super) fn named(&self, name: &str) -> Option<&dyn Engine<P>> {
        let is_named = |engine: &dyn Engine<P>| engine.about().name.eq_ignore_ascii_case(name);
        if let Some(boxed) = self.engines.iter().find(|engine| is_named(&***engine)) {
            return Some(&**boxed);
        }
        Some(self.threaded.iter().find(|engine| engine.is_on_offer() && is_named(*engine))?)
    }

    fn all_engines(&self) -> Vec<&dyn Engine<P>> {
        let mut all: Vec<&dyn Engine<P>> = Vec::new();
        for engine in &self.engines {
            all.push(&**engine);
        }
        for engine in &self.threaded {
            // A user's engine of the same name takes its place.
            if engine.is_on_offer() && all.iter().all(|one| one.about().name != engine.about().name)
            {
                all.push(engine);
            }
        }
        all
    }
}

/// The best of a few timings of many calls.
fn time(call: &dyn Fn() -> usize) -> Duration {
    let trial = |_| {
        let (call, started) = (black_box(call), Instant::now());
        (0..TIMED_CALLS).for_each(|_| _ = black_box(call()));
        started.elapsed()
    };
    (0..5).map(trial).min().unwrap_or_default()
}

fn no_heuristic(name: &str, known: &[&str]) -> Error {
    Error::Unavailable(format!("there is no heuristic {name:?}; on offer: {}", known.join(", ")))
}

fn why_not(name: &str, is_added: bool, lack: Option<&str>) -> String {
    match (lack, About::named(name).and_then(About::needs)) {
        (Some(need), _) => format!("{name} needs {need}, which this instance lacks"),
        _ if is_added => format!("{name} cannot explore"),
        _ if name == "cluster-bfs" && !cfg!(feature = "cluster") => {
            format!("{name} needs a program that was built with `--features cluster`")
        }
        (_, Some(need)) => format!("{name} needs {need}, which this puzzle lacks"),
        (_, None) => format!("there is no engine {name:?}"),
    }
}

fn unavailable(why: String, engines: &[About], to_explore: bool) -> Error {
    let able = engines.iter().filter(|about| about.can_explore || !to_explore);
    let names: Vec<&str> = able.map(|about| about.name).collect();
    Error::Unavailable(format!("{why}; on offer: {AUTO}, {}", names.join(", ")))
}
