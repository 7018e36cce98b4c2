//! A closed set that keeps, for each key, only the states that no other dominates.

use std::borrow::Cow;

use super::{ClosedSet, Hashed, Id, NO_PARENT, Node, prefetch};
use crate::capability::Dominance;
use crate::problem::{Cost, Problem};
use crate::run::{Budget, Stop};

const END: Id = NO_PARENT;

/// In place of the next state of a chain: this one has been taken out of its chain.
const DOMINATED: Id = END - 1;

struct Link<S> {
    state: S,
    /// The cost of its path. If the problem maximises, how far its profit is below the ceiling.
    paid: Cost,
    parent: Id,
    /// The next undominated state with the same key.
    next: Id,
}

pub(crate) struct Undominated<'a, P: Problem + Dominance<P::State>> {
    problem: &'a P,
    keys: Hashed<P::Key>,
    /// By the id of a key: the first of its chain of states.
    chains: Vec<Id>,
    links: Vec<Link<P::State>>,
}

impl<'a, P: Problem + Dominance<P::State>> Undominated<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, keys: Hashed::new(), chains: Vec::new(), links: Vec::new() }
    }
}

impl<P: Problem + Dominance<P::State>> ClosedSet<P::State> for Undominated<'_, P> {
    type Entry = Id;
    const IS_BATCHED: bool = true;

    #[inline]
    fn key(&self, state: &P::State) -> u64 {
        self.keys.hash_and_prefetch(&self.problem.key(state))
    }

    #[inline]
    fn prepare(&mut self, batch: &mut Vec<Node<P::State>>, budget: &Budget) -> Result<(), Stop> {
        if self.links.len() + batch.len() >= DOMINATED as usize {
            return Err(Stop::MaxMemory);
        }
        self.keys.make_room(batch.len(), budget)
    }

    #[inline]
    fn fetch(&self, next: &[(u32, Id)]) {
        next.iter().for_each(|&(_, id)| prefetch(&self.links[id as usize]));
    }

    #[inline]
    fn improve(&mut self, Node { key, state, g, parent, .. }: Node<P::State>) -> Option<Id> {
        let problem: &P = self.problem;
        let paid: Cost = g.saturating_add(problem.objective().left(&state).unwrap_or(0));
        let (chain, is_new) = self.keys.intern(key, problem.key(&state));
        self.chains.extend(is_new.then_some(END));
        let (mut before, mut id) = (END, self.chains[chain as usize]);
        while let Some(known) = self.links.get_mut(id as usize) {
            let next: Id = known.next;
            if known.paid <= paid
                && (problem.is_no_worse(&known.state, &state) || known.state == state)
            {
                return None;
            } else if paid <= known.paid && problem.is_no_worse(&state, &known.state) {
                known.next = DOMINATED;
                match self.links.get_mut(before as usize) {
                    Some(link) => link.next = next,
                    None => self.chains[chain as usize] = next,
                }
            } else {
                before = id;
            }
            id = next;
        }
        let id = self.links.len() as Id;
        let next: Id = std::mem::replace(&mut self.chains[chain as usize], id);
        self.links.push(Link { state, paid, parent, next });
        Some(id)
    }

    #[inline]
    fn state_of(&self, &id: &Id) -> Cow<'_, P::State> {
        self.state(id)
    }

    #[inline]
    fn close(&mut self, id: Id, _: Cost) -> Option<(Id, P::State)> {
        let link: &Link<P::State> = &self.links[id as usize];
        (link.next != DOMINATED).then(|| (id, link.state.clone()))
    }

    #[inline(always)]
    fn way_back(&self, id: Id) -> Option<Id> {
        Some(self.parent(id)).filter(|&parent| parent != NO_PARENT)
    }

    #[inline]
    fn state(&self, id: Id) -> Cow<'_, P::State> {
        Cow::Borrowed(&self.links[id as usize].state)
    }

    #[inline]
    fn parent(&self, id: Id) -> Id {
        self.links[id as usize].parent
    }

    fn count(&self) -> usize {
        self.links.len()
    }
}
