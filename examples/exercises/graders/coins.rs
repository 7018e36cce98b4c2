//! The room of exercise 2.

use statesearch::board::Position;
use statesearch::engines::AStar;
use statesearch::{Cost, Law, Problem, check, solve};

use crate::Grade;

const SIDE: usize = 11;
const START: Position = Position::new(5, 5);
const COINS: [(usize, usize); 7] = [(0, 1), (1, 8), (3, 10), (4, 2), (8, 0), (9, 9), (10, 4)];
const MAX_EXPANDED: u64 = 1500;

type Heuristic = fn(Position, &[Position]) -> Cost;

struct Room(Heuristic);

/// Where the walker is, and a bit for each coin that is left.
type State = (Position, u8);

fn coins(left: u8) -> Vec<Position> {
    let all = COINS.iter().enumerate().filter(|(bit, _)| left >> bit & 1 == 1);
    all.map(|(_, &(row, column))| Position::new(row, column)).collect()
}

impl Problem for Room {
    type State = State;
    type Move = char;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [(START, (1 << COINS.len()) - 1)]
    }

    fn successors(&self, &(at, left): &State, mut emit: impl FnMut(char, State)) {
        for (name, down, right) in [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)] {
            let to = (at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right));
            if to.0 < SIDE && to.1 < SIDE {
                let taken: u8 = COINS.iter().position(|&coin| coin == to).map_or(0, |bit| 1 << bit);
                emit(name, (Position::new(to.0, to.1), left & !taken));
            }
        }
    }

    fn is_goal(&self, &(_, left): &State) -> bool {
        left == 0
    }

    fn heuristic(&self, &(at, left): &State) -> Cost {
        self.0(at, &coins(left))
    }
}

pub fn grade(heuristic: Heuristic) -> Grade {
    let room = Room(heuristic);
    let report = check(&room);
    if let Some(finding) = report.finding(Law::Admissible) {
        let place: String = match finding.moves.join(" ") {
            moves if moves.is_empty() => "At the start".into(),
            moves => format!("After the moves {moves}"),
        };
        return Err(format!("It is not admissible. {place}, {}.", finding.message));
    } else if !report.passed() {
        return Err(report.to_string());
    }
    let expanded: u64 = solve(&room, &AStar).map_err(|error| error.to_string())?.stats.expanded;
    if expanded < MAX_EXPANDED {
        Ok(format!("It is admissible, and A* expands {expanded} states."))
    } else {
        Err(format!(
            "It is admissible, but A* expands {expanded} states. Get under {MAX_EXPANDED}."
        ))
    }
}
