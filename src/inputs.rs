//! The many inputs of a table or a test.

use std::ops::ControlFlow;

use crate::{Ranges, Result, Study, Value};

/// Which inputs to go through.
#[derive(Clone, Debug)]
pub enum Inputs {
    /// The rule file's `cases` of this size.
    Cases(u64),
    /// A range for each parameter.
    Ranges(Ranges),
}

impl Inputs {
    /// Visits the inputs in order, until `visit` breaks.
    pub fn visit(
        &self,
        study: &mut dyn Study,
        visit: &mut dyn FnMut(Value) -> ControlFlow<()>,
    ) -> Result<()> {
        match self {
            Self::Cases(size) => study.cases(*size, visit),
            Self::Ranges(ranges) => {
                let _ = ranges.iter().try_for_each(visit);
                Ok(())
            }
        }
    }
}
