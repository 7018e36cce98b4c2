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
    .formats(Sokoban::FORMATS)
    .option("metric", "pushes|moves", "What to have the fewest of [default: pushes]");
    Builtin { description: Description { encoding: declared_encoding, ..description }, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let metric = choice(input, "metric", [("pushes", Metric::Pushes), ("moves", Metric::Moves)])?;
    Ok(Loaded::many(
        input.entries(Sokoban::FORMATS, &metric.unwrap_or(Metric::Pushes)),
        Sokoban::model,
    ))
}

/// The label in `<?xml version="1.0" encoding="LABEL"?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let declaration =
        bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let mut parts = declaration.split(|byte| b"\"'".contains(byte));
    parts.find(|part| part.trim_ascii_start().starts_with(b"encoding"))?;
    parts.next()
}
