//! Random instances: their depths, their form, their seeds, and what is refused.

use std::collections::{BTreeMap, BTreeSet};

use statesearch::generate::{Generator, Random, Request, Sample};
use statesearch::puzzles::tiles::Tiles;
use statesearch::{Limits, Model, Puzzle};

use crate::plain::{self, Rows, pieces, sliding};
use crate::support::run;

fn generate(words: &str) -> String {
    let ran = run(&format!("{words} --timeout 600"), "");
    assert_eq!(ran.status, 0, "{words}: {}", ran.err);
    ran.out
}

/// The lines of each instance.
fn instances<'a>(puzzle: &str, text: &'a str) -> Vec<Vec<&'a str>> {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with("# depth")));
    let blocks = lines.split(|line| line.is_empty());
    match puzzle {
        "tiles" => blocks.flatten().map(|&line| vec![line]).collect(),
        _ => blocks.map(<[_]>::to_vec).collect(),
    }
}

fn plain_cost(puzzle: &str, lines: &[&str]) -> Option<u64> {
    let rows = |lines: &[&str], old: &[char], new: &str| -> Rows {
        lines.iter().map(|line| line.replace(old, new).into_bytes()).collect()
    };
    match puzzle {
        "robot" => pieces::robot(&rows(&lines[1..], &[], "")),
        "log" => pieces::log(&rows(&lines[1..], &[], "")),
        "rushhour" => sliding::rushhour(&rows(lines, &['.'], "o")),
        "tiles" => {
            sliding::tiles(&rows(&Vec::from_iter(lines[0].split('/')), &[' '], ""), b"123450")
        }
        "grid" => {
            let [from, to] =
                [b"S", b"E"].map(|end| plain::find(&rows(&lines[1..], &[], ""), end)[0]);
            let length = pieces::grid(&rows(&lines[1..], &['S', 'E'], "."), from, to, false);
            length.map(|length| length.round() as u64)
        }
        _ => {
            let words = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.split(' '))));
            let with = |key: &'static str| words.iter().filter(move |words| words[0] == key);
            let moves = |node: &&str| {
                let edges = with("edge").filter(|edge| edge[1] == *node);
                edges.map(|edge| (edge[2], edge[3].parse().unwrap())).collect()
            };
            let starts = with("start").map(|words| words[1]).collect();
            plain::cheapest(starts, moves, |node| with("goal").any(|goal| goal[1] == *node))
        }
    }
}

#[test]
fn depths_are_exact_and_the_instances_differ_and_read_back() {
    for (puzzle, options, depths) in [
        ("robot", "--size 7", [11, 22]),
        ("robot", "--size 11x14 --layout winding --density 0.03", [24, 30]),
        ("log", "--size 8", [2, 20]),
        ("log", "--size 15 --layout winding", [5, 30]),
        ("grid", "--size 6x9 --density 0.3", [1, 22]),
        ("grid", "--size 9 --layout winding", [30, 4]),
        ("graph", "--size 12", [7, 30]),
        ("tiles", "--size 2x3", [4, 19]),
        ("rushhour", "--size 6", [2, 7]),
    ] {
        let [first, second] = depths;
        let text =
            generate(&format!("{puzzle} --generate 3 {options} --depth {first},{second} --seed 1"));
        let (all, expected) = (instances(puzzle, &text), depths.map(|depth| [depth; 3]).concat());
        let costs = Vec::from_iter(all.iter().map(|lines| plain_cost(puzzle, lines).unwrap()));
        assert_eq!(costs, expected, "{puzzle}:\n{text}");
        assert_eq!(BTreeSet::from_iter(&all).len(), 6, "{text}");
        assert!(!text.contains('*') && (puzzle != "robot" || !text.contains('B')), "{text}");
        let ran = run(&format!("{puzzle} --format judge"), &text);
        let read = Vec::from_iter(ran.out.lines().map(|cost| cost.parse::<u64>().unwrap()));
        assert_eq!(read, expected, "{puzzle}: {}", ran.err);
    }
}

#[test]
fn boards_too_many_to_list_are_found_by_walking() {
    let text = generate("tiles --generate 3 --size 10 --depth 20 --seed 1");
    assert_eq!(run("tiles --algo astar --format judge", text).out, "20\n20\n20\n");
}

#[test]
fn solvable_keeps_only_those_with_a_solution() {
    for puzzle in ["robot", "log", "grid"] {
        let solved = |flag: &str| {
            let text = generate(&format!(
                "{puzzle} --generate 20 --size 6 --density 0.35 --seed 2 {flag}"
            ));
            instances(puzzle, &text).iter().filter_map(|lines| plain_cost(puzzle, lines)).count()
        };
        assert!(solved("") < 20 && solved("--solvable") == 20, "{puzzle}");
    }
}

