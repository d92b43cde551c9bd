//! Whether some instructions are affine in a loop's variable, so that a few turns can stand for all.

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{BlockArg, Inst, InstBuilder, InstructionData, Opcode, Value};
use hashbrown::HashMap;

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

/// What a turn may do with affine numbers, besides adding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tests {
    /// Guard that one is in an interval: what holds at both ends of a loop holds between them.
    Guards,
    /// That, and load the item of a table at one. Such items, and any total that the turn was given, are only added.
    Tables { total: Option<Int> },
    /// Compare them in any way, since the turn is watched, and stands only for those that decide them alike.
    Watched,
}

/// A sum of multiples of what changes from turn to turn, and of anything that does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Linear {
    /// The multiple of the loop's variable, if that is a constant.
    pub slope: Option<i64>,
    pub total: i64,
    /// A multiple of the word at an affine address.
    pub item: Option<(i64, Int)>,
}

impl Linear {
    const FIXED: Self = Self { slope: Some(0), total: 0, item: None };
    const AFFINE: Self = Self { slope: None, ..Self::FIXED };

    pub fn is_affine(self) -> bool {
        self.total == 0 && self.item.is_none()
    }

    /// `self + times * other`.
    pub fn plus(self, times: i64, other: Self) -> Option<Self> {
        let add = |a: i64, b: i64| a.checked_add(times.checked_mul(b)?);
        let item = match (self.item, other.item) {
            (own, None) => own,
            (None, Some((b, address))) => Some((add(0, b)?, address)),
            (Some((a, own)), Some((b, address))) if own.is_same(address) => Some((add(a, b)?, own)),
            _ => return None,
        };
        Some(Self {
            slope: self.slope.zip(other.slope).and_then(|(a, b)| add(a, b)),
            total: add(self.total, other.total)?,
            item: item.filter(|&(times, _)| times != 0),
        })
    }
}

/// How a value depends on the loop's variable, if it does.
#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    Linear(Linear),
    /// It says whether an affine number is in an interval, or whether a sum overflowed.
    Test,
}

/// How the values of one turn depend on which turn it is.
pub struct Dependences(HashMap<Value, Dependence>);

impl Dependences {
    pub fn of(&self, word: Int) -> Option<Linear> {
        match word.ssa.and_then(|value| self.0.get(&value)) {
            None => Some(Linear::FIXED),
            Some(&Dependence::Linear(linear)) => Some(linear),
            Some(Dependence::Test) => None,
        }
    }

    pub fn is_affine(&self, word: Int) -> bool {
        self.of(word).is_some_and(Linear::is_affine)
    }
}

impl Asm {
    /// `word` as a new value, of which only `bounds` are known, and whose uses can be followed.
    pub fn disguised(&mut self, word: Int, bounds: Bounds) -> Int {
        let word = self.ssa(word);
        let zero = self.cursor().ins().iconst(I64, 0);
        Int::from(self.cursor().ins().iadd(word, zero)).assuming(bounds, self)
    }

    /// What the instructions from `first` on make of `variable`, if that is no more than `tests` allow.
    pub fn dependences(&self, first: usize, variable: Int, tests: Tests) -> Option<Dependences> {
        let (dfg, mut found) = (&self.func.dfg, HashMap::new());
        found.extend(variable.ssa.zip(Some(Dependence::Linear(Linear { slope: Some(1), ..Linear::FIXED }))));
        if let Tests::Tables { total: Some(total) } = tests {
            found.extend(total.ssa.zip(Some(Dependence::Linear(Linear { total: 1, ..Linear::FIXED }))));
        }
        for inst in (first..self.size()).map(Inst::new) {
            if let InstructionData::Jump { destination, .. } = dfg.insts[inst] {
                let parameters = dfg.block_params(destination.block(&dfg.value_lists));
                for (argument, &parameter) in destination.args(&dfg.value_lists).zip(parameters) {
                    if let BlockArg::Value(value) = argument
                        && let Some(&dependence) = found.get(&value)
                    {
                        found.insert(parameter, dependence);
                    }
                }
            }
            let operands: Vec<_> =
                dfg.inst_args(inst).iter().map(|value| found.get(value).copied()).collect();
            if operands.iter().any(Option::is_some) {
                let results = self.results_of(inst, &operands, tests)?;
                found.extend(dfg.inst_results(inst).iter().copied().zip(results));
            }
        }
        Some(Dependences(found))
    }

