//! Moving AI's maps and scenarios, and plain mazes.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Grid, Map, Neighbors};
use crate::board::{Board, Position};
use crate::input::{Entries, Entry, InputError, Line, Rows, Scanner, lines, quote};

/// The kinds of file that describe a grid.
#[derive(Clone, Copy, PartialEq)]
#[cfg(feature = "cli")]
pub(crate) enum Format {
    Scenario,
    Map,
    Maze,
}

#[cfg(feature = "cli")]
impl Format {
    pub fn of(text: &str) -> Self {
        let is_map = |line: Line<'_>| {
            ["type", "height", "width"].iter().any(|key| value(line, key).is_some())
        };
        if lines(text).take(HEADER_LINES).any(is_map) {
            Self::Map
        } else if lines(text)
            .take(HEADER_LINES)
            .any(|line| value(line, "version").is_some() || is_query(line))
        {
            Self::Scenario
        } else {
            Self::Maze
        }
    }
}

/// How far down a header may end.
const HEADER_LINES: usize = 16;

/// The second word of a line of two, if the first is `key`.
fn value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let mut fields = line.fields();
    let (first, second) = (fields.next()?, fields.next()?);
    (first.eq_ignore_ascii_case(key) && fields.next().is_none()).then_some(second)
}

fn is_query(line: Line<'_>) -> bool {
    line.fields().filter(|field| field.parse::<f64>().is_ok()).take(4).count() == 4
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
        while !input.next_line().as_ref().is_none_or(|line| is_end(&line)) {}
        let rows: Rows =
            input.rows(height, width, ".GS@OTW").map_err(|error| error.or_at_line(line.number))?;
        input.finish()?;
        let has_water = Position::all(height, width).any(|at| rows.get(at) == 'W');
        Ok(Self::new(rows.board("@OTW"), has_water.then(|| rows.board("@OT"))))
    }

    fn new(land: Board, wet: Option<Board>) -> Arc<Self> {
        Arc::new(Self { land, wet, scanlines: OnceLock::new() })
    }
}

impl Grid {
    /// A query between two open positions of a map.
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
        Ok(Self {
            start: cell(from, "start")?,
            goal: cell(to, "goal")?,
            goal_at: to,
            map: Arc::clone(map),
            neighbors,
        })
    }

    /// Reads a maze of `#` walls and `.` floor, from `S` to `E`.
    pub fn parse_maze(text: &str, neighbors: Neighbors) -> Result<Self, InputError> {
        let rows = Rows::parse(text, "#.SE")?;
        let (from, to) = (rows.find_one('S', "start")?, rows.find_one('E', "end")?);
        Self::new(&Map::new(rows.board("#"), None), from, to, neighbors)
    }

    /// Reads a Moving AI scenario. `load` is asked once for each map that it names. The lengths in
    /// the file count as stated optima only with eight neighbours.
    pub fn parse_scenario(
        text: &str,
        neighbors: Neighbors,
        mut load: impl FnMut(&str) -> Result<Arc<Map>, InputError>,
    ) -> Result<Entries<Self>, InputError> {
        let mut maps: FxHashMap<String, Result<Arc<Map>, InputError>> = FxHashMap::default();
        let query = |line: Line<'_>| {
            let is_spaced = line.text.split_whitespace().nth(8).is_some();
            let fields: Vec<_> = if is_spaced {
                line.text.split_whitespace().collect()
            } else {
                line.fields().collect()
            };
            let [_bucket, name @ .., width, height, from_x, from_y, to_x, to_y, length] =
                &fields[..]
            else {
                return Err(line.error(EXPECTED));
            };
            let name = name.join(" ");
            if name.is_empty() {
                return Err(line.error(EXPECTED));
            }
            let position = |x, y| Ok(Position::new(line.parse(y, "y")?, line.parse(x, "x")?));
            let (size, from, to) =
                (position(width, height)?, position(from_x, from_y)?, position(to_x, to_y)?);
            let optimum =
                length.parse::<f64>().ok().filter(|length| length.is_finite() && *length >= 0.0);
            let optimum = optimum.ok_or_else(|| {
                line.error_at(
                    length,
                    format!("the length must be a number such as 3.41, not {}", quote(length)),
                )
            })?;
            let map: Arc<Map> = maps
                .entry(name)
                .or_insert_with_key(|name| {
                    load(name).map_err(|error| error.or_at_line(line.number))
                })
                .clone()?;
            if size != Position::new(map.land.rows(), map.land.columns()) {
                let (columns, rows) = (map.land.columns(), map.land.rows());
                return Err(line.error(format!(
                    "the map is {columns} wide and {rows} high, not {width} and {height}"
                )));
            }
            let mut entry = Entry::new(
                Self::new(&map, from, to, neighbors).map_err(|error| error.at_line(line.number))?,
            );
            entry.stated.optimum = (neighbors == Neighbors::Eight).then_some(optimum);
            Ok(entry)
        };
        let data = lines(text).filter(|line| !line.is_comment(""));
        let entries =
            data.skip_while(|&line| !is_query(line) && line.is_prose("")).map(query).collect();
        // Without its only map, every line would have the same error.
        match maps.into_values().collect::<Vec<_>>()[..] {
            [Err(ref error)] => Err(error.clone()),
            _ => Ok(entries),
        }
    }
}

const EXPECTED: &str =
    "expected nine columns: bucket, map, width, height, start x and y, goal x and y, and length";
