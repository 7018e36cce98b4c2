//! Large spaces with no heuristic: the states at each depth, and the way through them.

use std::process::Command;

use serde_json::Value;

use crate::support::{examples, finish, run};

/// The published number of states at each depth of a space.
fn published(space: &str) -> Vec<u64> {
    let folder =
        std::env::var("STATESEARCH_DATA").expect("STATESEARCH_DATA to name the data folder");
    let table = std::fs::read_to_string(format!("{folder}/depths/depths.tsv")).unwrap();
    let row = table.lines().find(|row| row.split('\t').next() == Some(space)).unwrap();
    row.split('\t').nth(2).unwrap().split_whitespace().map(|count| count.parse().unwrap()).collect()
}

fn depths(line: &Value) -> Vec<u64> {
    serde_json::from_value(line["depths"].clone()).unwrap()
}

fn pancake(words: &str, stack: &[usize]) -> Value {
    let mut command = Command::new(examples().join("pancake"));
    command.args(words.split_whitespace()).args(["--format", "json"]);
    finish(&mut command, format!("{stack:?}")).json().remove(0)
}

#[test]
#[ignore = "needs the public data"]
fn of_pancakes() {
    for height in 9..=11 {
        let line = pancake("--explore", &Vec::from_iter(1..=height));
        assert_eq!(depths(&line), published(&format!("pancake {height}")));
    }
}

/// All the layers would take minutes, so these are the first five million boards of each.
#[test]
#[ignore = "needs the public data"]
fn of_tiles() {
    for (columns, rows) in [(4, 3), (6, 2), (7, 2)] {
        let tile = |tile: usize| {
            format!("{tile}{}", if (tile + 1).is_multiple_of(columns) { '\n' } else { ' ' })
        };
        let board = String::from_iter((0..columns * rows).map(tile));
        let ours =
            depths(&run("tiles --explore --max-expanded 5000000 --format json", board).json()[0]);
        assert!(
            ours.len() > 25 && published(&format!("tiles {columns}x{rows}")).starts_with(&ours)
        );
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
