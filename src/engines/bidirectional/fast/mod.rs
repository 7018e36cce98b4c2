//! Search from both ends, which meets in the middle.
//!
//! Each end grows a table of the states near it: by `layers` if all moves cost the same, and
//! `cheapest` first if not. If memory runs short before they meet, `descent` bridges the gap.

mod cheapest;
mod descent;
mod layers;
mod side;
#[cfg(test)]
mod tests;

pub(in crate::engines) use self::descent::Descent;
use self::side::{Ends, Room};
use crate::capability::Reversible;
use crate::engines::team::Share;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::run::{Run, Stop};

/// `fast-bidirectional`: search from the starts and from the goals at once, with batched look-ups.
/// It finds the least cost with no heuristic, and needs [`Reversible`]. It is several times as fast
/// if the problem [has equal costs](crate::Problem::has_equal_costs).
///
/// Near the memory limit it stops storing states, and goes on depth first from the start's side
/// to the table round the goals. In a [parallel](crate::Model::parallel) model that part uses every
/// core. If paths cross so often that it only repeats itself, it stops with [`Stop::MaxMemory`].
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::{engines::FastBidirectional, puzzles::hanoi::Hanoi, solve};
///
/// assert_eq!(solve(&Hanoi::new(6, 4).unwrap(), &FastBidirectional)?.cost(), Some(17));
/// # }
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FastBidirectional;

impl<P: Reversible> Engine<P> for FastBidirectional {
    fn about(&self) -> About {
        About::of(Algorithm::Bidirectional, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        search(problem, run, None, usize::MAX)
    }
}

/// Searches with tables that stop growing at about `max_states` each, or near the memory limit.
pub(in crate::engines) fn search<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    share: Option<Share<P, Descent<P::State>, P::State>>,
    max_states: usize,
) -> Found<P::State> {
    let mut ends = Ends::new(problem, run.budget())?;
    let mut room = Room::new(run.budget(), max_states);
    let end = if problem.has_equal_costs() {
        layers::meet(problem, run, &mut ends, &mut room)
    } else {
        cheapest::meet(problem, run, &mut ends, &mut room)
    };
    run.stored(ends.start.len() + ends.goal.len());
    if end.is_err()
        && let Some((cost, path)) = &ends.best
    {
        run.offer(path.clone(), *cost);
    }
    match end {
        Ok(()) => Ok(ends.best_path()),
        Err(Stop::MaxMemory) => Ok(descent::bridge(problem, run, ends, share)?),
        Err(stop) => Err(stop.into()),
    }
}
