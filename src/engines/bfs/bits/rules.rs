//! Learning a lattice's rules from its successor function.

use crate::board::{Board, Cell, Position, bits};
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

/// What a problem lacks if its moves follow no such rules: a phrase to follow "needs".
type Lack = &'static str;

const TOO_FAR: Lack = "moves that end, and look, no more than three rows and columns away";
const NO_SUCH_POSE: Lack = "moves that end in one of the piece's poses";
const NOT_FIXED: Lack = "moves that are legal exactly when fixed cells are free";

/// The piece stands this far from the edges of the open field, so that leaps beyond its reach show.
const FIELD: usize = 64;

/// The same for the yard, in which cells are blocked and freed.
const YARD: usize = 2 * Board::REACH;

/// Lawful moves are learnt in far fewer trials than this for each end.
const MAX_TRIALS: usize = 1 << 14;

/// The cells within reach of the piece make a square of this side.
const SIDE: usize = 2 * Board::REACH + 1;

/// A set of those cells, with a bit for each in reading order.
type Cells = u64;
const NEAR: Cells = (1 << (SIDE * SIDE)) - 1;

/// Where a move ends: its shift, and the pose.
type End = (Offset, usize);

/// Tells where the moves from a cell and a pose end, on any board.
type Moves<'a> = &'a dyn Fn(&Board, Cell, usize, &mut Vec<(Cell, usize)>);

impl Rules {
    /// Puts the piece in an open field to see where its moves end, then blocks cells nearby to see
    /// which of them each move needs.
    pub fn learn<P: Lattice>(problem: &P) -> Result<Self, Lack> {
        Self::learn_from(P::State::POSES, &|board, cell, pose, ends| {
            problem
                .moves_on(board, &P::State::place(cell, pose), |_, next| ends.push(next.locate()));
        })
    }

    fn learn_from(poses: usize, moves: Moves<'_>) -> Result<Self, Lack> {
        let field = Board::new(2 * FIELD + 1, 2 * FIELD + 1, |_| true);
        let learn_pose = |pose| {
            let mut found = Vec::new();
            moves(&field, field.cell(Position::new(FIELD, FIELD)), pose, &mut found);
            let from_middle = |line: usize| line as isize - FIELD as isize;
            let mut ends: Vec<End> = Vec::new();
            for (at, pose) in found.into_iter().map(|(cell, pose)| (field.position(cell), pose)) {
                let end = ((from_middle(at.row), from_middle(at.column)), pose);
                if at.row.abs_diff(FIELD).max(at.column.abs_diff(FIELD)) > Board::REACH {
                    return Err(TOO_FAR);
                } else if pose >= poses {
                    return Err(NO_SUCH_POSE);
                } else if !ends.contains(&end) {
                    ends.push(end);
                }
            }
            Yard::new(moves, pose, &ends).rules()
        };
        (0..poses).map(learn_pose).collect::<Result<_, _>>().map(Self)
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

fn cells_at((down, right): Offset) -> Cells {
    let line = |offset| Board::REACH.wrapping_add_signed(offset);
    1 << (line(down) * SIDE + line(right))
}

fn offsets(cells: Cells) -> impl Iterator<Item = Offset> {
    let offset = |line: usize| line as isize - Board::REACH as isize;
    bits(cells).map(move |bit| (offset(bit as usize / SIDE), offset(bit as usize % SIDE)))
}

/// Tries out the moves of one pose, on a board that is blocked beyond the piece's reach.
struct Yard<'a> {
    moves: Moves<'a>,
    pose: usize,
    /// Where the moves end in the open field.
    ends: &'a [End],
    board: Board,
    free: Cells,
    found: Vec<(Cell, usize)>,
    trials: usize,
}

impl<'a> Yard<'a> {
    fn new(moves: Moves<'a>, pose: usize, ends: &'a [End]) -> Self {
        let board = Board::new(2 * YARD + 1, 2 * YARD + 1, |_| false);
        Self { moves, pose, ends, board, free: 0, found: Vec::new(), trials: 0 }
    }

    fn rules(mut self) -> Result<Vec<Rule>, Lack> {
        // A move that is made possible by a wall, such as a jump over it, has no rule.
        for wall in bits(NEAR ^ cells_at((0, 0))) {
            self.try_moves(NEAR ^ 1 << wall)?;
            let is_known = |found: &_| self.ends.iter().any(|&end| self.place(end) == *found);
            if !self.found.iter().all(is_known) {
                return Err(NOT_FIXED);
            }
        }
        let mut rules = Vec::new();
        for &end @ (shift, to_pose) in self.ends {
            if !self.can_reach(end, NEAR)? {
                return Err(TOO_FAR);
            }
            let mut ways = Vec::new();
            self.find_ways(end, NEAR, NEAR & !(cells_at((0, 0)) | cells_at(shift)), &mut ways)?;
            let needs = |way| offsets(way | cells_at(shift)).collect();
            rules.extend(ways.into_iter().map(|way| Rule { to_pose, shift, needs: needs(way) }));
        }
        Ok(rules)
    }

    /// Adds to `ways` each least set of `free` cells that lets the piece reach `end`. Two moves
    /// may end alike and need different cells, as a turn each way does. Any second way must do
    /// without a cell of the first, so it shows when that cell is blocked.
    fn find_ways(
        &mut self,
        end: End,
        free: Cells,
        mut may_block: Cells,
        ways: &mut Vec<Cells>,
    ) -> Result<(), Lack> {
        let way = match ways.iter().find(|&way| way & !free == 0) {
            Some(&known) => known,
            None if !self.can_reach(end, free)? => return Ok(()),
            None => {
                ways.push(self.least_way(end, free)?);
                ways[ways.len() - 1]
            }
        };
        for cell in bits(way & may_block) {
            may_block ^= 1 << cell;
            self.find_ways(end, free ^ 1 << cell, may_block, ways)?;
        }
        Ok(())
    }

    /// Blocks every cell that the piece can do without, but for those where it begins and ends.
    fn least_way(&mut self, end: End, mut free: Cells) -> Result<Cells, Lack> {
        let given = cells_at((0, 0)) | cells_at(end.0);
        for cell in bits(free & !given) {
            if self.can_reach(end, free ^ 1 << cell)? {
                free ^= 1 << cell;
            }
        }
        Ok(free & !given)
    }

    fn can_reach(&mut self, end: End, free: Cells) -> Result<bool, Lack> {
        self.try_moves(free)?;
        Ok(self.found.contains(&self.place(end)))
    }

    /// Fills `found` with the ends of the moves that are legal when just these cells are free.
    fn try_moves(&mut self, free: Cells) -> Result<(), Lack> {
        for offset in offsets(std::mem::replace(&mut self.free, free) ^ free) {
            self.board.set_free(self.cell(offset), free & cells_at(offset) != 0);
        }
        self.found.clear();
        (self.moves)(&self.board, self.cell((0, 0)), self.pose, &mut self.found);
        self.trials += 1;
        if self.trials > MAX_TRIALS * self.ends.len().max(1) { Err(NOT_FIXED) } else { Ok(()) }
    }

    fn place(&self, (shift, pose): End) -> (Cell, usize) {
        (self.cell(shift), pose)
    }

    fn cell(&self, (down, right): Offset) -> Cell {
        self.board
            .cell(Position::new(YARD.wrapping_add_signed(down), YARD.wrapping_add_signed(right)))
    }
}
