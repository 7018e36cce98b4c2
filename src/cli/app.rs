//! From the arguments to the exit status.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::{Arg, Args, Command, FromArgMatches, value_parser};
use indicatif::HumanBytes;

use super::batch::{self, Case};
use super::console::{self, CANCELLED, Meter};
use super::done::Label;
use super::job::Job;
use super::options::{EXIT_STATUSES, Format, Options};
use super::task::Task;
use super::{Failure, Input, Status, animate, memory, output, pictures};
use crate::check::DEFAULT_STATES;
use crate::input::{Entries, InputError};
use crate::{Limits, Model, Problem, Stop};

const COMPARISON_TIMEOUT: Duration = Duration::from_secs(10);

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
pub struct App {
    pub(super) command: Command,
    sample: Option<&'static str>,
    judge_unsolvable: &'static str,
    options: Vec<&'static str>,
}

/// What a file turned out to hold.
pub(super) enum Loaded<'a> {
    One(Box<dyn Task + 'a>),
    Many(Vec<Case>),
}

impl App {
    /// A command line with the standard options, and no input.
    pub fn new(name: &str, about: &str) -> Self {
        let command = Command::new(name.to_owned())
            .about(about.to_owned())
            .after_help(EXIT_STATUSES)
            .max_term_width(100);
        Self { command, sample: None, judge_unsolvable: "-1", options: Vec::new() }
    }

    /// Takes a file or standard input. `format` describes it in `--help`, and `sample` is solved
    /// when there is neither.
    pub fn reads(self, format: &str, sample: &'static str) -> Self {
        let help = format!(
            "{format}. `-` is standard input [default: standard input if it holds anything, else a sample]"
        );
        let file = Arg::new("FILE").help(help).value_parser(value_parser!(PathBuf));
        Self { command: self.command.arg(file), sample: Some(sample), ..self }
    }

