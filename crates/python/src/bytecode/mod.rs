//! The register bytecode that the interpreter runs, and the compiler from the tree to it.

mod captures;
mod expressions;
mod statements;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use captures::Captures;

use crate::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, FunctionId, ParameterKind, Program, Span, UnaryOp,
    Variable,
};
use crate::object::identical;
use crate::{Builtin, Object, library};

/// A place in the frame: the function's variables come first, then temporaries, then constants.
pub type Register = u32;
/// A register that is only read, and so may hold a constant.
pub type Operand = u32;
/// An index into [`Code::lists`], where a length is followed by that many operands.
pub type Operands = u32;
/// An index into [`Code::ops`]; until the code is finished, into the compiler's labels.
pub type Label = u32;

/// How many frames of finished calls a function keeps for later ones.
const SPARE_FRAMES: usize = 64;
/// How many of a function's constants are searched for one to share.
const SHARED_CONSTANTS: usize = 64;

#[rustfmt::skip]
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move { to: Register, from: Operand },
    /// Fails if a variable is unbound.
    Check { variable: Register, name: u32 },
    LoadGlobal { to: Register, index: u32 },
    StoreGlobal { index: u32, from: Operand },
    LoadCell { to: Register, hops: u16, cell: u32, name: u32 },
    StoreCell { hops: u16, cell: u32, from: Operand },
    /// `len(of)`
    Length { to: Register, of: Operand },
    /// The commonest cases of `Binary`, which save it a second dispatch.
    Plus { in_place: bool, to: Register, left: Operand, right: Operand },
    Minus { in_place: bool, to: Register, left: Operand, right: Operand },
    Unary { op: UnaryOp, to: Register, of: Operand },
    Not { to: Register, of: Operand },
    Binary { op: BinaryOp, in_place: bool, to: Register, left: Operand, right: Operand },
    Compare { op: CompareOp, to: Register, left: Operand, right: Operand },
    Jump { target: Label },
    /// The jump back in a `while` loop.
    Repeat { target: Label },
    JumpIf { truth: bool, test: Operand, target: Label },
    JumpIfCompare { truth: bool, op: CompareOp, left: Operand, right: Operand, target: Label },
    /// Starts a loop, whose state takes three registers.
    Iterate { state: Register, over: Operand },
    /// Starts a loop over `range(*bounds)`, without making the range.
    IterateRange { state: Register, bounds: Operands },
    /// Jumps to the loop's body if there is another item.
    Next { to: Register, state: Register, target: Label },
    /// What the generator of a finished loop returned.
    Returned { to: Register, state: Register },
    Build { kind: Collection, to: Register, items: Operands },
    /// Adds to a list or a set.
    Add { to: Register, item: Operand },
    /// Adds all of `items` to a list, a set or a dictionary; as `keywords`, none may be there already.
    Extend { to: Register, items: Operand, keywords: bool },
    ListToTuple { to: Register, list: Register },
    Unpack { from: Operand, to: Operands },
    UnpackStar { from: Operand, to: Operands, star: u32 },
    Item { to: Register, of: Operand, index: Operand },
    SetItem { of: Operand, index: Operand, from: Operand },
    DeleteItem { of: Operand, index: Operand },
    Slice { to: Register, of: Operand, bounds: Operands },
    SetSlice { of: Operand, bounds: Operands, from: Operand },
    DeleteSlice { of: Operand, bounds: Operands },
    Attribute { to: Register, of: Operand, name: u32 },
    Call { to: Register, callee: Operand, arguments: Operands },
    /// A call of a method, or with keywords. The first of `operands` is the receiver or the callee.
    CallSite { to: Register, site: u32, operands: Operands },
    /// The operands are the callee, a list of arguments and a dictionary of keywords.
    CallSpread { to: Register, operands: Operands },
    Function { to: Register, id: u32, defaults: Operands },
    /// Starts a comprehension that has a frame of its own.
    Generator { to: Register, id: u32, over: Operand },
    Format { conversion: Option<u8>, to: Register, value: Operand, spec: Operand },
    Join { to: Register, parts: Operands },
    Yield { value: Operand },
    Return { value: Operand },
    Raise { exception: Operand },
    FailAssertion { message: Operand },
}

/// What a call of a method, or with keywords, knows before it runs.
#[derive(Debug)]
pub struct Site {
    pub method: Option<Rc<str>>,
    /// The names of the last arguments.
    pub keywords: Vec<Rc<str>>,
    /// The type of the last receiver, and its method.
    pub last: Cell<Option<(&'static str, &'static Builtin)>>,
}

/// A compiled function.
#[derive(Debug, Default)]
pub struct Code {
    pub id: FunctionId,
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    pub constants: Vec<Object>,
    pub lists: Vec<u32>,
    pub names: Vec<Rc<str>>,
    pub sites: Vec<Site>,
    /// How many registers come before the constants.
    pub registers: usize,
    spare_frames: RefCell<Vec<Box<[Object]>>>,
    /// The number of parameters, if all of them can be given by position.
    pub plain_parameters: Option<usize>,
    /// The slots that move to a scope, since other functions capture them.
    pub cells: Vec<Register>,
    /// Whether it uses variables of an enclosing function.
    pub closes: bool,
    pub is_generator: bool,
}

impl Code {
    /// Registers for a call, with the constants in place and all else unbound.
    #[inline(always)]
    pub fn frame(&self) -> Box<[Object]> {
        let spare = self.spare_frames.borrow_mut().pop();
        spare.unwrap_or_else(|| self.new_frame())
    }

    #[inline(never)]
    fn new_frame(&self) -> Box<[Object]> {
        std::iter::repeat_n(Object::Unbound, self.registers).chain(self.constants.iter().cloned()).collect()
    }

    /// Takes back the registers of a finished call.
    #[inline(always)]
    pub fn recycle(&self, mut frame: Box<[Object]>) {
        frame[..self.registers].iter_mut().for_each(|register| register.assign(Object::Unbound));
        let mut spare_frames = self.spare_frames.borrow_mut();
        if spare_frames.len() < SPARE_FRAMES {
            spare_frames.push(frame);
        }
    }

    #[inline(always)]
    pub fn list(&self, operands: Operands) -> &[Operand] {
        let start = operands as usize + 1;
        &self.lists[start..start + self.lists[start - 1] as usize]
    }
}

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
            span: function.span,
        }
    }

    fn finish(mut self) -> Code {
        self.block(&self.program.functions[self.code.id].body);
        let value = self.constant(Object::None);
        self.emit(Op::Return { value });
        for op in &mut self.code.ops {
            use Op::*;
            if let Jump { target }
            | Repeat { target }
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
            Op::Binary { op: BinaryOp::Add, in_place, to, left, right } => {
                Op::Plus { in_place, to, left, right }
            }
            Op::Binary { op: BinaryOp::Subtract, in_place, to, left, right } => {
                Op::Minus { in_place, to, left, right }
            }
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
    library::built_in(&global.name).filter(|_| global.bound_at.is_none())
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
