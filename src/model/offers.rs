//! Declaring what a model offers.

use std::sync::Arc;

use super::heuristics::{Heuristic, OWN};
use super::{Artist, Hand, Model, Notation, Writer};
use crate::capability::{
    Abstracted, Combine, Dominance, Goals, InPlace, Indexed, Lattice, Octile, Pattern, Reversible,
};
use crate::check::laws::{self, Rule};
use crate::check::{Law, dominance};
use crate::engines::{
    self, Algorithm, Engine, Escalation, GoalList, Tables, Way, WithDominance, declared,
};
use crate::pattern::PatternCache;
use crate::picture::Draw;
use crate::problem::{Cost, Problem};
use crate::render;
use crate::run::{Budget, Halt};
use crate::store::dense_lacks;

impl<P: Problem> Model<P> {
    /// Adds an engine, in place of any other of its name.
    pub fn engine(mut self, engine: impl Engine<P> + Send + Sync + 'static) -> Self {
        self.put_engine(Box::new(engine));
        self
    }

    pub(crate) fn put_engine(&mut self, engine: Box<dyn Engine<P> + Send + Sync>) {
        self.engines.put(engine);
    }

    /// Makes `auto` choose the engine of this name wherever it can run. If there is no such
    /// engine, `auto` gives an error. In a parallel model, a long `fast-idastar` search passes to
    /// `par-idastar`, which finds the same solution.
    pub fn prefer(self, engine: &'static str) -> Self {
        Self { preferred: Some(engine), ..self }
    }

    /// Makes `auto` try the heuristic `cheap` for `patience` expansions before it turns to `strong`,
    /// so that an easy instance does not wait for the strong one's tables.
    ///
    /// ```
    /// # use statesearch::{Limits, Model, Puzzle};
    /// let puzzle = Puzzle::weighted(0, |&n: &u64| [(n + 1, 2), (n + 5, 5)], |&n| n >= 100);
    /// let model = Model::new(puzzle)
    ///     .heuristic("rest", |_, &n| 100_u64.saturating_sub(n))
    ///     .escalate("zero", 10, "rest");
    /// assert_eq!(model.solve("auto", &Limits::new())?.heuristic, Some("rest"));
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn escalate(mut self, cheap: &'static str, patience: u64, strong: &'static str) -> Self {
        self.hints.escalation = Some(Escalation { cheap, patience, strong });
        self
    }

    /// Says that the heuristic of this name can overestimate. Searches that use it then promise
    /// nothing, and prove no bound.
    ///
    /// ```
    /// # use statesearch::{Guarantee, Limits, Model, Puzzle};
    /// let puzzle = Puzzle::new(0, |&n: &u64| [n + 1, n + 5], |&n| n >= 100);
    /// let mut model =
    ///     Model::new(puzzle).heuristic("rest", |_, &n| 100_u64.saturating_sub(n)).overestimating("rest");
    /// model.use_heuristic("rest")?;
    /// assert_eq!(model.solve("astar", &Limits::new())?.guarantee, Guarantee::None);
    /// # Ok::<(), statesearch::Error>(())
    /// ```
    pub fn overestimating(mut self, heuristic: &'static str) -> Self {
        self.heuristics.overestimating.push(heuristic);
        self
    }

