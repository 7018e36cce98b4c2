//! `cluster-bfs`, with its processes on the loopback address.

use std::net::TcpListener;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use statesearch::engines::ClusterBfs;
use statesearch::{Error, Hosts, Limits, Search, Stop};
use tempfile::{TempDir, tempdir};

use super::process::{TOWER, answer, command, journal_lines};
use super::{HOURGLASS, Net, SMALL};
use crate::support::{Ran, run};

const ENDLESS: &str = "hanoi --pegs 4 --discs 20 --explore --format json";

/// The ports lie below those that the system gives to outgoing connections.
fn free_hosts(count: usize) -> String {
    static NEXT: AtomicU16 = AtomicU16::new(0);
    let first: u16 = 20_000 + std::process::id() as u16 % 100 * 100;
    let ports = std::iter::repeat_with(|| first + NEXT.fetch_add(1, Ordering::Relaxed));
    let free = ports.filter(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok());
    free.take(count).map(|port| format!("127.0.0.1:{port}\n")).collect()
}

struct Cluster {
    folder: TempDir,
    children: Vec<Child>,
}

impl Cluster {
    /// Starts the first of `hosts` processes, one for each command.
    fn start(hosts: usize, commands: &[&str]) -> Self {
        let folder: TempDir = tempdir().unwrap();
        std::fs::write(folder.path().join("hosts"), free_hosts(hosts)).unwrap();
        let start = |(process, words): (usize, &&str)| {
            let place = format!("--hosts hosts --process {process} --work-dir {process}");
            let mut command = command(&format!("{words} --algo cluster-bfs {place}"));
            command.current_dir(folder.path()).spawn().unwrap()
        };
        Self { children: commands.iter().enumerate().map(start).collect(), folder }
    }

    /// Signals the last process, once it is well under way.
    fn signal(&self, signal: &str) {
        let last: usize = self.children.len() - 1;
        let folders = || self.folder.path().join(last.to_string()).read_dir().into_iter().flatten();
        let is_under_way = |_: &u32| {
            std::thread::sleep(Duration::from_millis(5));
            folders().any(|folder| journal_lines(&folder.unwrap().path()) > 20)
        };
        (0..10_000).find(is_under_way).expect("the search to begin");
        let line: String = format!("kill -{signal} {}", self.children[last].id());
        assert!(Command::new("sh").arg("-c").arg(line).status().unwrap().success());
    }

    /// Waits for the first `count` processes.
    fn finish(&mut self, count: usize) -> Vec<Ran> {
        let finish = |child: Child| {
            let output = child.wait_with_output().unwrap();
            let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
            assert!(!err.contains("panicked"), "{err}");
            Ran { status: output.status.code().unwrap(), out, err }
        };
        self.children.drain(..count).map(finish).collect()
    }

