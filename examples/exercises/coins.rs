//! Exercise 2: write a heuristic.
//!
//! Walk round an empty room, a step up, down, left or right at a time, and pick up every coin.
//! You may end anywhere.
//!
//! Write an admissible heuristic with which A* expands fewer than 1,500 states.

use statesearch::Cost;
use statesearch::board::Position;

/// At least how many more steps are needed from `at`, with these coins still on the floor?
/// `a.manhattan(b)` is the number of steps from `a` to `b`.
pub fn heuristic(_at: Position, _coins: &[Position]) -> Cost {
    0
}
