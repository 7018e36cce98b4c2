//! From the arguments to the exit status.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, Args, Command, FromArgMatches, value_parser};

use super::options::{EXIT_STATUSES, Format, MORE_HELP, Options};
use super::printer::{Printer, no_rows};
use super::terminal::{self, ProgressLine};
use super::{
    Failure, Input, against, animate, batch, files, generate, hints, pictures, places, play,
};
use crate::experiment::Experiment;
use crate::generate::Generator;
use crate::input::{self, Entries, InputError};
use crate::query::write::{json, picture, text};
use crate::query::{
    AnyModel, Description, Detail, Instance, Label, Loaded, PuzzleOption, Query, Question, Status,
};
use crate::{Limits, Model, Problem};

/// The command line of a puzzle that is read from a file, or has options of its own.
///
/// ```no_run
/// use statesearch::{cli::App, puzzles::robot::Robot};
///
/// fn main() -> std::process::ExitCode {
///     App::new("robot", "Walks a robot to the far corner")
///         .reads("Rows of 0 and 1", "000\n000\n100")
///         .run(|input| Ok(Robot::parse(input.text())?.model()))
/// }
/// ```
#[must_use]
pub struct App(pub(super) Description);

const PUZZLE_HEADING: &str = "Puzzle";

pub(super) type Loader<'a> = Box<dyn FnMut(&Input) -> Result<Loaded<'a>, InputError> + 'a>;

impl App {
    /// A command line with the standard options, and no input.
    pub fn new(name: &str, about: &str) -> Self {
        Self(Description::new(name, about))
    }

    /// Takes a file or standard input. `format` describes it in `--help`, and `sample` is solved
    /// when there is neither.
    pub fn reads(self, format: &str, sample: &'static str) -> Self {
        Self(self.0.reads(format, sample))
    }

    /// Adds `--input-format`, with which the user tells [`Input::entries`] and [`Input::boards`]
    /// which of these formats to read.
    pub fn formats<P, O: ?Sized>(self, formats: &[input::Format<P, O>]) -> Self {
        Self(self.0.formats(formats))
    }

    /// Adds `--name VALUE`, for [`Input::option`] to return. A standard option of the same name
    /// gives way, and becomes `--search-name`.
    pub fn option(self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self(self.0.option(name, value, help))
    }

    /// Adds `--generate`, `--against` and their options. [`generate`](crate::generate) has an
    /// example of a generator.
    pub fn generator(self, generator: Generator) -> Self {
        Self(self.0.generator(generator))
    }

    /// Sets what `--format judge` prints when there is no solution. It is `-1` otherwise.
    pub fn judge_unsolvable(self, answer: &'static str) -> Self {
        Self(self.0.unsolvable(answer))
    }

    /// Makes `--all-best` the default for text output, when no engine, picture or other question
    /// is asked for. `examples/turns.rs` does so.
    pub fn shows_all_best(self) -> Self {
        Self(Description { shows_all_best: true, ..self.0 })
    }

    /// Runs the command line on the one puzzle that `read` makes of the input.
    pub fn run<P: Problem>(
        self,
        read: impl FnOnce(&Input) -> Result<Model<P>, InputError>,
    ) -> ExitCode {
        let mut read = Some(read);
        self.start(Box::new(|input| {
            let read = read.take().ok_or_else(|| InputError::new(files::ONE_FILE))?;
            Ok(Loaded::one(read(input)?))
        }))
    }

