//! The formats of boards of tiles.

use statesearch::input::{self, Entries, Entry, Format, InputError, Line, Notes, Record, lines};

use super::super::columns::{self, Column, Table};
use super::layout::{Goal, Layout};
use super::pairing::{Found, is_goal_label, with_goals};

const MAX_SIDE: usize = 10;
const BLANKS: [&str; 6] = ["_", "x", "X", "*", ".", "-"];
const TILES: Column = &["tiles", "board"];

const SIZES: &str = "a board may be at most 10x10, and one on a single line is a square such as \
                     9, 16 or 25 tiles, or has a / after each row";

type Read = Result<Entries<Layout>, InputError>;

impl Layout {
    /// The formats. Their option is the goal, if the user names one.
    pub const FORMATS: &[Format<Self, Option<Goal>>] = &[
        Format { name: "rows", read: in_rows },
        Format { name: "lines", read: on_lines },
        Format { name: "json", read: in_arrays },
        Format { name: "table", read: in_table },
    ];

    /// Reads boards in any of the [formats](Self::FORMATS). The blank is `0`, `_` or `x`.
    ///
    /// Without `goal`, the second of two boards in rows is the goal of the first. Otherwise the
    /// blank belongs last, except on Korf's lines: 16 or 25 tiles with an id or an optimum.
    pub fn parse_all(text: &str, goal: Option<Goal>) -> Entries<Self> {
        input::read(text, Self::FORMATS, &goal, None).entries
    }
}

/// Boards one below another, each perhaps after a line with its size.
fn in_rows(text: &str, goal: &Option<Goal>, notes: &mut Notes) -> Read {
    let mut all = Vec::new();
    for line in board_lines(text, notes) {
        let rows = split(line)?;
        if rows.len() > 1 || line.text.contains('/') {
            return Err(line.error("expected one row on each line"));
        }
        all.extend(rows);
    }
    let (mut boards, mut rest) = (Vec::new(), &all[..]);
    while !rest.is_empty() {
        let (board, taken) = first_board(&rest[..rest.len().min(MAX_SIDE + 1)], all.len() == 1)?;
        boards.push(board);
        rest = &rest[taken..];
    }
    with_goals(text, boards, *goal, notes)
}

/// The board with which `rows` begin, and how many of them it takes.
fn first_board(rows: &[Record], is_only_row: bool) -> Result<(Found, usize), InputError> {
    let width = rows[0].len();
    let height = (2..=rows.len()).rev().find(|&height| layout(&rows[..height], width).is_ok());
    // On a board two wide a row looks like a size. The reading that explains more rows is right.
    if width <= 2 && rows.len() > 1 {
        match after_size(&rows[0], &rows[1..]) {
            Ok((board, taken)) if Some(taken) > height => return Ok((board, taken)),
            Err(error) if height.is_none() && width != rows[1].len() => return Err(error),
            _ => {}
        }
    }
    // Six tiles on a line could be one row, two or three.
    let has_one_shape = is_only_row && (2..width).all(|rows| !width.is_multiple_of(rows));
    if rows.len() == 1 && !(has_one_shape && rows[0].cells().any(is_tiles)) {
        return Err(rows[0].error(SIZES));
    }
    let height = height.unwrap_or(rows.len());
    Ok((Found::new(&rows[..height], layout(&rows[..height], width).map(Entry::new)?), height))
}

/// A board after its size. All its tiles may be on one line.
fn after_size(size: &Record, rows: &[Record]) -> Result<(Found, usize), InputError> {
    let height: usize = size.parse(0, "the size")?;
    let width: usize = size.parse(size.len() - 1, "the size")?;
    if height.max(width) > MAX_SIDE {
        return Err(size.error(SIZES));
    }
    let length = rows[0].len();
    let taken = if length == height * width { 1 } else { height };
    if rows.len() < taken || taken * length != height * width || height == 0 {
        let (size_is, count) = (format!("the size is given as {height}x{width}"), rows.len());
        return Err(size.error(format!("{size_is}, but {count} rows of {length} follow")));
    }
    let entry = Entry::new(layout(&rows[..taken], width)?);
    Ok((Found::new(&rows[..taken], entry), 1 + taken))
}

