//! The g and h under a graph's nodes, as one engine came to know them.

use super::Panel;
use super::network::Roads;
use crate::problem::{Cost, DEAD_END, cost_text};

/// Keeps a page small however often an engine reopens nodes.
const MAX_CHANGES: usize = 2000;

/// From the expansion of this number on, this node has this text.
pub(super) type Change = (u64, usize, String);

/// Which of the routes to a node an engine keeps.
#[derive(PartialEq)]
enum Keeps {
    First,
    Cheapest,
}

/// An observer sees expansions, and not g. For these engines one follows from the other.
fn keeps(engine: &str) -> Option<Keeps> {
    match engine {
        "bfs" | "fast-bfs" | "dense-bfs" | "greedy" => Some(Keeps::First),
        "dijkstra" | "astar" | "fast-astar" | "dense-astar" | "weighted-astar" => {
            Some(Keeps::Cheapest)
        }
        _ => None,
    }
}

/// Every change of a node's text, in order. A number that is not known for sure is left out.
pub(super) fn changes(roads: &Roads<'_>, panel: &Panel<'_>, unit: Cost) -> Vec<Change> {
    let h = |node: usize| match panel.heuristic? {
        "given" | "default" => Some(roads.network.estimates[node]),
        "zero" => Some(0),
        _ => None,
    };
    let number = |cost: Cost| if cost == DEAD_END { "∞".into() } else { cost_text(cost, unit) };
    let text = |node: usize, g: Option<Cost>| {
        let parts = [("g", g), ("h", h(node))].into_iter();
        Vec::from_iter(parts.filter_map(|(name, cost)| Some(format!("{name} {}", number(cost?)))))
            .join(" · ")
    };
    let unreached = (0..roads.points.len()).map(|node| (0, node, text(node, None)));
    let reached = while_searching(roads, panel).into_iter().chain(along_route(roads, panel));
    unreached.chain(reached.map(|(time, node, g)| (time, node, text(node, Some(g))))).collect()
}

fn while_searching(roads: &Roads<'_>, panel: &Panel<'_>) -> Vec<(u64, usize, Cost)> {
    let mut known: Vec<Option<Cost>> = vec![None; roads.points.len()];
    let mut events = Vec::new();
    for &start in &roads.network.starts {
        known[start] = Some(0);
        events.push((0, start, 0));
    }
    let Some(keeps) = keeps(panel.engine) else { return events };
    for (time, &node) in (1..).zip(&panel.trace.visits) {
        let Some(here) = known[node] else { continue };
        for (&(_, to), &cost) in roads.costs.range((node, 0)..(node + 1, 0)) {
            let g = here.saturating_add(cost);
            let is_kept = known[to].is_none_or(|old| keeps == Keeps::Cheapest && g < old);
            if is_kept && events.len() < MAX_CHANGES {
                known[to] = Some(g);
                events.push((time, to, g));
            }
        }
    }
    events
}

/// When any engine has finished, the nodes of its solution have the cost of that solution so far.
fn along_route(roads: &Roads<'_>, panel: &Panel<'_>) -> Vec<(u64, usize, Cost)> {
    let route = if panel.playback.is_sampled { &[][..] } else { &panel.playback.route };
    let mut g: Cost = 0;
    let reach = |(from, to): (usize, usize)| {
        g = g.saturating_add(*roads.costs.get(&(from, to))?);
        Some((panel.trace.expanded, to, g))
    };
    route.windows(2).map(|pair| (pair[0].row, pair[1].row)).map_while(reach).collect()
}
