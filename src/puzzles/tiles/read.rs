//! Boards of tiles as people write them: in rows, on one line, or as a start and a goal.

use statesearch::input::{Entries, Entry, InputError, Line, content, lines, note};

use super::layout::{Goal, Layout, NAMED_GOALS};

const MAX_SIDE: usize = 10;

/// What a tile or the blank is written with.
const ALPHABET: &str = "0123456789_x";
const BLANKS: [&str; 6] = ["_", "x", "X", "*", ".", "-"];

const TAKES: &str = "rows of numbers, or a board on each line";

/// The tiles of a row, as they are written.
#[derive(Clone)]
struct Row<'a> {
    line: Line<'a>,
    tiles: Vec<&'a str>,
}

/// A board, with the line on which it begins.
struct Found<'a> {
    entry: Entry<Layout>,
    line: Line<'a>,
    is_on_one_line: bool,
}

impl Layout {
    /// Reads boards that are rows of numbers, perhaps after a size line, or arrays. A line of 9, 16
    /// or 25 tiles is a square, and may have an id before it and its optimum after it, as Korf's
    /// lines do. The blank is `0`, `_` or `x`.
    ///
    /// Without `goal`, the second of two boards is the goal of the first. Otherwise the blank
    /// belongs first for Korf's lines, and last for the rest.
    pub fn parse_all(text: &str, goal: Option<Goal>) -> Entries<Self> {
        let rows = joined(content(text, ALPHABET).filter(is_no_heading).flat_map(split));
        let named: Option<Goal> = goal.filter(|&goal| goal != Goal::Given);
        let is_board = |row: Row<'_>| match row.tiles.len() {
            9 | 10 => row.tiles.windows(9).any(|tiles| is_whole(tiles.iter().copied())),
            length => length > MAX_SIDE && side_within(length).is_some(),
        };
        let found: Vec<Result<Found<'_>, InputError>> = match in_rows(rows.clone(), named) {
            Ok(boards) => boards.into_iter().map(Ok).collect(),
            Err(_) if rows.clone().take(3).flatten().any(is_board) => line_by_line(rows, named),
            Err(error) => vec![Err(error)],
        };
        if found.iter().flatten().all(|found| found.entry.puzzle.tiles.len() == 1)
            && let Some(error) = InputError::foreign(text, TAKES)
        {
            return vec![Err(error)];
        }
        if let [Ok(first), Ok(second)] = &found[..]
            && named.is_none()
            && let Some(entry) = start_and_goal(text, first, second, goal.is_some())
        {
            return vec![entry];
        } else if goal == Some(Goal::Given) {
            return vec![
                Err(InputError::new("expected two boards: a start and a goal").at_line(1)),
            ];
        }
        found.into_iter().map(|found| Ok(found?.entry)).collect()
    }
}

/// Words between boards, such as `Goal:`, and the rules of a drawn frame, hold no tiles.
fn is_no_heading(line: &Line<'_>) -> bool {
    let numbers: usize = line.fields().filter(|field| field.parse::<f64>().is_ok()).take(2).count();
    let is_heading: bool = line.is_prose(ALPHABET)
        && line.text.trim_start().starts_with(char::is_alphabetic)
        && (numbers == 0 || (numbers == 1 && line.fields().count() == 2))
        && !line.text.contains('[');
    let is_rule: bool = line.text.contains("--") && line.text.chars().all(|c| "+-| ".contains(c));
    if is_heading || is_rule {
        line.skip();
    }
    !is_heading && !is_rule
}

