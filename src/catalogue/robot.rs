//! `statesearch robot`.

use super::Builtin;
use crate::puzzles::robot::{ABOUT, FORMAT, Robot, SAMPLE};
use crate::query::{Description, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("robot", ABOUT).reads(FORMAT, SAMPLE);
    Builtin { description, load: |input| Ok(Loaded::one(Robot::parse(input.text())?.model())) }
}
