//! The chart of `--plot`. Each contestant has a shape and a label, so colour is never needed.

use std::error::Error;
use std::f64::consts::TAU;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::experiment::{Experiment, Group, Row};
use crate::query::write::scores::{by_shared_depth, rounded};
use crate::render::figure::{escape, wrapped};
use crate::render::text::printable;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, Box<dyn Error>>;
type Pixel = (i32, i32);

/// A colour on light paper, and the one that stands for it on dark.
type Colour = [u32; 2];

const PAPER: Colour = [0xFFFFFF, 0x11161D];
const INK: Colour = [0x1C2430, 0xE6EBF2];
const FAINT: Colour = [0x5B6675, 0x9AA6B5];
const GRID: Colour = [0xE1E5EB, 0x2A3441];
const SERIES: [Colour; 5] = [
    [0x0072B2, 0x56B4E9],
    [0xC85A00, 0xF5A623],
    [0x30343B, 0xD8DDE4],
    [0xB0508C, 0xE39BC6],
    [0x00795A, 0x3CCBA0],
];

/// Shapes: the number of corners (none for a circle), the turn of the first, and the radius.
const MARKERS: [(u8, f64, f64); 6] =
    [(0, 0.0, 5.0), (4, 0.125, 6.0), (3, 0.0, 7.0), (4, 0.0, 6.5), (3, 0.5, 7.0), (3, 0.25, 7.0)];

/// In pixels. Text is 16 of them high, which is still 11 when a phone shrinks the chart to 350.
const WIDTH: i32 = 500;
const PLOT_HEIGHT: i32 = 400;
const MARGIN: i32 = 14;
const TEXT: f64 = 16.0;
const LINE: i32 = 22;

/// Effort against depth or, where depth does not group the instances, against the first contestant.
pub(super) fn svg(experiment: &Experiment, title: &str) -> Drawn<String> {
    let (all, contestants) = (experiment.overall(), experiment.contestants());
    if all.solved_by_all == 0 {
        return Err("no instance was solved by every engine, so there is nothing to draw".into());
    }
    let shared = by_shared_depth(experiment).filter(|depths| depths.len() > 1);
    let depths = shared.or((contestants.len() == 1).then(|| experiment.by_depth()));
    let meaning = match depths {
        Some(_) => "Lines are means, and bands run from the least to the most.",
        None => "A point is an instance, and below the line is less effort.",
    };
    let caption = format!("{meaning} Solved by all: {} of {}.", all.solved_by_all, all.instances);
    // The lines above the plot: each with its colour, and its contestant if it is part of the key.
    let mut head = Vec::from_iter(lines(title).map(|line| (line, INK, None)));
    head.extend(lines(&caption).map(|line| (line, FAINT, None)));
    for (number, contestant) in contestants.iter().enumerate().skip(usize::from(depths.is_none())) {
        head.extend(lines(&contestant.to_string()).map(|line| (line, INK, Some(number))));
    }
    let top = MARGIN + LINE * head.len() as i32;
    let mut svg = String::new();
    {
        let size = (WIDTH as u32, (top + PLOT_HEIGHT) as u32);
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&light(PAPER))?;
        for ((line, colour, contestant), y) in
            head.into_iter().zip((MARGIN + LINE / 2..).step_by(LINE as usize))
        {
            if let Some(number) = contestant {
                mark(&area, number, (MARGIN + 7, y), 1.0)?;
            }
            area.draw_text(&line, &text(colour), (MARGIN + contestant.map_or(0, |_| LINE), y))?;
        }
        match depths {
            Some(depths) => against_depth(&area, &depths)?,
            None => against_the_first(&area, &all)?,
        }
        area.present()?;
    }
    let head = format!(" role=\"img\">\n<title>{}</title>\n{}", escape(title), dark_style());
    Ok(svg.replacen('>', &head, 1))
}

fn lines(words: &str) -> impl Iterator<Item = String> + use<> {
    wrapped(words, f64::from(WIDTH - 2 * MARGIN - LINE) / TEXT).into_iter()
}

/// Draws a line for each contestant.
fn against_depth(area: &Area<'_>, depths: &[(f64, Group<'_>)]) -> Drawn {
    let depths = Vec::from_iter(depths.iter().filter(|(_, group)| group.solved_by_all > 0));
    let (first, last) = (depths[0].0, depths[depths.len() - 1].0);
    let room = if first == last { 1.0 } else { (last - first) / 30.0 };
    let efforts = decades(depths.iter().map(|(_, group)| group));
    let mut chart =
        axes(area).build_cartesian_2d(first - room..last + room, efforts.log_scale())?;
    let ticks = (last - first + 1.0).clamp(3.0, 8.0) as usize;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("depth").x_labels(ticks).x_label_formatter(&|depth| rounded(*depth));
    mesh.y_desc("states generated (log scale)").y_label_formatter(&count);
    styled(&mut mesh).draw()?;

    for number in 0..depths[0].1.scores.len() {
        let (mut line, mut least, mut most) = (Vec::new(), Vec::new(), Vec::new());
        for (depth, group) in &depths {
            let score = &group.scores[number];
            let at = |effort: f64| chart.backend_coord(&(*depth, effort.max(1.0)));
            let efforts = || score.rows.iter().map(|row| effort(row));
            line.extend(score.means.map(|means| at(means.generated)));
            least.extend(efforts().reduce(f64::min).map(at));
            most.extend(efforts().reduce(f64::max).map(at));
        }
        let band = Vec::from_iter(least.into_iter().chain(most.into_iter().rev()));
        area.draw(&Polygon::new(band, colour(number).mix(0.16)))?;
        area.draw(&PathElement::new(line.clone(), colour(number).stroke_width(2)))?;
        line.iter().try_for_each(|&at| mark(area, number, at, 1.0))?;
    }
    Ok(())
}

