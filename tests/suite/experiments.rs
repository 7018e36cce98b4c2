//! Comparing over many instances. The expected numbers are worked out by hand, or from the rows.

use std::collections::HashMap;
use std::time::Duration;

use statesearch::experiment::{Contestant, Experiment, Row, branching};
use statesearch::puzzles::graph::Graph;
use statesearch::{Limits, Model};

use crate::support::run;

/// Two 8-puzzles at each of the depths 2 and 4.
const BOARDS: &str = "1 2 3 4 5 6 0 7 8\n1 2 0 4 5 3 7 8 6\n0 2 3 1 5 6 4 7 8\n0 1 2 4 5 3 7 8 6\n";
const RACE: &str = "tiles --algo bfs,astar --heuristic manhattan,zero";

/// A row for a solution of so many moves, or for none, with made-up counters.
fn row(engine: &str, moves: Option<usize>, generated: u64, millis: u64) -> Row {
    let edges = String::from_iter((0..9).map(|at| format!("edge n{at} n{} 1\n", at + 1)));
    let goal = moves.map_or("away".into(), |moves| format!("n{moves}"));
    let graph = Graph::parse(&format!("start n0\ngoal {goal}\nedge away n0 1\n{edges}")).unwrap();
    let report = Model::new(graph).solve("bfs", &Limits::new()).unwrap();
    let mut row = Row::new(Contestant { engine: engine.into(), heuristic: None }, &report, 1);
    (row.stats.expanded, row.stats.generated) = (generated / 2, generated);
    row.stats.time = Duration::from_millis(millis);
    row
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

fn sheet(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn branching_factors_solve_their_equation() {
    let golden = (5_f64.sqrt() - 1.0) / 2.0;
    for (generated, moves, b) in
        [(14, 3, 2.0), (1110, 3, 10.0), (7, 1, 7.0), (5, 5, 1.0), (1, 2, golden), (0, 4, 0.0)]
    {
        assert_near(branching(generated, moves).unwrap(), b);
    }
    assert_near(branching(3_000_000, 3_000_000).unwrap(), 1.0);
    assert_eq!(branching(9, 0), None);
    // The textbook's.
    for (generated, moves, b) in [(128, 6, "2.01"), (1033, 10, "1.85"), (1318, 20, "1.34")] {
        assert_eq!(format!("{:.2}", branching(generated, moves).unwrap()), b);
    }
}

#[test]
fn means_cover_only_what_all_solved_and_ratios_are_geometric() {
    let mut experiment = Experiment::new();
    experiment.add(vec![row("a", Some(2), 6, 1), row("b", Some(2), 2, 8)]);
    experiment.add(vec![row("a", Some(2), 20, 100), row("b", Some(2), 12, 50)]);
    experiment.add(vec![row("a", None, 9000, 900), row("b", Some(2), 5000, 1)]);
    experiment.add(vec![row("b", Some(5), 70, 1)]);
    experiment.add(vec![row("a", None, 4, 1), row("b", None, 4, 1)]);
    experiment.add(Vec::new());

    let all = experiment.overall();
    assert_eq!((all.instances, all.solved_by_all), (6, 2));
    assert_eq!([all.scores[0].solved, all.scores[1].solved], [2, 4]);
    let [a, b] = [0, 1].map(|number| all.scores[number].means.unwrap());
    assert_eq!([a.expanded, a.generated, b.expanded, b.generated], [6.5, 13.0, 3.5, 7.0]);
    // 6 is 2 + 2², 20 is 4 + 4², 2 is 1 + 1², and 12 is 3 + 3².
    assert_near(a.branching.unwrap(), 3.0);
    assert_near(b.branching.unwrap(), 2.0);
    // The square root of 8 × ½.
    assert_near(a.time_ratio, 1.0);
    assert_near(b.time_ratio, 2.0);

    let depths = experiment.by_depth();
    let sizes = depths.iter().map(|(depth, group)| (*depth, group.instances, group.solved_by_all));
    assert_eq!(Vec::from_iter(sizes), [(2.0, 3, 2), (5.0, 1, 0)]);
    assert_eq!(depths[1].1.scores[1].means, None);
}

#[test]
fn each_informed_engine_runs_with_each_heuristic() {
    let board = BOARDS.lines().last().unwrap();
    let lines = run(&format!("{RACE} --format json"), board).json();
    let who = Vec::from_iter(
        lines.iter().map(|line| (line["algo"].as_str(), line["heuristic"].as_str())),
    );
    let astar = Some("astar");
    assert_eq!(who, [(Some("bfs"), None), (astar, Some("manhattan")), (astar, Some("zero"))]);
    for (line, name) in lines[1..].iter().zip(["manhattan", "zero"]) {
        let alone = run(&format!("tiles --algo astar --heuristic {name} --format json"), board);
        assert_eq!(line["generated"], alone.json()[0]["generated"]);
    }
    for input in [board, BOARDS] {
        let text = run(RACE, input).out;
        assert!(text.contains("astar (manhattan)") && text.contains("astar (zero)"), "{text}");
    }
}

#[test]
fn the_summary_is_the_mean_of_the_csv_rows() {
    let ran = run(&format!("{RACE} --format csv"), BOARDS);
    let rows = sheet(&ran.out);
    assert_eq!((ran.status, rows.len(), &*rows[0]["heuristic"]), (0, 12, ""));
    let number = |row: &HashMap<String, String>, name: &str| row[name].parse::<f64>().unwrap();
    for row in &rows {
        let size: f64 =
            (1..=number(row, "cost") as i32).map(|d| number(row, "branching").powi(d)).sum();
        assert!((size - number(row, "generated")).abs() < 0.01, "{row:?}");
    }
    let pair =
        Vec::from_iter(rows.iter().filter(|row| row["cost"] == "4" && row["heuristic"] == "zero"));
    let [e, g, b] = ["expanded", "generated", "branching"]
        .map(|name| (number(pair[0], name) + number(pair[1], name)) / 2.0);
    let words = Vec::from_iter(ran.err.split_whitespace()).join(" ");
    assert!(words.contains(&format!("4 astar (zero) 2/2 2 {e:.1} {g:.1} {b:.2}")), "{}", ran.err);
}

#[test]
fn a_long_comparison_prints_only_its_summary() {
    let text = run(RACE, BOARDS.repeat(25)).out;
    assert!(text.lines().count() < 20 && text.contains("100/100"), "{text}");
}

#[test]
fn csv_has_rows_for_other_questions_or_is_refused() {
    let graph = "start =a\ngoal c\nedge =a @b 1\nedge @b c 2\nedge =a c 5";
    for (option, column, cells) in [
        ("--distances", "state", &["'=a", "'@b", "c"][..]),
        ("--top 5", "cost", &["3", "5"]),
        ("--explore", "states", &["1", "2"]),
        ("--all-best", "solutions", &["1"]),
        ("--closest", "length", &["2"]),
    ] {
        let rows = sheet(&run(&format!("graph {option} --format csv"), graph).out);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row[column])), cells, "{option}");
    }
    for (options, cause) in [
        ("--check --format csv", "no rows"),
        ("--list-algos --format csv", "no rows"),
        ("--check --heuristic given,zero", "one heuristic"),
        ("--heuristic nonsense,zero", "no heuristic"),
    ] {
        let ran = run(&format!("graph {options}"), graph);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}

