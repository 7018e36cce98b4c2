//! `--play`, through a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::session::{Session, modes};
use crate::support::{PROGRAM, run};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const ROOM: &str = "#######\n#@    #\n#  $ .#\n#     #\n#######\n";

fn play(name: &str, text: &str) -> Session {
    Session::start(Command::new(PROGRAM).arg(name), text)
}

#[test]
fn arrows_and_the_menu_play_a_game_to_its_end() {
    let mut log = play("log", include_str!("../../../examples/samples/log-turn.txt"));
    log.press(&[UP], "no legal move");
    log.press(&["h"], "Hint: R");
    log.press(&[RIGHT, RIGHT, "u"], "move 2, cost 2");
    log.press(&[], "move 1, cost 1");
    log.press(&[LEFT, RIGHT, RIGHT, RIGHT], "1) T");
    log.press(&["1"], "Solved, with cost 6. The best is 4.");
    assert_eq!(log.end().code(), Some(0));
}

#[test]
fn sokoban_is_walked_and_says_when_it_is_lost() {
    let mut level = play("sokoban", ROOM);
    level.press(&[RIGHT, RIGHT, DOWN], "cannot be solved");
    level.press(&["r", DOWN, "h"], "Hint: rR");
    level.press(&[RIGHT, RIGHT, RIGHT], "Solved, with cost 2. That is the best.");
    assert_eq!(level.end().code(), Some(0));
}

#[test]
fn a_long_menu_takes_numbers_of_two_digits() {
    let edges = String::from_iter((1..=12).map(|node| format!("edge S N{node} {node}\n")));
    let mut graph = play("graph", &format!("start S\ngoal N12\n{edges}"));
    graph.press(&["1", "\r"], "move 1, cost 1");
    graph.press(&["u", "13"], "no move 13");
    graph.press(&["12"], "Solved, with cost 12.");
    assert_eq!(graph.end().code(), Some(0));
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    for (key, status) in [("q", 0), ("\x03", 3)] {
        let mut level = play("sokoban", ROOM);
        level.press(&[key], "");
        assert_eq!(level.end().code(), Some(status));
    }
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut level = play("sokoban", ROOM);
        assert_ne!(modes(&level.terminal), level.modes);
        kill_process(Pid::from_child(&level.child), signal).unwrap();
        assert_eq!(level.end().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn it_needs_a_terminal() {
    let ran = run("log --play", "");
    assert!(ran.status == 2 && ran.err.contains("needs a terminal"));
}
