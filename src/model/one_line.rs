//! Gains that take one line, and no trait.

use std::hash::Hash;

use super::Model;
use super::heuristics::{Heuristic, SIMPLIFIED};
use crate::capability::Dominance;
use crate::check::{Law, dominance, laws};
use crate::engines::{
    Algorithm, Beam, Bidirectional, Engine, FastAStar, FastBidirectional, GoalList, Way,
    WithDominance,
};
use crate::pattern::{SharedTables, Simplified};
use crate::problem::{Problem, Puzzle};
use crate::store::hash;

impl<P: Problem> Model<P> {
    /// Says that every move can be undone by a move, and lists the goals. It adds `bidirectional` and
    /// `fast-bidirectional`, as [`Model::reversible`] does for a problem with the trait.
    ///
    /// Law: those of [`Goals`](crate::capability::Goals) and
    /// [`Reversible`](crate::capability::Reversible), with the successors as the predecessors.
    ///
    /// ```
    /// use statesearch::{Limits, Model, Puzzle};
    ///
    /// let swaps = |row: &[u8; 5]| {
    ///     [0, 1, 2, 3].map(|at| {
    ///         let mut row = *row;
    ///         row.swap(at, at + 1);
    ///         row
    ///     })
    /// };
    /// let puzzle = Puzzle::new([5, 4, 3, 2, 1], swaps, |row| row.is_sorted());
    /// let report = Model::new(puzzle).reversible_to([[1, 2, 3, 4, 5]]).solve("auto", &Limits::new())?;
    /// assert_eq!((report.engine, report.cost()), ("fast-bidirectional", Some(10)));
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn reversible_to(mut self, goals: impl IntoIterator<Item = P::State>) -> Self
    where
        P::State: Send + Sync + 'static,
    {
        self.declared.goals = Some(GoalList::Given(list_of(goals.into_iter().collect())));
        self.declared.predecessors = None;
        self.equipped_rules.push((Law::Goals, |it| laws::goals(it)));
        self.equipped_rules.push((Law::Predecessors, |it| laws::predecessors(it)));
        self.engines.put_search(Algorithm::Bidirectional, Way::Plain, |it, run| {
            Bidirectional.search(it, run)
        });
        self.engines.put_search(Algorithm::Bidirectional, Way::Fast, |it, run| {
            FastBidirectional.search(it, run)
        });
        self
    }

    /// [`Model::dominance`] from two closures: what two states must share to be compared, and whether
    /// the first of two such states is at least as well placed as the second.
    ///
    /// Law: that of [`Dominance`].
    ///
    /// ```
    /// use statesearch::{Limits, Model, Puzzle};
    ///
    /// // Drive 50 km. A tank holds 9 litres, and a kilometre burns 2. More fuel is never worse.
    /// let moves = |&(km, fuel): &(u32, u32)| [(km, 9)].into_iter().chain((fuel >= 2).then(|| (km + 1, fuel - 2)));
    /// let road = Puzzle::new((0, 0), moves, |&(km, _)| km == 50);
    /// let model = Model::new(road).dominance_by(|&(km, _)| km, |a, b| a.1 >= b.1);
    /// assert_eq!(model.solve("auto", &Limits::new())?.cost(), Some(63));
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn dominance_by<K: Eq + Hash>(
        mut self,
        key: impl Fn(&P::State) -> K + Send + Sync + 'static,
        is_no_worse: impl Fn(&P::State, &P::State) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.declared.dominance = Some(Box::new(ByClosures { key, is_no_worse }));
        self.dominance = Some(|it, states, standings, budget| {
            dominance::breaches(it, states, standings, budget)
        });
        self.hints.has_dominance = true;
        self.engines.put_search(Algorithm::AStar, Way::Fast, |it, run| {
            WithDominance(FastAStar).search(it, run)
        });
        self.engines
            .put_search(Algorithm::Beam, Way::Fast, |it, run| WithDominance(Beam).search(it, run));
        self
    }

