//! What can be chosen when a rule file is loaded.

use std::str::FromStr;

use grundy_core::{Tuning, Value};
use grundy_interpreter::Foreign;

/// Changes to a rule file, and to how it is run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// New values for module-level constants.
    pub set: Vec<(String, Value)>,
    /// The player with no move wins, whatever the file says.
    pub misere: bool,
    /// The file's `symmetries` are used however large the search, which checks only a sample of them.
    pub trusts_symmetries: bool,
    /// An input is a position, as if the file had no `start`, and nothing else that takes its inputs.
    pub position: bool,
    /// What the file calls as `__host__`.
    pub foreign: Option<Foreign>,
    /// Which optimisations are on.
    pub optimisations: Optimisations,
}

/// Switches for tests and measurements. None changes an answer.
///
/// As text it is the list of those to turn off, such as `rays,sweeps`, or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Optimisations {
    /// Rules are compiled to machine code, rather than interpreted.
    pub compile: bool,
    /// The interpreter goes first, and code is compiled only once that would pay.
    pub warm_up: bool,
    /// So are long loops outside the moves, such as those that fill a file's tables, and hooks such as `start`.
    pub hot_loops: bool,
    /// Positions are packed into words, rather than numbered whole.
    pub packed_keys: bool,
    /// Sorted tuples are numbered by rank, without gaps.
    pub ranks: bool,
    /// Sets of a few things that are alike, such as edges or cards, are masks, and a parameter with a few numbers is
    /// an index among them.
    pub rosters: bool,
    /// A parameter that follows from the others is left out of the key, and one that goes one way leads it.
    pub arrangement: bool,
    /// A tuple or string that only loses items is a mask of those that are left.
    pub subsequences: bool,
    /// Moves are compiled from their normal form, rather than as they were written.
    pub normal_form: bool,
    /// Short loops are unrolled, which keeps tuples and strings in registers.
    pub unroll: bool,
    /// Loops over evenly spaced positions become rays.
    pub rays: bool,
    /// A position's value is given to its images.
    pub symmetries: bool,
    /// The check of symmetries has a budget, past which they are sampled if trusted, and else set aside.
    pub sampled_symmetries: bool,
    /// A sample of what compiled code finds is held against the interpreter.
    pub audit: bool,
    /// Compiled code tests all that it would assume, and a fault of the compiler panics. As text, this is
    /// without `assumptions`.
    pub checked: bool,
    /// The solver's own switches.
    pub tuning: Tuning,
}

impl Default for Optimisations {
    fn default() -> Self {
        Self {
            compile: true,
            warm_up: true,
            hot_loops: true,
            packed_keys: true,
            ranks: true,
            rosters: true,
            arrangement: true,
            subsequences: true,
            normal_form: true,
            unroll: true,
            rays: true,
            symmetries: true,
            sampled_symmetries: true,
            audit: true,
            checked: false,
            tuning: Tuning::default(),
        }
    }
}

impl FromStr for Optimisations {
    type Err = String;

    fn from_str(turned_off: &str) -> Result<Self, String> {
        let mut all = Self::default();
        let mut assumes = true;
        let mut switches = [
            ("compile", &mut all.compile),
            ("warm-up", &mut all.warm_up),
            ("hot-loops", &mut all.hot_loops),
            ("packed-keys", &mut all.packed_keys),
            ("ranks", &mut all.ranks),
            ("rosters", &mut all.rosters),
            ("arrangement", &mut all.arrangement),
            ("subsequences", &mut all.subsequences),
            ("normal-form", &mut all.normal_form),
            ("unroll", &mut all.unroll),
            ("rays", &mut all.rays),
            ("symmetries", &mut all.symmetries),
            ("sampled-symmetries", &mut all.sampled_symmetries),
            ("audit", &mut all.audit),
            ("assumptions", &mut assumes),
            ("dense-tables", &mut all.tuning.dense_tables),
            ("sweeps", &mut all.tuning.sweeps),
            ("descents", &mut all.tuning.descents),
            ("passes", &mut all.tuning.passes),
            ("ordering", &mut all.tuning.ordering),
            ("glances", &mut all.tuning.glances),
            ("pruning", &mut all.tuning.pruning),
            ("trials", &mut all.tuning.trials),
            ("forgetting", &mut all.tuning.forgetting),
            ("regions", &mut all.tuning.regions),
            ("growing-notes", &mut all.tuning.growing_notes),
        ];
        let names: Vec<&str> = switches.iter().map(|(name, _)| *name).collect();
        for asked in turned_off.split(',').filter(|asked| !asked.is_empty()) {
            if asked != "all" && !names.contains(&asked) {
                return Err(format!("`{asked}` is not an optimisation; those are all, {}", names.join(", ")));
            }
            switches
                .iter_mut()
                .filter(|(name, _)| [name, "all"].contains(&asked))
                .for_each(|(_, on)| **on = false);
        }
        Ok(Self { checked: !assumes, ..all })
    }
}
