//! Writing `--svg` and `--html`, whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::options::Options;
use super::{Failure, console};
use crate::render::show::{self, Show};

/// Finds out, before any search, whether the files can be written.
pub(super) fn check_paths(options: &Options, input: Option<&Path>) -> Result<(), Failure> {
    let mut taken = Vec::from_iter(input.map(destination));
    for path in options.svg.iter().chain(&options.html) {
        let target = destination(path);
        if path.as_os_str() == "-" {
            return Err(unwritable(path, "a picture needs the name of a file"));
        } else if target.parent().is_some_and(|folder| !folder.is_dir()) {
            return Err(unwritable(path, "there is no such folder"));
        } else if taken.contains(&target) {
            return Err(unwritable(path, "it is the input, or the other picture"));
        } else if target.metadata().is_ok_and(|metadata| !metadata.is_file())
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(unwritable(path, "it is not a regular file"));
        } else if target.exists() {
            std::fs::OpenOptions::new()
                .write(true)
                .open(&target)
                .map_err(|error| unwritable(path, error))?;
        } else if let Err(error) = target.symlink_metadata()
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(unwritable(path, error));
        }
        draft(&target).map_err(|error| unwritable(path, error.kind()))?;
        taken.push(target);
    }
    Ok(())
}

pub(super) fn write(options: &Options, show: &Show<'_>) -> Result<(), Failure> {
    let animation: fn(&Show<'_>) -> String = show::animation;
    for (path, render) in [(&options.svg, animation), (&options.html, show::page)] {
        let Some(path) = path else { continue };
        save(&destination(path), &render(show)).map_err(|error| unwritable(path, error))?;
        console::note(&format!("wrote {}", path.display()));
    }
    Ok(())
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::usage(format!("cannot write {}: {cause}", path.display()))
}

/// The file that a path leads to, so that a link is written through and not replaced.
fn destination(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

/// A temporary file beside `target`, which is removed unless it is kept.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(target.parent().unwrap_or(target))
}

fn save(target: &Path, text: &str) -> io::Result<()> {
    let mut file = draft(target)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = target.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