    /// Runs the command line on files of several puzzles. They are solved on every core, and
    /// `model` is called for each on the thread that solves it.
    pub fn run_batch<P: Problem + Clone + Send + Sync + 'static>(
        self,
        mut read: impl FnMut(&Input) -> Result<Entries<P>, InputError>,
        model: fn(P) -> Model<P>,
    ) -> ExitCode {
        self.start(Box::new(|input| Ok(Loaded::many(read(input)?, model))))
    }

    pub(super) fn start(self, load: Loader<'_>) -> ExitCode {
        self.execute(None, std::env::args_os().collect(), load)
    }

    /// `program` is what the help calls the program, if not the first argument.
    pub(super) fn execute(
        self,
        program: Option<String>,
        arguments: Vec<OsString>,
        load: Loader<'_>,
    ) -> ExitCode {
        let command: Command = program.into_iter().fold(self.command(), Command::bin_name);
        let status = match self.try_execute(command, arguments, load) {
            Ok(status) if terminal::is_cancelled() => status.max(Status::Stopped),
            Ok(status) => status,
            Err(Failure { status, message }) => {
                if !message.is_empty() {
                    terminal::error(&message);
                }
                status
            }
        };
        ExitCode::from(status as u8)
    }

    pub(super) fn command(&self) -> Command {
        let Description { name, about, file, options, formats, .. } = &self.0;
        let file = file.iter().map(|(format, _)| {
            let help = format!(
                "{format}. Several files are one batch. `-` is standard input [default: standard input if it holds anything, else a sample]"
            );
            Arg::new("FILE").help(help).action(ArgAction::Append).value_parser(value_parser!(PathBuf))
        });
        let own = options.iter().map(|&PuzzleOption { name, value, help }| {
            let option = Arg::new(own_id(name)).long(name).help(help).help_heading(PUZZLE_HEADING);
            match value {
                Some(value) if name == "input-format" && !formats.is_empty() => {
                    option.value_name(value).value_parser(formats.clone()).ignore_case(true)
                }
                Some(value) => option.value_name(value).allow_negative_numbers(true),
                None => option.action(ArgAction::Set).num_args(0).default_missing_value("true"),
            }
        });
        // A program's own option wins, so that a new standard one breaks nobody.
        let rename_clash = |standard: Arg| match standard.get_long() {
            Some(long) if standard.get_id().as_str() != own_id(long) && self.has_option(long) => {
                let renamed: String = format!("search-{long}");
                standard.long(renamed)
            }
            _ => standard,
        };
        // The everyday options are those under no heading.
        let shorten = |arg: Arg| {
            let is_everyday = matches!(arg.get_help_heading(), None | Some(PUZZLE_HEADING));
            arg.hide_short_help(!is_everyday)
        };
        Options::augment_args(Command::new(name.clone()).args(file).args(own))
            .mut_args(rename_clash)
            .mut_args(shorten)
            .mut_args(|option| generate::describe(option, self.0.generator.as_ref()))
            .about(about.clone())
            .after_help(MORE_HELP)
            .after_long_help(EXIT_STATUSES)
            .max_term_width(100)
    }

    fn has_option(&self, name: &str) -> bool {
        self.0.options.iter().any(|option| option.name == name)
    }

    fn try_execute(
        &self,
        command: Command,
        arguments: Vec<OsString>,
        mut load: Loader<'_>,
    ) -> Result<Status, Failure> {
        let matches = command.get_matches_from(arguments);
        let mut options = Options::from_arg_matches(&matches).map_err(Failure::usage)?;
        if options.generating.generate.is_some() {
            return generate::run(self.0.generator.as_ref(), &options, &self.command(), &matches);
        }
        if options.testing.against.is_some() {
            return against::run(&self.0, &options, &self.command(), &matches);
        }
        let is_plain: bool =
            options.question() == Question::Solve && options.detail() == Detail::Board;
        options.all_best |= self.0.shows_all_best
            && is_plain
            && options.algo == ["auto"]
            && !options.is_comparison()
            && options.plot.is_none();
        if options.animate && options.format != Format::Text {
            return Err(Failure::usage("--animate goes only with --format text"));
        }
        if !options.question().takes_engines() && options.algo != ["auto"] {
            terminal::note("this question has a search of its own, so --algo makes no difference");
        }
        let given = |&PuzzleOption { name, .. }: &PuzzleOption| {
            Some((name, matches.get_one::<String>(&own_id(name))?.clone()))
        };
        let own = Vec::from_iter(self.0.options.iter().filter_map(given));
        let has_own_options = own.iter().any(|(name, _)| *name != "input-format");
        let open = |path: Option<&PathBuf>| {
            let mut input = self.input(&options, path, has_own_options)?;
            input.options.clone_from(&own);
            input.needs_no_goal = options.explore || options.distances;
            Ok(input)
        };
        let paths = matches.try_get_many::<PathBuf>("FILE").ok().flatten();
        let paths = Vec::from_iter(paths.into_iter().flatten());
        if paths.len() > 1 && !options.list_algos {
            let (instances, read) = files::several(&options, &paths, &open, &mut load)?;
            pictures::check_paths(&options, &read)?;
            let title = format!("{}: {} files", self.0.name, paths.len());
            return self.run_many(&options, &title, &instances);
        }
        let input = open(paths.first().copied())?;
        let (loaded, notes) = input.load(load);
        notes.iter().for_each(|note| terminal::note(note));
        let loaded = loaded?;
        pictures::check_paths(&options, &input.files())?;
        let is_one_of_many = matches!(&loaded, Loaded::Many(all) if all.len() > 1);
        let file = input.path.as_deref().and_then(|path| path.file_name()?.to_str());
        let title = Vec::from_iter([self.0.name.as_str()].into_iter().chain(file)).join(": ");
        let (label, mut model): (Label, Box<dyn AnyModel>) = match loaded {
            Loaded::One(model) => {
                (Label { number: files::select(&options, 1)?[0], ..Label::default() }, model)
            }
            Loaded::Many(all) => {
                let mut instances = files::selected(&options, &input, all)?;
                if instances.len() > 1 && !options.list_algos {
                    return self.run_many(&options, &title, &instances);
                }
                let Instance { label, model } = instances.swap_remove(0);
                (label, model?())
            }
        };
        if options.list_algos {
            return list_engines(&options, &mut *model);
        }
        if options.play {
            return play::run(&options, &mut *model);
        }
        let title = label.title.iter().fold(title, |all, own| format!("{all}: {own}"));
        drop(input);
        self.run_one(&options, &title, &label, is_one_of_many, &mut *model)
    }

    fn input(
        &self,
        options: &Options,
        file: Option<&PathBuf>,
        has_own_options: bool,
    ) -> Result<Input, InputError> {
        let standard = || Input::read("standard input", io::stdin(), self.0.encoding);
        match (&self.0.file, file) {
            (None, _) => Ok(Input::default()),
            (_, Some(path)) if path.as_os_str() == "-" => standard(),
            (_, Some(path)) => Input::file(path, self.0.encoding),
            (Some((_, sample)), None) if options.list_algos => Ok(Input::sample(sample)),
            // With no sample, options describe the puzzle, and standard input is left alone.
            (Some((_, "")), None) if has_own_options || io::stdin().is_terminal() => {
                Ok(Input::default())
            }
            (Some((_, "")), None) => standard(),
            (_, None) if options.format == Format::Judge => standard(),
            (Some((_, sample)), None) => {
                let attached = (!io::stdin().is_terminal()).then(standard).transpose()?;
                Ok(attached.filter(|input| !input.text().is_empty()).unwrap_or_else(|| {
                    terminal::note("no file was given, so this is the built-in sample");
                    Input::sample(sample)
                }))
            }
        }
    }

    fn run_one(
        &self,
        options: &Options,
        title: &str,
        label: &Label,
        is_one_of_many: bool,
        model: &mut dyn AnyModel,
    ) -> Result<Status, Failure> {
        let printer = Printer::new(options, self.0.unsolvable, &[label])?;
        let progress_line = ProgressLine::new(1);
        let mut query = options.places.apply(options.query(progress_line.limits(), false))?;
        if is_one_of_many {
            places::enter_instance(&mut query.limits, label.number);
        }
        let answer = query.ask(model, label.stated);
        progress_line.clear();
        let (answer, mut written) = (answer?, Ok(()));
        let is_shown: bool = query.detail >= Detail::Animation && options.places.shows_the_result();
        if is_shown && let Some(figure) = picture::figure(&answer, title) {
            written = pictures::write(options, &figure);
        }
        if is_shown && let Some(playback) = picture::playback(&answer).filter(|_| options.animate) {
            animate::play(answer.scene.as_ref(), playback)?;
        }
        terminal::stream(|out| printer.alone(out, label, &answer))?;
        let mut experiment = Experiment::new();
        experiment.add(answer.rows());
        let summary = answer.into_summary();
        summary.errors.iter().for_each(|error| terminal::error(error));
        summary.stop.into_iter().for_each(|stop| hints::after(stop, &query, model));
        written?;
        pictures::plot(options, &experiment, title)?;
        Ok(printer.status(&summary))
    }

    fn run_many(
        &self,
        options: &Options,
        title: &str,
        instances: &[Instance],
    ) -> Result<Status, Failure> {
        if options.detail() >= Detail::Animation || options.play {
            let what = if options.play { "a game" } else { "a picture" };
            return Err(Failure::usage(format!(
                "{what} shows one instance, not {}: choose one, as in --select 1",
                instances.len()
            )));
        }
        batch::run(options, title, self.0.unsolvable, instances)
    }
}

/// What clap calls one of the puzzle's own options, so that it meets no standard one.
pub(super) fn own_id(name: &str) -> String {
    format!("own {name}")
}

fn list_engines(options: &Options, model: &mut dyn AnyModel) -> Result<Status, Failure> {
    if options.format == Format::Csv {
        return Err(no_rows("--list-algos"));
    }
    let query: Query = options.query(Limits::new(), false);
    // A heuristic that is not on offer is the very reason to ask for the list.
    let _ = model.configure(&query.heuristics, query.weight);
    let list = model.engine_list(&query.limits)?;
    terminal::stream(|out| match options.format {
        Format::Json => json::engine_list(out.sink, &list),
        _ => text::engine_list(out, &list),
    })?;
    Ok(Status::Success)
}

#[test]
fn a_programs_own_option_wins_over_a_standard_one() {
    let app = App::new("hill", "").option("top", "HEIGHT", "");
    let matches = app.command().get_matches_from(["hill", "--top", "high", "--search-top", "3"]);
    assert_eq!(matches.get_one::<String>(&own_id("top")).unwrap(), "high");
    assert_eq!(Options::from_arg_matches(&matches).unwrap().top, Some(3));
}
