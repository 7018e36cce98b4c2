//! Car parks as boards of letters, and which car is the red one.

use statesearch::board::{Direction, Position};
use statesearch::input::{self, Entries, Entry, Format, InputError, Notes};

use super::super::lettered::{self, Block, Exit, FromLetters, Lettered, Name};
use super::car_list;

/// What the user says about the boards, beside their file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The name of the car that must leave.
    pub red: Option<String>,
    /// The side of the board for a list of cars. By default it is just large enough, and at least 6.
    pub size: Option<usize>,
    /// The number of the first row and column in a list of cars: 0 or 1.
    pub count_from: Option<usize>,
}

/// A valid board of up to 12×12, before it is packed into a [`RushHour`](super::RushHour).
#[derive(Clone, Debug, PartialEq)]
pub struct CarPark {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) walls: Vec<Position>,
    /// The red one first.
    pub(super) cars: Vec<Block>,
    /// The edge that the red car must reach.
    pub(super) exit: Direction,
}

impl CarPark {
    /// The formats.
    pub const FORMATS: &[Format<Self, Options>] = &[
        Format {
            name: "rows",
            read: |text, options, notes| {
                car_list::refuse(text)?;
                lettered::in_rows(text, options, notes)
            },
        },
        Format { name: "lines", read: lettered::on_lines },
        Format { name: "json", read: lettered::in_arrays },
        Format { name: "table", read: lettered::in_table },
        Format { name: "cars", read: car_list::read },
    ];

    /// Reads boards in any of the [formats](Self::FORMATS). `o` or `.` is empty, and `x` a wall.
    ///
    /// Unless `options` names it, the red car is the one that faces the exit. If no mark shows the
    /// exit, it is at the right of the middle row, or of the one just above the middle.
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
        input::read(text, Self::FORMATS, options, None).entries
    }

    /// Puts the red car first: the one that is named, or else the one that faces the exit.
    pub(super) fn with_red(
        mut self,
        name: Option<&str>,
        mark: Option<Exit>,
    ) -> Result<Self, String> {
        let red = match name {
            Some(name) => self.named(name)?,
            None => red_car(&self.cars, self.rows, mark)?,
        };
        match mark {
            Some(exit) if !faces(&red, exit) => {
                return Err(format!("the red car, {}, does not face the exit", red.name));
            }
            Some(exit) => self.exit = exit.side,
            None if red.height > 1 => {
                return Err(format!(
                    "the red car must lie along a row, but {} stands upright",
                    red.name
                ));
            }
            None => {}
        }
        self.cars.sort_by_key(|car| (car.name != red.name, car.name));
        Ok(self)
    }

    fn named(&self, name: &str) -> Result<Block, String> {
        let exact = self.cars.iter().find(|car| car.name.as_str() == name);
        let similar = self.cars.iter().find(|car| car.name.as_str().eq_ignore_ascii_case(name));
        exact.or(similar).copied().ok_or(format!("the board has no car {name:?} to be the red one"))
    }
}

impl FromLetters for CarPark {
    type Options = Options;

    const SIZE: (usize, usize) = (6, 6);
    const IS_ANY_SHAPE: bool = true;
    const BESIDE: [&str; 2] = ["moves", "states"];

    fn from_letters(
        mut board: Lettered,
        options: &Options,
        notes: &mut Notes,
    ) -> Result<Entry<Self>, InputError> {
        let (rows, columns) = (board.cells.len() / board.columns, board.columns);
        let named = options.red.clone().or(board.red.take());
        let (empty, walls) = marks(&board, named.as_deref());
        let is_car = |name: Name| !name.is_in(empty) && !name.is_in(walls);
        let is_odd =
            |&name: &Name| is_car(name) && !name.as_str().chars().all(char::is_alphanumeric);
        if let Some(cell) = board.cells.iter().position(is_odd) {
            let cells = "a cell is a car's letter, `o` or `.` if empty, or `x` for a wall";
            return Err(
                board.error(cell / columns, format!("unexpected {:?}: {cells}", board.cells[cell]))
            );
        }
        let walls = (0..board.cells.len()).filter(|&cell| board.cells[cell].is_in(walls));
        let walls = walls.map(|cell| board.position(cell)).collect();
        // Case is ignored, unless it tells two cars apart.
        let is_whole = |name: Name| board.block(name).is_some_and(|car| car.height * car.width > 1);
        let is_distinct = |&name: &Name| is_whole(name) && is_whole(name.to_uppercase());
        let raised = board.cells.iter().map(|name| {
            if is_car(*name) && !is_distinct(name) { name.to_uppercase() } else { *name }
        });
        board.cells = raised.collect();
        let cars = board.blocks(is_car)?;
        if let Some(odd) = cars.iter().find(|car| (car.height == 1) == (car.width == 1)) {
            let cause = format!("car {} must be a line of two or more cells", odd.name);
            return Err(board.error(odd.corner.row, cause));
        }
        let park = Self { rows, columns, walls, cars, exit: Direction::Right };
        let park =
            park.with_red(named.as_deref(), board.exit).map_err(|cause| board.error(0, cause))?;
        let red = park.cars[0].name;
        if named.is_none() && board.exit.is_none() && red != 'A'.into() {
            notes.at(
                board.line(),
                format_args!("{red} is taken as the red car; --red names another"),
            );
        }
        let mut entry = Entry::new(park);
        entry.title = board.field("level").map(String::from);
        entry.stated.optimum = board.number("moves")?.map(|moves| moves as f64);
        entry.stated.states = board.number("states")?;
        Ok(entry)
    }
}

