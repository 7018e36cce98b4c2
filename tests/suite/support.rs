//! Running the programs, and small problems made to order.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;

use serde_json::Value;
use statesearch::capability::{Goals, InPlace, Indexed, Reversible};
use statesearch::input::Entries;
use statesearch::puzzles::grid::{self, Grid, Map, Neighbors};
use statesearch::{Cost, Model, Problem};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_statesearch");
pub const PUZZLES: [&str; 9] =
    ["robot", "log", "graph", "tiles", "hanoi", "grid", "rushhour", "klotski", "sokoban"];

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

/// The folder of the examples, built with the profile of these tests.
pub fn examples() -> PathBuf {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| {
        let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
        let mut build = Command::new(env!("CARGO"));
        assert!(
            build
                .args(["build", "--quiet", "--examples", "--profile", profile])
                .current_dir(ROOT)
                .status()
                .unwrap()
                .success()
        );
    });
    Path::new(PROGRAM).with_file_name("examples")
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

/// A weighted graph with every capability that a graph can have.
#[derive(Clone, Debug, Default)]
pub struct Web {
    pub edges: Vec<(usize, usize, Cost)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    /// One for each node.
    pub estimates: Vec<Cost>,
    pub unit: Cost,
}

impl Web {
    pub fn model(self) -> Model<Self> {
        Model::new(self).indexed().reversible().in_place().parallel()
    }
}

impl Problem for Web {
    type State = usize;
    /// The number of an edge.
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize)) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.0 == node)
            .for_each(|(number, edge)| emit(number, edge.1));
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn cost(&self, _: &usize, &edge: &usize) -> Cost {
        self.edges[edge].2
    }

    fn heuristic(&self, &node: &usize) -> Cost {
        self.estimates[node]
    }

    fn cost_unit(&self) -> Cost {
        self.unit.max(1)
    }
}

impl Indexed for Web {
    fn index_len(&self) -> usize {
        self.estimates.len()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Goals for Web {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }
}

impl Reversible for Web {
    fn predecessors(&self, &node: &usize, emit: impl FnMut(usize)) {
        self.edges.iter().filter(|edge| edge.1 == node).map(|edge| edge.0).for_each(emit);
    }
}

impl InPlace for Web {
    type Workspace = usize;
    type Edit = usize;

    fn load(&self, &node: &usize) -> usize {
        node
    }

    fn unload(&self, &node: &usize) -> usize {
        node
    }

    fn edits(&self, node: &usize, _: Option<usize>, mut emit: impl FnMut(usize, Cost, Cost)) {
        self.successors(node, |edge, next| emit(edge, self.edges[edge].2, self.estimates[next]));
    }

    fn apply(&self, node: &mut usize, edge: usize) {
        *node = self.edges[edge].1;
    }

    fn undo(&self, node: &mut usize, edge: usize) {
        *node = self.edges[edge].0;
    }
}
