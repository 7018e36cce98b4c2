//! What only very little memory can show without a very large search.

use super::*;
use crate::problem::Problem;
use crate::run::Aim;
use crate::run::Limits;

/// Flipping one of 12 bits, or clearing them all. The layers are a row of Pascal's triangle.
struct Cube {
    can_clear: bool,
}

impl Problem for Cube {
    type State = u16;
    type Move = u16;

    fn starts(&self) -> impl IntoIterator<Item = u16> {
        [0]
    }

    fn successors(&self, &bits: &u16, mut emit: impl FnMut(u16, u16)) {
        (0..12).for_each(|bit| emit(bit, bits ^ 1 << bit));
        if self.can_clear {
            emit(12, 0);
        }
    }

    fn is_goal(&self, bits: &u16) -> bool {
        bits.count_ones() == 12
    }

    fn can_undo_moves(&self) -> bool {
        !self.can_clear
    }
}

impl Storable for Cube {}

#[test]
fn outboxes_spill_and_buckets_are_sliced() {
    for cube in [false, true].map(|can_clear| Cube { can_clear }) {
        let folder: Folder =
            Folder::temporary(None, Purpose::of(&cube, Aim::Solve).unwrap()).unwrap();
        let plan = MemoryPlan { threads: 2, outbox: 2000, dedup: 100, layers: 0 };
        let mut layers = OnDisk::new(&cube, folder, Shard::WHOLE, plan);
        let mut run = Run::new(Limits::new().start(), None, None);
        let path = search_layers(&mut layers, 0, &mut run).unwrap().unwrap();
        assert_eq!(run.depths, [1, 12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]);
        assert!(path.len() == 13 && path.windows(2).all(|two| (two[0] ^ two[1]).is_power_of_two()));
        assert!(layers.outboxes.iter().any(|outbox| outbox.file_bytes > 0));
    }
}
