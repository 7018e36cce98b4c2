//! One self-contained page. Its script only plays what is written here.

use serde_json::{Value, json};

use super::stage::{Clock, STYLE, Stage};
use super::{Panel, Show, escape, network, short};
use crate::problem::cost_text;

/// From this many expansions, a reader might wonder what was left out.
const MANY: u64 = 100_000;

pub(crate) fn page(show: &Show<'_>) -> String {
    let stage = show.scene.map(Stage::new);
    // One second to a frame, so that the script can seek by frame number.
    let clock =
        Clock { first_frame: 0.0, per_frame: 1.0, total: show.longest_story() as f64 + 1.0 };
    let data = json!({
        "stage": stage.as_ref().map(|stage| json!({
            "width": stage.width,
            "height": stage.height,
            "floor": stage.floor(),
            "features": stage.features(show.cost_unit),
            "points": Vec::from_iter(stage.points.iter().map(|&(x, y)| [short(x), short(y)])),
            "radius": network::RADIUS,
            "labelGap": network::LABEL_GAP,
            "isWide": stage.is_wide(),
        })),
        "panels": Vec::from_iter(show.panels.iter().map(|panel| panel_data(show, stage.as_ref(), panel, clock))),
    });
    let value = |name: &str| match name {
        "title" => escape(show.title),
        "style" => format!("{STYLE}{}", include_str!("page.css")),
        "script" => include_str!("page.js").to_owned(),
        "table" => table(&show.table),
        "notes" => notes(show, stage.as_ref())
            .iter()
            .map(|note| format!(r#"<p class="note">{note}</p>"#))
            .collect(),
        _ => json_text(&data).replace("</", "<\\/").replace("<!", "\\u003c!"),
    };
    // Filled in one pass, so that no value is ever searched for more names.
    let parts = include_str!("page.html").split("%%").enumerate();
    parts
        .map(|(number, part)| if number % 2 == 0 { part.to_owned() } else { value(part) })
        .collect()
}

/// JSON in which no character can steer a terminal.
pub(crate) fn json_text(value: &Value) -> String {
    let mut text = String::new();
    for c in value.to_string().chars() {
        if crate::render::text::is_hazard(c) {
            text += &format!("\\u{:04x}", u32::from(c))
        } else {
            text.push(c)
        }
    }
    text
}

fn panel_data(
    show: &Show<'_>,
    stage: Option<&Stage<'_>>,
    panel: &Panel<'_>,
    clock: Clock,
) -> Value {
    let (trace, story) = (panel.trace, panel.story);
    let unit = if trace.is_by_depth { 1 } else { show.cost_unit.max(1) };
    let bar = |(&level, &count): (&u64, &u64)| {
        json!([(level << trace.shift) as f64 / unit as f64, count])
    };
    let numbers = show.scene.and_then(|scene| scene.network.as_ref()).map(|graph| {
        let text = |node, g| network::numbers(graph, node, g, show.cost_unit);
        let unreached = (0..graph.names.len()).map(|node| json!([0, node, text(node, None)]));
        let events = network::improvements(graph, trace).into_iter();
        Vec::from_iter(
            unreached.chain(events.map(|(time, node, g)| json!([time, node, text(node, Some(g))]))),
        )
    });
    json!({
        "engine": panel.engine,
        "result": panel.result,
        "expanded": trace.expanded,
        "heat": { "scale": trace.scale, "columns": trace.columns, "first": trace.first },
        "numbers": numbers,
        "chart": {
            "measure": if trace.is_by_depth { "depth" } else { "f" },
            "width": (trace.shift > 0).then(|| cost_text(1 << trace.shift, unit)),
            "bars": Vec::from_iter(trace.bars.iter().map(bar)),
        },
        "route": stage.map(|stage| stage.route(story)),
        "pieces": stage.map(|stage| stage.pieces(story, clock)),
        "moves": story.moves,
        "shots": Vec::from_iter(story.shots.iter().map(|shot| json!([shot.step, shot.name, shot.text]))),
    })
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            String::from_iter(cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))))
        )
    };
    rows.iter().enumerate().map(row).collect()
}

/// What was simplified to keep the page small.
fn notes(show: &Show<'_>, stage: Option<&Stage<'_>>) -> Vec<String> {
    let mut notes = Vec::new();
    let scale = show
        .panels
        .first()
        .map_or(1, |panel| panel.trace.scale)
        .max(stage.map_or(1, |stage| stage.scale));
    if scale > 1 {
        notes.push(format!("To keep this page small, the board is binned in squares of up to {scale}×{scale} cells."));
    }
    if show.most_expanded() >= MANY {
        notes.push("The search is binned: the page keeps counts by place and by level, not each state. The counters are exact.".into());
    }
    if show.panels.iter().any(|panel| panel.story.is_sampled) {
        notes.push(
            "A solution is too long to keep whole, so it is shown at evenly spaced moves.".into(),
        );
    }
    notes
}
