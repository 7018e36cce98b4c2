//! Gathering the nodes and edges that a reader finds.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use statesearch::Cost;
use statesearch::input::{InputError, Line, note, quote};

use super::lists::Lists;
use super::names::{Names, Numbering};
use super::{Graph, Options};

/// Costs are held as whole numbers, so this many decimal places are the most.
pub(super) const MAX_PLACES: u32 = 9;

/// The edges whose ends are looked up together.
const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Builder<'a> {
    nodes: Numbering,
    /// Edges whose ends have no numbers yet, each with its cost and whether it goes both ways.
    waiting: Vec<([Cow<'a, str>; 2], Cost, bool)>,
    edges: Vec<(u32, u32, Cost)>,
    /// The decimal places that all costs so far are counted in.
    places: u32,
    pub starts: Vec<u32>,
    pub goals: Vec<u32>,
    /// The numbers that are nodes even if no edge touches them.
    pub counted: Option<RangeInclusive<u64>>,
}

impl<'a> Builder<'a> {
    /// The number of the node of this name, which is added if it is new.
    pub fn node(&mut self, name: &str) -> u32 {
        self.settle();
        self.nodes.number(name)
    }

    pub fn find(&mut self, name: &str) -> Option<u32> {
        self.settle();
        self.nodes.find(name)
    }

    pub fn edge(&mut self, ends: [Cow<'a, str>; 2], cost: Cost, is_two_way: bool) {
        self.waiting.push((ends, cost, is_two_way));
        if self.waiting.len() == BATCH {
            self.settle();
        }
    }

    fn settle(&mut self) {
        let names = self.waiting.iter().flat_map(|(ends, ..)| ends).map(|name| &**name);
        let numbers: Vec<u32> = self.nodes.numbers(names);
        for (ends, (_, cost, is_two_way)) in numbers.chunks(2).zip(self.waiting.drain(..)) {
            self.edges.push((ends[0], ends[1], cost));
            if is_two_way {
                self.edges.push((ends[1], ends[0], cost));
            }
        }
    }

    /// Reads a cost in the current unit, which is first made finer if the cost needs that.
    pub fn cost(&mut self, line: Line<'_>, word: &str) -> Result<Cost, InputError> {
        let fault = |why: &str| line.error_at(word, format!("the cost {} {why}", quote(word)));
        let (digits, places) = decimal(word).map_err(fault)?;
        if places > self.places {
            self.settle();
            let factor: Cost = Cost::pow(10, places - self.places);
            for (.., cost) in &mut self.edges {
                let why = "has so many decimal places that an earlier cost would overflow 64 bits";
                *cost = cost.checked_mul(factor).ok_or_else(|| fault(why))?;
            }
            self.places = places;
        }
        digits.checked_mul(Cost::pow(10, self.places - places)).ok_or_else(|| fault(TOO_LARGE))
    }

    /// `given` has the estimates. `missing` makes the error for a start or a goal that nothing names.
    pub fn finish(
        mut self,
        options: &Options,
        given: impl IntoIterator<Item = (u32, Cost)>,
        missing: impl Fn(&str, &str) -> InputError,
    ) -> Result<Graph, InputError> {
        if let Some(name) = &options.from {
            self.starts = vec![self.chosen(name, "--from")?];
        }
        if let Some(name) = &options.to {
            self.goals = vec![self.chosen(name, "--to")?];
        }
        if self.starts.is_empty() {
            return Err(missing("start", "--from"));
        } else if self.goals.is_empty() && !options.needs_no_goal {
            return Err(missing("goal", "--to"));
        }
        self.settle();
        let (names, edges): (Names, _) = (self.nodes.into_names(), self.edges);
        let nodes: usize = names.len();
        let (mut estimates, mut is_goal) = (vec![0; nodes], vec![false; nodes]);
        given.into_iter().for_each(|(node, estimate)| estimates[node as usize] = estimate);
        self.goals.iter().for_each(|&goal| is_goal[goal as usize] = true);
        let graph = Graph {
            names: Arc::new(names),
            edges: Lists::new(nodes, edges.iter().map(|&(from, to, cost)| (from, (to, cost)))),
            sources: Lists::new(nodes, edges.iter().map(|&(from, to, _)| (to, from))),
            estimates,
            is_goal,
            starts: self.starts.iter().map(|&start| start as usize).collect(),
            unit: Cost::pow(10, self.places),
            has_equal_costs: edges.windows(2).all(|pair| pair[0].2 == pair[1].2),
        };
        let is_stray =
            |&node: &usize| graph.edges.of(node).is_empty() && graph.sources.of(node).is_empty();
        let mut ends = self.starts.iter().chain(&self.goals).map(|&node| node as usize);
        if let Some(node) =
            ends.find(is_stray).filter(|_| !graph.starts.iter().any(|&start| graph.is_goal[start]))
        {
            note(format!(
                "no edge touches {}; is the name spelt right?",
                quote(graph.names.of(node))
            ));
        }
        Ok(graph)
    }

    fn chosen(&mut self, name: &str, option: &str) -> Result<u32, InputError> {
        let found: Option<u32> = self.find(name);
        let is_counted =
            |number: u64| self.counted.as_ref().is_some_and(|all| all.contains(&number));
        match (found, name.parse()) {
            (Some(node), _) => Ok(node),
            (None, Ok(number)) if is_counted(number) => Ok(self.node(&number.to_string())),
            _ => Err(InputError::new(format!("{option} names {}, which is no node", quote(name)))),
        }
    }
}

const TOO_LARGE: &str = "is too large: it would overflow 64 bits";
pub(super) const TOO_FINE: &str = "has more than 9 decimal places";

/// A number such as `2.5` or `1e-3` as its digits and its decimal places, or what is wrong with it.
pub(super) fn decimal(word: &str) -> Result<(Cost, u32), &'static str> {
    const NO_NUMBER: &str = "is not a number such as 3 or 2.5";
    if let Ok(whole) = word.parse() {
        return Ok((whole, 0));
    } else if word.starts_with('-') {
        return Err("is negative, and no engine can handle that");
    }
    let (number, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let exponent: i64 = exponent.parse::<i16>().map_err(|_| NO_NUMBER)?.into();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.bytes().chain(fraction.bytes());
    if digits.clone().next().is_none() || !digits.clone().all(|byte| byte.is_ascii_digit()) {
        return Err(NO_NUMBER);
    }
    let zeros: usize = digits.clone().rev().take_while(|&digit| digit == b'0').count();
    let significant: usize = whole.len() + fraction.len() - zeros;
    let places: i64 =
        if significant == 0 { 0 } else { fraction.len() as i64 - zeros as i64 - exponent };
    if places > MAX_PLACES.into() {
        return Err(TOO_FINE);
    }
    let padding = std::iter::repeat_n(b'0', (-places).max(0) as usize);
    let append = |value: Cost, digit: u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    let value: Cost =
        digits.take(significant).chain(padding).try_fold(0, append).ok_or(TOO_LARGE)?;
    Ok((value, places.max(0) as u32))
}
