//! The terminal: output, colour and progress.

use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Failure, signals};
use crate::picture::Ground;
use crate::query::Status;
use crate::query::write::Output;
use crate::render::text::{Ink, printable};
use crate::{Limits, Progress};

/// Work that ends sooner than this shows no progress at all.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

/// Set by Ctrl-C, and when nobody is reading any more.
pub(super) static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Set in the processes of a cluster that leave the result to the first.
static IS_MUTE: AtomicBool = AtomicBool::new(false);

pub(super) fn mute() {
    IS_MUTE.store(true, Relaxed);
}

pub(super) fn is_cancelled() -> bool {
    CANCELLED.load(Relaxed)
}

/// Text in the colour of `ink`, if standard output takes colour.
pub(super) fn paint(text: &str, ink: Ink) -> String {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let style = match ink {
        Ink::Ground(Ground::Floor | Ground::Toll(_) | Ground::Terrain { .. }) => {
            Style::new().dimmed()
        }
        Ink::Ground(Ground::Goal) => AnsiColor::Green.on_default().bold(),
        Ink::Ground(Ground::Special) => AnsiColor::Blue.on_default(),
        Ink::Ground(_) => Style::new(),
        Ink::Route => AnsiColor::Cyan.on_default().bold(),
        Ink::Piece | Ink::Heading => Style::new().bold(),
        Ink::Hero => AnsiColor::Yellow.on_default().bold(),
    };
    if *HAS_COLOUR { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub(super) fn print(text: &str) -> Result<(), Failure> {
    stream(|out| out.sink.write_all(text.as_bytes()))
}

/// Writes to standard output. A closed pipe ends the run without a word.
pub(super) fn stream(write: impl FnOnce(&mut Output<'_>) -> io::Result<()>) -> Result<(), Failure> {
    if IS_MUTE.load(Relaxed) {
        return Ok(());
    }
    let mut sink = BufWriter::with_capacity(64 << 10, AutoStream::always(io::stdout().lock()));
    write(&mut Output { sink: &mut sink, paint }).and_then(|()| sink.flush()).map_err(|error| {
        CANCELLED.store(true, Relaxed);
        match error.kind() {
            io::ErrorKind::BrokenPipe => {
                Failure { status: Status::Success, message: String::new() }
            }
            _ => Failure::usage(format!("cannot write the output: {error}")),
        }
    })
}

pub(super) fn note(text: &str) {
    to_stderr("note", AnsiColor::Cyan, text);
}

pub(super) fn error(text: &str) {
    to_stderr("error", AnsiColor::Red, text);
}

fn to_stderr(kind: &str, colour: AnsiColor, text: &str) {
    let style = colour.on_default().bold();
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {}", printable(text));
}

const MAY_NEVER_END: &str = "this engine keeps no record of the states that it has seen, so if there is no \
     solution it may never end. Ctrl-C or --timeout stops it, and astar or bfs can prove that there is none";

/// One line of progress on standard error, if that is a terminal.
#[derive(Clone)]
pub(super) struct ProgressLine(ProgressBar);

impl ProgressLine {
    pub fn new(instances: usize) -> Self {
        let template = if instances > 1 {
            "{bar:24} {pos}/{len} {elapsed} {prefix}{wide_msg}"
        } else {
            "{elapsed} {prefix}{wide_msg}"
        };
        let bar =
            ProgressBar::with_draw_target(Some(instances as u64), ProgressDrawTarget::stderr());
        Self(bar.with_style(
            ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
        ))
    }

    /// Limits that report to this line, and that Ctrl-C cancels.
    pub fn limits(&self) -> Limits {
        signals::catch();
        let line = self.clone();
        Limits::new().cancel_on(Arc::clone(&CANCELLED)).on_progress(move |now| line.report(now))
    }

    fn report(&self, progress: Progress) {
        static WARNING: Once = Once::new();
        if let Progress::Searching { may_never_end: true, .. } = progress {
            WARNING.call_once(|| self.0.suspend(|| note(MAY_NEVER_END)));
        }
        if self.is_showing() {
            self.0.set_message(match progress {
                Progress::Searching { expanded, best, bound, .. } => {
                    let [best, bound] =
                        [("best found", best), ("bound", bound)].map(|(name, value)| {
                            value.map_or(String::new(), |value| format!("; {name} {value}"))
                        });
                    format!("searching: {} states expanded{best}{bound}", HumanCount(expanded))
                }
                Progress::Storing { depth, states, bytes } => {
                    let (states, bytes) = (HumanCount(states), HumanBytes(bytes));
                    return self
                        .0
                        .set_prefix(format!("depth {depth}, {states} states, {bytes} on disk; "));
                }
                Progress::Building { share } => {
                    let done = (share.clamp(0.0, 1.0) * 20.0) as usize;
                    format!(
                        "building tables [{}{}] {:.0}%",
                        "#".repeat(done),
                        "-".repeat(20 - done),
                        share * 100.0
                    )
                }
            });
        }
    }

    pub fn say(&self, message: String) {
        if self.is_showing() {
            self.0.set_message(message);
        }
    }

    /// Moves the line out of the way of `print`, and shows how many instances are done.
    pub fn around<T>(&self, done: usize, print: impl FnOnce() -> T) -> T {
        if !self.is_showing() {
            return print();
        }
        self.0.set_position(done as u64);
        self.0.suspend(print)
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    fn is_showing(&self) -> bool {
        !self.0.is_hidden() && !self.0.is_finished() && self.0.elapsed() > PROGRESS_DELAY
    }
}
