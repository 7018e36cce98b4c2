//! Walking across a game map or a maze.

mod costs;
mod edit;
mod maze;
mod moving_ai;
mod random;
mod read;
mod terrain;

use std::fmt;
use std::sync::{Arc, OnceLock};

use statesearch::board::{Board, Cell, Direction, Position, Scanlines};
use statesearch::capability::{Goals, Indexed, Octile, Reversible};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

pub use self::costs::Costs;
pub use self::read::{Options, Query};
use self::terrain::{Terrain, Tolls};

/// The ground, which any number of [`Grid`] queries can share.
#[derive(Clone, Debug)]
pub struct Map {
    land: Board,
    /// Land and water together, if there is any water.
    wet: Option<Board>,
    terrain: Option<Terrain>,
    water: OnceLock<Arc<Map>>,
    scanlines: OnceLock<Scanlines>,
}

/// Which steps are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbors {
    /// Up, down, left and right.
    Four,
    /// Diagonals too, at a cost of √2, where they cut no corner.
    Eight,
    /// Diagonals that may also cut the corner of a wall, but not squeeze between two.
    EightCuttingCorners,
}

/// One query on a map. A state is a [`Cell`].
#[derive(Clone, Debug)]
pub struct Grid {
    map: Arc<Map>,
    neighbors: Neighbors,
    start: Cell,
    goal: Cell,
    goal_at: Position,
    /// Sorted. With several goals, the cheapest to reach will do.
    other_goals: Vec<Cell>,
    /// `None` if every cell costs 1.
    tolls: Option<Tolls>,
}

/// A step. It prints as `U`, `D`, `L` or `R`, or as two of them for a diagonal, such as `UL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Direction, Option<Direction>);

impl Problem for Grid {
    type State = Cell;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell, emit: impl FnMut(Move, Cell)) {
        // Water can be left and crossed, but not entered from land.
        let afloat = self.map.wet.as_ref().filter(|_| !self.map.land.is_free(cell));
        self.steps(afloat.unwrap_or(&self.map.land), cell, emit);
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal || self.other_goals.binary_search(&cell).is_ok()
    }

    #[inline]
    fn cost(&self, &cell: &Cell, &Move(first, second): &Move) -> Cost {
        let Some(tolls) = &self.tolls else {
            return if second.is_some() { Self::DIAGONAL } else { self.cost_unit() };
        };
        let beside = self.map.land.step(cell, first);
        match second {
            None => self.toll(tolls, beside)[0],
            Some(second) => self.toll(tolls, self.map.land.step(beside, second))[1],
        }
    }

    /// The cost on an empty map: Manhattan distance with four neighbours, octile with eight.
    #[inline]
    fn heuristic(&self, &cell: &Cell) -> Cost {
        if let Some(tolls) = &self.tolls {
            return self.estimate(tolls, cell);
        }
        self.least_over_goals(cell, |at, goal| {
            let diagonals = at.row.abs_diff(goal.row).min(at.column.abs_diff(goal.column)) as Cost;
            match self.neighbors {
                Neighbors::Four => at.manhattan(goal),
                _ => {
                    at.manhattan(goal) * Self::STRAIGHT
                        - diagonals * (2 * Self::STRAIGHT - Self::DIAGONAL)
                }
            }
        })
    }

    fn has_equal_costs(&self) -> bool {
        self.neighbors == Neighbors::Four && self.tolls.is_none()
    }

    #[inline]
    fn cost_unit(&self) -> Cost {
        match (&self.tolls, self.neighbors) {
            (Some(tolls), _) => tolls.unit,
            (None, Neighbors::Four) => 1,
            (None, _) => Self::STRAIGHT,
        }
    }
}

