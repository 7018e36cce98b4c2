//! `auto` uses what a model declares, where that is likely to pay.

use statesearch::capability::{Abstracted, Combine, Goals, Indexed, Pattern, Reversible};
use statesearch::{Cost, Limits, Model, PatternCache, Problem, Puzzle};

use crate::par_idastar::Digits;

/// A lock of decimal wheels, each of which turns either way. It opens at the numbers below `goals`.
#[derive(Clone)]
struct Lock<const IS_ADDITIVE: bool = true> {
    wheels: u32,
    start: usize,
    goals: usize,
    has_equal_costs: bool,
    knows_distance: bool,
}

fn lock<const IS_ADDITIVE: bool>(wheels: u32, start: usize) -> Lock<IS_ADDITIVE> {
    Lock { wheels, start, goals: 1, has_equal_costs: true, knows_distance: false }
}

/// The turns that bring every wheel to 0.
fn distance(code: usize) -> Cost {
    code.to_string().bytes().map(|digit| (digit - b'0').min(b'9' + 1 - digit) as Cost).sum()
}

impl<const IS_ADDITIVE: bool> Problem for Lock<IS_ADDITIVE> {
    type State = usize;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [self.start]
    }

    fn successors(&self, &code: &usize, mut emit: impl FnMut(usize, usize)) {
        for unit in (0..self.wheels).map(|wheel| 10_usize.pow(wheel)) {
            let digit = code / unit % 10;
            for turned in [(digit + 1) % 10, (digit + 9) % 10] {
                emit(turned, code - digit * unit + turned * unit);
            }
        }
    }

    fn is_goal(&self, &code: &usize) -> bool {
        code < self.goals
    }

    fn heuristic(&self, &code: &usize) -> Cost {
        if self.knows_distance { distance(code).saturating_sub(1) } else { 0 }
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }
}

impl<const IS_ADDITIVE: bool> Goals for Lock<IS_ADDITIVE> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        0..self.goals
    }
}

impl<const IS_ADDITIVE: bool> Reversible for Lock<IS_ADDITIVE> {}

impl<const IS_ADDITIVE: bool> Indexed for Lock<IS_ADDITIVE> {
    fn index_len(&self) -> usize {
        10_usize.pow(self.wheels)
    }

    fn index(&self, &code: &usize) -> usize {
        code
    }
}

/// One wheel alone.
#[derive(Clone, PartialEq)]
struct Wheel(u32);

impl Pattern<usize> for Wheel {
    fn size(&self) -> usize {
        10
    }

    fn project(&self, code: &usize) -> usize {
        code / 10_usize.pow(self.0) % 10
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn predecessors(&self, digit: usize, mut emit: impl FnMut(usize, Cost)) {
        [1, 9].into_iter().for_each(|turn| emit((digit + turn) % 10, 1));
    }
}

impl<const IS_ADDITIVE: bool> Abstracted for Lock<IS_ADDITIVE> {
    type Pattern = Wheel;
    const COMBINE: Combine = if IS_ADDITIVE { Combine::Sum } else { Combine::Max };

    fn patterns(&self) -> Vec<Wheel> {
        (0..self.wheels).map(Wheel).collect()
    }
}

/// The engine and the heuristic that `auto` ends with. It must find the least cost.
fn choice<const IS_ADDITIVE: bool>(
    model: Model<Lock<IS_ADDITIVE>>,
) -> (&'static str, Option<&'static str>) {
    let report = model.solve("auto", &Limits::new().max_expanded(200_000)).unwrap();
    let Lock { start, goals, .. } = *model.problem();
    assert_eq!(report.cost(), Some(distance(start / goals)), "{report:?}");
    (report.engine, report.heuristic)
}

fn plan<P: Problem>(model: Model<P>, threads: usize) -> Vec<&'static str> {
    model.plan(&Limits::new().threads(threads)).unwrap().iter().map(|step| step.engine).collect()
}

#[test]
fn a_blind_reversible_model_is_searched_from_both_ends_whatever_its_costs() {
    for has_equal_costs in [true, false] {
        let blind = Lock { has_equal_costs, ..lock::<true>(9, 102_030_202) };
        assert_eq!(choice(Model::new(blind).reversible()), ("fast-bidirectional", None));
    }
    let informed = Lock { knows_distance: true, ..lock::<true>(4, 3333) };
    assert_eq!(choice(Model::new(informed).reversible()).0, "fast-astar");
}

