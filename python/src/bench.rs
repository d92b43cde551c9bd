//! The questions that Python asks of a game.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

use grundy::report::{Language, plot};
use grundy::stress::{Case, Program, Sample};
use grundy::{
    Advice, Answer, Ask, Builtin, Claim, Detail, Error, Inputs, Json, Move, Outcome, Ranges, Ruleset, Side,
    Solution, Space, Study, Value, Workbench,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::convert;
use crate::host::{Functions, Host};
use crate::trial::Trial;
use crate::worker::{Budget, Worker};

type Object<'py> = Bound<'py, PyAny>;

/// A game with its options: the fields of `grundy._rules.Rules`.
#[derive(FromPyObject)]
struct Rules {
    name: String,
    text: Option<String>,
    host: Option<Functions>,
    set: BTreeMap<String, Py<PyAny>>,
    misere: bool,
    position: bool,
    trust_symmetries: bool,
}

/// An input or a list of them, converted while Python's lock is held.
struct Given(Value);

impl<'py> FromPyObject<'_, 'py> for Given {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        convert::value(&object).map(Self)
    }
}

impl Given {
    /// The input for a tuple of arguments.
    fn input(&self, bench: &mut Workbench) -> grundy::Result<Value> {
        let given: &[Value] = &self
            .0
            .items()
            .unwrap_or_default()
            .iter()
            .map(|argument| known(argument, bench))
            .collect::<Vec<_>>();
        let defaults = bench.rules.file().defaults();
        match defaults.get(given.len()..).and_then(|rest| rest.iter().cloned().collect::<Option<Vec<_>>>()) {
            Some(rest) => Ok(Value::from_arguments([given, &rest].concat())),
            None => {
                let (names, count) = (bench.rules.parameters().join(", "), given.len());
                Err(Error::Rules(format!("the game's input is ({names}), but {count} were given").into()))
            }
        }
    }
}

/// `value`, with plain tuples for the records whose classes the rules lack, and names for such members of enums.
fn known(value: &Value, bench: &mut Workbench) -> Value {
    let is_hosted = bench.ruleset.options.foreign.is_some();
    let Value::Tuple(items) = value else { return value.clone() };
    let items = match value.as_record() {
        Some(record) if is_hosted || bench.rules.file().vm().tagged(record.tag).is_some() => items,
        Some(record) if record.fields.is_empty() => return value.to_string().as_str().into(),
        Some(record) => record.fields,
        None => items,
    };
    Value::tuple(items.iter().map(|item| known(item, bench)))
}

/// Which inputs to go through: the fields of `grundy._game.Selection`.
#[derive(FromPyObject)]
struct Selection {
    ranges: Vec<String>,
    size: Option<u64>,
    listed: Option<Vec<Given>>,
}

impl Selection {
    /// The inputs, if any were named.
    fn named(self, bench: &mut Workbench) -> grundy::Result<Option<Inputs>> {
        match (self.size, self.listed) {
            (None, None) if self.ranges.is_empty() => Ok(None),
            (None, None) => bench.ranges(&self.ranges).map(Some),
            (Some(size), None) if self.ranges.is_empty() => Ok(Some(Inputs::Cases(size))),
            (None, Some(listed)) if self.ranges.is_empty() => {
                let input = |Given(input)| {
                    let input = known(&input, bench);
                    bench.rules.file().input(input)
                };
                let inputs = listed.into_iter().map(input).collect::<grundy::Result<_>>()?;
                Ok(Some(Inputs::Ranges(Ranges::listed(inputs)?)))
            }
            _ => Err(Error::Rules("give inputs or a size, not both".into())),
        }
    }

    fn required(self, bench: &mut Workbench) -> grundy::Result<Inputs> {
        self.named(bench)?.map_or_else(|| bench.ranges(&[""; 0]), Ok)
    }

    /// The inputs to draw from. Ranges may then be of any width.
    fn space(self, bench: &mut Workbench) -> grundy::Result<Space> {
        if self.size.is_none() && self.listed.is_none() {
            return Ok(Space::read(&self.ranges, &grundy::parameters(&mut bench.rules))?);
        }
        self.required(bench)?.space(&mut bench.rules)
    }
}

/// A game that keeps its tables between calls.
#[pyclass(frozen)]
pub struct Bench(Worker);

#[pymethods]
impl Bench {
    #[new]
    fn new(py: Python, rules: Rules) -> PyResult<Self> {
        let mut ruleset = match (&rules.text, Builtin::named(&rules.name)) {
            (None, Some(game)) => Ruleset::from(game),
            (text, _) => Ruleset::new(&rules.name, text.as_deref().unwrap_or_default()),
        };
        let set = rules.set.iter().map(|(name, value)| Ok((name.clone(), convert::value(value.bind(py))?)));
        ruleset.options.set = set.collect::<PyResult<_>>()?;
        ruleset.options.misere = rules.misere;
        ruleset.options.position = rules.position;
        ruleset.options.trusts_symmetries |= rules.trust_symmetries;
        // Compiled code would only hand each of their moves back to the interpreter.
        ruleset.options.optimisations.compile = !rules.host.as_ref().is_some_and(|host| host.gives_moves);
        Worker::start(ruleset, rules.host.map(|functions| Host::new(py, functions)).transpose()?).map(Self)
    }

