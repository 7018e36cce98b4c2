//! What a careful person would write with `pathfinding` alone: packed states, padded boards, small
//! integers, look-up tables, and no allocation for successors. Each returns a cost or a count.

use pathfinding::prelude::{astar, bfs, bfs_reach, idastar};
use smallvec::SmallVec;

use crate::row::moves_of;

/// Open cells with a blocked border, so that no step needs a range test.
pub struct Padded {
    open: Vec<bool>,
    width: u32,
}

impl Padded {
    pub fn new<'a>(rows: impl Iterator<Item = &'a str>, open: &str) -> Self {
        let rows: Vec<&str> = rows.collect();
        let width = rows[0].len() + 2;
        let mut cells = vec![false; width];
        for row in rows {
            cells.extend(
                [false].into_iter().chain(row.chars().map(|c| open.contains(c))).chain([false]),
            );
        }
        cells.resize(cells.len() + width, false);
        Self { open: cells, width: width as u32 }
    }

    fn is_open(&self, cell: u32) -> bool {
        self.open[cell as usize]
    }
}

/// A state is the top or left cell times two, plus one if the robot is upright.
pub fn robot(board: &Padded, algorithm: &str) -> f64 {
    let (width, corner) = (board.width, board.open.len() as u32 - board.width - 2);
    let far_cell = |state: u32| (state >> 1) + if state & 1 == 1 { width } else { 1 };
    fn moves<T>(board: &Padded, state: u32, item: impl Fn(u32) -> T) -> SmallVec<[T; 8]> {
        let (a, upright) = (state >> 1, state & 1);
        let (along, across) = if upright == 1 { (board.width, 1) } else { (1, board.width) };
        let (b, mut next) = (a + along, SmallVec::new());
        let mut add = |cell: u32, upright: u32| next.push(item(cell << 1 | upright));
        if board.is_open(a - along) {
            add(a - along, upright);
        }
        if board.is_open(b + along) {
            add(b, upright);
        }
        if board.is_open(a - across) && board.is_open(b - across) {
            add(a - across, upright);
            add(a - across, upright ^ 1);
            add(b - across, upright ^ 1);
        }
        if board.is_open(a + across) && board.is_open(b + across) {
            add(a + across, upright);
            add(a, upright ^ 1);
            add(b, upright ^ 1);
        }
        next
    }
    let (start, is_goal) = ((width + 1) << 1, |&state: &u32| far_cell(state) == corner);
    let (corner_row, corner_column) = (corner / width, corner % width);
    let manhattan = |&state: &u32| {
        corner_row - far_cell(state) / width + corner_column - far_cell(state) % width
    };
    let path = match algorithm {
        "bfs" => bfs(&start, |&state| moves(board, state, |next| next), is_goal),
        _ => astar(&start, |&state| moves(board, state, |next| (next, 1)), manhattan, is_goal)
            .map(|found| found.0),
    };
    moves_of(path)
}

/// A state is the centre times two, plus one if the log is upright.
pub fn log(board: &Padded, start: u32, goal: u32) -> f64 {
    let width = board.width;
    let fits = |centre: u32, along: u32| {
        board.is_open(centre) && board.is_open(centre - along) && board.is_open(centre + along)
    };
    let moves = |&state: &u32| {
        let (centre, upright) = (state >> 1, state & 1);
        let (along, across) = if upright == 1 { (width, 1) } else { (1, width) };
        let slides = [centre - width, centre + width, centre - 1, centre + 1]
            .into_iter()
            .filter(|&to| fits(to, along));
        let mut next: SmallVec<[u32; 5]> = slides.map(|to| to << 1 | upright).collect();
        if fits(centre - across, along) && fits(centre + across, along) {
            next.push(state ^ 1);
        }
        next
    };
    moves_of(bfs(&start, moves, |&state| state == goal))
}

/// The 15-puzzle with four bits to a cell, and the blank first in the goal.
pub fn tiles(board: &str, algorithm: &str) -> f64 {
    let start = board
        .split(' ')
        .rev()
        .fold(0, |state: u64, tile| state << 4 | tile.parse::<u64>().unwrap());
    let apart =
        |cell: usize, tile: usize| (cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4);
    let distances: [[u8; 16]; 16] = std::array::from_fn(|cell| {
        std::array::from_fn(|tile| if tile == 0 { 0 } else { apart(cell, tile) as u8 })
    });
    let neighbours: [SmallVec<[u32; 4]>; 16] = std::array::from_fn(|cell| {
        (0..16).filter(|&other| apart(cell, other as usize) == 1).collect()
    });
    let manhattan = |&state: &u64| {
        (0..16).map(|cell| u32::from(distances[cell][(state >> (4 * cell)) as usize & 15])).sum()
    };
    let moves = |&state: &u64| {
        let blank =
            (!(state | state >> 1 | state >> 2 | state >> 3) & (u64::MAX / 15)).trailing_zeros();
        let mut next = SmallVec::<[(u64, u32); 4]>::new();
        for cell in &neighbours[blank as usize / 4] {
            let tile = state >> (4 * cell) & 15;
            next.push((state - (tile << (4 * cell)) + (tile << blank), 1));
        }
        next
    };
    let is_goal = |&state: &u64| state == 0xfedc_ba98_7654_3210;
    let found = if algorithm == "astar" {
        astar(&start, moves, manhattan, is_goal)
    } else {
        idastar(&start, moves, manhattan, is_goal)
    };
    moves_of(found.map(|found| found.0))
}

