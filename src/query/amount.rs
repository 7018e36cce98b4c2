//! Costs in the puzzle's own unit, as people type and read them.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::problem::scale::{ROUNDED_PLACES, is_decimal};
use crate::problem::{Cost, DEAD_END, cost_text};

/// A decimal number, kept exactly: 0.3 as a float is less than three tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    whole: Cost,
    /// In parts of `SCALE`.
    fraction: u128,
}

const PLACES: usize = 18;
const SCALE: u128 = 10_u128.pow(PLACES as u32);

impl Amount {
    /// The greatest cost that is no more than this amount, or that is printed as it.
    pub fn in_units_of(self, unit: Cost) -> Cost {
        let unit: Cost = unit.max(1);
        let rounding: u128 =
            if is_decimal(unit) { 0 } else { SCALE / 10_u128.pow(ROUNDED_PLACES) / 2 };
        let fraction = ((self.fraction + rounding) * u128::from(unit) / SCALE) as Cost;
        self.whole.saturating_mul(unit).saturating_add(fraction)
    }
}

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits: String = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("expected a cost of 0 or more, such as 10 or 2.5");
        }
        // Digits fail to parse only by being too many, and then they cap nothing.
        let whole: Cost = format!("0{whole}").parse().unwrap_or(Cost::MAX);
        Ok(Self { whole, fraction: format!("{fraction:0<PLACES$.PLACES$}").parse().unwrap_or(0) })
    }
}

/// The number `units / unit`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScaledCost {
    pub units: Cost,
    pub unit: Cost,
}

impl From<ScaledCost> for f64 {
    fn from(cost: ScaledCost) -> Self {
        cost.units as f64 / cost.unit as f64
    }
}

impl Display for ScaledCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&cost_text(self.units, self.unit))
    }
}

/// Whole costs stay integers, exact to 64 bits.
impl Serialize for ScaledCost {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.units {
            DEAD_END => to.serialize_none(),
            units if units.is_multiple_of(self.unit) => to.serialize_u64(units / self.unit),
            _ => to.serialize_f64((*self).into()),
        }
    }
}
