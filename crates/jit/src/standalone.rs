//! Code that needs no interpreter, and so can run on any thread.

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::{
    Dense, Error, Game, Keys, Ledger, Limits, Moves, Outcome, Ray, Side, SweepKind, Sweeper, Swept, Width,
};

use crate::asm::Code;
use crate::runtime::{Input, Machine};

/// Compiled code alone, for another thread. It fails wherever the code gives up.
pub struct Fork {
    pub moves: Arc<Code>,
    pub ending: Option<Arc<Code>>,
    pub machine: Machine,
    pub kind: grundy_core::Kind,
    pub keys: Keys,
    pub limits: Limits,
}

fn gave_up(_exit: usize) -> Error {
    Error::Rules("this position needs the interpreter".into())
}

impl<K: Width> Game<K> for Fork {
    fn expand(&mut self, position: K, _: Side, moves: &mut Moves<K>) -> grundy_core::Result<()> {
        self.machine.expand(&self.moves, Input::Key(position.into()), moves, &self.limits)?.map_err(gave_up)
    }

    fn kind(&self) -> grundy_core::Kind {
        self.kind
    }

    fn keys(&self) -> Keys {
        self.keys.clone()
    }

    fn result(&mut self, _: K) -> grundy_core::Result<Outcome> {
        Err(gave_up(0))
    }

    fn score(&mut self, position: K) -> grundy_core::Result<i64> {
        self.ending
            .as_ref()
            .map_or(Ok(0), |code| self.machine.ending(code, Input::Key(position.into())).map_err(gave_up))
    }
}

pub struct Kernel {
    pub code: Arc<Code>,
    pub kind: SweepKind,
    pub bound: u64,
}

impl Sweeper for Kernel {
    fn sweep(&self, table: &Dense, ray: Ray, ledger: &mut Ledger, fuel: u64) -> Swept {
        thread_local!(static MACHINE: RefCell<Machine> = Machine::new().into());
        MACHINE.with_borrow_mut(|machine| {
            machine.sweep(&self.code, (self.kind, self.bound), table, ray, ledger, fuel)
        })
    }
}
