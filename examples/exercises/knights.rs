//! Exercise 3: give each situation one state.
//!
//! Four knights that look alike stand on the top row of a board with 5 rows and 4 columns. They
//! must fill the bottom row, and no two may share a square on the way.
//!
//! The search stores 116,280 states. Bring that under 2,500, without losing any real difference.

use statesearch::board::Position;

/// The one arrangement that stands for `knights`, and for every other that is really the same
/// situation. Rows count from 0 to 4, and columns from 0 to 3.
pub fn canonical(knights: [Position; 4]) -> [Position; 4] {
    knights
}
