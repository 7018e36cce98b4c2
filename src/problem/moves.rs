//! A problem's moves as the engines see them: between canonical states.

use super::{Cost, Problem};

/// The starts and successors that an engine stores, so that it keeps one of each set of alike
/// states. See [`Problem::canonical`].
pub(crate) trait UpToSymmetry: Problem {
    #[inline]
    fn canonical_starts(&self) -> impl Iterator<Item = Self::State> {
        self.starts().into_iter().map(|start| self.canonical(start))
    }

    #[inline(always)]
    fn canonical_successors(
        &self,
        state: &Self::State,
        mut emit: impl FnMut(Self::Move, Self::State),
    ) {
        self.successors(
            state,
            #[inline(always)]
            |step, next| emit(step, self.canonical(next)),
        );
    }
}

impl<P: Problem> UpToSymmetry for P {}

/// A move as it is played.
pub(crate) struct Played<P: Problem> {
    pub step: P::Move,
    pub cost: Cost,
    /// The very state that it leads to.
    pub next: P::State,
}

/// Every move from `state`. Code that is not hot uses this, so the rules are compiled once for it.
#[inline(never)]
pub(crate) fn moves<P: Problem>(problem: &P, state: &P::State) -> Vec<Played<P>> {
    let mut all: Vec<Played<P>> = Vec::with_capacity(8);
    problem.successors(state, |step, next| {
        all.push(Played { cost: problem.cost(state, &step), step, next });
    });
    all
}

/// The cheapest move from one state to another, or to any that is like it.
pub(crate) fn cheapest_move<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Option<Played<P>> {
    let wanted: P::State = problem.canonical(to.clone());
    let mut best: Option<Played<P>> = None;
    problem.successors(from, |step, next| {
        if problem.canonical(next.clone()) == wanted {
            let cost: Cost = problem.cost(from, &step);
            if best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Played { step, cost, next });
            }
        }
    });
    best
}

/// What a path costs. A step that no move makes counts as free, and is left for the replay to find.
pub(crate) fn path_cost<P: Problem>(problem: &P, path: &[P::State]) -> Cost {
    let mut total: Cost = 0;
    for pair in path.windows(2) {
        let cost = cheapest_move(problem, &pair[0], &pair[1]).map_or(0, |played| played.cost);
        total = total.saturating_add(cost);
    }
    total
}

/// What every move costs, if they all cost the same and there is one.
pub(crate) fn move_cost<P: Problem>(problem: &P) -> Option<Cost> {
    if !problem.has_equal_costs() {
        return None;
    }
    for start in problem.starts() {
        if let Some(played) = moves(problem, &start).first() {
            return Some(played.cost);
        }
    }
    None
}

/// The start that a search stores as `stored`, or as a state that is like it.
pub(crate) fn real_start<P: Problem>(problem: &P, stored: &P::State) -> Option<P::State> {
    let wanted: P::State = problem.canonical(stored.clone());
    problem.starts().into_iter().find(|start| problem.canonical(start.clone()) == wanted)
}
