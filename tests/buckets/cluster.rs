//! `cluster-bfs`, with its processes on the loopback address.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use statesearch::capability::Storable;
use statesearch::engines::ClusterBfs;
use statesearch::{Error, Hosts, Limits, Problem, Search, Stop};
use tempfile::{TempDir, tempdir};

use super::process::{TOWER, answer, command, journal_lines};
use super::{HOURGLASS, Net, SMALL};
use crate::support::{Ran, finish, run};

const ENDLESS: &str = "hanoi --pegs 4 --discs 20 --explore --format json";
const KEY: &str = "0123456789abcdef0123456789abcdef";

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
        std::fs::write(folder.path().join("key"), KEY).unwrap();
        let utf16 = format!("\u{feff}{KEY}\r\n");
        let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
        std::fs::write(folder.path().join("windows-key"), utf16).unwrap();
        std::fs::write(folder.path().join("other-key"), KEY.replace('0', "1")).unwrap();
        let start = |(process, words): (usize, &&str)| {
            let place = format!("--hosts hosts --process {process} --work-dir {process}");
            let mut command = command(&format!("{words} --algo cluster-bfs {place}"));
            command.env_remove("STATESEARCH_CLUSTER_KEY");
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
            assert!(!err.contains("panicked") && !err.contains(&KEY[1..16]), "{err}");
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
fn a_peer_that_cannot_be_reached_is_reported_with_the_cause() {
    for (process, cause) in [(0, "no call from it reached 127.0.0.1:"), (1, "refused")] {
        let hosts = Hosts::parse(&free_hosts(2), process).unwrap().patience(Duration::ZERO);
        let error = explore(hosts).unwrap_err().to_string();
        assert!(error.contains("did not arrive") && error.contains(cause), "{error}");
    }
}

#[test]
fn heartbeats_suit_the_least_patient_process() {
    /// One state, over which a process may think for a long time.
    struct Slow(Duration);
    impl Problem for Slow {
        type State = u8;
        type Move = u8;
        fn starts(&self) -> impl IntoIterator<Item = u8> {
            [0]
        }
        fn successors(&self, _: &u8, _: impl FnMut(u8, u8)) {}
        fn is_goal(&self, _: &u8) -> bool {
            false
        }
    }
    impl Storable for Slow {
        fn identity(&self) -> String {
            std::thread::sleep(self.0);
            "slow".into()
        }
    }
    let text = &free_hosts(2);
    std::thread::scope(|scope| {
        for (process, patience, thought) in [(0, 2, 0), (1, 600, 4)] {
            let hosts = Hosts::parse(text, process).unwrap();
            let limits = Limits::new().hosts(hosts.patience(Duration::from_secs(patience)));
            scope.spawn(move || {
                let slow = Slow(Duration::from_secs(thought));
                let all = Search::new(&slow).limits(&limits).explore(&ClusterBfs);
                assert_eq!(all.unwrap().depths, [1]);
            });
        }
    });
}

fn explore(hosts: Hosts) -> Result<Vec<u64>, Error> {
    let (net, limits) = (Net::new(&SMALL, true, 13), Limits::new().hosts(hosts));
    Ok(Search::new(&net).limits(&limits).explore(&ClusterBfs)?.depths)
}

#[test]
fn only_a_peer_with_the_same_key_joins() {
    let with = |key: &str| format!("{TOWER} --key-file {key}");
    let all = Cluster::start(2, &[&with("key"), &with("windows-key")]).finish(2);
    assert_eq!(answer(&all[0]), answer(&run(&format!("{TOWER} --algo bfs"), "")));
    let brief = |words: &str| format!("{words} --peer-timeout 3");
    let (keyed, other, bare) = (brief(&with("key")), brief(&with("other-key")), brief(TOWER));
    let pairs = [[&*keyed, &other], [&keyed, &bare], [&bare, &keyed]];
    for cluster in pairs.map(|pair| Cluster::start(2, &pair)) {
        cluster.assert_fails(2, "does not have the same key");
    }
}

#[test]
fn a_caller_without_the_key_gets_no_proof_and_does_not_end_the_search() {
    let text = free_hosts(2);
    let hosts = |process| Hosts::parse(&text, process).unwrap().key(KEY).unwrap();
    std::thread::scope(|scope| {
        let first = scope.spawn(|| explore(hosts(0)));
        let [one, two] = [(); 2].map(|()| {
            let dial = |_| {
                std::thread::sleep(Duration::from_millis(5));
                TcpStream::connect(text.lines().next().unwrap()).ok()
            };
            let mut socket = (0..5000).find_map(dial).unwrap();
            let numbers = [1_u64, 2, 30_000].map(u64::to_le_bytes).concat();
            socket.write_all(&[&b"statesearch bfs2"[..], &numbers, &[7; 64]].concat()).unwrap();
            let mut reply = Vec::new();
            socket.read_to_end(&mut reply).unwrap();
            assert_eq!(reply[72..], [0; 32]);
            reply
        });
        assert_ne!(one, two, "each challenge is new");
        let expected = Net::new(&SMALL, true, 13).plain_bfs().0;
        assert_eq!(explore(hosts(1)).unwrap(), expected);
        assert_eq!(first.join().unwrap().unwrap(), expected);
    });
}

#[test]
fn a_listener_that_echoes_the_callers_proof_is_refused() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let text = format!("{}\n{}", listener.local_addr().unwrap(), free_hosts(1));
    let caller =
        std::thread::spawn(move || explore(Hosts::parse(&text, 1).unwrap().key(KEY).unwrap()));
    let (mut socket, mut hello, mut proof) = (listener.accept().unwrap().0, [0; 72], [0; 32]);
    socket.read_exact(&mut hello).unwrap();
    hello[16] = 0;
    socket.write_all(&hello).unwrap();
    socket.read_exact(&mut proof).unwrap();
    socket.write_all(&proof).unwrap();
    let error = caller.join().unwrap().unwrap_err().to_string();
    assert!(error.contains("does not have the same key"), "{error}");
}

#[test]
fn beyond_the_loopback_a_key_is_required_before_any_socket_is_opened() {
    // Process 0 dials nobody, and its port is taken: any use of the network gives another error.
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal = |other: &str| {
        let text = format!("{}\n{other}", taken.local_addr().unwrap());
        explore(Hosts::parse(&text, 0).unwrap()).unwrap_err().to_string()
    };
    for other in ["192.0.2.1:1", "0.0.0.0:1", "[2001:db8::1]:1", "localhost.invalid:1"] {
        assert!(refusal(other).contains("needs a key: make one with"), "{other}");
    }
    for other in ["127.0.1.1:1", "[::1]:1", "localhost:1"] {
        assert!(refusal(other).contains("cannot listen"), "{other}");
    }
}

#[test]
fn a_key_is_long_and_is_never_printed() {
    let hosts = Hosts::parse("127.0.0.1:1", 0).unwrap().key(KEY).unwrap();
    assert!(format!("{hosts:?}").contains("key: .. }"));
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("hosts"), free_hosts(2)).unwrap();
    for (option, cause) in [("", "32 to 1024 characters"), ("--key-file hunter2", "cannot read")] {
        let mut command =
            command(&format!("{TOWER} --algo cluster-bfs --hosts hosts --process 0 {option}"));
        command.current_dir(folder.path()).env("STATESEARCH_CLUSTER_KEY", "hunter2");
        let Ran { status, err, .. } = finish(&mut command, "");
        assert!(status == 2 && err.contains(cause) && !err.contains("hunter2"), "{err}");
    }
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
