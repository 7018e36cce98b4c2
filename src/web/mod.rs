//! The library as the book's WebAssembly module. Each request and each answer is a JSON object.
//!
//! `docs/book/live` holds the scripts that ask. They only draw: every rule and search is here.

mod abridged;
mod host;
mod play;
mod random;
mod run;
mod step;
mod weigh;

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use serde_json::{Value, json};

use crate::catalogue::{self, Builtin};
use crate::picture::Piece;

type Reply<T = Value> = Result<T, Box<dyn Error>>;

/// Its field `ask` says what is wanted. The rest are named as the command's options are.
struct Request(Value);

impl Request {
    fn answer(&self) -> Reply {
        match self.text("ask") {
            "puzzles" => Ok(run::puzzles()),
            "offers" => run::offers(self),
            "run" => run::run(self),
            "random" => random::random(self),
            "race" => run::race(self),
            "play" => play::play(self),
            "step" => step::step(self),
            "weigh" => weigh::weigh(self),
            other => Err(format!("there is no request {other:?}").into()),
        }
    }

    /// The puzzle that it names.
    fn builtin(&self) -> Reply<Builtin> {
        let name = self.text("puzzle");
        let builtin = catalogue::all().into_iter().find(|one| one.description.name == name);
        Ok(builtin.ok_or(format!("there is no puzzle {name:?}"))?)
    }

    /// Empty if the field is missing.
    fn text(&self, name: &str) -> &str {
        self.0[name].as_str().unwrap_or_default()
    }

    /// A field as the command line would have it, if it is there.
    fn word(&self, name: &str) -> Option<String> {
        let value: &Value = self.0.get(name)?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }

    /// A number that is at least `least`, if the field is there.
    fn number<T: FromStr + PartialOrd + Display>(&self, name: &str, least: T) -> Reply<Option<T>> {
        let Some(word) = self.word(name) else { return Ok(None) };
        match word.parse() {
            Ok(number) if number >= least => Ok(Some(number)),
            _ => Err(format!("--{name}: expected a number from {least} up, not {word:?}").into()),
        }
    }
}

/// Each piece as its column, row, width and height.
fn rectangles(pieces: &[Piece]) -> Value {
    let rectangle =
        |piece: &Piece| json!([piece.corner.column, piece.corner.row, piece.width, piece.height]);
    pieces.iter().map(rectangle).collect()
}
