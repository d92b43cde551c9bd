//! What a game asks of a compiler. The interpreter does whatever it declines.

#[cfg(feature = "jit")]
mod jit;
#[cfg(all(test, feature = "jit"))]
mod tests;

use std::fmt;

use grundy_core::{Game, Key, Kind, Limits, Moves, Result, Side, SweepKind, Sweeper, WideKey, Width};
use grundy_interpreter::{Accelerator, Mutability, Object, Vm};
use grundy_keys::Layout;

use crate::{Options, RuleFile};

/// The interpreter's side of a game, which compiled code may call on.
#[cfg_attr(not(feature = "jit"), expect(dead_code, reason = "only a compiler reads it"))]
pub struct Host<'h> {
    pub file: &'h mut RuleFile,
    pub layout: &'h mut Layout,
    pub limits: &'h Limits,
}

/// The part of a [`Compiler`] that depends on the width of keys.
pub trait Expander<K: Width> {
    /// Appends the moves of `side`, unless the interpreter must do that, and says whether the code is new.
    fn expand(
        &mut self,
        _host: Host,
        _position: K,
        _side: Side,
        _moves: &mut Moves<K>,
    ) -> Result<Option<bool>> {
        Ok(None)
    }

    /// As [`Game::first_moves`].
    fn first_moves(&mut self, _host: Host, _position: K, _side: Side, _most: usize, _after: &mut Vec<K>) {}

    /// Appends the images of `position` and says so, unless the interpreter must do that.
    fn images(&mut self, _host: Host, _position: K, _images: &mut Vec<K>) -> Result<bool> {
        Ok(false)
    }

    /// As [`Game::fork`].
    fn fork(&mut self, _host: Host, _kind: Kind, _has_images: bool) -> Option<Box<dyn Game<K> + Send>> {
        None
    }
}

/// A faster way to run a rule file, for the layout of keys that it has just now. By default it declines all.
pub trait Compiler: Expander<Key> + Expander<WideKey> {
    /// The outcome, from `LOSE` up, or the score of the player with no move, unless the interpreter must say.
    fn ending(&mut self, _host: Host, _position: WideKey) -> Result<Option<i64>> {
        Ok(None)
    }

    /// Notes that the interpreter has done the work of so many moves for `side`, or with no side has given an ending.
    fn note_interpreted(&mut self, _side: Option<Side>, _moves: u64) {}

    /// Notes that the interpreter has listed so many images.
    fn note_interpreted_images(&mut self, _images: u64) {}

    /// Drops the code, which is for a layout of keys that is gone.
    fn forget_code(&mut self) {}

    /// As [`Game::sweeper`].
    fn sweeper(&mut self, _host: Host, _kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        None
    }

    /// Whether the moves are known to change nothing and print nothing.
    fn is_pure(&self) -> bool {
        false
    }

    /// As [`Game::turns`].
    fn turns(&self) -> u64 {
        0
    }

    /// Writes a line or more on how each hook is run.
    fn describe(&self, f: &mut fmt::Formatter, _file: &RuleFile) -> fmt::Result {
        writeln!(f, "the rules are interpreted")
    }
}

/// Leaves everything to the interpreter.
pub struct NoCompiler;

impl Compiler for NoCompiler {}

impl<K: Width> Expander<K> for NoCompiler {}

/// The compiler that `options` ask for, if this build has one.
#[cfg_attr(not(feature = "jit"), expect(unused_variables, reason = "there is nothing to choose"))]
pub fn for_file(file: &RuleFile, options: &Options) -> Box<dyn Compiler> {
    #[cfg(feature = "jit")]
    if options.optimisations.compile {
        return Box::new(jit::for_file(file, options));
    }
    Box::new(NoCompiler)
}

/// What runs the long loops outside the moves, if `options` ask for that and this build can.
#[cfg_attr(not(feature = "jit"), expect(unused_variables, reason = "there is nothing to choose"))]
pub fn accelerator(options: &Options) -> Option<Accelerator> {
    #[cfg(feature = "jit")]
    if options.optimisations.compile && options.optimisations.hot_loops {
        return Some(grundy_jit::accelerator(options.optimisations.checked));
    }
    None
}

/// A faster way to run one function outside the moves.
pub trait HotFunction {
    /// Counts the turns and calls that the interpreter has made in it.
    fn note_interpreted(&mut self, work: u64);

    /// Whether it is worth asking for code.
    fn is_hot(&self) -> bool;

    /// Gets code ready for such `arguments`, if it can. They have no lists or sets.
    fn prepare(&mut self, vm: &mut Vm, arguments: &[Object]);

    /// Gives its result, or each of its items, to `take`, for as long as that says. Says whether it got to its end.
    fn run(&mut self, arguments: &[Object], take: &mut dyn FnMut(Object) -> bool) -> bool;
}

/// What runs `function` once it is hot, if `options` ask for that and this build can. It `yields` or else returns.
#[cfg_attr(not(feature = "jit"), expect(unused_variables, reason = "there is nothing to choose"))]
pub fn hot_function(
    function: &Object,
    yields: bool,
    mutability: Vec<Mutability>,
    options: &Options,
) -> Option<Box<dyn HotFunction>> {
    #[cfg(feature = "jit")]
    if options.optimisations.compile && options.optimisations.hot_loops {
        return Some(Box::new(jit::hot_function(function, yields, mutability, options)));
    }
    None
}
