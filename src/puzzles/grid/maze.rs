//! Mazes drawn in text. No standard fixes their marks, so each drawing must explain itself.

use statesearch::board::{Board, Position};
use statesearch::input::{
    Drawing, Entries, Entry, InputError, Line, Notes, Record, drawings, json, lines, quote,
};

use super::read::{Ground, Options, Query};
use super::terrain::Terrain;
use super::{Costs, Map};

/// Each mark for the start, and the marks for a goal that go with it. `G` beside `P` is a ghost.
const ENDS: [(char, &str); 6] =
    [('S', "EGFTDX*$"), ('A', "BZ"), ('P', "E."), ('@', "+X>*E"), ('O', "X*"), ('2', "39")];

/// Marks that are also walls or floor, and so are an end only where they stand alone.
const SHARED: &str = "X*.O@+";

/// The start, where it is also a goal.
pub(super) const BOTH: char = '!';

/// The usual marks for floor, the plainest first.
const FLOORS: &str = " .0O_-";

/// What tells a row from a title.
const MARKS: &str = "#%*+-|@._ !0123XWOSEG";

/// A character for each cell, and the line of each row.
struct Cells(Vec<(usize, Vec<char>)>);

pub(super) fn in_lines(
    text: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<Entries<Query>, InputError> {
    // A map's header would pass for titles, and its marks mean other things.
    if lines(text).take(16).any(|line| line.text.trim().to_lowercase().starts_with("height"))
        && let Some(line) = lines(text).find(|line| line.text.trim().eq_ignore_ascii_case("map"))
    {
        return Err(line.error("expected a maze, with no map's header"));
    }
    let text = String::from_iter(text.chars().map(in_ascii));
    let priced = priced(options);
    let is_numeric = ('1'..='9').all(|digit| priced.contains(digit));
    let marks = format!("{MARKS}{priced}{}", options.walls.as_deref().unwrap_or(""));
    let mazes = drawings(&text, &marks, notes).into_iter();
    Ok(mazes
        .map(|drawing| Cells::drawn(&drawing?, is_numeric)?.query(options, notes).map(Entry::new))
        .collect())
}

pub(super) fn in_arrays(
    text: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<Entries<Query>, InputError> {
    let mazes = json(text, notes)?.into_iter().map(|array| {
        let rows = match &array[..] {
            [flat] if flat.cells().any(|row| row.chars().count() > 1) => {
                flat.cells().map(|row| (flat.line, row.chars().collect())).collect()
            }
            _ => array.iter().map(row).collect::<Result<_, _>>()?,
        };
        Cells::new(rows, None)?.query(options, notes).map(Entry::new)
    });
    Ok(mazes.map(|maze| maze.map_err(InputError::certain)).collect())
}

/// Blocks and box-drawing lines become `#`, and dots and light squares `.`.
fn in_ascii(mark: char) -> char {
    match mark {
        '░' | '□' | '⬜' | '·' => '.',
        '\u{2500}'..='\u{25a0}' | '⬛' => '#',
        '\u{a0}' => ' ',
        _ => mark,
    }
}

/// The marks that have a cost.
fn priced(options: &Options) -> String {
    options.costs.as_ref().map(Costs::marks).unwrap_or_default()
}

/// A row whose cells are set apart. A spreadsheet may write `1` as `1.0`.
fn row(record: &Record) -> Result<(usize, Vec<char>), InputError> {
    let mark = |cell: &str| {
        let digit = cell.parse::<f64>().ok().and_then(|number| number.to_string().parse().ok());
        let wrong = || record.error(format!("a cell is one character, not {}", quote(cell)));
        cell.parse().ok().or(digit).ok_or_else(wrong)
    };
    Ok((record.line, record.cells().map(mark).collect::<Result<_, _>>()?))
}

impl Cells {
    /// Takes rows of one width, or fills the short ones up with `padding`.
    fn new(mut rows: Vec<(usize, Vec<char>)>, padding: Option<char>) -> Result<Self, InputError> {
        let (height, first) = (rows.len(), rows[0].1.len());
        let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        for (line, row) in &mut rows {
            let fault = |cause: String| Err(InputError::new(cause).at_line(*line));
            if width == 0 || width.max(height) > Board::MAX_SIDE {
                return fault(format!("a maze must be from 1x1 to {0}x{0}", Board::MAX_SIDE));
            } else if padding.is_none() && row.len() != first {
                return fault(format!(
                    "this row has {} cells, but the first has {first}",
                    row.len()
                ));
            }
            row.iter_mut().for_each(|mark| *mark = in_ascii(*mark));
            row.resize(width, padding.unwrap_or(' '));
        }
        Ok(Self(rows))
    }

    /// `is_numeric` says that digits are costs, and so are floor.
    fn drawn(drawing: &Drawing<'_>, is_numeric: bool) -> Result<Self, InputError> {
        let lines = &drawing.rows;
        let has_floor = is_numeric || lines.iter().any(|line| line.text.contains(['.', '0', '_']));
        let is_table = |line: &Line<'_>| line.text.trim().contains([',', ';', '\t', '"']);
        // However wide its gaps, a full matrix of single marks has no spaces for floor.
        let is_matrix_row = |line: &Line<'_>| {
            line.fields().count() == lines[0].fields().count()
                && line.fields().all(|cell| cell.len() == 1)
        };
        let is_matrix = has_floor && lines.iter().all(is_matrix_row);
        let cells = if is_matrix || lines.iter().any(is_table) {
            let split = |line: &Line<'_>| match Vec::from_iter(line.cells()?)[..] {
                [only] => Ok((line.number, only.chars().collect())),
                ref cells => row(&Record::new(line.number, cells)),
            };
            Self::new(lines.iter().map(split).collect::<Result<_, _>>()?, None)?
        } else {
            Self::typed(lines, drawing.width, has_floor)?
        };
        if is_numeric && let Some(at) = cells.places(' ').next() {
            return Err(cells.error_at(at, "expected a digit, not a gap"));
        }
        match drawing.width {
            Some(width) if width != cells.width() => Err(cells.error(format!(
                "the size line gives {width} columns, but the rows have {}",
                cells.width()
            ))),
            _ => Ok(cells),
        }
    }

    /// Rows of characters, in which a space may be floor, an indent, or a gap between cells.
    /// `has_floor` says that floor has a mark of its own.
    fn typed(
        lines: &[Line<'_>],
        width: Option<usize>,
        has_floor: bool,
    ) -> Result<Self, InputError> {
        let is_wall = |line: &Line<'_>| {
            let marks = line.text.trim();
            marks.matches(|mark| !"SEABG ".contains(mark)).count() * 2 > marks.len().max(2)
        };
        let is_framed = lines.len() > 2 && is_wall(&lines[0]) && is_wall(&lines[lines.len() - 1]);
        let has_gaps = lines.iter().any(|line| line.text.trim().contains(' '));
        let margin = |line: &Line<'_>| line.text.find(|mark: char| !mark.is_whitespace());
        let indent = lines.iter().filter_map(margin).min().unwrap_or(0);
        let rows = |indent: usize, step: usize| {
            let marks = |line: &Line<'_>| line.text.chars().skip(indent).step_by(step).collect();
            Vec::from_iter(lines.iter().map(|line| (line.number, marks(line))))
        };

        let is_spaced =
            |line: &Line<'_>| line.text.chars().skip(indent + 1).step_by(2).all(|mark| mark == ' ');
        let is_as_wide = |line: &Line<'_>| Some(line.text.len()) == width;
        if has_gaps && lines.iter().all(is_spaced) && !lines.iter().any(is_as_wide) {
            Self::new(rows(indent, 2), (!has_floor).then_some(' '))
        } else if has_floor && !has_gaps {
            // Floor has a mark of its own, so the spaces lie outside the maze.
            let mut cells = Self::new(rows(indent, 1), Some(' '))?;
            if cells.places(' ').next().is_some() && cells.places('#').next().is_none() {
                return Self::new(rows(indent, 1), None);
            }
            let outside = cells.0.iter_mut().flat_map(|(_, row)| row).filter(|mark| **mark == ' ');
            outside.for_each(|mark| *mark = '#');
            Ok(cells)
        } else {
            // Only an outer wall or a size line shows that the spaces round the rows are no floor.
            let mut rows = rows(if is_framed { indent } else { 0 }, 1);
            let spaced = lines.iter().map(|line| line.whole.trim_end_matches('\t').chars().count());
            let least = width.or(spaced.max().filter(|_| !is_framed)).unwrap_or(0);
            let top: &mut Vec<char> = &mut rows[0].1;
            top.resize(top.len().max(least), ' ');
            Self::new(rows, Some(' '))
        }
    }

    fn query(mut self, options: &Options, notes: &mut Notes) -> Result<Query, InputError> {
        // Only a mark with a cost keeps its case, so that `s` can be swamp beside the start.
        let priced = priced(options);
        let marks = self.0.iter_mut().flat_map(|(_, row)| row);
        let small = marks.filter(|mark| mark.is_ascii_lowercase() && !priced.contains(**mark));
        small.for_each(|mark| mark.make_ascii_uppercase());
        let named = options
            .walls
            .as_ref()
            .map(|walls| String::from_iter(walls.chars().map(in_ascii)).to_ascii_uppercase());
        let taken = priced.replace(['S', 'E'], "") + named.as_deref().unwrap_or("");
        let (start, goal) = self.ends(&taken);
        // A small letter with a cost stands for its capital, if the maze has only that.
        let is_drawn = |mark| self.places(mark).next().is_some();
        let as_drawn = |mark: char| if is_drawn(mark) { mark } else { mark.to_ascii_uppercase() };
        let is_end = |mark: char| [start, goal].contains(&Some(mark)) && !priced.contains(mark);
        let priced = String::from_iter(priced.chars().map(as_drawn).filter(|&mark| !is_end(mark)));
        let walls = match named {
            Some(walls) => walls,
            None => self.walls(start, goal, &priced, notes)?,
        };
        let land = Board::new(self.0.len(), self.width(), |at| {
            !walls.contains(self.0[at.row].1[at.column])
        });

        let marked = |mark: Option<char>| {
            Vec::from_iter(mark.into_iter().chain([BOTH]).flat_map(|mark| self.places(mark)))
        };
        let mut starts = options.from.map_or_else(|| marked(start), |at| vec![at]);
        let mut goals = options.to.map_or_else(|| marked(goal), |at| vec![at]);
        if starts.is_empty()
            && goals.is_empty()
            && walls != "1"
            && let [from, to] = doors(&land)[..]
        {
            notes.add("no ends are marked, so the way is between the two gaps in the outer wall");
            (starts, goals) = (vec![from], vec![to]);
        }
        let from = match starts[..] {
            [] => return Err(self.error("the board has no start (S): mark it, or add --from X,Y")),
            [only] => only,
            [_, second, ..] => return Err(self.error_at(second, "the board has a second start")),
        };
        if goals.is_empty() {
            return Err(self.error(match start {
                Some('P') => "Pac-Man's goal is a single dot, and never a ghost: add --to X,Y",
                _ => "the board has no end (E): mark it, or add --to X,Y",
            }));
        }
        let terrain = options.costs.as_ref().map(|costs| {
            Terrain::new(&land, costs, |at| {
                let mark = self.0[at.row].1[at.column];
                costs.kind(mark).filter(|_| priced.contains(mark))
            })
        });
        Ok(Query::new(self.0[0].0, Ground::Maze(Map::new(land, None, terrain)), Some(from), goals))
    }

    /// The marks of the start and of the goals, which are none of those `taken` for walls or terrain.
    fn ends(&self, taken: &str) -> (Option<char>, Option<char>) {
        let is_end = |&mark: &char| {
            let count = self.places(mark).take(2).count();
            !taken.contains(mark) && (count == 1 || (count > 1 && !SHARED.contains(mark)))
        };
        let pair = |&(start, goals): &(char, &str)| {
            Some((Some(start).filter(is_end)?, goals.chars().find(is_end)?))
        };
        match ENDS.iter().find_map(pair) {
            Some((start, goal)) => (Some(start), Some(goal)),
            None => {
                let start = "SAP".chars().find(is_end);
                (start, "EGB".chars().find(is_end).filter(|_| start != Some('P')))
            }
        }
    }

    /// What the maze is drawn with: the one kind of mark that is not an end, its floor or `priced`.
    fn walls(
        &self,
        start: Option<char>,
        goal: Option<char>,
        priced: &str,
        notes: &mut Notes,
    ) -> Result<String, InputError> {
        // Pac-Man walks past ghosts and capsules.
        let passed = if start == Some('P') { "GO" } else { "" };
        let mut marks = String::new();
        for &mark in self.0.iter().flat_map(|(_, row)| row) {
            let is_end = [start, goal, Some(BOTH)].contains(&Some(mark));
            if !is_end && !passed.contains(mark) && !marks.contains(mark) && marks.len() < 64 {
                marks.push(mark);
            }
        }
        let is_priced = |mark: char| priced.contains(mark);
        let is_lined = marks.contains('|') && !is_priced('|');
        let is_floor = |mark: char| FLOORS.contains(mark) && !(is_lined && "-_".contains(mark));
        let mut walls = marks.replace(|mark| is_floor(mark) || is_priced(mark), "");
        if walls.is_empty() {
            // Of two marks that could be floor, the plainer is.
            walls.extend(FLOORS.chars().filter(|&mark| marks.contains(mark)).skip(1));
            walls.retain(|mark| !is_priced(mark));
        }

        let corners = [0, self.0.len() - 1].map(|row| &self.0[row].1);
        let has_corners =
            |mark| corners.iter().all(|row| row[0] == mark && row[row.len() - 1] == mark);
        let is_unclear = |(place, mark): &(usize, char)| match mark {
            '+' | '-' | '|' | '_' if is_lined => false,
            // Unless they frame the maze, these are a route or a trail.
            '*' | '.' => *place > 0 || !has_corners(*mark),
            // We draw water and the walker so, and brackets belong to an array.
            '~' | '[' | ']' => true,
            '@' if self.places('@').nth(1).is_none() => true,
            _ => *place > 0 || is_lined,
        };
        if let Some((_, mark)) = walls.chars().enumerate().find(is_unclear) {
            let at = self.places(mark).next().unwrap_or(Position::new(0, 0));
            let cause = format!(
                "unexpected {}: say which marks are walls with --walls, or give it a cost with --costs",
                quote(&String::from(mark))
            );
            return Err(self.error_at(at, &cause));
        }
        if !["", "#"].contains(&walls.as_str()) {
            notes.add(format_args!("this maze is read with {walls} as wall"));
        }
        Ok(walls)
    }

    fn width(&self) -> usize {
        self.0[0].1.len()
    }

    fn places(&self, mark: char) -> impl Iterator<Item = Position> {
        Position::all(self.0.len(), self.width())
            .filter(move |at| self.0[at.row].1[at.column] == mark)
    }

    fn error(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(cause).at_line(self.0[0].0)
    }

    fn error_at(&self, at: Position, cause: &str) -> InputError {
        InputError::new(format!("{cause}, in row {}, cell {}", at.row + 1, at.column + 1))
            .at_line(self.0[at.row].0)
    }
}

/// The first cell of each gap in the outer wall, if the edge of the board is mostly wall.
fn doors(board: &Board) -> Vec<Position> {
    let (bottom, right) = (board.rows() - 1, board.columns() - 1);
    let is_door = |at: Position| {
        (at.row == 0 || at.row == bottom || at.column == 0 || at.column == right)
            && board.is_free(board.cell(at))
    };
    let continues = |at: Position| {
        (at.row > 0 && is_door(Position::new(at.row - 1, at.column)))
            || (at.column > 0 && is_door(Position::new(at.row, at.column - 1)))
    };
    let open = Vec::from_iter(Position::all(bottom + 1, right + 1).filter(|&at| is_door(at)));
    let is_framed = open.len() * 2 < bottom + right;
    open.into_iter().filter(|&at| is_framed && !continues(at)).collect()
}
