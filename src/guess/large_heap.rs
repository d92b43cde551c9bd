//! Runs `moves(n)` once for every large `n` together, to learn whether a periodicity theorem applies.
//!
//! Sampled moves cannot show that: the rules might change at a heap that no one tried. Whatever this
//! does not understand ends the run, and then nothing is claimed.

use std::collections::BTreeSet;

use grundy_heaps::Theorem;
use grundy_interpreter::ir::{
    BinaryOp, CompareOp, Expr, ExprKind, Program, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Object, Vm};
use grundy_rules::RuleFile;

use crate::{Side, Value};

/// Larger numbers and longer runs than this are given up on.
const LARGEST: i64 = 1 << 12;
const MOST_STEPS: u32 = 100_000;

/// From heap `from` on, every move takes one of a fixed set of amounts, and perhaps then cuts the heap
/// anywhere that leaves each part a fixed least size.
pub(super) struct Premise {
    pub(super) theorem: Theorem,
    pub(super) from: usize,
}

/// A value, in terms of the heap `n` and the variable `cut` of a loop whose length depends on `n`.
#[derive(Clone)]
enum Symbol {
    Linear {
        n: i64,
        cut: i64,
        plus: i64,
    },
    /// `(n + plus) // 2`
    Half {
        plus: i64,
    },
    Items(Vec<Symbol>),
    /// `range(from, end)`, where `end` grows with `n`.
    Cuts {
        from: i64,
        end: Box<Symbol>,
    },
    /// The moves that take this many and cut the rest in two.
    Splits {
        take: i64,
    },
    Builtin(&'static str),
}

use Symbol::{Cuts, Half, Items, Linear, Splits};

fn constant(plus: i64) -> Symbol {
    Linear { n: 0, cut: 0, plus }
}

impl Symbol {
    fn constant(&self) -> Option<i64> {
        if let Linear { n: 0, cut: 0, plus } = *self { Some(plus) } else { None }
    }
}

struct Run<'a> {
    program: &'a Program,
    vm: &'a Vm,
    /// The variables of `moves` and of the comprehensions inside it, and what each has yielded.
    frames: Vec<(Vec<Option<Symbol>>, Vec<Symbol>)>,
    /// The range of the loop over cuts that is running.
    cuts: Option<(i64, Symbol)>,
    /// No number met is larger.
    largest: i64,
    steps: u32,
}

/// The premise that the file's rules meet, if the input is one heap and they can be shown to.
pub(super) fn premise(file: &mut RuleFile) -> Option<Premise> {
    let Object::Function(moves) = file.hook(Side::Left) else { return None };
    if file.has_start()
        || file.kind() != Default::default()
        || file.parameters().len() != 1
        || moves.captures()
    {
        return None;
    }
    let program = file.program();
    let mut run =
        Run { program: &program, vm: file.vm(), frames: Vec::new(), cuts: None, largest: 0, steps: 0 };
    let (mut takes, mut splits) = (BTreeSet::from([0]), false);
    for option in run.call(moves.id(), Linear { n: 1, cut: 0, plus: 0 })? {
        splits |= matches!(option, Splits { .. });
        takes.insert(match option {
            Linear { n: 1, cut: 0, plus } => usize::try_from(-plus).ok()?,
            Splits { take } => usize::try_from(take).ok()?,
            _ => return None,
        });
    }
    let take = takes.pop_last()?;
    let theorem = if splits { Theorem::GuySmith { take } } else { Theorem::Window { take } };
    // Past this, every comparison comes out as it does for an endless heap, and no range is empty.
    Some(Premise { theorem, from: 4 * run.largest as usize + 4 })
}

