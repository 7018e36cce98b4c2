//! Recognising files that were written for some other program.

use super::{InputError, Line, lines};

/// How the telltale line of each form begins, in lower case.
const FORMS: [(&str, &[&str]); 14] = [
    ("a web page", &["<!doctype html", "<html"]),
    ("XML", &["<?xml", "<graphml", "<gexf", "<svg", "<sokobanlevels"]),
    ("a PDF file", &["%pdf-"]),
    ("rich text (RTF)", &["{\\rtf"]),
    ("a JSON object", &["{\"", "[{", "{ \""]),
    ("a planning problem in PDDL", &["(define"]),
    (
        "a graph in Graphviz's DOT",
        &["digraph ", "digraph{", "strict graph", "graph {", "graph g {"],
    ),
    ("a graph in GML", &["graph [", "node ["]),
    ("a Pajek network", &["*vertices"]),
    ("a Matrix Market file", &["%%matrixmarket", "%matrixmarket"]),
    ("a TSPLIB file", &["edge_weight_type", "node_coord_section"]),
    ("a DIMACS file", &["p sp ", "p edge ", "p cnf ", "p max "]),
    ("a Moving AI map", &["type octile"]),
    ("a program", &["#include", "#!/", "import ", "def ", "fn main", "public class ", "package "]),
];

/// How far down a telltale line is looked for.
const TOP_LINES: usize = 40;

impl InputError {
    /// The one error for a `text` that is plainly in some other form, such as XML. It says what
    /// the text seems to be, and what the reader `takes`. Ask once reading has failed.
    ///
    /// ```
    /// use statesearch::input::InputError;
    ///
    /// let error = InputError::foreign("<?xml version=\"1.0\"?>", "rows of digits").unwrap();
    /// assert_eq!(error.to_string(), "line 1: this seems to be XML; expected rows of digits");
    /// assert_eq!(InputError::foreign("123\n4x6", "rows of digits"), None);
    /// ```
    pub fn foreign(text: &str, takes: &str) -> Option<Self> {
        let mut top = lines(text).take(TOP_LINES);
        let (line, form) = top.find_map(|line| Some((line, form_of(line)?)))?;
        Some(line.error(format!("this seems to be {form}; expected {takes}")))
    }
}

fn form_of(line: Line<'_>) -> Option<&'static str> {
    let start = line.text.trim_start().chars().take(40).collect::<String>().to_lowercase();
    let is_match = |signs: &[&str]| signs.iter().any(|sign| start.starts_with(sign));
    FORMS.iter().find(|(_, signs)| is_match(signs)).map(|&(form, _)| form)
}
