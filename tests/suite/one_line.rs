//! Simplifications, reversibility and dominance from closures, and branch and bound.

use fastrand::Rng;
use statesearch::Law;
use statesearch::{Cost, Limits, Model, Outcome, Problem, SharedTables, Stop};

use crate::plain::cheapest;
use crate::plain::paths::{from_start, random_web};
use crate::support::seeds;

pub struct Pancakes(Vec<u8>);

fn flips(stack: &[u8]) -> Vec<Vec<u8>> {
    let flip = |count| stack[..count].iter().rev().chain(&stack[count..]).copied().collect();
    (2..=stack.len()).map(flip).collect()
}

impl Problem for Pancakes {
    type State = Vec<u8>;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [self.0.clone()]
    }

    fn successors(&self, stack: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>)) {
        flips(stack).into_iter().enumerate().for_each(|(number, next)| emit(number + 2, next));
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

pub fn pancakes(stack: Vec<u8>) -> Model<Pancakes> {
    Model::new(Pancakes(stack))
}

pub fn fewest_flips(stack: &[u8]) -> Option<Cost> {
    let moves = |stack: &Vec<u8>| flips(stack).into_iter().map(|next| (next, 1)).collect();
    cheapest(vec![stack.to_vec()], moves, |stack| stack.is_sorted())
}

fn clamped(least: u8, most: u8) -> impl Fn(&Vec<u8>) -> Vec<u8> + Send + Sync {
    move |stack| stack.iter().map(|size| (*size).clamp(least, most)).collect()
}

#[test]
fn simplifications_keep_the_least_cost_and_save_work() {
    let (tables, limits) = (SharedTables::new(), Limits::new());
    let (mut informed, mut blind) = (0, 0);
    for seed in 0..seeds(8) {
        let mut stack = Vec::from_iter(1..=7);
        Rng::with_seed(seed).shuffle(&mut stack);
        let (least, model) = (fewest_flips(&stack), pancakes(stack.clone()));
        blind += model.solve("fast-astar", &limits).unwrap().stats.expanded;
        let model = if seed % 2 == 0 { model.packed() } else { model };
        let model = if seed % 4 < 2 { model.reversible_to([Vec::from_iter(1..=7)]) } else { model };
        let model = model.simplified(clamped(1, 4)).simplified(clamped(4, 7));
        let model = model.sharing_tables(&tables);
        for name in ["auto", "astar", "fast-astar", "idastar"] {
            assert_eq!(model.solve(name, &limits).unwrap().cost(), least, "{name} on {stack:?}");
        }
        informed += model.solve("fast-astar", &limits).unwrap().stats.expanded;
    }
    assert!(5 * informed < blind, "{informed} expansions against {blind}");
}

#[test]
fn a_simplification_works_where_moves_cannot_be_undone() {
    for seed in 0..seeds(60) {
        let web = random_web(&mut Rng::with_seed(seed));
        let least = web.goals.iter().filter_map(|&goal| from_start(&web, goal)).min();
        let model = web.model().simplified(|&node| node);
        for name in ["auto", "astar"] {
            assert_eq!(model.solve(name, &Limits::new()).unwrap().cost(), least, "seed {seed}");
        }
    }
}

#[test]
fn check_shows_a_simplification_that_overestimates() {
    let reversed = |stack: &Vec<u8>| stack.iter().map(|size| 9 - size).collect();
    let report = pancakes(vec![2, 4, 1, 3]).simplified(reversed).check(&Limits::new()).unwrap();
    assert!(report.finding(Law::Admissible).is_some(), "{report:?}");
}

#[test]
fn tables_are_built_under_the_limits() {
    let model = pancakes((1..=20).rev().chain([0]).collect()).simplified(clamped(0, 19));
    let limits = Limits::new().timeout(std::time::Duration::from_millis(100));
    assert_eq!(model.solve("astar", &limits).unwrap().outcome, Outcome::Stopped(Stop::Timeout));
}

#[test]
fn one_call_makes_a_model_reversible_and_check_tests_it() {
    let (stack, limits) = (vec![3, 6, 1, 7, 4, 2, 5], Limits::new());
    for packs in [false, true] {
        let model = pancakes(stack.clone()).reversible_to([Vec::from_iter(1..=7)]);
        let model = if packs { model.packed() } else { model };
        for name in ["bidirectional", "fast-bidirectional"] {
            assert_eq!(model.solve(name, &limits).unwrap().cost(), fewest_flips(&stack), "{name}");
        }
    }
    let wrong = pancakes(vec![2, 3, 1]).reversible_to([vec![3, 2, 1]]);
    assert!(wrong.check(&limits).unwrap().finding(Law::Goals).is_some());
}

#[test]
fn check_tests_dominance_from_closures() {
    let check = |is_no_worse: fn(&Vec<u8>, &Vec<u8>) -> bool| {
        pancakes(vec![2, 4, 1, 3]).dominance_by(|_| (), is_no_worse).check(&Limits::new()).unwrap()
    };
    assert!(check(|a, b| a == b).passed());
    assert!(check(|a, b| a[0] >= b[0]).finding(Law::Dominance).is_some());
}

#[test]
fn branch_and_bound_finds_the_least_cost_or_a_true_bound() {
    for seed in 0..seeds(200) {
        let web = random_web(&mut Rng::with_seed(seed));
        let least = web.goals.iter().filter_map(|&goal| from_start(&web, goal)).min();
        let model = web.model();
        let report = model.solve("branch-and-bound", &Limits::new()).unwrap();
        assert_eq!(report.cost(), least, "seed {seed}");
        assert_eq!(report.outcome == Outcome::Unsolvable, least.is_none(), "seed {seed}");
        let short = model.solve("branch-and-bound", &Limits::new().max_expanded(2)).unwrap();
        assert!(short.bound.zip(least).is_none_or(|(bound, least)| bound <= least), "seed {seed}");
    }
}
