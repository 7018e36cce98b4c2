//! A game in progress: the legal moves, and the best way on from here.

use serde_json::{Value, json};

use super::{Reply, Request, rectangles};
use crate::engines::FastAStar;
use crate::picture::Draw;
use crate::puzzles::log::Log;
use crate::puzzles::robot::Robot;
use crate::puzzles::tiles::{Layout, Tiles};
use crate::render::figure::{self, Playback, PlaybackFrame};
use crate::{Cost, Problem, solve};

pub(super) fn play(request: &Request) -> Reply {
    let text: &str = request.text("text");
    let moves = request.0["moves"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match request.text("puzzle") {
        "log" => game(&Log::parse(text)?, moves),
        "robot" => game(&Robot::parse(text)?, moves),
        "tiles" => {
            let layout: Layout = Layout::parse_all(text, None).pop().ok_or("no board")??.puzzle;
            game(&Tiles::packed(&layout).ok_or("the board is too large to play")?, moves)
        }
        other => Err(format!("{other:?} cannot be played").into()),
    }
}

/// The states that these moves pass through, with the start.
pub(super) fn follow<'a, P: Problem>(
    problem: &P,
    moves: impl Iterator<Item = &'a str>,
) -> Reply<Vec<P::State>> {
    let mut states: Vec<P::State> = problem.starts().into_iter().take(1).collect();
    for name in moves {
        let legal = legal_moves(problem, &states[states.len() - 1]);
        let made = legal.into_iter().find(|(known, _)| known == name);
        states.push(made.ok_or(format!("{name} is no legal move"))?.1);
    }
    Ok(states)
}

fn game<'a, P: Draw>(problem: &P, moves: impl Iterator<Item = &'a str>) -> Reply {
    let states: Vec<P::State> = follow(problem, moves)?;
    let now: &P::State = &states[states.len() - 1];
    let frame = |state| PlaybackFrame { pieces: problem.pieces(state), ..PlaybackFrame::default() };
    let last_move = Playback {
        frames: states[states.len().saturating_sub(2)..].iter().map(frame).collect(),
        route: states.iter().filter_map(|state| problem.spot(state)).collect(),
        ..Playback::default()
    };
    let legal = legal_moves(problem, now).into_iter();
    let mut game: Value = figure::board(&problem.scene(), &last_move);
    game["now"] = rectangles(&problem.pieces(now));
    game["isGoal"] = problem.is_goal(now).into();
    game["legal"] = legal
        .map(|(name, next)| json!({ "name": name, "pieces": rectangles(&problem.pieces(&next)) }))
        .collect();
    game["best"] = best_from(problem, &states[0])?;
    game["rest"] = best_from(problem, now)?;
    Ok(game)
}

fn legal_moves<P: Problem>(problem: &P, state: &P::State) -> Vec<(String, P::State)> {
    let mut moves: Vec<(String, P::State)> = Vec::new();
    problem.successors(state, |step, next| moves.push((step.to_string(), next)));
    moves
}

/// The moves of a best solution, or null.
fn best_from<P: Problem>(problem: &P, start: &P::State) -> Reply {
    let report = solve(&Resumed { problem, start }, &FastAStar)?;
    let names = report.solution().map(|best| best.moves.iter().map(ToString::to_string));
    Ok(names.map_or(Value::Null, Value::from_iter))
}

/// A problem with another start.
struct Resumed<'a, P: Problem> {
    problem: &'a P,
    start: &'a P::State,
}

impl<P: Problem> Problem for Resumed<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        [self.start.clone()]
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State)) {
        self.problem.successors(state, emit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn cost(&self, from: &P::State, step: &P::Move) -> Cost {
        self.problem.cost(from, step)
    }

    fn heuristic(&self, state: &P::State) -> Cost {
        self.problem.heuristic(state)
    }
}
