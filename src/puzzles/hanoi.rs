//! The Tower of Hanoi, with any number of pegs.

use std::fmt;

use statesearch::board::Position;
use statesearch::capability::{
    Abstracted, Combine, Goals, Indexed, Pattern, Reversible, Storable, Writable,
};
use statesearch::input::{Entries, Entry, Format, InputError, Line, Notes, data};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Cost, Model, PatternCache, Problem};

/// All discs go to the last peg, usually from the first. A state has a field of bits for each disc, the
/// smallest lowest, which holds the disc's peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hanoi {
    discs: u32,
    pegs: u64,
    /// Bits in a field.
    width: u32,
    /// A 1 in each field.
    ones: u64,
    start: u64,
}

/// Moving the top disc of a peg. It prints as `1->3`, with pegs counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u64,
    to: u64,
}

impl Problem for Hanoi {
    type State = u64;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, &state: &u64, emit: impl FnMut(Move, u64)) {
        // Given constants for the usual towers, the compiler unrolls the loops.
        match self.pegs {
            3 => Self { pegs: 3, width: 2, ..*self }.moves(state, emit),
            4 => Self { pegs: 4, width: 2, ..*self }.moves(state, emit),
            _ => self.moves(state, emit),
        }
    }

    #[inline]
    fn is_goal(&self, &state: &u64) -> bool {
        state == self.all_on(self.pegs - 1)
    }

    /// Each disc that is not on the last peg must move.
    fn heuristic(&self, &state: &u64) -> Cost {
        (0..self.discs).filter(|&disc| self.peg(state, disc) != self.pegs - 1).count() as Cost
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn can_undo_moves(&self) -> bool {
        true
    }
}

impl Hanoi {
    /// A tower on each line: the number of pegs, a colon, and each disc's peg, the smallest first.
    pub const FORMATS: &[Format<Self>] = &[Format { name: "pegs", read: towers }];

    /// A tower that fits in 64 bits: up to 32 discs on 3 or 4 pegs, 21 on up to 8, and so on to
    /// 8 discs on 256 pegs.
    pub fn new(discs: usize, pegs: usize) -> Result<Self, InputError> {
        if !(2..=256).contains(&pegs) {
            return Err(InputError::new(format!("there must be from 2 to 256 pegs, not {pegs}")));
        }
        let width = (pegs - 1).ilog2() + 1;
        let most = (u64::BITS / width) as usize;
        if discs > most {
            return Err(InputError::new(format!(
                "{discs} discs do not fit in the state: with {pegs} pegs the most is {most}"
            )));
        }
        Ok(Self { discs: 0, pegs: pegs as u64, width, ones: 0, start: 0 }.with_discs(discs as u32))
    }

    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        let model = Model::new(self)
            .heuristic_name("misplaced")
            .indexed()
            .reversible()
            .parallel()
            .storable()
            .drawn()
            .writable();
        let model = model.abstracted(&PatternCache::new());
        // Counting discs prunes almost nothing, so A* pays only with tables.
        match (self.pegs, self.discs * self.width) {
            (..=3, ..=30) | (_, ..=22) => model.prefer("dense-bfs"),
            (..=3, _) => model.prefer("fast-bfs"),
            _ => model.prefer("fast-astar").escalate("misplaced", 50_000, "pdb"),
        }
    }

    /// Between any two pegs there is one move: the smaller top disc goes on to the other peg.
    #[inline(always)]
    fn moves(&self, state: u64, mut emit: impl FnMut(Move, u64)) {
        for a in 1..self.pegs {
            for b in 0..a {
                let (on_a, on_b) = (self.top(state, a), self.top(state, b));
                let disc = (on_a | on_b) & (on_a | on_b).wrapping_neg();
                if disc != 0 {
                    let (from, to) = if on_a & disc != 0 { (a, b) } else { (b, a) };
                    emit(Move { from, to }, state ^ (disc * (a ^ b)));
                }
            }
        }
    }

    fn with_discs(self, discs: u32) -> Self {
        Self {
            discs,
            ones: (0..discs).map(|disc| 1 << (disc * self.width)).sum(),
            start: 0,
            ..self
        }
    }

    #[inline]
    fn all_on(&self, peg: u64) -> u64 {
        self.ones * peg
    }

    fn peg(&self, state: u64, disc: u32) -> u64 {
        state >> (disc * self.width) & ((1 << self.width) - 1)
    }

    /// A word whose lowest set bit begins the field of a peg's top disc, or 0 for an empty peg.
    #[inline]
    fn top(&self, state: u64, peg: u64) -> u64 {
        // The peg's discs become fields of zeros, and subtracting 1 borrows from the lowest.
        let others = state ^ self.all_on(peg);
        (others.wrapping_sub(self.ones) & !others) >> (self.width - 1) & self.ones
    }
}

