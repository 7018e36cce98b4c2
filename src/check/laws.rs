//! The laws that can be tested one state at a time.

use std::collections::hash_map::Entry;
use std::fmt::Debug;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Law;
use super::hubs::{HUB, Neighbours, Sorted};
use crate::board::Direction;
use crate::capability::{
    Abstracted, Goals, InPlace, Indexed, Lattice, Octile, Pattern, Placement, Reversible,
};
use crate::engines::LatticeRules;
use crate::problem::{Cost, Problem, cost_text, moves};
use crate::store::hash;

/// So many states are few enough to compare each with each.
pub(super) const ALL_PAIRS: usize = 2048;

/// The successors of a state, with their costs.
pub(crate) type Edges<S> = Vec<(S, Cost)>;

/// Shown each reachable state with its successors, it says what is wrong there, if anything.
pub(crate) type Test<'a, S> = Box<dyn FnMut(&S, &[(S, Cost)]) -> Option<String> + 'a>;

/// A law, and how to begin testing it on a problem.
pub(crate) type Rule<P> = (Law, for<'a> fn(&'a P) -> Test<'a, <P as Problem>::State>);

pub(super) fn edges<P: Problem>(problem: &P, state: &P::State) -> Edges<P::State> {
    let mut edges: Edges<P::State> = Vec::new();
    for played in moves(problem, state) {
        edges.push((played.next, played.cost));
    }
    edges
}

/// The starts, as moves that cost nothing.
pub(super) fn starts<P: Problem>(problem: &P) -> Edges<P::State> {
    let mut starts: Edges<P::State> = Vec::new();
    for start in problem.starts() {
        starts.push((start, 0));
    }
    starts
}

pub(crate) fn begin<'a, P: Problem>(
    rules: &[Rule<P>],
    problem: &'a P,
) -> Vec<(Law, Test<'a, P::State>)> {
    let mut tests = Vec::new();
    for &(law, begin) in rules {
        tests.push((law, begin(problem)));
    }
    tests
}

/// The laws that every problem is held to.
pub(crate) fn basic<P: Problem>(problem: &P) -> Vec<Rule<P>> {
    let mut rules: Vec<Rule<P>> = vec![(Law::Repeatable, repeatable), (Law::Hash, hashes)];
    if problem.has_equal_costs() {
        rules.push((Law::EqualCosts, equal_costs));
    }
    if problem.can_undo_moves() {
        rules.push((Law::Undoable, super::stored::undoable));
    }
    if problem.objective().is_profit() {
        rules.push((Law::Bound, bound));
    }
    if problem.is_hopeless() {
        rules.push((Law::Hopeless, hopeless));
    }
    rules
}

pub(super) fn is_subset<T: Clone + Eq + Hash>(part: &[T], whole: &[T]) -> bool {
    let whole = Sorted::new(whole.to_vec());
    part.iter().all(|item| whole.contains(item))
}

pub(super) fn same_members<T: Clone + Eq + Hash>(a: &[T], b: &[T]) -> bool {
    a == b || (is_subset(a, b) && is_subset(b, a))
}

/// The canonical states that moves lead to.
pub(super) fn successors<P: Problem>(problem: &P) -> Neighbours<'_, P::State> {
    Neighbours::new(Box::new(|state| {
        let mut all = Vec::new();
        for played in moves(problem, state) {
            all.push(problem.canonical(played.next));
        }
        all
    }))
}

fn repeatable<P: Problem>(problem: &P) -> Test<'_, P::State> {
    let mut starts_differ = !same_members(&starts(problem), &starts(problem));
    Box::new(move |state, first| {
        let answers = || (problem.is_goal(state), problem.heuristic(state));
        let second = edges(problem, state);
        if std::mem::take(&mut starts_differ) {
            Some("asked twice, `starts` gave different states".into())
        } else if !same_members(first, &second) {
            Some(format!(
                "asked twice, the successors and costs were {first:?} and then {second:?}"
            ))
        } else {
            (answers() != answers())
                .then(|| "asked twice, the goal test or the heuristic changed".into())
        }
    })
}

/// No table can find an equal state that hashes differently, so this compares by `==` alone:
/// all pairs among the first states, and after that each successor with the latest few.
fn hashes<P: Problem>(_: &P) -> Test<'_, P::State> {
    const LATEST: usize = 8;
    let (mut known, mut seen) = (Vec::new(), 0);
    Box::new(move |state, edges| {
        if seen == ALL_PAIRS {
            known.clear();
        }
        match known.get_mut(seen % LATEST) {
            Some(oldest) if seen >= ALL_PAIRS + LATEST => *oldest = (state.clone(), hash(state)),
            _ => known.push((state.clone(), hash(state))),
        }
        seen += 1;
        let mut fault: Option<String> = odd_twin(state, &known);
        for (next, _) in edges {
            fault = fault.or_else(|| odd_twin(next, &known));
        }
        fault
    })
}

