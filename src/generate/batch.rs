//! Finding enough different instances of each depth.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::sample::{Kind, Near};
use super::space::{Layer, Space};
use super::{GenerateError, Generator, Random, Recipe, Request, Sample};
use crate::run::{Budget, Limits};

/// A larger batch could not be read back.
const MAX_BYTES: usize = 256 << 20;

/// Drawing afresh is fair, so each instance has this many such tries before any is varied.
const FAIR_TRIES: usize = 100;

/// After this many variations that come no nearer to the depth, it starts afresh.
const IDLE_VARIATIONS: usize = 2000;

/// It gives up after this many tries, or walks, that bring neither an instance nor a nearer miss.
const IDLE_TRIES: usize = 20_000;
const IDLE_WALKS: usize = 100;

/// A movable instance is searched no further than this, and four states for each of its cells.
const MOVABLE_STATES: u64 = 50_000;

pub(super) fn generate(
    generator: &Generator,
    request: &Request,
    limits: &Limits,
) -> Result<Vec<String>, GenerateError> {
    let recipe = generator.recipe(request).map_err(GenerateError::Impossible)?;
    let budget = limits.start();
    let first = (generator.draw)(&mut Random::new(request.seed), &recipe);
    check(request, first.text()?.len()).map_err(GenerateError::Impossible)?;
    let mut batch = Batch { generator, request, recipe, budget, seen: FxHashSet::default() };
    if request.depths.is_empty() {
        return batch.find_all(None, None);
    }
    let space = if let Kind::Space(space) = &first.0 { Some(&**space) } else { None };
    let mut listed = BTreeMap::new();
    if let Some(space) = space {
        space.list(&request.depths, &batch.budget, &mut |depth, layer| {
            listed.insert(depth, choose(request, depth, layer)?);
            Ok(())
        })?;
    }
    let mut texts = Vec::new();
    for &depth in &request.depths {
        texts.extend(listed.remove(&depth).map_or_else(|| batch.find_all(Some(depth), space), Ok)?);
    }
    Ok(texts)
}

/// The limits for the next search of a batch: those on time and memory.
pub(super) fn time_left(budget: &Budget) -> Limits {
    let mut limits = budget.limits.clone();
    limits.timeout = limits.timeout.map(|all| all.saturating_sub(budget.started.elapsed()));
    (limits.max_expanded, limits.max_cost) = (None, None);
    limits
}

fn check(request: &Request, bytes_each: usize) -> Result<(), String> {
    let mut depths = FxHashSet::default();
    if let Some(depth) = request.depths.iter().find(|&depth| !depths.insert(depth)) {
        return Err(format!("depth {depth} is asked for twice"));
    }
    if request.count.saturating_mul(depths.len().max(1)).saturating_mul(bytes_each) > MAX_BYTES {
        return Err("the batch would be over 256 MiB, which is too large to read back".into());
    }
    Ok(())
}

/// Each depth has a source of its own, so its instances do not depend on the other depths.
fn source(request: &Request, depth: Option<u64>) -> Random {
    Random::new(Random::new(request.seed).bits() ^ Random::new(depth.unwrap_or(u64::MAX)).bits())
}

/// Some of a layer's states, each as likely as any other.
fn choose(
    request: &Request,
    depth: u64,
    (size, write): Layer<'_>,
) -> Result<Vec<String>, GenerateError> {
    let count = request.count;
    if size < count {
        let have = match size {
            0 => "no instance of this size has".into(),
            1 => "only 1 instance of this size has".into(),
            _ => format!("only {size} instances of this size have"),
        };
        let why = format!("{have} depth {depth}, and the request is for {count}");
        return Err(GenerateError::Impossible(why));
    }
    let mut places = Vec::from_iter(0..size);
    source(request, Some(depth)).shuffle(&mut places);
    Ok(places[..count].iter().map(|&place| write(place)).collect())
}

struct Batch<'a> {
    generator: &'a Generator,
    request: &'a Request,
    recipe: Recipe,
    budget: Budget,
    seen: FxHashSet<String>,
}

impl Batch<'_> {
    fn find_all(
        &mut self,
        depth: Option<u64>,
        space: Option<&dyn Space>,
    ) -> Result<Vec<String>, GenerateError> {
        let (count, random) = (self.request.count, &mut source(self.request, depth));
        let mut texts = Vec::new();
        while texts.len() < count {
            let text = match depth.zip(space) {
                Some((depth, space)) => self.walk(space, depth, random)?,
                None => self.climb(depth, random)?,
            };
            let Some(text) = text else {
                let kind = if self.request.solvable { " with a solution" } else { "" };
                let kind = depth.map_or(kind.into(), |depth| format!(" of depth {depth}"));
                return Err(GenerateError::GaveUp(format!(
                    "found only {} of {count} different instances{kind}, and there may be no more of this size",
                    texts.len()
                )));
            };
            self.seen.insert(text.clone());
            texts.push(text);
        }
        Ok(texts)
    }

    fn walk(
        &self,
        space: &dyn Space,
        depth: u64,
        random: &mut Random,
    ) -> Result<Option<String>, GenerateError> {
        for _ in 0..IDLE_WALKS {
            let text = space.walk(depth, random, &self.budget)?;
            if text.as_ref().is_some_and(|text| !self.seen.contains(text)) {
                return Ok(text);
            }
        }
        Ok(None)
    }

    /// Draws until an instance fits. If none does soon, it takes the nearest miss, and climbs
    /// towards the depth by changing a few of the random choices that made it.
    fn climb(
        &self,
        depth: Option<u64>,
        random: &mut Random,
    ) -> Result<Option<String>, GenerateError> {
        // The choices that it is varying, and how far they miss.
        let mut base: Option<(Random, u64)> = None;
        let (mut tries, mut restart_at) = (0, IDLE_VARIATIONS);
        let (mut least_gap, mut give_up_at) = (u64::MAX, IDLE_TRIES);
        while tries < give_up_at {
            self.budget.check()?;
            tries += 1;
            base.take_if(|_| tries > restart_at);
            let mut choices = match &base {
                Some((choices, _)) if depth.is_some() && tries > FAIR_TRIES => {
                    choices.varied(random)
                }
                _ => Random::new(random.bits()),
            };
            let sample = (self.generator.draw)(&mut choices, &self.recipe);
            let Some(Near { gap, moved }) = self.near(&sample, depth, random)? else { continue };
            if gap == 0 {
                let text = moved.map_or_else(|| sample.text(), Ok)?;
                if !self.seen.contains(&text) {
                    return Ok(Some(text));
                }
            }
            if gap < least_gap {
                (least_gap, give_up_at) = (gap, tries + IDLE_TRIES);
            }
            let base_gap = base.as_ref().map_or(u64::MAX, |&(_, gap)| gap);
            if gap < base_gap {
                restart_at = tries + IDLE_VARIATIONS;
            }
            if gap <= base_gap {
                base = Some((choices, gap));
            }
        }
        Ok(None)
    }

    fn near(
        &self,
        sample: &Sample,
        depth: Option<u64>,
        random: &mut Random,
    ) -> Result<Option<Near>, GenerateError> {
        match &sample.0 {
            Kind::Single(single) if depth.is_some() || self.request.solvable => {
                let cells = self.recipe.rows as u64 * self.recipe.columns as u64;
                single.near(depth, random, time_left(&self.budget), MOVABLE_STATES + 4 * cells)
            }
            _ => Ok(depth.is_none().then_some(Near { gap: 0, moved: None })),
        }
    }
}
