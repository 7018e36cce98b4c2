//! Yen's algorithm: the cheapest paths of a graph that repeat no state.
//!
//! It runs backwards, from the goals, because then each state's g is a heuristic that is nearly
//! exact. The edges into a state are ranked by the least cost of a path that ends with them. A path
//! is then a series of decisions, each to *take* one edge or to *pass* on to the next in rank. So
//! every decision has one alternative, however many edges a state has.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::problem::{Cost, DEAD_END, Puzzle};
use crate::run::{Budget, Run, Stop};
use crate::store::{ClosedSet, Costs, Edge, Edges, HashedClosedSet, Id, OUTSIDE};
use crate::traversal::{BestFirst, Order};

/// A solution as its edges, from the one that marks its goal back to the one that marks its start.
pub(super) struct Path {
    pub cost: Cost,
    pub edges: Vec<Edge>,
}

/// A decision that is yet to be made: a state, and the rank of one of the edges into it.
/// `None` is the end of a path.
type Decision = Option<(Id, usize)>;

const FIRST: Decision = Some((OUTSIDE, 0));

/// A path that has been found.
#[derive(Default)]
struct Found {
    decisions: Vec<Decision>,
    /// For each of its states, the place of the first decision there.
    places: FxHashMap<Id, usize>,
    /// For some states, the least such place on the search tree's path from there to a start.
    least_places: FxHashMap<Id, usize>,
}

/// The paths that make the first `kept` decisions of a path that has been found, and then go on with
/// `spur`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Family {
    /// The cost of its cheapest path if it has been searched, and until then a bound on that.
    cost: Cost,
    /// Searched families go first on a tie, since they need no more work.
    is_unsearched: bool,
    kept: Reverse<usize>,
    found: usize,
    /// What the decisions before `spur` cost.
    paid: Cost,
    /// One decision. Once searched, all those up to where the search tree's own path takes over.
    spur: Vec<Decision>,
}

/// The graph, as decisions.
struct Ranked<'a> {
    edges: &'a Edges,
    g: &'a Costs,
    parents: &'a [Id],
    /// The edges into each state that has been come to, in order of rank.
    ranked: RefCell<FxHashMap<Id, Rc<[Edge]>>>,
}

/// Adds up to `k` paths to `paths`, the cheapest first. `g` and `parents` are the search tree's.
pub(super) fn cheapest_paths(
    edges: &Edges,
    g: &Costs,
    parents: &[Id],
    k: usize,
    budget: &Budget,
    paths: &mut Vec<Path>,
) -> Result<(), Stop> {
    let graph = Ranked { edges, g, parents, ranked: RefCell::default() };
    let unsearched = |found: usize, kept: usize, paid: Cost, next: Decision| {
        let (cost, kept) = (paid.saturating_add(graph.estimate(next)), Reverse(kept));
        Reverse(Family { cost, is_unsearched: true, kept, found, paid, spur: vec![next] })
    };
    let mut families = BinaryHeap::from_iter(graph.edge(FIRST).map(|_| unsearched(0, 0, 0, FIRST)));
    let (mut found, run) = (vec![Found::default()], &mut Run::uncounted(budget));
    while let Some(Reverse(family)) = families.pop().filter(|_| paths.len() < k) {
        let Family { kept: Reverse(kept), paid, .. } = family;
        if family.is_unsearched {
            if let Some((rest, spur)) =
                graph.spur(&mut found[family.found], kept, family.spur[0], run)?
            {
                let cost = paid.saturating_add(rest);
                families.push(Reverse(Family { cost, is_unsearched: false, spur, ..family }));
            }
            continue;
        }
        budget.check()?;
        let mut decisions = [&found[family.found].decisions[..kept], &family.spur].concat();
        while let Some(edge) = graph.edge(decisions[decisions.len() - 1]) {
            decisions.push(after(edge));
        }
        // The rest of the family splits up by where each member first decides otherwise.
        let (mut path, mut places, mut paid) = (Vec::new(), FxHashMap::default(), 0);
        for (place, pair) in decisions.windows(2).enumerate() {
            for (next, cost) in graph.options(pair[0]).filter(|&(next, _)| next != pair[1]) {
                let paid = cost.saturating_add(paid);
                families.extend(
                    (place >= kept).then(|| unsearched(found.len(), place + 1, paid, next)),
                );
            }
            if let Some(edge) = graph.edge(pair[0]).filter(|&edge| after(edge) == pair[1]) {
                paid = edge.cost.saturating_add(paid);
                places.insert(edge.from, place + 1);
                path.push(edge);
            }
        }
        paths.push(Path { cost: family.cost, edges: path });
        found.push(Found { decisions, places, ..Found::default() });
    }
    Ok(())
}

