//! Recorded searches and their solutions, as SVG and HTML.

mod clock;
mod drawing;
mod geometry;
mod html;
mod layout;
mod lettering;
mod motion;
mod network;
mod notes;
mod numbers;
mod pieces;
mod style;
mod svg;
mod trace;

pub(crate) use html::page;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use html::{board, recording};
#[cfg(feature = "cli")]
pub(crate) use lettering::wrapped;
pub(crate) use svg::animation;
pub(crate) use trace::Trace;

use self::drawing::Drawing;
use super::text::printable;
use crate::board::Position;
use crate::picture::{Piece, Scene};
use crate::problem::Cost;

/// Graphs with more nodes are shown as text.
pub(crate) const MAX_NODES: usize = 150;

/// Everything that a picture shows of one instance.
pub(crate) struct Figure<'a> {
    pub title: &'a str,
    /// `None` if states are shown as text.
    pub scene: Option<&'a Scene>,
    pub cost_unit: Cost,
    pub panels: Vec<Panel<'a>>,
    /// The comparison, with its header first.
    pub table: Vec<Vec<String>>,
    /// How the engines contradict each other, or the file.
    pub warnings: &'a [String],
}

/// One engine's part.
pub(crate) struct Panel<'a> {
    pub engine: &'a str,
    /// `None` if the engine uses none.
    pub heuristic: Option<&'a str>,
    /// Such as "cost 7".
    pub result: String,
    pub trace: &'a Trace,
    pub playback: &'a Playback,
}

/// A solution as it is shown. Without a solution, it has only the start.
#[derive(Default)]
pub(crate) struct Playback {
    pub frames: Vec<PlaybackFrame>,
    /// Every spot along the way, if states have any.
    pub route: Vec<Position>,
    pub moves: usize,
    /// Whether the solution was too long to keep every frame of.
    pub is_sampled: bool,
}

/// One frame of a playback.
#[derive(Default)]
pub(crate) struct PlaybackFrame {
    /// The number of its move, and that move's name.
    pub step: usize,
    pub name: String,
    pub pieces: Vec<Piece>,
    /// The state, where there is no picture.
    pub text: String,
}

impl Playback {
    /// The most frames that each of so many playbacks may have, to keep a page small.
    pub fn max_frames(playbacks: usize) -> usize {
        4000 / playbacks.max(1)
    }

    pub fn caption(&self, frame: &PlaybackFrame) -> String {
        if frame.step == 0 {
            "start".into()
        } else {
            format!("move {} of {}: {}", frame.step, self.moves, frame.name)
        }
    }
}

impl Figure<'_> {
    fn drawing(&self) -> Option<Drawing<'_>> {
        let playbacks = Vec::from_iter(self.panels.iter().map(|panel| panel.playback));
        Some(Drawing::new(self.scene?, self.cost_unit, &playbacks))
    }

    fn most_expanded(&self) -> u64 {
        self.panels.iter().map(|panel| panel.trace.expanded).max().unwrap_or(0)
    }

    /// The number of steps from frame to frame in the longest playback.
    fn longest_playback(&self) -> usize {
        self.panels
            .iter()
            .map(|panel| panel.playback.frames.len().saturating_sub(1))
            .max()
            .unwrap_or(0)
    }
}

/// Text that is safe in XML and HTML, between tags and in quoted attributes.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A coordinate, with no more digits than matter.
fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
