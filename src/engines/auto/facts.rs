//! What `auto` makes its plan from.

use crate::engines::About;
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Limits, Stop};

/// What is known of a search before it begins.
pub(crate) struct Facts<'a> {
    pub hints: Hints,
    /// The engine that the model prefers, if it can run.
    pub preferred: Option<About>,
    pub has_equal_costs: bool,
    pub can_undo_moves: bool,
    pub is_profit: bool,
    /// Whether the heuristic is 0 at the starts.
    pub is_blind: bool,
    pub state_bytes: usize,
    /// Whether states own no memory. Freeing on one thread what another allocated is slow.
    pub has_flat_states: bool,
    pub is_observed: bool,
    pub limits: &'a Limits,
    pub probe: &'a dyn Probe,
}

/// What a model has declared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// A bound on the number of states, if a dense index gives one.
    pub size: Option<usize>,
    pub has_slow_index: bool,
    pub is_lattice: bool,
    pub has_dominance: bool,
    pub is_packed: bool,
    /// The name of a heuristic whose tables can be built a part at a time.
    pub simplified: Option<&'static str>,
    pub escalation: Option<Escalation>,
}

/// What takes work to find out, and so is asked only when the plan depends on it.
pub(crate) trait Probe {
    /// The engine of this name, if it can run on the instance.
    fn able(&self, name: &str) -> Option<About>;

    /// The sizes of the layers that `engine` counts in so many expansions.
    fn first_layers(&self, _engine: About, _expansions: u64) -> Vec<u64> {
        Vec::new()
    }

    /// Whether the model is reversible, and lists at most so many goals.
    fn has_goals_within(&self, _most: usize) -> bool {
        false
    }

    /// Works on the tables of [`Hints::simplified`] for about this many expansions. Says whether
    /// they are finished.
    fn build_tables(&self, _expansions: u64, _budget: &Budget) -> Result<bool, Stop> {
        Ok(true)
    }

    /// The pattern databases that `auto` may turn to.
    fn tables(&self) -> Option<Tables> {
        None
    }
}

impl<'a> Facts<'a> {
    /// The facts of a problem that has declared nothing.
    pub fn new<P: Problem>(
        problem: &P,
        heuristic: &dyn Fn(&P::State) -> Cost,
        limits: &'a Limits,
        probe: &'a dyn Probe,
    ) -> Self {
        Self {
            hints: Hints::default(),
            preferred: None,
            has_equal_costs: problem.has_equal_costs(),
            is_profit: problem.objective().is_profit(),
            can_undo_moves: problem.can_undo_moves(),
            // With profits, the bound is the heuristic.
            is_blind: !problem.objective().is_profit()
                && problem.starts().into_iter().all(|start| heuristic(&start) == 0),
            state_bytes: size_of::<P::State>(),
            has_flat_states: !std::mem::needs_drop::<P::State>(),
            is_observed: false,
            limits,
            probe,
        }
    }
}

/// A cheap heuristic to try before a strong one that needs tables.
#[derive(Clone, Copy)]
pub(crate) struct Escalation {
    pub cheap: &'static str,
    /// The expansions that the cheap heuristic gets.
    pub patience: u64,
    pub strong: &'static str,
}

/// What is known of a model's pattern databases before they are built.
#[derive(Clone, Copy)]
pub(crate) struct Tables {
    /// The expansions that take about as long as building them.
    pub patience: u64,
    pub is_additive: bool,
}

impl Tables {
    /// Tables with these numbers of entries, whose distances are added or not.
    pub fn new(sizes: &[u64], are_added: bool) -> Self {
        const ENTRIES_AN_EXPANSION: u64 = 4;
        const LEAST_PATIENCE: u64 = 1 << 10;
        let entries = sizes.iter().copied().fold(0, u64::saturating_add);
        let patience = (entries / ENTRIES_AN_EXPANSION).max(LEAST_PATIENCE);
        Self { patience, is_additive: are_added && sizes.len() > 1 }
    }
}
