//! Sliding tiles: the 8-puzzle, the 15-puzzle, and any rectangle up to 10×10.

mod in_place;
mod layout;
mod packing;
mod pairing;
mod patterns;
mod random;
mod read;
mod shape;

use std::sync::Arc;

use statesearch::board::Direction;
use statesearch::capability::{Goals, Indexed, Reversible, Storable, Writable};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, PatternCache, Problem};

pub use self::layout::{Goal, Layout};
use self::packing::Packing;
pub use self::packing::Wide;
use self::patterns::Lookup;
pub use self::patterns::TileGroup;
use self::shape::Shape;

/// A board of tiles. A state is a `u64` for up to 16 cells, or a [`Wide`] for any board. A move
/// is named for the way that the blank goes.
#[derive(Clone)]
pub struct Tiles<S = u64> {
    shape: Arc<Shape>,
    start: S,
    goal: S,
    is_hopeless: bool,
    estimator: Estimator,
}

#[derive(Clone)]
enum Estimator {
    Misplaced,
    Manhattan,
    LinearConflict,
    Patterns(Arc<Lookup>),
}

impl<S: Packing> Problem for Tiles<S> {
    type State = S;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(Direction, S)) {
        let blank = state.blank();
        for &(direction, cell) in &self.shape.neighbours[blank] {
            emit(direction, state.slide(cell.into(), blank));
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &S) -> Cost {
        match &self.estimator {
            Estimator::Misplaced => self.misplaced(state),
            Estimator::Manhattan => self.manhattan(state),
            Estimator::LinearConflict => self.manhattan(state) + self.conflicts(state),
            Estimator::Patterns(lookup) => lookup.estimate(state),
        }
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn can_undo_moves(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }
}

impl Tiles<u64> {
    /// A board in one word, with Manhattan distance. `None` if it has more than 16 cells.
    pub fn packed(layout: &Layout) -> Option<Self> {
        (layout.tiles.len() <= 16).then(|| Self::new(layout))
    }
}

impl Tiles<Wide> {
    /// A board of any size, with Manhattan distance.
    pub fn wide(layout: &Layout) -> Self {
        Self::new(layout)
    }
}

impl<S: Packing> Tiles<S> {
    fn new(layout: &Layout) -> Self {
        let shape = Shape::new(layout);
        let goal = S::pack(&Vec::from_iter((0..shape.cells()).map(|cell| shape.owner(cell))));
        let start = S::pack(&layout.tiles);
        let is_hopeless: bool = layout.is_hopeless();
        Self { shape: Arc::new(shape), start, goal, is_hopeless, estimator: Estimator::Manhattan }
    }

    /// The puzzle with all that it offers.
    ///
    /// `boards` is how many boards will share `cache`. `auto` gives each board its share of the
    /// time that the tables would take, and builds them only if that does not solve it.
    #[inline]
    pub fn model(self, cache: &PatternCache<TileGroup>, boards: usize) -> Model<Self> {
        let tables_in_expansions = if self.shape.cells() <= 16 { 4_000_000 } else { 20_000_000 };
        let patience = (tables_in_expansions / boards.max(1) as u64).max(20_000);
        let tables = cache.clone();
        Model::new(self)
            .heuristic_name("manhattan")
            .variant("misplaced", |tiles, _| {
                Ok(Self { estimator: Estimator::Misplaced, ..tiles.clone() })
            })
            .variant("linear-conflict", |tiles, _| {
                Ok(Self { estimator: Estimator::LinearConflict, ..tiles.clone() })
            })
            .abstracted(cache)
            .variant("pdb", move |tiles, budget| {
                let lookup = Lookup::new(&tiles.shape, &tables.database(tiles, budget)?);
                Ok(Self { estimator: Estimator::Patterns(Arc::new(lookup)), ..tiles.clone() })
            })
            .indexed()
            .reversible()
            .in_place()
            .parallel()
            .storable()
            .writable()
            .drawn()
            .prefer("fast-idastar")
            .escalate("linear-conflict", patience, "pdb")
    }

    fn is_blank_last(&self) -> bool {
        (1..self.shape.cells()).all(|tile| self.goal.tile(tile - 1) == tile as u8)
    }

    /// The blank is no tile, and is at no distance from anywhere.
    fn misplaced(&self, state: &S) -> Cost {
        let is_away = |&(cell, tile): &(usize, u8)| self.shape.distance(cell, tile) > 0;
        state.tiles().enumerate().filter(is_away).count() as Cost
    }

    #[inline]
    fn manhattan(&self, state: &S) -> Cost {
        state
            .tiles()
            .enumerate()
            .map(|(cell, tile)| Cost::from(self.shape.distance(cell, tile)))
            .sum()
    }

    fn conflicts(&self, state: &S) -> Cost {
        let extra = |axis: usize, line: usize| {
            Cost::from(self.shape.conflicts(axis, line as u8, |cell| state.tile(cell)))
        };
        let in_rows: Cost = (0..self.shape.rows).map(|row| extra(0, row)).sum();
        in_rows + (0..self.shape.columns).map(|column| extra(1, column)).sum::<Cost>()
    }
}

/// The rank of the permutation, which is small enough for up to 12 cells.
impl<S: Packing> Indexed for Tiles<S> {
    const IS_SLOW: bool = true;

    fn index_len(&self) -> usize {
        (1..=self.shape.cells()).fold(1, usize::saturating_mul)
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        let cells = self.shape.cells();
        let mut unused = u32::MAX;
        (0..cells).fold(0, |rank: usize, cell| {
            let bit = 1_u32.wrapping_shl(state.tile(cell).into());
            unused ^= bit;
            rank.wrapping_mul(cells - cell).wrapping_add((unused & (bit - 1)).count_ones() as usize)
        })
    }
}

impl<S: Packing> Goals for Tiles<S> {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        [self.goal.clone()]
    }
}

