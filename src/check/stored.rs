//! The laws that the engines with buckets rely on.

use rustc_hash::FxHashMap;

use super::laws::{Test, successors};
use crate::capability::{Encode, Storable};
use crate::problem::Problem;
use crate::store::hash;

pub(crate) fn undoable<P: Problem>(problem: &P) -> Test<'_, P::State> {
    let mut forwards = successors(problem);
    Box::new(move |state, edges| {
        let (next, _) = edges.iter().find(|(next, _)| !forwards.include(next, state))?;
        Some(format!("no move leads back from {next:?}, yet `can_undo_moves` is true"))
    })
}

pub(crate) fn encoding<P: Storable>(_: &P) -> Test<'_, P::State> {
    // Equal states that were reached in different ways are the ones that may differ inside.
    let mut first_bytes = FxHashMap::default();
    Box::new(move |state, edges| {
        let mut states = std::iter::once(state).chain(edges.iter().map(|(next, _)| next));
        round_trip(state).or_else(|| {
            states.find_map(|state| {
                let bytes = encoded(state, Vec::new());
                let first = *first_bytes.entry(state.clone()).or_insert(hash(&bytes));
                (first != hash(&bytes))
                    .then(|| format!("{state:?} gives {bytes:?}, and an equal state other bytes"))
            })
        })
    })
}

fn encoded(state: &impl Encode, mut bytes: Vec<u8>) -> Vec<u8> {
    state.encode(&mut bytes);
    bytes
}

/// In a file a state lies among others, so it is tried both alone and beside a copy of itself.
fn round_trip<S: Encode + PartialEq + std::fmt::Debug>(state: &S) -> Option<String> {
    let once = encoded(state, Vec::new());
    let twice = encoded(state, once.clone());
    if once.is_empty() {
        return Some("`encode` gives no bytes".into());
    } else if twice != once.repeat(2) {
        return Some(format!("`encode` must append {once:?}, but twice over it gives {twice:?}"));
    }
    [&once, &twice].into_iter().find_map(|bytes| {
        let mut rest = &bytes[..];
        let back = S::decode(&mut rest);
        let taken = bytes.len().saturating_sub(rest.len());
        if back.as_ref() != Some(state) {
            return Some(format!("it encodes as {once:?}, and {bytes:?} decodes as {back:?}"));
        }
        (taken != once.len())
            .then(|| format!("`encode` gives {} bytes, but `decode` takes {taken}", once.len()))
    })
}
