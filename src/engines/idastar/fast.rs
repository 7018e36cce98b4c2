//! Iterative-deepening A* on one working copy.

use std::hint::select_unpredictable;

use crate::capability::InPlace;
use crate::engines::parallel_dfs::{Pass, Worker};
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::{Cost, DEAD_END};
use crate::run::{Estimator, Level, Run, Stop};

/// `fast-idastar`: IDA* that makes and unmakes moves in place. It finds the least cost in almost
/// no memory, and needs [`InPlace`].
///
/// It does not notice cycles that cost anything, so on an unsolvable problem with such cycles it
/// runs until a limit stops it. [`Problem::is_hopeless`](crate::Problem::is_hopeless) is the cure.
#[derive(Clone, Copy, Debug)]
pub struct FastIdaStar;

impl<P: InPlace> Engine<P> for FastIdaStar {
    fn about(&self) -> About {
        About::of(Algorithm::IdaStar, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let swapped = run.swapped_heuristic();
        deepen(problem, run, |run, iteration, _| probe(problem, iteration, swapped, run))
    }
}

/// A depth-first search from one start, of the states whose f is within a bound.
pub(in crate::engines) struct Iteration<S> {
    start: S,
    bound: Cost,
}

/// Raises the bound until `probe` finds a solution. `probe` is also told how many expansions the
/// last iteration from that start took.
pub(in crate::engines) fn deepen<'a, P: InPlace>(
    problem: &P,
    run: &mut Run<'a, P::State>,
    mut probe: impl FnMut(
        &mut Run<'a, P::State>,
        &Iteration<P::State>,
        u64,
    ) -> Result<Pass<P::State>, Stop>,
) -> Found<P::State> {
    // Each start has its own next bound, and is searched again when that is the least of them.
    let first = |start| Iteration { bound: run.heuristic(problem, &start), start };
    let mut iterations: Vec<_> =
        problem.starts().into_iter().map(|start| (first(start), 0)).collect();
    while let Some(bound) =
        iterations.iter().map(|(next, _)| next.bound).min().filter(|&f| f != DEAD_END)
    {
        run.prove(bound)?;
        for (iteration, last_size) in iterations.iter_mut().filter(|(next, _)| next.bound == bound)
        {
            let before = run.stats.expanded;
            match probe(run, iteration, *last_size)? {
                Pass::Solved(path) => return Ok(Some(path)),
                Pass::Beyond(f) => (iteration.bound, *last_size) = (f, run.stats.expanded - before),
            }
        }
    }
    Ok(None)
}

/// An edit whose f is within the bound: either on the current path, or still to be tried.
#[derive(Clone, Copy)]
struct Branch<E> {
    edit: E,
    is_free: bool,
    /// How many edits come before it.
    depth: usize,
    g: Cost,
}

/// Makes one iteration, with the `swapped` heuristic if there is one.
pub(in crate::engines) fn probe<P: InPlace>(
    problem: &P,
    &Iteration { ref start, bound }: &Iteration<P::State>,
    swapped: Option<Estimator<'_, P::State>>,
    worker: &mut impl Worker<P::State>,
) -> Result<Pass<P::State>, Stop> {
    let mut work = problem.load(start);
    let (mut path, mut stack, mut stack_len) = (Vec::<Branch<P::Edit>>::new(), Vec::new(), 0);
    let (mut last, mut g, mut next_bound) = (None, 0, DEAD_END);
    let own_mask = if swapped.is_none() { Cost::MAX } else { 0 };
    loop {
        if problem.is_at_goal(&work) {
            return Ok(Pass::Solved(retrace(problem, &mut work, &path)));
        }
        worker.expand(Level::Priority(bound), || problem.unload(&work))?;
        let mut generated = 0;
        problem.edits(
            &work,
            last,
            #[inline(always)]
            |edit, cost, own_h| {
                generated += 1;
                // A swapped heuristic needs the whole state, so h is 0 until the edit has been made.
                let h = own_h & own_mask;
                let g = Cost::saturating_add(g, cost);
                let branch = Branch { edit, is_free: cost == 0, depth: path.len(), g };
                // Every edit is written, but the stack grows only if f is within the bound. That
                // avoids an `if` that the processor would often mispredict.
                match stack.get_mut(stack_len) {
                    Some(spare) => *spare = branch,
                    None => stack.push(branch),
                }
                let f = priority(g, h);
                stack_len += usize::from(f <= bound);
                next_bound = next_bound.min(select_unpredictable(f <= bound, DEAD_END, f));
            },
        );
        worker.generated(generated);
        loop {
            if stack_len == 0 {
                return Ok(Pass::Beyond(next_bound));
            }
            stack_len -= 1;
            let branch = stack[stack_len];
            if !worker.enters(branch.depth + 1) {
                continue;
            }
            for undone in path[branch.depth..].iter().rev() {
                problem.undo(&mut work, undone.edit);
            }
            path.truncate(branch.depth);
            problem.apply(&mut work, branch.edit);
            path.push(branch);
            (last, g) = (Some(branch.edit), branch.g);
            if let Some(heuristic) = swapped {
                let f = priority(g, heuristic(&problem.unload(&work)));
                if f > bound {
                    next_bound = next_bound.min(f);
                    continue;
                }
            }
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

/// Going round a cycle of free moves never raises f, so the bound would not end it.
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
