//! A `while` loop whose variables step evenly towards linear bounds, as a loop over a range.
//!
//! ```text
//! while x >= 0:          if x >= 0:
//!     yield x                if x and d are integers, and -d < 0:
//!     x -= d                     first = x
//!                                for turn in range(x // d + 1):
//!                                    x = first + turn * -d
//!                                    yield x
//!                                    x -= d
//!                            else: the loop as it was
//! ```

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Target, UnaryOp, Variable,
};

use super::Rewriter;
use super::jumps::Jump;
use crate::effects::Effects;
use crate::tree::{At, Block, integer, is_starred, is_variable};

/// The formula for the last turn doubles with each bound. A board has four.
const MOST_MARGINS: usize = 6;

/// A number that changes evenly from turn to turn.
#[derive(Clone)]
struct Line {
    first: Expr,
    slope: Expr,
}

/// A loop that is being counted.
struct Counting {
    at: At,
    body: Effects,
    /// The variables that step, each with its step.
    steps: Vec<(Variable, Expr)>,
    setup: Block,
    /// The variables that must hold integers.
    integers: Vec<Variable>,
}

impl Rewriter<'_, '_> {
    pub(super) fn count_turns(
        &mut self,
        at: At,
        test: &Expr,
        body: &Block,
        otherwise: &Block,
    ) -> Option<Block> {
        let has_jumps = [Jump::Break, Jump::Continue, Jump::Return].iter().any(|jump| jump.leaves(body));
        if has_jumps || !Effects::of(self.scopes, test).writes.is_empty() {
            return None;
        }
        let effects = Effects::of_block(self.scopes, body);
        let mut counting =
            Counting { at, body: effects, steps: Vec::new(), setup: Vec::new(), integers: Vec::new() };
        for (variable, op, amount) in body.iter().flat_map(steps) {
            if counting.body.writes[&variable] == 1 && self.is_invariant(amount, &counting) {
                let amount = self.invariant(amount, &mut counting)?;
                counting.steps.push((variable, if op == BinaryOp::Add { amount } else { at.negate(amount) }));
            }
        }
        let mut margins = Vec::new();
        self.margins(test, &mut counting, &mut margins)?;
        margins.retain(|margin| integer(&margin.slope).is_none_or(|slope| slope < 0));
        if margins.len() > MOST_MARGINS {
            return None;
        }
        let (is_bounded, last_turn) = last_turn(at, &margins)?;
        self.grow(counting.body.size + Effects::of(self.scopes, &last_turn).size)?;

        let Counting { steps, mut setup, mut integers, .. } = counting;
        let (turn, mut counted, mut turn_body) = (self.scopes.temporary("turn"), Vec::new(), Vec::new());
        for (variable, step) in steps {
            let first = self.scopes.temporary("first");
            counted.push(at.assign(first, at.read(variable)));
            turn_body.push(at.assign(variable, at.stepped(at.read(first), at.read(turn), step)));
            integers.push(variable);
        }
        turn_body.extend_from_slice(body);
        let turns = at.call_builtin("range", vec![at.add(last_turn, at.int(1))]);
        counted.push(At(test.span).for_each(turn, turns, turn_body));

        let guards = integers.into_iter().map(|variable| at.is_integer(at.read(variable))).chain(is_bounded);
        let plain =
            at.statement(StmtKind::While { test: test.clone(), body: body.clone(), otherwise: Vec::new() });
        setup.push(at.branch(guards.reduce(|a, b| at.and(a, b))?, counted, vec![plain]));
        Some([&[at.branch(test.clone(), setup, Vec::new())], &otherwise[..]].concat())
    }

    fn is_invariant(&self, expr: &Expr, counting: &Counting) -> bool {
        let effects = Effects::of(self.scopes, expr);
        effects.writes.is_empty() && effects.commutes_with(&counting.body)
    }

