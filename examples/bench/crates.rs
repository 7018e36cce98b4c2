//! A model as most people first write one: a plain struct, cloned for every successor.

use std::path::Path;

use pathfinding::prelude::{astar, bfs, bfs_bidirectional};
use serde::{Deserialize, Serialize};
use statesearch::capability::{Goals, Reversible};
use statesearch::{Cost, Limits, Model, Problem};

use crate::row::{Contestant, Group, Row, moves_of, solving, timed};

pub const GROUP: Group = Group { rows, prepare };

fn rows() -> Vec<Row> {
    vec![
        Row::new("crates", "bfs", "hand-bfs"),
        Row::new("crates", "fast-bfs", "hand-bfs"),
        Row::new("crates", "par-bfs", "hand-bfs"),
        Row::new("crates", "fast-astar", "hand-astar"),
        Row::new("crates", "fast-bidirectional", "hand-bfs_bidirectional"),
        Row::new("crates packed blind", "auto", "hand-bfs"),
        Row::new("crates packed blind", "fast-bfs", "hand-bfs"),
        Row::new("crates packed", "fast-astar", "hand-astar"),
        Row::new("crates packed", "fast-bidirectional", "hand-bfs_bidirectional"),
    ]
}

/// A `blind` model has no heuristic and is not reversible, which leaves `auto` only a BFS.
fn prepare(work: &str, who: &str, _: &Path) -> Contestant {
    let (start, goal) = (Yard::new(["ABCDEFGH", "", ""]), Yard::new(["AHCFEDGB", "", ""]));
    let crane = Crane { start, goal, is_blind: work.contains("blind") };
    let Some(function) = who.strip_prefix("hand-").map(String::from) else {
        let model = Model::new(crane).parallel();
        let model = if work.contains("blind") { model } else { model.reversible() };
        let model = if work.contains("packed") { model.packed() } else { model };
        return solving(vec![model], who, Limits::new().threads(2));
    };
    timed(move || {
        let (start, is_goal) = (&crane.start, |yard: &Yard| *yard == crane.goal);
        let with_costs = |yard: &Yard| yard.moves().into_iter().map(|next| (next, 1));
        moves_of(match &*function {
            "bfs" => bfs(start, Yard::moves, is_goal),
            "astar" => {
                astar(start, with_costs, |yard| crane.heuristic(yard), is_goal).map(|found| found.0)
            }
            _ => bfs_bidirectional(start, &crane.goal, Yard::moves, Yard::moves),
        })
    })
}

/// Stacks of crates, each from the ground up.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Yard {
    stacks: Vec<Vec<char>>,
}

impl Yard {
    fn new(stacks: [&str; 3]) -> Self {
        Self { stacks: stacks.iter().map(|stack| stack.chars().collect()).collect() }
    }

    /// The top crate of any stack can be put on any other.
    fn moves(&self) -> Vec<Self> {
        let mut yards = Vec::new();
        for from in (0..self.stacks.len()).filter(|&from| !self.stacks[from].is_empty()) {
            for to in (0..self.stacks.len()).filter(|&to| to != from) {
                let mut yard = self.clone();
                let lifted = yard.stacks[from].pop();
                yard.stacks[to].extend(lifted);
                yards.push(yard);
            }
        }
        yards
    }
}

struct Crane {
    start: Yard,
    goal: Yard,
    is_blind: bool,
}

impl Problem for Crane {
    type State = Yard;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Yard> {
        [self.start.clone()]
    }

    fn successors(&self, yard: &Yard, mut emit: impl FnMut(usize, Yard)) {
        for (number, next) in yard.moves().into_iter().enumerate() {
            emit(number, next);
        }
    }

    fn is_goal(&self, yard: &Yard) -> bool {
        *yard == self.goal
    }

    /// The crates that are out of place, or lie on one that is.
    fn heuristic(&self, yard: &Yard) -> Cost {
        if self.is_blind {
            return 0;
        }
        let misplaced = |(stack, wanted): (&Vec<char>, &Vec<char>)| {
            stack.len() - stack.iter().zip(wanted).take_while(|(a, b)| a == b).count()
        };
        yard.stacks.iter().zip(&self.goal.stacks).map(misplaced).sum::<usize>() as Cost
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Goals for Crane {
    fn goals(&self) -> impl IntoIterator<Item = Yard> {
        [self.goal.clone()]
    }
}

impl Reversible for Crane {}