#[test]
fn a_long_list_of_goals_is_not_stored_for_a_short_search() {
    let model = |goals| Model::new(Lock { goals, ..lock::<true>(15, 2 * goals) }).reversible();
    assert_eq!(plan(model(10_000), 1), ["fast-bfs", "fast-bidirectional"]);
    assert_eq!(choice(model(10_usize.pow(14))).0, "fast-bfs");
    assert_eq!(plan(model(10_usize.pow(14)), 1), ["fast-bfs", "fast-bfs"]);
}

#[test]
fn an_array_gives_way_to_two_ends_only_in_a_large_space() {
    let model = |wheels| Model::new(lock::<true>(wheels, 123)).indexed().reversible();
    assert_eq!(plan(model(3), 1), ["dense-bfs"]);
    assert_eq!(plan(model(7), 1), ["fast-bidirectional", "dense-bfs"]);
}

#[test]
fn tables_are_built_only_for_a_search_that_outlasts_them() {
    let model = |start| Model::new(lock::<true>(9, start)).abstracted(&PatternCache::new());
    assert_eq!(choice(model(11)), ("fast-bfs", None));
    assert_eq!(choice(model(555_555_555)), ("fast-astar", Some("pdb")));
    assert_eq!(choice(model(555_555_555).reversible()), ("fast-astar", Some("pdb")));
    assert_eq!(plan(model(555_555_555).prefer("bfs"), 1), ["bfs"]);
}

#[test]
fn weak_tables_replace_neither_two_ends_nor_a_better_heuristic() {
    let weak = |lock: Lock<false>| Model::new(lock).abstracted(&PatternCache::new());
    assert_eq!(choice(weak(lock(9, 102_030_202)).reversible()).0, "fast-bidirectional");
    // The tables alone would need millions of expansions.
    let informed = weak(Lock { knows_distance: true, ..lock(7, 3_333_333) });
    assert_eq!(choice(informed), ("fast-astar", Some("pdb")));
}

#[test]
fn in_place_moves_take_over_when_memory_runs_out_and_use_threads() {
    let model = || Model::new(Digits { base: 3, max_len: 9, is_goal: |_| false }).in_place();
    assert_eq!(plan(model(), 2), ["fast-astar", "fast-idastar"]);
    assert_eq!(plan(model().parallel(), 2), ["fast-astar", "par-idastar"]);
    assert_eq!(plan(model().parallel(), 1), ["fast-astar", "fast-idastar"]);
    assert_eq!(plan(model().parallel().prefer("fast-idastar"), 2), ["fast-idastar", "par-idastar"]);
    assert_eq!(plan(model().prefer("astar"), 2), ["astar"]);
}

#[test]
fn threads_share_a_blind_search_only_if_states_own_no_memory() {
    let flat = Puzzle::new(1, |&n: &u32| [n + 1, n * 2], |&n| n == 9);
    assert_eq!(plan(Model::new(flat).parallel(), 2), ["par-bfs"]);
    let boxed = Puzzle::new(vec![1], |n: &Vec<u32>| [vec![n[0] + 1]], |n| n[0] == 9);
    assert_eq!(plan(Model::new(boxed).parallel(), 2), ["fast-bfs"]);
}

#[test]
fn a_problem_that_borrows_can_still_declare_everything() {
    struct Borrowing<'a>(&'a Lock);

    impl Problem for Borrowing<'_> {
        type State = usize;
        type Move = usize;

        fn starts(&self) -> impl IntoIterator<Item = usize> {
            self.0.starts()
        }

        fn successors(&self, code: &usize, emit: impl FnMut(usize, usize)) {
            self.0.successors(code, emit);
        }

        fn is_goal(&self, code: &usize) -> bool {
            self.0.is_goal(code)
        }
    }

    impl Goals for Borrowing<'_> {
        fn goals(&self) -> impl IntoIterator<Item = usize> {
            self.0.goals()
        }
    }

    impl Reversible for Borrowing<'_> {}

    let lock = lock(3, 123);
    let model = Model::new(Borrowing(&lock)).reversible().parallel();
    assert_eq!(model.solve("auto", &Limits::new()).unwrap().cost(), Some(6));
}
