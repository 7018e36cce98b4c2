//! Trying a puzzle's formats in turn.

use super::{Entries, InputError, Notes};

/// One strict way to write puzzles of type `P`. `O` is what the user says beside the file.
pub struct Format<P, O: ?Sized = ()> {
    /// Its name, for `--input-format`.
    pub name: &'static str,
    /// Reads a text in this format, and fails on any other.
    pub read: fn(&str, &O, &mut Notes) -> Result<Entries<P>, InputError>,
}

impl<P, O: ?Sized> Clone for Format<P, O> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// What [`read`] made of a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<P> {
    /// At least one entry. An error in the text as a whole is the only one.
    pub entries: Entries<P>,
    /// What was skipped on the way, even if an error followed.
    pub notes: Notes,
}

/// Reads `text` in the format called `name`, or else in the one that fits: that gives no error.
///
/// If several fit and give different puzzles, that is an error. If none fits, the result is that
/// of the format that got farthest.
///
/// ```
/// use statesearch::input::{Entry, Format, InputError, only, read};
///
/// fn number(text: &str, base: u32) -> Result<u32, InputError> {
///     u32::from_str_radix(text, base).map_err(InputError::new)
/// }
/// const FORMATS: &[Format<u32>] = &[
///     Format { name: "decimal", read: |text, _, _| number(text, 10).map(Entry::one) },
///     Format { name: "hex", read: |text, _, _| number(text, 16).map(Entry::one) },
/// ];
/// assert_eq!(only(read("ff", FORMATS, &(), None).entries), Ok(255));
/// assert!(only(read("10", FORMATS, &(), None).entries).is_err());
/// assert_eq!(only(read("10", FORMATS, &(), Some("hex")).entries), Ok(16));
/// ```
pub fn read<P: PartialEq, O: ?Sized>(
    text: &str,
    formats: &[Format<P, O>],
    options: &O,
    name: Option<&str>,
) -> Reading<P> {
    let mut readings: Vec<_> = formats
        .iter()
        .filter(|format| name.is_none_or(|name| name.eq_ignore_ascii_case(format.name)))
        .map(|format| (format.name, Reading::of(text, format, options)))
        .collect();
    let fitting = Vec::from_iter(readings.iter().filter(|(_, reading)| reading.error().is_none()));
    if fitting.windows(2).any(|pair| !pair[0].1.puzzles().eq(pair[1].1.puzzles())) {
        let names = Vec::from_iter(fitting.iter().map(|(name, _)| *name)).join(" or as ");
        let cause =
            format!("this can be read as {names}, which differ: choose with --input-format");
        return Reading::failed(InputError::new(cause).at_line(1));
    }

    let known = Vec::from_iter(formats.iter().map(|format| format.name)).join(", ");
    // Of equals, `max_by_key` takes the last.
    readings.reverse();
    let Some((_, mut reading)) = readings.into_iter().max_by_key(|(_, reading)| {
        let reach = reading.error().map(InputError::reach);
        (reach.is_none(), reading.puzzles().count(), reach)
    }) else {
        return Reading::failed(InputError::new(format!("--input-format must be one of {known}")));
    };
    let is_in_no_format =
        reading.puzzles().next().is_none() && reading.error().is_some_and(|error| !error.reach().0);
    if is_in_no_format
        && let Some(error) = InputError::foreign(text, &format!("one of the formats {known}"))
    {
        reading.entries = vec![Err(error)];
    }
    reading
}

/// The one puzzle among `entries`. It is an error if there are several.
pub fn only<P>(entries: Entries<P>) -> Result<P, InputError> {
    let entries = entries.into_iter().collect::<Result<Vec<_>, _>>()?;
    match <[_; 1]>::try_from(entries) {
        Ok([entry]) => Ok(entry.puzzle),
        Err(all) => {
            Err(InputError::new(format!("expected one puzzle, but found {}", all.len())).at_line(1))
        }
    }
}

impl<P> Reading<P> {
    fn of<O: ?Sized>(text: &str, format: &Format<P, O>, options: &O) -> Self {
        let mut notes = Notes::default();
        let entries = match (format.read)(text, options, &mut notes) {
            Ok(entries) if !entries.is_empty() => entries,
            Ok(_) => vec![Err(InputError::new("there is no puzzle in it").at_line(1))],
            Err(error) => vec![Err(error)],
        };
        Self { entries, notes }
    }

    fn failed(error: InputError) -> Self {
        Self { entries: vec![Err(error)], notes: Notes::default() }
    }

    fn puzzles(&self) -> impl Iterator<Item = &P> {
        self.entries.iter().flatten().map(|entry| &entry.puzzle)
    }

    fn error(&self) -> Option<&InputError> {
        self.entries.iter().find_map(|entry| entry.as_ref().err())
    }
}
