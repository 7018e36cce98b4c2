//! What is a cheapest solution, and how do the engines compare in finding one?

use std::rc::Rc;

use super::answer::Records;
use super::moves::{Style, named};
use super::playback::{playback, spot};
use super::search::Search;
use super::{Detail, Query};
use crate::picture::Scene;
use crate::render::figure::{MAX_NODES, Playback, Trace};
use crate::render::text::MAX_SIDE;
use crate::search::disagreement;
use crate::{Error, Model, Problem, Report};

/// Runs an engine, records it in the trace if there is one, and keeps so many frames.
type Searcher<'a> =
    &'a dyn Fn(&str, Option<&mut Trace>, usize) -> Result<(Report<(), Rc<str>>, Playback), Error>;

pub(super) fn ask<P: Problem>(
    model: &Model<P>,
    query: &Query,
    scene: Option<&Scene>,
) -> Result<Records<'static>, Error> {
    let start = model.problem().starts().into_iter().next();
    let has_spots = scene.is_some() && start.as_ref().and_then(|s| spot(model, s)).is_some();
    compare(query, scene, has_spots, Style::of(model), &|engine, trace, frames| {
        let found = match trace {
            Some(trace) => {
                model.solve_observed(engine, &query.limits, &mut trace.observer(|s| spot(model, s)))
            }
            None => model.solve(engine, &query.limits),
        }?;
        let report = found.map(|solution| named(model, solution));
        let playback = match found.best_solution().zip(report.best_solution()) {
            _ if frames == 0 => Playback::default(),
            Some((found, named)) => playback(model, &found.states, &named.moves, frames, scene),
            None => playback(model, start.as_slice(), &[], frames, scene),
        };
        Ok((report, playback))
    })
}

/// Runs each engine. One that gives an error spoils no other.
fn compare(
    query: &Query,
    scene: Option<&Scene>,
    has_spots: bool,
    style: Style,
    search: Searcher<'_>,
) -> Result<Records<'static>, Error> {
    let frames = frames_needed(query, scene, has_spots);
    let traced_scene = scene.filter(|scene| has_spots && can_lay_out(scene));
    let (mut runs, mut failed) = (Vec::new(), Vec::new());
    for engine in query.engines_to_run() {
        let mut trace = (query.detail == Detail::Recording)
            .then(|| Trace::new(traced_scene, query.engines.len()));
        match search(engine, trace.as_mut(), frames) {
            Ok((report, playback)) => runs.push((report, playback, trace)),
            Err(error) => failed.push((engine.to_owned(), error)),
        }
    }
    if runs.is_empty() {
        return Err(failed.swap_remove(0).1);
    }

    let contradiction = disagreement(runs.iter().map(|(report, ..)| report));
    let record =
        |(report, playback, trace)| Search { playback, trace, ..Search::new(report, style) };
    let searches = runs.into_iter().map(record).collect();
    Ok(Records::Searches { searches, failed, contradiction })
}

/// A picture has room for any board, but only for a small graph.
pub(super) fn can_lay_out(scene: &Scene) -> bool {
    scene.network.is_none() || scene.rows <= MAX_NODES
}

fn frames_needed(query: &Query, scene: Option<&Scene>, has_spots: bool) -> usize {
    match (query.detail, scene) {
        (Detail::Recording, _) => Playback::max_frames(query.engines.len()),
        (Detail::Animation, _) => Playback::max_frames(1),
        (_, None) => 0,
        (_, Some(scene)) if scene.network.is_some() => 0,
        (_, Some(scene)) if scene.rows.max(scene.columns) > MAX_SIDE => 0,
        _ if has_spots => MAX_SIDE * MAX_SIDE,
        _ => Playback::max_frames(1),
    }
}
