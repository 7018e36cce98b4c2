//! Playing a solution in the terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use terminal_size::{Height, Width};

use super::Failure;
use super::console::{self, CURSOR_IS_HIDDEN, SHOW_CURSOR};
use crate::picture::Scene;
use crate::render::show::{Shot, Story};
use crate::render::text::{Canvas, focus, printable};

/// Hides the cursor, and cuts lines at the window's edge so that each takes one row.
const BEGIN: &str = "\x1b[?25l\x1b[?7l";
const WRAP_AGAIN: &str = "\x1b[?7h";
const CLEAR_BELOW: &str = "\x1b[J";

/// The rows and columns of a frame that is piped.
const PIPED_WINDOW: (usize, usize) = (104, 208);

pub(super) fn play(scene: Option<&Scene>, story: &Story) -> Result<(), Failure> {
    if story.moves == 0 {
        return Ok(());
    }
    let mut shots = story.shots.iter().take_while(|_| !console::is_cancelled());
    if !io::stdout().is_terminal() {
        return shots.try_for_each(|shot| {
            console::print(&(frame(scene, story, shot, PIPED_WINDOW).join("\n") + "\n\n"))
        });
    }
    let pause = Duration::from_secs_f64((20.0 / story.shots.len() as f64).clamp(0.01, 0.3));
    CURSOR_IS_HIDDEN.store(true, Relaxed);
    let mut rewind = BEGIN.to_owned();
    let played = shots.try_for_each(|shot| {
        let size = terminal_size::terminal_size()
            .map(|(Width(columns), Height(rows))| (rows.into(), columns.into()));
        let lines = frame(scene, story, shot, size.unwrap_or((24, 80)));
        console::print(&format!("{rewind}{}\x1b[K\n{CLEAR_BELOW}", lines.join("\x1b[K\n")))?;
        rewind = format!("\r\x1b[{}A", lines.len());
        std::thread::sleep(pause);
        Ok(())
    });
    CURSOR_IS_HIDDEN.store(false, Relaxed);
    console::print(&format!("{WRAP_AGAIN}{SHOW_CURSOR}\n")).and(played)
}

/// A caption and as much of the board as fits, centred on the hero.
fn frame(
    scene: Option<&Scene>,
    story: &Story,
    shot: &Shot,
    (rows, columns): (usize, usize),
) -> Vec<String> {
    let mut lines = vec![printable(&story.caption(shot))];
    let Some(scene) = scene.filter(|scene| scene.network.is_none()) else {
        lines.extend(printable(&shot.text).lines().map(String::from));
        return lines;
    };
    let cell_width =
        shot.pieces.iter().map(|piece| piece.label.chars().count()).fold(1, usize::max) + 1;
    let mut canvas = Canvas::new(
        scene,
        focus(&shot.pieces),
        rows.saturating_sub(2).max(1),
        (columns / cell_width).max(1),
    );
    canvas.put_pieces(&shot.pieces);
    lines.extend(canvas.lines(console::paint));
    lines
}