/// Where the exit is if no mark shows it.
pub(super) fn usual_exit(rows: usize) -> Exit {
    Exit { side: Direction::Right, lane: (rows - 1) / 2 }
}

pub(super) fn faces(car: &Block, exit: Exit) -> bool {
    match exit.side {
        Direction::Left | Direction::Right => car.height == 1 && car.corner.row == exit.lane,
        _ => car.width == 1 && car.corner.column == exit.lane,
    }
}

/// The car that faces the exit. Where that is not one car, a usual name for the red car decides.
pub(super) fn red_car(cars: &[Block], rows: usize, mark: Option<Exit>) -> Result<Block, String> {
    let exit = mark.unwrap_or(usual_exit(rows));
    let has = |letter: char| cars.iter().any(|car| car.name == letter.into());
    // These names say that a car is red, unless the alphabet has simply come that far.
    let is_called_red = |car: &Block| {
        let names = [('X', 'W'), ('R', 'Q'), ('P', 'O')];
        let names = &names[..if mark.is_some() { 3 } else { 2 }];
        names.iter().any(|&(name, before)| car.name == name.into() && !has(before))
    };
    let facing = Vec::from_iter(cars.iter().filter(|car| faces(car, exit)));
    let mut rivals = facing.clone();
    if mark.is_none() && !facing.iter().any(|car| is_called_red(car)) {
        let is_rival =
            |car: &&Block| is_called_red(car) || (facing.is_empty() && car.name.is_in("AXR"));
        rivals.extend(cars.iter().filter(|car| car.height == 1).filter(is_rival));
    }
    let is_usual = |car: &&Block| is_called_red(car) || (mark.is_none() && car.name.is_in("A"));
    let usual = Vec::from_iter(rivals.iter().copied().filter(is_usual));
    match (&rivals[..], &usual[..]) {
        ([only], _) => Ok(**only),
        (_, [only]) if faces(only, exit) => Ok(**only),
        ([], _) => Err("no car faces the exit; name the red car with --red".into()),
        _ => {
            let names = Vec::from_iter(rivals.iter().map(|car| car.name.as_str())).join(" or ");
            Err(format!("the red car is unclear: it could be {names}; name it with --red"))
        }
    }
}

/// The marks for an empty cell and for a wall. Some files have a car called `o` or `x`.
/// Our pictures have a `+` on the empty cells that the red car must reach.
fn marks(board: &Lettered, red: Option<&str>) -> (&'static str, &'static str) {
    let car =
        |mark: char| board.block(mark.into()).filter(|car| matches!(car.height * car.width, 2 | 3));
    let empty = match "._-0".chars().find(|&mark| board.has(mark)) {
        Some('.') if car('o').is_some() && !board.has('O') => ".+",
        Some('0') if !board.has('o') => "0",
        _ => "o._-+",
    };
    let exit = board.exit.unwrap_or(usual_exit(board.cells.len() / board.columns));
    let is_facing = |name: Name| board.block(name).is_some_and(|car| faces(&car, exit));
    let is_x_red = match red {
        Some(name) => name == "x" && !board.has('X'),
        None => {
            let others = "AaXRr".chars().any(|mark| is_facing(mark.into()));
            car('x').is_some() && is_facing('x'.into()) && !others
        }
    };
    (empty, if is_x_red { "#" } else { "x#" })
}
