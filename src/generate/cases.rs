//! The inputs on which another program is tested, each with our answer.

use std::hash::BuildHasher;
use std::iter::{repeat_n, successors};
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::sample::Answer;
use super::{GenerateError, Generator, Layout, Random, Recipe, Sample};
use crate::run::Limits;

/// How often a round has each of the least sizes. Small inputs are quick, and show the most.
const REPEATS: [usize; 4] = [6, 4, 3, 2];

/// A kind that gives no legal input in this many draws is passed over.
const DRAWS: usize = 1000;

/// Making an input harder draws up to this many variations, and about this many bytes of them.
const VARIATIONS: usize = 200;
const VARIED_BYTES: usize = 100_000;

/// A kind of input. A puzzle without walls has only plain and hard ones.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    density: f64,
    layout: Layout,
    /// Whether it is varied until its solution is long. Such a solution needs every kind of move,
    /// and a move that should be illegal often cuts it short.
    is_hard: bool,
}

const KINDS: [Kind; 6] = [
    Kind { density: 0.15, layout: Layout::Scattered, is_hard: false },
    Kind { density: 0.0, layout: Layout::Scattered, is_hard: false },
    Kind { density: 0.4, layout: Layout::Scattered, is_hard: false },
    Kind { density: 0.1, layout: Layout::Scattered, is_hard: true },
    Kind { density: 0.25, layout: Layout::Scattered, is_hard: true },
    Kind { density: 0.0, layout: Layout::Winding, is_hard: true },
];

/// An input in the judge's form.
pub(crate) struct Case {
    pub input: String,
    /// `None` if it has no solution.
    pub answer: Option<Answer>,
}

/// A source of legal cases, which never gives one twice.
pub(crate) struct Cases<'a> {
    generator: &'a Generator,
    random: Random,
    /// For each search.
    limits: Limits,
    seen: FxHashSet<u64>,
}

impl<'a> Cases<'a> {
    pub fn new(generator: &'a Generator, seed: u64, limits: Limits) -> Self {
        Self { generator, random: Random::new(seed), limits, seen: FxHashSet::default() }
    }

    /// Every kind at rising sizes, from the least to the largest. Those between vary.
    pub fn round(&mut self, sizes: RangeInclusive<usize>) -> Vec<(usize, Kind)> {
        let (least, largest) = sizes.into_inner();
        let small = (least..).zip(REPEATS).flat_map(|(size, times)| repeat_n(size, times));
        let grow = |&size: &usize| size.checked_add(1 + self.random.below(size));
        let sizes = small.chain(successors(Some(least + REPEATS.len()), grow));
        let largest_times = if least == largest { REPEATS[0] } else { 1 };
        let sizes = sizes.take_while(|&size| size < largest);
        let sizes = sizes.chain(repeat_n(largest, largest_times));
        sizes.flat_map(|size| KINDS.map(|kind| (size, kind))).collect()
    }

    /// A new case, if this draw gives one.
    pub fn draw(&mut self, size: usize, kind: Kind) -> Result<Option<Case>, GenerateError> {
        let Kind { density, layout, is_hard } = kind;
        let mut recipe = Recipe { rows: size, columns: size, density, layout };
        for _ in 0..DRAWS {
            let mut choices = Random::new(self.random.bits());
            if let Some(case) = self.legal(&(self.generator.draw)(&mut choices, &recipe))? {
                let case = if is_hard { self.harder(case, choices, &recipe)? } else { case };
                return Ok(self.is_new(&case.input).then_some(case));
            }
            // A large, crowded board hardly ever has a solution.
            recipe.density *= 0.97;
        }
        Ok(None)
    }

    /// A new case that is simpler than `case`, if this try gives one.
    pub fn simpler(&mut self, case: &Case) -> Result<Option<Case>, GenerateError> {
        let shrink = self.generator.shrink.as_ref();
        match shrink.and_then(|shrink| shrink(&case.input, &mut self.random)) {
            Some(sample) if self.is_new(&sample.text()?) => self.legal(&sample),
            _ => Ok(None),
        }
    }

    /// Changes a few of the `choices` that made a case, and keeps each change that costs no less.
    /// A few changes would hardly alter a large case, so that is drawn afresh each time.
    fn harder(
        &mut self,
        mut case: Case,
        mut choices: Random,
        recipe: &Recipe,
    ) -> Result<Case, GenerateError> {
        let cost = |case: &Case| case.answer.as_ref().map(|answer| answer.cost);
        let budget = self.limits.start();
        let affordable = VARIED_BYTES / case.input.len();
        let is_large = affordable < VARIATIONS;
        for _ in 0..if is_large { affordable } else { self.random.below(VARIATIONS) } {
            // Together, the variations have the time of one search.
            if budget.check().is_err() {
                break;
            }
            let mut varied = if is_large {
                Random::new(self.random.bits())
            } else {
                choices.varied(&mut self.random)
            };
            let other = self.legal(&(self.generator.draw)(&mut varied, recipe))?;
            if let Some(other) = other.filter(|other| cost(other) >= cost(&case)) {
                (case, choices) = (other, varied);
            }
        }
        Ok(case)
    }

    /// The sample with its answer, unless the judge would never give it.
    fn legal(&self, sample: &Sample) -> Result<Option<Case>, GenerateError> {
        let case = Case { input: sample.text()?, answer: sample.answer(&self.limits)? };
        Ok((case.answer.is_some() || !self.generator.is_judge_solvable).then_some(case))
    }

    fn is_new(&mut self, input: &str) -> bool {
        self.seen.insert(FxBuildHasher.hash_one(input))
    }
}
