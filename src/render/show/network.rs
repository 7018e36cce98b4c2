//! A graph's nodes and edges as SVG, and the costs that a search learns.

use std::collections::BTreeMap;

use super::layout::gap;
use super::{Trace, escape, short};
use crate::picture::Network;
use crate::problem::{Cost, DEAD_END, cost_text};

pub(super) const RADIUS: f64 = 0.42;

/// How far above a node its name is, and how far below it its numbers.
pub(super) const LABEL_GAP: f64 = 0.78;

/// More edges than this could not be told apart.
const MAX_EDGES: usize = 1000;

/// The edges with their costs, and the nodes with their names.
pub(super) fn markup(
    network: &Network,
    points: &[(f64, f64)],
    is_goal: impl Fn(usize) -> bool,
    unit: Cost,
) -> String {
    let mut cheapest = BTreeMap::new();
    for &(from, to, cost) in &network.edges {
        cheapest
            .entry((from, to))
            .and_modify(|least: &mut Cost| *least = cost.min(*least))
            .or_insert(cost);
    }
    let mut svg = String::new();
    for (&(from, to), &cost) in cheapest.iter().take(MAX_EDGES) {
        let is_two_way = from != to && cheapest.get(&(to, from)) == Some(&cost);
        if !is_two_way || from < to {
            svg += &edge(points[from], points[to], &cost_text(cost, unit), is_two_way);
        }
    }
    for (node, (name, &(x, y))) in network.names.iter().zip(points).enumerate() {
        let (x, y, class) =
            (short(x), short(y), if is_goal(node) { "node is-goal" } else { "node" });
        let name: String = name.chars().take(40).collect();
        svg += &format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{RADIUS}"/>"#);
        svg += &label("name", (x, y - LABEL_GAP), &escape(&name));
    }
    svg
}

/// Text is set large and scaled down, because browsers will not lay out a font of half a pixel.
pub(super) fn label(class: &str, (x, y): (f64, f64), text: &str) -> String {
    format!(
        r#"<text class="label {class}" transform="translate({} {}) scale(.02)">{text}</text>"#,
        short(x),
        short(y)
    )
}

/// A one-way edge has an arrow, and bends so that it clears one that comes back.
fn edge(a: (f64, f64), b: (f64, f64), cost: &str, is_two_way: bool) -> String {
    if a == b {
        let (x, y) = (short(a.0 + RADIUS), short(a.1));
        return format!(r#"<path class="edge" d="M{x} {y}c.9-.7.9.7 0 0"/>"#)
            + &label("cost", (x + 0.9, y), cost);
    }
    let along = ((b.0 - a.0) / gap(a, b), (b.1 - a.1) / gap(a, b));
    let point = |ahead: f64, aside: f64| {
        (a.0 + along.0 * ahead - along.1 * aside, a.1 + along.1 * ahead + along.0 * aside)
    };
    let text =
        |ahead, aside| format!("{} {}", short(point(ahead, aside).0), short(point(ahead, aside).1));
    let (end, middle, bend) =
        (gap(a, b) - RADIUS, gap(a, b) / 2.0, if is_two_way { 0.0 } else { 0.3 });
    let mut path =
        format!("M{}Q{} {}", text(RADIUS, 0.0), text(middle, 2.0 * bend), text(end, 0.0));
    if !is_two_way {
        path +=
            &format!("M{}L{}L{}", text(end - 0.22, 0.24), text(end, 0.0), text(end - 0.3, -0.05));
    }
    format!(r#"<path class="edge" d="{path}"/>"#) + &label("cost", point(middle, bend), cost)
}

/// What is written under a node: its h, and its g once it has one.
pub(super) fn numbers(network: &Network, node: usize, g: Option<Cost>, unit: Cost) -> String {
    let h = network.estimates[node];
    let h = if h == DEAD_END { "∞".into() } else { cost_text(h, unit) };
    g.map_or(format!("h {h}"), |g| format!("g {} · h {h}", cost_text(g, unit)))
}

/// Each time that a cheaper way to a node came into view: the expansion, the node and its new g.
pub(super) fn improvements(network: &Network, trace: &Trace) -> Vec<(usize, usize, Cost)> {
    let mut known = vec![Cost::MAX; network.names.len()];
    let mut events: Vec<_> = network.starts.iter().map(|&start| (0, start, 0)).collect();
    network.starts.iter().for_each(|&start| known[start] = 0);
    for (time, &node) in (1..).zip(&trace.visits) {
        for &(_, to, cost) in network.edges.iter().filter(|edge| edge.0 == node) {
            if known[node].saturating_add(cost) < known[to] && events.len() < 2000 {
                known[to] = known[node] + cost;
                events.push((time, to, known[to]));
            }
        }
    }
    events
}
