//! A car park as a table with a row for each car.

use statesearch::board::Position;
use statesearch::input::{InputError, Line, lines, quote};

use super::super::lettered::{Block, Name};
use super::super::table::{Columns, Fields, column};
use super::read::MAX_SIDE;
use super::{CarPark, Options};

/// What a header may call each column.
const COLUMNS: [&[&str]; 5] = [
    &["car", "name", "id", "vehicle", "letter"],
    &["orientation", "direction", "dir", "axis"],
    &["col", "column", "x"],
    &["row", "y"],
    &["length", "len", "size"],
];

/// How far down the header may be.
const TOP_LINES: usize = 16;

/// `None` if the text is no list of cars.
pub(super) fn read(text: &str, options: &Options) -> Option<Result<CarPark, InputError>> {
    let all = lines(text).filter(|line| !line.is_comment(""));
    let header = |(place, line): (usize, Line<'_>)| {
        let (mut columns, mut fields) = (Columns::like(line.text), Fields::new());
        columns.split(line.text, &mut fields);
        let places: [Option<usize>; 5] = COLUMNS.map(|names| column(&fields, names));
        (places.iter().flatten().count() > 3).then_some((place, columns, places))
    };
    let Some((titles, columns, places)) = all.clone().take(TOP_LINES).enumerate().find_map(header)
    else {
        return all.take(TOP_LINES).filter(is_car).nth(1).map(|_| {
            Err(lines(text)
                .find(is_car)
                .map_or(InputError::new(NO_HEADER), |line| line.error(NO_HEADER)))
        });
    };
    all.clone().take(titles).for_each(|line| line.skip());
    let mut rest = all.skip(titles);
    Some(park(rest.next()?, rest, columns, &places, options))
}

const NO_HEADER: &str = "this seems to be a list of cars, whose columns could be in any order; \
                         expected a board, or a header such as `car,orientation,col,row,length`";

/// Whether a line has three numbers and a direction.
fn is_car(line: &Line<'_>) -> bool {
    let fields: Vec<&str> = line.fields().take(6).collect();
    let numbers: usize = fields.iter().filter(|field| field.parse::<u8>().is_ok()).count();
    fields.len() <= 5 && numbers >= 3 && fields.iter().any(|field| is_upright(field).is_some())
}

fn is_upright(direction: &str) -> Option<bool> {
    match direction.to_lowercase().as_str() {
        "v" | "vertical" => Some(true),
        "h" | "horizontal" => Some(false),
        _ => None,
    }
}

fn park<'a>(
    header: Line<'a>,
    rows: impl Iterator<Item = Line<'a>>,
    mut columns: Columns,
    places: &[Option<usize>],
    options: &Options,
) -> Result<CarPark, InputError> {
    let (mut cars, mut fields) = (Vec::new(), Fields::new());
    // With more than this, two overlap.
    for line in rows.take(MAX_SIDE * MAX_SIDE) {
        columns.split(line.without_comment().text, &mut fields);
        let field = |column: usize| {
            let field: Option<&str> =
                places[column].and_then(|place| fields.get(place)).map(|field| &**field);
            field
                .filter(|field| !field.is_empty())
                .ok_or_else(|| line.error(format!("the {} is missing", COLUMNS[column][0])))
        };
        let number = |column: usize| {
            line.parse::<u8>(field(column)?, &format!("the {}", COLUMNS[column][0]))
                .map(usize::from)
        };
        let (name, direction) = (field(0)?, field(1)?);
        let name: Name = Name::new(name)
            .ok_or_else(|| line.error_at(name, "a car's name may have at most 8 letters"))?;
        let cause = || format!("the orientation must be H or V, not {}", quote(direction));
        let (height, width) =
            match is_upright(direction).ok_or_else(|| line.error_at(direction, cause()))? {
                true => (number(4)?, 1),
                false => (1, number(4)?),
            };
        cars.push((
            line,
            Block { name, corner: Position::new(number(3)?, number(2)?), height, width },
        ));
    }
    let first: usize =
        usize::from(cars.iter().all(|(_, car)| car.corner.row.min(car.corner.column) > 0));
    let reach =
        |car: &Block| (car.corner.row + car.height).max(car.corner.column + car.width) - first;
    let needed: usize = cars.iter().map(|(_, car)| reach(car)).fold(6, usize::max);
    let side: usize = options.size.unwrap_or(needed).clamp(2, MAX_SIDE);
    header.note(format_args!("rows and columns are taken to count from {first}"));
    if options.size.is_none() {
        header.note(format_args!("the board is taken as {side}x{side}; --size gives another side"));
    }
    let mut placed: Vec<Block> = Vec::new();
    for (line, car) in cars {
        let corner = Position::new(car.corner.row - first, car.corner.column - first);
        let meets = |other: &&Block| {
            other.cells(other.corner).any(|at| car.cells(corner).any(|own| own == at))
        };
        let fault: String = match placed.iter().find(meets) {
            _ if car.height * car.width < 2 => "must be a line of two or more cells".into(),
            _ if reach(&car) > side => format!("reaches beyond a board of {side}x{side}"),
            _ if placed.iter().any(|other| other.name == car.name) => "is listed twice".into(),
            Some(other) => format!("overlaps car {}", other.name),
            None => {
                placed.push(Block { corner, ..car });
                continue;
            }
        };
        return Err(line.error(format!("car {} {fault}", car.name)));
    }
    CarPark { rows: side, columns: side, walls: Vec::new(), cars: placed }
        .with_red_first(header, options)
}
