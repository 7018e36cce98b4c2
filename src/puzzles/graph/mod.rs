//! A weighted graph with named nodes, such as a road map.

mod builder;
mod counted;
mod edge_list;
mod header;
mod lists;
mod names;
mod random;
mod read;
mod row;
mod statements;

use std::fmt;
use std::sync::{Arc, OnceLock};

use statesearch::board::Position;
use statesearch::capability::{Goals, Indexed, Reversible};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem, Search};

use self::lists::Lists;
use self::names::Names;
pub use self::read::Options;

/// A graph. A state is the number of a node, in the order in which the input names them.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    names: Arc<Names>,
    /// By node: where its edges lead, and what they cost.
    edges: Lists<(u32, Cost)>,
    /// By node: where the edges to it come from.
    sources: Lists<u32>,
    estimates: Vec<Cost>,
    is_goal: Vec<bool>,
    starts: Vec<usize>,
    unit: Cost,
    has_equal_costs: bool,
    overestimates: OnceLock<bool>,
}

/// Following one edge. It prints as `A->B`.
#[derive(Clone)]
pub struct Move {
    names: Arc<Names>,
    ends: [u32; 2],
    cost: Cost,
}

impl Problem for Graph {
    type State = usize;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.iter().copied()
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(Move, usize)) {
        for &(next, cost) in self.edges.of(node) {
            let names: Arc<Names> = Arc::clone(&self.names);
            emit(Move { names, ends: [node as u32, next], cost }, next as usize);
        }
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.is_goal[node]
    }

    fn cost(&self, _: &usize, edge: &Move) -> Cost {
        edge.cost
    }

    fn heuristic(&self, &node: &usize) -> Cost {
        self.estimates[node]
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }

    fn overestimates(&self) -> bool {
        *self.overestimates.get_or_init(|| !self.is_consistent() && !self.is_admissible())
    }

    fn cost_unit(&self) -> Cost {
        self.unit
    }
}

impl Graph {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        // The estimates in a file may be too high, so `auto` does without them.
        Model::new(self)
            .heuristic_name("given")
            .indexed()
            .reversible()
            .parallel()
            .drawn()
            .writable()
            .prefer("dijkstra")
    }

    /// Consistent estimates are admissible, and testing that takes no search.
    fn is_consistent(&self) -> bool {
        self.estimates.iter().enumerate().all(|(node, &h)| {
            let through =
                |&(next, cost): &(u32, Cost)| cost.saturating_add(self.estimates[next as usize]);
            h == 0
                || (!self.is_goal[node]
                    && self.edges.of(node).iter().all(|edge| h <= through(edge)))
        })
    }

    /// Whether no node that can be reached has an estimate above its true cost to a goal.
    fn is_admissible(&self) -> bool {
        Search::new(self).heuristic(&|_| 0).distances_to_goals().is_ok_and(|true_costs| {
            true_costs.stopped.is_none()
                && true_costs.iter().all(|(&node, cost)| self.estimates[node] <= cost)
        })
    }
}

impl Indexed for Graph {
    fn index_len(&self) -> usize {
        self.names.len()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Goals for Graph {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        (0..self.names.len()).filter(|node| self.is_goal(node))
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &node: &usize, mut emit: impl FnMut(usize)) {
        self.sources.of(node).iter().for_each(|&source| emit(source as usize));
    }
}

impl Draw for Graph {
    fn scene(&self) -> Scene {
        let nodes = 0..self.names.len();
        let edges = nodes.clone().flat_map(|from| {
            self.edges.of(from).iter().map(move |&(to, cost)| (from, to as usize, cost))
        });
        let named = nodes.map(|node| (self.names.of(node).to_owned(), self.estimates[node]));
        Scene::network(named, edges, self.starts())
            .mark(Ground::Goal, self.goals().into_iter().filter_map(|goal| self.spot(&goal)))
    }

    fn pieces(&self, node: &usize) -> Vec<Piece> {
        self.spot(node).map(|at| Piece::new(at, at).hero()).into_iter().collect()
    }

    fn spot(&self, &node: &usize) -> Option<Position> {
        Some(Position::new(node, 0))
    }
}

impl Move {
    fn names(&self) -> [&str; 2] {
        self.ends.map(|node| self.names.of(node as usize))
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.names(), self.cost) == (other.names(), other.cost)
    }
}

impl Eq for Move {}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move").field("label", &self.to_string()).field("cost", &self.cost).finish()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = self.names();
        write!(f, "{from}->{to}")
    }
}