impl Grid {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        let (neighbors, is_octile) = (self.neighbors, self.is_octile());
        let model = Model::new(self).indexed().reversible().parallel().drawn().writable();
        let model = if is_octile { model.octile() } else { model };
        let manhattan = |grid: &Self, cell: &Cell| {
            grid.least_over_goals(*cell, |at, goal| at.manhattan(goal)) * grid.cost_unit()
        };
        match neighbors {
            Neighbors::Four => model.heuristic_name("manhattan"),
            _ => model
                .heuristic_name("octile")
                .heuristic("manhattan", manhattan)
                .overestimating("manhattan"),
        }
    }

    fn all_goals(&self) -> impl Iterator<Item = Cell> {
        [self.goal].into_iter().chain(self.other_goals.iter().copied())
    }

    /// The `distance` to the nearest goal. With many goals that costs more than it saves, so it is 0.
    #[inline]
    fn least_over_goals(&self, cell: Cell, distance: impl Fn(Position, Position) -> Cost) -> Cost {
        if self.other_goals.len() >= 64 {
            return 0;
        }
        let (land, at) = (&self.map.land, self.map.land.position(cell));
        let others = self.other_goals.iter().map(|&goal| distance(at, land.position(goal)));
        others.fold(distance(at, self.goal_at), Cost::min)
    }

    #[inline(always)]
    fn steps(&self, board: &Board, cell: Cell, mut emit: impl FnMut(Move, Cell)) {
        let is_open = Direction::ALL.map(|direction| board.is_free(board.step(cell, direction)));
        for direction in Direction::ALL {
            if is_open[direction as usize] {
                emit(Move(direction, None), board.step(cell, direction));
            }
        }
        if self.neighbors != Neighbors::Four {
            use Direction::{Down, Left, Right, Up};
            let sides_needed = if self.neighbors == Neighbors::Eight { 2 } else { 1 };
            for (a, b) in [(Up, Left), (Up, Right), (Down, Left), (Down, Right)] {
                let next = board.step(board.step(cell, a), b);
                let sides = u8::from(is_open[a as usize]) + u8::from(is_open[b as usize]);
                if sides >= sides_needed && board.is_free(next) {
                    emit(Move(a, Some(b)), next);
                }
            }
        }
    }
}

impl Map {
    /// Wherever anything can stand.
    fn ground(&self) -> &Board {
        self.wet.as_ref().unwrap_or(&self.land)
    }
}

/// Fixed point keeps ties exact, which floating point does not, and 10 and 14 are too coarse to
/// find the true optimum.
impl Octile for Grid {
    const STRAIGHT: Cost = 1 << 30;
    const DIAGONAL: Cost = 1_518_500_250;

    fn board(&self) -> &Board {
        &self.map.land
    }

    fn scanlines(&self) -> &Scanlines {
        self.map.scanlines.get_or_init(|| Scanlines::new(&self.map.land))
    }

    fn goal(&self) -> Cell {
        self.goal
    }

    fn is_octile(&self) -> bool {
        self.neighbors == Neighbors::Eight
            && self.map.land.is_free(self.start)
            && self.other_goals.is_empty()
            && self.tolls.is_none()
    }
}

impl Indexed for Grid {
    fn index_len(&self) -> usize {
        self.map.land.index_len()
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        cell.index()
    }
}

impl Goals for Grid {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.all_goals()
    }
}

impl Reversible for Grid {
    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell)) {
        self.steps(self.map.ground(), cell, |_, other| {
            let mut leads_here = self.map.wet.is_none();
            if !leads_here {
                self.successors(&other, |_, next| leads_here |= next == cell);
            }
            if leads_here {
                emit(other);
            }
        });
    }
}

impl Draw for Grid {
    fn scene(&self) -> Scene {
        let land = &self.map.land;
        let water =
            Position::all(land.rows(), land.columns()).filter(|&at| !land.is_free(land.cell(at)));
        let mut scene = Scene::of(self.map.ground());
        if let (Some(terrain), Some(_)) = (&self.map.terrain, &self.tolls) {
            scene = terrain.draw(scene, land);
        }
        scene
            .mark(Ground::Special, water)
            .mark(Ground::Goal, self.all_goals().map(|goal| land.position(goal)))
    }

    fn pieces(&self, cell: &Cell) -> Vec<Piece> {
        let at = self.map.land.position(*cell);
        vec![Piece::new(at, at).hero()]
    }

    fn spot(&self, cell: &Cell) -> Option<Position> {
        Some(self.map.land.position(*cell))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        self.1.map_or(Ok(()), |second| second.fmt(f))
    }
}
