//! `statesearch grid`.

use std::path::Path;
use std::sync::Arc;

use super::{Builtin, Load, choice};
use crate::board::Position;
use crate::input::InputError;
use crate::puzzles::grid::{Format, Grid, Map, Neighbors};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/grid.map");

/// Where the sample map's query starts and ends.
const SAMPLE_QUERY: [Position; 2] = [Position::new(2, 2), Position::new(17, 29)];

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("grid", "Finds shortest paths on game maps and in mazes")
        .reads("A Moving AI .scen or .map, or a maze of # . S E", SAMPLE)
        .option("from", "X,Y", "The start on a .map: its column and row, from 0")
        .option("to", "X,Y", "The goal on a .map")
        .option(
            "neighbors",
            "4|8",
            "Whether diagonal steps are allowed [default: 8 for Moving AI files, else 4]",
        );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let neighbors = choice(input, "neighbors", [("4", Neighbors::Four), ("8", Neighbors::Eight)])?;
    let position = |option| input.option_with(option, position);
    let [from, to] = SAMPLE_QUERY.map(|at| input.is_sample.then_some(at));
    match (Format::of(input.text()), position("from")?.or(from), position("to")?.or(to)) {
        (Format::Map, Some(from), Some(to)) => Ok(Loaded::one(
            Grid::new(&Map::parse(input.text())?, from, to, neighbors.unwrap_or(Neighbors::Eight))?
                .model(),
        )),
        (Format::Map, ..) => Err(InputError::new(
            "a map needs a query: add --from X,Y --to X,Y, or give its .scen file",
        )),
        (Format::Maze, None, None) => Ok(Loaded::one(
            Grid::parse_maze(input.text(), neighbors.unwrap_or(Neighbors::Four))?.model(),
        )),
        (Format::Scenario, None, None) => {
            let load = |name: &str| map_beside(input, name);
            Ok(Loaded::many(
                Grid::parse_scenario(input.text(), neighbors.unwrap_or(Neighbors::Eight), load)?,
                Grid::model,
            ))
        }
        _ => Err(InputError::new(
            "--from and --to go only with a .map: a maze or a scenario has its own start and goal",
        )),
    }
}

/// Scenarios often name a folder that only their author had, so the file's own name comes first.
fn map_beside(scenario: &Input, name: &str) -> Result<Arc<Map>, InputError> {
    let folder = scenario.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let beside = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let places = [beside.clone(), folder.join(name), name.into()];
    let missing = || {
        InputError::new(format!(
            "the map {name:?} is missing: it should be at {}",
            beside.display()
        ))
    };
    let input = Input::file(places.iter().find(|path| path.is_file()).ok_or_else(missing)?)?;
    input.take_notes().into_iter().for_each(|note| scenario.note(note));
    Map::parse(input.text()).map_err(|error| error.in_file(&input.name))
}

fn position(text: &str) -> Result<Position, String> {
    let numbers = text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse()));
    match numbers {
        Some((Ok(column), Ok(row))) => Ok(Position::new(row, column)),
        _ => Err("expected a column and a row, such as 3,10".into()),
    }
}
