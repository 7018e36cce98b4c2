//! Roll a 1×1×2 block until it stands on the target (POJ 3322).
//!
//!     cargo run --release --example bloxorz -- --algo bfs,astar

use statesearch::board::{Board, Cell, Direction, Position};
use statesearch::cli::App;
use statesearch::input::{InputError, Rows};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

const SAMPLE: &str = "\
7 11
###########
#X...EE...#
#....EE...#
#...###.E.#
###.###.O.#
#######...#
###########
0 0
";

#[derive(Clone)]
struct Bloxorz {
    /// Everything but holes.
    tiles: Board,
    /// The tiles that bear the block standing up.
    firm: Board,
    start: Block,
    target: Cell,
}

/// The two cells under the block, in reading order. Standing up, they are the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Block(Cell, Cell);

impl Problem for Bloxorz {
    type State = Block;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = Block> {
        [self.start]
    }

    fn successors(&self, &Block(a, b): &Block, mut emit: impl FnMut(Direction, Block)) {
        for direction in Direction::ALL {
            let step = |cell| self.tiles.step(cell, direction);
            // It falls flat, stands up on one end or the other, or rolls over its long side.
            let (c, d) = match (step(a), step(b)) {
                (next, _) if a == b => (next, step(next)),
                (next, beyond) if next == b => (beyond, beyond),
                (beyond, next) if next == a => (beyond, beyond),
                beside => beside,
            };
            let ground = if c == d { &self.firm } else { &self.tiles };
            if ground.is_free(c) && ground.is_free(d) {
                emit(direction, Block(c.min(d), c.max(d)));
            }
        }
    }

    fn is_goal(&self, &block: &Block) -> bool {
        block == Block(self.target, self.target)
    }

    /// A roll moves the two ends by three cells together at most.
    fn heuristic(&self, &Block(a, b): &Block) -> Cost {
        let distance = |cell| self.tiles.position(cell).manhattan(self.tiles.position(self.target));
        (distance(a) + distance(b)).div_ceil(3)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Draw for Bloxorz {
    fn scene(&self) -> Scene {
        Scene::new(self.tiles.rows(), self.tiles.columns(), |at| match self.tiles.cell(at) {
            cell if cell == self.target => Ground::Goal,
            cell if self.firm.is_free(cell) => Ground::Floor,
            cell if self.tiles.is_free(cell) => Ground::Special,
            _ => Ground::Void,
        })
    }

    fn pieces(&self, &Block(a, b): &Block) -> Vec<Piece> {
        vec![Piece::new(self.tiles.position(a), self.tiles.position(b)).hero()]
    }

    fn spot(&self, block: &Block) -> Option<Position> {
        Some(self.tiles.position(block.0))
    }
}

const CELLS: &str = "#.EXO";

fn level(rows: &Rows) -> Result<Bloxorz, InputError> {
    let tiles = rows.board("#");
    let start = match rows.find('X')[..] {
        [a] => Block(tiles.cell(a), tiles.cell(a)),
        [a, b] if a.manhattan(b) == 1 => Block(tiles.cell(a), tiles.cell(b)),
        _ => return Err(rows.error("the block must be one X, or two side by side")),
    };
    let target = tiles.cell(rows.find_one('O', "target")?);
    Ok(Bloxorz { tiles, firm: rows.board("#E"), start, target })
}

fn model(level: Bloxorz) -> Model<Bloxorz> {
    Model::new(level).heuristic_name("manhattan").drawn()
}

fn main() -> std::process::ExitCode {
    App::new("bloxorz", "Rolls a 1x1x2 block until it stands on the target")
        .reads("Cases of `ROWS COLUMNS` and rows of # (hole) . (firm) E (fragile) X (block) O (target)", SAMPLE)
        .judge_unsolvable("Impossible")
        .formats(Rows::FORMATS)
        .run_batch(|input| Ok(input.boards(CELLS, level)), model)
}

#[test]
fn it_may_lie_on_fragile_tiles_but_not_stand() {
    let limits = statesearch::Limits::new();
    let read = |text| Rows::parse_cases(text, CELLS, level);
    let cases = read("1 7\nXEE.EEO\n1 7\nX..E..O\n1 3\nXXO\n0 0\n");
    let cost = |level| model(level).solve("astar", &limits).unwrap().cost();
    let costs: Vec<_> = cases.into_iter().map(|case| cost(case.unwrap().puzzle)).collect();
    assert_eq!(costs, [Some(4), None, Some(1)]);
    assert!(model(read(SAMPLE).remove(0).unwrap().puzzle).check(&limits).unwrap().passed());
}
