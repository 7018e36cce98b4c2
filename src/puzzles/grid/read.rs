//! From a file to its queries, and back.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use statesearch::board::{Board, Cell, Position};
use statesearch::capability::Writable;
use statesearch::input::{self, Entries, Entry, Format, InputError, Rows};

use super::terrain::Terrain;
use super::{Costs, Grid, Map, Neighbors, maze, moving_ai};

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
    /// The characters that are walls in a maze. By default, what it is drawn with.
    pub walls: Option<String>,
    /// What it costs to enter a cell with each mark. For a scenario, give these options to
    /// [`Map::read`] too.
    pub costs: Option<Costs>,
}

/// What a file asks, before any map that it names is loaded. [`Grid::load_all`] finishes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub(super) line: usize,
    pub(super) ground: Ground,
    pub(super) start: Option<Position>,
    pub(super) goals: Vec<Position>,
    pub(super) neighbors: Neighbors,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ground {
    Maze(Arc<Map>),
    Map(Arc<Map>),
    /// A map's file, and the rows and columns to which it is scaled.
    Named(String, Option<(usize, usize)>),
}

impl Query {
    pub(super) fn new(
        line: usize,
        ground: Ground,
        start: Option<Position>,
        goals: Vec<Position>,
    ) -> Self {
        let neighbors =
            if matches!(ground, Ground::Maze(_)) { Neighbors::Four } else { Neighbors::Eight };
        Self { line, ground, start, goals, neighbors }
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        (&self.land, &self.wet, &self.terrain) == (&other.land, &other.wet, &other.terrain)
    }
}

impl Map {
    pub(super) fn new(land: Board, wet: Option<Board>, terrain: Option<Terrain>) -> Arc<Self> {
        Arc::new(Self { land, wet, terrain, water: OnceLock::new(), scanlines: OnceLock::new() })
    }

    /// The map for a way between two cells of water, on which land is a wall.
    fn water(&self) -> &Arc<Self> {
        let (land, ground) = (&self.land, self.ground());
        let is_water = |at: Position| ground.is_free(land.cell(at)) && !land.is_free(land.cell(at));
        self.water.get_or_init(|| {
            Self::new(Board::new(land.rows(), land.columns(), is_water), None, None)
        })
    }
}

impl Grid {
    /// The ways to write queries.
    pub const FORMATS: &[Format<Query, Options>] = &[
        Format { name: "maze", read: maze::in_lines },
        Format { name: "json", read: maze::in_arrays },
        Format { name: "map", read: moving_ai::maps },
        Format { name: "scen", read: moving_ai::scenario },
    ];

