//! A problem together with all that it offers, which answers every question.

mod engines;
mod heuristics;
mod offers;
mod one_line;
#[cfg(feature = "serde")]
mod packed;
mod planning;
mod questions;
mod solving;

use self::engines::Engines;
use self::heuristics::Heuristics;
use crate::board::Position;
use crate::check::Law;
use crate::check::dominance::Standing;
use crate::check::laws::{self, Rule, Test};
use crate::engines::{Declared, Equipped, Hints, Tables};
use crate::picture::{Frame, Piece, Scene};
use crate::problem::{Cost, Problem};
use crate::render::text::with_key;
use crate::run::{Budget, Stop};
use crate::search::Solution;
use crate::store::Id;

/// A problem with its capabilities declared, one line each. It solves with any engine by name, and
/// answers the other [questions](crate::questions). It is `Send` and `Sync` if the problem is.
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
    engines: Engines<P>,
    heuristics: Heuristics<P>,
    declared: Declared<P>,

    // For `check`.
    rules: Vec<Rule<P>>,
    equipped_rules: Vec<EquippedRule<P, P::State>>,
    dominance: Option<Breaches<P, P::State>>,

    // For `auto`.
    hints: Hints,
    preferred: Option<&'static str>,
    prune: Option<fn(&P) -> P>,
    /// `par-idastar`, which waits here until the model is also parallel.
    par_idastar: Option<crate::engines::Search<P, P::State>>,
    /// Describes the pattern databases, and builds none.
    describe_tables: Option<fn(&P) -> Tables>,

    // For showing answers.
    pub(crate) artist: Option<Artist<P>>,
    pub(crate) notation: Option<Notation<P>>,
    pub(crate) hand: Option<Hand<P>>,
    write: Option<fn(&P, &P::State) -> String>,
}

/// A law about what was declared as closures.
type EquippedRule<P, S> = (Law, for<'a> fn(&'a Equipped<'a, P>) -> Test<'a, S>);

/// Finds the pairs of states that break the law of dominance.
type Breaches<P, S> =
    fn(&Equipped<'_, P>, &[S], &[Standing], &Budget) -> Result<Vec<(Id, Id)>, Stop>;

/// The methods of [`Draw`](crate::picture::Draw), kept for code that cannot name the trait.
pub(crate) struct Artist<P: Problem> {
    pub scene: fn(&P) -> Scene,
    pub pieces: fn(&P, &P::State) -> Vec<Piece>,
    pub spot: fn(&P, &P::State) -> Option<Position>,
    pub frames: fn(&P, &[P::State]) -> Vec<Frame>,
    pub describe: fn(&P, &P::State) -> String,
}

type Steps<P> = Vec<(<P as Problem>::Move, Cost, <P as Problem>::State)>;

/// Likewise the methods of [`ByHand`](crate::capability::ByHand).
pub(crate) struct Hand<P: Problem> {
    pub first_state: fn(&P) -> P::State,
    pub steps: fn(&P, &P::State) -> Steps<P>,
    pub spell: fn(&P, &P::State, &P::State) -> String,
}

type Writer<P> = fn(&P, &Solution<<P as Problem>::State, <P as Problem>::Move>) -> Vec<String>;

/// How a solution is written, where the moves alone cannot say it.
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
            engines: Engines::basic(),
            heuristics: Heuristics::new(),
            declared: Declared::default(),
            equipped_rules: Vec::new(),
            dominance: None,
            hints: Hints::default(),
            preferred: None,
            prune: None,
            par_idastar: None,
            describe_tables: None,
            artist: None,
            notation: None,
            hand: None,
            write: None,
        }
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The instance that starts from `state`, if the model is [`writable`](Self::writable).
    pub fn write(&self, state: &P::State) -> Option<String> {
        self.write.map(|write| write(&self.problem, state))
    }

    fn equipped(&self) -> Equipped<'_, P> {
        Equipped { problem: &self.problem, declared: &self.declared }
    }

    /// A state as text: drawn if possible.
    pub(crate) fn describe(&self, state: &P::State) -> String {
        match &self.artist {
            Some(artist) => {
                with_key((artist.describe)(&self.problem, state), &(artist.scene)(&self.problem))
            }
            None => format!("{state:?}"),
        }
    }
}

impl<P: Problem> From<P> for Model<P> {
    fn from(problem: P) -> Self {
        Self::new(problem)
    }
}
