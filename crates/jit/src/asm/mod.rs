//! A thin layer over Cranelift: blocks, guards, memory and calls, all on 64-bit words.

mod affine;
mod arithmetic;
mod checks;
mod code;
mod comparisons;
mod decisions;
mod float;
mod int;
mod relations;
mod routines;
mod vectors;

pub use affine::{Dependences, Tests};
use checks::Assumption;
pub use code::Code;
use code::target;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::CondCode;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{AbiParam, BlockArg, Function, InstBuilder, InstructionData, MemFlagsData};
use cranelift_codegen::ir::{Opcode, SigRef, Signature, UserFuncName, Value};
use cranelift_codegen::isa::CallConv;
pub use float::float_bits;
use grundy_interpreter::ir::Span;
use hashbrown::{HashMap, HashSet};
pub use int::Int;
pub use routines::Routine;
pub use vectors::{Gains, LANES, PAIR_LANES, Pairs, SMALL_SCORE};

use crate::abi::{Bounds, Deopt, Exit};

/// A run of instructions, which is entered at its top.
pub type Block = cranelift_codegen::ir::Block;

/// Builds `fn(context, input) -> status`, where the status is 0 or else one more than an [`Exit`]'s index.
pub struct Asm {
    func: Function,
    pub block: Block,
    pub context: Int,
    pub input: Int,
    /// Where guards go when they fail.
    pub exit: Exit,
    exits: Vec<Exit>,
    exit_blocks: HashMap<Exit, Block>,
    signatures: HashMap<usize, SigRef>,
    /// For each block with one way in, the block before it and the flag that is then true, if any.
    ways_in: HashMap<Block, (Block, Option<Value>)>,
    /// Pairs of values of which the first is never the greater.
    ordered: HashSet<(Value, Value)>,
    /// Counts the branches, stores and calls so far. Guards do not count.
    pub effects: usize,
    /// The branches among those.
    pub forks: usize,
    /// While a turn of a loop is watched, how many of its decisions have been noted.
    decisions: Option<usize>,
    /// They are kept only for checked code.
    assumptions: Option<Vec<Assumption>>,
    /// The functions that it calls. One that is still being built has no body.
    routines: Vec<Option<Function>>,
    /// The instructions of all the other functions so far.
    size_of_others: usize,
}

fn signature(convention: CallConv, parameters: usize) -> Signature {
    let word = AbiParam::new(I64);
    Signature { params: vec![word; parameters], returns: vec![word], call_conv: convention }
}

impl Asm {
    /// There is none where Cranelift has no code generator for the processor.
    pub fn new(is_checked: bool) -> Option<Self> {
        Some(Self::with_signature(signature(target(is_checked)?.default_call_conv(), 2), is_checked))
    }

    fn with_signature(signature: Signature, is_checked: bool) -> Self {
        let parameters = signature.params.len();
        let mut func = Function::with_name_signature(UserFuncName::default(), signature);
        let block = func.dfg.make_block();
        func.layout.append_block(block);
        let words =
            Vec::from_iter((0..parameters).map(|_| Int::from(func.dfg.append_block_param(block, I64))));
        let (context, input) = (words[0], words[1]);
        Self {
            func,
            block,
            context,
            input,
            exit: Exit { span: Span::default(), deopt: Deopt::None },
            exits: Vec::new(),
            exit_blocks: HashMap::new(),
            signatures: HashMap::new(),
            ways_in: HashMap::new(),
            ordered: HashSet::new(),
            effects: 0,
            forks: 0,
            decisions: None,
            assumptions: is_checked.then(Vec::new),
            routines: Vec::new(),
            size_of_others: 0,
        }
    }