    /// Lets `auto` search the problem that `prune` returns, which leaves out moves that no best
    /// solution needs. Engines that are asked for by name, and all other questions, see every move.
    ///
    /// Law: the moves that are left are real ones, and from each state they include a best one.
    ///
    /// ```
    /// # use statesearch::{Limits, Model};
    /// # #[cfg(feature = "puzzles")] {
    /// use statesearch::puzzles::sokoban::{Metric, Sokoban};
    ///
    /// let level = Sokoban::parse_all("8#|#.$@$-.#|8#", Metric::Pushes).remove(0)?.puzzle;
    /// let model = Model::new(level).pruned(Sokoban::pruned);
    /// assert_eq!(model.solve("auto", &Limits::new())?.cost(), Some(3));
    /// assert!(model.check(&Limits::new())?.passed());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pruned(self, prune: fn(&P) -> P) -> Self {
        Self { prune: Some(prune), ..self }
    }

    /// Names the problem's own heuristic, which is otherwise called `default`.
    pub fn heuristic_name(mut self, name: &'static str) -> Self {
        self.heuristics.names[OWN] = name;
        self
    }

    /// Offers another heuristic by name.
    pub fn heuristic(
        self,
        name: &'static str,
        heuristic: impl Fn(&P, &P::State) -> Cost + Send + Sync + 'static,
    ) -> Self {
        self.with_heuristic(name, Heuristic::Function(Arc::new(heuristic)))
    }

    /// Offers a heuristic that lives inside a variant of the problem, so that [`InPlace`] moves can
    /// keep it up to date. The time that `build` takes counts as set-up.
    pub fn variant(
        self,
        name: &'static str,
        build: impl Fn(&P, &Budget) -> Result<P, Halt> + Send + Sync + 'static,
    ) -> Self {
        self.with_heuristic(name, Heuristic::Variant(Box::new(build)))
    }

    /// Has solutions printed by `write`, one text for each move and `separator` between them. It is
    /// for notations that depend on more than the move, such as which of two like pieces moved.
    pub fn notation(self, write: Writer<P>, separator: &'static str) -> Self {
        Self { notation: Some(Notation { write, separator }), ..self }
    }

    /// Adds `dense-bfs` and `dense-astar`.
    pub fn indexed(mut self) -> Self
    where
        P: Indexed,
    {
        if dense_lacks(&self.problem).is_none() {
            self.hints.size = Some(self.problem.index_len());
            self.hints.has_slow_index = P::IS_SLOW;
            self = self.law((Law::Index, laws::index));
        }
        self.engine(engines::DenseBfs).engine(engines::DenseAStar)
    }

    /// Adds `bidirectional` and `fast-bidirectional`.
    pub fn reversible(mut self) -> Self
    where
        P: Reversible,
    {
        self.declared.predecessors = Some(|problem, state, emit| problem.predecessors(state, emit));
        self.engines.put_search(Algorithm::Bidirectional, Way::Fast, declared::fast_bidirectional);
        self.engine(engines::Bidirectional)
            .listing_goals()
            .law((Law::Predecessors, laws::predecessors))
    }

    /// Has [`Model::simplified`] take its simpler goals from the list of goals. A reversible model
    /// does so already.
    pub fn listing_goals(mut self) -> Self
    where
        P: Goals,
    {
        self.declared.goals = Some(GoalList::Own(|problem| Box::new(problem.goals().into_iter())));
        self.law((Law::Goals, laws::goals))
    }

    /// Adds `fast-idastar`, and `par-idastar` if the model is also parallel.
    pub fn in_place(mut self) -> Self
    where
        P: InPlace,
    {
        self.par_idastar = Some(declared::par_idastar);
        self.offer_par_idastar();
        self.engine(engines::FastIdaStar).law((Law::InPlace, laws::in_place))
    }

    /// Has `fast-astar` and `beam` drop dominated states, and `auto` choose them.
    pub fn dominance(mut self) -> Self
    where
        P: Dominance<P::State>,
    {
        self.dominance = Some(|it, states, standings, budget| {
            dominance::breaches(it.problem, states, standings, budget)
        });
        self.hints.has_dominance = true;
        self.engine(WithDominance(engines::FastAStar)).engine(WithDominance(engines::Beam))
    }

    /// Adds `bit-bfs`.
    pub fn lattice(mut self) -> Self
    where
        P: Lattice,
    {
        self.hints.is_lattice = true;
        self.engine(engines::BitBfs).listing_goals().law((Law::Lattice, laws::lattice))
    }

    /// Adds `jps`.
    pub fn octile(self) -> Self
    where
        P: Octile,
    {
        self.engine(engines::Jps).law((Law::Octile, laws::octile))
    }

    /// Adds `par-bfs`, and `par-idastar` if moves are also in place. It lets `fast-bidirectional`
    /// use threads when memory runs short.
    #[cfg(feature = "parallel")]
    pub fn parallel(mut self) -> Self
    where
        P: Sync,
        P::State: Send + Sync,
    {
        self.declared.threads = Some(declared::Threads::new());
        self.offer_par_idastar();
        self.engine(engines::ParBfs)
    }

    /// Adds `disk-bfs` and, with the feature `cluster`, `cluster-bfs`.
    pub fn storable(self) -> Self
    where
        P: crate::capability::Storable,
    {
        let model: Self = self;
        #[cfg(feature = "disk")]
        let model: Self = model.engine(engines::DiskBfs);
        #[cfg(feature = "cluster")]
        let model: Self = model.engine(engines::ClusterBfs);
        model.law((Law::Encoding, crate::check::stored::encoding))
    }

    /// Adds the heuristic `pdb`. Its tables are built on first use, and kept in `cache`.
    pub fn abstracted(mut self, cache: &PatternCache<P::Pattern>) -> Self
    where
        P: Abstracted + 'static,
    {
        self.describe_tables = Some(|problem| {
            let sizes: Vec<u64> = problem.patterns().iter().map(|one| one.size() as u64).collect();
            Tables::new(&sizes, P::COMBINE == Combine::Sum)
        });
        let cache = cache.clone();
        let tables = Heuristic::Tables(Box::new(move |problem: &P, budget| {
            let database = cache.database(problem, budget)?;
            Ok(Arc::new(move |_, state| database.estimate(state)))
        }));
        self.with_heuristic("pdb", tables).law((Law::Abstraction, laws::abstraction))
    }

    /// Lets [`Model::write`] write any state as an instance.
    pub fn writable(self) -> Self
    where
        P: crate::capability::Writable,
    {
        Self { write: Some(P::write), ..self }
    }

    /// Has games and lists of moves go by the steps that a person takes.
    pub fn by_hand(self) -> Self
    where
        P: crate::capability::ByHand,
    {
        let hand = Hand { first_state: P::first_state, steps: P::steps, spell: P::spell };
        Self { hand: Some(hand), ..self }.law((Law::Steps, crate::check::steps::steps))
    }

    /// Has states drawn: in the command line's output and pictures, and in findings.
    pub fn drawn(self) -> Self
    where
        P: Draw,
    {
        let describe = |problem: &P, state: &P::State| render::text::describe(problem, state);
        Self {
            artist: Some(Artist {
                scene: P::scene,
                pieces: P::pieces,
                spot: P::spot,
                frames: P::frames,
                describe,
            }),
            ..self
        }
    }

    /// It takes two declarations, which may come in either order.
    fn offer_par_idastar(&mut self) {
        if let Some(search) = self.par_idastar.filter(|_| self.declared.threads.is_some()) {
            self.engines.put_search(Algorithm::IdaStar, Way::Parallel, search);
        }
    }

    fn with_heuristic(mut self, name: &'static str, heuristic: Heuristic<P>) -> Self {
        self.heuristics.put(name, heuristic);
        self
    }

    pub(super) fn law(mut self, rule: Rule<P>) -> Self {
        if self.rules.iter().all(|known| known.0 != rule.0) {
            self.rules.push(rule);
        }
        self
    }
}
