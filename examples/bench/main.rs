//! The engines against hand-written `pathfinding` calls, as ratios within one run.
//!
//!     cargo run --release --example bench -- [--data FOLDER] [--rounds N] [FILTER]...

mod both_ends;
mod built_in;
mod by_hand;
mod crates;
mod growth;
mod layers;
mod naive;
mod plain_states;
mod questions;
mod row;
#[cfg(bench_rpid)]
mod tours;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;

use crate::row::{Contestant, Group, Row};

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    built_in::GROUP,
    both_ends::GROUP,
    crates::GROUP,
    plain_states::GROUP,
    layers::GROUP,
    questions::GROUP,
    growth::GROUP,
    #[cfg(bench_rpid)]
    tours::GROUP,
];

/// Work that is quicker than this is repeated until this much time has passed.
const WARMING: Duration = Duration::from_millis(300);

/// Times engines against hand-written `pathfinding` calls
#[derive(Parser)]
struct Options {
    /// Run only the rows whose workload or engine contains one of these
    filters: Vec<String>,
    /// The folder of public puzzles; without it, the rows that need it are skipped
    #[arg(long)]
    data: Option<PathBuf>,
    /// How often each contestant gets a fresh process; its best time counts
    #[arg(long, default_value = "3", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Measure one contestant on one workload, in this process
    #[arg(long, num_args = 2, value_names = ["WORK", "WHO"])]
    one: Vec<String>,
}

#[derive(Clone, Copy)]
struct Measure {
    /// The seconds of a process's first run, which gets its memory from the system.
    cold: f64,
    /// The least seconds of any run. Later runs reuse that memory, and find it in cache.
    best: f64,
    answer: f64,
    /// The process's peak, or NaN where the system does not say.
    megabytes: f64,
}

fn main() {
    let options = Options::parse();
    if let [work, who] = &options.one[..] {
        let has_work = |row: &Row| row.work == *work || row.yardstick_work == *work;
        let has_both = |row: &Row| has_work(row) && (row.engine == who || row.yardstick == who);
        let group_with = |test: &dyn Fn(&Row) -> bool| {
            GROUPS.iter().find(|group| (group.rows)().iter().any(test))
        };
        let group = group_with(&has_both).or(group_with(&has_work)).expect("a row with this work");
        let Measure { cold, best, answer, megabytes } =
            measure_here(&(group.prepare)(work, who, &options.data.unwrap_or_default()));
        return println!("{cold} {best} {answer} {megabytes}");
    }
    println!("| Work | Engine | Time | Peak | Against | Time | Peak | Speed-up | Cold |");
    println!("|---|---|--:|--:|---|--:|--:|--:|--:|");
    let mut rows: Vec<Row> = GROUPS.iter().flat_map(|group| (group.rows)()).collect();
    rows.retain(|row| {
        let title = format!("{} {}", row.work, row.engine);
        options.filters.is_empty() || options.filters.iter().any(|filter| title.contains(filter))
    });
    for rows in rows.chunk_by(|a, b| a.work == b.work) {
        if rows.iter().any(|row| row.needs_data) && options.data.is_none() {
            eprintln!("skipped {}: it needs --data FOLDER", rows[0].work);
        } else {
            compare(rows, &options);
        }
    }
}

/// Contestants take turns, so that a slow spell of the machine falls on all of them.
fn compare(rows: &[Row], options: &Options) {
    let mut measures: HashMap<(&str, &str), Measure> = HashMap::new();
    let mut contestants: Vec<(&str, &str)> = rows
        .iter()
        .flat_map(|row| [(row.engine, &*row.work), (row.yardstick, &*row.yardstick_work)])
        .collect();
    contestants.sort_unstable();
    contestants.dedup();
    for &(who, work) in (0..options.rounds).flat_map(|_| &contestants) {
        let new = measure_apart(work, who, options);
        let old = measures.entry((who, work)).or_insert(new);
        (old.cold, old.best) = (old.cold.min(new.cold), old.best.min(new.best));
    }
    for Row { work, engine, yardstick, yardstick_work, answer, .. } in rows {
        let (ours, theirs) =
            (measures[&(*engine, &**work)], measures[&(*yardstick, &**yardstick_work)]);
        let right = answer.unwrap_or(theirs.answer);
        let is_right = right > 0.0 && (ours.answer - right).abs() < 1e-3;
        assert!(is_right, "on {work}, {engine} gives {}, not {right}", ours.answer);
        let against = if work == yardstick_work {
            yardstick.to_string()
        } else {
            format!("{yardstick}, {yardstick_work}")
        };
        let cold = if ours.best.min(theirs.best) < WARMING.as_secs_f64() {
            format!("{}, {:.2}×", time(ours.cold), theirs.cold / ours.cold)
        } else {
            String::new()
        };
        println!(
            "| {work} | {engine} | {} | {against} | {} | {:.2}× | {cold} |",
            cells(ours),
            cells(theirs),
            theirs.best / ours.best
        );
    }
}

fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

fn cells(Measure { best, megabytes, .. }: Measure) -> String {
    format!("{} | {megabytes:.0} MB", time(best))
}

/// A process of its own gives each contestant a fresh heap, and a peak that is its alone.
fn measure_apart(work: &str, who: &str, options: &Options) -> Measure {
    let mut command = Command::new(std::env::current_exe().expect("the path of this program"));
    command
        .args(["--one", work, who])
        .args(options.data.iter().flat_map(|data| ["--data".as_ref(), data.as_os_str()]));
    let output = command.output().expect("this program to start again");
    assert!(
        output.status.success(),
        "{who} failed on {work}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let numbers: Vec<f64> =
        String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
    Measure { cold: numbers[0], best: numbers[1], answer: numbers[2], megabytes: numbers[3] }
}

fn measure_here(contestant: &Contestant) -> Measure {
    let started = Instant::now();
    let (cold, answer) = contestant();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
    });
    let mut best = cold;
    while started.elapsed() < WARMING {
        best = best.min(contestant().0);
    }
    Measure {
        cold,
        best,
        answer,
        megabytes: peak.map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6),
    }
}
