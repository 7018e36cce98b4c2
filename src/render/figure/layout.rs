//! Placing a graph's nodes on the page.

use crate::picture::Network;

/// The usual length of an edge. A node is about 1 across.
const EDGE: f64 = 3.9;

/// The least room round the outermost nodes, for their labels and for edges that bend.
const MARGIN: (f64, f64) = (1.6, 1.5);

/// A name is cut to this many letters, each about this wide.
const MAX_NAME: usize = 40;
const LETTER: f64 = 0.29;

pub(super) type Point = (f64, f64);

/// The centre of each node. Distances on the page follow those in the graph as well as they can
/// (stress majorisation), with costs evened out so that no edge is too short to label.
pub(super) fn place(network: &Network) -> Vec<Point> {
    let wanted = distances(network);
    let attempts = (0..if wanted.len() <= 40 { 12 } else { 2 }).map(|seed| relax(&wanted, seed));
    let mut points = attempts
        .min_by(|a, b| stress(a, &wanted).total_cmp(&stress(b, &wanted)))
        .unwrap_or_default();
    // Lay the two nodes that are farthest apart across the page.
    let pairs = pairs(points.len())
        .max_by(|&(a, b), &(c, d)| gap(points[a], points[b]).total_cmp(&gap(points[c], points[d])));
    let (sin, cos) = pairs
        .map_or(0.0, |(a, b)| (points[b].1 - points[a].1).atan2(points[b].0 - points[a].0))
        .sin_cos();
    points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin));
    // Read from left to right.
    let middle = points.iter().map(|point| point.0).sum::<f64>() / points.len() as f64;
    if network.starts.first().is_some_and(|&start| points[start].0 > middle) {
        points.iter_mut().for_each(|point| point.0 = -point.0);
    }
    let left = points.iter().zip(&network.names).map(|(point, name)| point.0 - reach(name));
    let left = left.fold(f64::MAX, f64::min);
    let top = points.iter().map(|point| point.1 - MARGIN.1).fold(f64::MAX, f64::min);
    points.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// The width and the height that hold the nodes and their names.
pub(super) fn extent(points: &[Point], names: &[String]) -> (f64, f64) {
    points.iter().zip(names).fold((0.0, 0.0), |(width, height), (&(x, y), name)| {
        (width.max(x + reach(name)), height.max(y + MARGIN.1))
    })
}

pub(super) fn shortened(name: &str) -> String {
    name.chars().take(MAX_NAME).collect()
}

/// The room that a node needs on each side.
fn reach(name: &str) -> f64 {
    MARGIN.0.max(LETTER * shortened(name).chars().count() as f64 / 2.0)
}

pub(super) fn gap(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1).max(1e-9)
}

fn pairs(nodes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..nodes).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// How far apart each two nodes should be.
fn distances(network: &Network) -> Vec<Vec<f64>> {
    let nodes = network.names.len();
    let mean = network.edges.iter().map(|&(.., cost)| cost as f64).sum::<f64>()
        / network.edges.len().max(1) as f64;
    let mut table = vec![vec![f64::INFINITY; nodes]; nodes];
    for &(a, b, cost) in &network.edges {
        let length = EDGE * (cost as f64 / mean.max(1.0)).sqrt().clamp(0.8, 1.45);
        (table[a][b], table[b][a]) = (length, length);
    }
    for (via, (a, b)) in (0..nodes).flat_map(|via| pairs(nodes).map(move |pair| (via, pair))) {
        table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
        table[b][a] = table[a][b];
    }
    let apart =
        table.iter().flatten().copied().filter(|length| length.is_finite()).fold(EDGE, f64::max);
    table.into_iter().map(|row| row.into_iter().map(|length| length.min(apart)).collect()).collect()
}

fn relax(wanted: &[Vec<f64>], seed: usize) -> Vec<Point> {
    let start =
        |node: usize| ((node * node * (seed + 1)) as f64 * 0.61 + node as f64 * 2.4).sin_cos();
    let mut points: Vec<_> = (0..wanted.len()).map(start).collect();
    for node in (0..200).flat_map(|_| 0..wanted.len()).filter(|_| wanted.len() > 1) {
        let (here, mut x, mut y, mut weights) = (points[node], 0.0, 0.0, 0.0);
        for (other, &there) in points.iter().enumerate().filter(|&(other, _)| other != node) {
            let (stretch, weight) =
                (wanted[node][other] / gap(here, there), wanted[node][other].powi(-2));
            x += weight * (there.0 + stretch * (here.0 - there.0));
            y += weight * (there.1 + stretch * (here.1 - there.1));
            weights += weight;
        }
        points[node] = (x / weights, y / weights);
    }
    points
}

fn stress(points: &[Point], wanted: &[Vec<f64>]) -> f64 {
    pairs(points.len()).map(|(a, b)| (gap(points[a], points[b]) / wanted[a][b] - 1.0).powi(2)).sum()
}
