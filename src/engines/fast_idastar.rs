//! Iterative-deepening A* on one working copy.

use super::{About, Engine, Found, Guarantee};
use crate::capability::InPlace;
use crate::problem::{Cost, DEAD_END};
use crate::run::{Level, Run};

/// `fast-idastar`: IDA* that makes and unmakes moves in place. It finds the least cost in almost
/// no memory, and needs [`InPlace`].
///
/// It does not notice cycles that cost anything, so on an unsolvable problem with such cycles it
/// runs until a limit stops it. [`Problem::is_hopeless`](crate::Problem::is_hopeless) is the cure.
#[derive(Clone, Copy, Debug)]
pub struct FastIdaStar;

impl<P: InPlace> Engine<P> for FastIdaStar {
    fn about(&self) -> About {
        About::ours("fast-idastar", Guarantee::LeastCost).informed()
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let starts: Vec<_> = problem
            .starts()
            .into_iter()
            .map(|start| (run.heuristic(problem, &start), start))
            .collect();
        let mut bound = starts.iter().map(|&(h, _)| h).min().unwrap_or(DEAD_END);
        loop {
            let mut beyond = None;
            for (h, start) in starts.iter().filter(|&&(h, _)| h != DEAD_END) {
                if *h > bound {
                    lower(&mut beyond, *h);
                } else if let Some(path) = probe(problem, run, start, bound, &mut beyond)? {
                    return Ok(Some(path));
                }
            }
            let Some(next_bound) = beyond else { return Ok(None) };
            bound = next_bound;
        }
    }
}

#[inline]
fn lower(least: &mut Option<Cost>, f: Cost) {
    *least = Some(least.unwrap_or(Cost::MAX).min(f));
}

/// An edit within the bound, waiting for its turn.
#[derive(Clone, Copy)]
struct Branch<E> {
    edit: E,
    /// How many edits come before it.
    depth: usize,
    g: Cost,
    h: Cost,
}

/// Searches depth first within `bound`, and leaves the least f that was cut off in `beyond`.
fn probe<P: InPlace>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    start: &P::State,
    bound: Cost,
    beyond: &mut Option<Cost>,
) -> Found<P::State> {
    let mut work = problem.load(start);
    let (mut path, mut waiting) = (Vec::<Branch<P::Edit>>::new(), Vec::new());
    let swapped = run.swapped_heuristic();
    let (mut g, mut h) = (0, 0);
    let mut cut_off = *beyond;
    loop {
        if h == 0 && problem.is_goal(&problem.unload(&work)) {
            return Ok(Some(retrace(problem, &mut work, &path)));
        }
        run.expand_many(1, Level::Priority(bound), || [problem.unload(&work)])?;
        let mut generated = 0;
        problem.edits(
            &work,
            path.last().map(|last| last.edit),
            #[inline(always)]
            |edit, cost, own_h| {
                generated += 1;
                let h = swapped.map_or(own_h, |heuristic| heuristic(&after(problem, &work, edit)));
                let g = Cost::saturating_add(g, cost);
                if g.saturating_add(h) <= bound && h != DEAD_END {
                    waiting.push(Branch { edit, depth: path.len(), g, h });
                } else if h != DEAD_END {
                    lower(&mut cut_off, g.saturating_add(h));
                }
            },
        );
        run.generated(generated);
        loop {
            let Some(branch) = waiting.pop() else {
                *beyond = cut_off;
                return Ok(None);
            };
            while path.len() > branch.depth {
                if let Some(undone) = path.pop() {
                    problem.undo(&mut work, undone.edit);
                }
            }
            let was_free = branch.g == path.last().map_or(0, |last| last.g);
            problem.apply(&mut work, branch.edit);
            path.push(branch);
            (g, h) = (branch.g, branch.h);
            if !was_free || !closes_free_cycle(problem, &work, &path) {
                break;
            }
        }
    }
}

#[cold]
fn after<P: InPlace>(problem: &P, work: &P::Workspace, edit: P::Edit) -> P::State {
    let mut copy = problem.load(&problem.unload(work));
    problem.apply(&mut copy, edit);
    problem.unload(&copy)
}

/// A cycle of free moves never reaches the bound, so it has to be looked for.
#[cold]
fn closes_free_cycle<P: InPlace>(
    problem: &P,
    work: &P::Workspace,
    path: &[Branch<P::Edit>],
) -> bool {
    let state = problem.unload(work);
    let mut copy = problem.load(&state);
    let is_free = |branch: &&Branch<P::Edit>| {
        branch.g == branch.depth.checked_sub(1).map_or(0, |before| path[before].g)
    };
    path.iter().rev().take_while(is_free).any(|branch| {
        problem.undo(&mut copy, branch.edit);
        problem.unload(&copy) == state
    })
}

fn retrace<P: InPlace>(
    problem: &P,
    work: &mut P::Workspace,
    path: &[Branch<P::Edit>],
) -> Vec<P::State> {
    let mut states = vec![problem.unload(work)];
    for branch in path.iter().rev() {
        problem.undo(work, branch.edit);
        states.push(problem.unload(work));
    }
    states.reverse();
    states
}
