//! Placing a graph's nodes in a rectangle.
//!
//! A first sketch gives the graph its shape (stress majorisation). That is stretched over the
//! rectangle, and each node then moves to where its labels have room (hill climbing).

use super::geometry::{Curve, Point, Rectangle, gap, square};
use crate::picture::Network;

/// With more edges than this, it would take too long to ask what each one crosses.
const MAX_UNTANGLED: usize = 120;

/// The room that an edge needs between its nodes, for its cost.
const ROOM_FOR_COST: Point = (0.9, 0.6);

pub(super) struct Layout {
    /// Each node with its labels.
    nodes: Vec<Rectangle>,
    /// Each two nodes that an edge joins, and how long it should be if 1 is usual.
    links: Vec<(usize, usize, f64)>,
}

impl Layout {
    /// A sketch, in which each node's labels reach so far across and down.
    pub fn new(network: &Network, reaches: Vec<Point>) -> Self {
        let links = links(network);
        let wanted = distances(network.names.len(), &links);
        let sketches = (0..if wanted.len() <= 40 { 12 } else { 2 }).map(|n| relax(&wanted, n));
        let best = sketches.min_by(|a, b| stress(a, &wanted).total_cmp(&stress(b, &wanted)));
        let points = lengthwise(best.unwrap_or_default(), network.starts.first().copied());
        let nodes =
            points.into_iter().zip(reaches).map(|(centre, reach)| Rectangle { centre, reach });
        Self { nodes: nodes.collect(), links }
    }

    /// The centres of the nodes in a rectangle of this size, or `None` if some would overlap.
    pub fn spread(&self, size: Point) -> Option<Vec<Point>> {
        let spacing = (size.0 * size.1 / self.nodes.len().max(1) as f64).sqrt();
        // Short steps keep the sketch's shape, and long ones can get a node out of a tangle.
        let first_steps =
            [0.3, 0.8, 1.5].into_iter().take(if self.nodes.len() <= 40 { 3 } else { 1 });
        let climb = |first_step: f64| {
            let (mut layout, mut step) = (self.stretched(size), first_step * spacing);
            while step > 0.1 {
                (0..self.nodes.len()).for_each(|node| layout.nudge(node, step, spacing, size));
                step *= 0.8;
            }
            let penalty: f64 =
                (0..self.nodes.len()).map(|node| layout.penalty(node, spacing)).sum();
            (penalty, layout.nodes)
        };
        let (_, nodes) = first_steps.map(climb).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let are_apart = pairs(nodes.len()).all(|(a, b)| !nodes[a].overlaps(&nodes[b]));
        are_apart.then(|| nodes.iter().map(|node| node.centre).collect())
    }

    fn stretched(&self, size: Point) -> Self {
        // How far along the sketch a node is, from 0 to 1.
        // The slack keeps a straight sketch straight, where its least wobble would be magnified.
        let share = |node: &Rectangle, side: fn(&Rectangle) -> f64| {
            let least = self.nodes.iter().map(side).fold(f64::MAX, f64::min);
            let most = self.nodes.iter().map(side).fold(least, f64::max);
            (side(node) - least + 0.05) / (most - least + 0.1)
        };
        let stretch = |node @ &Rectangle { reach, .. }: &Rectangle| {
            let x = reach.0 + share(node, |node| node.centre.0) * (size.0 - 2.0 * reach.0);
            let y = reach.1 + share(node, |node| node.centre.1) * (size.1 - 2.0 * reach.1);
            Rectangle { centre: (x, y), reach }
        };
        Self { nodes: self.nodes.iter().map(stretch).collect(), links: self.links.clone() }
    }

    /// Tries a step in each of eight directions, and keeps those that help.
    fn nudge(&mut self, node: usize, step: f64, spacing: f64, size: Point) {
        let mut least = self.penalty(node, spacing);
        for (across, down) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
        {
            let Rectangle { centre: (x, y), reach } = self.nodes[node];
            self.nodes[node].centre = (
                (x + step * f64::from(across)).clamp(reach.0, size.0 - reach.0),
                (y + step * f64::from(down)).clamp(reach.1, size.1 - reach.1),
            );
            match self.penalty(node, spacing) {
                penalty if penalty < least => least = penalty,
                _ => self.nodes[node].centre = (x, y),
            }
        }
    }

    /// How bad a node's place is, if nodes are usually `spacing` apart. Overlaps count most,
    /// then edges through a node, then crossings, and last uneven spacing.
    fn penalty(&self, node: usize, spacing: f64) -> f64 {
        let (here, mut sum) = (&self.nodes[node], 0.0);
        let others = || self.nodes.iter().enumerate().filter(move |&(other, _)| other != node);
        for (_, there) in others() {
            sum += 40.0 * overlap(here, there, (0.2, 0.1));
            sum += square(spacing / gap(here.centre, there.centre));
        }
        let line = |a: usize, b: usize| Curve::straight(self.nodes[a].centre, self.nodes[b].centre);
        let untangles = self.links.len() <= MAX_UNTANGLED;
        let weight = (self.nodes.len() as f64 / self.links.len() as f64).min(1.0);
        for &(a, b, length) in &self.links {
            let edge = line(a, b);
            if a == node || b == node {
                sum += weight * square(gap(edge.a, edge.b) / (length * spacing));
                sum += 10.0 * overlap(&self.nodes[a], &self.nodes[b], ROOM_FOR_COST);
                if untangles {
                    let passed = others().filter(|&(other, _)| other != a && other != b);
                    sum += passed.map(|(_, there)| 10.0 * cut(&edge, there)).sum::<f64>();
                    let crossed = self.links.iter().filter(|&&(c, d, _)| edge.crosses(&line(c, d)));
                    sum += 3.0 * crossed.count() as f64;
                }
            } else if untangles {
                sum += 10.0 * cut(&edge, here);
            }
        }
        sum
    }
}

