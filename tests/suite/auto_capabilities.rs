//! `auto` uses what a model declares, where that is likely to pay.

use statesearch::capability::{Abstracted, Combine, Goals, Indexed, Pattern, Reversible};
use statesearch::{Cost, Limits, Model, PatternCache, Problem, Puzzle};

use crate::graphs::{AnyGraph, Implicit, Rules};
use crate::par_idastar::Digits;

/// A lock of decimal wheels, each of which turns either way. It opens at the numbers below `goals`.
#[derive(Clone, Debug)]
struct Lock {
    wheels: u32,
    start: usize,
    goals: usize,
    has_equal_costs: bool,
    knows_distance: bool,
}

fn lock(wheels: u32, start: usize) -> Lock {
    Lock { wheels, start, goals: 1, has_equal_costs: true, knows_distance: false }
}

/// The turns that bring every wheel to 0.
fn distance(code: usize) -> Cost {
    code.to_string().bytes().map(|digit| (digit - b'0').min(b'9' + 1 - digit) as Cost).sum()
}

impl Rules for Lock {
    fn starts(&self) -> Vec<usize> {
        vec![self.start]
    }

    fn successors(&self, code: usize, emit: &mut dyn FnMut(usize, usize)) {
        for unit in (0..self.wheels).map(|wheel| 10_usize.pow(wheel)) {
            let digit = code / unit % 10;
            for turned in [(digit + 1) % 10, (digit + 9) % 10] {
                emit(turned, code - digit * unit + turned * unit);
            }
        }
    }

    fn is_goal(&self, code: usize) -> bool {
        code < self.goals
    }

    fn heuristic(&self, code: usize) -> Cost {
        if self.knows_distance { distance(code).saturating_sub(1) } else { 0 }
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }

    fn goals(&self) -> Box<dyn Iterator<Item = usize>> {
        Box::new(0..self.goals)
    }

    fn index_len(&self) -> usize {
        10_usize.pow(self.wheels)
    }
}

/// One wheel alone.
#[derive(Clone, PartialEq)]
pub struct Wheel(u32);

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

/// For a `Lock`: a table for each wheel, and their sum.
impl Abstracted for AnyGraph {
    type Pattern = Wheel;
    const COMBINE: Combine = Combine::Sum;

    fn patterns(&self) -> Vec<Wheel> {
        (0..self.index_len().ilog10()).map(Wheel).collect()
    }
}

/// A lock that is only borrowed, and that takes the greatest of its tables and not their sum.
struct Borrowed<'a>(&'a Lock);

impl Problem for Borrowed<'_> {
    type State = usize;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn successors(&self, &code: &usize, mut emit: impl FnMut(usize, usize)) {
        self.0.successors(code, &mut emit);
    }

    fn is_goal(&self, &code: &usize) -> bool {
        self.0.is_goal(code)
    }

    fn heuristic(&self, &code: &usize) -> Cost {
        self.0.heuristic(code)
    }

    fn has_equal_costs(&self) -> bool {
        self.0.has_equal_costs
    }
}

impl Goals for Borrowed<'_> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.0.goals()
    }
}

impl Reversible for Borrowed<'_> {}

impl Abstracted for Borrowed<'_> {
    type Pattern = Wheel;
    const COMBINE: Combine = Combine::Max;

    fn patterns(&self) -> Vec<Wheel> {
        (0..self.0.wheels).map(Wheel).collect()
    }
}

/// The engine and the heuristic that `auto` ends with on a lock. It must find the least cost.
fn choice<P: Goals<State = usize>>(model: Model<P>) -> (&'static str, Option<&'static str>) {
    let report = model.solve("auto", &Limits::new().max_expanded(200_000)).unwrap();
    let lock = model.problem();
    let start = lock.starts().into_iter().next().unwrap();
    let goals = lock.goals().into_iter().size_hint().0;
    assert_eq!(report.cost(), Some(distance(start / goals)), "{}", report.engine);
    (report.engine, report.heuristic)
}

fn plan<P: Problem>(model: Model<P>, threads: usize) -> Vec<&'static str> {
    model.plan(&Limits::new().threads(threads)).unwrap().iter().map(|step| step.engine).collect()
}

