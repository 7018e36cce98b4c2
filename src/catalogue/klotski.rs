//! `statesearch klotski`.

use super::{Builtin, Load, choice};
use crate::puzzles::klotski::{Klotski, Metric};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/klotski.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new(
        "klotski",
        "Slides blocks until the 2x2 reaches the middle of the bottom edge",
    )
    .reads("Boards of 20 cells, or five rows; @ or . is empty", SAMPLE)
    .formats(Klotski::FORMATS)
    .option(
        "metric",
        "moves|steps",
        "Count a slide of any length as one, or each cell [default: moves]",
    );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let metric = choice(input, "metric", [("moves", Metric::Moves), ("steps", Metric::Steps)])?;
    Ok(Loaded::many(
        input.entries(Klotski::FORMATS, &metric.unwrap_or(Metric::Moves)),
        Klotski::model,
    ))
}