impl Indexed for Hanoi {
    fn index_len(&self) -> usize {
        1_usize.checked_shl(self.discs * self.width).unwrap_or(usize::MAX)
    }

    #[inline]
    fn index(&self, &state: &u64) -> usize {
        state as usize
    }
}

impl Goals for Hanoi {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [self.all_on(self.pegs - 1)]
    }
}

impl Reversible for Hanoi {}

impl Storable for Hanoi {
    fn identity(&self) -> String {
        let tower = format!("hanoi, {} discs, {} pegs", self.discs, self.pegs);
        if self.start == 0 { tower } else { format!("{tower}, from {:x}", self.start) }
    }
}

impl Writable for Hanoi {
    fn write(&self, &state: &u64) -> String {
        let pegs = (0..self.discs).map(|disc| format!(" {}", self.peg(state, disc) + 1));
        format!("{}:{}\n", self.pegs, String::from_iter(pegs))
    }
}

fn towers(text: &str, _: &(), notes: &mut Notes) -> Result<Entries<Hanoi>, InputError> {
    let tower = |mut line: Line<'_>| {
        let expected = "expected the number of pegs and each disc's peg, as in 3: 1 1 2";
        let (count, places) = line.text.split_once(':').ok_or_else(|| line.error(expected))?;
        line.text = places;
        let tower =
            Hanoi::new(line.cells()?.count(), line.parse(count.trim(), "the number of pegs")?);
        let mut tower = tower.map_err(|error| error.at_line(line.number))?;
        for (disc, place) in (0..).zip(line.cells()?) {
            let peg: u64 = line.parse(place, "a peg")?;
            if !(1..=tower.pegs).contains(&peg) {
                return Err(line.error_at(place, format!("the pegs are 1 to {}", tower.pegs)));
            }
            tower.start |= (peg - 1) << (disc * tower.width);
        }
        Ok(Entry::new(tower))
    };
    Ok(data(text, "0123456789", notes).into_iter().map(tower).collect())
}

/// Some discs of neighbouring sizes, as a smaller tower of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiscGroup {
    smallest: u32,
    tower: Hanoi,
}

impl Abstracted for Hanoi {
    type Pattern = DiscGroup;
    const COMBINE: Combine = Combine::Sum;

    /// Groups of up to four million states, the fullest for the largest discs.
    fn patterns(&self) -> Vec<DiscGroup> {
        let discs = Vec::from_iter(0..self.discs);
        let group = |discs: &[u32]| DiscGroup {
            smallest: discs[0],
            tower: self.with_discs(discs.len() as u32),
        };
        discs.rchunks(22 / self.width as usize).map(group).collect()
    }
}

impl Pattern<u64> for DiscGroup {
    fn size(&self) -> usize {
        self.tower.index_len()
    }

    #[inline]
    fn project(&self, state: &u64) -> usize {
        (state >> (self.smallest * self.tower.width)) as usize & (self.size() - 1)
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.tower.goals().into_iter().map(|goal| goal as usize)
    }

    #[inline]
    fn predecessors(&self, state: usize, mut emit: impl FnMut(usize, Cost)) {
        self.tower.predecessors(&(state as u64), |previous| emit(previous as usize, 1));
    }
}

/// Each peg has a strip as wide as the largest disc and a gap, above a row for the base.
impl Draw for Hanoi {
    fn scene(&self) -> Scene {
        let (discs, pegs) = (self.discs as usize, self.pegs as usize);
        let strip = 2 * discs + 2;
        let scene = Scene::new(discs + 2, pegs * strip - 1, |at| {
            match (at.row > discs, at.column % strip) {
                (true, column) if column == strip - 1 => Ground::Void,
                (true, _) if at.column / strip == pegs - 1 => Ground::Goal,
                (true, _) => Ground::Wall,
                (false, column) if column == discs => Ground::Floor,
                (false, _) => Ground::Void,
            }
        });
        (0..pegs).fold(scene, |scene, peg| {
            scene.sign(Position::new(discs + 1, peg * strip + discs), peg + 1)
        })
    }

    fn pieces(&self, &state: &u64) -> Vec<Piece> {
        let discs = self.discs as usize;
        let piece = |disc: u32| {
            let peg = self.peg(state, disc);
            let below =
                (disc + 1..self.discs).filter(|&larger| self.peg(state, larger) == peg).count();
            let (row, pole, size) =
                (discs - below, peg as usize * (2 * discs + 2) + discs, disc as usize + 1);
            Piece::new(Position::new(row, pole - size), Position::new(row, pole + size))
                .label(size)
                .lifted()
        };
        (0..self.discs).map(piece).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}->{}", self.from + 1, self.to + 1)
    }
}
