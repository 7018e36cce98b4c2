//! An animated SVG with no script: the searches spread side by side, and then the solutions play.

use super::drawing::{Clock, Drawing, runs};
use super::notes::notes;
use super::{Figure, Panel, escape, network, numbers, short, style};

/// In pixels.
const PANEL_WIDTH: f64 = 380.0;
const MAX_BOARD_HEIGHT: f64 = 420.0;
const MARGIN: f64 = 18.0;
const HEADER: f64 = 48.0;
const FOOTER: f64 = 24.0;
const LINE: f64 = 18.0;
const LETTER: f64 = 7.2;

/// The widest row of panels. A page would shrink a wider one, and its labels with it.
const MAX_WIDTH: f64 = 1220.0;

/// The search is revealed in this many steps, over this many seconds.
const BANDS: u64 = 32;
const SPREAD_SECONDS: f64 = 3.2;

/// Longer playbacks pass too quickly for each move's name to be read.
const MAX_CAPTIONS: usize = 300;

const TEXT_COLUMNS: usize = 46;
const TEXT_ROWS: usize = 5;

pub(crate) fn animation(figure: &Figure<'_>) -> String {
    let drawing = figure.scene.map(Drawing::new);
    let spreads = figure.panels.iter().any(|panel| !panel.trace.first.is_empty());
    let frames = figure.longest_playback() as f64;
    let (first_frame, per_frame) =
        (if spreads { SPREAD_SECONDS + 0.6 } else { 0.8 }, (24.0 / frames).clamp(0.02, 0.5));
    let per_frame = if spreads { per_frame.min(7.0 / frames.max(1.0)) } else { per_frame };
    let clock = Clock { first_frame, per_frame, total: first_frame + frames * per_frame + 2.0 };

    let room = if figure.panels.len() == 1 || drawing.as_ref().is_some_and(Drawing::is_wide) {
        1.5
    } else {
        1.0
    };
    let zoom = drawing.as_ref().map_or(0.0, |drawing| {
        let least = if drawing.roads.is_some() { network::MIN_ZOOM } else { 0.0 };
        (PANEL_WIDTH * room / drawing.width)
            .min(MAX_BOARD_HEIGHT / drawing.height)
            .clamp(least, 64.0)
    });
    let (width, height) =
        drawing.as_ref().map_or((PANEL_WIDTH, LINE * TEXT_ROWS as f64), |drawing| {
            (drawing.width * zoom, drawing.height * zoom)
        });
    let (pitch_x, pitch_y) =
        (width.max(250.0).ceil() + MARGIN, height.ceil() + HEADER + FOOTER + MARGIN);
    let across = if figure.panels.len() == 4 { 2 } else { figure.panels.len().min(3) };
    let across = across.min((MAX_WIDTH / pitch_x) as usize).max(1);
    let full_width = MARGIN + pitch_x * across as f64;
    let bottom = MARGIN + pitch_y * figure.panels.len().div_ceil(across) as f64;
    let remarks =
        remarks(figure, drawing.as_ref(), ((full_width - 2.0 * MARGIN) / LETTER) as usize);
    let full_height = bottom + LINE * remarks.len() as f64;

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{full_height}" viewBox="0 0 {full_width} {full_height}" role="img">
<title>{}</title>
<style>{}</style>
<rect class="paper" width="100%" height="100%" rx="10"/>
"#,
        escape(figure.title),
        style::spelled_out(&[style::DRAWING, include_str!("svg.css")].concat()),
    );
    if let Some(drawing) = &drawing {
        svg += &format!(
            "<defs><g id=\"floor\">{}</g><g id=\"features\">{}</g></defs>\n",
            drawing.floor(),
            drawing.features(figure.cost_unit)
        );
    }
    for (number, panel) in figure.panels.iter().enumerate() {
        let (x, y) = (
            MARGIN + pitch_x * (number % across) as f64,
            MARGIN + pitch_y * (number / across) as f64,
        );
        let body = match &drawing {
            Some(drawing) => {
                format!(
                    r#"<g transform="scale({zoom})">{}</g>"#,
                    board(figure, drawing, panel, clock)
                )
            }
            None => states(panel, clock),
        };
        svg += &format!(
            r#"<g transform="translate({x} {y})"><text class="heading" y="16">{}{}</text><text class="detail" y="36">{}, {} expanded</text>
<g transform="translate(0 {HEADER})">{body}</g>
<g transform="translate(0 {})">{}</g></g>
"#,
            escape(panel.engine),
            panel.heuristic.map_or(String::new(), |name| {
                format!(r#"<tspan class="detail" dx="8">h: {}</tspan>"#, escape(name))
            }),
            escape(&panel.result),
            panel.trace.expanded,
            short(HEADER + height + 20.0),
            captions(panel, clock),
        );
    }
    for (number, (class, line)) in remarks.iter().enumerate() {
        let y = bottom + LINE * number as f64;
        svg +=
            &format!("<text class=\"{class}\" x=\"{MARGIN}\" y=\"{y}\">{}</text>\n", escape(line));
    }
    svg + "</svg>\n"
}

