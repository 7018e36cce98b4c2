//! Which columns hold an edge, and what the names in a header say about that.

use statesearch::input::{InputError, Notes, quote};

use super::row::{Row, is_number};

const FROM: &str = "source from src origin start tail u";
const TO: &str = "target to dst dest destination end head v";
const COST: &str = "weight cost distance dist length time km miles w";

/// Words that suggest a cost, as in `price` or `Duration (min)`, beside those of [`COST`].
const MEASURES: &str = "weights costs price fare toll fee value duration delay latency len \
                        seconds minutes min mins hours ms metres meters kilometres kilometers";

/// How the name of a column ends if its numbers are no costs.
const LABELS: &str = "id key index idx no nr number row edge unnamed name label type kind class \
                      group code line route year month day date timestamp";

pub(super) struct Columns {
    pub width: usize,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
}

impl Columns {
    /// `FROM TO`, with or without `COST`.
    pub fn plain(has_cost: bool) -> Self {
        Self { width: 2 + usize::from(has_cost), ends: [0, 1], cost: has_cost.then_some(2) }
    }

    /// The columns under `header`, whose first edge is `below`.
    pub fn under(
        header: &Row<'_>,
        ends: [usize; 2],
        below: &Row<'_>,
        notes: &mut Notes,
    ) -> Result<Self, InputError> {
        let width = header.fields.len();
        let others = (0..width).filter(|column| !ends.contains(column));
        // The plainest kind of name decides.
        let kinds: [fn(&str) -> bool; 3] = [
            |name| rank("weight cost", name).is_some(),
            is_cost,
            |name| is_measure(name) && !is_label(name),
        ];
        let named = kinds.map(|is| Vec::from_iter(others.clone().filter(|&at| is(header.at(at)))));
        let mut costs = named.into_iter().find(|costs| !costs.is_empty()).unwrap_or_default();
        if costs.iter().any(|&column| is_number(below.at(column))) {
            costs.retain(|&column| is_number(below.at(column)));
        }
        let unclear = match costs[..] {
            [] => others.clone().find(|&at| !is_label(header.at(at)) && is_number(below.at(at))),
            _ => costs.get(1).copied(),
        };
        if let Some(column) = unclear {
            return Err(header.error(format!(
                "it is unclear whether the column {} is the cost: call it `weight` if so, and \
                 `label` if not",
                quote(header.at(column))
            )));
        }
        let cost = costs.pop();
        for column in others.filter(|&column| !is_cost(header.at(column)) || cost != Some(column)) {
            let fate = if cost == Some(column) { "is taken as the cost" } else { "is not read" };
            let name = quote(header.at(column));
            notes.at(header.line, format_args!("column {} {fate}: {name}", column + 1));
        }
        Ok(Self { width, ends, cost })
    }

    /// Why `row` is no edge, if it is none.
    pub fn fault(&self, row: &Row<'_>) -> Option<InputError> {
        let mut needed = self.ends.into_iter().chain(self.cost);
        if row.fields.len() > self.width || needed.any(|column| row.at(column).is_empty()) {
            let (width, text) = (self.width, quote(&row.text()));
            let form = if self.cost.is_some() { "FROM TO COST" } else { "FROM TO" };
            return Some(row.error(format!("expected {width} columns, with `{form}`, not {text}")));
        }
        let cost = self.cost.map(|column| row.at(column)).filter(|cost| !is_number(cost))?;
        Some(row.error(format!("the cost {} is not a number such as 3 or 2.5", quote(cost))))
    }
}

/// The place of the header among the `top` rows, and the columns of the ends. In a table, the rows
/// below it may be shorter.
pub(super) fn find(top: &[Row<'_>], is_table: bool) -> Option<(usize, [usize; 2])> {
    top.windows(2).enumerate().find_map(|(place, pair)| {
        let (row, width, below) = (&pair[0], pair[0].fields.len(), pair[1].fields.len());
        let is_first = top[..place].iter().all(|title| title.fields.len() != width);
        // Whatever the ends are called, `City A,City B,Miles` has them in the usual order.
        let is_usual = is_table
            && width == 3
            && is_first
            && is_number(pair[1].at(2))
            && row.fields.iter().all(|name| name.contains(char::is_alphabetic) && !is_number(name));
        let ends = ends(row).or(is_usual.then_some([0, 1]))?;
        let fits = below == width || (is_table && (2..width).contains(&below));
        (fits && !row.has_arrow() && (is_first || width > 2)).then_some((place, ends))
    })
}

/// The columns of an edge's two ends, if `row` names them: as `source` and `target`, as
/// `from_stop` and `to_stop`, or as `stop1` and `stop2`.
fn ends(row: &Row<'_>) -> Option<[usize; 2]> {
    let columns = 0..row.fields.len().min(64);
    let exact = |names| columns.clone().filter_map(|at| Some((rank(names, row.at(at))?, at))).min();
    let partial = |names| columns.clone().find(|&at| has_word(names, row.at(at)));
    let numbered = |from: usize| {
        let stem = row.at(from).strip_suffix('1')?;
        Some([from, columns.clone().find(|&to| row.at(to).strip_suffix('2') == Some(stem))?])
    };
    let ends = (exact(FROM).zip(exact(TO)).map(|(from, to)| [from.1, to.1]))
        .or_else(|| columns.clone().find_map(numbered))
        .or_else(|| Some([partial(FROM)?, partial(TO)?]))?;
    (ends[0] != ends[1] && !row.fields.iter().any(|field| is_number(field))).then_some(ends)
}

pub(super) fn is_measure(name: &str) -> bool {
    has_word(COST, name) || has_word(MEASURES, name)
}

fn is_cost(name: &str) -> bool {
    rank(COST, name).is_some()
}

/// A column with no word for a name holds the numbers of the rows.
fn is_label(name: &str) -> bool {
    words(name).last().is_none_or(|word| rank(LABELS, word).is_some())
}

fn has_word(list: &str, name: &str) -> bool {
    words(name).any(|word| rank(list, word).is_some())
}

fn rank(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|known| known.eq_ignore_ascii_case(word))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
