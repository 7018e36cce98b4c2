//! Puzzles that people play in smaller steps than a search takes.

use crate::problem::{Cost, Problem};

/// A person makes each move in several steps. A move in Sokoban is a push, but a player also walks
/// up to the box. Playing and [judging](crate::Model::judge) then go by the steps.
///
/// Law: the steps that spell a move are legal, lead where it does, and cost as much. A state that
/// steps lead to is one that the problem can search from, and no steps are cheaper than its moves.
///
/// ```
/// # #[cfg(feature = "puzzles")] {
/// use statesearch::capability::ByHand;
/// use statesearch::puzzles::sokoban::{Metric, Sokoban};
///
/// let level = Sokoban::parse_all("7#|#@-$-.#|7#", Metric::Pushes).remove(0)?.puzzle;
/// let (walk, cost, _) = level.steps(&level.first_state()).remove(0);
/// assert_eq!((walk.to_string(), cost), ("r".into(), 0));
/// # }
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub trait ByHand: Problem {
    /// The start, just as it was given.
    fn first_state(&self) -> Self::State;

    /// Every step that the rules allow, even a hopeless one, with its cost and the state after it.
    fn steps(&self, state: &Self::State) -> Vec<(Self::Move, Cost, Self::State)>;

    /// The steps that make the move from one state to the next, as text.
    fn spell(&self, from: &Self::State, to: &Self::State) -> String;
}
