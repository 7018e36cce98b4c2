//! What is compared with what.

/// An engine on a workload, against a yardstick.
pub struct Row {
    pub work: String,
    pub engine: &'static str,
    /// The yardstick, and the workload that it runs.
    pub against: (&'static str, String),
    /// The least speed-up that is aimed for.
    pub target: Option<f64>,
}

pub fn needs_data(work: &str) -> bool {
    matches!(work, "korf 100" | "brc202d" | "rushhour")
}

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |work: &str, engine, against, target: Option<f64>| {
        let yardstick_work = match work {
            "korf 100" => "korf 2",
            "eight SmallVec" | "eight u64" => "eight Vec",
            _ => work,
        };
        rows.push(Row {
            work: work.into(),
            engine,
            against: (against, yardstick_work.into()),
            target,
        });
    };
    for (side, dense_target) in [(100, 6.0), (2000, 10.0)] {
        for kind in ["open", "random", "serpentine"] {
            let (work, winds) = (format!("robot {kind} {side}"), kind == "serpentine");
            add(&work, "bfs", "hand-bfs", Some(1.0 / 1.25));
            add(&work, "astar", "hand-astar", Some(1.0 / 1.25));
            add(&work, "dense-bfs", "hand-bfs", Some(dense_target));
            add(&work, "dense-astar", "hand-astar", winds.then_some(6.0));
            add(&work, "bit-bfs", "hand-bfs", (side == 2000 && !winds).then_some(25.0));
        }
    }
    add("robot serpentine 2000", "par-bfs", "hand-bfs", None);
    for engine in ["bfs", "fast-bfs", "dense-bfs", "bit-bfs"] {
        add("robot random 1000", engine, "hand-bfs", None);
    }
    for work in ["robot sample 5", "log sample 5"] {
        add(work, "auto", "bfs", Some(0.5));
        add(work, "auto", "hand-bfs", Some(0.5));
    }
    add("eight SmallVec", "bfs", "bfs", None);
    for engine in ["bfs", "fast-bfs", "dense-bfs", "astar", "fast-idastar"] {
        add("eight u64", engine, "bfs", None);
    }
    add("korf 2", "fast-astar", "hand-astar", Some(6.0));
    add("korf 2", "fast-idastar", "hand-idastar", Some(5.0));
    add("korf 2", "fast-idastar+linear-conflict", "hand-idastar", None);
    add("korf 2", "fast-idastar+pdb", "hand-idastar", None);
    add("korf 100", "auto", "hand-astar", Some(1.0));
    add("hanoi 12", "dense-bfs", "hand-bfs_reach", Some(25.0));
    add("hanoi 12", "fast-bfs", "hand-bfs_reach", Some(3.0));
    add("hanoi 12", "par-bfs", "fast-bfs", Some(1.5));
    add("brc202d", "jps", "hand-astar", Some(40.0));
    add("brc202d", "dense-astar", "hand-astar", Some(2.0));
    add("rushhour", "auto", "hand-bfs", Some(1.0));
    rows
}
