//! Results for many inputs, from one search.

use std::ops::ControlFlow::{Break, Continue};

use serde::Serializer;

use crate::json::{Form, Object, Written};
use crate::{
    Answer, Appraisal, Error, Inputs, NoValue, Position, Result, Rules, Side, Study, Value, Workbench,
};

/// How much a row says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The winner alone, which takes less search.
    Outcome,
    /// The winner, and the Grundy value, score or class where the game has one.
    Answer,
    /// The answer, and the canonical form of a partizan game.
    Value {
        /// The characters that a form is shortened to; it is whole if there is no limit.
        width: Option<usize>,
    },
}

/// One input's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The input.
    pub input: Value,
    /// How many parameters it has.
    pub arity: usize,
    /// What the search found.
    pub answer: Answer,
    /// With [`Detail::Value`], a partizan game's canonical form, or why it has none.
    pub value: Option<Result<Appraisal, NoValue>>,
}

impl Workbench {
    /// Hands each input's row to `take` as soon as it is known, and counts them.
    pub fn table<E: From<Error>>(
        &mut self,
        inputs: &Inputs,
        detail: Detail,
        mut take: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut rows = 0;
        let flow = self.walk(inputs, |rules, input, start| {
            rows += 1;
            let row = detail.row(rules, input, start);
            row.map_err(E::from).and_then(&mut take).map_or_else(Break, Continue)
        })?;
        match flow {
            Break(error) => Err(error),
            Continue(()) => Ok(inputs.some(rows)?),
        }
    }
}

/// Hands each input's row to `take` as soon as it is known, and counts them. It serves any study, such as a
/// [`GameStudy`](crate::GameStudy), but gives no canonical forms.
pub fn tabulate<E: From<Error>>(
    study: &mut dyn Study,
    inputs: &Inputs,
    detail: Detail,
    mut take: impl FnMut(Row) -> Result<(), E>,
) -> Result<u64, E> {
    let listed: Box<dyn Iterator<Item = Value>> = match inputs {
        Inputs::Ranges(ranges) => Box::new(ranges.iter()),
        Inputs::Cases(size) => {
            // A study cannot search while it lists its cases.
            let mut cases = Vec::new();
            study.cases(*size, &mut |input| {
                cases.push(input);
                Continue(())
            })?;
            Box::new(cases.into_iter())
        }
    };
    let arity = study.parameters().len();
    let limits = study.limits();
    let mut rows = 0;
    for input in listed {
        limits.check().map_err(Error::from)?;
        let start = study.start(&input)?;
        take(Row { input, arity, answer: detail.find(study, &start)?, value: None })?;
        rows += 1;
    }
    Ok(inputs.some(rows)?)
}

impl Detail {
    /// Searches from `start` as far as this detail needs.
    pub fn find(self, study: &mut dyn Study, start: &Position) -> Result<Answer> {
        let only = |outcome| Answer { outcome, grundy: None, score: None, class: None };
        match self {
            Self::Answer | Self::Value { .. } => study.answer(start),
            Self::Outcome => study.outcome(start, Side::Left).map(only),
        }
    }

    fn row(self, rules: &mut Rules, input: Value, start: &Position) -> Result<Row> {
        // The value comes first, as it settles the rest.
        let value = match self {
            Self::Value { width } if rules.kind().partizan => Some(rules.appraise(start, width)?),
            _ => None,
        };
        Ok(Row { input, arity: rules.parameters().len(), answer: self.find(rules, start)?, value })
    }
}

impl Row {
    /// The input's arguments, one for each parameter.
    pub fn arguments(&self) -> &[Value] {
        self.input.arguments(self.arity)
    }
}

impl Form for Row {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        Object::new(out)
            .with("input", self.arguments())
            .with_answer(&self.answer)
            .with_value(self.value.as_ref())
            .end()
    }
}
