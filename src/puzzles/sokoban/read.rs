//! The formats of levels, and one level from its rows and back.

use statesearch::board::{Board, Flood, Position};
use statesearch::capability::Writable;
use statesearch::input::{self, Entries, Entry, Format, InputError, Notes, Record};

use super::collection::{self, Level};
use super::{Cells, Metric, PushDistances, Sokoban, State, narrow, slc};

/// Small enough for a cell to fit in two bytes.
const MAX_SIDE: usize = 200;
const MAX_BOXES: usize = 1000;

/// All that a row may hold: cells, and the marks of run-length encoding.
pub(super) const ALPHABET: &str = "#@+$*.pPbB& -_0123456789|()";

/// The cells of a row in XSB's own characters, and its line.
type Row = (usize, Vec<u8>);

pub(super) fn is_floor(c: char) -> bool {
    matches!(c, ' ' | '-' | '_' | '\u{a0}')
}

impl Sokoban {
    /// The formats.
    pub const FORMATS: &[Format<Self, Metric>] = &[
        Format {
            name: "xsb",
            read: |text, &metric, notes| entries(collection::levels(text, notes), metric),
        },
        Format {
            name: "slc",
            read: |text, &metric, _| certain(entries(slc::levels(text)?, metric)),
        },
        Format { name: "json", read: in_arrays },
        Format { name: "csv", read: in_cells },
    ];

    /// Reads a level or a collection in any of the [formats](Self::FORMATS). A level may be up to
    /// 200×200, with up to 1,000 boxes.
    pub fn parse_all(text: &str, metric: Metric) -> Entries<Self> {
        input::read(text, Self::FORMATS, &metric, None).entries
    }

