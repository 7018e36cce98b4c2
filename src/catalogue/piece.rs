//! `statesearch piece`.

use super::{Builtin, Load};
use crate::input::Rows;
use crate::puzzles::piece::{CELLS, Piece};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/piece.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("piece", "Slides and turns a piece of any shape until it covers its goal")
            .reads("Rows of 0 (free), 1 (wall), B (the piece) and E (the cells to cover)", SAMPLE)
            .formats(Rows::FORMATS)
            .generator(Piece::generator())
            .option(
                "pivot",
                "any|centre|none",
                "Turn about any cell of the piece, about its centre, or not at all [default: any]",
            );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let pivot = input.option("pivot")?.unwrap_or_default();
    Ok(Loaded::many(input.boards(CELLS, |rows| Piece::new(rows, pivot)), Piece::model))
}