    /// How the results of `inst` depend on the loop's variable, where some of its `operands` do.
    fn results_of(
        &self,
        inst: Inst,
        operands: &[Option<Dependence>],
        tests: Tests,
    ) -> Option<Vec<Dependence>> {
        let (data, arguments) = (self.func.dfg.insts[inst], self.func.dfg.inst_args(inst));
        match (data.opcode(), operands) {
            (Opcode::Brif, [Some(Dependence::Test)]) => return Some(Vec::new()),
            (Opcode::Uextend, [Some(Dependence::Test)]) => return Some(vec![Dependence::Test]),
            _ => {}
        }
        let linear = |operand: &Option<Dependence>| match *operand {
            None => Some(Linear::FIXED),
            Some(Dependence::Linear(linear)) => Some(linear),
            Some(Dependence::Test) => None,
        };
        let terms: Vec<Linear> = operands.iter().map(linear).collect::<Option<_>>()?;
        let are_affine = terms.iter().all(|term| term.is_affine());
        let result = match (data.opcode(), &terms[..], tests) {
            (Opcode::Iadd | Opcode::SaddOverflow, &[a, b], _) => a.plus(1, b)?,
            (Opcode::Isub | Opcode::SsubOverflow, &[a, b], _) => a.plus(-1, b)?,
            (Opcode::Imul | Opcode::SmulOverflow, ..) => {
                let fixed = operands.iter().position(Option::is_none)?;
                match self.constant_of(arguments[fixed]) {
                    Some(times) => Linear::FIXED.plus(times, terms[1 - fixed])?,
                    None => are_affine.then_some(Linear::AFFINE)?,
                }
            }
            _ if !are_affine => return None,
            (Opcode::Icmp | Opcode::Brif | Opcode::Store, _, Tests::Watched) => return Some(Vec::new()),
            (Opcode::Smin | Opcode::Smax | Opcode::Select, _, Tests::Watched) => Linear::AFFINE,
            (Opcode::Icmp, ..) if data.cond_code() != Some(IntCC::NotEqual) => {
                return Some(vec![Dependence::Test]);
            }
            (Opcode::Load, _, Tests::Tables { .. }) if data.load_store_offset() == Some(0) => {
                Linear { item: Some((1, arguments[0].into())), ..Linear::FIXED }
            }
            _ => return None,
        };
        // The second result of a checked operation says whether it overflowed.
        Some(vec![Dependence::Linear(result), Dependence::Test])
    }

    pub(super) fn constant_of(&self, value: Value) -> Option<i64> {
        match self.made_by(value)? {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    /// Whether `sum` is just `total` plus or minus the word at `address`.
    pub fn is_sum_with_item(&self, sum: Int, total: Int, address: Int) -> bool {
        let is_item = |value| matches!(self.made_by(value), Some(InstructionData::Load { arg, .. }) if Some(arg) == address.ssa);
        match sum.ssa.and_then(|sum| self.made_by(sum)) {
            Some(InstructionData::Binary { args: [a, b], .. }) => {
                (Some(a) == total.ssa && is_item(b)) || (Some(b) == total.ssa && is_item(a))
            }
            _ => false,
        }
    }

    /// The constant that `address` was made by adding to, if it was.
    pub fn base_of(&self, address: Int) -> Option<usize> {
        let InstructionData::Binary { opcode: Opcode::Iadd, args: [base, _] } = self.made_by(address.ssa?)?
        else {
            return None;
        };
        self.constant_of(base).map(|base| base as usize).or_else(|| self.base_of(base.into()))
    }
}
