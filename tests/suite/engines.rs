//! What every engine must get right on any problem.

use std::collections::HashSet;

use fastrand::Rng;
use statesearch::board::{Board, Position};
use statesearch::engines::{Bfs, DenseAStar, DenseBfs, FastAStar};
use statesearch::puzzles::{graph::Graph, hanoi::Hanoi, robot::Robot};
use statesearch::{
    About, Cost, DEAD_END, Engine, Error, Found, Guarantee, Level, Limits, Model, Outcome, Run,
    Search, disagreement, solve,
};

use crate::graphs::{AnyGraph, Rules, Web};
use crate::plain;
use crate::support::{maze, seeds};

/// Compiled here, outside the crate, so it can use nothing private.
#[path = "../../src/engines/jps.rs"]
mod outside_jps;

/// From node 0 to the last one.
fn web(edges: &[(usize, usize, Cost)], estimates: &[Cost]) -> Web {
    Web {
        edges: edges.to_vec(),
        starts: vec![0],
        goals: vec![estimates.len() - 1],
        estimates: estimates.to_vec(),
        unit: 1,
    }
}

fn assert_least_cost(web: Web, least: Cost) {
    let model = web.model();
    for about in model.engines() {
        let cost = model.solve(about.name, &Limits::new()).unwrap().cost().unwrap();
        assert!(
            cost == least || (cost > least && about.guarantee != Guarantee::LeastCost),
            "{} gives {cost}",
            about.name
        );
    }
}

#[test]
fn an_inconsistent_heuristic_needs_reopening() {
    assert_least_cost(
        web(&[(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)], &[9, 6, 0, 0]),
        9,
    );
}

#[test]
fn a_free_loop_ends() {
    assert_least_cost(web(&[(0, 1, 1), (1, 1, 0), (1, 2, 1)], &[0; 3]), 2);
}

#[test]
fn a_direct_edge_wins_or_loses_on_cost_alone() {
    assert_least_cost(web(&[(0, 1, 6), (1, 2, 6), (0, 2, 10)], &[0; 3]), 10);
    assert_least_cost(web(&[(0, 2, 10), (0, 1, 1), (1, 2, 1)], &[0; 3]), 2);
}

#[test]
fn an_overestimate_off_the_path_misleads_astar_and_the_comparison_says_so() {
    let model = web(&[(0, 2, 11), (0, 1, 1), (1, 2, 6)], &[0, 16, 0]).model();
    for informed in ["astar", "fast-astar", "dense-astar"] {
        let reports = ["dijkstra", informed].map(|name| model.solve(name, &Limits::new()).unwrap());
        assert_eq!([reports[0].cost(), reports[1].cost()], [Some(7), Some(11)]);
        assert!(disagreement(&reports).unwrap().starts_with(informed));
        assert_eq!(disagreement(&reports[..1]), None);
    }
}

#[test]
fn a_heuristic_that_is_too_high_never_hides_a_goal() {
    let chain = [(0, 1, 1), (1, 2, 1), (2, 3, 1)];
    let with_way_back = [(0, 1, 1), (1, 0, 1), (1, 2, 1), (2, 1, 1), (2, 3, 1), (3, 2, 1)];
    for edges in [&chain[..], &with_way_back] {
        for estimates in [[4, 3, 2, 1], [0, 0, 0, 9], [7; 4]] {
            let model = web(edges, &estimates).model();
            for about in model.engines() {
                let report = model.solve(about.name, &Limits::new().max_expanded(10_000)).unwrap();
                assert!(report.cost().is_some(), "{} with {estimates:?}", about.name);
            }
        }
    }
}

