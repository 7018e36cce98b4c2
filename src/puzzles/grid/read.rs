//! Moving AI's maps and scenarios, and telling them from mazes.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use statesearch::board::{Board, Position};
use statesearch::input::{Entries, Entry, InputError, Line, Rows, Scanner, lines, quote};

use super::super::table::{Columns, Fields, words};
use super::{Grid, Map, Neighbors, maze};

/// What the user says about a map or a maze, beside its file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The start, in place of the file's.
    pub from: Option<Position>,
    /// The goal, in place of the file's.
    pub to: Option<Position>,
    /// By default eight for Moving AI's files, and four for a maze.
    pub neighbors: Option<Neighbors>,
    /// The characters that are walls in a maze. By default they are guessed.
    pub walls: Option<String>,
}

/// How far down a header may end.
const HEADER_LINES: usize = 16;

/// The second word of a line of two, if the first is `key`.
fn value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let mut fields = line.fields();
    let (first, second) = (fields.next()?, fields.next()?);
    (first.eq_ignore_ascii_case(key) && fields.next().is_none()).then_some(second)
}

fn is_header(line: Line<'_>) -> bool {
    ["type", "height", "width"].iter().any(|key| value(line, key).is_some())
}

/// Whether a line has a bucket, a name, and at least five numbers.
fn is_query(line: Line<'_>) -> bool {
    let is_number = |field: &str| field.parse::<f64>().is_ok();
    let has_name = line.fields().nth(1).is_some_and(|name| name.contains(char::is_alphabetic));
    let numbers: usize = line.fields().take(64).filter(|field| is_number(field)).count();
    let is_long = |field: &str| field.len() > 1;
    has_name
        && numbers >= 5
        && line.fields().next().is_some_and(is_number)
        && line.fields().any(is_long)
}

fn is_scenario(text: &str) -> bool {
    let mut top = lines(text).take(HEADER_LINES);
    let is_spaced = |line: Line<'_>| {
        line.fields().nth(3).is_some() && line.fields().any(|field| field.len() > 1)
    };
    top.clone().any(is_query)
        || (top.any(|line| value(line, "version").is_some_and(|number| number.starts_with('1')))
            && top.next().is_none_or(is_spaced))
}

impl Map {
    /// Reads a Moving AI map. `.`, `G` and `S` are open, `@`, `O` and `T` blocked, and `W` water.
    pub fn parse(text: &str) -> Result<Arc<Self>, InputError> {
        let header: Vec<_> = lines(text).take(HEADER_LINES).collect();
        let missing = |what: &str| {
            InputError::new(format!("the map's header has no `{what}` line")).at_line(1)
        };
        let side = |key: &str| {
            let (line, field) = header
                .iter()
                .find_map(|&line| Some((line, value(line, key)?)))
                .ok_or_else(|| missing(key))?;
            match line.parse(field, &format!("the {key}"))? {
                side @ 1..=Board::MAX_SIDE => Ok((line, side)),
                side => Err(line
                    .error(format!("the {key} must be from 1 to {}, not {side}", Board::MAX_SIDE))),
            }
        };
        let ((line, height), (_, width)) = (side("height")?, side("width")?);
        let is_end = |line: &&Line<'_>| line.text.trim().eq_ignore_ascii_case("map");
        header.iter().find(is_end).ok_or_else(|| missing("map"))?;
        let mut input = Scanner::new(text);
        for line in lines(text).take_while(|line| !is_end(&line)) {
            if !line.is_comment("") && !is_header(line) {
                line.skip();
            }
        }
        while !input.next_line().as_ref().is_none_or(|line| is_end(&line)) {}
        let rows: Rows =
            input.rows(height, width, ".GS@OTW").map_err(|error| error.or_at_line(line.number))?;
        input.finish()?;
        let has_water = Position::all(height, width).any(|at| rows.get(at) == 'W');
        Ok(Self::new(rows.board("@OTW"), has_water.then(|| rows.board("@OT"))))
    }

    pub(super) fn new(land: Board, wet: Option<Board>) -> Arc<Self> {
        Arc::new(Self { land, wet, water: OnceLock::new(), scanlines: OnceLock::new() })
    }

    /// The map for a way between two cells of water, on which land is a wall.
    fn water(&self) -> &Arc<Self> {
        let (land, ground) = (&self.land, self.ground());
        let is_water = |at: Position| ground.is_free(land.cell(at)) && !land.is_free(land.cell(at));
        self.water
            .get_or_init(|| Self::new(Board::new(land.rows(), land.columns(), is_water), None))
    }
}

impl Grid {
    /// Reads a scenario, a map or a maze, whichever `text` is. `load` is asked once for each map
    /// that a scenario names.
    ///
    /// A maze has `#` for walls and `.` or space for floor, and leads from `S` to `E`. Other usual
    /// marks are recognised, with a note. The lengths in a scenario count as stated optima only with
    /// eight neighbours, and 0 between two different cells means that there is no path.
    ///
    /// ```
    /// use statesearch::board::Position;
    /// use statesearch::puzzles::grid::{Grid, Map, Options};
    ///
    /// let mut options = Options::default();
    /// (options.from, options.to) = (Some(Position::new(0, 0)), Some(Position::new(1, 1)));
    /// assert_eq!(Grid::parse_all("[[0, 1], [0, 0]]", &options, Map::parse)?.len(), 1);
    /// # Ok::<(), statesearch::input::InputError>(())
    /// ```
    pub fn parse_all(
        text: &str,
        options: &Options,
        load: impl FnMut(&str) -> Result<Arc<Map>, InputError>,
    ) -> Result<Entries<Self>, InputError> {
        let neighbors: Neighbors = options.neighbors.unwrap_or(Neighbors::Eight);
        let top = || lines(text).take(HEADER_LINES);
        let is_map: bool = top().filter(|&line| is_header(line)).count() > 1;
        let grid: Self = match (options.from, options.to) {
            _ if !is_map && !is_scenario(text) => maze::read(text, options)?,
            _ if options.walls.is_some() => {
                return Err(InputError::new("--walls goes only with a maze"));
            }
            (Some(from), Some(to)) if is_map => Self::new(&Map::parse(text)?, from, to, neighbors)?,
            _ if is_map => {
                let cause = "a map needs a query: add --from X,Y --to X,Y, or give its .scen file";
                return Err(InputError::new(cause));
            }
            _ => return Self::read_scenario(text, options, load),
        };
        Ok(vec![Ok(Entry::new(grid))])
    }

