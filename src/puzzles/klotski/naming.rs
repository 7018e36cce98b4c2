//! Giving pieces their names back, by following them from the user's board.

use statesearch::Solution;
use statesearch::board::{Board, Direction, Flood, Position};
use statesearch::capability::Writable;
use statesearch::picture::{Draw, Frame, Ground, Piece, Scene};

use super::super::lettered::{self, Block, Name};
use super::{COLUMNS, EXIT, Klotski, Move, ROWS, cell, pieces, position};

/// One move: which of the user's pieces went, and each step with the cell that it led to.
struct Journey {
    block: usize,
    steps: Vec<(Direction, Position)>,
}

impl Klotski {
    /// The moves with the user's names, such as `N:DL` for piece N going down and then left.
    pub fn notation(&self, solution: &Solution<u64, Move>) -> Vec<String> {
        let write = |Journey { block, steps }| {
            format!(
                "{}:{}",
                self.blocks[block].name,
                String::from_iter(steps.iter().map(|(way, _)| way.to_string()))
            )
        };
        self.journeys(&solution.states).into_iter().map(write).collect()
    }

    /// With no path to follow, like pieces take their names in reading order.
    fn named(&self, state: u64) -> Vec<Block> {
        let mut unplaced: Vec<_> = pieces(state).collect();
        let place = |block: &Block| {
            let (_, kind) = pieces(self.start).find(|&(corner, _)| corner == cell(block.corner))?;
            let (corner, _) =
                unplaced.remove(unplaced.iter().position(|&(_, other)| other == kind)?);
            Some(Block { corner: position(corner), ..*block })
        };
        self.blocks.iter().filter_map(place).collect()
    }

    fn journeys(&self, states: &[u64]) -> Vec<Journey> {
        let mut corners: Vec<Position> = self.blocks.iter().map(|block| block.corner).collect();
        let journey = |pair: &[u64]| {
            let ((from, kind), (to, _)) =
                (pieces(pair[0] & !pair[1]).next()?, pieces(pair[1] & !pair[0]).next()?);
            let room = self.room(self.empty(pair[0]), from, kind);
            let board = Board::new(ROWS, COLUMNS, |at| room >> cell(at) & 1 == 1);
            let (mut flood, mut here) = (Flood::new(&board), board.cell(position(from)));
            flood.fill(&board, [here], |_, _| true);
            let step = |way| {
                here = board.step(here, way);
                (way, board.position(here))
            };
            let steps =
                flood.route(&board, board.cell(position(to))).into_iter().map(step).collect();
            let block = corners.iter().position(|&corner| corner == position(from))?;
            corners[block] = position(to);
            Some(Journey { block, steps })
        };
        states.windows(2).map_while(journey).collect()
    }
}

fn draw(blocks: &[Block]) -> Vec<Piece> {
    let mut pieces = blocks.iter().map(|block| block.piece(block.corner));
    pieces.next().map(Piece::hero).into_iter().chain(pieces).collect()
}

/// Five rows. The pieces keep their names if all are capital letters.
impl Writable for Klotski {
    fn write(&self, &state: &u64) -> String {
        let blocks = self.named(state);
        let are_letters =
            blocks.iter().all(|block| (1..=26).map(Name::numbered).any(|name| name == block.name));
        let mut rows = vec![vec![Name::from('.'); COLUMNS]; ROWS];
        for (number, block) in (1..).zip(&blocks) {
            let name = if are_letters { block.name } else { Name::numbered(number) };
            block.cells(block.corner).for_each(|at| rows[at.row][at.column] = name);
        }
        lettered::write(&rows)
    }
}

impl Draw for Klotski {
    fn scene(&self) -> Scene {
        Scene::new(ROWS, COLUMNS, |_| Ground::Floor).mark(Ground::Goal, self.blocks[0].cells(EXIT))
    }

    fn pieces(&self, &state: &u64) -> Vec<Piece> {
        draw(&self.named(state))
    }

    fn frames(&self, states: &[u64]) -> Vec<Frame> {
        let mut blocks = self.blocks.clone();
        let mut frames = vec![Frame::new(0, draw(&blocks))];
        for (number, Journey { block, steps }) in (1..).zip(self.journeys(states)) {
            for (_, corner) in steps {
                blocks[block].corner = corner;
                frames.push(Frame::new(number, draw(&blocks)));
            }
        }
        frames
    }
}
