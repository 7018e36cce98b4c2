//! The cheapest way to give each box a goal of its own: the Hungarian method, begun from the last answer.
//!
//! Each goal has a price. A matching is the cheapest if every box has a goal for which its pushes
//! plus the price are least. A search asks about positions that differ in a box or two, so most
//! boxes can keep their goals. `pathfinding` has the method too, but always begins from nothing.

use std::cell::RefCell;

use statesearch::Cost;

/// The pushes to a goal that cannot be reached.
pub(super) const NO_WAY: u16 = u16::MAX;

/// The most boxes that can be matched. With more, one answer could outlast a time limit.
pub(super) const MAX_BOXES: usize = u128::BITS as usize;

/// Prices only rise. Any will do to begin from, so they are held well short of overflowing.
const MAX_PRICE: i64 = 1 << 40;
const NEVER: i64 = 1 << 60;

thread_local! {
    /// It is only a first guess, and is tested before use. So it may be of another level.
    static LAST: RefCell<Vec<Goal>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy, Default)]
struct Goal {
    price: i64,
    /// The cell of its box.
    owner: Option<u16>,
    /// While a box is being placed: the least that it costs to take this goal, by displacing the
    /// owners of others, the last of which is `via`.
    distance: i64,
    via: Option<usize>,
    is_settled: bool,
}

impl Goal {
    #[inline]
    fn cost(&self, pushes: u16) -> i64 {
        if pushes == NO_WAY { NEVER } else { i64::from(pushes) + self.price }
    }
}

/// The least total of pushes, or `None` if the boxes cannot all have a goal. `boxes` are sorted,
/// and `pushes` has a row for each cell, with an entry for each goal.
pub(super) fn cheapest(pushes: &[u16], boxes: &[u16]) -> Option<Cost> {
    let row = |cell: u16| &pushes[usize::from(cell) * boxes.len()..][..boxes.len()];
    LAST.with_borrow_mut(|goals| {
        goals.resize(boxes.len(), Goal::default());
        goals.iter_mut().for_each(|goal| goal.price = goal.price.min(MAX_PRICE));
        let mut placed: u128 = 0;
        for goal in 0..goals.len() {
            let owner = goals[goal].owner.and_then(|cell| boxes.binary_search(&cell).ok());
            match owner.filter(|&owner| is_best(goals, row(boxes[owner]), goal)) {
                Some(owner) => placed |= 1 << owner,
                None => goals[goal].owner = None,
            }
        }
        for (number, &cell) in boxes.iter().enumerate() {
            if placed & 1 << number == 0 {
                place(goals, cell, &row)?;
            }
        }
        goals.iter().enumerate().map(|(at, goal)| Some(Cost::from(row(goal.owner?)[at]))).sum()
    })
}

fn is_best(goals: &[Goal], pushes: &[u16], goal: usize) -> bool {
    let own: i64 = goals[goal].cost(pushes[goal]);
    own < NEVER && goals.iter().zip(pushes).all(|(other, &pushes)| own <= other.cost(pushes))
}

/// Gives the box on `cell` a goal, by Dijkstra's algorithm over the chains of displaced owners.
fn place<'a>(goals: &mut [Goal], cell: u16, row: &impl Fn(u16) -> &'a [u16]) -> Option<()> {
    for (goal, &pushes) in goals.iter_mut().zip(row(cell)) {
        (goal.distance, goal.via, goal.is_settled) = (goal.cost(pushes), None, false);
    }
    let (mut end, distance): (usize, i64) = loop {
        let open = goals.iter().enumerate().filter(|(_, goal)| !goal.is_settled);
        let (at, &nearest) = open.min_by_key(|(_, goal)| (goal.distance, goal.owner.is_some()))?;
        if nearest.distance >= NEVER / 2 {
            return None;
        }
        let Some(owner) = nearest.owner else { break (at, nearest.distance) };
        goals[at].is_settled = true;
        let so_far: i64 = nearest.distance - nearest.cost(row(owner)[at]);
        for (goal, &pushes) in goals.iter_mut().zip(row(owner)) {
            if so_far + goal.cost(pushes) < goal.distance {
                (goal.distance, goal.via) = (so_far + goal.cost(pushes), Some(at));
            }
        }
    };
    // The goals that were fought over get dearer, until each owner is content to move along.
    for goal in goals.iter_mut().filter(|goal| goal.is_settled) {
        goal.price += distance - goal.distance;
    }
    while let Some(via) = goals[end].via {
        (goals[end].owner, end) = (goals[via].owner, via);
    }
    goals[end].owner = Some(cell);
    Some(())
}

#[test]
fn it_agrees_with_trying_every_matching_whatever_was_asked_before() {
    fn plain(rows: &[&[u16]], taken: u8) -> Option<Cost> {
        let Some((first, rest)) = rows.split_first() else { return Some(0) };
        let free = (0..first.len()).filter(|&goal| taken >> goal & 1 == 0 && first[goal] != NO_WAY);
        free.filter_map(|goal| Some(Cost::from(first[goal]) + plain(rest, taken | 1 << goal)?))
            .min()
    }
    const CELLS: u16 = 9;
    let (mut random, mut impossible) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let count: usize = random.usize(..7);
        let entry = |_| if random.u8(..3) == 0 { NO_WAY } else { random.u16(..9) };
        let pushes: Vec<u16> = (0..usize::from(CELLS) * count).map(entry).collect();
        for _ in 0..20 {
            let mut boxes: Vec<u16> = random.choose_multiple(0..CELLS, count);
            boxes.sort_unstable();
            let row = |&cell: &u16| &pushes[usize::from(cell) * count..][..count];
            let least: Option<Cost> = plain(&Vec::from_iter(boxes.iter().map(row)), 0);
            assert_eq!(cheapest(&pushes, &boxes), least, "{boxes:?} in {pushes:?}");
            impossible += u32::from(least.is_none());
        }
    }
    assert!((100..2000).contains(&impossible), "{impossible}");
}
