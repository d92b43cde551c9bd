//! Runs `moves(n)` once for every large `n` together, to learn whether a periodicity theorem applies.
//! Sampled moves cannot show that: the rules might change at a heap that no one tried.
//!
//! The run is sound because it accepts so little. `moves` may only name a value, branch, loop and give
//! moves, and may call only `range`, `min` and `Sum`. That is checked on both arms of every `if`, so no call
//! of `moves`, on any heap, changes anything. A variable is assigned only while it has no value, and loses
//! what a pass of a loop gave it. So passes are independent: their order, their repeats and the time at
//! which a generator runs do not matter, and one pass can stand for all. Comprehensions and sums are never
//! values, only moves, so the variable of such a pass cannot leave its loop. Every number is a small constant
//! plus or minus `n`, so each comparison comes out one way for all large heaps. Anything else ends the run,
//! and then nothing is claimed. Nor is anything claimed of a negative heap.

use std::rc::Rc;

use grundy_heaps::Theorem;
use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Object, Vm};
use grundy_rules::RuleFile;

use crate::{Kind, Side, Value};

/// With a larger constant, a proof would need more heaps than are solved for it. It also rules out overflow.
const LARGEST: i64 = 1 << 10;
/// Enough for a loop over every constant, and little enough to go unnoticed.
const MOST_STEPS: u32 = 100_000;

/// From heap `from` on, every move takes one of a fixed set of amounts, and perhaps then cuts the heap
/// anywhere that leaves each part a fixed least size.
pub(super) struct Premise {
    pub(super) theorem: Theorem,
    pub(super) from: usize,
}

/// A value, in terms of the heap `n` and the variable `cut` of a loop whose length grows with `n`.
#[derive(Clone)]
enum Symbol {
    /// The coefficients of `n` and `cut` are -1, 0 or 1.
    Linear {
        n: i64,
        cut: i64,
        plus: i64,
    },
    /// `(n + plus) // 2`
    Half {
        plus: i64,
    },
    /// The members of a collection, in any order and with any repeats.
    Items(Rc<[Symbol]>),
    Cuts(Cuts),
}

use Symbol::{Half, Items, Linear};

/// `range(from, end)`, where `end` is `n + plus`, or half of that.
#[derive(Clone, Copy)]
struct Cuts {
    from: i64,
    plus: i64,
    halved: bool,
}

enum Move {
    Take(usize),
    /// All the moves that take this many and cut the rest in two.
    Split(usize),
    /// One that neither theorem allows.
    Other,
}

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
    /// The variables of `moves` and of the comprehensions that are running inside it.
    frames: Vec<Vec<Option<Symbol>>>,
    moves: Vec<Move>,
    /// The range of the loop over cuts that is running.
    cuts: Option<Cuts>,
    /// Whether large heaps skip the code that is running, which is then only checked.
    is_skipped: bool,
    /// No constant met is larger.
    largest: i64,
    steps: u32,
}

/// The premise that the file's rules meet, if the input is one heap and they can be shown to.
pub(super) fn premise(file: &mut RuleFile) -> Option<Premise> {
    let Object::Function(moves) = file.hook(Side::Left) else { return None };
    if file.has_start() || file.kind() != Kind::default() || moves.captures() {
        return None;
    }
    let program = file.program();
    let mut run = Run {
        program: &program,
        vm: file.vm(),
        frames: Vec::new(),
        moves: Vec::new(),
        cuts: None,
        is_skipped: false,
        largest: 0,
        steps: 0,
    };
    run.call(moves.id(), Linear { n: 1, cut: 0, plus: 0 })?;
    let (mut take, mut splits) = (0, false);
    for option in run.moves {
        let (Move::Take(amount) | Move::Split(amount)) = option else { return None };
        take = take.max(amount);
        splits |= matches!(option, Move::Split(_));
    }
    let theorem = if splits { Theorem::GuySmith { take } } else { Theorem::Window { take } };
    // Past this, every comparison comes out as it does for an endless heap, and no range of cuts is empty.
    Some(Premise { theorem, from: 4 * run.largest as usize + 4 })
}

