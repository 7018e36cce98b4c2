//! Every engine stops when it is told to, and says that it stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use statesearch::puzzles::robot::Robot;
use statesearch::puzzles::tiles::{Layout, Tiles};
use statesearch::{Level, Limits, Model, Outcome, PatternCache, Problem, Stop, Verdict};

use crate::graphs::{Implicit, Rules, Web};
use crate::support::{maze, only};

fn assert_stops<P: Problem>(model: &Model<P>) {
    for name in model.engines().iter().map(|about| about.name).chain(["auto"]) {
        let stop = |limits: Limits, flag: &AtomicBool| {
            let report = model
                .solve_observed(name, &limits, &mut |_: &_, _: Level| {
                    flag.store(true, Ordering::Relaxed)
                })
                .unwrap();
            let Outcome::Stopped(stop) = report.outcome else { panic!("{name} did not stop") };
            (stop, report.stats.expanded)
        };
        let flag = Arc::new(AtomicBool::new(false));
        assert_eq!(
            stop(Limits::new().cancel_on(Arc::clone(&flag)), &flag).0,
            Stop::Cancelled,
            "{name}"
        );
        assert_eq!(
            stop(Limits::new().timeout(Duration::ZERO), &flag),
            (Stop::Timeout, 0),
            "{name}"
        );
        for most in [0, 1, 7] {
            let report = model.solve(name, &Limits::new().max_expanded(most)).unwrap();
            assert!(matches!(report.outcome, Outcome::Stopped(Stop::MaxExpanded)), "{name}");
            // `bit-bfs` expands whole words or nothing.
            assert!(
                report.stats.expanded == most
                    || (name == "bit-bfs" && report.stats.expanded < most),
                "{name}"
            );
        }
    }
}

#[test]
fn on_each_kind_of_problem() {
    assert_stops(&Robot::parse(&format!("{}\n", "0".repeat(30)).repeat(30)).unwrap().model());
    let korf = only(Layout::parse_all("2 13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", None));
    assert_stops(&Tiles::packed(&korf).unwrap().model(&PatternCache::new(), 1));
    let winding = format!("S....\n{}....E", "####.\n.....\n.####\n.....\n".repeat(8));
    assert_stops(&maze(&winding).model());
}

/// Cutting off the successors would leave the dear direct edge looking like the answer.
#[test]
fn a_stopped_search_does_not_settle_for_a_worse_path() {
    let edges = vec![(0, 3, 10), (0, 1, 1), (1, 2, 0), (2, 3, 1)];
    let model =
        Web { edges, starts: vec![0], goals: vec![3], estimates: vec![0; 4], unit: 1 }.model();
    for name in
        ["astar", "dijkstra", "idastar", "fringe", "fast-astar", "dense-astar", "fast-idastar"]
    {
        assert_eq!(
            model.solve(name, &Limits::new().max_expanded(2)).unwrap().outcome,
            Outcome::Stopped(Stop::MaxExpanded)
        );
    }
}

#[test]
fn an_endless_space_ends_at_the_timeout() {
    let children = |n: usize| [1, 2].map(|child| (n.wrapping_mul(3).wrapping_add(child), 1)).into();
    let binary_tree = Implicit::new(children, |_| false);
    let (model, limits) = (
        Model::new(binary_tree.graph()).parallel(),
        Limits::new().timeout(Duration::from_millis(20)),
    );
    for about in model.engines() {
        assert_eq!(
            model.solve(about.name, &limits).unwrap().outcome,
            Outcome::Stopped(Stop::Timeout)
        );
        assert!(
            !about.can_explore
                || model.explore(about.name, &limits).unwrap().stopped == Some(Stop::Timeout)
        );
    }
    assert_eq!(model.check(&limits).unwrap().verdict(), Verdict::Stopped(Stop::Timeout));
}
