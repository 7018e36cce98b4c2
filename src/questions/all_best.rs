//! Every solution of the least cost.

use std::collections::VecDeque;
use std::fmt;
use std::iter::from_fn;

use num_traits::{CheckedAdd, One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use super::about;
use super::graph::{Graph, Keep, Pause};
use super::player::Player;
use crate::problem::Problem;
use crate::run::{Budget, Run, Stop};
use crate::search::{Error, Report, Solution, conclude};
use crate::store::{Edge, Edges, Id, OUTSIDE, slot};

/// All the solutions of the least cost. A solution is a sequence of moves that ends at the first
/// goal that it reaches, so two equally cheap moves between the same states make two.
///
/// ```
/// use statesearch::{Limits, Model, Puzzle, questions::Count};
///
/// // Right or down, across a grid of 3×3 points.
/// let steps = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < 3 && y < 3);
/// let grid = Model::new(Puzzle::new((0, 0), steps, |&at| at == (2, 2)));
///
/// let all = grid.all_best(&Limits::new())?;
/// assert_eq!(all.report.cost(), Some(4));
/// assert_eq!(all.count::<u64>(), Count::Exactly(6));
/// assert_eq!(all.states().len(), 9);
/// assert_eq!(all.solutions().next().unwrap()?.moves.len(), 4);
/// # Ok::<(), statesearch::Error>(())
/// ```
pub struct AllBest<'a, P: Problem> {
    /// How the search ended, with one of the solutions. Unless it is solved, there are none here.
    pub report: Report<P::State, P::Move>,
    problem: &'a P,
    graph: Graph<P::State>,
    on_best: OnBest,
    states: Vec<P::State>,
    budget: Budget,
}

/// A number of solutions, in a type `N` of the caller's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Count<N> {
    /// So many.
    Exactly(N),
    /// More than `N` can hold. `BigUint`, from the `num-bigint` crate, holds any.
    TooMany,
    /// A cycle of free moves lies on a best solution.
    Infinite,
}

impl<N: fmt::Display> fmt::Display for Count<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::TooMany => f.pad("too many"),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

pub(crate) fn all_best<'a, P: Problem>(
    problem: &'a P,
    run: &mut Run<'_, P::State>,
) -> Result<AllBest<'a, P>, Error> {
    let mut graph = Graph::new(run, Keep::Cheapest, true);
    let end = close_best_goals(problem, run, &mut graph);
    let on_best = if let Ok(Some(_)) = end { OnBest::of(graph.edges()) } else { OnBest::default() };
    if end.is_err() {
        run.bound = run.bound.max(Some(graph.search.latest_f));
    }
    let found = end.map(|goal| goal.map(|goal| graph.tree().path_to(goal))).map_err(Into::into);
    let report = conclude(problem, about(run), run, found)?;
    let states = on_best.states.iter().map(|&id| graph.tree().state(id).into_owned()).collect();
    Ok(AllBest { report, problem, graph, on_best, states, budget: run.budget().clone() })
}

/// A* goes on past its first goal, through every state of no greater f. Returns that goal.
fn close_best_goals<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    graph: &mut Graph<P::State>,
) -> Result<Option<Id>, Stop> {
    if problem.is_hopeless() {
        return Ok(None);
    }
    graph.start(problem, run)?;
    let goal = match graph.grow(problem, run, run.max_cost(), u64::MAX)? {
        Pause::Goal(goal) => goal,
        Pause::At(bound) => return run.prove(bound).map(|()| None),
        Pause::End => return Ok(None),
    };
    let least = graph.g(goal);
    loop {
        match graph.grow(problem, run, least, u64::MAX) {
            Ok(Pause::Goal(_)) => {}
            Ok(_) => return Ok(Some(goal)),
            Err(stop) => {
                run.offer(graph.tree().path_to(goal), least);
                return Err(stop);
            }
        }
    }
}