#[test]
fn a_seed_fixes_the_instances() {
    // The first output of SplitMix64 for the seed 0 is 0xE220A8397B1DCDAF.
    assert_eq!(Random::new(0).below(1 << 16), 0xE220);
    for puzzle in ["robot", "log", "grid", "graph", "tiles", "rushhour"] {
        let first = run(&format!("{puzzle} --generate 3 --solvable --threads 1"), "");
        let seed: u64 = first.err.split([' ', ',']).find_map(|word| word.parse().ok()).unwrap();
        let again =
            |seed| generate(&format!("{puzzle} --generate 3 --solvable --threads 3 --seed {seed}"));
        assert!(first.out == again(seed) && first.out != again(seed + 1), "{puzzle} {seed}");
    }
}

#[test]
fn each_board_of_a_small_space_is_as_likely_as_another() {
    // A 2×2 board has 12 solvable states, and 8 eight-puzzles have depth 3.
    for (side, depths, boards) in [(2, vec![], 12), (3, vec![3], 8)] {
        let mut counts = BTreeMap::new();
        for seed in 0..100 * boards {
            let (size, depths) = (Some((side, side)), depths.clone());
            let request = Request { count: 1, seed, size, depths, ..Request::default() };
            *counts
                .entry(Tiles::generator().generate(&request, &Limits::new()).unwrap())
                .or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, boards);
        assert!(counts.values().all(|count| (65..=135).contains(count)), "{counts:?}");
    }
}

#[test]
fn one_closure_reaches_a_depth_that_blind_drawing_never_would() {
    // The depth is the number of heads in 40 tosses.
    let generator = Generator::new(|random, _| {
        let heads = (0..40).filter(|_| random.chance(0.5)).count();
        let puzzle = Puzzle::new(0, |&n: &usize| [n + 1], move |&n| n == heads);
        Sample::from((heads.to_string(), Model::new(puzzle)))
    });
    let request = Request { count: 1, depths: vec![40, 0], ..Request::default() };
    assert_eq!(generator.generate(&request, &Limits::new()).unwrap(), ["40\n", "0\n"]);
}

#[test]
fn what_cannot_be_made_is_refused_and_nothing_is_printed() {
    for (words, status, cause) in [
        ("tiles --generate 40 --depth 8,6", 2, "only 39 instances"),
        ("tiles --generate 1 --size 2 --depth 7", 2, "no instance"),
        ("tiles --generate 1 --depth 4,4", 2, "twice"),
        ("robot --generate 3 --size 2", 3, "only 2 of 3"),
        ("robot --generate 1 --size 3 --depth 50", 3, "only 0 of 1"),
        ("tiles --generate 1 --size 10 --depth 900 --timeout 0.2", 3, "--timeout"),
        ("robot --generate 1 --size 1000000", 2, "2 to 4096"),
        ("robot --generate 4000000000", 2, "too large"),
        ("robot --generate 0", 2, "--generate"),
        ("robot --generate 1 --density 1.5", 2, "0 to 1"),
        ("robot --generate 1 --density NaN", 2, "0 to 1"),
        ("rushhour --generate 1 --size big", 2, "--size"),
        ("graph --generate 1 --size 3x4", 2, "one number"),
        ("tiles --generate 1 --layout winding", 2, "no walls"),
        ("tiles --generate 1 --goal snail", 2, "--goal"),
        ("tiles --generate 1 --algo bfs", 2, "--algo"),
        ("tiles --generate 1 boards.txt", 2, "a file"),
        ("tiles --depth 8", 2, "--generate"),
        ("log --solvable", 2, "--generate"),
        ("sokoban --generate 1", 2, "no generator"),
    ] {
        let ran = run(words, "");
        assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{words}: {}", ran.err);
        assert!(ran.err.contains(cause), "{words}: {}", ran.err);
    }
}

#[test]
fn misplaced_counts_tiles_but_not_the_blank_in_every_informed_engine() {
    // All eight tiles are away from home, and so is the blank.
    let options = "--heuristic misplaced --format json";
    let ran = run(&format!("tiles --closest --max-cost 0 {options}"), "0 1 2 3 4 5 6 7 8");
    assert_eq!(ran.json()[0]["closest_estimate"], 8);
    let boards = generate("tiles --generate 4 --size 2x3 --seed 3");
    for lines in instances("tiles", &boards) {
        let engines = "astar,fast-astar,dense-astar,idastar,fast-idastar,par-idastar,fringe";
        let results = run(&format!("tiles --algo {engines} {options}"), lines[0]).json();
        assert_eq!(results.len(), 7);
        assert!(results.iter().all(|line| line["cost"].as_u64() == plain_cost("tiles", &lines)));
        assert_eq!(run(&format!("tiles --check {options}"), lines[0]).status, 0);
    }
}
