//! `--generate`, and the options that go with it.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command};

use super::app::own_id;
use super::options::Options;
use super::terminal::{self, ProgressLine};
use super::{Failure, against};
use crate::Stop;
use crate::generate::{GenerateError, Generator, Layout, Request};
use crate::query::Status;

const HEADING: &str = "Generating";

const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Args, Debug)]
#[command(about = None, long_about = None, next_help_heading = HEADING)]
pub(super) struct Generating {
    /// Print N different random instances, and solve nothing. It stops after 30 seconds, or --timeout
    #[arg(long, value_name = "N", group = "random", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub generate: Option<u32>,
    /// The same seed gives the same instances [default: a new one, which a note gives]
    #[arg(long, value_name = "S", requires = "random", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The size of each instance
    #[arg(long, value_name = "N", requires = "random", value_parser = size, allow_negative_numbers = true)]
    size: Option<(usize, usize)>,
    /// The chance that a cell is a wall
    #[arg(long, value_name = "P", requires = "generate", allow_negative_numbers = true)]
    density: Option<f64>,
    /// How the walls lie [default: scattered]
    #[arg(long, value_enum, requires = "generate", ignore_case = true)]
    layout: Option<Layout>,
    /// Keep only instances that have a solution
    #[arg(long, requires = "generate")]
    solvable: bool,
    /// N instances for each D, whose least cost is exactly D
    #[arg(
        long,
        value_name = "D,...",
        requires = "generate",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    depth: Vec<u64>,
}

/// Fits an option's help to the puzzle's generator, and hides it if it is of no use.
pub(super) fn describe(option: Arg, generator: Option<&Generator>) -> Arg {
    if !matches!(option.get_help_heading(), Some(HEADING | against::HEADING)) {
        return option;
    }
    let Some(generator) = generator else { return option.hide(true) };
    let help = option.get_help().map(ToString::to_string).unwrap_or_default();
    match (option.get_id().as_str(), generator.usual_density) {
        ("size", _) => {
            let Generator { sizes, usual_size, .. } = generator;
            let (least, most) = (sizes.start(), sizes.end());
            option
                .value_name(if generator.has_two_sides { "N|RxC" } else { "N" })
                .help(format!("{help}, from {least} to {most} [default: {usual_size}]"))
        }
        ("density", Some(usual)) => option.help(format!("{help} [default: {usual}; 0 if winding]")),
        ("density" | "layout", None) => option.hide(true),
        _ => option,
    }
}

/// Prints the whole batch, or nothing.
pub(super) fn run(
    generator: Option<&Generator>,
    options: &Options,
    command: &Command,
    matches: &ArgMatches,
) -> Result<Status, Failure> {
    let generator = generator.ok_or_else(|| Failure::usage("this puzzle has no generator"))?;
    if let Some(name) = stray(command, matches, |one| one.get_help_heading() == Some(HEADING)) {
        let why = format!("--generate reads and solves nothing, so {name} does not go with it");
        return Err(Failure::usage(why));
    }
    let request = options.generating.request(matches)?;
    let progress_line = ProgressLine::new(1);
    let timeout = options.timeout.unwrap_or(TIMEOUT);
    let limits = options.query(progress_line.limits(), true).limits.timeout(timeout);
    let texts = generator.generate(&request, &limits);
    progress_line.clear();
    let texts = texts.map_err(|error| failure(error, timeout))?;
    if options.generating.seed.is_none() {
        terminal::note(&format!("the seed is {0}, so --seed {0} makes these again", request.seed));
    }
    let gap = if texts.iter().any(|text| text.lines().nth(1).is_some()) { "\n" } else { "" };
    terminal::stream(|out| {
        for (number, group) in texts.chunks(request.count).enumerate() {
            if let Some(depth) = request.depths.get(number) {
                writeln!(out.sink, "{}# depth {depth}", if number > 0 { "\n" } else { "" })?;
            }
            out.sink.write_all(group.join(gap).as_bytes())?;
        }
        Ok(())
    })?;
    Ok(Status::Success)
}

impl Generating {
    pub fn request(&self, matches: &ArgMatches) -> Result<Request, Failure> {
        // A puzzle's own --size is about what it reads, and now it reads nothing.
        let own_size = matches.try_get_one::<String>(&own_id("size")).ok().flatten();
        let own_size = own_size.map(|text| size(text)).transpose();
        Ok(Request {
            count: self.generate.unwrap_or(0) as usize,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            size: own_size.map_err(|why| Failure::usage(format!("--size: {why}")))?.or(self.size),
            density: self.density,
            layout: self.layout,
            solvable: self.solvable,
            depths: self.depth.clone(),
        })
    }
}

/// The name of an option that was given and is not known. To ignore it would leave the user
/// believing that it shaped the instances.
pub(super) fn stray(
    command: &Command,
    matches: &ArgMatches,
    is_known: impl Fn(&Arg) -> bool,
) -> Option<String> {
    let is_stray = |option: &&Arg| {
        let id = option.get_id().as_str();
        matches.value_source(id) == Some(ValueSource::CommandLine)
            && !is_known(option)
            && !["timeout", "threads", "max_memory", &own_id("size")].contains(&id)
    };
    let stray = command.get_arguments().find(is_stray)?;
    Some(stray.get_long().map_or("a file".into(), |long| format!("--{long}")))
}

pub(super) fn failure(error: GenerateError, timeout: Duration) -> Failure {
    let message = match error {
        GenerateError::Impossible(why) => return Failure::usage(why),
        GenerateError::Search(error) => return error.into(),
        GenerateError::Stopped(Stop::Timeout) => format!(
            "time ran out after {} s, before the batch was whole: raise --timeout, or ask for fewer or easier instances",
            timeout.as_secs_f64()
        ),
        error => error.to_string(),
    };
    Failure { status: Status::Stopped, message }
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    size.ok_or("expected a size such as 6, or rows and columns such as 4x6".into())
}
