//! The k cheapest solutions.

use super::graph::{Graph, Keep, Pause};
use super::player::Player;
use super::yen::{Path, cheapest_paths};
use crate::engines::Guarantee;
use crate::problem::{Cost, Problem};
use crate::run::{Run, Stats, Stop};
use crate::search::{Error, Solution, meets_overestimate};

/// The cheapest solutions that repeat no state, with states `S` and moves `M`.
///
/// ```
/// use statesearch::{Limits, Model, Puzzle};
///
/// let puzzle = Puzzle::weighted(1, |&n: &u64| [(n + 1, 2), (n * 3, 3)], |&n| n == 4);
/// let ranking = Model::new(puzzle).top(2, &Limits::new())?;
/// assert_eq!(ranking.solutions[0].states, [1, 3, 4]);
/// assert_eq!(ranking.solutions[1].states, [1, 2, 3, 4]);
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Ranking<S, M> {
    /// The solutions, the cheapest first. After a stop, those whose rank is certain.
    pub solutions: Vec<Solution<S, M>>,
    /// Why there are fewer than were asked for, unless there are no more.
    pub stopped: Option<Stop>,
    /// `LeastCost`, unless one of the solutions shows that the heuristic overestimates.
    pub guarantee: Guarantee,
    /// The name of the heuristic, if one was used and a [`Model`](crate::Model) was asked.
    pub heuristic: Option<&'static str>,
    /// What it took.
    pub stats: Stats,
}

pub(crate) fn top<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    k: usize,
) -> Result<Ranking<P::State, P::Move>, Error> {
    let mut graph = Graph::new(run, Keep::Everything, true);
    let mut certain = Vec::new();
    let stopped = rank(problem, run, &mut graph, k, &mut certain).err();
    let (mut solutions, mut guarantee, stats) =
        (Vec::new(), Guarantee::LeastCost, run.final_stats());
    let mut player = Player::new(problem, &graph);
    for path in &certain {
        let solution = player.play(&path.edges)?;
        if run.trusts_heuristic && meets_overestimate(problem, run, &solution) {
            guarantee = Guarantee::None;
        }
        solutions.push(solution);
    }
    Ok(Ranking { solutions, stopped, guarantee, heuristic: None, stats })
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
    graph.start(problem, run)?;
    let cap = run.max_cost();
    let (mut max_f, mut max_expanded) = (cap, u64::MAX);
    loop {
        // The least that a solution outside the graph can cost.
        let outside: Option<Cost> = match graph.grow(problem, run, max_f, max_expanded)? {
            Pause::Goal(_) if max_expanded < u64::MAX => continue,
            Pause::Goal(first) => Some(graph.g(first)),
            Pause::At(f) => Some(f),
            Pause::End => None,
        };
        let mut paths: Vec<Path> = Vec::new();
        let closed = &graph.search.closed;
        let end = cheapest_paths(
            graph.edges(),
            &closed.costs,
            &closed.tree.parents,
            k,
            run.budget(),
            &mut paths,
        );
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
