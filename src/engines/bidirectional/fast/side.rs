//! The states that are known round each end.

use std::hash::Hash;
use std::ops::Range;

use crate::board::bits;
use crate::capability::Reversible;
use crate::problem::{Cost, UpToSymmetry};
use crate::run::{Budget, Level, Run, Stop};
use crate::store::{Filter, Hashed, Id, NO_PARENT, hash, lineage};

/// The states gathered for one look-up.
pub(super) const BATCH: usize = 128;

/// A state that is waiting to be looked up: its hash, itself, and the state that it came from.
pub(super) type Candidate<S> = (u64, S, Id);

/// The states near the starts, or near the goals.
pub(super) struct Side<S> {
    pub is_backwards: bool,
    pub table: Hashed<S>,
    /// By id: the next state towards this side's end.
    pub parents: Vec<Id>,
    pub distances: Distances,
    /// Every state that is nearer than this has been expanded.
    pub radius: Cost,
}

/// How far each state is from its side's end.
pub(super) enum Distances {
    /// In moves. Ids rise with depth, so it is enough to know where each layer ends.
    Layers(Vec<usize>),
    /// In cost, by id. Beyond the radius, a cheaper way may yet be found.
    Costs(Vec<Cost>),
}

impl<S: Clone + Eq + Hash> Side<S> {
    fn new(
        states: impl IntoIterator<Item = S>,
        is_backwards: bool,
        has_equal_costs: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut table = Hashed::new();
        for (state, count) in states.into_iter().zip(1_u64..) {
            table.insert(state, budget)?;
            if count % 4096 == 0 {
                budget.check()?;
            }
        }
        let len = table.states().len();
        let distances = if has_equal_costs {
            Distances::Layers(vec![len])
        } else {
            Distances::Costs(vec![0; len])
        };
        Ok(Self { is_backwards, table, parents: vec![NO_PARENT; len], distances, radius: 0 })
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.table.states()[id as usize]
    }

    #[inline]
    pub fn distance(&self, id: Id) -> Cost {
        match &self.distances {
            Distances::Layers(ends) => ends.partition_point(|&end| end <= id as usize) as Cost,
            Distances::Costs(costs) => costs[id as usize],
        }
    }

    /// Ids among which are all the states that have not been expanded.
    pub fn frontier(&self) -> Range<usize> {
        match &self.distances {
            Distances::Layers(ends) => ends.iter().rev().nth(1).copied().unwrap_or(0)..self.len(),
            Distances::Costs(_) => 0..self.len(),
        }
    }

    /// Those of `items` whose states are in the table, with their ids. `filter` is of this side.
    #[inline(always)]
    pub fn hits<'a, T>(
        &'a self,
        filter: &'a Filter,
        items: &'a [T],
        parts: impl Fn(&T) -> (u64, &S) + Copy + 'a,
    ) -> impl Iterator<Item = (&'a T, Id)> {
        items.chunks(64).flat_map(move |items| {
            // With no branch between them, the reads of the filter overlap.
            let passes = items.iter().rev().map(|item| u64::from(filter.may_hold(parts(item).0)));
            let passed =
                bits(passes.fold(0, |all, one| 2 * all + one)).map(|place| &items[place as usize]);
            passed.clone().for_each(|item| self.table.prefetch(parts(item).0));
            passed.filter_map(move |item| {
                Some((item, self.table.find(parts(item).0, parts(item).1)?))
            })
        })
    }

    /// The states from this side's end to `id`.
    pub fn path_to(&self, id: Id) -> Vec<S> {
        lineage(id, |id| (self.state(id as Id).clone(), self.parents[id]))
    }

    /// Expands the next few states of `frontier` into `batch`, and has `announce` hash the results.
    #[inline(always)]
    pub fn gather<P: Reversible<State = S>>(
        &self,
        problem: &P,
        run: &mut Run<'_, S>,
        frontier: &mut Range<usize>,
        announce: impl Fn(&S) -> u64,
        batch: &mut Vec<Candidate<S>>,
    ) -> Result<(), Stop> {
        while batch.len() < BATCH
            && let Some(id) = frontier.next()
        {
            let (state, id) = (self.state(id as Id), id as Id);
            run.expand(state, Level::Unknown)?;
            if self.is_backwards {
                problem.predecessors(state, |next| batch.push((0, problem.canonical(next), id)));
            } else {
                problem.canonical_successors(state, |_, next| batch.push((0, next, id)));
            }
        }
        run.generated(batch.len() as u64);
        // Hashing a state just as its bytes are being written would stall the processor.
        batch.iter_mut().for_each(|(key, state, _)| *key = announce(state));
        Ok(())
    }
}

/// A solution, and its length in the unit of the sides' distances.
pub(super) type Best<S> = Option<(Cost, Vec<S>)>;

/// Both sides.
pub(super) struct Ends<S> {
    pub start: Side<S>,
    pub goal: Side<S>,
    pub best: Best<S>,
}

impl<S: Clone + Eq + Hash> Ends<S> {
    pub fn new<P: Reversible<State = S>>(problem: &P, budget: &Budget) -> Result<Self, Stop> {
        let start =
            Side::new(problem.canonical_starts(), false, problem.has_equal_costs(), budget)?;
        let goals = problem.goals().into_iter().map(|goal| problem.canonical(goal));
        let goal = Side::new(goals, true, problem.has_equal_costs(), budget)?;
        let is_goal = |state: &&S| goal.table.find(hash(state), state).is_some();
        let best = start.table.states().iter().find(is_goal).map(|state| (0, vec![state.clone()]));
        Ok(Self { start, goal, best })
    }

    pub fn best_path(self) -> Option<Vec<S>> {
        self.best.map(|(_, path)| path)
    }
}

/// Continues a path from `other`'s far end with its state `id`, and on to `other`'s own end. The
/// result runs from a start to a goal.
#[cold]
pub(super) fn join<S: Clone + Eq + Hash>(mut path: Vec<S>, other: &Side<S>, id: Id) -> Vec<S> {
    path.extend(other.path_to(id).into_iter().rev());
    if !other.is_backwards {
        path.reverse();
    }
    path
}

/// The memory that the tables may take. They leave an eighth of the limit to the rest of the search.
pub(super) struct Room {
    pub budget: Budget,
    max_states: usize,
    /// States stored since memory was last measured.
    unmeasured: usize,
}

impl Room {
    pub fn new(budget: &Budget, max_states: usize) -> Self {
        let mut budget = budget.clone();
        budget.limits.max_memory = budget.limits.max_memory.map(|bytes| bytes / 8 * 7);
        Self { budget, max_states, unmeasured: 0 }
    }

    /// Fails if `more` states clearly cannot be added to `side`.
    #[inline]
    pub fn admit<S>(&mut self, side: &Side<S>, more: usize) -> Result<(), Stop> {
        /// A parent, and a share of the buckets.
        const OVERHEAD: usize = 10;
        const WORTH_MEASURING: usize = 1 << 14;
        self.unmeasured = self.unmeasured.saturating_add(more);
        if side.parents.len().saturating_add(more) > self.max_states {
            Err(Stop::MaxMemory)
        } else if self.unmeasured >= WORTH_MEASURING {
            self.unmeasured = 0;
            self.budget.reserve(more.saturating_mul(size_of::<S>() + OVERHEAD))
        } else {
            Ok(())
        }
    }
}
