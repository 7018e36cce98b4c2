//! What `auto` tries, in what order, and why.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::anytime::Standing;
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

/// Two ends can make up for hashing in place of an array from about this many states. They get
/// this fraction of them, and so waste little if the array would have been quicker.
const WORTH_TWO_ENDS: usize = 1 << 16;
const TWO_ENDS_SHARE: usize = 32;

/// Storing this many goals takes no time worth saving.
const FEW_GOALS: usize = 1 << 10;

/// Up to this many are worth storing once a search from the start has taken about as long.
const MANY_GOALS: usize = 1 << 20;
const MANY_GOALS_PATIENCE: u64 = 1 << 16;

/// IDA* that takes more expansions than this is worth starting again on threads.
const WORTH_THREADS: u64 = 1 << 17;

/// Exploring this many states takes long enough to be worth timing their index first.
const WORTH_TIMING: usize = 1 << 21;

/// All that a plan is made from. What takes work to find out is a function.
pub(crate) struct Facts<'a> {
    /// Whether the engine of this name can run on the instance.
    pub can_run: &'a dyn Fn(&str) -> bool,
    /// Whether it uses a heuristic.
    pub is_informed: &'a dyn Fn(&str) -> bool,
    /// Whether the heuristic is 0 at the starts.
    pub is_blind: &'a dyn Fn() -> bool,
    /// False if the model prefers an engine that does not promise the least cost.
    pub seeks_optimum: &'a dyn Fn() -> bool,
    /// Whether the first layers hold only a few states each.
    pub is_narrow: &'a dyn Fn() -> bool,
    /// Whether each of the first layers is much wider than the one before.
    pub grows_fast: &'a dyn Fn() -> bool,
    /// Whether the dense index takes far longer than a hash, and a hashed search has the memory.
    pub is_better_hashed: &'a dyn Fn() -> bool,
    /// Whether the model is reversible, and lists at most so many goals.
    pub has_goals_within: &'a dyn Fn(usize) -> bool,
    /// Whether the limits allow more than one thread.
    pub has_threads: &'a dyn Fn() -> bool,
    /// The pattern databases on offer, unless a heuristic has been chosen by name.
    pub tables: &'a dyn Fn() -> Option<Tables>,
    pub has_equal_costs: bool,
    /// Whether states own no memory. Freeing on one thread what another allocated is slow.
    pub has_flat_states: bool,
    pub is_lattice: bool,
    pub is_observed: bool,
    pub has_dominance: bool,
    pub timeout: Option<Duration>,
    /// It is brought up to date after each attempt.
    pub standing: Cell<Standing>,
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

/// What is known of a model's pattern databases before they are built.
#[derive(Clone, Copy)]
pub(crate) struct Tables {
    /// The expansions that take about as long as building them.
    patience: u64,
    is_additive: bool,
}

impl Tables {
    /// Tables with these numbers of entries, whose distances are added or not.
    pub fn new(sizes: &[u64], are_added: bool) -> Self {
        const ENTRIES_AN_EXPANSION: u64 = 4;
        const LEAST_PATIENCE: u64 = 1 << 10;
        let entries: u64 = sizes.iter().copied().fold(0, u64::saturating_add);
        let patience: u64 = (entries / ENTRIES_AN_EXPANSION).max(LEAST_PATIENCE);
        Self { patience, is_additive: are_added && sizes.len() > 1 }
    }
}

/// Makes an attempt, and breaks if that settles the search.
pub(crate) type Try<'a> = &'a mut dyn FnMut(Attempt) -> ControlFlow<()>;

