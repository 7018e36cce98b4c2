//! Sliding tiles on a working copy, with each heuristic updated by the one tile that moves.

use statesearch::Cost;
use statesearch::capability::InPlace;

use super::patterns::{Entries, MAX_GROUPS};
use super::shape::NO_EXIT;
use super::{Estimator, Packing, Tiles};

/// A board with a byte for each cell, and its heuristic.
pub struct Workspace {
    tiles: [u8; 256],
    blank: u8,
    /// The heuristic is the larger. Only pattern databases use the second, for the mirror image.
    sums: [i16; 2],
    entries: [Entries; 2],
}

/// The blank's move, and what it does to the sums.
#[derive(Clone, Copy)]
pub struct Edit {
    from: u8,
    to: u8,
    changes: [i16; 2],
}

impl<S: Packing> InPlace for Tiles<S> {
    type Workspace = Workspace;
    type Edit = Edit;

    fn load(&self, state: &S) -> Workspace {
        let mut work = Workspace {
            tiles: [0; 256],
            blank: state.blank() as u8,
            sums: [0; 2],
            entries: [[0; MAX_GROUPS]; 2],
        };
        work.tiles.iter_mut().zip(state.tiles()).for_each(|(cell, tile)| *cell = tile);
        match &self.estimator {
            Estimator::Patterns(lookup) => {
                let views = lookup.views.each_ref().map(|view| lookup.read(view, state.tiles()));
                (work.entries, work.sums) =
                    (views.map(|(entries, _)| entries), views.map(|(_, sum)| sum as i16));
            }
            _ => work.sums[0] = statesearch::Problem::heuristic(self, state) as i16,
        }
        work
    }

    fn unload(&self, work: &Workspace) -> S {
        S::pack(&work.tiles[..self.shape.cells()])
    }

    #[inline(always)]
    fn edits(&self, work: &Workspace, last: Option<Edit>, mut emit: impl FnMut(Edit, Cost, Cost)) {
        let (from, back) = (work.blank, last.map_or(NO_EXIT, |last| last.from));
        // The way back is dropped without a branch, which would be hard to guess.
        let (mut exits, mut count) = ([0; 8], 0);
        for to in self.shape.exits[usize::from(from)] {
            exits[count % 8] = to;
            count += usize::from((to != back) & (to != NO_EXIT));
        }
        for &to in &exits[..count] {
            let tile = work.tiles[usize::from(to)];
            let nearer = || {
                i16::from(self.shape.distance(from.into(), tile))
                    - i16::from(self.shape.distance(to.into(), tile))
            };
            let changes = match &self.estimator {
                Estimator::Misplaced => {
                    let away = |cell: u8| i16::from(self.shape.distance(cell.into(), tile) > 0);
                    [away(from) - away(to), 0]
                }
                Estimator::Manhattan => [nearer(), 0],
                Estimator::LinearConflict => [nearer() + self.change_in_conflicts(work, to), 0],
                Estimator::Patterns(lookup) => {
                    let change = |view: usize| {
                        lookup.change(&lookup.views[view], &work.entries[view], tile, [from, to])
                    };
                    [change(0), change(1)]
                }
            };
            let estimate = (work.sums[0] + changes[0]).max(work.sums[1] + changes[1]);
            emit(Edit { from, to, changes }, 1, Cost::from(estimate as u16));
        }
    }

    #[inline(always)]
    fn apply(&self, work: &mut Workspace, Edit { from, to, changes }: Edit) {
        let tile = std::mem::take(&mut work.tiles[usize::from(to)]);
        work.tiles[usize::from(from)] = tile;
        work.blank = to;
        work.sums = [work.sums[0] + changes[0], work.sums[1] + changes[1]];
        if let Estimator::Patterns(lookup) = &self.estimator {
            for (view, entries) in lookup.views.iter().zip(&mut work.entries) {
                let (group, flipped) = view.slide(tile, [from, to]);
                entries[group] ^= flipped;
            }
        }
    }

    #[inline(always)]
    fn undo(&self, work: &mut Workspace, Edit { from, to, changes }: Edit) {
        self.apply(work, Edit { from: to, to: from, changes: [-changes[0], -changes[1]] });
    }

    #[inline(always)]
    fn is_at_goal(&self, work: &Workspace) -> bool {
        work.sums[0] == 0 && self.unload(work) == self.goal
    }
}

impl<S> Tiles<S> {
    /// A slide matters only to the line in which its tile belongs, if it enters or leaves it.
    #[inline]
    fn change_in_conflicts(&self, work: &Workspace, cell: u8) -> i16 {
        let (shape, blank, cell) = (&*self.shape, usize::from(work.blank), usize::from(cell));
        let tile = work.tiles[cell];
        let axis = usize::from(shape.lines[blank][0] == shape.lines[cell][0]);
        let line = shape.lines[usize::from(shape.homes[usize::from(tile)])][axis];
        if line != shape.lines[blank][axis] && line != shape.lines[cell][axis] {
            return 0;
        }
        let before = |at: usize| work.tiles[at % 256];
        let after =
            |at: usize| before(if at == blank || at == cell { blank + cell - at } else { at });
        i16::from(shape.conflicts(axis, line, after))
            - i16::from(shape.conflicts(axis, line, before))
    }
}
