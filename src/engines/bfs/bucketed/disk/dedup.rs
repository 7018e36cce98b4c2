//! Deduplicating one bucket from files, in a fixed amount of memory.

use std::hash::Hash;

use super::super::{BATCH, insert_batch};
use super::digest::next_state;
use super::layer::{Framed, LayerFile};
use super::outbox::Outbox;
use crate::capability::Encode;
use crate::run::{Halt, Run, Stop};
use crate::store::{Hashed, hash};

/// If a slice is still too large with this many bits, the hash is poor and more would not help.
const MOST_BITS: u32 = 24;

/// The limits are looked at after reading this many bytes.
const CHECK_INTERVAL: usize = 4 << 20;

/// The states whose hashes end in these bits. A bucket that is too large is done slice by slice.
#[derive(Clone, Copy)]
struct Slice {
    bits: u32,
    ending: u64,
}

/// One thread's table and buffers.
///
/// It is aligned, so that threads never write to the same cache line.
#[repr(align(128))]
pub struct Dedup<S> {
    /// The bytes that it may take.
    capacity: usize,
    /// Buckets are much alike, so each is first cut as finely as the last one had to be.
    bits: u32,
    /// The distinct successors, and by id whether an earlier layer has them.
    table: Hashed<S>,
    is_old: Vec<bool>,
    batch: Vec<(u64, S)>,
    buffer: Vec<u8>,
    framed: Framed,
    /// The bytes read since the limits were last checked.
    unchecked: usize,
}

impl<S: Encode + Eq + Hash> Dedup<S> {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            bits: 0,
            table: Hashed::new(),
            is_old: Vec::new(),
            batch: Vec::new(),
            buffer: Vec::new(),
            framed: Framed::default(),
            unchecked: 0,
        }
    }

    /// Finds the successors in a bucket that no `earlier` layer has, shows each to `inspect`,
    /// and has `write` store them.
    pub fn write_new(
        &mut self,
        bucket: usize,
        (outboxes, earlier): (&[Outbox], &[LayerFile]),
        run: &mut Run<'_, S>,
        mut inspect: impl FnMut(&S),
        write: &dyn Fn(&Framed) -> std::io::Result<()>,
    ) -> Result<(), Halt> {
        let bits = self.bits;
        let mut slices: Vec<Slice> = (0..1 << bits).map(|ending| Slice { bits, ending }).collect();
        let mut fullest: usize = 0;
        while let Some(slice @ Slice { bits, ending }) = slices.pop() {
            let bytes = self.load(bucket, slice, outboxes, run)?;
            fullest = fullest.max(bytes);
            if bytes > self.capacity && self.table.states().len() > 1 {
                if bits == MOST_BITS {
                    return Err(Stop::MaxMemory.into());
                }
                slices.extend(
                    [0, 1 << bits].map(|bit| Slice { bits: bits + 1, ending: ending | bit }),
                );
            } else if !self.table.states().is_empty() {
                self.mark_old(bucket, earlier, run)?;
                let states = self.table.states().iter().zip(&self.is_old);
                let new = states.filter(|(_, is_old)| !**is_old).map(|(state, _)| state);
                let filled = self.framed.fill(bucket, new.inspect(|state| inspect(state)));
                filled.and_then(|()| write(&self.framed)).map_err(|error| run.fail(error))?;
            }
        }
        self.bits = if fullest > self.capacity {
            bits + 1
        } else {
            bits.saturating_sub(u32::from(fullest < self.capacity / 3))
        };
        Ok(())
    }

    /// Fills the table with a slice of the successors, and returns about how many bytes that takes.
    /// It gives up as soon as they are too many.
    fn load(
        &mut self,
        bucket: usize,
        slice: Slice,
        outboxes: &[Outbox],
        run: &mut Run<'_, S>,
    ) -> Result<usize, Halt> {
        let last = self.table.states().len();
        self.table.remove_oldest(last, last, run.budget(), |_| {})?;
        let (mask, mut bytes) = ((1_u64 << slice.bits) - 1, 0);
        for mut blocks in outboxes.iter().map(|outbox| outbox.blocks(bucket)) {
            while let Some(mut block) = blocks.next(&mut self.buffer).map_err(|e| run.fail(e))? {
                check_limits(&mut self.unchecked, block.len(), run)?;
                while !block.is_empty() {
                    let (unread, known, mut count) = (block.len(), self.table.states().len(), 0);
                    while count < BATCH && !block.is_empty() {
                        let state: S = next_state(&mut block)?;
                        let key = self.table.hash_and_prefetch(&state);
                        if key & mask == slice.ending {
                            self.batch.push((key, state));
                        }
                        count += 1;
                    }
                    insert_batch(&mut self.table, &mut self.batch, run.budget())?;
                    let added = self.table.states().len() - known;
                    bytes += added * footprint::<S>((unread - block.len()) / count);
                    if bytes > self.capacity && self.table.states().len() > 1 {
                        return Ok(bytes);
                    }
                }
            }
        }
        Ok(bytes)
    }

    /// Marks the states of the table that an earlier layer has.
    fn mark_old(
        &mut self,
        bucket: usize,
        earlier: &[LayerFile],
        run: &mut Run<'_, S>,
    ) -> Result<(), Halt> {
        self.is_old.clear();
        self.is_old.resize(self.table.states().len(), false);
        for frame in earlier.iter().flat_map(|layer| layer.bucket(bucket)) {
            let frame = frame.map_err(|error| run.fail(error))?.bytes;
            check_limits(&mut self.unchecked, frame.len(), run)?;
            let mut rest: &[u8] = &frame;
            while !rest.is_empty() {
                let state: S = next_state(&mut rest)?;
                if let Some(id) = self.table.find(hash(&state), &state) {
                    self.is_old[id as usize] = true;
                }
            }
        }
        Ok(())
    }
}

/// The memory that a state of this many encoded bytes takes: in a list that doubles, in the table,
/// and framed. What it keeps on the heap can only be guessed.
fn footprint<S>(encoded: usize) -> usize {
    let heap = if std::mem::needs_drop::<S>() { 32 + 2 * encoded } else { 0 };
    2 * size_of::<S>() + 12 + encoded + heap
}

fn check_limits<S>(unchecked: &mut usize, bytes: usize, run: &Run<'_, S>) -> Result<(), Stop> {
    *unchecked += bytes;
    if *unchecked < CHECK_INTERVAL {
        return Ok(());
    }
    *unchecked = 0;
    run.budget().check()
}
