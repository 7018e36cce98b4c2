//! Tiles with any goal, and large car parks, against plain searches.

use std::collections::{HashMap, VecDeque};

use statesearch::puzzles::rushhour::{CarPark, Options, RushHour};
use statesearch::puzzles::tiles::{Layout, Tiles};
use statesearch::{Limits, PatternCache};

/// The fewest moves to each state that is at most `depth` away.
fn distances(
    start: Vec<u8>,
    depth: u64,
    next: impl Fn(&[u8]) -> Vec<Vec<u8>>,
) -> HashMap<Vec<u8>, u64> {
    let (mut found, mut queue) =
        (HashMap::from([(start.clone(), 0)]), VecDeque::from([(start, 0)]));
    while let Some((state, moves)) = queue.pop_front().filter(|&(_, moves)| moves < depth) {
        for state in next(&state) {
            if !found.contains_key(&state) {
                found.insert(state.clone(), moves + 1);
                queue.push_back((state, moves + 1));
            }
        }
    }
    found
}

#[test]
fn every_heuristic_finds_the_fewest_moves_to_a_given_goal() {
    let mut random = fastrand::Rng::with_seed(11);
    // The blank belongs on either diagonal, on neither, and on a board that has none.
    for (columns, cells, blank) in [(3, 9, 4), (3, 9, 6), (3, 9, 5), (3, 6, 1)] {
        let mut goal: Vec<u8> = (1..cells as u8).collect();
        random.shuffle(&mut goal);
        goal.insert(blank, 0);
        let slides = |tiles: &[u8]| {
            let blank: usize = tiles.iter().position(|&tile| tile == 0).unwrap();
            let is_beside = |&cell: &usize| {
                (cell / columns).abs_diff(blank / columns)
                    + (cell % columns).abs_diff(blank % columns)
                    == 1
            };
            let slide = |cell: usize| {
                let mut next: Vec<u8> = tiles.to_vec();
                next.swap(cell, blank);
                next
            };
            (0..cells).filter(is_beside).map(slide).collect()
        };
        let mut boards: Vec<(Vec<u8>, u64)> =
            distances(goal.clone(), 14, slides).into_iter().collect();
        boards.sort();
        let cache = PatternCache::new();
        for (tiles, moves) in random.choose_multiple(boards, 12) {
            let rows = |tiles: &[u8]| {
                Vec::from_iter(tiles.chunks(columns).map(|row| format!("{row:?}\n"))).concat()
            };
            let text: String = format!("{}\n{}", rows(&tiles), rows(&goal));
            let layout: Layout = Layout::parse_all(&text, None).remove(0).unwrap().puzzle;
            for heuristic in ["manhattan", "linear-conflict", "pdb"] {
                let mut model = Tiles::packed(&layout).unwrap().model(&cache, 1);
                model.use_heuristic(heuristic).unwrap();
                for engine in ["astar", "fast-idastar"] {
                    let cost = model.solve(engine, &Limits::new()).unwrap().cost();
                    assert_eq!(cost, Some(moves), "{engine}, {heuristic}:\n{text}");
                }
            }
        }
    }
}

#[test]
fn large_car_parks_have_the_states_that_a_plain_search_finds() {
    let mut random = fastrand::Rng::with_seed(12);
    for side in [7, 8, 9, 12] {
        let mut cells: Vec<u8> = vec![b'.'; side * side];
        cells[(side - 1) / 2 * side..][..2].fill(b'A');
        // One car fewer on the largest, whose long lanes give it the most states.
        for letter in b'B'..=if side < 12 { b'E' } else { b'D' } {
            let (first, step) = (random.usize(..side * side), if random.bool() { 1 } else { side });
            let covered = [first, first + step, first + 2 * step];
            if covered.iter().all(|&cell| {
                cells.get(cell) == Some(&b'.') && (step > 1 || cell / side == first / side)
            }) {
                covered.iter().for_each(|&cell| cells[cell] = letter);
            }
        }
        // A car's end cell hops to the free cell beyond its other end.
        let steps = |cells: &[u8]| {
            let mut next: Vec<Vec<u8>> = Vec::new();
            for letter in b'A'..=b'E' {
                let own: Vec<usize> =
                    (0..cells.len()).filter(|&cell| cells[cell] == letter).collect();
                let [first, .., last] = own[..] else { continue };
                let step: usize = own[1] - first;
                for (from, to) in [(first, last + step), (last, first.wrapping_sub(step))] {
                    if cells.get(to) == Some(&b'.') && (step > 1 || to / side == from / side) {
                        next.push(cells.to_vec());
                        next.last_mut().unwrap().swap(from, to);
                    }
                }
            }
            next
        };
        let park = CarPark::parse_all(str::from_utf8(&cells).unwrap(), &Options::default())
            .remove(0)
            .unwrap()
            .puzzle;
        let states: u64 = distances(cells, u64::MAX, steps).len() as u64;
        let limits = Limits::new();
        assert_eq!(
            RushHour::wide(&park).model().explore("fast-bfs", &limits).unwrap().states(),
            states
        );
        let packed = RushHour::packed(&park).map(|park| park.model().explore("fast-bfs", &limits));
        assert_eq!(packed.map(|found| found.unwrap().states()), (side == 7).then_some(states));
    }
}
