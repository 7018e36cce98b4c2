//! Lists of edges: bare, as a table or an array, after a judge's counts, or in DIMACS form.

mod header;

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use statesearch::Cost;
use statesearch::input::{InputError, Line, lines, note, quote, with_notes};

use super::super::table::{Columns, Fields, words};
use super::builder::{Builder, MAX_PLACES, TOO_FINE, decimal};
use super::{Graph, Options};

/// How many titles may stand above the edges.
const MAX_TITLES: usize = 16;

/// Which columns hold an edge.
struct Layout {
    columns: Columns,
    width: usize,
    from: usize,
    to: usize,
    cost: Option<usize>,
    has_header: bool,
}

/// What a judge's first line announces.
struct Counts<'a> {
    line: Line<'a>,
    nodes: u64,
    edges: u64,
}

pub(super) fn is_comment(line: Line<'_>) -> bool {
    let text: &str = line.text.trim_start();
    // A column may be called `#`.
    let is_header = || text.starts_with("#,") && text.contains(char::is_alphanumeric);
    (text.starts_with(['#', '%']) && !is_header()) || text.starts_with("//")
}

pub(super) fn read(text: &str, options: &Options) -> Result<Graph, InputError> {
    let all = lines(text).filter(|&line| !is_comment(line));
    if let (None, Some(first)) = (all.clone().next(), lines(text).next()) {
        return Err(first.error(
            "there are only comments; put a name that begins with `#`, `%` or `//` in double quotes",
        ));
    }
    if all.clone().take(MAX_TITLES).any(is_array) {
        let tuples = all.skip_while(|&line| !is_array(line) && skip(line)).flat_map(tuples);
        read_edges(tuples, std::iter::empty(), options)
    } else {
        // Looking for a mark is much quicker than splitting a large file into lines again.
        let has_marks: bool = ["#", "%", "//"].iter().any(|mark| text.contains(mark));
        let comments = lines(text).take_while(|_| has_marks).filter(|&line| is_comment(line));
        read_edges(all, comments, options)
    }
}

fn skip(line: Line<'_>) -> bool {
    let is_title: bool = line.is_prose("") || line.text.ends_with('=');
    if is_title {
        line.skip();
    }
    is_title
}

fn is_array(line: Line<'_>) -> bool {
    let value: &str = line.text.split_once('=').map_or(line.text, |(_, value)| value).trim_start();
    value.starts_with(['[', '(']) && (value.len() == 1 || value.contains(','))
}

/// What is inside each innermost pair of brackets, as a line of its own.
fn tuples(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let parts = line.without_comment().text.split_inclusive([']', ')']);
    parts.filter_map(move |part| {
        let (outside, inside) = part.rsplit_once(['[', '(']).unwrap_or((part, ""));
        let mut tuple: Line<'_> = line;
        tuple.text = inside.trim_end_matches([']', ')']);
        let is_label: bool = outside.trim_end_matches(['[', ' ']).ends_with('=');
        if outside.contains(char::is_alphanumeric) {
            if !is_label && !outside.contains('=') && !part.contains(['[', '(']) {
                // Perhaps a part of an edge, which must not vanish.
                tuple.text = part;
            } else {
                line.note(format_args!("skipped beside the edges: {}", quote(outside.trim())));
            }
        }
        (!tuple.text.trim().is_empty()).then_some(tuple)
    })
}

