//! What one instance should be like, and random boards of that kind.

use super::Random;
use crate::board::{Board, Direction, Position};

/// What a generator's closure is asked to make. The [module](super) has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
    /// The chance that a cell is a wall.
    pub density: f64,
    /// How the walls lie.
    pub layout: Layout,
}

/// How the walls of a board lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// Each cell is a wall or not, by chance
    Scattered,
    /// A maze, with any scattered walls added to it
    Winding,
}

impl Recipe {
    /// The size of a puzzle that has only one, such as a number of nodes.
    pub fn size(&self) -> usize {
        self.rows
    }

    /// A random board. If it winds, its corridors are at least `corridor` cells wide.
    pub fn board(&self, random: &mut Random, corridor: usize) -> Board {
        let is_free = |_| self.density == 0.0 || !random.chance(self.density);
        let mut board = Board::new(self.rows, self.columns, is_free);
        if self.layout == Layout::Winding {
            add_maze(&mut board, random, corridor);
        }
        board
    }
}

/// Parts the board into square rooms, and leaves open only the doors of a maze.
fn add_maze(board: &mut Board, random: &mut Random, corridor: usize) {
    let pitch = corridor + 1;
    let [rows, columns] = [board.rows(), board.columns()].map(|side| ((side + 1) / pitch).max(1));
    let rooms = Board::new(rows, columns, |_| true);
    let doors = doors(&rooms, random);
    // The last room of a row or a column takes the cells that are left over.
    let locate = |line: usize, rooms: usize| {
        let room = (line / pitch).min(rooms - 1);
        (room, room + 1 < rooms && line % pitch == corridor)
    };
    for at in Position::all(board.rows(), board.columns()) {
        let (row, is_below) = locate(at.row, rows);
        let (column, is_beside) = locate(at.column, columns);
        let open = doors[rooms.cell(Position::new(row, column)).index()];
        let is_wall = match (is_below, is_beside) {
            (true, false) => !open[Direction::Down as usize],
            (false, true) => !open[Direction::Right as usize],
            (is_post, _) => is_post,
        };
        if is_wall {
            board.set_free(board.cell(at), false);
        }
    }
}

/// By room and direction: whether there is a door. A walk that goes on into new rooms for as long
/// as it can makes long corridors, and just one way between any two rooms.
fn doors(rooms: &Board, random: &mut Random) -> Vec<[bool; 4]> {
    let mut doors = vec![[false; 4]; rooms.index_len()];
    let first = Position::new(random.below(rooms.rows()), random.below(rooms.columns()));
    let mut trail = vec![rooms.cell(first)];
    while let Some(&room) = trail.last() {
        let ways = Direction::ALL.into_iter().map(|way| (way, rooms.step(room, way)));
        let new = ways.filter(|&(_, to)| rooms.is_free(to) && doors[to.index()] == [false; 4]);
        if let Some((way, next)) = random.pick(new.collect()) {
            doors[room.index()][way as usize] = true;
            doors[next.index()][way.opposite() as usize] = true;
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    doors
}
