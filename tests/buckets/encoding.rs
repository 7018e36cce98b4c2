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

/// A number, and the last step to it, which is no part of the state.
#[derive(Clone, Debug, Eq)]
struct Count<const FAULT: u8>(u16, u8);

impl<const FAULT: u8> PartialEq for Count<FAULT> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<const FAULT: u8> Hash for Count<FAULT> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<const FAULT: u8> Encode for Count<FAULT> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        if FAULT == OVERWRITES {
            bytes.clear();
        }
        let number: u16 = if FAULT == FORGETS_THE_HIGH_BYTE { self.0 % 256 } else { self.0 };
        (number, if FAULT == WRITES_ITS_HISTORY { self.1 } else { 0 }).encode(bytes);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let (number, step) = Encode::decode(bytes)?;
        if FAULT == TAKES_ALL_THE_BYTES {
            *bytes = &[];
        }
        Some(Self(number, step))
    }
}

struct Counting<const FAULT: u8>;

impl<const FAULT: u8> Problem for Counting<FAULT> {
    type State = Count<FAULT>;
    type Move = u8;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [Count(0, 0)]
    }

    fn successors(&self, from: &Self::State, mut emit: impl FnMut(u8, Self::State)) {
        (1..=40).for_each(|step| emit(step, Count((from.0 + u16::from(step)) % 300, step)));
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }
}

impl<const FAULT: u8> Storable for Counting<FAULT> {}

fn finding<const FAULT: u8>() -> Option<String> {
    let report = Model::new(Counting::<FAULT>).storable().check(&Limits::new()).unwrap();
    report.finding(Law::Encoding).map(|finding| finding.message.clone())
}

#[test]
fn a_check_finds_each_way_to_break_the_law() {
    assert!(finding::<FORGETS_THE_HIGH_BYTE>().unwrap().contains("decodes as"));
    assert!(finding::<TAKES_ALL_THE_BYTES>().unwrap().contains("`decode` takes 6"));
    assert!(finding::<WRITES_ITS_HISTORY>().unwrap().contains("an equal state other bytes"));
    assert!(finding::<OVERWRITES>().unwrap().contains("must append"));
    assert_eq!(finding::<9>(), None);
}

#[test]
fn bytes_that_lose_a_state_give_an_error_and_no_count() {
    fn is_broken<const FAULT: u8>() -> bool {
        let end = Model::new(Counting::<FAULT>).storable().explore("disk-bfs", &Limits::new());
        matches!(end, Err(Error::Broken { .. }))
    }
    assert!(is_broken::<FORGETS_THE_HIGH_BYTE>() && is_broken::<TAKES_ALL_THE_BYTES>());
    assert!(!is_broken::<9>());
}
