//! One instance, for people.

use anstyle::Style;
use comfy_table::{CellAlignment, Table, presets};

use super::board::board;
use super::{completion, duration, result};
use crate::cli::console::paint;
use crate::cli::done::{Agreement, Answer, Done, Work};
use crate::cli::task::NamedReport;
use crate::problem::cost_text;
use crate::render::text::printable;
use crate::{About, Exploration, Guarantee, Outcome};

const LINE_WIDTH: usize = 78;
const KEY_WIDTH: usize = 11;
const HISTOGRAM_ROWS: usize = 100;
const HISTOGRAM_WIDTH: u64 = 40;

pub(in crate::cli) fn text(done: &Done) -> String {
    let title = done.label.title.iter().map(|title| field("title", title));
    let about: String =
        title.chain(done.label.details.iter().map(|(key, value)| field(key, value))).collect();
    match &done.work {
        Work::Check(report) => about + &printable(&report.to_string()),
        Work::Explore(all) => about + &explorations(all),
        Work::Solve(answers) => {
            let details = match &answers[..] {
                [only] => counters(&only.report),
                _ => format!("\n{}{}", table(&comparison(done), 3), footnotes(answers)),
            };
            board(done)
                + &about
                + &done.best().map_or(String::new(), |best| outcome(done, &best.report))
                + &details
        }
    }
}

fn field(key: &str, value: &str) -> String {
    format!("{}{}\n", paint(&format!("{key:KEY_WIDTH$}"), Style::new().bold()), printable(value))
}

fn outcome(done: &Done, report: &NamedReport) -> String {
    let Some(solution) = report.solution() else {
        let why = if report.outcome == Outcome::Unsolvable {
            ": no sequence of moves reaches a goal"
        } else {
            ": it may or may not be solvable"
        };
        return field("result", &(result(report, done.cost_unit) + why));
    };
    // Moves with nothing between them make one word, which is left whole for copying.
    let (mut moves, mut column) = (String::new(), KEY_WIDTH);
    for (number, name) in solution.moves.iter().enumerate() {
        let width = done.separator.len() + name.chars().count();
        if number > 0 && !done.separator.is_empty() && column + width > LINE_WIDTH {
            moves += &format!("\n{:KEY_WIDTH$}", "");
            column = KEY_WIDTH;
        } else if number > 0 {
            moves += done.separator;
        }
        moves += name;
        column += width;
    }
    let promise = match report.guarantee {
        Guarantee::LeastCost => "the least possible",
        Guarantee::FewestMoves => "the fewest moves, not always the least cost",
        Guarantee::Bounded => "within --weight times the least",
        Guarantee::None => "may not be the least",
    };
    let stated =
        if done.agreement == Some(Agreement::Agrees) { "; it agrees with the file" } else { "" };
    field("moves", if moves.is_empty() { "none: the start is a goal" } else { &moves })
        + &field(
            "cost",
            &format!("{} ({promise}{stated})", cost_text(solution.cost, done.cost_unit)),
        )
}

fn counters(report: &NamedReport) -> String {
    let stats = report.stats;
    let heuristic =
        report.heuristic.map_or(String::new(), |name| format!(", with the {name} heuristic"));
    let mut text = field("engine", &format!("{}{heuristic}", report.engine));
    text += &field("expanded", &stats.expanded.to_string());
    text += &field("generated", &stats.generated.to_string());
    text.extend(stats.stored.map(|stored| field("stored", &stored.to_string())));
    text += &field("time", &duration(stats.time));
    text.extend(
        (!stats.setup_time.is_zero()).then(|| field("set-up", &duration(stats.setup_time))),
    );
    text
}

