//! `statesearch rushhour`.

use super::{Builtin, Load};
use crate::puzzles::rushhour::{CarPark, Options, RushHour};
use crate::query::{Description, Input, Instance, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/rushhour.txt");

const FORMAT: &str = "Database lines, boards of up to 12x12 on a line or in rows (o or . is empty, \
                      x a wall), or a list of cars with a header";

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description =
        Description::new("rushhour", "Slides cars until the red one reaches the right edge")
            .reads(FORMAT, SAMPLE)
            .option(
                "red",
                "LETTER",
                "The car that must leave [default: A, or the car in the exit row]",
            )
            .option(
                "size",
                "N",
                "The side of the board for a list of cars [default: just enough, at least 6]",
            );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let options = Options { red: input.option("red")?, size: input.option_with("size", side)? };
    let instance = |entry| {
        Instance::new(entry, |park: CarPark| match RushHour::packed(&park) {
            Some(packed) => Box::new(packed.model()),
            None => Box::new(RushHour::wide(&park).model()),
        })
    };
    Ok(Loaded::Many(CarPark::parse_all(input.text(), &options).into_iter().map(instance).collect()))
}

fn side(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|side| (2..=12).contains(side)).ok_or("expected 2 to 12".into())
}