    /// The names of an input's parameters.
    fn parameters(&self, py: Python, budget: Budget) -> PyResult<Vec<String>> {
        self.0.run(py, &budget, |bench| Ok(bench.rules.parameters().to_vec()))
    }

    /// The best moves, and the rest of the solution as JSON.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        budget: Budget,
        arguments: Given,
        value: bool,
        all: bool,
        distance: bool,
    ) -> PyResult<(Vec<Object<'py>>, String)> {
        let solution = self.0.run(py, &budget, move |bench| {
            let input = arguments.input(bench)?;
            let solution = bench.solve(&input, Ask { value, all, ..Ask::default() })?;
            if distance { bench.hastened(&input, solution) } else { Ok(solution) }
        })?;
        let moves =
            solution.moves.iter().map(|advice| convert::advice(py, advice)).collect::<PyResult<_>>()?;
        Ok((moves, Solution { moves: Vec::new(), ..solution }.json()))
    }

    /// The first moves, in an order that is the same on every machine.
    fn openings<'py>(&self, py: Python<'py>, budget: Budget, arguments: Given) -> PyResult<Vec<Object<'py>>> {
        let moves = self.0.run(py, &budget, move |bench| openings(bench, &arguments))?;
        moves.into_iter().map(|chosen| convert::advice(py, &Advice::Move(chosen))).collect()
    }

    /// What the opening at `index` is worth to its maker: a score if the game has one, and else -1, 0 or 1. With it
    /// come whether it is a score, and the number of positions that it took.
    fn worth(
        &self,
        py: Python,
        budget: Budget,
        arguments: Given,
        index: usize,
    ) -> PyResult<(i64, bool, u64)> {
        self.0.run(py, &budget, move |bench| {
            let chosen = openings(bench, &arguments)?.into_iter().nth(index);
            let chosen =
                chosen.ok_or_else(|| Error::Rules("the moves differ from one machine to another".into()))?;
            let (before, is_scoring) = (bench.rules.positions(), bench.rules.kind().scoring);
            let worth = match is_scoring {
                true => bench.rules.score_after(&chosen, Side::Left)?,
                false => bench.rules.outcome_after(&chosen, Side::Left)? as i64 - 1,
            };
            Ok((worth, is_scoring, bench.rules.positions().saturating_sub(before)))
        })
    }

    /// The inputs themselves.
    fn inputs<'py>(
        &self,
        py: Python<'py>,
        budget: Budget,
        selection: Selection,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let listed = self.0.run(py, &budget, |bench| {
            let mut listed = Vec::new();
            selection.required(bench)?.visit(&mut bench.rules, &mut |input| {
                listed.push(input);
                Continue(())
            })?;
            Ok(listed)
        })?;
        convert::tuple(py, &listed)
    }

    /// A `Row` for each input, or with `distance` a `Length`.
    fn table<'py>(
        &self,
        py: Python<'py>,
        budget: Budget,
        selection: Selection,
        distance: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let rows = self.0.run(py, &budget, move |bench| {
            let (inputs, mut rows) = (selection.required(bench)?, Vec::new());
            let detail = if distance { Detail::Distance } else { Detail::Answer };
            bench.table::<Error>(&inputs, detail, |row| {
                rows.push(row);
                Ok(())
            })?;
            Ok(rows)
        })?;
        let outcomes = Outcome::ALL.map(|outcome| convert::outcome(py, outcome));
        let outcomes = outcomes.into_iter().collect::<PyResult<Vec<_>>>()?;
        let new = py.get_type::<PyTuple>().getattr("__new__")?;
        let row_type = convert::name(py, if distance { "Length" } else { "Row" })?;
        convert::without_collection(py, || {
            let list = PyList::empty(py);
            for row in rows {
                py.check_signals()?;
                let (input, answer) = (convert::tuple(py, row.arguments())?, row.answer);
                let outcome = &outcomes[answer.outcome as usize];
                let class = answer.class.map(|class| class.to_string());
                list.append(match distance {
                    true => new.call1((&row_type, (input, outcome, row.distance())))?,
                    false => new.call1((&row_type, (input, outcome, answer.grundy, answer.score, class)))?,
                })?;
            }
            Ok(list)
        })
    }

    /// A plot of a table's rows as SVG. Each is its arguments, its outcome as -1, 0 or 1, its value and its score.
    #[staticmethod]
    fn plot(
        title: &str,
        names: Vec<String>,
        rows: Vec<(Given, i64, Option<u64>, Option<i64>)>,
    ) -> PyResult<String> {
        let mut points = plot::Table::new(&names);
        let figure = rows
            .into_iter()
            .try_for_each(|(Given(arguments), outcome, grundy, score)| {
                let input = Value::from_arguments(arguments.items().unwrap_or_default().to_vec());
                points
                    .push(&input, &Answer { outcome: Outcome::of_score(outcome), grundy, score, class: None })
            })
            .and_then(|()| points.plot(title));
        figure.map(|figure| figure.svg()).map_err(|why| PyValueError::new_err(why.to_string()))
    }

    /// The status, the claim, and the numbers of fitted and of unseen inputs.
    fn guess(
        &self,
        py: Python,
        budget: Budget,
        selection: Selection,
    ) -> PyResult<(&'static str, Option<String>, usize, usize)> {
        self.0.run(py, &budget, |bench| {
            let inputs = selection.named(bench)?;
            let guess = bench.guess(inputs.as_ref())?;
            Ok((
                guess.status.name(),
                guess.formula.map(|formula| formula.python()),
                guess.fitted,
                guess.unseen,
            ))
        })
    }

    /// On how many inputs the claim held, whether a limit ended the check, and an input where it fails with what it says.
    fn check<'py>(&self, py: Python<'py>, budget: Budget, selection: Selection) -> PyResult<Object<'py>> {
        let checked = self.0.run(py, &budget, |bench| match selection.named(bench)? {
            Some(inputs) => bench.check(&inputs),
            None => bench.check_growing(),
        })?;
        let Some(found) = checked.counterexample else {
            return (checked.held, checked.stopped.is_some(), py.None(), py.None()).into_bound_py_any(py);
        };
        let claimed = match &found.claimed {
            Claim::Wins(wins) => wins.into_bound_py_any(py)?,
            Claim::Outcome(outcome) => convert::outcome(py, *outcome)?,
            Claim::Number(number) => convert::object(py, number)?,
        };
        (checked.held, false, convert::tuple(py, &found.arguments)?, claimed).into_bound_py_any(py)
    }

    /// On how many inputs the program was right, whether a limit ended the test, and what it read, should have
    /// printed, printed and how it ended, where it was wrong.
    fn stress(
        &self,
        py: Python,
        budget: Budget,
        selection: Selection,
        command: (OsString, Vec<OsString>),
        trial: Trial,
    ) -> PyResult<(u64, bool, Option<Failure>)> {
        let time_limit = Duration::try_from_secs_f64(trial.time_limit)
            .map_err(|why| PyValueError::new_err(why.to_string()))?;
        let judging = trial.judging()?;
        self.0.run(py, &budget, move |bench| {
            let program = Program::new(command.0, command.1, time_limit);
            let stressed = match trial.random {
                Some(count) => {
                    let space = selection.space(bench)?;
                    bench.stress_with(Sample::Drawn(&space, count), &program, &judging)?
                }
                None => {
                    let inputs = selection.required(bench)?;
                    bench.stress_with(Sample::All(&inputs), &program, &judging)?
                }
            };
            let fault = stressed.fault.map(|fault| {
                (fault.text, Case::answers(&fault.games), fault.run.output, fault.run.ending.name())
            });
            Ok((stressed.passed, stressed.stopped.is_some(), fault))
        })
    }

    /// What came of a proof, as JSON, and its certificate.
    fn prove(&self, py: Python, budget: Budget) -> PyResult<(String, Option<String>)> {
        self.0.run(py, &budget, |bench| {
            let proof = bench.prove()?;
            Ok((proof.json(), proof.certificate(&bench.ruleset)))
        })
    }

    /// The editorial as HTML and as plain text, and its figures as SVG.
    fn explain(&self, py: Python, budget: Budget, arguments: Given, in_chinese: bool) -> PyResult<Editorial> {
        self.0.run(py, &budget, move |bench| {
            let input = arguments.input(bench)?;
            let language = if in_chinese { Language::Chinese } else { Language::English };
            let document = bench.explain(&input, language, true)?;
            let figures = document.figures().map(|(name, figure)| (name.into(), figure.svg())).collect();
            Ok((document.html(), document.text(100, false), figures))
        })
    }
}

type Failure = (String, Option<String>, String, &'static str);
type Editorial = (String, String, Vec<(String, String)>);

fn openings(bench: &mut Workbench, arguments: &Given) -> grundy::Result<Vec<Move>> {
    let input = arguments.input(bench)?;
    let start = bench.rules.start(&input)?;
    let mut moves = bench.rules.moves(&start, Side::Left)?;
    moves.sort_by_cached_key(Move::to_string);
    Ok(moves)
}
