//! Signals, pipes and memory.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{PROGRAM, finish};

const HUGE: &str = "hanoi --discs 30 --pegs 4 --format json";

fn start(words: &str) -> Child {
    Command::new(PROGRAM)
        .args(words.split(' '))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// A figure from the system's record of a process, while it runs.
fn figure(child: &Child, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

#[test]
fn ctrl_c_reports_the_counters_so_far() {
    let child = start(&format!("{HUGE} --algo bfs"));
    // Memory this high shows that the search is under way.
    while figure(&child, "VmHWM:").unwrap() < 40_000 {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), line["reason"].as_str()), (Some(3), Some("cancelled")));
    assert!(line["expanded"].as_u64().unwrap() > 0);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child = start("hanoi --discs 11 --animate");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_peak_stays_under_twice_the_memory_limit() {
    for engine in [
        "bfs",
        "astar",
        "dijkstra",
        "dfs",
        "fringe",
        "bidirectional",
        "fast-bfs",
        "fast-astar",
        "greedy",
        "par-bfs",
    ] {
        let (child, mut peak) = (start(&format!("{HUGE} --algo {engine} --max-memory 32M")), 0);
        while let Some(kibibytes) = figure(&child, "VmHWM:") {
            peak = kibibytes;
            std::thread::sleep(Duration::from_micros(200));
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{engine}");
        assert!(String::from_utf8(output.stdout).unwrap().contains(r#""reason":"max-memory""#));
        assert!((8 << 10..64 << 10).contains(&peak), "{engine} peaked at {peak} KiB");
    }
}

#[test]
fn with_no_flags_it_stops_before_memory_runs_out() {
    for engine in ["bfs", "astar", "fast-bfs"] {
        let ran = finish(
            Command::new("sh")
                .arg("-c")
                .arg(format!("ulimit -v 400000 && exec \"$0\" {HUGE} --algo {engine}"))
                .arg(PROGRAM),
            "",
        );
        assert!(ran.status == 3 && ran.err.contains("--max-memory"), "{engine}: {}", ran.err);
    }
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |name: &str| {
        finish(
            Command::new(PROGRAM).arg("log").env_clear().env("CLICOLOR_FORCE", "1").env(name, "1"),
            "",
        )
        .out
        .contains('\x1b')
    };
    assert!(has_colour("UNRELATED") && !has_colour("NO_COLOR"));
}
