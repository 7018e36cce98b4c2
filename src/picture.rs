//! A puzzle's picture, described once for the terminal, SVG and HTML.

use crate::board::{Board, Position};
use crate::problem::Problem;

/// A problem that can be drawn: a scene that stays, and pieces that move over it.
///
/// Motion is worked out from the frames. A piece keeps its identity by its label and role. It
/// slides from place to place, and if its width and height swap it turns about the one cell that
/// it covers both before and after. A [shaped](Piece::shaped) one says how far it has turned.
#[diagnostic::on_unimplemented(message = "`{Self}` has no picture", note = "implement `Draw`")]
pub trait Draw: Problem {
    /// What never moves.
    fn scene(&self) -> Scene;

    /// What moves, as it stands in `state`.
    fn pieces(&self, state: &Self::State) -> Vec<Piece>;

    /// The cell that stands for `state`, if the puzzle is about getting somewhere. Pictures then
    /// show the route, and the search spreading over the board.
    fn spot(&self, _state: &Self::State) -> Option<Position> {
        None
    }

    /// The frames that show a path: the first has the start, and each later one ends a move.
    ///
    /// Override it if states leave out something that a viewer wants, such as which of two like
    /// pieces is which, or the walk that leads up to a push.
    fn frames(&self, states: &[Self::State]) -> Vec<Frame> {
        states
            .iter()
            .enumerate()
            .map(|(step, state)| Frame::new(step, self.pieces(state)))
            .collect()
    }
}

/// The pieces at one moment of a path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The move that this frame belongs to, from 1. The start is 0.
    pub step: usize,
    /// The pieces.
    pub pieces: Vec<Piece>,
}

impl Frame {
    /// A frame of move `step`.
    pub fn new(step: usize, pieces: Vec<Piece>) -> Self {
        Self { step, pieces }
    }
}

/// What a cell of a scene looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// Nothing: outside the puzzle, or a hole.
    Void,
    /// Open ground.
    Floor,
    /// An obstacle.
    Wall,
    /// Where something must end up.
    Goal,
    /// Open ground with a rule of its own, such as water or a fragile tile.
    Special,
    /// Open ground with a cost from 0 to 9.
    Toll(u8),
    /// Open ground of a kind that the scene's [key](Scene::key) explains.
    Terrain {
        /// What stands for it.
        mark: char,
        /// How strongly it is shaded, from 0 to 9.
        shade: u8,
    },
}

/// The part of a picture that never moves.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    ground: Vec<Ground>,
    pub(crate) network: Option<Network>,
    pub(crate) signs: Vec<(Position, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) key: Option<String>,
}

/// Nodes and edges in place of cells. Node `n` is the position in row `n`, column 0.
#[derive(Clone, Debug)]
#[cfg_attr(not(all(feature = "cli", feature = "puzzles")), allow(dead_code))]
pub(crate) struct Network {
    pub names: Vec<String>,
    pub estimates: Vec<u64>,
    pub starts: Vec<usize>,
    /// From, to and cost.
    pub edges: Vec<(usize, usize, u64)>,
}

impl Scene {
    /// A rectangle, with `ground` asked about each position.
    pub fn new(rows: usize, columns: usize, ground: impl FnMut(Position) -> Ground) -> Self {
        let ground = Position::all(rows, columns).map(ground).collect();
        Self {
            rows,
            columns,
            ground,
            network: None,
            signs: Vec::new(),
            notes: Vec::new(),
            key: None,
        }
    }

    /// Nodes and edges in place of cells. A node has a name and an estimate, and an edge a source,
    /// a target and a cost. Node `n` stands for the position in row `n`, column 0.
    ///
    /// ```
    /// # use statesearch::{board::Position, picture::{Ground, Scene}};
    /// let nodes = [("Mill".to_owned(), 5), ("Cove".to_owned(), 0)];
    /// let roads = Scene::network(nodes, [(0, 1, 7)], [0]).mark(Ground::Goal, [Position::new(1, 0)]);
    /// ```
    ///
    /// # Panics
    /// If an edge or a start names a node that there is not.
    pub fn network(
        nodes: impl IntoIterator<Item = (String, u64)>,
        edges: impl IntoIterator<Item = (usize, usize, u64)>,
        starts: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (names, estimates): (Vec<String>, Vec<u64>) = nodes.into_iter().unzip();
        let (edges, starts) = (Vec::from_iter(edges), Vec::from_iter(starts));
        let ends = edges.iter().map(|&(from, to, _)| from.max(to));
        let last: Option<usize> = ends.chain(starts.iter().copied()).max();
        assert!(last.is_none_or(|node| node < names.len()), "an edge or a start is at no node");
        let scene = Self::new(names.len(), 1, |_| Ground::Floor);
        Self { network: Some(Network { names, estimates, starts, edges }), ..scene }
    }

    /// A board's free cells as floor, and the rest as walls.
    pub fn of(board: &Board) -> Self {
        Self::new(board.rows(), board.columns(), |at| {
            if board.is_free(board.cell(at)) { Ground::Floor } else { Ground::Wall }
        })
    }

