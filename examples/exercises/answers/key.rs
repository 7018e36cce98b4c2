//! A cell with the key and the same cell without it have different futures, so they are two states.

use statesearch::Problem;
use statesearch::board::{Direction, Position};

use crate::graders::key::Maze;

pub struct Explorer(pub Maze);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    at: Position,
    has_key: bool,
}

impl Problem for Explorer {
    type State = State;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [State { at: self.0.start(), has_key: false }]
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Direction, State)) {
        for (direction, at) in self.0.neighbours(state.at) {
            match self.0.letter(at) {
                '#' => {}
                'D' if !state.has_key => {}
                letter => emit(direction, State { at, has_key: state.has_key || letter == 'k' }),
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        self.0.letter(state.at) == 'E'
    }
}
