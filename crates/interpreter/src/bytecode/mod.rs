//! Compiles the tree to the register bytecode that the interpreter runs.

mod captures;
mod code;
mod expressions;
mod handlers;
mod offers;
mod statements;

use std::rc::Rc;

use captures::Captures;
pub use captures::{Home, homes_around};
pub use code::{Code, Handler, Label, Offer, Op, Operand, Operands, Register, Site};

use crate::Object;
use crate::ir::{BinaryOp, Expr, ExprKind, FunctionId, ParameterKind, Program, Span, Variable};
use crate::object::identical;

/// How many of a function's constants are searched for one to share.
const SHARED_CONSTANTS: usize = 64;

/// Compiles each function that needs a frame of its own.
pub fn compile(program: &Program) -> Vec<Option<Rc<Code>>> {
    let captures = captures::analyse(program);
    // Constants follow the temporaries, which a first pass counts.
    let pass = |id, first_constant| Compiler::new(program, &captures, id, first_constant).finish();
    let compile = |id| Rc::new(pass(id, pass(id, Operand::MAX / 2).registers as Operand));
    (0..program.functions.len()).map(|id| (!captures[id].inlined).then(|| compile(id))).collect()
}

/// Where a variable lives.
enum Place {
    Register(Register),
    Cell { hops: u16, cell: u32 },
    Global(u32),
}

/// What becomes of the values that the code being compiled yields.
#[derive(Clone, Copy)]
enum Sink {
    Yield,
    /// They go into the list or set in this register.
    Add(Register),
    /// They are pairs, and go into the dictionary in this register.
    Insert(Register),
    Sum(Register),
    /// The first with this truth jumps to the label, as in `any` and `all`.
    Find(bool, Label),
}

struct Compiler<'a> {
    program: &'a Program,
    captures: &'a [Captures],
    code: Code,
    first_constant: Operand,
    /// The function being compiled, then the comprehensions that we are in, each with its first register.
    inlined: Vec<(FunctionId, Register)>,
    sink: Sink,
    /// The state of the next loop to be compiled, if it is running already.
    started_loop: Option<Register>,
    /// The first register that is free.
    free: Register,
    /// The registers of the variables that are surely bound here.
    bound: Vec<Register>,
    labels: Vec<u32>,
    /// Where `continue` and `break` go in each enclosing loop.
    loops: Vec<(Label, Label)>,
    /// The `finally` blocks that the code being compiled must run when it leaves, from the outermost.
    cleanups: Vec<handlers::Cleanup>,
    span: Span,
}

impl<'a> Compiler<'a> {
    fn new(program: &'a Program, captures: &'a [Captures], id: FunctionId, first_constant: Operand) -> Self {
        let function = &program.functions[id];
        let by_position = |kind| matches!(kind, ParameterKind::Ordinary | ParameterKind::PositionalOnly);
        let code = Code {
            id,
            registers: function.locals.len(),
            plain_parameters: function
                .parameters
                .iter()
                .all(|p| by_position(p.kind))
                .then_some(function.parameters.len()),
            cells: captures[id].cells.clone(),
            closes: captures[id].closes,
            is_generator: function.is_generator,
            ..Code::default()
        };
        Self {
            program,
            captures,
            code,
            first_constant,
            inlined: vec![(id, 0)],
            sink: Sink::Yield,
            started_loop: None,
            free: function.locals.len() as Register,
            bound: (0..function.parameters.len() as Register).collect(),
            labels: Vec::new(),
            loops: Vec::new(),
            cleanups: Vec::new(),
            span: function.span,
        }
    }

    fn finish(mut self) -> Code {
        for statement in &self.program.functions[self.code.id].body {
            self.block(std::slice::from_ref(statement));
            self.code.statement_ends.extend((self.code.id == 0).then_some(self.code.ops.len()));
        }
        let value = self.constant(Object::None);
        self.emit(Op::Return { value });
        for op in &mut self.code.ops {
            use Op::*;
            if let Jump { target }
            | Repeat { target }
            | Finally { target, .. }
            | Offer { target, .. }
            | JumpIf { target, .. }
            | JumpIfCompare { target, .. }
            | Next { target, .. } = op
            {
                *target = self.labels[*target as usize];
            }
        }
        self.code
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(match op {
            Op::Binary { op: kind, in_place, to, left, right } => match kind {
                BinaryOp::Add => Op::Plus { in_place, to, left, right },
                BinaryOp::Subtract => Op::Minus { in_place, to, left, right },
                BinaryOp::Multiply => Op::Times { in_place, to, left, right },
                BinaryOp::Modulo => Op::Modulo { in_place, to, left, right },
                BinaryOp::And => Op::And { in_place, to, left, right },
                _ => op,
            },
            _ => op,
        });
        self.code.spans.push(self.span);
    }

    /// Compiles a node at `span`, and frees the temporaries that it took.
    fn node(&mut self, span: Span, compile: impl FnOnce(&mut Self)) {
        let (outer, free) = (std::mem::replace(&mut self.span, span), self.free);
        crate::deep(|| compile(self));
        (self.span, self.free) = (outer, free);
    }

