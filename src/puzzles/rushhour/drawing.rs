//! A car park as a picture, and as text that reads back.

use statesearch::board::{Direction, Position};
use statesearch::capability::Writable;
use statesearch::picture::{Draw, Ground, Piece, Scene};

use super::super::lettered::{self, Block, Exit, Name};
use super::read::{red_car, usual_exit};
use super::{Packing, RushHour, corner};

impl<S: Packing> RushHour<S> {
    /// The exit, if it needs a mark because it is not in the usual place.
    fn mark(&self) -> Option<Exit> {
        let red = self.cars[0].block;
        let lane = if red.height == 1 { red.corner.row } else { red.corner.column };
        Some(Exit { side: self.exit, lane }).filter(|&exit| exit != usual_exit(self.rows))
    }

    /// The line that names the red car, which is the first, unless a reader would choose it anyway.
    fn red_line(&self, cars: &[Block]) -> Option<String> {
        let is_plain = red_car(cars, self.rows, self.mark()) == Ok(cars[0]);
        (!is_plain).then(|| format!("red: {}", cars[0].name))
    }

    /// Where a cell is drawn. A mark above or on the left pushes the board aside.
    fn drawn_at(&self, at: Position) -> Position {
        let margin = |side: Direction| usize::from(self.exit == side);
        Position::new(at.row + margin(Direction::Up), at.column + margin(Direction::Left))
    }

    /// The rows and columns of the board with its mark.
    fn drawn_size(&self) -> (usize, usize) {
        match self.mark().map(|mark| mark.side) {
            None => (self.rows, self.columns),
            Some(Direction::Up | Direction::Down) => (self.rows + 1, self.columns),
            Some(_) => (self.rows, self.columns + 1),
        }
    }

    fn ground(&self, at: Position) -> Ground {
        let origin = self.drawn_at(Position::new(0, 0));
        let (row, column) =
            (at.row.wrapping_sub(origin.row), at.column.wrapping_sub(origin.column));
        if row >= self.rows || column >= self.columns {
            let lane = if row < self.rows { row } else { column };
            let is_mark = self.mark().is_some_and(|mark| mark.lane == lane);
            return if is_mark { Ground::Special } else { Ground::Void };
        }
        match S::cell(row * self.columns + column) {
            cell if cell & self.walls == cell => Ground::Wall,
            cell if cell & self.cars[0].covers[self.goal] == cell => Ground::Goal,
            _ => Ground::Floor,
        }
    }

    /// The cars, where they are in a state.
    fn blocks(&self, state: &S) -> impl Iterator<Item = Block> {
        let cars = self.cars.iter().enumerate();
        cars.map(|(number, car)| Block {
            corner: corner(&car.block, state.place(number)),
            ..car.block
        })
    }
}

impl<S: Packing> Draw for RushHour<S> {
    fn scene(&self) -> Scene {
        let (rows, columns) = self.drawn_size();
        let scene = Scene::new(rows, columns, |at| self.ground(at));
        let cars = Vec::from_iter(self.cars.iter().map(|car| car.block));
        self.red_line(&cars).into_iter().fold(scene, Scene::key)
    }

    fn pieces(&self, state: &S) -> Vec<Piece> {
        let mut pieces = self.blocks(state).map(|car| car.piece(self.drawn_at(car.corner)));
        pieces.next().map(Piece::hero).into_iter().chain(pieces).collect()
    }
}

/// Rows of letters. The size, the red car and the exit are given only where they are unusual.
impl<S: Packing> Writable for RushHour<S> {
    fn write(&self, state: &S) -> String {
        let ((height, width), mut cars) = (self.drawn_size(), Vec::from_iter(self.blocks(state)));
        // A name that a board cannot hold gives way to the alphabet.
        let is_plain = |car: &Block| {
            !car.name.is_in("ox0") && car.name.as_str().chars().all(char::is_alphanumeric)
        };
        if !cars.iter().all(is_plain) {
            (1..).zip(&mut cars).for_each(|(number, car)| car.name = Name::numbered(number));
        }
        let ground = |row: usize, column: usize| match self.ground(Position::new(row, column)) {
            Ground::Void => Name::from(' '),
            Ground::Wall => Name::from('#'),
            Ground::Special => Name::from('~'),
            _ => Name::from('.'),
        };
        let row = |row: usize| (0..width).map(|column| ground(row, column)).collect();
        let mut rows: Vec<Vec<Name>> = (0..height).map(row).collect();
        for car in &cars {
            car.cells(self.drawn_at(car.corner)).for_each(|at| rows[at.row][at.column] = car.name);
        }
        let mut text = String::new();
        if self.rows != self.columns {
            text += &format!("{} {}\n", self.rows, self.columns);
        }
        text.extend(self.red_line(&cars).map(|line| line + "\n"));
        text + &lettered::write(&rows)
    }
}
