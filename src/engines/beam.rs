//! Beam search: breadth first, but keeping only the most promising states of each layer.

use std::time::Duration;

use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::{Cost, DEAD_END, Problem, UpToSymmetry};
use crate::run::{Budget, Instant, Level, Run, Stop};
use crate::store::{ClosedSet, HashedClosedSet, Id, NO_PARENT, Node};

/// `beam`: searches again and again with a wider beam, until it has proved its best solution
/// the cheapest. Stopped before that, it reports the best so far. It holds one beam's states for
/// each layer.
///
/// ```
/// use statesearch::{Limits, Puzzle, Search, engines::Beam};
///
/// let puzzle = Puzzle::new(0, |&n: &u64| [n + 7, n + 3, n + 1], |&n| n == 1000)
///     .heuristic(|&n| 1000_u64.checked_sub(n).map_or(statesearch::DEAD_END, |rest| rest / 9));
/// let report = Search::new(&puzzle).limits(&Limits::new().max_expanded(300)).solve(&Beam)?;
/// assert!(report.bound <= Some(144) && 144 <= report.best.unwrap().cost);
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Beam;

impl<P: Problem> Engine<P> for Beam {
    fn about(&self) -> About {
        About::of(Algorithm::Beam, Way::Fast)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        widen(problem, run, HashedClosedSet::new)
    }
}

/// A narrow beam can wander for ever. It is given up after this many layers with no state nearer a
/// goal than before, and the next one gets half as many again.
const PATIENCE: u64 = 128;

/// How many states are looked up together.
const BATCH: usize = 128;

pub(super) fn widen<P: Problem, C: ClosedSet<P::State, Entry = Id>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    closed: impl Fn(&Run<'_, P::State>) -> C,
) -> Found<P::State> {
    let mut pass = Pass { width: 1, patience: PATIENCE, ..Pass::default() };
    loop {
        let (mut closed, started) = (closed(run), Instant::now());
        let end = search_at_width(problem, run, &mut closed, &mut pass);
        run.stored(closed.count());
        end?;
        // Any other solution goes through a state that was left out.
        match pass.least_left_out.take() {
            Some(f) => run.prove(f)?,
            None => return Ok(None),
        }
        // If most layers fitted the beam, twice the width would be much the same search again.
        let Layers { full, all } = std::mem::take(&mut pass.layers);
        let growth = if 3 * full < 2 * all { 4.0 } else { 2.0 };
        let growth = last_growth(started.elapsed(), run.budget()).unwrap_or(growth);
        pass.width = (pass.width as f64 * growth).ceil() as usize;
    }
}

/// A search that a timeout cuts short finds nothing. So when the time left is only a few times what
/// the last search `took`, the next is made as wide as will safely fit.
fn last_growth(took: Duration, budget: &Budget) -> Option<f64> {
    let left = budget.limits.timeout?.saturating_sub(budget.started.elapsed());
    let searches_left = left.div_duration_f64(took);
    (1.5..8.0).contains(&searches_left).then_some(0.7 * searches_left)
}

#[derive(Default)]
struct Pass {
    width: usize,
    patience: u64,
    /// The least f among the states that were not expanded.
    least_left_out: Option<Cost>,
    layers: Layers,
}

/// How many layers a pass had, and how many of them filled the beam.
#[derive(Default)]
struct Layers {
    all: u64,
    full: u64,
}

impl Pass {
    #[inline]
    fn leave_out(&mut self, f: Cost) {
        self.least_left_out = Some(self.least_left_out.map_or(f, |least| least.min(f)));
    }
}

/// A successor's f, its h, and its place among the layer's successors. The least is the best.
type Rank = (Cost, Cost, usize);

/// One search at one width. It offers each solution that it finds.
#[inline(never)]
fn search_at_width<P: Problem, C: ClosedSet<P::State, Entry = Id>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
    closed: &mut C,
    pass: &mut Pass,
) -> Result<(), Stop> {
    let mut fresh: Vec<(P::State, Cost, Id)> = Vec::new();
    for start in problem.canonical_starts() {
        fresh.push((start, 0, NO_PARENT));
    }
    let (mut candidates, mut ranks) = (Vec::new(), Vec::<Rank>::new());
    let (mut beam, mut batch) = (Vec::<(Id, Cost)>::new(), Vec::new());
    let (mut depth, mut nearest, mut last_progress) = (0, Cost::MAX, 0);
    loop {
        // Rank what the last expansion gave.
        for (state, g, parent) in fresh.drain(..) {
            let h: Cost = run.heuristic(problem, &state);
            let f: Cost = g.saturating_add(h);
            if h == DEAD_END {
                continue;
            } else if f > run.max_cost() {
                pass.leave_out(f);
            } else if problem.is_goal(&state) {
                offer(run, closed, state, g, parent);
            } else {
                let rest: Cost = problem.objective().left(&state).unwrap_or(h);
                if rest < nearest {
                    (nearest, last_progress) = (rest, depth);
                }
                ranks.push((f, rest, candidates.len()));
                candidates.push(Some((state, g, parent)));
            }
        }

        // Expand the next state of the beam, if it has one.
        if let Some((entry, g)) = beam.pop() {
            let Some((id, state)) = closed.close(entry, g) else { continue };
            run.expand(&state, Level::Depth(depth - 1))?;
            let (way_back, mut generated) = (closed.way_back(id), 0);
            problem.canonical_successors(&state, |step, next| {
                generated += 1;
                if way_back.is_none_or(|parent| next != *closed.state(parent)) {
                    fresh.push((next, g.saturating_add(problem.cost(&state, &step)), id));
                }
            });
            run.generated(generated);
            continue;
        }

        // Otherwise the layer is done. The best of its successors that are new make the next.
        let is_lost: bool = depth - last_progress > pass.patience && pass.least_left_out.is_some();
        let mut rest: &mut [Rank] = &mut ranks;
        while beam.len() < pass.width && !rest.is_empty() && !is_lost {
            let best: &[Rank] = take_best(&mut rest, pass.width - beam.len());
            for chunk in best.chunks(BATCH) {
                for &(.., place) in chunk {
                    if let Some((state, g, parent)) = candidates[place].take() {
                        batch.push(Node { key: closed.key(&state), state, g, parent, cost: 0 });
                    }
                }
                closed.prepare(&mut batch, run.budget())?;
                for node in batch.drain(..) {
                    let g: Cost = node.g;
                    if let Some(entry) = closed.improve(node) {
                        beam.push((entry, g));
                    }
                }
            }
        }
        for &(f, ..) in &*rest {
            pass.leave_out(f);
        }
        if beam.is_empty() {
            pass.patience += if is_lost { pass.patience / 2 } else { 0 };
            return Ok(());
        }
        pass.layers.all += 1;
        pass.layers.full += u64::from(!rest.is_empty());
        beam.reverse();
        ranks.clear();
        candidates.clear();
        depth += 1;
    }
}

/// Splits off the best `count` of `ranks`, in order.
fn take_best<'a>(ranks: &mut &'a mut [Rank], count: usize) -> &'a [Rank] {
    if count < ranks.len() {
        ranks.select_nth_unstable(count);
    }
    let count: usize = count.min(ranks.len());
    let (best, rest) = std::mem::take(ranks).split_at_mut(count);
    best.sort_unstable();
    *ranks = rest;
    best
}

#[cold]
fn offer<S: Clone>(run: &mut Run<'_, S>, closed: &impl ClosedSet<S>, goal: S, g: Cost, parent: Id) {
    let mut path: Vec<S> = closed.path_to(parent);
    path.push(goal);
    run.offer(path, g);
}
