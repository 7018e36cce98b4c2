//! One piece on a board, straight from the statements of the problems.

use super::{Point, Rows, STEPS, add, cheapest, fewest, find, get};

/// The robot's moves with their names, by turning one cell about the other.
pub fn robot_moves(rows: &Rows, [a, b]: [Point; 2]) -> Vec<(String, [Point; 2])> {
    let is_free = |point| get(rows, point) == Some(b'0');
    let mut moves = Vec::new();
    for (name, step) in ["U", "D", "L", "R"].into_iter().zip(STEPS) {
        moves.extend(
            (is_free(add(a, step)) && is_free(add(b, step)))
                .then(|| (name.to_owned(), [add(a, step), add(b, step)])),
        );
    }
    let ends = if a.0 == b.0 { ["left", "right"] } else { ["top", "bottom"] };
    for (end, (pivot, tip)) in ends.into_iter().zip([(a, b), (b, a)]) {
        let (down, right) = (tip.0 - pivot.0, tip.1 - pivot.1);
        for (sense, arm) in [("CW", (right, -down)), ("CCW", (-right, down))] {
            let landing = add(pivot, arm);
            if is_free(landing) && is_free(add(tip, arm)) {
                moves.push((format!("{sense}@{end}"), [pivot.min(landing), pivot.max(landing)]));
            }
        }
    }
    moves
}

pub fn robot(rows: &Rows) -> Option<u64> {
    let corner = (rows.len() as i32 - 1, rows[0].len() as i32 - 1);
    let moves =
        |cells: &[Point; 2]| robot_moves(rows, *cells).into_iter().map(|(_, next)| next).collect();
    fewest([(0, 0), (0, 1)], moves, |cells| cells.contains(&corner))
}

pub fn log(rows: &Rows) -> Option<u64> {
    let is_free = |point: &Point| get(rows, *point).is_some_and(|cell| cell != b'1');
    let moves = |cells: &Vec<Point>| {
        let mut next =
            Vec::from(STEPS.map(|step| Vec::from_iter(cells.iter().map(|&cell| add(cell, step)))));
        let centre = cells[1];
        if (0..9).all(|n| is_free(&add(centre, (n / 3 - 1, n % 3 - 1)))) {
            next.push(
                cells
                    .iter()
                    .map(|cell| add(centre, (cell.1 - centre.1, cell.0 - centre.0)))
                    .collect(),
            );
        }
        next.retain(|cells| cells.iter().all(is_free));
        next
    };
    let target = find(rows, b"E");
    fewest(find(rows, b"B"), moves, |cells| *cells == target)
}

/// Each move of a piece that covers these sorted cells, with its name. `pivot` is as in `--pivot`.
pub fn piece_moves(rows: &Rows, cells: &[Point], pivot: &str) -> Vec<(String, Vec<Point>)> {
    let is_free = |point: Point| get(rows, point).is_some_and(|cell| cell != b'1');
    let extent = |cells: &[Point], line: fn(&Point) -> i32| {
        (cells.iter().map(line).min().unwrap(), cells.iter().map(line).max().unwrap())
    };
    let mut moves = Vec::new();
    for (name, step) in ["U", "D", "L", "R"].into_iter().zip(STEPS) {
        let next = Vec::from_iter(cells.iter().map(|&cell| add(cell, step)));
        if next.iter().all(|&cell| is_free(cell)) {
            moves.push((name.to_owned(), next));
        }
    }
    let middle = |(least, most): (i32, i32)| f64::from(least + most) / 2.0;
    let pivots: Vec<(String, f64, f64)> = match pivot {
        "any" => {
            (1..).zip(cells).map(|(n, at)| (format!("@{n}"), at.0.into(), at.1.into())).collect()
        }
        "centre" => {
            vec![(
                String::new(),
                middle(extent(cells, |at| at.0)),
                middle(extent(cells, |at| at.1)),
            )]
        }
        _ => Vec::new(),
    };
    for (about, y, x) in pivots {
        for (name, sense) in [("CW", 1.0), ("CCW", -1.0)] {
            let turn = |&(row, column): &Point| {
                let (down, right) = (f64::from(row) - y, f64::from(column) - x);
                ((y + sense * right) as i32, (x - sense * down) as i32)
            };
            let mut next = Vec::from_iter(cells.iter().map(turn));
            next.sort_unstable();
            let both = [cells, &next].concat();
            let ((top, bottom), (left, right)) =
                (extent(&both, |at| at.0), extent(&both, |at| at.1));
            if (top..=bottom).all(|row| (left..=right).all(|column| is_free((row, column)))) {
                moves.push((format!("{name}{about}"), next));
            }
        }
    }
    moves
}

