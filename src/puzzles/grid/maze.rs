//! Mazes drawn in text, whose marks no standard fixes.

use std::borrow::Cow;
use std::ops::Range;

use statesearch::board::{Board, Position};
use statesearch::input::{InputError, Line, Rows, content, lines, note, with_notes};

use super::{Grid, Map, Neighbors, Options};

/// Each kind of wall. A maze has one, and of two the commoner counts.
const WALLS: [&str; 8] = ["#", "%", "*", "X", "+-|", "W", "@", "1"];
const FLOORS: &str = ".0O_-";

/// Each mark for the start, and the marks for the goal that go with it.
const ENDS: [(char, &str); 6] =
    [('S', "EGFTDX*$"), ('A', "BZ"), ('P', ".GE"), ('O', "X*"), ('@', "X>*E"), ('2', "39")];

/// Every character above.
const MARKS: &str = "#%*X+-|W@1.0O_SEGFTD$ABZP>239 ";

/// What the characters of one maze mean.
struct Legend {
    walls: String,
    floors: String,
    start: Option<char>,
    goal: Option<char>,
}

/// What a first look at the rows shows.
struct Survey<'a> {
    rows: Vec<Line<'a>>,
    /// By byte, in upper case.
    counts: [usize; 256],
}

pub(super) fn read(text: &str, options: &Options) -> Result<Grid, InputError> {
    let text: Cow<'_, str> = in_ascii(text);
    let survey: Survey<'_> = Survey::new(&text, options.walls.is_none());
    let mut legend: Legend = survey.legend(options.walls.as_deref());
    let narrowed: Option<String> = survey.without_spacing(&text);
    let has_spaces: bool = narrowed.is_some() || survey.has_spaces(&legend);
    if has_spaces && narrowed.is_none() && survey.has_outside(&legend) {
        note("what lies beyond the end of a row is taken as wall");
        legend.walls.push(' ');
    } else if has_spaces {
        legend.floors.push(' ');
    }
    let rows: Rows = Rows::parse(narrowed.as_deref().unwrap_or(&text), &legend.alphabet())?;
    let is_wall: [bool; 128] =
        std::array::from_fn(|byte| legend.walls.contains(byte as u8 as char));
    let frame: Option<[Range<usize>; 2]> = frame(&rows, &legend.walls);
    let is_framed: bool = frame.is_some() && !legend.walls.contains('1');
    let [down, across] = frame.unwrap_or([0..rows.rows(), 0..rows.columns()]);
    if down.len() < rows.rows() || across.len() < rows.columns() {
        note("the spaces round the outer wall are not counted as part of the maze");
    }
    let inside = |at: Position| Position::new(at.row + down.start, at.column + across.start);
    let board = Board::new(down.len(), across.len(), |at| !is_wall[rows.get(inside(at)) as usize]);
    let has_no_ends: bool =
        options.from.or(options.to).is_none() && legend.start.or(legend.goal).is_none();
    let doors: Option<[Position; 2]> = (is_framed && has_no_ends).then(|| doors(&board)).flatten();
    let end =
        |given: Option<Position>, mark: Option<char>, what: &str, hint: &str| match (given, mark) {
            (Some(at), _) => Ok(at),
            (_, Some(mark)) => {
                let at: Position = rows.find_one(mark, what)?;
                Ok(Position::new(at.row - down.start, at.column - across.start))
            }
            _ => Err(rows.error(format!("the board has no {what} {hint} X,Y"))),
        };
    let from = end(
        options.from.or(doors.map(|doors| doors[0])),
        legend.start,
        "start",
        "(S): mark it, or add --from",
    )?;
    let to = end(
        options.to.or(doors.map(|doors| doors[1])),
        legend.goal,
        "end",
        "(E): mark it, or add --to",
    )?;
    legend.tell(options, &survey);
    let neighbors: Neighbors = options.neighbors.unwrap_or(Neighbors::Four);
    Grid::new(&Map::new(board, None), from, to, neighbors).map_err(|error| match options.walls {
        None if legend.walls == "1" => {
            InputError::new(format!("{error}; if 0 is a wall, add --walls 0"))
        }
        _ => error,
    })
}

