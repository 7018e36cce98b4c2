//! The formats that Rush Hour and Klotski share.

use statesearch::input::{self, Entries, Entry, InputError, Line, Notes, Record, lines, quote};

use super::super::columns::{self, Column, Table};
use super::{Lettered, Name};

const BOARD: Column = &["board"];

/// A shorter word is a title, and not a board with a slip in it.
const SHORTEST_BOARD: usize = 15;

/// A puzzle that is made from a board of letters.
pub(in super::super) trait FromLetters: Sized {
    type Options;

    /// The usual rows and columns.
    const SIZE: (usize, usize);
    /// Whether other sizes are read, and a mark for the exit.
    const IS_ANY_SHAPE: bool;
    /// What stands before and after a board that is on one line.
    const BESIDE: [&str; 2];

    fn from_letters(
        board: Lettered,
        options: &Self::Options,
        notes: &mut Notes,
    ) -> Result<Entry<Self>, InputError>;
}

pub(super) type Read<P> = Result<Entries<P>, InputError>;

/// A board on each line, perhaps between two other fields.
pub(in super::super) fn on_lines<P: FromLetters>(
    text: &str,
    options: &P::Options,
    notes: &mut Notes,
) -> Read<P> {
    if let Some(header) = columns::header(text, &[BOARD]) {
        return Err(header.error("this is the header of a table"));
    }
    let mut entries = Vec::new();
    for line in lines(text).filter_map(without_comment) {
        let is_long = |field: &str| field.len() >= SHORTEST_BOARD && !field.contains("://");
        // Among the boards, a lone word is more likely a damaged one than a title.
        let is_lone = !entries.is_empty() && line.text.chars().all(char::is_lowercase);
        if is_words(line) && !is_lone && !line.fields().any(is_long) {
            notes.skip(line);
            continue;
        }
        let entry = line_board::<P>(line).and_then(|board| P::from_letters(board, options, notes));
        // A file of short lines is one mistake, and not one for each line.
        if entries.is_empty() && !line.fields().any(is_long) {
            entry.as_ref().map_err(InputError::clone)?;
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn line_board<P: FromLetters>(line: Line<'_>) -> Result<Lettered, InputError> {
    let mut fields = Vec::from_iter(line.cells()?);
    if fields.iter().all(|field| field.len() == 1) {
        return whole::<P>(line.number, &fields.concat());
    }
    // A label, as in `board = ...`.
    if let Some(end) = fields.iter().position(|field| field.ends_with([':', '=']))
        && fields.len() == end + 2
    {
        fields.drain(..=end);
    }
    let mut boards = fields.iter().map(|field| whole::<P>(line.number, field)).enumerate();
    let Some((place, Ok(mut board))) = boards.find(|(_, board)| board.is_ok()) else {
        return Err(unexpected::<P>(line.number, line.text));
    };
    let [before, after] = P::BESIDE;
    if fields.len() > place + 2 {
        return Err(line.error(format!("expected at most `{before} board {after}`, or a header")));
    }
    board.fields = vec![(before, fields[..place].join(" ")), (after, fields[place + 1..].concat())];
    Ok(board)
}

/// A board in one word: all its cells, or its rows with `/` or `|` between them.
fn whole<P: FromLetters>(line: usize, word: &str) -> Result<Lettered, InputError> {
    let cells = word.chars().count();
    let is_square = P::IS_ANY_SHAPE && cells.isqrt().pow(2) == cells && cells >= 16;
    let rows = Vec::from_iter(word.split(['/', '|']).map(|row| (line, letters(row))));
    if rows.len() > 2 && rows.iter().all(|row| row.1.len() == rows[0].1.len()) {
        Lettered::new::<P>(&rows)
    } else if is_square || cells == P::SIZE.0 * P::SIZE.1 {
        let (cells, columns) = (letters(word), if is_square { cells.isqrt() } else { P::SIZE.1 });
        Lettered::new::<P>(&Vec::from_iter(cells.chunks(columns).map(|row| (line, row.to_vec()))))
    } else {
        Err(unexpected::<P>(line, word))
    }
}

/// A table with the column `board`, and perhaps `level`, `moves` and `states`.
pub(in super::super) fn in_table<P: FromLetters>(
    text: &str,
    options: &P::Options,
    notes: &mut Notes,
) -> Read<P> {
    let table = Table::read(text, &[BOARD], notes)?;
    let mut entry = |row: &Record| {
        let mut board = whole::<P>(row.line, table.require(row, BOARD)?)?;
        let field = |column: Column| (column[0], table.get(row, column).unwrap_or("").into());
        board.fields = vec![field(&["level"]), field(&["moves"]), field(&["states"])];
        P::from_letters(board, options, notes)
    };
    Ok(table.rows.iter().map(|row| entry(row).map_err(InputError::certain)).collect())
}

/// Arrays of rows. A row is a string, or an array of cells.
pub(in super::super) fn in_arrays<P: FromLetters>(
    text: &str,
    options: &P::Options,
    notes: &mut Notes,
) -> Read<P> {
    let mut entries = Vec::new();
    for array in input::json(text, notes)? {
        let rows: Vec<_> = match &array[..] {
            [] => continue,
            [flat] => flat.cells().map(|row| (flat.line, letters(row))).collect(),
            rows => {
                let row = |row: &Record| Ok((row.line, names(row.line, row.cells())?));
                rows.iter().map(row).collect::<Result<_, InputError>>()?
            }
        };
        let board = Lettered::new::<P>(&rows);
        entries.push(board.and_then(|board| P::from_letters(board, options, notes)));
    }
    Ok(entries)
}

pub(super) fn unexpected<P: FromLetters>(line: usize, text: &str) -> InputError {
    let (cells, width, text) = (P::SIZE.0 * P::SIZE.1, P::SIZE.1, quote(text.trim()));
    InputError::new(format!("expected a board of {cells} cells or a row of {width}, not {text}"))
        .at_line(line)
}

pub(super) fn letters(row: &str) -> Vec<Name> {
    row.chars().map(Name::from).collect()
}

fn names<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Result<Vec<Name>, InputError> {
    cells.map(|cell| Name::new(cell).map_err(|error| error.at_line(line))).collect()
}

/// A line without its remark, or `None` if it is all comment. A `#` among cells is a cell.
pub(super) fn without_comment(line: Line<'_>) -> Option<Line<'_>> {
    let is_cell = |word: &str| word.len() == 1 || word.parse::<u8>().is_ok();
    let are_cells = |text: &str| text.starts_with('#') && text.split_whitespace().all(is_cell);
    let text = line.text.trim_start();
    let is_marked = ["# ", "//", "; "].iter().any(|mark| text.starts_with(mark)) || text == "#";
    if is_marked && !(are_cells(text) && line.fields().count() > 3) {
        return None;
    }
    let data = line.without_comment();
    let remark = line.text[data.text.len()..].trim_start();
    let is_board =
        remark.split_whitespace().next().is_some_and(|word| word.len() >= SHORTEST_BOARD);
    Some(if are_cells(remark) || (is_board && remark.starts_with('#')) { line } else { data })
}

/// Whether a line has a word such as `Level`, `easy` or `Card7`, as a title does.
pub(super) fn is_words(line: Line<'_>) -> bool {
    // Capitals are a row, unless another word or a number follows.
    let is_phrase =
        line.fields().skip(1).any(|field| field.len() > 1 || field.parse::<u8>().is_ok());
    let is_word = |field: &str| {
        let word = field.trim_matches(|c: char| !c.is_alphabetic());
        let is_spelt = is_phrase || !word.chars().skip(1).any(char::is_uppercase);
        is_spelt && word.chars().filter(|&c| c.is_alphabetic() && !"ox".contains(c)).count() > 2
    };
    let is_cells = line.fields().any(|field| field == "." || field.contains(".."));
    !is_cells && super::rows::red_car(line).is_none() && line.fields().any(is_word)
}
