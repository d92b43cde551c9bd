//! Reads the test of a loop as *margins*: numbers that change evenly, and end the loop when one is negative.

use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp, Expr, ExprKind, UnaryOp, Variable};

use super::Rewriter;
use crate::effects::Effects;
use crate::tree::{At, Block, integer, is_starred};

/// A number that changes evenly from turn to turn.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) first: Expr,
    pub(super) slope: Expr,
}

/// A loop that is being counted.
pub(super) struct Counting {
    pub(super) at: At,
    pub(super) body: Effects,
    /// The variables that step, each with its step.
    pub(super) steps: Vec<(Variable, Expr)>,
    pub(super) margins: Vec<Line>,
    pub(super) setup: Block,
    /// The variables that must hold integers, and what else must then be true.
    pub(super) integers: Vec<Variable>,
    pub(super) guards: Vec<Expr>,
}

impl Counting {
    pub(super) fn new(at: At, body: Effects) -> Self {
        let (steps, margins, setup, integers, guards) = Default::default();
        Self { at, body, steps, margins, setup, integers, guards }
    }
}

impl Rewriter<'_, '_> {
    pub(super) fn is_invariant(&self, expr: &Expr, counting: &Counting) -> bool {
        let effects = Effects::of(self.scopes, expr);
        effects.writes.is_empty() && effects.commutes_with(&counting.body)
    }

    /// An integer constant, or a variable that is tested to hold an integer, with the value of `expr`.
    pub(super) fn invariant(&mut self, expr: &Expr, counting: &mut Counting) -> Option<Expr> {
        let atom = self.scopes.hoist("amount", expr.clone(), &mut counting.setup);
        match atom.kind {
            ExprKind::Variable(variable) if counting.integers.contains(&variable) => {}
            ExprKind::Variable(variable) => counting.integers.push(variable),
            _ if integer(&atom).is_some() => {}
            _ => return None,
        }
        Some(atom)
    }

    /// Finds margins such that `test` `holds`, or else fails, just when none of them is negative. It is known to do
    /// so at the first turn.
    pub(super) fn margins(&mut self, test: &Expr, holds: bool, counting: &mut Counting) -> Option<()> {
        match (&test.kind, holds) {
            (ExprKind::And(a, b), true) | (ExprKind::Or(a, b), false) => {
                [a, b].into_iter().try_for_each(|part| self.margins(part, holds, counting))
            }
            (ExprKind::Not(negated), _) => self.margins(negated, !holds, counting),
            _ if self.is_invariant(test, counting) => Some(()),
            (ExprKind::Compare(first, rest), _) if holds || rest.len() == 1 => {
                let lefts = [&**first].into_iter().chain(rest.iter().map(|(_, next)| next));
                lefts
                    .zip(rest)
                    .try_for_each(|(left, (op, right))| self.compared(left, *op, right, holds, counting))
            }
            (_, true) => self.until_equal(test, &counting.at.int(0), counting),
            _ => None,
        }
    }

    fn compared(
        &mut self,
        a: &Expr,
        op: CompareOp,
        b: &Expr,
        holds: bool,
        counting: &mut Counting,
    ) -> Option<()> {
        use CompareOp::*;
        match (op, holds) {
            (Less, true) | (GreaterOrEqual, false) => self.below(a, b, 1, counting),
            (LessOrEqual, true) | (Greater, false) => self.below(a, b, 0, counting),
            (Greater, true) | (LessOrEqual, false) => self.below(b, a, 1, counting),
            (GreaterOrEqual, true) | (Less, false) => self.below(b, a, 0, counting),
            (NotEqual, true) | (Equal, false) => self.until_equal(a, b, counting),
            (In, true) | (NotIn, false) => {
                let (start, stop) = match self.arguments_of(b, "range")? {
                    [stop] => (&counting.at.int(0), stop),
                    [start, stop] => (start, stop),
                    _ => return None,
                };
                self.below(start, a, 0, counting)?;
                self.below(a, stop, 1, counting)
            }
            _ => None,
        }
    }

