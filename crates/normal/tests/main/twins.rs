//! Runs a hook beside its normal form.

use std::collections::BTreeSet;

use grundy_interpreter::ir::{Expr, ExprKind, Global, Span, Stmt, StmtKind, Target, Variable};
use grundy_interpreter::{Object, Result, Source, Vm};
use grundy_normal::{Normal, Positions, listing, normalise};

/// What the hooks `moves(a, b)` of these tests may use.
const HEAD: &str = include_str!("head.py");

pub const NUMBERS: Positions = Positions { may_hold_bools: false, ..Positions::FROZEN };

pub struct Twins {
    text: String,
    /// The normal form of `moves`.
    pub listing: String,
    /// Each has a machine of its own, in case it has state.
    machines: [(Vm, Object); 2],
}

impl Twins {
    /// There are none if `moves` has no normal form.
    pub fn new(body: &str, positions: Positions) -> Option<Self> {
        let text = format!("def moves(a, b):\n    {}\n", body.replace('\n', "\n    "));
        let source = Source::new("game.py", format!("{HEAD}{text}"));
        let vm = Vm::load(&source, &[], Default::default()).unwrap_or_else(|error| panic!("{text}{error:?}"));
        let original = vm.global_named("moves").unwrap();
        let Normal { mut program, hooks } = normalise(&vm, std::slice::from_ref(&original), positions);
        let (id, span) = (hooks[0]?, Span::default());
        let listing = listing(&program, id);

        let targets = vec![Target::Variable(Variable::Global(program.globals.len() as u32))];
        program.globals.push(Global { name: "normal".into(), reassigned: false, bound_at: Some(span) });
        let value = Expr { span, kind: ExprKind::Function(id) };
        program.functions[0].body.push(Stmt { span, kind: StmtKind::Assign { targets, value } });
        let twin = Vm::load_program(program, Default::default()).unwrap();
        let normal = twin.global_named("normal").unwrap();
        Some(Self { text, listing, machines: [(vm, original), (twin, normal)] })
    }

    /// Compares them at each pair of `numbers`, and counts the positions where the original has a move.
    pub fn compare(&mut self, numbers: &[Object]) -> usize {
        let mut compared = 0;
        for position in numbers.iter().flat_map(|a| numbers.iter().map(move |b| [a.clone(), b.clone()])) {
            let [(vm, original), (twin, normal)] = &mut self.machines;
            let Ok(expected) = moves(vm, original, &position) else { continue };
            let found = moves(twin, normal, &position).map_err(|error| format!("{error:?}"));
            assert_eq!(found.as_ref(), Ok(&expected), "at {position:?} in\n{}\n{}", self.text, self.listing);
            compared += usize::from(!expected.is_empty());
        }
        compared
    }
}

/// The text of each move, read when it is given.
fn moves(vm: &mut Vm, hook: &Object, position: &[Object]) -> Result<BTreeSet<String>> {
    let (given, mut moves) = (vm.call(hook, position, &[])?, BTreeSet::new());
    if !matches!(given, Object::None) {
        let mut items = vm.cursor(&given)?;
        while let Some(item) = items.next(vm)? {
            moves.insert(if let Object::Sum(_) = item {
                vm.repr(&item)?
            } else {
                item.freeze()?.to_string()
            });
        }
    }
    Ok(moves)
}

pub fn integers() -> Vec<Object> {
    [0, 1, 2, 5].map(Object::Int).into()
}

pub fn with_bools() -> Vec<Object> {
    vec![true.into(), false.into(), Object::Int(1), Object::Int(3)]
}
