//! The formats that announce how many nodes and edges follow: a judge's, and DIMACS.

use statesearch::input::{Entry, InputError, Notes, lines, quote};

use super::builder::{Builder, GOAL, START};
use super::edge_list::split;
use super::header::Columns;
use super::read::{Options, Read};
use super::row::{Row, is_comment};

/// What a file announces, and how many edges have followed.
struct Counts {
    line: usize,
    nodes: u64,
    edges: u64,
    found: u64,
}

impl Counts {
    fn new(row: &Row<'_>, first: usize) -> Result<Self, InputError> {
        let fault = |_| row.error("expected the number of nodes, and then the number of edges");
        let [nodes, edges] = [first, first + 1].map(|at| row.at(at).parse().map_err(fault));
        Ok(Self { line: row.line, nodes: nodes?, edges: edges?, found: 0 })
    }

    fn check(&self, row: &Row<'_>, name: &str) -> Result<(), InputError> {
        let Self { line, nodes, .. } = *self;
        if name.parse().is_ok_and(|number: u64| number > nodes) {
            return Err(
                row.error(format!("there is no node {name}: line {line} announces {nodes}"))
            );
        }
        Ok(())
    }

    fn edge<'a>(
        &mut self,
        row: Row<'a>,
        columns: &Columns,
        graph: &mut Builder<'a, '_>,
    ) -> Result<(), InputError> {
        columns.ends.iter().try_for_each(|&end| self.check(&row, row.at(end)))?;
        self.found += 1;
        graph.row(row, columns)
    }

    fn finish(self, mut graph: Builder<'_, '_>, options: &Options) -> Read {
        let Self { line, nodes, edges, found } = self;
        if found != edges {
            let why = format!("{edges} edges are announced, but {found} follow");
            return Err(InputError::new(why).at_line(line));
        }
        // A node that is counted exists, though no edge touches it.
        let first = u64::from(graph.find("0").is_none());
        for name in options.ends().into_iter().flatten() {
            let number = name.parse::<u64>().ok().filter(|number| number.to_string() == name);
            if number.is_some_and(|number| number >= first && number - first < nodes) {
                graph.node(name);
            }
        }
        graph.finish([]).map(Entry::one)
    }
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> + Clone {
    let data = lines(text).filter(|&line| !is_comment(line));
    data.map(|line| match line.text.contains([',', ';']) {
        true => Row::new(line.number, line.without_comment().fields()),
        false => split(line).without_arrow(),
    })
}

/// Whether a row is the two nodes that the options name.
fn is_asked(row: &Row<'_>, options: &Options) -> bool {
    options.ends() == [Some(row.at(0)), Some(row.at(1))] && row.fields.len() == 2
}

/// Without costs, a judge's `N M` looks like an edge. It is the counts if M edges follow between
/// nodes up to N, and if any further row is the query that the options repeat.
pub(super) fn are_counts_right(text: &str, options: &Options) -> bool {
    let mut numbers = rows(text).filter(Row::is_whole_numbers);
    let first = numbers.next().filter(|row| row.fields.len() == 2);
    let Some(Ok(mut counts)) = first.map(|row| Counts::new(&row, 0)) else { return false };
    let mut has_query = false;
    let are_pairs = numbers.all(|row| {
        counts.found += 1;
        has_query |= is_asked(&row, options) && (counts.found == 1 || counts.found > counts.edges);
        row.fields.len() == 2 && row.fields.iter().all(|name| counts.check(&row, name).is_ok())
    });
    are_pairs && (counts.found == counts.edges || (has_query && counts.found - 1 == counts.edges))
}

