//! The producer of each kind of iterable.

use std::rc::Rc;

use grundy_interpreter::Object;
use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp, Expr, ExprKind, FunctionId, StmtKind};

use super::fusion::replace_yields;
use super::{DEEPEST_PRODUCER, Order, Rewriter};
use crate::effects::Effects;
use crate::tree::{At, Block, integer, is_atom, is_starred, operands};

/// The most loops that one `product` becomes.
const MOST_POOLS: usize = 6;

impl Rewriter<'_, '_> {
    /// A block that yields `items`, unless there is no better one than `yield from items`.
    pub(super) fn producer(&mut self, items: &Expr, order: Order) -> Option<Block> {
        if self.depth == DEEPEST_PRODUCER {
            return None;
        }
        self.depth += 1;
        let producer = self.producer_within(items, order);
        self.depth -= 1;
        producer
    }

    fn producer_within(&mut self, items: &Expr, order: Order) -> Option<Block> {
        let (at, effects) = (At(items.span), Effects::of(self.scopes, items));
        if !effects.mutated.is_empty() {
            return None;
        }
        if let Some(parts) = self.parts(items, order) {
            return Some(parts.into_iter().flat_map(|part| self.items(part, order)).collect());
        }
        match &items.kind {
            ExprKind::If { test, then, otherwise } => Some(vec![at.branch(
                Expr::clone(test),
                self.items(then, order),
                self.items(otherwise, order),
            )]),
            ExprKind::Comprehension { into, body, over }
                if into.is_none_or(|kind| self.may_drop(kind, order)) =>
            {
                self.comprehension(*body, over, order)
            }
            ExprKind::Constant(Object::Tuple(all)) if order == Order::Any => {
                Some(all.iter().map(|item| at.yields(at.constant(item.clone()))).collect())
            }
            // A loop over a display is as plain as can be.
            ExprKind::Display(kind, all)
                if self.may_drop(*kind, order) && (order == Order::Any || all.iter().any(is_starred)) =>
            {
                let each = |item: &Expr| match &item.kind {
                    ExprKind::Starred(items) => self.items(items, order),
                    _ => vec![At(item.span).yields(item.clone())],
                };
                Some(all.iter().flat_map(each).collect())
            }
            // The rest evaluate their operands in another order, or not just once.
            _ if !effects.writes.is_empty() => None,
            ExprKind::Binary(BinaryOp::Subtract, set, others) => {
                self.producer_of_difference(set, others, order)
            }
            ExprKind::Binary(BinaryOp::Multiply, a, b) if order == Order::Any => {
                let (items, times) = if self.kind(a).is_some() { (a, b) } else { (b, a) };
                self.kind(items)?;
                let is_any = at.compare(Expr::clone(times), CompareOp::Greater, at.int(0));
                Some(vec![at.branch(is_any, self.items(items, order), Vec::new())])
            }
            ExprKind::Call { callee, arguments, keywords } => match self.scopes.builtin(callee) {
                Some(name) => self.builtin(items, name, arguments, keywords, order),
                None => self.inline(at, callee, arguments, keywords, order),
            },
            _ => None,
        }
    }

    /// Whether the items of such a container are as good as the container.
    pub(super) fn may_drop(&self, kind: Collection, order: Order) -> bool {
        match kind {
            Collection::List | Collection::Tuple => true,
            Collection::Set => order == Order::Any && !self.findings.moves_hold_bools,
            Collection::Dict => false,
        }
    }

