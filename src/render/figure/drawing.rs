//! A scene, a route and moving pieces as SVG, one unit to a cell. Files and pages both use it.

use super::layout::{self, Point};
use super::motion::{Key, Track, tracks};
use super::network::{self, Roads};
use super::trace::scale_for;
use super::{Playback, escape, short};
use crate::board::Position;
use crate::picture::{Ground, Scene};
use crate::problem::Cost;
use crate::render::text::glyph;

/// Larger scenes are drawn in blocks.
const MAX_CELLS: usize = 270_000;

/// On longer sides, lines between the cells and digits in them would be noise.
const MAX_DETAILED_SIDE: usize = 64;

/// More goals than this are left unmarked.
pub(super) const MAX_GOALS: usize = 1000;

/// Maps frames to seconds.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub first_frame: f64,
    pub per_frame: f64,
    pub total: f64,
}

impl Clock {
    /// An element that animates an attribute through values at these seconds, for ever.
    pub fn animate(self, element: &str, attributes: &str, keys: &[(f64, String)]) -> String {
        let (Some((_, first)), Some((_, last))) = (keys.first(), keys.last()) else {
            return String::new();
        };
        if keys.iter().all(|(_, value)| value == first) {
            return String::new();
        }
        let times: String = keys
            .iter()
            .map(|(time, _)| format!("{};", ((time / self.total) * 1e6).round() / 1e6))
            .collect();
        let values: String = keys.iter().map(|(_, value)| format!("{value};")).collect();
        let total = short(self.total);
        format!(
            r#"<{element} {attributes} dur="{total}s" repeatCount="indefinite" keyTimes="0;{times}1" values="{first};{values}{last}"/>"#
        )
    }

    /// Shows the element that holds it only from one time to another.
    pub fn visible(self, from: f64, until: f64) -> String {
        let keys = [
            (0.0, u8::from(from <= 0.0)),
            (from.max(0.0), 1),
            (until.min(self.total), u8::from(until >= self.total)),
        ];
        self.animate(
            "animate",
            r#"attributeName="opacity" calcMode="discrete""#,
            &keys.map(|(time, value)| (time, value.to_string())),
        )
    }

    pub fn at(self, frame: f64) -> f64 {
        self.first_frame + frame * self.per_frame
    }
}

pub(super) struct Drawing<'a> {
    pub scene: &'a Scene,
    pub width: f64,
    pub height: f64,
    /// Present if the scene is a graph.
    pub roads: Option<Roads<'a>>,
    /// The side of the blocks that the ground is drawn in.
    pub scale: usize,
}

/// A path that covers the chosen squares.
pub(super) fn runs(rows: usize, columns: usize, is_chosen: impl Fn(Position) -> bool) -> String {
    let mut path = String::new();
    for row in 0..rows {
        let chosen =
            Vec::from_iter((0..columns).filter(|&column| is_chosen(Position::new(row, column))));
        let mut pen = None;
        for run in chosen.chunk_by(|a, b| a + 1 == *b) {
            let (first, length) = (run[0], run.len());
            let start = pen
                .replace(first)
                .map_or(format!("M{first} {row}"), |pen| format!("m{} 0", first - pen));
            path += &format!("{start}h{length}v1h-{length}z");
        }
    }
    path
}

fn shade(ground: Ground) -> Option<u8> {
    match ground {
        Ground::Toll(shade) | Ground::Terrain { shade, .. } => Some(shade),
        _ => None,
    }
}

