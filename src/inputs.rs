//! The many inputs of a table or a test.

use std::ops::ControlFlow;

use crate::workbench::breadth;
use crate::{Error, Ranges, Result, Study, Value};

/// The end of a longer range may never be reached, so no table is laid out for it.
const FAR_RANGE: u64 = 1 << 26;
/// Cases are listed ahead until they hold this many items, which takes a few milliseconds.
const FAR_ITEMS: usize = 1 << 17;
/// A prime, so that it does not keep step with the loops of `cases`.
const STRIDE: usize = 251;

/// Which inputs to go through.
#[derive(Clone, Debug)]
pub enum Inputs {
    /// The rule file's `cases` of this size.
    Cases(u64),
    /// A range for each parameter.
    Ranges(Ranges),
}

impl Inputs {
    /// The same inputs with the small ones first, as `cases` yields them already.
    #[must_use]
    pub fn small_first(&self) -> Self {
        match self {
            Self::Cases(size) => Self::Cases(*size),
            Self::Ranges(ranges) => Self::Ranges(ranges.clone().small_first()),
        }
    }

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

    /// A few inputs that span the rest, or at least those that come soon.
    pub(crate) fn landmarks(&self, study: &mut dyn Study) -> Vec<Value> {
        let mut landmarks = Vec::new();
        match self {
            Self::Ranges(ranges) => landmarks.extend((ranges.count() <= FAR_RANGE).then(|| ranges.last())),
            Self::Cases(size) => {
                let (mut listed, mut items, mut last) = (0_usize, 0, None);
                // Any error comes again when the walk reaches it.
                let _ = study.cases(*size, &mut |input| {
                    (listed, items) = (listed + 1, items + breadth(&input));
                    landmarks.extend(last.replace(input).filter(|_| listed.is_multiple_of(STRIDE)));
                    if items < FAR_ITEMS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                landmarks.extend(last);
            }
        }
        landmarks
    }

    /// The count of the inputs that were visited, if there were any: a test of none proves nothing.
    pub(crate) fn some(&self, count: u64) -> Result<u64> {
        match self {
            Self::Cases(size) if count == 0 => Err(Error::Rules(format!(
                "cases({size}) yields nothing\nhint: try a larger size, and see that `cases` yields its inputs"
            ))),
            _ => Ok(count),
        }
    }
}
