//! `par-idastar` on searches that are long enough to be shared among threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use statesearch::{Cost, Level, Limits, Model, Outcome, Stop};

use crate::graphs::{AnyGraph, Rules};

/// Strings of digits, to which a move appends one at a cost of one more than its value. Many
/// strings may be goals, so the order in which threads finish could show.
#[derive(Debug)]
pub struct Digits {
    pub base: usize,
    pub max_len: u32,
    pub is_goal: fn(usize) -> bool,
}

/// A node is the digits, after a leading 1.
impl Rules for Digits {
    fn starts(&self) -> Vec<usize> {
        vec![1]
    }

    fn successors(&self, string: usize, emit: &mut dyn FnMut(usize, usize)) {
        if string < self.base.pow(self.max_len) {
            (0..self.base).for_each(|digit| emit(digit, string * self.base + digit));
        }
    }

    fn is_goal(&self, string: usize) -> bool {
        (self.is_goal)(string)
    }

    fn cost(&self, digit: usize) -> Cost {
        digit as Cost + 1
    }
}

fn model(max_len: u32, is_goal: fn(usize) -> bool) -> Model<AnyGraph> {
    Model::new(Digits { base: 3, max_len, is_goal }.graph()).parallel().in_place()
}

#[test]
fn any_number_of_threads_finds_the_solution_that_one_does() {
    let cases: [fn(usize) -> bool; 3] = [
        |string| string > 3_usize.pow(17) && string % 7 == 5,
        |string| string == 3_usize.pow(9) + 12_345 + 6000,
        // The dearest string of six digits lies above the subtrees that are shared out.
        |string| string == 2 * 3_usize.pow(6) - 1,
    ];
    for is_goal in cases {
        let model = model(25, is_goal);
        let alone = model.solve("fast-idastar", &Limits::new()).unwrap();
        assert_eq!(alone.cost(), model.solve("dijkstra", &Limits::new()).unwrap().cost());
        assert!(alone.stats.expanded > 40_000, "{:?}", alone.stats);
        for threads in [1, 2, 7] {
            let shared = model.solve("par-idastar", &Limits::new().threads(threads)).unwrap();
            assert_eq!(shared.outcome, alone.outcome, "{threads} threads");
        }
    }
}

#[test]
fn threads_prove_that_there_is_no_solution_and_count_all_their_work() {
    let model = model(9, |_| false);
    let [alone, shared] =
        [1, 3].map(|threads| model.solve("par-idastar", &Limits::new().threads(threads)).unwrap());
    assert_eq!([alone.outcome, shared.outcome], [Outcome::Unsolvable, Outcome::Unsolvable]);
    // Every thread walks the top of the tree.
    assert!((alone.stats.expanded + 1..2 * alone.stats.expanded).contains(&shared.stats.expanded));
    assert!(shared.stats.generated > alone.stats.generated);
}

#[test]
fn threads_keep_to_the_limits() {
    let (model, limits) = (model(39, |_| false), Limits::new().threads(3));
    let stop = |limits: Limits| {
        let report = model.solve("par-idastar", &limits).unwrap();
        let Outcome::Stopped(stop) = report.outcome else { panic!("it did not stop") };
        (stop, report.stats.expanded, report.bound)
    };
    let (reason, expanded, _) = stop(limits.clone().max_expanded(200_000));
    assert!(reason == Stop::MaxExpanded && (199_000..=200_000).contains(&expanded), "{expanded}");
    assert_eq!(stop(limits.clone().timeout(Duration::from_millis(100))).0, Stop::Timeout);
    let (reason, _, bound) = stop(limits.clone().max_cost(17));
    assert_eq!((reason, bound), (Stop::MaxCost, Some(18)));
    let flag = Arc::new(AtomicBool::new(false));
    let cancel = limits.cancel_on(Arc::clone(&flag)).on_progress(move |progress| {
        let is_late =
            matches!(progress, statesearch::Progress::Searching { expanded: 100_000.., .. });
        flag.fetch_or(is_late, Ordering::Relaxed);
    });
    assert_eq!(stop(cancel).0, Stop::Cancelled);
}

#[test]
fn an_observer_sees_every_expansion() {
    let (limits, mut seen) = (Limits::new().threads(3).max_expanded(60_000), 0);
    let mut count = |_: &usize, _: Level| seen += 1;
    let report = model(39, |_| false).solve_observed("par-idastar", &limits, &mut count).unwrap();
    assert_eq!((seen, report.stats.expanded), (60_000, 60_000));
}

#[test]
#[should_panic]
fn a_panic_on_one_thread_ends_the_search() {
    let model = model(39, |string| string == 3_usize.pow(19) && panic!("the model has a bug"));
    let _ = model.solve("par-idastar", &Limits::new().threads(2));
}
