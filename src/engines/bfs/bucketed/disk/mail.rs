//! One thread's successors, as bytes and by bucket. What does not fit in memory goes to a file.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::super::BUCKETS;
use super::cannot;
use super::digest::{bucket_of, digest, owner_of};
use crate::capability::Encode;
use crate::store::prefetch_ahead;

/// The start and the length of a block in the file.
type Link = (u64, u64);
const LINK: usize = 16;
const NO_BLOCK: Link = (0, 0);

/// Which of how many processes this is.
#[derive(Clone, Copy)]
pub struct Seat {
    pub process: usize,
    pub processes: usize,
}

/// It is aligned, so that threads never write to the same cache line.
#[repr(align(128))]
pub struct Mail {
    seat: Seat,
    /// By process, and then by bucket. Only this process's own ever go to the file.
    slots: Vec<Vec<u8>>,
    /// The bytes in the slots, and how many they may be.
    held: usize,
    room: usize,
    /// By bucket: its last block. Each block ends with a link to the one before it, so the memory
    /// that this takes does not grow with the mail.
    last_blocks: Vec<Link>,
    folder: PathBuf,
    /// It has no name, so nothing is left of it after a crash.
    file: Option<File>,
    written: u64,
    /// The file is written over for each layer, and keeps its greatest length.
    pub file_bytes: u64,
    scratch: Vec<u8>,
}

impl Mail {
    pub fn new(folder: &Path, room: usize, seat: Seat) -> Self {
        Self {
            seat,
            slots: vec![Vec::new(); seat.processes * BUCKETS],
            held: 0,
            room,
            last_blocks: vec![NO_BLOCK; BUCKETS],
            folder: folder.to_path_buf(),
            file: None,
            written: 0,
            file_bytes: 0,
            scratch: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn post<S: Encode>(&mut self, state: &S) {
        self.scratch.clear();
        state.encode(&mut self.scratch);
        self.held += self.scratch.len();
        // Most states are as long in bytes as in memory. Given that constant, the loops unroll.
        if self.scratch.len() == size_of::<S>() {
            deliver(&mut self.slots, &self.scratch[..size_of::<S>()]);
        } else {
            deliver(&mut self.slots, &self.scratch);
        }
    }

    /// Empties this process's slots into the file, if they are full.
    #[inline]
    pub fn make_room(&mut self) -> io::Result<()> {
        if self.held < self.room {
            return Ok(());
        }
        self.spill().map_err(|error| cannot("write in", &self.folder, error))
    }

    fn spill(&mut self) -> io::Result<()> {
        let file: &mut File = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?),
        };
        file.seek(io::SeekFrom::Start(self.written))?;
        let slots = &mut self.slots[self.seat.process * BUCKETS..];
        for (slot, last) in slots.iter_mut().zip(&mut self.last_blocks) {
            if !slot.is_empty() {
                last.encode(slot);
                file.write_all(slot)?;
                *last = (self.written, slot.len() as u64);
                self.written += slot.len() as u64;
                empty(slot, self.room);
            }
        }
        (self.held, self.file_bytes) = (0, self.file_bytes.max(self.written));
        Ok(())
    }

    /// The bytes of mail for this process.
    pub fn len(&self) -> u64 {
        self.written + self.held as u64
    }

    pub fn has_any(&self, bucket: usize) -> bool {
        !self.slot(bucket).is_empty() || self.last_blocks[bucket] != NO_BLOCK
    }

    fn slot(&self, bucket: usize) -> &[u8] {
        &self.slots[self.seat.process * BUCKETS + bucket]
    }

    /// Starts to read the mail of a bucket.
    pub fn blocks(&self, bucket: usize) -> Blocks<'_> {
        Blocks { mail: self, unwritten: Some(self.slot(bucket)), next: self.last_blocks[bucket] }
    }

    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|slot| empty(slot, self.room));
        self.last_blocks.fill(NO_BLOCK);
        (self.held, self.written) = (0, 0);
    }

    /// Moves the mail for another process to the end of `parcel`.
    #[cfg(feature = "cluster")]
    pub fn pack(&mut self, process: usize, parcel: &mut Vec<u8>) {
        let slots: &mut [Vec<u8>] = &mut self.slots[process * BUCKETS..][..BUCKETS];
        parcel.reserve(slots.iter().map(|slot| size_of::<(u8, u64)>() + slot.len()).sum());
        for (bucket, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| !slot.is_empty()) {
            (bucket as u8, slot.len()).encode(parcel);
            parcel.extend_from_slice(slot);
            self.held = self.held.saturating_sub(slot.len());
            empty(slot, self.room / self.seat.processes);
        }
    }

    /// Takes in what another process packed.
    #[cfg(feature = "cluster")]
    pub fn unpack(&mut self, mut parcel: &[u8]) -> io::Result<()> {
        while let Some((bucket, length)) = <(u8, usize)>::decode(&mut parcel) {
            let states: &[u8] = parcel.split_off(..length).ok_or(io::ErrorKind::InvalidData)?;
            self.slots[self.seat.process * BUCKETS + usize::from(bucket)].extend_from_slice(states);
            self.held += length;
            self.make_room()?;
        }
        Ok(())
    }
}

#[inline(always)]
fn deliver(slots: &mut [Vec<u8>], state: &[u8]) {
    let digest: u64 = digest(state);
    let owner: usize = owner_of(digest, slots.len() / BUCKETS);
    let slot: &mut Vec<u8> = &mut slots[owner * BUCKETS + bucket_of(digest)];
    slot.extend_from_slice(state);
    prefetch_ahead(slot);
}

/// A slot that once had far more than its share gives the memory back.
fn empty(slot: &mut Vec<u8>, room: usize) {
    slot.clear();
    slot.shrink_to(3 * room / BUCKETS);
}

pub struct Blocks<'a> {
    mail: &'a Mail,
    unwritten: Option<&'a [u8]>,
    next: Link,
}

impl<'a> Blocks<'a> {
    /// Some whole states, or `None` at the end.
    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> io::Result<Option<&'b [u8]>>
    where
        'a: 'b,
    {
        let (None, Some(file), (start, length @ 1..)) =
            (self.unwritten, &self.mail.file, self.next)
        else {
            return Ok(self.unwritten.take());
        };
        buffer.resize(length as usize, 0);
        read_at(file, start, buffer)
            .map_err(|error| cannot("read in", &self.mail.folder, error))?;
        let (states, mut link) = buffer.split_at(buffer.len() - LINK);
        self.next = Link::decode(&mut link).unwrap_or(NO_BLOCK);
        Ok(Some(states))
    }
}

#[cfg(unix)]
fn read_at(file: &File, start: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, start)
}

/// Threads share the file's cursor, and so take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, start: u64, buffer: &mut [u8]) -> io::Result<()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = super::super::crew::lock(&TURN);
    file.seek(io::SeekFrom::Start(start))?;
    io::Read::read_exact(&mut file, buffer)
}
