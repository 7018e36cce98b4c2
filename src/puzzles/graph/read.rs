//! The graph's text format.

use rustc_hash::FxHashMap;

use super::{Graph, Move, Node};
use crate::input::{InputError, Line, lines as all_lines, quote};
use crate::{Cost, DEAD_END};

const FORMS: [&str; 5] =
    ["start NODE", "goal NODE", "edge FROM TO COST", "link A B COST", "h NODE ESTIMATE"];

/// Costs are held as whole numbers, so this many decimal places are the most.
const MAX_PLACES: usize = 9;

impl Graph {
    /// Reads lines of `start A`, `goal D`, `edge A B 3` (one way), `link A B 3` (both ways) and
    /// `h A 9`. A word that begins with `#` starts a comment, and a name with spaces goes in double quotes.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let lines = all_lines(text)
            .filter(|line| !line.text.starts_with("```"))
            .map(|line| (line, words(line.text)))
            .filter(|(_, words)| !words.is_empty());
        let mut statements: Vec<_> = lines.collect();
        let is_node =
            |name: &str| statements[1..].iter().any(|(_, words)| words[1..].contains(&name));
        if statements.first().is_some_and(|(_, words)| is_title(words, is_node)) {
            statements.remove(0);
        }
        let numbers = statements
            .iter()
            .filter(|(_, words)| words.len() > 2)
            .filter_map(|(_, words)| words.last());
        let places =
            numbers.map(|number| decimals(number).1.len()).max().unwrap_or(0).min(MAX_PLACES);
        let graph =
            Self { nodes: Vec::new(), starts: Vec::new(), unit: Cost::pow(10, places as u32) };
        let mut reader =
            Reader { graph, places, numbers: FxHashMap::default(), estimates: Vec::new() };
        for (line, words) in &statements {
            reader.statement(*line, words)?;
        }
        reader.finish(
            all_lines(text)
                .filter(|line| !line.text.is_empty())
                .last()
                .map_or(1, |line| line.number),
        )
    }
}

struct Reader<'a> {
    graph: Graph,
    places: usize,
    numbers: FxHashMap<&'a str, usize>,
    /// They wait until all nodes are known, so that a misspelt name is noticed.
    estimates: Vec<(Line<'a>, &'a str, Cost)>,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, line: Line<'a>, words: &[&'a str]) -> Result<(), InputError> {
        let keyword = words[0].to_lowercase();
        match (keyword.as_str(), &words[1..]) {
            ("start", &[name]) => {
                let node = self.node(name);
                self.graph.starts.push(node);
            }
            ("goal", &[name]) => {
                let node = self.node(name);
                self.graph.nodes[node].is_goal = true;
            }
            ("edge" | "link", &[from, to, cost]) => {
                let cost = self.cost(line, cost)?;
                self.edge(from, to, cost);
                if keyword == "link" {
                    self.edge(to, from, cost);
                }
            }
            ("h", &[name, estimate]) if estimate.eq_ignore_ascii_case("inf") => {
                self.estimates.push((line, name, DEAD_END))
            }
            ("h", &[name, estimate]) => {
                self.estimates.push((line, name, self.cost(line, estimate)?))
            }
            _ => {
                return Err(line.error(
                    match FORMS.iter().find(|form| form.split(' ').next() == Some(&keyword)) {
                        Some(form) => {
                            format!("expected `{form}`; put a name with spaces in double quotes")
                        }
                        None => format!(
                            "unknown keyword {}: a line is one of `{}`",
                            quote(words[0]),
                            FORMS.join("`, `")
                        ),
                    },
                ));
            }
        }
        Ok(())
    }

    fn finish(mut self, last_line: usize) -> Result<Graph, InputError> {
        let mut given = FxHashMap::default();
        for (line, name, estimate) in self.estimates {
            let unknown = || {
                line.error_at(
                    name,
                    format!("{} has an estimate, but is in no other line", quote(name)),
                )
            };
            let node = *self.numbers.get(name).ok_or_else(unknown)?;
            if given.insert(node, estimate).is_some_and(|earlier| earlier != estimate) {
                return Err(line.error(format!("{} already has a different estimate", quote(name))));
            }
            self.graph.nodes[node].estimate = estimate;
        }
        let missing = |form| {
            Err(InputError::new(format!("the input ends without a `{form}` line"))
                .at_line(last_line))
        };
        match (self.graph.starts.is_empty(), self.graph.nodes.iter().any(|node| node.is_goal)) {
            (true, _) => missing(FORMS[0]),
            (_, false) => missing(FORMS[1]),
            _ => Ok(self.graph),
        }
    }

    fn node(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.graph.nodes.push(Node { name: name.into(), ..Node::default() });
            self.graph.nodes.len() - 1
        })
    }

    fn edge(&mut self, from: &'a str, to: &'a str, cost: Cost) {
        let label = format!("{from}->{to}").into();
        let (from, to) = (self.node(from), self.node(to));
        self.graph.nodes[from].edges.push((Move { label, cost }, to));
        self.graph.nodes[to].sources.push(from);
    }

    fn cost(&self, line: Line<'_>, word: &str) -> Result<Cost, InputError> {
        let (whole, fraction) = decimals(word);
        let digits = format!("{whole}{fraction:0<0$}", self.places);
        let why = if word.starts_with('-') {
            "is negative, and no engine can handle that"
        } else if !word.bytes().any(|byte| byte.is_ascii_digit())
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            "is not a number such as 3 or 2.5"
        } else if fraction.len() > MAX_PLACES {
            "has more than 9 decimal places"
        } else if let Ok(cost) = format!("0{digits}").parse() {
            return Ok(cost);
        } else {
            "is too large: it would overflow 64 bits"
        };
        Err(line.error_at(word, format!("the cost {} {why}", quote(word))))
    }
}

/// The digits before the point, and those after it that matter.
fn decimals(number: &str) -> (&str, &str) {
    number
        .split_once('.')
        .map_or((number, ""), |(whole, fraction)| (whole, fraction.trim_end_matches('0')))
}

/// The words of a line, up to any comment. A quote is special only round a whole word.
fn words(line: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() && !rest.starts_with('#') && words.len() < 8 {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let quoted =
            quoted.filter(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
        let (word, after) =
            quoted.or_else(|| rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

/// Whether the first line is a title, and no statement with a slip in its keyword.
fn is_title(words: &[&str], is_node: impl Fn(&str) -> bool) -> bool {
    // `source A` is no title if A is a node, though `Graph A` may be.
    if matches!(words, [word, name] if word.starts_with(char::is_lowercase) && is_node(name)) {
        return false;
    }
    let first = words[0].to_lowercase();
    !FORMS.iter().any(|form| {
        let keyword = form.split(' ').next().unwrap_or(form);
        let missing = keyword.chars().filter(|&letter| !first.contains(letter)).count();
        let is_near = missing <= 1 && first.chars().count().abs_diff(keyword.len()) <= 1;
        let ends_in_number = words.last().is_some_and(|word| word.parse::<f64>().is_ok());
        let fits = words.len() == form.split(' ').count() && (words.len() == 2 || ends_in_number);
        let is_plain = first == words[0] || words[1..].iter().all(|word| word.len() < 3);
        first == keyword || (fits && (is_near || (words.len() == 4 && is_plain)))
    })
}
