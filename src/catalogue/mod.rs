//! The built-in puzzles by name: what each reads, its options, and how its text becomes models.
//!
//! Whatever makes a model is `#[inline]`, here and in the puzzles. So a puzzle's engines are
//! compiled only into the programs that use it, and never into the library.

pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod hanoi;
pub(crate) mod klotski;
pub(crate) mod log;
pub(crate) mod piece;
pub(crate) mod robot;
pub(crate) mod rushhour;
pub(crate) mod sokoban;
pub(crate) mod tiles;

use crate::input::InputError;
use crate::query::{Description, Input, Loaded};

type Load = Result<Loaded<'static>, InputError>;

pub(crate) struct Builtin {
    pub description: Description,
    pub load: fn(&Input) -> Load,
}

#[inline]
pub(crate) fn all() -> [Builtin; 10] {
    [
        robot::builtin(),
        log::builtin(),
        piece::builtin(),
        graph::builtin(),
        tiles::builtin(),
        hanoi::builtin(),
        grid::builtin(),
        rushhour::builtin(),
        klotski::builtin(),
        sokoban::builtin(),
    ]
}

/// The value of an option that takes one of two words, if given.
fn choice<T: Copy>(
    input: &Input,
    option: &str,
    choices: [(&str, T); 2],
) -> Result<Option<T>, InputError> {
    input.option_with(option, |value| {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
        Ok(chosen.ok_or_else(|| format!("expected {} or {}", choices[0].0, choices[1].0))?.1)
    })
}