impl<S: Packing> Reversible for Tiles<S> {}

impl<S: Packing> Storable for Tiles<S> {
    fn identity(&self) -> String {
        let goal: Vec<String> =
            (0..self.shape.cells()).map(|cell| self.shape.owner(cell).to_string()).collect();
        format!("tiles, {}x{}, goal {}", self.shape.rows, self.shape.columns, goal.join(" "))
    }
}

/// One line, and a second for the goal unless that is `blank-last`.
impl<S: Packing> Writable for Tiles<S> {
    fn write(&self, state: &S) -> String {
        let (rows, columns) = (self.shape.rows, self.shape.columns);
        let line = |state: &S| {
            let tiles = (0..rows * columns).map(|cell| state.tile(cell).to_string());
            let tiles = Vec::from_iter(tiles);
            let in_rows = Vec::from_iter(tiles.chunks(columns).map(|row| row.join(" ")));
            match rows {
                1 => format!("{} /", in_rows[0]),
                3.. if rows == columns => in_rows.join(" "),
                _ => in_rows.join(" / "),
            }
        };
        match self.is_blank_last() {
            true => format!("{}\n", line(state)),
            false => format!("start: {}\ngoal: {}\n", line(state), line(&self.goal)),
        }
    }
}

impl<S: Packing> Draw for Tiles<S> {
    /// An unusual goal is shown too, or the picture would read back as another puzzle.
    fn scene(&self) -> Scene {
        let scene = Scene::new(self.shape.rows, self.shape.columns, |_| Ground::Floor)
            .note("A move names the way that the blank goes.");
        if self.is_blank_last() {
            return scene;
        }
        let width = (self.shape.cells() - 1).to_string().len();
        let tiles = (0..self.shape.cells()).map(|cell| format!("{:width$}", self.goal.tile(cell)));
        let tiles = Vec::from_iter(tiles);
        let rows = Vec::from_iter(tiles.chunks(self.shape.columns).map(|row| row.join(" ")));
        scene.key(format!("goal:\n{}", rows.join("\n")))
    }

    fn pieces(&self, state: &S) -> Vec<Piece> {
        let tiles = state.tiles().enumerate().filter(|&(_, tile)| tile != 0);
        tiles
            .map(|(cell, tile)| {
                Piece::new(self.shape.position(cell), self.shape.position(cell)).label(tile)
            })
            .collect()
    }
}