fn read_edges<'a>(
    all: impl Iterator<Item = Line<'a>> + Clone,
    comments: impl Iterator<Item = Line<'a>>,
    options: &Options,
) -> Result<Graph, InputError> {
    let top: Vec<Line<'a>> = all.clone().take(MAX_TITLES + 4).collect();
    let (first, mut layout) = layout(&top)?;
    if layout.has_header {
        layout.find_cost(top[first], top.get(first + 1).copied())?;
    }
    let (mut graph, mut fields) = (Builder::default(), Fields::new());
    let (titles, mut numbers) = (&top[..first], Vec::new());
    let counts: Option<Counts<'_>> = match layout.has_header {
        true => None,
        false => counts(titles, &mut numbers, all.clone().skip(first), &layout),
    };
    let is_counted_edge: bool =
        counts.as_ref().is_some_and(|counts| counts.line.number == top[first].number);
    let mut edges = all.skip(first + usize::from(layout.has_header || is_counted_edge)).peekable();
    let mut found: u64 = 0;
    while let Some(line) = edges.next() {
        if counts.as_ref().is_some_and(|counts| counts.edges == found) {
            let ends: Option<Vec<u64>> = integers(line).filter(|_| edges.peek().is_none());
            let extra =
                || line.error(format!("there is more after the {found} edges that are announced"));
            numbers.extend(ends.ok_or_else(extra)?.into_iter().map(|number| (line, number)));
            break;
        }
        let ([from, to], cost) = layout.edge(line, &mut fields, &mut graph)?;
        if let Some(counts) = &counts {
            [&from, &to].into_iter().try_for_each(|name| counts.check(line, name))?;
        }
        graph.edge([from, to], cost, options.undirected);
        found += 1;
    }
    read_comments(comments, &mut layout, &mut graph, options)?;
    match &counts {
        Some(counts) => counts.finish(found, &numbers, &mut graph)?,
        None => refuse_matrix(&top[first..], &layout)?,
    }
    for &line in titles.iter().filter(|&&line| counts.is_none() || integers(line).is_none()) {
        // A line that names nodes may be an edge with a slip in it.
        let nodes: usize = line.fields().filter(|name| graph.find(name).is_some()).count();
        let is_numbered: bool = line.fields().count() == 2 && line.is_prose("") && nodes == 1;
        if integers(line).is_some() || (nodes > 0 && line.fields().count() <= 4 && !is_numbered) {
            layout.split(line, &mut fields)?;
            layout.cost.map(|column| cost(&mut graph, line, &fields[column])).transpose()?;
        }
        line.skip();
        let is_header: bool = line.text.contains([',', ';', '\t']) && !layout.has_header;
        if is_header && layout.cost.is_some() {
            line.note(
                "no `source` and `target` are named, so the columns are taken as FROM TO COST",
            );
        }
    }
    if layout.cost.is_none() {
        note("the edges have no costs, so each costs 1");
    }
    if !options.undirected {
        note("each edge goes one way; with --undirected it goes both ways");
    }
    graph.finish(options, [], no_end)
}

/// A name may begin as a comment does, like `#1`. Such a line is an edge if its first field is known
/// to be a node: because another edge leads there, or an option names it.
fn read_comments<'a>(
    comments: impl Iterator<Item = Line<'a>>,
    layout: &mut Layout,
    graph: &mut Builder<'a>,
    options: &Options,
) -> Result<(), InputError> {
    let mut nodes: FxHashSet<Cow<'_, str>> =
        [&options.from, &options.to].into_iter().flatten().map(Cow::from).collect();
    let (mut fields, mut doubtful) = (Fields::new(), Vec::new());
    for line in comments {
        // What is in a real comment needs no note.
        let (split, _) = with_notes(|| layout.split(line, &mut fields));
        let is_edge: bool =
            split.is_ok() && layout.cost.is_none_or(|cost| header::is_number(&fields[cost]));
        if is_edge {
            nodes.extend(fields.get(layout.from.max(layout.to)).cloned());
        }
        let first = fields.drain(..).next().filter(|first| first.contains(char::is_alphanumeric));
        doubtful.extend(first.map(|first| (line, first, is_edge)));
    }
    for (line, first, is_edge) in doubtful {
        if nodes.contains(&first) || graph.find(&first).is_some() {
            line.note(format_args!(
                "this is taken as an edge, and no comment: {}",
                quote(line.text)
            ));
            let (ends, cost) = layout.edge(line, &mut fields, graph)?;
            graph.edge(ends, cost, options.undirected);
        } else if is_edge && !first.trim_start_matches(['#', '%', '/']).starts_with(' ') {
            line.note(format_args!(
                "skipped as a comment; if it is an edge, put its first field in double quotes: {}",
                quote(line.text)
            ));
        }
    }
    Ok(())
}

