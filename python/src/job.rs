//! Running the library on a thread of its own, while Python's threads and signals go on.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use grundy::{Error, Limits, Workbench};
use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;

use crate::convert;

pyo3::import_exception!(grundy, RulesError);
pyo3::import_exception!(grundy, LimitError);

/// How often a wait looks for Ctrl-C.
const PULSE: Duration = Duration::from_millis(50);
/// What the command has on its main thread.
const STACK: usize = 8 << 20;

/// A game with its options and limits: the fields of `grundy._api.Job`.
#[derive(FromPyObject)]
pub struct Job {
    game: PathBuf,
    set: BTreeMap<String, Py<PyAny>>,
    misere: bool,
    seconds: Option<f64>,
    memory: Option<u64>,
    threads: Option<usize>,
}

impl Job {
    fn limits(&self) -> PyResult<Limits> {
        if self.seconds.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(PyValueError::new_err("seconds must be positive"));
        }
        let time = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limits = time.into_iter().fold(Limits::default(), Limits::within);
        let limits = self.memory.into_iter().fold(limits, Limits::with_memory);
        Ok(self.threads.into_iter().fold(limits, Limits::with_threads))
    }

    /// Opens the game and does `work` on it, without the interpreter's lock.
    #[expect(clippy::disallowed_methods, reason = "this thread must stay free for Python's signals")]
    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&mut Workbench) -> grundy::Result<T> + Send,
    ) -> PyResult<T> {
        let (warner, warnings) = mpsc::channel();
        let limits = self.limits()?.on_warning(move |warning| _ = warner.send(warning.to_string()));
        let set = self.set.iter().map(|(name, value)| Ok((name.clone(), convert::value(value.bind(py))?)));
        let set = set.collect::<PyResult<_>>()?;
        let (running, ended) = mpsc::channel::<()>();
        let open_and_work = || {
            // Its drop, even in a panic, ends the wait.
            let _running = running;
            let mut ruleset = grundy::cli::open(&self.game)?;
            (ruleset.options.set, ruleset.options.misere) = (set, self.misere);
            work(&mut Workbench::open(ruleset, limits.clone())?)
        };
        py.detach(|| {
            let (ended, warnings) = (ended, warnings);
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, open_and_work)?;
                let mut is_running = true;
                while is_running {
                    is_running = ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout);
                    Python::attach(|py| attend(py, &warnings)).inspect_err(|_| limits.interrupt())?;
                }
                worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)).map_err(|error| match error
                {
                    Error::Stopped(stop) => LimitError::new_err(stop.to_string()),
                    fault => RulesError::new_err(fault.to_string()),
                })
            })
        })
    }
}

/// Passes on the warnings so far, and runs the handlers of signals.
fn attend(py: Python, warnings: &Receiver<String>) -> PyResult<()> {
    for warning in warnings.try_iter() {
        py.import("warnings")?.call_method1("warn", (warning, py.get_type::<PyRuntimeWarning>()))?;
    }
    py.check_signals()
}
