//! Running the programs, and what else the test programs share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use statesearch::input::Entries;
use statesearch::puzzles::grid::{self, Grid, Map, Neighbors};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_statesearch");
pub const PUZZLES: [&str; 10] =
    ["robot", "log", "piece", "graph", "tiles", "hanoi", "grid", "rushhour", "klotski", "sokoban"];

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `statesearch` with these words for arguments.
pub fn run(words: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(Command::new(PROGRAM).args(words.split_whitespace()), input)
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A program that refuses its input may stop reading it.
    let feeder = std::thread::spawn(move || stdin.write_all(&input).ok());
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().expect("an exit, not a signal"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Starts `statesearch`, and does not wait for it.
pub fn start(words: &str) -> Child {
    Command::new(PROGRAM)
        .args(words.split(' '))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// A figure from Linux's record of a process, while it runs.
pub fn figure(child: &Child, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// How many random cases a test tries: `usual`, times `STATESEARCH_SEEDS` if that is set.
pub fn seeds(usual: u64) -> u64 {
    let factor = std::env::var("STATESEARCH_SEEDS").unwrap_or("1".into());
    usual * factor.parse::<u64>().expect("STATESEARCH_SEEDS to be a whole number")
}

/// The folder of the examples, in the profile of these tests. `cargo test` does not build them.
pub fn examples() -> PathBuf {
    let folder = Path::new(PROGRAM).with_file_name("examples");
    let robot = folder.join("robot").with_extension(std::env::consts::EXE_EXTENSION);
    assert!(robot.exists(), "first run `cargo build --examples`, in the same profile");
    folder
}

pub fn only<P>(mut entries: Entries<P>) -> P {
    assert_eq!(entries.len(), 1);
    entries.remove(0).unwrap().puzzle
}

/// A maze with eight neighbours.
pub fn maze(text: &str) -> Grid {
    let mut options = grid::Options::default();
    options.neighbors = Some(Neighbors::Eight);
    only(Grid::parse_all(text, &options, Map::parse).unwrap())
}

/// Every file under a folder of the project with this ending.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![Path::new(ROOT).join(folder)]);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.to_string_lossy().ends_with(ending) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}
