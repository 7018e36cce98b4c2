//! Car parks as boards of letters, and which car is the red one.

use statesearch::board::Position;
use statesearch::input::{Entries, Entry, InputError, Line};

use super::super::lettered::{self, Block, Form, Lettered, Name};
use super::car_list;

pub(super) const MAX_SIDE: usize = 12;

const FORM: Form = Form { size: (6, 6), max_side: Some(MAX_SIDE), usual: ["moves", "states"] };

/// What the user says about the boards, beside their file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The name of the car that must leave.
    pub red: Option<String>,
    /// The side of the board for a list of cars. By default it is just large enough, and at least 6.
    pub size: Option<usize>,
}

/// A valid board of up to 12×12, before it is packed into a [`RushHour`](super::RushHour).
#[derive(Clone, Debug)]
pub struct CarPark {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) walls: Vec<Position>,
    /// The red one first.
    pub(super) cars: Vec<Block>,
}

impl CarPark {
    /// Reads database lines (moves, board, states), square boards on a line or in rows, or one
    /// list of cars with a header. `o` or `.` is empty, and `x` a wall.
    ///
    /// Unless `options` names it, the red car is `A` if that lies in the exit row, the middle one
    /// or just above, and otherwise the car that does.
    ///
    /// ```
    /// use statesearch::puzzles::rushhour::{CarPark, Options, RushHour};
    /// use statesearch::{engines::Bfs, solve};
    ///
    /// let park = CarPark::parse_all("..A.\nXXA.\n....\n....", &Options::default()).remove(0)?.puzzle;
    /// assert_eq!(solve(&RushHour::wide(&park), &Bfs)?.cost(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_all(text: &str, options: &Options) -> Entries<Self> {
        if let Some(park) = car_list::read(text, options) {
            return vec![park.map(Entry::new)];
        }
        lettered::read(text, &FORM, |board| {
            let (optimum, states) = (board.number("moves")?, board.number("states")?);
            let mut entry = Entry::new(Self::from_board(board, options)?);
            (entry.stated.optimum, entry.stated.states) =
                (optimum.map(|moves| moves as f64), states);
            Ok(entry)
        })
    }

    fn from_board(mut board: Lettered<'_>, options: &Options) -> Result<Self, InputError> {
        let (line, columns) = (board.first_line(), board.columns);
        let rows: usize = board.cells.len() / columns;
        let (empty, walls) = marks(&board, options);
        let is_car = |name: Name| !name.is_in(empty) && !name.is_in(walls);
        let is_odd =
            |&name: &Name| is_car(name) && !name.as_str().chars().all(char::is_alphanumeric);
        if let Some(cell) = board.cells.iter().position(is_odd) {
            return Err(board.line(board.position(cell)).error(format!(
                "unexpected {:?}: a cell is a car's letter, `o` or `.` if empty, or `x` for a wall",
                board.cells[cell]
            )));
        }
        // Case is ignored, unless it tells two cars apart.
        let written: Vec<Name> = board.cells.clone();
        let is_whole = |name: Name| board.block(name).is_some_and(|car| car.height * car.width > 1);
        let is_distinct = |&name: &Name| is_whole(name) && is_whole(name.to_uppercase());
        let raised = written.iter().map(|name| {
            if is_car(*name) && !is_distinct(name) { name.to_uppercase() } else { *name }
        });
        board.cells = raised.collect();
        let cars: Vec<Block> = board.blocks(is_car)?;
        if let Some(odd) = cars.iter().find(|car| (car.height == 1) == (car.width == 1)) {
            let cause: String = format!("car {} must be a line of two or more cells", odd.name);
            return Err(board.line(odd.corner).error(cause));
        }
        let walls = (0..written.len()).filter(|&cell| written[cell].is_in(walls));
        let walls: Vec<Position> = walls.map(|cell| board.position(cell)).collect();
        Self { rows, columns, walls, cars }.with_red_first(line, options)
    }

    pub(super) fn with_red_first(
        mut self,
        line: Line<'_>,
        options: &Options,
    ) -> Result<Self, InputError> {
        let red: Name = match &options.red {
            Some(name) => self.named(line, name)?,
            None => self.guess_red(line)?,
        };
        self.cars.sort_by_key(|car| (car.name != red, car.name));
        Ok(self)
    }

    fn named(&self, line: Line<'_>, name: &str) -> Result<Name, InputError> {
        let exact = self.cars.iter().find(|car| car.name.as_str() == name);
        match exact
            .or_else(|| self.cars.iter().find(|car| car.name.as_str().eq_ignore_ascii_case(name)))
        {
            Some(car) if car.height == 1 => Ok(car.name),
            Some(car) => Err(line.error(format!(
                "the red car must lie along a row, but {} stands upright",
                car.name
            ))),
            None => Err(line.error(format!("--red names {name:?}, but the board has no such car"))),
        }
    }

    fn guess_red(&self, line: Line<'_>) -> Result<Name, InputError> {
        let exit: usize = exit_row(self.rows);
        let lying = || self.cars.iter().filter(|car| car.height == 1);
        let in_row: Vec<Name> =
            lying().filter(|car| car.corner.row == exit).map(|car| car.name).collect();
        if in_row.contains(&'A'.into()) {
            return Ok('A'.into());
        }
        // Where the row does not settle it, a usual name for the red car does.
        let usual =
            lying().filter(|car| in_row.is_empty() || car.corner.row == exit).map(|car| car.name);
        let usual: Vec<Name> = usual.filter(|name| name.is_in("AXR")).collect();
        let (red, why) = match (&in_row[..], &usual[..]) {
            (&[only], _) => (only, "lies in the exit row"),
            ([], &[only]) => (only, "has that name, though it is not in the usual exit row"),
            (_, &[only]) => (only, "has that name, though it shares the exit row"),
            _ => {
                let cars: String = Vec::from_iter(in_row.iter().map(Name::as_str)).join(" and ");
                let lie: String =
                    if cars.is_empty() { "no car lies".into() } else { format!("{cars} lie") };
                return Err(line.error(format!(
                    "the red car is unclear: {lie} along the exit row, row {}; name it with --red",
                    exit + 1
                )));
            }
        };
        line.note(format_args!(
            "{red} is taken as the red car, since it {why}; --red names another"
        ));
        Ok(red)
    }
}

fn exit_row(rows: usize) -> usize {
    (rows - 1) / 2
}

/// The marks for an empty cell and for a wall. Some files have a car called `o` or `x`.
fn marks(board: &Lettered<'_>, options: &Options) -> (&'static str, &'static str) {
    let car =
        |mark: char| board.block(mark.into()).filter(|car| matches!(car.height * car.width, 2 | 3));
    let is_named = |mark: &str| options.red.as_deref() == Some(mark);
    let empty: &str = match "._-0".chars().find(|&mark| board.has(mark)) {
        Some('.') if car('o').is_some() && !board.has('O') => {
            board.first_line().note("o is taken as a car, since . is empty");
            "."
        }
        Some('0') if board.has('o') => "o",
        Some('0') => "0",
        _ => "o._-",
    };
    let exit: usize = exit_row(board.cells.len() / board.columns);
    let is_in_exit_row = |car: Block| car.height == 1 && car.corner.row == exit;
    let has_other_red: bool = "AaXRr".chars().any(|mark| car(mark).is_some_and(is_in_exit_row));
    let is_red: bool =
        options.red.is_none() && car('x').is_some_and(is_in_exit_row) && !has_other_red;
    (empty, if is_red || (is_named("x") && !board.has('X') && board.has('x')) { "#" } else { "x#" })
}
