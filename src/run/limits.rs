//! What a search may spend.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Instant, memory};
use crate::problem::Cost;

/// Limits on one search. By default there is only one: with the feature `memory-limit`, a search stops
/// when the process holds half of the memory that it may use.
///
/// ```
/// use std::time::Duration;
/// let limits = statesearch::Limits::new().timeout(Duration::from_secs(5)).max_expanded(1_000_000);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_expanded: Option<u64>,
    pub(crate) max_memory: Option<u64>,
    pub(crate) max_cost: Option<Cost>,
    pub(crate) threads: Option<NonZeroUsize>,
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    pub(crate) work_dir: Option<PathBuf>,
    /// The folder of the whole batch, in which a run of this instance alone may have left its work.
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    pub(crate) batch_dir: Option<PathBuf>,
    #[cfg(feature = "cluster")]
    pub(crate) hosts: Option<super::Hosts>,
    cancel: Option<Arc<AtomicBool>>,
    /// A second such flag, by which an engine's own threads interrupt it.
    pub(crate) alarm: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long, counting any tables that are built for the search.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Expands at most this many states.
    pub fn max_expanded(self, states: u64) -> Self {
        Self { max_expanded: Some(states), ..self }
    }

    /// Stops when the whole process holds this many bytes. A table that doubles in between two
    /// readings can carry the peak past the figure, though not to twice it. `u64::MAX` lifts the limit.
    ///
    /// The limit needs the system's help: see [`Limits::can_measure_memory`].
    #[cfg(feature = "memory-limit")]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Looks only for solutions that cost at most this much, and follows no path that costs more.
    /// If that leaves out any state and there is no such solution, the stop is [`Stop::MaxCost`].
    pub fn max_cost(self, cost: Cost) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// Whether the system tells how much memory the process holds. Linux without `/proc` does not,
    /// and then the limit refuses only a single allocation that is larger than it.
    ///
    /// ```
    /// if !statesearch::Limits::can_measure_memory() {
    ///     eprintln!("set a limit on expansions too");
    /// }
    /// ```
    #[cfg(feature = "memory-limit")]
    pub fn can_measure_memory() -> bool {
        memory::resident_bytes().is_some()
    }

    /// Uses this many threads in parallel engines and for building tables. 0, the default, means
    /// one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Has `disk-bfs` keep its layers in `folder`, and go on from those that are there. Otherwise it
    /// uses a temporary folder. `cluster-bfs` makes its temporary folder inside this one.
    pub fn work_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { work_dir: Some(folder.into()), ..self }
    }

    /// Has `cluster-bfs` share the search with other processes.
    #[cfg(feature = "cluster")]
    pub fn hosts(self, hosts: super::Hosts) -> Self {
        Self { hosts: Some(hosts), ..self }
    }

    /// Stops soon after any thread sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` every few milliseconds of a long search.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The limit on memory that was set, or else the default.
    pub(crate) fn memory_limit(&self) -> Option<u64> {
        self.max_memory.or_else(memory::default_limit)
    }

    /// The same limits, with only this share of the memory.
    pub(crate) fn with_memory_share(&self, share: f64) -> Self {
        let max_memory = self.memory_limit().map(|bytes| (bytes as f64 * share) as u64);
        Self { max_memory, ..self.clone() }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.iter().chain(&self.alarm).any(|flag| flag.load(Ordering::Relaxed))
    }

    /// Starts the clock.
    pub fn start(&self) -> Budget {
        Budget { limits: self.clone(), started: Instant::now() }
    }
}

/// How far some long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// A search is running.
    #[non_exhaustive]
    Searching {
        /// States expanded so far.
        expanded: u64,
        /// The cost or profit of the best solution so far, in the problem's own unit.
        best: Option<f64>,
        /// What has been proved of the optimum, in the same unit.
        bound: Option<f64>,
        /// Whether it has run for a second with no limit, on an engine that keeps no record of the
        /// states that it has seen. If there is no solution, it may never end.
        may_never_end: bool,
    },
    /// A search is keeping its layers on disk. It reports [`Progress::Searching`] too.
    #[non_exhaustive]
    Storing {
        /// The depth of the last whole layer.
        depth: u64,
        /// The states in the layers up to it.
        states: u64,
        /// The disk space that this process has in use.
        bytes: u64,
    },
    /// Pattern databases are being built.
    #[non_exhaustive]
    Building {
        /// The share that is done, from 0 to 1.
        share: f64,
    },
}

/// Why a search stopped early. It prints as the `reason` of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Stop {
    /// Time ran out.
    Timeout,
    /// The limit on expansions was reached.
    MaxExpanded,
    /// The limit on memory was reached.
    MaxMemory,
    /// The cancel flag was set.
    Cancelled,
    /// No solution costs as little as [`Limits::max_cost`].
    MaxCost,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "timeout",
            Self::MaxExpanded => "max-expanded",
            Self::MaxMemory => "max-memory",
            Self::Cancelled => "cancelled",
            Self::MaxCost => "max-cost",
        })
    }
}

impl std::error::Error for Stop {}

/// [`Limits`] with the clock running. Threads can share it.
#[derive(Clone)]
pub struct Budget {
    pub(crate) limits: Limits,
    pub(crate) started: Instant,
}

impl Budget {
    /// Fails if the work was cancelled, or time or memory has run out. It takes microseconds.
    pub fn check(&self) -> Result<(), Stop> {
        self.check_clock(Instant::now())?;
        self.reserve(0)
    }

    /// Fails if `bytes` more would pass the memory limit. Call it before a large allocation.
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        let Some(limit) = self.limits.memory_limit() else { return Ok(()) };
        let fits = || memory::resident_bytes().unwrap_or(0).saturating_add(bytes as u64) <= limit;
        if fits() {
            return Ok(());
        }
        // What earlier searches have left must not stop this one.
        memory::release_memory();
        if fits() { Ok(()) } else { Err(Stop::MaxMemory) }
    }

    /// How many threads the work may use. It is one in WebAssembly, or without `parallel`.
    pub fn threads(&self) -> usize {
        if cfg!(any(target_family = "wasm", not(feature = "parallel"))) {
            return 1;
        }
        self.limits
            .threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
    }

    pub(crate) fn check_clock(&self, now: Instant) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match self.limits.timeout {
            Some(timeout) if now - self.started >= timeout => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }

    /// [`Budget::reserve`], skipped for sizes that cost less to allocate than to ask about.
    pub(crate) fn reserve_if_large(&self, bytes: usize) -> Result<(), Stop> {
        if bytes < 1 << 20 { Ok(()) } else { self.reserve(bytes) }
    }

    /// The bytes that the memory limit still leaves, if there is one.
    #[cfg(feature = "disk")]
    pub(crate) fn memory_left(&self) -> Option<u64> {
        self.limits
            .memory_limit()
            .map(|limit| limit.saturating_sub(memory::resident_bytes().unwrap_or(0)))
    }

    /// The same for another thread. Expansions and progress stay the business of the first.
    pub(crate) fn for_helper(&self) -> Self {
        let limits =
            Limits { max_expanded: None, max_cost: None, progress: None, ..self.limits.clone() };
        Self { limits, ..*self }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(report) = &self.limits.progress {
            report(progress);
        }
    }
}
