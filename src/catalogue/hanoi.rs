//! `statesearch hanoi`.

use super::{Builtin, Load};
use crate::puzzles::hanoi::Hanoi;
use crate::query::{Description, Input, Loaded};

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("hanoi", "Moves the Tower of Hanoi from the first peg to the last")
            .option("discs", "N", "The number of discs [default: 4]")
            .option("pegs", "K", "The number of pegs [default: 3]");
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let (discs, pegs) = (input.option("discs")?.unwrap_or(4), input.option("pegs")?.unwrap_or(3));
    Ok(Loaded::one(Hanoi::new(discs, pegs)?.model()))
}
