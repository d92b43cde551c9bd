//! Runs the program under test, and leaves nothing of it running.
//!
//! Its standard streams are files with no name. Unlike pipes they need no threads to feed and drain
//! them, and a stray process that holds one open cannot keep us waiting.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::family::Family;
use crate::Limits;
use crate::cli::Failure;

/// A program that prints more than this, on both streams together, is stopped.
const MOST_OUTPUT: u64 = 64 << 20;
/// As much of standard error as a report could use.
const KEPT_ERRORS: u64 = 1 << 16;

pub(super) enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) output: String,
    pub(super) errors: String,
}

pub(super) struct Program<'a> {
    command: &'a [OsString],
    time_limit: Duration,
    limits: Limits,
    family: Family,
}

impl<'a> Program<'a> {
    pub(super) fn new(command: &'a [OsString], time_limit: Duration, limits: Limits) -> Self {
        Self { command, time_limit, family: Family::adopt(&limits), limits }
    }

    /// Runs the program on `input`, unless the run stops being `wanted`.
    pub(super) fn run(&self, input: &str, wanted: &dyn Fn() -> bool) -> Result<Option<Run>, Failure> {
        self.limits.check()?;
        let trouble =
            |why| Failure::bad(format!("cannot keep files in {}: {why}", env::temp_dir().display()));
        let mut command = Command::new(&self.command[0]);
        let (output, errors) = redirect(command.args(&self.command[1..]), input).map_err(trouble)?;
        let mut child = self.family.spawn(&mut command).map_err(|why| self.cannot_start(&why))?;
        let began = Instant::now();
        let printed =
            || [&output, &errors].into_iter().flat_map(File::metadata).map(|file| file.len()).sum::<u64>();
        let ending = loop {
            match child.try_wait() {
                _ if printed() > MOST_OUTPUT => break Ok(Some(Ending::Flooded)),
                Ok(Some(status)) if status.success() => break Ok(Some(Ending::Finished)),
                Ok(Some(status)) => break Ok(Some(Ending::Crashed(status))),
                Err(why) => break Err(Failure::bad(format!("cannot wait for the program: {why}"))),
                Ok(None) if began.elapsed() > self.time_limit => {
                    break Ok(Some(Ending::TimedOut(self.time_limit)));
                }
                Ok(None) if !wanted() => break Ok(None),
                Ok(None) => {}
            }
            if let Err(stop) = self.limits.check() {
                break Err(stop.into());
            }
            thread::sleep((began.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(5)));
        };
        self.family.end(child);
        let Some(ending) = ending? else { return Ok(None) };
        let most = if matches!(ending, Ending::Finished) { MOST_OUTPUT } else { KEPT_ERRORS };
        let (output, errors) =
            (text(output, most).map_err(trouble)?, text(errors, KEPT_ERRORS).map_err(trouble)?);
        Ok(Some(Run { ending, output, errors }))
    }

    /// Ends what earlier runs left behind. No run may be in progress.
    pub(super) fn sweep(&self) {
        self.family.sweep();
    }

    fn cannot_start(&self, why: &io::Error) -> Failure {
        let name = self.command[0].to_string_lossy();
        let hint = match name.rsplit_once('.') {
            _ if name.contains(' ') => "no shell reads the command, so leave the quotes off".into(),
            Some((_, "py")) => format!("write -- python3 {name}"),
            Some((_, "c" | "cc" | "cpp" | "rs" | "java")) => "compile it first, and name the result".into(),
            _ if !name.contains('/') && fs::exists(&*name).unwrap_or(false) => format!("write -- ./{name}"),
            _ => "name a program after --, such as ./solution or python3 solution.py".into(),
        };
        Failure::hinted(format!("cannot run {name}: {why}"), hint)
    }
}

/// Gives the command `input` to read, and returns the files that take its output and its errors.
fn redirect(command: &mut Command, input: &str) -> io::Result<(File, File)> {
    let (mut given, output, errors) = (scratch()?, scratch()?, scratch()?);
    given.write_all(input.as_bytes())?;
    given.rewind()?;
    command.stdin(given).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    Ok((output, errors))
}

fn scratch() -> io::Result<File> {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let path = env::temp_dir().join(format!("grundy-{}-{}", process::id(), MADE.fetch_add(1, Relaxed)));
    let file = File::create_new(&path)?;
    fs::remove_file(path).map(|()| file)
}

fn text(mut file: File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
