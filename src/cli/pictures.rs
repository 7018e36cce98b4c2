//! Writing `--svg` and `--html`, whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::options::Options;
use super::{Failure, console};
use crate::render::figure::{self, Figure};

/// Finds out, before any search, whether the files can be written without replacing one that the
/// run uses.
pub(super) fn check_paths(options: &Options, inputs: &[PathBuf]) -> Result<(), Failure> {
    let mut taken =
        Vec::from_iter(inputs.iter().chain(&options.places.hosts).map(|input| destination(input)));
    for path in options.svg.iter().chain(&options.html) {
        let target = destination(path);
        if path.as_os_str() == "-" {
            return Err(unwritable(path, "a picture needs the name of a file"));
        } else if target.parent().is_some_and(|folder| !folder.is_dir()) {
            return Err(unwritable(path, "there is no such folder"));
        } else if options.places.work_dir.iter().any(|dir| target.starts_with(destination(dir))) {
            return Err(unwritable(path, "it is in the work folder"));
        } else if taken.contains(&target) {
            return Err(unwritable(path, "it is the input, or the other picture"));
        } else if target.metadata().is_ok_and(|metadata| !metadata.is_file())
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(unwritable(path, "it is not a regular file"));
        } else if is_in_use(&target, inputs) {
            return Err(unwritable(path, "this run reads it, or writes its other output to it"));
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

pub(super) fn write(options: &Options, figure: &Figure<'_>) -> Result<(), Failure> {
    let animation: fn(&Figure<'_>) -> String = figure::animation;
    for (path, render) in [(&options.svg, animation), (&options.html, figure::page)] {
        let Some(path) = path else { continue };
        save(&destination(path), &render(figure)).map_err(|error| unwritable(path, error))?;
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

/// Whether a file is an input under another name, or one that the shell opened for this process.
#[cfg(unix)]
fn is_in_use(target: &Path, inputs: &[PathBuf]) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let Ok(target) = target.metadata() else { return false };
    let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
    let standard = [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()]
        .map(|stream| std::fs::File::from(stream.try_clone_to_owned()?).metadata());
    let inherited =
        std::fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|entry| entry.path());
    let named = inputs.iter().cloned().chain(inherited).map(std::fs::metadata);
    named
        .chain(standard)
        .flatten()
        .any(|used| (used.dev(), used.ino()) == (target.dev(), target.ino()))
}

/// Windows itself refuses to replace a file that a shell has open.
#[cfg(not(unix))]
fn is_in_use(_: &Path, _: &[PathBuf]) -> bool {
    false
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