    /// Turns the floor at `positions` into `ground`. Walls stay walls.
    #[must_use]
    pub fn mark(mut self, ground: Ground, positions: impl IntoIterator<Item = Position>) -> Self {
        for at in positions {
            if !matches!(self.ground(at), Ground::Wall | Ground::Void) {
                self.ground[at.row * self.columns + at.column] = ground;
            }
        }
        self
    }

    /// Writes a letter or two on the ground at `at`, in SVG and HTML.
    ///
    /// ```
    /// # use statesearch::{board::Position, picture::{Ground, Scene}};
    /// let pegs = Scene::new(1, 3, |_| Ground::Floor).sign(Position::new(0, 0), 1);
    /// ```
    #[must_use]
    pub fn sign(mut self, at: Position, text: impl ToString) -> Self {
        self.signs.push((at, text.to_string()));
        self
    }

    /// Adds a sentence that SVG and HTML show with the picture.
    ///
    /// ```
    /// # use statesearch::picture::{Ground, Scene};
    /// let lake = Scene::new(8, 8, |_| Ground::Special).note("The ice is slippery.");
    /// ```
    #[must_use]
    pub fn note(mut self, text: impl ToString) -> Self {
        self.notes.push(text.to_string());
        self
    }

    /// Says what the marks on the ground mean, in text too.
    ///
    /// ```
    /// # use statesearch::picture::{Ground, Scene};
    /// let wood = Scene::new(8, 8, |_| Ground::Terrain { mark: 'f', shade: 9 }).key("f is forest");
    /// ```
    #[must_use]
    pub fn key(mut self, text: impl ToString) -> Self {
        self.key = Some(text.to_string());
        self
    }

    pub(crate) fn ground(&self, at: Position) -> Ground {
        let is_inside = at.row < self.rows && at.column < self.columns;
        if is_inside { self.ground[at.row * self.columns + at.column] } else { Ground::Void }
    }
}

/// Some cells that move together: a rectangle, unless it is [shaped](Piece::shaped).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(crate) corner: Position,
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// The cells that it covers, or none if it is a plain rectangle.
    pub(crate) shape: Vec<Position>,
    /// Quarter turns clockwise since the first frame.
    pub(crate) turns: i32,
    pub(crate) label: String,
    pub(crate) is_hero: bool,
    pub(crate) is_lifted: bool,
}

impl Piece {
    /// The rectangle with these opposite corners. Give one position twice for a single cell.
    pub fn new(a: Position, b: Position) -> Self {
        Self {
            corner: Position::new(a.row.min(b.row), a.column.min(b.column)),
            height: a.row.abs_diff(b.row) + 1,
            width: a.column.abs_diff(b.column) + 1,
            shape: Vec::new(),
            turns: 0,
            label: String::new(),
            is_hero: false,
            is_lifted: false,
        }
    }

    /// A rigid piece that covers just these cells. If it turns, say so with [`Piece::turned`].
    ///
    /// ```
    /// # use statesearch::{board::Position, picture::Piece};
    /// let cells = [(0, 0), (0, 1), (1, 1)].map(|(row, column)| Position::new(row, column));
    /// let corner = Piece::shaped(cells.into()).turned(1);
    /// ```
    ///
    /// # Panics
    /// If there are no cells.
    pub fn shaped(shape: Vec<Position>) -> Self {
        let (mut first, mut last) = (shape[0], shape[0]);
        for at in &shape {
            first = Position::new(first.row.min(at.row), first.column.min(at.column));
            last = Position::new(last.row.max(at.row), last.column.max(at.column));
        }
        Self { shape, ..Self::new(first, last) }
    }

    /// Says that it has made so many quarter turns clockwise since the first frame, less those
    /// counterclockwise. The pivot of each turn is worked out from where the piece ends.
    #[must_use]
    pub fn turned(self, turns: i32) -> Self {
        Self { turns, ..self }
    }

    /// Writes a short name on the piece.
    #[must_use]
    pub fn label(mut self, label: impl ToString) -> Self {
        self.label = label.to_string();
        self
    }

    /// Makes it stand out as the piece that the puzzle is about.
    #[must_use]
    pub fn hero(mut self) -> Self {
        self.is_hero = true;
        self
    }

    /// Makes it travel by way of the top row, as a disc is lifted from one peg to another.
    ///
    /// ```
    /// # use statesearch::{board::Position, picture::Piece};
    /// let disc = Piece::new(Position::new(3, 0), Position::new(3, 2)).lifted();
    /// ```
    #[must_use]
    pub fn lifted(mut self) -> Self {
        self.is_lifted = true;
        self
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Position> {
        Position::all(self.height, self.width)
            .map(|at| Position::new(self.corner.row + at.row, self.corner.column + at.column))
            .filter(|at| self.shape.is_empty() || self.shape.contains(at))
    }
}
