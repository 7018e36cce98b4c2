//! A graph's nodes and edges as SVG, with no label over another or over a node.

use std::collections::BTreeMap;

use super::geometry::{Curve, Point, Rectangle, gap};
use super::layout::Layout;
use super::lettering::{self, MIN_TEXT, PHONE_WIDTH, label};
use super::{numbers, short};
use crate::picture::Network;
use crate::problem::{Cost, cost_text};
use crate::render::text::printable;

pub(super) const RADIUS: f64 = 0.42;

/// The size of every label.
pub(super) const TEXT_SIZE: f64 = 0.4;

/// How far above a node its name is, and how far below it its numbers.
pub(super) const LABEL_GAP: f64 = 0.74;

/// A name is cut to this many letters.
const MAX_NAME: usize = 40;

/// More edges than this could not be told apart.
pub(super) const MAX_EDGES: usize = 1000;

/// How far the middle of an edge may swing aside, least first.
const BENDS: [f64; 7] = [0.0, 0.3, -0.3, 0.7, -0.7, 1.25, -1.25];

/// An edge that passes nearer than this to a node seems to stop there.
const CLEARANCE: f64 = 0.9;

/// A curve is followed in this many straight stretches.
const CURVE_STEPS: usize = 8;

/// How far to the right of its node's centre a loop reaches.
const LOOP: f64 = 1.15;

/// A network, laid out.
pub(super) struct Roads<'a> {
    pub network: &'a Network,
    pub points: Vec<Point>,
    pub size: Point,
    /// The least cost from one node to another in one edge.
    costs: BTreeMap<(usize, usize), Cost>,
    unit: Cost,
    /// The [`reach`] of each node's name, and of its numbers.
    labels: Vec<[Point; 2]>,
    /// Where the cost of each drawn edge is written, if there was room for it.
    pub cost_places: Vec<Option<Point>>,
}

impl<'a> Roads<'a> {
    pub fn new(network: &'a Network, unit: Cost) -> Self {
        let mut costs = BTreeMap::new();
        for &(from, to, cost) in &network.edges {
            let least: &mut Cost = costs.entry((from, to)).or_insert(cost);
            *least = cost.min(*least);
        }
        let names = network.names.iter().map(|name| reach(&shortened(name)));
        let labels = names
            .zip(numbers::longest(network, unit))
            .map(|(name, numbers)| [name, reach(&numbers)])
            .collect();
        let (points, size, cost_places) = Default::default();
        let mut roads = Self { network, points, size, cost_places, costs, unit, labels };
        roads.lay_out();
        roads
    }

    /// The edges that could be drawn. Two that are alike but for their direction make one line.
    pub fn lines(&self) -> impl Iterator<Item = (usize, usize)> {
        self.costs.keys().copied().filter(|&(from, to)| from < to || !self.is_two_way(from, to))
    }