fn no_end(end: &str, option: &str) -> InputError {
    InputError::new(format!("a list of edges names no {end}: add {option} NODE")).at_line(1)
}

/// Programs print costs with more places than matter, so these are rounded and not refused.
fn cost(graph: &mut Builder<'_>, line: Line<'_>, word: &str) -> Result<Cost, InputError> {
    graph.cost(line, word).or_else(|error| match word.parse::<f64>() {
        Ok(number) if decimal(word) == Err(TOO_FINE) => {
            line.note(format_args!("rounded to {MAX_PLACES} decimal places: {}", quote(word)));
            graph.cost(line, &format!("{number:.0$}", MAX_PLACES as usize))
        }
        _ => Err(error),
    })
}

/// The numbers of a line that has nothing else.
fn integers(line: Line<'_>) -> Option<Vec<u64>> {
    line.without_comment().fields().take(5).map(|field| field.parse().ok()).collect()
}

/// Which of the `top` lines is the header or else the first edge, and what its columns are.
fn layout(top: &[Line<'_>]) -> Result<(usize, Layout), InputError> {
    let mut fields: Fields<'_> = Vec::new();
    let mut without_cost: Vec<(usize, Layout)> = Vec::new();
    let mut layouts = top.iter().enumerate().filter_map(|(place, &line)| {
        let text: &str = line.without_comment().text;
        let mut columns: Columns = Columns::like(text);
        split(&mut columns, text, &mut fields);
        let mut layout =
            Layout { columns, width: fields.len(), from: 0, to: 1, cost: None, has_header: false };
        match (header::ends(&fields), &fields[..]) {
            (Some([from, to]), _) => layout = Layout { from, to, has_header: true, ..layout },
            (_, [_, _, cost]) if header::is_number(cost) => layout.cost = Some(2),
            (_, [_, _]) => {
                without_cost.push((place, Layout { columns: Columns::like(text), ..layout }))
            }
            _ => {}
        }
        Some((place, layout)).filter(|(_, layout)| layout.has_header || layout.cost.is_some())
    });
    let mut found: Option<(usize, Layout)> = layouts.next();
    // A title such as `Road map 2` looks like an edge, but a header below it settles the matter.
    if found.as_ref().is_some_and(|(_, layout)| !layout.has_header) {
        found = layouts.take(1).find(|(_, layout)| layout.has_header).or(found);
    }
    // Many pairs and then a triple are edges without costs, and a slip.
    let found = found.filter(|(first, layout)| {
        layout.has_header || without_cost.iter().filter(|(place, _)| place < first).count() <= 2
    });
    found.or(without_cost.into_iter().next()).ok_or_else(|| match top {
        [] => InputError::new("there is no graph: the input is empty").at_line(1),
        [first, ..] if top.len() > 1 && top.iter().all(|line| line.fields().count() >= 4) => first.error(
            "this seems to be an adjacency matrix or a wider table; expected `FROM TO COST` on each \
             line, or a header that names the columns `source`, `target` and `weight`",
        ),
        [first, ..] => first.error(format!(
            "expected an edge such as `A B 3` or `edge A B 3`, not {}",
            quote(first.text)
        )),
    })
}

/// The fields of an edge, without the arrow of `A -> B` or the quotes of `('A', 'B')`.
fn split<'a>(columns: &mut Columns, text: &'a str, fields: &mut Fields<'a>) {
    columns.split(text, fields);
    if fields.get(1).is_some_and(|arrow| arrow == "->") {
        fields.remove(1);
    }
    for field in fields {
        if let Cow::Borrowed(name) = field {
            *name =
                name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
        }
    }
}

