//! Exercise 1: choose the state.
//!
//! Walk from `S` to `E` in the fewest steps. `#` is a wall. `D` is a door, which is as good as a
//! wall until you have stepped on the key, `k`.
//!
//! This explorer never opens a door. Mend it. You may change anything below, the `State` too.

use statesearch::Problem;
use statesearch::board::{Direction, Position};

use crate::graders::key::Maze;

pub struct Explorer(pub Maze);

impl Problem for Explorer {
    type State = Position;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.0.start()]
    }

    fn successors(&self, &at: &Position, mut emit: impl FnMut(Direction, Position)) {
        for (direction, next) in self.0.neighbours(at) {
            if !matches!(self.0.letter(next), '#' | 'D') {
                emit(direction, next);
            }
        }
    }

    fn is_goal(&self, &at: &Position) -> bool {
        self.0.letter(at) == 'E'
    }
}