/// Describes a `known` state, given with its hash, that equals `state` but hashes differently.
fn odd_twin<S: Eq + Hash + Debug>(state: &S, known: &[(S, u64)]) -> Option<String> {
    let key: u64 = hash(state);
    let (twin, other) = known.iter().find(|(twin, other)| twin == state && *other != key)?;
    Some(format!("{state:?} equals {twin:?}, but they hash to {key:#x} and {other:#x}"))
}

fn equal_costs<P: Problem>(problem: &P) -> Test<'_, P::State> {
    let mut first = None;
    Box::new(move |_, edges| {
        let usual = *first.get_or_insert(edges.first()?.1);
        let (_, odd) = edges.iter().find(|&&(_, cost)| cost != usual)?;
        let unit: Cost = problem.cost_unit();
        let (odd, usual) = (cost_text(*odd, unit), cost_text(usual, unit));
        Some(format!(
            "a move from here costs {odd} and another costs {usual}, yet `has_equal_costs` is true"
        ))
    })
}

fn hopeless<P: Problem>(problem: &P) -> Test<'_, P::State> {
    Box::new(|state, _| {
        problem.is_goal(state).then(|| "this goal is reachable, yet `is_hopeless` is true".into())
    })
}

fn bound<P: Problem>(problem: &P) -> Test<'_, P::State> {
    Box::new(|state, _| problem.objective().profits()?.breach(std::slice::from_ref(state)))
}

pub(crate) fn index<P: Indexed>(problem: &P) -> Test<'_, P::State> {
    let mut owners = FxHashMap::default();
    Box::new(move |state, _| {
        let (index, len) = (problem.index(state), problem.index_len());
        match owners.entry(index) {
            _ if index >= len => {
                Some(format!("its index is {index}, which is not below `index_len`, {len}"))
            }
            Entry::Occupied(owner) => {
                Some(format!("its index, {index}, is also that of {:?}", owner.get()))
            }
            Entry::Vacant(entry) => {
                entry.insert(state.clone());
                None
            }
        }
    })
}

pub(crate) fn goals<P: Goals>(problem: &P) -> Test<'_, P::State> {
    let listed: FxHashSet<_> =
        problem.goals().into_iter().map(|goal| problem.canonical(goal)).collect();
    let mut impostor = listed.iter().find(|state| !problem.is_goal(state)).cloned();
    Box::new(move |state, _| match impostor.take() {
        Some(impostor) => Some(format!("`goals` lists {impostor:?}, which `is_goal` rejects")),
        None => (problem.is_goal(state) && !listed.contains(state))
            .then(|| "`goals` leaves this goal out".into()),
    })
}

pub(crate) fn predecessors<P: Reversible>(problem: &P) -> Test<'_, P::State> {
    let of = |state: &P::State| {
        let mut all = Vec::new();
        problem.predecessors(state, |previous| all.push(previous));
        all
    };
    let (mut backwards, mut forwards) = (Neighbours::new(Box::new(of)), successors(problem));
    Box::new(move |state, edges| {
        if let Some((next, _)) = edges.iter().find(|(next, _)| !backwards.include(next, state)) {
            return Some(format!("it has a move to {next:?}, whose predecessors leave it out"));
        }
        let false_one =
            of(state).into_iter().find(|previous| !forwards.include(previous, state))?;
        Some(format!("its predecessors include {false_one:?}, which has no move to it"))
    })
}

pub(crate) fn in_place<P: InPlace>(problem: &P) -> Test<'_, P::State> {
    let mut hubs = FxHashSet::default();
    Box::new(move |state, expected| {
        let mut work = problem.load(state);
        if let Some(fault) = compare_edits(problem, &mut work, None, expected, None) {
            return Some(fault);
        }
        // One edit further on, the workspace has a history, which is where caches go stale.
        offered_edits(problem, &work, None).into_iter().find_map(|(edit, ..)| {
            problem.apply(&mut work, edit);
            let (next, mut fault) = (problem.unload(&work), None);
            // A hub is compared after only one of the edits that lead to it.
            if !hubs.contains(&next) {
                let expected = edges(problem, &next);
                fault = compare_edits(problem, &mut work, Some(edit), &expected, Some(state));
                hubs.extend((expected.len() > HUB).then_some(next));
            }
            problem.undo(&mut work, edit);
            fault
        })
    })
}

fn offered_edits<P: InPlace>(
    problem: &P,
    work: &P::Workspace,
    last: Option<P::Edit>,
) -> Vec<(P::Edit, Cost, Cost)> {
    let mut edits = Vec::new();
    problem.edits(work, last, |edit, cost, h| edits.push((edit, cost, h)));
    edits
}

