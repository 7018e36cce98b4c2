//! Moves that a person makes. [`Model::judge`] grades a list of them, and the terminal and the book
//! take them one at a time.

mod judge;
mod reading;

pub use judge::{Grade, Judgement};

use crate::engines::Guarantee;
use crate::model::Model;
use crate::picture::{Piece, Scene};
use crate::problem::{Cost, MoveName, Played, Problem, Scale, moves};
use crate::questions::Known;
use crate::render::text::{drawing, with_key};
use crate::run::Limits;
use crate::search::{Error, Outcome, Solution};

/// A legal move.
pub(crate) struct Legal {
    /// Its place among the moves of its state.
    number: usize,
    pub name: String,
    cost: Cost,
}

/// The moves of a game so far.
#[derive(Default)]
pub(crate) struct History {
    /// As a solution prints them.
    pub names: Vec<String>,
    /// What the game had cost after each.
    totals: Vec<Cost>,
}

impl History {
    /// What the first `made` moves cost.
    fn cost_of(&self, made: usize) -> Cost {
        self.totals[..made].last().copied().unwrap_or(0)
    }

    pub fn cost(&self) -> Cost {
        self.cost_of(self.totals.len())
    }
}

/// A [`Game`] with its types erased, so that the code around it is compiled once. Its costs are the
/// engines', which [`AnyGame::scale`] turns into profits if the problem maximises.
pub(crate) trait AnyGame {
    fn starts(&self) -> usize;
    /// Begins again, from the start of this number.
    fn restart(&mut self, start: usize);
    fn legal(&mut self) -> Vec<Legal>;
    fn play(&mut self, choice: Legal);
    /// Takes back the last move, if there is one.
    fn undo(&mut self);

    fn history(&self) -> &History;
    fn is_solved(&self) -> bool;
    /// Whether a solution is printed as one string of steps, which may be broken anywhere.
    fn runs_steps_together(&self) -> bool;
    fn can_undo_moves(&self) -> bool;
    fn scale(&self) -> Scale;
    /// What the moves have cost, or else gained.
    fn score(&self) -> Cost;
    /// The board and its pieces, if the model is drawn.
    fn picture(&self) -> Option<(Scene, Vec<Piece>)>;
    /// The state as text: drawn if possible.
    fn describe(&self) -> String;

    /// The cost of the puzzle's best solution. It is an error if the moves made show its bound wrong.
    fn least_cost(&self, limits: &Limits) -> Result<Known<Cost>, Error>;
    /// The least cost to a goal from the state after the first `made` moves.
    fn cost_to_go(&self, made: usize, limits: &Limits) -> Result<Known<Cost>, Error>;
    /// The name of a best move from here.
    fn hint(&mut self, limits: &Limits) -> Result<Known<String>, Error>;
}

/// A game in progress.
pub(crate) struct Game<'a, P: Problem> {
    model: &'a Model<P>,
    starts: Vec<P::State>,
    /// In the form that a notation reads.
    path: Solution<P::State, P::Move>,
    history: History,
}

impl<'a, P: Problem> Game<'a, P> {
    /// A game at the first start.
    pub fn new(model: &'a Model<P>) -> Result<Self, Error> {
        let starts = match &model.hand {
            Some(hand) => vec![(hand.first_state)(model.problem())],
            None => Vec::from_iter(model.problem().starts()),
        };
        let Some(first) = starts.first().cloned() else {
            return Err(Error::Unavailable("this puzzle has no start to play from".into()));
        };
        let path = Solution { states: vec![first], moves: Vec::new(), cost: 0 };
        Ok(Self { model, starts, path, history: History::default() })
    }

    /// The states that the moves have passed through, with the start.
    pub fn states(&self) -> &[P::State] {
        &self.path.states
    }

    fn now(&self) -> &P::State {
        &self.path.states[self.path.moves.len()]
    }

    fn is_by_hand(&self) -> bool {
        self.model.hand.is_some()
    }

    fn steps(&self) -> Vec<Played<P>> {
        let Some(hand) = &self.model.hand else { return moves(self.model.problem(), self.now()) };
        let mut all = Vec::new();
        for (step, cost, next) in (hand.steps)(self.model.problem(), self.now()) {
            all.push(Played { step, cost, next });
        }
        all
    }

