//! `statesearch rushhour`.

use super::{Builtin, Load};
use crate::puzzles::rushhour::RushHour;
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/rushhour.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("rushhour", "Slides cars until the red one, A, reaches the right edge")
            .reads(
                "Database lines, boards of 36 cells, or six rows; o or . is empty, x a wall",
                SAMPLE,
            );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    Ok(Loaded::many(RushHour::parse_all(input.text()), RushHour::model))
}
