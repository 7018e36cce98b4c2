//! Where each board of a text begins and ends.

use super::{InputError, Line, Notes, blocks, lines, quote};
use crate::board::Board;

/// The lines of one board, not yet split into cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing<'a> {
    /// A line for each row. There is at least one.
    pub rows: Vec<Line<'a>>,
    /// The number of columns, if a size line gives it.
    pub width: Option<usize>,
}

/// The boards of a text, whose cells are the characters of `alphabet`.
///
/// A board is a size line (`N` or `ROWS COLUMNS`) and that many rows, or else the rows up to the
/// next blank line. A size of 0 ends the text, as judges write it.
///
/// ```
/// let boards = statesearch::input::drawings("..\n.#\n\n1 2\n#.", ".#", &mut Default::default());
/// assert_eq!(Vec::from_iter(boards.iter().flatten().map(|board| board.rows.len())), [2, 1]);
/// ```
pub fn drawings<'a>(
    text: &'a str,
    alphabet: &str,
    notes: &mut Notes,
) -> Vec<Result<Drawing<'a>, InputError>> {
    let mut blocks = match joined(text, alphabet, notes) {
        Ok(blocks) => blocks.into_iter().peekable(),
        Err(error) => return vec![Err(error)],
    };
    let (is_batch, mut boards) = (blocks.len() > 1, Vec::new());
    while let Some(mut block) = blocks.next() {
        // A size line says where its board ends, so a gap does not.
        let height = size(&block, alphabet).and_then(Result::ok).map_or(0, |(height, _)| height);
        while height >= block.len()
            && let Some(more) = blocks.next_if(|more| size(more, alphabet).is_none())
        {
            block.extend(more);
        }
        let mut rest = &block[..];
        while let [first, below @ ..] = rest {
            let (board, used) = match size(rest, alphabet) {
                Some(Ok((0, _))) if below.is_empty() && blocks.peek().is_none() => break,
                Some(size) => sized(*first, size, below, alphabet),
                None if is_batch && below.is_empty() => {
                    let cause = "this row stands alone: close the gap, or give it a size line";
                    return vec![Err(first.error(cause))];
                }
                None => (Ok(Drawing { rows: rest.to_vec(), width: None }), below.len()),
            };
            boards.push(board);
            rest = &below[used..];
        }
    }
    if boards.is_empty() {
        boards.push(Err(InputError::new("there is no board in it").at_line(1)));
    }
    boards
}

/// The blocks, without the gaps that part no boards: double spacing, and comments among the rows.
fn joined<'a>(
    text: &'a str,
    alphabet: &str,
    notes: &mut Notes,
) -> Result<Vec<Vec<Line<'a>>>, InputError> {
    let blocks = blocks(text, alphabet, notes);
    let filled = Vec::from_iter(lines(text).map(|line| line.number));
    let is_filled = |number: usize| filled.binary_search(&number).is_ok();
    let gap =
        |above: &[Line<'_>], below: &[Line<'_>]| above[above.len() - 1].number + 1..below[0].number;
    let is_double_spaced = blocks.iter().all(|block| block.len() == 1)
        && blocks.windows(2).all(|pair| gap(&pair[0], &pair[1]).len() == 1);
    // Where the first board has a heading, a later comment is the heading of another.
    let has_headings = blocks.first().is_some_and(|first| is_filled(first[0].number - 1));
    let groups = blocks.chunk_by(|above, below| {
        is_double_spaced || (!has_headings && gap(above, below).all(is_filled))
    });
    let join = |group: &[Vec<Line<'a>>]| {
        if let [first, second, ..] = group
            && group.iter().all(|block| block.len() > 1)
            && size(first, alphabet).is_none()
        {
            let cause = "a new board may or may not begin here: add a blank line, or a size line";
            return Err(second[0].error(cause));
        }
        for block in &group[1..] {
            notes.at(block[0].number, "the gap above this row lies inside a board");
        }
        Ok(group.concat())
    };
    groups.map(join).collect()
}

/// The board under a size line, and how many lines it takes.
fn sized<'a>(
    header: Line<'_>,
    given: Result<(usize, usize), InputError>,
    below: &[Line<'a>],
    alphabet: &str,
) -> (Result<Drawing<'a>, InputError>, usize) {
    // The next board begins at a line that cannot be a row, or at a size line just after this one.
    let height = given.as_ref().map_or(0, |&(height, _)| height);
    let is_next = |&at: &usize| {
        (at == height || !is_cells(below[at], alphabet))
            && size(&below[at..], alphabet)
                .is_some_and(|size| at + 1 < below.len() || matches!(size, Ok((0, _))))
    };
    let rows = &below[..(0..below.len()).find(is_next).unwrap_or(below.len())];
    let board = given.and_then(|(height, width)| match rows.get(height) {
        Some(line) => Err(line.error(format!(
            "there is more after the {height} rows that line {} announces: {}",
            header.number,
            quote(line.text)
        ))),
        None if rows.len() < height.max(1) => Err(header.error(format!(
            "the size is given as {height}x{width}, but {} rows follow",
            rows.len()
        ))),
        None => Ok(Drawing { rows: rows.to_vec(), width: Some(width) }),
    });
    (board, rows.len())
}

fn is_cells(line: Line<'_>, alphabet: &str) -> bool {
    line.fields().flat_map(str::chars).all(|cell| alphabet.contains(cell))
}

/// The rows and columns, if the first of `lines` is one or two numbers, and no row.
fn size(lines: &[Line<'_>], alphabet: &str) -> Option<Result<(usize, usize), InputError>> {
    let (&line, below) = lines.split_first()?;
    let fields = Vec::from_iter(line.cells().ok()?.take(3));
    let is_digit = |c: char| c.is_ascii_digit();
    if !(1..=2).contains(&fields.len()) || !fields.iter().all(|field| field.chars().all(is_digit)) {
        return None;
    }
    // A line such as `10` is a row if it is as wide as the next, unless it counts rows of signs.
    let width = |line: Line<'_>| line.fields().map(str::len).sum::<usize>();
    let is_like = |next: &Line<'_>| {
        let is_count = fields[0].parse() == Ok(below.len()) && !next.text.contains(is_digit);
        let has_spaces = alphabet.contains(' ') && fields.len() == 1;
        !is_count
            && (width(*next) == width(line) || (has_spaces && next.text.len() == line.text.len()))
    };
    if is_cells(line, alphabet) && (fields[0].starts_with('0') || below.first().is_none_or(is_like))
    {
        return None;
    }
    let side = |field: &str| {
        let side = field.parse().ok().filter(|&side| side <= Board::MAX_SIDE);
        side.ok_or_else(|| {
            line.error(format!("as a size, {} is refused: {}", quote(field), too_large()))
        })
    };
    Some(side(fields[0]).and_then(|rows| Ok((rows, side(fields[fields.len() - 1])?))))
}

pub(super) fn too_large() -> String {
    format!("a board may be at most {0}x{0}", Board::MAX_SIDE)
}
