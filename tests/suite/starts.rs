//! Several starts, which `pathfinding`'s algorithms are given as one.

use std::collections::BTreeSet;

use fastrand::Rng;
use statesearch::{Cost, DEAD_END, Guarantee, Level, Limits, Outcome};

use crate::graphs::Web;
use crate::plain;
use crate::support::seeds;

const NODES: usize = 9;

/// The least of what `length` makes of the edges' costs, from any of `starts` to any of `ends`.
fn least(web: &Web, starts: &[usize], ends: &[usize], length: fn(Cost) -> Cost) -> Option<Cost> {
    let from = |&node: &usize| {
        let edges = web.edges.iter().filter(|edge| edge.0 == node);
        edges.map(|&(_, to, cost)| (to, length(cost))).collect()
    };
    plain::cheapest(starts.to_vec(), from, |node| ends.contains(node))
}

/// Its starts may be none, repeated, goals, dead ends or each other's successors.
fn random_web(seed: u64) -> Web {
    let mut random = Rng::with_seed(seed);
    let mut web = Web {
        edges: (0..13)
            .map(|_| (random.usize(..NODES), random.usize(..NODES), random.u64(..9)))
            .collect(),
        starts: (0..random.usize(..5)).map(|_| random.usize(..NODES)).collect(),
        goals: vec![NODES - 1],
        ..Web::default()
    };
    for node in 0..NODES {
        let rest: Option<Cost> = least(&web, &[node], &web.goals, |cost| cost);
        let lost: Cost = if random.bool() { DEAD_END } else { random.u64(..30) };
        web.estimates.push(rest.map_or(lost, |rest| random.u64(rest / 2..=rest)));
    }
    web
}

#[test]
fn every_engine_keeps_its_promise_at_every_limit() {
    for web in (0..seeds(300)).map(random_web) {
        let cost: Option<Cost> = least(&web, &web.starts, &web.goals, |cost| cost);
        let moves: Option<u64> = least(&web, &web.starts, &web.goals, |_| 1);
        let model = web.clone().model();
        for (about, most) in
            model.engines().into_iter().flat_map(|a| [0, 1, 2, 4, 9999].map(|most| (a, most)))
        {
            let report = model.solve(about.name, &Limits::new().max_expanded(most)).unwrap();
            let is_right: bool = match (&report.outcome, about.guarantee) {
                (Outcome::Stopped(_), _) => {
                    let may_loop: bool = crate::agreement::DEEPENING.contains(&about.name);
                    (most < 9999 || may_loop) && cost.is_none_or(|cost| report.bound <= Some(cost))
                }
                (Outcome::Unsolvable, _) => cost.is_none(),
                (Outcome::Solved(found), Guarantee::LeastCost) => Some(found.cost) == cost,
                (Outcome::Solved(found), Guarantee::FewestMoves) => {
                    Some(found.moves.len() as u64) == moves
                }
                (Outcome::Solved(_), _) => cost.is_some(),
            };
            assert!(is_right, "{report:?} within {most} expansions on {web:?}");
        }
    }
}

#[test]
fn bfs_meets_each_state_once_at_its_depth() {
    for mut web in (0..seeds(300)).map(random_web) {
        let depth_of = |node: usize| Some((least(&web, &web.starts, &[node], |_| 1)?, node));
        let expected: BTreeSet<(u64, usize)> = (0..NODES).filter_map(depth_of).collect();
        let layer = |depth: u64| expected.iter().filter(|state| state.0 == depth).count() as u64;
        let depths: Vec<u64> = (0..).map(layer).take_while(|&size| size > 0).collect();
        web.goals.clear();
        let (model, mut seen) = (web.clone().model(), Vec::new());
        assert_eq!(model.explore("bfs", &Limits::new()).unwrap().depths, depths, "{web:?}");

        let mut observer = |&node: &usize, level: Level| match level {
            Level::Depth(depth) => seen.push((depth, node)),
            other => panic!("{other:?} is no depth"),
        };
        model.solve_observed("bfs", &Limits::new(), &mut observer).unwrap();
        assert!(seen.is_sorted_by_key(|&(depth, _)| depth), "{seen:?} on {web:?}");
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter(expected), "{web:?}");
    }
}
