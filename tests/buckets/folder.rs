//! The work folder of `disk-bfs`: going on from it, and refusing it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use statesearch::engines::{Bfs, DiskBfs};
use statesearch::puzzles::hanoi::Hanoi;
use statesearch::{Error, Exploration, Level, Limits, Model, Progress, Puzzle, Search};
use tempfile::{TempDir, tempdir};

use super::process::command;
use super::{HOURGLASS, Net, Node, SMALL};
use crate::support::{ROOT, finish, run};

const JOURNAL: &str = "statesearch.journal";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().into(), fs::read(path).unwrap())).collect()
}

fn copy_of(folder: &Path) -> TempDir {
    let copy: TempDir = tempdir().unwrap();
    for (name, bytes) in contents(folder) {
        fs::write(copy.path().join(name), bytes).unwrap();
    }
    copy
}

fn explore(net: &Net, folder: &Path, most: u64) -> Result<Exploration, Error> {
    Search::new(net).limits(&Limits::new().work_dir(folder).max_expanded(most)).explore(&DiskBfs)
}

/// A folder whose last whole layer is 3.
fn stopped(net: &Net) -> TempDir {
    let folder: TempDir = tempdir().unwrap();
    assert_eq!(explore(net, folder.path(), 100).unwrap().depths.len(), 4);
    folder
}

fn assert_refused<T>(folder: &Path, cause: &str, search: impl FnOnce() -> Result<T, Error>) {
    let before = contents(folder);
    let Err(Error::Failed(message)) = search() else { panic!("not refused: {cause}") };
    assert!(message.contains(cause) && message.contains(folder.to_str().unwrap()), "{message}");
    assert!(contents(folder) == before, "{message}");
}

#[test]
fn a_stopped_search_goes_on_to_the_same_answer() {
    for is_two_way in [false, true] {
        let (net, folder) = (Net::new(&SMALL, is_two_way, 5), tempdir().unwrap());
        let limits = Limits::new().work_dir(folder.path()).max_expanded(401);
        let reports = [0; 3].map(|_| Search::new(&net).limits(&limits).solve(&DiskBfs).unwrap());
        assert_eq!(reports.each_ref().map(|report| report.stats.expanded), [401, 400, 0]);
        assert_eq!(reports[1].cost(), net.plain_bfs().1);
        assert_eq!(reports[1].outcome, Search::new(&net).solve(&DiskBfs).unwrap().outcome);
        assert_eq!(reports[1].outcome, reports[2].outcome);

        let folder: TempDir = stopped(&net);
        for expanded in [723, 0] {
            let all: Exploration = explore(&net, folder.path(), 1000).unwrap();
            assert_eq!((all.depths, all.stats.expanded), (net.plain_bfs().0, expanded));
        }
        assert_eq!(contents(folder.path()).len(), if is_two_way { 3 } else { 9 });
    }
}

/// The folders were written by the first release of the format. They must never be made again.
fn fixture(name: &str) -> TempDir {
    copy_of(&Path::new(ROOT).join("tests/work-folders").join(name))
}

#[test]
fn folders_of_version_1_open() {
    let (tower, folder) = (Hanoi::new(4, 4).unwrap(), fixture("1/solve"));
    let search =
        |folder: &TempDir| Search::new(&tower).limits(&Limits::new().work_dir(folder.path()));
    let depths: Vec<u64> = Search::new(&tower).explore(&Bfs).unwrap().depths;
    let report = search(&folder).solve(&DiskBfs).unwrap();
    assert_eq!((report.cost(), report.stats.expanded), (Some(9), depths[5..9].iter().sum()));
    assert_eq!(report.stats.stored, Some(depths[..=9].iter().sum()));
    let all: Exploration = search(&fixture("1/explore")).explore(&DiskBfs).unwrap();
    assert_eq!((&all.depths, all.stats.expanded), (&depths, depths[5..].iter().sum()));
}