#[test]
fn a_blind_reversible_model_is_searched_from_both_ends_whatever_its_costs() {
    for has_equal_costs in [true, false] {
        let blind = Lock { has_equal_costs, ..lock(9, 102_030_202) };
        assert_eq!(choice(Model::new(blind.graph()).reversible()), ("fast-bidirectional", None));
    }
    let informed = Lock { knows_distance: true, ..lock(4, 3333) };
    assert_eq!(choice(Model::new(informed.graph()).reversible()).0, "fast-astar");
}

#[test]
fn a_long_list_of_goals_is_not_stored_for_a_short_search() {
    let model = |goals| Model::new(Lock { goals, ..lock(15, 2 * goals) }.graph()).reversible();
    assert_eq!(plan(model(10_000), 1), ["fast-bfs", "fast-bidirectional"]);
    assert_eq!(choice(model(10_usize.pow(14))).0, "fast-bfs");
    assert_eq!(plan(model(10_usize.pow(14)), 1), ["fast-bfs", "fast-bfs"]);
}

#[test]
fn an_array_gives_way_to_two_ends_only_in_a_large_space() {
    let model = |wheels| Model::new(lock(wheels, 123).graph()).indexed().reversible();
    assert_eq!(plan(model(3), 1), ["dense-bfs"]);
    assert_eq!(plan(model(7), 1), ["fast-bidirectional", "dense-bfs"]);
}

#[test]
fn tables_are_built_only_for_a_search_that_outlasts_them() {
    let model = |start| Model::new(lock(9, start).graph()).abstracted(&PatternCache::new());
    assert_eq!(choice(model(11)), ("fast-bfs", None));
    assert_eq!(choice(model(555_555_555)), ("fast-astar", Some("pdb")));
    assert_eq!(choice(model(555_555_555).reversible()), ("fast-astar", Some("pdb")));
    assert_eq!(plan(model(555_555_555).prefer("bfs"), 1), ["bfs"]);
}

#[test]
fn weak_tables_replace_neither_two_ends_nor_a_better_heuristic() {
    // `abstracted` takes only a problem that borrows for `'static`.
    let weak = |lock: Lock| {
        Model::new(Borrowed(Box::leak(Box::new(lock)))).abstracted(&PatternCache::new())
    };
    assert_eq!(choice(weak(lock(9, 102_030_202)).reversible()).0, "fast-bidirectional");
    // The tables alone would need millions of expansions.
    let informed = weak(Lock { knows_distance: true, ..lock(7, 3_333_333) });
    assert_eq!(choice(informed), ("fast-astar", Some("pdb")));
}

#[test]
fn in_place_moves_take_over_when_memory_runs_out_and_use_threads() {
    let model =
        || Model::new(Digits { base: 3, max_len: 9, is_goal: |_| false }.graph()).in_place();
    assert_eq!(plan(model(), 2), ["fast-astar", "fast-idastar"]);
    assert_eq!(plan(model().parallel(), 2), ["fast-astar", "par-idastar"]);
    assert_eq!(plan(model().parallel(), 1), ["fast-astar", "fast-idastar"]);
    assert_eq!(plan(model().parallel().prefer("fast-idastar"), 2), ["fast-idastar", "par-idastar"]);
    assert_eq!(plan(model().prefer("astar"), 2), ["astar"]);
}

#[test]
fn threads_share_a_blind_search_only_if_states_own_no_memory() {
    let flat = Implicit::new(|n| vec![(n + 1, 1), (n * 2, 1)], |n| n == 9);
    let flat = Implicit { has_equal_costs: true, ..flat }.graph();
    assert_eq!(plan(Model::new(flat).parallel(), 2), ["par-bfs"]);
    let boxed = Puzzle::new(vec![1], |n: &Vec<u32>| [vec![n[0] + 1]], |n| n[0] == 9);
    assert_eq!(plan(Model::new(boxed).parallel(), 2), ["fast-bfs"]);
}

#[test]
fn a_problem_that_borrows_can_still_declare_everything() {
    let lock = lock(3, 123);
    let model = Model::new(Borrowed(&lock)).reversible().parallel();
    assert_eq!(model.solve("auto", &Limits::new()).unwrap().cost(), Some(6));
}
