//! A game in progress: the legal moves, and the best way on from here.

use serde_json::{Value, json};

use super::{Reply, Request, rectangles};
use crate::engines::FastAStar;
use crate::picture::Draw;
use crate::problem::{cheapest_move, moves};
use crate::puzzles::log::Log;
use crate::puzzles::robot::Robot;
use crate::puzzles::tiles::{Layout, Tiles};
use crate::render::figure::{self, Playback, PlaybackFrame};
use crate::{Problem, Puzzle, solve};

pub(super) fn play(request: &Request) -> Reply {
    let text: &str = request.text("text");
    let names = request.0["moves"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match request.text("puzzle") {
        "log" => game(&Log::parse(text)?, names),
        "robot" => game(&Robot::parse(text)?, names),
        "tiles" => {
            let layout: Layout = Layout::parse_all(text, None).pop().ok_or("no board")??.puzzle;
            game(&Tiles::packed(&layout).ok_or("the board is too large to play")?, names)
        }
        other => Err(format!("{other:?} cannot be played").into()),
    }
}

/// The states that these moves pass through, with the start.
pub(super) fn follow<'a, P: Problem>(
    problem: &P,
    names: impl Iterator<Item = &'a str>,
) -> Reply<Vec<P::State>> {
    let mut states: Vec<P::State> = problem.starts().into_iter().take(1).collect();
    for name in names {
        let legal = moves(problem, &states[states.len() - 1]);
        let made = legal.into_iter().find(|played| played.step.to_string() == name);
        states.push(made.ok_or(format!("{name} is no legal move"))?.next);
    }
    Ok(states)
}

fn game<'a, P: Draw>(problem: &P, names: impl Iterator<Item = &'a str>) -> Reply {
    let states: Vec<P::State> = follow(problem, names)?;
    let now: &P::State = &states[states.len() - 1];
    let frame = |state| PlaybackFrame { pieces: problem.pieces(state), ..PlaybackFrame::default() };
    let last_move = Playback {
        frames: states[states.len().saturating_sub(2)..].iter().map(frame).collect(),
        route: states.iter().filter_map(|state| problem.spot(state)).collect(),
        ..Playback::default()
    };
    let mut game: Value = figure::board(&problem.scene(), &last_move);
    game["now"] = rectangles(&problem.pieces(now));
    game["isGoal"] = problem.is_goal(now).into();
    game["legal"] = moves(problem, now)
        .iter()
        .map(|played| {
            let pieces = rectangles(&problem.pieces(&played.next));
            json!({ "name": played.step.to_string(), "pieces": pieces })
        })
        .collect();
    game["best"] = best_from(problem, &states[0])?;
    game["rest"] = best_from(problem, now)?;
    Ok(game)
}

/// The moves of a best solution from `start`, or null.
fn best_from<P: Problem>(problem: &P, start: &P::State) -> Reply {
    let successors = |state: &P::State| {
        moves(problem, state).into_iter().map(|played| (played.next, played.cost))
    };
    let puzzle = Puzzle::weighted(start.clone(), successors, |state| problem.is_goal(state))
        .heuristic(|state| problem.heuristic(state));
    let report = solve(&puzzle, &FastAStar)?;
    let name =
        |pair: &[P::State]| Some(cheapest_move(problem, &pair[0], &pair[1])?.step.to_string());
    Ok(report.solution().map_or(Value::Null, |best| best.states.windows(2).map(name).collect()))
}
