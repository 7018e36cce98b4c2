//! Search from both ends, which meets in the middle.
//!
//! Each end grows a table of the states near it: by `layers` if all moves cost the same, and
//! `cheapest` first if not. If memory runs short before they meet, `descent` goes on depth first.

mod cheapest;
mod descent;
mod ends;
mod layers;
#[cfg(test)]
mod tests;

pub(in crate::engines) use self::descent::Descent;
use self::ends::Ends;
use crate::capability::Reversible;
use crate::engines::parallel_dfs::Share;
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
        search(problem, run, None)
    }
}

pub(in crate::engines) fn search<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    share: Option<Share<P, Descent<P::State>, P::State>>,
) -> Found<P::State> {
    // The tables leave an eighth of the memory to the descent.
    let limits = run.budget().limits.with_memory_share(7.0 / 8.0);
    let ends = run.within(limits, |run| from_both_ends(problem, run))?;
    if let (Some(_), Some((cost, path))) = (ends.stop, &ends.best) {
        run.offer(path.clone(), *cost);
    }
    match ends.stop {
        None => Ok(ends.best.map(|(_, path)| path)),
        // The descent needs states as they are.
        Some(Stop::MaxMemory) if run.new_arena.is_none() => {
            Ok(descent::search(problem, run, ends, share)?)
        }
        Some(stop) => Err(stop.into()),
    }
}

fn from_both_ends<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Result<Ends<P::State>, Stop> {
    let search = if problem.has_equal_costs() { layers::search } else { cheapest::search };
    run.is_from_start = false;
    let ends = search(problem, run);
    run.is_from_start = true;
    ends.inspect(|ends| run.stored(ends.start.tree.len() + ends.goal.tree.len()))
}