/// The warnings and the notes in lines of about `columns` letters, each with its class.
fn remarks(
    figure: &Figure<'_>,
    drawing: Option<&Drawing<'_>>,
    columns: usize,
) -> Vec<(&'static str, String)> {
    let warnings = figure.warnings.iter().map(|text| ("warning", text.clone()));
    let mut lines: Vec<(&str, String)> = Vec::new();
    for (class, text) in
        warnings.chain(notes(figure, drawing).into_iter().map(|text| ("detail", text)))
    {
        for (number, word) in text.split(' ').enumerate() {
            match lines.last_mut() {
                Some((_, line)) if number > 0 && line.len() + word.len() < columns => {
                    *line += &format!(" {word}");
                }
                _ => lines.push((class, word.into())),
            }
        }
    }
    lines
}

fn board(figure: &Figure<'_>, drawing: &Drawing<'_>, panel: &Panel<'_>, clock: Clock) -> String {
    // All panels share one pace, so the engine that expands less is seen to finish first.
    let most = figure.most_expanded().max(1);
    let band_of =
        |expansion: u64| (u128::from(expansion) * u128::from(BANDS)).div_ceil(most.into()) as u64;
    let appear =
        |band: u64| clock.visible(SPREAD_SECONDS * band as f64 / BANDS as f64, clock.total);
    let trace = panel.trace;
    let bands: Vec<_> = trace.first.iter().map(|&first| band_of(first)).collect();
    let mut ground = String::from(r##"<use href="#floor"/>"##);
    for band in (1..=BANDS).filter(|band| bands.contains(band)) {
        let shapes = match &drawing.roads {
            Some(roads) => {
                let nodes = roads.points.iter().zip(&bands).filter(|&(_, &own)| own == band);
                nodes.map(|(&at, _)| network::disc("band", at, network::RADIUS)).collect()
            }
            None => {
                let path = runs(bands.len() / trace.columns, trace.columns, |at| {
                    bands[at.row * trace.columns + at.column] == band
                });
                format!(r#"<path class="band" transform="scale({})" d="{path}"/>"#, trace.scale)
            }
        };
        let strength = short(0.2 + 0.8 * band as f64 / band_of(trace.expanded) as f64);
        ground += &format!(r#"<g fill-opacity="{strength}">{}{shapes}</g>"#, appear(band));
    }
    let route =
        format!("<g>{}{}</g>", appear(band_of(trace.expanded)), drawing.route(panel.playback));
    // A route runs over cells, and under nodes.
    let mut svg = if drawing.roads.is_some() { route + &ground } else { ground + &route };
    svg += r##"<use href="#features"/>"##;
    if let Some(roads) = &drawing.roads {
        let changes = numbers::changes(roads.network, panel, figure.cost_unit);
        for (node, &(x, y)) in roads.points.iter().enumerate() {
            let last = changes.iter().rfind(|change| change.1 == node).map_or("", |last| &last.2);
            svg += &network::label("numbers", (x, y + network::LABEL_GAP), last);
        }
    }
    svg + &drawing.pieces(panel.playback, clock)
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
    let playback = panel.playback;
    if playback.frames.len() > MAX_CAPTIONS {
        let part = if playback.is_sampled { ", sampled" } else { "" };
        return format!(r#"<text class="detail">{} moves{part}</text>"#, playback.moves);
    }
    one_at_a_time(
        "detail",
        playback.frames.iter().map(|frame| escape(&playback.caption(frame))).collect(),
        clock,
    )
}

fn states(panel: &Panel<'_>, clock: Clock) -> String {
    let wrapped = |text: &str| {
        let characters: Vec<char> = text.chars().collect();
        let lines = characters.chunks(TEXT_COLUMNS).take(TEXT_ROWS);
        lines
            .map(|line| {
                format!(r#"<tspan x="0" dy="{LINE}">{}</tspan>"#, escape(&String::from_iter(line)))
            })
            .collect()
    };
    one_at_a_time(
        "state",
        panel.playback.frames.iter().map(|frame| wrapped(&frame.text)).collect(),
        clock,
    )
}
