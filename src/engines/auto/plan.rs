//! What `auto` tries, in what order, and why.

use std::ops::ControlFlow;

use super::anytime::Standing;
use super::attempt::{Attempt, Until};
use super::facts::{Escalation, Facts, Tables};
use crate::engines::About;
use crate::engines::Algorithm::{self, AStar, Bfs, Bidirectional, BranchAndBound, IdaStar, Jps};
use crate::engines::Way::{self, Bits, Dense, Fast, Parallel};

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

/// From about this many states, threads and a hash table explore faster than a slow index does.
const WORTH_HASHING: usize = 1 << 21;

/// The shape of a space is judged by its layers after this many expansions. It is narrow if the
/// last of them holds fewer than `WIDE_LAYER` states.
const SAMPLE_EXPANSIONS: u64 = 2048;
const WIDE_LAYER: u64 = 16;

/// A maximising search is filling memory once it has made this many expansions. Branch and bound then
/// gets a short try, and a long one if the bound is still far from its best solution.
const FILLING_MEMORY: u64 = 1 << 16;
const SHORT_DIVE: u64 = 1 << 20;
const LONG_DIVE: u64 = 1 << 26;

/// From this many states, the first touches of an array cost more than a short search does. A hash
/// table gets this fraction of them first.
const SLOW_TO_TOUCH: usize = 1 << 22;
const HASH_SHARE: usize = 256;

/// Breaks if an attempt has settled the search, and otherwise says where the search stands.
pub(crate) type Flow = ControlFlow<(), Standing>;

/// Makes an attempt.
pub(crate) type Try<'a> = &'a mut dyn FnMut(Attempt) -> Flow;

