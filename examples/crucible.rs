//! Cross a grid of costs from the top left to the bottom right, going at most three steps in a
//! line and never reversing. Moves cost different amounts, so BFS finds a dearer path than A*.
//!
//!     cargo run --release --example crucible -- --algo bfs,astar

use statesearch::board::{Board, Cell, Direction, Position};
use statesearch::cli::App;
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

const SAMPLE: &str = "\
119999111
919999191
111991191
199911991
119119911
911199919
";

const LONGEST_RUN: u8 = 3;

struct Crucible {
    digits: Rows,
    board: Board,
    end: Position,
    cheapest: Cost,
}

/// Where it is does not say enough: what it may do next depends on how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    cell: Cell,
    heading: Option<Direction>,
    run: u8,
}

impl Problem for Crucible {
    type State = State;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [State { cell: self.board.cell(Position::new(0, 0)), heading: None, run: 0 }]
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Direction, State)) {
        for direction in Direction::ALL {
            let cell = self.board.step(state.cell, direction);
            let run = if state.heading == Some(direction) { state.run + 1 } else { 1 };
            let reverses = state.heading == Some(direction.opposite());
            if self.board.is_free(cell) && run <= LONGEST_RUN && !reverses {
                emit(direction, State { cell, heading: Some(direction), run });
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.cell == self.board.cell(self.end)
    }

    /// A step costs the digit of the cell that it enters.
    fn cost(&self, from: &State, &direction: &Direction) -> Cost {
        digit(&self.digits, self.board.position(self.board.step(from.cell, direction))).into()
    }

    fn heuristic(&self, state: &State) -> Cost {
        self.board.position(state.cell).manhattan(self.end) * self.cheapest
    }
}

impl Draw for Crucible {
    fn scene(&self) -> Scene {
        let toll = |at| Ground::Toll(digit(&self.digits, at));
        Scene::new(self.board.rows(), self.board.columns(), toll).mark(Ground::Goal, [self.end])
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let at = self.board.position(state.cell);
        vec![Piece::new(at, at).hero()]
    }

    fn spot(&self, state: &State) -> Option<Position> {
        Some(self.board.position(state.cell))
    }
}

fn digit(digits: &Rows, at: Position) -> u8 {
    digits.get(at) as u8 - b'0'
}

const CELLS: &str = "0123456789";

fn read(digits: Rows) -> Result<Model<Crucible>, InputError> {
    let end = Position::new(digits.rows() - 1, digits.columns() - 1);
    let cheapest =
        Position::all(digits.rows(), digits.columns()).map(|at| digit(&digits, at)).min();
    let crucible =
        Crucible { board: digits.board(""), digits, end, cheapest: cheapest.map_or(0, Cost::from) };
    Ok(Model::new(crucible).heuristic_name("manhattan").drawn())
}

fn main() -> std::process::ExitCode {
    App::new("crucible", "Crosses a grid of costs, at most three steps in a line")
        .reads("Rows of digits", SAMPLE)
        .formats(Rows::FORMATS)
        .run(|input| read(input.board(CELLS)?))
}

#[test]
fn bfs_takes_fewer_moves_and_pays_more() {
    let limits = statesearch::Limits::new();
    // Each way of six moves enters a 9. Following the 1s takes eight.
    let model = read(Rows::parse("111\n991\n911\n919\n911", CELLS).unwrap()).unwrap();
    let (bfs, astar) =
        (model.solve("bfs", &limits).unwrap(), model.solve("astar", &limits).unwrap());
    assert_eq!(astar.cost(), Some(8));
    assert_eq!(bfs.solution().unwrap().moves.len(), 6);
    assert!(bfs.cost() > astar.cost());
    assert!(model.check(&limits).unwrap().passed());
    // Four steps in a line are one too many.
    assert_eq!(
        read(Rows::parse("1111", CELLS).unwrap()).unwrap().solve("astar", &limits).unwrap().cost(),
        Some(3)
    );
    assert_eq!(
        read(Rows::parse("11111", CELLS).unwrap()).unwrap().solve("astar", &limits).unwrap().cost(),
        None
    );
}