    /// A query between two open positions of a map. If both are water, land counts as a wall.
    pub fn new(
        map: &Arc<Map>,
        from: Position,
        to: Position,
        neighbors: Neighbors,
    ) -> Result<Self, InputError> {
        let board = map.ground();
        let cell = |at: Position, what: &str| {
            let why = if at.row >= board.rows() || at.column >= board.columns() {
                format!("off the map, which is {} wide and {} high", board.columns(), board.rows())
            } else if !board.is_free(board.cell(at)) {
                "blocked".into()
            } else {
                return Ok(board.cell(at));
            };
            Err(InputError::new(format!("the {what}, {},{}, is {why}", at.column, at.row)))
        };
        let (start, goal) = (cell(from, "start")?, cell(to, "goal")?);
        let is_afloat: bool = !map.land.is_free(start) && !map.land.is_free(goal);
        let map: Arc<Map> = Arc::clone(if is_afloat { map.water() } else { map });
        Ok(Self { start, goal, goal_at: to, map, neighbors })
    }

    fn read_scenario(
        text: &str,
        options: &Options,
        mut load: impl FnMut(&str) -> Result<Arc<Map>, InputError>,
    ) -> Result<Entries<Self>, InputError> {
        let neighbors: Neighbors = options.neighbors.unwrap_or(Neighbors::Eight);
        let mut maps: FxHashMap<String, Result<Arc<Map>, InputError>> = FxHashMap::default();
        let is_title = |line: &Line<'_>| {
            let begins_with_bucket: bool =
                line.text.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let is_title: bool = !is_query(*line) && !begins_with_bucket && line.is_prose("");
            if is_title && value(*line, "version").is_none() {
                line.skip();
            }
            is_title
        };
        let data = lines(text).filter(|line| !line.is_comment("")).skip_while(is_title);
        let mut columns = Columns::like(data.clone().next().map_or("", |line| line.text));
        let entry = |line: Line<'_>| {
            let Query { name, size, from, to, length } = Query::parse(line, &mut columns)?;
            let map: Arc<Map> = maps
                .entry(name)
                .or_insert_with_key(|name| {
                    load(name).map_err(|error| error.or_at_line(line.number))
                })
                .clone()?;
            let (columns, rows) = (map.land.columns(), map.land.rows());
            if let Some(size) = size.filter(|&size| size != Position::new(rows, columns)) {
                return Err(line.error(format!(
                    "the map is {columns} wide and {rows} high, not {} and {}",
                    size.column, size.row
                )));
            }
            let grid =
                Self::new(&map, options.from.unwrap_or(from), options.to.unwrap_or(to), neighbors);
            let mut entry = Entry::new(grid.map_err(|error| error.at_line(line.number))?);
            let optimum: f64 = if length == 0.0 && from != to { f64::INFINITY } else { length };
            let is_as_stated: bool =
                neighbors == Neighbors::Eight && options.from.or(options.to).is_none();
            entry.stated.optimum = is_as_stated.then_some(optimum);
            Ok(entry)
        };
        let entries: Entries<Self> = data.map(entry).collect();
        // Without its only map, every line would have the same error.
        match (&maps.into_values().collect::<Vec<_>>()[..], &entries[..]) {
            ([Err(error)], _) | ([], [Err(error), _, ..]) => Err(error.clone()),
            _ => Ok(entries),
        }
    }
}

/// A line of a scenario.
struct Query {
    name: String,
    /// The oldest files do not repeat the map's size.
    size: Option<Position>,
    from: Position,
    to: Position,
    length: f64,
}

impl Query {
    fn parse(line: Line<'_>, columns: &mut Columns) -> Result<Self, InputError> {
        let (text, mut fields) = (line.without_comment().text, Fields::new());
        columns.split(text, &mut fields);
        if fields.len() < 7 {
            fields = words(text).map(Into::into).collect();
        }
        let [_bucket, name @ .., from_x, from_y, to_x, to_y, length] = &fields[..] else {
            return Err(line.error(EXPECTED));
        };
        let position = |x, y| Ok(Position::new(line.parse(y, "y")?, line.parse(x, "x")?));
        let is_number = |field: &str| field.is_empty() || field.parse::<f64>().is_ok();
        let (name, size) = match name {
            [name @ .., width, height] if !name.is_empty() && is_number(height) => {
                (name, Some(position(width, height)?))
            }
            [.., last] if !is_number(last) => (name, None),
            _ => return Err(line.error(EXPECTED)),
        };
        let (from, to) = (position(from_x, from_y)?, position(to_x, to_y)?);
        let number: Option<f64> =
            length.parse().ok().filter(|length| (0.0..f64::MAX).contains(length));
        let cause = || format!("the length must be a number such as 3.41, not {}", quote(length));
        let length: f64 = number.ok_or_else(|| line.error_at(length, cause()))?;
        Ok(Self { name: name.join(" "), size, from, to, length })
    }
}

const EXPECTED: &str = "expected nine columns: bucket, map, width, height, start x and y, goal x \
                        and y, and length; or seven, without the width and the height";
