//! Breadth-first search that marks states in an array.

use crate::capability::Indexed;
use crate::engines::{About, Aim, Algorithm, Engine, Found, Way};
use crate::problem::UpToSymmetry;
use crate::run::{Halt, Level, Run};
use crate::store::{Id, NO_PARENT, OUT_OF_RANGE, dense_lacks, path_to, reserve_huge};

/// `dense-bfs`: BFS that marks states in an array. It finds the fewest moves, and needs
/// [`Indexed`]. Exploring holds only a bit for each index, and the frontier.
#[derive(Clone, Copy, Debug)]
pub struct DenseBfs;

impl<P: Indexed> Engine<P> for DenseBfs {
    fn about(&self) -> About {
        About::of(Algorithm::Bfs, Way::Dense)
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        dense_lacks(problem)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        match run.aim {
            Aim::Solve => solve(problem, run),
            Aim::Explore => explore(problem, run).map(|()| None),
        }
    }
}

fn solve<P: Indexed>(problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
    let mut search = DenseSearch::new(problem, run, NO_PARENT)?;
    let (mut tested, mut progress) = (0, Ok(()));
    let goal = loop {
        let Cursor { head, tail, .. } = search.cursor;
        run.stored(tail);
        let goal = (tested..tail).find(|&place| problem.is_goal(&search.queue[place].0));
        if goal.is_some() || progress.map(|()| head == tail)? {
            break goal;
        }
        tested = tail;
        // Every state up to the layer that is being expanded has been tested.
        run.prove_moves(search.cursor.layers)?;
        // Short chunks at first, so that a small search does not overshoot its goal.
        progress = search.advance(run, (head / 32 + 1).min(CHUNK), |place| place as Id);
    };
    Ok(goal.map(|goal| path_to(goal as Id, |id| search.queue[id].clone())))
}

/// Exploring needs no parents, and forgets the states that it has expanded.
fn explore<P: Indexed>(problem: &P, run: &mut Run<'_, P::State>) -> Result<(), Halt> {
    let (mut search, mut forgotten) = (DenseSearch::new(problem, run, ())?, 0);
    while search.cursor.head < search.cursor.tail {
        run.stored(forgotten + search.cursor.tail);
        search.advance(run, CHUNK, |_| ())?;
        forgotten += search.forget_expanded();
    }
    run.stored(forgotten + search.cursor.tail);
    Ok(())
}

/// How many states are expanded before the new ones are tested, and the queue is given more room.
const CHUNK: usize = 256;

/// Up to this many indices a byte each stays in cache, and is quicker to set than a bit.
const WORTH_BYTES: usize = 1 << 19;

enum Seen {
    Bytes(Vec<bool>),
    Bits(Vec<u64>),
}

trait Marks {
    /// Whether a look-up is slow enough for a wrong guess about it to cost more than waiting.
    const IS_FAR: bool;

    /// Marks an index, and says whether it was unmarked. `None` if there is no such index.
    fn mark(&mut self, index: usize) -> Option<bool>;
}

impl Marks for [bool] {
    const IS_FAR: bool = false;

    #[inline(always)]
    fn mark(&mut self, index: usize) -> Option<bool> {
        let mark = self.get_mut(index)?;
        Some(!*mark && !std::mem::replace(mark, true))
    }
}

impl Marks for [u64] {
    const IS_FAR: bool = true;

    #[inline(always)]
    fn mark(&mut self, index: usize) -> Option<bool> {
        let word = self.get_mut(index / 64)?;
        let before = std::mem::replace(word, *word | 1 << (index % 64));
        Some(*word != before)
    }
}

/// Places in the queue.
#[derive(Clone, Copy, Default)]
struct Cursor {
    head: usize,
    tail: usize,
    layer_end: usize,
    layers: u64,
}

/// The search. Each state carries a `T`: the place of its parent, or nothing.
struct DenseSearch<'a, P: Indexed, T> {
    problem: &'a P,
    seen: Seen,
    /// Beyond the tail are spare entries.
    queue: Vec<(P::State, T)>,
    cursor: Cursor,
}

