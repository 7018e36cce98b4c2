//! The engines for boards, on pieces and edits that the built-in puzzles never show them.

use std::collections::HashSet;

use fastrand::Rng;
use statesearch::board::{Board, Cell, Direction, Pose, Position, Scanlines};
use statesearch::capability::{Goals, Lattice, Octile};
use statesearch::engines::Jps;
use statesearch::puzzles::grid::Grid;
use statesearch::{Cost, Error, Law, Limits, Model, Problem, solve};

use crate::plain::{Rows, pieces, text};
use crate::support::{maze, seeds};

/// The cell so many rows down and columns right, if it is free.
fn free(board: &Board, from: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let from = board.position(from);
    let at =
        Position::new(from.row.checked_add_signed(down)?, from.column.checked_add_signed(right)?);
    let is_inside = at.row < board.rows() && at.column < board.columns();
    is_inside.then(|| board.cell(at)).filter(|&cell| board.is_free(cell))
}

/// A piece that steps in four directions, and has one more kind of move.
struct Piece(Board);

thread_local! {
    /// That kind. `Lattice::moves` has no `self` to keep it in, and a type for each kind would have
    /// every engine compiled again.
    static KIND: std::cell::Cell<u8> = const { std::cell::Cell::new(TURNS) };
}

/// Each way of turning sweeps two corners, and both end in the same pose.
const TURNS: u8 = 0;
/// A knight's move, by any of three paths.
const WALKS: u8 = 1;
const LEAPS_4: u8 = 2;
const LEAPS_9: u8 = 3;
const LOOKS_FAR: u8 = 4;
const JUMPS_WALLS: u8 = 5;

impl Lattice for Piece {
    fn board(&self) -> &Board {
        &self.0
    }

