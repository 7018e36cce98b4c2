//! One self-contained page. Its script only plays what is written here.

use serde_json::{Value, json};

use super::clock::Clock;
use super::drawing::Drawing;
use super::notes::notes;
use super::{Figure, Panel, escape, network, numbers, short, style};
use crate::problem::cost_text;

pub(crate) fn page(figure: &Figure<'_>) -> String {
    let drawing = figure.drawing();
    let paragraphs = |class: &str, texts: &[String]| -> String {
        texts.iter().map(|text| format!(r#"<p class="{class}">{}</p>"#, escape(text))).collect()
    };
    let value = |name: &str| match name {
        "title" => escape(figure.title),
        "style" => [style::PALETTE, style::DRAWING, include_str!("page.css")].concat(),
        "script" => [include_str!("board.js"), include_str!("page.js")].concat(),
        "table" => table(&figure.table),
        "warnings" => paragraphs("warning", figure.warnings),
        "notes" => paragraphs("note", &notes(figure, drawing.as_ref())),
        _ => json_text(&data(figure, drawing.as_ref()))
            .replace("</", "<\\/")
            .replace("<!", "\\u003c!"),
    };
    // Filled in one pass, so that no value is ever searched for more names.
    let parts = include_str!("page.html").split("%%").enumerate();
    parts
        .map(|(number, part)| if number % 2 == 0 { part.to_owned() } else { value(part) })
        .collect()
}

/// JSON in which no character can steer a terminal.
fn json_text(value: &Value) -> String {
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

/// What a page of this figure would play.
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn recording(figure: &Figure<'_>) -> Value {
    data(figure, figure.drawing().as_ref())
}

/// A board with one playback on it and no search, as `board.js` takes it.
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn board(scene: &crate::picture::Scene, playback: &super::Playback) -> Value {
    let drawing = Drawing::new(scene, 1, &[playback]);
    let (route, pieces) =
        (drawing.route(playback), drawing.pieces(playback, clock(playback.frames.len())));
    json!({ "drawing": drawing_data(&drawing), "route": route, "pieces": pieces })
}

/// What the script plays.
fn data(figure: &Figure<'_>, drawing: Option<&Drawing<'_>>) -> Value {
    json!({
        "drawing": drawing.map(drawing_data),
        "panels": Vec::from_iter(figure.panels.iter().map(|panel| panel_data(figure, drawing, panel))),
    })
}

fn drawing_data(drawing: &Drawing<'_>) -> Value {
    let points = drawing.roads.iter().flat_map(|roads| &roads.points);
    json!({
        "width": drawing.width,
        "height": drawing.height,
        "floor": drawing.floor(),
        "features": drawing.features(),
        "points": Vec::from_iter(points.map(|&(x, y)| [short(x), short(y)])),
        "radius": network::RADIUS,
        "labelGap": network::LABEL_GAP,
        "minZoom": drawing.min_zoom(),
        "overhang": drawing.overhang(),
        "cellWidth": drawing.cell_width,
        "isWide": drawing.is_wide(),
    })
}

/// One second to a frame, so that the script can seek by frame number.
fn clock(frames: usize) -> Clock {
    Clock { first_frame: 0.0, per_frame: 1.0, total: frames as f64 + 1.0 }
}

fn panel_data(figure: &Figure<'_>, drawing: Option<&Drawing<'_>>, panel: &Panel<'_>) -> Value {
    let (trace, playback) = (panel.trace, panel.playback);
    let unit = if trace.is_by_depth { 1 } else { figure.cost_unit.max(1) };
    let bar = |(&level, &count): (&u64, &u64)| {
        json!([(level << trace.shift) as f64 / unit as f64, count])
    };
    let roads = drawing.and_then(|drawing| drawing.roads.as_ref());
    json!({
        "engine": panel.engine,
        "heuristic": panel.heuristic,
        "result": panel.result,
        "expanded": trace.expanded,
        "heat": { "scale": trace.scale, "columns": trace.columns, "first": trace.first },
        "numbers": roads.map(|roads| numbers::changes(roads.network, panel, figure.cost_unit)),
        "chart": {
            "measure": if trace.is_by_depth { "depth" } else { "f" },
            "width": (trace.shift > 0).then(|| cost_text(1 << trace.shift, unit)),
            "bars": Vec::from_iter(trace.bars.iter().map(bar)),
        },
        "route": drawing.map(|drawing| drawing.route(playback)),
        "pieces": drawing.map(|drawing| drawing.pieces(playback, clock(figure.longest_playback()))),
        "moves": playback.moves,
        "captions": Vec::from_iter(playback.frames.iter().map(|frame| json!([frame.step, frame.name, frame.text]))),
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