/// A board on each line, perhaps after a line with their number.
fn on_lines(text: &str, goal: &Option<Goal>, notes: &mut Notes) -> Read {
    if let Some(header) = columns::header(text, &[TILES]) {
        return Err(header.error("this is the header of a table"));
    }
    let mut all = board_lines(text, notes);
    if all.len() > 1 && all[0].text.trim().parse() == Ok(all.len() - 1) {
        all.remove(0);
    }
    let board = |&line: &Line<'_>| match &split(line)?[..] {
        [row] if !line.text.contains('/') => square(row, all.len() == 1),
        rows => rectangle(rows).map_err(InputError::certain),
    };
    let boards = all.iter().map(|line| Found::on_line(line.number, board(line))).collect();
    with_goals(text, boards, *goal, notes)
}

/// Arrays of rows, or flat arrays that are squares.
fn in_arrays(text: &str, goal: &Option<Goal>, notes: &mut Notes) -> Read {
    let mut boards = Vec::new();
    for array in input::json(text, notes)?.iter().filter(|array| !array.is_empty()) {
        let rows = Vec::from_iter(array.iter().flat_map(|row| unpack(row.line, row.cells())));
        let entry = match &rows[..] {
            [] => return Err(array[0].error("the board has no tiles")),
            [row] => square(row, true)?,
            rows => rectangle(rows)?,
        };
        boards.push(Found::new(&rows, entry));
    }
    with_goals(text, boards, *goal, notes)
}

/// A table with a square in the column `tiles`, and perhaps its `id` and its fewest `moves`.
fn in_table(text: &str, goal: &Option<Goal>, notes: &mut Notes) -> Read {
    let table = Table::read(text, &[TILES], notes)?;
    let board = |row: &Record| {
        let tiles = unpack(row.line, words(table.require(row, TILES)?));
        let cells = Record::new(row.line, tiles.iter().flat_map(Record::cells));
        labelled(table.get(row, &["id", "level"]), &cells, table.get(row, &["moves", "optimum"]))
    };
    let found = |row: &Record| Found::on_line(row.line, board(row).map_err(InputError::certain));
    with_goals(text, table.rows.iter().map(found).collect(), *goal, notes)
}

/// The lines that hold tiles, without their labels and remarks.
fn board_lines<'a>(text: &'a str, notes: &mut Notes) -> Vec<Line<'a>> {
    let mut kept = Vec::new();
    for whole in lines(text) {
        let (mut line, start) = (whole.without_comment(), whole.text.trim_start());
        let is_frame = start.contains("--") && start.chars().all(|c| "+-| ".contains(c));
        if is_frame || start.starts_with('#') || start.starts_with("//") || whole.is_comment("") {
            continue;
        }
        let is_word = |word: &str| word.starts_with(char::is_alphabetic) && !is_tiles(word);
        if words(start).next().is_some_and(is_word) {
            line.text = line.text.split_once([':', '=']).map_or(line.text, |(_, rest)| rest);
            let cells = unpack(line.number, words(line.text));
            let cells = Vec::from_iter(cells.iter().flat_map(Record::cells));
            let tiles = cells.iter().filter(|cell| is_tiles(cell)).count();
            if (tiles < 2 || tiles * 2 <= cells.len()) && !line.text.contains("[[") {
                if !is_goal_label(&whole) {
                    notes.skip(whole);
                }
                continue;
            }
        }
        kept.push(line);
    }
    kept
}

fn is_tiles(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || "_xX".contains(c))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // One pair of brackets round a row is spelling. Any more are left to JSON.
    let count = |brackets: [char; 3]| text.matches(brackets).count();
    let is_wrapped = (count(['[', '(', '{']), count([']', ')', '}'])) == (1, 1);
    let gaps = if is_wrapped { ",;|\"'[](){}" } else { ",;|\"'" };
    text.split(|c: char| c.is_whitespace() || gaps.contains(c)).filter(|word| !word.is_empty())
}

