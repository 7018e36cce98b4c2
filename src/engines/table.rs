//! The table of engines. Each is an algorithm, and a way to run it.

use std::fmt;

use super::{About, Guarantee};

/// Every engine, in the order in which they are listed.
const ENGINES: [(&str, Algorithm, Way); 24] = [
    ("bfs", Algorithm::Bfs, Way::Plain),
    ("fast-bfs", Algorithm::Bfs, Way::Fast),
    ("dense-bfs", Algorithm::Bfs, Way::Dense),
    ("bit-bfs", Algorithm::Bfs, Way::Bits),
    ("par-bfs", Algorithm::Bfs, Way::Parallel),
    ("disk-bfs", Algorithm::Bfs, Way::Disk),
    ("cluster-bfs", Algorithm::Bfs, Way::Cluster),
    ("astar", Algorithm::AStar, Way::Plain),
    ("fast-astar", Algorithm::AStar, Way::Fast),
    ("dense-astar", Algorithm::AStar, Way::Dense),
    ("dijkstra", Algorithm::Dijkstra, Way::Plain),
    ("bidirectional", Algorithm::Bidirectional, Way::Plain),
    ("fast-bidirectional", Algorithm::Bidirectional, Way::Fast),
    ("idastar", Algorithm::IdaStar, Way::Plain),
    ("fast-idastar", Algorithm::IdaStar, Way::Fast),
    ("par-idastar", Algorithm::IdaStar, Way::Parallel),
    ("jps", Algorithm::Jps, Way::Fast),
    ("weighted-astar", Algorithm::WeightedAStar, Way::Fast),
    ("greedy", Algorithm::Greedy, Way::Fast),
    ("beam", Algorithm::Beam, Way::Fast),
    ("branch-and-bound", Algorithm::BranchAndBound, Way::Fast),
    ("dfs", Algorithm::Dfs, Way::Plain),
    ("iddfs", Algorithm::Iddfs, Way::Plain),
    ("fringe", Algorithm::Fringe, Way::Plain),
];

/// What decides the order in which an engine expands states. Lists follow the order here.
///
/// ```
/// use statesearch::{About, engines::{Algorithm, Way}};
///
/// let about = About::named("dense-bfs").unwrap();
/// assert_eq!((about.algorithm, about.way), (Algorithm::Bfs, Way::Dense));
/// assert_eq!(about.algorithm.to_string(), "BFS");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search.
    Bfs,
    /// A*.
    AStar,
    /// Dijkstra's algorithm, or uniform-cost search.
    Dijkstra,
    /// Search from both ends.
    Bidirectional,
    /// Iterative-deepening A*.
    IdaStar,
    /// Jump point search.
    Jps,
    /// A* with a weight on h.
    WeightedAStar,
    /// Greedy best-first search.
    Greedy,
    /// Beam search.
    Beam,
    /// Depth-first branch and bound.
    BranchAndBound,
    /// Depth-first search.
    Dfs,
    /// Iterative-deepening depth-first search.
    Iddfs,
    /// Fringe search.
    Fringe,
    /// None of these, as in an engine of your own.
    Other,
}

impl Algorithm {
    /// What it does, in one line.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Whether it keeps no record of the states that it has seen. Without a solution to find, it
    /// may then go on for ever.
    pub(crate) fn keeps_only_its_path(self) -> bool {
        matches!(self, Self::IdaStar | Self::Iddfs | Self::BranchAndBound)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Bfs => ("BFS", "the states fewest moves away come first"),
            Self::AStar => ("A*", "the least g + h comes first"),
            Self::Dijkstra => ("Dijkstra", "the least g comes first"),
            Self::Bidirectional => ("bidirectional", "searches from both ends until they meet"),
            Self::IdaStar => ("IDA*", "depth first, with a rising bound on g + h"),
            Self::Jps => ("jump point", "A* that skips along straight lines on a grid"),
            Self::WeightedAStar => ("weighted A*", "the least g + weight × h comes first"),
            Self::Greedy => ("greedy", "the least h comes first"),
            Self::Beam => ("beam", "keeps the best states of each layer, and widens"),
            Self::BranchAndBound => {
                ("branch and bound", "depth first, skipping what cannot beat the best so far")
            }
            Self::Dfs => ("DFS", "the newest state comes first"),
            Self::Iddfs => ("IDDFS", "depth first, with a rising bound on the depth"),
            Self::Fringe => ("fringe", "IDA* that keeps its frontier between rounds"),
            Self::Other => ("other", "added by this program"),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().0)
    }
}

