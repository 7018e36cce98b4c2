//! Small boards on which each piece is a letter, as Rush Hour and Klotski write them.

use crate::board::Position;
use crate::input::{Entries, Entry, InputError, Line, lines, quote};

/// One board: a line that holds all its cells, or a line for each row.
pub(super) struct Lettered<'a> {
    pub cells: Vec<char>,
    columns: usize,
    lines: Vec<Line<'a>>,
    /// The fields on either side of a board that is on one line.
    pub before: Option<&'a str>,
    pub after: Option<&'a str>,
}

/// A piece: its letter, top left cell and size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub letter: char,
    pub corner: Position,
    pub height: usize,
    pub width: usize,
}

/// Reads every board of a file, and has `build` make a puzzle of each.
pub(super) fn read<P>(
    text: &str,
    (rows, columns): (usize, usize),
    build: impl Fn(Lettered<'_>) -> Result<Entry<P>, InputError>,
) -> Entries<P> {
    let cells = |line: &Line<'_>| {
        line.fields().flat_map(str::chars).take(rows * columns + 1).collect::<Vec<_>>()
    };
    let is_even = |line: &Line<'_>| {
        line.fields().count() == 1 || line.fields().all(|field| field.chars().count() == 1)
    };
    let is_row =
        |line: &Line<'_>| cells(line).len() == columns && is_even(line) && !is_heading(line);
    let mut lines = lines(text).peekable();
    let mut entries = Vec::new();
    while let Some(line) = lines.next() {
        let fields: Vec<_> = line.fields().take(rows + 1).collect();
        let board = |cells, lines| Lettered { cells, columns, lines, before: None, after: None };
        let has_length = |field: &&str, length| field.chars().count() == length;
        let found = if is_row(&line) {
            let mut all = vec![line];
            all.extend(std::iter::from_fn(|| lines.next_if(is_row)).take(rows - 1));
            match (
                all.len() == rows,
                lines.next_if(|next| all.len() < rows && is_even(next) && !is_heading(next)),
            ) {
                (true, _) => Ok(board(all.iter().flat_map(cells).collect(), all)),
                (false, Some(ragged)) => {
                    // The rest of its rows must not be taken for another board.
                    std::iter::from_fn(|| lines.next_if(is_row))
                        .take(rows - 1 - all.len())
                        .for_each(drop);
                    Err(ragged.error(format!(
                        "a row has {columns} cells, not {}",
                        ragged.fields().flat_map(str::chars).count()
                    )))
                }
                (false, None) => {
                    Err(line.error(format!("this board has {} rows, not {rows}", all.len())))
                }
            }
        } else if let Some(place @ 0..=1) = fields
            .iter()
            .position(|field| has_length(field, rows * columns))
            .filter(|place| fields.len() <= place + 2)
        {
            let (before, after) =
                (fields[..place].first().copied(), fields.get(place + 1).copied());
            Ok(Lettered { before, after, ..board(fields[place].chars().collect(), vec![line]) })
        } else if fields.len() == rows && fields.iter().all(|field| has_length(field, columns)) {
            Ok(board(cells(&line), vec![line]))
        } else if is_title(&line, entries.is_empty(), rows * columns) {
            continue;
        } else {
            let size = rows * columns;
            Err(line.error(format!(
                "expected a board of {size} cells or a row of {columns}, not {}",
                quote(line.text)
            )))
        };
        entries.push(found.and_then(&build));
    }
    entries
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

    /// Reads a field beside the board as a number.
    pub fn number(&self, field: Option<&str>, what: &str) -> Result<Option<usize>, InputError> {
        field.map(|field| self.lines[0].whole_number(field, what)).transpose()
    }
}

impl Block {
    /// The piece with its top left cell at `corner`, to be drawn.
    pub fn piece(&self, corner: Position) -> crate::picture::Piece {
        let far = Position::new(corner.row + self.height - 1, corner.column + self.width - 1);
        crate::picture::Piece::new(corner, far).label(self.letter)
    }

    /// The cells that it covers from `corner`, as bits of a board `columns` wide.
    pub fn mask(&self, corner: Position, columns: usize) -> u64 {
        Position::all(self.height, self.width)
            .map(|at| 1 << ((corner.row + at.row) * columns + corner.column + at.column))
            .sum()
    }
}
