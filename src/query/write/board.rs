//! The board that text begins with, and what each question marks on it.

use std::io;

use super::Output;
use crate::board::Position;
use crate::picture::{Piece, Scene};
use crate::query::all_best::AllBest;
use crate::query::distances::{Distance, Distances};
use crate::render::figure::{Playback, PlaybackFrame};
use crate::render::text::{Canvas, Ink, MAX_SIDE, printable};

/// Prints a scene with what `mark` puts on it, unless it is a graph or too large. Returns whether
/// it did.
pub(super) fn draw(
    out: &mut Output<'_>,
    scene: Option<&Scene>,
    mark: impl FnOnce(&mut Canvas<'_>),
) -> io::Result<bool> {
    let Some(scene) = scene.filter(|scene| scene.network.is_none()) else { return Ok(false) };
    if scene.rows.max(scene.columns) > MAX_SIDE {
        let board = format!("a board of {}x{}", scene.rows, scene.columns);
        let advice = "--svg and --html show a search on it";
        writeln!(out.sink, "({board} is too large to draw here; {advice})\n")?;
        return Ok(false);
    }
    let mut canvas = Canvas::new(scene, Position::new(0, 0), MAX_SIDE, MAX_SIDE);
    mark(&mut canvas);
    let mut lines = canvas.lines(out.paint);
    lines.extend(scene.key.as_deref().map(printable));
    writeln!(out.sink, "{}\n", lines.join("\n"))?;
    Ok(true)
}

/// The route from `S` to `E` if the puzzle is about getting somewhere, and otherwise the start.
pub(super) fn mark_route(canvas: &mut Canvas<'_>, Playback { frames, route, .. }: &Playback) {
    frames.iter().take(1).for_each(|start| canvas.put_pieces(&start.pieces));
    if let [first, .., last] = &frames[..]
        && !route.is_empty()
    {
        let mut mark = |frame: &PlaybackFrame, text: &str, ink: Ink| {
            let heroes = frame.pieces.iter().filter(|piece| piece.is_hero);
            heroes.flat_map(Piece::cells).for_each(|at| canvas.put(at, text, ink));
        };
        frames.iter().for_each(|frame| mark(frame, "*", Ink::Route));
        mark(first, "S", Ink::Hero);
        mark(last, "E", Ink::Hero);
    }
}

/// The cells that lie on any best solution.
pub(super) fn mark_all_best(canvas: &mut Canvas<'_>, all_best: &AllBest) {
    all_best.spots.iter().for_each(|&at| canvas.put(at, "*", Ink::Route));
    for (at, letter) in all_best.ends.into_iter().flatten().zip(["S", "E"]) {
        canvas.put(at, letter, Ink::Hero);
    }
}

/// Each cell's least distance.
pub(super) fn mark_distances(canvas: &mut Canvas<'_>, all: &Distances<'_>) {
    for Distance { row, column, cost, .. } in all.rows() {
        if let Some(at) = row.zip(column).map(|(row, column)| Position::new(row, column))
            && canvas.is_bare(at)
        {
            // A board has no room for many decimal places.
            let text = match cost.to_string() {
                text if text.contains('.') => format!("{:.1}", f64::from(cost)),
                text => text,
            };
            canvas.put(at, &text, if cost.units == 0 { Ink::Hero } else { Ink::Route });
        }
    }
}