/// `fast-astar` looks states up in batches once it holds 32,768 of them.
#[test]
fn batched_astar_reopens_states() {
    /// A square with random tolls, and estimates that are admissible but not consistent.
    #[derive(Debug)]
    struct Tolls(Vec<Cost>);
    const SIDE: usize = 200;

    fn roads(node: usize) -> impl Iterator<Item = (usize, Cost)> {
        let (row, column) = (node / SIDE, node % SIDE);
        let ends = [(row + 1, column), (row, column + 1), (row + 1, column + 1)];
        let mut random = Rng::with_seed(node as u64);
        let inside = ends.into_iter().filter(|&(row, column)| row.max(column) < SIDE);
        inside.map(move |(row, column)| (row * SIDE + column, random.u64(1..10)))
    }

    impl Rules for Tolls {
        fn starts(&self) -> Vec<usize> {
            vec![0]
        }

        fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize)) {
            roads(node).for_each(|(next, toll)| emit(toll as usize, next));
        }

        fn is_goal(&self, node: usize) -> bool {
            node == SIDE * SIDE - 1
        }

        fn cost(&self, toll: usize) -> Cost {
            toll as Cost
        }

        fn heuristic(&self, node: usize) -> Cost {
            self.0[node]
        }
    }

    // Every road leads to a higher number, so one pass gives the true distances.
    let mut distances = vec![0; SIDE * SIDE];
    for node in (0..SIDE * SIDE - 1).rev() {
        distances[node] = roads(node).map(|(next, toll)| toll + distances[next]).min().unwrap();
    }
    let mut random = Rng::with_seed(1);
    let tolls = Tolls(distances.iter().map(|&distance| distance.min(random.u64(..12))).collect());
    let (mut closed, mut reopened_late) = (HashSet::new(), 0);
    let mut watch = |&node: &usize, _: Level| {
        reopened_late += usize::from(!closed.insert(node) && closed.len() > 1 << 15);
    };
    let report = Search::new(&tolls.graph()).observer(&mut watch).solve(&FastAStar).unwrap();
    assert_eq!(report.cost(), Some(distances[0]));
    assert!(reopened_late > 50, "{reopened_late} of {}", closed.len());
}

#[test]
fn an_overflow_is_an_error_and_never_a_bargain() {
    let huge = Cost::MAX / 2 + 5;
    let model = web(&[(0, 1, huge), (1, 2, huge)], &[0; 3]).model();
    for about in model.engines() {
        assert_eq!(
            model.solve(about.name, &Limits::new()).unwrap_err(),
            Error::Overflow,
            "{}",
            about.name
        );
    }
    let model = web(&[(0, 1, huge), (1, 2, huge), (0, 2, huge + 1)], &[0; 3]).model();
    for about in model.engines().iter().filter(|about| about.guarantee == Guarantee::LeastCost) {
        assert_eq!(
            model.solve(about.name, &Limits::new()).unwrap().cost(),
            Some(huge + 1),
            "{}",
            about.name
        );
    }
}

#[test]
fn informed_engines_never_expand_a_dead_end() {
    let mut dead = web(&[(0, 1, 1), (1, 2, 1)], &[0, DEAD_END, 0, 0]);
    dead.edges.push((0, 2, 5));
    let model = dead.model();
    let dead_start = web(&[(0, 1, 1)], &[DEAD_END, 0, 0]).model();
    for about in model.engines().iter().filter(|about| about.is_informed) {
        assert_eq!(dead_start.solve(about.name, &Limits::new()).unwrap().stats.expanded, 0);
        let mut watch = |node: &usize, _: Level| assert_ne!(*node, 1, "{}", about.name);
        assert_eq!(
            model.solve_observed(about.name, &Limits::new(), &mut watch).unwrap().outcome,
            Outcome::Unsolvable
        );
    }
}

