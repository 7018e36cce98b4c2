//! `statesearch tiles`.

use super::{Builtin, Load};
use crate::PatternCache;
use crate::input::{Entries, Entry, InputError, only};
use crate::puzzles::tiles::{Goal, Layout, Tiles};
use crate::query::{Description, Input, Instance, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/tiles.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new(
        "tiles",
        "Solves sliding tiles of up to 10x10; a move is the way that the blank goes",
    )
    .reads("Rows of numbers with 0 for the blank, an array, a start and a goal, or a board on each line", SAMPLE)
    .formats(Layout::FORMATS).generator(Tiles::generator())
    .option(
        "goal",
        "GOAL",
        "blank-last, blank-first, snail, given (the file's second board), or a board such as \
         1,2,3,8,0,4,7,6,5 [default: given if there is one, blank-first for Korf's numbered lines, else blank-last]",
    );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let (entries, cache) = (read(input)?, PatternCache::new());
    entries
        .iter()
        .flatten()
        .filter_map(|entry| entry.puzzle.why_unsolvable())
        .for_each(|why| input.note(why));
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

/// The boards, each with the goal that `--goal` asks for.
fn read(input: &Input) -> Result<Entries<Layout>, InputError> {
    let goal =
        |value: &str| {
            let names = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail, Goal::Given];
            if let Some(goal) =
                names.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(value))
            {
                return Ok((goal, None));
            }
            // Tiles that make no square are one row, which fits any board with as many cells.
            let boards = [value.into(), format!("{value} /")];
            match boards.iter().find_map(|text| only(Layout::parse_all(text, None)).ok()) {
                Some(board) => Ok((Goal::BlankLast, Some(board))),
                _ => Err("expected blank-last, blank-first, snail, given, or the tiles of a board"
                    .into()),
            }
        };
    let (goal, board): (Option<Goal>, Option<Option<Layout>>) =
        input.option_with("goal", goal)?.unzip();
    let entries: Entries<Layout> = input.entries(Layout::FORMATS, &goal);
    let Some(board) = board.flatten() else { return Ok(entries) };
    let towards = |entry: Entry<Layout>| entry.try_map(|layout| layout.towards(&board));
    Ok(entries.into_iter().map(|entry| towards(entry?)).collect())
}
