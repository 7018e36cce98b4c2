//! Making a board simpler, for a generator that shrinks.

use super::Random;
use crate::board::Position;
use crate::input::Rows;

/// A square board with fewer rows and columns, or with some walls made free, chosen at random.
/// It is in the form that [`Rows::write`] gives, with `0` for free and `1` for a wall.
///
/// The side stays at least `least_side`. Any other cell may be lost with its row or column, so
/// read the result to see whether it is still a puzzle.
///
/// ```
/// use statesearch::generate::{Random, simpler_board};
///
/// assert_eq!(simpler_board("2\nB1\n0E\n", 2, &mut Random::new(1)).unwrap(), "2\nB0\n0E\n");
/// assert_eq!(simpler_board("2\nB0\n0E\n", 2, &mut Random::new(1)), None);
/// ```
pub fn simpler_board(text: &str, least_side: usize, random: &mut Random) -> Option<String> {
    let rows = Vec::from_iter(text.lines().skip(1).map(str::as_bytes));
    let side = rows.len();
    if rows.iter().any(|row| row.len() != side) {
        return None;
    }
    let cell = |at: Position| char::from(rows[at.row][at.column]);

    if side > least_side && random.chance(0.5) {
        // A band of rows goes, and a band of columns. One that wraps round crops both edges.
        let new_side = side - 1 - any_scale(random, side - least_side);
        let [rows, columns] = [(); 2].map(|()| {
            let shift = random.below(side);
            Vec::from_iter((0..side).filter(|line| (line + shift) % side < new_side))
        });
        let kept = |at: Position| cell(Position::new(rows[at.row], columns[at.column]));
        return Some(Rows::write(new_side, new_side, kept));
    }

    let wall = random.pick(Position::all(side, side).filter(|&at| cell(at) == '1').collect())?;
    let radius = any_scale(random, 2 * side) as u64;
    let is_cleared = |at| cell(at) == '1' && wall.manhattan(at) <= radius;
    Some(Rows::write(side, side, |at| if is_cleared(at) { '0' } else { cell(at) }))
}

/// A number below `bound` that is often small. Large steps are quick, and small ones are thorough.
fn any_scale(random: &mut Random, bound: usize) -> usize {
    let halvings = random.below(bound.ilog2() as usize + 1);
    random.below(bound >> halvings)
}
