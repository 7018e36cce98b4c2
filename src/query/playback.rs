//! A solution as it is shown: the names of its moves, and its frames.

use std::fmt::{Display, Write};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::board::Position;
use crate::picture::{Frame, Scene};
use crate::problem::MoveName;
use crate::render::figure::{Playback, PlaybackFrame};
use crate::{Model, Problem, Solution};

/// A solution whose moves are names, and whose states are gone.
pub(super) type NamedSolution = Solution<(), Rc<str>>;

/// A solution may have millions of moves, and only a few names for them.
#[derive(Default)]
struct Names {
    known: FxHashSet<Rc<str>>,
    draft: String,
    in_order: Vec<Rc<str>>,
}

impl Names {
    /// The names that `write` pushes.
    fn of(write: &dyn Fn(&mut Self)) -> Vec<Rc<str>> {
        let mut names = Self::default();
        write(&mut names);
        names.in_order
    }

    fn push(&mut self, name: &dyn Display) {
        self.draft.clear();
        // Writing to a string fails only if `Display` does, and then the name is cut short.
        let _ = write!(self.draft, "{name}");
        let shared: Rc<str> = self.known.get(&*self.draft).cloned().unwrap_or_else(|| {
            let new: Rc<str> = Rc::from(&*self.draft);
            self.known.insert(Rc::clone(&new));
            new
        });
        self.in_order.push(shared);
    }
}

pub(super) fn named<P: Problem>(
    model: &Model<P>,
    solution: &Solution<P::State, P::Move>,
) -> NamedSolution {
    let moves: Vec<Rc<str>> = Names::of(&|names| {
        if let Some(notation) = &model.notation {
            for name in &(notation.write)(model.problem(), solution) {
                names.push(name);
            }
        } else {
            for (place, step) in solution.moves.iter().enumerate() {
                names.push(&MoveName(step, &solution.states[place + 1]));
            }
        }
    });
    Solution { states: vec![(); solution.states.len()], moves, cost: solution.cost }
}

/// What stands between the moves of a printed solution.
pub(super) fn separator<P: Problem>(model: &Model<P>) -> &'static str {
    model.notation.as_ref().map_or(" ", |notation| notation.separator)
}

/// The playback of a path, in at most `most` frames.
pub(super) fn playback<P: Problem>(
    model: &Model<P>,
    states: &[P::State],
    names: &[Rc<str>],
    most: usize,
    scene: Option<&Scene>,
) -> Playback {
    let (problem, artist) = (model.problem(), model.artist.as_ref());
    let path = Path {
        len: states.len(),
        frames: &|| artist.map(|artist| (artist.frames)(problem, states)),
        frame: &|step| {
            Frame::new(step, artist.map_or(Vec::new(), |a| (a.pieces)(problem, &states[step])))
        },
        spot: &|step| model.spot(states.get(step)?),
        text: &|step| Some(format!("{:?}", states.get(step)?)),
    };
    path.playback(names, most, scene)
}

/// A path with its types erased. States go by their step.
struct Path<'a> {
    len: usize,
    frames: &'a dyn Fn() -> Option<Vec<Frame>>,
    frame: &'a dyn Fn(usize) -> Frame,
    spot: &'a dyn Fn(usize) -> Option<Position>,
    text: &'a dyn Fn(usize) -> Option<String>,
}

impl Path<'_> {
    fn playback(&self, names: &[Rc<str>], most: usize, scene: Option<&Scene>) -> Playback {
        let steps = spaced(self.len, most);
        let frames: Vec<Frame> = ((1..=most).contains(&self.len).then(self.frames).flatten())
            .unwrap_or_else(|| steps.clone().map(self.frame).collect());
        let text = |step: usize| match scene.map(|scene| &scene.network) {
            None => (self.text)(step),
            Some(network) => network.as_ref()?.names.get((self.spot)(step)?.row).cloned(),
        };
        let captioned = |Frame { step, pieces }: &Frame| PlaybackFrame {
            step: *step,
            name: names.get(step.wrapping_sub(1)).map_or(String::new(), |name| clip(name, 48)),
            pieces: pieces.clone(),
            text: clip(&text(*step).unwrap_or_default(), 160),
        };
        Playback {
            frames: spaced(frames.len(), most).map(|number| captioned(&frames[number])).collect(),
            route: steps.filter_map(self.spot).collect(),
            moves: names.len(),
            is_sampled: self.len.max(frames.len()) > most,
        }
    }
}

fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// At most `most` evenly spaced numbers below `len`, with the first and the last.
fn spaced(len: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    let count: usize = len.min(most.max(2));
    (0..count).map(move |number| {
        (number as u128 * (len - 1) as u128 / (count - 1).max(1) as u128) as usize
    })
}