    /// Adds to the heuristic `simplified`: the true cost in the same puzzle, after `simplify` has
    /// rubbed some detail out of the state. Several give their greatest. Engines use it unless another
    /// heuristic is chosen, and `auto` builds its tables once the search has cost about as much.
    ///
    /// The problem's own successors must work on a simpler state. The simpler goals are the listed
    /// goals, simplified, if the model [lists them](Model::listing_goals). Otherwise they are the
    /// simpler states that pass the goal test.
    ///
    /// Law: the heuristic is admissible. It is if every real move still works on the simpler state,
    /// for no more cost, and every real goal is still a goal.
    ///
    /// ```
    /// use statesearch::{Limits, Model, Puzzle};
    ///
    /// let flips = |stack: &Vec<u8>| {
    ///     let flip = |count| stack[..count].iter().rev().chain(&stack[count..]).copied().collect();
    ///     Vec::from_iter((2..=stack.len()).map(flip))
    /// };
    /// let pancakes = Puzzle::new(vec![3, 6, 1, 7, 4, 2, 5], flips, |stack| stack.is_sorted());
    /// // Every pancake larger than 4 looks like a 5, and the stack can still be sorted.
    /// let model = Model::new(pancakes).simplified(|stack| stack.iter().map(|&size| size.min(5)).collect());
    /// assert!(model.check(&Limits::new())?.passed());
    /// assert_eq!(model.solve("astar", &Limits::new())?.heuristic, Some("simplified"));
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn simplified(
        mut self,
        simplify: impl Fn(&P::State) -> P::State + Send + Sync + 'static,
    ) -> Self
    where
        P::State: Send + Sync + 'static,
    {
        self.heuristics.simplifications.push(Box::new(Simplified::new(simplify)));
        self.heuristics.put(SIMPLIFIED, Heuristic::Simplified);
        self
    }

    /// Keeps the tables of the [simplifications](Model::simplified) so far in `shared`, so that a
    /// batch builds them once. Every model that shares them must have the same moves and costs, and the
    /// same closures in the same order. Its starts and goals may differ.
    ///
    /// ```
    /// use statesearch::{Limits, Model, Puzzle, SharedTables};
    ///
    /// static TABLES: SharedTables = SharedTables::new();
    ///
    /// for start in [(4, 7), (9, 2)] {
    ///     let turns = |&(a, b): &(u8, u8)| [((a + 1) % 10, b), (a, (b + 1) % 10)];
    ///     let dials = Model::new(Puzzle::new(start, turns, |&dials| dials == (0, 0)));
    ///     let model = dials.simplified(|&(a, _)| (a, 0)).sharing_tables(&TABLES);
    ///     let turns_needed = u64::from(20 - start.0 - start.1);
    ///     assert_eq!(model.solve("astar", &Limits::new())?.cost(), Some(turns_needed));
    /// }
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn sharing_tables(mut self, shared: &SharedTables) -> Self {
        for (number, one) in self.heuristics.simplifications.iter_mut().enumerate() {
            one.share(shared, number);
        }
        self
    }
}

/// The same for a puzzle of closures, in one call.
impl<S, F, G, H, C> Puzzle<S, F, G, H, C>
where
    Self: Problem<State = S>,
{
    /// A model of this puzzle, with [`Model::reversible_to`].
    pub fn reversible_to(self, goals: impl IntoIterator<Item = S>) -> Model<Self>
    where
        S: Send + Sync + 'static,
    {
        Model::new(self).reversible_to(goals)
    }

    /// A model of this puzzle, with [`Model::dominance_by`].
    pub fn dominance_by<K: Eq + Hash>(
        self,
        key: impl Fn(&S) -> K + Send + Sync + 'static,
        is_no_worse: impl Fn(&S, &S) -> bool + Send + Sync + 'static,
    ) -> Model<Self> {
        Model::new(self).dominance_by(key, is_no_worse)
    }
}

/// A closure that is made here has no type but `S` in it, and so is `'static` even if the problem is not.
fn list_of<S: Clone + Send + Sync + 'static>(
    states: Vec<S>,
) -> Box<dyn Fn() -> Vec<S> + Send + Sync> {
    Box::new(move || states.clone())
}

struct ByClosures<F, G> {
    key: F,
    is_no_worse: G,
}

/// The key's hash stands in for it, so states are compared only if their real keys are equal too.
impl<S, K: Eq + Hash, F: Fn(&S) -> K, G: Fn(&S, &S) -> bool> Dominance<S> for ByClosures<F, G> {
    type Key = u64;

    fn key(&self, state: &S) -> u64 {
        hash(&(self.key)(state))
    }

    fn is_no_worse(&self, a: &S, b: &S) -> bool {
        (self.key)(a) == (self.key)(b) && (self.is_no_worse)(a, b)
    }
}
