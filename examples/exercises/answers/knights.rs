//! Which knight is which does not matter, so sort them. Nor do left and right, so take the lesser of
//! the board and its mirror image.

use statesearch::board::Position;

pub fn canonical(mut knights: [Position; 4]) -> [Position; 4] {
    let mut mirrored: [Position; 4] = knights.map(|at| Position::new(at.row, 3 - at.column));
    knights.sort();
    mirrored.sort();
    knights.min(mirrored)
}