/// The rows on a line. Brackets, semicolons, slashes and bars end a row, unless each has one tile.
fn split(line: Line<'_>) -> Vec<Result<Row<'_>, InputError>> {
    if let Err(error) = line.cells() {
        return vec![Err(error)];
    }
    let text: &str = line.text.trim_start();
    // What stands before an array, as in `np.array([`, is no tile.
    let text: &str = text.find("([").or(text.find("![")).map_or(text, |name| &text[name + 1..]);
    let tiles = |part| {
        let tiles = str::split(part, |c: char| c.is_whitespace() || ",[({\"'".contains(c));
        let tiles = tiles.filter(|tile| !tile.is_empty() && *tile != "vec!");
        unpack(tiles.take(MAX_SIDE * MAX_SIDE + 3).collect())
    };
    let parts = text.split([';', '/', '|', ']', ')', '}']).flat_map(tiles);
    let mut parts: Vec<Vec<&str>> =
        parts.filter(|tiles| !tiles.is_empty()).take(MAX_SIDE * MAX_SIDE + 3).collect();
    if parts.len() > 1 && parts.iter().all(|tiles| tiles.len() == 1) && !text.contains("],") {
        parts = vec![parts.concat()];
    }
    parts.into_iter().map(|tiles| Ok(Row { line, tiles })).collect()
}

/// Indented JSON has a tile on each line, and a comma after it unless it ends its row.
fn joined<'a>(
    rows: impl Iterator<Item = Result<Row<'a>, InputError>> + Clone,
) -> impl Iterator<Item = Result<Row<'a>, InputError>> + Clone {
    let goes_on = |row: &Row<'_>| {
        row.tiles.len() == 1 && row.line.text.ends_with(',') && !row.line.text.contains(']')
    };
    let mut rows = rows.peekable();
    std::iter::from_fn(move || {
        let mut first: Result<Row<'a>, InputError> = rows.next()?;
        if let Ok(row) = &mut first {
            let mut is_open: bool = goes_on(row);
            while let Some(Ok(next)) = rows
                .next_if(|next| is_open && next.as_ref().is_ok_and(|next| next.tiles.len() == 1))
            {
                row.tiles.extend(&next.tiles);
                is_open = goes_on(&next) && row.tiles.len() <= MAX_SIDE * MAX_SIDE;
            }
        }
        Some(first)
    })
}

/// No tile has three digits, so `123 406 758` is three rows, and `123406758` a whole board.
fn unpack(words: Vec<&str>) -> Vec<Vec<&str>> {
    let is_packed = |word: &str, length: usize| {
        word.len() == length && word.chars().all(|c| ALPHABET.contains(c) || c == 'X')
    };
    let digits = |word| str::matches(word, |_| true).collect::<Vec<&str>>();
    if words.iter().all(|word| is_packed(word, 3)) {
        return words.into_iter().map(digits).collect();
    }
    let tiles = |word| if is_packed(word, 9) { digits(word) } else { vec![word] };
    vec![words.into_iter().flat_map(tiles).collect()]
}

/// Boards one below another. Each ends where its tiles are complete.
fn in_rows<'a>(
    mut rows: impl Iterator<Item = Result<Row<'a>, InputError>> + Clone,
    goal: Option<Goal>,
) -> Result<Vec<Found<'a>>, InputError> {
    let mut boards: Vec<Found<'a>> = Vec::new();
    loop {
        let ahead: Vec<Row<'a>> = rows.clone().take(MAX_SIDE + 2).collect::<Result<_, _>>()?;
        let Some(first) = ahead.first() else { break };
        let (layout, length) = board(&ahead, goal.unwrap_or(Goal::BlankLast))?;
        let is_on_one_line: bool = ahead[length - 1].line.number == first.line.number;
        boards.push(Found { entry: Entry::new(layout), line: first.line, is_on_one_line });
        rows.nth(length - 1);
    }
    if boards.is_empty() {
        return Err(InputError::new("there is no board of numbers").at_line(1));
    }
    Ok(boards)
}

