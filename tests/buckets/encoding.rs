//! States as bytes, and their law.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;
use statesearch::capability::{Encode, Storable};
use statesearch::{Error, Law, Limits, Model, Problem};

fn assert_bytes<T: Encode + PartialEq + Debug>(value: T, expected: &[u8]) {
    let mut bytes: Vec<u8> = Vec::new();
    value.encode(&mut bytes);
    assert_eq!(bytes, expected);
    assert_eq!(T::decode(&mut &bytes[..bytes.len() - 1]), None);
    assert_eq!(T::decode(&mut &bytes[..]), Some(value));
}

/// Work folders hold these bytes, so they may never change.
#[test]
fn the_ready_made_encodings_are_fixed() {
    assert_bytes(0x0102_0304_u32, &[4, 3, 2, 1]);
    assert_bytes(-2_i16, &[0xfe, 0xff]);
    assert_bytes(1_usize, &[1, 0, 0, 0, 0, 0, 0, 0]);
    assert_bytes([[1_u8, 2], [3, 4]], &[1, 2, 3, 4]);
    assert_bytes((true, Some(7_u8), None::<u8>), &[1, 1, 7, 0]);
    assert_bytes(SmallVec::<[u16; 4]>::from_slice(&[1, 2]), &[2, 1, 0, 2, 0]);
    assert_bytes(vec![9_u8; 300], &[&[0xac, 0x02][..], &[9; 300]].concat());
    assert_eq!(bool::decode(&mut &[2][..]), None);
}

const FORGETS_THE_HIGH_BYTE: u8 = 0;
const TAKES_ALL_THE_BYTES: u8 = 1;
const WRITES_ITS_HISTORY: u8 = 2;
const OVERWRITES: u8 = 3;
const NONE: u8 = 4;

/// A number. The last step to it, and the fault of its encoding, are no part of the state.
#[derive(Clone, Debug, Eq)]
struct Count {
    number: u16,
    step: u8,
    fault: u8,
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Hash for Count {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl Encode for Count {
    fn encode(&self, bytes: &mut Vec<u8>) {
        let Self { number, step, fault } = *self;
        if fault == OVERWRITES {
            bytes.clear();
        }
        let number = if fault == FORGETS_THE_HIGH_BYTE { number % 256 } else { number };
        (number, if fault == WRITES_ITS_HISTORY { step } else { 0 }, fault).encode(bytes);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let (number, step, fault) = Encode::decode(bytes)?;
        if fault == TAKES_ALL_THE_BYTES {
            *bytes = &[];
        }
        Some(Self { number, step, fault })
    }
}

struct Counting {
    fault: u8,
}

impl Problem for Counting {
    type State = Count;
    type Move = u8;

    fn starts(&self) -> impl IntoIterator<Item = Count> {
        [Count { number: 0, step: 0, fault: self.fault }]
    }

    fn successors(&self, from: &Count, mut emit: impl FnMut(u8, Count)) {
        for step in 1..=40 {
            emit(step, Count { number: (from.number + u16::from(step)) % 300, step, ..*from });
        }
    }

    fn is_goal(&self, _: &Count) -> bool {
        false
    }
}

impl Storable for Counting {}

#[test]
fn a_check_finds_each_way_to_break_the_law() {
    let finding = |fault| {
        let report = Model::new(Counting { fault }).storable().check(&Limits::new()).unwrap();
        report.finding(Law::Encoding).map(|finding| finding.message.clone())
    };
    assert!(finding(FORGETS_THE_HIGH_BYTE).unwrap().contains("decodes as"));
    assert!(finding(TAKES_ALL_THE_BYTES).unwrap().contains("`decode` takes 8"));
    assert!(finding(WRITES_ITS_HISTORY).unwrap().contains("an equal state other bytes"));
    assert!(finding(OVERWRITES).unwrap().contains("must append"));
    assert_eq!(finding(NONE), None);
}

#[test]
fn bytes_that_lose_a_state_give_an_error_and_no_count() {
    let is_broken = |fault| {
        let end = Model::new(Counting { fault }).storable().explore("disk-bfs", &Limits::new());
        matches!(end, Err(Error::Broken { .. }))
    };
    assert!(is_broken(FORGETS_THE_HIGH_BYTE) && is_broken(TAKES_ALL_THE_BYTES));
    assert!(!is_broken(NONE));
}