impl Run<'_> {
    /// Takes what a function of one parameter yields or returns as moves.
    fn call(&mut self, id: FunctionId, argument: Symbol) -> Option<()> {
        let function = &self.program.functions[id];
        if function.parameters.len() != 1 {
            return None;
        }
        let mut locals = vec![None; function.locals.len()];
        locals[0] = Some(argument);
        self.frames.push(locals);
        match function.body.split_last()? {
            (Stmt { kind: StmtKind::Return(Some(moves)), .. }, before) if !function.is_generator => {
                self.block(before)?;
                self.give_all(moves)?;
            }
            _ => self.block(&function.body)?,
        }
        self.frames.pop();
        Some(())
    }

    fn block(&mut self, statements: &[Stmt]) -> Option<()> {
        statements.iter().try_for_each(|statement| self.statement(&statement.kind))
    }

    fn statement(&mut self, statement: &StmtKind) -> Option<()> {
        match statement {
            StmtKind::Expr(Expr { kind: ExprKind::Constant(_), .. }) => Some(()),
            StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(option)), .. }) => self.give(option),
            StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(moves), .. }) => self.give_all(moves),
            StmtKind::Assign { targets, value } => {
                let value = self.value(value)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone()))
            }
            StmtKind::If { test, then, otherwise } => {
                let holds = self.value(test)?.constant()? != 0;
                let (taken, skipped) = if holds { (then, otherwise) } else { (otherwise, then) };
                self.check(skipped)?;
                self.block(taken)
            }
            StmtKind::For { target, items, body, otherwise } if otherwise.is_empty() => {
                match self.value(items)? {
                    // The body of an empty loop would go unchecked.
                    Items(items) if !items.is_empty() => {
                        items.iter().try_for_each(|item| self.pass(target, item.clone(), body))
                    }
                    Symbol::Cuts(cuts) if self.cuts.is_none() => {
                        self.cuts = Some(cuts);
                        self.pass(target, Linear { n: 0, cut: 1, plus: 0 }, body)?;
                        self.cuts = None;
                        Some(())
                    }
                    _ => None,
                }
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) if self.is_skipped => Some(()),
            StmtKind::Return(Some(moves)) if self.is_skipped => self.give_all(moves),
            _ => None,
        }
    }

    /// Runs code that only small heaps reach, to see that it is all understood, and forgets what it did.
    fn check(&mut self, statements: &[Stmt]) -> Option<()> {
        let (frames, was_skipped) = (self.frames.clone(), self.is_skipped);
        self.is_skipped = true;
        self.block(statements)?;
        (self.frames, self.is_skipped) = (frames, was_skipped);
        Some(())
    }

    /// One pass through a loop, which leaves the variables as it found them.
    fn pass(&mut self, target: &Target, item: Symbol, body: &[Stmt]) -> Option<()> {
        self.steps += 1;
        let frames = self.frames.clone();
        self.assign(target, item)?;
        self.block(body)?;
        self.frames = frames;
        Some(())
    }

    /// Gives a value to a local variable that has none.
    fn assign(&mut self, target: &Target, value: Symbol) -> Option<()> {
        let Target::Variable(Variable::Local { depth: 0, slot }) = *target else { return None };
        let before = self.frames.last_mut()?[slot as usize].replace(value);
        before.is_none().then_some(())
    }

    fn give_all(&mut self, moves: &Expr) -> Option<()> {
        match &moves.kind {
            ExprKind::Comprehension { into, body, over } if *into != Some(Collection::Dict) => {
                let over = self.value(over)?;
                self.call(*body, over)
            }
            ExprKind::Display(_, options) => options.iter().try_for_each(|option| self.give(option)),
            _ => None,
        }
    }

    fn give(&mut self, option: &Expr) -> Option<()> {
        let found = match self.builtin_call(option) {
            Some(("grundy.Sum", parts)) => {
                let parts = self.values(parts)?;
                self.cuts.and_then(|cuts| split(cuts, &parts))
            }
            _ => match self.value(option)? {
                Linear { n: 1, cut: 0, plus: plus @ ..0 } => Some(Move::Take(-plus as usize)),
                _ => None,
            },
        };
        if !self.is_skipped {
            self.moves.push(found.unwrap_or(Move::Other));
        }
        Some(())
    }

    fn value(&mut self, expr: &Expr) -> Option<Symbol> {
        self.steps += 1;
        let value = match &expr.kind {
            &ExprKind::Variable(Variable::Local { depth, slot }) => {
                self.frames.iter().nth_back(depth as usize)?[slot as usize].clone()?
            }
            ExprKind::Constant(_) | ExprKind::Variable(_) => symbol(&self.fixed(expr)?)?,
            ExprKind::Binary(op, a, b) => arithmetic(*op, &self.value(a)?, &self.value(b)?)?,
            ExprKind::Compare(first, rest) => {
                let [(op, second)] = &rest[..] else { return None };
                constant(compare(*op, &self.value(first)?, &self.value(second)?)?.into())
            }
            ExprKind::Display(_, items) => Items(self.values(items)?.into()),
            _ => {
                let (name, arguments) = self.builtin_call(expr)?;
                builtin(name, &self.values(arguments)?)?
            }
        };
        match &value {
            Linear { plus, .. } | Half { plus } => self.largest = self.largest.max(plus.checked_abs()?),
            Items(items) => self.steps += u32::try_from(items.len()).ok()?,
            Symbol::Cuts(_) => {}
        }
        (self.largest <= LARGEST && self.steps <= MOST_STEPS).then_some(value)
    }

    fn values(&mut self, exprs: &[Expr]) -> Option<Vec<Symbol>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// The object of a literal, or of a module-level name that no function assigns.
    fn fixed(&self, expr: &Expr) -> Option<Object> {
        match expr.kind {
            ExprKind::Constant(ref object) => Some(object.clone()),
            ExprKind::Variable(Variable::Global(index))
                if !self.program.globals[index as usize].reassigned =>
            {
                self.vm.global(index)
            }
            _ => None,
        }
    }

    /// The library's own name for what `expr` calls, whatever the file calls it, and the arguments.
    fn builtin_call<'e>(&self, expr: &'e Expr) -> Option<(&'static str, &'e [Expr])> {
        let ExprKind::Call { callee, arguments, keywords } = &expr.kind else { return None };
        let Object::Builtin(builtin) = self.fixed(callee)? else { return None };
        keywords.is_empty().then_some((builtin.name(), arguments))
    }
}