impl Run<'_> {
    /// What a function of one parameter yields or returns.
    fn call(&mut self, id: usize, argument: Symbol) -> Option<Vec<Symbol>> {
        let function = &self.program.functions[id];
        let mut locals = vec![None; function.locals.len()];
        *locals.first_mut().filter(|_| function.parameters.len() == 1)? = Some(argument);
        self.frames.push((locals, Vec::new()));
        match function.body.split_last()? {
            (Stmt { kind: StmtKind::Return(Some(moves)), .. }, before) if !function.is_generator => {
                self.block(before)?;
                self.give_all(moves)?;
            }
            _ => self.block(&function.body)?,
        }
        Some(self.frames.pop()?.1)
    }

    fn give_all(&mut self, moves: &Expr) -> Option<()> {
        let moves = match &moves.kind {
            // A generator is used up here, before any variable that it reads can change.
            ExprKind::Comprehension { into: None, body, over } => {
                self.value(over).and_then(|over| self.call(*body, over))?
            }
            _ => self
                .value(moves)
                .and_then(|moves| if let Items(moves) = moves { Some(moves) } else { None })?,
        };
        self.frames.last_mut()?.1.extend(moves);
        Some(())
    }

    fn block(&mut self, statements: &[Stmt]) -> Option<()> {
        statements.iter().try_for_each(|statement| match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Constant(_), .. }) => Some(()),
            StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(option)), .. }) => {
                let option = self.value(option)?;
                self.frames.last_mut().map(|frame| frame.1.push(option))
            }
            StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(moves), .. }) => self.give_all(moves),
            // One pass through a loop over cuts stands for all, so it may not carry anything over.
            StmtKind::Assign { targets, value } if self.cuts.is_none() => {
                let value = self.value(value)?;
                targets.iter().try_for_each(|target| self.assign(target, Some(value.clone())))
            }
            StmtKind::If { test, then, otherwise } => {
                let holds = self.value(test)?.constant()? != 0;
                self.block(if holds { then } else { otherwise })
            }
            StmtKind::For { target, items, body, otherwise } if otherwise.is_empty() => {
                match self.value(items)? {
                    Items(items) => items.into_iter().try_for_each(|item| self.pass(target, item, body)),
                    Cuts { from, end } if self.cuts.is_none() => {
                        self.cuts = Some((from, *end));
                        self.pass(target, Linear { n: 0, cut: 1, plus: 0 }, body)?;
                        self.cuts.take().map(drop)
                    }
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// One pass through a loop, after which its variable may not be read.
    fn pass(&mut self, target: &Target, item: Symbol, body: &[Stmt]) -> Option<()> {
        self.steps += 1;
        self.assign(target, Some(item))?;
        self.block(body)?;
        self.assign(target, None)
    }

    fn assign(&mut self, target: &Target, value: Option<Symbol>) -> Option<()> {
        let Target::Variable(Variable::Local { depth: 0, slot }) = *target else { return None };
        let variable = &mut self.frames.last_mut()?.0[slot as usize];
        let overwrites = variable.is_some() && value.is_some() && self.cuts.is_some();
        *variable = value;
        (!overwrites).then_some(())
    }

    fn value(&mut self, expr: &Expr) -> Option<Symbol> {
        self.steps += 1;
        let value = match &expr.kind {
            ExprKind::Constant(object) => symbol(object)?,
            &ExprKind::Variable(Variable::Global(index))
                if !self.program.globals[index as usize].reassigned =>
            {
                symbol(&self.vm.global(index)?)?
            }
            &ExprKind::Variable(Variable::Local { depth, slot }) => {
                self.frames.iter().nth_back(depth as usize)?.0[slot as usize].clone()?
            }
            ExprKind::Binary(op, a, b) => arithmetic(*op, self.value(a)?, self.value(b)?)?,
            ExprKind::Compare(first, rest) if rest.len() == 1 => {
                constant(compare(rest[0].0, self.value(first)?, self.value(&rest[0].1)?)?.into())
            }
            ExprKind::Display(_, items) => Items(self.values(items)?),
            ExprKind::Comprehension { into: Some(_), body, over } => {
                Items(self.value(over).and_then(|over| self.call(*body, over))?)
            }
            ExprKind::Call { callee, arguments, keywords } if keywords.is_empty() => {
                let Symbol::Builtin(name) = self.value(callee)? else { return None };
                self.values(arguments).and_then(|arguments| self.builtin(name, &arguments))?
            }
            _ => return None,
        };
        if let Linear { plus, .. } | Half { plus } = value {
            self.largest = self.largest.max(plus.checked_abs()?);
        }
        (self.largest <= LARGEST && self.steps <= MOST_STEPS).then_some(value)
    }

    fn values(&mut self, exprs: &[Expr]) -> Option<Vec<Symbol>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn builtin(&self, name: &str, arguments: &[Symbol]) -> Option<Symbol> {
        match (name, arguments) {
            ("range", [end]) => self.builtin(name, &[constant(0), end.clone()]),
            ("range", [from, end]) => Some(match end.constant() {
                Some(end) => Items((from.constant()?..end).map(constant).collect()),
                None => Cuts { from: from.constant()?, end: end.clone().into() },
            }),
            ("min", [a, b]) => {
                Some(if compare(CompareOp::Less, a.clone(), b.clone())? { a } else { b }.clone())
            }
            (
                "grundy.Sum",
                &[Linear { n: 0, cut: 1, plus: first }, Linear { n: 1, cut: -1, plus: second }],
            )
            | (
                "grundy.Sum",
                &[Linear { n: 1, cut: -1, plus: second }, Linear { n: 0, cut: 1, plus: first }],
            ) => {
                let (from, end) = self.cuts.as_ref()?;
                let take = -first - second;
                // The cuts must reach the middle, and leave no part below 0.
                let complete = match *end {
                    Linear { n: 1, cut: 0, plus } => second - plus + 1 >= 0,
                    Half { plus } => plus + 2 * (first - 1) >= -take,
                    _ => false,
                };
                (complete && from + first >= 0).then_some(Splits { take })
            }
            _ => None,
        }
    }
}

fn symbol(object: &Object) -> Option<Symbol> {
    let number = |value: &Value| value.as_int().map(constant);
    match object {
        Object::Builtin(builtin) => Some(Symbol::Builtin(builtin.name())),
        Object::Int(n) => Some(constant(*n)),
        Object::Tuple(_) | Object::List(_) | Object::Set(_) | Object::FrozenSet(_) => {
            object.freeze().ok()?.items()?.iter().map(number).collect::<Option<_>>().map(Items)
        }
        _ => None,
    }
}

fn arithmetic(op: BinaryOp, a: Symbol, b: Symbol) -> Option<Symbol> {
    let sign = if op == BinaryOp::Subtract { -1 } else { 1 };
    match (op, a, b) {
        (
            BinaryOp::Add | BinaryOp::Subtract,
            Linear { n, cut, plus },
            Linear { n: n2, cut: cut2, plus: plus2 },
        ) => {
            let (n, cut) = (n + sign * n2, cut + sign * cut2);
            (n.abs() <= 1 && cut.abs() <= 1).then_some(Linear { n, cut, plus: plus + sign * plus2 })
        }
        (BinaryOp::Add | BinaryOp::Subtract, Half { plus }, b) => {
            Some(Half { plus: plus + 2 * sign * b.constant()? })
        }
        (BinaryOp::FloorDivide, Linear { n: 1, cut: 0, plus }, b) if b.constant() == Some(2) => {
            Some(Half { plus })
        }
        _ => None,
    }
}

/// How a comparison comes out for every large heap.
fn compare(op: CompareOp, a: Symbol, b: Symbol) -> Option<bool> {
    let Linear { n, cut: 0, plus } = arithmetic(BinaryOp::Subtract, a, b)? else { return None };
    let order = (n, plus).cmp(&(0, 0));
    Some(match op {
        CompareOp::Equal => order.is_eq(),
        CompareOp::NotEqual => order.is_ne(),
        CompareOp::Less => order.is_lt(),
        CompareOp::LessOrEqual => order.is_le(),
        CompareOp::Greater => order.is_gt(),
        CompareOp::GreaterOrEqual => order.is_ge(),
        _ => return None,
    })
}