impl<'a, P: Indexed, T: Copy> DenseSearch<'a, P, T> {
    fn new(problem: &'a P, run: &Run<'_, P::State>, root: T) -> Result<Self, Halt> {
        let len = problem.index_len();
        run.budget().reserve_if_large(len / 8)?;
        let mut seen = if len <= WORTH_BYTES {
            Seen::Bytes(vec![false; len])
        } else {
            Seen::Bits(vec![0; len.div_ceil(64)])
        };
        let mut queue = Vec::with_capacity(64);
        for start in problem.canonical_starts() {
            let is_new = match &mut seen {
                Seen::Bytes(marks) => marks.mark(problem.index(&start)),
                Seen::Bits(marks) => marks.mark(problem.index(&start)),
            };
            queue.extend(is_new.ok_or(OUT_OF_RANGE)?.then_some((start, root)));
        }
        Ok(Self { problem, seen, cursor: Cursor { tail: queue.len(), ..Cursor::default() }, queue })
    }

    /// Expands up to `count` states.
    fn advance(
        &mut self,
        run: &mut Run<'_, P::State>,
        count: usize,
        tag: impl Fn(usize) -> T,
    ) -> Result<(), Halt> {
        let Self { problem, seen, queue, cursor } = self;
        if queue.len() < cursor.tail + 4 * count {
            reserve_huge(queue, 16 * count);
            queue.resize(cursor.tail + 16 * count, queue[0].clone());
        }
        let mut chunk = Chunk { count, tag, overflow: Vec::new() };
        let end = match seen {
            Seen::Bytes(marks) => chunk.run(*problem, run, &mut marks[..], queue, cursor),
            Seen::Bits(marks) => chunk.run(*problem, run, &mut marks[..], queue, cursor),
        };
        cursor.tail += chunk.overflow.len();
        queue.append(&mut chunk.overflow);
        end
    }

    /// Makes spare entries of the expanded states once they are most of the queue. Says how many.
    fn forget_expanded(&mut self) -> usize {
        let Cursor { head, tail, layer_end, .. } = &mut self.cursor;
        let (expanded, waiting) = self.queue[..*tail].split_at_mut(*head);
        let Some(front) = expanded.get_mut(..waiting.len()) else { return 0 };
        front.swap_with_slice(waiting);
        (*tail, *layer_end) = (*tail - *head, *layer_end - *head);
        std::mem::take(head)
    }
}

struct Chunk<E, F> {
    count: usize,
    tag: F,
    /// The new states that the queue had no spare entry for.
    overflow: Vec<E>,
}

impl<S: Clone, T: Copy, F: Fn(usize) -> T> Chunk<(S, T), F> {
    /// The hot loop. With slices for arguments, the compiler keeps their bounds in registers.
    #[inline(never)]
    fn run<P: Indexed<State = S>, M: Marks + ?Sized>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, S>,
        seen: &mut M,
        queue: &mut [(S, T)],
        cursor: &mut Cursor,
    ) -> Result<(), Halt> {
        let (mut tail, mut generated, mut end) = (cursor.tail, 0, Ok(()));
        let last = cursor.head + self.count;
        while cursor.head < last.min(tail) && tail < queue.len() {
            if cursor.head == cursor.layer_end {
                run.count_layer((tail - cursor.head) as u64);
                (cursor.layer_end, cursor.layers) = (tail, cursor.layers + 1);
            }
            let (state, tag) = (queue[cursor.head].0.clone(), (self.tag)(cursor.head));
            if let Err(stop) = run.expand(&state, Level::Depth(cursor.layers - 1)) {
                end = Err(stop.into());
                break;
            }
            cursor.head += 1;
            problem.canonical_successors(
                &state,
                #[inline(always)]
                |_, next| {
                    generated += 1;
                    match (seen.mark(problem.index(&next)), queue.get_mut(tail)) {
                        (Some(false), _) if !M::IS_FAR => {}
                        // Writing always and counting sometimes needs no branch.
                        (Some(is_new), Some(spare)) => {
                            (*spare, tail) = ((next, tag), tail + usize::from(is_new))
                        }
                        (is_new, _) => set_aside(&mut self.overflow, &mut end, is_new, (next, tag)),
                    }
                },
            );
        }
        cursor.tail = tail;
        run.generated(generated);
        end
    }
}

#[cold]
#[inline(never)]
fn set_aside<E>(overflow: &mut Vec<E>, end: &mut Result<(), Halt>, is_new: Option<bool>, entry: E) {
    match is_new {
        Some(true) => overflow.push(entry),
        Some(false) => {}
        None => *end = Err(OUT_OF_RANGE),
    }
}
