//! Telling the forms of a graph apart.

use statesearch::input::{self, Entries, Format, InputError, Line, lines};

use super::row::{Row, is_comment, is_number};
use super::{Graph, counted, edge_list, header, statements};

/// How far down the format of a file must have become plain.
pub(super) const TOP_LINES: usize = 32;

/// How a line begins in the forms whose lines would pass for a list of edges.
const LOOKALIKES: [(&str, &str); 6] = [
    ("<?xml", "XML"),
    ("%%matrixmarket", "a Matrix Market file"),
    ("%matrixmarket", "a Matrix Market file"),
    ("*vertices", "a Pajek network"),
    ("edge_weight_type", "a TSPLIB file"),
    ("node_coord_section", "a TSPLIB file"),
];

pub(super) type Read = Result<Entries<Graph>, InputError>;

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

impl Options {
    pub(super) fn ends(&self) -> [Option<&str>; 2] {
        [self.from.as_deref(), self.to.as_deref()]
    }
}

impl Graph {
    /// The formats of a graph, for [`input::read`].
    pub const FORMATS: &[Format<Self, Options>] = &[
        Format { name: "statements", read: statements::read },
        Format {
            name: "dimacs",
            read: |text, options, notes| {
                counted::dimacs(text, options, notes).map_err(InputError::certain)
            },
        },
        Format { name: "judge", read: counted::judge },
        Format { name: "edges", read: edge_list::words },
        Format { name: "csv", read: edge_list::csv },
        Format { name: "json", read: edge_list::array },
    ];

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
        input::only(input::read(text, &Self::formats_for(text, options)?, options, None).entries)
    }

    /// Those of [`Graph::FORMATS`] that the top of `text` leaves open. Nearly any words are a list
    /// of edges, so a format that shows its own marks rules that one out.
    pub fn formats_for(
        text: &str,
        options: &Options,
    ) -> Result<Vec<Format<Self, Options>>, InputError> {
        lines(text).take(TOP_LINES).try_for_each(refuse_lookalike)?;
        let is_data = |line: &Line<'_>| !is_comment(*line) && !line.text.starts_with("c ");
        let top = Vec::from_iter(lines(text).filter(is_data).take(TOP_LINES));
        let list = if is_table(&top) { "csv" } else { "edges" };
        let rows =
            Vec::from_iter(top.iter().map(|line| Row::new(line.number, line.fields().take(64))));
        let names: &[&str] = if statements::are_in(&top, options) {
            &["statements"]
        } else if rows.iter().any(counted::is_dimacs_problem) {
            &["dimacs"]
        } else if is_array(&top) {
            &["json"]
        } else if header::find(&rows, list == "csv").is_some()
            || !rows.iter().any(Row::is_whole_numbers)
        {
            &[list]
        } else if list == "edges" && counted::are_counts_right(text, options) {
            &["judge"]
        } else {
            &["judge", list]
        };
        let open = Self::FORMATS.iter().filter(|format| names.contains(&format.name));
        Ok(open.cloned().collect())
    }
}

fn refuse_lookalike(line: Line<'_>) -> Result<(), InputError> {
    let first = String::from_iter(line.text.trim_start().chars().take(20)).to_lowercase();
    let known = LOOKALIKES.iter().find(|(sign, _)| first.starts_with(sign)).map(|(_, form)| *form);
    known
        .or((first.contains("graph") && line.text.ends_with('{')).then_some("Graphviz's DOT"))
        .map_or(Ok(()), |form| {
            Err(line.error(format!("this seems to be {form}; expected a list of edges")))
        })
}

/// Whether two brackets open together, as only an array of arrays has them.
fn is_array(top: &[Line<'_>]) -> bool {
    let marks = top.iter().flat_map(|line| line.text.chars().take(400));
    let marks = Vec::from_iter(marks.filter(|c| !c.is_whitespace()).take_while(|&c| c != '"'));
    marks.windows(2).any(|pair| pair.iter().all(|c| matches!(c, '[' | '(' | '{')))
}

/// Whether half the lines have a comma, a semicolon or a tab between fields.
fn is_table(top: &[Line<'_>]) -> bool {
    let text = Vec::from_iter(top.iter().map(|line| line.without_comment().text)).join("\n");
    let unquoted = Vec::from_iter(text.split('"').step_by(2)).join("_");
    let has_separator = |line: &&str| {
        let line = line.split(" {").next().unwrap_or("").trim().trim_end_matches([',', ';']);
        // `A B<tab>3` is three words.
        let is_cost = |(_, last): (&str, &str)| {
            is_number(last.rsplit(' ').next().unwrap_or("")) && !last.contains('\t')
        };
        line.contains([',', ';']) || line.split_once('\t').is_some_and(|parts| !is_cost(parts))
    };
    2 * unquoted.lines().filter(has_separator).count() >= unquoted.lines().count().max(1)
}
