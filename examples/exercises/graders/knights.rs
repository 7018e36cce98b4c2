//! The board of exercise 3.

use statesearch::board::Position;
use statesearch::engines::FastBfs;
use statesearch::{Level, Problem, Search};

use crate::Grade;

const ROWS: usize = 5;
const COLUMNS: usize = 4;
const MAX_STATES: u64 = 2500;

type Knights = [Position; 4];

/// The puzzle, with every state passed through this function.
struct Crossing(fn(Knights) -> Knights);

impl Problem for Crossing {
    type State = Knights;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Knights> {
        [self.0([0, 1, 2, 3].map(|column| Position::new(0, column)))]
    }

    fn successors(&self, knights: &Knights, mut emit: impl FnMut(usize, Knights)) {
        for (knight, from) in knights.iter().enumerate() {
            for to in Position::all(ROWS, COLUMNS) {
                let is_leap = from.row.abs_diff(to.row) * from.column.abs_diff(to.column) == 2;
                if is_leap && !knights.contains(&to) {
                    let mut next: Knights = *knights;
                    next[knight] = to;
                    emit(knight, self.0(next));
                }
            }
        }
    }

    fn is_goal(&self, knights: &Knights) -> bool {
        knights.iter().all(|at| at.row == ROWS - 1)
    }
}

/// Whether the two cover the same squares, seen from the front or from behind.
fn are_alike(a: Knights, b: Knights) -> bool {
    let from_behind = |at: Position| Position::new(at.row, COLUMNS - 1 - at.column);
    [a, a.map(from_behind)].iter().any(|view| view.iter().all(|at| b.contains(at)))
}

pub fn grade(canonical: fn(Knights) -> Knights) -> Grade {
    let mut wrong: Option<Knights> = None;
    let mut examine = |&knights: &Knights, _: Level| {
        wrong = wrong.or(Some(knights).filter(|&knights| !are_alike(knights, canonical(knights))));
    };
    let plain = Crossing(|knights| knights);
    let all = Search::new(&plain).observer(&mut examine).explore(&FastBfs);
    let all: u64 = all.map_err(|error| error.to_string())?.states();
    if let Some(knights) = wrong {
        let [from, to] = [knights, canonical(knights)].map(|all| all.map(|at| (at.row, at.column)));
        return Err(format!("It turns {from:?} into {to:?}, which is a different situation."));
    }
    let reduced = Search::new(&Crossing(canonical)).explore(&FastBfs);
    match reduced.map_err(|error| error.to_string())?.states() {
        states @ ..MAX_STATES => Ok(format!("{states} states stand for all {all}.")),
        states => Err(format!("The search stores {states} states. Get under {MAX_STATES}.")),
    }
}
