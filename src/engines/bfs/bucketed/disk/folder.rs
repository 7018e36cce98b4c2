//! The work folder: a journal, and a file for each layer. `docs/beyond-memory.md` has the format.
//!
//! Nothing in an existing folder is changed before [`Folder::begin_layer`], so that a search can
//! test all that it needs first, and leave a folder that it refuses as it was.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};

use super::cannot;
use super::journal::{self, Purpose, Record};
use super::layer::{self, HEADER, LayerFile, LayerWriter};
use crate::run::Budget;
use crate::run::temporary::Temporary;

const JOURNAL: &str = "statesearch.journal";

fn layer_name(depth: usize) -> String {
    format!("layer-{depth:06}.states")
}

pub struct Folder {
    pub path: PathBuf,
    purpose: Purpose,
    /// Locked for as long as the search runs. The system lets go of it however the process ends.
    journal: File,
    /// The length of the journal's whole lines. A crash may have left part of a line after them.
    /// `None` once that has been cut off.
    whole: Option<usize>,
    pub records: Vec<Record>,
    /// Whether the records have [`Record::successors`]. With no identity, only those can show that
    /// the puzzle which resumes the folder is the one that made it.
    pub has_successors: bool,
    /// The least depth that may still have a file.
    oldest: usize,
    /// The length of the layers' files together.
    pub bytes: u64,
    /// Set if the folder goes when the search ends.
    temporary: Option<Temporary>,
}

impl Folder {
    /// A new folder inside `parent`, or else where the system keeps temporary files.
    pub fn temporary(parent: Option<&Path>, purpose: Purpose) -> io::Result<Self> {
        let parent = parent.map_or_else(std::env::temp_dir, Path::to_path_buf);
        let folder = Temporary::inside(&parent)
            .map_err(|error| cannot("make a work folder in", &parent, error))?;
        let mut opened = Self::open(&folder.path, purpose)?;
        (opened.temporary, opened.has_successors) = (Some(folder), false);
        Ok(opened)
    }

