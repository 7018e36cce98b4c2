//! Temporary folders, listed so that a process that must leave at once can still remove them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use super::lock;

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A folder that is removed when it is dropped.
pub(crate) struct Temporary {
    pub path: PathBuf,
}

impl Temporary {
    pub fn inside(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let path = tempfile::TempDir::with_prefix_in("statesearch-", parent)?.keep();
        lock(&IN_USE).push(path.clone());
        Ok(Self { path })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
        lock(&IN_USE).retain(|path| *path != self.path);
    }
}

/// Call it before `process::exit`, which drops nothing.
#[cfg(feature = "cli")]
pub(crate) fn remove_all() {
    for path in lock(&IN_USE).iter() {
        // Its search is still running, and may add a file during the first try.
        let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path));
    }
}
