//! What the names in a table's header say about its columns.

use std::borrow::Cow;

use statesearch::input::{InputError, Line, quote};

use super::super::super::table::column;

const FROM: [&str; 10] =
    ["source", "from", "src", "origin", "start", "node1", "city1", "tail", "u", "source_id"];
const TO: [&str; 11] = [
    "target",
    "to",
    "dst",
    "dest",
    "destination",
    "end",
    "node2",
    "city2",
    "head",
    "v",
    "target_id",
];
const COST: [&str; 9] =
    ["weight", "cost", "distance", "dist", "length", "time", "km", "miles", "w"];

/// Words that suggest a cost, as in `price` or `Duration (min)`, beside those of [`COST`].
const MEASURES: &str = "weights costs price fare toll fee value duration delay latency len \
                        seconds minutes min mins hours ms metres meters kilometres kilometers";

/// How the name of a column ends if its numbers are no costs.
const LABELS: &str = "id key index idx no nr number row edge unnamed name label type kind class \
                      group code line route year month day date timestamp";

/// The columns of an edge's two ends, if `fields` are a header that names both.
pub(super) fn ends(fields: &[Cow<'_, str>]) -> Option<[usize; 2]> {
    let ends: [usize; 2] = [column(fields, &FROM)?, column(fields, &TO)?];
    (!fields.iter().any(|field| is_number(field)) && fields.concat().len() > 2).then_some(ends)
}

pub(super) fn is_number(field: &str) -> bool {
    field.replace(',', ".").parse::<f64>().is_ok()
}

/// The column of the costs, if there is one. `names` are the fields of the header on `line`, and
/// `below` those of the first edge.
pub(super) fn cost(
    line: Line<'_>,
    names: &[Cow<'_, str>],
    below: &[Cow<'_, str>],
    ends: [usize; 2],
) -> Result<Option<usize>, InputError> {
    let others = || (0..names.len()).filter(|other| !ends.contains(other));
    let unlabelled = || others().filter(|&other| !is_label(&names[other]));
    let has_number = |&other: &usize| below.get(other).is_some_and(|field| is_number(field));
    let numeric: Vec<usize> = unlabelled().filter(has_number).collect();
    // A slip in the first cost must be an error, and not make all costs 1.
    let likely: Option<usize> =
        numeric.iter().copied().chain(unlabelled()).find(|&other| is_measure(&names[other]));
    let cost: Option<usize> = match (column(names, &COST), likely, &numeric[..]) {
        (Some(cost), ..) => Some(cost),
        (_, Some(cost), _) => {
            let name: String = quote(&names[cost]);
            line.note(format_args!("column {} is taken as the cost: {name}", cost + 1));
            Some(cost)
        }
        (.., &[only]) => {
            return Err(line.error(format!(
                "it is unclear whether the column {} is the cost: call it `weight` if so, and \
                 `label` if not",
                quote(&names[only])
            )));
        }
        _ => None,
    };
    for other in others().filter(|&other| Some(other) != cost) {
        line.note(format_args!("column {} is not read: {}", other + 1, quote(&names[other])));
    }
    Ok(cost)
}

fn is_measure(name: &str) -> bool {
    let known = || COST.into_iter().chain(MEASURES.split(' '));
    words(name).any(|word| known().any(|known| known.eq_ignore_ascii_case(word)))
}

/// A column with no word for a name holds the numbers of the rows.
fn is_label(name: &str) -> bool {
    let is_known = |word: &str| LABELS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    words(name).last().is_none_or(is_known)
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
