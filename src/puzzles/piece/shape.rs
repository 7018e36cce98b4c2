//! The ways that a piece can lie, and its moves from each. They are the same on every board.

use statesearch::board::{Board, Direction, Position};

use super::{Move, Pivot};

/// Rows down and columns right.
pub(super) type Offset = (isize, isize);

/// One way for the piece to lie. Offsets are from its *anchor*: the cell nearest to its centre.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// In reading order.
    pub cells: Vec<Offset>,
    /// In half cells.
    pub centre: Offset,
    /// The four slides, and then the turns.
    pub rules: Vec<Rule>,
    /// The turns that change nothing, or do what one of `rules` does. A search has no use for them.
    pub needless: Vec<Rule>,
}

/// One move from a shape.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub step: Move,
    /// Where the anchor ends, and the number of the shape there.
    pub end: (Offset, usize),
    /// What must be free.
    pub needs: Vec<Square>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    /// The top left cell.
    pub corner: Offset,
    pub side: u8,
}

impl Square {
    pub fn cells(self) -> impl Iterator<Item = Offset> {
        let side = self.side.into();
        Position::all(side, side).map(move |at| add(self.corner, offset(at)))
    }
}

impl Rule {
    /// Whether it looks no farther than a lattice's moves may.
    pub fn is_within_reach(&self) -> bool {
        let mut cells = self.needs.iter().flat_map(|square| square.cells());
        cells.all(|(down, right)| down.unsigned_abs().max(right.unsigned_abs()) <= Board::REACH)
    }
}

impl Shape {
    /// The shape of some cells, with no rules yet, and where its anchor is among them.
    fn of(cells: &[Offset]) -> (Self, Offset) {
        let (row, column) = centre(cells);
        let remoteness = |&at: &Offset| ((2 * at.0 - row).pow(2) + (2 * at.1 - column).pow(2), at);
        let anchor = cells.iter().copied().min_by_key(remoteness).unwrap_or_default();
        let mut cells = Vec::from_iter(cells.iter().map(|&at| subtract(at, anchor)));
        cells.sort_unstable();
        (Self { centre: centre(&cells), cells, rules: Vec::new(), needless: Vec::new() }, anchor)
    }

    /// Every shape that turns can give these cells, their own first, and where its anchor is.
    pub fn all(cells: &[Offset], pivot: Pivot) -> (Vec<Self>, Offset) {
        let (first, anchor) = Self::of(cells);
        let (mut shapes, mut done) = (vec![first], 0);
        while let Some(before) = shapes.get(done).map(|shape| shape.cells.clone()) {
            for (step, after) in moves(&before, pivot) {
                let (shape, shift) = Self::of(&after);
                let known = shapes.iter().position(|known| known.cells == shape.cells);
                let end = (shift, known.unwrap_or(shapes.len()));
                if known.is_none() {
                    shapes.push(shape);
                }
                let Self { rules, needless, .. } = &mut shapes[done];
                let is_new = end != ((0, 0), done) && rules.iter().all(|rule| rule.end != end);
                let list = if is_new { rules } else { needless };
                list.push(Rule { step, end, needs: needs(step, &before, &after) });
            }
            done += 1;
        }
        (shapes, anchor)
    }
}

/// Each move on an open board, with the cells that the piece covers after it.
fn moves(cells: &[Offset], pivot: Pivot) -> Vec<(Move, Vec<Offset>)> {
    let mut moves = Vec::new();
    for (direction, by) in Direction::ALL.into_iter().zip([(-1, 0), (1, 0), (0, -1), (0, 1)]) {
        moves.push((Move::Slide(direction), cells.iter().map(|&at| add(at, by)).collect()));
    }
    let pivots = match pivot {
        Pivot::Any => (1..=u8::MAX).zip(cells).map(|(n, &at)| (Some(n), add(at, at))).collect(),
        Pivot::Centre => vec![(None, centre(cells))],
        Pivot::None => Vec::new(),
    };
    for (about, point) in pivots {
        for quarters in [1, -1] {
            let after = cells.iter().map(|&at| turned(at, point, quarters)).collect();
            moves.push((Move::Turn { quarters, about }, after));
        }
    }
    moves
}

/// A cell after a quarter turn, clockwise for 1, about a point that is given in half cells.
fn turned(at: Offset, point: Offset, quarters: i8) -> Offset {
    let ((down, right), sense) = (subtract(add(at, at), point), isize::from(quarters));
    ((point.0 + sense * right) / 2, (point.1 - sense * down) / 2)
}

/// A slide needs the cells that it enters. A turn needs the rectangle round both poses, which is
/// never twice as long as it is wide, so a square at each end covers it.
fn needs(step: Move, before: &[Offset], after: &[Offset]) -> Vec<Square> {
    if let Move::Slide(_) = step {
        let entered = after.iter().filter(|at| !before.contains(at));
        return entered.map(|&corner| Square { corner, side: 1 }).collect();
    }
    let [first, last] = bounds(&[before, after].concat());
    let (down, right) = subtract(last, first);
    let across = down.min(right);
    let square = |corner| Square { corner, side: across as u8 + 1 };
    vec![square(first), square(subtract(last, (across, across)))]
}

/// The top left and bottom right corners of the rectangle round some points.
pub(super) fn bounds(points: &[Offset]) -> [Offset; 2] {
    [isize::min, isize::max].map(|pick: fn(isize, isize) -> isize| {
        let corner = points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        corner.unwrap_or_default()
    })
}

/// The centre of the rectangle round some cells, in half cells.
fn centre(cells: &[Offset]) -> Offset {
    let [first, last] = bounds(cells);
    add(first, last)
}

/// A position, from the top left of the board.
#[inline]
pub(super) fn offset(at: Position) -> Offset {
    (at.row as isize, at.column as isize)
}

#[inline]
pub(super) fn add(a: Offset, b: Offset) -> Offset {
    (a.0 + b.0, a.1 + b.1)
}

pub(super) fn subtract(a: Offset, b: Offset) -> Offset {
    (a.0 - b.0, a.1 - b.1)
}
