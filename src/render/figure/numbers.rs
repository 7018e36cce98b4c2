//! The g and h under a graph's nodes, as one engine came to know them.

use super::Panel;
use crate::picture::Network;
use crate::problem::{Cost, DEAD_END, cost_text};

/// After this many expansions, this node has this text.
pub(super) type Change = (u64, usize, String);

/// Every change of a node's text, in order. A number that is not known for sure is left out.
pub(super) fn changes(network: &Network, panel: &Panel<'_>, unit: Cost) -> Vec<Change> {
    let h = |node: usize| match panel.heuristic? {
        "given" | "default" => Some(network.estimates[node]),
        "zero" => Some(0),
        _ => None,
    };
    let text = |node: usize, g: Option<Cost>| text(g, h(node), unit);
    let at_first = |node: usize| (0, node, text(node, network.starts.contains(&node).then_some(0)));
    let later = panel.trace.costs.iter().map(|&(time, node, g)| (time, node, text(node, Some(g))));
    (0..network.names.len()).map(at_first).chain(later).collect()
}

/// For each node, a text that is as long as any that it can get.
pub(super) fn longest(network: &Network, unit: Cost) -> impl Iterator<Item = String> {
    // A route leaves each node at most once, at worst by its dearest edge.
    let mut dearest: Vec<Cost> = vec![0; network.names.len()];
    network.edges.iter().for_each(|&(from, _, cost)| dearest[from] = dearest[from].max(cost));
    let most = dearest.into_iter().fold(0, Cost::saturating_add);
    // A third has every decimal place.
    let g = (most - most % unit.max(1)).saturating_add(unit / 3).min(DEAD_END - 1);
    network.estimates.iter().map(move |&h| text(Some(g), Some(h), unit))
}

fn text(g: Option<Cost>, h: Option<Cost>, unit: Cost) -> String {
    let number = |cost: Cost| if cost == DEAD_END { "∞".into() } else { cost_text(cost, unit) };
    let parts = [("g", g), ("h", h)].into_iter();
    Vec::from_iter(parts.filter_map(|(name, cost)| Some(format!("{name} {}", number(cost?)))))
        .join(" · ")
}
