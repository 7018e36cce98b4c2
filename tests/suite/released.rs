//! Commands still give what the released commit d934a9c gave. `.ci/released` also runs them on
//! that commit's own examples, compiled against today's library.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{PROGRAM, ROOT, examples, finish};

/// Recorded from the released programs: a command on each line, with what it gave.
const COMMANDS: &str = include_str!("../released/commands.jsonl");

/// Fields that must stay, but whose values a release may change.
const FREE: [&str; 9] = [
    "seconds",
    "setup_seconds",
    "expanded",
    "generated",
    "stored",
    "moves",
    "findings",
    "laws",
    "informedness",
];

/// What `auto` chooses may change too.
const CHOSEN: [&str; 2] = ["algo", "heuristic"];

fn program(name: &str) -> PathBuf {
    match std::env::var_os("RELEASED_EXAMPLES") {
        _ if name == "statesearch" => PROGRAM.into(),
        Some(folder) => PathBuf::from(folder).join(name),
        None => examples().join(name),
    }
}

fn has_shape_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.keys().all(|key| now.contains_key(key)),
        (Value::Array(now), Value::Array(then)) => match (now.first(), then.first()) {
            (Some(now), Some(then)) => has_shape_of(now, then),
            (now, then) => now == then,
        },
        (Value::Null | Value::Number(_), Value::Null | Value::Number(_)) => true,
        _ => std::mem::discriminant(now) == std::mem::discriminant(then),
    }
}

#[test]
fn commands_give_what_they_gave() {
    for line in COMMANDS.lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let command: &str = then["command"].as_str().unwrap();
        let mut words = command.split(' ');
        let mut process = Command::new(program(words.next().unwrap()));
        let ran =
            finish(process.args(words).current_dir(ROOT), then["input"].as_str().unwrap_or(""));
        assert_eq!(then["exit"], ran.status, "{command}: {}", ran.err);
        if let Some(answer) = then["judge"].as_str() {
            assert_eq!(ran.out, answer, "{command}");
        }
        let Some(objects) = then["json"].as_array() else { continue };
        assert_eq!(ran.json().len(), objects.len(), "{command}");
        for (now, then) in ran.json().iter().zip(objects) {
            for (key, old) in then.as_object().unwrap() {
                let new: &Value = now.get(key).unwrap_or_else(|| panic!("{command}: no {key}"));
                let is_kept: bool = match key.as_str() {
                    key if CHOSEN.contains(&key) && !command.contains("--algo") => true,
                    key if FREE.contains(&key) => has_shape_of(new, old),
                    _ => new == old,
                };
                assert!(is_kept, "{command}: {key} was {old}, and is {new}");
            }
        }
    }
}
