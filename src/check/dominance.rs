//! The law of dominance, tested against the true costs.

use rustc_hash::FxHashMap;

use super::subject::Numbered;
use crate::capability::Dominance;
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Stop};
use crate::store::{Edge, Edges, Id};

/// How well placed a state truly is: the least is the best. It is the cost of finishing, or minus
/// the profit, and then the free moves that this takes.
pub(crate) type Standing = (i128, Cost);

/// Finds each state that is said to be no worse than one that is truly better, with that one.
pub(crate) type Breaches<'a, S> =
    &'a dyn Fn(&[S], &[Standing], &Budget) -> Result<Vec<(Id, Id)>, Stop>;

pub(crate) fn breaches<P: Problem + Dominance<P::State>>(
    problem: &P,
    states: &[P::State],
    standings: &[Standing],
    budget: &Budget,
) -> Result<Vec<(Id, Id)>, Stop> {
    let mut groups: FxHashMap<P::Key, Vec<Id>> = FxHashMap::default();
    for (id, state) in (0..).zip(states) {
        groups.entry(problem.key(state)).or_default().push(id);
    }
    let (mut found, mut pairs) = (Vec::new(), 0);
    for group in groups.values() {
        for &a in group {
            pairs += group.len();
            if pairs > 1 << 16 {
                pairs = 0;
                budget.check()?;
            }
            let is_breach = |&&b: &&Id| {
                standings[b as usize] < standings[a as usize]
                    && problem.is_no_worse(&states[a as usize], &states[b as usize])
            };
            found.extend(group.iter().find(is_breach).map(|&b| (a, b)));
        }
    }
    found.sort_unstable();
    Ok(found)
}

pub(super) fn standings(
    edges: &Edges,
    distances: &[Cost],
    states: &dyn Numbered,
    budget: &Budget,
) -> Result<Vec<Standing>, Stop> {
    let left = |id: Id| states.left(id);
    // Without this tie-break, a state could replace the very one that its only way leads through.
    let at_first = |id: usize| if states.is_goal(id as Id) { 0 } else { Cost::MAX };
    let mut free_moves: Vec<Cost> = (0..distances.len()).map(at_first).collect();
    let freeness = |Edge { from, to, cost, .. }: Edge| {
        let is_best = distances[to as usize].checked_add(cost) == Some(distances[from as usize]);
        is_best.then(|| Cost::from(left(to).saturating_add(cost) == left(from)))
    };
    super::survey::fill_distances(edges, &mut free_moves, &freeness, budget)?;
    let standing = |(id, (&distance, free)): (Id, (&Cost, Cost))| match distance {
        Cost::MAX => (i128::MAX, 0),
        _ => (i128::from(distance) - i128::from(left(id)), free),
    };
    Ok((0..).zip(distances.iter().zip(free_moves)).map(standing).collect())
}

/// The message for a state that stands at `own`, and is said to be no worse than `other`.
pub(super) fn message(
    own: Standing,
    (other, its): (String, Standing),
    text: &dyn Fn(Cost) -> String,
    is_profit: bool,
) -> String {
    let value = |(value, _): Standing| text(value.unsigned_abs() as Cost);
    let fact: String = match own.0 {
        i128::MAX => "only that one can reach a goal".into(),
        same if same == its.0 => "it needs more free moves to do as well".into(),
        _ if is_profit => format!("it can gain {} and that one {}", value(own), value(its)),
        _ => format!("its true cost is {} and that one's {}", value(own), value(its)),
    };
    format!("this state is said to be no worse than {other}, but {fact}")
}
