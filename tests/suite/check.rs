//! The checker catches a model that is broken in each way, and passes it when mended.

use std::cell::Cell as Counter;
use std::hash::{Hash, Hasher};

use statesearch::board::{Board, Cell, Direction, Position, Scanlines};
use statesearch::capability::{
    Abstracted, ByHand, Combine, Goals, InPlace, Indexed, Lattice, Octile, Pattern, Reversible,
};
use statesearch::puzzles::graph::Graph;
use statesearch::puzzles::tiles::{Layout, Tiles};
use statesearch::{
    Cost, DEAD_END, Law, Limits, Model, PatternCache, Problem, Stop, Verdict, check,
};

use crate::support::only;

/// A walk along 0..=9 to 6, with one law broken at state 4.
struct Walk {
    fault: Option<Law>,
    calls: Counter<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    at: usize,
    /// Equality ignores it. It is set only to break the law of hashes.
    noise: bool,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.noise).hash(hasher);
    }
}

fn spot(at: usize) -> Spot {
    Spot { at, noise: false }
}

fn beside(at: usize) -> impl Iterator<Item = usize> {
    [at + 1, at.wrapping_sub(1)].into_iter().filter(|&next| next < 10)
}

impl Walk {
    fn breaks(&self, law: Law, at: usize) -> bool {
        self.fault == Some(law) && at == 4
    }
}

impl Problem for Walk {
    type State = Spot;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Spot> {
        [spot(0)]
    }

    fn successors(&self, &Spot { at, .. }: &Spot, mut emit: impl FnMut(usize, Spot)) {
        let is_moody =
            self.breaks(Law::Repeatable, at) && self.calls.replace(self.calls.get() ^ 1) == 1;
        for next in beside(at).skip(is_moody.into()) {
            emit(next, Spot { at: next, noise: self.breaks(Law::Hash, at) });
        }
    }

    fn is_goal(&self, state: &Spot) -> bool {
        state.at == 6
    }

    fn cost(&self, from: &Spot, _: &usize) -> Cost {
        1 + Cost::from(self.breaks(Law::EqualCosts, from.at))
    }

    fn heuristic(&self, &Spot { at, .. }: &Spot) -> Cost {
        let extra =
            self.breaks(Law::Admissible, at) || (self.fault == Some(Law::ZeroAtGoals) && at == 6);
        if self.breaks(Law::Consistent, at) {
            0
        } else {
            at.abs_diff(6) as Cost + Cost::from(extra)
        }
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        self.fault == Some(Law::Hopeless)
    }
}

impl Indexed for Walk {
    fn index_len(&self) -> usize {
        10
    }

    fn index(&self, state: &Spot) -> usize {
        state.at - usize::from(self.breaks(Law::Index, state.at))
    }
}

impl Goals for Walk {
    fn goals(&self) -> impl IntoIterator<Item = Spot> {
        (self.fault != Some(Law::Goals)).then_some(spot(6))
    }
}

impl Reversible for Walk {
    fn predecessors(&self, state: &Spot, emit: impl FnMut(Spot)) {
        beside(state.at)
            .chain(self.breaks(Law::Predecessors, state.at).then_some(9))
            .map(spot)
            .for_each(emit);
    }
}

impl InPlace for Walk {
    type Workspace = usize;
    type Edit = (usize, usize);

    fn load(&self, state: &Spot) -> usize {
        state.at
    }

    fn unload(&self, &at: &usize) -> Spot {
        spot(at)
    }

    fn edits(
        &self,
        &at: &usize,
        _: Option<(usize, usize)>,
        mut emit: impl FnMut((usize, usize), Cost, Cost),
    ) {
        beside(at).for_each(|next| {
            emit((at, next), self.cost(&spot(at), &next), self.heuristic(&spot(next)))
        });
    }

    fn apply(&self, at: &mut usize, (_, to): (usize, usize)) {
        *at = to;
    }

    fn undo(&self, at: &mut usize, (from, _): (usize, usize)) {
        *at = from + usize::from(self.breaks(Law::InPlace, from));
    }
}

/// The walk itself, at this cost a step.
#[derive(Clone, PartialEq)]
struct Copycat(Cost);

