//! Distances, all best solutions, the next best and the closest state, against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use pathfinding::prelude::{astar_bag_collect, dijkstra_all, yen};
use serde_json::json;
use statesearch::puzzles::hanoi::Hanoi;
use statesearch::questions::Count;
use statesearch::{Limits, Outcome, Puzzle, Search, Solution, Stop};

use crate::graphs::{Rules, Web};
use crate::plain::paths::{Path, from_start, nodes, random_web, solutions, to_goal};
use crate::support::{run, seeds};

fn webs() -> impl Iterator<Item = Web> {
    (0..seeds(600)).map(|seed| random_web(&mut Rng::with_seed(seed)))
}

fn path(solution: Solution<usize, usize>) -> Path {
    (solution.cost, solution.states[0], solution.moves)
}

#[test]
fn distances_are_the_least_costs_both_ways() {
    for (web, cap) in webs().zip([u64::MAX, 2].into_iter().cycle()) {
        let graph = web.clone().graph();
        let search = || Search::new(&graph).limits(&Limits::new().max_cost(cap));
        let (out, back) = (search().distances().unwrap(), search().distances_to_goals().unwrap());
        let mut is_cut: bool = false;
        for node in 0..web.estimates.len() {
            let there: Option<u64> = from_start(&web, node);
            is_cut |= there > Some(cap);
            let expected = [there, there.and(to_goal(&web, node))].map(|d| d.filter(|&d| d <= cap));
            assert_eq!([out.get(&node), back.get(&node)], expected, "{web:?}");
            let [to, from] = [&out, &back].map(|all| all.path(&node).unwrap());
            assert_eq!([&to, &from].map(|path| path.as_ref().map(|path| path.cost)), expected);
            assert!(to.is_none_or(|path| path.states.last() == Some(&node)));
            assert!(from.is_none_or(|path| web.goals.contains(path.states.last().unwrap())));
        }
        assert_eq!(out.stopped, is_cut.then_some(Stop::MaxCost));
        assert!(out.iter().map(|(_, cost)| cost).is_sorted());
        assert!(back.iter().map(|(_, cost)| cost).is_sorted());
    }
}

#[test]
fn all_best_are_counted_marked_and_listed() {
    let (mut infinite, mut several) = (0, 0);
    for web in webs() {
        let least: Option<u64> = solutions(&web, 1, u64::MAX).first().map(|best| best.0);
        let [simple, looping] = [1, 2].map(|visits| solutions(&web, visits, least.unwrap_or(0)));
        let graph = web.clone().graph();
        let all = Search::new(&graph).all_best().unwrap();
        assert_eq!(all.report.cost(), least);
        let count = if looping == simple { Count::Exactly(simple.len()) } else { Count::Infinite };
        assert_eq!(all.count(), count, "{web:?}");
        let on_any: BTreeSet<usize> = looping.iter().flat_map(|path| nodes(&web, path)).collect();
        assert_eq!(all.states().len(), on_any.len(), "{web:?}");
        assert_eq!(BTreeSet::from_iter(all.states().copied()), on_any);
        let mut listed: Vec<Path> = all.solutions().map(|one| path(one.unwrap())).collect();
        listed.sort();
        assert_eq!(listed, simple, "{web:?}");
        infinite += usize::from(count == Count::Infinite);
        several += usize::from(simple.len() > 1);
    }
    assert!(infinite > 10 && several > 30, "{infinite} {several}");
}

