//! Iterative-deepening A* on one working copy.

use std::hint::select_unpredictable;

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
        while bound != DEAD_END {
            let mut beyond = DEAD_END;
            for (h, start) in &starts {
                if *h > bound {
                    beyond = beyond.min(*h);
                } else if let Some(path) = probe(problem, run, start, bound, &mut beyond)? {
                    return Ok(Some(path));
                }
            }
            bound = beyond;
        }
        Ok(None)
    }
}

/// An edit within the bound, waiting for its turn.
#[derive(Clone, Copy)]
struct Branch<E> {
    edit: E,
    is_free: bool,
    /// How many edits come before it.
    depth: usize,
    g: Cost,
}

/// Searches depth first within `bound`, and lowers `beyond` to the least f that was cut off.
fn probe<P: InPlace>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    start: &P::State,
    bound: Cost,
    beyond: &mut Cost,
) -> Found<P::State> {
    let mut work = problem.load(start);
    let (mut path, mut waiting, mut waiting_len) = (Vec::<Branch<P::Edit>>::new(), Vec::new(), 0);
    let (swapped, mut cut_off) = (run.swapped_heuristic(), *beyond);
    let (mut last, mut g) = (None, 0);
    loop {
        if problem.is_at_goal(&work) {
            return Ok(Some(retrace(problem, &mut work, &path)));
        }
        run.expand_many(1, Level::Priority(bound), || [problem.unload(&work)])?;
        let mut generated = 0;
        problem.edits(
            &work,
            last,
            #[inline(always)]
            |edit, cost, own_h| {
                generated += 1;
                let h = swapped.map_or(own_h, |heuristic| heuristic(&after(problem, &work, edit)));
                let g = Cost::saturating_add(g, cost);
                let branch = Branch { edit, is_free: cost == 0, depth: path.len(), g };
                // Writing always and counting sometimes avoids a branch that is hard to guess.
                match waiting.get_mut(waiting_len) {
                    Some(spare) => *spare = branch,
                    None => waiting.push(branch),
                }
                let f = priority(g, h);
                waiting_len += usize::from(f <= bound);
                cut_off = cut_off.min(select_unpredictable(f <= bound, DEAD_END, f));
            },
        );
        run.generated(generated);
        loop {
            if waiting_len == 0 {
                *beyond = cut_off;
                return Ok(None);
            }
            waiting_len -= 1;
            let branch = waiting[waiting_len];
            for undone in path[branch.depth..].iter().rev() {
                problem.undo(&mut work, undone.edit);
            }
            path.truncate(branch.depth);
            problem.apply(&mut work, branch.edit);
            path.push(branch);
            (last, g) = (Some(branch.edit), branch.g);
            if !branch.is_free || !closes_free_cycle(problem, &work, &path) {
                break;
            }
        }
    }
}

/// g + h. Only a dead end gets `DEAD_END`, so a path whose cost overflows is still found.
#[inline(always)]
fn priority(g: Cost, h: Cost) -> Cost {
    match g.checked_add(h) {
        Some(f) if f != DEAD_END => f,
        _ => overflowed(h),
    }
}

#[cold]
fn overflowed(h: Cost) -> Cost {
    h.max(DEAD_END - 1)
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
    path.iter().rev().take_while(|branch| branch.is_free).any(|branch| {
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
