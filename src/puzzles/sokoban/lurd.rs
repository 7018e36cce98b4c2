//! A solution as the player walks it: in LURD notation, and in pictures.

use statesearch::board::{Cell, Flood};
use statesearch::picture::{Draw, Frame, Ground, Piece, Scene};
use statesearch::{Problem, Solution};

use super::{Move, Sokoban, State, narrow, wide};

impl Sokoban {
    /// Each move with the walk that leads up to it, such as `ullD`. Joined, they are the solution
    /// in LURD notation.
    pub fn notation(&self, solution: &Solution<State, Move>) -> Vec<String> {
        let write = |steps: Vec<Move>| steps.iter().map(Move::to_string).collect();
        self.walks(&solution.states).into_iter().map(write).collect()
    }

    /// For each move, the player's single steps.
    fn walks(&self, states: &[State]) -> Vec<Vec<Move>> {
        let (mut flood, mut player) = (Flood::new(&self.board), wide(self.start.player));
        let walk = |pair: &[State]| {
            let mut found: Option<Move> = None;
            self.successors(&pair[0], |step, next| {
                found = found.or((next == pair[1]).then_some(step))
            });
            let (last, floor) = (found?, self.floor(&pair[0].boxes));
            flood.fill(&floor, [player], |_, _| true);
            let route = flood.route(&floor, floor.step(last.to, last.direction.opposite()));
            let step = |direction| {
                player = floor.step(player, direction);
                Move { to: player, direction, is_push: false }
            };
            let steps = route.into_iter().map(step).chain([last]).collect();
            player = last.to;
            Some(steps)
        };
        states.windows(2).map_while(walk).collect()
    }
}

impl Draw for Sokoban {
    fn scene(&self) -> Scene {
        let (board, mut inside) = (&self.board, Flood::new(&self.board));
        inside.fill(board, [wide(self.start.player)], |_, _| true);
        Scene::new(board.rows(), board.columns(), |at| match board.cell(at) {
            cell if self.goals.contains(&narrow(cell)) => Ground::Goal,
            cell if inside.distance(cell).is_some() => Ground::Floor,
            cell if board.is_free(cell) => Ground::Void,
            _ => Ground::Wall,
        })
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let piece = |cell: u16| {
            Piece::new(self.board.position(wide(cell)), self.board.position(wide(cell)))
        };
        state.boxes.iter().copied().map(piece).chain([piece(state.player).hero()]).collect()
    }

    fn frames(&self, states: &[State]) -> Vec<Frame> {
        let frame = |number: usize, state: &State, player: Cell| {
            Frame::new(number, self.pieces(&State { player: narrow(player), ..state.clone() }))
        };
        let mut frames = vec![frame(0, &self.start, wide(self.start.player))];
        for (number, steps) in (1..).zip(self.walks(states)) {
            frames.extend(
                steps.iter().map(|step| {
                    frame(number, &states[number - usize::from(!step.is_push)], step.to)
                }),
            );
        }
        frames
    }
}
