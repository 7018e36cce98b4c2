//! Dijkstra's algorithm from each end, for moves of any cost.

use std::cmp::Ordering;
use std::hash::Hash;

use super::ends::{Best, Distances, Ends, Side, join};
use crate::capability::Reversible;
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stop};
use crate::store::{HashedClosedSet, Id, Listener};
use crate::traversal::{Backwards, BestFirst, Order};

/// Looking a state up takes about this many times as long as generating it.
const LOOK_UP: u64 = 4;

/// The states that have been given a cheaper path, and not yet looked for on the other side.
#[derive(Default)]
struct Improved(Vec<Id>);

impl Listener for Improved {
    #[inline(always)]
    fn edge(&mut self, _: Id, to: Id, _: Cost, path: Ordering) {
        self.0.extend(path.is_lt().then_some(to));
    }
}

/// One side's search. Its latest f is its radius.
type Half<S> = BestFirst<S, HashedClosedSet<S, Improved>>;

pub(super) fn search<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Result<Ends<P::State>, Stop> {
    let backwards = Backwards::new(problem);
    let [mut start, mut goal] = [(); 2].map(|()| {
        BestFirst::new(
            run,
            HashedClosedSet::with_listener(run, Improved::default()),
            Order::Dijkstra,
        )
    });
    start.start(problem, run)?;
    goal.start(&backwards, run)?;
    let mut best = None;
    let stop = meet(problem, &backwards, run, [&mut start, &mut goal], &mut best).err();
    let side = |half: Half<P::State>| Side {
        radius: half.latest_f,
        tree: half.closed.tree,
        distances: Distances::Costs(half.closed.costs),
    };
    Ok(Ends { start: side(start), goal: side(goal), best, stop })
}

/// Advances the side that has done less work, until `best` is proved the best.
fn meet<P: Reversible>(
    problem: &P,
    backwards: &Backwards<'_, P>,
    run: &mut Run<'_, P::State>,
    [start, goal]: [&mut Half<P::State>; 2],
    best: &mut Best<P::State>,
) -> Result<(), Stop> {
    goal.closed.listener.0.clear();
    look_for_meetings(start, goal, false, best);
    let (mut forwards_work, mut backwards_work) = (0, 0);
    loop {
        let is_backwards = backwards_work + backwards.extra_work.get() < forwards_work;
        let before = run.stats.generated;
        let (has_expanded, work) = if is_backwards {
            (advance(backwards, run, goal, start, true, best)?, &mut backwards_work)
        } else {
            (advance(problem, run, start, goal, false, best)?, &mut forwards_work)
        };
        if !has_expanded {
            return Ok(());
        }
        *work += (run.stats.generated - before + 1) * LOOK_UP;
    }
}

/// Expands the nearest state of `half`, unless no path that is yet to be found can be cheaper than
/// the best. Such a path would have to cross both radii.
fn advance<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    half: &mut Half<P::State>,
    other: &Half<P::State>,
    is_backwards: bool,
    best: &mut Best<P::State>,
) -> Result<bool, Stop> {
    let Some(current) = half.pop(problem, run)? else { return Ok(false) };
    let bound = current.g.saturating_add(other.latest_f);
    if best.as_ref().is_some_and(|&(cost, _)| cost <= bound) {
        return Ok(false);
    }
    run.prove(bound)?;
    half.expand(problem, run, &current)?;
    half.relax_batch(problem, run)?;
    look_for_meetings(half, other, is_backwards, best);
    Ok(true)
}

/// Keeps any path through a newly improved state of `half` that is cheaper than the best.
fn look_for_meetings<S: Clone + Eq + Hash>(
    half: &mut Half<S>,
    other: &Half<S>,
    is_backwards: bool,
    best: &mut Best<S>,
) {
    let (HashedClosedSet { tree, costs, listener, .. }, other) = (&mut half.closed, &other.closed);
    for state in listener.0.iter().filter_map(|&id| tree.table.states().get(id as usize)) {
        other.tree.hash_and_prefetch(state);
    }
    for id in listener.0.drain(..) {
        let Some(far) = other.tree.find(&tree.state(id)) else { continue };
        let total = costs.get(id).saturating_add(other.costs.get(far));
        if best.as_ref().is_none_or(|&(least, _)| total < least) {
            let mut path = join(tree.path_to(tree.parents[id as usize]), &other.tree, far);
            if is_backwards {
                path.reverse();
            }
            *best = Some((total, path));
        }
    }
}
