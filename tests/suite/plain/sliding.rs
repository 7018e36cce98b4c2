//! Sliding puzzles, played on the characters of the board.

use super::{Point, Rows, STEPS, add, fewest, find, get};

/// The board after a piece goes one step, if it can.
pub fn slide(rows: &Rows, piece: u8, step: Point, empty: u8) -> Option<Rows> {
    let (cells, mut next) = (find(rows, &[piece]), rows.clone());
    cells.iter().for_each(|&(row, column)| next[row as usize][column as usize] = empty);
    for (row, column) in cells.into_iter().map(|cell| add(cell, step)) {
        (get(&next, (row, column))? == empty).then_some(())?;
        next[row as usize][column as usize] = piece;
    }
    Some(next)
}

fn pieces(rows: &Rows, others: &[u8]) -> Vec<u8> {
    let all = std::collections::BTreeSet::from_iter(rows.concat());
    all.into_iter().filter(|piece| !others.contains(piece)).collect()
}

/// Tiles are the digits, with `0` for the blank.
pub fn tiles(rows: &Rows, goal: &[u8]) -> Option<u64> {
    let all = pieces(rows, b"0");
    let moves = |rows: &Rows| {
        all.iter()
            .flat_map(|&tile| STEPS.map(|step| slide(rows, tile, step, b'0')))
            .flatten()
            .collect()
    };
    fewest(rows.clone(), moves, |rows| rows.concat() == goal)
}

/// The board after a move such as `A+3`.
pub fn drive(rows: &Rows, car: u8, cells: i32) -> Option<Rows> {
    let at = find(rows, &[car]);
    let step = ((at[1].0 - at[0].0) * cells.signum(), (at[1].1 - at[0].1) * cells.signum());
    (0..cells.abs()).try_fold(rows.clone(), |rows, _| slide(&rows, car, step, b'o'))
}

pub fn is_out(rows: &Rows) -> bool {
    rows.iter().any(|row| row[5] == b'A')
}

pub fn rushhour(rows: &Rows) -> Option<u64> {
    let cars = pieces(rows, b"ox");
    fewest(
        rows.clone(),
        |rows| {
            cars.iter()
                .flat_map(|&car| (-4..=4).filter_map(move |cells| drive(rows, car, cells)))
                .collect()
        },
        is_out,
    )
}

/// Whether moves such as `N:DL` bring A to the exit.
pub fn klotski_is_solved_by(rows: &Rows, moves: &[String]) -> bool {
    let mut steps = moves.iter().flat_map(|name| {
        name[2..].chars().map(|way| (name.as_bytes()[0], STEPS["UDLR".find(way).unwrap()]))
    });
    let end = steps.try_fold(rows.clone(), |rows, (piece, step)| slide(&rows, piece, step, b'@'));
    end.is_some_and(|rows| find(&rows, b"A")[0] == (3, 1))
}

/// Pieces keep their names here, so this suits only boards with few of them.
pub fn klotski(rows: &Rows, slides_count_once: bool) -> Option<u64> {
    let all = pieces(rows, b"@");
    let reach = |rows: &Rows, piece| {
        let (mut boards, mut done) = (vec![rows.clone()], 0);
        while done < boards.len() && (done == 0 || slides_count_once) {
            let next = STEPS.map(|step| slide(&boards[done], piece, step, b'@'));
            boards.extend(Vec::from_iter(
                next.into_iter().flatten().filter(|board| !boards.contains(board)),
            ));
            done += 1;
        }
        boards
    };
    fewest(
        rows.clone(),
        |rows| all.iter().flat_map(|&piece| reach(rows, piece)).collect(),
        |rows| find(rows, b"A")[0] == (3, 1),
    )
}
