//! One random instance, and how near it comes to a depth.

use super::space::{AroundGoal, Space};
use super::{GenerateError, Random};
use crate::capability::{Reversible, Writable};
use crate::engines::Guarantee;
use crate::model::Model;
use crate::problem::{Cost, MoveName, Problem, cost_text};
use crate::run::{Limits, Stop};
use crate::search::{Outcome, Solution};

/// What a generator's closure returns. A writable [`Model`] makes one, and so does a pair of an
/// instance's text and its model, as in the [module](super)'s example. The two constructors say
/// more of the puzzle, so that deep instances are found sooner.
pub struct Sample(pub(super) Kind);

pub(super) enum Kind {
    Single(Box<dyn Single>),
    Space(Box<dyn Space>),
}

impl Sample {
    /// An instance whose start may be moved to any reachable state that `may_start` allows.
    pub fn movable<P: Writable + 'static>(model: Model<P>, may_start: MayStart<P>) -> Self {
        let drawn = Drawn { model: model.writable(), text: None, may_start: Some(may_start) };
        Self(Kind::Single(Box::new(drawn)))
    }

    /// An instance of a puzzle whose instances of one size differ only in their start, so that a
    /// search from the goal lists them. `model` makes the puzzle's model with another start.
    ///
    /// Every move must cost 1, and `puzzle` must have a solution.
    pub fn around_goal<P: Reversible + Writable + 'static>(
        puzzle: P,
        model: impl Fn(&P, P::State) -> Model<P> + 'static,
    ) -> Self {
        Self(Kind::Space(Box::new(AroundGoal { puzzle, model })))
    }

    pub(super) fn text(&self) -> Result<String, GenerateError> {
        let text = match &self.0 {
            Kind::Single(single) => single.text(),
            Kind::Space(space) => space.text(),
        };
        let why = "a generator must give an instance's text, or a writable model with a start";
        let text = text.ok_or_else(|| GenerateError::Impossible(why.into()))?;
        Ok(if text.ends_with('\n') { text } else { text + "\n" })
    }

    /// `None` if it has no solution.
    pub(super) fn answer(&self, limits: &Limits) -> Result<Option<Answer>, GenerateError> {
        match &self.0 {
            Kind::Single(single) => single.answer(limits),
            Kind::Space(space) => space.answer(limits),
        }
    }
}

impl<P: Problem + 'static> From<Model<P>> for Sample {
    fn from(model: Model<P>) -> Self {
        Self(Kind::Single(Box::new(Drawn { model, text: None, may_start: None })))
    }
}

impl<P: Problem + 'static> From<(String, Model<P>)> for Sample {
    fn from((text, model): (String, Model<P>)) -> Self {
        Self(Kind::Single(Box::new(Drawn { model, text: Some(text), may_start: None })))
    }
}

type MayStart<P> = fn(&P, &<P as Problem>::State) -> bool;

/// How near an instance comes to a depth.
pub(super) struct Near {
    /// In the puzzle's own unit, rounded up.
    pub gap: u64,
    /// The instance, if its start was moved to close the gap.
    pub moved: Option<String>,
}

/// A best solution, as it is written.
pub(crate) struct Answer {
    pub cost: Cost,
    /// The cost as a judge wants it.
    pub line: String,
    pub moves: Vec<String>,
    /// What stands between two moves.
    pub separator: &'static str,
}

/// An instance with its types erased.
pub(super) trait Single {
    fn text(&self) -> Option<String>;

    fn answer(&self, limits: &Limits) -> Result<Option<Answer>, GenerateError>;

    /// `None` if it has no solution, or if it is movable and `most_states` are too few to tell.
    fn near(
        &self,
        depth: Option<u64>,
        random: &mut Random,
        limits: Limits,
        most_states: u64,
    ) -> Result<Option<Near>, GenerateError>;
}

struct Drawn<P: Problem> {
    model: Model<P>,
    text: Option<String>,
    may_start: Option<MayStart<P>>,
}

