//! A game in progress: the legal moves, and the best way on from here.

use serde_json::{Value, json};

use super::{Reply, Request, rectangles};
use crate::game::{AnyGame, Game};
use crate::picture::Draw;
use crate::problem::moves;
use crate::puzzles::log::Log;
use crate::puzzles::robot::Robot;
use crate::puzzles::tiles::{Layout, Tiles};
use crate::render::figure::{self, Playback, PlaybackFrame};
use crate::{Limits, Model, Problem};

pub(super) fn play(request: &Request) -> Reply {
    let text: &str = request.text("text");
    let names = request.0["moves"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match request.text("puzzle") {
        "log" => game(Log::parse(text)?, names),
        "robot" => game(Robot::parse(text)?, names),
        "tiles" => {
            let layout: Layout = Layout::parse_all(text, None).pop().ok_or("no board")??.puzzle;
            game(Tiles::packed(&layout).ok_or("the board is too large to play")?, names)
        }
        other => Err(format!("{other:?} cannot be played").into()),
    }
}

/// The states that these moves pass through, with the start.
pub(super) fn follow<'a, P: Problem>(
    model: &Model<P>,
    names: impl Iterator<Item = &'a str>,
) -> Reply<Vec<P::State>> {
    let mut game = Game::new(model)?;
    for name in names {
        let made = game.legal().into_iter().find(|one| one.name == name);
        game.play(made.ok_or(format!("{name} is no legal move"))?);
    }
    Ok(game.states().to_vec())
}

fn game<'a, P: Draw>(problem: P, names: impl Iterator<Item = &'a str>) -> Reply {
    let model = &Model::new(problem);
    let (problem, states) = (model.problem(), follow(model, names)?);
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
    game["best"] = best_from(model, &states[0])?;
    game["rest"] = best_from(model, now)?;
    Ok(game)
}

/// The moves of a best solution from `start`, or null.
fn best_from<P: Problem>(model: &Model<P>, start: &P::State) -> Reply {
    let best = model.onward(start, &Limits::new())??;
    Ok(best.map_or(Value::Null, |best| best.moves.iter().map(ToString::to_string).collect()))
}
