//! Holds a contest solution against the search.

use std::ops::ControlFlow::{Break, Continue};

pub use grundy_stress::{Case, Ending, Fault, Format, Frame, Orphans, Program, Run, Trial};

use crate::{Error, Inputs, Position, Result, Rules, Stop, Value, Workbench};

/// How a solution fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stressed {
    /// On how many inputs it was right.
    pub passed: u64,
    /// The run on the smallest input that it gets wrong.
    pub fault: Option<Fault>,
    /// The limit that ended the test, if one did.
    pub stopped: Option<Stop>,
}

impl Workbench {
    /// Runs `program` on `inputs`, small ones first. A limit ends it with what passed so far.
    ///
    /// The rule file's `judge_input` writes the inputs, if it has one, and its `VERDICTS` stand in for any
    /// that `format` lacks.
    pub fn stress(&mut self, inputs: &Inputs, program: &Program, format: &Format) -> Result<Stressed> {
        let verdicts = format.verdicts.as_deref().or(self.rules.file().verdicts()).map(<[String]>::to_vec);
        let format = Format { verdicts, many: format.many };
        let mut trial = Trial::new(program, &format, self.limits.clone());
        let flow = self.walk(&inputs.small_first(), |rules, input, start| {
            match case(rules, &format, &input, start).and_then(|case| trial.add(case)) {
                Ok(None) => Continue(()),
                found => Break(found),
            }
        });
        // A fault among the games that are waiting comes before whatever ended the walk.
        let found = match flow.and_then(|flow| flow.break_value().unwrap_or(Ok(None))) {
            Ok(Some(fault)) => Ok(Some(fault)),
            ended => trial.run().and_then(|fault| fault.map_or(ended, |fault| Ok(Some(fault)))),
        };
        let passed = trial.passed();
        match found {
            Ok(None) => Ok(Stressed { passed: inputs.some(passed)?, fault: None, stopped: None }),
            Ok(fault) => Ok(Stressed { passed, fault, stopped: None }),
            Err(Error::Stopped(stop)) => Ok(Stressed { passed, fault: None, stopped: Some(stop) }),
            Err(error) => Err(error),
        }
    }
}

fn case(rules: &mut Rules, format: &Format, input: &Value, start: &Position) -> Result<Case> {
    let file = rules.file();
    let text = file.has_judge_input().then(|| file.judge_input(input)).transpose()?;
    format.case(rules, input, start, text)
}
