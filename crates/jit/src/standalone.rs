//! Code that needs no interpreter, and so can run on any thread.

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::{
    Dense, Ending, Error, Game, Keys, Ledger, Limits, Moves, Outcome, Ray, SharedInterner, Side, SweepKind,
    Sweeper, Swept, Width,
};

use crate::asm::Code;
use crate::runtime::{Input, Machine, Numbering};

/// Compiled code alone, for another thread. It fails wherever the code gives up.
pub struct Fork {
    /// For Left and for Right.
    pub moves: [Arc<Code>; 2],
    pub ending: Option<Arc<Code>>,
    pub has_ending_hook: bool,
    pub misere: bool,
    pub images: Option<Arc<Code>>,
    pub machine: Machine,
    pub kind: grundy_core::Kind,
    pub keys: Keys,
    pub streams: Option<Arc<SharedInterner>>,
    pub limits: Limits,
}

fn gave_up(_exit: usize) -> Error {
    Error::Rules("this position needs the interpreter".into())
}

fn input<'r>(
    position: impl Width,
    streams: &'r Option<Arc<SharedInterner>>,
    limits: &'r Limits,
) -> Input<'r, 'r> {
    let numbering = streams.as_deref().map(|streams| Numbering { streams, limits });
    Input { key: position.into(), numbering, host: None }
}

impl Fork {
    /// The outcome, from `LOSE` up, or the score of the player with no move.
    fn at_end(&mut self, position: impl Width) -> grundy_core::Result<i64> {
        if !self.has_ending_hook {
            return Ok(0);
        }
        let code = self.ending.as_ref().ok_or_else(|| gave_up(0))?;
        self.machine.ending(code, input(position, &self.streams, &self.limits)).map_err(gave_up)
    }
}

impl<K: Width> Game<K> for Fork {
    fn expand(&mut self, position: K, side: Side, moves: &mut Moves<K>) -> grundy_core::Result<()> {
        let code = &self.moves[side as usize];
        self.machine
            .expand(code, input(position, &self.streams, &self.limits), moves, &self.limits)?
            .map_err(gave_up)
    }

    fn kind(&self) -> grundy_core::Kind {
        self.kind
    }

    fn ending(&self) -> Ending {
        if self.misere { Ending::Misere } else { self.kind.ending() }
    }

    fn keys(&self) -> Keys {
        self.keys.clone()
    }

    fn result(&mut self, position: K) -> grundy_core::Result<Outcome> {
        Ok(Outcome::ALL[self.at_end(position)? as usize])
    }

    fn score(&mut self, position: K) -> grundy_core::Result<i64> {
        self.at_end(position)
    }

    fn has_symmetries(&self) -> bool {
        self.images.is_some()
    }

    /// Where the code gives up, the position goes without images.
    fn images(&mut self, position: K, images: &mut Vec<K>) -> grundy_core::Result<()> {
        let Some(code) = &self.images else { return Ok(()) };
        let mut listed = Moves { keys: std::mem::take(images), records: Vec::new() };
        let ran = self.machine.expand(
            code,
            input(position, &self.streams, &self.limits),
            &mut listed,
            &self.limits,
        );
        *images = listed.keys;
        ran.map(drop)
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
