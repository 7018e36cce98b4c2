//! Writing `--svg`, `--html` and `--plot`, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::options::Options;
use super::{Failure, chart, terminal};
use crate::experiment::Experiment;
use crate::render::figure::{self, Figure};

/// Finds out, before any search, whether the files can be written without replacing one that the
/// run uses.
pub(super) fn check_paths(options: &Options, inputs: &[PathBuf]) -> Result<(), Failure> {
    let read = inputs.iter().chain(&options.places.hosts).chain(&options.places.key_file);
    let mut taken = Vec::from_iter(read.map(|input| destination(input)));
    for path in options.svg.iter().chain(&options.html).chain(&options.plot) {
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
        } else if target.exists() {
            if is_in_use(&target, inputs).map_err(|error| unwritable(path, error))? {
                return Err(unwritable(
                    path,
                    "this run reads it, or writes its other output to it",
                ));
            }
            File::options().write(true).open(&target).map_err(|error| unwritable(path, error))?;
        } else if let Err(error) = target.symlink_metadata()
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(unwritable(path, error));
        }
        temporary_beside(&target).map_err(|error| unwritable(path, error.kind()))?;
        taken.push(target);
    }
    Ok(())
}

pub(super) fn write(options: &Options, figure: &Figure<'_>) -> Result<(), Failure> {
    let animation: fn(&Figure<'_>) -> String = figure::animation;
    for (path, render) in [(&options.svg, animation), (&options.html, figure::page)] {
        let Some(path) = path else { continue };
        publish(path, &render(figure))?;
    }
    Ok(())
}

pub(super) fn plot(options: &Options, experiment: &Experiment, title: &str) -> Result<(), Failure> {
    let path = options.plot.as_ref().filter(|_| options.places.shows_the_result());
    let Some(path) = path else { return Ok(()) };
    publish(path, &chart::svg(experiment, title).map_err(|error| unwritable(path, error))?)
}

fn publish(path: &Path, text: &str) -> Result<(), Failure> {
    save(&destination(path), text).map_err(|error| unwritable(path, error))?;
    terminal::note(&format!("wrote {}", path.display()));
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
fn is_in_use(target: &Path, inputs: &[PathBuf]) -> io::Result<bool> {
    let inherited = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let paths = Vec::from_iter(inherited.map(|entry| entry.path()).chain(inputs.iter().cloned()));
    // Opening a pipe could wait for ever.
    let files = paths.iter().filter(|path| path.is_file()).map(Handle::from_path);
    let standard = [Handle::stdin(), Handle::stdout(), Handle::stderr()];
    let used = Vec::from_iter(files.chain(standard).flatten());
    Ok(used.contains(&Handle::from_path(target)?))
}

/// A temporary file beside `target`, which is removed unless it is kept.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(target.parent().unwrap_or(target))
}

fn save(target: &Path, text: &str) -> io::Result<()> {
    let mut file = temporary_beside(target)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = target.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
