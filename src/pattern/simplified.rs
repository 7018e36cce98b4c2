//! Pattern databases from one closure: the problem's own moves, made on states with less detail.

use std::any::Any;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::problem::{Cost, DEAD_END};
use crate::run::{Budget, NewArena, Stop, lock};
use crate::store::{Costs, Edges, Id, Tree};
use crate::traversal::search_backwards;

/// The limits are checked, and other threads get a turn, after this many expansions.
const STRIDE: u64 = 512;

/// Lets the models of a batch use the same tables for [`Model::simplified`](crate::Model::simplified).
/// [`Model::sharing_tables`](crate::Model::sharing_tables) has an example.
#[derive(Default)]
pub struct SharedTables(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl SharedTables {
    /// No tables yet.
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }
}

/// What a table is built from: a problem, with its type erased.
pub(crate) struct Rules<'a, S> {
    pub starts: Vec<S>,
    pub successors: Successors<'a, S>,
    /// The real goals, if they can be listed.
    pub goals: Option<Vec<S>>,
    pub is_goal: &'a dyn Fn(&S) -> bool,
    pub new_arena: Option<NewArena<S>>,
}

type Successors<'a, S> = &'a dyn Fn(&S, &mut dyn FnMut(S, Cost));

/// The distance of a real state in a finished table.
pub(crate) type Lookup<S> = Box<dyn Fn(&S) -> Cost>;

/// One way to simplify states `S`, with its table. It hides that threads can share those states.
pub(crate) trait Simplification<S>: Send + Sync {
    /// Works on the table for at most this many expansions, and returns it if it is finished.
    fn build(
        &self,
        rules: &Rules<'_, S>,
        expansions: u64,
        budget: &Budget,
    ) -> Result<Option<Lookup<S>>, Stop>;

    /// Takes the table with this number from `shared`, or else leaves its own there.
    fn share(&mut self, shared: &SharedTables, number: usize);
}

pub(crate) struct Simplified<S, F> {
    simplify: Arc<F>,
    progress: Arc<Mutex<Progress<S>>>,
}

struct Progress<S> {
    finished: Option<Arc<Table<S>>>,
    graph: Option<Graph<S>>,
}

/// The simpler states that can be reached, as far as they have been expanded.
struct Graph<S> {
    states: Tree<S>,
    edges: Edges,
    expanded: Id,
}

struct Table<S> {
    states: Tree<S>,
    goals: Vec<Id>,
    /// By id: one more than the distance to a goal, or 0 if there is no way to one.
    distances: Costs,
}

impl<S, F> Simplified<S, F> {
    pub fn new(simplify: F) -> Self {
        let progress = Progress { finished: None, graph: None };
        Self { simplify: Arc::new(simplify), progress: Arc::new(Mutex::new(progress)) }
    }
}

impl<S, F> Simplification<S> for Simplified<S, F>
where
    S: Clone + Eq + Hash + Send + Sync + 'static,
    F: Fn(&S) -> S + Send + Sync + 'static,
{
    fn build(
        &self,
        rules: &Rules<'_, S>,
        mut expansions: u64,
        budget: &Budget,
    ) -> Result<Option<Lookup<S>>, Stop> {
        let table = loop {
            budget.check()?;
            let Progress { finished, graph } = &mut *lock(&self.progress);
            if let Some(table) = finished.as_ref().filter(|table| self.serves(table, rules)) {
                break Arc::clone(table);
            } else if expansions == 0 {
                return Ok(None);
            }
            // After a failure the graph is dropped, so that its memory is free for other work.
            let new = || Graph {
                states: Tree::new(rules.new_arena),
                edges: Edges::default(),
                expanded: 0,
            };
            let mut part = graph.take().unwrap_or_else(new);
            self.grow(&mut part, rules, expansions.min(STRIDE), budget)?;
            expansions = expansions.saturating_sub(STRIDE);
            if (part.expanded as usize) < part.states.len() {
                *graph = Some(part);
            } else {
                break Arc::clone(finished.insert(Arc::new(self.finish(part, rules, budget)?)));
            }
        };
        let simplify = Arc::clone(&self.simplify);
        Ok(Some(Box::new(move |state| table.distance(&simplify(state)))))
    }

    fn share(&mut self, shared: &SharedTables, number: usize) {
        let mut tables = lock(&shared.0);
        match tables.get(number).cloned().map(Arc::downcast) {
            Some(Ok(progress)) => self.progress = progress,
            Some(Err(_)) => {}
            None => tables.push(self.progress.clone()),
        }
    }
}

impl<S: Clone + Eq + Hash, F: Fn(&S) -> S> Simplified<S, F> {
    /// Expands some more states, in the order of their discovery.
    fn grow(
        &self,
        graph: &mut Graph<S>,
        rules: &Rules<'_, S>,
        expansions: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Graph { states, edges, expanded } = graph;
        states.make_room(rules.starts.len(), budget)?;
        for start in rules.starts.iter().map(&*self.simplify) {
            states.intern(states.hash_and_prefetch(&start), start);
        }
        let mut batch = Vec::new();
        for _ in 0..expansions {
            if *expanded as usize == states.len() {
                break;
            }
            (rules.successors)(&states.state(*expanded), &mut |next, cost| {
                let next = (self.simplify)(&next);
                batch.push((states.hash_and_prefetch(&next), next, cost));
            });
            states.make_room(batch.len(), budget)?;
            edges.reserve(batch.len())?;
            for (key, next, cost) in batch.drain(..) {
                edges.add(*expanded, states.intern(key, next).0, cost);
            }
            *expanded += 1;
        }
        Ok(())
    }

    fn finish(
        &self,
        graph: Graph<S>,
        rules: &Rules<'_, S>,
        budget: &Budget,
    ) -> Result<Table<S>, Stop> {
        let (goals, mut distances) = (self.goals(&graph.states, rules), Costs::default());
        (0..graph.states.len()).for_each(|_| distances.push(0));
        let mut record = |id, distance: Cost, _| distances.set(id, distance.saturating_add(1));
        search_backwards(&graph.edges, &goals, &|edge| Some(edge.cost), budget, &mut record)?;
        Ok(Table { states: graph.states, goals, distances })
    }

    /// The ids of the simpler goals, in order.
    fn goals(&self, states: &Tree<S>, rules: &Rules<'_, S>) -> Vec<Id> {
        let mut ids: Vec<Id> = match &rules.goals {
            Some(goals) => {
                goals.iter().filter_map(|goal| states.find(&(self.simplify)(goal))).collect()
            }
            None => {
                (0..states.len() as Id).filter(|&id| (rules.is_goal)(&states.state(id))).collect()
            }
        };
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Whether a table that may be from another instance holds these starts, and has these goals.
    fn serves(&self, table: &Table<S>, rules: &Rules<'_, S>) -> bool {
        rules.starts.iter().all(|start| table.states.find(&(self.simplify)(start)).is_some())
            && table.goals == self.goals(&table.states, rules)
    }
}

impl<S: Clone + Eq + Hash> Table<S> {
    fn distance(&self, simpler: &S) -> Cost {
        // With no goal at all, it is likelier that the goal test cannot tell simpler states than that
        // there is no solution. Then the table says nothing.
        match self.states.find(simpler).filter(|_| !self.goals.is_empty()) {
            Some(id) => self.distances.get(id).checked_sub(1).unwrap_or(DEAD_END),
            None => 0,
        }
    }
}