    /// Reads mazes, maps or a scenario. `load` is asked once for each map
    /// that a scenario names.
    ///
    /// A maze has `#` for walls and `.` or space for floor, and leads from `S` to `E`. Other usual
    /// marks are recognised. The lengths in a scenario count as stated optima only with
    /// the usual rules, and 0 between two different cells means that there is no path.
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
        Self::load_all(input::read(text, Self::FORMATS, options, None).entries, options, load)
    }

    /// Gives each query its map, and the ends and neighbours that `options` ask for.
    pub fn load_all(
        queries: Entries<Query>,
        options: &Options,
        mut load: impl FnMut(&str) -> Result<Arc<Map>, InputError>,
    ) -> Result<Entries<Self>, InputError> {
        let (mut files, mut scaled) = (FxHashMap::default(), FxHashMap::default());
        let mut grid = |query: Query| {
            let map = match query.ground {
                Ground::Maze(map) => map,
                _ if options.walls.is_some() => {
                    return Err(InputError::new("--walls goes only with a maze"));
                }
                Ground::Map(map) => map,
                Ground::Named(name, size) => {
                    let map = files.entry(name.clone()).or_insert_with(|| load(&name)).clone()?;
                    match size.filter(|&size| size != (map.land.rows(), map.land.columns())) {
                        Some((rows, columns)) => Arc::clone(
                            scaled.entry((name, size)).or_insert_with(|| map.scaled(rows, columns)),
                        ),
                        None => map,
                    }
                }
            };
            if options.costs.is_some() && map.terrain.is_none() {
                return Err(InputError::new("the map was loaded without the costs: use Map::read"));
            }
            let goals = options.to.map_or(query.goals, |at| vec![at]);
            let Some(start) = options.from.or(query.start).filter(|_| !goals.is_empty()) else {
                let cause = "a map needs a query: add --from X,Y --to X,Y, or give its .scen file";
                return Err(InputError::new(cause));
            };
            Self::to_nearest(&map, start, &goals, options.neighbors.unwrap_or(query.neighbors))
        };
        let is_as_stated = options.neighbors.is_none_or(|neighbors| neighbors == Neighbors::Eight)
            && options.from.or(options.to).is_none()
            && options.costs.is_none();
        let entry = |entry: Result<Entry<Query>, InputError>| {
            let mut entry = entry?;
            entry.stated.optimum = entry.stated.optimum.filter(|_| is_as_stated);
            let line = entry.puzzle.line;
            entry.try_map(&mut grid).map_err(|error| error.or_at_line(line))
        };
        let entries: Entries<Self> = queries.into_iter().map(entry).collect();
        // Without its only map, every line of a scenario would have the same error.
        match &entries[..] {
            [Err(error)] => Err(error.clone()),
            [Err(error), ..] if files.len() == 1 && files.values().all(Result::is_err) => {
                Err(error.clone())
            }
            _ => Ok(entries),
        }
    }

    /// A query between two open positions of a map. If both are water, land counts as a wall.
    pub fn new(
        map: &Arc<Map>,
        from: Position,
        to: Position,
        neighbors: Neighbors,
    ) -> Result<Self, InputError> {
        Self::to_nearest(map, from, &[to], neighbors)
    }

    /// A query for the nearest of `goals`, of which there is at least one.
    fn to_nearest(
        map: &Arc<Map>,
        from: Position,
        goals: &[Position],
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
        let start = cell(from, "start")?;
        let cells = goals.iter().map(|&at| cell(at, "goal")).collect::<Result<Vec<_>, _>>()?;
        let is_afloat = cells.iter().chain([&start]).all(|&cell| !map.land.is_free(cell));
        let map = Arc::clone(if is_afloat { map.water() } else { map });
        let mut other_goals =
            Vec::from_iter(cells[1..].iter().copied().filter(|&cell| cell != cells[0]));
        other_goals.sort_unstable();
        other_goals.dedup();
        let (goal, goal_at) = (cells[0], goals[0]);
        let mut grid = Self { start, goal, goal_at, other_goals, map, neighbors, tolls: None };
        grid.set_tolls();
        Ok(grid)
    }
}

/// A maze, or for diagonals, water and costs a Moving AI map with the query in its header.
impl Writable for Grid {
    fn write(&self, &start: &Cell) -> String {
        let (land, ground) = (&self.map.land, self.map.ground());
        let (rows, columns) = (land.rows(), land.columns());
        let terrain = self.map.terrain.as_ref().filter(|_| self.tolls.is_some());
        if self.neighbors == Neighbors::Four && self.map.wet.is_none() && terrain.is_none() {
            return Rows::write(rows, columns, |at| {
                let cell = land.cell(at);
                match (cell == start, statesearch::Problem::is_goal(self, &cell)) {
                    (true, true) => maze::BOTH,
                    (true, false) => 'S',
                    (false, true) => 'E',
                    _ if land.is_free(cell) => '.',
                    _ => '#',
                }
            });
        }
        let mut text = format!("type octile\nheight {rows}\nwidth {columns}\n");
        text += match self.neighbors {
            Neighbors::Four => "neighbors 4\n",
            Neighbors::Eight => "",
            Neighbors::EightCuttingCorners => "corners cut\n",
        };
        text.extend(terrain.map(Terrain::header));
        for (key, cell) in
            [("start", start)].into_iter().chain(self.all_goals().map(|goal| ("goal", goal)))
        {
            let at = land.position(cell);
            text += &format!("{key} {} {}\n", at.column, at.row);
        }
        text += "map\n";
        for row in 0..rows {
            text.extend((0..columns).map(|column| match land.cell(Position::new(row, column)) {
                cell if land.is_free(cell) => terrain.map_or('.', |terrain| terrain.written(cell)),
                cell if ground.is_free(cell) => 'W',
                _ => '@',
            }));
            text.push('\n');
        }
        text
    }
}
