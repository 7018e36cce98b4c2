//! A search that can be paused, looked at and resumed.
//!
//! `bfs.rs` and `astar.rs` are the plainest BFS and A* in the crate. Read them first.

mod astar;
mod bfs;
mod tree;

use std::cell::RefCell;
use std::hash::Hash;

use self::astar::AStar;
use self::bfs::Bfs;
use self::tree::Tree;
pub use self::tree::Visit;
use crate::engines::{About, Engine, Found, Guarantee};
use crate::problem::Problem;
use crate::run::{Limits, Run};
use crate::search::{Error, Report, Search, conclude};

/// A BFS or an A* over states `S` that keeps its place between calls.
///
/// It holds no reference to the problem, so a game can keep it from one frame to the next. Give it
/// the same problem and heuristic each time. If the problem changes, begin a new one.
///
/// ```
/// use statesearch::{Outcome, Puzzle, Stepper, Stop};
///
/// let puzzle = Puzzle::new(1, |&n: &u64| [n + 1, n * 2], |&n| n == 100);
/// let mut search = Stepper::bfs();
///
/// let paused = search.run(&puzzle, 2)?;
/// assert_eq!(paused.outcome, Outcome::Stopped(Stop::MaxExpanded));
/// let frontier: Vec<_> = search.frontier().iter().map(|visit| (visit.state, visit.g)).collect();
/// assert_eq!(frontier, [(3, 2), (4, 2)]);
///
/// assert_eq!(search.run(&puzzle, 500)?.cost(), Some(8));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stepper<S> {
    tree: Tree<S>,
    algorithm: Algorithm,
}

#[derive(Clone, Debug)]
enum Algorithm {
    Bfs(Bfs),
    AStar(AStar),
}

impl<S: Clone + Eq + Hash> Stepper<S> {
    /// A breadth-first search that has not begun.
    pub fn bfs() -> Self {
        Self { tree: Tree::new(), algorithm: Algorithm::Bfs(Bfs::default()) }
    }

    /// An A* search that has not begun.
    pub fn astar() -> Self {
        Self { tree: Tree::new(), algorithm: Algorithm::AStar(AStar::default()) }
    }

    /// Goes on for at most this many expansions. The report counts only this call's work. For a
    /// limit on time, or another heuristic, use [`Search::resume`].
    pub fn run<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        expansions: u64,
    ) -> Result<Report<S, P::Move>, Error> {
        Search::new(problem).limits(&Limits::new().max_expanded(expansions)).resume(self)
    }

    /// The states that wait to be expanded, the next one first.
    pub fn frontier(&self) -> Vec<&Visit<S>> {
        let numbers: Vec<usize> = match &self.algorithm {
            Algorithm::Bfs(bfs) => bfs.frontier(),
            Algorithm::AStar(astar) => astar.frontier(&self.tree),
        };
        numbers.into_iter().map(|number| &self.tree.visits[number]).collect()
    }

    /// Every state reached so far, in the order of discovery. Under a cap on cost, a BFS lists a
    /// state again for each cheaper path to it.
    pub fn visits(&self) -> &[Visit<S>] {
        &self.tree.visits
    }

    /// What is known of a state, if it has been reached. Alike states go by their canonical one.
    pub fn get(&self, state: &S) -> Option<&Visit<S>> {
        self.tree.find(state).map(|number| &self.tree.visits[number])
    }

    /// The states on the best path so far from a start to `state`.
    pub fn path_to(&self, state: &S) -> Option<Vec<S>> {
        self.tree.find(state).map(|number| self.tree.path_to(number))
    }
}

impl<P: Problem> Search<'_, P> {
    /// Lets `stepper` go on from where it paused, until it ends or meets one of these limits.
    pub fn resume(
        self,
        stepper: &mut Stepper<P::State>,
    ) -> Result<Report<P::State, P::Move>, Error> {
        let (problem, is_bfs) = (self.problem, matches!(stepper.algorithm, Algorithm::Bfs(_)));
        let engine = Resumed(RefCell::new(stepper));
        if !is_bfs || problem.is_hopeless() {
            return self.solve(&engine);
        }
        // This BFS keeps to a cap by itself. A stand-in would begin again at every call.
        let run = &mut self.start()?;
        let found = engine.search(problem, run);
        conclude(problem, Engine::<P>::about(&engine), run, found)
    }
}

/// A stepper as an engine, so that it gets the same limits and replay as the others.
struct Resumed<'a, S>(RefCell<&'a mut Stepper<S>>);

impl<P: Problem> Engine<P> for Resumed<'_, P::State> {
    fn about(&self) -> About {
        match self.0.borrow().algorithm {
            Algorithm::Bfs(_) => About::new("stepping-bfs", Guarantee::FewestMoves, "statesearch"),
            Algorithm::AStar(_) => {
                About::new("stepping-astar", Guarantee::LeastCost, "statesearch").informed()
            }
        }
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let Stepper { tree, algorithm } = &mut **self.0.borrow_mut();
        let goal = match algorithm {
            Algorithm::Bfs(bfs) => bfs.resume(problem, run, tree),
            Algorithm::AStar(astar) => astar.resume(problem, run, tree),
        };
        run.stored(tree.visits.len());
        Ok(goal?.map(|goal| tree.path_to(goal)))
    }
}
