//! Reading a piece's board, writing it, and making one at random.

use std::str::FromStr;

use statesearch::board::{Board, Flood, Position};
use statesearch::capability::Writable;
use statesearch::generate::{Generator, Random, Recipe, Sample};
use statesearch::input::{InputError, Rows};

use super::shape::{bounds, offset};
use super::{Piece, Pivot, State};

/// The cells of a board: free, a wall, the piece, a goal, and the piece on a goal.
pub const CELLS: &str = "01BE*";

/// The rows and columns of the pieces that are generated: a corner, and an L, a T, an S and a U.
const RANDOM_SHAPES: [&[(usize, usize)]; 5] = [
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 0), (0, 1), (0, 2), (1, 0)],
    &[(0, 0), (0, 1), (0, 2), (1, 1)],
    &[(0, 1), (0, 2), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2)],
];

impl Piece {
    /// Reads a board of 0, 1, B and E, in any form that [`Rows::parse`] takes.
    pub fn parse(text: &str, pivot: Pivot) -> Result<Self, InputError> {
        Self::new(&Rows::parse(text, CELLS)?, pivot)
    }

    /// The puzzle on a board. A `*` counts as both B and E.
    pub fn new(rows: &Rows, pivot: Pivot) -> Result<Self, InputError> {
        let [cells, targets] = ['B', 'E'].map(|mark| [rows.find(mark), rows.find('*')].concat());
        let &first = cells.first().ok_or_else(|| rows.error("the board has no piece (B)"))?;
        if targets.is_empty() {
            return Err(rows.error("the board has no goal (E)"));
        }
        let body = rows.board("01E");
        let mut flood = Flood::new(&body);
        flood.fill(&body, [body.cell(first)], |_, _| true);
        if let Some(&apart) = cells.iter().find(|&&at| flood.distance(body.cell(at)).is_none()) {
            let cause = "the piece is in parts: its cells must join side to side";
            return Err(rows.error_at(apart, cause));
        }
        let [(top, left), (bottom, right)] =
            bounds(&Vec::from_iter(cells.iter().copied().map(offset)));
        let (height, width) = (bottom.abs_diff(top) + 1, right.abs_diff(left) + 1);
        let refuse =
            |why: &str| Err(rows.error_at(first, format!("the piece is {height}x{width}, {why}")));
        if height.max(width) > Self::MAX_SIDE {
            return refuse(&format!("too large for the limit of {0}x{0}", Self::MAX_SIDE));
        }
        if pivot == Pivot::Centre && height % 2 != width % 2 {
            return refuse("so a turn about its centre would leave it between cells");
        }
        Ok(Self::on(rows.board("1"), &cells, targets, pivot))
    }

    /// Makes random boards for [`Pivot::Any`], with a small piece and a goal of the same shape.
    #[inline]
    pub fn generator() -> Generator {
        let draw = |random: &mut Random, recipe: &Recipe| {
            Sample::movable(Self::random(random, recipe).model(), Self::is_off_target)
        };
        Generator::new(draw).sizes(4..=Board::MAX_SIDE, 10).walls(0.1).judge_sizes(4..=50)
    }

    fn random(random: &mut Random, recipe: &Recipe) -> Self {
        let mut board = recipe.board(random, 3);
        let shape = RANDOM_SHAPES[random.below(RANDOM_SHAPES.len())];
        let [cells, targets] = loop {
            let [cells, targets] = [(); 2].map(|()| random_pose(shape, random, recipe));
            if cells.iter().all(|at| !targets.contains(at)) {
                break [cells, targets];
            }
        };
        for &at in cells.iter().chain(&targets) {
            board.set_free(board.cell(at), true);
        }
        Self::on(board, &cells, targets, Pivot::Any)
    }

    fn is_off_target(&self, state: &State) -> bool {
        self.positions(*state).iter().all(|at| !self.targets.contains(at))
    }
}

/// The cells of a shape that lies any way round, anywhere on the board.
fn random_pose(shape: &[(usize, usize)], random: &mut Random, recipe: &Recipe) -> Vec<Position> {
    let (mut cells, mut height, mut width) = (shape.to_vec(), 2, 3);
    for _ in 0..random.below(4) {
        cells = cells.iter().map(|&(row, column)| (column, height - 1 - row)).collect();
        (height, width) = (width, height);
    }
    let top = random.below(recipe.rows - height + 1);
    let left = random.below(recipe.columns - width + 1);
    cells.iter().map(|&(row, column)| Position::new(top + row, left + column)).collect()
}

/// A board does not say how its piece turns, so read it back with the same [`Pivot`].
impl Writable for Piece {
    fn write(&self, state: &State) -> String {
        let cells = self.positions(*state);
        Rows::write(self.board.rows(), self.board.columns(), |at| {
            match (cells.contains(&at), self.targets.binary_search(&at).is_ok()) {
                (true, true) => '*',
                (true, false) => 'B',
                (false, true) => 'E',
                _ if self.board.is_free(self.board.cell(at)) => '0',
                _ => '1',
            }
        })
    }
}

impl FromStr for Pivot {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "any" => Ok(Self::Any),
            "centre" | "center" => Ok(Self::Centre),
            "none" => Ok(Self::None),
            _ => Err("expected any, centre or none"),
        }
    }
}
