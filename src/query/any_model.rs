//! A model with its types erased, so that the code around it is compiled once.

use super::engine_list::EngineList;
use super::{Answer, Query};
use crate::engines::WeightedAStar;
use crate::input::Stated;
use crate::{About, Error, Limits, Model, Problem};

pub(crate) trait AnyModel {
    fn configure(&mut self, heuristic: Option<&str>, weight: Option<f64>) -> Result<(), Error>;
    fn engines(&self) -> Vec<About>;
    fn engine_list(&self, limits: &Limits) -> Result<EngineList, Error>;
    /// Fails unless the engine of this name can run.
    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error>;
    /// Use [`Query::ask`], which prepares the model first.
    fn answer(&self, query: Query, stated: Stated) -> Result<Answer<'_>, Error>;
}

impl<P: Problem> AnyModel for Model<P> {
    fn configure(&mut self, heuristic: Option<&str>, weight: Option<f64>) -> Result<(), Error> {
        if let Some(weight) = weight {
            self.put_engine(Box::new(WeightedAStar::new(weight)));
        }
        heuristic.map_or(Ok(()), |name| self.use_heuristic(name))
    }

    fn engines(&self) -> Vec<About> {
        self.engines()
    }

    fn engine_list(&self, limits: &Limits) -> Result<EngineList, Error> {
        Ok(EngineList::new(self.engines(), self.heuristics(), self.plan(limits)?))
    }

    fn offers(&self, engine: &str, to_explore: bool) -> Result<(), Error> {
        self.offers(engine, to_explore)
    }

    fn answer(&self, query: Query, stated: Stated) -> Result<Answer<'_>, Error> {
        query.answer(self, stated)
    }
}
