//! Work that must grow no faster than its input, at one size and at ten times that.

use std::fmt::Write;
use std::path::Path;

use statesearch::puzzles::graph::Graph;
use statesearch::{Limits, Model};

use crate::row::{Contestant, Group, Row, timed};

pub const GROUP: Group = Group { rows, prepare };

fn rows() -> Vec<Row> {
    // The answers are the cost of the last rank, and the number of states.
    let row = |work: &str, who, size: u32, answer: u32| {
        let smaller = format!("{work} {}", size / 10);
        Row::new(&format!("{work} {size}"), who, who).yardstick_on(&smaller).answer(answer.into())
    };
    vec![
        row("comb", "top-2", 300_000, 300_005),
        row("hub", "top-1000", 200_000, 1001),
        row("spokes", "check", 40_000, 40_001),
    ]
}

fn prepare(work: &str, _: &str, _: &Path) -> Contestant {
    let (shape, size) = work.split_once(' ').unwrap();
    let (size, mut text) = (size.parse::<u32>().unwrap(), String::new());
    for n in 0..size {
        match shape {
            // A long corridor with a dead end at each step, and one dearer way past its first step.
            "comb" => writeln!(text, "link c{n} c{} 1\nlink c{n} d{n} 1", n + 1),
            // As many ways of two edges, each dearer than the one before.
            "hub" => writeln!(text, "edge start m{n} 1\nedge m{n} goal {}", n + 1),
            _ => writeln!(text, "link start m{n} 1"),
        }
        .unwrap();
    }
    text += &match shape {
        "comb" => format!("edge c0 c1 6\nstart c0\ngoal c{size}"),
        "hub" => "start start\ngoal goal".into(),
        _ => "start start\ngoal m0".into(),
    };
    let model = Graph::parse(&text).unwrap().model();
    match shape {
        "comb" => top(model, 2),
        "hub" => top(model, 1000),
        _ => timed(move || model.check(&Limits::new()).unwrap().states as f64),
    }
}

fn top(model: Model<Graph>, k: usize) -> Contestant {
    timed(move || model.top(k, &Limits::new()).unwrap().solutions[k - 1].cost as f64)
}
