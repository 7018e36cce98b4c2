//! `statesearch grid`.

use std::path::Path;
use std::sync::Arc;

use super::{Builtin, Load, choice};
use crate::board::Position;
use crate::input::InputError;
use crate::puzzles::grid::{Grid, Map, Neighbors, Options};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/grid.map");

/// Where the sample map's query starts and ends.
const SAMPLE_QUERY: [Position; 2] = [Position::new(2, 2), Position::new(17, 29)];

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("grid", "Finds shortest paths on game maps and in mazes")
        .reads("A Moving AI .scen or .map, or a maze such as one of # . S E, or of 0 and 1", SAMPLE)
        .formats(Grid::FORMATS)
        .generator(Grid::generator())
        .option("from", "X,Y", "The start, in place of the file's: its column and row, from 0")
        .option("to", "X,Y", "The goal, in place of the file's")
        .option(
            "walls",
            "CHARS",
            "The characters that are walls in a maze [default: what it is drawn with]",
        )
        .option(
            "neighbors",
            "4|8",
            "Whether diagonal steps are allowed [default: 8 for Moving AI files, else 4]",
        )
        .flag("cut-corners", "Allow diagonal steps, also past the corner of a wall")
        .option(
            "costs",
            "MARK=COST,...",
            "What it costs to enter a cell with each mark, such as `.=1,f=5`, or `digits` [default: 1]",
        );
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let neighbors = choice(input, "neighbors", [("4", Neighbors::Four), ("8", Neighbors::Eight)])?;
    let neighbors = match (input.flag("cut-corners"), neighbors) {
        (false, _) => neighbors,
        (true, Some(Neighbors::Four)) => {
            return Err(InputError::new("it needs eight neighbours").in_file("--cut-corners"));
        }
        (true, _) => Some(Neighbors::EightCuttingCorners),
    };
    let position = |option| input.option_with(option, position);
    let [from, to] = SAMPLE_QUERY.map(|at| input.is_sample.then_some(at));
    let (from, to) = (position("from")?.or(from), position("to")?.or(to));
    let (walls, costs) = (input.option("walls")?, input.option("costs")?);
    let options = Options { from, to, neighbors, walls, costs };
    let queries = input.entries(Grid::FORMATS, &options);
    let entries = Grid::load_all(queries, &options, |name| map_beside(input, name, &options))?;
    Ok(Loaded::many(entries, Grid::model))
}

/// Scenarios often name a folder that only their author had, so the file's own name comes first.
fn map_beside(scenario: &Input, name: &str, options: &Options) -> Result<Arc<Map>, InputError> {
    let folder = scenario.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let beside = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let places = [beside.clone(), folder.join(name), name.into()];
    let missing = || {
        InputError::new(format!(
            "the map {name:?} is missing: it should be at {}",
            beside.display()
        ))
    };
    let path = places.iter().find(|path| path.is_file()).ok_or_else(missing)?;
    scenario.read_also(path, |text, notes| Map::read(text, options, notes))
}

fn position(text: &str) -> Result<Position, String> {
    let numbers = text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse()));
    match numbers {
        Some((Ok(column), Ok(row))) => Ok(Position::new(row, column)),
        _ => Err("expected a column and a row, such as 3,10".into()),
    }
}
