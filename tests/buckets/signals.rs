//! Signals that ask `disk-bfs` to end.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use statesearch::cli::App;
use statesearch::engines::DiskBfs;
use statesearch::{Level, Model, Search};
use tempfile::tempdir;

use super::process::journal_lines;
use super::{Net, Node, SMALL};
use crate::support::PROGRAM;

const MOMENT: Duration = Duration::from_millis(5);

/// Starts a search that takes years, after a line of shell. Its temporary folder is in `parent`.
fn endless(before: &str, parent: &Path) -> Child {
    let words = "hanoi --pegs 4 --discs 30 --algo disk-bfs --format json --timeout 60";
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{before} exec \"$0\" {words}")).arg(PROGRAM);
    under_way(&mut shell, parent)
}

/// Returns once the search has stored a layer.
fn under_way(command: &mut Command, parent: &Path) -> Child {
    let mut child = command.env("TMPDIR", parent).stdout(Stdio::piped()).spawn().unwrap();
    while !parent.read_dir().unwrap().any(|entry| journal_lines(&entry.unwrap().path()) > 2) {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(MOMENT);
    }
    child
}

fn send(signal: &str, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").arg("-c").arg(line).status().unwrap().success());
}

/// Whether Linux says that a process ignores SIGHUP.
fn ignores_hangup(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() & 1 == 1
}

#[test]
fn each_signal_reports_the_counters_and_removes_the_folder() {
    // These tests may themselves be run under `nohup`.
    let hangup = (!ignores_hangup(std::process::id())).then_some("HUP");
    for signal in ["INT", "TERM"].into_iter().chain(hangup) {
        let parent = tempdir().unwrap();
        let child = endless("", parent.path());
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), line["reason"].as_str()), (Some(3), Some("cancelled")));
        assert_eq!(parent.path().read_dir().unwrap().count(), 0, "{signal}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_are_caught() {
    let parent = tempdir().unwrap();
    let mut child = endless("trap '' HUP;", parent.path());
    let is_ignored = ignores_hangup(child.id());
    send("TERM", &child);
    assert_eq!((is_ignored, child.wait().unwrap().code()), (true, Some(3)));
}

/// The test runs itself as the program, with a search that is stuck and so cannot clean up.
#[test]
fn a_second_signal_removes_the_folder() {
    const NAME: &str = "a_second_signal_removes_the_folder";
    if std::env::var_os(NAME).is_some() {
        let net = Net::new(&SMALL, true, 1);
        // This installs the handlers. It takes the test's name for that of its file.
        App::new("", "").reads("", "").run(|_| Ok(Model::new(net.clone())));
        let mut stuck = |_: &Node, _: Level| sleep(Duration::from_secs(60));
        Search::new(&net).observer(&mut stuck).explore(&DiskBfs).unwrap();
    }
    let (home, parent) = (tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(home.path().join(NAME), "unused").unwrap();
    let mut program = Command::new(std::env::current_exe().unwrap());
    let mut child = under_way(program.arg(NAME).env(NAME, "1").current_dir(&home), parent.path());
    while child.try_wait().unwrap().is_none() {
        send("TERM", &child);
        sleep(40 * MOMENT);
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(parent.path().read_dir().unwrap().count(), 0);
}
