//! The command lines of the built-in puzzles.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Command;

use super::app::Loaded;
use super::batch::Case;
use super::source::invalid;
use super::{App, Input, Status, console};
use crate::board::Position;
use crate::input::{Entry, InputError, quote};
use crate::puzzles::graph::Graph;
use crate::puzzles::grid::{Format, Grid, Map, Neighbors};
use crate::puzzles::hanoi::Hanoi;
use crate::puzzles::klotski::{self, Klotski};
use crate::puzzles::log::Log;
use crate::puzzles::robot::Robot;
use crate::puzzles::rushhour::RushHour;
use crate::puzzles::sokoban::{self, Sokoban};
use crate::puzzles::tiles::{Goal, Layout, Tiles};
use crate::{Model, PatternCache, Problem};

type Load = Result<Loaded<'static>, InputError>;

type Reader = fn(&Input) -> Load;

macro_rules! sample {
    ($file:literal) => {
        include_str!(concat!("../../examples/samples/", $file))
    };
}

/// Where the sample map's query starts and ends.
const SAMPLE_QUERY: [Position; 2] = [Position::new(2, 2), Position::new(17, 29)];

fn catalogue() -> [(App, Reader); 9] {
    [
        (
            App::new("robot", "Slides and pivots a 2x1 robot from the top left to the bottom right corner")
                .reads("Rows of 0 (free) and 1 (wall), with or without a size line, or a JSON array of rows", sample!("robot.txt")),
            |input| one(Robot::parse(input.text())?.model()),
        ),
        (
            App::new("log", "Slides and turns a three-cell log among trees to its target")
                .reads("Rows of 0 (free), 1 (tree), B (log) and E (target), with or without a size line", sample!("log.txt"))
                .judge_unsolvable("0"),
            |input| one(Log::parse(input.text())?.model()),
        ),
        (
            App::new("graph", "Finds the cheapest route in a weighted graph")
                .reads("Lines of `start A`, `goal D`, `edge A B 3` (one way), `link A B 3` (both ways) and `h A 9`", sample!("graph.txt")),
            graph,
        ),
        (
            App::new("tiles", "Solves sliding tiles of up to 10x10; a move is the way that the blank goes")
                .reads("Rows of numbers with 0 for the blank, a JSON array of rows, or Korf's lines", sample!("tiles.txt"))
                .option("goal", "blank-last|blank-first", "Where the blank belongs [default: first for Korf's lines, else last]"),
            tiles,
        ),
        (
            App::new("hanoi", "Moves the Tower of Hanoi from the first peg to the last")
                .option("discs", "N", "The number of discs [default: 4]")
                .option("pegs", "K", "The number of pegs [default: 3]"),
            |input| one(Hanoi::new(input.option("discs")?.unwrap_or(4), input.option("pegs")?.unwrap_or(3))?.model()),
        ),
        (
            App::new("grid", "Finds shortest paths on game maps and in mazes")
                .reads("A Moving AI .scen or .map, or a maze of # . S E", sample!("grid.map"))
                .option("from", "X,Y", "The start on a .map: its column and row, from 0")
                .option("to", "X,Y", "The goal on a .map")
                .option("neighbors", "4|8", "Whether diagonal steps are allowed [default: 8 for Moving AI files, else 4]"),
            grid,
        ),
        (
            App::new("rushhour", "Slides cars until the red one, A, reaches the right edge")
                .reads("Database lines, boards of 36 cells, or six rows; o or . is empty, x a wall", sample!("rushhour.txt")),
            |input| Ok(Loaded::of(RushHour::parse_all(input.text()), RushHour::model)),
        ),
        (
            App::new("klotski", "Slides blocks until the 2x2, A, reaches the middle of the bottom edge")
                .reads("Boards of 20 cells, or five rows; @ is empty", sample!("klotski.txt"))
                .option("metric", "moves|steps", "Count a slide of any length as one, or each cell [default: moves]"),
            |input| {
                let metric = choice(input, "metric", [("moves", klotski::Metric::Moves), ("steps", klotski::Metric::Steps)])?;
                Ok(Loaded::of(Klotski::parse_all(input.text(), metric.unwrap_or(klotski::Metric::Moves)), Klotski::model))
            },
        ),
        (
            App::new("sokoban", "Pushes every box on to a goal, and prints the solution in LURD notation")
                .reads("A level or a collection in XSB, run-length encoded or not", sample!("sokoban.xsb"))
                .option("metric", "pushes|moves", "What to have the fewest of [default: pushes]"),
            |input| {
                let metric = choice(input, "metric", [("pushes", sokoban::Metric::Pushes), ("moves", sokoban::Metric::Moves)])?;
                Ok(Loaded::of(Sokoban::parse_all(input.text(), metric.unwrap_or(sokoban::Metric::Pushes)), Sokoban::model))
            },
        ),
    ]
}

