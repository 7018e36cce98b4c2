//! Slow, obvious solvers that share no code with the crate. They supply the expected values.

pub mod paths;
pub mod pieces;
pub mod sliding;

use std::collections::{BTreeMap, BTreeSet};

/// Rows of characters.
pub type Rows = Vec<Vec<u8>>;
pub type Point = (i32, i32);

pub const STEPS: [Point; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn text(rows: &Rows) -> String {
    rows.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

pub fn get(rows: &Rows, (row, column): Point) -> Option<u8> {
    rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

pub fn find(rows: &Rows, wanted: &[u8]) -> Vec<Point> {
    let all = (0..)
        .zip(rows)
        .flat_map(|(row, cells)| (0..).zip(cells).map(move |(column, cell)| ((row, column), cell)));
    all.filter(|(_, cell)| wanted.contains(cell)).map(|(point, _)| point).collect()
}

pub fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

/// The least cost to a goal, by always settling the cheapest state in sight.
pub fn cheapest<S: Ord + Clone>(
    starts: Vec<S>,
    moves: impl Fn(&S) -> Vec<(S, u64)>,
    is_goal: impl Fn(&S) -> bool,
) -> Option<u64> {
    let (mut open, mut settled) =
        (BTreeSet::from_iter(starts.into_iter().map(|start| (0, start))), BTreeMap::new());
    while let Some((cost, state)) = open.pop_first() {
        if is_goal(&state) {
            return Some(cost);
        }
        if settled.insert(state.clone(), cost).is_none() {
            open.extend(
                moves(&state)
                    .into_iter()
                    .filter(|(next, _)| !settled.contains_key(next))
                    .map(|(next, step)| (cost + step, next)),
            );
        }
    }
    None
}

pub fn fewest<S: Ord + Clone>(
    start: S,
    moves: impl Fn(&S) -> Vec<S>,
    is_goal: impl Fn(&S) -> bool,
) -> Option<u64> {
    cheapest(vec![start], |state| moves(state).into_iter().map(|next| (next, 1)).collect(), is_goal)
}

/// The Frame–Stewart number, which is proved least for three and four pegs.
pub fn hanoi(discs: u64, pegs: u64) -> u64 {
    match (discs, pegs) {
        (0 | 1, _) => discs,
        (_, 3) => (1 << discs) - 1,
        _ => {
            (1..discs).map(|top| 2 * hanoi(top, pegs) + hanoi(discs - top, pegs - 1)).min().unwrap()
        }
    }
}
