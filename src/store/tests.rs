//! The tuned containers against the standard library's, on seeded random operations.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{Hash, Hasher};

use fastrand::Rng;

use super::calendar::{Calendar, Event};
use super::{Filter, Hashed, Id, OpenList, hash};
use crate::problem::Cost;
use crate::run::Limits;

/// What a usual move costs, and how far from the last f that was popped a new one may lie.
const SCALES: [(Cost, Cost); 6] =
    [(1, 3), (1, 70), (1, 5000), (1000, 3000), (1 << 30, 1 << 33), (1 << 30, Cost::MAX)];

/// Mostly above `last`, as in A*, and now and then below it, as in greedy search.
fn priority(random: &mut Rng, last: Cost, spread: Cost) -> Cost {
    let step: Cost = random.u64(..spread);
    if random.u8(..8) == 0 { last.saturating_sub(step) } else { last.saturating_add(step) }
}

#[test]
fn the_open_list_pops_the_least_f_and_loses_nothing() {
    for (seed, (unit, spread)) in (0..120).zip(SCALES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let (mut ours, mut heap) = (OpenList::new(unit), BinaryHeap::new());
        let (mut waiting, mut last) = (HashMap::new(), 0);
        // One run fills buckets past the size at which they are sorted.
        let (steps, pushes_in_ten) = if seed == 0 { (70_000, 8) } else { (600, random.u8(4..8)) };
        for entry in 0..steps {
            if random.u8(..10) < pushes_in_ten && entry < steps * 2 / 3 {
                let (f, g) = (priority(&mut random, last, spread), random.u64(..spread));
                ours.push(f, g, entry);
                heap.push(Reverse(f));
                waiting.insert(entry, (f, g));
            } else if let Some((f, g, entry)) = ours.pop() {
                assert_eq!((heap.pop(), waiting.remove(&entry)), (Some(Reverse(f)), Some((f, g))));
                last = f;
            } else {
                assert!(heap.is_empty(), "seed {seed}");
            }
        }
        assert!(ours.into_entries().all(|entry| waiting.remove(&entry).is_some()));
        assert!(waiting.is_empty(), "seed {seed}");
    }
}

#[test]
fn the_calendar_pops_the_least_f_and_then_the_greatest_g() {
    for (seed, (unit, spread)) in (0..120).zip(SCALES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let (mut ours, mut heap, mut last) = (Calendar::new(unit), BinaryHeap::new(), 0);
        for step in 0..800 {
            if step < 500 && random.u8(..5) < 3 {
                let (f, g) = (priority(&mut random, last, spread), random.u64(..4));
                ours.push(Event { f, g, entry: () });
                heap.push((Reverse(f), g));
            } else {
                let popped = ours.pop().map(|event| (Reverse(event.f), event.g));
                assert_eq!(popped, heap.pop(), "seed {seed}");
                last = popped.map_or(last, |(Reverse(f), _)| f);
            }
            assert_eq!(ours.least(), heap.peek().map(|&(Reverse(f), _)| f), "seed {seed}");
        }
        assert_eq!(ours.into_entries().count(), heap.len());
    }
}

/// A number that hashes without some of its low bits, so that buckets overflow and tags collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Blurred(u64, u32);

impl Hash for Blurred {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 >> self.1).hash(hasher);
    }
}

#[test]
fn the_hash_table_numbers_states_in_order_of_arrival() {
    let budget = Limits::new().start();
    // The last outgrows the small tables, which are kept emptier than the large.
    let cases = [(40, 0, 20), (3000, 0, 60), (3000, 2, 60), (600, 5, 30), (200_000, 0, 700)];
    for (seed, (range, blur, batches)) in (0..).zip(cases) {
        let mut random = Rng::with_seed(seed);
        let (mut ours, mut map) = (Hashed::new(), HashMap::<Blurred, Id>::new());
        for _ in 0..batches {
            let states = Vec::from_iter(
                (0..random.usize(..200)).map(|_| Blurred(random.u64(..range), blur)),
            );
            let mut batch =
                Vec::from_iter(states.iter().map(|state| (ours.hash_and_prefetch(state), *state)));
            for (key, state) in &batch {
                assert_eq!(ours.find(*key, state), map.get(state).copied());
            }
            // It may drop only known states that are useless, and keeps the order of the rest.
            let is_useless = |id: Id| !id.is_multiple_of(3);
            let must_stay = |state: &Blurred| map.get(state).is_none_or(|&id| !is_useless(id));
            let kept = ours
                .drop_known(
                    &mut batch,
                    &budget,
                    |(key, state)| (*key, state),
                    |_, id| is_useless(id),
                    drop,
                )
                .unwrap();
            let survivors = batch[..kept].iter().map(|&(_, state)| state);
            assert!(survivors.filter(must_stay).eq(states.iter().copied().filter(must_stay)));
            for &(key, state) in &batch[..kept] {
                let next = map.len() as Id;
                let id = *map.entry(state).or_insert(next);
                assert_eq!(ours.intern(key, state), (id, id == next));
            }
        }
        assert_eq!(ours.states().len(), map.len());
        for (state, &id) in &map {
            assert_eq!(
                (ours.find(hash(state), state), ours.states()[id as usize]),
                (Some(id), *state)
            );
            assert_eq!(ours.insert(*state, &budget), Ok((id, false)));
        }
    }
}

#[test]
fn the_filter_passes_all_its_states_and_few_others() {
    for len in [0_u64, 1, 100, 4096, 50_000] {
        let filter = Filter::of(&Vec::from_iter(0..len));
        assert!((0..len).all(|state| filter.may_hold(filter.hash_and_prefetch(&state))));
        assert!((len..len + 10_000).filter(|state| filter.may_hold(hash(state))).count() < 600);
    }
}
