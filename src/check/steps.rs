//! The law of a puzzle that people play in steps.

use super::laws::{Test, edges, same_members};
use crate::capability::ByHand;
use crate::problem::{Cost, cost_text};

/// Playing a move takes far longer than generating it, so only this many are played.
const PLAYED: usize = 4096;

pub(crate) fn steps<P: ByHand>(problem: &P) -> Test<'_, P::State> {
    let mut budget = 0..PLAYED;
    Box::new(move |state, edges| {
        edges.iter().zip(&mut budget).find_map(|((next, _), _)| {
            // Of several moves to one state, only the cheapest is spelt.
            let least = edges.iter().filter(|edge| edge.0 == *next).map(|edge| edge.1).min()?;
            fault(problem, state, next, least)
        })
    })
}

/// Plays the steps that spell a move, and says what goes wrong.
fn fault<P: ByHand>(problem: &P, from: &P::State, to: &P::State, cost: Cost) -> Option<String> {
    let text = problem.spell(from, to);
    let spelt = |but: String| Some(format!("the move to {to:?} is spelt {text:?}, but {but}"));
    let (mut rest, mut at, mut spent): (&str, _, Cost) = (text.trim(), from.clone(), 0);
    while !rest.is_empty() {
        let named = problem.steps(&at).into_iter().map(|step| (step.0.to_string(), step));
        let fitting = named.filter(|(name, _)| !name.is_empty() && rest.starts_with(name));
        let Some((name, (_, cost, next))) = fitting.max_by_key(|(name, _)| name.len()) else {
            return spelt(format!("no step can be made at {rest:?}"));
        };
        rest = rest[name.len()..].trim_start_matches([' ', ',']);
        (at, spent) = (next, spent.saturating_add(cost));
    }
    // Steps may tell apart states that moves do not, such as where a player stands.
    let is_alike = || {
        problem.is_goal(&at) == problem.is_goal(to)
            && same_members(&edges(problem, &at), &edges(problem, to))
    };
    if at != *to && !is_alike() {
        return spelt(format!("those steps lead to {at:?}"));
    }
    if spent != cost {
        let [spent, cost] = [spent, cost].map(|cost| cost_text(cost, problem.cost_unit()));
        return spelt(format!("those steps cost {spent}, and the move {cost}"));
    }
    None
}
