//! The functions that stay with CPython. A stub in the rule file calls each as `__host__(number, *arguments)`.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use grundy::{Outcome, Value};
use grundy_interpreter::{Error, Foreign, Object};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::convert;
use crate::small::SmallIntegers;

/// A function that gives more than this is taken never to stop.
const MOST_ITEMS: usize = 10_000_000;
/// So many of the items that a function gives are kept to be filled again, if they are tuples no longer than this.
const MOST_SPARES: usize = 4096;
const LONGEST_SPARE: usize = 64;

thread_local! {
    /// The tuples of the last call. The search has mostly let go of them by the next, which then allocates none.
    static SPARES: Cell<Vec<Object>> = const { Cell::new(Vec::new()) };
}

/// The fields of `grundy._rules.Host`.
#[derive(FromPyObject)]
pub struct Functions {
    /// Each with whether it yields, or returns a collection.
    functions: Vec<(Py<PyAny>, bool)>,
    /// Which of `Sum` and `Gain` the stubs mention. That decides the kind of game, before any call.
    mentions: Vec<String>,
    /// Whether all the moves come from them.
    pub gives_moves: bool,
}

pub struct Host {
    given: Functions,
    /// `Sum`, `Gain`, `Again`, `Named` and `Outcome`, with their names.
    classes: Vec<(&'static str, Py<PyAny>)>,
    small: SmallIntegers,
    /// What a function raised last.
    raised: Mutex<Option<PyErr>>,
}

impl Host {
    pub fn new(py: Python, given: Functions) -> PyResult<Arc<Self>> {
        let class = |name| Ok((name, convert::name(py, name)?.unbind()));
        let classes =
            ["Sum", "Gain", "Again", "Named", "Outcome"].into_iter().map(class).collect::<PyResult<_>>()?;
        Ok(Arc::new(Self { given, classes, small: SmallIntegers::new(py), raised: Mutex::default() }))
    }

    pub fn foreign(self: Arc<Self>) -> Foreign {
        Foreign(Arc::new(move |arguments| {
            Python::attach(|py| self.call(py, arguments)).map_err(|raised| {
                let error = Error::new(raised.to_string());
                // The last is dropped outside the lock, as that may run Python.
                let _last = self.raised.lock().unwrap_or_else(PoisonError::into_inner).replace(raised);
                error
            })
        }))
    }

    /// The exception that caused the fault with this message, if one did. A search may ignore some.
    pub fn cause_of(&self, message: &str) -> Option<PyErr> {
        let raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        message.starts_with(raised.to_string().lines().next()?).then_some(raised)
    }

    fn call(&self, py: Python, arguments: &[Object]) -> PyResult<Object> {
        let number = arguments.first().and_then(Object::as_int).and_then(|n| usize::try_from(n).ok());
        let (function, yields) = number
            .and_then(|n| self.given.functions.get(n))
            .ok_or_else(|| PyValueError::new_err("no such function"))?;
        let result = function.bind(py).call1(to_tuple(py, &arguments[1..])?)?;
        if !yields || result.is_none() {
            return self.read(&result, Value::MAX_DEPTH);
        }
        let (mut items, mut spares) = (Vec::with_capacity(64), SPARES.take());
        for item in result.try_iter()? {
            if items.len() == MOST_ITEMS {
                return Err(PyValueError::new_err(format!(
                    "it gives more than {MOST_ITEMS} items; check that its loops end"
                )));
            }
            let item = item?;
            items.push(match item.cast_exact::<PyTuple>() {
                Ok(row) if items.len() < MOST_SPARES && row.len() <= LONGEST_SPARE => {
                    if spares.len() <= items.len() {
                        spares.resize(items.len() + 1, Object::None);
                    }
                    self.read_into(row, &mut spares[items.len()])?
                }
                _ => self.read(&item, Value::MAX_DEPTH)?,
            });
        }
        SPARES.set(spares);
        Ok(Object::tuple(items))
    }

