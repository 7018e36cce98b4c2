//! `statesearch tiles`.

use super::{Builtin, Load, choice};
use crate::PatternCache;
use crate::input::{Entry, InputError};
use crate::puzzles::tiles::{Goal, Layout, Tiles};
use crate::query::{Description, Input, Instance, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/tiles.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new(
        "tiles",
        "Solves sliding tiles of up to 10x10; a move is the way that the blank goes",
    )
    .reads("Rows of numbers with 0 for the blank, a JSON array of rows, or Korf's lines", SAMPLE)
    .option(
        "goal",
        "blank-last|blank-first",
        "Where the blank belongs [default: first for Korf's lines, else last]",
    );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let goal = choice(
        input,
        "goal",
        [("blank-last", Goal::BlankLast), ("blank-first", Goal::BlankFirst)],
    )?;
    let (entries, cache) = (Layout::parse_all(input.text(), goal), PatternCache::new());
    if let [Ok(only)] = &entries[..] {
        only.puzzle.doubt().into_iter().for_each(|doubt| input.note(doubt));
    }
    let boards = entries.len();
    let instance = |entry: Result<Entry<Layout>, InputError>| {
        let details =
            Vec::from_iter(entry.iter().map(|entry| ("goal", entry.puzzle.goal().to_string())));
        let cache = cache.clone();
        let mut instance = Instance::new(entry, move |layout| match Tiles::packed(&layout) {
            Some(tiles) => Box::new(tiles.model(&cache, boards)),
            None => Box::new(Tiles::wide(&layout).model(&cache, boards)),
        });
        instance.label.details = details;
        instance
    };
    Ok(Loaded::Many(entries.into_iter().map(instance).collect()))
}
