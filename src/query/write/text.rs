//! Text for people: the whole answer for one instance.

use std::io;

use super::layout::{aligned, cells, duration};
use super::{Output, board};
use crate::engines::Algorithm;
use crate::experiment::Contestant;
use crate::picture::Scene;
use crate::query::all_best::AllBest;
use crate::query::answer::{Ending, Records};
use crate::query::any_model::EngineList;
use crate::query::closest::Closest;
use crate::query::distances::{Distance, Distances};
use crate::query::explore::Exploration;
use crate::query::judging::Judged;
use crate::query::search::Search;
use crate::query::summary::Agreement;
use crate::query::{Answer, Label};
use crate::render::text::{Ink, printable};
use crate::{About, DEAD_END, Error, Guarantee, Stop};

const HISTOGRAM_ROWS: usize = 100;
const HISTOGRAM_WIDTH: u64 = 40;

pub(crate) fn answer(out: &mut Output<'_>, label: &Label, answer: &Answer<'_>) -> io::Result<()> {
    let scene = answer.scene.as_ref();
    match &answer.records {
        Records::Searches { searches, failed, .. } => {
            let best = Search::best(searches);
            solution(out, label, best, scene, answer.summary.agreement)?;
            if searches.len() + failed.len() == 1 {
                return counters(out, best);
            }
            writeln!(out.sink)?;
            out.table(&comparison(searches, failed), 3..usize::MAX)?;
            footnotes(out, searches)
        }
        Records::Ranking(ranks) => ranking(out, label, ranks),
        Records::Explorations(all) => explorations(out, label, all),
        Records::Check(check) => {
            out.label(label)?;
            write!(out.sink, "{}", printable(&check.text))
        }
        Records::Hardest(hardest) => write!(out.sink, "{}", printable(&hardest.text())),
        Records::Judged(judged) => judgement(out, label, judged),
        Records::Distances(all) => distances(out, label, all, scene),
    }
}

/// The board, the outcome, and what the question adds to it.
fn solution(
    out: &mut Output<'_>,
    label: &Label,
    search: &Search,
    scene: Option<&Scene>,
    agreement: Option<Agreement>,
) -> io::Result<()> {
    if let Some(closest) = &search.closest {
        writeln!(out.sink, "{}\n", printable(&closest.closest_state))?;
    } else if let Some(all_best) = &search.all_best {
        let scene = scene.filter(|_| !all_best.spots.is_empty());
        board::draw(out, scene, |canvas| board::mark_all_best(canvas, all_best))?;
    } else {
        board::draw(out, scene, |canvas| board::mark_route(canvas, &search.playback))?;
    }
    out.label(label)?;
    outcome(out, search, agreement)?;
    match (&search.closest, &search.all_best) {
        (Some(found), _) => closest(out, found, search),
        (_, Some(found)) if search.ending == Ending::Solved => all_best(out, found, scene),
        _ => Ok(()),
    }
}

/// The moves and their cost, or why there are none.
fn outcome(out: &mut Output<'_>, search: &Search, agreement: Option<Agreement>) -> io::Result<()> {
    let is_over_cap = search.ending == Ending::Stopped(Stop::MaxCost);
    if let Some(moves) = search.moves.as_ref().or(search.best_moves.as_ref())
        && !is_over_cap
    {
        out.moves(moves, search.style.separator)?;
    }
    let Some(cost) = search.cost else {
        let meaning = match search.ending {
            Ending::Unsolvable => "no sequence of moves reaches a goal",
            _ if is_over_cap => "no solution costs so little",
            _ => &gap(search).unwrap_or("it may or may not be solvable".into()),
        };
        return out.field("result", format!("{}: {meaning}", search.ending));
    };
    let promise = match (search.guarantee, search.is_profit) {
        (Guarantee::LeastCost, false) => "the least possible",
        (Guarantee::LeastCost, true) => "the greatest possible",
        (_, true) => "may not be the greatest",
        (Guarantee::FewestMoves, _) => "the fewest moves, not always the least cost",
        (Guarantee::Bounded, _) => "within --weight times the least",
        _ if is_misled(search) => "may not be the least, as the heuristic overestimates",
        (Guarantee::None, _) => "may not be the least",
    };
    let file = if agreement == Some(Agreement::Agrees) { "; it agrees with the file" } else { "" };
    out.field(search.measure(), format!("{cost} ({promise}{file})"))
}

