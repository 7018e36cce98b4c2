//! `--against`: finding a small input on which another program's answer differs from ours.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use clap::{ArgMatches, Args, Command};

use super::difference::{Difference, Verdict};
use super::options::{Format, Options, seconds};
use super::program::Program;
use super::terminal::{self, ProgressLine};
use super::{Failure, generate};
use crate::Stop;
use crate::generate::{Case, Cases, GenerateError, Generator, Request};
use crate::query::write::json;
use crate::query::{Description, Status};

pub(super) const HEADING: &str = "Testing your program";

/// How long it looks for a difference, and how long it then shrinks one.
const TIMEOUT: Duration = Duration::from_secs(20);

/// A size that takes us longer than this to solve is left out, with all above it.
const SOLVING_TIME: Duration = Duration::from_secs(5);

/// After this many rounds in a row with no new input, the generator has no more.
const IDLE_ROUNDS: usize = 10;

/// After this many tries in a row that lead to nothing simpler, an input is as small as it will go.
const IDLE_SHRINKS: usize = 2000;

#[derive(Args, Debug)]
#[command(about = None, long_about = None, next_help_heading = HEADING)]
pub(super) struct Testing {
    /// Look for a small input on which this program's answer differs from ours. It gives up after
    /// 20 seconds, or --timeout. --size sets the largest size to try
    #[arg(long, value_name = "COMMAND", group = "random")]
    pub against: Option<String>,
    /// For one run of that program
    #[arg(long, value_name = "SECONDS", default_value = "2", requires = "against", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
}

pub(super) fn run(
    puzzle: &Description,
    options: &Options,
    command: &Command,
    matches: &ArgMatches,
) -> Result<Status, Failure> {
    let generator = puzzle.generator.as_ref();
    let generator = generator.ok_or_else(|| Failure::usage("this puzzle has no generator"))?;
    let program = program(options, command, matches)?;
    let request = options.generating.request(matches)?;
    let sizes = sizes(generator, &request)?;
    let progress_line = ProgressLine::new(1);
    let limits = options.query(progress_line.limits(), true).limits.timeout(SOLVING_TIME);
    let mut test = Test {
        program,
        unsolvable: puzzle.unsolvable,
        cases: Cases::new(generator, request.seed, limits),
        timeout: options.timeout.unwrap_or(TIMEOUT),
        progress_line,
        tries: 0,
        largest_agreed: 0,
    };
    let found = test.find(sizes.clone());
    let found = found.and_then(|found| found.map(|found| test.shrink(found)).transpose());
    test.progress_line.clear();

    let is_stopped = terminal::is_cancelled() || test.tries == 0;
    let agreed = *sizes.start()..=test.largest_agreed;
    let verdict = Verdict::new(found?, is_stopped, test.tries, request.seed, agreed);
    terminal::stream(|out| match options.format {
        Format::Json => json::line(out.sink, &verdict),
        _ => verdict.write(out),
    })?;
    Ok(verdict.exit)
}

/// The program to test, if the options make sense.
fn program(options: &Options, command: &Command, matches: &ArgMatches) -> Result<Program, Failure> {
    let known = ["against", "time_limit", "seed", "size", "format"];
    if let Some(name) =
        generate::stray(command, matches, |option| known.contains(&option.get_id().as_str()))
    {
        let why = format!("--against makes its own inputs, so {name} does not go with it");
        return Err(Failure::usage(why));
    }
    if !matches!(options.format, Format::Text | Format::Json) {
        return Err(Failure::usage("--against goes only with --format text or json"));
    }
    let Testing { against, time_limit } = &options.testing;
    if time_limit.is_zero() {
        return Err(Failure::usage("--time-limit must be more than 0"));
    }
    let why = "--against needs a command, such as \"python3 mine.py\", with every quote closed";
    let program = against.as_ref().and_then(|command| Program::new(command, *time_limit));
    program.ok_or_else(|| Failure::usage(why))
}