/// The edits must lead where `expected` does, except that the way back may be missing.
fn compare_edits<P: InPlace>(
    problem: &P,
    work: &mut P::Workspace,
    last: Option<P::Edit>,
    expected: &[(P::State, Cost)],
    way_back: Option<&P::State>,
) -> Option<String> {
    let (before, mut reached) = (problem.unload(work), Vec::new());
    if problem.is_at_goal(work) != problem.is_goal(&before) {
        return Some(format!("`is_at_goal` and `is_goal` disagree about {before:?}"));
    }
    for (edit, cost, h) in offered_edits(problem, work, last) {
        problem.apply(work, edit);
        let after = problem.unload(work);
        problem.undo(work, edit);
        let own = problem.heuristic(&after);
        if problem.unload(work) != before {
            return Some(format!(
                "`undo` does not take back the edit from {before:?} to {after:?}"
            ));
        } else if h != own {
            return Some(format!(
                "the edit to {after:?} gives h = {h}, but `heuristic` gives {own}"
            ));
        }
        reached.push((after, cost));
    }
    reached.extend(expected.iter().filter(|(next, _)| Some(next) == way_back).cloned());
    (!same_members(&reached, expected)).then(|| {
        format!("from {before:?} the edits give {reached:?}, but the successors are {expected:?}")
    })
}

fn compare_moves<T: Clone + Eq + Hash + Debug>(
    actual: &[T],
    implied: &[T],
    source: &str,
) -> Option<String> {
    (!same_members(actual, implied))
        .then(|| format!("the successors are {actual:?}, but {source} gives {implied:?}"))
}

pub(crate) fn lattice<P: Lattice>(problem: &P) -> Test<'_, P::State> {
    let (rules, board) = (LatticeRules::learn(problem), problem.board());
    Box::new(move |state, edges| {
        let rules = match &rules {
            Ok(rules) => rules,
            Err(need) => return Some(format!("a lattice needs {need}")),
        };
        let (cell, pose) = state.locate();
        if !board.is_free(cell) || pose >= P::State::POSES || P::State::place(cell, pose) != *state
        {
            return Some(
                "`locate` must give a free cell and a pose from which `place` rebuilds the state"
                    .into(),
            );
        }
        let implied = rules.apply(board, board.position(cell), pose).into_iter();
        let implied: Vec<_> =
            implied.map(|(at, pose)| P::State::place(board.cell(at), pose)).collect();
        let actual: Vec<_> = edges.iter().map(|(next, _)| next.clone()).collect();
        compare_moves(&actual, &implied, "moving as on an open board")
    })
}

pub(crate) fn octile<P: Octile>(problem: &P) -> Test<'_, P::State> {
    let board = problem.board();
    let mut is_stale = !problem.scanlines().matches(board);
    Box::new(move |&cell, edges| {
        if std::mem::take(&mut is_stale) {
            return Some(
                "`scanlines` are of another board, or have missed an edit of this one".into(),
            );
        }
        if problem.is_goal(&cell) != (cell == problem.goal()) {
            return Some("`goal` and `is_goal` disagree".into());
        }
        let step =
            |cell, direction| Some(board.step(cell, direction)).filter(|&next| board.is_free(next));
        let straight = Direction::ALL.map(|direction| Some((step(cell, direction)?, P::STRAIGHT)));
        let corners =
            [Direction::Up, Direction::Down].map(|a| [(a, Direction::Left), (a, Direction::Right)]);
        let diagonal = corners.as_flattened().iter().map(|&(a, b)| {
            step(cell, b)?;
            Some((step(step(cell, a)?, b)?, P::DIAGONAL))
        });
        compare_moves(
            edges,
            &Vec::from_iter(straight.into_iter().chain(diagonal).flatten()),
            "an eight-way grid",
        )
    })
}

pub(crate) fn abstraction<P: Abstracted>(problem: &P) -> Test<'_, P::State> {
    let patterns = problem.patterns();
    Box::new(move |state, edges| {
        for (pattern, number) in patterns.iter().zip(1..) {
            let (image, size) = (pattern.project(state), pattern.size());
            if image >= size {
                return Some(format!(
                    "pattern {number} projects it to {image}, which is not below {size}"
                ));
            } else if problem.is_goal(state)
                && !pattern.goals().into_iter().any(|goal| goal == image)
            {
                return Some(format!(
                    "pattern {number} projects this goal to {image}, which is no goal"
                ));
            }
        }
        edges.iter().find_map(|(next, cost)| {
            let charged =
                P::COMBINE.of(patterns.iter().map(|pattern| charge(pattern, state, next)));
            (charged > *cost).then(|| match charged {
                Cost::MAX => format!("a pattern has no counterpart of the move to {next:?}"),
                _ => format!(
                    "the patterns charge {charged} for the move to {next:?}, which costs {cost}"
                ),
            })
        })
    })
}

/// What a pattern charges for a move: `Cost::MAX` if it has no such move.
fn charge<S>(pattern: &impl Pattern<S>, from: &S, to: &S) -> Cost {
    let (from, to) = (pattern.project(from), pattern.project(to));
    let mut least = if from == to { 0 } else { Cost::MAX };
    if to < pattern.size() {
        pattern.predecessors(to, |previous, cost| {
            least = if previous == from { least.min(cost) } else { least }
        });
    }
    least
}
