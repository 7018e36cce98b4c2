//! Visiting every state, with the layers in memory, on disk and on two processes.

use std::path::Path;

use statesearch::puzzles::hanoi::Hanoi;
use statesearch::puzzles::tiles::{Layout, Tiles};
use statesearch::{Limits, Model, PatternCache, Problem};

use crate::row::{Contestant, Group, Row, timed};

pub const GROUP: Group = Group { rows, prepare };

/// Half of the 12! ways to lay out the board can be reached.
const BOARDS: f64 = 239_500_800.0;

fn rows() -> Vec<Row> {
    let tiles = |work, engine| {
        Row::new(work, engine, "hand-bfs_reach").yardstick_on("hanoi 12").answer(BOARDS)
    };
    vec![
        tiles("all tiles 3x4", "auto"),
        tiles("all tiles 3x4 in 128M", "disk-bfs"),
        Row::new("three pegs 15", "par-bfs", "fast-bfs"),
        #[cfg(feature = "cluster")]
        Row::new("hanoi 12 on two processes", "cluster-bfs", "par-bfs").yardstick_on("hanoi 12"),
    ]
}

fn prepare(work: &str, who: &str, _: &Path) -> Contestant {
    let limits = Limits::new().threads(2);
    let tiles = || {
        let mut boards = Layout::parse_all("1 2 3 4\n5 6 7 8\n9 10 11 0", None);
        Tiles::packed(&boards.remove(0).unwrap().puzzle).unwrap().model(&PatternCache::new(), 1)
    };
    match work {
        "all tiles 3x4" => exploring(tiles(), who, limits),
        "all tiles 3x4 in 128M" => exploring(tiles(), who, limits.max_memory(128 << 20)),
        #[cfg(feature = "cluster")]
        "hanoi 12 on two processes" => two_processes(work, who),
        _ => exploring(Hanoi::new(15, 3).unwrap().model(), who, limits),
    }
}

fn exploring<P: Problem + 'static>(model: Model<P>, who: &str, limits: Limits) -> Contestant {
    let who: String = who.to_owned();
    timed(move || model.explore(&who, &limits).unwrap().states() as f64)
}

/// This program starts itself again as process 1. Each has one thread, and the time includes their
/// meeting. The peak is that of process 0.
#[cfg(feature = "cluster")]
fn two_processes(work: &str, who: &str) -> Contestant {
    use std::net::TcpListener;
    use std::process::{Command, Stdio};

    let process = |hosts: &str, number: usize| {
        let limits =
            Limits::new().threads(1).hosts(statesearch::Hosts::parse(hosts, number).unwrap());
        exploring(Hanoi::new(12, 4).unwrap().model(), who, limits)
    };
    if let Ok(hosts) = std::env::var("BENCH_HOSTS") {
        return process(&hosts, 1);
    }
    let free = [0; 2].map(|_| TcpListener::bind("127.0.0.1:0").unwrap());
    let hosts: String = free.map(|port| format!("{}\n", port.local_addr().unwrap())).concat();
    let (first, arguments) = (process(&hosts, 0), ["--one", work, who].map(String::from));
    Box::new(move || {
        let mut second = Command::new(std::env::current_exe().unwrap());
        second.args(&arguments).env("BENCH_HOSTS", &hosts).stdout(Stdio::null());
        let (mut second, result) = (second.spawn().unwrap(), first());
        assert!(second.wait().unwrap().success());
        result
    })
}
