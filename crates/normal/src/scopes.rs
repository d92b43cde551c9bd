//! Functions in which each variable has one number, from wherever it is seen, so that code can be moved from
//! one into another. The number is the `slot` of a [`Variable::Local`], whose `depth` is 0.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use grundy_interpreter::ir::{
    Expr, ExprKind, Function, FunctionId, MAX_DEPTH, ParameterKind, Program, Variable,
};
use grundy_interpreter::{Closure, Object, Vm};

use crate::effects::Effects;
use crate::forward::forward;
use crate::tree::{At, Block, Link, assignment, is_starred, put_constants, relink, statements};

/// A deeper function is left alone, so that plain recursion on its tree is safe.
const DEEPEST_SOURCE: usize = 48;
/// A function with more nodes is left alone, as some steps take quadratic time.
const LARGEST_SOURCE: usize = 4000;

/// A function whose variables are numbered from `first` on.
#[derive(Clone)]
pub struct Open {
    pub function: Function,
    first: u32,
    /// The variables of the helpers that have been inlined in it.
    pub adopted: Vec<Variable>,
}

impl Open {
    pub fn variable(&self, slot: usize) -> Variable {
        numbered(self.first + slot as u32)
    }

    fn numbers(&self) -> Range<u32> {
        self.first..self.first + self.function.locals.len() as u32
    }

    pub fn owns(&self, variable: Variable) -> bool {
        matches!(variable, Variable::Local { slot, .. } if self.numbers().contains(&slot))
            || self.adopted.contains(&variable)
    }

    /// Its variables that are not parameters.
    pub fn locals(&self) -> impl Iterator<Item = Variable> {
        self.numbers().skip(self.function.parameters.len()).map(numbered).chain(self.adopted.iter().copied())
    }

    /// The parameter that takes each argument and then each keyword, unless some are packed or spread.
    pub fn bind(&self, arguments: &[Expr], keywords: &[(Option<Rc<str>>, Expr)]) -> Option<Vec<usize>> {
        let Function { parameters, locals, .. } = &self.function;
        let is_packed =
            parameters.iter().any(|p| matches!(p.kind, ParameterKind::Rest | ParameterKind::KeywordRest));
        if is_packed || arguments.len() > parameters.len() || arguments.iter().any(is_starred) {
            return None;
        }
        let named =
            |name: &Option<Rc<str>>| locals[..parameters.len()].iter().position(|p| Some(p) == name.as_ref());
        (0..arguments.len()).map(Some).chain(keywords.iter().map(|(name, _)| named(name))).collect()
    }
}

/// The values of the variables around a closure, by their depths and slots.
type Captured = [((u32, u32), Object)];

fn numbered(number: u32) -> Variable {
    Variable::Local { depth: 0, slot: number }
}

/// The functions that one hook leads to. The ids in their trees are places in this list.
pub struct Scopes<'a> {
    pub vm: &'a Vm,
    functions: Vec<Rc<Open>>,
    /// The name of each variable.
    names: Vec<Rc<str>>,
    /// What became of each function of the program that was asked for.
    opened: HashMap<*const Closure, Option<FunctionId>>,
    /// The local variables that only a `def`, a lambda or an import assigns.
    definitions: HashMap<Variable, ExprKind>,
}

impl<'a> Scopes<'a> {
    pub fn new(vm: &'a Vm) -> Self {
        Self {
            vm,
            functions: Vec::new(),
            names: Vec::new(),
            opened: HashMap::new(),
            definitions: HashMap::new(),
        }
    }

    pub fn function(&self, id: FunctionId) -> Rc<Open> {
        self.functions[id].clone()
    }

    pub fn temporary(&mut self, name: &str) -> Variable {
        self.names.push(name.into());
        numbered(self.names.len() as u32 - 1)
    }

