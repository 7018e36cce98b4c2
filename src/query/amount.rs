//! A cost as a person types it.

use std::str::FromStr;

use crate::problem::{Cost, ROUNDED_PLACES, is_decimal};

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
