//! The file of one layer: a header, and then frames of states, each from one bucket.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::super::BUCKETS;
use super::{cannot, damaged};
use crate::capability::Encode;
use crate::run::Budget;

/// A frame is closed once its states take this many bytes.
pub const FRAME: usize = 32 << 10;

/// No frame is longer, so a damaged length cannot use up the memory.
const LONGEST_FRAME: usize = 16 << 20;

/// Four `u32`: the checksum of all that follows it, the bucket, the states and their bytes.
const FRAME_HEADER: usize = 16;

pub const HEADER: usize = 32;

/// What a layer's file begins with. It also marks the file as ours to delete.
pub type Header = [u8; HEADER];

pub fn header(puzzle: u64, depth: usize) -> Header {
    let mut bytes = b"statesearch bfs\n".to_vec();
    (puzzle, depth).encode(&mut bytes);
    std::array::from_fn(|place| bytes[place])
}

/// A whole layer, ready to be read.
pub struct LayerFile {
    path: PathBuf,
    pub states: u64,
    pub bytes: u64,
    /// Where the frames of each bucket lie, by bucket.
    extents: Vec<(usize, Range<u64>)>,
    copy: Option<Vec<u8>>,
}

impl LayerFile {
    fn new(path: PathBuf) -> Self {
        Self { path, states: 0, bytes: HEADER as u64, extents: Vec::new(), copy: None }
    }

    /// Reads a file through, to verify it and to learn where its buckets lie.
    pub fn open(
        path: PathBuf,
        header: &Header,
        (states, bytes): (u64, u64),
        budget: &Budget,
    ) -> io::Result<Self> {
        let mut file = File::open(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => damaged(&path, "is missing"),
            _ => cannot("read", &path, error),
        })?;
        let length = file.metadata().map_err(|error| cannot("read", &path, error))?.len();
        let mut found: Header = [0; HEADER];
        if length != bytes {
            return Err(damaged(&path, &format!("has {length} bytes, not {bytes}")));
        } else if file.read_exact(&mut found).is_err() || found != *header {
            return Err(damaged(&path, "does not begin as this layer should"));
        }
        let (unknown, mut layer) = (Self { bytes, ..Self::new(path.clone()) }, Self::new(path));
        for (frame, count) in unknown.frames(HEADER as u64..bytes).zip(0_u64..) {
            let frame = frame?;
            layer.add(frame.bucket, frame.states.into(), FRAME_HEADER + frame.bytes.len());
            if count % 256 == 0 {
                budget.check().map_err(io::Error::other)?;
            }
        }
        if layer.states != states {
            let fault = format!("has {} states, not {states}", layer.states);
            return Err(damaged(&layer.path, &fault));
        }
        layer.extents.sort_by_key(|extent| extent.0);
        Ok(layer)
    }

    fn add(&mut self, bucket: usize, states: u64, bytes: usize) {
        let start = self.bytes;
        self.states += states;
        self.bytes += bytes as u64;
        match self.extents.last_mut() {
            Some((last, extent)) if *last == bucket => extent.end = self.bytes,
            _ => self.extents.push((bucket, start..self.bytes)),
        }
    }

    /// Keeps a copy in memory. In a small layer, opening the file for each bucket would cost more
    /// than reading it.
    pub fn hold(&mut self) -> io::Result<()> {
        let copy = fs::read(&self.path).map_err(|error| cannot("read", &self.path, error))?;
        self.copy = Some(copy);
        Ok(())
    }

    /// The bytes of memory that it takes.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.extents[..]) + self.copy.as_ref().map_or(0, Vec::len)
    }

    /// The frames that begin in a part of the file.
    pub fn frames(&self, part: Range<u64>) -> Frames<'_> {
        Frames { layer: self, reader: None, rest: part }
    }

    /// The frames of one bucket.
    pub fn bucket(&self, bucket: usize) -> impl Iterator<Item = io::Result<Frame>> + Send {
        let rest = &self.extents[self.extents.partition_point(|extent| extent.0 < bucket)..];
        let extents = rest.iter().take_while(move |extent| extent.0 == bucket);
        extents.flat_map(|(_, extent)| self.frames(extent.clone()))
    }
}

pub struct Frame {
    pub bucket: usize,
    pub states: u32,
    pub bytes: Vec<u8>,
}

pub struct Frames<'a> {
    layer: &'a LayerFile,
    reader: Option<Box<dyn Read + Send + 'a>>,
    /// The part of the file that is still to be read.
    pub rest: Range<u64>,
}

