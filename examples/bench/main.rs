//! The engines against hand-written `pathfinding` calls, as ratios within one run.
//!
//!     cargo run --release --example bench -- [--data FOLDER] [--rounds N] [FILTER]

mod by_hand;
mod naive;
mod table;
mod work;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;

/// The sum of the optima that Korf published. That row's yardstick solves only one of the boards.
const KORF_TOTAL: f64 = 5305.0;

/// Times engines against hand-written `pathfinding` calls
#[derive(Parser)]
struct Options {
    /// Run only the rows whose workload or engine contains this
    filter: Option<String>,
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
    seconds: f64,
    answer: f64,
    /// The process's peak, or NaN where the system does not say.
    megabytes: f64,
}

fn main() {
    let options = Options::parse();
    if let [work, who] = &options.one[..] {
        let Measure { seconds, answer, megabytes } =
            measure_here(&work::prepare(work, who, &options.data.unwrap_or_default()));
        return println!("{seconds} {answer} {megabytes}");
    }
    println!("| Work | Engine | Time | Peak | Against | Time | Peak | Speed-up | Target |");
    println!("|---|---|--:|--:|---|--:|--:|--:|---|");
    let mut rows = table::rows();
    rows.retain(|row| {
        options
            .filter
            .as_ref()
            .is_none_or(|filter| format!("{} {}", row.work, row.engine).contains(filter))
    });
    for group in rows.chunk_by(|a, b| a.work == b.work) {
        if table::needs_data(&group[0].work) && options.data.is_none() {
            eprintln!("skipped {}: it needs --data FOLDER", group[0].work);
        } else {
            run_group(group, &options);
        }
    }
}

/// Contestants take turns, so that a slow spell of the machine falls on all of them.
fn run_group(rows: &[table::Row], options: &Options) {
    let mut best: HashMap<(&str, &str), Measure> = HashMap::new();
    let mut contestants: Vec<(&str, &str)> = rows
        .iter()
        .flat_map(|row| [(row.engine, &*row.work), (row.against.0, &*row.against.1)])
        .collect();
    contestants.sort_unstable();
    contestants.dedup();
    for &(who, work) in (0..options.rounds).flat_map(|_| &contestants) {
        let new = measure_apart(work, who, options);
        best.entry((who, work))
            .and_modify(|old| old.seconds = old.seconds.min(new.seconds))
            .or_insert(new);
    }
    for table::Row { work, engine, against: (rival, rival_work), target } in rows {
        let (ours, theirs) = (best[&(*engine, &**work)], best[&(*rival, &**rival_work)]);
        let right = if work == "korf 100" { KORF_TOTAL } else { theirs.answer };
        let is_right = right > 0.0 && (ours.answer - right).abs() < 1e-3;
        assert!(is_right, "on {work}, {engine} gives {}, not {right}", ours.answer);
        let speed_up = theirs.seconds / ours.seconds;
        let target = target.map_or(String::new(), |least| {
            format!("{least}× {}", if speed_up >= least { "met" } else { "MISSED" })
        });
        let rival =
            if work == rival_work { rival.to_string() } else { format!("{rival}, {rival_work}") };
        println!(
            "| {work} | {engine} | {} | {rival} | {} | {speed_up:.2}× | {target} |",
            cells(ours),
            cells(theirs)
        );
    }
}

fn cells(Measure { seconds, megabytes, .. }: Measure) -> String {
    format!("{:.1?} | {megabytes:.0} MB", Duration::from_secs_f64(seconds))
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
    Measure { seconds: numbers[0], answer: numbers[1], megabytes: numbers[2] }
}

/// Short work is repeated for a while, and its best time counts.
fn measure_here(contestant: &work::Contestant) -> Measure {
    let started = Instant::now();
    let (mut seconds, answer) = contestant();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
    });
    while started.elapsed() < Duration::from_millis(300) {
        seconds = seconds.min(contestant().0);
    }
    Measure {
        seconds,
        answer,
        megabytes: peak.map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6),
    }
}