    /// What a move from here is called. In a notation, that may depend on the moves before it.
    fn name(&mut self, step: P::Move, next: P::State) -> String {
        let Some(notation) = self.model.notation.as_ref().filter(|_| !self.is_by_hand()) else {
            return MoveName(&step, &next).to_string();
        };
        self.path.moves.push(step);
        self.path.states.push(next);
        let name = (notation.write)(self.model.problem(), &self.path).pop();
        self.path.moves.pop();
        self.path.states.pop();
        name.unwrap_or_default()
    }
}

impl<P: Problem> AnyGame for Game<'_, P> {
    fn starts(&self) -> usize {
        self.starts.len()
    }

    fn restart(&mut self, start: usize) {
        self.path.states = vec![self.starts[start].clone()];
        self.path.moves.clear();
        self.history = History::default();
    }

    fn legal(&mut self) -> Vec<Legal> {
        let mut all = Vec::new();
        for Played { step, cost, next } in self.steps() {
            all.push(Legal { number: all.len(), name: self.name(step, next), cost });
        }
        all
    }

    fn play(&mut self, Legal { number, name, cost }: Legal) {
        let Played { step, next, .. } = self.steps().swap_remove(number);
        self.path.moves.push(step);
        self.path.states.push(next);
        self.history.totals.push(self.history.cost().saturating_add(cost));
        self.history.names.push(name);
    }

    fn undo(&mut self) {
        if self.path.moves.pop().is_some() {
            self.path.states.pop();
            self.history.totals.pop();
            self.history.names.pop();
        }
    }

    fn history(&self) -> &History {
        &self.history
    }

    fn is_solved(&self) -> bool {
        self.model.problem().is_goal(self.now())
    }

    fn runs_steps_together(&self) -> bool {
        self.model.notation.as_ref().is_some_and(|notation| notation.separator.is_empty())
    }

    fn can_undo_moves(&self) -> bool {
        self.model.problem().can_undo_moves() && !self.is_by_hand()
    }

    fn scale(&self) -> Scale {
        Scale::of(self.model.problem())
    }

    fn score(&self) -> Cost {
        let yet_to_gain = self.model.problem().objective().left(self.now()).unwrap_or(0);
        self.scale().flip(self.history.cost()).saturating_sub(yet_to_gain)
    }

    fn picture(&self) -> Option<(Scene, Vec<Piece>)> {
        let (problem, artist) = (self.model.problem(), self.model.artist.as_ref()?);
        // The pieces must have the names that the notation gives them, which follow the path.
        let pieces = if self.model.notation.is_some() && !self.is_by_hand() {
            (artist.frames)(problem, self.states()).pop()?.pieces
        } else {
            (artist.pieces)(problem, self.now())
        };
        Some(((artist.scene)(problem), pieces))
    }

    fn describe(&self) -> String {
        match self.picture() {
            Some((scene, pieces)) => with_key(drawing(&scene, &pieces), &scene),
            None => self.model.describe(self.now()),
        }
    }

    fn least_cost(&self, limits: &Limits) -> Result<Known<Cost>, Error> {
        // A search trusts the bound on profit, so it may never meet the moves that exceed it.
        let profits = self.model.problem().objective().profits();
        if let Some(breach) = profits.and_then(|profits| profits.breach(self.states())) {
            return Err(Error::Refused(breach));
        }
        let mut report = self.model.solve("auto", limits)?;
        if report.solution().is_some() && report.guarantee != Guarantee::LeastCost {
            report = self.model.solve("dijkstra", limits)?;
        }
        Ok(match report.outcome {
            Outcome::Solved(best) => Ok(Some(self.scale().flip(best.cost))),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped(stop) => Err(stop),
        })
    }

    fn cost_to_go(&self, made: usize, limits: &Limits) -> Result<Known<Cost>, Error> {
        Ok(match self.model.onward(&self.states()[made], limits)? {
            Ok(Some(rest)) => Ok(Some(self.scale().flip(rest.cost))),
            Ok(None) => Ok(None),
            Err(stop) => Err(stop),
        })
    }

    fn hint(&mut self, limits: &Limits) -> Result<Known<String>, Error> {
        let mut rest = match self.model.onward(self.now(), limits)? {
            Ok(Some(rest)) if !rest.moves.is_empty() => rest,
            Ok(_) => return Ok(Ok(None)),
            Err(stop) => return Ok(Err(stop)),
        };
        let (step, next) = (rest.moves.swap_remove(0), rest.states.swap_remove(1));
        Ok(Ok(Some(match &self.model.hand {
            Some(hand) => (hand.spell)(self.model.problem(), self.now(), &next),
            None => self.name(step, next),
        })))
    }
}
