//! A game of `--play` in a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Child, Command, ExitStatus};
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::termios::tcgetattr;
use tempfile::NamedTempFile;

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

pub fn modes(terminal: &File) -> String {
    format!("{:?}", tcgetattr(terminal).unwrap())
}

pub struct Session {
    pub child: Child,
    keys: File,
    pub terminal: File,
    pub modes: String,
    output: Receiver<u8>,
    _puzzle: NamedTempFile,
}

impl Session {
    /// Has `command` play the puzzle in `text`.
    pub fn start(command: &mut Command, text: &str) -> Self {
        let puzzle = NamedTempFile::new().unwrap();
        std::fs::write(&puzzle, text).unwrap();
        let (keys, terminal) = pseudo_terminal();
        let (modes, end) = (modes(&terminal), || terminal.try_clone().unwrap());
        command.arg("--play").arg(puzzle.path()).env("NO_COLOR", "1");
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
    pub fn press(&mut self, keys: &[&str], expected: &str) {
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
    pub fn end(&mut self) -> ExitStatus {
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