/// Counts the states of Hanoi on four pegs, with two bits to a disc.
pub fn hanoi(discs: u32) -> f64 {
    let ones = (u32::MAX / 3) >> (32 - 2 * discs);
    let moves = |&state: &u32| {
        let tops = [0, 1, 2, 3].map(|peg| {
            let others = state ^ (ones * peg);
            (!(others | others >> 1) & ones).trailing_zeros()
        });
        let mut next = SmallVec::<[u32; 6]>::new();
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let smaller = tops[a].min(tops[b]);
            if smaller < 32 {
                next.push(state ^ ((a ^ b) as u32) << smaller);
            }
        }
        next
    };
    bfs_reach(0, moves).count() as f64
}

/// Octile A* in fixed point, between cells given as column and row.
pub fn grid(map: &Padded, from: (u32, u32), to: (u32, u32)) -> f64 {
    const STRAIGHT: u64 = 1 << 30;
    const DIAGONAL: u64 = 1_518_500_250;
    let width = map.width;
    let [start, goal] = [from, to].map(|(x, y)| (y + 1) * width + x + 1);
    let moves = |&cell: &u32| {
        let mut next = SmallVec::<[(u32, u64); 8]>::new();
        for beside in [cell - 1, cell + 1] {
            if map.is_open(beside) {
                next.push((beside, STRAIGHT));
            }
        }
        for row in [cell - width, cell + width].into_iter().filter(|&row| map.is_open(row)) {
            next.push((row, STRAIGHT));
            for (beside, corner) in [(cell - 1, row - 1), (cell + 1, row + 1)] {
                if map.is_open(beside) && map.is_open(corner) {
                    next.push((corner, DIAGONAL));
                }
            }
        }
        next
    };
    let octile = |&cell: &u32| {
        let (x, y) = (
            u64::from((cell % width).abs_diff(to.0 + 1)),
            u64::from((cell / width).abs_diff(to.1 + 1)),
        );
        x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
    };
    astar(&start, moves, octile, |&cell| cell == goal)
        .map_or(-1.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
}

/// Rush Hour in a `u64`, with three bits for each car's place in its lane.
pub struct CarPark {
    /// By car, the red one first: its cells at the start of its lane, its stride, its last place.
    cars: Vec<(u64, u64, u64)>,
    walls: u64,
    start: u64,
}

impl CarPark {
    pub fn new(board: &str) -> Self {
        let cells = |letter: u8| {
            board.bytes().rev().fold(0, |mask: u64, c| mask << 1 | u64::from(c == letter))
        };
        let mut park = Self { cars: Vec::new(), walls: cells(b'x'), start: 0 };
        for mask in (b'A'..=b'Z').map(cells).filter(|&mask| mask != 0) {
            let first = u64::from(mask.trailing_zeros());
            let (stride, place) =
                if mask >> first & 2 != 0 { (1, first % 6) } else { (6, first / 6) };
            park.start |= place << (3 * park.cars.len());
            park.cars.push((mask >> (place * stride), stride, 6 - u64::from(mask.count_ones())));
        }
        park
    }

    pub fn solve(&self) -> f64 {
        let moves = |&state: &u64| {
            let place = |car: usize| state >> (3 * car) & 7;
            let cars = || self.cars.iter().enumerate();
            let taken = cars().fold(self.walls, |all, (car, &(cells, stride, _))| {
                all | cells << (place(car) * stride)
            });
            let mut next = SmallVec::<[u64; 32]>::new();
            for (car, &(cells, stride, last)) in cars() {
                let (from, others) = (place(car), taken ^ cells << (place(car) * stride));
                let is_clear = |to: &u64| cells << (to * stride) & others == 0;
                let mut add = |to: u64| next.push(state ^ (from ^ to) << (3 * car));
                (0..from).rev().take_while(is_clear).for_each(&mut add);
                (from + 1..last + 1).take_while(is_clear).for_each(&mut add);
            }
            next
        };
        moves_of(bfs(&self.start, moves, |&state| state & 7 == self.cars[0].2))
    }
}
