//! A board of tiles as read from a file, before it is packed.

use std::fmt;

use crate::input::{Entries, Entry, InputError, Line, content, for_each_json_number};

const MAX_SIDE: usize = 10;

/// Where the blank belongs. The tiles are in reading order either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// In the bottom right corner.
    BlankLast,
    /// In the top left corner.
    BlankFirst,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::BlankLast { "blank-last" } else { "blank-first" })
    }
}

/// A valid board of up to 10×10, with its goal.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Row by row. 0 is the blank.
    pub(super) tiles: Vec<u8>,
    pub(super) goal: Goal,
}

/// The text of each tile of a row, with its line.
type Row<'a> = Vec<(Line<'a>, &'a str)>;

impl Layout {
    /// Reads Korf's lines (an optional id, then 16 tiles), or one board: rows of numbers with or
    /// without a size line, or a JSON array of rows.
    ///
    /// Without `goal`, the blank belongs first for Korf's lines and last for the rest.
    pub fn parse_all(text: &str, goal: Option<Goal>) -> Entries<Self> {
        let mut lines = content(text, "").peekable();
        let is_json = lines.peek().is_some_and(Line::is_json);
        if !is_json && lines.clone().take(3).any(|line| (16..=18).contains(&line.fields().count()))
        {
            return lines.map(|line| korf_line(line, goal.unwrap_or(Goal::BlankFirst))).collect();
        }
        let rows = if is_json { json_rows(lines) } else { plain_rows(lines) };
        vec![
            rows.and_then(|rows| Self::from_rows(&rows, goal.unwrap_or(Goal::BlankLast)))
                .map(Entry::new),
        ]
    }

    /// The goal.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// What to tell someone who may have meant another board, or another goal.
    #[cfg(feature = "cli")]
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        use crate::Problem;
        let is_hopeless = |goal| super::Tiles::wide(&Self { goal, ..self.clone() }).is_hopeless();
        match self.goal {
            _ if (self.rows, self.columns) == (1, 9) => {
                Some("this is one row of nine cells; for the 8-puzzle, write three rows")
            }
            Goal::BlankFirst if is_hopeless(Goal::BlankFirst) && !is_hopeless(Goal::BlankLast) => {
                Some("the goal has the blank first; this board can reach only --goal blank-last")
            }
            _ => None,
        }
    }

    /// The cell in which a tile belongs.
    pub(super) fn home(&self, tile: u8) -> usize {
        match self.goal {
            Goal::BlankFirst => tile.into(),
            Goal::BlankLast => (usize::from(tile) + self.tiles.len() - 1) % self.tiles.len(),
        }
    }

    fn from_rows(rows: &[Row<'_>], goal: Goal) -> Result<Self, InputError> {
        let columns = rows
            .first()
            .ok_or_else(|| InputError::new("there is no board of numbers").at_line(1))?
            .len();
        for (number, row) in (1..).zip(rows) {
            if number > MAX_SIDE || row.len() > MAX_SIDE {
                return Err(too_large(row[0].0));
            } else if row.len() != columns {
                return Err(row[0].0.error(format!(
                    "row {number} has {} tiles, but the first has {columns}",
                    row.len()
                )));
            }
        }
        let (last, mut tiles) = (rows.len() * columns - 1, Vec::new());
        for &(line, text) in rows.iter().flatten() {
            let tile = line.whole_number(text, "a tile")?;
            if tile > last {
                let cause = format!(
                    "a {}x{columns} board has the tiles 0 to {last}, not {tile}",
                    rows.len()
                );
                return Err(line.error_at(text, cause));
            } else if tiles.contains(&(tile as u8)) {
                let is_many = rows.len() >= 2 * columns && rows.len().is_multiple_of(columns);
                let hint = if is_many { "; only Korf's lines can hold several boards" } else { "" };
                return Err(line.error_at(text, format!("tile {tile} appears twice{hint}")));
            }
            tiles.push(tile as u8);
        }
        Ok(Self { rows: rows.len(), columns, tiles, goal })
    }
}

fn too_large(line: Line<'_>) -> InputError {
    line.error("a board may be at most 10x10, and a line of Korf's has an id and 16 tiles")
}

/// The id is the title, and a number after the tiles is the optimum.
fn korf_line(line: Line<'_>, goal: Goal) -> Result<Entry<Layout>, InputError> {
    let fields: Row<'_> = line.fields().take(19).map(|field| (line, field)).collect();
    let (id, tiles, optimum) = match fields.len() {
        16 => (None, &fields[..], None),
        17 | 18 => (Some(fields[0].1), &fields[1..17], fields.get(17)),
        _ => {
            return Err(line.error(format!(
                "expected an id and 16 tiles, not {} numbers",
                line.fields().count()
            )));
        }
    };
    let rows: Vec<_> = tiles.chunks(4).map(<[_]>::to_vec).collect();
    let mut entry = Entry::new(Layout::from_rows(&rows, goal)?);
    entry.title = id.map(String::from);
    entry.stated.optimum = optimum
        .map(|(_, text)| line.whole_number(text, "the optimum"))
        .transpose()?
        .map(|moves| moves as f64);
    Ok(entry)
}

fn json_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Row<'a>>, InputError> {
    let mut rows: Vec<Row<'a>> = Vec::new();
    for_each_json_number(lines, |row, line, text| {
        rows.resize(row + 1, Row::new());
        rows[row].push((line, text));
        if row >= MAX_SIDE || rows[row].len() > MAX_SIDE { Err(too_large(line)) } else { Ok(()) }
    })?;
    Ok(rows)
}

fn plain_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Row<'a>>, InputError> {
    let row =
        |line: Line<'a>| line.fields().take(MAX_SIDE + 1).map(|field| (line, field)).collect();
    let mut rows: Vec<Row<'a>> = lines.take(MAX_SIDE + 2).map(row).collect();
    let [first, second, ..] = &rows[..] else { return Ok(rows) };
    // On a narrow board a row looks like a size line. Only without the row is the board whole.
    let is_row =
        first.len() == second.len() && Layout::from_rows(&rows[1..], Goal::BlankLast).is_err();
    let could_be_row =
        first.len() == second.len() && Layout::from_rows(&rows, Goal::BlankLast).is_ok();
    if first.len() > 2 || is_row || could_be_row {
        return Ok(rows);
    }
    let ((line, height), (_, width)) = (first[0], first[first.len() - 1]);
    let size = (line.whole_number(height, "the size")?, line.whole_number(width, "the size")?);
    if size.0.max(size.1) > MAX_SIDE {
        return Err(too_large(line));
    } else if size != (rows.len() - 1, second.len()) {
        return Err(line.error(format!(
            "the size is given as {height}x{width}, but {} rows of {} follow",
            rows.len() - 1,
            second.len()
        )));
    }
    rows.remove(0);
    Ok(rows)
}
