//! Random numbers that a seed fixes for good, and that can be drawn again with one of them changed.

use rustc_hash::FxHashMap;

/// A source of random choices (SplitMix64). It is not for secrets.
///
/// ```
/// use statesearch::generate::Random;
///
/// assert_eq!(Random::new(7).below(1000), Random::new(7).below(1000));
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    seed: u64,
    /// How many numbers have been drawn.
    drawn: u64,
    /// By turn: the numbers that stand in for those of the seed.
    changed: FxHashMap<u64, u64>,
}

impl Random {
    /// The choices of this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0, changed: FxHashMap::default() }
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// `true` with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.bits() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// Puts `items` in any order, each as likely as another.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of `items`, if there are any.
    pub(super) fn pick<T>(&mut self, mut items: Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub(super) fn bits(&mut self) -> u64 {
        self.drawn += 1;
        let mut bits = self.seed.wrapping_add(self.drawn.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.changed.get(&self.drawn).copied().unwrap_or(bits ^ bits >> 31)
    }

    /// A source that makes the same choices over again, but for a few that `random` changes.
    pub(super) fn varied(&self, random: &mut Self) -> Self {
        let mut varied = Self { drawn: 0, ..self.clone() };
        for _ in 0..=random.below(4) {
            varied.changed.insert(1 + random.bits() % self.drawn.max(1), random.bits());
        }
        varied
    }
}