#[test]
fn the_top_are_the_cheapest_that_repeat_no_state() {
    for (web, k) in webs().zip([1, 2, 3, 7, 1000].into_iter().cycle()) {
        for cap in [u64::MAX, 3 * web.unit] {
            let all: Vec<Path> = solutions(&web, 1, cap);
            let ranking = Search::new(&web.clone().graph())
                .limits(&Limits::new().max_cost(cap))
                .top(k)
                .unwrap();
            let found: Vec<Path> = ranking.solutions.into_iter().map(path).collect();
            let costs = |paths: &[Path]| Vec::from_iter(paths.iter().take(k).map(|path| path.0));
            assert_eq!((costs(&found), found.len()), (costs(&all), k.min(all.len())), "{web:?}");
            assert_eq!(BTreeSet::from_iter(&found).len(), found.len());
            assert!(found.iter().all(|path| all.contains(path)));
            let is_cut: bool = found.len() < k.min(solutions(&web, 1, u64::MAX).len());
            assert!(!is_cut || ranking.stopped == Some(Stop::MaxCost));
        }
    }
}

#[test]
fn the_closest_state_has_the_least_estimate_within_reach() {
    for (web, cap) in webs().zip([u64::MAX, 1].into_iter().cycle()) {
        let closest = Search::new(&web.clone().graph())
            .limits(&Limits::new().max_cost(cap))
            .closest()
            .unwrap();
        let least: Option<u64> = solutions(&web, 1, cap).first().map(|best| best.0);
        assert_eq!(closest.report.cost(), least);
        let reached = (0..web.estimates.len()).filter_map(|node| {
            Some((web.estimates[node], from_start(&web, node).filter(|&cost| cost <= cap)?))
        });
        let found = closest.path.map(|path| (closest.estimate, path.cost));
        assert_eq!(found, reached.min().filter(|_| least.is_none()), "{web:?}");
    }
}

#[test]
fn pathfinding_agrees_on_a_weighted_grid() {
    const SIDE: usize = 40;
    let mut random = Rng::with_seed(7);
    let tolls: Vec<u64> = (0..SIDE * SIDE).map(|_| random.u64(1..4)).collect();
    let moves = |&at: &usize| {
        let near = [at.wrapping_sub(SIDE), at + SIDE, at.wrapping_sub(1), at + 1].into_iter();
        let is_near = |&to: &usize| to < tolls.len() && (to % SIDE).abs_diff(at % SIDE) < 2;
        Vec::from_iter(near.filter(is_near).map(|to| (to, tolls[to])))
    };
    let is_goal = |&at: &usize| at == tolls.len() - 1;
    let grid = Puzzle::weighted(0, moves, is_goal);

    let distances = Search::new(&grid).distances().unwrap();
    assert!(dijkstra_all(&0, moves).iter().all(|(at, &(_, cost))| distances.get(at) == Some(cost)));
    let all = Search::new(&grid).all_best().unwrap();
    let (bag, _) = astar_bag_collect(&0, moves, |_| 0, is_goal).unwrap();
    let ours = BTreeSet::from_iter(all.solutions().map(|solution| solution.unwrap().states));
    assert_eq!((all.count(), ours), (Count::Exactly(bag.len()), BTreeSet::from_iter(bag)));

    // On ties `yen` can take a dearer path too soon, so here no two paths cost the same.
    let tolls: Vec<u64> = (0..SIDE * SIDE).map(|_| random.u64(1..1 << 40)).collect();
    let moves = |at: &usize| Vec::from_iter(moves(at).into_iter().map(|(to, _)| (to, tolls[to])));
    let near = Puzzle::weighted(0, moves, |&at| at == 3 * SIDE + 3);
    let ours = Search::new(&near).top(40).unwrap().solutions.into_iter().map(|one| one.cost);
    assert!(
        ours.eq(yen(&0, moves, |&at| at == 3 * SIDE + 3, 40).into_iter().map(|(_, cost)| cost))
    );
}

/// OEIS A143807.
#[test]
fn small_towers_have_the_published_numbers_of_solutions() {
    for (discs, count) in (1..).zip([1_u64, 2, 2, 22, 40, 18, 2468]) {
        let hanoi = Hanoi::new(discs, 4).unwrap();
        assert_eq!(Search::new(&hanoi).all_best().unwrap().count(), Count::Exactly(count));
    }
}

