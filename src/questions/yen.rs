//! Yen's algorithm: the cheapest paths of a graph that repeat no state.
//!
//! It runs backwards, from the goals. Then each state's g is a heuristic that is nearly exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Node;
use crate::problem::Cost;
use crate::run::{Budget, Stop};
use crate::store::{Edge, Edges, Id, OUTSIDE};

/// A solution as its edges, from the one that marks its goal back to the one that marks its start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path {
    pub cost: Cost,
    pub edges: Rc<[Edge]>,
}

/// The paths that begin with the first `kept` edges of `path`, and then take none of `banned`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Family {
    /// Its cost is that of the family's cheapest if `is_searched`, and otherwise a bound on it.
    cost: Cost,
    /// Searched families go first on a tie, since they need no more work.
    is_unsearched: bool,
    kept: Reverse<usize>,
    banned: Vec<Edge>,
    path: Rc<[Edge]>,
}

/// Adds up to `k` paths to `found`, the cheapest first.
pub(super) fn cheapest_paths(
    edges: &Edges,
    nodes: &[Node],
    k: usize,
    budget: &Budget,
    found: &mut Vec<Path>,
) -> Result<(), Stop> {
    // The least that a path can cost from where it takes `edge`.
    let onwards = |edge: Edge| {
        edge.cost.saturating_add(nodes.get(edge.from as usize).map_or(0, |node| node.g))
    };
    let all = Family {
        cost: 0,
        is_unsearched: true,
        kept: Reverse(0),
        banned: Vec::new(),
        path: Rc::from([]),
    };
    let mut families: BinaryHeap<Reverse<Family>> = BinaryHeap::from([Reverse(all)]);
    while let Some(Reverse(family)) = families.pop().filter(|_| found.len() < k) {
        budget.check()?;
        if family.is_unsearched {
            let root: &[Edge] = &family.path[..family.kept.0];
            if let Some(Path { cost, edges }) = spur(edges, &onwards, root, &family.banned, budget)?
            {
                families.push(Reverse(Family {
                    cost,
                    is_unsearched: false,
                    path: edges,
                    ..family
                }));
            }
            continue;
        }
        // The rest of the family splits up by where each member first leaves this path.
        let Family { cost, kept: Reverse(kept), mut banned, path, .. } = family;
        let mut so_far: Cost = total(&path[..kept]);
        for (place, &edge) in path.iter().enumerate().skip(kept) {
            banned.push(edge);
            let banned: Vec<Edge> = std::mem::take(&mut banned);
            let others = edges.to(edge.to).filter(|other| !banned.contains(other));
            if let Some(least) = others.map(onwards).min() {
                let cost: Cost = so_far.saturating_add(least).max(cost);
                let (kept, path) = (Reverse(place), Rc::clone(&path));
                families.push(Reverse(Family { cost, is_unsearched: true, kept, banned, path }));
            }
            so_far = so_far.saturating_add(edge.cost);
        }
        found.push(Path { cost, edges: path });
    }
    Ok(())
}

/// The cheapest way to go on from `root` to a start, by A*.
fn spur(
    edges: &Edges,
    onwards: &dyn Fn(Edge) -> Cost,
    root: &[Edge],
    banned: &[Edge],
    budget: &Budget,
) -> Result<Option<Path>, Stop> {
    let on_root: FxHashSet<Id> = root.iter().map(|edge| edge.from).collect();
    let end: Id = root.last().map_or(OUTSIDE, |edge| edge.from);
    let mut closed: FxHashMap<Id, Edge> = FxHashMap::default();
    // The least f first, and then the newest, which heads straight for a start.
    let mut open: BinaryHeap<(Reverse<Cost>, usize, Cost, Edge)> = BinaryHeap::new();
    let (mut id, mut g) = (end, 0);
    loop {
        for edge in
            edges.to(id).filter(|edge| !on_root.contains(&edge.from) && !banned.contains(edge))
        {
            let f: Cost = onwards(edge).saturating_add(g);
            open.push((Reverse(f), closed.len(), edge.cost.saturating_add(g), edge));
        }
        let mut entries = std::iter::from_fn(|| open.pop());
        let Some((_, _, cost, edge)) = entries.find(|entry| !closed.contains_key(&entry.3.from))
        else {
            return Ok(None);
        };
        if edge.from == OUTSIDE {
            let towards_root = |edge: &Edge| (edge.to != end).then(|| closed[&edge.to]);
            let mut rest: Vec<Edge> = std::iter::successors(Some(edge), towards_root).collect();
            rest.reverse();
            let edges: Rc<[Edge]> = [root, &rest].concat().into();
            return Ok(Some(Path { cost: total(&edges), edges }));
        }
        closed.insert(edge.from, edge);
        if closed.len().is_multiple_of(1 << 14) {
            budget.check()?;
        }
        (id, g) = (edge.from, cost);
    }
}

fn total(edges: &[Edge]) -> Cost {
    edges.iter().fold(0, |total, edge| edge.cost.saturating_add(total))
}
