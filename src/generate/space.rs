//! Puzzles whose instances are the states of one space, as sliding tiles are.

use super::batch::time_left;
use super::sample::{Answer, answer, is_cut_short, least_cost};
use super::{GenerateError, Random};
use crate::capability::{Reversible, Writable};
use crate::model::Model;
use crate::run::{Budget, Limits};
use crate::search::Search;
use crate::traversal::Backwards;

/// About how many bytes a listing may generate. That is enough for the whole of a 2×5 board of tiles.
const LISTING_BYTES: usize = 100_000_000;

/// A walk ends after this many legs that lead no deeper.
const IDLE_LEGS: usize = 40;

/// A leg has at most this many moves, so that a walk to an absurd depth still looks at the clock.
const LONGEST_LEG: u64 = 100;

/// The states at one depth: how many there are, and how to write the one at a position.
pub(super) type Layer<'a> = (usize, &'a dyn Fn(usize) -> String);

type Visit<'a> = &'a mut dyn FnMut(u64, Layer<'_>) -> Result<(), GenerateError>;

/// A space with its types erased.
pub(super) trait Space {
    fn text(&self) -> Option<String>;

    fn answer(&self, limits: &Limits) -> Result<Option<Answer>, GenerateError>;

    /// Searches from the goal once, and visits those of `depths` that it can list in full.
    fn list(&self, depths: &[u64], budget: &Budget, visit: Visit<'_>) -> Result<(), GenerateError>;

    /// An instance of this depth, unless the walk to it gets stuck.
    fn walk(
        &self,
        depth: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<String>, GenerateError>;
}

pub(super) struct AroundGoal<P, F> {
    pub puzzle: P,
    pub model: F,
}

impl<P: Reversible + Writable, F: Fn(&P, P::State) -> Model<P>> Space for AroundGoal<P, F> {
    fn text(&self) -> Option<String> {
        Some(self.puzzle.write(&self.puzzle.starts().into_iter().next()?))
    }

    fn answer(&self, limits: &Limits) -> Result<Option<Answer>, GenerateError> {
        let Some(start) = self.puzzle.starts().into_iter().next() else { return Ok(None) };
        answer(&(self.model)(&self.puzzle, start), limits)
    }

    fn list(&self, depths: &[u64], budget: &Budget, visit: Visit<'_>) -> Result<(), GenerateError> {
        let puzzle = &self.puzzle;
        // A state's text stands for its size, as it is the same on every machine.
        let mut bytes = 1;
        if let Some(goal) = puzzle.goals().into_iter().next() {
            let mut are_ones = puzzle.has_equal_costs();
            puzzle.successors(&goal, |step, next| {
                bytes += puzzle.write(&next).len();
                are_ones &= puzzle.cost(&goal, &step) == puzzle.cost_unit();
            });
            if !are_ones {
                let why = "`Sample::around_goal` needs `has_equal_costs`, and moves that cost 1";
                return Err(GenerateError::Impossible(why.into()));
            }
        }
        let deepest = depths.iter().copied().max().unwrap_or(0);
        let limits =
            time_left(budget).max_cost(deepest).max_expanded((LISTING_BYTES / bytes) as u64);
        let backwards = Backwards::new(puzzle);
        let distances = Search::new(&backwards).limits(&limits).distances()?;
        let states = Vec::from_iter(distances.iter());
        let unfinished = match is_cut_short(distances.stopped)? {
            true => states.last().map_or(0, |&(_, depth)| depth),
            false => u64::MAX,
        };
        for &depth in depths.iter().filter(|&&depth| depth < unfinished) {
            let layer = &states[states.partition_point(|&(_, cost)| cost < depth)..];
            let size = layer.partition_point(|&(_, cost)| cost == depth);
            visit(depth, (size, &|place| puzzle.write(layer[place].0)))?;
        }
        Ok(())
    }

    /// Each leg has only as many moves as are still missing, so it cannot end too deep. It is
    /// undone if solving from its end shows that it led back towards the goal.
    fn walk(
        &self,
        depth: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<String>, GenerateError> {
        let puzzle = &self.puzzle;
        let Some(mut state) = random.pick(puzzle.goals().into_iter().collect()) else {
            return Ok(None);
        };
        let (mut reached, mut idle) = (0, 0);
        while reached < depth && idle < IDLE_LEGS {
            let (mut end, mut before) = (state.clone(), state.clone());
            for _ in 0..LONGEST_LEG.min(depth - reached) {
                let mut onward = Vec::new();
                puzzle.predecessors(&end, |next| onward.extend((next != before).then_some(next)));
                if let Some(next) = random.pick(onward) {
                    before = std::mem::replace(&mut end, next);
                }
            }
            budget.check()?;
            let cost = least_cost(&(self.model)(puzzle, end.clone()), "auto", &time_left(budget))?;
            let moves = cost.unwrap_or(0) / puzzle.cost_unit().max(1);
            idle = if moves > reached { 0 } else { idle + 1 };
            if moves >= reached {
                (state, reached) = (end, moves);
            }
        }
        Ok((reached == depth).then(|| puzzle.write(&state)))
    }
}
