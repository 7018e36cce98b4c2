//! The board, in colour.

use anstyle::{AnsiColor, Style};

use crate::board::Position;
use crate::cli::console::paint;
use crate::cli::done::Done;
use crate::picture::{Ground, Piece};
use crate::render::show::Shot;
use crate::render::text::{Canvas, Ink, MAX_SIDE};

pub(in crate::cli) fn painted(canvas: &Canvas<'_>) -> Vec<String> {
    canvas.lines(|text, ink| {
        let style = match ink {
            Ink::Ground(Ground::Floor | Ground::Toll(_)) => Style::new().dimmed(),
            Ink::Ground(Ground::Goal) => AnsiColor::Green.on_default().bold(),
            Ink::Ground(Ground::Special) => AnsiColor::Blue.on_default(),
            Ink::Ground(_) => Style::new(),
            Ink::Route => AnsiColor::Cyan.on_default().bold(),
            Ink::Piece => Style::new().bold(),
            Ink::Hero => AnsiColor::Yellow.on_default().bold(),
        };
        paint(text, style)
    })
}

/// The route from `S` to `E` if the puzzle is about getting somewhere, and otherwise the start.
pub(super) fn board(done: &Done) -> String {
    let Some((scene, best)) =
        done.scene.as_ref().filter(|scene| scene.network.is_none()).zip(done.best())
    else {
        return String::new();
    };
    if scene.rows.max(scene.columns) > MAX_SIDE {
        return format!(
            "(a board of {}x{} is too large to draw here; --svg and --html can)\n\n",
            scene.rows, scene.columns
        );
    }
    let mut canvas = Canvas::new(scene, Position::new(0, 0), MAX_SIDE, MAX_SIDE);
    let shots = &best.story.shots;
    shots.iter().take(1).for_each(|start| canvas.put_pieces(&start.pieces));
    if let ([first, .., last], true) = (&shots[..], done.has_spots) {
        let mut mark = |shot: &Shot, text, ink| {
            shot.pieces
                .iter()
                .filter(|piece| piece.is_hero)
                .flat_map(Piece::cells)
                .for_each(|at| canvas.put(at, text, ink));
        };
        shots.iter().for_each(|shot| mark(shot, "*", Ink::Route));
        mark(first, "S", Ink::Hero);
        mark(last, "E", Ink::Hero);
    }
    painted(&canvas).join("\n") + "\n\n"
}
