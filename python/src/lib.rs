//! `grundy._native`: the library, for the Python package beside this crate.

mod bench;
mod convert;
mod host;
mod small;
mod trial;
mod worker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bench::Bench;

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| grundy::cli::run(arguments))
    }

    /// The name of a built-in game; or that of a rule file, with its text.
    #[pyfunction]
    fn read(game: PathBuf) -> PyResult<(String, Option<String>)> {
        let ruleset = grundy::cli::open(&game).map_err(crate::worker::exception)?;
        let text = ruleset.builtin.is_none().then(|| ruleset.source.text().into());
        Ok((ruleset.name, text))
    }
}
