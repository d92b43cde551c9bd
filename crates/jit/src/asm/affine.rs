//! Whether some instructions are affine in a loop's variable, so that a few turns can stand for all.

use cranelift_codegen::entity::EntityRef;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{BlockArg, Inst, InstBuilder, InstructionData, Opcode};
use hashbrown::HashMap;

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

/// Which comparisons of affine numbers a turn may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tests {
    /// Only guards that a number is in an interval: what holds at both ends of a loop holds between them.
    Guards,
    /// Any, since the turn is watched, and stands only for those that decide them alike.
    Watched,
}

/// How a value depends on the loop's variable, if it does.
#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    Affine,
    /// It says whether an affine number is in an interval.
    Test,
}

impl Asm {
    /// `word` as a new value, of which only `bounds` are known, and whose uses can be followed.
    pub fn disguised(&mut self, word: Int, bounds: Bounds) -> Int {
        let word = self.ssa(word);
        let zero = self.cursor().ins().iconst(I64, 0);
        Int::from(self.cursor().ins().iadd(word, zero)).assuming(bounds, self)
    }

    /// Whether the instructions from `first` on make only affine numbers and `tests` of `variable`, and each
    /// of `keys` is such a number.
    pub fn is_affine(&self, first: usize, variable: Int, tests: Tests, keys: &[Int]) -> bool {
        use Dependence::{Affine, Test};
        let (dfg, is_watched) = (&self.func.dfg, tests == Tests::Watched);
        let mut found: HashMap<_, _> = variable.ssa.map(|variable| (variable, Affine)).into_iter().collect();
        for inst in (first..self.size()).map(Inst::new) {
            let data = dfg.insts[inst];
            if let InstructionData::Jump { destination, .. } = data {
                let parameters = dfg.block_params(destination.block(&dfg.value_lists));
                for (argument, &parameter) in destination.args(&dfg.value_lists).zip(parameters) {
                    if let BlockArg::Value(value) = argument
                        && let Some(&dependence) = found.get(&value)
                    {
                        found.insert(parameter, dependence);
                    }
                }
            }
            let operands: Vec<Dependence> =
                dfg.inst_args(inst).iter().filter_map(|value| found.get(value).copied()).collect();
            let results: &[Dependence] = match (data.opcode(), &operands[..]) {
                (_, []) | (Opcode::Brif, [Test]) => &[],
                (Opcode::Uextend, [Test]) => &[Test],
                _ if operands.contains(&Test) => return false,
                // The second result says whether it overflowed.
                (Opcode::Iadd | Opcode::Isub | Opcode::SaddOverflow | Opcode::SsubOverflow, _)
                | (Opcode::Imul | Opcode::SmulOverflow, [_]) => &[Affine, Test],
                (Opcode::Icmp | Opcode::Brif | Opcode::Store, _) if is_watched => &[],
                (Opcode::Smin | Opcode::Smax | Opcode::Select, _) if is_watched => &[Affine],
                (Opcode::Icmp, _) if data.cond_code() != Some(IntCC::NotEqual) => &[Test],
                _ => return false,
            };
            found.extend(dfg.inst_results(inst).iter().copied().zip(results.iter().copied()));
        }
        keys.iter().all(|key| key.ssa.and_then(|key| found.get(&key)) != Some(&Test))
    }
}
