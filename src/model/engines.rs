//! A model's engines, and finding one by name.

use std::sync::OnceLock;

use super::Model;
use crate::engines::{
    self, About, Algorithm, Declared, Engine, Equipped, Found, Search, Way, explore_by_searching,
};
use crate::problem::Problem;
use crate::run::{Halt, Run};
use crate::search::Error;

pub(super) const AUTO: &str = "auto";

pub(super) fn is_auto(name: &str) -> bool {
    name.eq_ignore_ascii_case(AUTO)
}

pub(super) struct Engines<P: Problem>(Vec<Offer<P>>);

/// One engine, with what has been found out about it.
pub(super) struct Offer<P: Problem> {
    pub about: About,
    runner: Runner<P>,
    /// What the instance lacks. Finding out can take longer than a short search.
    lack: OnceLock<Option<&'static str>>,
}

enum Runner<P: Problem> {
    Boxed(Box<dyn Engine<P> + Send + Sync>),
    /// A search that needs more than the problem.
    Equipped(Search<P, P::State>),
}

/// An engine of a model, with what the model has declared.
pub(super) struct Chosen<'a, P: Problem> {
    offer: &'a Offer<P>,
    declared: &'a Declared<P>,
}

impl<P: Problem> Chosen<'_, P> {
    /// The search that packed states have in place of one of this crate's engines.
    fn packed(&self, problem: &P) -> Option<Search<P, P::State>> {
        let about =
            Some(self.offer.about).filter(|&about| About::named(about.name) == Some(about))?;
        (self.declared.packing.as_ref()?.search_for)(about, problem)
    }
}

impl<P: Problem> Engine<P> for Chosen<'_, P> {
    fn about(&self) -> About {
        self.offer.about
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        match (self.packed(problem), &self.offer.runner) {
            (Some(search), _) | (None, &Runner::Equipped(search)) => {
                search(&Equipped { problem, declared: self.declared }, run)
            }
            (None, Runner::Boxed(engine)) => engine.search(problem, run),
        }
    }

    fn explore(
        &self,
        problem: &P,
        run: &mut Run<'_, P::State>,
        depths: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        match (self.packed(problem), &self.offer.runner) {
            (None, Runner::Boxed(engine)) => engine.explore(problem, run, depths),
            _ => explore_by_searching(run, depths, &mut |run| self.search(problem, run)),
        }
    }
}

impl<P: Problem> Offer<P> {
    pub fn lack(&self, problem: &P) -> Option<&'static str> {
        match &self.runner {
            Runner::Boxed(engine) => *self.lack.get_or_init(|| engine.lacks(problem)),
            Runner::Equipped(_) => None,
        }
    }
}

impl<P: Problem> Engines<P> {
    /// The engines that need no capability.
    pub fn basic() -> Self {
        let mut basic = Self(Vec::new());
        basic.put(Box::new(engines::Bfs));
        basic.put(Box::new(engines::FastBfs));
        basic.put(Box::new(engines::AStar));
        basic.put(Box::new(engines::FastAStar));
        basic.put(Box::new(engines::Dijkstra));
        basic.put(Box::new(engines::IdaStar));
        basic.put(Box::new(engines::WeightedAStar::default()));
        basic.put(Box::new(engines::Greedy));
        basic.put(Box::new(engines::Beam));
        basic.put(Box::new(engines::BranchAndBound));
        basic.put(Box::new(engines::Dfs));
        basic.put(Box::new(engines::Iddfs));
        basic.put(Box::new(engines::Fringe));
        basic
    }

    /// Adds an engine, in place of any other of its name.
    pub fn put(&mut self, engine: Box<dyn Engine<P> + Send + Sync>) {
        self.put_runner(engine.about(), Runner::Boxed(engine));
    }

    pub fn put_search(&mut self, algorithm: Algorithm, way: Way, search: Search<P, P::State>) {
        self.put_runner(About::of(algorithm, way), Runner::Equipped(search));
    }

    pub fn named(&self, name: &str) -> Option<&Offer<P>> {
        self.0.iter().find(|offer| offer.about.name.eq_ignore_ascii_case(name))
    }

    fn put_runner(&mut self, about: About, runner: Runner<P>) {
        let offer = Offer { about, runner, lack: OnceLock::new() };
        match self.0.iter_mut().find(|known| known.about.name == about.name) {
            Some(known) => *known = offer,
            None => self.0.push(offer),
        }
    }
}

impl<P: Problem> Model<P> {
    /// The engines that can run on this instance, with what each promises here. The ways to run one
    /// algorithm come together, the plain way first.
    pub fn engines(&self) -> Vec<About> {
        let mut able = Vec::new();
        for offer in &self.engines.0 {
            if offer.lack(&self.problem).is_none() {
                able.push(About {
                    guarantee: offer.about.guarantee.on(&self.problem),
                    ..offer.about
                });
            }
        }
        in_listing_order(able)
    }

    pub(super) fn chosen<'a>(&'a self, offer: &'a Offer<P>) -> Chosen<'a, P> {
        Chosen { offer, declared: &self.declared }
    }

    /// Fails unless the engine of this name can search this instance, or explore it.
    pub(crate) fn offers(&self, name: &str, to_explore: bool) -> Result<(), Error> {
        if !is_auto(name) {
            return self.find_engine(name, to_explore).map(drop);
        }
        // A real engine may be preferred where it cannot run, but a misspelt one is a mistake.
        let is_unknown =
            |name: &&str| self.engines.named(name).is_none() && About::named(name).is_none();
        if let Some(name) = self.preferred.filter(is_unknown) {
            let why = format!("the model prefers {name:?}, but there is no such engine");
            return Err(unavailable(why, &self.engines(), false));
        }
        if let Some(escalation) = self.hints.escalation {
            self.heuristics.find(escalation.cheap)?;
            self.heuristics.find(escalation.strong)?;
        }
        Ok(())
    }

    /// The engine of this name, if it can search this instance, or explore it.
    pub(super) fn find_engine(&self, name: &str, to_explore: bool) -> Result<&Offer<P>, Error> {
        let offer = self.engines.named(name);
        let lack = offer.and_then(|offer| offer.lack(&self.problem));
        let able = offer.filter(|offer| lack.is_none() && (!to_explore || offer.about.can_explore));
        able.ok_or_else(|| {
            unavailable(why_not(name, offer.is_some(), lack), &self.engines(), to_explore)
        })
    }
}

fn in_listing_order(mut engines: Vec<About>) -> Vec<About> {
    engines.sort_by_key(|about| (about.algorithm, about.way));
    engines
}

fn why_not(name: &str, is_added: bool, lack: Option<&str>) -> String {
    let known = About::named(name);
    let is_left_out =
        known.is_some_and(|about| about.way == Way::Cluster) && !cfg!(feature = "cluster");
    match (lack, known.and_then(About::needs)) {
        (Some(need), _) => format!("{name} needs {need}, which this instance lacks"),
        _ if is_added => format!("{name} cannot explore"),
        _ if is_left_out => {
            format!("{name} needs a program that was built with `--features cluster`")
        }
        (_, Some(need)) => format!("{name} needs {need}, which this puzzle lacks"),
        (_, None) => format!("there is no engine {name:?}"),
    }
}

fn unavailable(why: String, engines: &[About], to_explore: bool) -> Error {
    let able = engines.iter().filter(|about| about.can_explore || !to_explore);
    let names = Vec::from_iter(able.map(|about| about.name));
    Error::Unavailable(format!("{why}; on offer: {AUTO}, {}", names.join(", ")))
}
