//! `--play`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::tcgetattr;
use tempfile::NamedTempFile;

use crate::support::{PROGRAM, run};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const ROOM: &str = "#######\n#@    #\n#  $ .#\n#     #\n#######\n";

/// The two ends of a new pseudo-terminal: the user's, and the program's.
#[allow(unsafe_code)]
fn pseudo_terminal() -> (File, File) {
    let (mut user, mut program) = (0, 0);
    // SAFETY: the null arguments are optional, and on success both descriptors are new and ours.
    unsafe {
        assert_eq!(libc::openpty(&mut user, &mut program, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(user), File::from_raw_fd(program))
    }
}

fn modes(terminal: &File) -> String {
    format!("{:?}", tcgetattr(terminal).unwrap())
}

struct Session {
    child: Child,
    keys: File,
    terminal: File,
    modes: String,
    output: Receiver<u8>,
    _puzzle: NamedTempFile,
}

impl Session {
    fn start(name: &str, text: &str) -> Self {
        let puzzle = NamedTempFile::new().unwrap();
        std::fs::write(&puzzle, text).unwrap();
        let (keys, terminal) = pseudo_terminal();
        let (modes, end) = (modes(&terminal), || terminal.try_clone().unwrap());
        let mut command = Command::new(PROGRAM);
        command.args([name, "--play"]).arg(puzzle.path()).env("NO_COLOR", "1");
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (mut screen, (sender, output)) = (keys.try_clone().unwrap(), channel());
        std::thread::spawn(move || {
            let mut byte = [0];
            while screen.read_exact(&mut byte).is_ok() && sender.send(byte[0]).is_ok() {}
        });
        let mut session = Self { child, keys, terminal, modes, output, _puzzle: puzzle };
        session.press(&[], "q quit");
        session
    }

    /// Presses keys, and waits for a text to appear.
    fn press(&mut self, keys: &[&str], expected: &str) {
        self.keys.write_all(keys.concat().as_bytes()).unwrap();
        let mut seen = Vec::new();
        while !seen.ends_with(expected.as_bytes()) {
            match self.output.recv_timeout(Duration::from_secs(30)) {
                Ok(byte) => seen.push(byte),
                Err(_) => panic!("no {expected:?} in\n{}", String::from_utf8_lossy(&seen)),
            }
        }
    }

    /// Waits for the end, after which the terminal must be as it was.
    fn end(&mut self) -> ExitStatus {
        let status = self.child.wait().unwrap();
        assert_eq!(modes(&self.terminal), self.modes);
        status
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn arrows_and_the_menu_play_a_game_to_its_end() {
    let mut log = Session::start("log", include_str!("../../../examples/samples/log-turn.txt"));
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
    let mut level = Session::start("sokoban", ROOM);
    level.press(&[RIGHT, RIGHT, DOWN], "cannot be solved");
    level.press(&["r", DOWN, "h"], "Hint: rR");
    level.press(&[RIGHT, RIGHT, RIGHT], "Solved, with cost 2. That is the best.");
    assert_eq!(level.end().code(), Some(0));
}

#[test]
fn a_long_menu_takes_numbers_of_two_digits() {
    let edges = String::from_iter((1..=12).map(|node| format!("edge S N{node} {node}\n")));
    let mut graph = Session::start("graph", &format!("start S\ngoal N12\n{edges}"));
    graph.press(&["1", "\r"], "move 1, cost 1");
    graph.press(&["u", "13"], "no move 13");
    graph.press(&["12"], "Solved, with cost 12.");
    assert_eq!(graph.end().code(), Some(0));
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    for (key, status) in [("q", 0), ("\x03", 3)] {
        let mut level = Session::start("sokoban", ROOM);
        level.press(&[key], "");
        assert_eq!(level.end().code(), Some(status));
    }
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut level = Session::start("sokoban", ROOM);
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
