//! The engines that can drop dominated states.

use super::beam::widen;
use super::{About, Beam, Engine, FastAStar, Found};
use crate::capability::Dominance;
use crate::problem::Problem;
use crate::run::Run;
use crate::store::Undominated;
use crate::traversal::{Order, best_first};

/// [`FastAStar`] or [`Beam`], dropping the states that others dominate. It needs [`Dominance`],
/// which has an example.
#[derive(Clone, Copy, Debug)]
pub struct WithDominance<E>(pub E);

impl<P: Problem + Dominance<P::State>> Engine<P> for WithDominance<FastAStar> {
    fn about(&self) -> About {
        Engine::<P>::about(&self.0)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        best_first(problem, run, Undominated::new(problem), Order::AStar)
    }
}

impl<P: Problem + Dominance<P::State>> Engine<P> for WithDominance<Beam> {
    fn about(&self) -> About {
        Engine::<P>::about(&self.0)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        widen(problem, run, |_| Undominated::new(problem))
    }
}