/// Draws a point for each instance and each contestant but the first.
fn against_the_first(area: &Area<'_>, all: &Group<'_>) -> Drawn {
    let (first, range) = (&all.scores[0], decades([all]));
    let diagonal = [(range.start, range.start), (range.end, range.end)];
    let mut chart = axes(area).build_cartesian_2d(range.clone().log_scale(), range.log_scale())?;
    // The key names the others.
    let x = format!("states generated by {} (log scale)", clipped(&first.contestant.to_string()));
    let y = if all.scores.len() == 2 { "the other" } else { "the others" };
    let y = format!("states generated by {y} (log scale)");
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x).x_label_formatter(&count).y_desc(y).y_label_formatter(&count);
    styled(&mut mesh).draw()?;

    let diagonal = diagonal.map(|point| chart.backend_coord(&point));
    area.draw(&PathElement::new(diagonal, light(FAINT)))?;
    for (number, score) in all.scores.iter().enumerate().skip(1) {
        for (x, y) in first.rows.iter().zip(&score.rows) {
            mark(area, number, chart.backend_coord(&(effort(x), effort(y))), 0.65)?;
        }
    }
    Ok(())
}

fn axes<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(MARGIN).margin_top(area.dim_in_pixel().1 as i32 - PLOT_HEIGHT + MARGIN);
    builder.margin_right(26).x_label_area_size(52).y_label_area_size(70);
    builder
}

type Mesh<'a, 'b, 'c, X, Y> = plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'c>>;

fn styled<'m, 'a, 'b, 'c, X: Ranged, Y: Ranged>(
    mesh: &'m mut Mesh<'a, 'b, 'c, X, Y>,
) -> &'m mut Mesh<'a, 'b, 'c, X, Y> {
    mesh.axis_style(light(FAINT)).bold_line_style(light(GRID)).light_line_style(TRANSPARENT);
    mesh.label_style(text(FAINT)).axis_desc_style(text(INK))
}

/// A log scale has no place for 0.
fn effort(row: &Row) -> f64 {
    row.stats.generated.max(1) as f64
}

/// The powers of ten that every effort lies between.
fn decades<'a>(groups: impl IntoIterator<Item = &'a Group<'a>>) -> Range<f64> {
    let rows = groups.into_iter().flat_map(|group| &group.scores).flat_map(|score| &score.rows);
    let powers = rows.map(|row| effort(row).log10());
    let (low, high) = powers.fold((f64::MAX, 0.0_f64), |(l, h), next| (l.min(next), h.max(next)));
    10_f64.powf(low.floor())..10_f64.powf(high.ceil().max(low.floor() + 1.0))
}

/// Such as "100" or "10k", so that it fits beside the axis.
fn count(states: &f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (unit, letter) =
        units.into_iter().find(|unit| states.round() >= unit.0).unwrap_or((1.0, ""));
    format!("{}{letter}", states.round() / unit)
}

fn mark(area: &Area<'_>, number: usize, (x, y): Pixel, opacity: f64) -> Drawn {
    let (corners, turn, radius) = MARKERS[number % MARKERS.len()];
    let style = colour(number).mix(opacity).filled();
    let corner = |corner: u8| {
        let (sin, cos) = (TAU * (turn + f64::from(corner) / f64::from(corners))).sin_cos();
        (x + (radius * sin).round() as i32, y - (radius * cos).round() as i32)
    };
    Ok(match corners {
        0 => area.draw(&Circle::new((x, y), radius, style)),
        _ => area.draw(&Polygon::new(Vec::from_iter((0..corners).map(corner)), style)),
    }?)
}

fn clipped(name: &str) -> String {
    console::truncate_str(&printable(name), 24, "…").into_owned()
}

fn text(colour: Colour) -> TextStyle<'static> {
    // `plotters` divides a size by 1.24.
    let font = ("Arial, Helvetica, sans-serif", 1.24 * TEXT).into_font();
    font.color(&light(colour)).pos(Pos::new(HPos::Left, VPos::Center))
}

fn colour(contestant: usize) -> RGBColor {
    light(SERIES[contestant % SERIES.len()])
}

fn light([light, _]: Colour) -> RGBColor {
    let [_, red, green, blue] = light.to_be_bytes();
    RGBColor(red, green, blue)
}

/// `plotters` writes each colour as an attribute, which a style can find and override.
fn dark_style() -> String {
    let mut rules = String::new();
    for [light, dark] in [PAPER, INK, FAINT, GRID].into_iter().chain(SERIES) {
        for part in ["fill", "stroke"] {
            rules += &format!("[{part}=\"#{light:06X}\"] {{ {part}: #{dark:06X}; }}\n");
        }
    }
    format!("<style>@media (prefers-color-scheme: dark) {{\n{rules}}}</style>")
}
