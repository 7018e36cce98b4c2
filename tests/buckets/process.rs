//! `disk-bfs` as a program: killed, short of disk, and short of memory.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{PROGRAM, Ran, finish, run};

pub const TOWER: &str = "hanoi --pegs 4 --discs 8 --format json";

pub fn command(words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split_whitespace());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The fields that hold the answer.
pub fn answer(ran: &Ran) -> [Value; 3] {
    assert_eq!(ran.status, 0, "{}", ran.err);
    ["status", "cost", "depths"].map(|field| ran.json()[0][field].clone())
}

pub fn journal_lines(folder: &Path) -> usize {
    std::fs::read_to_string(folder.join("statesearch.journal"))
        .map_or(0, |text| text.lines().count())
}

#[test]
fn seeded_kills_change_no_answer() {
    let mut random = fastrand::Rng::with_seed(15);
    for question in ["--explore", ""] {
        let (folder, words) = (tempdir().unwrap(), format!("{TOWER} {question} --algo disk-bfs"));
        let resume = || {
            let mut command: Command = command(&words);
            command.arg("--work-dir").arg(folder.path());
            command
        };
        let mut kills: u32 = 0;
        loop {
            let lines: usize = journal_lines(folder.path()) + random.usize(0..5);
            let mut child: Child = resume().spawn().unwrap();
            while journal_lines(folder.path()) < lines && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(100));
            }
            std::thread::sleep(Duration::from_micros(random.u64(..4000)));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "");
            if output.status.success() {
                break;
            }
            kills += 1;
        }
        let resumed: Ran = finish(&mut resume(), "");
        assert!(kills >= 2, "{kills}");
        assert_eq!(answer(&resumed), answer(&run(&format!("{TOWER} {question} --algo bfs"), "")));
        assert_eq!(resumed.json()[0]["moves"], run(&words, "").json()[0]["moves"]);
    }
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_full_disk_loses_no_whole_layer() {
    let (folder, words) = (tempdir().unwrap(), format!("{TOWER} --explore --algo disk-bfs"));
    let within = |blocks: &str| {
        let line =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {words} --work-dir \"$1\"");
        finish(Command::new("sh").arg("-c").arg(line).arg(PROGRAM).arg(folder.path()), "")
    };
    let full: Ran = within("16");
    assert!(
        full.status == 2 && full.out.is_empty() && full.err.contains("cannot write"),
        "{}",
        full.err
    );
    assert!(journal_lines(folder.path()) > 10);
    assert_eq!(
        answer(&within("unlimited")),
        answer(&run(&format!("{TOWER} --explore --algo bfs"), ""))
    );
}

#[test]
fn it_stays_within_a_limit_that_stops_other_engines() {
    // The program itself takes a part of any limit, and more of it the less it is optimised.
    let within = |engine: &str, discs: u32, megabytes: u32| {
        let tower = format!("hanoi --pegs 4 --discs {discs} --explore --format judge");
        run(&format!("{tower} --algo {engine} --max-memory {megabytes}M"), "")
    };
    let least: u32 = (4..).step_by(2).find(|&m| within("disk-bfs", 5, m).status == 0).unwrap();
    let stopped: Ran = within("fast-bfs", 10, least + 6);
    assert!(stopped.status == 3 && stopped.err.contains("--algo disk-bfs"), "{}", stopped.err);
    assert_eq!(within("disk-bfs", 10, least + 6).out, "1048576\n");
}

#[test]
fn it_runs_only_when_named_and_leaves_nothing_behind() {
    let all: Ran = run("hanoi --discs 2 --algo all --format json", "");
    assert!(
        all.out.contains("par-bfs") && !all.out.contains("disk-") && !all.out.contains("cluster-")
    );
    let ignored: Ran = run("hanoi --work-dir unused", "");
    assert!(ignored.status == 2 && ignored.err.contains("--algo disk-bfs"), "{}", ignored.err);

    let folder = tempdir().unwrap();
    for (limit, status) in [("", 0), ("--max-expanded 20", 3)] {
        let mut command: Command = command(&format!("hanoi --discs 5 --algo disk-bfs {limit}"));
        assert_eq!(finish(command.env("TMPDIR", folder.path()), "").status, status);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn each_instance_of_a_batch_has_a_folder() {
    let folder = tempdir().unwrap();
    for _ in 0..2 {
        let mut command: Command = command("tiles --algo disk-bfs --format judge --work-dir");
        let ran: Ran = finish(
            command.arg(folder.path()),
            "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8\n\n1 2 3\n0 5 6\n4 7 8\n",
        );
        assert_eq!((ran.status, &*ran.out), (0, "1\n2\n3\n"), "{}", ran.err);
        assert!(journal_lines(&folder.path().join("instance-2")) > 0);
    }
}

#[test]
fn an_instance_resumes_from_whichever_folder_has_its_work() {
    const BOARDS: [&str; 3] =
        ["1 2 3\n4 5 6\n7 0 8\n", "1 2 3\n4 5 6\n0 7 8\n", "1 2 3\n0 5 6\n4 7 8\n"];
    let batch = BOARDS.join("\n");
    let has_searched = |folder: &Path, select: &str, input: &str| {
        let words = format!("tiles --algo disk-bfs --format json {select} --work-dir");
        let ran = finish(command(&words).arg(folder), input);
        assert_eq!(ran.status, 0, "{}", ran.err);
        Vec::from_iter(ran.json().iter().map(|line| line["expanded"] != 0))
    };
    let folder = tempdir().unwrap();
    assert_eq!(has_searched(folder.path(), "--select 2", &batch), [true]);
    assert_eq!(has_searched(folder.path(), "", &batch), [true, false, true]);
    assert_eq!(has_searched(folder.path(), "--select 3", &batch), [false]);
    assert_eq!(journal_lines(folder.path()), 0);

    // The second board's work is in the folder itself.
    let folder = tempdir().unwrap();
    assert_eq!(has_searched(folder.path(), "", BOARDS[1]), [true]);
    assert_eq!(has_searched(folder.path(), "--select 2", &batch), [false]);
    assert_eq!(has_searched(folder.path(), "", &batch), [true, false, true]);
}
