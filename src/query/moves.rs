//! A solution as it is written: the names of its moves.

use std::fmt::{Display, Write};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::amount::ScaledCost;
use crate::problem::MoveName;
use crate::{Cost, Model, Problem, Solution};

/// A solution whose moves are names, and whose states are gone.
pub(super) type NamedSolution = Solution<(), Rc<str>>;

pub(super) type Moves = Vec<Rc<str>>;

/// How a puzzle writes its costs and its moves.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub cost_unit: Cost,
    /// What stands between two moves.
    pub separator: &'static str,
}

impl Style {
    pub fn of<P: Problem>(model: &Model<P>) -> Self {
        let separator = model.notation.as_ref().map_or(" ", |notation| notation.separator);
        Self { cost_unit: model.problem().cost_unit().max(1), separator }
    }

    pub fn scaled(self, units: Cost) -> ScaledCost {
        ScaledCost { units, unit: self.cost_unit }
    }
}

/// A solution may have millions of moves, and only a few names for them.
#[derive(Default)]
struct Names {
    known: FxHashSet<Rc<str>>,
    draft: String,
    in_order: Moves,
}

impl Names {
    fn push(&mut self, name: &dyn Display) {
        self.draft.clear();
        // Writing to a string fails only if `Display` does, and then the name is cut short.
        let _ = write!(self.draft, "{name}");
        let shared: Rc<str> = self.known.get(&*self.draft).cloned().unwrap_or_else(|| {
            let new: Rc<str> = Rc::from(&*self.draft);
            self.known.insert(Rc::clone(&new));
            new
        });
        self.in_order.push(shared);
    }
}

pub(super) fn named<P: Problem>(
    model: &Model<P>,
    solution: &Solution<P::State, P::Move>,
) -> NamedSolution {
    let mut names = Names::default();
    if let Some(notation) = &model.notation {
        for name in &(notation.write)(model.problem(), solution) {
            names.push(name);
        }
    } else {
        for (place, step) in solution.moves.iter().enumerate() {
            names.push(&MoveName(step, &solution.states[place + 1]));
        }
    }
    Solution { states: vec![(); solution.states.len()], moves: names.in_order, cost: solution.cost }
}
