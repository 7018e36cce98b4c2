//! First models, with a set or a `Vec` for a state, that each gain by one line.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use pathfinding::prelude::{bfs, bfs_bidirectional};
use statesearch::{Cost, Gains, Limits, Maximise, Model, Puzzle, SharedTables};

use crate::row::{Contestant, Group, Row, moves_of, solving, timed};

pub const GROUP: Group = Group { rows, prepare };

fn rows() -> Vec<Row> {
    vec![
        Row::new("lights packed", "auto", "hand-bfs"),
        Row::new("flips simplified", "auto", "hand-bfs_bidirectional"),
        Row::new("trail", "branch-and-bound", "hand-dfs"),
        Row::new("trail", "auto", "hand-dfs"),
    ]
}

fn prepare(work: &str, who: &str, _: &Path) -> Contestant {
    let by_hand = who.starts_with("hand-");
    match work {
        "lights packed" => lights(who, by_hand),
        "flips simplified" => flips(who, by_hand),
        _ => trail(who, by_hand),
    }
}

/// Lights Out on four rows of five. A state is the set of lights that are on.
fn lights(who: &str, by_hand: bool) -> Contestant {
    type Lights = BTreeSet<(i8, i8)>;
    let cells = || (0..4).flat_map(|row| (0..5).map(move |column| (row, column)));
    let press = move |on: &Lights, (row, column): (i8, i8)| {
        let mut on = on.clone();
        for cell in cells().filter(|cell| (cell.0 - row).abs() + (cell.1 - column).abs() <= 1) {
            if !on.remove(&cell) {
                on.insert(cell);
            }
        }
        on
    };
    let moves = move |on: &Lights| Vec::from_iter(cells().map(|cell| press(on, cell)));
    let start = cells().skip(9).fold(Lights::new(), |on, cell| press(&on, cell));
    if by_hand {
        return timed(move || moves_of(bfs(&start, moves, Lights::is_empty)));
    }
    let model = Model::new(Puzzle::new(start, moves, Lights::is_empty)).parallel().packed();
    solving(vec![model], who, Limits::new().threads(2))
}

type Stack = Vec<u8>;

/// Ten random stacks of 13 pancakes. Each of three simplifications keeps five sizes.
fn flips(who: &str, by_hand: bool) -> Contestant {
    let moves = |stack: &Stack| {
        let flip = |count| {
            let mut stack = stack.clone();
            stack[..count].reverse();
            stack
        };
        Vec::from_iter((2..=stack.len()).map(flip))
    };
    let (goal, mut random) = (Stack::from_iter(1..=13), Rng::with_seed(1));
    let mut starts = vec![goal.clone(); 10];
    starts.iter_mut().for_each(|stack| random.shuffle(stack));
    if by_hand {
        let solve = move |start: &Stack| moves_of(bfs_bidirectional(start, &goal, moves, moves));
        return timed(move || starts.iter().map(&solve).sum());
    }
    let who = who.to_owned();
    // The tables are built anew in each run, and so are timed.
    Box::new(move || {
        let tables = SharedTables::new();
        let model = |start: &Stack| {
            let puzzle = Puzzle::new(start.clone(), moves, |stack: &Stack| stack.is_sorted());
            let model = puzzle.reversible_to([goal.clone()]).packed();
            let model = model.simplified(keeping(1..6)).simplified(keeping(5..10));
            model.simplified(keeping(9..14)).sharing_tables(&tables)
        };
        solving(starts.iter().map(model).collect(), &who, Limits::new().threads(1))()
    })
}

fn keeping(sizes: Range<u8>) -> impl Fn(&Stack) -> Stack {
    move |stack| stack.iter().map(|size| if sizes.contains(size) { *size } else { 0 }).collect()
}

/// The longest walk between two corners of a grid of 34 junctions, with no junction used twice.
struct Trail {
    /// By junction: its neighbours, and how far each is.
    links: Vec<Vec<(u8, Cost)>>,
    total: Cost,
}

const SIDE: u8 = 6;
const END: u8 = SIDE * SIDE - 1;

fn trail(who: &str, by_hand: bool) -> Contestant {
    let (mut random, mut links) = (Rng::with_seed(1), vec![Vec::new(); usize::from(END) + 1]);
    let is_junction = |at| at <= END && at != SIDE - 1 && at != END + 1 - SIDE;
    for from in (0..END).filter(|&from| is_junction(from)) {
        let right = (from % SIDE < SIDE - 1).then_some(from + 1);
        for to in right.into_iter().chain([from + SIDE]).filter(|&to| is_junction(to)) {
            let length = random.u64(50..400);
            links[usize::from(from)].push((to, length));
            links[usize::from(to)].push((from, length));
        }
    }
    let total = links.iter().flatten().map(|link| link.1).sum::<Cost>() / 2;
    let trail = Trail { links, total };
    if by_hand {
        return timed(move || trail.longest(0, 1).map_or(-1.0, |length| length as f64));
    }
    let (model, who) = (Model::new(Maximise(trail)), who.to_owned());
    timed(move || model.solve(&who, &Limits::new()).unwrap().cost().unwrap() as f64)
}

impl Trail {
    fn longest(&self, at: u8, seen: u64) -> Option<Cost> {
        if at == END {
            return Some(0);
        }
        let unseen = self.links[usize::from(at)].iter().filter(|link| seen >> link.0 & 1 == 0);
        unseen.filter_map(|&(to, length)| Some(length + self.longest(to, seen | 1 << to)?)).max()
    }
}

impl Gains for Trail {
    /// Where the walk is, and a bit for each junction that it has used.
    type State = (u8, u64);
    type Move = Cost;

    fn starts(&self) -> impl IntoIterator<Item = (u8, u64)> {
        [(0, 1)]
    }

    fn successors(&self, &(at, seen): &(u8, u64), mut emit: impl FnMut(Cost, (u8, u64))) {
        for &(to, length) in &self.links[usize::from(at)] {
            if seen >> to & 1 == 0 {
                emit(length, (to, seen | 1 << to));
            }
        }
    }

    fn is_goal(&self, &(at, _): &(u8, u64)) -> bool {
        at == END
    }

    fn gain(&self, _: &(u8, u64), &length: &Cost) -> Cost {
        length
    }

    fn bound(&self, _: &(u8, u64)) -> Cost {
        self.total
    }
}
