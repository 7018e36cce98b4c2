//! `statesearch log`.

use super::Builtin;
use crate::input::Rows;
use crate::puzzles::log::{ABOUT, CELLS, FORMAT, Log, SAMPLE, UNSOLVABLE};
use crate::query::{Description, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("log", ABOUT)
        .reads(FORMAT, SAMPLE)
        .formats(Rows::FORMATS)
        .generator(Log::generator())
        .unsolvable(UNSOLVABLE);
    Builtin {
        description,
        load: |input| Ok(Loaded::many(input.boards(CELLS, Log::new), Log::model)),
    }
}
