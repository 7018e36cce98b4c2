//! Straight runs across a board, scanned a word at a time.

use super::{Board, Cell, Direction, Position, key};

/// A board as lines of bits in each direction, for finding where a straight run must end.
#[derive(Clone, Debug)]
pub struct Scanlines {
    /// By direction.
    lines: [Lines; 4],
    /// That of the board that the lines show.
    fingerprint: u64,
}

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
        let lines = Direction::ALL.map(|direction| Lines::new(board, direction));
        Self { lines, fingerprint: board.fingerprint }
    }

    /// Catches up with one cell after [`Board::set_free`], in constant time.
    ///
    /// ```
    /// use statesearch::board::{Board, Direction, Position, Scanlines};
    ///
    /// let mut board = Board::new(1, 9, |_| true);
    /// let mut lines = Scanlines::new(&board);
    /// let door = board.cell(Position::new(0, 5));
    /// board.set_free(door, false);
    /// assert!(!lines.matches(&board));
    /// lines.update(&board, door);
    /// assert!(lines.matches(&board));
    /// assert_eq!(lines.run(Position::new(0, 0), Direction::Right), (4, false));
    /// ```
    ///
    /// # Panics
    /// If the cell is off the board, or the board is of another size.
    pub fn update(&mut self, board: &Board, cell: Cell) {
        let at = board.position(cell);
        assert!(self.has_size_of(board), "these scanlines are of a board of another size");
        assert!(at.row < board.rows() && at.column < board.columns(), "the cell is off the board");
        let rightwards = &self.lines[Direction::Right as usize];
        let (word, bit) = rightwards.bit_of(at, Direction::Right);
        if (rightwards.free[word] & bit != 0) != board.is_free(cell) {
            self.fingerprint ^= key(cell.index());
            for (lines, direction) in self.lines.iter_mut().zip(Direction::ALL) {
                lines.flip(at, direction);
            }
        }
    }

    /// Whether these lines show `board` as it is now. It compares 64-bit fingerprints, and so takes
    /// constant time. [`Scanlines::update`] has an example.
    pub fn matches(&self, board: &Board) -> bool {
        self.has_size_of(board) && self.fingerprint == board.fingerprint
    }

    fn has_size_of(&self, board: &Board) -> bool {
        let length = |direction: Direction| self.lines[direction as usize].length;
        (length(Direction::Down), length(Direction::Right)) == (board.rows(), board.columns())
    }

    /// Runs from `from` until the next cell is blocked or a side opens: a cell beside the run is
    /// free although the one behind it is blocked.
    ///
    /// Returns the steps taken, and whether the run ended at an opening.
    #[inline]
    pub fn run(&self, from: Position, direction: Direction) -> (usize, bool) {
        let lines = &self.lines[direction as usize];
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
            let (word, bit) = lines.bit_of(at, direction);
            lines.free[word] |= u64::from(board.is_free(board.cell(at))) * bit;
        }
        lines.stops = (0..lines.free.len()).map(|word| lines.stops_in(word)).collect();
        lines
    }

    /// Works out one word of `stops` from `free`.
    fn stops_in(&self, word: usize) -> u64 {
        let free = |word: usize| self.free.get(word).copied().unwrap_or(0);
        let opens =
            |word: usize| free(word) & !(free(word) << 1 | free(word.wrapping_sub(1)) >> 63);
        !free(word)
            | opens(word.wrapping_sub(self.words_per_line))
            | opens(word + self.words_per_line)
    }

    /// Frees a blocked cell, or blocks a free one.
    fn flip(&mut self, at: Position, direction: Direction) {
        let (word, bit) = self.bit_of(at, direction);
        self.free[word] ^= bit;
        // The lines on each side may open or close beside this cell, and beside the next.
        let (before, after) = (word.wrapping_sub(self.words_per_line), word + self.words_per_line);
        for word in [word, before, before.wrapping_add(1), after, after + 1] {
            if word < self.stops.len() {
                self.stops[word] = self.stops_in(word);
            }
        }
    }

    /// The word that holds a position, and its bit there.
    #[inline]
    fn bit_of(&self, at: Position, direction: Direction) -> (usize, u64) {
        let (line, along) = self.locate(at, direction);
        (line * self.words_per_line + along / 64, 1 << (along % 64))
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