pub fn piece(rows: &Rows, pivot: &str) -> Option<u64> {
    let moves = |cells: &Vec<Point>| {
        piece_moves(rows, cells, pivot).into_iter().map(|(_, next)| next).collect()
    };
    let targets = find(rows, b"E*");
    fewest(find(rows, b"B*"), moves, |cells| targets.iter().all(|at| cells.contains(at)))
}

/// The length of a shortest path on a Moving AI map.
pub fn grid(rows: &Rows, from: Point, to: Point, has_diagonals: bool) -> Option<f64> {
    let moves = |&here: &Point| {
        let is_open = |step| {
            get(rows, add(here, step))
                .is_some_and(|cell| cell == b'.' || (cell == b'W' && get(rows, here) == Some(b'W')))
        };
        let steps = (0..9)
            .map(|n| (n / 3 - 1, n % 3 - 1))
            .filter(|&(down, right)| has_diagonals || down * right == 0);
        let legal = steps.filter(|&(down, right)| {
            is_open((down, right)) && is_open((down, 0)) && is_open((0, right))
        });
        legal
            .map(|step| (add(here, step), (f64::from(step.0).hypot(step.1.into()) * 1e12) as u64))
            .collect()
    };
    cheapest(vec![from], moves, |&here| here == to).map(|length| length as f64 / 1e12)
}

/// The player and the sorted boxes.
pub type Warehouse = (Point, Vec<Point>);

/// One step of a Sokoban player, and whether it pushes. Nothing is pruned.
pub fn sokoban_step(
    rows: &Rows,
    (player, boxes): &Warehouse,
    step: Point,
) -> Option<(Warehouse, bool)> {
    let (next, beyond) = (add(*player, step), add(add(*player, step), step));
    let is_wall = |point| get(rows, point).is_none_or(|cell| cell == b'#');
    let pushes = boxes.contains(&next);
    if is_wall(next) || (pushes && (is_wall(beyond) || boxes.contains(&beyond))) {
        return None;
    }
    let mut boxes =
        Vec::from_iter(boxes.iter().map(|&point| if point == next { beyond } else { point }));
    boxes.sort_unstable();
    Some(((next, boxes), pushes))
}

pub fn sokoban(rows: &Rows, walking_counts: bool) -> Option<u64> {
    let moves = |state: &Warehouse| {
        let steps = STEPS.into_iter().filter_map(|step| sokoban_step(rows, state, step));
        steps.map(|(next, pushes)| (next, u64::from(pushes || walking_counts))).collect()
    };
    let goals = find(rows, b".*+");
    cheapest(vec![(find(rows, b"@+")[0], find(rows, b"$*"))], moves, |(_, boxes)| *boxes == goals)
}

/// Whether a LURD string solves a level, with capitals on exactly the pushes.
pub fn lurd_solves(rows: &Rows, lurd: &str) -> bool {
    let end = lurd.chars().try_fold((find(rows, b"@+")[0], find(rows, b"$*")), |state, letter| {
        let (next, pushes) =
            sokoban_step(rows, &state, STEPS["udlr".find(letter.to_ascii_lowercase())?])?;
        (pushes == letter.is_uppercase()).then_some(next)
    });
    end.is_some_and(|(_, boxes)| boxes == find(rows, b".*+"))
}
