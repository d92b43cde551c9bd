//! The compiler to machine code, as a [`Compiler`].

use std::fmt;

use grundy_core::{Game, Kind, Move, Moves, Result, Side, SweepKind, Sweeper, WideKey, Width};
use grundy_interpreter::{Mutability, Object, Vm};
use grundy_jit::{Gives, Hooks, Interpreter, Jit, RuleHost, Settings, Task};

use super::{Compiler, Expander, Host, HotFunction};
use crate::{Optimisations, Options, RuleFile};

pub fn for_file(file: &RuleFile, options: &Options) -> Jit {
    let hooks = Hooks {
        moves: [Side::Left, Side::Right].map(|side| file.hook(side)),
        ending: file.ending_hook(),
        symmetries: file.symmetries_hook().filter(|_| options.optimisations.symmetries),
        kind: file.kind(),
        misere: options.misere,
        uses_sums: file.uses_sums(),
        parameters: file.position_parameters().len(),
        defaults: file.position_defaults().iter().map(Object::from).collect(),
        is_first_a_container: file.is_first_a_container(),
        mutability: file.mutability(),
    };
    Jit::new(hooks, settings(options))
}

pub fn hot_function(
    function: &Object,
    yields: bool,
    mutability: Vec<Mutability>,
    options: &Options,
) -> grundy_jit::HotFunction {
    let gives = if yields { Gives::Items } else { Gives::Result };
    grundy_jit::HotFunction::new(function.clone(), gives, mutability, settings(options))
}

fn settings(options: &Options) -> Settings {
    let Optimisations { warm_up, normal_form, unroll, rays, checked, .. } = options.optimisations;
    Settings { warm_up, normal_form, unroll, rays, is_checked: checked }
}

impl RuleHost for RuleFile {
    fn vm(&mut self) -> &mut Vm {
        self.vm()
    }

    fn read_move(&self, yielded: &Object) -> Option<Move> {
        self.to_move(yielded).ok()
    }
}

impl<'h> From<Host<'h>> for Interpreter<'h> {
    fn from(Host { file, layout, limits }: Host<'h>) -> Self {
        Self { file, layout, limits }
    }
}

impl<K: Width> Expander<K> for Jit {
    fn expand(&mut self, host: Host, position: K, side: Side, moves: &mut Moves<K>) -> Result<Option<bool>> {
        self.list(host.into(), position, Task::Moves(side), moves)
    }

    fn first_moves(&mut self, host: Host, position: K, side: Side, most: usize, after: &mut Vec<K>) {
        Self::first_moves(self, host.into(), position, side, most, after);
    }

    fn images(&mut self, host: Host, position: K, images: &mut Vec<K>) -> Result<bool> {
        let mut listed = Moves { keys: std::mem::take(images), records: Vec::new() };
        let ran = self.list(host.into(), position, Task::Images, &mut listed);
        *images = listed.keys;
        // What is no position is for the interpreter to refuse.
        Ok(ran?.is_some() && listed.records.is_empty())
    }

    fn fork(&mut self, host: Host, kind: Kind, has_images: bool) -> Option<Box<dyn Game<K> + Send>> {
        Self::fork(self, host.into(), kind, has_images)
    }
}

impl Compiler for Jit {
    fn ending(&mut self, host: Host, position: WideKey) -> Result<Option<i64>> {
        self.ending(host.into(), position)
    }

    fn note_interpreted(&mut self, side: Option<Side>, moves: u64) {
        self.interpreted(side.map_or(Task::Ending, Task::Moves), moves);
    }

    fn note_interpreted_images(&mut self, images: u64) {
        // An image most often takes a loop of its own.
        self.interpreted(Task::Images, 4 * images);
    }

    fn forget_code(&mut self) {
        self.forget_code();
    }

    fn sweeper(&mut self, host: Host, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        self.sweeper(host.into(), kind)
    }

    fn is_pure(&self) -> bool {
        self.is_pure()
    }

    fn turns(&self) -> u64 {
        self.turns()
    }

    fn describe(&self, f: &mut fmt::Formatter, file: &RuleFile) -> fmt::Result {
        self.describe(f, &file.program(), file.source())
    }
}

impl HotFunction for grundy_jit::HotFunction {
    fn note_interpreted(&mut self, work: u64) {
        self.interpreted(work);
    }

    fn is_hot(&self) -> bool {
        self.is_hot()
    }

    fn prepare(&mut self, vm: &mut Vm, arguments: &[Object]) {
        self.prepare(vm, arguments);
    }

    fn run(&mut self, arguments: &[Object], take: &mut dyn FnMut(Object) -> bool) -> bool {
        self.run(arguments, take)
    }
}
