//! `statesearch hanoi`.

use super::{Builtin, Load};
use crate::input::InputError;
use crate::puzzles::hanoi::Hanoi;
use crate::query::{Description, Input, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("hanoi", "Moves the Tower of Hanoi from the first peg to the last")
            .reads("A tower on each line, as in `3: 1 1 2`: the pegs, and each disc's peg", "")
            .formats(Hanoi::FORMATS)
            .option("discs", "N", "The number of discs [default: 4]")
            .option("pegs", "K", "The number of pegs [default: 3]");
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    if !input.text().trim().is_empty() || input.path.is_some() {
        if input.flag("discs") || input.flag("pegs") {
            return Err(InputError::new("--discs and --pegs go only without a file"));
        }
        return Ok(Loaded::many(input.entries(Hanoi::FORMATS, &()), Hanoi::model));
    }
    let (discs, pegs) = (input.option("discs")?.unwrap_or(4), input.option("pegs")?.unwrap_or(3));
    Ok(Loaded::one(Hanoi::new(discs, pegs)?.model()))
}