impl Frames<'_> {
    /// `None` for a frame that fails its checksum.
    fn read(&mut self) -> io::Result<Option<Frame>> {
        let reader = match (&mut self.reader, &self.layer.copy) {
            (Some(reader), _) => reader,
            (reader, Some(copy)) => {
                reader.insert(Box::new(copy.get(self.rest.start as usize..).unwrap_or_default()))
            }
            (reader, None) => {
                let mut file = File::open(&self.layer.path)?;
                file.seek(SeekFrom::Start(self.rest.start))?;
                reader.insert(Box::new(BufReader::new(file)))
            }
        };
        let mut header = [0; FRAME_HEADER];
        reader.read_exact(&mut header)?;
        let [sum, bucket, states, length] =
            <[u32; 4]>::decode(&mut &header[..]).unwrap_or_default();
        if length as usize > LONGEST_FRAME || bucket as usize >= BUCKETS {
            return Ok(None);
        }
        let mut bytes: Vec<u8> = vec![0; length as usize];
        reader.read_exact(&mut bytes)?;
        self.rest.start += (FRAME_HEADER + bytes.len()) as u64;
        let mut check = crc32fast::Hasher::new();
        check.update(&header[4..]);
        check.update(&bytes);
        Ok((check.finalize() == sum).then_some(Frame { bucket: bucket as usize, states, bytes }))
    }
}

impl Iterator for Frames<'_> {
    type Item = io::Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let (path, start): (&Path, u64) = (&self.layer.path, self.rest.start);
        if self.rest.is_empty() {
            return None;
        }
        let error = match self.read() {
            Ok(Some(frame)) => return Some(Ok(frame)),
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                cannot("read", path, error)
            }
            _ => damaged(path, &format!("fails its checksum from byte {start}")),
        };
        self.rest.start = self.rest.end;
        Some(Err(error))
    }
}

/// States of one bucket, framed in memory.
#[derive(Default)]
pub struct Framed {
    bucket: usize,
    states: u64,
    bytes: Vec<u8>,
}

impl Framed {
    /// Frames `states` in place of what it held.
    pub fn fill<'a, S: Encode + 'a>(
        &mut self,
        bucket: usize,
        states: impl Iterator<Item = &'a S>,
    ) -> io::Result<()> {
        (self.bucket, self.states) = (bucket, 0);
        self.bytes.clear();
        let mut states = states.peekable();
        while states.peek().is_some() {
            let (start, mut count) = (self.bytes.len(), 0);
            self.bytes.extend([0; FRAME_HEADER]);
            for state in states.by_ref() {
                state.encode(&mut self.bytes);
                count += 1;
                if self.bytes.len() >= start + FRAME_HEADER + FRAME {
                    break;
                }
            }
            self.close(start, count)?;
        }
        Ok(())
    }

    fn close(&mut self, start: usize, states: u32) -> io::Result<()> {
        let frame: &mut [u8] = &mut self.bytes[start..];
        let length = frame.len() - FRAME_HEADER;
        if length > LONGEST_FRAME {
            return Err(io::Error::other("a state is too large to store: the most is 15 MiB"));
        }
        let numbers = [self.bucket as u32, states, length as u32].map(u32::to_le_bytes);
        frame[4..FRAME_HEADER].copy_from_slice(numbers.as_flattened());
        let sum = crc32fast::hash(&frame[4..]);
        frame[..4].copy_from_slice(&sum.to_le_bytes());
        self.states += u64::from(states);
        Ok(())
    }
}

/// A layer that is being written.
pub struct LayerWriter {
    file: BufWriter<File>,
    layer: LayerFile,
    /// Removes the file, unless the layer is finished.
    cleanup: TempPath,
}

impl LayerWriter {
    pub fn create(path: PathBuf, header: &Header) -> io::Result<Self> {
        let file = File::create_new(&path).map_err(|error| cannot("write", &path, error))?;
        let cleanup = TempPath::try_from_path(&path)?;
        let (file, layer) = (BufWriter::with_capacity(8 * FRAME, file), LayerFile::new(path));
        let mut writer = Self { file, layer, cleanup };
        writer.write(header)?;
        Ok(writer)
    }

    pub fn append(&mut self, framed: &Framed) -> io::Result<()> {
        if framed.states > 0 {
            self.write(&framed.bytes)?;
            self.layer.add(framed.bucket, framed.states, framed.bytes.len());
        }
        Ok(())
    }

    /// With `is_durable`, waits until the disk itself has the layer.
    pub fn finish(mut self, is_durable: bool) -> io::Result<LayerFile> {
        let flushed = self.file.flush();
        flushed
            .and_then(|()| if is_durable { self.file.get_ref().sync_data() } else { Ok(()) })
            .map_err(|error| cannot("write", &self.layer.path, error))?;
        self.cleanup.disable_cleanup(true);
        self.layer.extents.sort_by_key(|extent| extent.0);
        Ok(self.layer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).map_err(|error| cannot("write", &self.layer.path, error))
    }
}