#[test]
fn a_count_is_exact_or_says_that_it_does_not_fit() {
    let open: String =
        format!("S{}E", vec![".".repeat(100); 100].join("\n").get(1..10098).unwrap());
    // C(198, 99).
    let expected = "22750883079422934966181954039568885395604168260154104734000\n";
    assert_eq!(run("grid --all-best --format judge", open).out, expected);
    let doubling = Puzzle::new(0, |&n: &u8| [n + 1, n + 1], |&n| n == 8);
    let all = Search::new(&doubling).all_best().unwrap();
    assert_eq!((all.count::<u8>(), all.count::<u16>()), (Count::TooMany, Count::Exactly(256)));
}

#[test]
fn limits_stop_every_question_on_endless_states() {
    let endless = Puzzle::new(0, |&n: &i64| [n + 1, n - 1], |_| false).heuristic(|n| n.abs_diff(7));
    let search = || Search::new(&endless).limits(&Limits::new().max_expanded(50));
    let stopped: Outcome<i64, _> = Outcome::Stopped(Stop::MaxExpanded);
    let distances = search().distances().unwrap();
    assert_eq!(distances.stopped, Some(Stop::MaxExpanded));
    assert!(
        distances.iter().len() >= 50 && distances.iter().all(|(n, cost)| cost == n.unsigned_abs())
    );
    assert_eq!(search().distances_to_goals().unwrap().iter().len(), 0);
    assert_eq!(search().all_best().unwrap().report.outcome, stopped);
    assert_eq!(search().top(2).unwrap().stopped, Some(Stop::MaxExpanded));
    let closest = search().closest().unwrap();
    assert_eq!((closest.report.outcome, closest.path.unwrap().cost), (stopped, 7));
}

#[test]
fn the_command_line_asks_each_question() {
    let graph = "start A\ngoal C\nedge A B 1.5\nedge A B 1.5\nedge B C 1\nedge A C 4\n";
    let ask = |flags: &str| run(&format!("graph --format json {flags} -"), graph);
    let distances = json!([{"state": "A", "cost": 0}, {"state": "B", "cost": 1.5}, {"state": "C", "cost": 2.5}]);
    assert_eq!(ask("--distances").json()[0]["distances"], distances);
    let all = &ask("--all-best").json()[0];
    assert_eq!(
        [&all["cost"], &all["solutions"], &all["states_on_best"]],
        [&json!(2.5), &json!("2"), &json!(3)]
    );
    let ranked = |flags: &str| {
        json!(Vec::from_iter(
            ask(flags).json().iter().map(|one| [one["rank"].clone(), one["cost"].clone()])
        ))
    };
    assert_eq!(ranked("--top 5"), json!([[1, 2.5], [2, 2.5], [3, 4]]));
    assert_eq!(ranked("--top 5 --max-cost 2.5"), json!([[1, 2.5], [2, 2.5]]));

    for flags in ["", "--all-best", "--top 2", "--closest", "--algo bfs"] {
        let capped = ask(&format!("--max-cost 2.499 {flags}"));
        assert_eq!(
            (capped.status, &capped.json()[0]["reason"]),
            (3, &json!("max-cost")),
            "{flags}"
        );
        let judged = run(&format!("graph --format judge --max-cost 2 {flags}"), graph);
        assert_eq!((judged.status, &*judged.out), (0, "-1\n"), "{flags}");
    }
    assert_eq!(
        run("graph --format judge --all-best", format!("{graph}link B D 0")).out,
        "infinite\n"
    );
    let walled = run("grid --closest --format json -", "S..#E").json().remove(0);
    assert_eq!(
        [&walled["status"], &walled["closest_moves"]],
        [&json!("unsolvable"), &json!(["R", "R"])]
    );
    assert!(run("grid --distances -", "S.#\n..E").out.starts_with("0 1 #\n1 2 3\n"));
    assert_eq!(run("graph --distances --all-best", "").status, 2);
}
