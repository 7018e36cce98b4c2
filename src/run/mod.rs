//! One run of an engine: its counters, limits, heuristic and observer.

mod allocator;
mod arena;
mod bounds;
mod clock;
#[cfg(feature = "cluster")]
mod hosts;
mod limits;
#[cfg(feature = "memory-limit")]
mod machine;
mod memory;
mod observer;
#[cfg(feature = "disk")]
pub(crate) mod temporary;
mod threads;

use std::time::Duration;

#[cfg(feature = "cli")]
pub(crate) use allocator::keep_at_most;
pub(crate) use arena::{Arena, NewArena};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use clock::set_clock;
pub(crate) use clock::{Instant, has_clock};
#[cfg(feature = "cluster")]
pub use hosts::Hosts;
pub use limits::{Budget, Limits, Progress, Stop};
pub use memory::release_memory;
pub(crate) use memory::{keep_spare, take_spare};
pub use observer::{Level, Observer};
#[cfg(feature = "parallel")]
pub(crate) use threads::CHECK_INTERVAL;
pub(crate) use threads::{Pool, lock};

use crate::problem::{Cost, Problem, Scale};

/// What a search did. The counters mean the same in every engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Stats {
    /// How many times the successors of a state were generated.
    pub expanded: u64,
    /// How many successors that gave, repeats included.
    pub generated: u64,
    /// How many distinct states the engine held, if it can know.
    pub stored: Option<u64>,
    /// The search, with its allocation and path recovery.
    pub time: Duration,
    /// Building tables that later searches reuse.
    pub setup_time: Duration,
}

/// Why an engine gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// A limit was reached.
    Stopped(Stop),
    /// The problem broke the law of a capability, as described.
    BrokenLaw(&'static str),
    /// A file or a peer failed. [`Run::fail`] makes this, and keeps the cause.
    Failed,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Which of its two jobs an engine is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// It stops at a goal, and must know the way there.
    Solve,
    /// It counts every state, and ignores goals.
    Explore,
}

/// A heuristic that stands in for the problem's own.
pub(crate) type Estimator<'a, S> = &'a dyn Fn(&S) -> Cost;

/// Other work to do in the middle of a search, which then goes on from where it was.
pub(crate) struct Interlude<'a, S> {
    /// How long after the start of the run.
    pub at: Duration,
    /// It says whether the search should go on. If not, the search is cancelled.
    pub work: &'a dyn Fn(&mut Run<'_, S>) -> bool,
    /// The heuristic that the work begins with, which need not be the search's.
    pub heuristic: Option<Estimator<'a, S>>,
    /// The search's timeout from then on.
    pub timeout: Option<Duration>,
}

/// The clock is read about this often, and never more than `MAX_STRIDE` expansions apart.
const CLOCK_INTERVAL: Duration = Duration::from_micros(500);
const MAX_STRIDE: u64 = 1024;
const MEMORY_INTERVAL: Duration = Duration::from_millis(1);

/// What an [`Engine`](crate::Engine) reports to while it searches states `S`.
///
/// An engine calls [`Run::expand`] before each expansion and passes its error on. That one call
/// does the counting, enforces every limit and feeds the observer.
pub struct Run<'a, S> {
    pub(crate) stats: Stats,
    pub(crate) failure: Option<String>,
    pub(crate) aim: Aim,
    /// When exploring: the number of states at each depth so far.
    pub(crate) depths: Vec<u64>,
    /// The count of expansions at which `expand` next takes its slow path.
    checkpoint: u64,
    next_poll: u64,
    stride: u64,
    clock_read: Instant,
    memory_read: Instant,
    budget: Budget,
    heuristic: Option<Estimator<'a, S>>,
    /// False if the heuristic may overestimate, and so proves nothing.
    pub(crate) trusts_heuristic: bool,
    observer: Option<&'a mut dyn Observer<S>>,
    interlude: Option<&'a Interlude<'a, S>>,
    /// Whether the engine could search for ever, even among finitely many states.
    pub(crate) may_never_end: bool,
    /// False while a search also measures from the goals. An observer is then told no g or level.
    pub(crate) is_from_start: bool,
    /// The cheapest solution offered so far, with its cost.
    pub(crate) best: Option<(Vec<S>, Cost)>,
    /// No solution costs less.
    pub(crate) bound: Option<Cost>,
    /// No solution has fewer moves.
    pub(crate) min_moves: Option<u64>,
    /// The cap on cost, where it can be put in moves.
    pub(crate) max_moves: u64,
    pub(crate) scale: Scale,
    /// If the model is packed, where search trees keep their states.
    pub(crate) new_arena: Option<NewArena<S>>,
    /// The name of the engine that ran in place of the one that was asked for, and why.
    pub(crate) substitute: Option<(&'static str, &'static str)>,
}