impl Pattern<Spot> for Copycat {
    fn size(&self) -> usize {
        10
    }

    fn project(&self, state: &Spot) -> usize {
        state.at
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [6]
    }

    fn predecessors(&self, at: usize, mut emit: impl FnMut(usize, Cost)) {
        beside(at).for_each(|previous| emit(previous, self.0));
    }
}

impl Abstracted for Walk {
    type Pattern = Copycat;
    const COMBINE: Combine = Combine::Max;

    fn patterns(&self) -> Vec<Copycat> {
        vec![Copycat(1), Copycat(if self.fault == Some(Law::Abstraction) { 2 } else { 0 })]
    }
}

fn walk(fault: Option<Law>) -> Model<Walk> {
    Model::new(Walk { fault, calls: Counter::new(0) })
        .indexed()
        .reversible()
        .in_place()
        .abstracted(&PatternCache::new())
}

#[test]
fn a_sound_model_passes_and_a_perfect_heuristic_scores_one() {
    let mut model = walk(None);
    for (heuristic, score) in [("default", 1.0), ("pdb", 1.0), ("zero", 0.0)] {
        model.use_heuristic(heuristic).unwrap();
        let report = model.check(&Limits::new()).unwrap();
        assert!(report.passed() && report.findings.is_empty(), "{report}");
        assert_eq!((report.states, report.informedness), (10, Some(score)));
    }
}

#[test]
fn each_broken_law_is_found_at_the_nearest_state() {
    use Law::*;
    let moves_to_fault = [
        (Admissible, 4),
        (Consistent, 3),
        (ZeroAtGoals, 6),
        (Repeatable, 4),
        (Hash, 4),
        (EqualCosts, 4),
    ];
    let more =
        [(Hopeless, 6), (Index, 4), (Goals, 6), (Predecessors, 4), (InPlace, 3), (Abstraction, 0)];
    for (law, moves) in moves_to_fault.into_iter().chain(more) {
        let report = walk(Some(law)).check(&Limits::new()).unwrap();
        let finding = report.finding(law).unwrap_or_else(|| panic!("{law} was missed: {report}"));
        assert_eq!(finding.moves, Vec::from_iter((1..=moves).map(|at| at.to_string())), "{report}");
        assert_eq!(
            report.verdict(),
            if law == Consistent { Verdict::Passed } else { Verdict::Failed }
        );
    }
}

#[test]
fn a_part_of_the_space_can_fail_but_never_pass() {
    let limits = Limits::new().max_expanded(7);
    assert_eq!(walk(None).check(&limits).unwrap().verdict(), Verdict::Stopped(Stop::MaxExpanded));
    let report = walk(Some(Law::Admissible)).check(&limits).unwrap();
    assert_eq!(
        (report.verdict(), report.finding(Law::Admissible).unwrap().numbers),
        (Verdict::Failed, Some((3, 2)))
    );
}

#[test]
fn distances_follow_one_way_moves_many_goals_and_states_beyond_a_goal() {
    let graph = |lines: &str| {
        check(&Graph::parse(&format!("start s\ngoal g\ngoal far\nedge s g 1\nedge g x 1\nedge x far 2\nedge x pit 1\n{lines}")).unwrap())
    };
    assert!(graph("h x 2\nh pit 99").passed());
    assert!(graph("h pit inf").passed());
    let finding = graph("h x 3").findings.remove(0);
    assert_eq!(
        (finding.law, finding.state.as_str(), finding.numbers),
        (Law::Admissible, "3", Some((3, 2)))
    );
    assert_eq!(graph("h x inf").findings[0].numbers, Some((DEAD_END, 2)));
}

#[test]
fn counting_the_blank_overestimates_on_4650_states_of_the_8_puzzle() {
    let tiles = Tiles::packed(&only(Layout::parse_all("1 2 3\n4 5 6\n7 8 0", None))).unwrap();
    let with_blank = |tiles: &Tiles, state: &u64| {
        let blank = (0..9).find(|cell| state >> (4 * cell) & 15 == 0).unwrap();
        tiles.heuristic(state) + (2 - blank / 3) + (2 - blank % 3)
    };
    let mut model = Model::new(tiles).heuristic("with-blank", with_blank).drawn();
    model.use_heuristic("with-blank").unwrap();
    let report = model.check(&Limits::new()).unwrap();
    let finding = report.finding(Law::Admissible).unwrap();
    assert_eq!(
        (finding.count, finding.numbers, finding.state.as_str()),
        (4650, Some((2, 1)), "1 2 3\n4 5 .\n7 8 6")
    );
}

