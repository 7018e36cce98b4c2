//! Opening and blocking cells between searches.

use std::sync::Arc;

use statesearch::board::Position;
use statesearch::input::InputError;

use super::{Grid, Map};

impl Map {
    /// Makes a cell open land or a wall, in constant time. It fails if `at` is off the map.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use statesearch::board::Position;
    /// use statesearch::puzzles::grid::{Grid, Map, Neighbors};
    /// use statesearch::{engines::Jps, solve};
    ///
    /// let mut map = Map::parse("type octile\nheight 1\nwidth 3\nmap\n.@.")?;
    /// // This copies the map only if a `Grid` still shares it.
    /// Arc::make_mut(&mut map).set_free(Position::new(0, 1), true)?;
    /// let grid = Grid::new(&map, Position::new(0, 0), Position::new(0, 2), Neighbors::Eight)?;
    /// assert!(solve(&grid, &Jps)?.solution().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_free(&mut self, at: Position, free: bool) -> Result<(), InputError> {
        let (rows, columns) = (self.land.rows(), self.land.columns());
        if at.row >= rows || at.column >= columns {
            return Err(InputError::new(format!(
                "{},{} is off the map, which is {columns} wide and {rows} high",
                at.column, at.row
            )));
        }
        let cell = self.land.cell(at);
        self.land.set_free(cell, free);
        if let Some(wet) = &mut self.wet {
            wet.set_free(cell, free);
            self.water.take();
        }
        if let Some(terrain) = self.terrain.as_mut().filter(|_| free) {
            terrain.open(cell);
        }
        if let Some(scanlines) = self.scanlines.get_mut() {
            scanlines.update(&self.land, cell);
        }
        Ok(())
    }
}

impl Grid {
    /// [`Map::set_free`] on this query's map, which is first copied if others share it. The start
    /// and the goal cannot be blocked.
    ///
    /// ```
    /// use statesearch::board::Position;
    /// use statesearch::puzzles::grid::{Grid, Map, Options};
    /// use statesearch::{Outcome, engines::Bfs, solve};
    ///
    /// let mut grid = Grid::parse_all("S.E", &Options::default(), Map::parse)?.remove(0)?.puzzle;
    /// grid.set_free(Position::new(0, 1), false)?;
    /// assert_eq!(solve(&grid, &Bfs)?.outcome, Outcome::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_free(&mut self, at: Position, free: bool) -> Result<(), InputError> {
        let is_here = |end| self.map.land.position(end) == at;
        if !free && self.all_goals().chain([self.start]).any(is_here) {
            return Err(InputError::new("the start and the goal cannot be blocked"));
        }
        Arc::make_mut(&mut self.map).set_free(at, free)?;
        self.set_tolls();
        Ok(())
    }
}