    /// The margins of `low + gap <= high`.
    fn below(&mut self, low: &Expr, high: &Expr, gap: i64, counting: &mut Counting) -> Option<()> {
        if let Some(lows) = self.candidates(low, "max", counting) {
            return lows.iter().try_for_each(|low| self.below(low, high, gap, counting));
        }
        if let Some(highs) = self.candidates(high, "min", counting) {
            return highs.iter().try_for_each(|high| self.below(low, high, gap, counting));
        }
        let (at, low, high) = (counting.at, self.line(low, counting)?, self.line(high, counting)?);
        let first = at.subtract(at.subtract(high.first, low.first), at.int(gap));
        counting.margins.push(Line { first, slope: at.subtract(high.slope, low.slope) });
        Some(())
    }

    /// The margin of `a != b`, where they come nearer by one in each turn, as a guard must show.
    fn until_equal(&mut self, a: &Expr, b: &Expr, counting: &mut Counting) -> Option<()> {
        let (at, a, b) = (counting.at, self.line(a, counting)?, self.line(b, counting)?);
        let distance = match integer(&at.subtract(a.slope, b.slope))? {
            -1 => at.subtract(a.first, b.first),
            1 => at.subtract(b.first, a.first),
            _ => return None,
        };
        counting.guards.push(at.compare(distance.clone(), CompareOp::Greater, at.int(0)));
        counting.margins.push(Line { first: at.subtract(distance, at.int(1)), slope: at.int(-1) });
        Some(())
    }

    /// The numbers among which `expr` chooses, if it is a call of `min` or `max`, as `name` says, that changes.
    fn candidates<'e>(&self, expr: &'e Expr, name: &str, counting: &Counting) -> Option<&'e [Expr]> {
        match self.arguments_of(expr, name).filter(|_| !self.is_invariant(expr, counting))? {
            [Expr { kind: ExprKind::Display(Collection::Tuple | Collection::List, all), .. }] => {
                (!all.iter().any(is_starred)).then_some(all)
            }
            [_] => None,
            all => Some(all),
        }
    }

    /// The arguments of `expr`, if it is a plain call of the built-in `name`.
    fn arguments_of<'e>(&self, expr: &'e Expr, name: &str) -> Option<&'e [Expr]> {
        let ExprKind::Call { callee, arguments, keywords } = &expr.kind else { return None };
        let is_plain = keywords.is_empty() && !arguments.iter().any(is_starred);
        (is_plain && self.scopes.builtin(callee) == Some(name)).then_some(arguments)
    }

    fn line(&mut self, expr: &Expr, counting: &mut Counting) -> Option<Line> {
        let at = counting.at;
        if self.is_invariant(expr, counting) {
            return Some(Line { first: self.invariant(expr, counting)?, slope: at.int(0) });
        }
        match &expr.kind {
            ExprKind::Variable(variable) => {
                let (_, step) = counting.steps.iter().find(|(stepped, _)| stepped == variable)?;
                Some(Line { first: expr.clone(), slope: step.clone() })
            }
            ExprKind::Unary(UnaryOp::Minus, a) => {
                let a = self.line(a, counting)?;
                Some(Line { first: at.negate(a.first), slope: at.negate(a.slope) })
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.line(a, counting)?, self.line(b, counting)?);
                let scaled = |line: Line, by: Expr| Line {
                    first: at.multiply(line.first, by.clone()),
                    slope: at.multiply(line.slope, by),
                };
                Some(match op {
                    BinaryOp::Add => {
                        Line { first: at.add(a.first, b.first), slope: at.add(a.slope, b.slope) }
                    }
                    BinaryOp::Subtract => {
                        Line { first: at.subtract(a.first, b.first), slope: at.subtract(a.slope, b.slope) }
                    }
                    BinaryOp::Multiply if integer(&a.slope) == Some(0) => scaled(b, a.first),
                    BinaryOp::Multiply if integer(&b.slope) == Some(0) => scaled(a, b.first),
                    _ => return None,
                })
            }
            _ => None,
        }
    }
}