/// Blocks and box-drawing lines become `#`, and dots and light squares `.`.
fn in_ascii(text: &str) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '░' | '□' | '⬜' | '·' => '.',
        '\u{2500}'..='\u{25a0}' | '⬛' => '#',
        '\u{a0}' => ' ',
        _ => c,
    };
    if text.is_ascii() || text.chars().all(|c| plain(c) == c) {
        return text.into();
    }
    note("dark blocks and lines are taken as walls, and each character as one cell");
    text.chars().map(plain).collect()
}

/// Whether the first line is a size, and no narrow row of a maze of digits.
fn begins_with_size(lines: &[Line<'_>]) -> bool {
    let [first, rows @ ..] = lines else { return false };
    let side = |field: &str| field.parse().ok().filter(|_| !field.starts_with('0'));
    let size: Option<Vec<usize>> = first.fields().take(3).map(side).collect();
    let (Some(&[height] | &[height, _]), Some(top)) = (size.as_deref(), rows.first()) else {
        return false;
    };
    let shape = |line: &Line<'_>| (line.text.len(), line.fields().count());
    let has_digit = |row: &Line<'_>| row.text.contains(|c: char| c.is_ascii_digit());
    shape(first) != shape(top) || (height == rows.len() && !rows.iter().any(has_digit))
}

impl<'a> Survey<'a> {
    /// If `are_marks_usual`, a line with any other letter is no row.
    fn new(text: &'a str, are_marks_usual: bool) -> Self {
        // With so many letters for marks, a title such as `Stage` could pass for a row.
        let is_word = |word: &str| {
            let letters = word.bytes().filter(|letter| !b"XWOxwo".contains(letter));
            let is_unknown = |letter: char| !MARKS.contains(letter.to_ascii_uppercase());
            (are_marks_usual && word.contains(is_unknown))
                || (letters.count() > 2 && word.bytes().any(|letter| letter != word.as_bytes()[0]))
        };
        let is_row = |line: &Line<'_>| {
            line.text.contains('[')
                || !line.text.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
        };
        // The notes come from the real reading.
        let (mut rows, _) = with_notes(|| {
            Vec::from_iter(content(text, MARKS).filter(is_row).take(Board::MAX_SIDE + 2))
        });
        if begins_with_size(&rows) {
            rows.remove(0);
        }
        let mut counts: [usize; 256] = [0; 256];
        let bytes = rows.iter().flat_map(|row| row.text.bytes());
        bytes.for_each(|byte| counts[usize::from(byte.to_ascii_uppercase())] += 1);
        Self { rows, counts }
    }

    fn count(&self, marks: &str) -> usize {
        marks.bytes().map(|mark| self.counts[usize::from(mark)]).sum()
    }

    fn has(&self, mark: char) -> bool {
        self.counts[mark as usize] > 0
    }

    fn legend(&self, walls: Option<&str>) -> Legend {
        let walls: Option<String> = walls.map(str::to_ascii_uppercase);
        // A mark that can also be a wall or floor is an end only if it stands alone.
        let is_end = |mark: &char| match self.counts[*mark as usize] {
            _ if walls.as_ref().is_some_and(|walls| walls.contains(*mark)) => false,
            count if "X*.O@".contains(*mark) => count == 1,
            count => count > 0,
        };
        let pair = |&(start, goals): &(char, &str)| {
            Some((Some(start), Some(goals.chars().find(is_end)?))).filter(|_| is_end(&start))
        };
        let (start, goal) = ENDS
            .iter()
            .find_map(pair)
            .unwrap_or_else(|| ("SAP".chars().find(is_end), "EGB".chars().find(is_end)));
        let is_free = |mark: &char| ![start, goal].contains(&Some(*mark));
        if let Some(walls) = walls {
            let others = ('!'..='~').filter(|&mark| self.has(mark) && !",;[]\"'".contains(mark));
            let floors: String =
                others.filter(is_free).filter(|&mark| !walls.contains(mark)).collect();
            return Legend { walls, floors, start, goal };
        }
        // Dashes with no corners are floor.
        let is_kind = |kind: &&&str| {
            kind.chars().all(|mark| is_free(&mark)) && self.count(&kind.replace('-', "")) > 0
        };
        let walls: &str =
            WALLS.iter().rev().filter(is_kind).max_by_key(|kind| self.count(kind)).unwrap_or(&"#");
        let is_floor = |&mark: &char| {
            self.has(mark) && !walls.contains(mark) && (mark != '_' || !walls.contains('|'))
        };
        Legend {
            walls: walls.into(),
            floors: FLOORS.chars().filter(is_floor).filter(is_free).collect(),
            start,
            goal,
        }
    }

    /// Whether spaces are cells, and not just an indent or what stands between the cells.
    fn has_spaces(&self, legend: &Legend) -> bool {
        let Some(first) = self.rows.first().filter(|_| legend.walls != "1" && legend.walls != "0")
        else {
            return false;
        };
        if self.rows.iter().any(|row| row.text.trim().contains([',', ';', '\t', '"', '\'', '['])) {
            let is_quoted = |row: &Line<'_>| {
                row.text.split(['"', '\'']).skip(1).step_by(2).any(|cell| cell.contains(' '))
            };
            return self.rows.iter().any(is_quoted);
        }
        let is_like_first = |row: &Line<'_>| {
            row.text.len() == first.text.len() && row.fields().count() == first.fields().count()
        };
        let is_even = |row: &Line<'_>| {
            let is_apart: bool =
                row.fields().all(|field| field.len() == 1) && !row.text.trim().contains("  ");
            is_apart || !row.text.trim().contains(' ')
        };
        let is_tidy: bool = self.rows.iter().all(|row| is_like_first(row) && is_even(row));
        let is_cell_count = |row: &Line<'_>| row.fields().map(str::len).sum::<usize>();
        let is_whole: bool = self.rows.iter().all(|row| is_cell_count(row) == is_cell_count(first));
        let is_spaced_out = || {
            self.rows.iter().all(|row| row.fields().all(|field| field.len() == 1) || is_even(row))
        };
        !(is_whole && if legend.floors.is_empty() { is_tidy } else { is_spaced_out() })
    }

    /// Whether floor has a mark of its own, and spaces stand only before and after the rows.
    fn has_outside(&self, legend: &Legend) -> bool {
        !legend.floors.is_empty() && !self.rows.iter().any(|row| row.text.trim().contains(' '))
    }

    /// The text without every second column, if cells are spaced out and some are spaces too.
    /// Taken as it stands, such a maze would have a gap between any two walls.
    fn without_spacing(&self, text: &str) -> Option<String> {
        let first: &Line<'_> = self.rows.first().filter(|first| first.fields().count() > 2)?;
        let indent: usize = first.text.len() - first.text.trim_start().len();
        let is_spaced = |row: &Line<'_>| {
            row.text.bytes().skip(1 - indent % 2).step_by(2).all(|byte| byte == b' ')
        };
        let has_space = |row: &Line<'_>| row.fields().count() != first.fields().count();
        if self.rows.len() < 3
            || !self.rows.iter().all(is_spaced)
            || !self.rows.iter().any(has_space)
        {
            return None;
        }
        note("every second column is taken as a gap between cells");
        let (mut narrowed, mut number) = (String::new(), 1);
        for line in lines(text) {
            narrowed.extend(std::iter::repeat_n('\n', line.number - number));
            number = line.number;
            match self.rows.binary_search_by_key(&number, |row| row.number) {
                Ok(row) => narrowed.extend(self.rows[row].text.chars().skip(indent % 2).step_by(2)),
                Err(_) => narrowed.push_str(line.text),
            }
        }
        Some(narrowed)
    }
}

