//! One self-contained page. Its script only plays what is written here.

use serde_json::{Value, json};

use super::notes::notes;
use super::stage::{Clock, Stage};
use super::{Panel, Show, escape, network, numbers, short, style};
use crate::problem::{Cost, cost_text};

pub(crate) fn page(show: &Show<'_>) -> String {
    let stage = show.scene.map(Stage::new);
    let paragraphs = |class: &str, texts: &[String]| -> String {
        texts.iter().map(|text| format!(r#"<p class="{class}">{}</p>"#, escape(text))).collect()
    };
    let value = |name: &str| match name {
        "title" => escape(show.title),
        "style" => [style::PALETTE, style::STAGE, include_str!("page.css")].concat(),
        "script" => [include_str!("board.js"), include_str!("page.js")].concat(),
        "table" => table(&show.table),
        "warnings" => paragraphs("warning", show.warnings),
        "notes" => paragraphs("note", &notes(show, stage.as_ref())),
        _ => json_text(&data(show, stage.as_ref())).replace("</", "<\\/").replace("<!", "\\u003c!"),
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

/// What a page of this show would play.
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn recording(show: &Show<'_>) -> Value {
    data(show, show.scene.map(Stage::new).as_ref())
}

/// A board with one story on it and no search, as `board.js` takes it.
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn board(scene: &crate::picture::Scene, story: &super::Story) -> Value {
    let stage = Stage::new(scene);
    let (route, pieces) = (stage.route(story), stage.pieces(story, clock(story.shots.len())));
    json!({ "stage": stage_data(&stage, 1), "route": route, "pieces": pieces })
}

/// What the script plays.
fn data(show: &Show<'_>, stage: Option<&Stage<'_>>) -> Value {
    json!({
        "stage": stage.map(|stage| stage_data(stage, show.cost_unit)),
        "panels": Vec::from_iter(show.panels.iter().map(|panel| panel_data(show, stage, panel))),
    })
}

fn stage_data(stage: &Stage<'_>, unit: Cost) -> Value {
    let points = stage.roads.iter().flat_map(|roads| &roads.points);
    json!({
        "width": stage.width,
        "height": stage.height,
        "floor": stage.floor(),
        "features": stage.features(unit),
        "points": Vec::from_iter(points.map(|&(x, y)| [short(x), short(y)])),
        "radius": network::RADIUS,
        "labelGap": network::LABEL_GAP,
        "minZoom": if stage.roads.is_some() { network::MIN_ZOOM } else { 0.0 },
        "isWide": stage.is_wide(),
    })
}

/// One second to a frame, so that the script can seek by frame number.
fn clock(frames: usize) -> Clock {
    Clock { first_frame: 0.0, per_frame: 1.0, total: frames as f64 + 1.0 }
}

fn panel_data(show: &Show<'_>, stage: Option<&Stage<'_>>, panel: &Panel<'_>) -> Value {
    let (trace, story) = (panel.trace, panel.story);
    let unit = if trace.is_by_depth { 1 } else { show.cost_unit.max(1) };
    let bar = |(&level, &count): (&u64, &u64)| {
        json!([(level << trace.shift) as f64 / unit as f64, count])
    };
    let roads = stage.and_then(|stage| stage.roads.as_ref());
    json!({
        "engine": panel.engine,
        "heuristic": panel.heuristic,
        "result": panel.result,
        "expanded": trace.expanded,
        "heat": { "scale": trace.scale, "columns": trace.columns, "first": trace.first },
        "numbers": roads.map(|roads| numbers::changes(roads, panel, show.cost_unit)),
        "chart": {
            "measure": if trace.is_by_depth { "depth" } else { "f" },
            "width": (trace.shift > 0).then(|| cost_text(1 << trace.shift, unit)),
            "bars": Vec::from_iter(trace.bars.iter().map(bar)),
        },
        "route": stage.map(|stage| stage.route(story)),
        "pieces": stage.map(|stage| stage.pieces(story, clock(show.longest_story()))),
        "moves": story.moves,
        "shots": Vec::from_iter(story.shots.iter().map(|shot| json!([shot.step, shot.name, shot.text]))),
    })
}

/// Each cell carries its column's name, for screens too narrow to hold a row.
fn table(rows: &[Vec<String>]) -> String {
    let Some((header, rows)) = rows.split_first() else { return String::new() };
    let names: String = header.iter().map(|name| format!("<th>{}</th>", escape(name))).collect();
    let cell = |(name, text): (&String, &String)| {
        format!(r#"<td data-name="{}">{}</td>"#, escape(name), escape(text))
    };
    let row = |row: &Vec<String>| {
        format!("<tr>{}</tr>\n", String::from_iter(header.iter().zip(row).map(cell)))
    };
    format!("<thead><tr>{names}</tr></thead>\n{}", String::from_iter(rows.iter().map(row)))
}
