//! Small boards on which each piece is a letter, as Rush Hour and Klotski write them.

use std::iter::Peekable;

use crate::board::Position;
use crate::input::{Entries, Entry, InputError, Line, lines, quote};
use crate::picture::Piece;

/// One board: a line that holds all its cells, or a line for each row.
pub(super) struct Lettered<'a> {
    pub cells: Vec<char>,
    columns: usize,
    lines: Vec<Line<'a>>,
    /// What stands beside a board that is on one line, by name.
    fields: Vec<(&'a str, &'a str)>,
}

/// A piece: its letter, top left cell and size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub letter: char,
    pub corner: Position,
    pub height: usize,
    pub width: usize,
}

/// Reads every board of a file, and has `build` make a puzzle of each. `usual` names the fields
/// before and after a board that is on one line, unless the file has a header.
pub(super) fn read<P>(
    text: &str,
    (rows, columns): (usize, usize),
    usual: [&str; 2],
    build: impl Fn(Lettered<'_>) -> Result<Entry<P>, InputError>,
) -> Entries<P> {
    let mut reader =
        Reader { rows, columns, usual, header: Vec::new(), lines: lines(text).peekable() };
    let mut entries = Vec::new();
    while let Some(line) = reader.lines.next() {
        entries.extend(reader.board(line, entries.is_empty()).map(|board| board.and_then(&build)));
    }
    entries
}

struct Reader<'a, L: Iterator> {
    rows: usize,
    columns: usize,
    usual: [&'a str; 2],
    /// The names of a table's columns.
    header: Vec<&'a str>,
    lines: Peekable<L>,
}

impl<'a, L: Iterator<Item = Line<'a>>> Reader<'a, L> {
    /// The board that begins on `line`, or `None` for a title or a header.
    fn board(
        &mut self,
        line: Line<'a>,
        is_at_top: bool,
    ) -> Option<Result<Lettered<'a>, InputError>> {
        let (rows, columns, fields) = (self.rows, self.columns, table_fields(line));
        let has_length = |field: &&str, length| field.chars().count() == length;
        if is_row(&line, columns) {
            Some(self.row_by_row(line))
        } else if let Some(place) =
            fields.iter().position(|field| has_length(field, rows * columns))
        {
            Some(self.on_one_line(line, &fields, place))
        } else if fields.len() == rows && fields.iter().all(|field| has_length(field, columns)) {
            Some(
                self.on_one_line(line, &[], 0)
                    .map(|board| Lettered { cells: cells(&line).collect(), ..board }),
            )
        } else if is_title(&line, is_at_top, rows * columns) {
            if fields.iter().any(|field| field.eq_ignore_ascii_case("moves")) {
                self.header = fields;
            }
            None
        } else {
            let (size, text) = (rows * columns, quote(line.text));
            Some(Err(line.error(format!(
                "expected a board of {size} cells or a row of {columns}, not {text}"
            ))))
        }
    }

    fn on_one_line(
        &self,
        line: Line<'a>,
        fields: &[&'a str],
        place: usize,
    ) -> Result<Lettered<'a>, InputError> {
        let usual = [self.usual[0], "board", self.usual[1]];
        let has_header = self.header.len() >= fields.len()
            && self.header.get(place).is_some_and(|name| name.eq_ignore_ascii_case("board"));
        let names = if has_header { &self.header[..] } else { &usual[usize::from(place == 0)..] };
        if !has_header && (place > 1 || fields.len() > names.len()) {
            return Err(line.error(format!(
                "expected at most `{}`, or a header that names the columns",
                usual.join(" ")
            )));
        }
        let cells = fields.get(place).map_or(Vec::new(), |board| board.chars().collect());
        let fields = names.iter().copied().zip(fields.iter().copied()).collect();
        Ok(Lettered { cells, columns: self.columns, lines: vec![line], fields })
    }

    fn row_by_row(&mut self, first: Line<'a>) -> Result<Lettered<'a>, InputError> {
        // A ragged row is taken too, so that the rows after it are not mistaken for another board.
        let more =
            std::iter::from_fn(|| self.lines.next_if(|line| is_even(line) && !is_heading(line)));
        let lines: Vec<_> = [first].into_iter().chain(more).take(self.rows).collect();
        if let Some(ragged) = lines.iter().find(|line| !is_row(line, self.columns)) {
            return Err(ragged.error(format!(
                "a row has {} cells, not {}",
                self.columns,
                cells(ragged).count()
            )));
        } else if lines.len() < self.rows {
            return Err(first.error(format!(
                "this board has {} rows, not {}",
                lines.len(),
                self.rows
            )));
        }
        Ok(Lettered {
            cells: lines.iter().flat_map(cells).collect(),
            columns: self.columns,
            lines,
            fields: Vec::new(),
        })
    }
}

