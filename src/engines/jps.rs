//! Jump point search. It uses only the public API, as an engine in another crate would.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use statesearch::board::{Board, Cell, Direction, Position, Scanlines};
use statesearch::capability::Octile;
use statesearch::engines::{Algorithm, Way};
use statesearch::{About, Cost, DEAD_END, Engine, Found, Guarantee, Level, Run};

/// `jps`: A* that skips over open ground, stopping only where a shortest path may have to turn.
/// It finds the least cost, and needs [`Octile`]. Its counters count those stops.
#[derive(Clone, Copy, Debug)]
pub struct Jps;

/// The direction of the straight run that found a jump point. A start has none.
type Heading = Option<Direction>;

/// The best way found to a jump point.
#[derive(Clone, Copy)]
struct Visit {
    g: Cost,
    /// Itself, for a start. The way from it is diagonal first, then straight.
    parent: Cell,
    heading: Heading,
}

impl<P: Octile> Engine<P> for Jps {
    fn about(&self) -> About {
        About::new("jps", Guarantee::LeastCost, "statesearch")
            .informed()
            .runs(Algorithm::Jps, Way::Fast)
    }

    fn lacks(&self, problem: &P) -> Option<&'static str> {
        (!problem.is_octile()).then_some("eight neighbours on uniform ground")
    }

    fn search(&self, problem: &P, run: &mut Run<'_, Cell>) -> Found<Cell> {
        let (board, goal) = (problem.board(), problem.goal());
        let lines = run.setup(|| match problem.scanlines() {
            lines if lines.matches(board) => Cow::Borrowed(lines),
            // The lines of another board would hide ways through this one.
            _ => Cow::Owned(Scanlines::new(board)),
        });
        let jumper = Jumper { board, lines: &lines, goal: board.position(goal) };
        let mut visits =
            FxHashMap::<Cell, Visit>::with_capacity_and_hasher(512, Default::default());
        let mut open = BinaryHeap::new();
        let start = |cell| (cell, Visit { g: 0, parent: cell, heading: None });
        let mut found: Vec<_> = problem.starts().into_iter().map(start).collect();
        loop {
            for (cell, visit) in found.drain(..) {
                match visits.entry(cell) {
                    Entry::Occupied(known) if known.get().g <= visit.g => continue,
                    entry => drop(entry.insert_entry(visit)),
                }
                let h = run.heuristic(problem, &cell);
                if h != DEAD_END {
                    open.push((Reverse(visit.g.saturating_add(h)), visit.g, cell));
                }
            }
            run.stored(visits.len());
            let Some((Reverse(f), g, cell)) = open.pop() else { return Ok(None) };
            let visit = visits[&cell];
            if g > visit.g {
                continue;
            }
            run.prove(f)?;
            if cell == goal {
                return Ok(Some(every_step(board, &visits, goal)));
            }
            run.expand(&cell, Level::Priority(f))?;
            jumper.successors(cell, visit.heading, |at, heading, diagonal, straight| {
                let g = g + diagonal as Cost * P::DIAGONAL + straight as Cost * P::STRAIGHT;
                found.push((board.cell(at), Visit { g, parent: cell, heading }));
            });
            run.generated(found.len() as u64);
        }
    }
}

struct Jumper<'a> {
    board: &'a Board,
    lines: &'a Scanlines,
    goal: Position,
}

impl Jumper<'_> {
    /// Emits each jump point, with its heading and the diagonal and straight steps to it.
    #[inline]
    fn successors(
        &self,
        cell: Cell,
        heading: Heading,
        mut emit: impl FnMut(Position, Heading, usize, usize),
    ) {
        let (board, at) = (self.board, self.board.position(cell));
        let Some(ahead) = heading else {
            for direction in Direction::ALL {
                self.straight(at, direction, 0, &mut emit);
            }
            for vertical in [Direction::Up, Direction::Down] {
                for horizontal in [Direction::Left, Direction::Right] {
                    self.diagonal(cell, at, [vertical, horizontal], &mut emit);
                }
            }
            return;
        };
        self.straight(at, ahead, 0, &mut emit);
        // Only a side that has just opened can offer anything that the parent could not.
        let behind = board.step(cell, ahead.opposite());
        for side in ahead.axis().turned().directions() {
            if board.is_free(board.step(cell, side)) && !board.is_free(board.step(behind, side)) {
                self.straight(at, side, 0, &mut emit);
                self.diagonal(cell, at, [ahead, side], &mut emit);
            }
        }
    }

    #[inline(always)]
    fn straight(
        &self,
        from: Position,
        direction: Direction,
        diagonal: usize,
        emit: &mut impl FnMut(Position, Heading, usize, usize),
    ) {
        let (steps, is_opening) = self.lines.run(from, direction);
        let to_goal = from.manhattan(self.goal) as usize;
        if to_goal <= steps && moved(from, direction, to_goal) == self.goal {
            emit(self.goal, Some(direction), diagonal, to_goal);
        } else if is_opening {
            emit(moved(from, direction, steps), Some(direction), diagonal, steps);
        }
    }

    /// Runs diagonally, with straight runs off each cell. The cells passed are never queued.
    #[inline(always)]
    fn diagonal(
        &self,
        mut cell: Cell,
        mut at: Position,
        [a, b]: [Direction; 2],
        emit: &mut impl FnMut(Position, Heading, usize, usize),
    ) {
        let board = self.board;
        for steps in 1.. {
            let next = board.step(board.step(cell, a), b);
            if !(board.is_free(board.step(cell, a))
                && board.is_free(board.step(cell, b))
                && board.is_free(next))
            {
                return;
            }
            (cell, at) = (next, moved(moved(at, a, 1), b, 1));
            self.straight(at, a, steps, emit);
            self.straight(at, b, steps, emit);
        }
    }
}

#[inline(always)]
fn moved(Position { row, column }: Position, direction: Direction, steps: usize) -> Position {
    let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
    Position::new(
        row.wrapping_add_signed(down * steps as isize),
        column.wrapping_add_signed(right * steps as isize),
    )
}

/// Fills in the cells between the jump points that lead to `goal`.
fn every_step(board: &Board, visits: &FxHashMap<Cell, Visit>, goal: Cell) -> Vec<Cell> {
    let (mut path, mut cell) = (vec![goal], goal);
    while visits[&cell].parent != cell {
        let (from, to) = (board.position(cell), board.position(visits[&cell].parent));
        let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        let vertical = if to.row < from.row { Direction::Up } else { Direction::Down };
        let horizontal = if to.column < from.column { Direction::Left } else { Direction::Right };
        for _ in 0..rows.abs_diff(columns) {
            cell = board.step(cell, if rows > columns { vertical } else { horizontal });
            path.push(cell);
        }
        for _ in 0..rows.min(columns) {
            cell = board.step(board.step(cell, vertical), horizontal);
            path.push(cell);
        }
    }
    path.reverse();
    path
}
