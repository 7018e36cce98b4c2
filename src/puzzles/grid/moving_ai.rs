//! The maps and scenarios of the Moving AI benchmarks.

use std::sync::Arc;

use statesearch::board::{Board, Position};
use statesearch::input::{Entries, Entry, InputError, Line, Notes, Rows, lines, only, quote};

use super::read::{Ground, Options, Query};
use super::terrain::Terrain;
use super::{Costs, Map, Neighbors};

const CELLS: &str = ".GS@OTW";

impl Map {
    /// Reads a Moving AI map. `.`, `G` and `S` are open, `@`, `O` and `T` blocked, and `W` water.
    pub fn parse(text: &str) -> Result<Arc<Self>, InputError> {
        Self::read(text, &Options::default(), &mut Notes::default())
    }

    /// [`Map::parse`], with the costs in `options`, and notes on what it skips.
    pub fn read(text: &str, options: &Options, notes: &mut Notes) -> Result<Arc<Self>, InputError> {
        match only(maps(text, options, notes)?)?.ground {
            Ground::Map(map) => Ok(map),
            _ => unreachable!("a map file holds its own ground"),
        }
    }

    /// This map stretched to another size. Each cell takes the ground that lay at its corner.
    pub(super) fn scaled(&self, rows: usize, columns: usize) -> Arc<Self> {
        let old = &self.land;
        let source = |at: Position| {
            old.cell(Position::new(at.row * old.rows() / rows, at.column * old.columns() / columns))
        };
        let scale = |board: &Board| Board::new(rows, columns, |at| board.is_free(source(at)));
        let (land, wet) = (scale(old), self.wet.as_ref().map(scale));
        let ground = wet.as_ref().unwrap_or(&land);
        let terrain = self.terrain.as_ref().map(|terrain| terrain.moved(ground, source));
        Self::new(land, wet, terrain)
    }
}