/// The board with which `rows` begin, and how many of them it takes.
fn board(rows: &[Row<'_>], goal: Goal) -> Result<(Layout, usize), InputError> {
    let Row { line, tiles: first } = &rows[0];
    let is_board = |&height: &usize| {
        let (board, below) = rows.split_at(height);
        // The top of a board can be whole by chance, so what follows must be able to begin another.
        let is_larger =
            |tile: &&str| tile.parse().is_ok_and(|tile: usize| tile > height * first.len());
        let is_ended: bool = below.first().is_none_or(|next| {
            !next.tiles.iter().any(is_larger)
                && (height > 1 || [first.len(), next.tiles.len()] == [9, 9])
        });
        is_ended
            && board.iter().all(|row| row.tiles.len() == first.len())
            && is_whole(board.iter().flat_map(|row| row.tiles.iter().copied()))
    };
    let height: Option<usize> = (1..=rows.len()).rev().find(is_board);
    // On a narrow board a row looks like a size line, and a size line can complete a small board by
    // chance. The reading that explains more rows is the right one.
    if first.len() <= 2 && rows.len() > 1 {
        match sized(rows, goal) {
            Ok((layout, length)) if Some(length) > height => return Ok((layout, length)),
            Err(error) if height.is_none() && first.len() != rows[1].tiles.len() => {
                return Err(error);
            }
            _ => {}
        }
    }
    let height: usize = height.unwrap_or(rows.len());
    let columns: usize = if (height, first.len()) == (1, 9) { 3 } else { first.len() };
    match (height, columns) {
        (1, 3) if first.len() == 9 => line.note("nine tiles on a line are taken as a 3x3 board"),
        (1, 4..=MAX_SIDE) => line.note("this is one row; for several, end each with a semicolon"),
        _ => {}
    }
    Ok((layout(&rows[..height], columns, goal)?, height))
}

/// A board after a line with its size. All its tiles may be on one line.
fn sized(rows: &[Row<'_>], goal: Goal) -> Result<(Layout, usize), InputError> {
    let (Row { line, tiles: size }, rows) = (&rows[0], &rows[1..]);
    let height: usize = line.parse(size[0], "the size")?;
    let width: usize = line.parse(size[size.len() - 1], "the size")?;
    if height.max(width) > MAX_SIDE {
        return Err(too_large(line));
    }
    let first: usize = rows[0].tiles.len();
    let taken: usize = if first == height * width { 1 } else { height };
    if rows.len() < taken || taken * first != height * width || height == 0 {
        return Err(line.error(format!(
            "the size is given as {height}x{width}, but {} rows of {first} follow",
            rows.len()
        )));
    }
    Ok((layout(&rows[..taken], width, goal)?, 1 + taken))
}

/// A square on each line. A malformed line spoils no other.
fn line_by_line<'a>(
    rows: impl Iterator<Item = Result<Row<'a>, InputError>> + Clone,
    goal: Option<Goal>,
) -> Vec<Result<Found<'a>, InputError>> {
    let is_count = |row: &Row<'_>| {
        let is_count =
            matches!(row.tiles[..], [count] if count.parse() == Ok(rows.clone().count() - 1));
        if is_count {
            row.line.note("this is taken as the number of boards");
        }
        is_count
    };
    let skipped: usize = rows.clone().take(1).flatten().filter(is_count).count();
    rows.skip(skipped).map(|row| square(&row?, goal)).collect()
}

/// The side of the square that a line of this many numbers holds, beside an id and an optimum.
fn side_within(numbers: usize) -> Option<usize> {
    Some(numbers.isqrt()).filter(|side| (3..=MAX_SIDE).contains(side) && numbers - side * side <= 2)
}

/// The id is the title, and a number after the tiles is the optimum.
fn square<'a>(Row { line, tiles }: &Row<'a>, goal: Option<Goal>) -> Result<Found<'a>, InputError> {
    let side: usize = side_within(tiles.len()).ok_or_else(|| {
        line.error(format!(
            "expected 9, 16 or 25 tiles, perhaps between an id and an optimum, not {} numbers",
            line.fields().count()
        ))
    })?;
    let (cells, extra) = (side * side, tiles.len() - side * side);
    let is_whole_from = |first: usize| is_whole(tiles[first..first + cells].iter().copied());
    let has_id: bool = extra == 2 || (extra == 1 && (is_whole_from(1) || !is_whole_from(0)));
    if extra == 1 && is_whole_from(0) {
        line.note(match has_id {
            true => "the first number is taken as an id, though the last could be an optimum",
            false => "the last number is taken as the optimum",
        });
    }
    let is_korf: bool =
        (side == 4 || (side == 5 && extra > 0)) && !line.text.contains(['[', '(', '{']);
    let usual: Goal = if is_korf { Goal::BlankFirst } else { Goal::BlankLast };
    if goal.is_none() && !(is_korf && has_id && side == 4) {
        line.note(format_args!("this is taken as a {side}x{side} board, for --goal {usual}"));
    }
    let (id, rest) = tiles.split_at(has_id.into());
    let row = Row { line: *line, tiles: rest[..cells].to_vec() };
    let mut entry = Entry::new(layout(&[row], side, goal.unwrap_or(usual))?);
    entry.title = id.first().map(|&id| id.into());
    let optimum = rest.get(cells).map(|text| line.parse::<u32>(text, "the optimum"));
    entry.stated.optimum = optimum.transpose()?.map(f64::from);
    Ok(Found { entry, line: *line, is_on_one_line: true })
}