/// Whether a search has lost its guarantee to a heuristic that overestimates.
fn is_misled(search: &Search) -> bool {
    search.guarantee == Guarantee::None
        && search.heuristic.is_some()
        && search.algorithm != Algorithm::Greedy
}

/// What a stopped search has to show, if anything.
pub(super) fn gap(search: &Search) -> Option<String> {
    let side = if search.is_profit { "most" } else { "least" };
    match (search.best_cost, search.bound.map(|bound| format!("is at {side} {bound}"))) {
        _ if search.ending == Ending::Stopped(Stop::MaxCost) => None,
        (Some(best), Some(bound)) => Some(format!("best found {best}; the optimum {bound}")),
        (Some(best), None) => Some(format!("best found {best}")),
        (None, bound) => Some(format!("none found; the optimum, if there is one, {}", bound?)),
    }
}

/// The engine, and the work that it did.
fn counters(out: &mut Output<'_>, search: &Search) -> io::Result<()> {
    let heuristic = search.heuristic.map(|name| format!(", with the {name} heuristic"));
    out.field("engine", format!("{}{}", search.algo, heuristic.unwrap_or_default()))?;
    search.because.iter().try_for_each(|reason| out.field("because", reason))?;
    out.field("expanded", search.expanded)?;
    out.field("generated", search.generated)?;
    search.stored.iter().try_for_each(|stored| out.field("stored", stored))?;
    out.field("time", duration(search.time))?;
    if !search.setup_time.is_zero() {
        out.field("set-up", duration(search.setup_time))?;
    }
    Ok(())
}

/// The cells of the comparison table, with its header first.
pub(super) fn comparison(searches: &[Search], failed: &[(Contestant, Error)]) -> Vec<Vec<String>> {
    fn or_dash(value: Option<impl ToString>) -> String {
        value.map_or("-".into(), |value| value.to_string())
    }
    let measure = searches[0].measure();
    let header = format!("engine guarantee result {measure} moves expanded generated stored time");
    let mut rows = vec![header.split(' ').map(String::from).collect()];
    for search in searches {
        let Search { name, guarantee, ending, expanded, generated, .. } = search;
        let (cost, moves) = (or_dash(search.cost), or_dash(search.moves.as_ref().map(Vec::len)));
        let (stored, time) = (or_dash(search.stored), duration(search.time));
        rows.push(cells([
            name, guarantee, ending, &cost, &moves, expanded, generated, &stored, &time,
        ]));
    }
    for (who, _) in failed {
        rows.push(
            [&who.to_string(), "-", "error", "-", "-", "-", "-", "-", "-"]
                .map(String::from)
                .to_vec(),
        );
    }
    rows
}

fn footnotes(out: &mut Output<'_>, searches: &[Search]) -> io::Result<()> {
    let mut unnamed = searches.iter().filter(|search| search.name == search.algo);
    let heuristic = unnamed.find_map(|search| search.heuristic);
    let mut notes = heuristic.map_or(String::new(), |name| format!("Heuristic: {name}.\n"));
    notes.extend(searches.iter().filter_map(|one| Some(format!("{}: {}.\n", one.name, gap(one)?))));
    if let Some(misled) = searches.iter().find(|search| is_misled(search)) {
        notes += misled.heuristic.filter(|&name| Some(name) != heuristic).unwrap_or("It");
        notes +=
            " overestimates, so the engines that use it promise nothing; --check shows where.\n";
    }
    for search in searches {
        let why = search.because.map(|why| format!("{} ran because {why}.\n", search.algo));
        notes.extend(why.filter(|why| !notes.contains(why)));
    }
    let has = |algorithm| searches.iter().any(|search| search.algorithm == algorithm);
    if has(Algorithm::Bfs)
        && [Algorithm::AStar, Algorithm::WeightedAStar, Algorithm::Dijkstra].into_iter().any(has)
    {
        notes += "BFS stops when it generates a goal, A* and Dijkstra only when they expand one.\n";
    }
    if searches.iter().any(|one| one.guarantee == Guarantee::FewestMoves && one.cost.is_some()) {
        notes += "fewest-moves: it found the fewest moves, which need not have the least cost.\n";
    }
    if notes.is_empty() { Ok(()) } else { write!(out.sink, "\n{notes}") }
}