    fn cursor(&mut self) -> FuncCursor<'_> {
        FuncCursor::new(&mut self.func).at_bottom(self.block)
    }

    /// The instructions of this function so far: a measure of size, and a clock.
    pub fn size(&self) -> usize {
        self.func.dfg.num_insts()
    }

    /// The instructions of all the functions.
    pub fn total_size(&self) -> usize {
        self.size() + self.size_of_others
    }

    fn ssa(&mut self, word: impl Into<Int>) -> Value {
        let word = word.into();
        word.ssa.unwrap_or_else(|| self.cursor().ins().iconst(I64, word.low()))
    }

    pub fn new_block(&mut self) -> Block {
        let block = self.func.dfg.make_block();
        self.func.layout.append_block(block);
        block
    }

    /// Lays `block` out of the way of the usual path.
    pub fn make_cold(&mut self, block: Block) {
        self.func.layout.set_cold(block);
    }

    pub fn is_cold(&self, block: Block) -> bool {
        self.func.layout.is_cold(block)
    }

    /// A block that only this one leads to, and so is no more often run.
    fn next_block(&mut self) -> Block {
        let block = self.new_block();
        if self.func.layout.is_cold(self.block) {
            self.func.layout.set_cold(block);
        }
        block
    }

    pub fn jump(&mut self, to: Block, words: &[Int]) {
        let arguments: Vec<BlockArg> = words.iter().map(|&word| self.ssa(word).into()).collect();
        self.cursor().ins().jump(to, &arguments);
    }

    /// The flag that `condition` was widened from, which lets a comparison fuse with its branch.
    fn flag(&mut self, condition: Int) -> Value {
        let value = self.ssa(condition);
        match self.made_by(value) {
            Some(InstructionData::Unary { opcode: Opcode::Uextend, arg })
                if self.func.dfg.value_type(arg) == I8 =>
            {
                arg
            }
            _ => {
                self.note_decision(condition, 0.into());
                value
            }
        }
    }

    /// Ends the block with a branch, to new blocks for true and for false.
    pub fn fork(&mut self, condition: Int) -> [Block; 2] {
        let (flag, yes, no) = (self.flag(condition), self.next_block(), self.next_block());
        // Cranelift lays the second target out next, and the code for true is most often a loop's body.
        let (made, mut cursor) = (self.made_by(flag), self.cursor());
        let fails = match made {
            Some(InstructionData::IntCompare { cond, args: [a, b], .. }) => {
                Some(cursor.ins().icmp(cond.complement(), a, b))
            }
            _ => None,
        };
        match fails {
            Some(fails) => cursor.ins().brif(fails, no, &[], yes, &[]),
            None => cursor.ins().brif(flag, yes, &[], no, &[]),
        };
        self.ways_in.extend([(yes, (self.block, Some(flag))), (no, (self.block, fails))]);
        (self.effects, self.forks) = (self.effects + 1, self.forks + 1);
        [yes, no]
    }

    /// Generates `emit`, which changes no variable, to run only if `condition` is nonzero, as it seldom is.
    pub fn seldom(&mut self, condition: Int, emit: impl FnOnce(&mut Self)) {
        let ([yes, no], end) = (self.fork(condition), self.next_block());
        self.make_cold(yes);
        self.block = yes;
        emit(self);
        self.jump(end, &[]);
        self.block = no;
        self.jump(end, &[]);
        self.block = end;
    }

    fn exit_block(&mut self) -> Block {
        if let Some(&block) = self.exit_blocks.get(&self.exit) {
            return block;
        }
        let (resumed, block) = (self.block, self.new_block());
        self.func.layout.set_cold(block);
        self.exit_blocks.insert(self.exit, block);
        self.exits.push(self.exit);
        self.block = block;
        self.finish(self.exits.len() as i64);
        self.block = resumed;
        block
    }

    pub fn finish(&mut self, status: impl Into<Int>) {
        let status = self.ssa(status);
        self.cursor().ins().return_(&[status]);
    }

    /// Ends the block by giving up.
    pub fn give_up(&mut self, deopt: Deopt) {
        let block = self.with_deopt(deopt, Self::exit_block);
        self.jump(block, &[]);
    }

    pub fn with_deopt<T>(&mut self, deopt: Deopt, emit: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.exit.deopt, deopt);
        let result = emit(self);
        self.exit.deopt = usual;
        result
    }

    /// Gives up unless `flag` is as `wanted`.
    fn guard(&mut self, flag: Value, wanted: bool) {
        let (exit, next) = (self.exit_block(), self.next_block());
        let (yes, no) = if wanted { (next, exit) } else { (exit, next) };
        self.cursor().ins().brif(flag, yes, &[], no, &[]);
        self.ways_in.insert(next, (self.block, None));
        self.block = next;
    }

    /// Gives up unless `condition` is nonzero.
    pub fn require(&mut self, condition: impl Into<Int>) {
        let condition = condition.into();
        if condition.bounds().contains(0) {
            let flag = self.flag(condition);
            self.guard(flag, true);
        }
    }

    /// Reads `bytes` bytes, without sign, at any alignment.
    pub fn load_bytes(&mut self, bytes: u32, address: Int, offset: i32, bounds: Bounds) -> Int {
        if bounds.low == bounds.high {
            return bounds.low.into();
        }
        let (address, flags) = (self.ssa(address), MemFlagsData::new().with_notrap());
        let mut cursor = self.cursor();
        let value = match bytes {
            1 => cursor.ins().uload8(I64, flags, address, offset),
            2 => cursor.ins().uload16(I64, flags, address, offset),
            4 => cursor.ins().uload32(flags, address, offset),
            _ => cursor.ins().load(I64, flags, address, offset),
        };
        Int::from(value).assuming(bounds, self)
    }

    pub fn store_bytes(&mut self, bytes: u32, address: Int, offset: i32, word: impl Into<Int>) {
        let (address, word, flags) = (self.ssa(address), self.ssa(word), MemFlagsData::new().with_notrap());
        self.effects += 1;
        let mut cursor = self.cursor();
        match bytes {
            1 => cursor.ins().istore8(flags, word, address, offset),
            2 => cursor.ins().istore16(flags, word, address, offset),
            4 => cursor.ins().istore32(flags, word, address, offset),
            _ => cursor.ins().store(flags, word, address, offset),
        };
    }

    /// The place of the `index`th word after `base`, as an address and an offset.
    fn word_at(&mut self, base: Int, index: Int) -> (Int, i32) {
        match index.constant().and_then(|index| i32::try_from(index.checked_mul(8)?).ok()) {
            Some(offset) => (base, offset),
            None => (self.offset(base, index), 0),
        }
    }

    /// The address `words` words after `base`.
    pub fn offset(&mut self, base: Int, words: impl Into<Int>) -> Int {
        let bytes = self.wrapping_mul(words, 8);
        self.wrapping_add(base, bytes)
    }

    pub fn load(&mut self, base: Int, index: impl Into<Int>, bounds: Bounds) -> Int {
        let (address, offset) = self.word_at(base, index.into());
        self.load_bytes(8, address, offset, bounds)
    }

    pub fn store(&mut self, base: Int, index: impl Into<Int>, word: impl Into<Int>) {
        let (address, offset) = self.word_at(base, index.into());
        self.store_bytes(8, address, offset, word);
    }

    /// Reads the field of the context that is `offset` bytes in.
    pub fn get(&mut self, offset: usize) -> Int {
        self.load_bytes(8, self.context, offset as i32, Bounds::ALL)
    }

    pub fn set(&mut self, offset: usize, word: impl Into<Int>) {
        self.store_bytes(8, self.context, offset as i32, word);
    }

    /// Calls an `extern "C"` function that takes and returns words.
    pub fn call(&mut self, function: *const (), words: &[Int]) -> Int {
        self.call_at((function as i64).into(), words)
    }

    pub fn call_at(&mut self, function: Int, words: &[Int]) -> Int {
        let (convention, func) = (self.func.signature.call_conv, &mut self.func);
        let import = || func.import_signature(signature(convention, words.len()));
        let signature = *self.signatures.entry(words.len()).or_insert_with(import);
        let arguments: Vec<Value> = words.iter().map(|&word| self.ssa(word)).collect();
        let callee = self.ssa(function);
        let call = self.cursor().ins().call_indirect(signature, callee, &arguments);
        self.effects += 1;
        Int::from(self.func.dfg.first_result(call))
    }
}
