//! Playing a solution in the terminal.
//!
//! It changes none of the terminal's modes, such as wrapping or the cursor. So however the process
//! is ended, there is nothing to restore.

use std::io::{self, IsTerminal};
use std::time::Duration;

use console::{Term, truncate_str};

use super::{Failure, terminal};
use crate::picture::Scene;
use crate::render::figure::{Playback, PlaybackFrame};
use crate::render::text::{Canvas, focus, printable};

const CLEAR_BELOW: &str = "\x1b[J";

/// The rows and columns of a frame that is piped.
const PIPED_WINDOW: (usize, usize) = (104, 208);

pub(super) fn play(scene: Option<&Scene>, playback: &Playback) -> Result<(), Failure> {
    if playback.moves == 0 {
        return Ok(());
    }
    let mut frames = playback.frames.iter().take_while(|_| !terminal::is_cancelled());
    if !io::stdout().is_terminal() {
        return frames.try_for_each(|frame| {
            terminal::print(&(lines_of(scene, playback, frame, PIPED_WINDOW).join("\n") + "\n\n"))
        });
    }
    let pause = Duration::from_secs_f64((20.0 / playback.frames.len() as f64).clamp(0.01, 0.3));
    let mut rewind = String::new();
    frames.try_for_each(|frame| {
        let (rows, columns) = Term::stdout().size();
        let (rows, columns) = (rows.into(), columns.into());
        // Each line must take one row, for the rewind to find the first.
        let lines = lines_of(scene, playback, frame, (rows, columns));
        let lines = Vec::from_iter(lines.iter().map(|line| truncate_str(line, columns, "")));
        terminal::print(&format!("{rewind}{}\x1b[K\n{CLEAR_BELOW}", lines.join("\x1b[K\n")))?;
        rewind = format!("\r\x1b[{}A", lines.len());
        std::thread::sleep(pause);
        Ok::<(), Failure>(())
    })?;
    terminal::print("\n")
}

/// A caption and as much of the board as fits, centred on the hero.
fn lines_of(
    scene: Option<&Scene>,
    playback: &Playback,
    frame: &PlaybackFrame,
    (rows, columns): (usize, usize),
) -> Vec<String> {
    let mut lines = vec![printable(&playback.caption(frame))];
    let Some(scene) = scene.filter(|scene| scene.network.is_none()) else {
        lines.extend(printable(&frame.text).lines().map(String::from));
        return lines;
    };
    let cell_width =
        frame.pieces.iter().map(|piece| piece.label.chars().count()).fold(1, usize::max) + 1;
    let mut canvas = Canvas::new(
        scene,
        focus(&frame.pieces),
        rows.saturating_sub(2).max(1),
        (columns / cell_width).max(1),
    );
    canvas.put_pieces(&frame.pieces);
    lines.extend(canvas.lines(terminal::paint));
    lines
}
