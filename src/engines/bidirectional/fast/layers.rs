//! Two breadth-first searches, for moves that all cost the same.

use std::hash::Hash;

use super::ends::{Best, Distances, Ends, Side, join};
use crate::capability::Reversible;
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stop};
use crate::store::{Filter, Id, Tree};
use crate::traversal::{Backwards, BreadthFirst};

/// Looking ahead generates a layer twice, to save storing the last. That pays if each layer is at
/// least this many times the one before, and there are this many states in it. It also reads
/// the whole of the other side, so the new layer must not be much smaller than that.
const FAST_GROWTH: f64 = 3.0;
const WORTH_LOOKING: usize = 1 << 8;

/// The bytes that a stored state takes beyond its own: a parent, and a share of the buckets.
const OVERHEAD: usize = 10;

pub(super) fn search<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Result<Ends<P::State>, Stop> {
    let mut start = BreadthFirst::new(problem, run)?;
    let mut goal = BreadthFirst::new(&Backwards::new(problem), run)?;
    let (best, stop) = match meet(problem, run, &mut start, &mut goal) {
        Ok(best) => (best, None),
        Err(stop) => (None, Some(stop)),
    };
    let side = |search: BreadthFirst<P::State>| Side {
        radius: search.depth(),
        tree: search.tree,
        distances: Distances::Layers(search.layer_ends),
    };
    Ok(Ends { start: side(start), goal: side(goal), best, stop })
}

/// Adds a layer to the narrower side until the sides meet, or one has no more states. The first
/// meeting is a shortest path, since a shorter one would have shown in the layer before.
fn meet<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    start: &mut BreadthFirst<P::State>,
    goal: &mut BreadthFirst<P::State>,
) -> Result<Best<P::State>, Stop> {
    let starts = start.tree.states();
    let solved = starts.iter().find(|state| goal.tree.find(state).is_some());
    let mut path = solved.map(|state| vec![state.clone()]);
    while path.is_none() && !start.frontier().is_empty() && !goal.frontier().is_empty() {
        run.prove_moves(start.depth() + goal.depth() + 1)?;
        // The goals win a near tie, because theirs is the table that counts if memory runs short.
        if goal.frontier().len() / 3 <= start.frontier().len() / 2 {
            path = advance(&Backwards::new(problem), run, goal, &start.tree)?;
            path.iter_mut().for_each(|path| path.reverse());
        } else {
            path = advance(problem, run, start, &goal.tree)?;
        }
    }
    Ok(path.map(|path| (path.len() as Cost - 1, path)))
}

/// Adds a layer to `side`, or else returns a path through it from that side's end to the other's.
fn advance<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    side: &mut BreadthFirst<P::State>,
    other: &Tree<P::State>,
) -> Result<Option<Vec<P::State>>, Stop> {
    let (width, depth) = (side.frontier().len(), side.depth());
    let growth = if depth < 2 { 1.0 } else { width as f64 / side.layer(depth - 1).len() as f64 };
    let expected = (width as f64 * growth) as usize;
    run.budget().reserve_if_large(expected.saturating_mul(size_of::<P::State>() + OVERHEAD))?;
    let meeting = if growth < FAST_GROWTH || width < WORTH_LOOKING || expected < other.len() / 2 {
        let met = side.next_layer(problem, run, &|states, keys| first_in(other, states, keys))?;
        met.and_then(|id| Some((side.tree.parents[id as usize], other.find(&side.tree.state(id))?)))
    } else {
        let meeting = look_ahead(problem, run, side, other)?;
        if meeting.is_none() {
            side.tree.table.make_room(expected / 2, run.budget())?;
            side.next_layer(problem, run, &|_, _| None)?;
        }
        meeting
    };
    Ok(meeting.map(|(near, far)| join(side.tree.path_to(near), other, far)))
}

/// Looks for the states of `side`'s next layer in `other`, and stores none of them. Returns a state
/// of each that are one move apart.
fn look_ahead<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    side: &mut BreadthFirst<P::State>,
    other: &Tree<P::State>,
) -> Result<Option<(Id, Id)>, Stop> {
    let (mut frontier, filter) = (side.frontier(), Filter::of(other.states()));
    while !frontier.is_empty() {
        let batch = side
            .expand_some(problem, run, &mut frontier, |_, state| filter.hash_and_prefetch(state))?;
        let hit = filter.hits(&other.table, batch, |(key, state, _)| (*key, state)).next();
        if let Some((&(_, _, parent), far)) = hit {
            return Ok(Some((parent, far)));
        }
    }
    Ok(None)
}

/// The place of the first of `states` that is in `tree`.
fn first_in<S: Clone + Eq + Hash>(tree: &Tree<S>, states: &[S], keys: &[u64]) -> Option<usize> {
    keys.iter().for_each(|&key| tree.table.prefetch(key));
    states.iter().zip(keys).position(|(state, &key)| tree.table.find(key, state).is_some())
}
