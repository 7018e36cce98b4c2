//! What a picture must say in words: how to read it, and what it left out.

use super::drawing::{Drawing, MAX_GOALS};
use super::{Figure, network};
use crate::picture::Ground;

/// From this many expansions, a reader might wonder what was left out.
const MANY: u64 = 100_000;

pub(super) fn notes(figure: &Figure<'_>, drawing: Option<&Drawing<'_>>) -> Vec<String> {
    let mut notes: Vec<String> = drawing.map(about_drawing).unwrap_or_default();
    let scale = figure
        .panels
        .first()
        .map_or(1, |panel| panel.trace.scale)
        .max(drawing.map_or(1, |drawing| drawing.scale));
    if scale > 1 {
        notes.push(format!("To keep this picture small, the board is binned in squares of up to {scale}×{scale} cells."));
    }
    if figure.most_expanded() >= MANY {
        notes.push("The search is binned: the picture keeps counts by place and by level, not each state. The counters are exact.".into());
    }
    if figure.panels.iter().any(|panel| panel.playback.is_sampled) {
        notes.push(
            "A solution is too long to keep whole, so its pieces jump between evenly spaced moves."
                .into(),
        );
    }
    notes
}

fn about_drawing(drawing: &Drawing<'_>) -> Vec<String> {
    let mut notes = Vec::from_iter(drawing.scene.key.iter().chain(&drawing.scene.notes).cloned());
    if let Some(roads) = &drawing.roads {
        let (all, most) = (roads.lines().count(), network::MAX_EDGES);
        notes.extend((all > most).then(|| format!("Only {most} of the {all} edges are drawn.")));
        let missing = roads.cost_places.iter().filter(|place| place.is_none()).count();
        notes
            .extend((missing > 0).then(|| format!("There is no room for {missing} of the costs.")));
    } else if drawing.finder().is_some() {
        notes.push("The board is large, so circles show where to look. What they surround is drawn at its true size.".into());
    }
    if drawing.lacks_marks() {
        notes.push("The cells are too small for their marks.".into());
    }
    let goals = drawing.places(Ground::Goal).count();
    notes.extend(
        (goals > MAX_GOALS).then(|| format!("Only {MAX_GOALS} of the {goals} goals are marked.")),
    );
    notes
}