impl Facts<'_> {
    /// The plan for finding the optimum. Later attempts are worked out only if earlier ones are given up.
    pub(super) fn prove(&self, attempt: Try<'_>) -> ControlFlow<()> {
        let best: Attempt = self.best_engine();
        if let Some(Escalation { cheap, patience, strong }) = self.escalation {
            let quick = Attempt::new(best.engine, "an easy instance is not worth building tables");
            attempt(quick.with(cheap).until(Until::Expanded(patience)))?;
            return self.finish(with_tables(best, strong), attempt);
        }
        if self.size.is_some_and(|size| size <= WORTH_AN_OPEN_LIST) {
            return attempt(best);
        }
        let is_specialised: bool = self.preferred == Some(best.engine)
            || self.has_dominance
            || best.engine == "jps"
            || self.is_large_lattice();
        let may_meet: bool = !is_specialised && self.suits_two_ends();
        let informed: Attempt = if is_specialised { best } else { self.astar(best.reason) };
        // The table round the goals soon knows more than any one pattern, but not more than a sum.
        let is_of_use = |tables: &Tables| {
            (self.is_informed)(informed.engine) && (tables.is_additive || !may_meet)
        };
        if let Some(Tables { patience, .. }) = (self.tables)().filter(is_of_use) {
            let meets_first: bool = may_meet && (self.has_goals_within)(FEW_GOALS);
            attempt(if meets_first { two_ends() } else { best }.until(Until::Expanded(patience)))?;
            return self.finish(with_tables(informed, "pdb"), attempt);
        }
        if may_meet {
            self.meet(best, attempt)?;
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
        self.finish(best, attempt)
    }

    /// Whether a search from both ends is likely to beat one from the start.
    fn suits_two_ends(&self) -> bool {
        let beats_an_array = || self.size >= Some(WORTH_TWO_ENDS) && (self.grows_fast)();
        (self.can_run)("fast-bidirectional")
            && (self.is_blind)()
            && (!self.fits_array() || beats_an_array())
    }

    /// Searches from both ends, unless listing the goals would take longer than `one_end` does.
    fn meet(&self, one_end: Attempt, attempt: Try<'_>) -> ControlFlow<()> {
        if !(self.has_goals_within)(FEW_GOALS) {
            attempt(one_end.until(Until::Expanded(MANY_GOALS_PATIENCE)))?;
            if !(self.has_goals_within)(MANY_GOALS) {
                return ControlFlow::Continue(());
            }
        }
        match self.size.filter(|_| self.fits_array()) {
            Some(size) => {
                attempt(two_ends().until(Until::Expanded((size / TWO_ENDS_SHARE) as u64)))
            }
            None => {
                attempt(two_ends())?;
                ControlFlow::Break(())
            }
        }
    }

    /// Ends the plan with `last`, on threads if it can use them, and in place if memory runs out.
    fn finish(&self, last: Attempt, attempt: Try<'_>) -> ControlFlow<()> {
        let has_threads =
            || (self.can_run)("par-idastar") && !self.is_observed && (self.has_threads)();
        let in_place = || if has_threads() { "par-idastar" } else { "fast-idastar" };
        if last.engine == "fast-idastar" && (self.can_run)("par-idastar") {
            if last.heuristic.is_some() {
                return attempt(Attempt { engine: in_place(), ..last });
            }
            attempt(last.until(Until::Expanded(WORTH_THREADS)))?;
            attempt(Attempt { engine: in_place(), ..last })
        } else if self.preferred != Some(last.engine) && (self.can_run)("fast-idastar") {
            attempt(last.until(Until::MemoryRunsOut))?;
            let reason = "memory ran out, and in-place moves need none";
            attempt(Attempt { engine: in_place(), reason, ..last })
        } else {
            attempt(last)
        }
    }

    /// The engine for exploring.
    pub fn explore(&self) -> Attempt {
        match self.size {
            _ if self.is_large_lattice() => self.bfs(),
            Some(WORTH_TIMING..) if (self.can_run)("par-bfs") && (self.is_better_hashed)() => {
                Attempt::new("par-bfs", "numbering a state takes longer than hashing it")
            }
            Some(_) => Attempt::new("dense-bfs", "states have numbers"),
            None => self.bfs(),
        }
    }

    /// The first engine that fits, from the most specialised down.
    fn best_engine(&self) -> Attempt {
        if let Some(preferred) = self.preferred.filter(|name| (self.can_run)(name)) {
            Attempt::new(preferred, "the model prefers it")
        } else if self.has_dominance {
            Attempt::new("fast-astar", "it drops the states that others dominate")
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
            // It is `fast-bfs` until the layers are wide, so a small search loses nothing by it.
            _ if (self.can_run)("par-bfs") && self.has_flat_states && !self.is_observed => {
                "par-bfs"
            }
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

fn two_ends() -> Attempt {
    Attempt::new(
        "fast-bidirectional",
        "the heuristic says nothing and moves can be followed backwards",
    )
}

fn with_tables(informed: Attempt, heuristic: &'static str) -> Attempt {
    let reason = "the search has lasted long enough to be worth building tables";
    Attempt { reason, ..informed }.with(heuristic)
}
