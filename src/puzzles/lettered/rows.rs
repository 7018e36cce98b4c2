//! Boards with a row on each line.

use statesearch::board::Direction;
use statesearch::input::{InputError, Line, Notes, lines};

use super::read::{FromLetters, Read, is_words, letters, unexpected, without_comment};
use super::{Exit, Lettered, Name};

/// The cells of a line, and the column of the text in which each begins.
struct Row {
    line: usize,
    cells: Vec<Name>,
    columns: Vec<usize>,
}

/// What the lines above a board say about it.
#[derive(Default)]
struct Heading {
    size: Option<(usize, [usize; 2])>,
    red: Option<String>,
}

/// Boards one below another. Above each may stand titles, its size, and the name of the red car.
/// That name may also be the last line of its board, as it is in our pictures.
pub(in super::super) fn in_rows<P: FromLetters>(
    text: &str,
    options: &P::Options,
    notes: &mut Notes,
) -> Read<P> {
    let all = Vec::from_iter(lines(text));
    // In a file with a blank line after every line, one blank line does not end a board.
    let step = all.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1);
    let (mut entries, mut heading) = (Vec::new(), Heading::default());
    for block in all.chunk_by(|above, below| below.number - above.number <= step) {
        let block = Vec::from_iter(block.iter().copied().filter_map(without_comment));
        let width = |place: usize| Some(row::<P>(*block.get(place)?).ok()?.cells.len());
        let mut rows = Vec::new();
        for (place, &line) in block.iter().enumerate() {
            let is_like = |other: usize| width(place).is_some() && width(other) == width(place);
            // A word in small letters is a row if it is as wide as its neighbour.
            let could_be_row = line.fields().count() == 1
                && !line.text.trim_start().starts_with(char::is_uppercase)
                && (is_like(place + 1) || is_like(place.wrapping_sub(1)));
            let is_title = is_words(line) && !could_be_row;
            let numbers = numbers(line);
            if line.text.contains("+--") {
                continue;
            } else if !is_title && numbers.is_none() && red_car(line).is_none() {
                rows.push(row::<P>(line)?);
                continue;
            }
            if red_car(line).is_none() || place + 1 < block.len() {
                entries.extend(boards::<P>(std::mem::take(&mut rows), &mut heading));
            }
            match (numbers.as_deref(), red_car(line)) {
                (Some(&[height, width]), _) => heading.size = Some((line.number, [height, width])),
                // The side of a square, or a count of the pieces, adds nothing to the rows.
                (Some(_), _) => {}
                (_, Some(name)) => heading.red = Some(name.into()),
                _ => notes.skip(line),
            }
        }
        entries.extend(boards::<P>(rows, &mut heading));
    }
    if entries.is_empty() {
        let first = all.first().ok_or(InputError::new("there is no board").at_line(1))?;
        return Err(unexpected::<P>(first.number, first.text));
    }
    Ok(entries.into_iter().map(|board| P::from_letters(board?, options, notes)).collect())
}

/// The name on a line such as `red: B`.
pub(super) fn red_car(line: Line<'_>) -> Option<&str> {
    line.text.trim_start().strip_prefix("red:").map(str::trim)
}

/// The numbers of a line that has only one or two, such as `6`, `5 4` or `6x6`.
fn numbers(line: Line<'_>) -> Option<Vec<usize>> {
    let sides = line.fields().flat_map(|field| field.split('x'));
    let numbers = sides.map(|side| side.parse().ok().filter(|_| side.len() < 3));
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() <= 2)
}

/// A row's cells are all together or all apart, though the mark of an exit may stand off.
fn row<P: FromLetters>(line: Line<'_>) -> Result<Row, InputError> {
    let is_framed = line.text.trim_start().starts_with('|') && line.text.len() > P::SIZE.1;
    let fields = line.cells()?.map(|field| if is_framed { field.trim_matches('|') } else { field });
    let fields = Vec::from_iter(fields.filter(|field| !field.is_empty()));
    let is_apart = fields.len() > 2;
    let mut row = Row { line: line.number, cells: Vec::new(), columns: Vec::new() };
    for field in &fields {
        let column = field.as_ptr().addr() - line.text.as_ptr().addr();
        let is_name = field.chars().count() == 1 || field.chars().all(char::is_alphanumeric);
        match Name::new(field) {
            Ok(name) if is_apart && is_name => row.cells.push(name),
            _ if is_apart => return Err(unexpected::<P>(line.number, line.text)),
            _ => row.cells.extend(letters(field)),
        }
        row.columns.extend((column..).take(row.cells.len() - row.columns.len()));
    }
    let is_split = fields.len() == 2 && fields.iter().all(|field| field.chars().count() > 1);
    if is_split || fields.is_empty() || row.cells.len() > super::MAX_SIDE + 2 {
        return Err(unexpected::<P>(line.number, line.text));
    }
    Ok(row)
}

/// The boards that some rows make: usually one, and more if no line parts them.
fn boards<P: FromLetters>(
    mut rows: Vec<Row>,
    heading: &mut Heading,
) -> Vec<Result<Lettered, InputError>> {
    if rows.is_empty() {
        return Vec::new();
    }
    let Heading { size, red } = std::mem::take(heading);
    let exit = if P::IS_ANY_SHAPE { take_exit(&mut rows) } else { None };
    let rows = Vec::from_iter(rows.into_iter().map(|row| (row.line, row.cells)));
    let width = match super::width::<P>(&rows) {
        Ok(width) => width,
        Err(error) => return vec![Err(error)],
    };
    let height = match size {
        Some((_, [height, other] | [other, height])) if other == width && height > 0 => height,
        Some((line, [height, other])) => {
            let cause =
                format!("the size is given as {height}x{other}, but a row has {width} cells");
            return vec![Err(InputError::new(cause).at_line(line))];
        }
        None if P::IS_ANY_SHAPE => width,
        None => P::SIZE.0,
    };
    if !rows.len().is_multiple_of(height) || (exit.is_some() && rows.len() != height) {
        let cause = format!("this board has {} rows, not {height}", rows.len());
        return vec![Err(InputError::new(cause).at_line(rows[rows.len() - 1].0))];
    }
    let board = |rows| Ok(Lettered { exit, red: red.clone(), ..Lettered::new::<P>(rows)? });
    rows.chunks(height).map(board).collect()
}

/// Takes away a mark that stands outside the board, on any side, and is no cell of it.
fn take_exit(rows: &mut Vec<Row>) -> Option<Exit> {
    let count = |mark: Name| rows.iter().flat_map(|row| &row.cells).filter(|&&c| c == mark).count();
    let is_mark = |mark: Name| !mark.is_in(".o_-0x#+") && count(mark) == 1;
    let last = rows.len().checked_sub(1).filter(|&last| last > 0)?;
    for (side, place, beside) in [(Direction::Up, 0, 1), (Direction::Down, last, last - 1)] {
        if matches!(rows[place].cells[..], [mark] if is_mark(mark)) {
            let lane = rows[beside].columns.iter().position(|&at| at == rows[place].columns[0])?;
            rows.remove(place);
            return Some(Exit { side, lane });
        }
    }
    let lane = (0..=last).max_by_key(|&place| rows[place].cells.len())?;
    let width = rows[if lane == 0 { 1 } else { 0 }].cells.len();
    let mut ends = [(Direction::Right, width), (Direction::Left, 0)].into_iter();
    let cells = &rows[lane].cells;
    let (side, place) =
        ends.find(|&(_, place)| cells.len() == width + 1 && is_mark(cells[place]))?;
    rows[lane].cells.remove(place);
    Some(Exit { side, lane })
}