/// Several starts or none, many goals, free moves and cycles, parallel edges, costs of every size,
/// and estimates that are admissible but seldom consistent.
#[test]
fn random_weighted_graphs() {
    for seed in 0..seeds(1000) {
        let mut random = Rng::with_seed(seed);
        let (nodes, (most, unit)) = (
            random.usize(1..10),
            [(3, 1), (200, 1), (3000, 1000), (1 << 32, 1), (1 << 34, 1 << 32)][seed as usize % 5],
        );
        let edges: Vec<_> = (0..random.usize(..3 * nodes))
            .map(|_| {
                (
                    random.usize(..nodes),
                    random.usize(..nodes),
                    random.u64(..most) * random.u64(..6).min(1),
                )
            })
            .collect();
        let mut some = || {
            Vec::from_iter(
                (0..random.usize(..4).max(seed as usize % 7).min(3)).map(|_| random.usize(..nodes)),
            )
        };
        let (starts, goals) = (some(), some());
        let distance = |from: Vec<usize>, weigh: fn(Cost) -> Cost| {
            let moves = |node: &usize| {
                edges
                    .iter()
                    .filter(|edge| edge.0 == *node)
                    .map(|edge| (edge.1, weigh(edge.2)))
                    .collect()
            };
            plain::cheapest(from, moves, |node| goals.contains(node))
        };
        let estimate = |node| {
            distance(vec![node], |cost| cost)
                .map_or([0, most, DEAD_END][node % 3], |true_cost| random.u64(..=true_cost))
        };
        let estimates = (0..nodes).map(estimate).collect();
        let (least, fewest) =
            (distance(starts.clone(), |cost| cost), distance(starts.clone(), |_| 1));
        let model = Web { edges, starts, goals, estimates, unit }.model();
        for about in model.engines() {
            let report = model.solve(about.name, &Limits::new().max_expanded(5000)).unwrap();
            let context = format!("{} on {:?}", about.name, model.problem());
            match (report.outcome, about.guarantee) {
                (Outcome::Stopped(_), _) => assert!(about.name.ends_with("idastar"), "{context}"),
                (Outcome::Unsolvable, _) => assert_eq!(least, None, "{context}"),
                (Outcome::Solved(found), Guarantee::LeastCost) => {
                    assert_eq!(Some(found.cost), least, "{context}")
                }
                (Outcome::Solved(found), Guarantee::FewestMoves) => {
                    assert_eq!(Some(found.moves.len() as u64), fewest, "{context}")
                }
                (Outcome::Solved(found), Guarantee::Bounded) => {
                    assert!(found.cost <= 2 * least.unwrap(), "{context}")
                }
                (Outcome::Solved(found), _) => assert!(found.cost >= least.unwrap(), "{context}"),
            }
        }
        assert!(model.check(&Limits::new()).unwrap().passed(), "{:?}", model.problem());
    }
}

#[test]
fn counters_and_observers_mean_the_same_in_every_engine() {
    // The goal is walled off. On the open 3x4 part are 9 + 8 poses, and each 2x2 square allows 8 pivots.
    let model = Robot::parse("00001\n00001\n00001\n11110").unwrap().model();
    let (poses, slides, pivots) = (9 + 8, 2 * (6 + 6) + 2 * (6 + 4), 8 * 6);
    for about in model.engines().iter().filter(|about| {
        let is_two_ended = ["bidirectional", "fast-bidirectional"].contains(&about.name);
        !is_two_ended && !crate::agreement::DEEPENING.contains(&about.name)
    }) {
        let mut seen = 0;
        let stats = model
            .solve_observed(about.name, &Limits::new(), &mut |_: &_, _: Level| seen += 1)
            .unwrap()
            .stats;
        assert_eq!(seen, stats.expanded, "{}", about.name);
        assert!(stats.stored.is_none_or(|stored| stored == poses), "{}", about.name);
        if !["weighted-astar", "beam"].contains(&about.name) {
            assert_eq!(
                (stats.expanded, stats.generated),
                (poses, slides + pivots),
                "{}",
                about.name
            );
        }
    }
}

#[test]
fn every_explorer_counts_the_same_depths_at_any_thread_count() {
    let (tower, robot) = (
        Hanoi::new(8, 4).unwrap().model(),
        Robot::parse(&format!("{}\n", "0".repeat(700)).repeat(100)).unwrap().model(),
    );
    let (by_tower, by_robot) = (
        tower.explore("bfs", &Limits::new()).unwrap(),
        robot.explore("bfs", &Limits::new()).unwrap(),
    );
    assert_eq!((by_tower.states(), by_robot.states()), (1 << 16, 100 * 699 + 99 * 700));
    let path = tower.solve("par-bfs", &Limits::new().threads(1)).unwrap().outcome;
    for (engine, threads) in
        [("fast-bfs", 1), ("dense-bfs", 1), ("par-bfs", 1), ("par-bfs", 2), ("par-bfs", 5)]
    {
        let limits = Limits::new().threads(threads);
        assert_eq!(tower.explore(engine, &limits).unwrap().depths, by_tower.depths, "{engine}");
        assert_eq!(tower.solve("par-bfs", &limits).unwrap().outcome, path);
    }
    for engine in ["bit-bfs", "dense-bfs"] {
        assert_eq!(
            robot.explore(engine, &Limits::new()).unwrap().depths,
            by_robot.depths,
            "{engine}"
        );
    }
}

#[test]
fn a_state_may_have_any_number_of_successors() {
    let edges: Vec<_> =
        (1..400).flat_map(|spoke| [(0, spoke, 1), (spoke, spoke + 400, 1)]).collect();
    let model = web(&edges, &[0; 800]).model();
    for about in model.engines() {
        assert_eq!(
            model.solve(about.name, &Limits::new()).unwrap().cost(),
            Some(2),
            "{}",
            about.name
        );
        assert!(
            !about.can_explore
                || model.explore(about.name, &Limits::new()).unwrap().depths == [1, 399, 399]
        );
    }
}

