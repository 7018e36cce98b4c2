//! A problem together with all that it offers, so that engines can be chosen by name.

mod choice;
mod offers;
mod prepared;
mod running;

use std::rc::Rc;

use crate::board::Position;
use crate::check::dominance::Breaches;
use crate::check::laws::{self, Rule};
use crate::engines::{self, Engine, Escalation, Tables, Threaded, Threads};
use crate::picture::{Frame, Piece, Scene};
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Halt};
use crate::search::Solution;

/// A problem with its capabilities declared, one line each.
///
/// Rust cannot ask at run time which traits a type implements, so a model is told. Each line adds
/// the engines that the capability unlocks, and the law that [`Model::check`] tests.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::{Limits, Model, puzzles::robot::Robot};
///
/// let model = Model::new(Robot::parse("00011\n00010\n01011\n11001\n00000")?).indexed();
/// for engine in ["bfs", "astar", "dense-bfs", "auto"] {
///     assert_eq!(model.solve(engine, &Limits::new())?.cost(), Some(7));
/// }
/// assert!(model.solve("jps", &Limits::new()).is_err());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Model<P: Problem> {
    problem: P,
    engines: Vec<Box<dyn Engine<P>>>,
    /// The engines that use `threads`. They cannot be boxed unless `P` is `'static`.
    threaded: Vec<Threaded<P>>,
    threads: Option<Threads<P>>,
    /// The first is the problem's own.
    heuristics: Vec<(&'static str, Heuristic<P>)>,
    chosen_heuristic: Option<usize>,
    /// Heuristics that are known to overestimate, and so void the guarantee.
    overestimating: Vec<&'static str>,
    rules: Vec<Rule<P>>,
    dominance: Option<Breaches<P>>,
    prune: Option<fn(&P) -> P>,
    preferred: Option<&'static str>,
    escalation: Option<Escalation>,
    /// A bound on the number of states, if a dense index gives one.
    size: Option<usize>,
    index: Option<fn(&P, &P::State) -> usize>,
    /// Counts the goals, up to a most.
    count_goals: Option<fn(&P, usize) -> usize>,
    /// Describes the pattern databases, and builds none.
    tables: Option<fn(&P) -> Tables>,
    pub(crate) artist: Option<Artist<P>>,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) notation: Option<Notation<P>>,
}

type Estimate<P> = Rc<dyn Fn(&P, &<P as Problem>::State) -> Cost>;

/// Makes something that needs tables.
type Builder<P, T> = Box<dyn Fn(&P, &Budget) -> Result<T, Halt>>;

enum Heuristic<P: Problem> {
    Own,
    Function(Estimate<P>),
    Tables(Builder<P, Estimate<P>>),
    /// The same problem with another heuristic of its own, which in-place moves can update.
    Variant(Builder<P, P>),
}

/// The methods of [`Draw`](crate::picture::Draw), kept for code that cannot name the trait.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Artist<P: Problem> {
    pub scene: fn(&P) -> Scene,
    pub pieces: fn(&P, &P::State) -> Vec<Piece>,
    pub spot: fn(&P, &P::State) -> Option<Position>,
    pub frames: fn(&P, &[P::State]) -> Vec<Frame>,
    pub describe: fn(&P, &P::State) -> String,
}

type Writer<P> = fn(&P, &Solution<<P as Problem>::State, <P as Problem>::Move>) -> Vec<String>;

/// How a solution is written, where the moves alone cannot say it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Notation<P: Problem> {
    pub write: Writer<P>,
    pub separator: &'static str,
}

impl<P: Problem> Model<P> {
    /// A model with the engines that need no capability, and the heuristics `default` and `zero`.
    pub fn new(problem: P) -> Self {
        Self {
            rules: laws::basic(&problem),
            problem,
            engines: vec![
                Box::new(engines::Bfs),
                Box::new(engines::AStar),
                Box::new(engines::Dijkstra),
                Box::new(engines::IdaStar),
                Box::new(engines::Iddfs),
                Box::new(engines::Dfs),
                Box::new(engines::Fringe),
                Box::new(engines::FastBfs),
                Box::new(engines::FastAStar),
                Box::new(engines::WeightedAStar::default()),
                Box::new(engines::Greedy),
                Box::new(engines::Beam),
            ],
            threaded: Vec::new(),
            threads: None,
            heuristics: vec![
                ("default", Heuristic::Own),
                ("zero", Heuristic::Function(Rc::new(|_, _| 0))),
            ],
            chosen_heuristic: None,
            overestimating: Vec::new(),
            dominance: None,
            prune: None,
            preferred: None,
            escalation: None,
            size: None,
            index: None,
            count_goals: None,
            tables: None,
            artist: None,
            notation: None,
        }
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn scene(&self) -> Option<Scene> {
        self.artist.as_ref().map(|artist| (artist.scene)(&self.problem))
    }

    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn spot(&self, state: &P::State) -> Option<Position> {
        (self.artist.as_ref()?.spot)(&self.problem, state)
    }
}

impl<P: Problem> From<P> for Model<P> {
    fn from(problem: P) -> Self {
        Self::new(problem)
    }
}
