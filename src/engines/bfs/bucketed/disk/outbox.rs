//! One thread's successors, as bytes and by bucket. What does not fit in memory goes to a file.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::super::BUCKETS;
use super::cannot;
use super::digest::{add_to, bucket_of, digest, owner_of};
use crate::capability::Encode;
use crate::store::prefetch_ahead;

/// The start and the length of a block in the file.
type Link = (u64, u64);
const LINK: usize = 16;
const NO_BLOCK: Link = (0, 0);

/// The states that one process owns: see [`owner_of`].
#[derive(Clone, Copy)]
pub struct Shard {
    pub process: usize,
    pub processes: usize,
}

impl Shard {
    /// All the states, for a process that is alone.
    pub const WHOLE: Self = Self { process: 0, processes: 1 };
}

/// Successors that wait to be deduplicated.
///
/// It is aligned, so that threads never write to the same cache line.
#[repr(align(128))]
pub struct Outbox {
    shard: Shard,
    /// By process, and then by bucket. Only this process's own ever go to the file.
    lists: Vec<Vec<u8>>,
    /// The bytes in the lists. When they reach the capacity, they go to the file.
    buffered: usize,
    capacity: usize,
    /// By bucket: its last block. Each block ends with a link to the one before it, so the memory
    /// that this takes does not grow with the file.
    last_blocks: Vec<Link>,
    folder: PathBuf,
    /// It has no name, so nothing is left of it after a crash.
    file: Option<File>,
    written: u64,
    /// The file is written over for each layer, and keeps its greatest length.
    pub file_bytes: u64,
    /// The sum of the digests of the states that were pushed.
    pub sum: u64,
    scratch: Vec<u8>,
}

impl Outbox {
    pub fn new(folder: &Path, capacity: usize, shard: Shard) -> Self {
        Self {
            shard,
            lists: vec![Vec::new(); shard.processes * BUCKETS],
            buffered: 0,
            capacity,
            last_blocks: vec![NO_BLOCK; BUCKETS],
            folder: folder.to_path_buf(),
            file: None,
            written: 0,
            file_bytes: 0,
            sum: 0,
            scratch: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push<S: Encode>(&mut self, state: &S) {
        self.scratch.clear();
        state.encode(&mut self.scratch);
        self.buffered += self.scratch.len();
        // Most states are as long in bytes as in memory. Given that constant, the loops unroll.
        let digest = if self.scratch.len() == size_of::<S>() {
            append(&mut self.lists, &self.scratch[..size_of::<S>()])
        } else {
            append(&mut self.lists, &self.scratch)
        };
        self.sum = add_to(self.sum, digest);
    }

    /// Empties this process's lists into the file, if they are full.
    #[inline]
    pub fn spill_if_full(&mut self) -> io::Result<()> {
        if self.buffered < self.capacity {
            return Ok(());
        }
        self.spill().map_err(|error| cannot("write in", &self.folder, error))
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?),
        };
        file.seek(io::SeekFrom::Start(self.written))?;
        let lists = &mut self.lists[self.shard.process * BUCKETS..];
        for (list, last) in lists.iter_mut().zip(&mut self.last_blocks) {
            if !list.is_empty() {
                last.encode(list);
                file.write_all(list)?;
                *last = (self.written, list.len() as u64);
                self.written += list.len() as u64;
                empty(list, self.capacity);
            }
        }
        (self.buffered, self.file_bytes) = (0, self.file_bytes.max(self.written));
        Ok(())
    }

    /// The bytes of the successors in it.
    pub fn len(&self) -> u64 {
        self.written + self.buffered as u64
    }

    pub fn has_any(&self, bucket: usize) -> bool {
        !self.list(bucket).is_empty() || self.last_blocks[bucket] != NO_BLOCK
    }

    fn list(&self, bucket: usize) -> &[u8] {
        &self.lists[self.shard.process * BUCKETS + bucket]
    }

    /// Starts to read the successors in a bucket.
    pub fn blocks(&self, bucket: usize) -> Blocks<'_> {
        Blocks { outbox: self, unwritten: Some(self.list(bucket)), next: self.last_blocks[bucket] }
    }

    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(|list| empty(list, self.capacity));
        self.last_blocks.fill(NO_BLOCK);
        (self.buffered, self.written, self.sum) = (0, 0, 0);
    }

    /// Moves the successors that another process owns to the end of `payload`.
    #[cfg(feature = "cluster")]
    pub fn pack(&mut self, process: usize, payload: &mut Vec<u8>) {
        let lists: &mut [Vec<u8>] = &mut self.lists[process * BUCKETS..][..BUCKETS];
        payload.reserve(lists.iter().map(|list| size_of::<(u8, u64)>() + list.len()).sum());
        for (bucket, list) in lists.iter_mut().enumerate().filter(|(_, list)| !list.is_empty()) {
            (bucket as u8, list.len()).encode(payload);
            payload.extend_from_slice(list);
            self.buffered = self.buffered.saturating_sub(list.len());
            empty(list, self.capacity / self.shard.processes);
        }
    }

    /// Takes in what another process packed.
    #[cfg(feature = "cluster")]
    pub fn unpack(&mut self, mut payload: &[u8]) -> io::Result<()> {
        while let Some((bucket, length)) = <(u8, usize)>::decode(&mut payload) {
            let states = payload.split_off(..length).ok_or(io::ErrorKind::InvalidData)?;
            self.lists[self.shard.process * BUCKETS + usize::from(bucket)]
                .extend_from_slice(states);
            self.buffered += length;
            self.spill_if_full()?;
        }
        Ok(())
    }
}

/// Returns the state's digest.
#[inline(always)]
fn append(lists: &mut [Vec<u8>], state: &[u8]) -> u64 {
    let digest = digest(state);
    let owner = owner_of(digest, lists.len() / BUCKETS);
    let list: &mut Vec<u8> = &mut lists[owner * BUCKETS + bucket_of(digest)];
    list.extend_from_slice(state);
    prefetch_ahead(list);
    digest
}

/// A list that once had far more than its share gives the memory back.
fn empty(list: &mut Vec<u8>, capacity: usize) {
    list.clear();
    list.shrink_to(3 * capacity / BUCKETS);
}

pub struct Blocks<'a> {
    outbox: &'a Outbox,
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
            (self.unwritten, &self.outbox.file, self.next)
        else {
            return Ok(self.unwritten.take());
        };
        buffer.resize(length as usize, 0);
        read_at(file, start, buffer)
            .map_err(|error| cannot("read in", &self.outbox.folder, error))?;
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
    let _turn = crate::run::lock(&TURN);
    file.seek(io::SeekFrom::Start(start))?;
    io::Read::read_exact(&mut file, buffer)
}
