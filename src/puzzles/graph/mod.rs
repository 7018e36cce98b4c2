//! A weighted graph with named nodes, such as a road map.

mod read;

use std::fmt;
use std::sync::Arc;

use crate::board::Position;
use crate::capability::{Goals, Indexed, Reversible};
use crate::picture::{Draw, Ground, Network, Piece, Scene};
use crate::{Cost, Model, Problem};

/// A graph. A state is the number of a node, in the order in which the input names them.
#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Node>,
    starts: Vec<usize>,
    unit: Cost,
}

#[derive(Clone, Debug, Default)]
struct Node {
    name: String,
    estimate: Cost,
    is_goal: bool,
    edges: Vec<(Move, usize)>,
    sources: Vec<usize>,
}

/// Following one edge. It prints as `A->B`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    label: Arc<str>,
    cost: Cost,
}

impl Problem for Graph {
    type State = usize;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.iter().copied()
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(Move, usize)) {
        for (edge, next) in &self.nodes[node].edges {
            emit(edge.clone(), *next);
        }
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.nodes[node].is_goal
    }

    fn cost(&self, _: &usize, edge: &Move) -> Cost {
        edge.cost
    }

    fn heuristic(&self, &node: &usize) -> Cost {
        self.nodes[node].estimate
    }

    fn has_equal_costs(&self) -> bool {
        let mut costs = self.edges().map(|(.., cost)| cost);
        costs.next().is_none_or(|first| costs.all(|cost| cost == first))
    }

    fn cost_unit(&self) -> Cost {
        self.unit
    }
}

impl Graph {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        // Nothing vouches for the estimates in a file, so `auto` does without them.
        Model::new(self)
            .heuristic_name("given")
            .indexed()
            .reversible()
            .parallel()
            .drawn()
            .prefer("dijkstra")
    }

    /// A start or a goal that no edge touches, which is most likely a misspelt name.
    #[cfg(feature = "cli")]
    pub(crate) fn stray_end(&self) -> Option<&str> {
        let starts = self.starts.iter().map(|&start| &self.nodes[start]);
        if starts.clone().any(|start| start.is_goal) {
            return None;
        }
        let mut ends = starts.chain(self.nodes.iter().filter(|node| node.is_goal));
        ends.find(|node| node.edges.is_empty() && node.sources.is_empty()).map(|node| &*node.name)
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, Cost)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.flat_map(|(from, node)| {
            node.edges.iter().map(move |(edge, to)| (from, *to, edge.cost))
        })
    }
}

impl Indexed for Graph {
    fn index_len(&self) -> usize {
        self.nodes.len()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Goals for Graph {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        (0..self.nodes.len()).filter(|node| self.is_goal(node))
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &node: &usize, emit: impl FnMut(usize)) {
        self.nodes[node].sources.iter().copied().for_each(emit);
    }
}

impl Draw for Graph {
    fn scene(&self) -> Scene {
        let ground =
            |at: Position| if self.is_goal(&at.row) { Ground::Goal } else { Ground::Floor };
        let mut scene = Scene::new(self.nodes.len(), 1, ground);
        scene.network = Some(Network {
            names: self.nodes.iter().map(|node| node.name.clone()).collect(),
            estimates: self.nodes.iter().map(|node| node.estimate).collect(),
            starts: self.starts.clone(),
            edges: self.edges().collect(),
        });
        scene
    }

    fn pieces(&self, node: &usize) -> Vec<Piece> {
        self.spot(node).map(|at| Piece::new(at, at).hero()).into_iter().collect()
    }

    fn spot(&self, &node: &usize) -> Option<Position> {
        Some(Position::new(node, 0))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