/// `N M`, and then M edges. One or two more numbers, before or after them, are the start and goal.
pub(super) fn judge(text: &str, options: &Options, notes: &mut Notes) -> Read {
    let (mut graph, mut rows) = (Builder::new(options, notes), rows(text).peekable());
    while let Some(title) = rows.next_if(|row| !row.is_whole_numbers()) {
        let fault = title.error("expected the number of nodes, and then the number of edges");
        graph.skip(title, fault)?;
    }
    let mut first = rows.next().unwrap_or(Row::new(1, None::<&str>));
    if let Some(second) = rows.next_if(|row| first.fields.len() + row.fields.len() == 2) {
        first.fields.extend(second.fields);
    }
    let mut counts = Counts::new(&first, 0)?;
    let mut queries = vec![Row::new(first.line, first.fields.drain(2..))];
    let mut columns = None;
    while let Some(row) = rows.next() {
        // Among edges with no costs, a query is the last pair unless the options repeat the first.
        let is_early = counts.found == 0
            && match row.fields.len() {
                2 if rows.peek().is_some_and(|next| next.fields.len() == 3) => true,
                2 if is_asked(&row, options) && queries.len() == 1 => {
                    rows.clone().filter(Row::is_whole_numbers).count() as u64 == counts.edges
                }
                width => width == 1,
            };
        if row.is_whole_numbers() && (is_early || counts.found == counts.edges) {
            queries.push(row);
        } else if counts.found == counts.edges {
            let fault = row.error("there is more after the edges that are announced");
            graph.skip(row, fault)?;
        } else {
            let columns = columns.get_or_insert(Columns::plain(row.fields.len() > 2));
            columns.fault(&row).map_or_else(|| counts.edge(row, columns, &mut graph), Err)?;
        }
        if let Some(extra) = queries.get(3) {
            return Err(extra.error("there is more after the edges that are announced"));
        }
    }
    let ends = queries.iter().flat_map(|row| row.fields.iter().map(move |name| (row, name)));
    for (which, (row, name)) in ends.enumerate() {
        let extra =
            || row.error("beside the counts and the edges, there may be only a start and a goal");
        let end = ["start", "goal"].get(which).ok_or_else(extra)?;
        counts.check(row, name)?;
        graph.notes.at(row.line, format_args!("{name} is taken as the file's {end}"));
        graph.end(which, row, name);
    }
    if !options.undirected {
        graph.notes.add("each edge goes one way; with --undirected it goes both ways");
    }
    counts.finish(graph, options)
}

pub(super) fn is_dimacs_problem(row: &Row<'_>) -> bool {
    row.fields.len() == 4 && row.at(0) == "p" && ["sp", "edge", "edges", "col"].contains(&row.at(1))
}

/// `p sp N M` and then arcs, `a FROM TO COST`; or `p edge N M` and then two-way edges, `e A B`.
pub(super) fn dimacs(text: &str, options: &Options, notes: &mut Notes) -> Read {
    let mut graph = Builder::new(options, notes);
    let (mut counts, mut is_two_way) = (None::<Counts>, false);
    for mut row in rows(text).filter(|row| row.at(0) != "c") {
        match (&mut counts, row.at(0), row.fields.len(), row.at(2)) {
            (None, ..) if is_dimacs_problem(&row) => counts = Some(Counts::new(&row, 2)?),
            (Some(counts), "a", 4, _) | (Some(counts), "e", 3 | 4, _) => {
                row.is_two_way = row.fields.remove(0) == "e";
                is_two_way |= row.is_two_way;
                let columns = Columns::plain(row.fields.len() == 3);
                counts.edge(row, &columns, &mut graph)?;
            }
            (Some(counts), "n", 2 | 3, end @ ("" | "s" | "t")) => {
                counts.check(&row, row.at(1))?;
                graph.end(if end == "t" { GOAL } else { START }, &row, row.at(1));
            }
            (Some(_), "n", 3, _) => graph.notes.at(row.line, "the value of a node is not read"),
            _ => {
                let text = quote(&row.text());
                let fault = row.error(format!("expected `a FROM TO COST` or `e A B`, not {text}"));
                graph.skip(row, fault)?;
            }
        }
    }
    let missing = || InputError::new("there is no line `p sp N M` or `p edge N M`").at_line(1);
    let mut counts = counts.ok_or_else(missing)?;
    // Published files list a two-way edge once or both ways, and count it once or twice.
    if is_two_way
        && (counts.edges == 2 * counts.found
            || counts.found / 2 == counts.edges && counts.found % 2 == 0)
    {
        counts.found = counts.edges;
    }
    if is_two_way || options.undirected {
        graph.merge_repeats();
    }
    counts.finish(graph, options)
}