/// How an algorithm is run. It changes the time and the memory, and not what is searched.
/// [`Algorithm`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Way {
    /// By the `pathfinding` crate's own function.
    Plain,
    /// By this crate's tuned loop.
    Fast,
    /// With an array in place of a hash table.
    Dense,
    /// On 64 cells of a board at a time.
    Bits,
    /// On every core.
    Parallel,
    /// With its states on disk.
    Disk,
    /// On several machines.
    Cluster,
}

impl Way {
    /// What it is, in a few words.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Whether it keeps states in a folder. Such an engine runs only when it is asked for by name.
    pub fn writes_files(self) -> bool {
        matches!(self, Self::Disk | Self::Cluster)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("plain", "as the textbook has it"),
            Self::Fast => ("fast", "tuned for speed"),
            Self::Dense => ("dense", "with an array in place of a hash table"),
            Self::Bits => ("bits", "on 64 cells at a time"),
            Self::Parallel => ("parallel", "on every core"),
            Self::Disk => ("disk", "with its layers on disk"),
            Self::Cluster => ("cluster", "on several machines"),
        }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().0)
    }
}

impl About {
    /// This crate's engine of that name, whether or not a given puzzle can use it. [`Algorithm`]
    /// has an example.
    pub fn named(name: &str) -> Option<Self> {
        let row = ENGINES.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        row.map(|&(_, algorithm, way)| Self::of(algorithm, way))
    }

    /// The engine that runs `algorithm` in this way. The table must have it.
    pub(crate) fn of(algorithm: Algorithm, way: Way) -> Self {
        use Algorithm::*;
        let row = ENGINES.iter().find(|row| (row.1, row.2) == (algorithm, way));
        let guarantee = match (algorithm, way) {
            (Bfs | Iddfs, _) | (Bidirectional, Way::Plain) => Guarantee::FewestMoves,
            (WeightedAStar, _) => Guarantee::Bounded,
            (Greedy | Dfs, _) => Guarantee::None,
            _ => Guarantee::LeastCost,
        };
        Self {
            name: row.expect("the table has every engine").0,
            algorithm,
            way,
            guarantee,
            source: if way == Way::Plain { "pathfinding" } else { "statesearch" },
            is_informed: !matches!(algorithm, Bfs | Dijkstra | Bidirectional | Dfs | Iddfs),
            can_explore: algorithm == Bfs,
        }
    }

    /// What a puzzle must offer for this engine, beyond its rules: a phrase to follow "needs".
    pub(crate) fn needs(self) -> Option<&'static str> {
        Some(match (self.algorithm, self.way) {
            (Algorithm::Bidirectional, _) => "predecessors and a list of goals (`Reversible`)",
            (Algorithm::IdaStar, Way::Fast) => "in-place moves (`InPlace`)",
            (Algorithm::IdaStar, Way::Parallel) => {
                "in-place moves (`InPlace`) and threads (`Model::parallel`)"
            }
            (Algorithm::Jps, _) => {
                "a grid with eight neighbours, no terrain, no corner cutting, one goal and a start on land (`Octile`)"
            }
            (_, Way::Dense) => "a dense index (`Indexed`)",
            (_, Way::Bits) => "one piece with poses on a lattice (`Lattice`)",
            (_, Way::Parallel) => "a problem that threads can share (`Model::parallel`)",
            (_, Way::Disk) => "states that turn into bytes (`Model::packed`, or `Storable`)",
            (_, Way::Cluster) => "states that turn into bytes (`Storable`)",
            (_, Way::Plain | Way::Fast) => return None,
        })
    }
}
