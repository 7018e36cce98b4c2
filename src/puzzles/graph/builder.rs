//! Gathering the nodes and edges that a reader finds.

use std::borrow::Cow;
use std::sync::Arc;

use statesearch::Cost;
use statesearch::input::{InputError, Notes, quote};

use super::header::Columns;
use super::lists::Lists;
use super::names::Numbering;
use super::read::TOP_LINES;
use super::row::{Row, is_number};
use super::{Graph, Options};

/// Costs are held as whole numbers, so this many decimal places are the most.
const MAX_PLACES: u32 = 9;

pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

/// The edges whose ends are looked up together.
const BATCH: usize = 256;

pub(super) struct Builder<'a, 'r> {
    options: &'r Options,
    pub notes: &'r mut Notes,
    nodes: Numbering,
    /// Edges whose ends have no numbers yet, each with its cost and whether it goes both ways.
    waiting: Vec<([Cow<'a, str>; 2], Cost, bool)>,
    edges: Vec<(u32, u32, Cost)>,
    /// The decimal places that all costs so far are counted in.
    places: u32,
    /// The starts, and the goals.
    ends: [Vec<u32>; 2],
    /// Rows that seemed to be titles, each with its error if it is none.
    skipped: Vec<(Row<'a>, InputError)>,
    /// The first and the last line of data.
    data: [usize; 2],
}

impl<'a, 'r> Builder<'a, 'r> {
    pub fn new(options: &'r Options, notes: &'r mut Notes) -> Self {
        let (nodes, waiting, edges, ends, skipped) = Default::default();
        Self {
            options,
            notes,
            nodes,
            waiting,
            edges,
            places: 0,
            ends,
            skipped,
            data: [usize::MAX, 0],
        }
    }

    /// The number of the node of this name, which is added if it is new.
    pub fn node(&mut self, name: &str) -> u32 {
        self.settle();
        self.nodes.number(name)
    }

    pub fn find(&mut self, name: &str) -> Option<u32> {
        self.settle();
        self.nodes.find(name)
    }

    /// Whether the file or an option has named this node.
    pub fn is_node(&mut self, name: &str) -> bool {
        self.options.ends().contains(&Some(name)) || self.find(name).is_some()
    }

    /// Adds a [`START`] or a [`GOAL`].
    pub fn end(&mut self, which: usize, row: &Row<'_>, name: &str) {
        self.mark_data(row);
        let node = self.node(name);
        self.ends[which].push(node);
    }

    /// Adds the edge in a row of a list. Programs print costs with more places than matter, so
    /// these are rounded and not refused.
    pub fn row(&mut self, mut row: Row<'a>, columns: &Columns) -> Result<(), InputError> {
        let word = columns.cost.map_or("1", |column| row.at(column));
        let cost = self.cost(&row, word).or_else(|error| match word.parse::<f64>() {
            Ok(number) if decimal(word) == Err(TOO_FINE) => {
                let word = quote(word);
                self.notes.at(row.line, format!("rounded to {MAX_PLACES} decimal places: {word}"));
                self.cost(&row, &format!("{number:.0$}", MAX_PLACES as usize))
            }
            _ => Err(error),
        })?;
        self.edge(
            columns.ends.map(|end| std::mem::take(&mut row.fields[end])),
            cost,
            row.is_two_way,
        );
        Ok(())
    }

    pub fn edge(&mut self, ends: [Cow<'a, str>; 2], cost: Cost, is_two_way: bool) {
        self.waiting.push((ends, cost, is_two_way || self.options.undirected));
        if self.waiting.len() == BATCH {
            self.settle();
        }
    }

    pub fn reverse(&mut self) {
        self.settle();
        self.edges.iter_mut().for_each(|(from, to, _)| std::mem::swap(from, to));
    }

    /// Makes one edge of those with the same ends and cost.
    pub fn merge_repeats(&mut self) {
        self.settle();
        self.edges.sort_unstable();
        self.edges.dedup();
    }

    /// Skips a row that is not in the format. Its `fault` is the error after all if the row is
    /// numbers, if data stands both above and below it, or if it turns out to name nodes.
    pub fn skip(&mut self, row: Row<'a>, fault: InputError) -> Result<(), InputError> {
        if row.fields.len() > 1 && row.fields.iter().all(|field| is_number(field)) {
            return Err(fault);
        } else if self.skipped.len() > 2 * TOP_LINES {
            return Err(self.skipped.swap_remove(0).1);
        }
        self.skipped.push((row, fault));
        Ok(())
    }

    fn mark_data(&mut self, row: &Row<'_>) {
        self.data = [self.data[0].min(row.line), self.data[1].max(row.line)];
    }

    /// Whether a row may be an edge or a statement with a slip in it. A number in a title, as in
    /// `Part 1` or `3 edges`, does not make it one.
    fn names_nodes(&mut self, row: &Row<'_>) -> bool {
        let [first, second] = [row.at(0), row.at(1)];
        let is_alike = is_number(first) == is_number(second);
        match (self.is_node(first), self.is_node(second)) {
            (true, true) => true,
            _ if row.fields.len() > 4 => false,
            (true, false) => is_alike || !is_number(first),
            (false, true) => is_alike || first.starts_with(char::is_lowercase),
            (false, false) => is_number(row.at(3)) && self.is_node(row.at(2)),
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
    pub fn cost(&mut self, row: &Row<'_>, word: &str) -> Result<Cost, InputError> {
        self.mark_data(row);
        let fault = |why: &str| row.error(format!("the cost {} {why}", quote(word)));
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

    /// `given` has the estimates.
    pub fn finish(
        mut self,
        given: impl IntoIterator<Item = (u32, Cost)>,
    ) -> Result<Graph, InputError> {
        self.settle();
        let [first, last] = self.data;
        for (row, fault) in std::mem::take(&mut self.skipped) {
            if (first..last).contains(&row.line) || last == 0 || self.names_nodes(&row) {
                return Err(fault);
            }
            self.notes.at(row.line, format_args!("skipped as a title: {}", quote(&row.text())));
        }
        let starts = self.chosen(START, "start", "--from")?;
        let goals = self.chosen(GOAL, "goal", "--to")?;
        let (names, edges) = (self.nodes.into_names(), self.edges);
        let nodes: usize = names.len();
        let (mut estimates, mut is_goal) = (vec![0; nodes], vec![false; nodes]);
        given.into_iter().for_each(|(node, estimate)| estimates[node as usize] = estimate);
        goals.iter().for_each(|&goal| is_goal[goal as usize] = true);
        let graph = Graph {
            names: Arc::new(names),
            edges: Lists::new(nodes, edges.iter().map(|&(from, to, cost)| (from, (to, cost)))),
            sources: Lists::new(nodes, edges.iter().map(|&(from, to, _)| (to, from))),
            estimates,
            is_goal,
            starts: starts.iter().map(|&start| start as usize).collect(),
            unit: Cost::pow(10, self.places),
            overestimates: Default::default(),
            has_equal_costs: edges.windows(2).all(|pair| pair[0].2 == pair[1].2),
        };
        let is_stray =
            |&node: &usize| graph.edges.of(node).is_empty() && graph.sources.of(node).is_empty();
        let mut ends = starts.iter().chain(&goals).map(|&node| node as usize);
        if let Some(node) =
            ends.find(is_stray).filter(|_| !graph.starts.iter().any(|&start| graph.is_goal[start]))
        {
            self.notes.add(format!(
                "no edge touches {}; is the name spelt right?",
                quote(graph.names.of(node))
            ));
        }
        Ok(graph)
    }

    /// The starts or the goals: the one that an option names, or else the file's.
    fn chosen(&mut self, which: usize, end: &str, option: &str) -> Result<Vec<u32>, InputError> {
        if let Some(name) = self.options.ends()[which] {
            let unknown =
                || InputError::new(format!("{option} names {}, which is no node", quote(name)));
            return Ok(vec![self.find(name).ok_or_else(unknown)?]);
        } else if self.ends[which].is_empty() && !(which == GOAL && self.options.needs_no_goal) {
            let why = format!("the input names no {end}: add {option} NODE");
            return Err(InputError::new(why).at_line(1).certain());
        }
        Ok(self.ends[which].clone())
    }
}

const TOO_LARGE: &str = "is too large: it would overflow 64 bits";
const TOO_FINE: &str = "has more than 9 decimal places";

/// A number such as `2.5` or `1e-3` as its digits and its decimal places, or what is wrong with it.
fn decimal(word: &str) -> Result<(Cost, u32), &'static str> {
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
