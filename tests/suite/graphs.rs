//! The one `Problem` type of the engine tests.
//!
//! Each type that is given to a `Model` has every engine compiled for it. So a test states its
//! graph as [`Rules`], which [`AnyGraph`] calls through a trait object.

use std::fmt::Debug;
use std::sync::Arc;

use statesearch::capability::{Goals, InPlace, Indexed, Reversible, Storable};
use statesearch::{Cost, Model, Problem};

/// A graph whose nodes and moves are numbers. The methods are those of `Problem` and the capabilities.
pub trait Rules: Debug + Send + Sync + 'static {
    fn starts(&self) -> Vec<usize>;

    fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize));

    fn is_goal(&self, node: usize) -> bool;

    fn cost(&self, _step: usize) -> Cost {
        1
    }

    fn heuristic(&self, _node: usize) -> Cost {
        0
    }

    fn canonical(&self, node: usize) -> usize {
        node
    }

    fn cost_unit(&self) -> Cost {
        1
    }

    fn has_equal_costs(&self) -> bool {
        false
    }

    fn can_undo_moves(&self) -> bool {
        false
    }

    /// Only a graph that is declared `indexed` needs it. A node is its own index.
    fn index_len(&self) -> usize {
        panic!("{self:?} has no index")
    }

    /// Only a graph that is declared `reversible` needs it.
    fn goals(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        panic!("{self:?} has no list of goals")
    }

    fn predecessors(&self, node: usize, emit: &mut dyn FnMut(usize)) {
        self.successors(node, &mut |_, previous| emit(previous));
    }

    /// These rules as a `Problem`.
    fn graph(self) -> AnyGraph
    where
        Self: Sized,
    {
        AnyGraph(Arc::new(self))
    }
}

#[derive(Clone, Debug)]
pub struct AnyGraph(Arc<dyn Rules>);

impl Problem for AnyGraph {
    type State = usize;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize)) {
        self.0.successors(node, &mut emit);
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn cost(&self, _: &usize, &step: &usize) -> Cost {
        self.0.cost(step)
    }

    fn heuristic(&self, &node: &usize) -> Cost {
        self.0.heuristic(node)
    }

    fn canonical(&self, node: usize) -> usize {
        self.0.canonical(node)
    }

    fn cost_unit(&self) -> Cost {
        self.0.cost_unit()
    }

    fn has_equal_costs(&self) -> bool {
        self.0.has_equal_costs()
    }

    fn can_undo_moves(&self) -> bool {
        self.0.can_undo_moves()
    }
}

impl Indexed for AnyGraph {
    fn index_len(&self) -> usize {
        self.0.index_len()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Goals for AnyGraph {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.0.goals()
    }
}

impl Reversible for AnyGraph {
    fn predecessors(&self, &node: &usize, mut emit: impl FnMut(usize)) {
        self.0.predecessors(node, &mut emit);
    }
}

impl Storable for AnyGraph {}

impl InPlace for AnyGraph {
    type Workspace = usize;
    /// The node before the move, and the node after it.
    type Edit = (usize, usize);

    fn load(&self, &node: &usize) -> usize {
        node
    }

    fn unload(&self, &node: &usize) -> usize {
        node
    }

    fn edits(
        &self,
        &node: &usize,
        _: Option<Self::Edit>,
        mut emit: impl FnMut(Self::Edit, Cost, Cost),
    ) {
        self.0.successors(node, &mut |step, next| {
            emit((node, next), self.0.cost(step), self.0.heuristic(next));
        });
    }

    fn apply(&self, node: &mut usize, (_, after): Self::Edit) {
        *node = after;
    }

    fn undo(&self, node: &mut usize, (before, _): Self::Edit) {
        *node = before;
    }
}

/// A graph as a list of weighted edges. A move is the number of an edge.
#[derive(Clone, Debug, Default)]
pub struct Web {
    pub edges: Vec<(usize, usize, Cost)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    /// One for each node.
    pub estimates: Vec<Cost>,
    pub unit: Cost,
}

impl Web {
    pub fn model(self) -> Model<AnyGraph> {
        Model::new(self.graph()).indexed().reversible().in_place().parallel()
    }
}

impl Rules for Web {
    fn starts(&self) -> Vec<usize> {
        self.starts.clone()
    }

    fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize)) {
        for (number, &(from, to, _)) in self.edges.iter().enumerate() {
            if from == node {
                emit(number, to);
            }
        }
    }

    fn is_goal(&self, node: usize) -> bool {
        self.goals.contains(&node)
    }

    fn cost(&self, edge: usize) -> Cost {
        self.edges[edge].2
    }

    fn heuristic(&self, node: usize) -> Cost {
        self.estimates[node]
    }

    fn cost_unit(&self) -> Cost {
        self.unit.max(1)
    }

    fn index_len(&self) -> usize {
        self.estimates.len()
    }

    fn goals(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        Box::new(self.goals.iter().copied())
    }

    fn predecessors(&self, node: usize, emit: &mut dyn FnMut(usize)) {
        self.edges.iter().filter(|edge| edge.1 == node).for_each(|edge| emit(edge.0));
    }
}

/// A graph that is worked out as it is searched, from node 0, and so may have no end. A move is
/// its cost.
#[derive(Clone, Copy, Debug)]
pub struct Implicit {
    /// Where each move from a node leads, and its cost.
    pub moves: fn(usize) -> Vec<(usize, usize)>,
    pub is_goal: fn(usize) -> bool,
    pub heuristic: fn(usize) -> Cost,
    pub has_equal_costs: bool,
}

impl Implicit {
    pub fn new(moves: fn(usize) -> Vec<(usize, usize)>, is_goal: fn(usize) -> bool) -> Self {
        Self { moves, is_goal, heuristic: |_| 0, has_equal_costs: false }
    }
}

impl Rules for Implicit {
    fn starts(&self) -> Vec<usize> {
        vec![0]
    }

    fn successors(&self, node: usize, emit: &mut dyn FnMut(usize, usize)) {
        (self.moves)(node).into_iter().for_each(|(next, cost)| emit(cost, next));
    }

    fn is_goal(&self, node: usize) -> bool {
        (self.is_goal)(node)
    }

    fn cost(&self, cost: usize) -> Cost {
        cost as Cost
    }

    fn heuristic(&self, node: usize) -> Cost {
        (self.heuristic)(node)
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }
}
