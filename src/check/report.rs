//! What a check gives back.

use std::fmt;

use crate::problem::Cost;
use crate::run::Stop;

/// Something that a model must get right. It prints as the `law` of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Law {
    /// The heuristic never exceeds the true cost to a goal.
    Admissible,
    /// The heuristic never drops by more than a move costs. Breaking only this law is safe, but
    /// makes A* reopen states.
    Consistent,
    /// The heuristic is 0 at every goal.
    ZeroAtGoals,
    /// Asking twice gives the same starts, successors, costs, goal test and heuristic.
    Repeatable,
    /// Equal states hash alike.
    Hash,
    /// [`Problem::has_equal_costs`](crate::Problem::has_equal_costs) tells the truth.
    EqualCosts,
    /// [`Problem::is_hopeless`](crate::Problem::is_hopeless) tells the truth.
    Hopeless,
    /// The law of [`Indexed`](crate::capability::Indexed).
    Index,
    /// The law of [`Goals`](crate::capability::Goals).
    Goals,
    /// The law of [`Reversible`](crate::capability::Reversible).
    Predecessors,
    /// The law of [`InPlace`](crate::capability::InPlace).
    InPlace,
    /// The law of [`Lattice`](crate::capability::Lattice).
    Lattice,
    /// The law of [`Octile`](crate::capability::Octile).
    Octile,
    /// The law of [`Abstracted`](crate::capability::Abstracted).
    Abstraction,
    /// [`Problem::can_undo_moves`](crate::Problem::can_undo_moves) tells the truth.
    Undoable,
    /// The law of [`Encode`](crate::capability::Encode).
    Encoding,
    /// The law of [`Problem::canonical`](crate::Problem::canonical).
    Symmetry,
    /// The law of [`Dominance`](crate::capability::Dominance).
    Dominance,
    /// The law of [`Gains`](crate::Gains).
    Bound,
    /// The law of [`Model::pruned`](crate::Model::pruned).
    Pruning,
    /// The law of `Model::packed`.
    Packing,
    /// The law of [`ByHand`](crate::capability::ByHand).
    Steps,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Admissible => "admissible",
            Self::Consistent => "consistent",
            Self::ZeroAtGoals => "zero-at-goals",
            Self::Repeatable => "repeatable",
            Self::Hash => "hash",
            Self::EqualCosts => "equal-costs",
            Self::Hopeless => "hopeless",
            Self::Index => "index",
            Self::Goals => "goals",
            Self::Predecessors => "predecessors",
            Self::InPlace => "in-place",
            Self::Lattice => "lattice",
            Self::Octile => "octile",
            Self::Abstraction => "abstraction",
            Self::Symmetry => "symmetry",
            Self::Dominance => "dominance",
            Self::Packing => "packing",
            Self::Steps => "steps",
            Self::Pruning => "pruning",
            Self::Bound => "bound",
            Self::Undoable => "undoable",
            Self::Encoding => "encoding",
        })
    }
}

/// A broken law, with the counterexample that lies fewest moves from a start.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// The law.
    pub law: Law,
    /// What is wrong, with the numbers.
    pub message: String,
    /// The state, drawn if the model can draw.
    pub state: String,
    /// The moves that reach it.
    pub moves: Vec<String>,
    /// For laws about costs: the value found, and the most that it may be.
    pub numbers: Option<(Cost, Cost)>,
    /// How many of the states checked break the law.
    pub count: u64,
}

/// The result of a check in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every reachable state was checked, and no law but perhaps [`Law::Consistent`] is broken.
    Passed,
    /// A law is broken.
    Failed,
    /// Nothing fatal was found before a limit ended the check.
    Stopped(Stop),
}

/// All that a check found. It prints as a report for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CheckReport {
    /// How many states were checked.
    pub states: u64,
    /// The laws that were tested.
    pub laws: Vec<Law>,
    /// One finding for each broken law.
    pub findings: Vec<Finding>,
    /// The mean of h over the true cost, among states that are solvable and not yet solved: 0 for
    /// a blind heuristic and 1 for a perfect one. It is known only after a complete check.
    pub informedness: Option<f64>,
    /// Why the check ended early, if it did.
    pub stopped: Option<Stop>,
}

impl CheckReport {
    /// The report of a check that was stopped before it began.
    pub(crate) fn stopped(stop: Stop) -> Self {
        let (laws, findings) = (Vec::new(), Vec::new());
        Self { states: 0, laws, findings, informedness: None, stopped: Some(stop) }
    }

    /// Passed, failed or stopped.
    pub fn verdict(&self) -> Verdict {
        if self.findings.iter().any(|finding| finding.law != Law::Consistent) {
            Verdict::Failed
        } else {
            self.stopped.map_or(Verdict::Passed, Verdict::Stopped)
        }
    }

    /// Whether the verdict is [`Verdict::Passed`].
    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Passed
    }

    /// The finding for a law, if it is broken.
    pub fn finding(&self, law: Law) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.law == law)
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states;
        match (self.verdict(), self.stopped) {
            (Verdict::Failed, None) => writeln!(f, "check failed: {states} states")?,
            (Verdict::Failed, Some(_)) => writeln!(f, "check failed: the first {states} states")?,
            (_, Some(stop)) => writeln!(f, "check stopped ({stop}): the first {states} states")?,
            (_, None) => writeln!(f, "check passed: {states} states")?,
        }
        for &law in &self.laws {
            match self.finding(law) {
                Some(finding) => writeln!(f, "  {law:14} NO, at {} of them", finding.count)?,
                None if self.stopped.is_some() => writeln!(f, "  {law:14} so far")?,
                None => writeln!(f, "  {law:14} yes")?,
            }
        }
        if let Some(informedness) = self.informedness {
            writeln!(f, "  {:14} {informedness:.2} (mean of h over the true cost)", "informed")?;
        }
        for Finding { law, message, state, moves, .. } in &self.findings {
            writeln!(f, "\n{law}: {message}")?;
            state.lines().try_for_each(|line| writeln!(f, "    {line}"))?;
            match moves.as_slice() {
                [] => writeln!(f, "  This is a start.")?,
                moves => writeln!(f, "  Reached by: {}", moves.join(" "))?,
            }
        }
        Ok(())
    }
}
