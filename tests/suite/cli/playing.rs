//! `--moves` and `--hardest`.

use std::process::Command;

use serde_json::{Value, json};
use statesearch::game::Grade;
use statesearch::puzzles::log::Log;
use statesearch::{Limits, Problem};

use crate::support::{PROGRAM, PUZZLES, Ran, finish, run, seeds};

const LOG: &str = "BBB0\n0000\n0000\n0EEE\n";
const ROOM: &str = "#######\n#@    #\n#  $ .#\n#     #\n#######\n";

fn judge(words: &str, moves: &str, input: &str) -> Ran {
    finish(Command::new(PROGRAM).args(words.split(' ')).args(["--moves", moves]), input)
}

fn grade(words: &str, moves: &str, input: &str) -> Value {
    let ran = judge(&format!("{words} --format json"), moves, input);
    let line = ran.json().pop().unwrap_or_else(|| panic!("{words}: {}", ran.err));
    assert_eq!(ran.status, if line["status"] == "best" { 0 } else { 4 }, "{line}");
    line
}

#[test]
fn each_grade_has_its_fields() {
    for (moves, mut expected) in [
        ("D D R D", json!({"status": "best", "cost": 4})),
        ("R D L R D D", json!({"status": "dearer", "cost": 6, "first_mistake": 3})),
        ("D D D R L R", json!({"status": "dearer", "cost": 6, "first_mistake": 5})),
        ("D D", json!({"status": "unfinished", "cost": 2})),
        ("", json!({"status": "unfinished", "cost": 0})),
        ("R R D", json!({"status": "illegal", "cost": 1, "at": 2, "legal": ["D", "L"]})),
        ("R é", json!({"status": "illegal", "cost": 1, "at": 2, "legal": ["D", "L"]})),
    ] {
        (expected["instance"], expected["best_cost"]) = (json!("1"), json!(4));
        assert_eq!(grade("log", moves, LOG), expected, "{moves}");
    }
    assert!(judge("log", "R R D", LOG).out.starts_with(". @ @ @\n"));
    let stopped = judge("log --max-expanded 0 --format json", "DDDR", LOG);
    assert_eq!((stopped.status, &stopped.json()[0]["status"]), (3, &json!("stopped")));
}

#[test]
fn every_printed_solution_is_the_best_however_it_is_joined() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for puzzle in PUZZLES {
        let solved = run(&format!("{puzzle} --format json"), "").json().remove(0);
        let moves: Vec<String> = serde_json::from_value(solved["moves"].clone()).unwrap();
        std::fs::write(&file, format!("\u{feff}{}\r\n", moves.join("\r\n"))).unwrap();
        let path = file.path().to_str().unwrap().to_owned();
        for list in [moves.join(", "), moves.concat(), solved["moves"].to_string(), path] {
            let line = grade(puzzle, &list, "");
            assert_eq!(
                [&line["status"], &line["cost"]],
                [&json!("best"), &solved["cost"]],
                "{list}"
            );
        }
    }
}

#[test]
fn an_illegal_diagonal_is_not_read_as_two_moves() {
    let line = grade("grid --neighbors 8", "R DR", "S.#\n#.E\n");
    assert_eq!([&line["status"], &line["at"]], [&json!("illegal"), &json!(2)]);
}

#[test]
fn moves_are_played_from_the_start_that_suits_them() {
    let graph = "start A\nstart B\ngoal C\nedge A C 3\nedge B C 1\n";
    assert_eq!(grade("graph", "B->C", graph)["status"], "best");
    assert_eq!(grade("graph", "A->C", graph)["first_mistake"], 1);
}

#[test]
fn sokoban_takes_any_walk_and_any_push() {
    for moves in ["drRR", "rdRR", "ddru\nRR", "drrr", "DRRR"] {
        assert_eq!(grade("sokoban", moves, ROOM)["status"], "best", "{moves}");
    }
    assert_eq!(grade("sokoban --metric moves", "ddruRR", ROOM)["first_mistake"], 2);
    assert_eq!(grade("sokoban", "drRurrdLulldRR", ROOM)["first_mistake"], 8);
    assert_eq!(grade("sokoban", "rrD", ROOM)["status"], "unfinished");
    assert_eq!(grade("sokoban", "rrDD", ROOM)["at"], 4);
}

/// On an open board, a slide is a mistake just if it leads away from the goal.
#[test]
fn the_first_mistake_of_a_random_walk_is_its_first_step_away() {
    let model = Log::parse(LOG).unwrap().model();
    for seed in 0..seeds(30) {
        let (mut random, log) = (fastrand::Rng::with_seed(seed), model.problem());
        let (mut state, mut names) = (log.starts().into_iter().next().unwrap(), Vec::new());
        while !log.is_goal(&state) {
            let mut slides = Vec::new();
            log.successors(&state, |step, next| slides.push((step.to_string(), next)));
            slides.retain(|(name, _)| name != "T");
            let (name, next) = slides.swap_remove(random.usize(..slides.len()));
            names.push(name);
            state = next;
        }
        let away = names.iter().position(|name| name == "U" || name == "L").map(|at| at + 1);
        let found = model.judge(&names.join(" "), &Limits::new()).unwrap();
        assert_eq!((found.first_mistake, found.grade == Grade::Best), (away, away.is_none()));
    }
}

/// Reinefeld's 31 moves, and the head of Fogleman's database.
#[test]
fn the_hardest_states_are_the_published_ones() {
    let figures = |puzzle: &str, input: &str| {
        let line = run(&format!("{puzzle} --hardest --format json"), input).json().remove(0);
        ["cost", "states", "dead_ends"].map(|field| line[field].as_u64().unwrap())
    };
    assert_eq!(figures("tiles", "1 2 3 4 5 6 7 8 0"), [31, 181_440, 0]);
    assert_eq!(figures("rushhour", "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"), [51, 4780, 0]);
}

#[test]
fn the_hardest_state_reads_back_at_its_cost() {
    for puzzle in PUZZLES {
        let input = if puzzle == "tiles" { "1 2 3\n4 0 5\n" } else { "" };
        let hardest = run(&format!("{puzzle} --hardest"), input).out;
        let solved = run(&format!("{puzzle} --format judge"), &hardest);
        let comment = format!("# cost {},", solved.out.trim());
        assert!(hardest.starts_with(&comment), "{puzzle}: {hardest}{}{}", solved.out, solved.err);
    }
}

#[test]
fn dead_ends_are_counted_and_a_stop_claims_nothing() {
    let graph = "start A\ngoal C\nedge A B 1\nedge B C 5\nedge A C 2\nedge A D 1\n";
    let line = run("graph --hardest --format json", graph).json().remove(0);
    assert_eq!(["cost", "states", "dead_ends"].map(|field| &line[field]), [5, 4, 1]);
    let stopped = run("graph --hardest --max-expanded 1 --format json", graph);
    let line = stopped.json().remove(0);
    assert!(stopped.status == 3 && line["cost"].is_null() && line["dead_ends"].is_null());
    assert_eq!(run("grid --hardest", "S.#E\n").status, 1);
}
