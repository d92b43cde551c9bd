//! How the rules were run, for a user who wants their file to run faster.

use std::fmt;

use crate::Rules;
use crate::search::{AnySearch, with_search};

/// The layout of keys, the tables, the loops that became rays and the lines that are slow.
pub struct Compilation<'s>(pub(crate) &'s Rules);

impl fmt::Display for Compilation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.0.game();
        writeln!(f, "keys: {}", game.codec)?;
        let tables = with_search!(self.0.search(), |search| search.solver.describe_tables());
        tables.iter().try_for_each(|table| writeln!(f, "table: {table}"))?;
        game.compiler.describe(f, &game.file)
    }
}