/// An integer, or a collection of integers.
fn symbol(object: &Object) -> Option<Symbol> {
    let number = |value: &Value| value.as_int().map(constant);
    let value = object.freeze().ok()?;
    match value.items() {
        Some(items) => items.iter().map(number).collect::<Option<_>>().map(Items),
        None => number(&value),
    }
}

fn builtin(name: &str, arguments: &[Symbol]) -> Option<Symbol> {
    match (name, arguments) {
        ("range", [end]) => range(0, end),
        ("range", [from, end]) => range(from.constant()?, end),
        ("min", [a, b]) => Some(if compare(CompareOp::Less, a, b)? { a } else { b }.clone()),
        _ => None,
    }
}

fn range(from: i64, end: &Symbol) -> Option<Symbol> {
    match *end {
        Linear { n: 0, cut: 0, plus } => Some(Items((from..plus).map(constant).collect())),
        Linear { n: 1, cut: 0, plus } => Some(Symbol::Cuts(Cuts { from, plus, halved: false })),
        Half { plus } => Some(Symbol::Cuts(Cuts { from, plus, halved: true })),
        _ => None,
    }
}

/// The moves to `Sum(*parts)`, if the `cuts` reach the middle and leave each part smaller than the heap
/// and not below 0.
fn split(cuts: Cuts, parts: &[Symbol]) -> Option<Move> {
    let (&[Linear { n: 0, cut: 1, plus: first }, Linear { n: 1, cut: -1, plus: second }]
    | &[Linear { n: 1, cut: -1, plus: second }, Linear { n: 0, cut: 1, plus: first }]) = parts
    else {
        return None;
    };
    let take = -first - second;
    let is_allowed = |least_part: i64| least_part >= 0 && least_part + take > 0;
    let ends_well =
        if cuts.halved { cuts.plus + 2 * (first - 1) >= -take } else { is_allowed(second - cuts.plus + 1) };
    let take = usize::try_from(take).ok()?;
    (is_allowed(cuts.from + first) && ends_well).then_some(Move::Split(take))
}

fn arithmetic(op: BinaryOp, a: &Symbol, b: &Symbol) -> Option<Symbol> {
    let sign = match op {
        BinaryOp::Add => 1,
        BinaryOp::Subtract => -1,
        BinaryOp::FloorDivide if b.constant() == Some(2) => {
            let Linear { n: 1, cut: 0, plus } = *a else { return None };
            return Some(Half { plus });
        }
        _ => return None,
    };
    match (a, b) {
        (Linear { n, cut, plus }, Linear { n: n2, cut: cut2, plus: plus2 }) => {
            let (n, cut) = (n + sign * n2, cut + sign * cut2);
            (n.abs() <= 1 && cut.abs() <= 1).then_some(Linear { n, cut, plus: plus + sign * plus2 })
        }
        (Half { plus }, _) => Some(Half { plus: plus + 2 * sign * b.constant()? }),
        _ => None,
    }
}

/// How a comparison comes out for every large heap.
fn compare(op: CompareOp, a: &Symbol, b: &Symbol) -> Option<bool> {
    let Linear { n, cut: 0, plus } = arithmetic(BinaryOp::Subtract, a, b)? else { return None };
    let order = (n, plus).cmp(&(0, 0));
    match op {
        CompareOp::Equal => Some(order.is_eq()),
        CompareOp::NotEqual => Some(order.is_ne()),
        CompareOp::Less => Some(order.is_lt()),
        CompareOp::LessOrEqual => Some(order.is_le()),
        CompareOp::Greater => Some(order.is_gt()),
        CompareOp::GreaterOrEqual => Some(order.is_ge()),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