/// So the way that the tiles are packed into a state is a part of the format too.
#[test]
fn folders_of_tiles_of_version_1_open() {
    let wide: &str = "5\n1 2 3 4 5\n6 7 8 9 10\n11 12 0 13 14\n16 17 18 19 15\n21 22 23 24 20\n";
    for (name, board, done) in [("1/eight", "3\n0 1 3\n4 2 5\n7 8 6\n", 3), ("1/wide", wide, 5)] {
        let (folder, words) = (fixture(name), "tiles --algo disk-bfs --format json");
        let resumed = finish(command(words).arg("--work-dir").arg(folder.path()), board).json();
        let expanded = |lines: &[serde_json::Value]| lines[0]["expanded"].as_u64().unwrap();
        assert_eq!(resumed[0]["cost"], 4);
        assert_eq!(expanded(&resumed) + done, expanded(&run(words, board).json()));
    }
}

#[test]
fn folders_of_version_2_open() {
    // Twelve states in a ring. The folder's last layer is 3.
    let ring = Puzzle::new(0_u32, |&at| [(at + 1) % 12, (at + 11) % 12], |_| false);
    let folder = fixture("2/ring");
    let limits = Limits::new().work_dir(folder.path());
    let all = Model::new(ring).packed().explore("disk-bfs", &limits).unwrap();
    assert_eq!((all.depths, all.stats.expanded), (vec![1, 2, 2, 2, 2, 2, 1], 7));
}

#[test]
fn what_a_crash_leaves_is_taken_up() {
    let net = Net::new(&SMALL, true, 6);
    let (three, four) = (stopped(&net), tempdir().unwrap());
    explore(&net, four.path(), 500).unwrap();
    let [journal, layer] =
        [JOURNAL, "layer-000004.states"].map(|name| fs::read(four.path().join(name)).unwrap());
    let whole: usize = fs::read(three.path().join(JOURNAL)).unwrap().len();
    let finish = |folder: &TempDir| {
        for _ in 0..2 {
            assert_eq!(explore(&net, folder.path(), 1000).unwrap().depths, net.plain_bfs().0);
        }
        assert_eq!(contents(folder.path()).len(), 3);
    };
    // While writing a layer, while recording it, and before removing the one that it replaces.
    for (in_layer, in_line) in [(0, 0), (20, 0), (999, 0), (layer.len(), 1), (layer.len(), 30)] {
        let folder: TempDir = copy_of(three.path());
        fs::write(folder.path().join("layer-000004.states"), &layer[..in_layer]).unwrap();
        let torn = [&fs::read(folder.path().join(JOURNAL)).unwrap(), &journal[whole..][..in_line]];
        fs::write(folder.path().join(JOURNAL), torn.concat()).unwrap();
        finish(&folder);
    }
    fs::copy(three.path().join("layer-000002.states"), four.path().join("layer-000002.states"))
        .unwrap();
    finish(&four);
    for length in [0, 10, 45] {
        let folder: TempDir = tempdir().unwrap();
        fs::write(folder.path().join(JOURNAL), &journal[..length]).unwrap();
        finish(&folder);
    }
}

#[test]
fn a_damaged_folder_is_refused_and_left_as_it_is() {
    let (net, mut random) = (Net::new(&SMALL, false, 7), fastrand::Rng::with_seed(7));
    let sound: TempDir = stopped(&net);
    for (name, bytes) in contents(sound.path()) {
        let flipped = |place: usize| {
            let mut bytes: Vec<u8> = bytes.clone();
            bytes[place] ^= 0x10;
            Some(bytes)
        };
        let mut faults = Vec::from_iter((0..20).map(|_| flipped(random.usize(..bytes.len() - 1))));
        faults.extend([None, Some(Vec::new()), Some(bytes[..bytes.len() / 2].to_vec())]);
        faults.push(Some([&bytes[..], b"more\n"].concat()));
        for fault in faults {
            let folder: TempDir = copy_of(sound.path());
            let path: PathBuf = folder.path().join(&name);
            fault.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
            assert_refused(folder.path(), "is damaged", || explore(&net, folder.path(), 1000));
        }
    }
}