impl Legend {
    fn alphabet(&self) -> String {
        let ends = [self.start.unwrap_or('S'), self.goal.unwrap_or('E')];
        let floors: &str = if self.floors.is_empty() { "." } else { &self.floors };
        self.walls.chars().chain(floors.chars()).chain(ends).filter(char::is_ascii).collect()
    }

    /// Notes whatever was guessed.
    fn tell(&self, options: &Options, survey: &Survey<'_>) {
        let is_unusual = |mark: &char, usual: &str| !usual.contains(*mark) && survey.has(*mark);
        let walls =
            self.walls.chars().filter(|mark| options.walls.is_none() && is_unusual(mark, "# "));
        let floors = self.floors.chars().filter(|mark| is_unusual(mark, ".0 "));
        let start = self.start.filter(|mark| options.from.is_none() && is_unusual(mark, "S"));
        let goal = self.goal.filter(|mark| options.to.is_none() && is_unusual(mark, "E"));
        let has_two_floors: bool = self.floors.contains(' ') && self.floors.len() > 1;
        let guesses: [(String, &str); 5] = [
            (walls.collect(), "wall"),
            (floors.collect(), "floor"),
            (has_two_floors.then_some("a space").into_iter().collect(), "floor"),
            (start.into_iter().collect(), "the start"),
            (goal.into_iter().collect(), "the goal"),
        ];
        let guesses = guesses.iter().filter(|(marks, _)| !marks.is_empty());
        let guesses: Vec<String> =
            guesses.map(|(marks, meaning)| format!("{marks} as {meaning}")).collect();
        if !guesses.is_empty() {
            note(format!("this maze is read with {}", guesses.join(", ")));
        }
    }
}

