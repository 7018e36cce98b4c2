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
    let number = |cost: Cost| if cost == DEAD_END { "∞".into() } else { cost_text(cost, unit) };
    let text = |node: usize, g: Option<Cost>| {
        let parts = [("g", g), ("h", h(node))].into_iter();
        Vec::from_iter(parts.filter_map(|(name, cost)| Some(format!("{name} {}", number(cost?)))))
            .join(" · ")
    };
    let at_first = |node: usize| (0, node, text(node, network.starts.contains(&node).then_some(0)));
    let later = panel.trace.costs.iter().map(|&(time, node, g)| (time, node, text(node, Some(g))));
    (0..network.names.len()).map(at_first).chain(later).collect()
}
