//! One level, from its rows.

use statesearch::board::{Board, Flood, Position};
use statesearch::input::{Entries, Entry, InputError, Line, Rows, lines};

use super::collection::{self, Level};
use super::{Cells, Metric, PushDistances, Sokoban, State, narrow, slc};

/// Small enough for a cell to fit in two bytes.
const MAX_SIDE: usize = 200;
const MAX_BOXES: usize = 1000;

/// All that a row may hold: cells, and the marks of run-length encoding.
pub(super) const ALPHABET: &str = "#@+$*.pPbB -_0123456789|()";

const TAKES: &str = "levels drawn with # @ $ and ., or a .slc collection";

/// The cells of a row in XSB's own characters, and its line.
type Row = (usize, Vec<u8>);

pub(super) fn is_floor(c: char) -> bool {
    matches!(c, ' ' | '-' | '_' | '\u{a0}')
}

impl Sokoban {
    /// Reads a level or a collection: XSB or `.sok`, run-length encoded or not, or `.slc`. A level
    /// may be up to 200×200, with up to 1,000 boxes.
    pub fn parse_all(text: &str, metric: Metric) -> Entries<Self> {
        let levels: Vec<Level<'_>> = match slc::is_xml(text).then(|| slc::levels(text)) {
            Some(Ok(levels)) => levels,
            Some(Err(error)) => return vec![Err(error)],
            None if is_array(text) => return vec![from_array(text, metric).map(Entry::new)],
            None => collection::levels(text),
        };
        let entry = |Level { rows, title }| {
            let mut entry = Entry::new(Self::level(&expand(&rows)?, metric)?);
            entry.title = title;
            Ok(entry)
        };
        let entries: Entries<Self> = levels.into_iter().map(entry).collect();
        let is_unread: bool =
            entries.iter().all(Result::is_err) && (entries.is_empty() || !slc::is_xml(text));
        match is_unread.then(|| InputError::foreign(text, TAKES)).flatten() {
            Some(error) => vec![Err(error)],
            None => entries,
        }
    }

    fn level(rows: &[Row], metric: Metric) -> Result<Self, InputError> {
        let error = |row: usize, cause: &str| {
            InputError::new(cause).at_line(rows.get(row).map_or(1, |row| row.0))
        };
        let get = |at: Position| rows[at.row].1.get(at.column).copied().unwrap_or(b' ');
        let (height, width) =
            (rows.len(), rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0));
        if height.max(width) > MAX_SIDE {
            return Err(error(0, &too_large()));
        }
        let board = Board::new(height, width, |at| get(at) != b'#');
        let find = |signs: &[u8]| {
            Vec::from_iter(Position::all(height, width).filter(|&at| signs.contains(&get(at))))
        };
        let (boxes, goals) = (find(b"$*"), find(b".*+"));
        let player = match find(b"@+")[..] {
            [player] => board.cell(player),
            [] => return Err(error(0, "this level has no player (@ or +)")),
            [_, second, ..] => return Err(error(second.row, "this level has a second player")),
        };
        if boxes.len() != goals.len() || !(1..=MAX_BOXES).contains(&boxes.len()) {
            let (boxes, goals) = (boxes.len(), goals.len());
            return Err(error(
                0,
                &format!(
                    "this level has {boxes} boxes and {goals} goals; it needs as many of each, from 1 to {MAX_BOXES}"
                ),
            ));
        }
        let is_edge = |at: &Position| {
            at.row == 0 || at.column == 0 || at.row + 1 == height || at.column + 1 == width
        };
        // A box on a goal at the edge stands in for a wall.
        let may_enter =
            |cell, _| !is_edge(&board.position(cell)) || get(board.position(cell)) != b'*';
        let mut flood = Flood::new(&board);
        let inside = flood.fill(&board, [player], may_enter).iter();
        if let Some(gap) = inside.map(|&cell| board.position(cell)).find(is_edge) {
            return Err(error(gap.row, "the walls have a gap: the player can walk off this level"));
        }
        let cells = |positions: Vec<Position>| {
            positions.into_iter().map(|at| narrow(board.cell(at))).collect::<Cells>()
        };
        let (start, goals) = (State { boxes: cells(boxes), player: narrow(player) }, cells(goals));
        Ok(Self {
            distances: PushDistances::default(),
            board,
            goals,
            start,
            metric,
            prunes_corrals: false,
        })
    }
}