/// Maps, each a header, the line `map`, and rows. Our own headers add the query.
pub(super) fn maps(
    text: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<Entries<Query>, InputError> {
    let mut lines = lines(text).filter(|line| !line.is_comment(CELLS));
    let (mut entries, mut header) = (Vec::new(), Header::default());
    while let Some(line) = lines.next() {
        let has_begun = !entries.is_empty() || header.first_line.is_some();
        if line.text.trim().eq_ignore_ascii_case("map") && has_begun {
            let query = std::mem::take(&mut header).query(line, &mut lines, options);
            entries.push(Ok(Entry::new(query.map_err(InputError::certain)?)));
        } else if header.take(line).map_err(InputError::certain)? {
            header.first_line.get_or_insert(line.number);
        } else if line.is_prose(CELLS) && header.first_line.is_none() {
            notes.skip(line);
        } else if has_begun {
            return Err(line
                .error(format!("expected a map's header, not {}", quote(line.text)))
                .certain());
        } else {
            return Err(InputError::new("expected a map's header").at_line(1));
        }
    }
    match header.first_line {
        Some(line) => Err(InputError::new("the header has no `map` line").at_line(line).certain()),
        None => Ok(entries),
    }
}

#[derive(Default)]
struct Header {
    first_line: Option<usize>,
    height: Option<usize>,
    width: Option<usize>,
    neighbors: Option<Neighbors>,
    costs: Option<Costs>,
    start: Option<Position>,
    goals: Vec<Position>,
}

impl Header {
    /// Takes a line in, if it belongs to a header.
    fn take(&mut self, line: Line<'_>) -> Result<bool, InputError> {
        let fields = Vec::from_iter(line.without_comment().fields().take(4));
        let Some((key, values)) = fields.split_first() else { return Ok(false) };
        let key = key.to_lowercase();
        let has_begun = self.first_line.is_some();
        match (key.as_str(), values) {
            ("type", [_]) => {}
            ("height", [rows]) => self.height = Some(side(line, rows, "the height")?),
            ("width", [columns]) => self.width = Some(side(line, columns, "the width")?),
            ("neighbors", ["4"]) => self.neighbors = Some(Neighbors::Four),
            ("corners", ["cut"]) => self.neighbors = Some(Neighbors::EightCuttingCorners),
            ("costs", [_, ..]) if has_begun => {
                let text = line.without_comment().text.trim();
                let list = text.split_once(char::is_whitespace).map_or("", |(_, list)| list);
                self.costs = Some(list.parse().map_err(|cause| line.error(cause))?);
            }
            ("start", [x, y]) if has_begun && self.start.is_none() => {
                self.start = Some(position(line, x, y)?)
            }
            ("goal", [x, y]) if has_begun => self.goals.push(position(line, x, y)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn query<'a>(
        self,
        line: Line<'_>,
        below: impl Iterator<Item = Line<'a>>,
        options: &Options,
    ) -> Result<Query, InputError> {
        let missing = |what| line.error(format!("the map's header has no `{what}` line"));
        let height = self.height.ok_or_else(|| missing("height"))?;
        let width = self.width.ok_or_else(|| missing("width"))?;
        if self.costs.is_some() && options.costs.is_some() {
            return Err(line.error("this map has costs of its own, so --costs does not go with it"));
        }
        let costs = self.costs.as_ref().or(options.costs.as_ref());
        let priced = costs.map(Costs::marks).unwrap_or_default().to_ascii_uppercase();
        let alphabet = format!("{CELLS}{}", priced.replace(' ', ""));
        let rows = Rows::from_lines(&Vec::from_iter(below.take(height)), &alphabet)?;
        if (rows.rows(), rows.columns()) != (height, width) {
            return Err(line.error(format!(
                "the size is given as {height}x{width}, but {} rows of {} follow",
                rows.rows(),
                rows.columns()
            )));
        }
        // A mark with a cost is open land, whatever it usually means.
        let board = |blocked: &str| rows.board(&blocked.replace(|mark| priced.contains(mark), ""));
        let has_water =
            !priced.contains('W') && Position::all(height, width).any(|at| rows.get(at) == 'W');
        let (land, wet) = (board("@OTW"), has_water.then(|| board("@OT")));
        let ground = wet.as_ref().unwrap_or(&land);
        let terrain = costs.map(|costs| Terrain::new(ground, costs, |at| costs.kind(rows.get(at))));
        let map = Map::new(land, wet, terrain);
        let query = Query::new(line.number, Ground::Map(map), self.start, self.goals);
        Ok(Query { neighbors: self.neighbors.unwrap_or(Neighbors::Eight), ..query })
    }
}

/// A query on each line, perhaps under `version 1`.
pub(super) fn scenario(
    text: &str,
    _: &Options,
    notes: &mut Notes,
) -> Result<Entries<Query>, InputError> {
    let all = Vec::from_iter(lines(text).filter(|line| !line.is_comment("0")));
    let is_query =
        |line: &Line<'_>| line.fields().next().is_some_and(|bucket| bucket.parse::<f64>().is_ok());
    let is_title = |line: &&Line<'_>| !is_query(line) && line.is_prose("");
    let (above, rest) = all.split_at(all.iter().take_while(is_title).count());
    let (queries, below) =
        rest.split_at(rest.len() - rest.iter().rev().take_while(is_title).count());
    let is_version = |line: &Line<'_>| {
        line.fields().next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
    };
    above.iter().chain(below).filter(|line| !is_version(line)).for_each(|&line| notes.skip(line));

    let names_map = |line: &Line<'_>| {
        let is_name = |field: &str| field.len() > 1 && field.parse::<f64>().is_err();
        is_query(line)
            && line.fields().nth(1).is_some_and(is_name)
            && line.fields().nth(4).is_some()
    };
    if !queries.iter().any(names_map) {
        return Err(InputError::new(EXPECTED).at_line(1));
    }
    Ok(queries
        .iter()
        .map(|line| query(line.without_comment()).map_err(InputError::certain))
        .collect())
}

fn query(line: Line<'_>) -> Result<Entry<Query>, InputError> {
    let fields = Vec::from_iter(line.cells()?);
    let [_bucket, name @ .., from_x, from_y, to_x, to_y, length] = &fields[..] else {
        return Err(line.error(EXPECTED));
    };
    let is_number = |field: &str| field.parse::<f64>().is_ok();
    // The oldest files give no size, or one of 0.
    let (name, size) = match name {
        [name @ .., "0", "0"] => (name, None),
        [name @ .., width, height] if !name.is_empty() && is_number(height) => {
            (name, Some((side(line, height, "the height")?, side(line, width, "the width")?)))
        }
        [.., last] if !is_number(last) => (name, None),
        _ => return Err(line.error(EXPECTED)),
    };
    let (from, to) = (position(line, from_x, from_y)?, position(line, to_x, to_y)?);
    let number = length.parse().ok().filter(|length| (0.0..f64::MAX).contains(length));
    let cause = || format!("the length must be a number such as 3.41, not {}", quote(length));
    let length: f64 = number.ok_or_else(|| line.error_at(length, cause()))?;

    let ground = Ground::Named(name.join(" "), size);
    let mut entry = Entry::new(Query::new(line.number, ground, Some(from), vec![to]));
    entry.stated.optimum = Some(if length == 0.0 && from != to { f64::INFINITY } else { length });
    Ok(entry)
}

fn side(line: Line<'_>, field: &str, what: &str) -> Result<usize, InputError> {
    match line.parse(field, what)? {
        side @ 1..=Board::MAX_SIDE => Ok(side),
        side => {
            Err(line.error(format!("{what} must be from 1 to {}, not {side}", Board::MAX_SIDE)))
        }
    }
}

fn position(line: Line<'_>, x: &str, y: &str) -> Result<Position, InputError> {
    Ok(Position::new(line.parse(y, "y")?, line.parse(x, "x")?))
}

const EXPECTED: &str = "expected nine columns: bucket, map, width, height, start x and y, goal x \
                        and y, and length; or seven, without the width and the height";
