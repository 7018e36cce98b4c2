//! A search paused after so many expansions, with all that it knows.

use serde_json::{Value, json};

use super::{Reply, Request, rectangles};
use crate::engines::Algorithm;
use crate::picture::{Draw, Piece, Scene};
use crate::problem::cost_text;
use crate::puzzles::graph::Graph;
use crate::puzzles::log::Log;
use crate::puzzles::robot::Robot;
use crate::render::figure::{self, Playback};
use crate::{About, Cost, Limits, Outcome, Search, Stepper, Visit};

pub(super) fn step(request: &Request) -> Reply {
    let text: &str = request.text("text");
    let algorithm = About::named(request.text("engine")).ok_or("no such engine")?.algorithm;
    let steps: u64 = request.number("steps", 0)?.unwrap_or(0);
    match request.text("puzzle") {
        "log" => paused(&Log::parse(text)?, algorithm, steps),
        "robot" => paused(&Robot::parse(text)?, algorithm, steps),
        "graph" => paused(&Graph::parse(text)?, algorithm, steps),
        other => Err(format!("{other:?} cannot be stepped").into()),
    }
}

/// Each request begins again. The boards are small, and stepping back then needs nothing more.
fn paused<P: Draw>(problem: &P, algorithm: Algorithm, steps: u64) -> Reply {
    let run = |expansions: u64| {
        let mut stepper =
            if algorithm == Algorithm::Bfs { Stepper::bfs() } else { Stepper::astar() };
        let mut search = Search::new(problem).limits(&Limits::new().max_expanded(expansions));
        if algorithm == Algorithm::Dijkstra {
            search = search.heuristic(&|_| 0);
        }
        search.resume(&mut stepper).map(|report| (report, stepper))
    };
    let (report, stepper) = run(steps)?;
    let scene: Scene = problem.scene();
    let text = |cost: Cost| cost_text(cost, problem.cost_unit());
    let describe = |visit: &Visit<P::State>| {
        let (at, pieces) = (problem.spot(&visit.state)?, problem.pieces(&visit.state));
        let name: String = match &scene.network {
            Some(network) => network.names[at.row].clone(),
            None => format!("r{} c{} {}", at.row + 1, at.column + 1, orientation(pieces.first()?)),
        };
        Some(json!({
            "name": name,
            "spot": [at.column, at.row],
            "pieces": rectangles(&pieces),
            "g": text(visit.g),
            "h": text(visit.h),
            "f": text(visit.g.saturating_add(visit.h)),
        }))
    };

    let path = report.solution().into_iter().flat_map(|solution| &solution.states);
    let route = path.filter_map(|state| problem.spot(state)).collect();
    let mut reply: Value = figure::board(&scene, &Playback { route, ..Playback::default() });
    let closed = stepper.visits().iter().filter(|visit| visit.is_closed);
    reply["expanded"] = closed.filter_map(describe).collect();
    reply["frontier"] = stepper.frontier().into_iter().filter_map(describe).collect();
    reply["total"] = run(u64::MAX)?.0.stats.expanded.into();
    reply["result"] = match &report.outcome {
        Outcome::Solved(found) => {
            format!("The next is a goal, at cost {}.", text(found.cost)).into()
        }
        Outcome::Unsolvable => "There is no solution.".into(),
        Outcome::Stopped(_) => Value::Null,
    };
    Ok(reply)
}

fn orientation(piece: &Piece) -> &'static str {
    if piece.width > piece.height { "horizontal" } else { "vertical" }
}
