//! What compiling may cost. Nobody knows how long a search will go on, so the time that it has taken stands
//! for the time that code would save, and compiling takes no more than about that.
//!
//! Work is counted, not timed, so that a run goes the same way every time. Its unit is a move that the
//! interpreter lists: about a third of a microsecond.

/// What may be spent before anything has run: too little for anyone to notice.
const FREE: u64 = 10_000;
/// Compiled code does about this many units of its own work in the time of one of the interpreter's.
const SPEED_UP: u64 = 32;
/// What Cranelift takes for an instruction.
const PER_INSTRUCTION: u64 = 10;

#[derive(Debug)]
pub struct Budget {
    earned: u64,
    spent: u64,
}

impl Budget {
    pub fn new(is_limited: bool) -> Self {
        Self { earned: if is_limited { FREE } else { u64::MAX }, spent: 0 }
    }

    /// The cost of a pass that went through so many expressions and instructions.
    pub fn of_pass(steps: usize) -> u64 {
        steps as u64 / 2
    }

    /// The cost of making machine code of so many instructions.
    pub fn of_code(instructions: usize) -> u64 {
        PER_INSTRUCTION * instructions as u64
    }

    pub fn earn_interpreted(&mut self, work: u64) {
        self.earned = self.earned.saturating_add(work);
    }

    pub fn earn_compiled(&mut self, work: u64) {
        self.earn_interpreted(work / SPEED_UP);
    }

    /// Allows as much again as has been spent.
    pub fn repeat(&mut self) {
        self.earned = self.earned.max(2 * self.spent);
    }

    pub fn allows(&self, cost: u64) -> bool {
        self.spent + cost <= self.earned
    }

    pub fn spend(&mut self, cost: u64) {
        self.spent += cost;
    }
}
