//! A contestant's program for the robot or the log: `contestant PUZZLE MISTAKE [FOLDER]`.
//!
//! It panics on any input that the judge would not give. With a folder, it leaves each input there.

use std::collections::{HashSet, VecDeque};
use std::io::read_to_string;

type Cell = (i32, i32);

const STEPS: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

struct Board {
    rows: Vec<Vec<u8>>,
    mistake: String,
}

fn add(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

impl Board {
    fn is_free(&self, (row, column): Cell) -> bool {
        let cell = self.rows.get(row as usize).and_then(|row| row.get(column as usize));
        cell.is_some_and(|&cell| cell != b'1')
    }

    fn slides(&self, piece: &[Cell]) -> Vec<Vec<Cell>> {
        let steps = &STEPS[usize::from(self.mistake == "never-up")..];
        steps.iter().map(|&step| piece.iter().map(|&at| add(at, step)).collect()).collect()
    }

    fn turns(&self, piece: &[Cell]) -> Vec<Vec<Cell>> {
        let side = if piece[0].0 == piece[1].0 { (1, 0) } else { (0, 1) };
        let sides = [(-side.0, -side.1), side];
        let is_swept = |at, side| self.mistake == "corner" || self.is_free(add(at, side));
        if let &[first, centre, last] = piece {
            let has_room = sides.iter().all(|&side| is_swept(first, side) && is_swept(last, side));
            let turned = vec![add(centre, sides[0]), centre, add(centre, sides[1])];
            return Vec::from_iter(has_room.then_some(turned));
        }
        let mut turns = Vec::new();
        for (pivot, other) in [(piece[0], piece[1]), (piece[1], piece[0])] {
            for side in sides.into_iter().filter(|&side| is_swept(other, side)) {
                turns.push(vec![pivot.min(add(pivot, side)), pivot.max(add(pivot, side))]);
            }
        }
        turns
    }

    fn find(&self, letter: u8) -> Vec<Cell> {
        let side = self.rows.len() as i32;
        let all = (0..side * side).map(|n| (n / side, n % side));
        let found =
            Vec::from_iter(all.filter(|at| self.rows[at.0 as usize][at.1 as usize] == letter));
        let is_line =
            |step| found == [found[0], add(found[0], step), add(add(found[0], step), step)];
        assert!(is_line((0, 1)) || is_line((1, 0)));
        found
    }

    fn search(&self, start: Vec<Cell>, goal: &[Cell]) -> Option<u32> {
        let mut seen = HashSet::from([start.clone()]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((piece, cost)) = queue.pop_front() {
            for (is_turn, moves) in [(false, self.slides(&piece)), (true, self.turns(&piece))] {
                for next in moves.into_iter().filter(|to| to.iter().all(|&at| self.is_free(at))) {
                    let is_missed = is_turn && self.mistake == "goal-after-turn";
                    if goal.iter().all(|at| next.contains(at)) && !is_missed {
                        return Some(cost + 1);
                    }
                    if seen.insert(next.clone()) {
                        queue.push_back((next, cost + 1));
                    }
                }
            }
        }
        None
    }
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (is_robot, mistake) = (arguments[0] == "robot", arguments[1].as_str());
    let input = read_to_string(std::io::stdin()).unwrap();
    if let Some(folder) = arguments.get(2) {
        std::fs::write(format!("{folder}/{}", std::process::id()), &input).unwrap();
    }
    let side: usize = input.lines().next().unwrap().parse().unwrap();
    let rows = Vec::from_iter(input.lines().skip(1).map(Vec::from));
    let (sizes, cells) = if is_robot { (5..=100, "01") } else { (4..=50, "01BE") };
    assert!(sizes.contains(&side) && rows.len() == side);
    assert!(rows.iter().all(|row| row.len() == side));
    assert!(rows.concat().iter().all(|cell| cells.as_bytes().contains(cell)));
    if mistake == "short-array" {
        vec![0; sizes.end() - 1][side - 1] += 1;
    }

    let board = Board { rows, mistake: mistake.into() };
    let cost = if is_robot {
        assert!(board.is_free((0, 0)) && board.is_free((0, 1)));
        let solve = |board: &Board| {
            board.search(vec![(0, 0), (0, 1)], &[(side as i32 - 1, side as i32 - 1)])
        };
        let cost = solve(&board);
        assert!(solve(&Board { mistake: String::new(), ..board }).is_some());
        cost
    } else {
        board.search(board.find(b'B'), &board.find(b'E'))
    };
    match (cost, mistake) {
        (None, "minus-one") => println!("-1"),
        (Some(cost), "byte") => println!("{}", cost as u8),
        _ => print!("{} \r\n", cost.unwrap_or(0)),
    }
}