impl Facts<'_> {
    /// The plan for finding the optimum. Later attempts are worked out only if earlier ones are given up.
    pub(super) fn prove(&self, attempt: Try<'_>) -> Flow {
        let (best, size) = (self.best_engine(), self.hints.size);
        if let Some(Escalation { cheap, patience, strong }) = self.hints.escalation {
            let quick = Attempt { reason: "an easy instance is not worth building tables", ..best };
            attempt(quick.with(cheap).until(Until::Expanded(patience)))?;
            return self.finish(with_tables(best, strong), attempt);
        }
        if self.is_tiny() {
            return attempt(best);
        }
        let is_specialised = self.preferred.is_some()
            || self.hints.has_dominance
            || best.about.algorithm == Jps
            || self.is_large_lattice();
        let may_meet = !is_specialised && self.suits_two_ends();
        let informed = if is_specialised { best } else { self.astar(best.reason) };
        if let Some(simplified) = self.hints.simplified.filter(|_| informed.about.is_informed) {
            let meets_first = may_meet && self.probe.has_goals_within(FEW_GOALS);
            attempt(if meets_first { two_ends() } else { best }.until(Until::TablesBuilt))?;
            attempt(with_tables(informed, simplified).until(Until::MemoryRunsOut))?;
            return self
                .finish(Attempt { reason: "memory ran out with the tables", ..best }, attempt);
        }
        // The table round the goals soon knows more than any one pattern, but not more than a sum.
        let is_of_use =
            |tables: &Tables| informed.about.is_informed && (tables.is_additive || !may_meet);
        if let Some(Tables { patience, .. }) = self.probe.tables().filter(is_of_use) {
            let meets_first = may_meet && self.probe.has_goals_within(FEW_GOALS);
            attempt(if meets_first { two_ends() } else { best }.until(Until::Expanded(patience)))?;
            return self.finish(with_tables(informed, "pdb"), attempt);
        }
        if may_meet {
            self.meet(best, attempt)?;
        }
        if self.is_profit && self.preferred.is_none() {
            return self.maximise(best, attempt);
        }
        if let Some(size @ SLOW_TO_TOUCH..) =
            size.filter(|_| best.runs(AStar, Dense) && self.preferred.is_none())
        {
            let short =
                Attempt::new(About::of(AStar, Fast), "a short search is not worth a large array");
            attempt(short.until(Until::Expanded((size / HASH_SHARE) as u64)))?;
        }
        let may_turn_to_bfs = best.runs(AStar, Dense)
            && self.preferred.is_none()
            && self.has_equal_costs
            && self.is_large_lattice()
            && !self.is_observed;
        if let Some(size) = size.filter(|_| may_turn_to_bfs) {
            attempt(best.until(Until::Expanded((size / ASTAR_SHARE) as u64)))?;
            return attempt(Attempt::new(self.bfs(), "the heuristic did not lead A* far"));
        }
        self.finish(best, attempt)
    }

    /// A* stores every state whose bound is above the optimum. Where the bound is loose, that is
    /// nearly all of them, and a depth-first search visits them far faster.
    fn maximise(&self, astar: Attempt, attempt: Try<'_>) -> Flow {
        let reason = "A* was filling memory, and its bound was not closing";
        let dive = Attempt::new(About::of(BranchAndBound, Fast), reason);
        // Branch and bound takes no notice of dominance.
        if !self.hints.has_dominance {
            attempt(astar.until(Until::Expanded(FILLING_MEMORY)))?;
            if !attempt(dive.until(Until::Expanded(SHORT_DIVE)))?.is_closing() {
                attempt(dive.until(Until::Expanded(LONG_DIVE)))?;
            }
        }
        attempt(astar.until(Until::MemoryRunsOut))?;
        attempt(dive)
    }

    /// The engine for exploring.
    pub fn explore(&self) -> About {
        match self.hints.size {
            _ if self.is_large_lattice() => self.bfs(),
            Some(size) if self.is_better_hashed(size) => About::of(Bfs, Parallel),
            Some(_) => About::of(Bfs, Dense),
            None => self.bfs(),
        }
    }

    /// Whether a search from both ends is likely to beat one from the start.
    fn suits_two_ends(&self) -> bool {
        let beats_an_array = || self.hints.size >= Some(WORTH_TWO_ENDS) && self.grows_fast();
        self.can_run(Bidirectional, Fast)
            && self.is_blind
            && (!self.fits_array() || beats_an_array())
    }

    /// Searches from both ends, unless listing the goals would take longer than `one_end` does.
    fn meet(&self, one_end: Attempt, attempt: Try<'_>) -> Flow {
        if !self.probe.has_goals_within(FEW_GOALS) {
            let standing = attempt(one_end.until(Until::Expanded(MANY_GOALS_PATIENCE)))?;
            if !self.probe.has_goals_within(MANY_GOALS) {
                return ControlFlow::Continue(standing);
            }
        }
        match self.hints.size.filter(|_| self.fits_array()) {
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
    fn finish(&self, last: Attempt, attempt: Try<'_>) -> Flow {
        let in_place = |reason: &'static str| {
            let has_threads = self.can_run(IdaStar, Parallel)
                && !self.is_observed
                && self.limits.start().threads() > 1;
            let engine = About::of(IdaStar, if has_threads { Parallel } else { Fast });
            Attempt { heuristic: last.heuristic, ..Attempt::new(engine, reason) }
        };
        if last.runs(IdaStar, Fast) && self.can_run(IdaStar, Parallel) {
            // A search that has needed tables is already known to be long.
            if last.heuristic.is_none() {
                attempt(last.until(Until::Expanded(WORTH_THREADS)))?;
            }
            attempt(in_place(last.reason))
        } else if self.preferred.is_none() && self.can_run(IdaStar, Fast) {
            attempt(last.until(Until::MemoryRunsOut))?;
            attempt(in_place("memory ran out, and in-place moves need none"))
        } else {
            attempt(last)
        }
    }

    /// The first engine that fits, from the most specialised down.
    fn best_engine(&self) -> Attempt {
        if let Some(preferred) = self.preferred {
            Attempt::new(preferred, "the model prefers it")
        } else if self.hints.has_dominance {
            Attempt::new(About::of(AStar, Fast), "it drops the states that others dominate")
        } else if self.can_run(Jps, Fast) {
            Attempt::new(About::of(Jps, Fast), "this is a grid with eight neighbours")
        } else if !self.has_equal_costs {
            self.astar("moves may differ in cost")
        } else if self.is_tiny() {
            Attempt::new(About::of(Bfs, Dense), "there are too few states for a heuristic to pay")
        } else if self.is_blind {
            Attempt::new(self.bfs(), "moves cost the same and the heuristic says nothing")
        } else {
            // A heuristic that says anything usually saves more than any BFS can by speed.
            self.astar("there is a heuristic to follow")
        }
    }

    fn astar(&self, reason: &'static str) -> Attempt {
        Attempt::new(About::of(AStar, if self.fits_array() { Dense } else { Fast }), reason)
    }

    /// The fastest way to run BFS.
    fn bfs(&self) -> About {
        let way = match self.is_large_lattice() {
            // A word of bits holds several states of a layer only if the layer is wide.
            true if !self.is_narrow() && self.can_run(Bfs, Bits) => Bits,
            true if self.can_run(Bfs, Dense) => Dense,
            _ if self.fits_array() => Dense,
            // It is `fast-bfs` until the layers are wide, so a small search loses nothing by it.
            _ if self.can_run(Bfs, Parallel)
                && (self.has_flat_states || self.hints.is_packed)
                && !self.is_observed =>
            {
                Parallel
            }
            _ => Fast,
        };
        About::of(Bfs, way)
    }

    fn can_run(&self, algorithm: Algorithm, way: Way) -> bool {
        self.probe.able(About::of(algorithm, way).name).is_some()
    }

    fn is_tiny(&self) -> bool {
        self.hints.size.is_some_and(|size| size <= WORTH_AN_OPEN_LIST)
    }

    fn fits_array(&self) -> bool {
        self.hints.size.is_some_and(|size| size <= WORTH_AN_ARRAY)
    }

    fn is_large_lattice(&self) -> bool {
        self.hints.is_lattice && self.hints.size.is_none_or(|size| size >= WORTH_TILING)
    }

    fn is_narrow(&self) -> bool {
        let layers = self.probe.first_layers(About::of(Bfs, Dense), SAMPLE_EXPANSIONS);
        layers.last().is_some_and(|&last| last < WIDE_LAYER)
    }

    /// Whether each of the first layers is much wider than the one before.
    fn grows_fast(&self) -> bool {
        let layers = self.probe.first_layers(About::of(Bfs, Fast), SAMPLE_EXPANSIONS);
        layers.last().is_some_and(|&last| last >= layers.iter().sum::<u64>() / 3)
    }

    /// Whether `par-bfs` beats the array on this many states, and has the memory for them.
    fn is_better_hashed(&self, size: usize) -> bool {
        // If moves can be undone, it keeps only the last layers.
        let each =
            if self.can_undo_moves { self.state_bytes.div_ceil(2) } else { self.state_bytes + 16 };
        self.hints.has_slow_index
            && size >= WORTH_HASHING
            && self
                .limits
                .memory_limit()
                .is_none_or(|most| most / each.max(1) as u64 >= size as u64)
            && self.can_run(Bfs, Parallel)
    }
}

fn two_ends() -> Attempt {
    let reason = "the heuristic says nothing and moves can be followed backwards";
    Attempt::new(About::of(Bidirectional, Fast), reason)
}

fn with_tables(informed: Attempt, heuristic: &'static str) -> Attempt {
    let reason = "the search has lasted long enough to be worth building tables";
    Attempt { reason, ..informed }.with(heuristic)
}
