//! A board of tiles and its goal, before they are packed.

use std::fmt;

use statesearch::board::Position;
use statesearch::input::InputError;

/// Where the tiles belong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// In reading order, with the blank in the bottom right corner.
    BlankLast,
    /// In reading order, with the blank in the top left corner.
    BlankFirst,
    /// Along a clockwise spiral from the top left corner, with the blank last.
    Snail,
    /// As on a second board.
    Given,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
            Self::Given => "given",
        })
    }
}

/// The goals that need no second board.
const NAMED_GOALS: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail];

/// A valid board of up to 10×10, with its goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Row by row. 0 is the blank.
    pub(super) tiles: Vec<u8>,
    goal: Goal,
    /// By tile: the cell in which it belongs.
    pub(super) homes: Vec<u8>,
}

impl Layout {
    /// The goal.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// This board, with the tiles of `goal` as its goal.
    ///
    /// ```
    /// use statesearch::puzzles::tiles::{Goal, Layout};
    ///
    /// let board = |text| Layout::parse_all(text, None).remove(0).map(|entry| entry.puzzle);
    /// let layout = board("1 2\n3 0")?.towards(&board("0 1\n3 2")?)?;
    /// assert_eq!(layout.goal(), Goal::Given);
    /// # Ok::<(), statesearch::input::InputError>(())
    /// ```
    pub fn towards(self, goal: &Self) -> Result<Self, InputError> {
        let is_flat: bool = goal.rows == 1 && goal.columns == self.tiles.len();
        if !is_flat && (goal.rows, goal.columns) != (self.rows, self.columns) {
            return Err(InputError::new(format!(
                "the goal is {}x{}, but the board is {}x{}",
                goal.rows, goal.columns, self.rows, self.columns
            )));
        }
        let mut homes: Vec<u8> = vec![0; goal.tiles.len()];
        (0..).zip(&goal.tiles).for_each(|(cell, &tile)| homes[usize::from(tile)] = cell);
        Ok(Self { goal: Goal::Given, homes, ..self })
    }

    /// Why the board cannot reach its goal, and which goal it can reach. `None` if it is solvable.
    pub fn why_unsolvable(&self) -> Option<String> {
        if !self.is_hopeless() {
            return None;
        }
        let why: &str = match self.rows.min(self.columns) {
            1 => "tiles in a single line cannot pass each other",
            _ => "the board and the goal differ in parity, which no move changes",
        };
        let reachable = NAMED_GOALS.into_iter().filter(|&goal| !self.with_goal(goal).is_hopeless());
        let options: Vec<String> = reachable.map(|goal| format!("--goal {goal}")).collect();
        let instead: String = match options.is_empty() {
            true => "it can reach none of blank-last, blank-first and snail".into(),
            false => format!("it can reach {}", options.join(" or ")),
        };
        Some(format!("unsolvable for the goal {}: {why}; {instead}", self.goal))
    }

    /// `goal` is one of [`NAMED_GOALS`].
    pub(super) fn new(columns: usize, tiles: Vec<u8>, goal: Goal) -> Self {
        let (rows, cells) = (tiles.len() / columns, tiles.len() as u8);
        let mut homes: Vec<u8> =
            if goal == Goal::Snail { spiral(rows, columns) } else { Vec::from_iter(0..cells) };
        if goal != Goal::BlankFirst {
            homes.rotate_right(1);
        }
        Self { rows, columns, tiles, goal, homes }
    }

    pub(super) fn with_goal(&self, goal: Goal) -> Self {
        Self::new(self.columns, self.tiles.clone(), goal)
    }

    /// By cell: where its tile belongs.
    fn destinations(&self) -> Vec<u8> {
        self.tiles.iter().map(|&tile| self.homes[usize::from(tile)]).collect()
    }

    /// Each move swaps two cells and takes the blank one step, so the parities of the permutation
    /// and of the blank's distance from home change together. In one row, tiles cannot even pass.
    pub(super) fn is_hopeless(&self) -> bool {
        let homes: Vec<u8> = self.destinations();
        if self.rows == 1 || self.columns == 1 {
            return !homes.iter().filter(|&&home| home != self.homes[0]).is_sorted();
        }
        let position = |cell: usize| Position::new(cell / self.columns, cell % self.columns);
        let blank: usize = self.tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        let steps: u64 = position(blank).manhattan(position(self.homes[0].into()));
        let smaller_after =
            |place: usize| homes[place..].iter().filter(|&&later| later < homes[place]).count();
        ((0..homes.len()).map(smaller_after).sum::<usize>() + steps as usize) % 2 == 1
    }
}

/// The cells of a rectangle, clockwise and inwards from the top left.
fn spiral(rows: usize, columns: usize) -> Vec<u8> {
    let place = |&cell: &u8| {
        let (row, column) = (usize::from(cell) / columns, usize::from(cell) % columns);
        let ring: usize = row.min(column).min(rows - 1 - row).min(columns - 1 - column);
        let is_outward: bool = row == ring || column == columns - 1 - ring;
        (ring, if is_outward { row + column } else { 2 * (rows + columns) - row - column })
    };
    let mut cells: Vec<u8> = Vec::from_iter(0..(rows * columns) as u8);
    cells.sort_by_key(place);
    cells
}
