//! Pictures as lines of characters.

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
    cells: Vec<(String, Ink)>,
}

impl<'a> Canvas<'a> {
    /// At most `rows` by `columns` cells of the scene, as nearly centred on `focus` as they fit.
    pub fn new(scene: &'a Scene, focus: Position, rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows.min(scene.rows), columns.min(scene.columns));
        let top = focus.row.saturating_sub(rows / 2).min(scene.rows - rows);
        let left = focus.column.saturating_sub(columns / 2).min(scene.columns - columns);
        let cell = |at: Position| {
            let ground = scene.ground(Position::new(top + at.row, left + at.column));
            (glyph(ground).to_string(), Ink::Ground(ground))
        };
        Self {
            scene,
            corner: Position::new(top, left),
            columns,
            cells: Position::all(rows, columns).map(cell).collect(),
        }
    }

    pub fn put(&mut self, at: Position, text: &str, ink: Ink) {
        let (row, column) =
            (at.row.wrapping_sub(self.corner.row), at.column.wrapping_sub(self.corner.column));
        if column < self.columns && row < self.cells.len() / self.columns {
            self.cells[row * self.columns + column] = (text.to_owned(), ink);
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
                self.put(at, &printable(text), if piece.is_hero { Ink::Hero } else { Ink::Piece });
            }
        }
    }

    /// The rows, with each cell passed through `paint`.
    pub fn lines(&self, paint: impl Fn(&str, Ink) -> String) -> Vec<String> {
        let width = self.cells.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(1);
        let line = |row: &[(String, Ink)]| {
            let used = row
                .iter()
                .rposition(|&(_, ink)| ink != Ink::Ground(Ground::Void))
                .map_or(0, |last| last + 1);
            Vec::from_iter(
                row[..used].iter().map(|(text, ink)| paint(&format!("{text:>width$}"), *ink)),
            )
            .join(" ")
        };
        self.cells.chunks(self.columns.max(1)).map(line).collect()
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
    }
}

/// Where to look on a board that is too large to show whole.
pub(crate) fn focus(pieces: &[Piece]) -> Position {
    pieces.iter().find(|piece| piece.is_hero).map_or(Position::new(0, 0), |hero| hero.corner)
}

/// One state, in plain text.
pub(crate) fn describe<P: Draw>(problem: &P, state: &P::State) -> String {
    let (scene, pieces) = (problem.scene(), problem.pieces(state));
    let at = focus(&pieces);
    if let Some(name) = scene.network.as_ref().and_then(|network| network.names.get(at.row)) {
        return name.clone();
    }
    let (rows, columns) = (24, 64);
    let mut canvas = Canvas::new(&scene, at, rows, columns);
    canvas.put_pieces(&pieces);
    let mut lines = canvas.lines(|text, _| text.to_owned());
    if scene.rows > rows || scene.columns > columns {
        lines.push(format!(
            "(the part round row {}, column {}, counting from 0)",
            at.row, at.column
        ));
    }
    lines.join("\n")
}

/// Text that cannot steer a terminal or break XML: control characters are spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hazard(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Whether a character is a control, reorders the text round it, or is forbidden in XML.
pub(crate) fn is_hazard(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (c.is_control() && c != '\n') || reorders || matches!(c, '\u{fffe}' | '\u{ffff}')
}
