//! English peg solitaire: from a board with only its centre empty, to one peg in the centre. A peg
//! jumps over a neighbour into a hole, and the neighbour is taken.
//!
//!     cargo run --release --example pegs
//!
//! The board has eight symmetries. `canonical` says so, and searches store an eighth of the states.

use std::fmt;

use statesearch::board::Position;
use statesearch::capability::Storable;
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, Problem};

/// A bit for each peg: that of row r and column c is number 8r + c. The eighth column stays empty,
/// so that no jump wraps round to the next row.
type Pegs = u64;

const HOLES: Pegs = 0x001c_1c7f_7f7f_1c1c;
const CENTRE: Pegs = 1 << (8 * 3 + 3);

/// From one hole to another, by the numbers of their bits.
struct Jump(u32, u32);

struct Solitaire {
    start: Pegs,
}

impl Problem for Solitaire {
    type State = Pegs;
    type Move = Jump;

    fn starts(&self) -> impl IntoIterator<Item = Pegs> {
        [self.start]
    }

    #[inline]
    fn successors(&self, &pegs: &Pegs, mut emit: impl FnMut(Jump, Pegs)) {
        let empty: Pegs = HOLES & !pegs;
        // Along a row and down a column: three holes in a line, a peg in the middle and at one end.
        for step in [1, 8] {
            let (first, last) = (pegs & empty >> (2 * step), empty & pegs >> (2 * step));
            let mut lines: u64 = (first | last) & pegs >> step;
            while lines != 0 {
                let (a, b) = (lines.trailing_zeros(), lines.trailing_zeros() + 2 * step);
                let jump = if pegs >> a & 1 == 1 { Jump(a, b) } else { Jump(b, a) };
                emit(jump, pegs ^ (1 << a | 1 << (a + step) | 1 << b));
                lines &= lines - 1;
            }
        }
    }

    fn is_goal(&self, &pegs: &Pegs) -> bool {
        pegs == CENTRE
    }

    /// Each jump takes one peg.
    fn heuristic(&self, pegs: &Pegs) -> Cost {
        Cost::from(pegs.count_ones()) - 1
    }

    /// The least of the board's eight images.
    #[inline]
    fn canonical(&self, pegs: Pegs) -> Pegs {
        let upside_down = |pegs: Pegs| pegs.swap_bytes() >> 8;
        let half_turn: Pegs = pegs.reverse_bits() >> 9;
        let images = [pegs, half_turn, transposed(pegs), transposed(half_turn)];
        images.into_iter().fold(pegs, |least, image| least.min(image).min(upside_down(image)))
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

/// Swaps rows and columns: single bits across the diagonal, then 2×2 blocks, then 4×4 blocks.
fn transposed(mut pegs: Pegs) -> Pegs {
    for (distance, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let different: u64 = (pegs ^ pegs >> distance) & mask;
        pegs ^= different | different << distance;
    }
    pegs
}

impl Storable for Solitaire {}

impl Draw for Solitaire {
    fn scene(&self) -> Scene {
        let ground = |at: Position| if has(HOLES, at) { Ground::Floor } else { Ground::Void };
        Scene::new(7, 7, ground).mark(Ground::Goal, [Position::new(3, 3)])
    }

    fn pieces(&self, &pegs: &Pegs) -> Vec<Piece> {
        let held = Position::all(7, 7).filter(|&at| has(pegs, at));
        held.map(|at| Piece::new(at, at).label("o")).collect()
    }
}

fn has(pegs: Pegs, at: Position) -> bool {
    pegs >> (8 * at.row + at.column) & 1 == 1
}

/// Columns are `a` to `g` from the left, and rows 1 to 7 from the top.
impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |bit: u32| format!("{}{}", char::from(b'a' + bit as u8 % 8), bit / 8 + 1);
        write!(f, "{}-{}", name(self.0), name(self.1))
    }
}

fn main() -> std::process::ExitCode {
    let model = Model::new(Solitaire { start: HOLES & !CENTRE });
    statesearch::cli::run(model.heuristic_name("pegs").parallel().storable().drawn())
}

#[test]
fn jumps_are_playable_and_alike_boards_count_once() {
    use statesearch::{Limits, Search, engines::FastAStar, engines::FastBfs};
    let game = Solitaire { start: HOLES & !CENTRE };
    let limits = Limits::new().max_expanded(4000);
    // OEIS A112737.
    let depths = Search::new(&game).limits(&limits).explore(&FastBfs).unwrap().depths;
    assert_eq!(depths[..8], [1, 1, 2, 8, 39, 171, 719, 2757]);
    assert!(Model::new(game).check(&limits).unwrap().findings.is_empty());

    // A cross of six pegs, played here by the rules alone.
    let mut pegs: Pegs = 0x0008_081c_0800;
    let report = statesearch::solve(&Solitaire { start: pegs }, &FastAStar).unwrap();
    for &Jump(from, to) in &report.solution().unwrap().moves {
        let over: u32 = (from + to) / 2;
        assert!([2, 16].contains(&from.abs_diff(to)));
        assert_eq!([from, over, to].map(|bit| pegs >> bit & 1), [1, 1, 0]);
        pegs ^= 1 << from | 1 << over | 1 << to;
    }
    assert_eq!(pegs, CENTRE);
}