    /// Reads a tuple, in the place of the `spare` one if that is free and as long. It becomes the spare.
    #[inline]
    fn read_into(&self, row: &Bound<PyTuple>, spare: &mut Object) -> PyResult<Object> {
        let items = row.iter_borrowed();
        match spare.unshared_items().filter(|places| places.len() == items.len()) {
            Some(places) => {
                for (place, item) in places.iter_mut().zip(items) {
                    match (place, self.small.get(&item)) {
                        (Object::Int(place), Some(n)) => *place = n,
                        (place, _) => *place = self.read(&item, Value::MAX_DEPTH - 1)?,
                    }
                }
            }
            None => *spare = self.read(row, Value::MAX_DEPTH)?,
        }
        Ok(spare.clone())
    }

    #[inline]
    fn read(&self, object: &Bound<PyAny>, depth: usize) -> PyResult<Object> {
        if let Some(n) = self.small.get(object) {
            return Ok(Object::Int(n));
        }
        if object.is_exact_instance_of::<PyInt>()
            && let Ok(n) = object.extract::<i64>()
        {
            return Ok(Object::Int(n));
        }
        self.read_any(object, depth.checked_sub(1).ok_or_else(convert::too_deep)?)
    }

    fn read_any(&self, object: &Bound<PyAny>, depth: usize) -> PyResult<Object> {
        let mut failure = None;
        // Collecting results would copy the items once more.
        let mut read = |item: &Bound<PyAny>| {
            self.read(item, depth).map_err(|error| failure = Some(error)).unwrap_or_default()
        };
        let read = if let Ok(items) = object.cast_exact::<PyTuple>() {
            Object::tuple(items.iter_borrowed().map(|item| read(&item)))
        } else if let Ok(items) = object.cast_exact::<PyList>() {
            Object::tuple(items.iter().map(|item| read(&item)))
        } else {
            return self.read_move(object, depth);
        };
        failure.map_or(Ok(read), Err)
    }

    fn read_move(&self, object: &Bound<PyAny>, depth: usize) -> PyResult<Object> {
        let Some(&(class, _)) = self.classes.iter().find(|(_, class)| object.get_type().is(class)) else {
            return Ok(Object::from(&convert::value(object)?));
        };
        if matches!(class, "Sum" | "Gain") && !self.given.mentions.iter().any(|name| name == class) {
            return Err(PyValueError::new_err(format!(
                "it gives a {class}, so it or a function that it calls must name `{class}`"
            )));
        }
        let field = |name| self.read(&object.getattr(name)?, depth);
        let row = |fields: Vec<Object>| Rc::new(fields.into_iter().collect());
        Ok(match class {
            "Sum" => {
                let parts = object.getattr("parts")?.try_iter()?.map(|part| self.read(&part?, depth));
                Object::Sum(row(parts.collect::<PyResult<_>>()?))
            }
            "Gain" => Object::Gain(row(vec![field("points")?, field("move")?])),
            "Again" => Object::Again(row(vec![field("position")?])),
            "Named" => {
                // A label may be anything, and changes no result.
                let label = field("label")
                    .or_else(|_| PyResult::Ok(Object::str(object.getattr("label")?.str()?.to_str()?)))?;
                Object::Named(row(vec![label, field("move")?]))
            }
            _ => Outcome::of_score(object.getattr("value")?.extract()?).into(),
        })
    }
}

fn to_tuple<'py>(py: Python<'py>, items: &[Object]) -> PyResult<Bound<'py, PyTuple>> {
    let item = |item: &Object| match item {
        Object::Int(n) => n.into_bound_py_any(py),
        Object::Tuple(items) if !matches!(items.first(), Some(Object::Str(_))) => {
            Ok(to_tuple(py, items)?.into_any())
        }
        _ => convert::object(py, &item.freeze().map_err(|error| PyValueError::new_err(error.to_string()))?),
    };
    PyTuple::new(py, items.iter().map(item).collect::<PyResult<Vec<_>>>()?)
}
