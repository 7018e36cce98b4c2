//! Costs as people read them.

use super::{Cost, Problem, Profits};

/// How a problem's costs are told to people.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scale {
    pub unit: Cost,
    /// If it maximises, the profit of a solution that costs nothing.
    pub ceiling: Option<Cost>,
}

impl Scale {
    pub fn of(problem: &impl Problem) -> Self {
        Self {
            unit: problem.cost_unit(),
            ceiling: problem.objective().profits().map(Profits::ceiling),
        }
    }

    /// The profit for a cost, and so also the cost for a profit. Without profits, the cost itself.
    pub fn flip(self, cost: Cost) -> Cost {
        self.ceiling.map_or(cost, |ceiling| ceiling.saturating_sub(cost))
    }

    /// A cost, or its profit, in the problem's own unit.
    pub fn in_units(self, cost: Cost) -> f64 {
        self.flip(cost) as f64 / self.unit.max(1) as f64
    }
}

/// Costs in a decimal unit are printed exactly, and any others to this many places.
pub(crate) const ROUNDED_PLACES: u32 = 8;

pub(crate) fn is_decimal(unit: Cost) -> bool {
    Cost::pow(10, unit.ilog10()) == unit
}

/// A cost as people read it, in the problem's own unit.
pub(crate) fn cost_text(cost: Cost, unit: Cost) -> String {
    let unit = unit.max(1);
    if cost.is_multiple_of(unit) {
        return (cost / unit).to_string();
    }
    let places: u32 = if is_decimal(unit) { unit.ilog10() } else { ROUNDED_PLACES };
    let scale: u128 = u128::pow(10, places);
    let scaled = (u128::from(cost) * scale + u128::from(unit / 2)) / u128::from(unit);
    let text = format!("{}.{:02$}", scaled / scale, scaled % scale, places as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