    /// An integer constant, or a variable that is tested to hold an integer, with the value of `expr`.
    fn invariant(&mut self, expr: &Expr, counting: &mut Counting) -> Option<Expr> {
        let atom = self.scopes.hoist("amount", expr.clone(), &mut counting.setup);
        match atom.kind {
            ExprKind::Variable(variable) if counting.integers.contains(&variable) => {}
            ExprKind::Variable(variable) => counting.integers.push(variable),
            _ if integer(&atom).is_some() => {}
            _ => return None,
        }
        Some(atom)
    }

    /// Finds numbers such that `test` holds just when none of them is negative.
    fn margins(&mut self, test: &Expr, counting: &mut Counting, found: &mut Vec<Line>) -> Option<()> {
        let at = counting.at;
        match &test.kind {
            ExprKind::And(a, b) => {
                [a, b].into_iter().try_for_each(|part| self.margins(part, counting, found))
            }
            _ if self.is_invariant(test, counting) => Some(()),
            ExprKind::Compare(first, rest) => {
                let mut left = self.line(first, counting)?;
                for (op, next) in rest {
                    let right = self.line(next, counting)?;
                    let (low, high, gap) = match op {
                        CompareOp::Less => (left, right.clone(), 1),
                        CompareOp::LessOrEqual => (left, right.clone(), 0),
                        CompareOp::Greater => (right.clone(), left, 1),
                        CompareOp::GreaterOrEqual => (right.clone(), left, 0),
                        _ => return None,
                    };
                    let first = at.subtract(at.subtract(high.first, low.first), at.int(gap));
                    found.push(Line { first, slope: at.subtract(high.slope, low.slope) });
                    left = right;
                }
                Some(())
            }
            _ => None,
        }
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

/// The steps `x += d`, `x = x - d` or `x, y = x + d, y - e` that a statement makes.
fn steps(statement: &Stmt) -> Vec<(Variable, BinaryOp, &Expr)> {
    fn step<'a>(target: &Target, value: &'a Expr) -> Option<(Variable, BinaryOp, &'a Expr)> {
        let (&Target::Variable(variable), ExprKind::Binary(op, old, amount)) = (target, &value.kind) else {
            return None;
        };
        is_variable(old, variable).then_some((variable, *op, amount))
    }
    let mut found = match &statement.kind {
        StmtKind::Update { target: Target::Variable(variable), op, value } => vec![(*variable, *op, value)],
        StmtKind::Assign { targets, value } => match (&targets[..], &value.kind) {
            ([Target::Unpack { targets, star: None }], ExprKind::Display(Collection::Tuple, values))
                if !values.iter().any(is_starred) =>
            {
                targets.iter().zip(values).filter_map(|(target, value)| step(target, value)).collect()
            }
            ([target], _) => step(target, value).into_iter().collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    found.retain(|(_, op, _)| matches!(op, BinaryOp::Add | BinaryOp::Subtract));
    found
}

/// A test that some margin falls, unless one surely does; and then the last turn at which none is negative.
fn last_turn(at: At, margins: &[Line]) -> Option<(Option<Expr>, Expr)> {
    let (margin, rest) = margins.split_first()?;
    let falls = integer(&margin.slope)
        .is_none()
        .then(|| at.compare(margin.slope.clone(), CompareOp::Less, at.int(0)));
    let own = at.divide(margin.first.clone(), at.negate(margin.slope.clone()));
    let Some((others_fall, others)) = last_turn(at, rest) else { return Some((falls, own)) };
    let choose = |test: &Option<Expr>, then: Expr, otherwise: Expr| match test.clone() {
        Some(test) => {
            at.expr(ExprKind::If { test: test.into(), then: then.into(), otherwise: otherwise.into() })
        }
        None => then,
    };
    let least = choose(&others_fall, at.call_builtin("min", vec![own.clone(), others.clone()]), own);
    let last = choose(&falls, least, others);
    Some((falls.zip(others_fall).map(|(a, b)| at.expr(ExprKind::Or(a.into(), b.into()))), last))
}