    /// Opens the folder of an earlier search to resume it, or makes a new one.
    pub fn open(path: &Path, purpose: Purpose) -> io::Result<Self> {
        let refuse = |cause: &str| refusal(path, cause);
        fs::create_dir_all(path).map_err(|error| cannot("make the work folder", path, error))?;
        let name = path.join(JOURNAL);
        let is_new = depths_in(path)?.is_empty();
        // Not opened to append: Windows would then refuse to cut off a torn line.
        let opened = File::options().read(true).write(true).create(is_new).open(&name);
        let mut journal = match opened {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(refuse(&format!("is damaged: it has layers, but no {JOURNAL}")));
            }
            opened => opened.map_err(|error| cannot("open", &name, error))?,
        };
        FileExt::try_lock(&journal).map_err(|error| match error {
            TryLockError::WouldBlock => refuse("is in use by another search"),
            TryLockError::Error(error) => cannot("lock", &name, error),
        })?;
        let mut text: Vec<u8> = Vec::new();
        journal.read_to_end(&mut text).map_err(|error| cannot("read", &name, error))?;
        let (records, whole) = journal::read(&text, &purpose).map_err(|cause| refuse(&cause))?;
        let depths = depths_in(path)?;
        let folder = Self {
            path: path.to_path_buf(),
            has_successors: records
                .first()
                .map_or(purpose.label.is_empty(), |first| first.successors.is_some()),
            purpose,
            journal,
            whole: Some(whole),
            oldest: depths.iter().copied().min().unwrap_or(0),
            bytes: depths.iter().filter_map(|&depth| Some(records.get(depth)?.bytes)).sum(),
            records,
            temporary: None,
        };
        // Only the layer that was being written can lie beyond the journal.
        let next = folder.records.len();
        let is_stray = |&depth: &usize| depth > next || (depth == next && !folder.is_ours(depth));
        match depths.into_iter().find(is_stray).map(layer_name) {
            Some(name) => Err(refuse(&format!("is damaged: its journal does not list {name}"))),
            None => Ok(folder),
        }
    }

    /// How many whole layers a folder has for this purpose. It changes nothing.
    pub fn layers_in(path: &Path, purpose: &Purpose) -> usize {
        let text = fs::read(path.join(JOURNAL)).unwrap_or_default();
        journal::read(&text, purpose).map_or(0, |(records, _)| records.len())
    }

    /// Whether the file of this name begins with our header, or with as much of it as it has.
    fn is_ours(&self, depth: usize) -> bool {
        let (path, mut start) = (self.layer_path(depth), Vec::new());
        let is_read = path.symlink_metadata().is_ok_and(|about| about.is_file())
            && File::open(path)
                .and_then(|file| file.take(HEADER as u64).read_to_end(&mut start))
                .is_ok();
        // After a power cut, what had not reached the disk of an unfinished layer reads as zeros.
        while depth == self.records.len() && start.last() == Some(&0) {
            start.pop();
        }
        is_read && layer::header(self.purpose.puzzle, depth).starts_with(&start)
    }

    fn layer_path(&self, depth: usize) -> PathBuf {
        self.path.join(layer_name(depth))
    }

    /// See [`LayerFile::open`].
    pub fn open_layer(&self, depth: usize, budget: &Budget) -> io::Result<LayerFile> {
        let Record { states, bytes, .. } = self.records[depth];
        let header = layer::header(self.purpose.puzzle, depth);
        LayerFile::open(self.layer_path(depth), &header, (states, bytes), budget)
    }

    /// Starts the file of the next layer.
    pub fn begin_layer(&mut self) -> io::Result<LayerWriter> {
        let depth = self.records.len();
        if let Some(whole) = self.whole.take() {
            let cut = self
                .journal
                .set_len(whole as u64)
                .and_then(|()| self.journal.seek(io::SeekFrom::End(0)));
            cut.map_err(|error| cannot("write", &self.path.join(JOURNAL), error))?;
            if whole == 0 {
                self.append(&self.purpose.opening(if self.has_successors { 2 } else { 1 }))?;
            }
            self.remove(depth)?;
        }
        LayerWriter::create(self.layer_path(depth), &layer::header(self.purpose.puzzle, depth))
    }

    /// Whether the folder must outlast a power cut.
    pub fn is_durable(&self) -> bool {
        self.temporary.is_none()
    }

    /// Records that the next layer is whole.
    pub fn commit(&mut self, record: Record) -> io::Result<()> {
        if self.is_durable() {
            // The file's name must reach the disk before the journal lists the layer.
            // Not every system can sync a folder, so an error is ignored.
            let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        }
        self.append(&record.line(self.records.len()))?;
        self.records.push(record);
        self.bytes += record.bytes;
        Ok(())
    }

    /// Removes the layers before `depth`.
    pub fn forget_before(&mut self, depth: usize) -> io::Result<()> {
        while self.oldest < depth {
            if self.remove(self.oldest)? {
                self.bytes = self.bytes.saturating_sub(self.records[self.oldest].bytes);
            }
            self.oldest += 1;
        }
        Ok(())
    }

    fn remove(&self, depth: usize) -> io::Result<bool> {
        let (path, is_ours) = (self.layer_path(depth), self.is_ours(depth));
        if is_ours {
            fs::remove_file(&path).map_err(|error| cannot("remove", &path, error))?;
        }
        Ok(is_ours)
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        let written = self.journal.write_all(lines.as_bytes());
        written
            .and_then(|()| if self.is_durable() { self.journal.sync_data() } else { Ok(()) })
            .map_err(|error| cannot("write", &self.path.join(JOURNAL), error))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // A newly forked child process shares the file, so closing it would not unlock it.
        let _ = FileExt::unlock(&self.journal);
    }
}

/// `cause` is the rest of a sentence about the folder.
pub fn refusal(folder: &Path, cause: &str) -> io::Error {
    io::Error::other(format!("the work folder {} {cause}", folder.display()))
}

/// The depths that have a file.
fn depths_in(folder: &Path) -> io::Result<Vec<usize>> {
    let depth = |name: &str| -> Option<usize> {
        let depth: usize = name.strip_prefix("layer-")?.strip_suffix(".states")?.parse().ok()?;
        (layer_name(depth) == name).then_some(depth)
    };
    let entries: io::Result<Vec<fs::DirEntry>> = fs::read_dir(folder).and_then(Iterator::collect);
    let entries = entries.map_err(|error| cannot("read", folder, error))?;
    Ok(entries.iter().filter_map(|entry| depth(entry.file_name().to_str()?)).collect())
}
