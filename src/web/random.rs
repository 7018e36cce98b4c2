//! One random instance, as `--generate 1 --solvable` prints it.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Reply, Request};
use crate::Limits;
use crate::generate::{self, Generator, Layout};

const TIMEOUT: Duration = Duration::from_secs(10);

/// What a form needs to know of a generator.
pub(super) fn describe(generator: &Generator) -> Value {
    json!({ "size": generator.usual_size, "density": generator.usual_density })
}

pub(super) fn random(request: &Request) -> Reply {
    let generator =
        request.builtin()?.description.generator.ok_or("this puzzle has no generator")?;
    let wanted = generate::Request {
        count: 1,
        seed: request.number("seed", 0)?.unwrap_or(0),
        size: request.number("size", 1)?.map(|side| (side, side)),
        density: request.number("density", 0.0)?,
        layout: (request.text("layout") == "winding").then_some(Layout::Winding),
        solvable: true,
        depths: Vec::from_iter(request.number("depth", 0)?),
    };
    Ok(generator.generate(&wanted, &Limits::new().timeout(TIMEOUT))?.concat().into())
}