    fn assert_fails(mut self, count: usize, cause: &str) {
        for Ran { status, out, err } in self.finish(count) {
            assert!(status == 2 && out.is_empty() && err.contains(cause), "{status} {out} {err}");
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for child in &mut self.children {
            let _ = (child.kill(), child.wait());
        }
    }
}

#[test]
fn processes_agree_with_fast_bfs() {
    for question in ["--explore", ""] {
        let words: String = format!("{TOWER} {question}");
        let expected = answer(&run(&format!("{words} --algo fast-bfs"), ""));
        assert_eq!(answer(&run(&format!("{words} --algo cluster-bfs"), "")), expected);
        for count in [2, 3] {
            let commands = [1, 2, 3].map(|threads| format!("{words} --threads {threads}"));
            let mut cluster = Cluster::start(count, &commands.each_ref().map(|c| &**c)[..count]);
            let all: Vec<Ran> = cluster.finish(count);
            assert_eq!((answer(&all[0]), &*all[0].err), (expected.clone(), ""));
            assert!(all[1..].iter().all(|ran| (ran.status, &*ran.out, &*ran.err) == (0, "", "")));
            assert_eq!(cluster.folder.path().join("1").read_dir().unwrap().count(), 0);
        }
    }
}

/// Runs `search` as each process of a cluster, on a thread for each.
fn on_threads<T: Send>(count: usize, search: impl Fn(usize, Limits) -> T + Sync) -> Vec<T> {
    let (hosts, search) = (&free_hosts(count), &search);
    let limits = |process| Limits::new().hosts(Hosts::parse(hosts, process).unwrap());
    std::thread::scope(|scope| {
        let all = Vec::from_iter((0..count).map(|p| scope.spawn(move || search(p, limits(p)))));
        all.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn one_way_moves_are_followed_and_each_process_gets_the_whole_result() {
    let net = Net::new(&HOURGLASS, false, 12);
    let results = on_threads(3, |_, limits| {
        let all = Search::new(&net).limits(&limits).explore(&ClusterBfs).unwrap();
        assert_eq!(all.stats.expanded, all.states());
        (all.depths, Search::new(&net).limits(&limits).solve(&ClusterBfs).unwrap().cost())
    });
    assert_eq!(results, vec![net.plain_bfs(); 3]);
}

#[test]
fn the_limit_on_expansions_is_shared() {
    let net = Net::new(&SMALL, true, 13);
    for part in on_threads(2, |_, limits| {
        Search::new(&net).limits(&limits.max_expanded(600)).explore(&ClusterBfs).unwrap()
    }) {
        assert_eq!(
            (part.stopped, &part.depths[..]),
            (Some(Stop::MaxExpanded), &[2, 5, 40, 400, 300][..])
        );
        assert!(part.stats.expanded <= 600);
    }
}

#[test]
fn a_peer_with_another_puzzle_is_refused() {
    let other: String = TOWER.replace("--discs 8", "--discs 9");
    Cluster::start(3, &[TOWER, TOWER, &other]).assert_fails(3, "has another puzzle");
    Cluster::start(2, &[TOWER, &format!("{TOWER} --explore")]).assert_fails(2, "this puzzle, not");
    for end in on_threads(2, |process, limits| {
        Search::new(&Net::new(&SMALL, true, process as u64)).limits(&limits).explore(&ClusterBfs)
    }) {
        assert!(
            matches!(end, Err(Error::Failed(cause)) if cause.contains("moves or goals differ"))
        );
    }
}

#[test]
fn a_peer_that_never_arrives_dies_or_freezes_is_an_error() {
    let brief: &str = &format!("{ENDLESS} --peer-timeout 3");
    let (absent, frozen) = (Cluster::start(3, &[brief; 2]), Cluster::start(2, &[brief; 2]));
    frozen.signal("STOP");
    let killed = Cluster::start(3, &[ENDLESS; 3]);
    killed.signal("KILL");
    killed.assert_fails(2, "was lost");
    absent.assert_fails(2, "did not arrive");
    frozen.assert_fails(1, "has been silent");
}

#[test]
fn a_stop_in_one_process_stops_them_all() {
    let interrupted = Cluster::start(3, &[ENDLESS; 3]);
    interrupted.signal("INT");
    let timed = Cluster::start(2, &[&format!("{ENDLESS} --timeout 2"), ENDLESS]);
    for (mut cluster, count, reason) in [(interrupted, 3, "cancelled"), (timed, 2, "timeout")] {
        let all: Vec<Ran> = cluster.finish(count);
        assert!(all.iter().all(|ran| ran.status == 3), "{reason}");
        let line = &all[0].json()[0];
        assert!(line["status"] == "stopped" && line["reason"] == reason, "{line}");
    }
}

#[test]
fn a_hosts_file_is_read_with_care() {
    assert!(Hosts::parse("\u{feff}# ours\r\n127.0.0.1:1 # first\r\n\r\n[::1]:2\r\n", 1).is_ok());
    for (text, process, cause) in [
        ("127.0.0.1:1\n127.0.0.1", 0, "line 2"),
        ("127.0.0.1:1 127.0.0.1:2", 0, "expected ADDRESS:PORT"),
        ("127.0.0.1:70000", 0, "expected ADDRESS:PORT"),
        ("127.0.0.1:1\n127.0.0.1:1", 0, "twice"),
        ("127.0.0.1:1\n127.0.0.1:2", 2, "from 0 to 1"),
        ("\n", 0, "no ADDRESS:PORT"),
    ] {
        let error: String = Hosts::parse(text, process).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
