//! An animated SVG with no script: the searches spread side by side, and then the solutions play.

use super::clock::Clock;
use super::drawing::Drawing;
use super::lettering::{MIN_TEXT, PHONE_WIDTH, label, wrapped};
use super::notes::notes;
use super::{Figure, Panel, escape, network, numbers, short, style};

/// In pixels on a phone. The picture is laid out for one, and enlarged where there is room.
const MARGIN: f64 = 12.0;
const LINE: f64 = 14.0;
const MAX_BOARD_HEIGHT: f64 = 320.0;
const MAX_CELL: f64 = 64.0;

/// The size of a heading, as `svg.css` gives it. All other text has the least size.
const HEADING: f64 = 13.0;

/// The search is revealed in this many steps, over this many seconds.
const BANDS: u64 = 32;
const SPREAD_SECONDS: f64 = 3.2;

/// Longer playbacks pass too quickly for each move's name to be read.
const MAX_CAPTIONS: usize = 300;

pub(crate) fn animation(figure: &Figure<'_>) -> String {
    let (drawing, clock) = (figure.drawing(), clock(figure));
    let drawing = drawing.as_ref();
    let (across, width) = columns(figure.panels.len(), drawing);
    let full_width = MARGIN + (width + MARGIN) * across as f64;

    let (mut body, mut y) = (String::new(), MARGIN);
    for row in figure.panels.chunks(across) {
        // Each part is as tall as its tallest in the row, so that the boards are level.
        let parts =
            Vec::from_iter(row.iter().map(|panel| parts(figure, drawing, panel, width, clock)));
        for part in 0..parts[0].len() {
            for (column, own) in parts.iter().enumerate() {
                body += &own[part].at(MARGIN + (width + MARGIN) * column as f64, y);
            }
            y += parts.iter().map(|own| own[part].height).fold(0.0, f64::max);
        }
        y += MARGIN;
    }
    let warnings = figure.warnings.iter().map(|warning| ("warning", warning.clone()));
    for (class, words) in
        warnings.chain(notes(figure, drawing).into_iter().map(|note| ("detail", note)))
    {
        let remark = paragraph(class, &words, (full_width - 2.0 * MARGIN) / MIN_TEXT);
        body += &remark.at(MARGIN, y - MARGIN / 2.0);
        y += remark.height;
    }

    let (class, enlargement) = if across > 1 { (r#" class="row""#, 2.3) } else { ("", 1.25) };
    let [shown_width, shown_height] = [full_width, y].map(|side| (side * enlargement).round());
    let shared = drawing.map_or(String::new(), |drawing| {
        format!(
            r#"<g id="floor">{}</g><g id="features">{}</g>"#,
            drawing.floor(),
            drawing.features()
        )
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg"{class} width="{shown_width}" height="{shown_height}" viewBox="0 0 {} {}" role="img">
<title>{}</title>
<style>{}</style>
<rect class="paper" width="100%" height="100%" rx="6"/>
<defs>{shared}</defs>
{body}</svg>
"#,
        short(full_width),
        short(y),
        escape(figure.title),
        style::spelled_out(&[style::DRAWING, include_str!("svg.css")].concat()),
    )
}

/// Markup that hangs from the origin.
struct Part {
    svg: String,
    height: f64,
}

impl Part {
    fn at(&self, x: f64, y: f64) -> String {
        format!("<g transform=\"translate({} {})\">{}</g>\n", short(x), short(y), self.svg)
    }
}

fn spreads(figure: &Figure<'_>) -> bool {
    figure.panels.iter().any(|panel| !panel.trace.first.is_empty())
}

fn clock(figure: &Figure<'_>) -> Clock {
    let frames = figure.longest_playback() as f64;
    let (first_frame, per_frame) = if spreads(figure) {
        (SPREAD_SECONDS + 0.6, (7.0 / frames).min(0.5))
    } else {
        (0.8, (24.0 / frames).clamp(0.02, 0.5))
    };
    Clock { first_frame, per_frame, total: first_frame + frames * per_frame + 2.0 }
}

/// How many panels go side by side, and how wide each is. Only a board whose labels need more room
/// than a phone has makes the picture wider than one.
fn columns(panels: usize, drawing: Option<&Drawing<'_>>) -> (usize, f64) {
    let least = drawing.map_or(PHONE_WIDTH / 2.5, |drawing| drawing.min_zoom() * drawing.width);
    let width = |across: usize| (PHONE_WIDTH + MARGIN) / across as f64 - MARGIN;
    let most = if panels == 4 { 2 } else { panels.min(3) };
    let across = (2..=most).rfind(|&across| width(across) >= least).unwrap_or(1);
    (across, width(across).max(least))
}

/// A panel, from top to bottom.
fn parts(
    figure: &Figure<'_>,
    drawing: Option<&Drawing<'_>>,
    panel: &Panel<'_>,
    width: f64,
    clock: Clock,
) -> [Part; 5] {
    let (playback, line) = (panel.playback, width / MIN_TEXT);
    let heuristic = panel.heuristic.map_or(String::new(), |name| format!(" ({name})"));
    let picture = match drawing {
        Some(drawing) => {
            let overhang = drawing.overhang();
            let (across, down) = (drawing.width + 2.0 * overhang, drawing.height + 2.0 * overhang);
            let zoom =
                (width / across).min(MAX_BOARD_HEIGHT / down).min(MAX_CELL).max(drawing.min_zoom());
            let (scale, overhang, board) =
                (short(zoom), short(overhang), board(figure, drawing, panel, clock));
            let svg = format!(
                r#"<g transform="translate(0 3) scale({scale}) translate({overhang} {overhang})">{board}</g>"#
            );
            Part { svg, height: down * zoom + 5.0 }
        }
        None => one_at_a_time(
            "state",
            playback.frames.iter().map(|frame| frame.text.clone()).collect(),
            line,
            clock,
        ),
    };
    let captions = if playback.frames.len() > MAX_CAPTIONS {
        vec![format!(
            "{} moves{}",
            playback.moves,
            if playback.is_sampled { ", sampled" } else { "" }
        )]
    } else {
        playback.frames.iter().map(|frame| playback.caption(frame)).collect()
    };
    [
        paragraph("heading", &format!("{}{heuristic}", panel.engine), width / HEADING),
        paragraph("detail", &panel.result, line),
        paragraph("detail", &format!("{} expanded", panel.trace.expanded), line),
        picture,
        one_at_a_time("detail", captions, line, clock),
    ]
}

/// `line` is the longest line, as a multiple of the font's size.
fn paragraph(class: &str, words: &str, line: f64) -> Part {
    let lines = wrapped(words, line);
    let text = |(number, line): (usize, &String)| {
        format!(
            r#"<text class="{class}" y="{}">{}</text>"#,
            short(LINE * (number as f64 + 0.75)),
            escape(line)
        )
    };
    Part { svg: lines.iter().enumerate().map(text).collect(), height: LINE * lines.len() as f64 }
}

fn board(figure: &Figure<'_>, drawing: &Drawing<'_>, panel: &Panel<'_>, clock: Clock) -> String {
    // All panels share one pace, so the engine that expands less is seen to finish first.
    let most = figure.most_expanded().max(1);
    let band_of =
        |expansion: u64| (u128::from(expansion) * u128::from(BANDS)).div_ceil(most.into()) as u64;
    let seconds = if spreads(figure) { SPREAD_SECONDS } else { 0.0 };
    let appear = |band: u64| clock.visible(seconds * band as f64 / BANDS as f64, clock.total);
    let trace = panel.trace;
    let bands: Vec<_> = trace.first.iter().map(|&first| band_of(first)).collect();
    let mut ground = String::from(r##"<use href="#floor"/>"##);
    for band in (1..=BANDS).filter(|band| bands.contains(band)) {
        let shapes = match &drawing.roads {
            Some(roads) => {
                let nodes = roads.points.iter().zip(&bands).filter(|&(_, &own)| own == band);
                nodes.map(|(&at, _)| network::disc("band", at, network::RADIUS)).collect()
            }
            None => drawing.blocks("band", trace.scale, |at| {
                bands[at.row * trace.columns + at.column] == band
            }),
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
            svg += &label("numbers", (x, y + network::LABEL_GAP), network::TEXT_SIZE, last);
        }
    }
    svg + &drawing.pieces(panel.playback, clock)
}

/// Each text shows only while its frame is the one being moved to.
fn one_at_a_time(class: &str, texts: Vec<String>, line: f64, clock: Clock) -> Part {
    let (mut all, mut frame) = (Part { svg: String::new(), height: 0.0 }, 0);
    for same in texts.chunk_by(|a, b| a == b) {
        let from = if frame == 0 { 0.0 } else { clock.at(frame as f64 - 1.0) };
        frame += same.len();
        let until = if frame == texts.len() { clock.total } else { clock.at(frame as f64 - 1.0) };
        let (Part { svg, height }, opacity) =
            (paragraph(class, &same[0], line), u8::from(from == 0.0));
        all.svg += &format!(r#"<g opacity="{opacity}">{}{svg}</g>"#, clock.visible(from, until));
        all.height = all.height.max(height);
    }
    all
}
