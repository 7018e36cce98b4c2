//! Breadth-first search from both ends, for moves that all cost the same.

use super::side::{Candidate, Distances, Ends, Room, Side, join};
use crate::capability::Reversible;
use crate::problem::Cost;
use crate::run::{Run, Stop};
use crate::store::{Filter, Id, reserve_huge};

/// Looking ahead generates a layer twice, to save storing the last. That pays if each layer is at
/// least this many times the one before, and there are this many states in it. It also reads
/// the whole of the other side, so the new layer must not be much smaller than that.
const FAST_GROWTH: f64 = 3.0;
const WORTH_LOOKING: usize = 1 << 8;

/// A state of one side, and a state of the other that is one move from it.
type Meeting = Option<(Id, Id)>;

/// Adds a layer to the narrower side until the sides meet, or one runs dry. The first meeting is a
/// shortest path, since a shorter one would have shown in the layer before.
pub(super) fn meet<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    ends: &mut Ends<P::State>,
    room: &mut Room,
) -> Result<(), Stop> {
    let (Ends { start, goal, best }, mut batch) = (ends, Vec::new());
    while best.is_none() && !start.frontier().is_empty() && !goal.frontier().is_empty() {
        run.prove_moves(start.radius + goal.radius + 1)?;
        // The goals win a near tie, because theirs is the table that counts if memory runs short.
        let is_goals_turn = goal.frontier().len() / 3 <= start.frontier().len() / 2;
        let (side, other) =
            if is_goals_turn { (&mut *goal, &*start) } else { (&mut *start, &*goal) };
        let (width, growth) = (side.frontier().len(), growth(side));
        let expected = (width as f64 * growth) as usize;
        room.admit(side, expected)?;
        let meeting = if growth < FAST_GROWTH || width < WORTH_LOOKING || expected < other.len() / 2
        {
            add_layer(problem, run, side, Some(other), room, &mut batch)?
        } else if let Some(meeting) = look_ahead(problem, run, side, other, &mut batch)? {
            Some(meeting)
        } else {
            side.table.make_room(expected / 2, &room.budget)?;
            add_layer(problem, run, side, None, room, &mut batch)?
        };
        *best = meeting
            .map(|(near, far)| join(side.path_to(near), other, far))
            .map(|path| (path.len() as Cost - 1, path));
    }
    Ok(())
}

/// How many times as wide as the layer before it the last one is.
fn growth<S>(side: &Side<S>) -> f64 {
    let Distances::Layers(ends) = &side.distances else { return 1.0 };
    match ends[..] {
        [.., first, second, third] => (third - second) as f64 / (second - first) as f64,
        _ => 1.0,
    }
}

/// Looks for the states of `side`'s next layer in `other`, and stores none of them.
fn look_ahead<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    side: &Side<P::State>,
    other: &Side<P::State>,
    batch: &mut Vec<Candidate<P::State>>,
) -> Result<Meeting, Stop> {
    let (mut frontier, filter) = (side.frontier(), Filter::of(other.table.states()));
    while !frontier.is_empty() {
        side.gather(problem, run, &mut frontier, |state| filter.announce(state), batch)?;
        let hit = other.hits(&filter, batch, |(key, state, _)| (*key, state)).next();
        if let Some((&(_, _, parent), far)) = hit {
            return Ok(Some((parent, far)));
        }
        batch.clear();
    }
    Ok(None)
}

/// Stores `side`'s next layer, unless one of its states is in `other`.
fn add_layer<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    side: &mut Side<P::State>,
    other: Option<&Side<P::State>>,
    room: &mut Room,
    batch: &mut Vec<Candidate<P::State>>,
) -> Result<Meeting, Stop> {
    let mut frontier = side.frontier();
    while !frontier.is_empty() {
        side.gather(problem, run, &mut frontier, |state| side.table.announce(state), batch)?;
        let kept = side.table.sift(
            batch,
            &room.budget,
            |(key, state, _)| (*key, state),
            |_, _| true,
            drop,
        )?;
        room.admit(side, kept)?;
        reserve_huge(&mut side.parents, kept);
        batch.truncate(kept);
        if let Some(other) = other {
            batch.iter().for_each(|(key, ..)| other.table.prefetch(*key));
        }
        for (key, state, parent) in batch.drain(..) {
            if let (id, true) = side.table.intern(key, state) {
                side.parents.push(parent);
                if let Some(far) = other.and_then(|other| other.table.find(key, side.state(id))) {
                    return Ok(Some((parent, far)));
                }
            }
        }
    }
    if let Distances::Layers(ends) = &mut side.distances {
        ends.push(side.parents.len());
    }
    side.radius += 1;
    Ok(None)
}