impl<P: Problem> Single for Drawn<P> {
    fn text(&self) -> Option<String> {
        let start = self.model.problem().starts().into_iter().next();
        self.text.clone().or_else(|| self.model.write(&start?))
    }

    fn answer(&self, limits: &Limits) -> Result<Option<Answer>, GenerateError> {
        answer(&self.model, limits)
    }

    fn near(
        &self,
        depth: Option<u64>,
        random: &mut Random,
        limits: Limits,
        most_states: u64,
    ) -> Result<Option<Near>, GenerateError> {
        let (model, problem) = (&self.model, self.model.problem());
        let unit = problem.cost_unit().max(1);
        let gap = |cost: Cost| {
            depth.map_or(0, |depth| cost.abs_diff(depth.saturating_mul(unit)).div_ceil(unit))
        };
        let as_drawn = |cost| Near { gap: gap(cost), moved: None };
        let Some(may_start) = self.may_start else {
            return Ok(least_cost(model, "auto", &limits)?.map(as_drawn));
        };
        let limits = limits.max_expanded(most_states);
        if depth.is_some() {
            let distances = model.distances_to_goals(&limits)?;
            if !is_cut_short(distances.stopped)? {
                let starts = || distances.iter().filter(|(state, _)| may_start(problem, state));
                let exact = starts().filter(|&(_, cost)| gap(cost) == 0).collect();
                let moved = random.pick(exact).and_then(|(state, _)| model.write(state));
                return Ok(starts()
                    .map(|(_, cost)| gap(cost))
                    .min()
                    .map(|gap| Near { gap, moved }));
            }
        }
        // How much `auto` expands depends on the machine, so it could not be cut short repeatably.
        Ok(least_cost(model, "fast-astar", &limits)?.map(as_drawn))
    }
}

pub(super) fn answer<P: Problem>(
    model: &Model<P>,
    limits: &Limits,
) -> Result<Option<Answer>, GenerateError> {
    let Some(solution) = best(model, "auto", limits)? else { return Ok(None) };
    let (problem, cost) = (model.problem(), solution.cost);
    let steps = solution.moves.iter().zip(&solution.states[1..]);
    let (moves, separator) = match &model.notation {
        Some(notation) => ((notation.write)(problem, &solution), notation.separator),
        None => (steps.map(|(step, to)| MoveName(step, to).to_string()).collect(), " "),
    };
    Ok(Some(Answer { cost, line: cost_text(cost, problem.cost_unit().max(1)), moves, separator }))
}

/// `None` if there is no solution, or none within the limit on expansions.
pub(super) fn least_cost<P: Problem>(
    model: &Model<P>,
    engine: &str,
    limits: &Limits,
) -> Result<Option<Cost>, GenerateError> {
    Ok(best(model, engine, limits)?.map(|solution| solution.cost))
}

type SolutionOf<P> = Solution<<P as Problem>::State, <P as Problem>::Move>;

fn best<P: Problem>(
    model: &Model<P>,
    engine: &str,
    limits: &Limits,
) -> Result<Option<SolutionOf<P>>, GenerateError> {
    let report = model.solve(engine, limits)?;
    match report.outcome {
        Outcome::Stopped(stop) => is_cut_short(Some(stop)).map(|_| None),
        Outcome::Solved(_) if report.guarantee != Guarantee::LeastCost => {
            let why = format!("{} does not promise the least cost of this model", report.engine);
            Err(GenerateError::Impossible(why))
        }
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::Unsolvable => Ok(None),
    }
}

/// Whether a search met its limit on expansions. Running out of time or memory must end the batch,
/// or else the instances would depend on the machine.
pub(super) fn is_cut_short(stop: Option<Stop>) -> Result<bool, GenerateError> {
    match stop {
        None | Some(Stop::MaxCost) => Ok(false),
        Some(Stop::MaxExpanded) => Ok(true),
        Some(stop) => Err(stop.into()),
    }
}
