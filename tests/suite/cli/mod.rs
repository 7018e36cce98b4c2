//! The program, as a user or a script meets it.

mod legibility;
mod pictures;
mod playing;
#[cfg(target_os = "linux")]
mod process;
mod questions;
#[cfg(target_os = "linux")]
mod safety;
#[cfg(target_os = "linux")]
mod session;
#[cfg(target_os = "linux")]
mod terminal;

use serde_json::json;

use crate::support::{PUZZLES, run};

const ROBOT: &str = "00011\n00010\n01011\n11001\n00000\n";
const OVERESTIMATE: &str = "start p\ngoal q\nedge p q 11\nedge p r 1\nedge r q 6\nh p 36\nh r 16\n";

#[test]
fn every_sample_is_solved_by_bfs_and_astar_and_passes_the_check() {
    for puzzle in PUZZLES {
        let ran = run(&format!("{puzzle} --algo bfs,astar,auto --format json"), "");
        assert_eq!(ran.status, 0, "{puzzle}: {}", ran.err);
        assert!(ran.json().iter().all(|line| line["status"] == "solved") && ran.json().len() == 3);
        assert_eq!(ran.err.contains("built-in sample"), puzzle != "hanoi");
        assert_eq!(
            run(&format!("{puzzle} --check --format json"), "").json()[0]["status"],
            "passed",
            "{puzzle}"
        );
        assert!(run(&format!("{puzzle} --help"), "").out.contains("Exit status"));
        let list = run(&format!("{puzzle} --list-algos"), "").out;
        assert!(
            list.contains("pathfinding")
                && list.contains("zero")
                && list.contains("manhattan") != ["graph", "hanoi"].contains(&puzzle)
        );
    }
}

#[test]
fn the_json_fields_are_as_documented() {
    let mut line =
        run("log --algo astar --format json", "111111\n1110E0\nBBB0E0\n1110E0\n111111\n111111")
            .json()
            .remove(0);
    for counter in ["expanded", "generated", "seconds"] {
        assert!(line[counter].take().as_f64().unwrap() > 0.0);
    }
    let expected = json!({"instance": "1", "algo": "astar", "status": "solved", "cost": 4, "moves": ["R", "R", "R", "T"],
        "guarantee": "least-cost", "expanded": null, "generated": null, "stored": null, "seconds": null, "setup_seconds": 0.0, "heuristic": "manhattan"});
    assert_eq!(line, expected);
    let stopped = run("robot --max-expanded 1 --format json", ROBOT).json().remove(0);
    assert_eq!(
        [&stopped["status"], &stopped["reason"], &stopped["cost"], &stopped["moves"]],
        [&json!("stopped"), &json!("max-expanded"), &json!(null), &json!(null)]
    );
    assert_eq!(
        run("hanoi --discs 2 --explore --format json", "").json()[0]["depths"],
        json!([1, 2, 2, 4])
    );
    let diagonal =
        run("grid --neighbors 8 --format json", "S.\n.E").json()[0]["cost"].as_f64().unwrap();
    assert!((diagonal - 2_f64.sqrt()).abs() < 1e-9);
    let finding = run("graph --check --format json", OVERESTIMATE).json()[0]["findings"][0].take();
    assert_eq!(
        [&finding["law"], &finding["state"], &finding["found"], &finding["limit"]],
        [&json!("admissible"), &json!("p"), &json!(36), &json!(7)]
    );
}