#[test]
fn a_folder_that_is_not_this_search_s_is_refused() {
    let net = Net::new(&SMALL, true, 8);
    let folder: TempDir = stopped(&net);
    let (path, limits) = (folder.path(), Limits::new().work_dir(folder.path()));
    for other in [Net::new(&SMALL, true, 9), Net { goals: vec![20], ..net.clone() }] {
        assert_refused(path, "another puzzle", || explore(&other, path, 1000));
    }
    assert_refused(path, "is for exploring", || Search::new(&net).limits(&limits).solve(&DiskBfs));

    let mut intruder =
        |_: &Node, _: Level| assert_refused(path, "in use", || explore(&net, path, 9));
    let brief: Limits = limits.max_expanded(1);
    let part = Search::new(&net).limits(&brief).observer(&mut intruder).explore(&DiskBfs);
    assert_eq!(part.unwrap().stats.expanded, 1);

    let journal: String = fs::read_to_string(path.join(JOURNAL)).unwrap();
    fs::write(path.join(JOURNAL), journal.replace("version 1", "version 3")).unwrap();
    assert_refused(path, "later version, 3", || explore(&net, path, 1000));
}

/// The first thousands of states of these towers are the same.
#[test]
fn an_identity_tells_apart_what_no_sample_can() {
    let folder: TempDir = tempdir().unwrap();
    let limits: Limits = Limits::new().work_dir(folder.path()).max_expanded(50);
    let explore =
        |discs| Search::new(&Hanoi::new(discs, 4).unwrap()).limits(&limits).explore(&DiskBfs);
    explore(12).unwrap();
    assert_refused(folder.path(), r#""hanoi, 12 discs, 4 pegs", not"#, || explore(13));
}

#[test]
fn with_no_identity_one_changed_move_is_noticed() {
    for is_two_way in [false, true] {
        let net = Net { identity: "", ..Net::new(&HOURGLASS[..7], is_two_way, 12) };
        let (folder, depths) = (tempdir().unwrap(), net.plain_bfs().0);
        let (path, last) = (folder.path(), net.edges.len() as u32 - 1);
        assert_eq!(explore(&net, path, 12_000).unwrap().depths, depths[..6]);
        // Each is a short cut from a layer that is far wider than the sample.
        for from in [500, 2000, 3000, 4000] {
            let mut other = net.clone();
            other.edges[from].push(last);
            other.edges[last as usize].extend(is_two_way.then_some(from as u32));
            assert_ne!(other.plain_bfs().0, depths);
            assert_refused(path, "another puzzle", || explore(&other, path, 20_000));
        }
        let other = Net { is_two_way: !is_two_way, ..net.clone() };
        assert_refused(path, "another puzzle", || explore(&other, path, 20_000));

        let all = explore(&net, path, 20_000).unwrap();
        assert_eq!((&all.depths, all.stats.expanded), (&depths, depths[5..].iter().sum()));
    }
}

#[test]
fn with_no_identity_a_folder_of_version_1_goes_on_in_that_version() {
    let net = Net { identity: "", ..Net::new(&SMALL, true, 13) };
    let folder = stopped(&net);
    let (path, journal) = (folder.path(), folder.path().join(JOURNAL));
    let mut old = String::from("statesearch work folder, version 1\n");
    for line in fs::read_to_string(&journal).unwrap().lines().skip(1) {
        let text = line[9..].split(" successors ").next().unwrap();
        old += &format!("{:08x} {text}\n", crc32fast::hash(text.as_bytes()));
    }
    fs::write(&journal, old).unwrap();
    for forgotten in ["layer-000000.states", "layer-000001.states"] {
        fs::remove_file(path.join(forgotten)).unwrap();
    }
    let all = explore(&net, path, 1000).unwrap();
    assert_eq!((all.depths, all.stats.expanded), (net.plain_bfs().0, 723));
    assert!(!fs::read_to_string(&journal).unwrap().contains("successors"));
}

#[test]
fn other_people_s_files_stay() {
    let (net, folder) = (Net::new(&SMALL, true, 10), tempdir().unwrap());
    let path: &Path = folder.path();
    let names = ["notes.txt", "layer-1.states", "layer-000000.states.bak"];
    names.iter().for_each(|name| fs::write(path.join(name), "mine").unwrap());
    explore(&net, path, 100).unwrap();
    // Even under the name of a layer that has been forgotten, or of the next.
    for name in ["layer-000000.states", "layer-000004.states"] {
        fs::write(path.join(name), "mine").unwrap();
    }
    assert_refused(path, "layer-000004.states", || explore(&net, path, 1000));
    fs::remove_file(path.join("layer-000004.states")).unwrap();
    assert_eq!(explore(&net, path, 1000).unwrap().stopped, None);
    assert_eq!(contents(path).values().filter(|bytes| *bytes == b"mine").count(), 4);
}

#[test]
fn progress_has_the_depth_the_states_and_the_disk() {
    let (net, folder) = (Net::new(&SMALL, false, 11), tempdir().unwrap());
    let last: Arc<Mutex<[u64; 3]>> = Arc::default();
    let heard = Arc::clone(&last);
    let limits = Limits::new().work_dir(folder.path()).max_expanded(100).on_progress(move |news| {
        if let Progress::Storing { depth, states, bytes, .. } = news {
            *heard.lock().unwrap() = [depth, states, bytes];
        }
    });
    Search::new(&net).limits(&limits).explore(&DiskBfs).unwrap();
    let mut files = contents(folder.path());
    files.remove(Path::new(JOURNAL));
    assert_eq!(*last.lock().unwrap(), [3, 447, files.values().map(|f| f.len() as u64).sum()]);
}

#[test]
fn the_zeros_that_a_power_cut_leaves_are_taken_up() {
    let net = Net::new(&SMALL, true, 6);
    let (three, four) = (stopped(&net), tempdir().unwrap());
    explore(&net, four.path(), 500).unwrap();
    let [journal, layer] =
        [JOURNAL, "layer-000004.states"].map(|name| fs::read(four.path().join(name)).unwrap());
    // Two runs may order a layer differently, so only the last line is taken from the longer one.
    let earlier = fs::read(three.path().join(JOURNAL)).unwrap();
    let whole = earlier.len();
    let journal = [&earlier, &journal[whole..]].concat();
    let zeroed = |bytes: &[u8], part: std::ops::Range<usize>| {
        let mut bytes = bytes.to_vec();
        bytes[part].fill(0);
        bytes
    };
    let finish = |folder: &TempDir, expanded: u64| {
        for expanded in [expanded, 0] {
            let all = explore(&net, folder.path(), 1000).unwrap();
            assert_eq!((all.depths, all.stats.expanded), (net.plain_bfs().0, expanded));
        }
    };
    for in_layer in [0..layer.len(), 20..layer.len(), 999..layer.len(), 0..512] {
        for in_line in [whole..journal.len(), whole + 9..journal.len(), whole..whole + 9] {
            let folder = copy_of(three.path());
            let path = folder.path();
            fs::write(path.join("layer-000004.states"), zeroed(&layer, in_layer.clone())).unwrap();
            fs::write(path.join(JOURNAL), zeroed(&journal, in_line)).unwrap();
            finish(&folder, SMALL[3..].iter().sum::<usize>() as u64);
        }
    }
    for first_zero in [0, 10, 45] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(JOURNAL), zeroed(&journal[..60], first_zero..60)).unwrap();
        finish(&folder, SMALL.iter().sum::<usize>() as u64);
    }
    // What the journal lists had reached the disk, so zeros there are damage.
    fs::write(four.path().join("layer-000004.states"), vec![0; layer.len()]).unwrap();
    assert_refused(four.path(), "is damaged", || explore(&net, four.path(), 1000));
}
