//! The chart of `--plot`. Each contestant has a shape and a label, so colour is never needed.

use std::error::Error;
use std::f64::consts::TAU;
use std::ops::Range;

use indicatif::HumanCount;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::experiment::{Experiment, Group, Row};
use crate::query::write::scores::{by_shared_depth, rounded};
use crate::render::figure::escape;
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

/// Where the axes end and the labels begin.
const RIGHT: i32 = 640;
const TOP: i32 = 76;
const LINE: i32 = 20;

/// Effort against depth or, where depth does not group the instances, against the first contestant.
pub(super) fn svg(experiment: &Experiment, title: &str) -> Drawn<String> {
    let (all, contestants) = (experiment.overall(), experiment.contestants());
    if all.solved_by_all == 0 {
        return Err("no instance was solved by every engine, so there is nothing to draw".into());
    }
    let longest = contestants.iter().map(|one| one.to_string().chars().count()).max();
    let width = RIGHT + 60 + 8 * longest.unwrap_or(0).max(12) as i32;
    let height = (TOP + LINE * (contestants.len() as i32 + 4)).max(500);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        let area = area.into_drawing_area();
        area.fill(&light(PAPER))?;
        let shared = by_shared_depth(experiment).filter(|depths| depths.len() > 1);
        let meaning = match shared.or((contestants.len() == 1).then(|| experiment.by_depth())) {
            Some(depths) => against_depth(&area, &depths)?,
            None => against_the_first(&area, &all)?,
        };
        let (counted, instances) = (all.solved_by_all, all.instances);
        let caption = format!("{meaning} Solved by all: {counted} of {instances}.");
        area.draw_text(&clipped(title), &text(22, INK), (20, 26))?;
        area.draw_text(&caption, &text(16, FAINT), (20, 50))?;
        area.present()?;
    }
    let head = format!(" role=\"img\">\n<title>{}</title>\n{}", escape(title), dark_style());
    Ok(svg.replacen('>', &head, 1))
}

/// Draws a line for each contestant, and says how to read them.
fn against_depth(area: &Area<'_>, depths: &[(f64, Group<'_>)]) -> Drawn<&'static str> {
    let depths = Vec::from_iter(depths.iter().filter(|(_, group)| group.solved_by_all > 0));
    let (first, last) = (depths[0].0, depths[depths.len() - 1].0);
    let room = if first == last { 1.0 } else { (last - first) / 30.0 };
    let efforts = decades(depths.iter().map(|(_, group)| group));
    let mut chart =
        axes(area).build_cartesian_2d(first - room..last + room, efforts.log_scale())?;
    let ticks = (last - first + 1.0).clamp(3.0, 12.0) as usize;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("depth").x_labels(ticks).x_label_formatter(&|depth| rounded(*depth));
    mesh.y_desc("states generated (log scale)").y_label_formatter(&count);
    styled(&mut mesh).draw()?;

    let mut ends = Vec::new();
    for (number, score) in depths[0].1.scores.iter().enumerate() {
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
        ends.push((line[line.len() - 1], number, score.contestant.to_string()));
    }
    // Each label is level with the end of its line, unless that would cover the one above or
    // leave no room for those below.
    ends.sort();
    let (mut y, bottom) = (0, area.dim_in_pixel().1 as i32 - LINE);
    for (place, (end, number, name)) in ends.iter().enumerate() {
        y = end.1.min(bottom - LINE * (ends.len() - place) as i32).max(y + LINE);
        area.draw(&PathElement::new([*end, (RIGHT + 12, y)], colour(*number).mix(0.4)))?;
        area.draw_text(&printable(name), &text(17, INK), (RIGHT + 16, y))?;
    }
    Ok("Lines are means, and bands run from the least to the most.")
}

/// Draws a point for each instance and each contestant but the first, and says how to read them.
fn against_the_first(area: &Area<'_>, all: &Group<'_>) -> Drawn<&'static str> {
    let (first, range) = (&all.scores[0], decades([all]));
    let diagonal = [(range.start, range.start), (range.end, range.end)];
    let mut chart = axes(area).build_cartesian_2d(range.clone().log_scale(), range.log_scale())?;
    let [x, y] = [first.contestant.to_string(), "the others".to_owned()];
    let y = if all.scores.len() == 2 { all.scores[1].contestant.to_string() } else { y };
    let [x, y] = [x, y].map(|who| printable(&format!("states generated by {who} (log scale)")));
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x).x_label_formatter(&count).y_desc(y).y_label_formatter(&count);
    styled(&mut mesh).draw()?;

    let diagonal = diagonal.map(|point| chart.backend_coord(&point));
    area.draw(&PathElement::new(diagonal, light(FAINT)))?;
    area.draw_text("equal effort", &text(16, FAINT), (RIGHT + 8, diagonal[1].1))?;
    for (number, score) in all.scores.iter().enumerate().skip(1) {
        for (x, y) in first.rows.iter().zip(&score.rows) {
            mark(area, number, chart.backend_coord(&(effort(x), effort(y))), 0.65)?;
        }
        let (name, y) =
            (printable(&score.contestant.to_string()), TOP + LINE * (number as i32 + 1));
        mark(area, number, (RIGHT + 20, y), 1.0)?;
        area.draw_text(&name, &text(17, INK), (RIGHT + 33, y))?;
    }
    Ok("A point is an instance, and below the line is less effort.")
}

fn axes<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(TOP).margin_right(area.dim_in_pixel().0 as i32 - RIGHT);
    builder.margin_left(14).margin_bottom(12).x_label_area_size(48).y_label_area_size(100);
    builder
}

type Mesh<'a, 'b, 'c, X, Y> = plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'c>>;

fn styled<'m, 'a, 'b, 'c, X: Ranged, Y: Ranged>(
    mesh: &'m mut Mesh<'a, 'b, 'c, X, Y>,
) -> &'m mut Mesh<'a, 'b, 'c, X, Y> {
    mesh.axis_style(light(FAINT)).bold_line_style(light(GRID)).light_line_style(TRANSPARENT);
    mesh.label_style(text(16, FAINT)).axis_desc_style(text(17, INK))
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

fn count(states: &f64) -> String {
    HumanCount(states.round() as u64).to_string()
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

fn clipped(title: &str) -> String {
    console::truncate_str(&printable(title), 70, "…").into_owned()
}

fn text(size: i32, colour: Colour) -> TextStyle<'static> {
    let font = ("sans-serif", size).into_font();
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