#[test]
fn exit_statuses_and_what_goes_where() {
    let parks = "01 ooooooooooooAAoooooooooooooooooooooo 5\nnonsense\n09 ooooooooooooAAoooooooooooooooooooooo 5\n";
    let dearer =
        "00 ooooooooooooooooAAoooooooooooooooooo 5\n01 ooooooooooooAAoooooooooooooooooooooo 5\n";
    let reopening = "start A\ngoal D\nedge A B 3\nedge B C 3\nedge C D 3\nedge A C 8\nedge A D 10\nh A 9\nh B 6";
    for (words, input, status, out, err) in [
        ("robot --format judge", ROBOT, 0, "7\n", ""),
        ("robot --format judge -", "00\n11", 0, "-1\n", ""),
        ("log --format judge", "BBB\n111\nEEE", 0, "0\n", ""),
        ("robot", "00\n11", 1, "unsolvable", ""),
        ("robot", ROBOT, 0, "S S * # #", ""),
        ("tiles --algo iddfs", "2 1 3\n4 5 6\n7 8 0", 1, "blank-last", "parity"),
        ("robot --format judge", "", 2, "", "standard input: line 1: there is no board"),
        ("robot", "00\n0\0", 2, "", "line 2: this is a binary file"),
        ("robot no-such-file", "", 2, "", "no-such-file: cannot be read"),
        ("robot --algo jps", ROBOT, 2, "", "jps needs a grid with eight neighbours"),
        ("robot --algo quick", ROBOT, 2, "", "on offer: auto, bfs, "),
        ("robot --algo astar --explore", ROBOT, 2, "", "astar cannot explore"),
        ("robot --heuristic pdb", ROBOT, 2, "", "on offer: manhattan, zero"),
        ("robot --timeout -1", ROBOT, 2, "", "seconds"),
        ("robot --select 2", ROBOT, 2, "", "the last is 1"),
        ("hanoi --discs 33", "", 2, "", "the most is 32"),
        ("klotski --metric pushes", "", 2, "", "--metric: invalid value"),
        ("graph", "start a\ngoal c\nedge a b 18446744073709551610\nedge b c 9", 2, "", "overflow"),
        ("robot --timeout 0", ROBOT, 3, "stopped (timeout)", "--timeout"),
        ("robot --check --max-expanded 3", ROBOT, 3, "check stopped", "--max-expanded"),
        ("robot --algo iddfs,astar --max-expanded 50", ROBOT, 0, "stopped (max-expanded)", ""),
        ("graph --algo dijkstra,astar", OVERESTIMATE, 0, "It overestimates", ""),
        ("graph --format judge", OVERESTIMATE, 0, "7\n", ""),
        ("graph --check", OVERESTIMATE, 4, "h is 36 here, but the true cost to a goal is 7", ""),
        ("graph --check", reopening, 0, "consistent: h is", ""),
        ("graph --algo bfs", reopening, 0, "the fewest moves, not always the least cost", ""),
        (
            "rushhour --format judge",
            parks,
            4,
            "1\n?\n1\n",
            "instance 3: fast-bfs gives cost 1, but the file says 9",
        ),
        (
            "rushhour --select 1-2",
            parks,
            2,
            "1 solved, 0 stopped, 1 failed; 1 of 1 agree",
            "instance 2: standard input: line 2",
        ),
        ("rushhour --algo dfs", dearer, 0, "2 solved, 0 stopped; 1 of 2 agree", ""),
        ("graph", "start a\ngoal b\nedge a B 1", 1, "unsolvable", "no edge touches \"b\""),
        ("tiles", "1 2 3 4 5 6 0 7 8", 0, "R R", ""),
        (
            "tiles",
            "1 2 3\n8 0 4\n7 6 5",
            1,
            "unsolvable",
            "parity, which no move changes; it can reach --goal snail",
        ),
        ("tiles", "7 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", 1, "unsolvable", "--goal blank-last"),
        ("robot --svg -", ROBOT, 2, "", "the name of a file"),
        ("rushhour --select 1,3 --explore --format judge", parks, 0, "5\n5\n", "2 of 2 agree"),
    ] {
        let ran = run(words, input);
        assert_eq!(ran.status, status, "{words}: {}", ran.err);
        for (text, wanted) in [(ran.out, out), (ran.err, err)] {
            assert!(
                text.contains(wanted)
                    && text.is_empty() == wanted.is_empty()
                    && !text.contains('\x1b'),
                "{words}: {text}"
            );
        }
    }
}

#[test]
fn windows_encodings_are_read() {
    let utf16: Vec<u8> =
        format!("\u{feff}{ROBOT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("robot --format judge", utf16).out, "7\n");
    assert!(run("graph", b"start a\ngoal Z\xfcrich\nedge a Z\xfcrich 2").out.contains("a->Zürich"));
}

#[test]
fn a_batch_keeps_its_order_at_any_thread_count() {
    let corridors: String =
        (0..40).map(|n| 40 - n).map(|gap| format!("{0}#|#@${gap}-.#|{0}#\n\n", gap + 5)).collect();
    let expected: String = (0..40).map(|n| format!("{}\n", 41 - n)).collect();
    for threads in [1, 2, 7] {
        assert_eq!(
            run(&format!("sokoban --format judge --threads {threads}"), &corridors).out,
            expected
        );
    }
}

#[test]
fn auto_builds_no_tables_for_an_easy_board() {
    let easy =
        run("tiles --format json", "1 2 3 4\n5 6 7 8\n9 10 11 12\n0 13 14 15").json().remove(0);
    assert_eq!(
        [&easy["cost"], &easy["heuristic"], &easy["setup_seconds"]],
        [&json!(3), &json!("linear-conflict"), &json!(0.0)]
    );
}

#[test]
fn short_help_has_only_the_everyday_options_and_long_help_has_them_first() {
    let (short, long) = (run("grid -h", "").out, run("grid --help", "").out);
    for everyday in ["--algo <", "--check\n", "--format <", "--neighbors <"] {
        assert!(short.contains(everyday.trim_end()), "{everyday}");
        for other in ["--top <", "--weight <", "--max-memory <", "--work-dir <"] {
            assert!(!short.contains(other), "{other}");
            assert!(long.find(everyday).unwrap() < long.find(other).unwrap(), "{everyday} {other}");
        }
    }
    assert!(short.lines().last().unwrap().contains("--help"));
}

#[test]
fn engines_are_listed_under_their_algorithms() {
    let lines = run("robot --list-algos --format json", "").json();
    let dense = lines.iter().find(|line| line["algo"] == "dense-astar").unwrap();
    let expected = json!({"algo": "dense-astar", "guarantee": "least-cost", "source": "statesearch", "algorithm": "A*", "way": "dense"});
    assert_eq!(dense, &expected);
    assert_eq!([&lines[0]["algo"], &lines[0]["algorithm"]], [&json!("auto"), &json!(null)]);

    let text = run("robot --list-algos", "").out;
    let first_words =
        Vec::from_iter(text.lines().filter_map(|line| line.split_whitespace().next()));
    assert!(first_words.starts_with(&["BFS:", "bfs", "fast-bfs"]), "{text}");
    assert!(first_words.windows(3).any(|words| words == ["A*:", "astar", "fast-astar"]), "{text}");
}

#[test]
fn json_escapes_whatever_could_steer_a_terminal() {
    let name = "é\x1b\x7f\u{9b}\u{202e}z";
    let ran = run("graph --distances --format json", format!("start {name}\nedge {name} b 1"));
    assert!(ran.out.contains(r"é\u001b\u007f\u009b\u202ez"), "{}", ran.out);
    assert_eq!(ran.json()[0]["distances"][0]["state"], name);
}
