//! How the rules were run, for a user who wants their file to run faster.

use std::fmt;

use grundy_core::Solver;

use crate::game::RuleGame;

/// The layout of keys, the tables, the loops that became rays and the lines that are slow.
pub struct Compilation<'s>(pub(crate) &'s Solver<RuleGame>);

impl fmt::Display for Compilation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.0.game();
        writeln!(f, "keys: {}", game.codec)?;
        self.0.describe_tables().iter().try_for_each(|table| writeln!(f, "table: {table}"))?;
        game.compiler.describe(f, &game.file)
    }
}
