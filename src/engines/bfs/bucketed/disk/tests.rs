//! What only a very small room can show without a very large search.

use super::*;
use crate::engines::Aim;
use crate::problem::Problem;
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
fn mail_spills_and_buckets_are_sliced() {
    for cube in [false, true].map(|can_clear| Cube { can_clear }) {
        let folder: Folder = Folder::temporary(None, Purpose::new(Aim::Solve, 0, "")).unwrap();
        let room = Room { threads: 2, mail: 2000, sieve: 100, layers: 0 };
        let mut layers =
            OnDisk::new(&cube, Aim::Solve, folder, Seat { process: 0, processes: 1 }, room);
        let (mut run, mut depths) = (Run::new(Limits::new().start(), None, None), Vec::new());
        let path: Vec<u16> = sweep(&mut layers, &mut run, &mut depths).unwrap().unwrap();
        assert_eq!(depths, [1, 12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]);
        assert!(path.len() == 13 && path.windows(2).all(|two| (two[0] ^ two[1]).is_power_of_two()));
        assert!(layers.mails.iter().any(|mail| mail.file_bytes > 0));
    }
}