    fn level(rows: &[Row], metric: Metric) -> Result<Self, InputError> {
        let error = |row: usize, cause: &str| {
            InputError::new(cause).at_line(rows.get(row).map_or(1, |row| row.0))
        };
        let get = |at: Position| rows[at.row].1.get(at.column).copied().unwrap_or(b' ');
        let (height, width) =
            (rows.len(), rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0));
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

/// XSB.
impl Writable for Sokoban {
    fn write(&self, state: &State) -> String {
        let sign = |at: Position| {
            let cell = narrow(self.board.cell(at));
            let [bare, on_goal] = match self.board.is_free(self.board.cell(at)) {
                false => ['#', '#'],
                _ if cell == state.player => ['@', '+'],
                _ if state.boxes.contains(&cell) => ['$', '*'],
                _ => [' ', '.'],
            };
            if self.goals.contains(&cell) { on_goal } else { bare }
        };
        let line = |row: usize| {
            let signs = (0..self.board.columns()).map(|column| sign(Position::new(row, column)));
            match String::from_iter(signs).trim_end() {
                "" => "-\n".into(),
                signs => format!("{signs}\n"),
            }
        };
        (0..self.board.rows()).map(line).collect()
    }
}

/// Levels are equal if they look alike and count the same thing.
impl PartialEq for Sokoban {
    fn eq(&self, other: &Self) -> bool {
        self.metric == other.metric && self.write(&self.start) == other.write(&other.start)
    }
}

type Read = Result<Entries<Sokoban>, InputError>;

fn entries(levels: Vec<Level>, metric: Metric) -> Read {
    if levels.is_empty() {
        return Err(InputError::new("expected a level drawn with # @ $ and .").at_line(1));
    }
    let entry = |Level { rows, title }| {
        let mut entry = Entry::new(Sokoban::level(&expand(&rows)?, metric)?);
        entry.title = title;
        Ok(entry)
    };
    Ok(levels.into_iter().map(entry).collect())
}

/// Marks the faults of levels whose format is not in doubt.
fn certain(read: Read) -> Read {
    Ok(read?.into_iter().map(|entry| entry.map_err(InputError::certain)).collect())
}

/// Arrays of rows. A row is a string, or an array of cells.
fn in_arrays(text: &str, &metric: &Metric, notes: &mut Notes) -> Read {
    let level = |array: &Vec<Record>| match &array[..] {
        [flat] => {
            Level { rows: flat.cells().map(|row| (flat.line, row.into())).collect(), title: None }
        }
        rows => from_cells(rows),
    };
    let has_wall =
        |array: &&Vec<Record>| array.iter().flat_map(Record::cells).any(|cell| cell.contains('#'));
    certain(entries(input::json(text, notes)?.iter().filter(has_wall).map(level).collect(), metric))
}

/// One level from a spreadsheet, with a character in each cell.
fn in_cells(text: &str, &metric: &Metric, _: &mut Notes) -> Read {
    let rows = input::csv(text)?;
    if rows.iter().flat_map(Record::cells).any(|cell| cell.len() > 1) {
        return Err(InputError::new("expected one character in each cell").at_line(1));
    }
    certain(entries(vec![from_cells(&rows)], metric))
}

fn from_cells(rows: &[Record]) -> Level {
    let row = |row: &Record| {
        (row.line, row.cells().map(|cell| if cell.is_empty() { " " } else { cell }).collect())
    };
    Level { rows: rows.iter().map(row).collect(), title: None }
}

/// A cell in XSB's own characters. `B` is a plain box where the player is `&`.
fn cell(c: char, has_ampersand: bool) -> Option<u8> {
    match (c, has_ampersand) {
        ('#' | '@' | '+' | '$' | '*' | '.', _) => Some(c as u8),
        ('p', false) | ('&', true) => Some(b'@'),
        ('P', false) => Some(b'+'),
        ('b', false) | ('B', true) => Some(b'$'),
        ('B', false) | ('X', true) => Some(b'*'),
        _ => is_floor(c).then_some(b' '),
    }
}

/// The rows with their run lengths written out.
fn expand(lines: &[(usize, String)]) -> Result<Vec<Row>, InputError> {
    let tabs = |text: &str| text.bytes().take_while(|&byte| byte == b'\t').count();
    let indent = lines.iter().map(|(_, text)| tabs(text)).min().unwrap_or(0);
    let has_ampersand = lines.iter().any(|(_, text)| text.contains('&'));
    let mut rows: Vec<Row> = Vec::new();
    for &(line, ref text) in lines {
        let cells = decode(&text[indent..], has_ampersand).map_err(|error| error.at_line(line))?;
        let parts = cells.strip_suffix(b"|").unwrap_or(&cells).split(|&cell| cell == b'|');
        rows.extend(parts.map(|row| (line, row.to_vec())));
        if rows.len() > MAX_SIDE || rows.iter().any(|(_, row)| row.len() > MAX_SIDE) {
            return Err(InputError::new(too_large()).at_line(line));
        }
    }
    Ok(rows)
}

/// A count repeats the character or the group in brackets that follows it. `|` ends a row.
fn decode(text: &str, has_ampersand: bool) -> Result<Vec<u8>, InputError> {
    const MAX_CELLS: usize = MAX_SIDE * (MAX_SIDE + 1);
    let (mut cells, mut count) = (Vec::<u8>::new(), None::<usize>);
    // For each open group: where it begins, and its count.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    for (column, c) in (1..).zip(text.chars()) {
        let fault = |cause: &str| InputError::new(cause).at_column(column);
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
                cells.push(if c == '|' {
                    b'|'
                } else {
                    cell(c, has_ampersand).ok_or_else(|| fault(&cause()))?
                });
                (cells.len() - 1, count.take().unwrap_or(1))
            }
        };
        let length: usize = cells.len() - start;
        if start + length * times > MAX_CELLS {
            return Err(InputError::new(too_large()));
        }
        (1..times).for_each(|_| cells.extend_from_within(start..start + length));
        cells.truncate(start + length * times);
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(InputError::new("a row ends in a count with nothing to repeat")),
        (_, false) => Err(InputError::new("a group in brackets is never closed")),
        _ => Ok(cells),
    }
}
