//! What it costs to enter a cell with each mark, as the user says it.

use std::str::FromStr;

/// The marks that a written map gives to its kinds of ground. None has a meaning on a map already.
pub(super) const SPARE_MARKS: &str = "ABCDEFHIJKLMNPQRUVXYZ0123456789";

/// A price is a whole number of millionths, and at most a million.
pub(super) const MILLION: f64 = 1e6;

/// The cost of entering a cell with each mark. Any other open cell costs 1.
///
/// ```
/// use statesearch::puzzles::grid::{Grid, Map, Options};
/// use statesearch::{engines::AStar, solve};
///
/// let mut options = Options::default();
/// options.costs = Some(".=1,f=5".parse()?); // Or "digits", for each digit to be its cell's cost.
/// let grid = Grid::parse_all("SfE\n...", &options, Map::parse)?.remove(0)?.puzzle;
/// assert_eq!(solve(&grid, &AStar)?.cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs(pub(super) Vec<(char, f64)>);

impl FromStr for Costs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut prices = Vec::new();
        for item in text.split(',').map(str::trim) {
            match item {
                "digits" => prices.extend(('0'..='9').zip((0..=9).map(f64::from))),
                _ => prices.push(mark_and_price(item)?),
            }
        }
        if prices.len() > SPARE_MARKS.len() {
            return Err(format!("at most {} marks can have a cost", SPARE_MARKS.len()));
        }
        let costs = Self(prices);
        match costs.marks().chars().find(|&mark| costs.marks().matches(mark).count() > 1) {
            Some(mark) => Err(format!("{mark:?} is given two costs")),
            None => Ok(costs),
        }
    }
}

fn mark_and_price(item: &str) -> Result<(char, f64), String> {
    let (mark, price) =
        item.rsplit_once('=').ok_or("expected a list such as .=1,f=5, or digits")?;
    let mark = match (mark.trim(), mark.trim().parse::<char>()) {
        ("space", _) => ' ',
        (_, Ok(mark)) if mark.is_ascii_graphic() => mark,
        _ => return Err(format!("a mark is one ASCII character or `space`, not {mark:?}")),
    };
    match price.trim().parse::<f64>() {
        Ok(price) if (0.0..=MILLION).contains(&price) && is_whole(price, MILLION) => {
            Ok((mark, price.abs()))
        }
        _ => Err(format!("a cost is from 0 to {MILLION}, to six decimal places, not {price:?}")),
    }
}

/// Whether `price` is a whole number of parts, of which `parts` make 1.
pub(super) fn is_whole(price: f64, parts: f64) -> bool {
    (price * parts).round() / parts == price
}

impl Costs {
    pub(super) fn marks(&self) -> String {
        self.0.iter().map(|&(mark, _)| mark).collect()
    }

    /// Where a mark is in the list, or failing that the same letter in the other case.
    pub(super) fn kind(&self, mark: char) -> Option<usize> {
        let exact = self.0.iter().position(|&(own, _)| own == mark);
        exact.or_else(|| self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(&mark)))
    }
}
