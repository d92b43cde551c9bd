//! A `while` loop whose variables step evenly towards linear bounds, as a loop over a range.
//!
//! ```text
//! while x >= 0:          if x >= 0:
//!     yield x                if x and d are integers, and -d < 0:
//!     x -= d                     first = x
//!                                turns = x // d + 1
//!                                for turn in range(turns):
//!                                    x = first + turn * -d
//!                                    yield x
//!                                    x -= d
//!                                x = first + turns * -d
//!                            else: the loop as it was
//! ```

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Target, Variable,
};

use super::Rewriter;
use super::jumps::Jump;
use super::margins::{Counting, Line};
use crate::effects::Effects;
use crate::tree::{At, Block, integer, is_starred, is_variable};

/// The formula for the last turn doubles with each bound. A board has four.
const MOST_MARGINS: usize = 6;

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
        let mut counting = Counting::new(at, effects);
        for (variable, op, amount) in body.iter().flat_map(steps) {
            if counting.body.writes[&variable] == 1 && self.is_invariant(amount, &counting) {
                let amount = self.invariant(amount, &mut counting)?;
                counting.steps.push((variable, if op == BinaryOp::Add { amount } else { at.negate(amount) }));
            }
        }
        self.margins(test, true, &mut counting)?;
        let Counting { steps, mut setup, mut integers, mut margins, guards, body: effects, .. } = counting;
        margins.retain(|margin| integer(&margin.slope).is_none_or(|slope| slope < 0));
        if margins.len() > MOST_MARGINS {
            return None;
        }
        let (is_bounded, last_turn) = last_turn(at, &margins)?;
        self.grow(effects.size + Effects::of(self.scopes, &last_turn).size)?;

        let (turn, mut counted, mut turn_body) = (self.scopes.temporary("turn"), Vec::new(), Vec::new());
        let turns = self.scopes.temporary("turns");
        counted.push(at.assign(turns, at.add(last_turn, at.int(1))));
        // A ray skips turns, so what follows the loop must not read what those assigned.
        let mut after = Vec::new();
        for (variable, step) in steps {
            let first = self.scopes.temporary("first");
            counted.push(at.assign(first, at.read(variable)));
            let at_turn = |turn| at.assign(variable, at.stepped(at.read(first), at.read(turn), step.clone()));
            turn_body.push(at_turn(turn));
            after.push(at_turn(turns));
            integers.push(variable);
        }
        turn_body.extend_from_slice(body);
        counted.push(At(test.span).for_each(turn, at.call_builtin("range", vec![at.read(turns)]), turn_body));
        counted.extend(after);

        let are_integers = integers.into_iter().map(|variable| at.is_integer(at.read(variable)));
        let guards = are_integers.chain(guards).chain(is_bounded);
        let plain =
            at.statement(StmtKind::While { test: test.clone(), body: body.clone(), otherwise: Vec::new() });
        setup.push(at.branch(guards.reduce(|a, b| at.and(a, b))?, counted, vec![plain]));
        Some([&[at.branch(test.clone(), setup, Vec::new())], &otherwise[..]].concat())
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
