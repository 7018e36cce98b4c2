//! `statesearch graph`.

use super::{Builtin, Load};
use crate::input::quote;
use crate::puzzles::graph::Graph;
use crate::query::{Description, Input, Loaded};

const SAMPLE: &str = include_str!("../../examples/samples/graph.txt");

#[inline]
pub(crate) fn builtin() -> Builtin {
    let description = Description::new("graph", "Finds the cheapest route in a weighted graph")
.reads("Lines of `start A`, `goal D`, `edge A B 3` (one way), `link A B 3` (both ways) and `h A 9`", SAMPLE);
    Builtin { description, load }
}

#[inline]
fn load(input: &Input) -> Load {
    let graph = Graph::parse(input.text())?;
    if let Some(name) = graph.stray_end() {
        input.note(format!("no edge touches {}; is the name spelt right?", quote(name)));
    }
    Ok(Loaded::one(graph.model()))
}
