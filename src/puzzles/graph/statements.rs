//! The graph's own format, in which each line begins with a keyword.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use statesearch::capability::{Goals, Writable};
use statesearch::input::{Entry, InputError, Line, Notes, lines, quote};
use statesearch::{Cost, DEAD_END};

use super::Graph;
use super::builder::{Builder, GOAL, START};
use super::read::{Options, Read};
use super::row::{Row, is_number};

const FORMS: [&str; 5] =
    ["start NODE", "goal NODE", "edge FROM TO COST", "link A B COST", "h NODE ESTIMATE"];

/// The line that begins each graph of a batch.
const NEXT: &str = "graph";

/// Whether the top of a file has lines that no list of edges has.
pub(super) fn are_in(top: &[Line<'_>], options: &Options) -> bool {
    // `Edge Hill, Leeds, 3` is no statement.
    let is_plain = |line: &&Line<'_>| {
        let bare = line.text.split(['"', '#', '/']).next().unwrap_or("");
        !bare.contains(", ") && !bare.contains("; ")
    };
    let rows = Vec::from_iter(top.iter().filter(is_plain).map(|&line| split(line)));
    let has = |keyword: &str, length: usize| {
        let is_named = |row: &&Row<'_>| row.at(0).eq_ignore_ascii_case(keyword);
        let mut named = rows.iter().filter(is_named);
        named.any(|row| row.fields.len() == length && (length == 2 || is_number(row.at(3))))
    };
    has("edge", 4) || has("link", 4) || (has("start", 2) && options.from.is_none())
}

pub(super) fn read(text: &str, options: &Options, notes: &mut Notes) -> Read {
    let is_next = |row: &Row<'_>| row.fields.len() == 1 && row.at(0) == NEXT;
    let mut rows = lines(text).map(split).filter(|row| !row.fields.is_empty()).peekable();
    let mut entries = Vec::new();
    while entries.is_empty() || rows.peek().is_some() {
        // A `graph` line above all statements parts nothing.
        let mut has_begun = false;
        let own = rows.by_ref().take_while(|row| {
            has_begun |= form_of(row.at(0)).is_some();
            !(has_begun && is_next(row))
        });
        let mut own = own.filter(|row| !is_next(row)).fuse();
        entries.push(read_one(&mut own, Builder::new(options, notes)).map(Entry::new));
        own.for_each(drop);
    }
    Ok(entries)
}

fn read_one<'a>(
    rows: &mut dyn Iterator<Item = Row<'a>>,
    mut graph: Builder<'a, '_>,
) -> Result<Graph, InputError> {
    // These wait until all nodes are known, so that a misspelt name is noticed.
    let mut estimates = Vec::new();
    for row in rows {
        match (form_of(row.at(0)), &row.fields[1..]) {
            (Some("start NODE"), [name]) => graph.end(START, &row, name),
            (Some("goal NODE"), [name]) => graph.end(GOAL, &row, name),
            (Some(form @ ("edge FROM TO COST" | "link A B COST")), [from, to, cost]) => {
                let cost = graph.cost(&row, cost)?;
                graph.edge([from.clone(), to.clone()], cost, form.starts_with("link"));
            }
            (Some("h NODE ESTIMATE"), [_, _]) => {
                // This settles the unit, and finds a faulty number in its turn.
                estimate(&row, &mut graph)?;
                estimates.push(row);
            }
            (Some(form), _) => {
                let why = format!("expected `{form}`; put a name with spaces in double quotes");
                return Err(row.error(why));
            }
            (None, _) => {
                let (word, forms) = (quote(row.at(0)), FORMS.join("`, `"));
                let fault =
                    row.error(format!("unknown keyword {word}: a line is one of `{forms}`"));
                graph.skip(row, fault)?;
            }
        }
    }
    let mut given = FxHashMap::default();
    for row in estimates {
        let fault = |why: &str| row.error(format!("{} {why}", quote(row.at(1))));
        let node = graph.find(row.at(1));
        let node = node.ok_or_else(|| fault("has an estimate, but is in no other line"))?;
        let estimate = estimate(&row, &mut graph)?;
        if given.insert(node, estimate).is_some_and(|earlier| earlier != estimate) {
            return Err(fault("already has a different estimate"));
        }
    }
    graph.finish(given)
}

fn estimate(row: &Row<'_>, graph: &mut Builder<'_, '_>) -> Result<Cost, InputError> {
    if row.at(2).eq_ignore_ascii_case("inf") { Ok(DEAD_END) } else { graph.cost(row, row.at(2)) }
}

/// Within a statement, `//` and `<-` are names.
fn split(line: Line<'_>) -> Row<'_> {
    Row::words(line, |before, word| {
        let length = || {
            before
                .first()
                .and_then(|first| form_of(first))
                .map_or(0, |form| form.split(' ').count())
        };
        word.starts_with('#')
            || ((word.starts_with("//") || word == "<-") && before.len() >= length())
    })
}

fn form_of(word: &str) -> Option<&'static str> {
    let is_named =
        |form: &&str| form.split(' ').next().is_some_and(|key| key.eq_ignore_ascii_case(word));
    FORMS.into_iter().find(is_named)
}

impl Writable for Graph {
    fn write(&self, &start: &usize) -> String {
        let name = |node: usize| quoted(self.names.of(node));
        let mut lines = vec![NEXT.to_owned(), format!("start {}", name(start))];
        lines.extend(self.goals().into_iter().map(|goal| format!("goal {}", name(goal))));
        for node in 0..self.names.len() {
            let (edges, estimate) = (self.edges.of(node), self.estimates[node]);
            lines.extend(edges.iter().map(|&(to, cost)| {
                format!("edge {} {} {}", name(node), name(to as usize), self.decimal(cost))
            }));
            let has_edges = !edges.is_empty() || !self.sources.of(node).is_empty();
            if estimate != 0 && (has_edges || node == start || self.is_goal[node]) {
                let value =
                    if estimate == DEAD_END { "inf".into() } else { self.decimal(estimate) };
                lines.push(format!("h {} {value}", name(node)));
            }
        }
        lines.join("\n") + "\n"
    }
}

impl Graph {
    fn decimal(&self, cost: Cost) -> String {
        let (whole, fraction, places) =
            (cost / self.unit, cost % self.unit, self.unit.ilog10() as usize);
        if fraction == 0 { whole.to_string() } else { format!("{whole}.{fraction:0places$}") }
    }
}

fn quoted(name: &str) -> Cow<'_, str> {
    let is_plain = !name.is_empty() && name.chars().all(char::is_alphanumeric);
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string().into() }
}
