//! Making a batch of the instances that were read, from one file or from several.

use std::path::PathBuf;

use super::app::Loader;
use super::options::Options;
use super::{Failure, Input, terminal};
use crate::input::InputError;
use crate::query::{Instance, Label, Loaded};

/// The instances of an input that `--select` asks for, with their numbers.
pub(super) fn selected(
    options: &Options,
    input: &Input,
    all: Vec<Instance>,
) -> Result<Vec<Instance>, Failure> {
    if all.is_empty() {
        return Err(input.place(InputError::new("there is no puzzle in it").at_line(1)).into());
    }
    let chosen = select(options, all.len())?;
    let numbered = (1..).zip(all).filter(|(number, _)| chosen.binary_search(number).is_ok());
    let instance = |(number, Instance { label, model })| Instance {
        label: Label { number, ..label },
        model: model.map_err(|error| input.place(error)),
    };
    Ok(numbered.map(instance).collect())
}

/// The positions that `--select` asks for, in order.
pub(super) fn select(options: &Options, available: usize) -> Result<Vec<usize>, Failure> {
    match options.select.iter().map(|range| *range.end()).max() {
        Some(last) if last > available => Err(Failure::usage(format!(
            "--select asks for instance {last}, but the last is {available}"
        ))),
        Some(_) => Ok((1..=available)
            .filter(|number| options.select.iter().any(|range| range.contains(number)))
            .collect()),
        None => Ok((1..=available).collect()),
    }
}

/// The instances of several files, and every file that was read for them. A file that cannot be
/// read counts as one malformed instance, so that the rest go on.
pub(super) fn several(
    options: &Options,
    paths: &[&PathBuf],
    open: &dyn Fn(Option<&PathBuf>) -> Result<Input, InputError>,
    load: &mut Loader<'_>,
) -> Result<(Vec<Instance>, Vec<PathBuf>), Failure> {
    let (mut instances, mut read) = (Vec::new(), Vec::new());
    for &path in paths {
        let file = path.display().to_string();
        read.push(path.clone());
        let loaded = open(Some(path)).and_then(|input| {
            let (loaded, notes) = input.load(&mut *load);
            notes.iter().for_each(|note| terminal::note(&format!("{file}: {note}")));
            read.extend(input.files());
            Ok((loaded?, input))
        });
        let mut own = match loaded {
            Ok((Loaded::One(_), _)) => return Err(Failure::usage(ONE_FILE)),
            Ok((Loaded::Many(all), input)) => selected(options, &input, all)
                .map_err(|failure| Failure::usage(format!("{file}: {}", failure.message)))?,
            Err(error) => {
                vec![Instance { label: Label { number: 1, ..Label::default() }, model: Err(error) }]
            }
        };
        own.iter_mut().for_each(|instance| instance.label.file = Some(file.clone()));
        instances.append(&mut own);
    }
    Ok((instances, read))
}

pub(super) const ONE_FILE: &str = "this program reads one puzzle, so give it one file at a time";