impl<'a, S> Run<'a, S> {
    pub(crate) fn new(
        budget: Budget,
        heuristic: Option<Estimator<'a, S>>,
        observer: Option<&'a mut dyn Observer<S>>,
    ) -> Self {
        Self {
            stats: Stats::default(),
            failure: None,
            aim: Aim::Solve,
            depths: Vec::new(),
            checkpoint: 0,
            next_poll: 0,
            stride: 1,
            clock_read: budget.started,
            memory_read: budget.started,
            budget,
            heuristic,
            trusts_heuristic: true,
            observer,
            interlude: None,
            may_never_end: false,
            is_from_start: true,
            best: None,
            bound: None,
            min_moves: None,
            max_moves: u64::MAX,
            scale: Scale::default(),
            new_arena: None,
            substitute: None,
        }
    }

    /// A run for work on the side of a search. It shares only the time and the memory.
    pub(crate) fn uncounted(budget: &Budget) -> Self {
        Self::new(budget.for_helper(), None, None)
    }

    /// Counts the expansion of `state`, or fails if a limit forbids it.
    #[inline]
    pub fn expand(&mut self, state: &S, level: Level) -> Result<(), Stop> {
        if self.stats.expanded >= self.checkpoint {
            self.poll_and_tell(state, level)?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Counts `count` expansions at once. `states` is called only for an observer.
    #[inline]
    pub fn expand_many<I: IntoIterator<Item = S>>(
        &mut self,
        count: u64,
        level: Level,
        states: impl FnOnce() -> I,
    ) -> Result<(), Stop> {
        if self.stats.expanded + count > self.checkpoint {
            self.poll(count)?;
            if let Some(observer) = &mut self.observer {
                let level = if self.is_from_start { level } else { Level::Unknown };
                states().into_iter().for_each(|state| observer.expanded(&state, level));
            }
        }
        self.stats.expanded += count;
        Ok(())
    }

    /// Tells the observer, if there is one, that the engine now keeps a path to `state` that costs `g`.
    #[inline]
    pub fn reached(&mut self, state: &S, g: Cost) {
        if let Some(observer) = self.observer.as_mut().filter(|_| self.is_from_start) {
            observer.reached(state, g);
        }
    }

    /// Adds to the count of successors generated.
    #[inline]
    pub fn generated(&mut self, count: u64) {
        self.stats.generated += count;
    }

    /// Records how many distinct states the engine holds.
    #[inline]
    pub fn stored(&mut self, count: usize) {
        self.stats.stored = Some(count as u64);
    }

    /// The heuristic chosen for this run, which need not be the problem's own.
    #[inline]
    pub fn heuristic<P: Problem<State = S>>(&self, problem: &P, state: &S) -> Cost {
        match self.heuristic {
            None => problem.heuristic(state),
            Some(heuristic) => heuristic(state),
        }
    }

    /// The limits, for large allocations and for other threads.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Counts the time that `build` takes as set-up, and not as search.
    pub fn setup<T>(&mut self, build: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let built = build();
        self.stats.setup_time += started.elapsed();
        built
    }

    fn progress(&self) -> Progress {
        let best: Option<Cost> = self.best.as_ref().map(|&(_, cost)| cost);
        let in_units = |cost: Cost| self.scale.in_units(cost);
        let (best, bound) = (best.map(in_units), self.bound.map(in_units));
        Progress::Searching {
            expanded: self.stats.expanded,
            best,
            bound,
            may_never_end: self.is_open_ended(),
        }
    }

    /// Whether a search that may never end has gone on for a while, with no limit that would end it.
    pub(crate) fn is_open_ended(&self) -> bool {
        let Limits { timeout, max_expanded, max_cost, .. } = self.budget.limits;
        self.may_never_end
            && (timeout, max_expanded, max_cost) == (None, None, None)
            && self.budget.started.elapsed() > Duration::from_secs(1)
    }

    /// The counters, with the time so far.
    pub(crate) fn final_stats(&self) -> Stats {
        let time: Duration = self.budget.started.elapsed().saturating_sub(self.stats.setup_time);
        Stats { time, ..self.stats }
    }

    /// Does `work` under other limits, with the clock still running.
    pub(crate) fn within<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.budget.limits, limits);
        (self.checkpoint, self.next_poll) = (0, 0);
        let result = work(self);
        self.budget.limits = outer;
        (self.checkpoint, self.next_poll) = (0, 0);
        result
    }

    /// Records the size of the next whole layer, if the run is exploring.
    #[inline]
    pub(crate) fn count_layer(&mut self, states: u64) {
        if self.aim == Aim::Explore {
            self.depths.push(states);
        }
    }

