//! A `Model` answers every question, on any thread.

use serde_json::json;
use statesearch::engines::Algorithm;
use statesearch::questions::Count;
use statesearch::{About, Cost, Limits, Model, Observer, Outcome, Stop};

use crate::graphs::{AnyGraph, Rules};

/// Edges as their source, their target and their cost, from node 0 to node 3.
#[derive(Debug)]
struct Edges(Vec<(usize, usize, Cost)>);

impl Rules for Edges {
    fn starts(&self) -> Vec<usize> {
        vec![0]
    }

    fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize)) {
        let from_here = self.0.iter().enumerate().filter(|(_, edge)| edge.0 == node);
        from_here.for_each(|(step, edge)| emit(step, edge.1));
    }

    fn is_goal(&self, node: usize) -> bool {
        node == 3
    }

    fn cost(&self, step: usize) -> Cost {
        self.0[step].2
    }

    fn index_len(&self) -> usize {
        4
    }
}

/// Two ways that cost 3, and one that costs 7.
fn diamond() -> Model<AnyGraph> {
    let edges = Edges(vec![(0, 3, 7), (0, 1, 1), (1, 3, 2), (0, 2, 2), (2, 3, 1)]);
    Model::new(edges.graph()).heuristic("exact", |_, &node| [3, 2, 1, 0][node]).indexed()
}

#[test]
fn a_model_answers_every_question_with_its_chosen_heuristic() {
    let (mut model, limits) = (diamond(), Limits::new());
    model.use_heuristic("exact").unwrap();
    assert_eq!(model.distances(&limits).unwrap().get(&3), Some(3));
    assert_eq!(model.distances_to_goals(&limits).unwrap().get(&1), Some(2));
    let all = model.all_best(&limits).unwrap();
    assert_eq!((all.count::<u8>(), all.report.heuristic), (Count::Exactly(2), Some("exact")));
    let top = model.top(5, &limits).unwrap();
    assert_eq!(Vec::from_iter(top.solutions.iter().map(|one| one.cost)), [3, 3, 7]);
    let closest = model.closest(&limits.max_cost(2)).unwrap();
    assert_eq!(closest.report.outcome, Outcome::Stopped(Stop::MaxCost));
    assert_eq!((closest.path.unwrap().states, closest.estimate), (vec![0, 2], 1));
}

#[test]
fn a_model_is_built_on_one_thread_and_shared_by_others() {
    let model = std::thread::spawn(diamond).join().unwrap();
    std::thread::scope(|scope| {
        for engine in ["auto", "astar", "dense-astar"] {
            let model = &model;
            scope.spawn(move || {
                assert_eq!(model.solve(engine, &Limits::new()).unwrap().cost(), Some(3));
            });
        }
    });
}

#[test]
fn a_report_can_be_serialised() {
    let report = serde_json::to_value(diamond().solve("bfs", &Limits::new()).unwrap()).unwrap();
    assert_eq!(report["outcome"], json!({"solved": {"states": [0, 3], "moves": [0], "cost": 7}}));
    assert_eq!([&report["algorithm"], &report["guarantee"]], ["bfs", "fewest-moves"]);
}

#[test]
fn engines_are_listed_under_their_algorithms_and_found_by_name() {
    let engines = diamond().engines();
    let bfs = engines.iter().take_while(|about| about.algorithm == Algorithm::Bfs);
    assert_eq!(Vec::from_iter(bfs.map(|about| about.name)), ["bfs", "fast-bfs", "dense-bfs"]);
    for about in engines {
        assert_eq!(About::named(about.name), Some(about));
    }
}

#[test]
fn an_observer_is_told_each_cheaper_path() {
    struct Paths(Vec<Cost>);

    impl Observer<usize> for Paths {
        fn expanded(&mut self, _: &usize, _: statesearch::Level) {}

        fn reached(&mut self, &node: &usize, g: Cost) {
            self.0.extend((node == 3).then_some(g));
        }
    }

    for engine in ["dijkstra", "astar", "fast-astar", "dense-astar"] {
        let mut paths = Paths(Vec::new());
        diamond().solve_observed(engine, &Limits::new(), &mut paths).unwrap();
        // The last is the solution's.
        assert_eq!(paths.0, [7, 3, 3], "{engine}");
    }
}

#[test]
fn dense_astar_counts_nothing_twice_when_costs_outgrow_32_bits() {
    let model = Model::new(Edges(vec![(0, 1, 1), (1, 3, 5_000_000_000)]).graph()).indexed();
    let report = model.solve("dense-astar", &Limits::new().max_expanded(2)).unwrap();
    assert_eq!((report.cost(), report.stats.expanded), (Some(5_000_000_001), 2));
}