#[cfg(unix)]
#[test]
fn several_files_are_one_batch_and_their_names_stay_text() {
    use crate::support::{PROGRAM, finish};

    let folder = tempfile::tempdir().unwrap();
    let (odd, read) = ("=<b>&,\"x", |name| std::fs::read_to_string(folder.path().join(name)));
    for name in ["plain", odd] {
        std::fs::write(folder.path().join(name), BOARDS).unwrap();
    }
    let run = |words: &str| {
        let mut command = std::process::Command::new(PROGRAM);
        finish(command.args(format!("{RACE} {words}").split(' ')).current_dir(&folder), "")
    };
    let ran = run(&format!("plain missing {odd} --format csv"));
    let rows = sheet(&ran.out);
    let cells = |at: usize| ["file", "instance", "status"].map(|name| rows[at][name].as_str());
    assert_eq!((ran.status, rows.len()), (2, 25));
    assert_eq!([cells(11), cells(12)], [["plain", "4", "solved"], ["missing", "1", "error"]]);
    assert_eq!(cells(13), [&format!("'{odd}"), "1", "solved"]);
    assert_eq!(run(&format!("plain {odd} --format json")).json()[12]["file"], odd);
    assert!(run(&format!("plain {odd}")).out.lines().any(|line| line.starts_with(odd)));

    assert_eq!(run(&format!("plain {odd} --plot {odd}")).status, 2);
    assert_eq!(read(odd).unwrap(), BOARDS);
    // The second has one instance at each depth.
    for (select, axis) in [("1-4", "depth"), ("2-3", "states generated by bfs (log scale)")] {
        assert_eq!(run(&format!("{odd} --select {select} --plot chart.svg")).status, 0);
        let svg = read("chart.svg").unwrap();
        let chart = roxmltree::Document::parse(&svg).unwrap();
        let texts = chart.descendants().filter(|node| node.has_tag_name("text"));
        let texts = Vec::from_iter(texts.filter_map(|node| Some(node.text()?.trim())));
        for wanted in [&format!("tiles: {odd}"), axis, "astar (manhattan)", "astar (zero)"] {
            assert!(texts.contains(&wanted), "{wanted}: {texts:?}");
        }
    }
    let ran = run("plain --max-expanded 1 --plot none.svg");
    assert!(ran.status == 3 && ran.err.contains("nothing to draw") && read("none.svg").is_err());
}
