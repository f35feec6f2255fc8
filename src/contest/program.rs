//! Running somebody's program once, so that nothing it does can block the caller.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::pipeline::lock;
use crate::{Error, Resources, Result};

/// Hundreds of times the longest right answer.
const OUTPUT_LIMIT: usize = 1 << 22;
const KEPT_ERROR_BYTES: usize = 2000;
/// How long to wait for output held back by a process that has left the group.
const LAST_OUTPUT_WAIT: Duration = Duration::from_millis(500);

/// How a program failed a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It ended well, but printed something else.
    WrongAnswer,
    /// It did not end in time.
    TimeLimit,
    /// It was killed by a signal, or its exit code was not 0.
    Crash,
    /// It printed more than 4 MiB.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::Crash => "crash",
            Self::OutputLimit => "output limit",
        })
    }
}

/// An executable that reads an input on standard input. It runs with your rights, in no sandbox.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The executable and its arguments, which no shell ever sees.
    pub command: Vec<OsString>,
    /// The wall-clock time for one input.
    pub timeout: Duration,
}

pub(super) struct Run {
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
    /// What went wrong apart from the answer, with the details.
    pub(super) mishap: Option<(Verdict, String)>,
}

impl Program {
    /// With five seconds for each input.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: command.into_iter().map(Into::into).collect(),
            timeout: Duration::from_secs(5),
        }
    }

    pub(super) fn run(&self, input: &str, resources: &Resources) -> Result<Run> {
        let (executable, arguments) =
            self.command.split_first().ok_or_else(|| Error::invalid("no program was given"))?;
        let failed = || Error::io(format!("cannot run {}", executable.display()));
        // A file, unlike a pipe, does not care whether the program reads it.
        let mut input_file = tempfile::tempfile().map_err(Error::io("a temporary file"))?;
        input_file
            .write_all(input.as_bytes())
            .and_then(|()| input_file.rewind())
            .map_err(Error::io("a temporary file"))?;
        let mut command = Command::new(executable);
        command.args(arguments).stdin(input_file).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(&mut command).map_err(failed())?;
        let output = Capture::start(group.0.stdout.take(), OUTPUT_LIMIT + 1).map_err(failed())?;
        let errors = Capture::start(group.0.stderr.take(), KEPT_ERROR_BYTES).map_err(failed())?;

        let started = Instant::now();
        let mut timed_out = false;
        while !group.leader_has_ended().map_err(failed())? && !timed_out && !output.is_full() {
            resources.check()?;
            thread::sleep(
                (started.elapsed() / 16)
                    .clamp(Duration::from_micros(100), Duration::from_millis(5)),
            );
            timed_out = started.elapsed() > self.timeout;
        }
        let status = group.end().map_err(failed())?;
        let (output, errors) = (output.finish(), errors.finish());
        let mishap = if output.len() > OUTPUT_LIMIT {
            Some((Verdict::OutputLimit, format!("it printed more than {} MiB", OUTPUT_LIMIT >> 20)))
        } else if timed_out {
            Some((Verdict::TimeLimit, format!("it was still running after {:?}", self.timeout)))
        } else {
            (!status.success()).then(|| (Verdict::Crash, format!("it ended with {status}")))
        };
        Ok(Run { output, errors, mishap })
    }
}

/// A child and, on Unix, all that it starts. Dropping it kills them.
struct Group(Child, bool);

impl Group {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self(command.spawn()?, false))
    }

    /// Leaves the leader unreaped, so that its id cannot pass to a stranger before the kill.
    #[cfg(unix)]
    fn leader_has_ended(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }

    #[cfg(not(unix))]
    fn leader_has_ended(&mut self) -> io::Result<bool> {
        Ok(self.0.try_wait()?.is_some())
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        let Self(leader, was_ended) = self;
        if !std::mem::replace(was_ended, true) {
            // Either call fails if nothing is left to kill.
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(leader),
                rustix::process::Signal::KILL,
            );
            let _ = leader.kill();
        }
        leader.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Drains a pipe on a thread of its own, and keeps the start of what comes.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>, limit: usize) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (mut pipe, kept) = (pipe.ok_or(io::ErrorKind::NotConnected)?, Arc::downgrade(&bytes));
        let reader = thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = pipe.read(&mut chunk)
                && let Some(kept) = kept.upgrade()
            {
                let mut kept = lock(&kept);
                let room = limit - kept.len();
                kept.extend_from_slice(&chunk[..length.min(room)]);
            }
        })?;
        Ok(Self { bytes, limit, reader })
    }

    fn is_full(&self) -> bool {
        lock(&self.bytes).len() == self.limit
    }

    fn finish(self) -> Vec<u8> {
        let started = Instant::now();
        while !self.reader.is_finished() && started.elapsed() < LAST_OUTPUT_WAIT {
            thread::sleep(Duration::from_micros(50));
        }
        std::mem::take(&mut lock(&self.bytes))
    }
}
