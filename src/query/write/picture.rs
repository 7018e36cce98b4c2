//! The searches of an answer, as the renderer takes them.

use super::text::comparison;
use crate::query::Answer;
use crate::query::answer::Records;
use crate::query::search::Search;
use crate::query::solve::can_lay_out;
use crate::render::figure::{Figure, Panel, Playback};

/// All that an SVG or a page shows, if the searches were recorded.
pub(crate) fn figure<'a>(answer: &'a Answer<'_>, title: &'a str) -> Option<Figure<'a>> {
    let Records::Searches { searches, failed, .. } = &answer.records else { return None };
    let panel = |search: &'a Search| {
        let Search { algo: engine, heuristic, playback, .. } = search;
        let (result, trace) = (search.result(), search.trace.as_ref()?);
        Some(Panel { engine, heuristic: *heuristic, result, trace, playback })
    };
    Some(Figure {
        title,
        scene: answer.scene.as_ref().filter(|scene| can_lay_out(scene)),
        cost_unit: searches[0].style.cost_unit,
        panels: searches.iter().map(panel).collect::<Option<_>>()?,
        table: comparison(searches, failed),
        warnings: &answer.summary.errors,
    })
}

/// The playback of the best solution.
pub(crate) fn playback<'a>(answer: &'a Answer<'_>) -> Option<&'a Playback> {
    let Records::Searches { searches, .. } = &answer.records else { return None };
    Some(&Search::best(searches).playback)
}
