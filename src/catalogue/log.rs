//! `statesearch log`.

use super::Builtin;
use crate::puzzles::log::{ABOUT, FORMAT, Log, SAMPLE, UNSOLVABLE};
use crate::query::{Description, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("log", ABOUT).reads(FORMAT, SAMPLE).unsolvable(UNSOLVABLE);
    Builtin { description, load: |input| Ok(Loaded::one(Log::parse(input.text())?.model())) }
}
