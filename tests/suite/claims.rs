//! A report claims only what holds, and names what ran.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use statesearch::engines::{AStar, Dijkstra};
use statesearch::puzzles::graph::Graph;
use statesearch::{
    Cost, Guarantee, Level, Limits, Model, Outcome, Puzzle, Search, Stepper, Stop, solve,
};

use crate::graphs::{Implicit, Rules, Web};
use crate::plain::paths::{from_start, random_web, solutions, to_goal};
use crate::support::{PROGRAM, run, seeds};

const OVERESTIMATE: &str = include_str!("../../examples/samples/overestimate.txt");

fn least_cost(web: &Web) -> Option<Cost> {
    web.goals.iter().filter_map(|&goal| from_start(web, goal)).min()
}

#[test]
fn a_graphs_estimates_are_tested_exactly() {
    for seed in 0..seeds(150) {
        let mut random = Rng::with_seed(seed);
        let web = random_web(&mut random);
        let (mut text, mut is_too_high) = (String::new(), false);
        web.edges.iter().for_each(|(a, b, cost)| text += &format!("edge n{a} n{b} {cost}\n"));
        web.starts.iter().for_each(|node| text += &format!("start n{node}\n"));
        web.goals.iter().for_each(|node| text += &format!("goal n{node}\n"));
        for node in 0..web.estimates.len() {
            let (h, rest) = (random.u64(..8).saturating_sub(3), to_goal(&web, node));
            let h = if random.u8(..30) == 0 { Cost::MAX } else { h };
            let written = if h == Cost::MAX { "inf".into() } else { h.to_string() };
            text += &format!("edge n{node} n{node} 1\nh n{node} {written}\n");
            is_too_high |= from_start(&web, node).is_some() && rest.is_some_and(|rest| h > rest);
        }
        let Ok(graph) = Graph::parse(&text) else { continue };
        let (least, cap) = (least_cost(&web), random.u64(..6));
        let bare = solve(&graph, &AStar).unwrap();
        let model = graph.model();
        let named = ["fast-astar", "beam"].map(|name| model.solve(name, &Limits::new()).unwrap());
        for report in named.iter().chain([&bare]) {
            assert_eq!(report.cost().is_some(), least.is_some(), "{text}");
            if report.engine != "capped-bfs" {
                assert_eq!(report.guarantee == Guarantee::None, is_too_high, "{text}");
            }
            assert!(report.guarantee != Guarantee::LeastCost || report.cost() == least, "{text}");
        }
        let capped = model.solve("astar", &Limits::new().max_cost(cap)).unwrap();
        assert_eq!(capped.cost().is_some(), least.is_some_and(|least| least <= cap), "{text}");
    }
}

#[test]
fn the_command_line_promises_nothing_on_estimates_that_are_too_high() {
    for engine in ["astar", "beam"] {
        let text = run(&format!("graph --algo {engine}"), OVERESTIMATE).out;
        assert!(
            text.contains("11 (may not be the least, as the heuristic overestimates)"),
            "{text}"
        );
    }
    assert_eq!(run("graph --algo astar --max-cost 8 --format judge", OVERESTIMATE).out, "7\n");
}

#[test]
fn an_overestimate_on_the_path_ends_the_claim_of_any_model() {
    let web = |estimates: [Cost; 3]| Web {
        edges: vec![(0, 2, 11), (0, 1, 1), (1, 2, 6)],
        starts: vec![0],
        goals: vec![2],
        estimates: estimates.into(),
        ..Web::default()
    };
    let limits = Limits::new();
    for (estimates, promise) in [([36, 16, 0], Guarantee::None), ([7, 6, 0], Guarantee::LeastCost)]
    {
        let mut swapped = web([0; 3]).model().heuristic("other", move |_, &node| estimates[node]);
        swapped.use_heuristic("other").unwrap();
        for model in [web(estimates).model(), swapped] {
            for engine in ["auto", "astar", "fast-astar", "idastar", "beam"] {
                assert_eq!(model.solve(engine, &limits).unwrap().guarantee, promise, "{engine}");
            }
            assert_eq!(model.all_best(&limits).unwrap().report.guarantee, promise);
            assert_eq!(model.top(1, &limits).unwrap().guarantee, promise);
            assert_eq!(model.solve("dijkstra", &limits).unwrap().guarantee, Guarantee::LeastCost);
        }
    }
}