fn closest(out: &mut Output<'_>, closest: &Closest, search: &Search) -> io::Result<()> {
    let is_cut_short = matches!(search.ending, Ending::Stopped(stop) if stop != Stop::MaxCost);
    let Closest { closest_cost: cost, closest_moves: moves, closest_estimate: h, .. } = closest;
    let estimate =
        if h.units == DEAD_END { "it is a dead end" } else { &format!("h is {h} there") };
    // After a stop, a state that was not reached may be closer.
    let when = if is_cut_short { "so far, " } else { "" };
    out.field("closest", format!("{when}the state above, for a cost of {cost}; {estimate}"))?;
    if moves.is_empty() { Ok(()) } else { out.moves(moves, search.style.separator) }
}

fn all_best(out: &mut Output<'_>, all: &AllBest, scene: Option<&Scene>) -> io::Result<()> {
    let places = match scene.and_then(|scene| scene.network.as_ref()) {
        Some(network) => {
            let names = all.spots.iter().rev().filter_map(|at| network.names.get(at.row));
            format!(": {}", Vec::from_iter(names.map(String::as_str)).join(" "))
        }
        None => all.cells_on_best.map_or(String::new(), |cells| format!(", on {cells} cells")),
    };
    out.field("solutions", all.solutions.as_deref().unwrap_or_default())?;
    out.field("on any", format!("{} states{places}", all.states_on_best.unwrap_or(0)))
}

/// The state in which the moves went wrong or ended, and their grade.
fn judgement(out: &mut Output<'_>, label: &Label, judged: &Judged) -> io::Result<()> {
    writeln!(out.sink, "{}\n", printable(&judged.state))?;
    out.label(label)?;
    if !judged.moves.is_empty() {
        out.moves(&judged.moves, judged.style.separator)?;
    }
    out.field("result", judged.result())?;
    if let Some(legal) = &judged.legal {
        out.field("legal", if legal.is_empty() { "none".into() } else { legal.join(", ") })?;
    }
    out.field(if judged.is_profit { "profit" } else { "cost" }, judged.cost)?;
    match (judged.best_cost, judged.reason) {
        (Some(best), _) => out.field("best", best),
        (None, Some(stop)) => out.field("best", format!("unknown: stopped ({stop})")),
        (None, None) => out.field("best", "none: no sequence of moves reaches a goal"),
    }
}

fn ranking(out: &mut Output<'_>, label: &Label, ranks: &[Search]) -> io::Result<()> {
    out.label(label)?;
    for search in ranks {
        if let (Some(rank), Some(moves)) = (search.rank, &search.moves) {
            out.field(&format!("rank {rank}"), search.result())?;
            out.moves(moves, search.style.separator)?;
            writeln!(out.sink)?;
        } else if ranks.len() > 1 {
            out.field("result", format!("{}: there may be more", search.ending))?;
        } else {
            outcome(out, search, None)?;
        }
    }
    out.field("expanded", ranks[0].expanded)?;
    out.field("time", duration(ranks[0].time))
}

