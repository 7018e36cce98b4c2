//! Running someone's program on one input, as a judge does.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::terminal;

/// An answer is one line, so more than this counts as endless. A trace on standard error is longer.
const MAX_OUTPUT: u64 = 1 << 20;
const MAX_TRACE: u64 = 64 << 20;

/// A command, and how long one run of it may take.
pub(super) struct Program {
    words: Vec<String>,
    pub time_limit: Duration,
}

/// How a run went.
pub(super) struct Ran {
    pub end: End,
    pub output: String,
    /// The end of its standard error.
    pub trace: String,
}

pub(super) enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
    Cancelled,
}

impl Program {
    /// Splits a command into words as a shell would, but expands nothing. `None` if it has no
    /// words, or an unclosed quote.
    pub fn new(command: &str, time_limit: Duration) -> Option<Self> {
        // On Windows a backslash is part of a path, not an escape.
        let command = if cfg!(windows) { &command.replace('\\', r"\\") } else { command };
        let words = shlex::split(command).filter(|words| !words.is_empty())?;
        Some(Self { words, time_limit })
    }

    pub fn name(&self) -> &str {
        &self.words[0]
    }

    /// Its three streams are nameless files. Unlike pipes, they can never make either side wait.
    pub fn run(&self, input: &str) -> io::Result<Ran> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(self.name());
        command.args(&self.words[1..]);
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let end = self.watch(Running(command.spawn()?), &stdout, &stderr)?;
        let last_part = stderr.metadata()?.len().saturating_sub(MAX_OUTPUT);
        Ok(Ran { end, output: read(stdout, 0)?, trace: read(stderr, last_part)? })
    }

    fn watch(&self, mut running: Running, stdout: &File, stderr: &File) -> io::Result<End> {
        let started = Instant::now();
        loop {
            let status = running.0.try_wait()?;
            if terminal::is_cancelled() {
                return Ok(End::Cancelled);
            } else if stdout.metadata()?.len() > MAX_OUTPUT || stderr.metadata()?.len() > MAX_TRACE
            {
                return Ok(End::TooMuchOutput);
            } else if let Some(status) = status {
                return Ok(End::Exited(status));
            } else if started.elapsed() > self.time_limit {
                return Ok(End::OutOfTime);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn read(mut file: File, from: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(from))?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().replace("\r\n", "\n"))
}

/// A process that is killed when this is dropped: on Unix, with all the processes of its group.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
