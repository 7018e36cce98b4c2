//! Lists of edges, perhaps under a header: as words, as CSV, or as an array.

use rustc_hash::FxHashSet;
use statesearch::input::{self, Entry, InputError, Line, Notes, lines, quote};

use super::builder::Builder;
use super::header::{self, Columns};
use super::read::{Options, Read, TOP_LINES};
use super::row::{Row, is_comment, is_number};

pub(super) fn words(text: &str, options: &Options, notes: &mut Notes) -> Read {
    read(&mut lines(text).map(split), false, options, notes)
}

pub(super) fn csv(text: &str, options: &Options, notes: &mut Notes) -> Read {
    // Only the line itself shows whether its first cell is in quotes.
    let (mut lines, mut fault) = (lines(text), None);
    let mut rows = input::csv_records(text)?.map_while(|record| {
        let record = record.map_err(|error| fault = Some(error)).ok()?;
        let is_comment = lines.find(|line| line.number >= record.line).is_some_and(is_comment);
        let mut row = Row { is_comment, ..Row::of_record(&record) };
        // A mark may be a part of a name, but after a number it begins a remark.
        if let [_, _, .., last] = &mut row.fields[..]
            && let Some((number, remark)) = last.split_once(' ')
            && is_number(number)
            && remark.trim_start().starts_with(['#', '/', '<'])
        {
            *last = number.to_owned().into();
        }
        Some(row)
    });
    let graph = read(&mut rows, true, options, notes);
    drop(rows);
    fault.map_or(graph, Err)
}

pub(super) fn array(text: &str, options: &Options, notes: &mut Notes) -> Read {
    let mut arrays = input::json(text, notes)?.into_iter();
    let edges = arrays.next().unwrap_or_default();
    if let Some(other) = arrays.flatten().next() {
        return Err(other.error("there is a second array; expected only that of the edges"));
    }
    read(&mut edges.into_iter().map(|record| Row::of_record(&record)), true, options, notes)
}

/// The words of an edge, which may end in networkx's `{'weight': 4}`.
pub(super) fn split(mut line: Line<'_>) -> Row<'_> {
    line.text = line.text.trim_end_matches([',', ';']);
    let attributes = line.text.strip_suffix('}').and_then(|text| text.split_once(" {"));
    line.text = attributes.map_or(line.text, |(ends, _)| ends);
    let mut row = Row::words(line, |before, word| {
        before.len() >= 2 && (word.starts_with('#') || word.starts_with("//") || word == "<-")
    });
    if let Some((_, attributes)) = attributes {
        let pairs = attributes.split(',').filter_map(|pair| pair.split_once(':'));
        let weight =
            pairs.clone().find(|(key, _)| key.trim().trim_matches(['\'', '"']) == "weight");
        // To networkx an edge with no weight costs 1, but a `length` was surely meant as its cost.
        let is_plain = || !pairs.clone().any(|(key, _)| header::is_measure(key));
        let cost = weight.map(|(_, value)| value.trim()).or_else(|| is_plain().then_some("1"));
        row.fields.push(cost.unwrap_or(attributes).into());
    }
    row.spaced()
}

fn read<'a>(
    rows: &mut dyn Iterator<Item = Row<'a>>,
    is_table: bool,
    options: &Options,
    notes: &mut Notes,
) -> Read {
    let (mut graph, mut comments) = (Builder::new(options, notes), Vec::new());
    let mut rows = rows.filter_map(|row| {
        if row.is_comment {
            comments.push(row);
            return None;
        }
        Some(row)
    });
    let mut top = Vec::from_iter(rows.by_ref().take(TOP_LINES));
    let (mut doubtful_header, mut is_one_way) = (None, true);
    let (mut columns, has_header) = match header::find(&top, is_table) {
        Some((place, ends)) => {
            let header = top.remove(place);
            let columns = Columns::under(&header, ends, &top[place], graph.notes)?;
            for title in top.drain(..place) {
                let fault = title.error("this looks like an edge, but stands above the header");
                graph.skip(title, fault)?;
            }
            // A name above a number can only be a header.
            let mut others = (0..columns.width).filter(|column| !ends.contains(column));
            doubtful_header = (!others.any(|at| is_number(top[0].at(at)))).then_some(header);
            (columns, true)
        }
        None => (plain_columns(&top)?, false),
    };
    for row in top.into_iter().chain(rows) {
        let row = if has_header { row } else { row.without_arrow() };
        is_one_way &= !row.is_two_way;
        match columns.fault(&row) {
            None => graph.row(row, &columns)?,
            Some(fault) => graph.skip(row, fault)?,
        }
    }
    if let Some(header) = doubtful_header
        && columns.ends.iter().any(|&end| graph.is_node(header.at(end)))
    {
        if columns.width > 2 {
            return Err(header.error("this may be a header or an edge, since it names a node"));
        } else if columns.ends == [1, 0] {
            graph.reverse();
            columns = Columns::plain(false);
        }
        graph.notes.at(header.line, "this names a node, so it is an edge and no header");
        graph.row(header, &columns)?;
    }
    read_comments(comments, &columns, &mut graph)?;
    if is_one_way && !options.undirected {
        graph.notes.add("each edge goes one way; with --undirected it goes both ways");
    }
    if columns.cost.is_none() {
        graph.notes.add("the edges have no costs, so each costs 1");
    }
    graph.finish([]).map(Entry::one)
}