/// Runs the command line of the built-in puzzle of this name, as its example does.
pub fn run_builtin(name: &str) -> ExitCode {
    let Some((app, load)) = catalogue().into_iter().find(|(app, _)| app.command.get_name() == name)
    else {
        console::error(&format!("there is no built-in puzzle {name:?}"));
        return ExitCode::from(Status::BadInput as u8);
    };
    app.execute(std::env::args_os().collect(), Box::new(load))
}

/// Runs the built-in puzzle that the first argument names, as the `statesearch` program does.
pub fn run_any_builtin() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let mut overview = Command::new("statesearch")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("`statesearch PUZZLE` solves a sample, and `statesearch PUZZLE --help` lists the options.")
        .subcommand_value_name("PUZZLE")
        .subcommand_help_heading("Puzzles")
        .disable_help_subcommand(true)
        .arg_required_else_help(true);
    for (mut app, load) in catalogue() {
        let name = app.command.get_name().to_owned();
        if arguments.get(1).is_some_and(|first| *first == *name) {
            app.command = app.command.bin_name(format!("statesearch {name}"));
            return app.execute(arguments[1..].to_vec(), Box::new(load));
        }
        overview = overview.subcommand(app.command);
    }
    // No puzzle is named, so this prints the help, the version or an error, and exits.
    overview.get_matches_from(arguments);
    ExitCode::from(Status::BadInput as u8)
}

fn one<P: Problem + 'static>(model: Model<P>) -> Load {
    Ok(Loaded::One(Box::new(model)))
}

fn choice<T: Copy>(
    input: &Input,
    option: &str,
    choices: [(&str, T); 2],
) -> Result<Option<T>, InputError> {
    let Some(value) = input.option::<String>(option)? else { return Ok(None) };
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&value));
    let expected = || format!("expected {} or {}", choices[0].0, choices[1].0);
    Ok(Some(chosen.ok_or_else(|| invalid(option, &value, expected()))?.1))
}

fn graph(input: &Input) -> Load {
    let graph = Graph::parse(input.text())?;
    if let Some(name) = graph.stray_end() {
        console::note(&format!("no edge touches {}; is the name spelt right?", quote(name)));
    }
    one(graph.model())
}

fn tiles(input: &Input) -> Load {
    let goal = choice(
        input,
        "goal",
        [("blank-last", Goal::BlankLast), ("blank-first", Goal::BlankFirst)],
    )?;
    let (entries, cache) = (Layout::parse_all(input.text(), goal), PatternCache::new());
    if let [Ok(only)] = &entries[..] {
        only.puzzle.doubt().into_iter().for_each(console::note);
    }
    let boards = entries.len();
    let case = |entry: Result<Entry<Layout>, InputError>| {
        let details =
            Vec::from_iter(entry.iter().map(|entry| ("goal", entry.puzzle.goal().to_string())));
        let cache = cache.clone();
        let mut case = Case::new(entry, move |layout| match Tiles::packed(&layout) {
            Some(tiles) => Box::new(tiles.model(&cache, boards)),
            None => Box::new(Tiles::wide(&layout).model(&cache, boards)),
        });
        case.label.details = details;
        case
    };
    Ok(Loaded::Many(entries.into_iter().map(case).collect()))
}

fn grid(input: &Input) -> Load {
    let neighbors = choice(input, "neighbors", [("4", Neighbors::Four), ("8", Neighbors::Eight)])?;
    let position = |option| {
        let Some(value) = input.option::<String>(option)? else { return Ok(None) };
        let numbers = value
            .split_once(',')
            .and_then(|(x, y)| Some(Position::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
        numbers
            .map(Some)
            .ok_or_else(|| invalid(option, &value, "expected a column and a row, such as 3,10"))
    };
    let [from, to] = SAMPLE_QUERY.map(|at| input.is_sample.then_some(at));
    match (Format::of(input.text()), position("from")?.or(from), position("to")?.or(to)) {
        (Format::Map, Some(from), Some(to)) => one(Grid::new(
            &Map::parse(input.text())?,
            from,
            to,
            neighbors.unwrap_or(Neighbors::Eight),
        )?
        .model()),
        (Format::Map, ..) => Err(InputError::new(
            "a map needs a query: add --from X,Y --to X,Y, or give its .scen file",
        )),
        (Format::Maze, None, None) => {
            one(Grid::parse_maze(input.text(), neighbors.unwrap_or(Neighbors::Four))?.model())
        }
        (Format::Scenario, None, None) => {
            let load = |name: &str| map_beside(input.path.as_deref(), name);
            Ok(Loaded::of(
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
fn map_beside(scenario: Option<&Path>, name: &str) -> Result<Arc<Map>, InputError> {
    let folder = scenario.and_then(Path::parent).unwrap_or(Path::new(""));
    let beside = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let places = [beside.clone(), folder.join(name), name.into()];
    let missing = || {
        InputError::new(format!(
            "the map {name:?} is missing: it should be at {}",
            beside.display()
        ))
    };
    let input = Input::file(places.iter().find(|path| path.is_file()).ok_or_else(missing)?)?;
    Map::parse(input.text()).map_err(|error| error.in_file(&input.name))
}
