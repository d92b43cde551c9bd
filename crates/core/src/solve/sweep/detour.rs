//! Where a sweep's order has put a key before one that it needs, a descent solves both, and perhaps some that follow.

use super::{Halt, Swept};
use crate::Ray;

/// A descent that fails may have gone a long way. So many may, besides one for each so many that do not.
const FAILURES: u64 = 16;
/// A sweep that waits again within so many keys gains nothing over a descent.
const SHORT_RUN: u64 = 32;
const LONGEST: u64 = 1 << 12;

/// One thread's account of its descents.
#[derive(Debug, Default)]
pub(super) struct Detour {
    /// The keys that the last was given. It doubles while the sweep's own runs are short.
    length: u64,
    successes: u64,
    failures: u64,
}

impl Detour {
    /// Has `descend` go on with `block`, where a sweep has had to wait. A thread that is not the oldest may be
    /// waiting for another's row, and so takes none until one has been needed.
    pub(super) fn take(
        &mut self,
        block: Ray,
        swept: Swept,
        is_oldest: bool,
        descend: impl FnOnce(Ray) -> Swept,
    ) -> Swept {
        if (!is_oldest && self.successes == 0) || self.failures > FAILURES + self.successes / FAILURES {
            return swept;
        }
        let rest = block.skip(swept.passed);
        self.length = if swept.passed < SHORT_RUN { (2 * self.length).clamp(1, LONGEST) } else { 1 };
        let descended = descend(Ray { count: rest.count.min(self.length), ..rest });
        let halt = match descended.halt {
            halt @ (Halt::Pause | Halt::TooLarge(_)) => {
                self.successes += 1;
                halt
            }
            _ => {
                (self.length, self.failures) = (0, self.failures + 1);
                Halt::Waiting
            }
        };
        Swept { passed: swept.passed + descended.passed, solved: swept.solved + descended.solved, halt }
    }
}
