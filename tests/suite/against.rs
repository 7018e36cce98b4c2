//! `--against`, on programs with the mistakes that people make.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::plain::{Rows, pieces};
use crate::support::{PROGRAM, ROOT, Ran, finish};

/// The command that runs `tests/programs/contestant.rs`.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a contestant.exe");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "tests/programs/contestant.rs", "-o"]).arg(&program);
    assert!(rustc.current_dir(ROOT).status().unwrap().success());
    format!("\"{}\"", program.display())
});

fn command(words: &str, program: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).args(["--seed", "2", "--against", program]);
    command
}

fn against(words: &str, program: &str) -> Ran {
    finish(&mut command(words, program), "")
}

fn difference(words: &str, program: &str) -> Value {
    let ran = against(&format!("{words} --format json"), program);
    assert_eq!(ran.status, 4, "{program}: {}{}", ran.out, ran.err);
    ran.json().remove(0)
}

/// The board on which a mistake shows, after checking our answer to it.
fn caught(puzzle: &str, mistake: &str, kind: &str, seconds: u32) -> Rows {
    let program = format!("{} {puzzle} {mistake}", *CONTESTANT);
    let found = difference(&format!("{puzzle} --time-limit 60 --timeout {seconds}"), &program);
    let rows: Rows = found["input"].as_str().unwrap().lines().skip(1).map(Vec::from).collect();
    let cost = if puzzle == "robot" { pieces::robot(&rows) } else { pieces::log(&rows) };
    assert_eq!(found["expected"], cost.unwrap_or(0).to_string(), "{found}");
    assert!(found["kind"] == kind && found["got"] != found["expected"], "{found}");
    rows
}

fn walls(rows: &Rows) -> usize {
    rows.concat().iter().filter(|&&cell| cell == b'1').count()
}

#[test]
fn a_mistake_in_the_rules_comes_back_on_a_small_board() {
    for (puzzle, mistake, most_side, most_walls) in [
        ("log", "corner", 5, 2),
        ("log", "goal-after-turn", 5, 2),
        ("log", "minus-one", 4, 2),
        ("log", "never-up", 4, 0),
        ("robot", "corner", 5, 4),
        ("robot", "never-up", 8, 16),
    ] {
        let rows = caught(puzzle, mistake, "wrong-answer", 600);
        assert!(rows.len() <= most_side && walls(&rows) <= most_walls, "{mistake}: {rows:?}");
    }
}

#[test]
fn a_short_array_crashes_at_the_largest_size() {
    assert_eq!(caught("log", "short-array", "crash", 0).len(), 50);
    assert_eq!(caught("robot", "short-array", "crash", 0).len(), 100);
}

#[test]
fn a_distance_that_overflows_a_byte_is_caught() {
    caught("robot", "byte", "wrong-answer", 0);
    caught("log", "byte", "wrong-answer", 0);
}

#[test]
fn a_right_program_meets_every_kind_at_the_largest_size_however_short_the_time() {
    for (puzzle, largest) in [("robot", 100), ("log", 50)] {
        let folder = tempfile::tempdir().unwrap();
        let program = format!("{} {puzzle} none \"{}\"", *CONTESTANT, folder.path().display());
        let ran = against(&format!("{puzzle} --timeout 0 --time-limit 60"), &program);
        let files = folder.path().read_dir().unwrap();
        let inputs = Vec::from_iter(
            files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()),
        );
        let claim = format!("agrees: {} inputs agreed, which is no proof", inputs.len());
        assert!(ran.status == 0 && ran.out.contains(&claim), "{}{}", ran.out, ran.err);
        let boards = inputs.iter().filter_map(|input| input.strip_prefix(&format!("{largest}\n")));
        let walls = Vec::from_iter(boards.map(|board| board.matches('1').count()));
        assert!(walls.contains(&0) && walls.iter().any(|&walls| walls > largest * largest / 6));
    }
}

#[test]
fn every_generator_gives_inputs_that_read_back_with_the_same_answer() {
    for (puzzle, size) in [("piece", 5), ("grid", 5), ("graph", 5), ("tiles", 2), ("rushhour", 4)] {
        let words = format!("{puzzle} --size {size} --timeout 0.5 --time-limit 60");
        let ran = against(&words, &format!("\"{PROGRAM}\" {puzzle} --format judge"));
        assert_eq!(ran.status, 0, "{puzzle}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn bad_usage_is_an_error_and_not_a_difference() {
    for (words, program, cause) in [
        ("log", "./no-such-program", "cannot start ./no-such-program"),
        ("log", " ", "needs a command"),
        ("log", "python3 'mine.py", "quote"),
        ("log --size 51", "mine", "4 to 50"),
        ("log --time-limit 0", "mine", "--time-limit"),
        ("log --format csv", "mine", "text or json"),
        ("log --density 0.5", "mine", "--density"),
        ("log --generate 1", "mine", "--generate"),
        ("log board.txt", "mine", "a file"),
        ("hanoi", "mine", "no generator"),
    ] {
        let ran = against(words, program);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}

#[cfg(unix)]
#[test]
fn failures_are_named_and_there_is_no_shell() {
    assert_eq!(difference("robot --time-limit 0.2", "sleep 60")["kind"], "hang");
    assert_eq!(difference("robot --time-limit 60", "yes")["kind"], "endless-output");
    let crash = difference("robot --time-limit 60", "sh -c 'echo why >&2; exit 3'");
    assert!(crash["kind"] == "crash" && crash["stderr"] == "why", "{crash}");
    assert_eq!(difference("robot --time-limit 60", "echo $HOME ; *")["got"], "$HOME ; *");
    let coloured = against("robot --time-limit 60", r"printf '\033[31m'");
    assert!(coloured.status == 4 && !coloured.out.contains('\x1b'), "{}", coloured.out);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_after_an_exit_a_hang_or_ctrl_c() {
    use std::time::Duration;

    let soon = |is_so: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_so()
        })
    };
    for (then, seconds, status) in [("exit", 60, 4), ("wait", 1, 4), ("wait", 60, 3)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let ids = || std::fs::read_to_string(&file).unwrap();
        let program = format!("sh -c 'sleep 99 & echo $$ $! >>{}; {then}'", file.path().display());
        let mut command = command(&format!("robot --time-limit {seconds}"), &program);
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        assert!(soon(&|| !ids().is_empty()));
        if status == 3 {
            finish(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]), "");
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
        // A dead process has no command line, even while it waits to be reaped.
        let is_dead =
            |id| std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        assert!(ids().split_whitespace().all(|id| soon(&|| is_dead(id.to_owned()))));
    }
}

#[test]
#[ignore = "needs python3"]
fn the_page_for_contest_solvers_shows_what_happens() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/wrong-answer.md")).unwrap();
    let blocks = page.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [program, faulty, mended] = Vec::from_iter(blocks)[..] else { panic!("three blocks") };
    let file = tempfile::NamedTempFile::new().unwrap();
    let python = format!("python3 \"{}\"", file.path().display());

    std::fs::write(&file, program).unwrap();
    let sample = include_str!("../../examples/samples/log.txt");
    assert_eq!(finish(Command::new("python3").arg(file.path()), sample).out.trim(), "9");
    let ran = against("log --time-limit 60 --timeout 600", &python);
    assert!(ran.status == 4 && page.contains(&ran.out), "{}", ran.out);

    std::fs::write(&file, program.replace(faulty, mended)).unwrap();
    assert_eq!(against("log --time-limit 60", &python).status, 0);
}
