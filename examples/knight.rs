//! A knight's shortest trip across a chessboard: the puzzle of tutorial chapter 7.
//!
//!     cargo run --release --example knight -- --algo bfs,astar

use std::fmt;

use statesearch::board::Position;
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

const SIDE: usize = 8;
const LEAPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

struct Knight {
    from: Position,
    to: Position,
}

/// A move: the square that the knight lands on.
struct LeapTo(Position);

impl fmt::Display for LeapTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0.column as u8), SIDE - self.0.row)
    }
}

impl Problem for Knight {
    type State = Position;
    type Move = LeapTo;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.from]
    }

    fn successors(&self, at: &Position, mut emit: impl FnMut(LeapTo, Position)) {
        for (down, right) in LEAPS {
            let row = at.row.wrapping_add_signed(down);
            let column = at.column.wrapping_add_signed(right);
            if row < SIDE && column < SIDE {
                let next = Position::new(row, column);
                emit(LeapTo(next), next);
            }
        }
    }

    fn is_goal(&self, at: &Position) -> bool {
        *at == self.to
    }

    // A leap covers three steps of Manhattan distance at most.
    fn heuristic(&self, at: &Position) -> Cost {
        at.manhattan(self.to).div_ceil(3)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Draw for Knight {
    fn scene(&self) -> Scene {
        Scene::new(SIDE, SIDE, |_| Ground::Floor).mark(Ground::Goal, [self.to])
    }

    fn pieces(&self, &at: &Position) -> Vec<Piece> {
        vec![Piece::new(at, at).label('N').hero()]
    }

    fn spot(&self, &at: &Position) -> Option<Position> {
        Some(at)
    }
}

fn main() -> std::process::ExitCode {
    let knight = Knight { from: Position::new(7, 0), to: Position::new(1, 7) };
    statesearch::cli::run(Model::new(knight).drawn())
}
