//! The 8-puzzle as a first attempt would model it, to show what packing gains.

use statesearch::Problem;

/// Each state is a `Vec` of tiles, and so an allocation.
pub struct Naive(pub Vec<u8>);

impl Problem for Naive {
    type State = Vec<u8>;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [self.0.clone()]
    }

    fn successors(&self, tiles: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>)) {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let moves = [(blank >= 3, -3), (blank < 6, 3), (blank % 3 > 0, -1), (blank % 3 < 2, 1)];
        for (_, step) in moves.into_iter().filter(|&(is_legal, _)| is_legal) {
            let (cell, mut next) = (blank.wrapping_add_signed(step), tiles.clone());
            next.swap(blank, cell);
            emit(cell, next);
        }
    }

    fn is_goal(&self, tiles: &Vec<u8>) -> bool {
        *tiles == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    }
}
