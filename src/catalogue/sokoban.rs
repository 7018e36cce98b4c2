//! `statesearch sokoban`.

use super::{Builtin, Load, choice};
use crate::puzzles::sokoban::{Metric, Sokoban};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/sokoban.xsb");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new(
        "sokoban",
        "Pushes every box on to a goal, and prints the solution in LURD notation",
    )
    .reads("A level or a collection in XSB or .sok, run-length encoded or not, or in .slc", SAMPLE)
    .option("metric", "pushes|moves", "What to have the fewest of [default: pushes]");
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let metric = choice(input, "metric", [("pushes", Metric::Pushes), ("moves", Metric::Moves)])?;
    Ok(Loaded::many(
        Sokoban::parse_all(input.text(), metric.unwrap_or(Metric::Pushes)),
        Sokoban::model,
    ))
}