    /// The container that `expr` evidently makes.
    pub(super) fn kind(&self, expr: &Expr) -> Option<Collection> {
        match &expr.kind {
            ExprKind::Display(kind, _) => Some(*kind),
            ExprKind::Constant(Object::Tuple(_)) => Some(Collection::Tuple),
            ExprKind::Dict(_) => Some(Collection::Dict),
            ExprKind::Comprehension { into, .. } => *into,
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Multiply, a, b) => {
                self.kind(a).or_else(|| self.kind(b))
            }
            ExprKind::Call { callee, .. } => match self.scopes.builtin(callee)? {
                "list" | "sorted" => Some(Collection::List),
                "tuple" => Some(Collection::Tuple),
                "set" | "frozenset" => Some(Collection::Set),
                "dict" => Some(Collection::Dict),
                _ => None,
            },
            _ => None,
        }
    }

    /// The iterables whose items, one after another, stand for those of `items`.
    pub(super) fn parts<'e>(&self, items: &'e Expr, order: Order) -> Option<Vec<&'e Expr>> {
        let may_drop_sets = self.may_drop(Collection::Set, order);
        let has_no_writes = || Effects::of(self.scopes, items).writes.is_empty();
        match &items.kind {
            ExprKind::Binary(op, a, b) => {
                let is_plain = !self.findings.has_odd_containers || self.kind(a).or(self.kind(b)).is_some();
                let joins = *op == BinaryOp::Add || *op == BinaryOp::Or && may_drop_sets;
                (is_plain && joins).then(|| operands(items))
            }
            ExprKind::Slice { of, bounds } if order == Order::Any => match &**bounds {
                [None, None, Some(step)] if integer(step) == Some(-1) => Some(vec![of]),
                _ => None,
            },
            ExprKind::Call { callee, arguments, keywords } if !arguments.iter().any(is_starred) => {
                let all = arguments.iter().collect();
                match (self.scopes.builtin(callee), &callee.kind) {
                    (Some("sorted"), _) if order == Order::Any && has_no_writes() => Some(all),
                    (Some("heapq.merge"), _) if order == Order::Any && has_no_writes() => Some(all),
                    _ if !keywords.is_empty() => None,
                    (Some("list" | "tuple" | "iter"), _) if arguments.len() <= 1 => Some(all),
                    (Some("set" | "frozenset"), _) if may_drop_sets => Some(all),
                    (Some("dict.fromkeys"), _) if may_drop_sets && arguments.len() == 1 => Some(all),
                    (Some("reversed"), _) if order == Order::Any => Some(all),
                    (Some("itertools.chain"), _) if has_no_writes() => Some(all),
                    (None, ExprKind::Attribute(of, name))
                        if &**name == "keys" && self.findings.members(name).is_empty() =>
                    {
                        Some(vec![of])
                    }
                    (None, ExprKind::Attribute(of, name))
                        if &**name == "union" && may_drop_sets && has_no_writes() =>
                    {
                        Some([&**of].into_iter().chain(arguments).collect())
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn comprehension(&mut self, id: FunctionId, over: &Expr, order: Order) -> Option<Block> {
        let mut body = self.scopes.copy(id).function.body;
        let StmtKind::For { items, .. } = &mut body.first_mut()?.kind else { return None };
        *items = over.clone();
        Some(self.body(body, order))
    }

    fn builtin(
        &mut self,
        call: &Expr,
        name: &str,
        arguments: &[Expr],
        keywords: &[(Option<Rc<str>>, Expr)],
        order: Order,
    ) -> Option<Block> {
        let at = At(call.span);
        let loops = match (name, arguments, keywords) {
            ("itertools.chain", [Expr { kind: ExprKind::Starred(all), .. }], []) => {
                return Some(self.flatten(all, order));
            }
            _ if arguments.iter().any(is_starred) => return None,
            ("itertools.chain.from_iterable", [all], []) => return Some(self.flatten(all, order)),
            (
                "sum",
                [all, Expr { kind: ExprKind::Display(Collection::List | Collection::Tuple, none), .. }],
                [],
            ) if none.is_empty() => {
                return Some(self.flatten(all, order));
            }
            ("itertools.product", pools, []) => self.product(at, pools, 1)?,
            ("itertools.product", pools, [(Some(_), times)]) => {
                self.product(at, pools, integer(times)?.try_into().ok()?)?
            }
            ("map", [function, items], []) => self.map(at, function, items.clone(), None)?,
            ("map", [function, columns @ ..], []) => {
                self.map(at, function, at.call_builtin("zip", columns.to_vec()), Some(columns.len()))?
            }
            ("itertools.starmap", [function, rows], []) => self.starmap(at, function, rows)?,
            ("filter", [function, items], []) => self.filter(at, function, items, true)?,
            ("itertools.filterfalse", [function, items], []) => self.filter(at, function, items, false)?,
            ("itertools.takewhile", [function, items], []) => self.take_while(at, function, items)?,
            ("range", ..) if order == Order::Any => {
                let number = self.scopes.temporary("number");
                return Some(vec![at.for_each(number, call.clone(), vec![at.yields(at.read(number))])]);
            }
            ("zip" | "enumerate" | "reversed", ..) => return self.count_items(call),
            _ => return None,
        };
        Some(self.block(loops, order))
    }

    /// Yields the items of each item of `all`.
    fn flatten(&mut self, all: &Expr, order: Order) -> Block {
        if let ExprKind::Display(Collection::List | Collection::Tuple, parts) = &all.kind
            && !parts.iter().any(is_starred)
        {
            return parts.iter().flat_map(|part| self.items(part, order)).collect();
        }
        let outer = self.items(all, Order::Kept);
        replace_yields(outer, &mut |given| match given.kind {
            ExprKind::Yield(Some(items)) => self.items(&items, order),
            ExprKind::YieldFrom(all) => {
                let (at, part) = (At(given.span), self.scopes.temporary("part"));
                vec![at.for_each(part, *all, vec![at.yields_from(at.read(part))])]
            }
            _ => unreachable!("a tame hook has no bare yield"),
        })
    }

    fn product(&mut self, at: At, pools: &[Expr], times: usize) -> Option<Block> {
        let count = pools.len().checked_mul(times).filter(|count| (1..=MOST_POOLS).contains(count))?;
        let mut block = Vec::new();
        let pools: Vec<Expr> = pools.iter().map(|pool| self.pool(pool, &mut block)).collect();
        let variables: Vec<_> = (0..count).map(|_| self.scopes.temporary("factor")).collect();
        let row = variables.iter().map(|&variable| at.read(variable)).collect();
        let mut loops = at.yields(at.expr(ExprKind::Display(Collection::Tuple, row)));
        for (place, &variable) in variables.iter().enumerate().rev() {
            let pool = &pools[place % pools.len()];
            loops = At(pool.span).for_each(variable, pool.clone(), vec![loops]);
        }
        block.push(loops);
        Some(block)
    }

    /// The same items, in a form that is cheap to go over many times.
    fn pool(&mut self, items: &Expr, setup: &mut Block) -> Expr {
        let at = At(items.span);
        match &items.kind {
            ExprKind::Call { callee, arguments, .. }
                if self.scopes.builtin(callee) == Some("range") && !arguments.iter().any(is_starred) =>
            {
                let bounds = arguments.iter().map(|bound| self.scopes.hoist("bound", bound.clone(), setup));
                at.call(Expr::clone(callee), bounds.collect())
            }
            ExprKind::Display(_, all) if all.iter().all(is_atom) => items.clone(),
            _ if is_atom(items) => items.clone(),
            _ => self.scopes.hoist("pool", at.call_builtin("tuple", vec![items.clone()]), setup),
        }
    }

    /// With a `width`, each item is a row of so many arguments.
    fn map(&mut self, at: At, function: &Expr, items: Expr, width: Option<usize>) -> Option<Block> {
        let item = self.scopes.temporary("item");
        let column =
            |place| at.expr(ExprKind::Item { of: at.read(item).into(), index: at.int(place).into() });
        let arguments = width.map_or(vec![at.read(item)], |width| (0..width as i64).map(column).collect());
        let (mut body, result) = self.apply(function, arguments)?;
        body.push(At(result.span).yields(result));
        Some(vec![at.for_each(item, items, body)])
    }

    fn starmap(&mut self, at: At, function: &Expr, rows: &Expr) -> Option<Block> {
        let row = self.scopes.temporary("row");
        let (mut body, result) =
            self.apply(function, vec![at.expr(ExprKind::Starred(at.read(row).into()))])?;
        body.push(at.yields(result));
        Some(vec![at.for_each(row, rows.clone(), body)])
    }

    fn take_while(&mut self, at: At, function: &Expr, items: &Expr) -> Option<Block> {
        let item = self.scopes.temporary("item");
        let (mut body, test) = self.apply(function, vec![at.read(item)])?;
        body.push(at.branch(at.not(test), vec![at.statement(StmtKind::Break)], Vec::new()));
        body.push(at.yields(at.read(item)));
        Some(vec![at.for_each(item, items.clone(), body)])
    }

    fn filter(&mut self, at: At, function: &Expr, items: &Expr, wanted: bool) -> Option<Block> {
        let item = self.scopes.temporary("item");
        let (mut body, test) = match function.kind {
            ExprKind::Constant(Object::None) => (Vec::new(), at.read(item)),
            _ if self.scopes.nested(function).is_some()
                || !matches!(self.scopes.value(function)?, Object::None) =>
            {
                self.apply(function, vec![at.read(item)])?
            }
            _ => return None,
        };
        let test = if wanted { test } else { at.not(test) };
        body.push(at.branch(test, vec![at.yields(at.read(item))], Vec::new()));
        Some(vec![at.for_each(item, items.clone(), body)])
    }
}
