//! A run loses no file, and its limits hold in every phase.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{PROGRAM, ROOT, Ran, finish};

/// Runs a line of shell in `folder`, in which `$0` is the program.
fn shell(folder: &Path, line: &str) -> Ran {
    finish(Command::new("sh").current_dir(folder).args(["-c", line, PROGRAM]), "")
}

#[test]
fn no_picture_replaces_a_file_that_the_run_uses() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
        ("a.scen", "version 1\n0 a.map 2 1 0 0 1 0 1\n"),
        ("in.txt", "start a\ngoal b\nedge a b 1\n"),
        ("log", "yesterday\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::hard_link(folder.path().join("in.txt"), folder.path().join("twin")).unwrap();
    for words in [
        "grid a.scen --svg a.map",
        "graph --svg in.txt < in.txt",
        "graph in.txt --html twin",
        "graph in.txt --svg /dev/stdout >> log",
        "graph in.txt --svg log >> log",
        "graph in.txt --svg /dev/fd/3 3>> log",
    ] {
        let ran: Ran = shell(folder.path(), &format!("\"$0\" {words}"));
        assert!(ran.status == 2 && ran.err.contains("cannot write"), "{words}: {}", ran.err);
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert_eq!(shell(folder.path(), "\"$0\" grid a.scen --svg log").status, 0);
}

#[test]
fn memory_left_by_one_search_does_not_stop_the_next() {
    let words = "tiles --goal blank-first --algo astar --threads 1 --max-memory 30M --format json --select 1,2,5";
    let file = Path::new(ROOT).join("tests/cases/tiles-memory-batch.txt");
    let lines = finish(Command::new(PROGRAM).args(words.split(' ')).arg(file), "").json();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["status"])),
        ["solved", "stopped", "solved"]
    );
}

/// With a table for each of 128 goals, these levels would take 500 MB.
#[test]
fn sokoban_builds_tables_only_for_the_levels_that_it_searches() {
    let large: String =
        format!("200#|#@196-.#|#-128$69-#|#-127.70-#|{}200#\n\n", "#198-#|".repeat(195));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all"), large.repeat(50) + "5#|#@$.#|5#\n").unwrap();
    let ran: Ran =
        shell(folder.path(), "ulimit -v 400000; \"$0\" sokoban all --select 51 --format judge");
    assert_eq!((ran.status, ran.out.as_str()), (0, "1\n"), "{}", ran.err);
}
