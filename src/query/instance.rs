//! The puzzles that a file holds, read but not yet searched.

use super::AnyModel;
use crate::input::{Entries, Entry, InputError, Stated};
use crate::{Model, Problem};

/// What a file turned out to hold.
pub(crate) enum Loaded<'a> {
    One(Box<dyn AnyModel + 'a>),
    Many(Vec<Instance>),
}

/// One of a file's puzzles. Its model is made on the thread that searches it.
pub(crate) struct Instance {
    pub label: Label,
    pub model: Result<Box<dyn Fn() -> Box<dyn AnyModel> + Send + Sync>, InputError>,
}

/// What is known of an instance before it is searched.
#[derive(Clone, Default)]
pub(crate) struct Label {
    /// Its position in the file, from 1.
    pub number: usize,
    /// The file that it is from, if the batch has several.
    pub file: Option<String>,
    pub title: Option<String>,
    pub stated: Stated,
    /// Choices that its answer depends on, such as the goal.
    pub details: Vec<(&'static str, String)>,
}

impl<'a> Loaded<'a> {
    pub fn one<P: Problem + 'a>(model: Model<P>) -> Self {
        Self::One(Box::new(model))
    }

    pub fn many<P: Problem + Clone + Send + Sync + 'static>(
        entries: Entries<P>,
        model: fn(P) -> Model<P>,
    ) -> Self {
        let instance = |entry| Instance::new(entry, move |puzzle| Box::new(model(puzzle)));
        Self::Many(entries.into_iter().map(instance).collect())
    }
}

impl Instance {
    pub fn new<P: Clone + Send + Sync + 'static>(
        entry: Result<Entry<P>, InputError>,
        model: impl Fn(P) -> Box<dyn AnyModel> + Send + Sync + 'static,
    ) -> Self {
        match entry {
            Ok(Entry { puzzle, title, stated, .. }) => Self {
                label: Label { title, stated, ..Label::default() },
                model: Ok(Box::new(move || model(puzzle.clone()))),
            },
            Err(error) => Self { label: Label::default(), model: Err(error) },
        }
    }
}

impl Label {
    /// The file, the title and the details, each with its name.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let file = self.file.iter().map(|file| ("file", file.as_str()));
        let title = self.title.iter().map(|title| ("title", title.as_str()));
        file.chain(title).chain(self.details.iter().map(|(key, value)| (*key, value.as_str())))
    }
}
