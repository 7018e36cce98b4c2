//! What is a cheapest solution, and how do the engines compare in finding one?

use std::rc::Rc;

use super::answer::Records;
use super::moves::{Style, named};
use super::playback::{playback, spot};
use super::search::Search;
use super::{Detail, Query};
use crate::experiment::{Contestant, Row};
use crate::picture::Scene;
use crate::render::figure::{MAX_NODES, Playback, Trace};
use crate::render::text::MAX_SIDE;
use crate::search::disagreement;
use crate::{Error, Model, Problem, Report};

/// Runs a contestant, records it in the trace if there is one, and keeps so many frames.
type Searcher<'a> = &'a mut dyn FnMut(
    &Contestant,
    Option<&mut Trace>,
    usize,
) -> Result<(Report<(), Rc<str>>, Playback), Error>;

pub(super) fn ask<P: Problem>(
    model: &mut Model<P>,
    query: &Query,
    scene: Option<&Scene>,
) -> Result<Records<'static>, Error> {
    let start = model.problem().starts().into_iter().next();
    let has_spots = scene.is_some() && start.as_ref().and_then(|s| spot(model, s)).is_some();
    let contestants = Contestant::each(&query.engines, &query.heuristics, &model.engines());
    compare(query, &contestants, scene, has_spots, Style::of(model), &mut |who, trace, frames| {
        who.prepare(model)?;
        let (model, engine) = (&*model, &who.engine);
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

/// Runs each contestant. One that gives an error spoils no other.
fn compare(
    query: &Query,
    contestants: &[Contestant],
    scene: Option<&Scene>,
    has_spots: bool,
    style: Style,
    search: Searcher<'_>,
) -> Result<Records<'static>, Error> {
    let frames = frames_needed(query.detail, contestants.len(), scene, has_spots);
    let traced_scene = scene.filter(|scene| has_spots && can_lay_out(scene));
    let (mut runs, mut failed) = (Vec::new(), Vec::new());
    for who in query.in_turn(contestants) {
        let mut trace = (query.detail == Detail::Recording)
            .then(|| Trace::new(traced_scene, contestants.len()));
        match search(who, trace.as_mut(), frames) {
            Ok((report, playback)) => runs.push((report, playback, trace, who)),
            Err(error) => failed.push((who.clone(), error)),
        }
    }
    if runs.is_empty() {
        return Err(failed.swap_remove(0).1);
    }

    let contradiction = disagreement(runs.iter().map(|(report, ..)| report));
    let record = |(report, playback, trace, who): (_, _, _, &Contestant)| {
        let row = Some(Row::new(who.clone(), &report, style.cost_unit));
        let mut search = Search { playback, trace, row, ..Search::new(report, style) };
        if query.heuristics.len() > 1 {
            search.name = Contestant { engine: search.name, ..who.clone() }.to_string();
        }
        search
    };
    let searches = runs.into_iter().map(record).collect();
    Ok(Records::Searches { searches, failed, contradiction })
}

/// A picture has room for any board, but only for a small graph.
pub(super) fn can_lay_out(scene: &Scene) -> bool {
    scene.network.is_none() || scene.rows <= MAX_NODES
}

fn frames_needed(detail: Detail, panels: usize, scene: Option<&Scene>, has_spots: bool) -> usize {
    match (detail, scene) {
        (Detail::Recording, _) => Playback::max_frames(panels),
        (Detail::Animation, _) => Playback::max_frames(1),
        (_, None) => 0,
        (_, Some(scene)) if scene.network.is_some() => 0,
        (_, Some(scene)) if scene.rows.max(scene.columns) > MAX_SIDE => 0,
        _ if has_spots => MAX_SIDE * MAX_SIDE,
        _ => Playback::max_frames(1),
    }
}