#[test]
fn the_closest_state_of_a_stopped_search_says_so() {
    let board = "8 6 7\n2 5 4\n1 0 3\n";
    let ran = run("tiles --closest --max-expanded 10", board);
    assert!(
        ran.out.contains("stopped (max-expanded)") && ran.out.contains("so far"),
        "{}",
        ran.out
    );
    assert_eq!(ran.status, 3);
}

#[test]
fn a_stand_in_is_named() {
    let words = "graph --max-cost 8 --algo dfs,bfs,iddfs,bidirectional";
    let lines = run(&format!("{words} --format json"), OVERESTIMATE).json();
    assert!(lines.len() == 4 && lines.iter().all(|line| line["algo"] == "capped-bfs"));
    assert!(run(words, OVERESTIMATE).out.contains("capped-bfs ran because"));
}

#[test]
fn a_stepping_bfs_advances_under_a_cap_to_the_fewest_moves_that_fit() {
    for seed in 0..seeds(300) {
        let (web, cap) = (random_web(&mut Rng::with_seed(seed)), seed % 6);
        let within = solutions(&web, 1, cap).into_iter();
        let fewest = within.map(|path| path.2.len()).min();
        let (graph, mut stepper) = (web.graph(), Stepper::bfs());
        let limits = Limits::new().max_cost(cap).max_expanded(1);
        let mut steps =
            (0..1000).map(|_| Search::new(&graph).limits(&limits).resume(&mut stepper).unwrap());
        let last = steps.find(|report| report.outcome != Outcome::Stopped(Stop::MaxExpanded));
        assert_eq!(last.unwrap().solution().map(|found| found.moves.len()), fewest, "{graph:?}");
    }
}

#[test]
fn closures_take_any_integer_cost() {
    let small = Puzzle::weighted(0_u8, |&n| [(n + 1, 200_u8)], |&n| n == 3).heuristic(|_| -5_i64);
    assert_eq!(solve(&small, &Dijkstra).unwrap().cost(), Some(600));
    assert_eq!(statesearch::Problem::heuristic(&small, &0), 0);
}

#[test]
#[should_panic(expected = "a move's cost must be from 0")]
fn a_negative_cost_is_never_searched() {
    let _ = solve(&Puzzle::weighted(0_u8, |&n| [(n + 1, -1)], |&n| n == 3), &Dijkstra);
}

#[test]
fn a_proof_is_paused_and_not_begun_again() {
    // No proof can end: moves along an endless line are almost free, and the goal is three dear steps away.
    let steps = |n: usize| vec![(n.wrapping_add(1), 1 << 40), (n.wrapping_add(4), 1)];
    let blind = Implicit::new(steps, |n| n % 4 == 3);
    let model = Model::new(Implicit { heuristic: |n| 3 - n as Cost % 4, ..blind }.graph());
    let (mut proof, mut has_looked) = (Vec::new(), false);
    let mut observer = |_: &usize, level: Level| {
        // It is slow enough for the tables to stay small. A priority of 3 or less is greedy's.
        std::thread::sleep(Duration::from_micros(200));
        has_looked |= matches!(level, Level::Depth(_));
        if let Level::Priority(f @ 4..) = level {
            proof.push((f, has_looked));
        }
    };
    let limits = Limits::new().timeout(Duration::from_secs(2));
    let report = model.solve_observed("auto", &limits, &mut observer).unwrap();
    assert_eq!(report.best.unwrap().cost, 3 << 40);
    assert!(proof.is_sorted_by(|a, b| a.0 < b.0) && !proof[0].1 && proof[proof.len() - 1].1);
}

