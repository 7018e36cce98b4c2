//! The options that every puzzle has.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::against::Testing;
use super::generate::Generating;
use super::places::Places;
use super::terminal;
use crate::Limits;
use crate::check::DEFAULT_STATES;
use crate::query::{Amount, Detail, Input, Query, Question};
use crate::run::keep_at_most;

const COMPARISON_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) const MORE_HELP: &str =
    "--help also shows the other questions, the limits and the exit statuses.";

pub(super) const EXIT_STATUSES: &str = "\
Exit status:
  0  solved, complete or passed
  1  proved unsolvable (0 under --format judge)
  2  bad usage or input
  3  stopped by a limit or Ctrl-C
  4  a check failed, engines disagree, a result differs from the file's, or --moves are not the best";

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub(super) struct Options {
    /// The engine; or several with commas between, or `all`, to compare them
    #[arg(long, value_name = "NAME", default_value = "auto", value_delimiter = ',', value_parser = name)]
    pub algo: Vec<String>,
    /// One of the puzzle's heuristics, or several with commas between; `zero` always exists
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = heuristic)]
    pub heuristic: Vec<String>,
    /// List this puzzle's engines and heuristics, and the plan of `auto`
    #[arg(long)]
    pub list_algos: bool,
    /// Test the model and its heuristic, and show the smallest counterexample
    #[arg(long, group = "question", conflicts_with = "max_cost")]
    pub check: bool,
    /// Stop each search after this long [default: 10 in a comparison, else never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Text for people, a JSON object on each line, CSV, or the bare answer that a judge wants
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// Play the solution in the terminal
    #[arg(long, conflicts_with = "question")]
    pub animate: bool,
    /// Write the search and the solution as an animated SVG
    #[arg(long, value_name = "FILE", conflicts_with = "question")]
    pub svg: Option<PathBuf>,
    /// Write a page that plays the searches side by side
    #[arg(long, value_name = "FILE", conflicts_with = "question")]
    pub html: Option<PathBuf>,
    /// Write an SVG chart of each engine's effort on a batch
    #[arg(long, value_name = "FILE", conflicts_with = "question")]
    pub plot: Option<PathBuf>,

    /// Which instances of the file, by position from 1, such as 1,5-9 [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = range, help_heading = "Search")]
    pub select: Vec<RangeInclusive<usize>>,
    /// How far weighted-astar trusts the heuristic; its cost is within this factor of the least
    /// [default: the model's own, usually 2]
    #[arg(long, value_name = "W", value_parser = weight, help_heading = "Search")]
    pub weight: Option<f64>,

    /// Visit every reachable state, and count the states at each depth
    #[arg(long, group = "question", conflicts_with = "max_cost", help_heading = "Other questions")]
    pub explore: bool,
    /// Give the least cost from the start to each reachable state
    #[arg(long, group = "question", help_heading = "Other questions")]
    pub distances: bool,
    /// Count the least-cost solutions, and show the states that lie on any of them
    #[arg(long, group = "question", help_heading = "Other questions")]
    pub all_best: bool,
    /// Give the K cheapest solutions that repeat no state
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), group = "question", allow_negative_numbers = true, help_heading = "Other questions")]
    pub top: Option<u32>,
    /// If there is no solution, or a limit is met, show the state that came nearest a goal
    #[arg(long, group = "question", help_heading = "Other questions")]
    pub closest: bool,
    /// Print the reachable state that is farthest from a goal, as an instance
    #[arg(long, group = "question", conflicts_with = "max_cost", help_heading = "Other questions")]
    pub hardest: bool,
    /// Judge a list of moves, such as "R T D", or a file that holds one
    #[arg(long, value_name = "LIST", value_parser = moves, allow_hyphen_values = true, group = "question", conflicts_with = "max_cost", help_heading = "Other questions")]
    pub moves: Option<&'static str>,
    /// Play the puzzle by hand in the terminal
    #[arg(long, group = "question", conflicts_with_all = ["max_cost", "format"], help_heading = "Other questions")]
    pub play: bool,

    /// Stop each search after this many expansions [default: 5000000 for a --check with no limit]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Limits")]
    pub max_expanded: Option<u64>,
    /// Look only for solutions that cost at most this much
    #[arg(long, value_name = "C", allow_negative_numbers = true, help_heading = "Limits")]
    pub max_cost: Option<Amount>,
    /// Stop when the process holds this much, such as 512M [default: half of what it may use]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Limits")]
    pub max_memory: Option<u64>,
    /// Threads for parallel engines, table building and batches [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    pub threads: Option<u16>,

    #[command(flatten)]
    pub generating: Generating,
    #[command(flatten)]
    pub testing: Testing,
    #[command(flatten)]
    pub places: Places,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
    Judge,
}