impl Layout {
    fn find_cost(&mut self, header: Line<'_>, edge: Option<Line<'_>>) -> Result<(), InputError> {
        let [names, below] = [Some(header), edge].map(|line| {
            let (text, mut fields) = (line.map_or("", |line| line.without_comment().text), vec![]);
            split(&mut self.columns, text, &mut fields);
            fields
        });
        self.cost = header::cost(header, &names, &below, [self.from, self.to])?;
        Ok(())
    }

    /// The ends and the cost of a line that must be an edge.
    fn edge<'a>(
        &mut self,
        line: Line<'a>,
        fields: &mut Fields<'a>,
        graph: &mut Builder<'_>,
    ) -> Result<([Cow<'a, str>; 2], Cost), InputError> {
        self.split(line, fields)?;
        let cost: Cost = cost(graph, line, self.cost.map_or("1", |cost| &fields[cost]))?;
        Ok(([self.from, self.to].map(|end| std::mem::take(&mut fields[end])), cost))
    }

    /// Splits a line that must be an edge.
    fn split<'a>(&mut self, line: Line<'a>, fields: &mut Fields<'a>) -> Result<(), InputError> {
        split(&mut self.columns, line.without_comment().text, fields);
        let needed = || [self.from, self.to].into_iter().chain(self.cost);
        let is_short: bool =
            needed().any(|column| column >= fields.len()) && !line.text.ends_with([',', ';']);
        if fields.len() > self.width || is_short {
            let form: &str = if self.cost.is_some() { "FROM TO COST" } else { "FROM TO" };
            return Err(line.error(format!(
                "expected {} columns, for `{form}`, not {}: {}",
                self.width,
                fields.len(),
                quote(line.text)
            )));
        }
        match needed().find(|&column| fields.get(column).is_none_or(|field| field.is_empty())) {
            Some(column) => Err(line.error(format!("column {} is empty", column + 1))),
            None => Ok(()),
        }
    }
}

/// Three rows of three numbers are also three edges, but not with zeros down the diagonal.
fn refuse_matrix(rows: &[Line<'_>], layout: &Layout) -> Result<(), InputError> {
    let has_zero = |(place, line): (usize, &Line<'_>)| {
        line.fields().nth(place) == Some("0")
            && line.fields().all(|field| field.parse::<f64>().is_ok())
    };
    if rows.len() == 3 && layout.width == 3 && rows.iter().enumerate().all(has_zero) {
        return Err(rows[0]
            .error("this seems to be an adjacency matrix; expected `FROM TO COST` on each line"));
    }
    Ok(())
}

/// The counts of nodes and edges, if the numbers above the edges begin with them. Any further
/// numbers go to `rest`.
fn counts<'a>(
    above: &[Line<'a>],
    rest: &mut Vec<(Line<'a>, u64)>,
    mut edges: impl Iterator<Item = Line<'a>>,
    layout: &Layout,
) -> Option<Counts<'a>> {
    let numbered =
        |&line: &Line<'a>| Some(integers(line)?.into_iter().map(move |number| (line, number)));
    *rest = above.iter().filter_map(numbered).flatten().collect();
    if let [(line, nodes), (_, edges), ..] = rest[..] {
        rest.drain(..2);
        return Some(Counts { line, nodes, edges });
    }
    // Without costs, the counts look like an edge. They are the counts if they are right.
    let line: Line<'a> = edges.next()?;
    let (nodes, count) = match integers(line)?[..] {
        [nodes, count] | [nodes, count, _] if rest.is_empty() => (nodes, count),
        _ => return None,
    };
    let is_edge = |edge: Line<'_>| {
        integers(edge).is_some_and(|ends| ends.iter().take(2).all(|&end| end <= nodes))
    };
    if edges.try_fold(0, |found: u64, edge| (found < count && is_edge(edge)).then_some(found + 1))
        != Some(count)
    {
        return None;
    } else if layout.cost.is_some() {
        line.note(
            "this is taken as an edge; if it holds counts, put its last number on the next line",
        );
        return None;
    }
    line.note("this is taken as the counts of nodes and edges, and not as an edge");
    Some(Counts { line, nodes, edges: count })
}

