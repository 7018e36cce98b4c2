//! Finding an engine or a heuristic by name, and what `auto` means.

use super::{Escalation, Model};
use crate::engines::{About, Engine};
use crate::problem::Problem;
use crate::run::Limits;
use crate::search::Error;

const AUTO: &str = "auto";

/// What the engines that a model may be without need.
const NEEDS: [(&str, &str); 7] = [
    ("dense-bfs", "a dense index (`Indexed`)"),
    ("dense-astar", "a dense index (`Indexed`)"),
    ("bidirectional", "predecessors and a list of goals (`Reversible`)"),
    ("fast-idastar", "in-place moves (`InPlace`)"),
    ("bit-bfs", "one piece with poses on a lattice (`Lattice`)"),
    ("jps", "a grid with eight neighbours and a start on land (`Octile`)"),
    ("par-bfs", "a problem that threads can share (`Model::parallel`)"),
];

/// `bit-bfs` earns back its set-up from about this many states.
const WORTH_TILING: usize = 1 << 17;

/// It needs layers this wide, after this many expansions, to have several states in a word.
const WIDE_LAYER: u64 = 16;
const GLANCE: u64 = 2048;

/// On a lattice, A* spends as long on one state as `bit-bfs` does on about ten. It gets this
/// fraction of them, and so wastes a small part of a BFS if its heuristic does not help.
const ASTAR_SHARE: usize = 64;

/// An array larger than this is too likely to be touched thinly, and a hash table is leaner.
const WORTH_AN_ARRAY: usize = 1 << 26;

/// A* earns back its set-up from about this many states.
const WORTH_A_QUEUE: usize = 1 << 8;

/// An engine, and the number of its heuristic.
pub(super) type Attempt<'a, P> = (&'a dyn Engine<P>, usize);

impl<P: Problem> Model<P> {
    /// The engines that can run on this instance, with what each promises here.
    pub fn engines(&self) -> Vec<About> {
        let able = self.engines.iter().filter(|engine| engine.lacks(&self.problem).is_none());
        able.map(|engine| engine.about())
            .map(|about| About { guarantee: about.guarantee.on(&self.problem), ..about })
            .collect()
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

    /// What to run, and after how many expansions to give that up. Only `auto` gives up.
    pub(super) fn first_attempt(
        &self,
        name: &str,
        is_observed: bool,
    ) -> Result<(Attempt<'_, P>, Option<u64>), Error> {
        let engine = self.find_engine(name, false)?;
        if !name.eq_ignore_ascii_case(AUTO) || self.chosen_heuristic.is_some() {
            return Ok(((engine, self.chosen_heuristic.unwrap_or(0)), None));
        }
        if let Some(Escalation { cheap, patience, .. }) = self.escalation {
            return Ok(((engine, self.find_heuristic(cheap)?), Some(patience)));
        }
        let may_sweep = engine.about().name == "dense-astar"
            && self.preferred.is_none()
            && self.problem.has_equal_costs()
            && self.is_large_lattice()
            && !is_observed;
        Ok(((engine, 0), self.size.filter(|_| may_sweep).map(|size| (size / ASTAR_SHARE) as u64)))
    }

    /// What `auto` turns to when it gives up on `engine`'s first attempt.
    pub(super) fn second_attempt<'a>(
        &'a self,
        engine: &'a dyn Engine<P>,
    ) -> Result<Attempt<'a, P>, Error> {
        match self.escalation {
            Some(Escalation { strong, .. }) => Ok((engine, self.find_heuristic(strong)?)),
            None => Ok((self.find_engine(self.lattice_bfs(), false)?, 0)),
        }
    }

    fn find_heuristic(&self, name: &str) -> Result<usize, Error> {
        self.heuristics.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                Error::Unavailable(format!(
                    "there is no heuristic {name:?}; on offer: {}",
                    self.heuristics().join(", ")
                ))
            },
        )
    }

    /// The engine of this name, if it can search this instance, or explore it.
    pub(crate) fn find_engine(
        &self,
        name: &str,
        to_explore: bool,
    ) -> Result<&dyn Engine<P>, Error> {
        let name = if name.eq_ignore_ascii_case(AUTO) { self.auto(to_explore) } else { name };
        let why = match (self.named(name), NEEDS.iter().find(|(known, _)| *known == name)) {
            (Some(engine), _) => match engine.lacks(&self.problem) {
                Some(need) => format!("{name} needs {need}, which this instance lacks"),
                None if to_explore && !engine.about().can_explore => {
                    format!("{name} cannot explore")
                }
                None => return Ok(engine),
            },
            (None, Some((_, need))) => format!("{name} needs {need}, which this puzzle lacks"),
            (None, None) => format!("there is no engine {name:?}"),
        };
        let able = self.engines().into_iter().filter(|about| about.can_explore || !to_explore);
        let names: Vec<_> = able.map(|about| about.name).collect();
        Err(Error::Unavailable(format!("{why}; on offer: {AUTO}, {}", names.join(", "))))
    }

    fn named(&self, name: &str) -> Option<&dyn Engine<P>> {
        self.engines
            .iter()
            .map(Box::as_ref)
            .find(|engine| engine.about().name.eq_ignore_ascii_case(name))
    }

    /// The first engine that fits, from the most specialised down.
    fn auto(&self, to_explore: bool) -> &'static str {
        let problem = &self.problem;
        let can_run = |name| self.named(name).is_some_and(|engine| engine.lacks(problem).is_none());
        if let Some(preferred) = self.preferred.filter(|&name| !to_explore && can_run(name)) {
            return preferred;
        }
        let size = self.size.unwrap_or(usize::MAX);
        let is_blind = || {
            self.chosen_heuristic.is_none()
                && problem.starts().into_iter().all(|start| problem.heuristic(&start) == 0)
        };
        // A heuristic that says anything usually saves more than any BFS can by speed.
        let wants_bfs =
            to_explore || (problem.has_equal_costs() && (size <= WORTH_A_QUEUE || is_blind()));
        let fits_array = size <= WORTH_AN_ARRAY || (to_explore && self.size.is_some());
        match (wants_bfs, fits_array) {
            _ if !to_explore && can_run("jps") => "jps",
            (true, _) if self.is_large_lattice() => self.lattice_bfs(),
            (true, true) => "dense-bfs",
            (true, false) => "fast-bfs",
            (false, true) => "dense-astar",
            (false, false) => "fast-astar",
        }
    }

    fn is_large_lattice(&self) -> bool {
        self.size.is_none_or(|size| size >= WORTH_TILING) && self.named("bit-bfs").is_some()
    }

    /// Glances at the first layers, to tell a corridor from open ground.
    fn lattice_bfs(&self) -> &'static str {
        let glance = self.explore("dense-bfs", &Limits::new().max_expanded(GLANCE));
        let is_narrow = glance.is_ok_and(|seen| seen.depths.last() < Some(&WIDE_LAYER));
        if is_narrow { "dense-bfs" } else { "bit-bfs" }
    }
}
