//! Working out how pieces move from one frame to the next.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;
use std::iter::successors;

use super::Playback;
use super::drawing::Drawing;
use crate::board::Position;
use crate::picture::Piece;

/// A turn follows its arc in this many straight stretches.
const ARC_STEPS: usize = 6;

/// Where a piece is at a moment. Between two keys it moves evenly.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// In frames.
    pub time: f64,
    pub x: f64,
    pub y: f64,
    /// Its size before it is turned. Both are 0 while it is off the board.
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise.
    pub angle: f64,
}

/// One piece through a whole playback.
pub(super) struct Track<'a> {
    /// As last seen.
    pub piece: &'a Piece,
    pub keys: Vec<Key>,
}

/// Follows each piece.
pub(super) fn tracks<'a>(playback: &'a Playback, drawing: &Drawing<'_>) -> Vec<Track<'a>> {
    let mut tracks: Vec<Track<'a>> = Vec::new();
    for (number, frame) in playback.frames.iter().enumerate() {
        let time = number as f64;
        let mut arrivals: Vec<&Piece> = frame.pieces.iter().collect();
        let mut claim = |is_it: &dyn Fn(&Piece) -> bool| {
            Some(arrivals.remove(arrivals.iter().position(|piece| is_it(piece))?))
        };
        // Those that stay put are claimed first, so that among like pieces the right one moves.
        let movers: Vec<_> = tracks
            .iter_mut()
            .filter(|track| !track.is_present() || claim(&|piece| piece == track.piece).is_none())
            .collect();
        for track in movers {
            let next = claim(&|piece| {
                (&piece.label, piece.is_hero) == (&track.piece.label, track.piece.is_hero)
            });
            match next.filter(|_| playback.is_sampled) {
                Some(next) => track.jump(time, next, drawing),
                None => track.go(time, next, drawing),
            }
        }
        for piece in arrivals {
            let key = rest(time, piece, 0.0, drawing);
            let unseen = [0.0, time - 1.0].map(|time| Key { time, width: 0.0, height: 0.0, ..key });
            tracks.push(Track {
                piece,
                keys: unseen.into_iter().filter(|_| number > 0).chain([key]).collect(),
            });
        }
    }
    tracks
}

/// The key of a piece that has been turned by `angle` so far.
fn rest(time: f64, piece: &Piece, angle: f64, drawing: &Drawing<'_>) -> Key {
    let ((x, y), width, height) =
        (drawing.point(piece.corner), piece.width as f64, piece.height as f64);
    let (x, y) = (x + drawing.cell_width * (width - 1.0) / 2.0, y + (height - 1.0) / 2.0);
    let (width, height) = if angle % 180.0 == 0.0 { (width, height) } else { (height, width) };
    Key { time, x, y, width, height, angle }
}

impl<'a> Track<'a> {
    fn is_present(&self) -> bool {
        self.keys.last().is_some_and(|key| key.width > 0.0)
    }

    /// Is at `next` from halfway through the frame that ends at `time`, with no motion between.
    fn jump(&mut self, time: f64, next: &'a Piece, drawing: &Drawing<'_>) {
        let angle = self.keys.last().map_or(0.0, |last| last.angle) + angle(self.piece, next);
        self.keys.push(rest(time - 0.5, next, angle, drawing));
        self.piece = next;
    }

    /// Moves to `next`, or vanishes, in the frame that ends at `time`.
    fn go(&mut self, time: f64, next: Option<&'a Piece>, drawing: &Drawing<'_>) {
        let Some(&last) = self.keys.last().filter(|_| next.is_some() || self.is_present()) else {
            return;
        };
        if last.time < time - 1.0 {
            self.keys.push(Key { time: time - 1.0, ..last });
        }
        let Some(next) = next else {
            return self.keys.push(Key { time, width: 0.0, height: 0.0, ..last });
        };
        let end = rest(time, next, last.angle, drawing);
        let sense = match pivot(self.piece, next).map(|at| drawing.point(at)) {
            Some((x, y)) if (last.x - x) * (end.y - y) < (last.y - y) * (end.x - x) => -1.0,
            Some(_) => 1.0,
            None => f64::from(next.turns - self.piece.turns),
        };
        if sense.abs() == 1.0 {
            // Only one pivot lets a quarter turn carry the centre to where it ends.
            let (right, down) = (end.x - last.x, end.y - last.y);
            let from = ((sense * down - right) / 2.0, (-sense * right - down) / 2.0);
            let (x, y) = (last.x - from.0, last.y - from.1);
            self.keys.extend((1..ARC_STEPS).map(|step| {
                let share = step as f64 / ARC_STEPS as f64;
                let (sin, cos) = (sense * share * FRAC_PI_2).sin_cos();
                let (x, y) = (x + from.0 * cos - from.1 * sin, y + from.0 * sin + from.1 * cos);
                Key {
                    time: time - 1.0 + share,
                    x,
                    y,
                    angle: last.angle + sense * share * 90.0,
                    ..last
                }
            }));
        } else {
            let way = match &drawing.roads {
                Some(roads) => roads.way(self.piece.corner.row, next.corner.row),
                None if next.is_lifted && last.x != end.x => vec![(last.x, 0.5), (end.x, 0.5)],
                None => Vec::new(),
            };
            let stretch = 1.0 / (way.len() + 1) as f64;
            self.keys.extend((1..).zip(way).map(|(step, (x, y))| Key {
                time: time - 1.0 + f64::from(step) * stretch,
                x,
                y,
                ..last
            }));
        }
        self.keys.push(rest(time, next, last.angle + sense * 90.0, drawing));
        self.piece = next;
    }
}

/// The least turn clockwise, in degrees, that gives one piece the shape of another.
fn angle(before: &Piece, after: &Piece) -> f64 {
    // In half cells from the piece's centre.
    let offsets = |piece: &Piece| {
        let offset =
            |at: usize, corner: usize, side: usize| 2 * (at - corner) as isize + 1 - side as isize;
        BTreeSet::from_iter(piece.cells().map(|at| {
            (
                offset(at.column, piece.corner.column, piece.width),
                offset(at.row, piece.corner.row, piece.height),
            )
        }))
    };
    let turned =
        |cells: &BTreeSet<(isize, isize)>| Some(cells.iter().map(|&(x, y)| (-y, x)).collect());
    let turns =
        successors(Some(offsets(before)), turned).take(4).position(|cells| cells == offsets(after));
    90.0 * turns.unwrap_or(0) as f64
}

/// The cell that a plain rectangle turns about, if this is a turn.
fn pivot(before: &Piece, after: &Piece) -> Option<Position> {
    let is_turned = before.shape.is_empty()
        && before.width != before.height
        && (before.width, before.height) == (after.height, after.width);
    let mut shared =
        before.cells().filter(|&at| is_turned && after.cells().any(|other| other == at));
    shared.next().filter(|_| shared.next().is_none())
}