    /// Adds `--name VALUE`, for [`Input::option`] to return. The name must not be a standard one.
    pub fn option(mut self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        self.options.push(name);
        let option =
            Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true);
        Self { command: self.command.arg(option.help_heading("Puzzle")), ..self }
    }

    /// Sets what `--format judge` prints when there is no solution. It is `-1` otherwise.
    pub fn judge_unsolvable(self, answer: &'static str) -> Self {
        Self { judge_unsolvable: answer, ..self }
    }

    /// Runs the command line on the one puzzle that `read` makes of the input.
    pub fn run<P: Problem>(
        self,
        read: impl FnOnce(&Input) -> Result<Model<P>, InputError>,
    ) -> ExitCode {
        self.execute(
            std::env::args_os().collect(),
            Box::new(|input| Ok(Loaded::One(Box::new(read(input)?)))),
        )
    }

    /// Runs the command line on a file of several puzzles. They are solved on every core, and
    /// `model` is called for each on the thread that solves it.
    pub fn run_batch<P: Problem + Clone + Send + Sync + 'static>(
        self,
        read: impl FnOnce(&Input) -> Result<Entries<P>, InputError>,
        model: fn(P) -> Model<P>,
    ) -> ExitCode {
        self.execute(
            std::env::args_os().collect(),
            Box::new(|input| Ok(Loaded::of(read(input)?, model))),
        )
    }

    pub(super) fn execute(self, arguments: Vec<OsString>, load: Loader<'_>) -> ExitCode {
        let status = match self.try_execute(arguments, load) {
            Ok(status) if console::is_cancelled() => status.max(Status::Stopped),
            Ok(status) => status,
            Err(Failure { status, message }) => {
                if !message.is_empty() {
                    console::error(&message);
                }
                status
            }
        };
        ExitCode::from(status as u8)
    }

    fn try_execute(&self, arguments: Vec<OsString>, load: Loader<'_>) -> Result<Status, Failure> {
        let about = self.command.get_about().cloned().unwrap_or_default();
        let matches =
            Options::augment_args(self.command.clone()).about(about).get_matches_from(arguments);
        let options = Options::from_arg_matches(&matches).map_err(Failure::usage)?;
        if options.animate && options.format != Format::Text {
            return Err(Failure::usage("--animate goes only with --format text"));
        }
        let mut input =
            self.input(&options, matches.try_get_one::<PathBuf>("FILE").ok().flatten())?;
        input.options = self
            .options
            .iter()
            .filter_map(|&name| Some((name, matches.get_one::<String>(name)?.clone())))
            .collect();
        pictures::check_paths(&options, input.path.as_deref())?;
        let place = |error: InputError| {
            if input.name.is_empty() { error } else { error.in_file(&input.name) }
        };
        let (label, mut task): (Label, Box<dyn Task>) = match load(&input).map_err(place)? {
            Loaded::One(task) => {
                (Label { number: select(&options, 1)?[0], ..Label::default() }, task)
            }
            Loaded::Many(all) if all.is_empty() => {
                return Err(place(InputError::new("there is no puzzle in it").at_line(1)).into());
            }
            Loaded::Many(all) => {
                let chosen = select(&options, all.len())?;
                let numbered =
                    (1..).zip(all).filter(|(number, _)| chosen.binary_search(number).is_ok());
                let case = |(number, Case { label, open })| Case {
                    label: Label { number, ..label },
                    open: open.map_err(place),
                };
                let mut cases: Vec<_> = numbered.map(case).collect();
                if cases.len() > 1 && !options.list_algos {
                    return self.run_many(&options, &cases);
                }
                let Case { label, open } = cases.swap_remove(0);
                (label, open?())
            }
        };
        if options.list_algos {
            console::print(&output::engine_list(
                &task.engines(),
                &task.heuristics(),
                options.format,
            ))?;
            return Ok(Status::Success);
        }
        let file = input.path.as_deref().and_then(|path| path.file_name()?.to_str());
        let parts = [Some(self.command.get_name()), file, label.title.as_deref()];
        let title = Vec::from_iter(parts.into_iter().flatten()).join(": ");
        drop(input);
        self.run_one(&options, &title, &label, &mut *task)
    }

    fn input(&self, options: &Options, file: Option<&PathBuf>) -> Result<Input, InputError> {
        match (self.sample, file) {
            (None, _) => Ok(Input::default()),
            (_, Some(path)) if path.as_os_str() == "-" => Input::standard(),
            (_, Some(path)) => Input::file(path),
            (Some(sample), None) if options.list_algos => Ok(Input::sample(sample)),
            (_, None) if options.format == Format::Judge => Input::standard(),
            (Some(sample), None) => Ok(Input::attached()?.unwrap_or_else(|| {
                console::note("no file was given, so this is the built-in sample");
                Input::sample(sample)
            })),
        }
    }

    fn job<'a>(&'a self, options: &'a Options, meter: &Meter, is_batch: bool) -> Job<'a> {
        console::catch_interrupts();
        let meter = meter.clone();
        let mut limits = Limits::new()
            .cancel_on(Arc::clone(&CANCELLED))
            .on_progress(move |progress| meter.report(progress));
        let is_unlimited = options.timeout.is_none() && options.max_memory.is_none();
        limits.timeout = options.timeout.or(options.is_comparison().then_some(COMPARISON_TIMEOUT));
        limits.max_expanded =
            options.max_expanded.or((options.check && is_unlimited).then_some(DEFAULT_STATES));
        limits.max_memory = options.max_memory.or_else(memory::default_limit);
        let limits = limits.threads(options.threads.map_or(0, usize::from));
        Job { options, limits, judge_unsolvable: self.judge_unsolvable, is_batch }
    }

    fn run_one(
        &self,
        options: &Options,
        title: &str,
        label: &Label,
        task: &mut dyn Task,
    ) -> Result<Status, Failure> {
        let meter = Meter::new(1);
        let job = self.job(options, &meter, false);
        let done = job.run(label, task);
        meter.clear();
        let done = done?;
        let written = pictures::write(options, title, &done);
        if options.animate {
            animate::play(&done)?;
        }
        let block = job.write(&done);
        block.print()?;
        hint(block.stop, &job.limits);
        written?;
        Ok(block.status)
    }

    fn run_many(&self, options: &Options, cases: &[Case]) -> Result<Status, Failure> {
        if options.wants_pictures() {
            return Err(Failure::usage(format!(
                "a picture shows one instance, not {}: choose one, as in --select 1",
                cases.len()
            )));
        }
        let meter = Meter::new(cases.len());
        let job = self.job(options, &meter, true);
        let end = batch::run(&job, cases, &meter);
        meter.clear();
        let (status, stop) = end?;
        hint(stop, &job.limits);
        Ok(status)
    }
}

pub(super) type Loader<'a> = Box<dyn FnOnce(&Input) -> Result<Loaded<'a>, InputError> + 'a>;

impl Loaded<'_> {
    pub fn of<P: Problem + Clone + Send + Sync + 'static>(
        entries: Entries<P>,
        model: fn(P) -> Model<P>,
    ) -> Self {
        let case = |entry| Case::new(entry, move |puzzle| Box::new(model(puzzle)));
        Self::Many(entries.into_iter().map(case).collect())
    }
}

/// The positions that `--select` asks for, in order.
fn select(options: &Options, available: usize) -> Result<Vec<usize>, Failure> {
    match options.select.iter().map(|range| *range.end()).max() {
        Some(last) if last > available => Err(Failure::usage(format!(
            "--select asks for instance {last}, but the last is {available}"
        ))),
        Some(_) => Ok((1..=available)
            .filter(|number| options.select.iter().any(|range| range.contains(number)))
            .collect()),
        None => Ok((1..=available).collect()),
    }
}

/// Says what can be done about a stop.
fn hint(stop: Option<Stop>, limits: &Limits) {
    console::note(&match stop {
        Some(Stop::MaxMemory) => format!(
            "stopped at the memory limit of {}. Raise --max-memory, or try a stronger heuristic or idastar, which stores \
             only its path. If the states never end, the model needs a bound",
            HumanBytes(limits.max_memory.unwrap_or(0)),
        ),
        Some(Stop::Timeout) => format!(
            "stopped after {:?}; --timeout allows longer",
            limits.timeout.unwrap_or_default()
        ),
        Some(Stop::MaxExpanded) => format!(
            "stopped at the limit of {} expansions; --max-expanded allows more",
            limits.max_expanded.unwrap_or(0)
        ),
        Some(Stop::Cancelled) | None => return,
    });
}
