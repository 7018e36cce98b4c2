//! The mazes of exercise 1, and their answers.

use statesearch::board::{Direction, Position};
use statesearch::engines::FastBfs;
use statesearch::{Cost, Limits, Problem, Search};

use crate::Grade;

/// Each maze has its fewest steps, counted along its corridors.
const MAZES: [(&str, Option<Cost>); 6] = [
    ("S..\n.#.\n..E", Some(4)),
    ("S.k.D.E", Some(6)),
    ("k..S.D.E", Some(10)),
    ("S.D.k.E", None),
    ("k.SDE\n##.#.\n##...", Some(6)),
    ("E#k..\nD###.\n.D.S.", Some(15)),
];

/// Two for each cell is plenty.
const MAX_STATES: u64 = 40;

#[derive(Clone, Copy)]
pub struct Maze(&'static str);

impl Maze {
    pub fn start(self) -> Position {
        self.cells().find(|&at| self.letter(at) == 'S').expect("each maze has a start")
    }

    /// One of `S E k D . #`. Outside the maze, all is wall.
    pub fn letter(self, at: Position) -> char {
        self.0.lines().nth(at.row).and_then(|row| row.chars().nth(at.column)).unwrap_or('#')
    }

    /// The four cells round one, whatever is in them.
    pub fn neighbours(self, Position { row, column }: Position) -> [(Direction, Position); 4] {
        [
            (Direction::Up, Position::new(row.wrapping_sub(1), column)),
            (Direction::Down, Position::new(row + 1, column)),
            (Direction::Left, Position::new(row, column.wrapping_sub(1))),
            (Direction::Right, Position::new(row, column + 1)),
        ]
    }

    fn cells(self) -> impl Iterator<Item = Position> {
        Position::all(self.0.lines().count(), self.0.lines().map(str::len).max().unwrap_or(0))
    }
}

pub fn grade<P: Problem>(explorer: fn(Maze) -> P) -> Grade {
    let words = |steps: Option<Cost>| steps.map_or("no way".into(), |n| format!("{n} steps"));
    let limits: Limits = Limits::new().max_expanded(MAX_STATES);
    for (text, fewest) in MAZES {
        let (problem, picture) = (explorer(Maze(text)), text.replace('\n', "\n    "));
        let all = Search::new(&problem).limits(&limits).explore(&FastBfs);
        if all.map_err(|error| error.to_string())?.stopped.is_some() {
            return Err(format!(
                "This maze has over {MAX_STATES} states. Does yours hold more than the future depends on?\n    {picture}"
            ));
        }
        let found = statesearch::solve(&problem, &FastBfs).map_err(|error| error.to_string())?;
        if found.cost() != fewest {
            let (found, fewest) = (words(found.cost()), words(fewest));
            return Err(format!(
                "BFS finds {found} here, and should find {fewest}.\n    {picture}"
            ));
        }
    }
    Ok(format!("All {} mazes have the right answer.", MAZES.len()))
}