/// Steps in four directions, so it is no octile grid. With a ditch, it is no lattice either.
struct Rook {
    board: Board,
    lines: Scanlines,
    ditch: Option<Position>,
}

impl Problem for Rook {
    type State = Cell;
    type Move = Direction;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.board.cell(Position::new(0, 0))]
    }

    fn successors(&self, cell: &Cell, emit: impl FnMut(Direction, Cell)) {
        if Some(self.board.position(*cell)) != self.ditch {
            Self::moves(&self.board, cell, emit);
        }
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal()
    }
}

impl Goals for Rook {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal()]
    }
}

impl Lattice for Rook {
    fn board(&self) -> &Board {
        &self.board
    }

    fn moves(board: &Board, &cell: &Cell, mut emit: impl FnMut(Direction, Cell)) {
        let steps =
            Direction::ALL.into_iter().map(|direction| (direction, board.step(cell, direction)));
        steps
            .filter(|&(_, next)| board.is_free(next))
            .for_each(|(direction, next)| emit(direction, next));
    }
}

impl Octile for Rook {
    const STRAIGHT: Cost = 1;
    const DIAGONAL: Cost = 1;

    fn board(&self) -> &Board {
        &self.board
    }

    fn scanlines(&self) -> &Scanlines {
        &self.lines
    }

    fn goal(&self) -> Cell {
        self.board.cell(Position::new(2, 2))
    }
}

#[test]
fn lattices_and_grids_are_held_to_their_geometry() {
    let board = Board::new(3, 3, |_| true);
    let rook =
        |ditch| Model::new(Rook { lines: Scanlines::new(&board), board: board.clone(), ditch });
    let laws = |model: Model<Rook>| {
        Vec::from_iter(
            model.check(&Limits::new()).unwrap().findings.iter().map(|finding| finding.law),
        )
    };
    assert_eq!(laws(rook(None).lattice()), []);
    assert_eq!(laws(rook(Some(Position::new(1, 1))).lattice()), [Law::Lattice]);
    assert_eq!(laws(rook(None).octile()), [Law::Octile]);
}

/// Stairs of 0..=8 that are searched two at a time, and climbed one at a time.
struct Stairs {
    spelling: &'static str,
    step_cost: Cost,
}

impl Problem for Stairs {
    type State = u8;
    type Move = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [0]
    }

    fn successors(&self, &at: &u8, mut emit: impl FnMut(&'static str, u8)) {
        if at < 7 {
            emit("leap", at + 2);
        }
    }

    fn is_goal(&self, &at: &u8) -> bool {
        at == 8
    }

    fn cost(&self, _: &u8, _: &&'static str) -> Cost {
        2
    }
}

impl ByHand for Stairs {
    fn first_state(&self) -> u8 {
        0
    }

    fn steps(&self, &at: &u8) -> Vec<(&'static str, Cost, u8)> {
        Vec::from_iter((at < 8).then_some(("up", self.step_cost, at + 1)))
    }

    fn spell(&self, _: &u8, _: &u8) -> String {
        self.spelling.into()
    }
}

#[test]
fn steps_must_make_each_move_at_its_cost() {
    let fault = |spelling, step_cost| {
        let model = Model::new(Stairs { spelling, step_cost }).by_hand();
        let report = model.check(&Limits::new()).unwrap();
        report.finding(Law::Steps).map(|finding| finding.message.clone())
    };
    assert_eq!([fault("up up", 1), fault("upup", 1)], [None, None]);
    for (spelling, step_cost, cause) in [
        ("up hop", 1, "no step can be made at \"hop\""),
        ("up", 2, "those steps lead to 1"),
        ("up up", 3, "those steps cost 6, and the move 2"),
    ] {
        let message = fault(spelling, step_cost).unwrap();
        assert!(message.contains(cause), "{message}");
    }
}
