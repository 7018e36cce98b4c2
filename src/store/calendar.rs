//! A priority queue for costs too fine or too scattered for a bucket each.

use std::collections::BinaryHeap;

use crate::problem::Cost;

const DAYS: u64 = 128;

/// A move of the usual cost spans this many days.
const DAYS_PER_UNIT: u64 = 32;

pub(super) struct Event<T> {
    pub f: Cost,
    pub g: Cost,
    pub entry: T,
}

/// Events for the coming "days", which are short ranges of f, wait unsorted until their day. Only
/// those that fit nowhere else pay for a heap.
pub(super) struct Calendar<T> {
    /// The current day, sorted with the best last. It is empty only if all days are.
    agenda: Vec<Event<T>>,
    /// By day, in a ring. Empty if costs are coarse enough to do without.
    days: Vec<Vec<Event<T>>>,
    /// Bit `n` is set if anything waits for the day `today + n`.
    booked: u128,
    today: u64,
    /// An f shifted right by this much is its day.
    shift: u32,
    heap: BinaryHeap<Event<T>>,
}

impl<T> Calendar<T> {
    pub fn new(unit: Cost) -> Self {
        let shift = (unit / DAYS_PER_UNIT).checked_ilog2();
        let mut days: Vec<Vec<Event<T>>> = Vec::new();
        if shift.is_some() {
            days = Vec::from([const { Vec::new() }; DAYS as usize]);
        }
        Self {
            agenda: Vec::new(),
            days,
            booked: 0,
            today: 0,
            shift: shift.unwrap_or(0),
            heap: BinaryHeap::new(),
        }
    }

    /// The least f.
    #[inline(always)]
    pub fn least(&self) -> Option<Cost> {
        self.agenda.last().max(self.heap.peek()).map(|event| event.f)
    }

    #[inline(always)]
    pub fn push(&mut self, event: Event<T>) {
        let day = event.f >> self.shift;
        match (
            self.agenda.last(),
            self.days.get_mut((day % DAYS) as usize),
            day.wrapping_sub(self.today),
        ) {
            (None, ..) => {
                self.today = day;
                self.agenda.push(event);
            }
            (Some(best), ..) if *best <= event => self.agenda.push(event),
            (_, Some(waiting), ahead @ 1..DAYS) => {
                waiting.push(event);
                self.booked |= 1 << ahead;
            }
            _ => self.heap.push(event),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Event<T>> {
        if self.heap.peek() > self.agenda.last() {
            return self.heap.pop();
        }
        let event = self.agenda.pop();
        if self.agenda.is_empty() && self.booked != 0 {
            self.next_day();
        }
        event
    }

    pub fn into_entries(self) -> impl Iterator<Item = T> {
        let waiting = self.days.into_iter().flatten();
        self.agenda.into_iter().chain(waiting).chain(self.heap).map(|event| event.entry)
    }

    fn next_day(&mut self) {
        let ahead = self.booked.trailing_zeros();
        (self.today, self.booked) = (self.today + u64::from(ahead), self.booked >> ahead & !1);
        std::mem::swap(&mut self.agenda, &mut self.days[(self.today % DAYS) as usize]);
        self.agenda.sort_unstable_by_key(Event::rank);
    }
}

impl<T> Event<T> {
    /// The least f and then the greatest g, as one number that compares without a branch.
    #[inline]
    fn rank(&self) -> u128 {
        u128::from(!self.f) << 64 | u128::from(self.g)
    }
}

impl<T> PartialEq for Event<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl<T> Eq for Event<T> {}

impl<T> PartialOrd for Event<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        self.rank() <= other.rank()
    }
}

impl<T> Ord for Event<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank().cmp(&other.rank())
    }
}