impl<'a> Drawing<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let roads = scene.network.as_ref().map(Roads::new);
        let (width, height) = match &roads {
            Some(roads) => layout::extent(&roads.points, &roads.network.names),
            None => (scene.columns as f64, scene.rows as f64),
        };
        Self {
            scene,
            width: short(width),
            height: short(height),
            roads,
            scale: scale_for(scene, MAX_CELLS),
        }
    }

    /// Whether it needs a wider panel than usual.
    pub fn is_wide(&self) -> bool {
        self.roads.is_some() || self.width > 2.5 * self.height
    }

    /// What lies under the spreading search.
    pub fn floor(&self) -> String {
        match &self.roads {
            Some(roads) => {
                roads.points.iter().map(|&at| network::disc("floor", at, network::RADIUS)).collect()
            }
            None => self.layer("floor", |ground| ground != Ground::Void),
        }
    }

    /// What lies over it: walls, goals and the like, or a network.
    pub fn features(&self, unit: Cost) -> String {
        let scene = self.scene;
        if let Some(roads) = &self.roads {
            return roads.markup(|node| scene.ground(Position::new(node, 0)) == Ground::Goal, unit);
        }
        let mut svg = self.layer("special", |ground| ground == Ground::Special);
        for toll in 1..=9 {
            svg += &self.layer(
                &format!(r#"toll" opacity="{}"#, short(f64::from(toll) * 0.035)),
                |ground| shade(ground) == Some(toll),
            );
        }
        let is_detailed = scene.rows.max(scene.columns) <= MAX_DETAILED_SIDE;
        if is_detailed {
            let across = (1..scene.rows).map(|row| format!("M0 {row}h{}", scene.columns));
            let down = (1..scene.columns).map(|column| format!("M{column} 0v{}", scene.rows));
            svg +=
                &format!(r#"<path class="seams" d="{}"/>"#, String::from_iter(across.chain(down)));
        }
        svg += &self.layer("wall", |ground| ground == Ground::Wall);
        if is_detailed {
            for at in Position::all(scene.rows, scene.columns) {
                let (ground, mark) = (scene.ground(at), glyph(scene.ground(at)));
                if shade(ground).is_some() && !". ".contains(mark) {
                    svg += &network::label("digit", self.point(at), &escape(&mark.to_string()));
                }
            }
        }
        let goals = Vec::from_iter(self.places(Ground::Goal).take(MAX_GOALS));
        svg.extend(goals.iter().map(|&at| network::disc("goal", at, 0.27)));
        // Three cells are still one target. Many goals are easy to find without help.
        if let (Some(finder), 1..=3) = (self.finder(), goals.len()) {
            let (x, y) = goals[goals.len() / 2];
            svg += &format!(r#"<g transform="translate({x} {y})">{finder}</g>"#);
        }
        for (at, text) in &scene.signs {
            svg += &network::disc("sign", self.point(*at), 0.48);
            svg += &network::label("large", self.point(*at), &escape(text));
        }
        svg
    }

    pub fn route(&self, playback: &Playback) -> String {
        let mut points = Vec::new();
        for (number, &at) in playback.route.iter().enumerate() {
            if let (Some(roads), 1..) = (&self.roads, number) {
                points.extend(roads.way(playback.route[number - 1].row, at.row));
            }
            points.push(self.point(at));
        }
        let points: String =
            points.iter().map(|&(x, y)| format!("{},{} ", short(x), short(y))).collect();
        let width = short(0.15 * self.remoteness().unwrap_or(1.0));
        format!(r#"<polyline class="route" stroke-width="{width}" points="{points}"/>"#)
    }

    pub fn pieces(&self, playback: &Playback, clock: Clock) -> String {
        tracks(&playback.frames, self).iter().map(|track| self.piece(track, clock)).collect()
    }

    /// The centres of the cells of one kind.
    pub fn places(&self, ground: Ground) -> impl Iterator<Item = Point> {
        let all = Position::all(self.scene.rows, self.scene.columns);
        all.filter(move |&at| self.scene.ground(at) == ground).map(|at| self.point(at))
    }

    pub fn point(&self, at: Position) -> Point {
        let node = self.roads.as_ref().and_then(|roads| roads.points.get(at.row).copied());
        node.unwrap_or((at.column as f64 + 0.5, at.row as f64 + 0.5))
    }

    /// A circle to put round a mark that would be lost on a large board.
    pub fn finder(&self) -> Option<String> {
        let size = self.remoteness()?;
        // Bold enough to notice in a corner, where only a quarter of it shows.
        let [radius, width, dash] = [2.2, 0.28, 0.55].map(|share| short(share * size));
        Some(format!(
            r#"<circle class="finder" r="{radius}" stroke-width="{width}" stroke-dasharray="{dash}"/>"#
        ))
    }

    fn piece(&self, Track { piece, keys }: &Track<'_>, clock: Clock) -> String {
        let inset = |side: f64| short((side - 0.16).max(0.0));
        let animate = |element, attributes: &str, value: &dyn Fn(&Key) -> String| {
            let all: Vec<_> = keys.iter().map(|key| (clock.at(key.time), value(key))).collect();
            // A key between two equal ones says nothing.
            let is_needed = |&(n, (_, value)): &(usize, &(f64, String))| {
                n == 0
                    || all[n - 1].1 != *value
                    || all.get(n + 1).is_none_or(|next| next.1 != *value)
            };
            let needed: Vec<_> =
                all.iter().enumerate().filter(is_needed).map(|(_, key)| key.clone()).collect();
            (value(&keys[0]), clock.animate(element, attributes, &needed))
        };
        let transform = |kind, value| {
            animate(
                "animateTransform",
                &format!(r#"attributeName="transform" type="{kind}""#),
                value,
            )
        };
        let (place, slide) =
            transform("translate", &|key| format!("{} {}", short(key.x), short(key.y)));
        let (_, turn) = transform("rotate", &|key| short(key.angle).to_string());
        let (mut sides, mut resize) = (String::new(), String::new());
        for (name, share, is_across) in
            [("x", -0.5, true), ("y", -0.5, false), ("width", 1.0, true), ("height", 1.0, false)]
        {
            let side = |key: &Key| if is_across { key.width } else { key.height };
            let (first, change) =
                animate("animate", &format!(r#"attributeName="{name}""#), &|key| {
                    (share * inset(side(key))).to_string()
                });
            sides += &format!(r#" {name}="{first}""#);
            resize += &change;
        }
        let class = if piece.is_hero { "piece hero" } else { "piece" };
        let corner = if piece.is_hero && piece.label.is_empty() { 0.42 } else { 0.16 };
        let label = if piece.label.is_empty() {
            String::new()
        } else {
            let is_long = piece.width > 2 && self.is_wide();
            network::label(
                if is_long { "tag large" } else { "tag" },
                (0.0, 0.0),
                &escape(&piece.label),
            )
        };
        let finder = self.finder().filter(|_| piece.is_hero).unwrap_or_default();
        let body = match keys.last().filter(|_| !piece.shape.is_empty()) {
            // The piece is as last seen, so it is turned back to how it began.
            Some(last) => {
                let block = |(x, y): Point| {
                    let (x, y) = (short(x - last.x - 0.48), short(y - last.y - 0.48));
                    format!(r#"<rect x="{x}" y="{y}" width="0.96" height="0.96" rx="0.16"/>"#)
                };
                let blocks = String::from_iter(piece.cells().map(|at| block(self.point(at))));
                format!(r#"<g transform="rotate({})">{blocks}</g>"#, 0.0 - last.angle)
            }
            None => format!(r#"<rect{sides} rx="{corner}">{resize}</rect>"#),
        };
        format!(
            r#"<g class="{class}" transform="translate({place})">{slide}<g>{turn}{body}</g>{label}{finder}</g>"#
        )
    }

    /// On a large board, how many times smaller a cell looks than is comfortable.
    fn remoteness(&self) -> Option<f64> {
        let side = self.scene.rows.max(self.scene.columns);
        let is_broad = self.scene.rows.min(self.scene.columns) > MAX_DETAILED_SIDE / 2;
        (side > MAX_DETAILED_SIDE && is_broad).then(|| side as f64 / 40.0)
    }

    /// The blocks most of whose cells are chosen.
    fn layer(&self, class: &str, is_chosen: impl Fn(Ground) -> bool) -> String {
        let (scene, scale) = (self.scene, self.scale);
        let path = runs(scene.rows.div_ceil(scale), scene.columns.div_ceil(scale), |block| {
            let (top, left) = (block.row * scale, block.column * scale);
            let (rows, columns) = (scale.min(scene.rows - top), scale.min(scene.columns - left));
            let cells = Position::all(rows, columns)
                .map(|at| scene.ground(Position::new(top + at.row, left + at.column)));
            2 * cells.filter(|&ground| is_chosen(ground)).count() > rows * columns
        });
        if path.is_empty() {
            path
        } else {
            format!(r#"<path class="{class}" transform="scale({scale})" d="{path}"/>"#)
        }
    }
}