    /// The edges with their costs, and the nodes with their names.
    pub fn markup(&self, is_goal: impl Fn(usize) -> bool) -> String {
        let (mut svg, mut labels) = (String::new(), String::new());
        for ((from, to), place) in self.drawn().zip(&self.cost_places) {
            svg += &format!(r#"<path class="edge" d="{}"/>"#, self.path(from, to));
            labels.extend(place.map(|at| label("cost", at, TEXT_SIZE, &self.cost(from, to))));
        }
        for (node, (name, &(x, y))) in self.network.names.iter().zip(&self.points).enumerate() {
            svg += &disc(if is_goal(node) { "node is-goal" } else { "node" }, (x, y), RADIUS);
            labels += &label("name", (x, y - LABEL_GAP), TEXT_SIZE, &shortened(name));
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

    /// Starts with a tight rectangle, and enlarges it until every label has room.
    fn lay_out(&mut self) {
        let reaches = Vec::from_iter((0..self.labels.len()).map(|node| self.node_reach(node)));
        let widest = reaches.iter().map(|reach| 2.0 * reach.0).fold(0.0, f64::max);
        let costs = self.drawn().map(|(from, to)| reach(&self.cost(from, to)));
        let needed: f64 =
            costs.chain(reaches.clone()).map(|(across, down)| 4.0 * across * down).sum();
        let (layout, mut area) = (Layout::new(self.network, reaches), 2.0 * needed);
        // In a dense graph, some costs would lack room in a rectangle of any sensible size.
        let patience = (1500 / (self.drawn().count() + 1)).min(15);
        for attempt in 0.. {
            self.size = rectangle_of(area, widest);
            area *= 1.15;
            let Some(points) = layout.spread(self.size) else { continue };
            self.points = points;
            self.cost_places = self.place_costs();
            if attempt >= patience || self.cost_places.iter().all(Option::is_some) {
                break;
            }
        }
    }

    /// How far across and down a node reaches with its labels, and with its loop if it has one.
    fn node_reach(&self, node: usize) -> Point {
        let [name, numbers] = self.labels[node];
        let has_loop = self.costs.contains_key(&(node, node));
        let side = if has_loop { LOOP + 2.0 * reach(&self.cost(node, node)).0 } else { 0.0 };
        (name.0.max(numbers.0).max(side) + 0.05, LABEL_GAP + name.1 + 0.05)
    }

    /// What a node covers: its disc, its name and its numbers.
    fn covered(&self, node: usize) -> [Rectangle; 3] {
        let ((x, y), [name, numbers]) = (self.points[node], self.labels[node]);
        [(0.0, (RADIUS + 0.08, RADIUS + 0.08)), (-LABEL_GAP, name), (LABEL_GAP, numbers)]
            .map(|(down, reach)| Rectangle { centre: (x, y + down), reach })
    }

    fn drawn(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lines().take(MAX_EDGES)
    }

    fn cost(&self, from: usize, to: usize) -> String {
        cost_text(self.costs[&(from, to)], self.unit)
    }

    fn is_two_way(&self, from: usize, to: usize) -> bool {
        from != to && self.costs.get(&(to, from)) == self.costs.get(&(from, to))
    }

    /// Each cost goes on its edge, as near the middle as is free. If it can, it keeps off the
    /// other edges too, since it might be read as theirs.
    fn place_costs(&self) -> Vec<Option<Point>> {
        let curves = Vec::from_iter(self.drawn().map(|(from, to)| self.curve(from, to)));
        let arrows = self.drawn().filter_map(|(from, to)| self.arrow(from, to));
        let mut taken = Vec::from_iter((0..self.points.len()).flat_map(|node| self.covered(node)));
        taken.extend(arrows.map(|arrow| Rectangle { centre: arrow.at(0.5), reach: (0.1, 0.1) }));
        let place = |(edge, (from, to)): (usize, (usize, usize))| {
            let (curve, reach) = (curves[edge], reach(&self.cost(from, to)));
            let centres = if from == to {
                vec![(curve.a.0 + LOOP + reach.0, curve.a.1)]
            } else {
                let from_the_middle = (0..10).map(|step| 0.04 * f64::from(step));
                from_the_middle.flat_map(|by| [curve.at(0.5 + by), curve.at(0.5 - by)]).collect()
            };
            let mut free =
                centres.iter().map(|&centre| Rectangle { centre, reach }).filter(|place| {
                    place.is_within(self.size) && !taken.iter().any(|other| other.overlaps(place))
                });
            let is_clear = |place: &Rectangle| {
                let touch = |curve: &Curve| Rectangle {
                    centre: curve.nearest(place.centre),
                    reach: (0.1, 0.1),
                };
                curves
                    .iter()
                    .enumerate()
                    .all(|(n, curve)| n == edge || !touch(curve).overlaps(place))
            };
            let place = free.clone().find(is_clear).or_else(|| free.next())?;
            taken.push(place);
            Some(place.centre)
        };
        self.drawn().enumerate().map(place).collect()
    }

    /// The straightest curve that clears the other nodes, or else the one that comes closest to it.
    fn curve(&self, from: usize, to: usize) -> Curve {
        let (a, b, is_two_way) = (self.points[from], self.points[to], self.is_two_way(from, to));
        if is_two_way && from > to {
            return Curve { a, b, bend: -self.curve(to, from).bend };
        }
        // An edge that has another coming back keeps to its own side.
        let keeps_right = !is_two_way && self.costs.contains_key(&(to, from));
        let bends = BENDS.into_iter().filter(|&bend| bend > 0.0 || !keeps_right);
        let curves = bends.map(|bend| Curve { a, b, bend }).filter(|curve| {
            Rectangle { centre: curve.at(0.5), reach: (0.3, 0.3) }.is_within(self.size)
        });
        let room = |curve: &Curve| {
            let others = self.points.iter().filter(|&&point| point != a && point != b);
            others.map(|&point| gap(point, curve.nearest(point))).fold(CLEARANCE, f64::min)
        };
        let best = curves.map(|curve| (room(&curve), curve)).min_by(|x, y| y.0.total_cmp(&x.0));
        best.map_or(Curve::straight(a, b), |(_, curve)| curve)
    }

    /// The path of an edge, with an arrow if it is one-way.
    fn path(&self, from: usize, to: usize) -> String {
        let text = |(x, y): Point| format!("{} {}", short(x), short(y));
        if from == to {
            let (x, y) = self.points[from];
            return format!("M{}c.9-.7.9.7 0 0", text((x + RADIUS, y)));
        }
        let curve = self.curve(from, to);
        let control = curve.beside(0.5, 2.0 * curve.bend);
        let rim = |centre| text(Curve::straight(centre, control).at(RADIUS / gap(centre, control)));
        let mut path = format!("M{}Q{} {}", rim(curve.a), text(control), rim(curve.b));
        if let Some(arrow) = self.arrow(from, to) {
            let [left, right] = [0.14, -0.14].map(|aside| text(arrow.beside(1.0, aside)));
            path += &format!("M{left}L{}L{right}", text(arrow.a));
        }
        path
    }

    /// From the tip of a one-way edge's arrow to its base. It stops short of its node's labels,
    /// which would hide it.
    fn arrow(&self, from: usize, to: usize) -> Option<Curve> {
        if from == to || self.is_two_way(from, to) {
            return None;
        }
        let curve = self.curve(from, to);
        let is_free = |&centre: &Point| {
            let tip = Rectangle { centre, reach: (0.0, 0.0) };
            gap(centre, curve.b) > RADIUS
                && !self.covered(to)[1..].iter().any(|label| label.overlaps(&tip))
        };
        let steps = (gap(curve.a, curve.b) / 0.02) as u32;
        let way = (steps / 2..steps).map(|step| curve.at(f64::from(step) / f64::from(steps)));
        let tip = way.take_while(is_free).last().unwrap_or(curve.at(0.5));
        let base = curve.nearest(Curve::straight(tip, curve.a).at(0.28 / gap(tip, curve.a)));
        Some(Curve::straight(tip, base))
    }
}

/// A width and a height with at least this area. A small graph keeps to the width of a phone. A
/// larger one takes the shape of a computer's screen, where there is room to spare.
fn rectangle_of(area: f64, widest_node: f64) -> Point {
    let phone = PHONE_WIDTH * TEXT_SIZE / MIN_TEXT;
    let (width, height) = match area / phone {
        height if height < 1.15 * phone => (phone, height.max(phone / 2.0)),
        _ => (1.55 * area.sqrt(), 0.85 * area.sqrt()),
    };
    (width.max(widest_node + 1.0), height)
}

fn shortened(name: &str) -> String {
    console::truncate_str(&printable(name), MAX_NAME, "…").into_owned()
}

/// Half of the width and half of the height of a label, with a little space round it.
fn reach(text: &str) -> Point {
    (TEXT_SIZE * lettering::width(text) / 2.0 + 0.08, 0.62 * TEXT_SIZE)
}

pub(super) fn disc(class: &str, (x, y): Point, radius: f64) -> String {
    format!(r#"<circle class="{class}" cx="{}" cy="{}" r="{radius}"/>"#, short(x), short(y))
}
