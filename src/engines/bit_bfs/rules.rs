//! Learning a lattice's rules from its successor function.

use crate::board::{Board, Position};
use crate::capability::{Lattice, Placement};

/// Rows down and columns right.
pub(crate) type Offset = (isize, isize);

/// One move of the piece, the same everywhere.
pub(crate) struct Rule {
    pub to_pose: usize,
    pub shift: Offset,
    /// The cells that must be free, from the piece's cell.
    pub needs: Vec<Offset>,
}

/// The rules of each pose.
pub(crate) struct Rules(pub Vec<Vec<Rule>>);

const CENTRE: usize = 2 * Board::REACH;

impl Rules {
    /// Puts the piece in the middle of an open board to see its moves, then blocks each cell
    /// nearby in turn to see which of them need it.
    pub fn learn<P: Lattice>() -> Self {
        let mut board = Board::new(2 * CENTRE + 1, 2 * CENTRE + 1, |_| true);
        Self((0..P::State::POSES).map(|pose| learn_pose::<P>(&mut board, pose)).collect())
    }

    /// Where the rules say that the piece can go from a position and a pose.
    pub fn apply(&self, board: &Board, from: Position, pose: usize) -> Vec<(Position, usize)> {
        let free = |(down, right): Offset| {
            let at = Position::new(
                from.row.checked_add_signed(down)?,
                from.column.checked_add_signed(right)?,
            );
            (at.row < board.rows() && at.column < board.columns() && board.is_free(board.cell(at)))
                .then_some(at)
        };
        let legal = self
            .0
            .get(pose)
            .into_iter()
            .flatten()
            .filter(|rule| rule.needs.iter().all(|&need| free(need).is_some()));
        legal.filter_map(|rule| Some((free(rule.shift)?, rule.to_pose))).collect()
    }
}

fn learn_pose<P: Lattice>(board: &mut Board, pose: usize) -> Vec<Rule> {
    let offset =
        |at: Position| (at.row as isize - CENTRE as isize, at.column as isize - CENTRE as isize);
    let piece = P::State::place(board.cell(Position::new(CENTRE, CENTRE)), pose);
    let moves = |board: &Board| {
        let mut moves = Vec::new();
        P::moves(board, &piece, |_, next| {
            let (cell, pose) = next.locate();
            moves.push((offset(board.position(cell)), pose));
        });
        moves
    };
    let rule = |(shift, to_pose)| Rule { to_pose, shift, needs: Vec::new() };
    let is_near =
        |(down, right): Offset| down.unsigned_abs().max(right.unsigned_abs()) <= Board::REACH;
    let is_sound = |&(shift, pose): &(Offset, usize)| is_near(shift) && pose < P::State::POSES;
    let mut rules: Vec<Rule> = moves(board).into_iter().filter(is_sound).map(rule).collect();
    for at in Position::all(board.rows(), board.columns()).filter(|&at| is_near(offset(at))) {
        board.set_free(board.cell(at), false);
        let remaining = moves(board);
        board.set_free(board.cell(at), true);
        for rule in &mut rules {
            let lands_here = rule.shift == offset(at);
            if lands_here || !remaining.contains(&(rule.shift, rule.to_pose)) {
                rule.needs.push(offset(at));
            }
        }
    }
    rules
}
