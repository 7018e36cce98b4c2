//! The k cheapest solutions.

use super::graph::{Graph, Keep, Pause};
use super::yen::{Path, cheapest_paths};
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stats, Stop};
use crate::search::{Error, Search, Solution};

/// The cheapest solutions that repeat no state, with states `S` and moves `M`.
///
/// ```
/// use statesearch::{Puzzle, Search};
///
/// let puzzle = Puzzle::weighted(1, |&n: &u64| [(n + 1, 2), (n * 3, 3)], |&n| n == 4);
/// let ranking = Search::new(&puzzle).top(2)?;
/// assert_eq!(ranking.solutions[0].states, [1, 3, 4]);
/// assert_eq!(ranking.solutions[1].states, [1, 2, 3, 4]);
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking<S, M> {
    /// The solutions, the cheapest first. After a stop, those whose rank is certain.
    pub solutions: Vec<Solution<S, M>>,
    /// Why there are fewer than were asked for, unless there are no more.
    pub stopped: Option<Stop>,
    /// What it took.
    pub stats: Stats,
}

impl<S, M> Ranking<S, M> {
    /// A report for each solution. A last one has none if there are none, or it was stopped.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn into_reports(self, is_profit: bool) -> Vec<crate::Report<S, M>> {
        use crate::{Outcome, Report};
        let is_unsolvable: bool = self.solutions.is_empty();
        let last =
            self.stopped.map(Outcome::Stopped).or(is_unsolvable.then_some(Outcome::Unsolvable));
        let outcomes = self.solutions.into_iter().map(Outcome::Solved).chain(last);
        let report =
            |outcome| Report { is_profit, ..Report::new(super::graph::ABOUT, outcome, self.stats) };
        outcomes.map(report).collect()
    }
}

impl<P: Problem> Search<'_, P> {
    /// The `k` cheapest solutions that repeat no state. It uses the heuristic, and visits no more
    /// than about twice the states that could lie on one of them.
    pub fn top(self, k: usize) -> Result<Ranking<P::State, P::Move>, Error> {
        let (problem, mut run) = (self.problem, self.start()?);
        let mut graph: Graph<P::State> = Graph::new(problem, Keep::Everything, true);
        let mut certain: Vec<Path> = Vec::new();
        let stopped: Option<Stop> = rank(problem, &mut run, &mut graph, k, &mut certain).err();
        let mut solutions: Vec<Solution<P::State, P::Move>> = Vec::new();
        for path in &certain {
            solutions.push(graph.play(problem, &path.edges)?);
        }
        Ok(Ranking { solutions, stopped, stats: run.final_stats() })
    }
}

/// Grows the graph and ranks its paths, in turn, until nothing outside it could be among the best.
fn rank<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    graph: &mut Graph<P::State>,
    k: usize,
    certain: &mut Vec<Path>,
) -> Result<(), Stop> {
    if k == 0 || problem.is_hopeless() {
        return Ok(());
    }
    let cap: Cost = run.max_cost();
    let (mut max_f, mut max_expanded) = (cap, u64::MAX);
    loop {
        // The least that a solution outside the graph can cost.
        let outside: Option<Cost> = match graph.grow(problem, run, max_f, max_expanded)? {
            Pause::Goal(_) if max_expanded < u64::MAX => continue,
            Pause::Goal(first) => Some(graph.nodes[first as usize].g),
            Pause::At(f) => Some(f),
            Pause::End => None,
        };
        let mut paths: Vec<Path> = Vec::new();
        let end = cheapest_paths(&graph.edges, &graph.nodes, k, run.budget(), &mut paths);
        max_f = paths.get(k - 1).map_or(cap, |last| last.cost.saturating_sub(1).min(cap));
        max_expanded = 2 * run.stats.expanded + 16;
        let is_cut: bool = paths.iter().any(|path| path.cost > cap);
        keep_certain(paths, cap.min(outside.unwrap_or(Cost::MAX)), certain);
        end?;
        match outside {
            _ if certain.len() == k => return Ok(()),
            Some(outside) if outside <= cap => {}
            None if !is_cut => return Ok(()),
            _ => return Err(Stop::MaxCost),
        }
    }
}

/// Takes the `paths` that cost no more than `most`, if there are more of them than before.
fn keep_certain(mut paths: Vec<Path>, most: Cost, certain: &mut Vec<Path>) {
    paths.retain(|path| path.cost <= most);
    if paths.len() > certain.len() {
        *certain = paths;
    }
}
