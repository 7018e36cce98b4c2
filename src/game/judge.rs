//! Grading a list of moves.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::time::Duration;

use super::reading::follow;
use super::{AnyGame, Game};
use crate::model::Model;
use crate::problem::{Cost, Problem};
use crate::run::{Limits, Stop};
use crate::search::Error;

/// A list that reaches no goal has its grade already, so it waits no longer for the best cost.
const PATIENCE: Duration = Duration::from_secs(10);

/// How much of an illegal move is quoted, in characters.
const QUOTED: usize = 20;

/// What a list of moves comes to. [`Judgement`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Grade {
    /// It is a solution, and none is better.
    Best,
    /// It is a solution, but another is better.
    Dearer,
    /// Its moves are legal, but they do not end at a goal.
    Unfinished,
    /// One of its moves cannot be made.
    Illegal,
    /// It is a solution, but a limit stopped the search for the best.
    Stopped,
}

/// A list of moves, graded. If the problem maximises, its costs are profits.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::{Limits, game::Grade, puzzles::log::Log};
///
/// let model = Log::parse("BBB0\n0000\n0000\n0EEE")?.model();
/// assert_eq!(model.judge("D D D R", &Limits::new())?.grade, Grade::Best);
///
/// let detour = model.judge("R D L R D D", &Limits::new())?;
/// assert_eq!((detour.grade, detour.cost, detour.best_cost), (Grade::Dearer, 6, Some(4)));
/// assert_eq!(detour.first_mistake, Some(3));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Judgement {
    /// What the list comes to.
    pub grade: Grade,
    /// The moves that were made. An illegal move would have been the next.
    pub moves: Vec<String>,
    /// What they cost.
    pub cost: Cost,
    /// The cost of the best solution, unless there is none or its search was stopped.
    pub best_cost: Option<Cost>,
    /// The text of the illegal move, or the beginning of it.
    pub illegal: Option<String>,
    /// In a dearer list, the first move that left every best path, counted from 1.
    pub first_mistake: Option<usize>,
    /// The state before the illegal move or the first mistake, and otherwise the last. It is drawn
    /// if the model can be.
    pub state: String,
    /// The moves that can be made in that state.
    pub legal: Vec<String>,
    /// The limit that left the best cost or the first mistake unknown, if one did.
    pub stopped: Option<Stop>,
}

impl<P: Problem> Model<P> {
    /// Grades moves that are written as a solution prints them, with spaces, commas or nothing
    /// between. Of several starts, it takes the one that suits them best. A cap on cost does not
    /// apply. [`Judgement`] has an example.
    pub fn judge(&self, moves: &str, limits: &Limits) -> Result<Judgement, Error> {
        judge(&mut Game::new(self)?, moves, limits.clone())
    }
}

fn judge(game: &mut dyn AnyGame, text: &str, mut limits: Limits) -> Result<Judgement, Error> {
    if game.starts() > 1 {
        let start = (0..game.starts()).min_by_key(|&start| {
            game.restart(start);
            let illegal_after = follow(game, text).map(|_| Reverse(game.history().names.len()));
            (illegal_after, !game.is_solved(), game.history().cost())
        });
        game.restart(start.unwrap_or(0));
    }
    let illegal = follow(game, text).map(|word| word.chars().take(QUOTED).collect::<String>());
    let (moves, spent, cost) = (game.history().names.clone(), game.history().cost(), game.score());
    if spent == Cost::MAX {
        return Err(Error::Overflow);
    }

    limits.max_cost = None;
    if illegal.is_some() || !game.is_solved() {
        limits.timeout.get_or_insert(PATIENCE);
    }
    let least = game.least_cost(&limits)?;
    let (mut first_mistake, mut stopped) = (None, least.err());
    let grade = match least {
        _ if illegal.is_some() => Grade::Illegal,
        _ if !game.is_solved() => Grade::Unfinished,
        Err(_) => Grade::Stopped,
        Ok(Some(least)) if least == spent => Grade::Best,
        Ok(Some(least)) if least < spent => {
            match find_mistake(game, least, limits)? {
                Ok(number) => first_mistake = Some(number),
                Err(stop) => stopped = Some(stop),
            }
            Grade::Dearer
        }
        Ok(_) => {
            let cause = "these moves are better than anything that it found".into();
            return Err(Error::Broken { engine: "auto", cause });
        }
    };
    if let Some(number) = first_mistake {
        (number..=moves.len()).for_each(|_| game.undo());
    }
    let best_cost = least.ok().flatten().map(|least| game.scale().flip(least));
    let (state, legal) = (game.describe(), game.legal().into_iter().map(|one| one.name).collect());
    Ok(Judgement { grade, moves, cost, best_cost, illegal, first_mistake, state, legal, stopped })
}

/// The first move after which the game can no longer end at the `least` cost. No later move can
/// make up for it, so a binary search finds it.
fn find_mistake(
    game: &dyn AnyGame,
    least: Cost,
    mut limits: Limits,
) -> Result<Result<usize, Stop>, Error> {
    let (mut right, mut wrong) = (0, game.history().names.len());
    while right + 1 < wrong {
        let made = right.midpoint(wrong);
        let Some(to_spare) = least.checked_sub(game.history().cost_of(made)) else {
            wrong = made;
            continue;
        };
        // The cap only saves work, and a problem that maximises takes none.
        limits.max_cost = game.scale().ceiling.is_none().then_some(to_spare);
        match game.cost_to_go(made, &limits)? {
            Ok(Some(to_go)) if to_go <= to_spare => right = made,
            Ok(_) | Err(Stop::MaxCost) => wrong = made,
            Err(stop) => return Ok(Err(stop)),
        }
    }
    Ok(Ok(right + 1))
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
