//! A car park as a table with a row for each car.

use statesearch::board::{Direction, Position};
use statesearch::input::{Entries, Entry, InputError, Notes, Record, lines, quote};

use super::super::columns::{self, Column, Table};
use super::super::lettered::{Block, MAX_SIDE, Name};
use super::read::{faces, usual_exit};
use super::{CarPark, Options};

const CAR: Column = &["car", "name", "id", "vehicle", "letter"];
const ORIENTATION: Column = &["orientation", "direction", "dir", "axis"];
const COLUMN: Column = &["col", "column", "x"];
const ROW: Column = &["row", "y"];
const LENGTH: Column = &["length", "len", "size"];

pub(super) fn read(
    text: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<Entries<CarPark>, InputError> {
    let table = Table::read(text, header(text), notes);
    let table = table.map_err(|error| without_header(text).unwrap_or(error))?;
    let park = counted(&table, options).map_err(InputError::certain)?;
    if options.size.is_none() {
        let side = park.rows;
        notes.add(format_args!("the board is taken as {side}x{side}; --size gives another side"));
    }
    Ok(Entry::one(park))
}

/// The columns by which a list is known. One is enough if commas or the like set it apart.
fn header(text: &str) -> &'static [Column] {
    match columns::header(text, &[ORIENTATION]) {
        Some(_) => &[ORIENTATION],
        None => &[CAR, ORIENTATION, COLUMN, ROW, LENGTH],
    }
}

/// An error if the text is a list, whose lines could otherwise pass for the rows of a board.
pub(super) fn refuse(text: &str) -> Result<(), InputError> {
    let line = columns::header(text, header(text));
    line.map_or(Ok(()), |line| Err(line.error("this is the header of a list of cars")))
}

/// The error for a text with a line of three numbers and a direction.
fn without_header(text: &str) -> Option<InputError> {
    let car = lines(text).take(16).find(|line| {
        let numbers = line.fields().filter(|field| field.parse::<u8>().is_ok()).count();
        numbers == 3 && line.fields().count() <= 5 && line.fields().any(|f| is_upright(f).is_some())
    })?;
    let cause = "this seems to be a list of cars, whose columns could be in any order; expected a \
                 board, or a header such as `car,orientation,col,row,length`";
    Some(car.error(cause).certain())
}

fn is_upright(direction: &str) -> Option<bool> {
    match direction.to_lowercase().as_str() {
        "v" | "vertical" => Some(true),
        "h" | "horizontal" => Some(false),
        _ => None,
    }
}

/// The car park, with its rows and columns counted from whichever of 0 and 1 makes sense.
fn counted(table: &Table, options: &Options) -> Result<CarPark, InputError> {
    let cars: Vec<Block> =
        table.rows.iter().map(|row| car(table, row)).collect::<Result<_, _>>()?;
    let reach = cars.iter().map(reach).fold(1, usize::max);
    let side = |first: usize| options.size.unwrap_or((reach - first).max(6)).clamp(2, MAX_SIDE);
    let from = |first: usize| park(table, &cars, first, side(first), options);
    let has_zero = cars.iter().any(|car| car.corner.row.min(car.corner.column) == 0);
    match options.count_from {
        Some(1..) if has_zero => return Err(table.header.error("a row or a column is 0")),
        Some(first) => return from(first.min(1)),
        None if has_zero => return from(0),
        // Counted from 0, the cars would not fit on the same board.
        None if reach > side(1) => return from(1),
        None => {}
    }
    let leaves = |park: &CarPark| faces(&park.cars[0], usual_exit(park.rows));
    match (from(0), from(1)) {
        (Err(_), Err(error)) => Err(error),
        (Ok(park), other) | (other, Ok(park))
            if leaves(&park) && !other.as_ref().is_ok_and(leaves) =>
        {
            Ok(park)
        }
        _ => Err(table.header.error("rows and columns could count from 0 or 1; add --count-from")),
    }
}

/// A car, with its row and column as they are written.
fn car(table: &Table, row: &Record) -> Result<Block, InputError> {
    let number = |column: Column| {
        let what = format!("the {}", column[0]);
        columns::number::<u8>(row.line, table.require(row, column)?, &what).map(usize::from)
    };
    let name = Name::new(table.require(row, CAR)?).map_err(|error| error.at_line(row.line))?;
    let direction = table.require(row, ORIENTATION)?;
    let (height, width) = match is_upright(direction) {
        Some(true) => (number(LENGTH)?, 1),
        Some(false) => (1, number(LENGTH)?),
        None => {
            return Err(
                row.error(format!("the orientation must be H or V, not {}", quote(direction)))
            );
        }
    };
    Ok(Block { name, corner: Position::new(number(ROW)?, number(COLUMN)?), height, width })
}

/// The side of the smallest board that holds a car.
fn reach(car: &Block) -> usize {
    (car.corner.row + car.height).max(car.corner.column + car.width)
}

fn park(
    table: &Table,
    listed: &[Block],
    first: usize,
    side: usize,
    options: &Options,
) -> Result<CarPark, InputError> {
    let mut cars: Vec<Block> = Vec::new();
    for (row, car) in table.rows.iter().zip(listed) {
        let corner = Position::new(car.corner.row - first, car.corner.column - first);
        let car = Block { corner, ..*car };
        let meets = |other: &&Block| {
            other.cells(other.corner).any(|at| car.cells(corner).any(|own| own == at))
        };
        let fault = match cars.iter().find(meets) {
            _ if car.height * car.width < 2 => "must be a line of two or more cells".into(),
            _ if reach(&car) > side => format!("reaches beyond a board of {side}x{side}"),
            _ if cars.iter().any(|other| other.name == car.name) => "is listed twice".into(),
            Some(other) => format!("overlaps car {}", other.name),
            None => {
                cars.push(car);
                continue;
            }
        };
        return Err(row.error(format!("car {} {fault}", car.name)));
    }
    CarPark { rows: side, columns: side, walls: Vec::new(), cars, exit: Direction::Right }
        .with_red(options.red.as_deref(), None)
        .map_err(|cause| table.header.error(cause))
}
