//! A scene and a route as SVG, one unit to a cell. Files and pages both use it.

use std::collections::BTreeSet;

use super::geometry::Point;
use super::lettering::{self, MIN_TEXT, PHONE_WIDTH};
use super::network::{self, Roads};
use super::trace::scale_for;
use super::{Playback, short};
use crate::board::Position;
use crate::picture::{Ground, Scene};
use crate::problem::Cost;
use crate::render::text::glyph;

/// Larger scenes are drawn in blocks.
const MAX_CELLS: usize = 270_000;

/// On longer sides, lines between the cells would be noise, and a piece is hard to find.
const MAX_DETAILED_SIDE: usize = 64;

/// On longer sides, the marks of terrain would not fit in their cells at a readable size.
const MAX_MARKED_SIDE: usize = 40;

/// The corners that all the routes of a picture may have together. A route with more than its
/// share is drawn as the blocks that it passes.
const MAX_CORNERS: usize = 60_000;

/// A finder is a circle round what would be lost on a large board. This is its radius, as
/// a share of the board's longer side.
const FINDER: f64 = 0.04;

/// More goals than this are left unmarked.
pub(super) const MAX_GOALS: usize = 1000;

pub(super) struct Drawing<'a> {
    pub scene: &'a Scene,
    pub width: f64,
    pub height: f64,
    /// Present if the scene is a graph.
    pub roads: Option<Roads<'a>>,
    /// The side of the blocks that the ground is drawn in.
    pub scale: usize,
    /// 1, unless the columns are narrowed.
    pub cell_width: f64,
    /// The size of the labels, if there are any.
    text_size: Option<f64>,
    max_corners: usize,
}

