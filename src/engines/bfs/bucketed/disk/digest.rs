//! Numbers made from bytes, which are part of the stored format: no release may change them.

use super::super::BUCKETS;
use crate::capability::{Encode, Storable};
use crate::problem::UpToSymmetry;
use crate::run::Halt;

pub const BAD_BYTES: Halt = Halt::BrokenLaw("a state does not come back from its bytes");

/// Begins with the length, and mixes in each little-endian word, the last padded with zeros.
#[inline(always)]
pub fn digest(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks::<8>();
    let whole =
        words.iter().fold(bytes.len() as u64, |sum, &word| mix(sum ^ u64::from_le_bytes(word)));
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    if rest.is_empty() { whole } else { mix(whole ^ last) }
}

/// The finalizer of SplitMix64.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// The bucket of the state whose bytes have this digest.
#[inline(always)]
pub fn bucket_of(digest: u64) -> usize {
    (digest >> (u64::BITS - BUCKETS.ilog2())) as usize
}

/// Which of several processes owns it. This uses other bits than [`bucket_of`], so that each
/// process spreads its states over all the buckets.
#[inline(always)]
pub fn owner_of(digest: u64, processes: usize) -> usize {
    ((u64::from(digest as u32) * processes as u64) >> 32) as usize
}

/// Adds a state's digest to a sum. It is made odd, so that no state adds nothing.
#[inline(always)]
pub fn add_to(sum: u64, digest: u64) -> u64 {
    sum.wrapping_add(digest | 1)
}

pub fn encoded(state: &impl Encode) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    state.encode(&mut bytes);
    bytes
}

/// Takes a state off bytes that `encode` wrote.
#[inline(always)]
pub fn next_state<S: Encode>(bytes: &mut &[u8]) -> Result<S, Halt> {
    let before = bytes.len();
    S::decode(bytes).filter(|_| bytes.len() < before).ok_or(BAD_BYTES)
}

/// A digest of a set of states, in whatever order and however often they come. It also checks that
/// each state comes back from its bytes, since otherwise the counts would be wrong with no warning.
fn of_set<S: Encode + PartialEq>(states: &[S]) -> Result<u64, Halt> {
    let (mut bytes, mut digests): (Vec<u8>, Vec<u64>) = (Vec::new(), Vec::new());
    states.iter().for_each(|state| state.encode(&mut bytes));
    let mut rest: &[u8] = &bytes;
    for state in states {
        let unread = rest;
        if next_state::<S>(&mut rest)? != *state {
            return Err(BAD_BYTES);
        }
        digests.push(digest(&unread[..unread.len() - rest.len()]));
    }
    if !rest.is_empty() {
        return Err(BAD_BYTES);
    }
    digests.sort_unstable();
    digests.dedup();
    Ok(digests.into_iter().fold(0, u64::wrapping_add))
}

/// A digest of the identity and the starts.
pub fn of_puzzle<P: Storable>(problem: &P) -> Result<u64, Halt> {
    let starts = of_set(&Vec::from_iter(problem.canonical_starts()))?;
    Ok(mix(digest(problem.identity().as_bytes())) ^ starts)
}

/// A digest of the rules at some states: where their moves lead, and which of them are goals.
pub fn of_rules<P: Storable>(problem: &P, sample: &[P::State]) -> Result<u64, Halt> {
    sample.iter().try_fold(0, |sum: u64, state| {
        let mut successors: Vec<P::State> = Vec::new();
        problem.canonical_successors(state, |_, next| successors.push(next));
        Ok(mix(sum ^ of_set(&successors)? ^ u64::from(problem.is_goal(state))))
    })
}
