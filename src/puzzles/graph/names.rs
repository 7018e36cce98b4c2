//! The names of the nodes, and their numbers.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// The name of each node.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Names {
    ends: Vec<usize>,
    text: String,
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
    }

    pub fn of(&self, node: usize) -> &str {
        &self.text[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }
}

/// A name of up to eleven bytes, and its length.
type Short = [u32; 3];

/// Numbers names in the order in which they come.
///
/// On a large graph the time goes in waiting for memory. So a short name is kept in the table
/// itself, and many are looked up together, which lets the waits overlap.
#[derive(Default)]
pub(super) struct Numbering {
    short: FxHashMap<Short, u32>,
    long: FxHashMap<Box<str>, u32>,
    names: Names,
}

/// `é` can be one character or two, and is the same name either way.
fn normal(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

fn short(name: &str) -> Option<Short> {
    let bytes = name.bytes().rev().take(11);
    let packed: u128 = bytes.fold(0, |packed, byte| packed << 8 | u128::from(byte)) << 8;
    (name.len() <= 11).then_some([
        packed as u32 | name.len() as u32,
        (packed >> 32) as u32,
        (packed >> 64) as u32,
    ])
}

impl Numbering {
    pub fn find(&self, name: &str) -> Option<u32> {
        let name: Cow<'_, str> = normal(name);
        short(&name).map_or_else(|| self.long.get(&*name), |key| self.short.get(&key)).copied()
    }

    /// The number of a name, which is added if it is new.
    pub fn number(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let (name, number) = (normal(name), self.names.len() as u32);
            self.names.push(&name);
            match short(&name) {
                Some(key) => self.short.insert(key, number),
                None => self.long.insert(name.into(), number),
            };
            number
        })
    }

    /// The same for many.
    pub fn numbers<'a>(&mut self, names: impl Iterator<Item = &'a str> + Clone) -> Vec<u32> {
        let keys: Vec<Option<Short>> = names.clone().map(short).collect();
        let known: Vec<Option<u32>> =
            keys.iter().map(|key| self.short.get(key.as_ref()?).copied()).collect();
        names.zip(known).map(|(name, known)| known.unwrap_or_else(|| self.number(name))).collect()
    }

    pub fn into_names(self) -> Names {
        self.names
    }
}
