//! Published answers to problems that need dominance, maximising, symmetry or a beam.

use std::process::Command;

use serde_json::Value;

use crate::collections::{data, table};
use crate::support::{examples, finish, run};

fn ask(example: &str, words: &str, file: Option<&str>) -> Value {
    let mut command = Command::new(examples().join(example));
    command.args(words.split(' ')).args(["--format", "json"]).args(file.map(data));
    let ran = finish(&mut command, "");
    assert_eq!(ran.status, 0, "{example} {file:?}: {}", ran.err);
    ran.json().remove(0)
}

#[test]
#[ignore = "needs the public data"]
fn knapsacks_and_tours() {
    for puzzle in ["knapsack", "tsptw"] {
        for row in table(&format!("{puzzle}/answers.tsv")) {
            for engine in ["--algo auto", "--algo beam"] {
                let line: Value = ask(puzzle, engine, Some(&format!("{puzzle}/{}", row[0])));
                assert_eq!(line["cost"].to_string(), row[1], "{} {engine}", row[0]);
                assert_eq!(line["guarantee"], "least-cost");
            }
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn pegs() {
    let rows: Vec<Vec<String>> = table("depths/depths.tsv");
    let row = rows.iter().find(|row| row[0] == "pegs up to symmetry").unwrap();
    assert_eq!(
        ask("pegs", "--explore", None)["depths"].to_string(),
        format!("[{}]", row[2].replace(' ', ","))
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_24_puzzles_optima_lie_between_bound_and_best() {
    let rows: Vec<Vec<String>> = table("tiles24/korf-felner.tsv");
    let boards: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
    let flags = "--goal blank-first --algo beam --heuristic linear-conflict --max-expanded 150000";
    let lines: Vec<Value> = run(&format!("tiles {flags} --format json -"), boards).json();
    assert_eq!(lines.len(), 50);
    for (line, row) in lines.iter().zip(rows) {
        let [bound, best] = ["bound", "best_cost"].map(|key| line[key].as_u64().unwrap());
        assert!((bound..=best).contains(&row[2].parse().unwrap()), "board {}", row[0]);
    }
}