    /// Lends `work` this run with another heuristic, which need not outlive it.
    pub(crate) fn with_heuristic<T>(
        &mut self,
        heuristic: Estimator<'_, S>,
        work: impl FnOnce(&mut Run<'_, S>) -> T,
    ) -> T {
        self.lend(Some(heuristic), self.interlude, work)
    }

    /// Lends `work` this run with an interlude. An engine is paused for it at an expansion.
    pub(crate) fn with_interlude<T>(
        &mut self,
        interlude: &Interlude<'_, S>,
        work: impl FnOnce(&mut Run<'_, S>) -> T,
    ) -> T {
        self.lend(self.heuristic, Some(interlude), work)
    }

    /// Lends `work` this run for a blind search of other states, each of which wraps one of its own.
    #[cfg(all(feature = "disk", feature = "serde"))]
    pub(crate) fn with_states<W, T>(
        &mut self,
        unwrap: fn(&W) -> &S,
        work: impl FnOnce(&mut Run<'_, W>) -> T,
    ) -> T {
        let mut observer = self
            .observer
            .as_mut()
            .map(|observer| move |state: &W, level| observer.expanded(unwrap(state), level));
        let mut lent =
            Run::new(self.budget.clone(), None, observer.as_mut().map(|observer| observer as _));
        (lent.stats, lent.aim, lent.max_moves) = (self.stats, self.aim, self.max_moves);
        let result = work(&mut lent);
        let Run { stats, depths, min_moves, failure, .. } = lent;
        (self.stats, self.depths, self.min_moves, self.failure) =
            (stats, depths, min_moves, failure);
        result
    }

    fn lend<T>(
        &mut self,
        heuristic: Option<Estimator<'_, S>>,
        interlude: Option<&Interlude<'_, S>>,
        work: impl FnOnce(&mut Run<'_, S>) -> T,
    ) -> T {
        let mut lent = Run {
            budget: self.budget.clone(),
            heuristic,
            observer: self.observer.as_mut().map(|observer| &mut **observer as _),
            interlude,
            best: self.best.take(),
            failure: None,
            depths: Vec::new(),
            is_from_start: true,
            ..*self
        };
        let result = work(&mut lent);
        let Run { stats, best, bound, min_moves, failure, substitute, .. } = lent;
        (self.failure, self.substitute) = (failure, substitute);
        (self.stats, self.best, self.bound, self.min_moves) = (stats, best, bound, min_moves);
        result
    }

    /// Gives up for a cause outside the problem, such as a full disk. Return the result, and the
    /// caller gets [`Error::Failed`](crate::Error::Failed) with the first such cause.
    pub fn fail(&mut self, cause: impl std::fmt::Display) -> Halt {
        self.failure.get_or_insert_with(|| cause.to_string());
        Halt::Failed
    }

    pub(crate) fn swapped_heuristic(&self) -> Option<Estimator<'a, S>> {
        self.heuristic
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub(crate) fn expansions_left(&self) -> u64 {
        self.budget
            .limits
            .max_expanded
            .map_or(u64::MAX, |most| most.saturating_sub(self.stats.expanded))
    }

    #[cold]
    #[inline(never)]
    fn poll_and_tell(&mut self, state: &S, level: Level) -> Result<(), Stop> {
        self.poll(1)?;
        if let Some(observer) = &mut self.observer {
            observer.expanded(state, if self.is_from_start { level } else { Level::Unknown });
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, count: u64) -> Result<(), Stop> {
        if count > self.expansions_left() {
            return Err(Stop::MaxExpanded);
        }
        if self.stats.expanded + count > self.next_poll {
            let now = Instant::now();
            if let Some(interlude) =
                self.interlude.take_if(|next| now - self.budget.started >= next.at)
            {
                self.budget.limits.timeout = interlude.timeout;
                let goes_on = self.lend(interlude.heuristic, None, interlude.work);
                return if goes_on { self.poll(count) } else { Err(Stop::Cancelled) };
            }
            self.budget.check_clock(now)?;
            if now - self.memory_read > MEMORY_INTERVAL {
                self.memory_read = now;
                self.budget.reserve(0)?;
                self.budget.report(self.progress());
            }
            // Slow successor functions must not stretch the gap between readings.
            let is_quick = now - self.clock_read < CLOCK_INTERVAL;
            self.stride =
                if is_quick { self.stride * 4 } else { self.stride / 4 }.clamp(1, MAX_STRIDE);
            self.clock_read = now;
            self.next_poll = self.stats.expanded + self.stride;
        }
        // An observer keeps the checkpoint at 0, so the fast path needs no test for one.
        if self.observer.is_none() {
            self.checkpoint =
                self.next_poll.min(self.budget.limits.max_expanded.unwrap_or(u64::MAX));
        }
        Ok(())
    }
}