    /// The value of `expr`, if it names a constant global, an import, or a member of a module or type.
    pub fn value(&self, expr: &Expr) -> Option<Object> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value.clone()),
            ExprKind::Variable(Variable::Global(index)) => {
                self.vm.global(*index).filter(|_| !self.vm.program().globals[*index as usize].reassigned)
            }
            ExprKind::Variable(local) => match self.definitions.get(local)? {
                ExprKind::Constant(value) => Some(value.clone()),
                _ => None,
            },
            ExprKind::Attribute(of, name) => match self.value(of)? {
                Object::Module(module) => module.member(name).ok(),
                Object::Builtin(class) => class.member(name).map(Object::Builtin),
                _ => None,
            },
            _ => None,
        }
    }

    /// The full name of the built-in that `expr` names.
    pub fn builtin(&self, expr: &Expr) -> Option<&'static str> {
        if let Object::Builtin(builtin) = self.value(expr)? { Some(builtin.name()) } else { None }
    }

    /// The nested function that `expr` makes or names.
    pub fn nested(&self, expr: &Expr) -> Option<FunctionId> {
        let kind =
            if let ExprKind::Variable(name) = &expr.kind { self.definitions.get(name)? } else { &expr.kind };
        if let ExprKind::Function(id) = kind { Some(*id) } else { None }
    }

    pub fn is_definition(&self, variable: Variable) -> bool {
        self.definitions.contains_key(&variable)
    }

    /// Numbers the variables of a function of the program, unless it is too large or uses those of another that may
    /// yet change.
    pub fn open(&mut self, closure: &Closure) -> Option<FunctionId> {
        let address = std::ptr::from_ref(closure);
        if let Some(known) = self.opened.get(&address) {
            return *known;
        }
        let captured = if closure.captures() { self.vm.captured_by(closure) } else { Some(Vec::new()) };
        let id = captured.and_then(|captured| self.open_within(closure.id(), &captured, &mut Vec::new()));
        self.opened.insert(address, id);
        id
    }

    /// `outer` has the first number of each enclosing function. What is `captured` from beyond those becomes constants.
    fn open_within(
        &mut self,
        id: FunctionId,
        captured: &Captured,
        outer: &mut Vec<u32>,
    ) -> Option<FunctionId> {
        let mut open = self.declare(self.vm.program().functions[id].clone());
        // A default would be code of the enclosing function that is not in its body.
        let mut defaults = open.function.parameters.iter().flat_map(|parameter| &parameter.default);
        if !outer.is_empty() && !defaults.all(|default| matches!(default.kind, ExprKind::Constant(_))) {
            return None;
        }
        outer.push(open.first);
        let mut constants = HashMap::new();
        relink(&mut open.function.body, DEEPEST_SOURCE / outer.len(), &mut |link| {
            match link {
                Link::Variable(Variable::Global(_)) => {}
                Link::Variable(variable @ &mut Variable::Local { depth, slot }) => {
                    if let Some(first) = outer.iter().rev().nth(depth as usize) {
                        *variable = numbered(first + slot);
                    } else {
                        let home = (depth + 1 - outer.len() as u32, slot);
                        *variable = self.temporary("captured");
                        constants.insert(*variable, &captured.iter().find(|(at, _)| *at == home)?.1);
                    }
                }
                Link::Function(id) => *id = self.open_within(*id, captured, outer)?,
            }
            Some(())
        })?;
        outer.pop();
        put_constants(&mut open.function.body, &constants);
        if Effects::of_block(self, &open.function.body).size > LARGEST_SOURCE {
            return None;
        }
        self.note_definitions(&open);
        forward(self, &mut open);
        Some(self.add(open))
    }

    /// A copy of a function, with variables of its own.
    pub fn copy(&mut self, id: FunctionId) -> Open {
        self.copy_renaming(id, &HashMap::new())
    }

    /// The same, but for those that are `renamed`.
    pub fn copy_renaming(&mut self, id: FunctionId, renamed: &HashMap<Variable, Variable>) -> Open {
        self.copy_within(id, &mut renamed.clone())
    }

    pub fn replace(&mut self, id: FunctionId, open: Open) {
        self.functions[id] = Rc::new(open);
    }

    fn copy_within(&mut self, id: FunctionId, renamed: &mut HashMap<Variable, Variable>) -> Open {
        let original = self.function(id);
        let mut copy = self.declare(original.function.clone());
        for (old, new) in original.numbers().zip(copy.numbers()) {
            renamed.entry(numbered(old)).or_insert(numbered(new));
        }
        relink(&mut copy.function.body, usize::MAX, &mut |link| {
            match link {
                Link::Variable(variable) => *variable = *renamed.get(variable).unwrap_or(variable),
                Link::Function(id) => {
                    let nested = self.copy_within(*id, renamed);
                    *id = self.add(nested);
                }
            }
            Some(())
        });
        self.note_definitions(&copy);
        copy
    }

    fn declare(&mut self, function: Function) -> Open {
        let first = self.names.len() as u32;
        self.names.extend(function.locals.iter().cloned());
        Open { function, first, adopted: Vec::new() }
    }

    fn add(&mut self, open: Open) -> FunctionId {
        self.functions.push(Rc::new(open));
        self.functions.len() - 1
    }

    fn note_definitions(&mut self, open: &Open) {
        let writes = Effects::of_block(self, &open.function.body).writes;
        for (variable, value) in statements(&open.function.body).into_iter().filter_map(assignment) {
            let is_definition = matches!(
                value.kind,
                ExprKind::Function(_) | ExprKind::Constant(Object::Builtin(_) | Object::Module(_))
            );
            if is_definition && writes[&variable] == 1 && open.locals().any(|local| local == variable) {
                self.definitions.insert(variable, value.kind.clone());
            }
        }
    }

    /// Appends to `program` a generator with the parameters of `id` and this `body`. It takes as its own the
    /// variables of all that was inlined.
    pub fn close(&self, id: FunctionId, body: Block, program: &mut Program) -> Option<FunctionId> {
        let mut open = Open::clone(&self.functions[id]);
        open.function.body = body;
        open.function.is_generator = true;
        self.close_within(open, &mut Vec::new(), program)
    }

    /// `outer` has the number in each slot of each enclosing function.
    fn close_within(
        &self,
        open: Open,
        outer: &mut Vec<Vec<u32>>,
        program: &mut Program,
    ) -> Option<FunctionId> {
        outer.push(open.numbers().collect());
        let mut function = open.function;
        relink(&mut function.body, MAX_DEPTH >> outer.len().min(3), &mut |link| {
            match link {
                Link::Variable(Variable::Global(_)) => {}
                Link::Variable(Variable::Local { depth, slot }) => (*depth, *slot) = place(outer, *slot),
                Link::Function(id) => {
                    *id = self.close_within(Open::clone(&self.functions[*id]), outer, program)?
                }
            }
            Some(())
        })?;
        function.locals =
            outer.pop()?.into_iter().map(|number| self.names[number as usize].clone()).collect();
        program.functions.push(function);
        Some(program.functions.len() - 1)
    }

    /// `value` if it is cheap to repeat, and otherwise a new variable that `setup` assigns it to.
    pub fn hoist(&mut self, name: &str, value: Expr, setup: &mut Block) -> Expr {
        if crate::tree::is_atom(&value) {
            return value;
        }
        let (at, variable) = (At(value.span), self.temporary(name));
        setup.push(at.assign(variable, value));
        at.read(variable)
    }
}

/// The depth and slot of a variable. One that no scope has yet goes to the outermost.
fn place(scopes: &mut [Vec<u32>], number: u32) -> (u32, u32) {
    for (depth, scope) in scopes.iter().rev().enumerate() {
        if let Some(slot) = scope.iter().position(|&own| own == number) {
            return (depth as u32, slot as u32);
        }
    }
    scopes[0].push(number);
    (scopes.len() as u32 - 1, scopes[0].len() as u32 - 1)
}
