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

pub fn pancake(words: &str, stack: &[usize]) -> Value {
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