impl Counts<'_> {
    fn check(&self, line: Line<'_>, name: &str) -> Result<(), InputError> {
        if name.parse().is_ok_and(|number: u64| number > self.nodes) {
            let (nodes, place) = (self.nodes, self.line.number);
            return Err(line.error_at(
                name,
                format!("there is no node {name}: line {place} announces {nodes}"),
            ));
        }
        Ok(())
    }

    /// `ends` are the numbers that are neither counts nor edges.
    fn finish(
        &self,
        found: u64,
        ends: &[(Line<'_>, u64)],
        graph: &mut Builder<'_>,
    ) -> Result<(), InputError> {
        if found != self.edges {
            return Err(self
                .line
                .error(format!("{} edges are announced, but {found} follow", self.edges)));
        } else if let Some((line, _)) = ends.get(2) {
            return Err(line.error("beside the counts, there may be only a start and a goal"));
        }
        let first: u64 = u64::from(graph.find("0").is_none());
        graph.counted = Some(first..=self.nodes.saturating_sub(1 - first));
        for (&(line, number), end) in ends.iter().zip(["start", "goal"]) {
            self.check(line, &number.to_string())?;
            line.note(format_args!("{number} is taken as the file's {end}"));
            let node: u32 = graph.node(&number.to_string());
            if end == "start" { &mut graph.starts } else { &mut graph.goals }.push(node);
        }
        Ok(())
    }
}

pub(super) fn is_dimacs(text: &str) -> bool {
    let is_problem = |line: Line<'_>| {
        matches!(Vec::from_iter(words(line.text))[..], ["p", "sp" | "edge" | "col", _, _])
    };
    lines(text).filter(|&line| !is_dimacs_comment(line)).take(MAX_TITLES).any(is_problem)
}

fn is_dimacs_comment(line: Line<'_>) -> bool {
    line.text.split_whitespace().next() == Some("c") || is_comment(line)
}

/// `p sp N M` and then arcs, `a FROM TO COST`; or `p edge N M` and then two-way edges, `e A B`.
pub(super) fn read_dimacs(text: &str, options: &Options) -> Result<Graph, InputError> {
    let (mut graph, mut fields) = (Builder::default(), Vec::new());
    let (mut counts, mut found, mut is_two_way) = (None::<Counts<'_>>, 0, false);
    for line in lines(text).filter(|&line| !is_dimacs_comment(line)) {
        fields.clear();
        fields.extend(words(line.without_comment().text));
        match (&counts, &fields[..]) {
            (None, &["p", _, nodes, edges]) => {
                let (nodes, edges) =
                    (line.parse(nodes, "the count")?, line.parse(edges, "the count")?);
                counts = Some(Counts { line, nodes, edges });
            }
            (None, _) if skip(line) => {}
            (Some(counts), &[kind @ ("a" | "e"), from, to, ref weight @ ..])
                if weight.len() == 1 || (kind == "e" && weight.is_empty()) =>
            {
                [from, to].into_iter().try_for_each(|name| counts.check(line, name))?;
                let cost: Cost = cost(&mut graph, line, weight.first().unwrap_or(&"1"))?;
                (found, is_two_way) = (found + 1, kind == "e");
                graph.edge([from.into(), to.into()], cost, options.undirected || is_two_way);
            }
            _ => {
                return Err(line.error(format!(
                    "expected `a FROM TO COST` or `e A B`, not {}",
                    quote(line.text)
                )));
            }
        }
    }
    if let Some(counts) = counts {
        // Some published files count each two-way edge twice.
        let found: u64 = if is_two_way && counts.edges == 2 * found { counts.edges } else { found };
        counts.finish(found, &[], &mut graph)?;
    }
    graph.finish(options, [], no_end)
}