/// The decision that follows the taking of an edge.
fn after(edge: Edge) -> Decision {
    (edge.from != OUTSIDE).then_some((edge.from, 0))
}

impl Ranked<'_> {
    /// The edge that a decision is about, unless the state has no more.
    fn edge(&self, decision: Decision) -> Option<Edge> {
        let (id, rank) = decision?;
        let in_order = || {
            let mut edges = Vec::from_iter(self.edges.to(id));
            // The search tree's edge wins a tie, so that always taking the first leads to a start.
            let parent = self.parents.get(id as usize).copied();
            edges.sort_by_key(|&edge| (self.least_cost(edge), Some(edge.from) != parent));
            edges.into()
        };
        self.ranked.borrow_mut().entry(id).or_insert_with(in_order).get(rank).copied()
    }

    /// The least cost of a path from a start that ends with `edge`.
    fn least_cost(&self, edge: Edge) -> Cost {
        let g = if edge.from == OUTSIDE { 0 } else { self.g.get(edge.from) };
        // A cost that overflows is still a path.
        g.saturating_add(edge.cost).min(DEAD_END - 1)
    }

    /// The least cost from a decision to the end, if states may be repeated.
    fn estimate(&self, decision: Decision) -> Cost {
        self.edge(decision).map_or(0, |edge| self.least_cost(edge))
    }

    /// Taking the edge, and passing it over if there is another, each with its cost.
    fn options(&self, decision: Decision) -> impl Iterator<Item = (Decision, Cost)> + use<> {
        let take = self.edge(decision).map(|edge| (after(edge), edge.cost));
        let next = decision.map(|(id, rank)| (id, rank + 1));
        take.into_iter().chain(self.edge(next).map(|_| (next, 0)))
    }

    /// The cheapest way on from `first` that avoids the states of the first `kept` decisions of
    /// `found`, with its cost. It is an A* that ends where the search tree's own path avoids them too.
    fn spur(
        &self,
        found: &mut Found,
        kept: usize,
        first: Decision,
        run: &mut Run<'_, Decision>,
    ) -> Result<Option<(Cost, Vec<Decision>)>, Stop> {
        let graph = Puzzle::weighted(first, |&decision| self.options(decision), |_| false)
            .heuristic(|&decision| self.estimate(decision));
        let mut search = BestFirst::new(run, HashedClosedSet::new(run), Order::AStar);
        search.start(&graph, run)?;
        while let Some(current) = search.pop(&graph, run)? {
            match current.state {
                Some((id, 0)) if found.places.get(&id).is_some_and(|&place| place < kept) => {}
                Some((id, rank)) if rank > 0 || self.least_place(found, id) < kept => {
                    search.expand(&graph, run, &current)?;
                }
                _ => return Ok(Some((current.f, search.closed.path_to(current.id)))),
            }
        }
        Ok(None)
    }

    /// The least place in `found` of any state that is met by always taking the first edge from `id`.
    fn least_place(&self, found: &mut Found, id: Id) -> usize {
        let (mut unknown, mut next) = (Vec::new(), Some((id, 0)));
        while let Some((id, _)) = next.filter(|(id, _)| !found.least_places.contains_key(id)) {
            unknown.push(id);
            next = self.edge(next).and_then(after);
        }
        let mut least = next.map_or(usize::MAX, |(id, _)| found.least_places[&id]);
        for id in unknown.into_iter().rev() {
            least = least.min(found.places.get(&id).copied().unwrap_or(usize::MAX));
            found.least_places.insert(id, least);
        }
        least
    }
}
