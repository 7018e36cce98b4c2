//! A two-cell snake that only goes right and down (LeetCode 1210). No move can be undone.
//!
//!     cargo run --release --example snake -- --algo bfs,astar

use statesearch::board::Axis::{Horizontal, Vertical};
use statesearch::board::Direction::{Down, Right};
use statesearch::board::{Board, Cell, Pose, Position};
use statesearch::capability::Indexed;
use statesearch::cli::App;
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

const SAMPLE: &str = "[[0,0,0,1,0],[0,0,0,1,0],[1,0,1,0,0],[1,0,0,0,1],[0,0,0,0,0]]";

/// A state is the tail, which is the top or left cell, and the way the snake lies.
struct Snake {
    board: Board,
    /// Where the tail must end, with the snake lying along the bottom row.
    end: Position,
}

impl Snake {
    fn head(&self, pose: Pose) -> Cell {
        self.board.step(pose.cell(), if pose.axis() == Horizontal { Right } else { Down })
    }
}

impl Problem for Snake {
    type State = Pose;
    type Move = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = Pose> {
        [Pose::new(self.board.cell(Position::new(0, 0)), Horizontal)]
    }

    fn successors(&self, &pose: &Pose, mut emit: impl FnMut(&'static str, Pose)) {
        let (tail, axis) = (pose.cell(), pose.axis());
        for (name, direction) in [("R", Right), ("D", Down)] {
            let next = [tail, self.head(pose)].map(|cell| self.board.step(cell, direction));
            if next.iter().all(|&cell| self.board.is_free(cell)) {
                emit(name, Pose::new(next[0], axis));
                // Room to shift sideways is also room to pivot on the tail.
                if direction.axis() != axis {
                    emit(
                        if axis == Vertical { "CCW" } else { "CW" },
                        Pose::new(tail, axis.turned()),
                    );
                }
            }
        }
    }

    fn is_goal(&self, &pose: &Pose) -> bool {
        pose == Pose::new(self.board.cell(self.end), Horizontal)
    }

    fn heuristic(&self, pose: &Pose) -> Cost {
        self.board.position(pose.cell()).manhattan(self.end) + Cost::from(pose.axis() == Vertical)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Indexed for Snake {
    fn index_len(&self) -> usize {
        2 * self.board.index_len()
    }

    fn index(&self, pose: &Pose) -> usize {
        pose.index()
    }
}

impl Draw for Snake {
    fn scene(&self) -> Scene {
        let corner = Position::new(self.end.row, self.end.column + 1);
        Scene::of(&self.board).mark(Ground::Goal, [self.end, corner])
    }

    fn pieces(&self, &pose: &Pose) -> Vec<Piece> {
        vec![
            Piece::new(self.board.position(pose.cell()), self.board.position(self.head(pose)))
                .hero(),
        ]
    }

    fn spot(&self, pose: &Pose) -> Option<Position> {
        Some(self.board.position(pose.cell()))
    }
}

const CELLS: &str = "01";

fn read(rows: Rows) -> Result<Model<Snake>, InputError> {
    if rows.columns() < 2 || (0..2).any(|column| rows.get(Position::new(0, column)) == '1') {
        return Err(rows.error("the snake needs the first two cells of the top row to be free"));
    }
    let snake =
        Snake { board: rows.board("1"), end: Position::new(rows.rows() - 1, rows.columns() - 2) };
    Ok(Model::new(snake).heuristic_name("manhattan").indexed().drawn())
}

fn main() -> std::process::ExitCode {
    App::new("snake", "Moves a two-cell snake right and down to the bottom right corner")
        .reads("A JSON array of rows of 0 (free) and 1 (blocked)", SAMPLE)
        .formats(Rows::FORMATS)
        .run(|input| read(input.board(CELLS)?))
}

#[test]
fn it_pivots_through_a_gap_and_cannot_go_back() {
    let limits = statesearch::Limits::new();
    let cost = |text| {
        read(Rows::parse(text, CELLS).unwrap()).unwrap().solve("astar", &limits).unwrap().cost()
    };
    // Four steps down and one right, with a pivot before the gap and another after it.
    assert_eq!(cost("001\n001\n011\n000\n000"), Some(7));
    // The only way down is to the left of where it must first go.
    assert_eq!(cost("0000\n1100\n0000\n0011\n0000"), None);
    assert!(read(Rows::parse(SAMPLE, CELLS).unwrap()).unwrap().check(&limits).unwrap().passed());
}
