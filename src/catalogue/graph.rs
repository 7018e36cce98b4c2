//! `statesearch graph`.

use super::{Builtin, Load};
use crate::puzzles::graph::{Graph, Options};
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/graph.txt");

const FORMAT: &str = "Lines of `start A`, `goal D`, `edge A B 3` (one way), `link A B 3` (both ways) \
                      and `h A 9`; or an edge list: `A B 3`, CSV, a judge's `N M` and edges, or DIMACS";

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("graph", "Finds the cheapest route in a weighted graph")
        .reads(FORMAT, SAMPLE)
        .formats(Graph::FORMATS)
        .generator(Graph::generator())
        .option("from", "NODE", "The start, in place of the file's")
        .option("to", "NODE", "The goal, in place of the file's")
        .flag("undirected", "Let each edge go both ways");
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let options = Options {
        from: input.option("from")?,
        to: input.option("to")?,
        undirected: input.flag("undirected"),
        needs_no_goal: input.needs_no_goal,
    };
    let formats = match input.option::<String>("input-format")? {
        Some(_) => Graph::FORMATS.to_vec(),
        None => Graph::formats_for(input.text(), &options)?,
    };
    Ok(Loaded::many(input.entries(&formats, &options), Graph::model))
}
