//! A user's own `App`, for a puzzle that maximises: judging moves, playing, and `--against`.
//!
//! This one program is the tests, the `App` and a contestant, as its environment and arguments say.

#[cfg(target_os = "linux")]
#[path = "suite/cli/session.rs"]
mod session;
#[allow(dead_code)]
#[path = "suite/support.rs"]
mod support;

use std::process::{Command, ExitCode};

use serde_json::json;
use statesearch::cli::App;
use statesearch::generate::Generator;
use statesearch::{Cost, Gains, Maximise, Model};

use crate::support::{Ran, finish};

const ROLE: &str = "STATESEARCH_TEST_ROLE";

/// The best is 12, from the first, the third and the last.
const SAMPLE: &str = "2 7 9 3 1\n";

/// Take any of these numbers, but no two that are neighbours.
struct Spaced {
    numbers: Vec<Cost>,
    /// A mistake: the bound leaves out this many of the last numbers.
    forgotten: usize,
}

impl Gains for Spaced {
    type State = usize;
    type Move = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn successors(&self, &next: &usize, mut emit: impl FnMut(&'static str, usize)) {
        emit("take", next + 2);
        emit("skip", next + 1);
    }

    fn is_goal(&self, &next: &usize) -> bool {
        next >= self.numbers.len()
    }

    fn gain(&self, &next: &usize, &step: &&'static str) -> Cost {
        if step == "take" { self.numbers[next] } else { 0 }
    }

    fn bound(&self, &next: &usize) -> Cost {
        self.numbers.iter().take(self.numbers.len() - self.forgotten).skip(next).sum()
    }
}

fn numbers(text: &str) -> Vec<Cost> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn instance(numbers: Vec<Cost>, forgotten: usize) -> (String, Model<Maximise<Spaced>>) {
    let text = Vec::from_iter(numbers.iter().map(Cost::to_string)).join(" ");
    (text, Model::new(Maximise(Spaced { numbers, forgotten })))
}

fn app() -> ExitCode {
    let generator = Generator::new(|random, recipe| {
        instance((0..recipe.size()).map(|_| random.below(10) as Cost).collect(), 0)
    });
    let generator = generator.sizes(1..=12, 5).shrinks(|text, random| {
        let mut numbers = numbers(text);
        numbers.remove(random.below(numbers.len()));
        (!numbers.is_empty()).then(|| instance(numbers, 0))
    });
    App::new("spaced", "Takes numbers that are not neighbours")
        .reads("Numbers", SAMPLE)
        .option("forget", "N", "Leave the last N numbers out of the bound")
        .generator(generator)
        .run(|input| Ok(instance(numbers(input.text()), input.option("forget")?.unwrap_or(0)).1))
}

/// The right answer, by the usual recurrence.
fn best(numbers: &[Cost]) -> Cost {
    numbers.iter().fold((0, 0), |(before, last): (Cost, Cost), n| (last, last.max(before + n))).1
}

/// A wrong one: every second number, from the first or from the second.
fn alternate(numbers: &[Cost]) -> Cost {
    let [even, odd] = [0, 1].map(|first| numbers.iter().skip(first).step_by(2).sum::<Cost>());
    even.max(odd)
}

fn command() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(ROLE, "app");
    command
}

fn run(arguments: &[&str], input: &str) -> Ran {
    finish(command().args(arguments).args(["--format", "json"]), input)
}

fn moves_are_judged_by_their_profit() {
    for (moves, mut expected) in [
        ("take take take", json!({"status": "best", "cost": 12})),
        ("skip take take", json!({"status": "dearer", "cost": 10, "first_mistake": 1})),
        ("take take skip", json!({"status": "dearer", "cost": 11, "first_mistake": 3})),
        ("take take", json!({"status": "unfinished", "cost": 11})),
        ("take take take take", json!({"status": "illegal", "cost": 12, "at": 4, "legal": []})),
    ] {
        (expected["instance"], expected["best_cost"]) = (json!("1"), json!(12));
        assert_eq!(run(&["--moves", moves], SAMPLE).json(), [expected], "{moves}");
    }
}

/// The search finds 5 and stops, and so never meets the move that the bound does not allow.
fn moves_that_gain_more_than_the_bound_are_an_error() {
    for moves in ["skip take", "skip take skip"] {
        let ran = run(&["--forget", "3", "--moves", moves], "5 9 0 0");
        assert!(ran.status == 4 && ran.err.contains("`bound`"), "{}{}", ran.out, ran.err);
    }
}

#[cfg(target_os = "linux")]
fn a_game_counts_its_profit() {
    let mut game = session::Session::start(&mut command(), SAMPLE);
    game.press(&["h"], "Hint: take");
    game.press(&["2", "1"], "move 2, profit 7");
    game.press(&["1"], "Solved, with profit 10. The best is 12.");
    assert_eq!(game.end().code(), Some(0));
}

fn another_program_is_tested_on_the_apps_own_generator() {
    let against = |contestant: &str, seconds: &str| {
        let program = format!("\"{}\" {contestant}", std::env::current_exe().unwrap().display());
        let words = ["--seed", "1", "--time-limit", "60", "--timeout", seconds];
        let ran = run(&[&words[..], &["--against", &program]].concat(), "");
        (ran.status, ran.json().pop().unwrap_or_else(|| panic!("{}", ran.err)))
    };
    let (status, found) = against("right", "0.5");
    assert_eq!((status, &found["status"]), (0, &json!("agrees")), "{found}");
    // It is right on any three numbers.
    let (status, found) = against("wrong", "600");
    let input = numbers(found["input"].as_str().unwrap());
    assert!(status == 4 && (4..=5).contains(&input.len()), "{found}");
    assert_eq!(found["expected"], best(&input).to_string());
    assert_eq!(found["got"], alternate(&input).to_string());
}

fn main() -> ExitCode {
    let input = || numbers(&std::io::read_to_string(std::io::stdin()).unwrap());
    match (std::env::var_os(ROLE), std::env::args().nth(1).as_deref()) {
        (Some(_), Some("right")) => println!("{}", best(&input())),
        (Some(_), Some("wrong")) => println!("{}", alternate(&input())),
        (Some(_), _) => return app(),
        (None, _) => {
            moves_are_judged_by_their_profit();
            #[cfg(target_os = "linux")]
            a_game_counts_its_profit();
            another_program_is_tested_on_the_apps_own_generator();
            moves_that_gain_more_than_the_bound_are_an_error();
        }
    }
    ExitCode::SUCCESS
}
