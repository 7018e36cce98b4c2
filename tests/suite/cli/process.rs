//! Signals, pipes and colour.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

use crate::support::{PROGRAM, figure, finish, start};

const HUGE: &str = "hanoi --discs 30 --pegs 4 --format json";

#[test]
fn ctrl_c_reports_the_counters_so_far() {
    let child = start(&format!("{HUGE} --algo bfs"));
    // Memory this high shows that the search is under way.
    while figure(&child, "VmHWM:").unwrap() < 25_000 {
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

#[test]
fn limits_cut_a_list_of_distances_short_and_its_totals_say_so() {
    let cut_short = |options: &str, interrupt: &dyn Fn(u32)| {
        let mut child = start(&format!("hanoi --discs 9 --distances {options}"));
        let mut out = BufReader::new(child.stdout.take().unwrap());
        // The search is over once there is output, and the rest waits for this reader.
        out.fill_buf().unwrap();
        interrupt(child.id());
        let text = std::io::read_to_string(out).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3));
        text
    };
    let json = cut_short("--format json", &|id| {
        Command::new("sh").arg("-c").arg(format!("kill -INT {id}")).status().unwrap();
    });
    let line: serde_json::Value = serde_json::from_str(&json).unwrap();
    let listed = line["distances"].as_array().unwrap().len();
    assert_eq!([&line["status"], &line["reason"]], ["stopped", "cancelled"]);
    assert_eq!([&line["states"], &line["unlisted"]], [listed, 3_usize.pow(9) - listed]);

    let text = cut_short("--timeout 2", &|_| std::thread::sleep(Duration::from_millis(2500)));
    let costs = text.lines().filter_map(|row| row.split_whitespace().next()?.parse::<u32>().ok());
    let costs = Vec::from_iter(costs);
    assert!(text.contains(&format!("stopped (timeout)\nstates     {}\nunlisted", costs.len())));
    assert!(text.contains(&format!("farthest   {}\n", costs[costs.len() - 1])));
}
