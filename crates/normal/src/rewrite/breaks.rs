//! A loop that breaks before it yields, as a `while` loop that tests for that in advance, so that it can be counted.
//! Any helper that the tests call is spelled out.
//!
//! ```text
//! while True:            while not x - d < 0:
//!     x -= d                 x -= d
//!     if x < 0: break        yield x
//!     yield x            x -= d
//! ```

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Target, Variable,
};

use super::Rewriter;
use super::fusion::turn_of;
use super::jumps::Jump;
use super::progressions::{Preamble, Progression};
use super::substitution::Values;
use crate::effects::Effects;
use crate::tree::{At, Block, integer, is_starred};

/// A shorter loop is unrolled, breaks and all.
const SHORTEST_COUNTED: i64 = 16;

impl Rewriter<'_, '_> {
    /// Counts `original`, which is a `for` or a `while` loop.
    pub(super) fn count_to_break(&mut self, original: &Stmt) -> Option<Block> {
        let at = At(original.span);
        match &original.kind {
            StmtKind::While { test, body, otherwise } if otherwise.is_empty() => {
                self.test_in_advance(at, test, body, original)
            }
            StmtKind::For { target, items, body, otherwise }
                if otherwise.is_empty() && Jump::Break.leaves(body) =>
            {
                let making = Effects::of(self.scopes, items);
                if !making.writes.is_empty() || !self.effects_of_turn(target, body).commutes_with(&making) {
                    return None;
                }
                let (turn, mut preamble) = (self.scopes.temporary("turn"), Preamble::default());
                let Progression { length, item } = self.progression(items, &at.read(turn), &mut preamble)?;
                let test = match length {
                    Some(length) if integer(&length).is_some_and(|n| n < SHORTEST_COUNTED) => return None,
                    Some(length) => {
                        let length = self.scopes.hoist("length", length, &mut preamble.setup);
                        at.compare(at.read(turn), CompareOp::Less, length)
                    }
                    None => at.constant(true.into()),
                };
                let next = at.assign(turn, at.add(at.read(turn), at.int(1)));
                let body = turn_of(target, item, &[&[next], &body[..]].concat());
                let counted = self.test_in_advance(at, &test, &body, original)?;
                preamble.setup.push(at.assign(turn, at.int(0)));
                Some(preamble.before(at, counted, vec![original.clone()]))
            }
            _ => None,
        }
    }

    fn test_in_advance(&mut self, at: At, test: &Expr, body: &[Stmt], original: &Stmt) -> Option<Block> {
        let breaks = |statement: &Stmt| Jump::Break.leaves(std::slice::from_ref(statement));
        let (head, rest) = body.split_at(body.iter().rposition(breaks).map_or(0, |last| last + 1));
        let (mut values, mut goes_on) = (Values::new(), self.substituted(test, &Values::new())?);
        let (mut turn, mut last_turn, mut updated) = (Block::new(), Block::new(), Vec::new());
        for (place, statement) in head.iter().enumerate() {
            if let Some((passes, passed)) = passing(statement) {
                if !passed.is_empty() && place + 1 < head.len() {
                    return None;
                }
                goes_on = at.and(goes_on, self.substituted(&passes, &values)?);
                turn.extend_from_slice(passed);
                last_turn.push(at.branch(at.not(passes), vec![at.statement(StmtKind::Break)], Vec::new()));
                continue;
            }
            if let StmtKind::Update { target: Target::Variable(variable), .. } = statement.kind {
                if values.contains_key(&variable) || head[..place].iter().any(breaks) {
                    return None;
                }
                updated.push(at.read(variable));
            }
            let assigned = assignments(statement)?.into_iter();
            let assigned =
                assigned.map(|(variable, value)| Some((variable, self.substituted(&value, &values)?)));
            values.extend(assigned.collect::<Option<Vec<_>>>()?);
            turn.push(statement.clone());
            last_turn.push(statement.clone());
        }
        let turn = self.without(Jump::Continue, &[&turn, rest].concat())?;
        let mut counted = self.count_turns(at, &goes_on, &turn, &Vec::new())?;
        // The turn that breaks assigns its variables too. Its last test is known to fail.
        last_turn.pop();
        if !last_turn.is_empty() {
            counted.push(at.branch(test.clone(), self.without(Jump::Break, &last_turn)?, Vec::new()));
        }

        // `x += y` need not be `x = x + y` for a list.
        let Some(guard) = updated.into_iter().map(|old| at.is_integer(old)).reduce(|a, b| at.and(a, b))
        else {
            return Some(counted);
        };
        self.grow(Effects::of_block(self.scopes, body).size)?;
        Some(vec![at.branch(
            test.clone(),
            vec![at.branch(guard, counted, vec![original.clone()])],
            Vec::new(),
        )])
    }
}

/// For an `if` of which one arm is just `break`: the test that a turn gets past it, and the other arm.
fn passing(statement: &Stmt) -> Option<(Expr, &[Stmt])> {
    let StmtKind::If { test, then, otherwise } = &statement.kind else { return None };
    match (&then[..], &otherwise[..]) {
        ([Stmt { kind: StmtKind::Break, .. }], passed) => Some((At(test.span).not(test.clone()), passed)),
        (passed, [Stmt { kind: StmtKind::Break, .. }]) => Some((test.clone(), passed)),
        _ => None,
    }
}

/// What `statement` gives each variable, if that is all that it does.
fn assignments(statement: &Stmt) -> Option<Vec<(Variable, Expr)>> {
    let pair = |(target, value): (&Target, &Expr)| match target {
        &Target::Variable(variable) if !is_starred(value) => Some((variable, value.clone())),
        _ => None,
    };
    let at = At(statement.span);
    match &statement.kind {
        &StmtKind::Update {
            target: Target::Variable(variable),
            op: op @ (BinaryOp::Add | BinaryOp::Subtract),
            ref value,
        } => Some(vec![(
            variable,
            at.expr(ExprKind::Binary(op, at.read(variable).into(), value.clone().into())),
        )]),
        StmtKind::Assign { targets, value } => match (&targets[..], &value.kind) {
            ([Target::Unpack { targets, star: None }], ExprKind::Display(Collection::Tuple, values))
                if targets.len() == values.len() =>
            {
                targets.iter().zip(values).map(pair).collect()
            }
            ([target], _) => Some(vec![pair((target, value))?]),
            _ => None,
        },
        _ => None,
    }
}
