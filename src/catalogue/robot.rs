//! `statesearch robot`.

use super::Builtin;
use crate::input::Rows;
use crate::puzzles::robot::{ABOUT, CELLS, FORMAT, Robot, SAMPLE};
use crate::query::{Description, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("robot", ABOUT)
        .reads(FORMAT, SAMPLE)
        .formats(Rows::FORMATS)
        .generator(Robot::generator());
    Builtin {
        description,
        load: |input| Ok(Loaded::many(input.boards(CELLS, Robot::new), Robot::model)),
    }
}
