//! Files as other people write them, through the program.

use std::path::Path;
use std::process::Command;

use crate::support::{PROGRAM, ROOT, Ran, finish, run};

fn on_case(file: &str, words: &str) -> Ran {
    let path = Path::new(ROOT).join("tests/cases").join(file);
    finish(Command::new(PROGRAM).args(words.split(' ')).arg(path), "")
}

fn is_one_error(ran: &Ran) -> bool {
    let errors = Vec::from_iter(ran.err.lines().filter(|line| !line.starts_with("note: ")));
    (ran.status, ran.out.as_str(), errors.len()) == (2, "", 1) && errors[0].contains(": line ")
}

/// Each row has a file, the arguments, and the one line that a judge gets, or `error`, or either.
#[test]
fn every_case_gets_its_answer_or_one_error() {
    let mut wrong: Vec<String> = Vec::new();
    for row in include_str!("../cases/cases.tsv").lines().skip(1) {
        let [file, words, right, _] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let ran: Ran = on_case(file, &format!("{words} --format judge"));
        let is_right = |right: &str| match right.parse::<f64>() {
            Ok(length) if file.ends_with(".scen") => {
                ran.status == 0 && (ran.out.trim().parse::<f64>().unwrap() - length).abs() < 1e-5
            }
            _ if right == "error" => is_one_error(&ran),
            _ => ran.status == 0 && ran.out.split_whitespace().eq(right.split(' ')),
        };
        if !right.split(" or ").any(is_right) {
            wrong.push(format!("{file}: {} {}", ran.out, ran.err));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn sokoban_levels_get_their_own_titles() {
    for (file, titles) in [
        ("sokoban-author-first.sok", [Some("First"), Some("Second")]),
        ("sokoban-title-after.sok", [Some("First"), Some("Second")]),
        ("sokoban-solution.sok", [Some("One"), None]),
        ("sokoban-colon.sok", [Some("Level 1: Intro"), Some("Level 2: Next")]),
    ] {
        let lines = on_case(file, "sokoban --format json").json();
        assert_eq!(
            Vec::from_iter(lines.iter().map(|line| line["title"].as_str())),
            titles,
            "{file}"
        );
    }
    assert_eq!(on_case("sokoban-lost.xsb", "sokoban --format judge").out, "1\n?\n2\n");
}

#[test]
fn plain_files_get_no_note() {
    for (words, input, answer) in [
        ("grid", "3 3\nS..\n.#.\n..E\n", "4\n"),
        ("graph --from A --to B --undirected", "# A,B,1\n#roads\n% x, y, z\nA,B,3\n###\n", "3\n"),
    ] {
        let ran: Ran = run(&format!("{words} --format judge"), input);
        assert_eq!((ran.out.as_str(), ran.err.as_str()), (answer, ""), "{input:?}");
    }
}

#[test]
fn what_is_unclear_or_foreign_gets_one_error() {
    let xml = "<?xml version=\"1.0\"?>\n<a>\n<b/>\n</a>";
    let mut wrong: Vec<String> = Vec::new();
    for (words, input, cause) in
        [("grid", "0 1\n0 0", "add --from"), ("grid", "S#?\n..E", "unexpected \"?\"")]
            .into_iter()
            .chain(
                ["robot", "tiles", "grid", "graph", "rushhour", "klotski", "sokoban"]
                    .map(|words| (words, xml, "seems to be XML")),
            )
    {
        let ran: Ran = run(&format!("{words} --format judge"), input);
        if !is_one_error(&ran) || !ran.err.contains(cause) {
            wrong.push(format!("{words} {input:?}: {} {}", ran.out, ran.err));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
