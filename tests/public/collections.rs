//! The public collections of the built-in puzzles and the judges.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::plain::{Rows, pieces, sliding};
use crate::support::{PROGRAM, Ran, examples, finish, run};

pub fn data(file: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("STATESEARCH_DATA").expect("STATESEARCH_DATA to name the data folder"),
    )
    .join(file)
}

/// The rows of a table, without its header.
pub fn table(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(file)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn on(file: &str, words: &str) -> Ran {
    finish(
        Command::new(PROGRAM).args(words.split(' ')).args(["--format", "json"]).arg(data(file)),
        "",
    )
}

fn costs(lines: &[Value]) -> Vec<String> {
    lines
        .iter()
        .map(|line| {
            if line["status"] == "unsolvable" {
                "unsolvable".into()
            } else {
                line["cost"].to_string()
            }
        })
        .collect()
}

fn column(rows: &[Vec<String>], number: usize) -> Vec<String> {
    rows.iter().map(|row| row[number].clone()).collect()
}

fn moves(line: &Value) -> Vec<String> {
    serde_json::from_value(line["moves"].clone()).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn judges() {
    for puzzle in ["robot", "log", "snake", "bloxorz"] {
        for row in table(&format!("{puzzle}/answers.tsv")) {
            for engine in ["auto", "bfs", "astar", "all"] {
                let mut command = Command::new(examples().join(puzzle));
                command.args(["--format", "judge", "--max-expanded", "200000", "--algo", engine]);
                let ran = finish(command.arg(data(puzzle).join(&row[0])), "");
                assert_eq!(
                    (ran.status, ran.out.trim()),
                    (0, &*row[1]),
                    "{puzzle} {} by {engine}",
                    row[0]
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn tiles() {
    assert_eq!(
        costs(&on("tiles/korf100.txt", "tiles").json()),
        column(&table("tiles/korf100-answers.tsv"), 1)
    );
    for row in table("tiles/princeton/answers.tsv").iter().filter(|row| row[1] != "80") {
        assert_eq!(
            costs(&on(&format!("tiles/princeton/{}", row[0]), "tiles").json()),
            row[1..],
            "{}",
            row[0]
        );
    }
    for (shape, goal) in [("3x3", "0 1 2\n3 4 5\n6 7 8"), ("5x2", "0 1 2 3 4\n5 6 7 8 9")] {
        for line in
            run("tiles --explore --algo all,disk-bfs --timeout 600 --format json", goal).json()
        {
            assert_eq!(
                line["depths"].to_string(),
                format!("[{}]", column(&table(&format!("tiles/depths-{shape}.tsv")), 1).join(","))
            );
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn hanoi() {
    for row in &table("hanoi/frame-stewart.tsv")[..=14] {
        assert_eq!(
            run(&format!("hanoi --pegs 4 --discs {} --format judge", row[0]), "").out.trim(),
            row[1]
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn grids() {
    for map in ["arena", "den520d", "brc202d", "Berlin_0_256", "random512-10-0", "maze512-1-0"] {
        let file = format!("grid/{map}.map.scen");
        let text = std::fs::read_to_string(data(&file)).unwrap();
        let lengths: Vec<f64> =
            text.lines().filter_map(|line| line.split_whitespace().nth(8)?.parse().ok()).collect();
        for engine in
            ["jps", "dense-astar", "astar"].iter().take(if map.contains("512") { 1 } else { 3 })
        {
            let ran = finish(
                Command::new(PROGRAM)
                    .args(["grid", "--format", "judge", "--algo", engine])
                    .arg(data(&file)),
                "",
            );
            assert_eq!((ran.status, ran.out.lines().count()), (0, lengths.len()));
            assert!(
                ran.out.lines().zip(&lengths).all(|(found, length)| (found
                    .parse::<f64>()
                    .unwrap()
                    - length)
                    .abs()
                    <= 0.01),
                "{map}"
            );
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn rush_hour() {
    let file = "rushhour/database-sample.txt";
    let text = std::fs::read_to_string(data(file)).unwrap();
    let stated = |field| {
        Vec::from_iter(
            text.lines().map(|line| line.split(' ').nth(field).unwrap().parse::<u64>().ok()),
        )
    };
    assert_eq!(stated(0).len(), 2009);
    for (words, key, field) in [
        ("rushhour", "cost", 0),
        ("rushhour --algo astar", "cost", 0),
        ("rushhour --explore", "states", 2),
    ] {
        assert_eq!(
            Vec::from_iter(on(file, words).json().iter().map(|line| line[key].as_u64())),
            stated(field)
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn klotski() {
    let (file, layouts) = ("klotski/layouts.tsv", table("klotski/layouts.tsv"));
    for words in ["klotski", "klotski --algo astar"] {
        let lines = on(file, words).json();
        assert_eq!(costs(&lines), column(&layouts, 2));
        for (line, layout) in
            lines.iter().zip(&layouts).filter(|(line, _)| line["status"] == "solved")
        {
            let rows: Rows = layout[1].as_bytes().chunks(4).map(<[u8]>::to_vec).collect();
            assert!(sliding::klotski_is_solved_by(&rows, &moves(line)), "{}", layout[0]);
        }
    }
    assert_eq!(on(file, "klotski --select 1 --metric steps").json()[0]["cost"], 116);
    assert_eq!(on(file, "klotski --select 1 --explore").json()[0]["states"], 25_955);
}

/// The limit is on expansions, so that the result does not depend on the machine.
#[test]
#[ignore = "needs the public data"]
fn microban() {
    let (file, answers) = ("sokoban/Microban_155.xsb", table("sokoban/microban-answers.tsv"));
    let text = std::fs::read_to_string(data(file)).unwrap();
    let lines: Vec<_> = text.lines().collect();
    let is_row = |line: &str| line.trim_start().starts_with('#');
    let levels = lines.chunk_by(|a, b| is_row(a) == is_row(b)).filter(|lines| is_row(lines[0]));
    let levels: Vec<Rows> =
        levels.map(|lines| lines.iter().map(|line| line.as_bytes().to_vec()).collect()).collect();
    for (metric, field, at_least) in [("pushes", 1, 150), ("moves", 2, 61)] {
        let published = Vec::from_iter(answers.iter().filter(|row| row[field] != "-"));
        let select = Vec::from_iter(published.iter().map(|row| &*row[0])).join(",");
        let results = on(
            file,
            &format!("sokoban --metric {metric} --max-expanded 2500000 --select {select}"),
        )
        .json();
        let solved = Vec::from_iter(
            results.iter().zip(published).filter(|(line, _)| line["status"] != "stopped"),
        );
        assert!(solved.len() >= at_least, "{} by {metric}", solved.len());
        for (line, row) in solved {
            assert_eq!(line["cost"].to_string(), row[field], "level {}", row[0]);
            assert!(pieces::lurd_solves(
                &levels[row[0].parse::<usize>().unwrap() - 1],
                &moves(line).concat()
            ));
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn sokoban_collections() {
    for (name, levels) in [("SokEvo", 107), ("BoxWorld", 100), ("XSokoban", 90)] {
        let ran =
            on(&format!("sokoban/collections/{name}_{levels}.xsb"), "sokoban --max-expanded 300");
        assert_eq!((ran.status, ran.json().len()), (3, levels), "{}", ran.err);
        assert!(ran.json().iter().all(|line| line["status"] != "unsolvable"));
    }
}
