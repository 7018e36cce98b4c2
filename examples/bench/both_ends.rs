//! Puzzles with no heuristic, whose models declare only that they are reversible.
//!
//! The yardstick and the engines are given the same states, by the same code.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use fastrand::Rng;
use pathfinding::prelude::bfs_bidirectional;
use statesearch::capability::{Goals, Reversible};
use statesearch::{Limits, Model, Problem};

use crate::row::{Contestant, Group, Row, moves_of, solving, timed};

pub const GROUP: Group = Group { rows, prepare };

const BY_HAND: &str = "hand-bfs_bidirectional";

fn rows() -> Vec<Row> {
    vec![
        Row::new("pancakes 13", "auto", BY_HAND),
        Row::new("pancakes 13", "bidirectional", BY_HAND),
        Row::new("pancakes 13 any-cost", "auto", BY_HAND),
        Row::new("cubes 12", "auto", BY_HAND),
        Row::new("cubes 13 512M", "auto", "auto").yardstick_on("cubes 13"),
    ]
}

/// `any-cost` does not say that all moves cost the same. `512M` has that limit, and two threads.
fn prepare(work: &str, who: &str, _: &Path) -> Contestant {
    let words: Vec<&str> = work.split(' ').collect();
    let (size, option) = (words[1].parse().unwrap(), words.get(2).copied());
    let mut random = Rng::with_seed(1);
    if words[0] == "pancakes" {
        let starts = (0..10).map(|_| Pancakes(size).shuffled(&mut random)).collect();
        contestant(Pancakes(size), starts, who, option)
    } else {
        let cube = Cube::new();
        let starts = (0..3).map(|_| cube.scrambled(size, &mut random)).collect();
        contestant(cube, starts, who, option)
    }
}

/// A puzzle in which every move can be undone.
trait Rules: Clone + Sync + 'static {
    type State: Copy + Eq + Hash + Debug + Send + Sync;

    fn solved(&self) -> Self::State;

    fn moves(&self, state: Self::State) -> impl Iterator<Item = Self::State>;
}

fn contestant<R: Rules>(
    rules: R,
    starts: Vec<R::State>,
    who: &str,
    option: Option<&str>,
) -> Contestant {
    let goal = rules.solved();
    if who == BY_HAND {
        return timed(move || {
            let moves = |&state: &R::State| rules.moves(state);
            starts.iter().map(|start| moves_of(bfs_bidirectional(start, &goal, moves, moves))).sum()
        });
    }
    let has_equal_costs = option != Some("any-cost");
    let model = |start| {
        Model::new(Instance { rules: rules.clone(), start, goal, has_equal_costs }).reversible()
    };
    let models = starts.into_iter().map(model);
    if option == Some("512M") {
        solving(
            models.map(Model::parallel).collect(),
            who,
            Limits::new().max_memory(512 << 20).threads(2),
        )
    } else {
        solving(models.collect(), who, Limits::new().threads(1))
    }
}

struct Instance<R: Rules> {
    rules: R,
    start: R::State,
    goal: R::State,
    has_equal_costs: bool,
}

impl<R: Rules> Problem for Instance<R> {
    type State = R::State;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = R::State> {
        [self.start]
    }

    fn successors(&self, &state: &R::State, mut emit: impl FnMut(usize, R::State)) {
        for (number, next) in self.rules.moves(state).enumerate() {
            emit(number, next);
        }
    }

    fn is_goal(&self, state: &R::State) -> bool {
        *state == self.goal
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }
}

impl<R: Rules> Goals for Instance<R> {
    fn goals(&self) -> impl IntoIterator<Item = R::State> {
        [self.goal]
    }
}

impl<R: Rules> Reversible for Instance<R> {}

/// A stack of this height, with four bits to a pancake.
#[derive(Clone)]
struct Pancakes(usize);

impl Pancakes {
    fn shuffled(&self, random: &mut Rng) -> u64 {
        let mut sizes = Vec::from_iter(0..self.0 as u64);
        random.shuffle(&mut sizes);
        sizes.iter().fold(0, |stack, size| stack << 4 | size)
    }
}

impl Rules for Pancakes {
    type State = u64;

    fn solved(&self) -> u64 {
        (0..self.0 as u64).rev().fold(0, |stack, size| stack << 4 | size)
    }

    fn moves(&self, stack: u64) -> impl Iterator<Item = u64> {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = stack.swap_bytes();
        let reversed = (bytes & LOW_HALVES) << 4 | bytes >> 4 & LOW_HALVES;
        (16 - self.0..15)
            .map(move |left| stack & !(u64::MAX >> (4 * left)) | reversed >> (4 * left))
    }
}

/// Rubik's cube, on which a quarter or half turn of a face is one move. A state follows one sticker
/// of each of the twenty pieces, and says in which of the 48 places it is.
#[derive(Clone)]
struct Cube {
    /// By move: where it takes the sticker in each place. Each face has three moves in a row.
    turns: [[u8; 256]; 18],
    solved: [u8; 20],
}

type Vector = [i8; 3];

impl Cube {
    fn new() -> Self {
        // A place is a piece's position from the centre, and the axis that the sticker faces along.
        let positions = (0..27_i8).map(|n| [n / 9 - 1, n / 3 % 3 - 1, n % 3 - 1]);
        let axes = |at: Vector| (0..3).filter(move |&axis| at[axis] != 0);
        let pieces = positions.filter(|&at| axes(at).count() > 1);
        let places: Vec<(Vector, usize)> =
            pieces.clone().flat_map(|at| axes(at).map(move |axis| (at, axis))).collect();
        let number = |place| places.iter().position(|&known| known == place).unwrap() as u8;
        let mut turns = [[0; 256]; 18];
        for (turn, table) in turns.iter_mut().enumerate() {
            let (axis, side, quarters) = (turn / 6, [-1, 1][turn / 3 % 2], turn % 3 + 1);
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            for (entry, &(mut at, mut facing)) in table.iter_mut().zip(&places) {
                for _ in 0..if at[axis] == side { quarters } else { 0 } {
                    (at[a], at[b]) = (-at[b], at[a]);
                    facing = if facing == axis { axis } else { a + b - facing };
                }
                *entry = number((at, facing));
            }
        }
        let first_stickers = pieces.map(|at| number((at, axes(at).next().unwrap())));
        let cube = Self { turns, solved: Vec::from_iter(first_stickers).try_into().unwrap() };
        // OEIS A080601: 1, 18, 243 and 3,240 positions lie 0, 1, 2 and 3 turns from solved.
        let mut within = std::collections::HashSet::from([cube.solved]);
        for _ in 0..3 {
            within.extend(within.clone().into_iter().flat_map(|state| cube.moves(state)));
        }
        assert_eq!(within.len(), 1 + 18 + 243 + 3240);
        cube
    }

    /// Random turns, of which no two in a row are about the same axis.
    fn scrambled(&self, turns: usize, random: &mut Rng) -> [u8; 20] {
        let (mut state, mut axis) = (self.solved, 0);
        for _ in 0..turns {
            axis = (axis + random.usize(1..3)) % 3;
            state = self.moves(state).nth(6 * axis + random.usize(..6)).unwrap();
        }
        state
    }
}

impl Rules for Cube {
    type State = [u8; 20];

    fn solved(&self) -> [u8; 20] {
        self.solved
    }

    fn moves(&self, state: [u8; 20]) -> impl Iterator<Item = [u8; 20]> {
        self.turns
            .iter()
            .map(move |turn| std::array::from_fn(|piece| turn[usize::from(state[piece])]))
    }
}