/// One puzzle from two boards, unless they seem to be two puzzles.
fn start_and_goal(
    text: &str,
    first: &Found<'_>,
    second: &Found<'_>,
    is_asked_for: bool,
) -> Option<Result<Entry<Layout>, InputError>> {
    let is_called = |names: &[&str]| {
        let between = lines(text)
            .filter(|line| (first.line.number + 1..=second.line.number).contains(&line.number));
        let mut words = between.flat_map(|line| line.text.split(|c: char| !c.is_alphabetic()));
        words.any(|word| names.contains(&word.to_lowercase().as_str()))
    };
    let is_swapped: bool = is_called(&["start", "initial", "init", "begin"]);
    let is_labelled: bool = is_swapped || is_called(&["goal", "target", "final", "end"]);
    let board: &Layout = &second.entry.puzzle;
    let is_tidy: bool = board.tiles == [1, 2, 3, 4, 0, 5, 6, 7, 8]
        || NAMED_GOALS.iter().any(|&goal| board.with_goal(goal).destinations().is_sorted());
    let is_korf: bool = board.goal() == Goal::BlankFirst || second.entry.title.is_some();
    let is_list: bool = second.is_on_one_line && (is_korf || !is_tidy);
    let is_alike: bool = board.tiles.len() == first.entry.puzzle.tiles.len();
    if !is_asked_for && !is_labelled && (is_list || !is_alike) {
        if is_alike && !is_korf {
            note("these are taken as two puzzles; if the second is the goal, add --goal given");
        }
        return None;
    }
    let (start, goal) = if is_swapped { (second, first) } else { (first, second) };
    if !is_asked_for {
        goal.line
            .note("this board is taken as the goal of the other; with --goal, each is a puzzle");
    }
    let layout = start.entry.puzzle.clone().towards(&goal.entry.puzzle);
    Some(layout.map(Entry::new).map_err(|error| error.at_line(goal.line.number)))
}

fn number(line: &Line<'_>, text: &str) -> Result<usize, InputError> {
    if BLANKS.contains(&text) { Ok(0) } else { line.parse(text, "a tile") }
}

/// Whether these are all the tiles of some board, counted from 0 or from 1.
fn is_whole<'a>(tiles: impl Iterator<Item = &'a str>) -> bool {
    let value = |text: &str| if BLANKS.contains(&text) { Some(0.0) } else { text.parse().ok() };
    let Some(mut tiles) = tiles.map(value).collect::<Option<Vec<f64>>>() else { return false };
    tiles.sort_by(f64::total_cmp);
    let first: u32 = u32::from(tiles.len() > 3 && tiles[0] == 1.0);
    tiles.iter().zip(first..).all(|(&tile, expected)| tile == f64::from(expected))
}

/// Checks the tiles, and lays them out in `columns`.
fn layout(rows: &[Row<'_>], columns: usize, goal: Goal) -> Result<Layout, InputError> {
    let width: usize = rows[0].tiles.len();
    for (number, Row { line, tiles }) in (1..).zip(rows) {
        if number > MAX_SIDE || columns > MAX_SIDE {
            return Err(too_large(line));
        } else if tiles.len() != width {
            let found: usize = tiles.len();
            return Err(
                line.error(format!("row {number} has {found} tiles, but the first has {width}"))
            );
        }
    }
    let cells: usize = rows.len() * width;
    let written = rows.iter().flat_map(|row| row.tiles.iter().map(|&text| (row.line, text)));
    let has_no_zero: bool = is_whole(written.clone().map(|(_, text)| text));
    let mut tiles: Vec<u8> = Vec::new();
    for (line, text) in written {
        let tile: usize = number(&line, text)?;
        if tile == cells && has_no_zero {
            line.note(format_args!("there is no 0, so {tile} is taken as the blank"));
        } else if tile >= cells {
            let (height, last) = (cells / columns, cells - 1);
            let cause = format!("a {height}x{columns} board has the tiles 0 to {last}, not {tile}");
            return Err(line.error_at(text, cause));
        } else if tiles.contains(&(tile as u8)) {
            return Err(line.error_at(text, format!("tile {tile} appears twice")));
        }
        tiles.push((tile % cells) as u8);
    }
    Ok(Layout::new(columns, tiles, goal))
}

fn too_large(line: &Line<'_>) -> InputError {
    line.error("a board may be at most 10x10, and one on a single line has 9, 16 or 25 tiles")
}