/// The fields of a line as a spreadsheet saves them: perhaps quoted, and with spaces inside if
/// tabs are between.
fn table_fields(line: Line<'_>) -> Vec<&str> {
    let text = line.text.trim_start();
    let fields: Vec<_> = if text.contains('\t') {
        text.split('\t').map(str::trim).take(64).collect()
    } else {
        line.fields().take(64).collect()
    };
    fields
        .into_iter()
        .map(|field| {
            field.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(field)
        })
        .collect()
}

fn cells<'a>(line: &Line<'a>) -> impl Iterator<Item = char> + use<'a> {
    line.fields().flat_map(str::chars)
}

/// Whether the cells are all together, or all apart.
fn is_even(line: &Line<'_>) -> bool {
    line.fields().count() == 1 || line.fields().all(|field| field.chars().count() == 1)
}

fn is_row(line: &Line<'_>, columns: usize) -> bool {
    cells(line).count() == columns && is_even(line) && !is_heading(line)
}

/// Whether a line begins with a word such as `Level`, which no row does.
fn is_heading(line: &Line<'_>) -> bool {
    let mut letters = line.fields().next().unwrap_or("").chars();
    let (first, rest) = (letters.next(), letters.as_str());
    first.is_some_and(char::is_uppercase)
        && rest.chars().all(char::is_lowercase)
        && rest.chars().filter(|c| !"ox".contains(*c)).count() > 1
}

/// Above the first board any words are a title. Further down, they must look like one.
fn is_title(line: &Line<'_>, is_at_top: bool, size: usize) -> bool {
    let could_be_board = line.fields().any(|field| field.chars().count() > size * 3 / 4);
    let is_words = line.is_prose("") && (line.fields().count() > 1 || !line.text.is_ascii());
    line.is_comment("") || (!could_be_board && (is_heading(line) || (is_at_top && is_words)))
}

impl Lettered<'_> {
    /// The pieces, in reading order. Each letter must fill a rectangle.
    pub fn blocks(&self, is_piece: impl Fn(char) -> bool) -> Result<Vec<Block>, InputError> {
        let mut blocks: Vec<Block> = Vec::new();
        for (first, &letter) in self.cells.iter().enumerate() {
            if !is_piece(letter) || blocks.iter().any(|block| block.letter == letter) {
                continue;
            }
            let covered: Vec<_> = (first..self.cells.len())
                .filter(|&cell| self.cells[cell] == letter)
                .map(|cell| self.position(cell))
                .collect();
            let (corner, last) = (covered[0], covered[covered.len() - 1]);
            let (height, width) =
                (last.row - corner.row + 1, (last.column + 1).saturating_sub(corner.column));
            if covered.len() != height * width
                || covered.iter().any(|at| !(corner.column..=last.column).contains(&at.column))
            {
                return Err(self.error(
                    corner,
                    format!("piece {letter:?} is bent or in parts: it must fill a rectangle"),
                ));
            }
            blocks.push(Block { letter, corner, height, width });
        }
        Ok(blocks)
    }

    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.columns, cell % self.columns)
    }

    /// An error on the line that holds a position.
    pub fn error(&self, at: Position, cause: impl std::fmt::Display) -> InputError {
        self.lines.get(at.row).unwrap_or(&self.lines[0]).error(cause)
    }

    /// The field of this name, unless it is missing or empty.
    pub fn field(&self, name: &str) -> Option<&str> {
        let found = self.fields.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, field)| field).filter(|field| !field.is_empty())
    }

    /// The same, as a number.
    pub fn number(&self, name: &str) -> Result<Option<usize>, InputError> {
        let what = format!("the number of {name}");
        self.field(name).map(|field| self.lines[0].parse(field, &what)).transpose()
    }
}

impl Block {
    /// The piece with its top left cell at `corner`, to be drawn.
    pub fn piece(&self, corner: Position) -> Piece {
        let far = Position::new(corner.row + self.height - 1, corner.column + self.width - 1);
        Piece::new(corner, far).label(self.letter)
    }

    /// The cells that it covers from `corner`, as bits of a board `columns` wide.
    pub fn mask(&self, corner: Position, columns: usize) -> u64 {
        Position::all(self.height, self.width)
            .map(|at| 1 << ((corner.row + at.row) * columns + corner.column + at.column))
            .sum()
    }
}