/// The cells of the comparison table, with its header first.
pub(in crate::cli) fn comparison(done: &Done) -> Vec<Vec<String>> {
    let Work::Solve(answers) = &done.work else { return Vec::new() };
    let or_dash = |value: Option<String>| value.unwrap_or("-".into());
    let row = |Answer { report, .. }: &Answer| {
        vec![
            report.engine.into(),
            report.guarantee.to_string(),
            if report.solution().is_some() {
                "solved".into()
            } else {
                result(report, done.cost_unit)
            },
            or_dash(report.cost().map(|cost| cost_text(cost, done.cost_unit))),
            or_dash(report.solution().map(|solution| solution.moves.len().to_string())),
            report.stats.expanded.to_string(),
            report.stats.generated.to_string(),
            or_dash(report.stats.stored.map(|stored| stored.to_string())),
            duration(report.stats.time),
        ]
    };
    let header = [
        "engine",
        "guarantee",
        "result",
        "cost",
        "moves",
        "expanded",
        "generated",
        "stored",
        "time",
    ];
    [header.map(String::from).to_vec()].into_iter().chain(answers.iter().map(row)).collect()
}

fn footnotes(answers: &[Answer]) -> String {
    let reports = || answers.iter().map(|answer| &answer.report);
    let mut notes = String::new();
    notes.extend(
        reports().find_map(|report| report.heuristic).map(|name| format!("Heuristic: {name}.\n")),
    );
    if reports().any(|report| report.engine.ends_with("bfs"))
        && !reports().all(|report| report.engine.ends_with("bfs"))
    {
        notes += "BFS stops when it generates a goal, A* and Dijkstra only when they expand one.\n";
    }
    if reports()
        .any(|report| report.guarantee == Guarantee::FewestMoves && report.solution().is_some())
    {
        notes += "fewest-moves: it found the fewest moves, which need not have the least cost.\n";
    }
    if notes.is_empty() { notes } else { format!("\n{notes}") }
}

/// Aligns the first `words` columns to the left, and the rest, which are numbers, to the right.
fn table(rows: &[Vec<String>], words: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (number, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2)).set_cell_alignment(if number < words {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let line = |(number, line): (usize, String)| {
        paint(line.trim_end(), if number == 0 { Style::new().bold() } else { Style::new() }) + "\n"
    };
    table.lines().enumerate().map(line).collect()
}

fn explorations(all: &[Exploration]) -> String {
    let mut rows =
        vec![["engine", "result", "states", "deepest", "time"].map(String::from).to_vec()];
    rows.extend(all.iter().map(|one| {
        let (end, deepest) = (completion(one), one.depths.len().saturating_sub(1));
        vec![
            one.engine.into(),
            end,
            one.states().to_string(),
            deepest.to_string(),
            duration(one.stats.time),
        ]
    }));
    let fullest = all.iter().max_by_key(|one| one.depths.len());
    fullest.map_or(String::new(), |fullest| histogram(&fullest.depths)) + "\n" + &table(&rows, 2)
}

fn histogram(depths: &[u64]) -> String {
    let per_row = depths.len().div_ceil(HISTOGRAM_ROWS).max(1);
    let sums: Vec<u64> = depths.chunks(per_row).map(|rows| rows.iter().sum()).collect();
    let peak = sums.iter().copied().max().unwrap_or(1);
    let mut rows = vec![vec!["depth".to_owned(), "states".to_owned()]];
    for (first, sum) in (0..).step_by(per_row).zip(&sums) {
        let last = (first + per_row).min(depths.len()) - 1;
        rows.push(vec![
            if first == last { first.to_string() } else { format!("{first}-{last}") },
            sum.to_string(),
        ]);
    }
    let bars = sums
        .iter()
        .map(|sum| format!("  {}", "#".repeat((sum * HISTOGRAM_WIDTH).div_ceil(peak) as usize)));
    table(&rows, 0)
        .lines()
        .zip([String::new()].into_iter().chain(bars))
        .map(|(row, bar)| format!("{row}{bar}\n"))
        .collect()
}

pub(in crate::cli) fn engine_list(engines: &[About], heuristics: &[&str]) -> String {
    let row = |cells: [&str; 4]| cells.map(String::from).to_vec();
    let mut rows = vec![row(["engine", "guarantee", "from", "notes"])];
    rows.extend(engines.iter().map(|about| {
        let notes = [
            about.is_informed.then_some("uses the heuristic"),
            about.can_explore.then_some("can --explore"),
        ];
        row([
            about.name,
            &about.guarantee.to_string(),
            about.source,
            &Vec::from_iter(notes.into_iter().flatten()).join(", "),
        ])
    }));
    format!("{}\nheuristics: {}\n", table(&rows, 4), heuristics.join(", "))
}