/// The judge's sizes, up to any that was asked for.
fn sizes(generator: &Generator, request: &Request) -> Result<RangeInclusive<usize>, Failure> {
    let all = generator.judge_sizes.as_ref().unwrap_or(&generator.sizes);
    match request.size {
        None => Ok(all.clone()),
        Some((rows, columns)) if rows == columns && all.contains(&rows) => Ok(*all.start()..=rows),
        Some(_) => Err(Failure::usage(format!(
            "with --against, --size is the largest size to try: one number from {} to {}",
            all.start(),
            all.end()
        ))),
    }
}

struct Test<'a> {
    program: Program,
    unsolvable: &'static str,
    cases: Cases<'a>,
    timeout: Duration,
    progress_line: ProgressLine,
    tries: usize,
    largest_agreed: usize,
}

impl Test<'_> {
    /// Tries round after round of cases, until one differs or time is up.
    fn find(
        &mut self,
        sizes: RangeInclusive<usize>,
    ) -> Result<Option<(Case, Difference)>, Failure> {
        let (least, mut largest) = sizes.into_inner();
        let (started, mut idle_rounds) = (Instant::now(), 0);
        loop {
            let is_first_round = self.tries == 0;
            idle_rounds += 1;
            for (size, kind) in self.cases.round(least..=largest) {
                // However slow the program is, it meets every kind at the largest size.
                let is_owed = is_first_round && size == largest;
                if size > largest || (started.elapsed() > self.timeout && !is_owed) {
                    continue;
                }
                let case = match self.cases.draw(size, kind) {
                    Ok(Some(case)) => case,
                    Ok(None) => continue,
                    Err(GenerateError::Stopped(Stop::Cancelled)) => return Ok(None),
                    Err(GenerateError::Stopped(_)) if self.tries > 0 => {
                        largest = self.largest_agreed;
                        continue;
                    }
                    Err(error) => return Err(generate::failure(error, SOLVING_TIME)),
                };
                let difference = self.judge(&case)?;
                if terminal::is_cancelled() {
                    return Ok(None);
                }
                (self.tries, idle_rounds) = (self.tries + 1, 0);
                if let Some(difference) = difference {
                    return Ok(Some((case, difference)));
                }
                self.largest_agreed = self.largest_agreed.max(size);
                self.progress_line.say(format!("{} inputs agreed; size {size}", self.tries));
            }
            if started.elapsed() > self.timeout || idle_rounds == IDLE_ROUNDS {
                return Ok(None);
            }
        }
    }

    /// Moves to any simpler case that fails in the same way, for as long as there is one.
    fn shrink(&mut self, found: (Case, Difference)) -> Result<Difference, Failure> {
        let (mut case, mut difference) = found;
        let (started, mut idle) = (Instant::now(), 0);
        while idle < IDLE_SHRINKS {
            if terminal::is_cancelled() || started.elapsed() > self.timeout {
                self.progress_line.clear();
                terminal::note("shrinking was cut short; a longer --timeout may go further");
                break;
            }
            self.progress_line.say(format!("shrinking an input of {} bytes", case.input.len()));
            idle += 1;
            // A case that we cannot solve is no reason to lose the one that was found.
            let Ok(Some(simpler)) = self.cases.simpler(&case) else { continue };
            if let Some(same) = self.judge(&simpler)?.filter(|new| new.kind == difference.kind) {
                (case, difference, idle) = (simpler, same, 0);
            }
        }
        Ok(difference)
    }

    fn judge(&self, case: &Case) -> Result<Option<Difference>, Failure> {
        let Self { program, unsolvable, .. } = self;
        let failure = |error| Failure::usage(format!("cannot start {}: {error}", program.name()));
        let ran = program.run(&case.input).map_err(failure)?;
        Ok(Difference::of(case, &ran, unsolvable, program.time_limit))
    }
}
