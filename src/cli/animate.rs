//! Playing a solution in the terminal.
//!
//! It changes none of the terminal's modes, such as wrapping or the cursor. So however the process
//! is ended, there is nothing to restore.

use std::io::{self, IsTerminal};
use std::time::Duration;

use console::{Term, truncate_str};

use super::{Failure, terminal};
use crate::picture::{Piece, Scene};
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
    let mut screen = Screen::default();
    frames.try_for_each(|frame| {
        screen.show(&lines_of(scene, playback, frame, window()))?;
        std::thread::sleep(pause);
        Ok::<(), Failure>(())
    })?;
    terminal::print("\n")
}

/// Lines of the terminal that are drawn again and again in one place.
#[derive(Default)]
pub(super) struct Screen {
    /// What takes the cursor back to the first of them.
    rewind: String,
}

impl Screen {
    pub fn show(&mut self, lines: &[String]) -> Result<(), Failure> {
        // Each line must take one row, for the rewind to find the first.
        let (_, columns) = window();
        let lines = Vec::from_iter(lines.iter().map(|line| truncate_str(line, columns, "")));
        let rewind = std::mem::replace(&mut self.rewind, format!("\r\x1b[{}A", lines.len()));
        terminal::print(&format!("{rewind}{}\x1b[K\n{CLEAR_BELOW}", lines.join("\x1b[K\n")))
    }
}

/// The rows and columns of the terminal.
pub(super) fn window() -> (usize, usize) {
    let (rows, columns) = Term::stdout().size();
    (rows.into(), columns.into())
}

/// A caption, and the board or the state.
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
    lines.extend(board(scene, &frame.pieces, rows.saturating_sub(2), columns));
    lines
}

/// As much of a board as fits in so many rows and columns of text, centred on the hero.
pub(super) fn board(scene: &Scene, pieces: &[Piece], rows: usize, columns: usize) -> Vec<String> {
    let cell_width = pieces.iter().map(|piece| piece.label.chars().count()).fold(1, usize::max) + 1;
    let mut canvas = Canvas::new(scene, focus(pieces), rows.max(1), (columns / cell_width).max(1));
    canvas.put_pieces(pieces);
    canvas.lines(terminal::paint)
}
