//! Search from both ends. This file has the plain way to run it: `pathfinding`'s two-sided BFS, made
//! to stop when either side has no states left.

pub(super) mod fast;

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use pathfinding::prelude::bfs_bidirectional;

use super::adapter::Buffer;
use crate::capability::Reversible;
use crate::engines::{About, Algorithm, Engine, Found, Way};
use crate::problem::UpToSymmetry;
use crate::run::{Level, Run};

/// `bidirectional`: BFS from the starts and from the goals at once. It finds the fewest moves,
/// and needs [`Reversible`].
#[derive(Clone, Copy, Debug)]
pub struct Bidirectional;

/// `pathfinding` goes on until both sides are exhausted, and hides its queues. So each side gets a
/// chain of markers, one to a layer: two in a row, with no state between, mean that it is empty.
#[derive(Clone, PartialEq, Eq)]
enum Node<S> {
    State(S),
    Marker { side: u8, layer: u32 },
}

/// A state hashes as it would by itself, with no tag before it.
impl<S: Hash> Hash for Node<S> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::State(state) => state.hash(hasher),
            Self::Marker { side, layer } => (side, layer).hash(hasher),
        }
    }
}

const FORWARDS: u8 = 0;
const BACKWARDS: u8 = 1;

impl<P: Reversible> Engine<P> for Bidirectional {
    fn about(&self) -> About {
        About::of(Algorithm::Bidirectional, Way::Plain)
    }

    fn search(&self, problem: &P, run: &mut Run<'_, P::State>) -> Found<P::State> {
        let run = RefCell::new(run);
        let (verdict, layers) = (RefCell::new(None), Cell::new(0));
        let last_was_marker = [Cell::new(false), Cell::new(false)];
        let expand = |side: u8, node: &Node<P::State>| {
            let mut buffer = Buffer::new();
            let mut verdict = verdict.borrow_mut();
            if verdict.is_some() {
                return buffer;
            }
            let is_marker = matches!(node, Node::Marker { .. });
            let follows_marker = last_was_marker[usize::from(side)].replace(is_marker);
            let mut run = run.borrow_mut();
            match node {
                Node::Marker { .. } if follows_marker => *verdict = Some(Ok(None)),
                Node::Marker { layer, .. } => {
                    buffer.push(Node::Marker { side, layer: layer + 1 });
                    // Each finished layer, on either side, is one more move that a solution needs.
                    layers.set(layers.get() + 1);
                    *verdict = run.prove_moves(layers.get()).err().map(|stop| Err(stop.into()));
                }
                Node::State(state) => {
                    match run.expand(state, Level::Unknown) {
                        Err(stop) => *verdict = Some(Err(stop.into())),
                        Ok(()) if side == FORWARDS => {
                            problem.canonical_successors(state, |_, next| {
                                buffer.push(Node::State(next))
                            });
                        }
                        Ok(()) => problem.predecessors(state, |previous| {
                            buffer.push(Node::State(problem.canonical(previous)))
                        }),
                    }
                    run.generated(buffer.len() as u64);
                }
            }
            buffer
        };
        let (starts, goals) = (
            first_layer(FORWARDS, problem.canonical_starts()),
            first_layer(BACKWARDS, problem.goals().into_iter().map(|goal| problem.canonical(goal))),
        );
        let path = bfs_bidirectional(
            pathfinding::NodeRefs::from_iter(&starts),
            pathfinding::NodeRefs::from_iter(&goals),
            |node| expand(FORWARDS, node),
            |node| expand(BACKWARDS, node),
        );
        let state = |node| if let Node::State(state) = node { Some(state) } else { None };
        verdict
            .into_inner()
            .unwrap_or_else(|| Ok(path.map(|path| path.into_iter().filter_map(state).collect())))
    }
}

fn first_layer<S>(side: u8, states: impl IntoIterator<Item = S>) -> Vec<Node<S>> {
    states.into_iter().map(Node::State).chain([Node::Marker { side, layer: 0 }]).collect()
}