/// How far two nodes are from having `room` between them: from 0 if they have it, to 1.
fn overlap(a: &Rectangle, b: &Rectangle, room: Point) -> f64 {
    let across = (a.centre.0 - b.centre.0).abs() / (a.reach.0 + b.reach.0 + room.0);
    let down = (a.centre.1 - b.centre.1).abs() / (a.reach.1 + b.reach.1 + room.1);
    (1.0 - across.max(down)).max(0.0)
}

/// How deeply an edge cuts into an oval round a node: from 0 if it misses, to 1 at the centre.
fn cut(edge: &Curve, &Rectangle { centre, reach }: &Rectangle) -> f64 {
    let scaled =
        |(x, y): Point| ((x - centre.0) / (reach.0 + 0.3), (y - centre.1) / (reach.1 + 0.4));
    let origin = (0.0, 0.0);
    (1.0 - gap(origin, Curve::straight(scaled(edge.a), scaled(edge.b)).nearest(origin))).max(0.0)
}

/// Dear edges are longer, but not by so much that cheap ones are too short to label.
fn links(network: &Network) -> Vec<(usize, usize, f64)> {
    let edges = network.edges.iter().filter(|(from, to, _)| from != to);
    let mean = edges.clone().map(|edge| edge.2 as f64).sum::<f64>() / edges.clone().count() as f64;
    let length = |cost: u64| (cost as f64 / mean.max(1.0)).sqrt().clamp(0.8, 1.45);
    let mut links = Vec::from_iter(edges.map(|&(a, b, cost)| (a.min(b), a.max(b), length(cost))));
    links.sort_by_key(|&(a, b, _)| (a, b));
    links.dedup_by_key(|&mut (a, b, _)| (a, b));
    links
}

fn pairs(nodes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..nodes).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// How far apart each two nodes should be.
fn distances(nodes: usize, links: &[(usize, usize, f64)]) -> Vec<Vec<f64>> {
    let mut table = vec![vec![f64::INFINITY; nodes]; nodes];
    for &(a, b, length) in links {
        (table[a][b], table[b][a]) = (length, length);
    }
    for (via, (a, b)) in (0..nodes).flat_map(|via| pairs(nodes).map(move |pair| (via, pair))) {
        table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
        table[b][a] = table[a][b];
    }
    let apart =
        table.iter().flatten().copied().filter(|length| length.is_finite()).fold(1.0, f64::max);
    table.into_iter().map(|row| row.into_iter().map(|length| length.min(apart)).collect()).collect()
}

/// Scatters the nodes, and then moves each in turn to where the others want it.
fn relax(wanted: &[Vec<f64>], seed: usize) -> Vec<Point> {
    let scatter = |node: usize, by: f64| ((node * node * (seed + 1) + node) as f64 * by).fract();
    let mut points =
        Vec::from_iter((0..wanted.len()).map(|n| (scatter(n, 0.75488), scatter(n, 0.56984))));
    for node in (0..100).flat_map(|_| 0..wanted.len()).filter(|_| wanted.len() > 1) {
        let (here, mut x, mut y, mut weights) = (points[node], 0.0, 0.0, 0.0);
        for (other, &there) in points.iter().enumerate().filter(|&(other, _)| other != node) {
            let (stretch, weight) =
                (wanted[node][other] / gap(here, there), 1.0 / square(wanted[node][other]));
            x += weight * (there.0 + stretch * (here.0 - there.0));
            y += weight * (there.1 + stretch * (here.1 - there.1));
            weights += weight;
        }
        points[node] = (x / weights, y / weights);
    }
    points
}

fn stress(points: &[Point], wanted: &[Vec<f64>]) -> f64 {
    pairs(points.len()).map(|(a, b)| square(gap(points[a], points[b]) / wanted[a][b] - 1.0)).sum()
}

/// Turns a sketch so that its two farthest nodes lie across the page, with the start on the left.
fn lengthwise(points: Vec<Point>, start: Option<usize>) -> Vec<Point> {
    let ends = pairs(points.len()).map(|(a, b)| (points[a], points[b]));
    let Some((a, b)) = ends.max_by(|x, y| gap(x.0, x.1).total_cmp(&gap(y.0, y.1))) else {
        return points;
    };
    let is_backwards = start.is_some_and(|start| gap(points[start], b) < gap(points[start], a));
    let length = if is_backwards { -gap(a, b) } else { gap(a, b) };
    let (cos, sin) = ((b.0 - a.0) / length, (b.1 - a.1) / length);
    points.into_iter().map(|(x, y)| (x * cos + y * sin, y * cos - x * sin)).collect()
}