fn too_large() -> String {
    format!("a level may be at most {MAX_SIDE}x{MAX_SIDE}")
}

/// Whether the level is pasted from a program or a spreadsheet, with its walls in quotes.
fn is_array(text: &str) -> bool {
    let is_quoted = |line: Line<'_>| {
        ["\"#\"", "'#'", "\"###", "'###", "#,#,#"].iter().any(|wall| line.text.contains(wall))
    };
    lines(text).filter(|line| !line.is_comment("#")).take(3).any(is_quoted)
}

fn from_array(text: &str, metric: Metric) -> Result<Sokoban, InputError> {
    let rows: Rows = Rows::parse(text, "#@+$*.pPbB -_")?;
    let cells = |row: usize| {
        (0..rows.columns())
            .filter_map(|column| cell(rows.get(Position::new(row, column))))
            .collect()
    };
    let line: usize = lines(text).next().map_or(1, |line| line.number);
    Sokoban::level(&Vec::from_iter((0..rows.rows()).map(|row| (line, cells(row)))), metric)
}

fn cell(c: char) -> Option<u8> {
    match c {
        '#' | '@' | '+' | '$' | '*' | '.' => Some(c as u8),
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        _ => is_floor(c).then_some(b' '),
    }
}

/// The rows with their run lengths written out.
fn expand(lines: &[Line<'_>]) -> Result<Vec<Row>, InputError> {
    let tabs = |line: &Line<'_>| line.text.bytes().take_while(|&byte| byte == b'\t').count();
    let indent: usize = lines.iter().map(tabs).min().unwrap_or(0);
    let mut rows: Vec<Row> = Vec::new();
    for line in lines {
        let cells: Vec<u8> = decode(line, &line.text[indent..])?;
        let parts = cells.strip_suffix(b"|").unwrap_or(&cells).split(|&cell| cell == b'|');
        rows.extend(parts.map(|row| (line.number, row.to_vec())));
        if rows.len() > MAX_SIDE || rows.iter().any(|(_, row)| row.len() > MAX_SIDE) {
            return Err(line.error(too_large()));
        }
    }
    Ok(rows)
}

/// A count repeats the character or the group in brackets that follows it. `|` ends a row.
fn decode(line: &Line<'_>, text: &str) -> Result<Vec<u8>, InputError> {
    const MAX_CELLS: usize = MAX_SIDE * (MAX_SIDE + 1);
    let (mut cells, mut count) = (Vec::<u8>::new(), None::<usize>);
    // For each open group: where it begins, and its count.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    for (offset, c) in text.char_indices() {
        let fault = |cause: &str| line.error_at(&text[offset..], cause);
        let (start, times) = match (c, c.to_digit(10)) {
            (_, Some(digit)) => {
                count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_CELLS + 1));
                continue;
            }
            ('(', _) if groups.len() < MAX_SIDE => {
                groups.push((cells.len(), count.take().unwrap_or(1)));
                continue;
            }
            (')', _) if count.is_none() => {
                groups.pop().ok_or_else(|| fault("this bracket closes no group"))?
            }
            _ => {
                let cause = || format!("unexpected {c:?}: a cell is one of # @ + $ * . or floor");
                cells.push(if c == '|' { b'|' } else { cell(c).ok_or_else(|| fault(&cause()))? });
                (cells.len() - 1, count.take().unwrap_or(1))
            }
        };
        let length: usize = cells.len() - start;
        if start + length * times > MAX_CELLS {
            return Err(line.error(too_large()));
        }
        (1..times).for_each(|_| cells.extend_from_within(start..start + length));
        cells.truncate(start + length * times);
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(line.error("a row ends in a count with nothing to repeat")),
        (_, false) => Err(line.error("a group in brackets is never closed")),
        _ => Ok(cells),
    }
}
