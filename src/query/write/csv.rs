//! CSV: a header, and rows that hold the plain fields of the JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::experiment::branching;
use crate::query::answer::{Ending, Records};
use crate::query::search::Search;
use crate::query::{Answer, Label, Question};
use crate::render::text::printable;

const SOLVE: &str = "algo heuristic status reason cost length expanded generated stored branching \
                     seconds setup_seconds guarantee best_cost bound";

/// The columns of a sheet, by name.
pub(crate) struct Sheet(Vec<&'static str>);

impl Sheet {
    /// The sheet for instances with these labels, if the question's answers are rows.
    pub fn new(question: Question, labels: &[&Label]) -> Option<Self> {
        let (fields, more) = match question {
            Question::Check => return None,
            Question::Solve => (SOLVE, ""),
            Question::AllBest => (SOLVE, "solutions states_on_best cells_on_best"),
            Question::Closest => (SOLVE, "closest_cost closest_estimate closest_state"),
            Question::Top(_) => ("rank status reason cost length moves", ""),
            Question::Hardest => ("status reason cost states dead_ends input", ""),
            Question::Moves(_) => ("status reason at first_mistake cost best_cost", ""),
            Question::Explore => ("algo status reason depth states seconds", ""),
            Question::Distances => ("state cost row column board status reason", ""),
        };
        let mut columns = vec!["instance"];
        for (name, _) in labels.iter().flat_map(|label| label.fields()) {
            if !columns.contains(&name) {
                columns.push(name);
            }
        }
        columns.extend(fields.split_whitespace().chain(more.split_whitespace()));
        Some(Self(columns))
    }

    pub fn header(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0.join(","))
    }

    /// The rows of one instance. It has no answer if it gave an error.
    pub fn rows(
        &self,
        out: &mut dyn Write,
        label: &Label,
        answer: Option<&Answer<'_>>,
    ) -> io::Result<()> {
        let mut about = Value::from_iter(label.fields());
        about["instance"] = label.number.into();
        let mut writer = csv::Writer::from_writer(out);
        // Each cell comes from the first of the records that has its field.
        let mut row = |records: &[&Value]| {
            let field = |name| records.iter().chain([&&about]).find_map(|one| one.get(name));
            let cells = self.0.iter().map(|name| field(*name).map_or(String::new(), cell));
            writer.write_record(cells).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })
        };
        match answer.map(|answer| &answer.records) {
            None | Some(Records::Check(_)) => row(&[&json!({ "status": "error" })])?,
            Some(Records::Searches { searches, failed, .. }) => {
                searches.iter().try_for_each(|one| row(&[&derived(one), &json!(one)]))?;
                for (who, _) in failed {
                    let (algo, heuristic) = (&who.engine, &who.heuristic);
                    row(&[&json!({ "algo": algo, "heuristic": heuristic, "status": "error" })])?;
                }
            }
            Some(Records::Ranking(ranks)) => {
                ranks.iter().try_for_each(|one| row(&[&derived(one), &json!(one)]))?;
            }
            Some(Records::Explorations(all)) => {
                for one in all {
                    let whole = json!(one);
                    for (depth, states) in one.depths.iter().enumerate() {
                        row(&[&json!({ "depth": depth, "states": states }), &whole])?;
                    }
                    if one.depths.is_empty() {
                        row(&[&whole])?;
                    }
                }
            }
            Some(Records::Hardest(hardest)) => row(&[&json!(hardest)])?,
            Some(Records::Judged(judged)) => row(&[&json!(judged)])?,
            Some(Records::Distances(all)) => {
                all.rows().try_for_each(|one| row(&[&json!(one)]))?;
                // Only now is it known whether a limit cut the list short.
                if let ending @ Ending::Stopped(_) = all.totals.get().ending {
                    row(&[&json!(ending)])?;
                }
            }
        }
        writer.flush()
    }
}

/// What a reader of the JSON would work out from the list of moves.
fn derived(search: &Search) -> Value {
    let Some(moves) = &search.moves else { return Value::Null };
    let branching = branching(search.generated, moves.len()).map(|b| (b * 1e6).round() / 1e6);
    let written = moves.join(search.style.separator);
    json!({ "length": moves.len(), "branching": branching, "moves": written })
}

/// A spreadsheet runs text that begins like a formula, unless an apostrophe comes first.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text),
        number => number.to_string(),
    }
}