fn explorations(out: &mut Output<'_>, label: &Label, all: &[Exploration]) -> io::Result<()> {
    out.label(label)?;
    if let Some(fullest) = all.iter().max_by_key(|one| one.depths.len()) {
        out.table(&histogram(&fullest.depths), 0..2)?;
    }
    let mut rows = vec![cells([&"engine", &"result", &"states", &"deepest", &"time"])];
    for Exploration { algo, ending, states, depths, time } in all {
        rows.push(cells([algo, ending, states, &depths.len().saturating_sub(1), &duration(*time)]));
    }
    writeln!(out.sink)?;
    out.table(&rows, 2..usize::MAX)
}

fn histogram(depths: &[u64]) -> Vec<Vec<String>> {
    let per_row = depths.len().div_ceil(HISTOGRAM_ROWS).max(1);
    let sums: Vec<u64> = depths.chunks(per_row).map(|rows| rows.iter().sum()).collect();
    let peak = sums.iter().copied().max().unwrap_or(1);
    let mut rows = vec![cells([&"depth", &"states", &""])];
    for (first, sum) in (0..).step_by(per_row).zip(&sums) {
        let last = (first + per_row).min(depths.len()) - 1;
        let range = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let bar = "#".repeat((sum * HISTOGRAM_WIDTH).div_ceil(peak) as usize);
        rows.push(cells([&range, sum, &bar]));
    }
    rows
}

/// On the board if there is one to draw them on, and otherwise as a list.
fn distances(
    out: &mut Output<'_>,
    label: &Label,
    all: &Distances<'_>,
    scene: Option<&Scene>,
) -> io::Result<()> {
    let scene = scene.filter(|_| all.has_cells());
    if !board::draw(out, scene, |canvas| board::mark_distances(canvas, all))? {
        writeln!(out.sink, "{:>10}  state", "cost")?;
        for Distance { state, cost, row, column, board } in all.rows() {
            // A packed state means nothing to a reader, so say what it looks like or where it is.
            let name = match (board, row.zip(column)) {
                (Some(board), _) => board.trim_end_matches('\n').replace('\n', " / "),
                (_, Some((row, column))) => format!("row {row}, column {column}: {state}"),
                _ => state,
            };
            writeln!(out.sink, "{cost:>10}  {}", printable(&name))?;
        }
        writeln!(out.sink)?;
    }
    out.label(label)?;
    let all = all.totals.get();
    out.field("result", all.ending)?;
    out.field("states", all.states)?;
    if let Some(more) = all.unlisted {
        out.field("unlisted", format!("{more} more were found, but printing was stopped"))?;
    }
    out.field("farthest", all.farthest)?;
    out.field("time", duration(all.time))
}

/// Each algorithm, with the ways to run it below. Then the heuristics, and the plan of `auto`.
pub(crate) fn engine_list(out: &mut Output<'_>, list: &EngineList) -> io::Result<()> {
    let row =
        |about: &About| cells([&about.name, &about.guarantee, &about.source, &about.way.summary()]);
    let mut lines = aligned(&Vec::from_iter(list.engines.iter().map(row)), 0..0).into_iter();
    for ways in list.engines.chunk_by(|a, b| a.algorithm == b.algorithm) {
        let algorithm = ways[0].algorithm;
        let name = (out.paint)(&algorithm.to_string(), Ink::Heading);
        writeln!(out.sink, "{name}: {}", algorithm.summary())?;
        lines.by_ref().take(ways.len()).try_for_each(|line| writeln!(out.sink, "  {line}"))?;
    }
    let names = |is_wanted: fn(&&About) -> bool| {
        Vec::from_iter(list.engines.iter().filter(is_wanted).map(|about| about.name)).join(", ")
    };
    writeln!(out.sink, "\nheuristics: {}", list.heuristics.join(", "))?;
    writeln!(out.sink, "engines that use one: {}", names(|about| about.is_informed))?;
    writeln!(out.sink, "engines that can --explore: {}", names(|about| about.can_explore))?;
    writeln!(out.sink, "\nthe plan of auto, the default ({}):", list.auto_guarantee())?;
    (1..).zip(&list.plan).try_for_each(|(number, step)| writeln!(out.sink, "  {number}. {step}"))
}
