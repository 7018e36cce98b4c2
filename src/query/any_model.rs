//! A model with its types erased, so that the code around it is compiled once.

use super::{Answer, Query};
use crate::engines::{Attempt, WeightedAStar};
use crate::game::{AnyGame, Game};
use crate::input::Stated;
use crate::{About, Error, Guarantee, Limits, Model, Problem};

pub(crate) trait AnyModel {
    /// Fails unless every heuristic is on offer. The last is left in use.
    fn configure(&mut self, heuristics: &[String], weight: Option<f64>) -> Result<(), Error>;
    fn engines(&self) -> Vec<About>;
    fn engine_list(&self, limits: &Limits) -> Result<EngineList, Error>;
    /// Fails unless the engine of this name can run.
    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error>;
    fn game(&self) -> Result<Box<dyn AnyGame + '_>, Error>;
    /// Use [`Query::ask`], which prepares the model first.
    fn answer(&mut self, query: Query, stated: Stated) -> Result<Answer<'_>, Error>;
}

/// What a model offers.
pub(crate) struct EngineList {
    /// Grouped by algorithm.
    pub engines: Vec<About>,
    pub heuristics: Vec<&'static str>,
    pub plan: Vec<Attempt>,
}

impl EngineList {
    /// What `auto` promises, which is what its first attempt does.
    pub fn auto_guarantee(&self) -> Guarantee {
        let first = self.plan.first().map(|attempt| attempt.engine);
        let first = self.engines.iter().find(|about| Some(about.name) == first);
        first.map_or(Guarantee::LeastCost, |about| about.guarantee)
    }
}

impl<P: Problem> AnyModel for Model<P> {
    fn configure(&mut self, heuristics: &[String], weight: Option<f64>) -> Result<(), Error> {
        if let Some(weight) = weight {
            self.put_engine(Box::new(WeightedAStar::new(weight)));
        }
        heuristics.iter().try_for_each(|name| self.use_heuristic(name))
    }

    fn engines(&self) -> Vec<About> {
        self.engines()
    }

    fn engine_list(&self, limits: &Limits) -> Result<EngineList, Error> {
        Ok(EngineList {
            engines: self.engines(),
            heuristics: self.heuristics(),
            plan: self.plan(limits)?,
        })
    }

    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error> {
        self.offers(engine, to_explore)
    }

    fn game(&self) -> Result<Box<dyn AnyGame + '_>, Error> {
        Ok(Box::new(Game::new(self)?))
    }

    fn answer(&mut self, query: Query, stated: Stated) -> Result<Answer<'_>, Error> {
        query.answer(self, stated)
    }
}
