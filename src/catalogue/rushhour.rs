//! `statesearch rushhour`.

use super::{Builtin, Load, choice};
use crate::puzzles::rushhour::{CarPark, Options, RushHour};
use crate::query::{Description, Input, Instance, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/rushhour.txt");

const FORMAT: &str = "Database lines, boards of up to 12x12 on a line or in rows (o or . is empty, \
                      x a wall), or a list of cars with a header";

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("rushhour", "Slides cars until the red one reaches the exit")
            .reads(FORMAT, SAMPLE)
            .formats(CarPark::FORMATS).generator(RushHour::generator())
            .option(
                "red",
                "LETTER",
                "The car that must leave [default: the one that faces the exit]",
            )
            .option(
                "size",
                "N",
                "The side of the board for a list of cars, or for --generate [default: just enough, at least 6]",
            )
.option("count-from", "0|1", "The number of the first row and column in a list of cars [default: the one that makes sense]");
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let options = Options {
        red: input.option("red")?,
        size: input.option_with("size", side)?,
        count_from: choice(input, "count-from", [("0", 0), ("1", 1)])?,
    };
    let instance = |entry| {
        Instance::new(entry, |park: CarPark| match RushHour::packed(&park) {
            Some(packed) => Box::new(packed.model()),
            None => Box::new(RushHour::wide(&park).model()),
        })
    };
    Ok(Loaded::Many(input.entries(CarPark::FORMATS, &options).into_iter().map(instance).collect()))
}

fn side(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|side| (2..=12).contains(side)).ok_or("expected 2 to 12".into())
}
