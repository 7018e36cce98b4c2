//! Dijkstra's algorithm from both ends, for moves of any cost.

use super::side::{Best, Candidate, Distances, Ends, Room, Side, join};
use crate::capability::Reversible;
use crate::problem::{Cost, Problem, UpToSymmetry};
use crate::run::{Level, Run, Stop};
use crate::store::{Id, OpenList};

/// Looking a state up takes about this many times as long as generating it.
const LOOK_UP: u64 = 4;

/// One side's open list.
struct Open {
    queue: OpenList<Id>,
    /// The state to expand next. It is at the side's radius.
    next: Option<Id>,
    /// The states that this side has generated, with more weight for those looked up.
    work: u64,
}

/// Expands the nearest state of the side that has done less work, until no path that is yet to be
/// found can be cheaper than the best. Such a path would have to cross both radii.
pub(super) fn meet<P: Reversible>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    ends: &mut Ends<P::State>,
    room: &mut Room,
) -> Result<(), Stop> {
    let Ends { start, goal, best } = ends;
    let [mut forwards, mut backwards] = [start.len(), goal.len()].map(|len| {
        let mut queue = OpenList::new(problem.cost_unit());
        (1..len).for_each(|id| queue.push(0, 0, id as Id));
        Open { queue, next: (len > 0).then_some(0), work: 0 }
    });
    let mut batch = Vec::new();
    while let (Some(ahead), Some(behind)) = (forwards.next, backwards.next)
        && best.as_ref().is_none_or(|(cost, _)| *cost > start.radius.saturating_add(goal.radius))
    {
        run.prove(start.radius.saturating_add(goal.radius))?;
        let (id, side, open, other) = if forwards.work <= backwards.work {
            (ahead, &mut *start, &mut forwards, &*goal)
        } else {
            (behind, &mut *goal, &mut backwards, &*start)
        };
        run.expand(side.state(id), Level::Unknown)?;
        let generated = gather(problem, side, id, &mut batch, &mut open.work);
        run.generated(generated);
        open.work += (generated + 1) * LOOK_UP;
        room.admit(side, batch.len())?;
        relax(side, other, &mut open.queue, &mut batch, room, best)?;
        open.next = std::iter::from_fn(|| open.queue.pop())
            .find(|&(cost, _, id)| side.distance(id) == cost)
            .map(|(cost, _, id)| {
                side.radius = cost;
                id
            });
    }
    Ok(())
}

/// Fills `batch` with the states one move further out than `id`, and the cost of reaching each that
/// way. Returns how many were generated.
#[inline]
fn gather<P: Reversible>(
    problem: &P,
    side: &Side<P::State>,
    id: Id,
    batch: &mut Vec<(Candidate<P::State>, Cost)>,
    work: &mut u64,
) -> u64 {
    let (here, mut generated) = (side.state(id), 0);
    let mut add = |state, cost: Option<Cost>| {
        generated += 1;
        if let Some(cost) = cost {
            batch
                .push(((side.table.announce(&state), state, id), side.radius.saturating_add(cost)));
        }
    };
    if side.is_backwards {
        problem.predecessors(here, |previous| {
            let previous = problem.canonical(previous);
            let cost = least_cost(problem, &previous, here, work);
            add(previous, cost);
        });
    } else {
        problem.canonical_successors(here, |step, next| add(next, Some(problem.cost(here, &step))));
    }
    generated
}

/// A predecessor comes with no cost, so its move has to be found among its successors.
#[inline]
fn least_cost<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
    work: &mut u64,
) -> Option<Cost> {
    let mut least: Option<Cost> = None;
    problem.canonical_successors(from, |step, next| {
        *work += 1;
        if next == *to {
            least = Some(problem.cost(from, &step).min(least.unwrap_or(Cost::MAX)));
        }
    });
    least
}

/// Keeps each way in `batch` that is the cheapest so far, and tries to go on from it in `other`.
fn relax<S: Clone + Eq + std::hash::Hash>(
    side: &mut Side<S>,
    other: &Side<S>,
    queue: &mut OpenList<Id>,
    batch: &mut Vec<(Candidate<S>, Cost)>,
    room: &Room,
    best: &mut Best<S>,
) -> Result<(), Stop> {
    side.table.make_room(batch.len(), &room.budget)?;
    batch.iter().for_each(|((key, ..), _)| other.table.prefetch(*key));
    for ((key, state, parent), cost) in batch.drain(..) {
        let Distances::Costs(costs) = &mut side.distances else { break };
        let (id, is_new) = side.table.intern(key, state);
        if is_new {
            costs.push(cost);
            side.parents.push(parent);
        } else if cost < costs[id as usize] {
            (costs[id as usize], side.parents[id as usize]) = (cost, parent);
        } else {
            continue;
        }
        queue.push(cost, 0, id);
        if let Some(far) = other.table.find(key, side.state(id)) {
            let total = cost.saturating_add(other.distance(far));
            if best.as_ref().is_none_or(|(least, _)| total < *least) {
                *best = Some((total, join(side.path_to(parent), other, far)));
            }
        }
    }
    Ok(())
}
