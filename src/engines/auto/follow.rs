//! Following a plan: its attempts are made in turn, each within its share of the limits, until one
//! settles the search. They share one run, so each knows the best solution of those before it.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::Duration;

use super::anytime::{Rest, Standing};
use super::attempt::{Attempt, Until};
use super::facts::Facts;
use super::plan::Flow;
use crate::engines::Found;
use crate::problem::{Problem, path_cost};
use crate::run::{Halt, Interlude, Limits, Run, Stop};

/// A search has this share of its pause's time again to come to an expansion, where it can pause.
const GRACE: f64 = 0.04;

/// The expansions that a search gets before any table is begun.
const FIRST_TURN: u64 = 1 << 12;

type Search<'a, S> = &'a dyn Fn(&Attempt, &mut Run<'_, S>) -> Found<S>;

struct Follower<'a, P: Problem> {
    facts: &'a Facts<'a>,
    problem: &'a P,
    search: Search<'a, P::State>,
    rest: Cell<Option<Rest>>,
    last: RefCell<Option<(Attempt, Found<P::State>)>>,
}

/// Returns the last attempt, and what it found.
pub(crate) fn follow<P: Problem>(
    facts: &Facts<'_>,
    problem: &P,
    run: &mut Run<'_, P::State>,
    search: Search<'_, P::State>,
) -> (Attempt, Found<P::State>) {
    let follower =
        Follower { facts, problem, search, rest: Cell::new(None), last: RefCell::new(None) };
    let _ = facts.solve(&follower.rest, &mut |attempt| follower.make(attempt, run));
    follower.last.take().expect("every plan has an attempt")
}

impl<P: Problem> Follower<'_, P> {
    fn make(&self, attempt: Attempt, run: &mut Run<'_, P::State>) -> Flow {
        if attempt.until == Until::TablesBuilt {
            return self.take_turns_with_tables(attempt, run);
        }
        let has_share =
            attempt.until != Until::Done || attempt.deadline.or(attempt.pause).is_some();
        if !has_share && !attempt.is_provisional {
            self.last.replace(Some((attempt, (self.search)(&attempt, run))));
            return ControlFlow::Break(());
        }
        let share = share(self.facts.limits, &attempt, run.stats.expanded);
        let mut found = run.within(share, |run| match attempt.pause {
            Some(at) => self.search_with_pause(&attempt, at, run),
            None => (self.search)(&attempt, run),
        });
        let (whole, elapsed) = (self.facts.limits, run.budget().started.elapsed());
        let goes_on = match &mut found {
            _ if self.rest.get() == Some(Rest::Nothing) => return ControlFlow::Break(()),
            _ if self.rest.get() == Some(Rest::Beam) => true,
            Err(Halt::Stopped(Stop::Timeout)) => Some(elapsed) < whole.timeout,
            Err(Halt::Stopped(Stop::MaxExpanded)) => {
                whole.max_expanded.is_none_or(|most| run.stats.expanded < most)
                    && matches!(attempt.until, Until::Expanded(_))
            }
            Err(Halt::Stopped(Stop::MaxMemory)) => true,
            Ok(Some(path)) if attempt.is_provisional => {
                let cost = path_cost(self.problem, path);
                run.offer(std::mem::take(path), cost);
                true
            }
            _ => false,
        };
        self.last.replace(Some((attempt, found)));
        let (best, bound) = (run.best.as_ref().map(|&(_, cost)| cost), run.bound.unwrap_or(0));
        if goes_on {
            ControlFlow::Continue(Standing { best, bound, elapsed })
        } else {
            ControlFlow::Break(())
        }
    }

    /// Nobody knows how large the tables are until they are finished. So each turn is twice as long as
    /// the last, and neither the search nor the tables get much more work than the other needed.
    fn take_turns_with_tables(&self, attempt: Attempt, run: &mut Run<'_, P::State>) -> Flow {
        let (budget, mut standing, mut expansions) = (run.budget().clone(), Standing::default(), 0);
        while self.rest.get() != Some(Rest::Beam)
            && run.setup(|| self.facts.probe.build_tables(expansions, &budget)) == Ok(false)
        {
            expansions = expansions.saturating_mul(2).max(FIRST_TURN);
            let pause = attempt.pause.filter(|_| self.rest.get().is_none());
            standing =
                self.make(Attempt { until: Until::Expanded(expansions), pause, ..attempt }, run)?;
        }
        ControlFlow::Continue(standing)
    }

    fn search_with_pause(
        &self,
        attempt: &Attempt,
        at: Duration,
        run: &mut Run<'_, P::State>,
    ) -> Found<P::State> {
        let limits = self.facts.limits;
        let work = &|run: &mut Run<'_, P::State>| {
            let look = |run: &mut Run<'_, P::State>| {
                self.facts.look_for_any(&mut |next| self.make(next, run))
            };
            self.rest.set(Some(run.within(limits.clone(), look)));
            self.rest.get() == Some(Rest::Proof)
        };
        let interlude =
            Interlude { at, work, heuristic: run.swapped_heuristic(), timeout: limits.timeout };
        run.with_interlude(&interlude, |run| (self.search)(attempt, run))
    }
}

/// The limits of an attempt that begins after so many expansions.
fn share(whole: &Limits, attempt: &Attempt, expanded: u64) -> Limits {
    let mut share = whole.clone();
    if let Until::Expanded(more) = attempt.until {
        let own = expanded.saturating_add(more);
        share.max_expanded = Some(whole.max_expanded.map_or(own, |all| all.min(own)));
    }
    let deadline = attempt.deadline.or(attempt.pause.map(|pause| pause.mul_f64(1.0 + GRACE)));
    share.timeout = deadline.into_iter().chain(whole.timeout).min();
    share
}
