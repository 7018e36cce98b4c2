//! Grades the tutorial's exercises. You edit `key.rs`, `coins.rs` and `knights.rs`, beside this file.
//!
//!     cargo run --release --example exercises            # all three
//!     cargo run --release --example exercises -- coins   # one of them
//!     cargo run --release --example exercises -- --answers

mod coins;
mod key;
mod knights;

mod answers {
    pub mod coins;
    pub mod key;
    pub mod knights;
}

mod graders {
    pub mod coins;
    pub mod key;
    pub mod knights;
}

use std::process::ExitCode;

/// What went right, or else the first thing that is wrong.
type Grade = Result<String, String>;

/// An exercise's name, and the grading of it.
type Exercise = (&'static str, fn() -> Grade);

const YOURS: [Exercise; 3] = [
    ("key", || graders::key::grade(key::Explorer)),
    ("coins", || graders::coins::grade(coins::heuristic)),
    ("knights", || graders::knights::grade(knights::canonical)),
];

const ANSWERS: [Exercise; 3] = [
    ("key", || graders::key::grade(answers::key::Explorer)),
    ("coins", || graders::coins::grade(answers::coins::heuristic)),
    ("knights", || graders::knights::grade(answers::knights::canonical)),
];

fn main() -> ExitCode {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--answers");
    let exercises: [Exercise; 3] = if flags.is_empty() { YOURS } else { ANSWERS };
    if !names.iter().all(|name| exercises.iter().any(|(known, _)| known == name)) {
        eprintln!("usage: exercises [--answers] [key] [coins] [knights]");
        return ExitCode::from(2);
    }
    let mut status: ExitCode = ExitCode::SUCCESS;
    for (name, grade) in exercises {
        if names.is_empty() || names.iter().any(|chosen| chosen == name) {
            match grade() {
                Ok(praise) => println!("{name}: passed. {praise}"),
                Err(fault) => {
                    println!("{name}: not yet. {fault}");
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    status
}

#[cfg(test)]
mod tests {
    use statesearch::board::Position;

    use super::*;

    #[test]
    fn the_answers_pass() {
        for (name, grade) in ANSWERS {
            assert!(grade().is_ok(), "{name}: {:?}", grade());
        }
    }

    #[test]
    fn cheating_and_half_answers_fail() {
        let fault = |grade: Grade| grade.unwrap_err();
        let sum = |at: Position, coins: &[Position]| coins.iter().map(|&c| at.manhattan(c)).sum();
        assert!(fault(graders::coins::grade(sum)).contains("not admissible"));
        let farthest = |at: Position, coins: &[Position]| {
            coins.iter().map(|&coin| at.manhattan(coin)).max().unwrap_or(0)
        };
        assert!(fault(graders::coins::grade(farthest)).contains("expands"));

        let everyone_home = |_| [0, 1, 2, 3].map(|column| Position::new(4, column));
        assert!(fault(graders::knights::grade(everyone_home)).contains("different situation"));
        let sorted = |mut knights: [Position; 4]| {
            knights.sort();
            knights
        };
        // Four of twenty squares.
        assert!(fault(graders::knights::grade(sorted)).contains("4845 states"));
    }
}