/// The rows on a line. A slash ends a row. So does `;` or `|`, unless it stands between all tiles.
fn split(line: Line<'_>) -> Result<Vec<Record>, InputError> {
    line.cells().map(drop)?;
    let has_rows = line.text.split([';', '|']).any(|part| words(part).nth(1).is_some());
    let parts = line.text.split(|c| c == '/' || (has_rows && ";|".contains(c)));
    let rows = Vec::from_iter(parts.flat_map(|part| unpack(line.number, words(part))));
    if rows.is_empty() { Err(line.error("expected tiles")) } else { Ok(rows) }
}

/// No tile has three digits, so `123 406 758` is three rows, and `123406758` nine tiles.
fn unpack<'a>(line: usize, words: impl Iterator<Item = &'a str> + Clone) -> Vec<Record> {
    let is_packed = |word: &str, length: usize| word.len() == length && is_tiles(word);
    let digits = |word: &'a str| Vec::from_iter(word.matches(|_| true));
    if words.clone().all(|word| is_packed(word, 3)) {
        return words.map(|word| Record::new(line, digits(word))).collect();
    }
    let tiles = words.flat_map(|word| if is_packed(word, 9) { digits(word) } else { vec![word] });
    vec![Record::new(line, tiles)]
}

fn rectangle(rows: &[Record]) -> Result<Entry<Layout>, InputError> {
    layout(rows, rows[0].len()).map(Entry::new)
}

/// A square on one line, perhaps after an id and before an optimum.
fn square(row: &Record, is_only_row: bool) -> Result<Entry<Layout>, InputError> {
    let (side, length) = (row.len().isqrt(), row.len());
    let cells = side * side;
    if side < 3 || length > cells + 2 {
        return Err(row.error(SIZES));
    }
    let from = |first: usize| {
        let tiles = Record::new(row.line, row.cells().skip(first).take(cells));
        labelled(row.cells().take(first).next(), &tiles, row.cells().nth(first + cells))
    };
    let entry = match length - cells {
        0 => from(0),
        1 => match (from(0), from(1)) {
            (Ok(_), Ok(_)) => Err(row.error(
                "either the first number is an id or the last is an optimum: give both, or neither",
            )),
            (Ok(entry), _) => Ok(entry),
            (_, with_id) => with_id,
        },
        _ => from(1),
    };
    // A shorter line among others may be a row of a board.
    entry.map_err(|error| if is_only_row || length > MAX_SIDE { error.certain() } else { error })
}

/// A square with what is said about it. That is how Korf published his boards, with the blank first.
fn labelled(
    id: Option<&str>,
    tiles: &Record,
    optimum: Option<&str>,
) -> Result<Entry<Layout>, InputError> {
    let side = tiles.len().isqrt();
    if side == 0 || side * side != tiles.len() {
        return Err(tiles.error(SIZES));
    }
    let is_korf = matches!(side, 4 | 5) && id.or(optimum).is_some();
    let goal = if is_korf { Goal::BlankFirst } else { Goal::BlankLast };
    let mut entry = Entry::new(layout(std::slice::from_ref(tiles), side)?.with_goal(goal));
    entry.title = id.map(String::from);
    let moves = optimum.map(|moves| columns::number::<u32>(tiles.line, moves, "the optimum"));
    entry.stated.optimum = moves.transpose()?.map(f64::from);
    Ok(entry)
}

/// Checks the tiles, and lays them out in `columns`.
fn layout(rows: &[Record], columns: usize) -> Result<Layout, InputError> {
    let width = rows[0].len();
    let (cells, mut tiles) = (rows.len() * width, Vec::new());
    let height = cells / columns;
    if height.max(columns) > MAX_SIDE {
        return Err(rows[0].error(SIZES));
    }
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(row.error(format!("a row has {} tiles, but the first has {width}", row.len())));
    }
    for row in rows {
        for (place, cell) in row.cells().enumerate() {
            let tile: usize = if BLANKS.contains(&cell) { 0 } else { row.parse(place, "a tile")? };
            if tile >= cells {
                let board = format!("a {height}x{columns} board has the tiles 0 to {}", cells - 1);
                return Err(row.error(format!("{board}, not {tile}")));
            } else if tiles.contains(&(tile as u8)) {
                return Err(row.error(format!("tile {tile} appears twice")));
            }
            tiles.push(tile as u8);
        }
    }
    Ok(Layout::new(columns, tiles, Goal::BlankLast))
}
