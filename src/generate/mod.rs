//! Random instances, of an exact depth if you like.
//!
//! A puzzle joins in with one closure, which makes an instance from a [`Random`] and a [`Recipe`].
//!
//! ```
//! use statesearch::generate::{Generator, Request};
//! use statesearch::{Limits, Model, Puzzle};
//!
//! // Get from 1 to a random number by adding one and doubling.
//! let generator = Generator::new(|random, recipe| {
//!     let target = 1 + random.below(recipe.size());
//!     let moves = move |&n: &usize| [n + 1, n * 2].into_iter().filter(move |&n| n <= target);
//!     (format!("{target}\n"), Model::new(Puzzle::new(1, moves, move |&n| n == target)))
//! });
//! let request = Request { count: 3, size: Some((20, 20)), depths: vec![3], ..Request::default() };
//! let mut instances = generator.generate(&request, &Limits::new())?;
//! instances.sort();
//! assert_eq!(instances, ["5\n", "6\n", "8\n"]);
//! # Ok::<(), statesearch::generate::GenerateError>(())
//! ```

mod batch;
#[cfg(feature = "cli")]
mod cases;
mod random;
mod recipe;
// Only the command line asks a sample for its answer.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod sample;
mod shrink;
mod space;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[cfg(feature = "cli")]
pub(crate) use self::cases::{Case, Cases};
pub use self::random::Random;
pub use self::recipe::{Layout, Recipe};
pub use self::sample::Sample;
pub use self::shrink::simpler_board;
use crate::run::{Limits, Stop};

/// How a puzzle makes random instances, and in which sizes. The [module](self) has an example.
#[derive(Clone)]
#[must_use]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Generator {
    draw: Arc<Draw>,
    pub(crate) sizes: RangeInclusive<usize>,
    pub(crate) usual_size: usize,
    pub(crate) has_two_sides: bool,
    /// `None` if the instances have no walls.
    pub(crate) usual_density: Option<f64>,
    /// `None` if a judge may give any of `sizes`.
    pub(crate) judge_sizes: Option<RangeInclusive<usize>>,
    is_judge_solvable: bool,
    shrink: Option<Arc<Shrink>>,
}

type Draw = dyn Fn(&mut Random, &Recipe) -> Sample + Send + Sync;
type Shrink = dyn Fn(&str, &mut Random) -> Option<Sample> + Send + Sync;

/// Which instances to make. The [module](self) has an example.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How many: for each depth, if there are any depths.
    pub count: usize,
    /// The same seed gives the same instances, on any machine.
    pub seed: u64,
    /// The rows and the columns, or one size twice.
    pub size: Option<(usize, usize)>,
    /// The chance that a cell is a wall.
    pub density: Option<f64>,
    /// How the walls lie.
    pub layout: Option<Layout>,
    /// Whether to keep only instances that have a solution.
    pub solvable: bool,
    /// The least costs that they must have, in the puzzle's own unit.
    pub depths: Vec<u64>,
}

