//! Rush Hour: slide cars along their lanes until the red one reaches the right edge.

use std::fmt;

use super::lettered::{self, Block, Lettered};
use crate::board::Position;
use crate::input::{Entries, Entry, InputError};
use crate::picture::{Draw, Ground, Piece, Scene};
use crate::{Cost, Model, Problem};

const SIDE: usize = 6;

/// A car park. A state has three bits for each car, the red one lowest: how far along its lane it is.
#[derive(Clone, Debug)]
pub struct RushHour {
    cars: Vec<Car>,
    /// Sets of cells have a bit for each, row by row.
    walls: u64,
    start: u64,
}

#[derive(Clone, Debug)]
struct Car {
    block: Block,
    /// The cells that it covers at each place in its lane. Beyond the end, every bit is set.
    covers: [u64; 8],
    last_place: usize,
}

/// A slide of any length. It prints as `A+3` (right or down) or `B-1` (left or up).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    car: char,
    cells: i8,
}

#[inline]
fn place(state: u64, car: usize) -> usize {
    (state >> (3 * car)) as usize & 7
}

impl Problem for RushHour {
    type State = u64;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [self.start]
    }

    #[inline]
    fn successors(&self, &state: &u64, mut emit: impl FnMut(Move, u64)) {
        // The top bit is no cell, so it blocks only the places beyond a lane's ends.
        let taken = self.covered(state).fold(self.walls | 1 << 63, |all, cells| all | cells);
        for (number, car) in self.cars.iter().enumerate() {
            let from = place(state, number);
            let others = taken ^ car.covers[from];
            for way in [-1, 1] {
                let mut to = from.wrapping_add_signed(way);
                while car.covers[to % 8] & others == 0 {
                    let step = Move { car: car.block.letter, cells: to as i8 - from as i8 };
                    emit(step, state ^ ((from ^ to) as u64) << (3 * number));
                    to = to.wrapping_add_signed(way);
                }
            }
        }
    }

    #[inline]
    fn is_goal(&self, &state: &u64) -> bool {
        place(state, 0) == self.cars[0].last_place
    }

    /// The red car must move, and so must each car in its way.
    fn heuristic(&self, &state: &u64) -> Cost {
        let red = &self.cars[0];
        let way_out =
            red.covers[place(state, 0)..=red.last_place].iter().fold(0, |all, cells| all | cells);
        if self.is_goal(&state) {
            0
        } else {
            self.covered(state).filter(|cells| cells & way_out != 0).count() as Cost
        }
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl RushHour {
    /// Reads database lines (moves, board, states), bare boards of 36 cells, or boards of six rows.
    /// `o` or `.` is empty, `x` a wall, and `A` the red car.
    pub fn parse_all(text: &str) -> Entries<Self> {
        lettered::read(text, (SIDE, SIDE), ["moves", "states"], |board| {
            let optimum = board.number("moves")?;
            let states = board.number("states")?;
            let mut entry = Entry::new(Self::new(board)?);
            (entry.stated.optimum, entry.stated.states) =
                (optimum.map(|moves| moves as f64), states.map(|states| states as u64));
            Ok(entry)
        })
    }

    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        // One slide can cover the whole distance, so that is all that Manhattan distance may count.
        let manhattan = |park: &Self, state: &u64| Cost::from(!park.is_goal(state));
        Model::new(self)
            .heuristic_name("blockers")
            .heuristic("manhattan", manhattan)
            .parallel()
            .drawn()
            .prefer("fast-bfs")
    }

    fn new(mut board: Lettered<'_>) -> Result<Self, InputError> {
        if let Some(cell) = board.cells.iter().position(|&c| c != '.' && !c.is_ascii_alphabetic()) {
            let cause = format!(
                "unexpected {:?}: a cell is a car's letter, `o` or `.` if empty, or `x` for a wall",
                board.cells[cell]
            );
            return Err(board.error(board.position(cell), cause));
        }
        board.cells.iter_mut().filter(|c| !"ox".contains(**c)).for_each(char::make_ascii_uppercase);
        let mut blocks = board.blocks(|c| c.is_ascii_uppercase())?;
        blocks.sort_by_key(|block| block.letter);
        if let Some(odd) = blocks.iter().find(|block| (block.height == 1) == (block.width == 1)) {
            return Err(board.error(
                odd.corner,
                format!("car {} must be a line of two or more cells", odd.letter),
            ));
        } else if !blocks.first().is_some_and(|red| red.letter == 'A' && red.height == 1) {
            return Err(board.error(
                Position::new(0, 0),
                "the board needs a red car, A, that lies along a row",
            ));
        }
        let along =
            |block: &Block| if block.height == 1 { block.corner.column } else { block.corner.row };
        Ok(Self {
            start: blocks.iter().rev().fold(0, |state, block| state << 3 | along(block) as u64),
            walls: board.cells.iter().rev().fold(0, |walls, &c| walls << 1 | u64::from(c == 'x')),
            cars: blocks.into_iter().map(Car::new).collect(),
        })
    }

    /// The cells of each car.
    #[inline]
    fn covered(&self, state: u64) -> impl Iterator<Item = u64> {
        self.cars.iter().enumerate().map(move |(number, car)| car.covers[place(state, number)])
    }
}

impl Car {
    fn new(block: Block) -> Self {
        let mut car =
            Self { block, covers: [u64::MAX; 8], last_place: SIDE - block.height.max(block.width) };
        for place in 0..=car.last_place {
            car.covers[place] = block.mask(car.corner(place), SIDE);
        }
        car
    }

    fn corner(&self, place: usize) -> Position {
        let Position { row, column } = self.block.corner;
        if self.block.height == 1 {
            Position::new(row, place)
        } else {
            Position::new(place, column)
        }
    }
}

impl Draw for RushHour {
    fn scene(&self) -> Scene {
        let exit = self.cars[0].covers[self.cars[0].last_place];
        Scene::new(SIDE, SIDE, |at| match 1 << (at.row * SIDE + at.column) {
            cell if cell & self.walls != 0 => Ground::Wall,
            cell if cell & exit != 0 => Ground::Goal,
            _ => Ground::Floor,
        })
    }

    fn pieces(&self, &state: &u64) -> Vec<Piece> {
        let piece = |(number, car): (usize, &Car)| {
            let piece = car.block.piece(car.corner(place(state, number)));
            if number == 0 { piece.hero() } else { piece }
        };
        self.cars.iter().enumerate().map(piece).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.car, self.cells)
    }
}
