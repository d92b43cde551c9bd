//! `zip`, `enumerate` and `reversed` over ranges, as one loop that counts turns.

use grundy_interpreter::ir::{Collection, Expr, ExprKind};

use super::Rewriter;
use crate::tree::{At, Block, integer, is_starred};

/// An iterable whose items are a formula of their index.
pub(super) struct Progression {
    /// It may be negative, which means 0. An endless one has none.
    pub(super) length: Option<Expr>,
    pub(super) item: Expr,
}

/// What must be done and be true before the loop.
#[derive(Default)]
pub(super) struct Preamble {
    pub(super) setup: Block,
    guards: Vec<Expr>,
}

impl Preamble {
    /// The setup, and then `counted` if the guards hold, or else `plain`.
    pub(super) fn before(mut self, at: At, counted: Block, plain: Block) -> Block {
        match self.guards.into_iter().reduce(|a, b| at.and(a, b)) {
            Some(guard) => self.setup.push(at.branch(guard, counted, plain)),
            None => self.setup.extend(counted),
        }
        self.setup
    }
}

impl Rewriter<'_, '_> {
    pub(super) fn count_items(&mut self, items: &Expr) -> Option<Block> {
        let (at, turn, mut preamble) = (At(items.span), self.scopes.temporary("turn"), Preamble::default());
        let Progression { length, item } = self.progression(items, &at.read(turn), &mut preamble)?;
        let counted = at.for_each(turn, at.call_builtin("range", vec![length?]), vec![at.yields(item)]);
        Some(preamble.before(at, vec![counted], vec![at.yields_from(items.clone())]))
    }

    /// `index` is an integer that is never a bool.
    pub(super) fn progression(
        &mut self,
        items: &Expr,
        index: &Expr,
        preamble: &mut Preamble,
    ) -> Option<Progression> {
        let ExprKind::Call { callee, arguments, keywords } = &items.kind else { return None };
        let (at, name) = (At(items.span), self.scopes.builtin(callee)?);
        let arguments: Vec<&Expr> = match &keywords[..] {
            _ if arguments.iter().any(is_starred) => return None,
            [] => arguments.iter().collect(),
            [(Some(keyword), start)] if (name, &**keyword) == ("enumerate", "start") => {
                arguments.iter().chain([start]).collect()
            }
            _ => return None,
        };
        let (zero, one) = (at.int(0), at.int(1));
        match (name, &arguments[..]) {
            ("range", [stop]) => Some(self.range(at, [&zero, stop, &one], index, preamble)),
            ("range", [start, stop]) => Some(self.range(at, [start, stop, &one], index, preamble)),
            ("range", [start, stop, step]) => Some(self.range(at, [start, stop, step], index, preamble)),
            ("list" | "tuple" | "iter", [items]) => self.progression(items, index, preamble),
            ("reversed", [items]) => {
                let last = self.scopes.temporary("last");
                let forward =
                    self.progression(items, &at.subtract(at.read(last), index.clone()), preamble)?;
                preamble.setup.push(at.assign(last, at.subtract(forward.length.clone()?, one)));
                Some(forward)
            }
            ("itertools.repeat", [item, times @ ..]) => {
                let item = self.scopes.hoist("same", Expr::clone(item), &mut preamble.setup);
                Some(Progression { length: times.first().map(|&times| times.clone()), item })
            }
            ("itertools.count", given) => {
                // Floats would gather errors of rounding.
                let start = self.exact_integer(given.first().unwrap_or(&&zero), preamble);
                let step = self.exact_integer(given.get(1).unwrap_or(&&one), preamble);
                Some(Progression { length: None, item: at.stepped(start, index.clone(), step) })
            }
            ("enumerate", [items, start @ ..]) => {
                let Progression { length, item } = self.progression(items, index, preamble)?;
                let start = self.scopes.hoist(
                    "start",
                    Expr::clone(start.first().unwrap_or(&&zero)),
                    &mut preamble.setup,
                );
                let row = vec![at.add(start, index.clone()), item];
                Some(Progression { length, item: at.expr(ExprKind::Display(Collection::Tuple, row)) })
            }
            ("zip", columns) if !columns.is_empty() => {
                let (mut lengths, mut row) = (Vec::new(), Vec::new());
                for column in columns {
                    let Progression { length, item } = self.progression(column, index, preamble)?;
                    lengths.extend(length);
                    row.push(item);
                }
                let length = lengths.into_iter().reduce(|a, b| at.call_builtin("min", vec![a, b]));
                Some(Progression { length, item: at.expr(ExprKind::Display(Collection::Tuple, row)) })
            }
            _ => None,
        }
    }

    fn range(&mut self, at: At, bounds: [&Expr; 3], index: &Expr, preamble: &mut Preamble) -> Progression {
        let [start, stop, step] =
            bounds.map(|bound| self.scopes.hoist("bound", bound.clone(), &mut preamble.setup));
        let steps = |from: &Expr, to: &Expr, stride: i64| {
            at.divide(at.add(at.subtract(to.clone(), from.clone()), at.int(stride - 1)), at.int(stride))
        };
        let length = match integer(&step) {
            Some(stride @ 1..) => steps(&start, &stop, stride),
            Some(stride) if stride < 0 && stride != i64::MIN => steps(&stop, &start, -stride),
            _ => at
                .call_builtin("len", vec![at.call_builtin("range", vec![start.clone(), stop, step.clone()])]),
        };
        Progression { length: Some(length), item: at.stepped(start, index.clone(), step) }
    }

    fn exact_integer(&mut self, number: &Expr, preamble: &mut Preamble) -> Expr {
        let number = self.scopes.hoist("number", number.clone(), &mut preamble.setup);
        if integer(&number).is_none() {
            preamble.guards.push(At(number.span).is_integer(number.clone()));
        }
        number
    }
}
