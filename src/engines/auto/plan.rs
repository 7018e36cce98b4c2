//! What `auto` tries, in what order, and why.

use std::ops::ControlFlow;

use super::attempt::{Attempt, Until};

/// `bit-bfs` earns back its set-up from about this many states.
const WORTH_TILING: usize = 1 << 17;

/// On a lattice, A* spends as long on one state as `bit-bfs` does on about ten. It gets this
/// fraction of them, and so wastes a small part of a BFS if its heuristic does not help.
const ASTAR_SHARE: usize = 64;

/// An array larger than this is too likely to be touched thinly, and a hash table is leaner.
const WORTH_AN_ARRAY: usize = 1 << 26;

/// A* earns back its set-up from about this many states.
const WORTH_AN_OPEN_LIST: usize = 1 << 8;

/// All that a plan is made from. What takes work to find out is a function.
pub(crate) struct Facts<'a> {
    /// Whether the engine of this name can run on the instance.
    pub can_run: &'a dyn Fn(&str) -> bool,
    /// Whether the heuristic is 0 at the starts.
    pub is_blind: &'a dyn Fn() -> bool,
    /// Whether the first layers hold only a few states each.
    pub is_narrow: &'a dyn Fn() -> bool,
    pub has_equal_costs: bool,
    pub is_lattice: bool,
    pub is_observed: bool,
    /// A bound on the number of states, if a dense index gives one.
    pub size: Option<usize>,
    pub preferred: Option<&'static str>,
    /// `None` also once a heuristic has been chosen by name.
    pub escalation: Option<Escalation>,
}

/// A cheap heuristic to try before a strong one that needs tables.
#[derive(Clone, Copy)]
pub(crate) struct Escalation {
    pub cheap: &'static str,
    /// The expansions that the cheap heuristic gets.
    pub patience: u64,
    pub strong: &'static str,
}

/// Makes an attempt, and breaks if that settles the search.
pub(crate) type Try<'a> = &'a mut dyn FnMut(Attempt) -> ControlFlow<()>;

impl Facts<'_> {
    /// The plan for solving. Later attempts are worked out only if earlier ones are given up.
    pub fn solve(&self, attempt: Try<'_>) -> ControlFlow<()> {
        let best: Attempt = self.best_engine();
        if let Some(Escalation { cheap, patience, strong }) = self.escalation {
            let quick = Attempt::new(best.engine, "an easy instance is not worth building tables");
            attempt(quick.with(cheap).until(Until::Expanded(patience)))?;
            let reason = "the search has lasted long enough to be worth building tables";
            return attempt(Attempt::new(best.engine, reason).with(strong));
        }
        let may_sweep: bool = best.engine == "dense-astar"
            && self.preferred.is_none()
            && self.has_equal_costs
            && self.is_large_lattice()
            && !self.is_observed;
        if let Some(size) = self.size.filter(|_| may_sweep) {
            attempt(best.until(Until::Expanded((size / ASTAR_SHARE) as u64)))?;
            return attempt(Attempt { reason: "the heuristic did not lead A* far", ..self.bfs() });
        }
        attempt(best)
    }

    /// The engine for exploring.
    pub fn explore(&self) -> Attempt {
        match self.size {
            Some(_) if !self.is_large_lattice() => Attempt::new("dense-bfs", "states have numbers"),
            _ => self.bfs(),
        }
    }

    /// The first engine that fits, from the most specialised down.
    fn best_engine(&self) -> Attempt {
        if let Some(preferred) = self.preferred.filter(|name| (self.can_run)(name)) {
            Attempt::new(preferred, "the model prefers it")
        } else if (self.can_run)("jps") {
            Attempt::new("jps", "this is a grid with eight neighbours")
        } else if !self.has_equal_costs {
            self.astar("moves may differ in cost")
        } else if self.size.is_some_and(|size| size <= WORTH_AN_OPEN_LIST) {
            Attempt::new("dense-bfs", "there are too few states for a heuristic to pay")
        } else if (self.is_blind)() {
            self.bfs()
        } else {
            // A heuristic that says anything usually saves more than any BFS can by speed.
            self.astar("there is a heuristic to follow")
        }
    }

    fn astar(&self, reason: &'static str) -> Attempt {
        Attempt::new(if self.fits_array() { "dense-astar" } else { "fast-astar" }, reason)
    }

    fn bfs(&self) -> Attempt {
        let engine: &str = match self.is_large_lattice() {
            // A word of bits holds several states of a layer only if the layer is wide.
            true if !(self.is_narrow)() && (self.can_run)("bit-bfs") => "bit-bfs",
            true if (self.can_run)("dense-bfs") => "dense-bfs",
            _ if self.fits_array() => "dense-bfs",
            _ => "fast-bfs",
        };
        Attempt::new(engine, "moves cost the same and the heuristic says nothing")
    }

    fn fits_array(&self) -> bool {
        self.size.is_some_and(|size| size <= WORTH_AN_ARRAY)
    }

    fn is_large_lattice(&self) -> bool {
        self.size.is_none_or(|size| size >= WORTH_TILING) && self.is_lattice
    }
}
