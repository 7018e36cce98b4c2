//! Three classic ways to get the robot and the log wrong, each beside the right answer. They go
//! with tutorial chapter 2.
//!
//!     cargo run --release --example mistakes

use std::hash::{Hash, Hasher};

use statesearch::board::{Direction, Pose};
use statesearch::engines::FastBfs;
use statesearch::puzzles::log::{self, Log};
use statesearch::puzzles::robot::{self, Robot};
use statesearch::{Problem, Search, solve};

/// A puzzle with the right rules, and something extra in its state.
struct With<P: Problem, S> {
    puzzle: P,
    start: fn(Pose) -> S,
    pose: fn(&S) -> Pose,
    after: fn(&S, &P::Move, Pose) -> S,
    may_end: fn(&S) -> bool,
}

impl<P: Problem<State = Pose>, S: Clone + Eq + Hash + std::fmt::Debug> Problem for With<P, S> {
    type State = S;
    type Move = P::Move;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.puzzle.starts().into_iter().map(self.start)
    }

    fn successors(&self, state: &S, mut emit: impl FnMut(P::Move, S)) {
        self.puzzle.successors(&(self.pose)(state), |step, pose| {
            let next = (self.after)(state, &step, pose);
            emit(step, next);
        });
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.may_end)(state) && self.puzzle.is_goal(&(self.pose)(state))
    }
}

/// A state of which the search compares only the first part.
#[derive(Clone, Debug)]
struct Keyed<K, T>(K, T);

impl<K: PartialEq, T> PartialEq for Keyed<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Eq, T> Eq for Keyed<K, T> {}

impl<K: Hash, T> Hash for Keyed<K, T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Whether a move makes the robot's top or left end its bottom or right one.
fn swaps_ends(step: &robot::Move) -> bool {
    let is_back = |direction| matches!(direction, Direction::Up | Direction::Left);
    matches!(*step, robot::Move::Pivot { about, towards } if is_back(about) == is_back(towards))
}

fn moves(problem: &impl Problem) -> String {
    solve(problem, &FastBfs)
        .unwrap()
        .cost()
        .map_or("impossible".into(), |cost| format!("{cost} moves"))
}

fn states(problem: &impl Problem) -> String {
    format!("{} states", Search::new(problem).explore(&FastBfs).unwrap().states())
}

fn main() {
    let robot = Robot::parse(include_str!("samples/robot-gap.txt")).unwrap();
    let log = Log::parse(include_str!("samples/log-turn.txt")).unwrap();

    let cells = With {
        puzzle: robot.clone(),
        start: |pose| Keyed(pose.cell(), pose),
        pose: |state| state.1,
        after: |_, _, pose| Keyed(pose.cell(), pose),
        may_end: |_| true,
    };
    println!("marking cells, not poses: {}; right: {}", moves(&cells), moves(&robot));

    // The flag says that the two cells are stored in reverse.
    let orders = With {
        puzzle: robot.clone(),
        start: |pose| (pose, false),
        pose: |state| state.0,
        after: |state, step, pose| (pose, state.1 ^ swaps_ends(step)),
        may_end: |_| true,
    };
    println!("storing both orders:      {}; right: {}", states(&orders), states(&robot));

    // The flag says that the last move was a slide.
    let slides = With {
        puzzle: log.clone(),
        start: |pose| Keyed(pose, true),
        pose: |state| state.0,
        after: |_, step, pose| Keyed(pose, *step != log::Move::Turn),
        may_end: |state| state.1,
    };
    println!("goal test after slides:   {}; right: {}", moves(&slides), moves(&log));
}