#[test]
fn a_search_that_may_never_end_says_so_while_it_runs() {
    let maze = tempfile::NamedTempFile::new().unwrap();
    let rows = "S......\n.......\n.......\n.......\n.......\n.....##\n.....#E\n";
    std::fs::write(maze.path(), rows).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["grid", "--algo", "idastar"]).arg(maze.path());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let has_warned = notes.any(|note| note.contains("may never end"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_warned);
}

#[test]
fn checking_a_star_generates_a_few_moves_for_each_edge() {
    static MOVES: AtomicUsize = AtomicUsize::new(0);

    #[derive(Debug)]
    struct Star(usize);

    impl Rules for Star {
        fn starts(&self) -> Vec<usize> {
            vec![0]
        }

        fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize)) {
            let ends = if node == 0 { 1..self.0 + 1 } else { 0..1 };
            MOVES.fetch_add(ends.len(), Relaxed);
            ends.for_each(|end| emit(0, end));
        }

        fn is_goal(&self, node: usize) -> bool {
            node == 1
        }

        fn can_undo_moves(&self) -> bool {
            true
        }

        fn goals(&self) -> Box<dyn Iterator<Item = usize> + '_> {
            Box::new([1].into_iter())
        }
    }

    let model = Model::new(Star(1000).graph()).reversible().in_place();
    assert!(model.check(&Limits::new()).unwrap().passed());
    assert!(MOVES.load(Relaxed) < 50 * 1000, "{MOVES:?}");
}

#[test]
fn solutions_through_a_hub_are_ranked_and_played() {
    // A hundred ways to node 101, some of them twice, and then two ways on.
    let out = (1..=100).chain(1..=5).map(|node| (0, node, node as Cost % 7));
    let edges =
        out.chain((1..=100).map(|node| (node, 101, 1))).chain([(101, 102, 1), (101, 102, 3)]);
    let (starts, goals, estimates) = (vec![0], vec![102], vec![0; 103]);
    let web = Web { edges: edges.collect(), starts, goals, estimates, ..Web::default() };
    let mut expected = solutions(&web, 1, Cost::MAX);
    let ranking = web.model().top(1000, &Limits::new()).unwrap().solutions;
    assert!(ranking.is_sorted_by_key(|one| one.cost));
    let mut found = Vec::from_iter(ranking.into_iter().map(|one| (one.cost, 0, one.moves)));
    found.sort();
    expected.sort();
    assert_eq!((found.len(), found), (210, expected));
}

/// The test runs itself again under `ulimit`, which brings the default down to a size that it can fill.
#[cfg(target_os = "linux")]
#[test]
fn an_endless_search_stops_at_the_default_memory_limit() {
    const IS_LIMITED: &str = "STATESEARCH_TEST_IS_LIMITED";
    if std::env::var_os(IS_LIMITED).is_some() {
        let grow = |(n, load): &(u64, Vec<u8>)| [(n + 1, load.clone())];
        let endless = Puzzle::new((0, vec![1; 4096]), grow, |_| false);
        let report = solve(&endless, &Dijkstra).unwrap();
        return assert_eq!(report.outcome, Outcome::Stopped(Stop::MaxMemory));
    }
    let name = "claims::an_endless_search_stops_at_the_default_memory_limit";
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 800000 && exec \"$0\" --exact \"$1\""]);
    let output = command
        .arg(std::env::current_exe().unwrap())
        .arg(name)
        .env(IS_LIMITED, "1")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn auto_gives_no_reason_for_a_search_that_did_not_run() {
    assert!(run("tiles", "1 2 3\n4 5 6\n8 7 0\n").out.contains("so no search is needed"));
    assert!(!run("tiles", "1 2 3\n4 5 6\n7 0 8\n").out.contains("so no search is needed"));
}