impl<P: Problem> AllBest<'_, P> {
    /// The states that lie on any of the solutions. Of states that are alike, it has one.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.states.iter()
    }

    /// The number of solutions. It takes one addition for each move on any of them, and no limit
    /// stops it.
    pub fn count<N: Clone + Zero + One + CheckedAdd>(&self) -> Count<N> {
        let count = self.on_best.count(self.graph.edges(), None);
        count.expect("with no budget, nothing stops it")
    }

    /// [`AllBest::count`] within what is left of the search's limits. That matters for a type of
    /// unbounded size, since a count can have a million digits.
    pub fn count_within_limits<N: Clone + Zero + One + CheckedAdd>(
        &self,
    ) -> Result<Count<N>, Stop> {
        self.on_best.count(self.graph.edges(), Some(&self.budget))
    }

    /// The solutions, each found when it is asked for. If there are infinitely many, it gives
    /// those that repeat no state.
    pub fn solutions(&self) -> impl Iterator<Item = Result<Solution<P::State, P::Move>, Error>> {
        let mut walk = Walk::new(self.graph.edges(), !self.on_best.states.is_empty());
        let mut player = Player::new(self.problem, &self.graph);
        from_fn(move || Some(player.play(walk.advance()?)))
    }
}

/// The part of a graph that lies on best solutions: all that leads to a goal by its cheapest edges.
#[derive(Default)]
struct OnBest {
    states: Vec<Id>,
    /// By state: how many of its edges lie on best solutions.
    exits: Vec<u32>,
}

impl OnBest {
    fn of(edges: &Edges) -> Self {
        let (mut best, mut next) = (Self::default(), Some(OUTSIDE));
        let mut visited: usize = 0;
        while let Some(id) = next {
            for from in edges.to(id).map(|edge| edge.from).filter(|&from| from != OUTSIDE) {
                best.exits.resize(best.exits.len().max(slot(from) + 1), 0);
                best.exits[slot(from)] += 1;
                best.states.extend((best.exits[slot(from)] == 1).then_some(from));
            }
            next = best.states.get(visited).copied();
            visited += 1;
        }
        best
    }

    /// Counts backwards from the goals. A state's ways are known once all its exits are counted,
    /// and are dropped once they are passed on, so few large numbers exist at a time.
    fn count<N: Clone + Zero + One + CheckedAdd>(
        &self,
        edges: &Edges,
        budget: Option<&Budget>,
    ) -> Result<Count<N>, Stop> {
        if self.states.is_empty() {
            return Ok(Count::Exactly(N::zero()));
        }
        // `None` is a number that has overflowed.
        let mut ways: FxHashMap<Id, Option<N>> = FxHashMap::from_iter([(OUTSIDE, Some(N::one()))]);
        let (mut exits, mut counted) = (self.exits.clone(), 0);
        let mut ready = VecDeque::from([OUTSIDE]);
        while let Some(id) = ready.pop_front() {
            if let Some(budget) = budget.filter(|_| counted % 256 == 255) {
                budget.check()?;
            }
            let own: Option<N> = ways.remove(&id).flatten();
            for Edge { from, .. } in edges.to(id) {
                let sum: &mut Option<N> = ways.entry(from).or_insert(Some(N::zero()));
                *sum = sum.as_ref().zip(own.as_ref()).and_then(|(sum, own)| sum.checked_add(own));
                if from != OUTSIDE {
                    exits[slot(from)] -= 1;
                    ready.extend((exits[slot(from)] == 0).then_some(from));
                }
            }
            counted += usize::from(id != OUTSIDE);
        }
        Ok(match ways.remove(&OUTSIDE).flatten() {
            // The states of a cycle wait for each other.
            _ if counted < self.states.len() => Count::Infinite,
            total => total.map_or(Count::TooMany, Count::Exactly),
        })
    }
}

/// A depth-first walk backwards from the goals, which pauses at each start.
struct Walk<'a> {
    edges: &'a Edges,
    path: Vec<Edge>,
    on_path: FxHashSet<Id>,
    /// The edge to try next at the end of the path. With none, the walk steps back.
    next: Option<Edge>,
}

impl<'a> Walk<'a> {
    fn new(edges: &'a Edges, is_solved: bool) -> Self {
        let next: Option<Edge> = edges.latest_to(OUTSIDE).filter(|_| is_solved);
        Self { edges, path: Vec::new(), on_path: FxHashSet::default(), next }
    }

    fn advance(&mut self) -> Option<&[Edge]> {
        loop {
            match self.next.take() {
                None => {
                    let last: Edge = self.path.pop()?;
                    self.on_path.remove(&last.from);
                    self.next = self.edges.before(&last);
                }
                Some(edge) if !self.on_path.insert(edge.from) => {
                    self.next = self.edges.before(&edge)
                }
                Some(edge) => {
                    self.path.push(edge);
                    if edge.from == OUTSIDE {
                        return Some(&self.path);
                    }
                    self.next = self.edges.latest_to(edge.from);
                }
            }
        }
    }
}
