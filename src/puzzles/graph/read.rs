//! Telling the forms of a graph apart.

use statesearch::input::{InputError, Line, lines};

use super::{Graph, edge_list, statements};

const TAKES: &str = "an edge list, CSV, DIMACS, or lines such as `edge A B 3`";

/// How far down the form of a file must have become plain.
const TOP_LINES: usize = 32;

/// How a line begins in the forms whose numbers would pass for a list of edges.
const LOOKALIKES: [&str; 5] =
    ["%%matrixmarket", "%matrixmarket", "*vertices", "edge_weight_type", "node_coord_section"];

/// What the user says about a graph, beside its file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The start, in place of the file's.
    pub from: Option<String>,
    /// The goal, in place of the file's.
    pub to: Option<String>,
    /// Whether every edge goes both ways.
    pub undirected: bool,
    /// Whether the graph may have no goal, as when all distances are wanted.
    pub needs_no_goal: bool,
}

impl Graph {
    /// Reads lines of `start A`, `goal D`, `edge A B 3` (one way), `link A B 3` (both ways) and
    /// `h A 9`. A word that begins with `#` starts a comment, and a name with spaces goes in double quotes.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::parse_with(text, &Options::default())
    }

    /// Reads the same, or an edge list: bare, as CSV, after a judge's counts, or in DIMACS form.
    ///
    /// ```
    /// use statesearch::puzzles::graph::{Graph, Options};
    /// use statesearch::{engines::Dijkstra, solve};
    ///
    /// let mut options = Options::default();
    /// (options.from, options.to) = (Some("P".into()), Some("R".into()));
    /// let graph = Graph::parse_with("source,target,weight\nP,Q,4\nQ,R,3\nP,R,9", &options)?;
    /// assert_eq!(solve(&graph, &Dijkstra)?.cost(), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_with(text: &str, options: &Options) -> Result<Self, InputError> {
        let is_any = |test: fn(Line<'_>) -> bool| {
            lines(text).filter(|&line| !edge_list::is_comment(line)).take(TOP_LINES).any(test)
        };
        if is_any(statements::is_statement) {
            statements::read(text, options)
        } else if edge_list::is_dimacs(text) {
            edge_list::read_dimacs(text, options)
        } else if let Some(error) = lines(text).take(TOP_LINES).find_map(lookalike) {
            Err(error)
        } else {
            edge_list::read(text, options)
                .map_err(|error| InputError::foreign(text, TAKES).unwrap_or(error))
        }
    }
}

fn lookalike(line: Line<'_>) -> Option<InputError> {
    let first: String = line.fields().next()?.to_lowercase();
    LOOKALIKES.iter().find(|sign| first.starts_with(**sign))?;
    Some(InputError::foreign(line.text, TAKES)?.at_line(line.number))
}
