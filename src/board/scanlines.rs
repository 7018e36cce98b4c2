//! Straight runs across a board, scanned a word at a time.

use super::{Board, Direction, Position};

/// A board as lines of bits in each direction, for finding where a straight run must end.
#[derive(Clone, Debug)]
pub struct Scanlines([Lines; 4]);

/// The lines of one direction, each stored so that travel goes towards higher bits.
#[derive(Clone, Debug)]
struct Lines {
    length: usize,
    words_per_line: usize,
    /// Set at each blocked cell, past the edge, and wherever a side opens.
    stops: Vec<u64>,
    free: Vec<u64>,
}

impl Scanlines {
    /// Packs a board.
    pub fn new(board: &Board) -> Self {
        Self(Direction::ALL.map(|direction| Lines::new(board, direction)))
    }

    /// Runs from `from` until the next cell is blocked or a side opens: a cell beside the run is
    /// free although the one behind it is blocked.
    ///
    /// Returns the steps taken, and whether the run ended at an opening.
    #[inline]
    pub fn run(&self, from: Position, direction: Direction) -> (usize, bool) {
        let lines = &self.0[direction as usize];
        let (line, along) = lines.locate(from, direction);
        let first = line * lines.words_per_line * 64 + along + 1;
        let mut word = first / 64;
        let mut stops = lines.stops[word] & (u64::MAX << (first % 64));
        while stops == 0 {
            word += 1;
            stops = lines.stops[word];
        }
        let bit = stops.trailing_zeros() as usize;
        let is_opening = lines.free[word] >> bit & 1 == 1;
        (word * 64 + bit - first + usize::from(is_opening), is_opening)
    }
}

impl Lines {
    fn new(board: &Board, direction: Direction) -> Self {
        let (count, length) = match direction {
            Direction::Left | Direction::Right => (board.rows(), board.columns()),
            Direction::Up | Direction::Down => (board.columns(), board.rows()),
        };
        // Every line ends in at least one blocked bit, which stops any run.
        let words_per_line = length / 64 + 1;
        let free = vec![0; count * words_per_line];
        let mut lines = Self { length, words_per_line, stops: Vec::new(), free };
        for at in Position::all(board.rows(), board.columns()) {
            let (line, along) = lines.locate(at, direction);
            let is_free = board.is_free(board.cell(at));
            lines.free[line * words_per_line + along / 64] |= u64::from(is_free) << (along % 64);
        }
        let free = |word: usize| lines.free.get(word).copied().unwrap_or(0);
        let opens =
            |word: usize| free(word) & !(free(word) << 1 | free(word.wrapping_sub(1)) >> 63);
        lines.stops = (0..lines.free.len())
            .map(|word| {
                !free(word)
                    | opens(word.wrapping_sub(words_per_line))
                    | opens(word + words_per_line)
            })
            .collect();
        lines
    }

    /// The line that a position is on, and how far along it.
    #[inline]
    fn locate(&self, at: Position, direction: Direction) -> (usize, usize) {
        match direction {
            Direction::Right => (at.row, at.column),
            Direction::Left => (at.row, self.length - 1 - at.column),
            Direction::Down => (at.column, at.row),
            Direction::Up => (at.column, self.length - 1 - at.row),
        }
    }
}
