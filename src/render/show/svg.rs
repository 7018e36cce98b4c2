//! An animated SVG with no script: the searches spread side by side, and then the solutions play.

use super::stage::{Clock, STYLE, Stage, runs};
use super::{Panel, Show, escape, network, short};

/// In pixels.
const PANEL_WIDTH: f64 = 380.0;
const MAX_BOARD_HEIGHT: f64 = 420.0;
const MARGIN: f64 = 18.0;
const HEADER: f64 = 48.0;
const FOOTER: f64 = 24.0;

/// The search is revealed in this many steps, over this many seconds.
const BANDS: u64 = 32;
const SPREAD_SECONDS: f64 = 3.2;

/// Longer stories pass too quickly for each move's name to be read.
const MAX_CAPTIONS: usize = 300;

const TEXT_COLUMNS: usize = 46;
const TEXT_ROWS: usize = 5;

pub(crate) fn animation(show: &Show<'_>) -> String {
    let stage = show.scene.map(Stage::new);
    let spreads = show.panels.iter().any(|panel| !panel.trace.first.is_empty());
    let frames = show.longest_story() as f64;
    let (first_frame, per_frame) =
        (if spreads { SPREAD_SECONDS + 0.6 } else { 0.8 }, (24.0 / frames).clamp(0.02, 0.5));
    let per_frame = if spreads { per_frame.min(7.0 / frames.max(1.0)) } else { per_frame };
    let clock = Clock { first_frame, per_frame, total: first_frame + frames * per_frame + 2.0 };

    let room = if show.panels.len() == 1 || stage.as_ref().is_some_and(Stage::is_wide) {
        1.5
    } else {
        1.0
    };
    let zoom = stage.as_ref().map_or(0.0, |stage| {
        (PANEL_WIDTH * room / stage.width).min(MAX_BOARD_HEIGHT / stage.height).min(64.0)
    });
    let (width, height) = stage.as_ref().map_or((PANEL_WIDTH, 18.0 * TEXT_ROWS as f64), |stage| {
        (stage.width * zoom, stage.height * zoom)
    });
    let (pitch_x, pitch_y) =
        (width.max(250.0).ceil() + MARGIN, height.ceil() + HEADER + FOOTER + MARGIN);
    let across = if show.panels.len() == 4 { 2 } else { show.panels.len().clamp(1, 3) };
    let (full_width, full_height) = (
        MARGIN + pitch_x * across as f64,
        MARGIN + pitch_y * show.panels.len().div_ceil(across) as f64,
    );

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{full_height}" viewBox="0 0 {full_width} {full_height}" role="img">
<title>{}</title>
<style>{STYLE}{}</style>
<rect class="paper" width="100%" height="100%" rx="10"/>
"#,
        escape(show.title),
        include_str!("svg.css"),
    );
    if let Some(stage) = &stage {
        svg += &format!(
            "<defs><g id=\"floor\">{}</g><g id=\"features\">{}</g></defs>\n",
            stage.floor(),
            stage.features(show.cost_unit)
        );
    }
    for (number, panel) in show.panels.iter().enumerate() {
        let (x, y) = (
            MARGIN + pitch_x * (number % across) as f64,
            MARGIN + pitch_y * (number / across) as f64,
        );
        let body = match &stage {
            Some(stage) => {
                format!(r#"<g transform="scale({zoom})">{}</g>"#, board(show, stage, panel, clock))
            }
            None => states(panel, clock),
        };
        svg += &format!(
            r#"<g transform="translate({x} {y})"><text class="heading" y="16">{}</text><text class="detail" y="36">{}, {} expanded</text>
<g transform="translate(0 {HEADER})">{body}</g>
<g transform="translate(0 {})">{}</g></g>
"#,
            escape(panel.engine),
            escape(&panel.result),
            panel.trace.expanded,
            short(HEADER + height + 20.0),
            captions(panel, clock),
        );
    }
    svg + "</svg>\n"
}

