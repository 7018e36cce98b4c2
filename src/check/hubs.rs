//! Keeping the laws linear where a state has very many neighbours.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::problem::Cost;
use crate::store::hash;

/// A state with more neighbours than this is a *hub*. A list of so many is not read twice.
pub(super) const HUB: usize = 64;

/// A list in which items are found by their hashes. That costs more than it saves in a short one.
pub(super) struct Sorted<T> {
    items: Vec<T>,
    /// The hash and the place of each item, in order. It is empty for a short list.
    keys: Vec<(u64, usize)>,
}

impl<T: Eq + Hash> Sorted<T> {
    pub fn new(items: Vec<T>) -> Self {
        let mut keys = Vec::new();
        if items.len() > HUB {
            keys.extend(items.iter().map(hash).zip(0..));
            keys.sort_unstable();
        }
        Self { items, keys }
    }

    pub fn contains(&self, item: &T) -> bool {
        if self.keys.is_empty() {
            return self.items.contains(item);
        }
        let key = hash(item);
        let first = self.keys.partition_point(|&(other, _)| other < key);
        let mut alike = self.keys[first..].iter().take_while(|&&(other, _)| other == key);
        alike.any(|&(_, place)| self.items[place] == *item)
    }
}

/// Lists the neighbours of a state.
type List<'a, S> = Box<dyn Fn(&S) -> Vec<S> + 'a>;

/// The neighbours of states in one direction. Those of a hub are listed only once.
pub(super) struct Neighbours<'a, S> {
    list: List<'a, S>,
    /// Each hub's place in `lists`.
    hubs: FxHashMap<S, Cost>,
    lists: Vec<Sorted<S>>,
}

impl<'a, S: Clone + Eq + Hash> Neighbours<'a, S> {
    pub fn new(list: List<'a, S>) -> Self {
        Self { list, hubs: FxHashMap::default(), lists: Vec::new() }
    }

    /// Whether `neighbour` is one of those of `state`.
    pub fn include(&mut self, state: &S, neighbour: &S) -> bool {
        if let Some(&place) = self.hubs.get(state) {
            return self.lists[place as usize].contains(neighbour);
        }
        let list = Sorted::new((self.list)(state));
        let is_included = list.contains(neighbour);
        if list.items.len() > HUB {
            self.hubs.insert(state.clone(), self.lists.len() as Cost);
            self.lists.push(list);
        }
        is_included
    }
}