/// Why there is no batch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request cannot be met, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// Many tries in a row found nothing new, so there may be no more.
    #[error("{0}")]
    GaveUp(String),
    /// A limit was reached.
    #[error("stopped ({0}) before the batch was whole")]
    Stopped(#[from] Stop),
    /// A search failed.
    #[error(transparent)]
    Search(#[from] crate::search::Error),
}

impl Generator {
    /// A generator whose instances come from `draw`, which must take all its chance from the
    /// [`Random`]. It returns a [`Sample`], or anything that makes one: a writable model, or the
    /// instance's text and its model.
    pub fn new<S: Into<Sample>>(
        draw: impl Fn(&mut Random, &Recipe) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            draw: Arc::new(move |random, recipe| draw(random, recipe).into()),
            sizes: 1..=1000,
            usual_size: 8,
            has_two_sides: false,
            usual_density: None,
            judge_sizes: None,
            is_judge_solvable: false,
            shrink: None,
        }
    }

    /// Sets the sizes that it takes, and the default. They are otherwise 1 to 1000, and 8.
    pub fn sizes(self, sizes: RangeInclusive<usize>, usual_size: usize) -> Self {
        Self { sizes, usual_size, ..self }
    }

    /// Lets the rows and the columns differ.
    pub fn rectangles(self) -> Self {
        Self { has_two_sides: true, ..self }
    }

    /// Lets a request choose the density and the layout, for [`Recipe::board`]. Scattered walls
    /// have `usual_density` by default.
    pub fn walls(self, usual_density: f64) -> Self {
        Self { usual_density: Some(usual_density), ..self.rectangles() }
    }

    /// Sets the sizes on which `--against` tests a program. They are otherwise all of its sizes.
    pub fn judge_sizes(self, sizes: RangeInclusive<usize>) -> Self {
        Self { judge_sizes: Some(sizes), ..self }
    }

    /// Makes `--against` give a program only instances that have a solution.
    pub fn judge_solvable(self) -> Self {
        Self { is_judge_solvable: true, ..self }
    }

    /// Lets `--against` shrink an input on which a program fails. From an instance's text, `shrink`
    /// makes one simpler instance at random, which must be legal too. It is called again and again,
    /// so it may return `None` whenever a try comes to nothing.
    ///
    /// ```
    /// use statesearch::generate::Generator;
    /// use statesearch::{Model, Puzzle};
    ///
    /// fn instance(target: usize) -> (String, Model<impl statesearch::Problem>) {
    ///     let moves = move |&n: &usize| [n + 1, n * 2].into_iter().filter(move |&n| n <= target);
    ///     (target.to_string(), Model::new(Puzzle::new(1, moves, move |&n| n == target)))
    /// }
    /// let generator = Generator::new(|random, recipe| instance(1 + random.below(recipe.size())))
    ///     .shrinks(|text, random| {
    ///         let target: usize = text.trim().parse().ok()?;
    ///         (target > 1).then(|| instance(1 + random.below(target - 1)))
    ///     });
    /// ```
    pub fn shrinks<S: Into<Sample>>(
        self,
        shrink: impl Fn(&str, &mut Random) -> Option<S> + Send + Sync + 'static,
    ) -> Self {
        let shrink = move |text: &str, random: &mut Random| shrink(text, random).map(S::into);
        Self { shrink: Some(Arc::new(shrink)), ..self }
    }

    /// The text of each instance, depth by depth. They are all different, and there are all or
    /// none. The limits on time and memory are for the whole batch.
    pub fn generate(
        &self,
        request: &Request,
        limits: &Limits,
    ) -> Result<Vec<String>, GenerateError> {
        batch::generate(self, request, limits)
    }

    fn recipe(&self, request: &Request) -> Result<Recipe, String> {
        let (rows, columns) = request.size.unwrap_or((self.usual_size, self.usual_size));
        if rows != columns && !self.has_two_sides {
            return Err(format!("this puzzle's size is one number, not {rows}x{columns}"));
        }
        if let Some(size) = [rows, columns].iter().find(|size| !self.sizes.contains(size)) {
            let (least, most) = (self.sizes.start(), self.sizes.end());
            return Err(format!("this puzzle's sizes are {least} to {most}, not {size}"));
        }
        if self.usual_density.is_none() && (request.density.is_some() || request.layout.is_some()) {
            return Err("this puzzle has no walls to give a density or a layout".into());
        }
        let layout = request.layout.unwrap_or(Layout::Scattered);
        let usual_density = self.usual_density.filter(|_| layout == Layout::Scattered);
        let density = request.density.or(usual_density).unwrap_or(0.0);
        if !(0.0..=1.0).contains(&density) {
            return Err(format!("a density is a chance from 0 to 1, not {density}"));
        }
        Ok(Recipe { rows, columns, density, layout })
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
