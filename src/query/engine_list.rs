//! What a model offers: its engines, its heuristics, and the plan of `auto`.

use crate::engines::Attempt;
use crate::{About, Guarantee};

pub(crate) struct EngineList {
    /// Grouped by algorithm.
    pub engines: Vec<About>,
    pub heuristics: Vec<&'static str>,
    pub plan: Vec<Attempt>,
    /// What `auto` promises, which is what its first attempt does.
    pub auto_guarantee: Guarantee,
}

impl EngineList {
    pub fn new(engines: Vec<About>, heuristics: Vec<&'static str>, plan: Vec<Attempt>) -> Self {
        let first = plan.first().map(|attempt| attempt.engine);
        let first = engines.iter().find(|about| Some(about.name) == first);
        let auto_guarantee = first.map_or(Guarantee::LeastCost, |about| about.guarantee);
        Self { engines, heuristics, plan, auto_guarantee }
    }
}
