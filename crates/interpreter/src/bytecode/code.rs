//! The operations of the register machine, and a function as a list of them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::ir::{BinaryOp, Collection, CompareOp, FunctionId, Span, UnaryOp};
use crate::{Builtin, Object, Subject};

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
    Times { in_place: bool, to: Register, left: Operand, right: Operand },
    Modulo { in_place: bool, to: Register, left: Operand, right: Operand },
    And { in_place: bool, to: Register, left: Operand, right: Operand },
    /// `max(left, right)` or `min(left, right)`
    Extreme { is_max: bool, to: Register, left: Operand, right: Operand },
    Unary { op: UnaryOp, to: Register, of: Operand },
    Not { to: Register, of: Operand },
    Binary { op: BinaryOp, in_place: bool, to: Register, left: Operand, right: Operand },
    Compare { op: CompareOp, to: Register, left: Operand, right: Operand },
    Jump { target: Label },
    /// The jump back in a `while` loop.
    Repeat { target: Label },
    /// Notes when a loop begins.
    Clock { to: Register },
    /// Offers the rest of a loop that has run long, and jumps past it if that is taken.
    Offer { index: u32, began: Register, target: Label },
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
    /// Makes a frozenset of a set that nothing will change again.
    Freeze { to: Register, set: Register },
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
    /// Runs a `finally` block, and notes in `link` where to go on.
    Finally { link: Register, target: Label },
    /// Ends that block.
    Resume { link: Register },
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

/// A loop that can be offered to a compiler.
#[derive(Debug)]
pub struct Offer {
    pub subject: Subject,
    /// The state of a `for`, and the list or set that a comprehension fills.
    pub state: Option<Register>,
    pub gathered: Option<Register>,
    /// How long it must have run.
    pub patience: Cell<i64>,
    pub was_refused: Cell<bool>,
    /// The operations of a turn.
    pub ops: std::ops::Range<usize>,
}

impl Offer {
    pub fn encloses(&self, other: &Self) -> bool {
        self.ops.start < other.ops.start && other.ops.end <= self.ops.end
    }
}

/// Where an exception goes from some operations.
#[derive(Debug)]
pub struct Handler {
    pub ops: std::ops::Range<usize>,
    pub target: usize,
    /// It takes the exception.
    pub caught: Register,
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
    pub offers: Vec<Offer>,
    /// The inner come first.
    pub handlers: Vec<Handler>,
    /// In the module's body, the operation after each statement.
    pub statement_ends: Vec<usize>,
    /// How many registers come before the constants.
    pub registers: usize,
    pub(super) spare_frames: RefCell<Vec<Box<[Object]>>>,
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