#[test]
fn a_search_from_both_ends_stops_when_one_side_runs_dry() {
    let chain: Vec<_> = (0..500).map(|node| (node, node + 1, 1)).collect();
    let tree: Vec<_> = (1..500).map(|node| (node / 3, node, 1)).collect();
    for engine in ["bidirectional", "fast-bidirectional"] {
        for (edges, most) in [(&chain, 600), (&tree, 10)] {
            let report = web(edges, &[0; 502]).model().solve(engine, &Limits::new()).unwrap();
            assert!(report.outcome == Outcome::Unsolvable && report.stats.expanded < most);
        }
    }
}

#[test]
fn bfs_promises_the_least_cost_only_on_equal_costs() {
    for (cost, guarantee) in [(2, Guarantee::LeastCost), (3, Guarantee::FewestMoves)] {
        let graph = Graph::parse(&format!("start a\ngoal c\nedge a b 2\nedge b c {cost}")).unwrap();
        assert_eq!(solve(&graph, &Bfs).unwrap().guarantee, guarantee);
    }
}

/// An engine that returns whatever path it was given.
struct Claim(Vec<usize>);

impl Engine<AnyGraph> for Claim {
    fn about(&self) -> About {
        About::new("claim", Guarantee::None, "tests")
    }

    fn search(&self, _: &AnyGraph, _: &mut Run<'_, usize>) -> Found<usize> {
        Ok(Some(self.0.clone()))
    }
}

#[test]
fn any_crates_engine_is_found_by_name_and_its_path_is_replayed() {
    let claim = |path: &[usize]| {
        Model::new(web(&[(0, 1, 9), (0, 1, 4), (1, 2, 1)], &[0; 3]).graph())
            .engine(Claim(path.to_vec()))
            .solve("claim", &Limits::new())
    };
    let honest = claim(&[0, 1, 2]).unwrap();
    assert_eq!((honest.cost(), &honest.solution().unwrap().moves[..]), (Some(5), &[1, 2][..]));
    for path in [&[0, 2][..], &[1, 2], &[0, 1], &[]] {
        assert!(matches!(claim(path), Err(Error::Broken { .. })), "{path:?}");
    }
    let maze = maze("S..\n.#.\n..E");
    assert_eq!(solve(&maze, &outside_jps::Jps).unwrap().solution().unwrap().moves.len(), 4);
}

#[test]
fn an_index_out_of_range_is_an_error() {
    let mut short = web(&[(0, 1, 1), (1, 900, 1)], &[0; 3]);
    short.goals = vec![900];
    let short = short.graph();
    assert!(matches!(solve(&short, &DenseBfs), Err(Error::Broken { .. })));
    assert!(matches!(solve(&short, &DenseAStar), Err(Error::Broken { .. })));
}

#[test]
fn cells_and_positions_match_on_the_largest_boards() {
    for columns in [1, 61, 4093, Board::MAX_SIDE] {
        let board = Board::new(Board::MAX_SIDE, columns, |_| true);
        for row in 0..board.rows() {
            for at in [Position::new(row, 0), Position::new(row, columns - 1)] {
                assert_eq!(board.position(board.cell(at)), at);
            }
        }
    }
}

#[test]
fn auto_gives_up_on_astar_where_the_heuristic_does_not_help() {
    let solve = |is_wall: fn(usize, usize) -> bool| {
        let row = |row| {
            String::from_iter((0..302).map(|column| ['0', '1'][usize::from(is_wall(row, column))]))
        };
        let model = Robot::parse(&Vec::from_iter((0..302).map(row)).join("\n")).unwrap().model();
        let [auto, bfs] = ["auto", "bfs"].map(|name| model.solve(name, &Limits::new()).unwrap());
        assert_eq!(auto.cost(), bfs.cost());
        auto.engine
    };
    assert_eq!(solve(|_, _| false), "dense-astar");
    assert_eq!(solve(|row, _| row == 150), "bit-bfs");
    assert_eq!(
        solve(|row, column| row % 3 == 2 && [column < 300, column > 1][row % 2]),
        "dense-bfs"
    );
}