/// The rows and columns that the outer wall spans, if the top and the bottom are mostly wall.
fn frame(rows: &Rows, walls: &str) -> Option<[Range<usize>; 2]> {
    let span = |length: usize, is_used: &dyn Fn(usize) -> bool| {
        Some(
            (0..length).find(|&line| is_used(line))?..(0..length).rfind(|&line| is_used(line))? + 1,
        )
    };
    let is_used = |row: usize, column: usize| rows.get(Position::new(row, column)) != ' ';
    let down = span(rows.rows(), &|row| (0..rows.columns()).any(|column| is_used(row, column)))?;
    let across = span(rows.columns(), &|column| down.clone().any(|row| is_used(row, column)))?;
    let is_wall = |row: usize| {
        let is_wall = |&column: &usize| walls.contains(rows.get(Position::new(row, column)));
        across.clone().filter(is_wall).count() * 2 > across.len()
    };
    (down.len() > 2 && is_wall(down.start) && is_wall(down.end - 1)).then_some([down, across])
}

/// The first cell of each gap in the outer wall, if there are two gaps.
fn doors(board: &Board) -> Option<[Position; 2]> {
    let (bottom, right) = (board.rows() - 1, board.columns() - 1);
    let is_door = |at: Position| {
        (at.row == 0 || at.row == bottom || at.column == 0 || at.column == right)
            && board.is_free(board.cell(at))
    };
    let continues = |at: Position| {
        (at.row > 0 && is_door(Position::new(at.row - 1, at.column)))
            || (at.column > 0 && is_door(Position::new(at.row, at.column - 1)))
    };
    let firsts =
        Position::all(board.rows(), board.columns()).filter(|&at| is_door(at) && !continues(at));
    let doors: [Position; 2] = Vec::from_iter(firsts.take(3)).try_into().ok()?;
    let [from, to] = doors.map(|at| format!("{},{}", at.column, at.row));
    note(format!(
        "no ends are marked, so the way is between the gaps in the outer wall: --from {from} --to {to}"
    ));
    Some(doors)
}