/// A path that covers the chosen squares.
fn runs(rows: usize, columns: usize, is_chosen: impl Fn(Position) -> bool) -> String {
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

/// The digit or letter of each cell of terrain, on a board that is small enough to show them.
fn marks(scene: &Scene) -> impl Iterator<Item = (Position, char)> {
    let rows = if scene.rows.max(scene.columns) <= MAX_MARKED_SIDE { scene.rows } else { 0 };
    let terrain =
        Position::all(rows, scene.columns).filter(|&at| shade(scene.ground(at)).is_some());
    terrain.map(|at| (at, glyph(scene.ground(at)))).filter(|&(_, mark)| !". ".contains(mark))
}

/// Whether `point` is on the straight line from `a` to `b`.
fn is_between(point: Point, a: Point, b: Point) -> bool {
    let (to, from) = ((point.0 - a.0, point.1 - a.1), (b.0 - point.0, b.1 - point.1));
    to.0 * from.1 == to.1 * from.0 && to.0 * from.0 + to.1 * from.1 >= 0.0
}

impl<'a> Drawing<'a> {
    /// For a scene on which these playbacks are shown.
    pub fn new(scene: &'a Scene, unit: Cost, playbacks: &[&Playback]) -> Self {
        let frames = playbacks.iter().flat_map(|playback| &playback.frames);
        let mut pieces = frames.flat_map(|frame| &frame.pieces).peekable();
        // Towers of discs are seen from the side, so their cells need not be square.
        let is_towers = pieces.peek().is_some()
            && pieces.clone().all(|piece| piece.is_lifted && piece.height == 1);
        let cell_width =
            if is_towers { (20.0 / scene.columns as f64).clamp(0.2, 1.0) } else { 1.0 };
        let roads = scene.network.as_ref().map(|network| Roads::new(network, unit));
        let (width, height) = match &roads {
            Some(roads) => roads.size,
            None => (scene.columns as f64 * cell_width, scene.rows as f64),
        };
        let has_room = is_towers || scene.rows.min(scene.columns) <= MAX_DETAILED_SIDE;
        let has_labels = !scene.signs.is_empty() || pieces.any(|piece| !piece.label.is_empty());
        let text_size = if roads.is_some() {
            Some(network::TEXT_SIZE)
        } else {
            // Readable with the whole board on a phone, as long as that fits in a cell.
            let size = (MIN_TEXT * width.max(height) / PHONE_WIDTH).clamp(0.6, 0.85);
            ((has_labels && has_room) || marks(scene).next().is_some()).then_some(size)
        };
        let (width, height, scale) = (short(width), short(height), scale_for(scene, MAX_CELLS));
        let max_corners = MAX_CORNERS / playbacks.len().max(1);
        Self { scene, width, height, roads, scale, cell_width, text_size, max_corners }
    }

    /// With fewer pixels than this to a unit, its labels could not be read.
    pub fn min_zoom(&self) -> f64 {
        self.text_size.map_or(0.0, |size| MIN_TEXT / size)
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
            None => self.layer("floor", |ground| ground != Ground::Void, 0.5),
        }
    }

    /// What lies over it: walls, goals and the like, or a network.
    pub fn features(&self) -> String {
        let scene = self.scene;
        if let Some(roads) = &self.roads {
            return roads.markup(|node| scene.ground(Position::new(node, 0)) == Ground::Goal);
        }
        let mut svg = self.layer("special", |ground| ground == Ground::Special, 0.5);
        for toll in 1..=9 {
            let class = format!(r#"toll" opacity="{}"#, short(f64::from(toll) * 0.035));
            svg += &self.layer(&class, |ground| shade(ground) == Some(toll), 0.5);
        }
        if scene.rows.max(scene.columns) <= MAX_DETAILED_SIDE && self.cell_width == 1.0 {
            let across = (1..scene.rows).map(|row| format!("M0 {row}h{}", scene.columns));
            let down = (1..scene.columns).map(|column| format!("M{column} 0v{}", scene.rows));
            svg +=
                &format!(r#"<path class="seams" d="{}"/>"#, String::from_iter(across.chain(down)));
        }
        // One cell of wall can close a way, so a block with any wall shows it, if only faintly.
        if self.scale > 1 {
            svg += &self.layer("wall is-thin", |ground| ground == Ground::Wall, 0.0);
        }
        svg += &self.layer("wall", |ground| ground == Ground::Wall, 0.5);
        svg.extend(
            marks(scene).map(|(at, mark)| self.label("digit", self.point(at), &mark.to_string())),
        );
        let goals = Vec::from_iter(self.places(Ground::Goal).take(MAX_GOALS));
        if self.cell_width == 1.0 {
            svg.extend(goals.iter().map(|&at| network::disc("goal", at, 0.27)));
        } else {
            // Rings in narrow cells would overlap, so the goals share an outline.
            svg += &self.layer("goal", |ground| ground == Ground::Goal, 0.5);
        }
        // Three cells are still one target. Many goals are easy to find without help.
        if let (Some(finder), 1..=3) = (self.finder(), goals.len()) {
            let (x, y) = goals[goals.len() / 2];
            svg += &format!(r#"<g transform="translate({x} {y})">{finder}</g>"#);
        }
        for (at, text) in &scene.signs {
            svg += &network::disc("sign", self.point(*at), 0.48);
            svg += &self.label("sign-text", self.point(*at), text);
        }
        svg
    }

    pub fn label(&self, class: &str, at: Point, text: &str) -> String {
        let size = self.text_size.filter(|_| !text.is_empty());
        size.map_or(String::new(), |size| lettering::label(class, at, size, text))
    }

    pub fn route(&self, Playback { route, .. }: &Playback) -> String {
        let mut points: Vec<Point> = Vec::new();
        for (number, &at) in route.iter().enumerate() {
            if let (Some(roads), 1..) = (&self.roads, number) {
                points.extend(roads.way(route[number - 1].row, at.row));
            }
            // A point in the middle of a straight stretch says nothing.
            let next = self.point(at);
            if matches!(points[..], [.., a, b] if is_between(b, a, next)) {
                points.pop();
            }
            points.push(next);
        }
        if points.len() > self.max_corners {
            let scale = scale_for(self.scene, self.max_corners);
            let passed =
                BTreeSet::from_iter(route.iter().map(|at| (at.row / scale, at.column / scale)));
            return self
                .blocks("route is-coarse", scale, |at| passed.contains(&(at.row, at.column)));
        }
        let points: String =
            points.iter().map(|&(x, y)| format!("{},{} ", short(x), short(y))).collect();
        let width = short(0.15_f64.max(self.overhang() / 10.0));
        format!(r#"<polyline class="route" stroke-width="{width}" points="{points}"/>"#)
    }

    /// The centres of the cells of one kind.
    pub fn places(&self, ground: Ground) -> impl Iterator<Item = Point> {
        let all = Position::all(self.scene.rows, self.scene.columns);
        all.filter(move |&at| self.scene.ground(at) == ground).map(|at| self.point(at))
    }

    pub fn point(&self, at: Position) -> Point {
        let node = self.roads.as_ref().and_then(|roads| roads.points.get(at.row).copied());
        node.unwrap_or(((at.column as f64 + 0.5) * self.cell_width, at.row as f64 + 0.5))
    }

    /// The circle to put round the main piece and the goal, if the board is large.
    pub fn finder(&self) -> Option<String> {
        let [radius, width] = [0.92, 0.16].map(|share| short(share * self.overhang()));
        (radius > 0.0)
            .then(|| format!(r#"<circle class="finder" r="{radius}" stroke-width="{width}"/>"#))
    }

    /// How far a finder can stand out over the edge of the board, or 0 if it needs none.
    pub fn overhang(&self) -> f64 {
        let side = self.scene.rows.max(self.scene.columns);
        if side > MAX_DETAILED_SIDE && self.text_size.is_none() {
            FINDER * side as f64
        } else {
            0.0
        }
    }

    /// Whether it has terrain whose marks are left out.
    pub fn lacks_marks(&self) -> bool {
        let Scene { rows, columns, .. } = *self.scene;
        rows.max(columns) > MAX_MARKED_SIDE
            && Position::all(rows, columns).any(|at| shade(self.scene.ground(at)).is_some())
    }

    /// The chosen squares of `scale` cells a side, as one path.
    pub fn blocks(
        &self,
        class: &str,
        scale: usize,
        is_chosen: impl Fn(Position) -> bool,
    ) -> String {
        let path =
            runs(self.scene.rows.div_ceil(scale), self.scene.columns.div_ceil(scale), is_chosen);
        if path.is_empty() {
            return path;
        }
        let across = scale as f64 * self.cell_width;
        format!(r#"<path class="{class}" transform="scale({across} {scale})" d="{path}"/>"#)
    }

    /// The blocks in which more than `share` of the cells are chosen.
    fn layer(&self, class: &str, is_chosen: impl Fn(Ground) -> bool, share: f64) -> String {
        let (scene, scale) = (self.scene, self.scale);
        self.blocks(class, scale, |block| {
            let (top, left) = (block.row * scale, block.column * scale);
            let (rows, columns) = (scale.min(scene.rows - top), scale.min(scene.columns - left));
            let cells = Position::all(rows, columns)
                .map(|at| scene.ground(Position::new(top + at.row, left + at.column)));
            cells.filter(|&ground| is_chosen(ground)).count() as f64
                > share * (rows * columns) as f64
        })
    }
}
