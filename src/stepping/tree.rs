//! The states that a search has reached, each with the way back to a start.

use std::collections::HashMap;
use std::hash::Hash;

use crate::problem::Cost;

/// What a [`Stepper`](crate::Stepper) knows of one state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit<S> {
    /// The state.
    pub state: S,
    /// The cost of the best path to it so far.
    pub g: Cost,
    /// The heuristic's estimate of the cost from here. BFS asks for none, and has 0.
    pub h: Cost,
    /// The number of moves on that path.
    pub depth: u64,
    /// Whether it has been expanded since that path was found.
    pub is_closed: bool,
    /// The number of the state before it. A start has none.
    pub(super) parent: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Tree<S> {
    /// States are numbered by their place here.
    pub visits: Vec<Visit<S>>,
    numbers: HashMap<S, usize>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub fn new() -> Self {
        Self { visits: Vec::new(), numbers: HashMap::new() }
    }

    pub fn find(&self, state: &S) -> Option<usize> {
        self.numbers.get(state).copied()
    }

    /// Records a path to a state under a new number, which it returns.
    pub fn add(&mut self, state: S, parent: Option<usize>, g: Cost, h: Cost) -> usize {
        let (number, depth) = (self.visits.len(), self.depth_below(parent));
        self.numbers.insert(state.clone(), number);
        self.visits.push(Visit { state, g, h, depth, is_closed: false, parent });
        number
    }

    /// Records a path to a state, in place of any other, and returns the state's number.
    pub fn reach(&mut self, state: S, parent: Option<usize>, g: Cost, h: Cost) -> usize {
        let Some(number) = self.find(&state) else { return self.add(state, parent, g, h) };
        let depth = self.depth_below(parent);
        self.visits[number] = Visit { state, g, h, depth, is_closed: false, parent };
        number
    }

    fn depth_below(&self, parent: Option<usize>) -> u64 {
        parent.map_or(0, |parent| self.visits[parent].depth + 1)
    }

    /// Follows the parents back to a start, and turns the list round.
    pub fn path_to(&self, last: usize) -> Vec<S> {
        let mut path: Vec<S> = Vec::new();
        let mut next: Option<usize> = Some(last);
        while let Some(number) = next {
            path.push(self.visits[number].state.clone());
            next = self.visits[number].parent;
        }
        path.reverse();
        path
    }
}
