//! A solution as it is drawn: its scene and its frames.

use std::rc::Rc;

use crate::board::Position;
use crate::picture::{Frame, Piece, Scene};
use crate::render::figure::{Playback, PlaybackFrame};
use crate::{Model, Problem};

pub(super) fn scene<P: Problem>(model: &Model<P>) -> Option<Scene> {
    model.artist.as_ref().map(|artist| (artist.scene)(model.problem()))
}

pub(super) fn spot<P: Problem>(model: &Model<P>, state: &P::State) -> Option<Position> {
    (model.artist.as_ref()?.spot)(model.problem(), state)
}

pub(super) fn pieces<P: Problem>(model: &Model<P>, state: &P::State) -> Vec<Piece> {
    model.artist.as_ref().map_or(Vec::new(), |artist| (artist.pieces)(model.problem(), state))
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
        frame: &|step| Frame::new(step, pieces(model, &states[step])),
        spot: &|step| spot(model, states.get(step)?),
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
        let frames: Vec<Frame> = ((1..=most).contains(&self.len).then(self.frames).flatten())
            .unwrap_or_else(|| spaced(self.len, most).map(self.frame).collect());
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
            route: (0..self.len).filter_map(self.spot).collect(),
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
fn spaced(len: usize, most: usize) -> impl Iterator<Item = usize> {
    let count: usize = len.min(most.max(2));
    (0..count).map(move |number| {
        (number as u128 * (len - 1) as u128 / (count - 1).max(1) as u128) as usize
    })
}