    fn temporaries(&mut self, count: usize) -> Register {
        let first = self.free;
        self.free += count as Register;
        self.code.registers = self.code.registers.max(self.free as usize);
        first
    }

    fn label(&mut self) -> Label {
        push(&mut self.labels, 0)
    }

    fn here(&mut self, label: Label) {
        self.labels[label as usize] = self.code.ops.len() as u32;
    }

    fn constant(&mut self, value: Object) -> Operand {
        let known =
            self.code.constants.iter().take(SHARED_CONSTANTS).position(|known| identical(known, &value));
        self.first_constant
            + known.map_or_else(|| push(&mut self.code.constants, value), |index| index as u32)
    }

    fn list(&mut self, operands: &[Operand]) -> Operands {
        let start = push(&mut self.code.lists, operands.len() as u32);
        self.code.lists.extend(operands);
        start
    }

    /// The function `depth` levels out from the code being compiled, and those on the way to it.
    fn enclosing(&self, depth: u32) -> impl Iterator<Item = FunctionId> {
        let innermost = self.inlined.last().map(|&(id, _)| id);
        std::iter::successors(innermost, |&id| Some(self.captures[id].parent)).take(depth as usize + 1)
    }

    fn owner(&self, depth: u32) -> FunctionId {
        self.enclosing(depth).last().unwrap_or_default()
    }

    fn place(&self, variable: Variable) -> Place {
        let (depth, slot) = match variable {
            Variable::Global(index) => return Place::Global(index),
            Variable::Local { depth, slot } => (depth, slot),
        };
        match self.captures[self.owner(depth)].cells.binary_search(&slot) {
            Ok(cell) => {
                let scopes = self.enclosing(depth).filter(|&id| !self.captures[id].cells.is_empty()).count();
                Place::Cell { hops: scopes as u16 - 1, cell: cell as u32 }
            }
            Err(_) => Place::Register(self.inlined[self.inlined.len() - 1 - depth as usize].1 + slot),
        }
    }

    /// The register or temporary that holds `variable`'s present value, until the statement ends.
    fn load(&mut self, variable: Variable) -> Operand {
        match self.place(variable) {
            Place::Global(_) if let Some(value) = built_in(self.program, variable) => self.constant(value),
            Place::Register(register) if !self.is_unstable(variable) => {
                if !self.bound.contains(&register) {
                    self.check(variable, register);
                }
                register
            }
            _ => {
                let to = self.temporaries(1);
                self.load_into(to, variable);
                to
            }
        }
    }

    fn load_into(&mut self, to: Register, variable: Variable) {
        let op = match self.place(variable) {
            Place::Global(index) => Op::LoadGlobal { to, index },
            Place::Cell { hops, cell } => Op::LoadCell { to, hops, cell, name: self.name_of(variable) },
            Place::Register(from) => {
                if self.is_unstable(variable) || !self.bound.contains(&from) {
                    self.check(variable, from);
                }
                Op::Move { to, from }
            }
        };
        self.emit(op);
    }

    fn check(&mut self, variable: Variable, register: Register) {
        let name = self.name_of(variable);
        self.emit(Op::Check { variable: register, name });
    }

    fn store(&mut self, variable: Variable, from: Operand) {
        match self.place(variable) {
            Place::Global(index) => self.emit(Op::StoreGlobal { index, from }),
            Place::Cell { hops, cell } => self.emit(Op::StoreCell { hops, cell, from }),
            Place::Register(to) => {
                if to != from {
                    self.emit(Op::Move { to, from });
                }
                if !self.bound.contains(&to) && !self.is_unstable(variable) {
                    self.bound.push(to);
                }
            }
        }
    }

    fn is_unstable(&self, variable: Variable) -> bool {
        matches!(variable, Variable::Local { depth, slot } if self.captures[self.owner(depth)].unstable.contains(&slot))
    }

    fn name_of(&mut self, variable: Variable) -> u32 {
        let name = match variable {
            Variable::Global(index) => &self.program.globals[index as usize].name,
            Variable::Local { depth, slot } => {
                &self.program.functions[self.owner(depth)].locals[slot as usize]
            }
        };
        push(&mut self.code.names, name.clone())
    }
}

/// The value of a built-in name that the program leaves alone.
fn built_in(program: &Program, variable: Variable) -> Option<Object> {
    let Variable::Global(index) = variable else { return None };
    let global = &program.globals[index as usize];
    program.built_in(&global.name).filter(|_| global.bound_at.is_none())
}

/// The name of the built-in function that `callee` surely is.
fn built_in_name(program: &Program, callee: &Expr) -> Option<&'static str> {
    let ExprKind::Variable(variable) = callee.kind else { return None };
    if let Object::Builtin(builtin) = built_in(program, variable)? { Some(builtin.name()) } else { None }
}

/// Appends `item` and gives its index.
fn push<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}
