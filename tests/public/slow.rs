//! Tests that need no data, but that take too long unless the programs are optimised.

use serde_json::json;

use crate::depths::pancake;
use crate::support::run;

#[test]
#[ignore = "slow unless optimised"]
fn auto_builds_tables_for_a_hard_board() {
    let hard = run(
        "tiles --select 1 --format json",
        "2 13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6\n".repeat(100),
    )
    .json()
    .remove(0);
    assert_eq!(
        [&hard["cost"], &hard["heuristic"], &hard["goal"]],
        [&json!(55), &json!("pdb"), &json!("blank-first")]
    );
}

#[test]
#[ignore = "slow unless optimised"]
fn every_heuristic_passes_the_check_on_the_whole_8_puzzle() {
    for heuristic in ["manhattan", "linear-conflict", "pdb"] {
        let words = format!("tiles --check --heuristic {heuristic} --format json");
        let line = run(&words, "8 6 7\n2 5 4\n3 0 1").json().remove(0);
        assert_eq!([&line["status"], &line["states"]], [&json!("passed"), &json!(181_440)]);
    }
}

/// OEIS A143807.
#[test]
#[ignore = "slow unless optimised"]
fn towers_have_the_published_numbers_of_solutions() {
    let counts: [u64; 11] = [1, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74056628];
    for (discs, count) in (1..).zip(counts) {
        let ran = run(&format!("hanoi --pegs 4 --discs {discs} --all-best --format judge"), "");
        assert_eq!(ran.out, format!("{count}\n"));
    }
}

/// Whether so many flips can sort a stack. Each closes at most one gap between neighbouring sizes.
fn can_sort(stack: &mut [usize], flips: usize) -> bool {
    let below = stack[1..].iter().copied().chain([stack.len() + 1]);
    let gaps = stack.iter().zip(below).filter(|&(size, below)| size.abs_diff(below) != 1).count();
    if gaps > flips || flips == 0 {
        return stack.is_sorted();
    }
    (2..=stack.len()).any(|count| {
        stack[..count].reverse();
        let is_sortable = can_sort(stack, flips - 1);
        stack[..count].reverse();
        is_sortable
    })
}

#[test]
#[ignore = "slow unless optimised"]
fn two_ends_find_the_fewest_flips_in_too_little_memory() {
    let mut stack = [5, 11, 2, 8, 12, 4, 9, 1, 7, 3, 10, 6];
    let fewest = (0..).find(|&flips| can_sort(&mut stack, flips)).unwrap();
    let roomy = pancake("", &stack);
    assert_eq!((&roomy["algo"], &roomy["cost"]), (&"fast-bidirectional".into(), &fewest.into()));
    for threads in [1, 2] {
        let tight = pancake(&format!("--max-memory 20M --threads {threads}"), &stack);
        assert_eq!(tight["cost"], fewest);
        assert!(tight["stored"].as_u64() < roomy["stored"].as_u64(), "{tight}");
    }
}

#[cfg(target_os = "linux")]
mod memory {
    use std::process::Command;
    use std::time::Duration;

    use crate::support::{PROGRAM, figure, finish, start};

    const HUGE: &str = "hanoi --discs 30 --pegs 4 --format json";

    #[test]
    #[ignore = "slow unless optimised"]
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
    #[ignore = "slow unless optimised"]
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
}
