//! The other questions and the cap on cost, as the program answers them.

use serde_json::json;

use crate::support::run;

/// The way through B costs 2, but its estimate hides it behind the direct way, of 5.
const HIDDEN: &str = "start A\ngoal C\nedge A B 1\nedge B C 1\nedge A C 5\nh B 10\n";

#[test]
fn a_files_estimates_are_relied_on_only_if_they_are_admissible() {
    for question in
        ["--all-best", "--top 1", "--closest", "--top 2 --max-cost 3", "--top 1 --heuristic given"]
    {
        let line = run(&format!("graph {question} --format json"), HIDDEN).json().remove(0);
        assert_eq!([&line["cost"], &line["heuristic"]], [&json!(2), &json!(null)], "{question}");
    }
    let line = run("graph --all-best --format json", HIDDEN.replace("10", "1")).json().remove(0);
    assert_eq!([&line["cost"], &line["heuristic"]], [&json!(2), &json!("given")]);
    let dead_end: &str = "start A\ngoal C\nedge A B 1\nedge B C 1\nh B inf\n";
    assert_eq!(run("graph --all-best --format judge", dead_end).out, "1\n");
}

#[test]
fn a_heuristic_that_overestimates_hides_nothing_under_a_cap() {
    // Two diagonal steps and two straight ones cost 4.83, where Manhattan distance says 6.
    for engine in ["auto", "astar", "idastar", "fast-astar", "greedy", "beam"] {
        let words =
            format!("grid --neighbors 8 --heuristic manhattan --algo {engine} --format judge");
        let within =
            |cap: &str| run(&format!("{words} --max-cost {cap}"), "S....\n.....\n....E\n").out;
        assert_eq!([within("5"), within("4.8")], ["4.82842712\n", "-1\n"], "{engine}");
    }
}

#[test]
fn a_heuristic_that_overestimates_still_says_what_is_closest() {
    let words: &str = "grid --neighbors 8 --heuristic manhattan --closest --format json";
    assert_eq!(run(words, "S..#E\n").json()[0]["closest_cost"], 2);
}

#[test]
fn a_cost_as_it_is_printed_is_a_cap_that_admits_it() {
    for (cap, answer) in [("2.82842712", "2.82842712\n"), ("2.82842711", "-1\n")] {
        let words = format!("grid --neighbors 8 --format judge --max-cost {cap}");
        assert_eq!(run(&words, "S..\n...\n..E\n").out, answer);
    }
}

#[test]
fn distances_say_where_each_state_is() {
    let last = run("grid --distances --format json", "S#\n.E\n").json()[0]["distances"][2].take();
    assert_eq!([&last["cost"], &last["row"], &last["column"]], [&json!(2), &json!(1), &json!(1)]);
    let start =
        run("tiles --distances --format json", "1 2\n0 3\n").json()[0]["distances"][0].take();
    let drawn: Vec<&str> = start["board"].as_str().unwrap().split_whitespace().collect();
    assert_eq!(drawn, ["1", "2", ".", "3"]);

    let ran = run("graph --from A --distances --max-cost 3 --format judge", "A B 3\nB C 4\n");
    assert_eq!((ran.out.as_str(), ran.status), ("2\n", 0));
}

#[test]
fn a_judge_is_given_the_ranks_that_are_certain() {
    // A chain with a way out at each link, so that the costs are 1, 2, 3 and so on.
    let links = (0..500).map(|n| format!("edge n{n} n{} 1\nedge n{n} out 1\n", n + 1));
    let chain = format!("start n0\ngoal out\n{}", String::from_iter(links));
    let ran = run("graph --top 400 --max-expanded 100 --format judge", chain);
    let certain = ran.out.lines().count() - 1;
    let costs = String::from_iter((1..=certain).map(|cost| format!("{cost}\n")));
    assert_eq!((ran.status, ran.out), (3, costs + "?\n"));
    assert!(certain > 0);
}

#[test]
fn a_blank_line_parts_the_rankings_of_a_batch() {
    // The 12 states of this puzzle lie on a ring.
    let ran = run("tiles --top 2 --format judge", "1 2\n0 3\n\n0 2\n1 3\n\n2 0\n1 3\n");
    assert_eq!(ran.out, "1\n11\n\n2\n10\n\n3\n9\n");
}