impl Options {
    /// What to ask of each instance. `limits` holds those that no option sets.
    pub fn query(&self, mut limits: Limits, is_batch: bool) -> Query {
        let is_unlimited: bool = self.timeout.is_none() && self.max_memory.is_none();
        limits.timeout = self.timeout.or(self.is_comparison().then_some(COMPARISON_TIMEOUT));
        limits.max_expanded =
            self.max_expanded.or((self.check && is_unlimited).then_some(DEFAULT_STATES));
        limits.max_memory = self.max_memory;
        match limits.memory_limit().filter(|_| Limits::can_measure_memory()) {
            Some(limit) => keep_at_most(limit / 64),
            None => terminal::note(
                "this system does not tell how much memory is in use, so no memory limit can hold; --max-expanded can",
            ),
        }
        Query {
            question: self.question(),
            engines: self.algo.clone(),
            heuristics: self.heuristic.clone(),
            weight: self.weight,
            max_cost: self.max_cost,
            limits: limits.threads(self.threads.map_or(0, usize::from)),
            detail: if is_batch { Detail::Numbers } else { self.detail() },
        }
    }

    pub fn question(&self) -> Question {
        match self {
            Self { explore: true, .. } => Question::Explore,
            Self { check: true, .. } => Question::Check,
            Self { distances: true, .. } => Question::Distances,
            Self { all_best: true, .. } => Question::AllBest,
            Self { top: Some(k), .. } => Question::Top(*k as usize),
            Self { closest: true, .. } => Question::Closest,
            Self { hardest: true, .. } => Question::Hardest,
            Self { moves: Some(list), .. } => Question::Moves(list),
            _ => Question::Solve,
        }
    }

    pub fn detail(&self) -> Detail {
        match self {
            Self { svg: Some(_), .. } | Self { html: Some(_), .. } => Detail::Recording,
            Self { animate: true, .. } => Detail::Animation,
            Self { format: Format::Text, .. } => Detail::Board,
            _ => Detail::Numbers,
        }
    }

    /// Whether a batch ends with each contestant's score.
    pub fn has_scores(&self) -> bool {
        self.is_comparison() && self.question() == Question::Solve
    }

    pub fn is_comparison(&self) -> bool {
        let has_rivals = self.algo.len() > 1 || self.algo == ["all"] || self.heuristic.len() > 1;
        self.question().takes_engines() && has_rivals
    }
}

fn name(text: &str) -> Result<String, String> {
    Ok(text.trim().to_lowercase())
}

fn heuristic(text: &str) -> Result<String, String> {
    Ok(text.trim().to_ascii_lowercase())
}

/// The text of the file of this name, or else the text itself. It is kept for the whole run.
fn moves(text: &str) -> Result<&'static str, String> {
    let path = Path::new(text);
    let file = (path.exists() && !path.is_dir()).then(|| Input::file(path, |_| None));
    let file = file.transpose().map_err(|error| error.to_string())?;
    Ok(file.as_ref().map_or(text, Input::text).to_owned().leak())
}

fn weight(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|weight: &f64| weight.is_finite() && *weight >= 1.0)
        .ok_or("expected a number of 1 or more".into())
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5".into())
}

fn size(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or("expected a size of 1M or more, such as 512M or 2G".into())
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err("expected positions from 1 and rising ranges, such as 1,5-9".into()),
    }
}
