//! `grundy._native`: the library, for the Python package beside this crate.

mod convert;
mod job;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use grundy::{Ask, Detail, Error, Inputs, Json, Outcome, Solution, Study, Value, Workbench};
    use pyo3::prelude::*;
    use pyo3::types::{PyList, PyTuple};

    use crate::convert;
    use crate::job::Job;

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| grundy::cli::run(arguments))
    }

    /// The best moves, and the rest of the solution as JSON.
    #[pyfunction]
    fn solve<'py>(
        py: Python<'py>,
        job: Job,
        arguments: Vec<Bound<'py, PyAny>>,
        value: bool,
        all: bool,
    ) -> PyResult<(Vec<Bound<'py, PyAny>>, String)> {
        let arguments = arguments.iter().map(convert::value).collect::<PyResult<Vec<_>>>()?;
        let solution = job.run(py, |bench| {
            let names = bench.rules.parameters();
            if arguments.len() != names.len() {
                let (names, given) = (names.join(", "), arguments.len());
                return Err(Error::Rules(
                    format!("the game's input is ({names}), but {given} were given").into(),
                ));
            }
            bench.solve(&Value::from_arguments(arguments), Ask { value, all, width: None })
        })?;
        let moves =
            solution.moves.iter().map(|advice| convert::advice(py, advice)).collect::<PyResult<_>>()?;
        Ok((moves, Solution { moves: Vec::new(), ..solution }.json()))
    }

    /// A `Row` for each input.
    #[pyfunction]
    fn table(
        py: Python<'_>,
        job: Job,
        ranges: Vec<String>,
        size: Option<u64>,
    ) -> PyResult<Bound<'_, PyList>> {
        let rows = job.run(py, |bench| {
            let (inputs, mut rows) = (inputs(bench, &ranges, size)?, Vec::new());
            bench.table::<Error>(&inputs, Detail::Answer, |row| {
                rows.push(row);
                Ok(())
            })?;
            Ok(rows)
        })?;
        let outcomes = Outcome::ALL.map(|outcome| convert::outcome(py, outcome));
        let outcomes = outcomes.into_iter().collect::<PyResult<Vec<_>>>()?;
        let (new, row_type) = (py.get_type::<PyTuple>().getattr("__new__")?, convert::name(py, "Row")?);
        convert::without_collection(py, || {
            let list = PyList::empty(py);
            for row in rows {
                py.check_signals()?;
                let (input, answer) = (convert::tuple(py, row.arguments())?, row.answer);
                let class = answer.class.map(|class| class.to_string());
                let fields = (input, &outcomes[answer.outcome as usize], answer.grundy, answer.score, class);
                list.append(new.call1((&row_type, fields))?)?;
            }
            Ok(list)
        })
    }

    /// The status, the claim, and the numbers of fitted and of unseen inputs.
    #[pyfunction]
    fn guess(py: Python, job: Job, ranges: Vec<String>, size: Option<u64>) -> PyResult<Guessed> {
        job.run(py, |bench| {
            let named = (size.is_some() || !ranges.is_empty()).then(|| inputs(bench, &ranges, size));
            let guess = bench.guess(named.transpose()?.as_ref())?;
            Ok((
                guess.status.name(),
                guess.formula.map(|formula| formula.python()),
                guess.fitted,
                guess.unseen,
            ))
        })
    }

    type Guessed = (&'static str, Option<String>, usize, usize);

    fn inputs(bench: &mut Workbench, ranges: &[String], size: Option<u64>) -> grundy::Result<Inputs> {
        match size {
            Some(_) if !ranges.is_empty() => Err(Error::Rules("give ranges or a size, not both".into())),
            Some(size) => Ok(Inputs::Cases(size)),
            None => bench.ranges(ranges),
        }
    }
}
