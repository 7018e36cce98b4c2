//! Distances and all best states, and the closure form, on a grid of a million tolls.

use std::collections::HashSet;
use std::path::Path;

use pathfinding::prelude::{astar_bag, dijkstra_all};
use statesearch::engines::FastAStar;
use statesearch::{Cost, Problem, Puzzle, Search, solve};

use crate::row::{Contestant, Group, Row, timed};

pub const GROUP: Group = Group { rows, prepare };

const SIDE: u32 = 1000;

/// Each row of cells has one more, with no toll, as a wall. So have the top and the bottom.
const WIDTH: u32 = SIDE + 1;
const START: u32 = WIDTH;
const GOAL: u32 = SIDE * WIDTH + SIDE - 1;

fn rows() -> Vec<Row> {
    vec![
        Row::new("tolls", "distances", "hand-dijkstra_all"),
        Row::new("tolls", "all-best", "hand-astar_bag"),
        Row::new("tolls", "closures", "struct"),
    ]
}

fn prepare(_: &str, who: &str, _: &Path) -> Contestant {
    let (grid, who) = (Tolls::new(), who.to_owned());
    let (is_goal, estimate) = (|&at: &u32| at == GOAL, |&at: &u32| manhattan(at));
    match &*who {
        "distances" => timed(move || {
            Search::new(&grid).distances().unwrap().iter().map(|(_, cost)| cost).sum::<Cost>()
                as f64
        }),
        "hand-dijkstra_all" => timed(move || {
            let all = dijkstra_all(&START, |&at| grid.steps(at));
            all.values().map(|&(_, cost)| Cost::from(cost)).sum::<Cost>() as f64
        }),
        "all-best" => timed(move || Search::new(&grid).all_best().unwrap().states().len() as f64),
        "hand-astar_bag" => timed(move || {
            let (paths, _) = astar_bag(&START, |&at| grid.steps(at), estimate, is_goal).unwrap();
            paths.flatten().collect::<HashSet<u32, rustc_hash::FxBuildHasher>>().len() as f64
        }),
        "struct" => timed(move || solve(&grid, &FastAStar).unwrap().cost().unwrap() as f64),
        _ => timed(move || {
            let puzzle = Puzzle::weighted(START, |&at| grid.steps(at), is_goal).heuristic(estimate);
            solve(&puzzle, &FastAStar).unwrap().cost().unwrap() as f64
        }),
    }
}

/// Entering a cell costs from 1 to 50. With a narrower range there are too many best paths for
/// `astar_bag` to list, and it has no other way to tell their states.
struct Tolls(Vec<u8>);

impl Tolls {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let is_inside = |at: u32| (START..=GOAL).contains(&at) && at % WIDTH < SIDE;
        Self(
            (0..(SIDE + 2) * WIDTH)
                .map(|at| if is_inside(at) { random.u8(1..=50) } else { 0 })
                .collect(),
        )
    }

    #[inline]
    fn steps(&self, at: u32) -> impl Iterator<Item = (u32, u32)> {
        let near = [at - WIDTH, at + WIDTH, at - 1, at + 1].into_iter();
        near.map(|next| (next, self.0[next as usize].into())).filter(|&(_, toll)| toll > 0)
    }
}

fn manhattan(at: u32) -> u32 {
    (GOAL / WIDTH - at / WIDTH) + (GOAL % WIDTH - at % WIDTH)
}

impl Problem for Tolls {
    type State = u32;
    /// Its toll.
    type Move = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [START]
    }

    #[inline]
    fn successors(&self, &at: &u32, mut emit: impl FnMut(u32, u32)) {
        self.steps(at).for_each(|(next, toll)| emit(toll, next));
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == GOAL
    }

    fn cost(&self, _: &u32, &toll: &u32) -> Cost {
        toll.into()
    }

    fn heuristic(&self, &at: &u32) -> Cost {
        manhattan(at).into()
    }
}
