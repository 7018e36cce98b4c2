//! A solution as the player walks it: in LURD notation, and in pictures.

use statesearch::board::{Cell, Direction, Flood};
use statesearch::capability::ByHand;
use statesearch::picture::{Draw, Frame, Ground, Piece, Scene};
use statesearch::{Cost, Problem, Solution};

use super::{Metric, Move, Sokoban, State, narrow, wide};

impl Sokoban {
    /// Each move with the walk that leads up to it, such as `ullD`. Joined, they are the solution
    /// in LURD notation.
    pub fn notation(&self, solution: &Solution<State, Move>) -> Vec<String> {
        let write = |steps: Vec<Move>| steps.iter().map(Move::to_string).collect();
        self.walks(self.start.player, &solution.states).into_iter().map(write).collect()
    }

    /// For each move, the single steps of a player who begins at `player`.
    fn walks(&self, player: u16, states: &[State]) -> Vec<Vec<Move>> {
        let (mut flood, mut player) = (Flood::new(&self.board), wide(player));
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

impl ByHand for Sokoban {
    fn first_state(&self) -> State {
        self.start.clone()
    }

    fn steps(&self, state: &State) -> Vec<(Move, Cost, State)> {
        let floor = self.floor(&state.boxes);
        let step = |direction| {
            let (to, mut boxes) = (floor.step(wide(state.player), direction), state.boxes.clone());
            let is_push = !floor.is_free(to);
            if is_push {
                let pushed = boxes.iter_mut().find(|cell| **cell == narrow(to))?;
                *pushed = narrow(Some(floor.step(to, direction)).filter(|&on| floor.is_free(on))?);
                boxes.sort_unstable();
            }
            let cost = Cost::from(is_push || self.metric == Metric::Moves);
            Some((Move { to, direction, is_push }, cost, State { boxes, player: narrow(to) }))
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }

    fn spell(&self, from: &State, to: &State) -> String {
        let walks = self.walks(from.player, &[from.clone(), to.clone()]);
        walks.iter().flatten().map(Move::to_string).collect()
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
        for (number, steps) in (1..).zip(self.walks(self.start.player, states)) {
            frames.extend(
                steps.iter().map(|step| {
                    frame(number, &states[number - usize::from(!step.is_push)], step.to)
                }),
            );
        }
        frames
    }
}