    fn moves(board: &Board, pose: &Pose, mut emit: impl FnMut(&'static str, Pose)) {
        let (cell, axis) = (pose.cell(), pose.axis());
        let mut go = |shift, needs: &[(isize, isize)], axis| {
            let is_clear = needs.iter().all(|&need| free(board, cell, need).is_some());
            if let Some(to) = free(board, cell, shift).filter(|_| is_clear) {
                emit("go", Pose::new(to, axis));
            }
        };
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().for_each(|step| go(step, &[], axis));
        match KIND.get() {
            TURNS => [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
                .iter()
                .for_each(|corners| go((0, 0), corners, axis.turned())),
            WALKS => [[(0, 1), (0, 2)], [(0, 1), (1, 1)], [(1, 0), (1, 1)]]
                .iter()
                .for_each(|path| go((1, 2), path, axis)),
            LEAPS_4 => go((0, 4), &[], axis),
            LEAPS_9 => go((9, 0), &[], axis),
            LOOKS_FAR => go((1, 1), &[(5, 5)], axis),
            _ if free(board, cell, (0, 1)).is_none() => go((0, 2), &[], axis),
            _ => {}
        }
    }
}

impl Piece {
    fn on_random_board(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self(Board::new(19, 21, |at| at.row + at.column < 2 || random.u8(..4) > 0))
    }

    fn pose(&self, row: usize, column: usize, axis: Direction) -> Pose {
        Pose::new(self.0.cell(Position::new(row, column)), axis.axis())
    }

    /// The states at each depth, by a plain search.
    fn depths(&self) -> Vec<u64> {
        let (mut layer, mut depths) = (Vec::from_iter(self.starts()), Vec::new());
        let mut seen: HashSet<Pose> = layer.iter().copied().collect();
        while !layer.is_empty() {
            depths.push(layer.len() as u64);
            for pose in std::mem::take(&mut layer) {
                self.successors(&pose, |_, next| layer.extend(seen.insert(next).then_some(next)));
            }
        }
        depths
    }
}

impl Problem for Piece {
    type State = Pose;
    type Move = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = Pose> {
        [self.pose(0, 0, Direction::Right)]
    }

    fn successors(&self, pose: &Pose, emit: impl FnMut(&'static str, Pose)) {
        Self::moves(&self.0, pose, emit);
    }

    fn is_goal(&self, pose: &Pose) -> bool {
        self.goals().into_iter().any(|goal| goal == *pose)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Goals for Piece {
    fn goals(&self) -> impl IntoIterator<Item = Pose> {
        [self.pose(17, 18, if KIND.get() == TURNS { Direction::Down } else { Direction::Right })]
    }
}

#[test]
fn bit_bfs_learns_moves_that_end_alike() {
    for kind in [TURNS, WALKS] {
        KIND.set(kind);
        for seed in 0..seeds(25) {
            let (model, limits) =
                (Model::new(Piece::on_random_board(seed)).lattice(), Limits::new());
            assert_eq!(model.explore("bit-bfs", &limits).unwrap().depths, model.problem().depths());
            let cost = |engine| model.solve(engine, &limits).unwrap().cost();
            assert_eq!(cost("bit-bfs"), cost("bfs"));
            assert!(seed > 2 || model.check(&limits).unwrap().passed());
        }
    }
}

#[test]
fn bit_bfs_refuses_moves_that_it_cannot_learn_and_auto_does_without_it() {
    fn assert_refused(kind: u8, cause: &str) {
        KIND.set(kind);
        let (model, limits) = (Model::new(Piece::on_random_board(1)).lattice(), Limits::new());
        let error = model.explore("bit-bfs", &limits).unwrap_err();
        assert!(matches!(&error, Error::Unavailable(why) if why.contains(cause)), "{error}");
        assert!(
            model.check(&limits).unwrap().finding(Law::Lattice).unwrap().message.contains(cause)
        );
        assert_eq!(model.explore("auto", &limits).unwrap().depths, model.problem().depths());
    }
    assert_refused(LEAPS_4, "three rows");
    assert_refused(LEAPS_9, "three rows");
    assert_refused(LOOKS_FAR, "three rows");
    assert_refused(JUMPS_WALLS, "fixed cells");
}

/// A maze, with scanlines that need not be its own.
struct Repacked(Grid, Scanlines);

impl Problem for Repacked {
    type State = Cell;
    type Move = <Grid as Problem>::Move;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.0.starts()
    }

    fn successors(&self, cell: &Cell, emit: impl FnMut(Self::Move, Cell)) {
        self.0.successors(cell, emit);
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.0.is_goal(cell)
    }

    fn cost(&self, cell: &Cell, step: &Self::Move) -> Cost {
        self.0.cost(cell, step)
    }
}

impl Octile for Repacked {
    const STRAIGHT: Cost = Grid::STRAIGHT;
    const DIAGONAL: Cost = Grid::DIAGONAL;

    fn board(&self) -> &Board {
        self.0.board()
    }

    fn scanlines(&self) -> &Scanlines {
        &self.1
    }

    fn goal(&self) -> Cell {
        self.0.goal()
    }
}

#[test]
fn scanlines_of_another_board_fail_the_check_and_do_not_mislead_jps() {
    let own = "S...E\n.#...";
    for other in [own, "S.#.E\n.##..", "S...E\n..#..", "SE", "S...E\n.#...\n....."] {
        let model = Model::new(Repacked(maze(own), Scanlines::new(maze(other).board()))).octile();
        assert_eq!(model.solve("jps", &Limits::new()).unwrap().cost(), Some(4 * Grid::STRAIGHT));
        let report = model.check(&Limits::new()).unwrap();
        assert_eq!(report.finding(Law::Octile).is_some(), other != own, "{other}");
    }
}

#[test]
fn scanlines_follow_edits() {
    let mut random = Rng::with_seed(3);
    // The long sides end just before, at and after the end of a word.
    for (rows, columns) in [(1, 1), (3, 63), (64, 2), (3, 65), (130, 3)] {
        let mut board = Board::new(rows, columns, |_| random.bool());
        let mut lines = Scanlines::new(&board);
        for _ in 0..300 {
            let cell = board.cell(Position::new(random.usize(..rows), random.usize(..columns)));
            board.set_free(cell, random.bool());
            lines.update(&board, cell);
            let afresh = Board::new(rows, columns, |at| board.is_free(board.cell(at)));
            assert!(lines.matches(&board) && lines.matches(&afresh));
            assert_eq!(format!("{lines:?}"), format!("{:?}", Scanlines::new(&afresh)));
        }
    }
}

#[test]
fn jps_follows_edits_of_a_grid_and_a_copy_keeps_its_own_map() {
    let (mut random, mut rows): (Rng, Rows) = (Rng::with_seed(5), vec![vec![b'.'; 70]; 5]);
    let mut marked = rows.clone();
    (marked[0][0], marked[4][69]) = (b'S', b'E');
    let mut grid = maze(&text(&marked));
    let cost = |grid: &Grid| solve(grid, &Jps).unwrap().cost();
    let (open_cost, copy) = (cost(&grid), grid.clone());
    for _ in 0..150 {
        let (at, is_free) = (Position::new(random.usize(..5), random.usize(1..69)), random.bool());
        grid.set_free(at, is_free).unwrap();
        rows[at.row][at.column] = if is_free { b'.' } else { b'@' };
        assert!(grid.scanlines().matches(grid.board()));
        let ours = cost(&grid).map_or(-1.0, |cost| cost as f64 / Grid::STRAIGHT as f64);
        assert!((ours - pieces::grid(&rows, (0, 0), (4, 69), true).unwrap_or(-1.0)).abs() < 1e-6);
    }
    assert!(cost(&copy) == open_cost && cost(&grid) != open_cost);
    for at in [Position::new(0, 0), Position::new(4, 69), Position::new(0, 70), Position::new(5, 0)]
    {
        assert!(grid.set_free(at, false).is_err());
    }
}

#[test]
#[should_panic(expected = "off the board")]
fn the_margin_of_a_board_cannot_be_freed() {
    let mut board = Board::new(2, 2, |_| true);
    board.set_free(board.step(board.cell(Position::new(0, 1)), Direction::Right), true);
}
