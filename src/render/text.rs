//! Pictures as lines of characters.

use std::ops::Range;

use crate::board::Position;
use crate::picture::{Draw, Ground, Piece, Scene};

/// Boards with a longer side are left to SVG and HTML, or shown through a window.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) const MAX_SIDE: usize = 256;

/// What a text shows, for choosing its colour.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Ink {
    Ground(Ground),
    Route,
    Piece,
    Hero,
    /// The name of a field or a column.
    Heading,
}

/// Colours a text, or leaves it as it is.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) type Paint = fn(&str, Ink) -> String;

/// A rectangular part of a scene, with things drawn over it.
pub(crate) struct Canvas<'a> {
    scene: &'a Scene,
    corner: Position,
    columns: usize,
    /// Where in `texts` each cell's text is. A string for each would be several times as slow.
    cells: Vec<(Range<usize>, Ink)>,
    texts: String,
}

impl<'a> Canvas<'a> {
    /// At most `rows` by `columns` cells of the scene, as nearly centred on `focus` as they fit.
    pub fn new(scene: &'a Scene, focus: Position, rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows.min(scene.rows), columns.min(scene.columns));
        let top = focus.row.saturating_sub(rows / 2).min(scene.rows - rows);
        let left = focus.column.saturating_sub(columns / 2).min(scene.columns - columns);
        let mut texts = String::with_capacity(4 * rows * columns);
        let cell = |at: Position| {
            let ground = scene.ground(Position::new(top + at.row, left + at.column));
            let start = texts.len();
            texts.push(glyph(ground));
            (start..texts.len(), Ink::Ground(ground))
        };
        let mut cells = Vec::with_capacity(rows * columns);
        cells.extend(Position::all(rows, columns).map(cell));
        Self { scene, corner: Position::new(top, left), columns, cells, texts }
    }

    pub fn put(&mut self, at: Position, text: &str, ink: Ink) {
        let (row, column) =
            (at.row.wrapping_sub(self.corner.row), at.column.wrapping_sub(self.corner.column));
        if column < self.columns && row < self.cells.len() / self.columns {
            let start = self.texts.len();
            push_printable(&mut self.texts, text);
            self.cells[row * self.columns + column] = (start..self.texts.len(), ink);
        }
    }

    /// Whether nothing has been put at a position of a canvas that shows its whole scene.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub fn is_bare(&self, at: Position) -> bool {
        matches!(self.cells.get(at.row * self.columns + at.column), Some((_, Ink::Ground(_))))
    }

    /// Pieces without a label take the characters that Sokoban made familiar.
    pub fn put_pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            for at in piece.cells() {
                let text = match (
                    piece.label.as_str(),
                    piece.is_hero,
                    self.scene.ground(at) == Ground::Goal,
                ) {
                    ("", true, _) => "@",
                    ("", false, true) => "*",
                    ("", false, false) => "$",
                    (label, ..) => label,
                };
                self.put(at, text, if piece.is_hero { Ink::Hero } else { Ink::Piece });
            }
        }
    }

    /// The rows, with each cell passed through `paint`.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub fn lines(&self, paint: Paint) -> Vec<String> {
        let text = self.text(|all, cell, ink| all.push_str(&paint(cell, ink)));
        text.split('\n').map(String::from).collect()
    }

    /// The rows as one text, to which `push` adds each cell.
    fn text(&self, push: impl Fn(&mut String, &str, Ink)) -> String {
        let width = |text: &Range<usize>| self.texts[text.clone()].chars().count();
        let widest = self.cells.iter().map(|(text, _)| width(text)).max().unwrap_or(1);
        let mut all = String::with_capacity(self.cells.len() * (widest + 1));
        for row in self.cells.chunks(self.columns.max(1)) {
            let last = row.iter().rposition(|(_, ink)| *ink != Ink::Ground(Ground::Void));
            for (column, (text, ink)) in row[..last.map_or(0, |last| last + 1)].iter().enumerate() {
                let spaces = usize::from(column > 0) + widest - width(text);
                (0..spaces).for_each(|_| all.push(' '));
                push(&mut all, &self.texts[text.clone()], *ink);
            }
            all.push('\n');
        }
        all.pop();
        all
    }
}

pub(crate) fn glyph(ground: Ground) -> char {
    match ground {
        Ground::Void => ' ',
        Ground::Floor => '.',
        Ground::Wall => '#',
        Ground::Goal => '+',
        Ground::Special => '~',
        Ground::Toll(cost) => char::from(b'0' + cost.min(9)),
        Ground::Terrain { mark, .. } => {
            if mark.is_ascii_graphic() {
                mark
            } else {
                ' '
            }
        }
    }
}

/// Where to look on a board that is too large to show whole.
pub(crate) fn focus(pieces: &[Piece]) -> Position {
    pieces.iter().find(|piece| piece.is_hero).map_or(Position::new(0, 0), |hero| hero.corner)
}

/// One state, in plain text.
pub(crate) fn describe<P: Draw>(problem: &P, state: &P::State) -> String {
    drawing(&problem.scene(), &problem.pieces(state))
}

/// A drawing with its scene's key below it, without which it could pass for another puzzle.
pub(crate) fn with_key(drawing: String, scene: &Scene) -> String {
    scene.key.iter().fold(drawing, |drawing, key| format!("{drawing}\n{key}"))
}

/// Pieces on their scene, in plain text.
pub(crate) fn drawing(scene: &Scene, pieces: &[Piece]) -> String {
    let at = focus(pieces);
    if let Some(name) = scene.network.as_ref().and_then(|network| network.names.get(at.row)) {
        return name.clone();
    }
    let (rows, columns) = (24, 64);
    let mut canvas = Canvas::new(scene, at, rows, columns);
    canvas.put_pieces(pieces);
    let mut text = canvas.text(|all, cell, _| all.push_str(cell));
    if scene.rows > rows || scene.columns > columns {
        text +=
            &format!("\n(the part round row {}, column {}, counting from 0)", at.row, at.column);
    }
    text
}

/// Text that cannot steer a terminal or break XML: control characters are spelled out.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    push_printable(&mut safe, text);
    safe
}

fn push_printable(safe: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return safe.push_str(text);
    }
    for c in text.chars() {
        if is_hazard(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
}

/// Whether a character is a control, reorders the text round it, or is forbidden in XML.
pub(crate) fn is_hazard(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (c.is_control() && c != '\n') || reorders || matches!(c, '\u{fffe}' | '\u{ffff}')
}