fn board(show: &Show<'_>, stage: &Stage<'_>, panel: &Panel<'_>, clock: Clock) -> String {
    // All panels share one pace, so the engine that expands less is seen to finish first.
    let most = show.most_expanded().max(1);
    let band_of =
        |expansion: u64| (u128::from(expansion) * u128::from(BANDS)).div_ceil(most.into()) as u64;
    let appear =
        |band: u64| clock.visible(SPREAD_SECONDS * band as f64 / BANDS as f64, clock.total);
    let (trace, mut svg) = (panel.trace, String::from(r##"<use href="#floor"/>"##));
    let bands: Vec<_> = trace.first.iter().map(|&first| band_of(first)).collect();
    for band in (1..=BANDS).filter(|band| bands.contains(band)) {
        let (style, appear) =
            (format!(r#"style="--age:{}%""#, 100 * band / band_of(trace.expanded)), appear(band));
        if stage.points.is_empty() {
            let path = runs(bands.len() / trace.columns, trace.columns, |at| {
                bands[at.row * trace.columns + at.column] == band
            });
            svg += &format!(
                r#"<path class="band" {style} transform="scale({})" d="{path}">{appear}</path>"#,
                trace.scale
            );
        }
        for (&(x, y), _) in stage.points.iter().zip(&bands).filter(|&(_, &own)| own == band) {
            svg += &format!(
                r#"<circle class="band" {style} cx="{}" cy="{}" r="{}">{appear}</circle>"#,
                short(x),
                short(y),
                network::RADIUS
            );
        }
    }
    svg += &format!("<g>{}{}</g>", appear(band_of(trace.expanded)), stage.route(panel.story));
    svg += r##"<use href="#features"/>"##;
    if let Some(graph) = &stage.scene.network {
        let events = network::improvements(graph, trace);
        for (node, &(x, y)) in stage.points.iter().enumerate() {
            let g = events.iter().rfind(|event| event.1 == node).map(|event| event.2);
            svg += &network::label(
                "numbers",
                (x, y + network::LABEL_GAP),
                &network::numbers(graph, node, g, show.cost_unit),
            );
        }
    }
    svg + &stage.pieces(panel.story, clock)
}

/// Each text shows only while its frame is the one being moved to.
fn one_at_a_time(class: &str, texts: Vec<String>, clock: Clock) -> String {
    let (mut svg, mut frame) = (String::new(), 0);
    for same in texts.chunk_by(|a, b| a == b) {
        let from = if frame == 0 { 0.0 } else { clock.at(frame as f64 - 1.0) };
        frame += same.len();
        let until = if frame == texts.len() { clock.total } else { clock.at(frame as f64 - 1.0) };
        svg += &format!(
            r#"<text class="{class}" opacity="{}">{}{}</text>"#,
            u8::from(from == 0.0),
            same[0],
            clock.visible(from, until)
        );
    }
    svg
}

fn captions(panel: &Panel<'_>, clock: Clock) -> String {
    let story = panel.story;
    if story.shots.len() > MAX_CAPTIONS {
        let part = if story.is_sampled { ", sampled" } else { "" };
        return format!(r#"<text class="detail">{} moves{part}</text>"#, story.moves);
    }
    one_at_a_time(
        "detail",
        story.shots.iter().map(|shot| escape(&story.caption(shot))).collect(),
        clock,
    )
}

fn states(panel: &Panel<'_>, clock: Clock) -> String {
    let wrapped = |text: &str| {
        let characters: Vec<char> = text.chars().collect();
        let lines = characters.chunks(TEXT_COLUMNS).take(TEXT_ROWS);
        lines
            .map(|line| {
                format!(r#"<tspan x="0" dy="18">{}</tspan>"#, escape(&String::from_iter(line)))
            })
            .collect()
    };
    one_at_a_time(
        "state",
        panel.story.shots.iter().map(|shot| wrapped(&shot.text)).collect(),
        clock,
    )
}
