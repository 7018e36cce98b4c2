//! A graph's nodes and edges as SVG.

use std::collections::BTreeMap;

use super::layout::{self, Point, gap};
use super::{escape, short};
use crate::picture::Network;
use crate::problem::{Cost, cost_text};

pub(super) const RADIUS: f64 = 0.42;

/// How far above a node its name is, and how far below it its numbers.
pub(super) const LABEL_GAP: f64 = 0.78;

/// With fewer pixels than this to a unit, labels could not be read.
pub(super) const MIN_ZOOM: f64 = 28.0;

/// More edges than this could not be told apart.
pub(super) const MAX_EDGES: usize = 1000;

/// How far the middle of an edge may swing aside, least first.
const BENDS: [f64; 7] = [0.0, 0.3, -0.3, 0.7, -0.7, 1.25, -1.25];

/// An edge that passes nearer than this to a node seems to stop there.
const CLEARANCE: f64 = 0.9;

/// A curve is followed in this many straight stretches.
const CURVE_STEPS: usize = 8;

/// A network, laid out.
pub(super) struct Roads<'a> {
    pub network: &'a Network,
    pub points: Vec<Point>,
    /// The least cost from one node to another in one edge.
    costs: BTreeMap<(usize, usize), Cost>,
}

impl<'a> Roads<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut costs = BTreeMap::new();
        for &(from, to, cost) in &network.edges {
            let least: &mut Cost = costs.entry((from, to)).or_insert(cost);
            *least = cost.min(*least);
        }
        Self { network, points: layout::place(network), costs }
    }

    /// The edges to draw. Two that are alike but for their direction make one line.
    pub fn lines(&self) -> impl Iterator<Item = (usize, usize)> {
        self.costs.keys().copied().filter(|&(from, to)| from < to || !self.is_two_way(from, to))
    }

    /// The edges with their costs, and the nodes with their names.
    pub fn markup(&self, is_goal: impl Fn(usize) -> bool, unit: Cost) -> String {
        let (mut svg, mut labels) = (String::new(), String::new());
        for (from, to) in self.lines().take(MAX_EDGES) {
            let (path, middle) = self.edge(from, to);
            svg += &format!(r#"<path class="edge" d="{path}"/>"#);
            labels += &label("cost", middle, &cost_text(self.costs[&(from, to)], unit));
        }
        for (node, (name, &(x, y))) in self.network.names.iter().zip(&self.points).enumerate() {
            svg += &disc(if is_goal(node) { "node is-goal" } else { "node" }, (x, y), RADIUS);
            labels += &label("name", (x, y - LABEL_GAP), &escape(&layout::shortened(name)));
        }
        svg + &labels
    }

    /// The points that an edge passes through between its ends.
    pub fn way(&self, from: usize, to: usize) -> Vec<Point> {
        if from == to || !self.costs.contains_key(&(from, to)) {
            return Vec::new();
        }
        let curve = self.curve(from, to);
        let steps = if curve.bend == 0.0 { 1 } else { CURVE_STEPS };
        (1..steps).map(|step| curve.at(step as f64 / steps as f64)).collect()
    }

    fn is_two_way(&self, from: usize, to: usize) -> bool {
        from != to && self.costs.get(&(to, from)) == self.costs.get(&(from, to))
    }

    /// The straightest curve that clears the other nodes, or else the one that comes closest to it.
    fn curve(&self, from: usize, to: usize) -> Curve {
        let (a, b, is_two_way) = (self.points[from], self.points[to], self.is_two_way(from, to));
        if is_two_way && from > to {
            return Curve { a, b, bend: -self.curve(to, from).bend };
        }
        // An edge that has another coming back keeps to its own side.
        let keeps_right = !is_two_way && self.costs.contains_key(&(to, from));
        let curves = BENDS.into_iter().filter(|&bend| bend > 0.0 || !keeps_right);
        let room = |curve: &Curve| {
            let others = self.points.iter().filter(|&&point| point != a && point != b);
            others.map(|&point| curve.distance(point)).fold(CLEARANCE, f64::min)
        };
        let curves = curves.map(|bend| Curve { a, b, bend });
        curves.min_by(|x, y| room(y).total_cmp(&room(x))).unwrap_or(Curve { a, b, bend: 0.0 })
    }

    /// The path of an edge, with an arrow if it is one-way, and the place for its cost.
    fn edge(&self, from: usize, to: usize) -> (String, Point) {
        let text = |(x, y): Point| format!("{} {}", short(x), short(y));
        if from == to {
            let (x, y) = (self.points[from].0 + RADIUS, self.points[from].1);
            return (format!("M{}c.9-.7.9.7 0 0", text((x, y))), (x + 0.9, y));
        }
        let curve = self.curve(from, to);
        let control = curve.beside(0.5, 2.0 * curve.bend);
        let rim = |centre| Curve { a: centre, b: control, bend: 0.0 };
        let (tail, head) = (rim(curve.a), rim(curve.b));
        let near =
            |rim: &Curve, ahead: f64, aside| text(rim.beside(ahead / gap(rim.a, rim.b), aside));
        let tip = near(&head, RADIUS, 0.0);
        let mut path = format!("M{}Q{} {tip}", near(&tail, RADIUS, 0.0), text(control));
        if !self.is_two_way(from, to) {
            let [left, right] = [0.14, -0.14].map(|aside| near(&head, RADIUS + 0.28, aside));
            path += &format!("M{left}L{tip}L{right}");
        }
        (path, curve.at(0.5))
    }
}

/// A parabola from `a` to `b`, whose middle lies `bend` to the right of the straight line.
struct Curve {
    a: Point,
    b: Point,
    bend: f64,
}

impl Curve {
    /// The point that is `share` of the way along the straight line, and `aside` to its right.
    fn beside(&self, share: f64, aside: f64) -> Point {
        let (x, y, aside) = (self.b.0 - self.a.0, self.b.1 - self.a.1, aside / gap(self.a, self.b));
        (self.a.0 + x * share - y * aside, self.a.1 + y * share + x * aside)
    }

    fn at(&self, share: f64) -> Point {
        self.beside(share, 4.0 * self.bend * share * (1.0 - share))
    }

    /// From `point` to the part of the curve that is level with it.
    fn distance(&self, point: Point) -> f64 {
        let (x, y) = (self.b.0 - self.a.0, self.b.1 - self.a.1);
        let ahead = (point.0 - self.a.0) * x + (point.1 - self.a.1) * y;
        gap(point, self.at((ahead / gap(self.a, self.b).powi(2)).clamp(0.0, 1.0)))
    }
}

pub(super) fn disc(class: &str, (x, y): Point, radius: f64) -> String {
    format!(r#"<circle class="{class}" cx="{}" cy="{}" r="{radius}"/>"#, short(x), short(y))
}

/// Text is set large and scaled down, because browsers will not lay out a font of half a pixel.
pub(super) fn label(class: &str, (x, y): Point, text: &str) -> String {
    format!(
        r#"<text class="label {class}" transform="translate({} {}) scale(.02)">{text}</text>"#,
        short(x),
        short(y)
    )
}