/// The columns of a list with no header: with a cost or without, as most of the `top` rows are.
fn plain_columns(top: &[Row<'_>]) -> Result<Columns, InputError> {
    let top = Vec::from_iter(top.iter().cloned().map(Row::without_arrow));
    let count = |cost| top.iter().filter(|row| Columns::plain(cost).fault(row).is_none()).count();
    let (triples, pairs) = (count(true), count(false));
    let is_numbers = |row: &Row<'_>| row.fields.iter().all(|field| is_number(field));
    let is_square = top.iter().all(|row| row.fields.len() == top.len() && is_numbers(row));
    // Three rows of three numbers are also three edges, but not with zeros down the diagonal.
    let has_diagonal = top.iter().enumerate().all(|(place, row)| row.at(place) == "0");
    let Some(first) = top.first() else {
        return Err(
            InputError::new("there is no edge: the input is empty, or only comments").at_line(1)
        );
    };
    if top.len() >= 3 && is_square && (has_diagonal || triples == 0) {
        let why = "this seems to be an adjacency matrix; expected `FROM TO COST` on each line";
        Err(first.error(why).certain())
    } else if top.iter().all(|row| row.at(0).ends_with(':')) {
        Err(first.error("this seems to be an adjacency list; expected an edge on each line"))
    } else if triples + pairs == 0 {
        Err(first.error(format!(
            "expected an edge such as `A B 3` or `edge A B 3`, or a header that names the \
             columns `source` and `target`, not {}",
            quote(&first.text())
        )))
    } else {
        Ok(Columns::plain(triples >= pairs))
    }
}

/// A name may begin as a comment does, like `#1`. Such a row is an edge if it begins with a node.
fn read_comments<'a>(
    comments: Vec<Row<'a>>,
    columns: &Columns,
    graph: &mut Builder<'a, '_>,
) -> Result<(), InputError> {
    let named = comments.into_iter().filter(|row| row.at(0).contains(char::is_alphanumeric));
    let rows = Vec::from_iter(named.map(Row::without_arrow));
    let edges = rows.iter().filter(|row| columns.fault(row).is_none());
    let targets = FxHashSet::from_iter(edges.map(|row| row.at(1)));
    for row in &rows {
        let (fault, text) = (columns.fault(row), quote(&row.text()));
        if targets.contains(row.at(0)) || graph.is_node(row.at(0)) {
            fault.map_or_else(|| graph.row(row.clone(), columns), Err)?;
            graph
                .notes
                .at(row.line, format_args!("this is taken as an edge, and no comment: {text}"));
        } else if fault.is_none() && !row.at(0).contains(' ') {
            graph.notes.at(row.line, format_args!("skipped as a comment: {text}"));
        }
    }
    Ok(())
}
