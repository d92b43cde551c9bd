//! A variable that only gathers items until they are returned is not needed: each item is yielded at once.

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Target, Variable,
};

use super::emptiness::Flag;
use super::jumps::is_loop;
use super::sequels::Sequel;
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::scopes::Open;
use crate::tree::{At, Block, assignment, is_atom, is_starred, is_variable, parts_mut, statements};

impl Rewriter<'_, '_> {
    pub(super) fn dissolve_accumulators(&mut self, open: &mut Open, order: Order) {
        if open.function.is_generator {
            if order == Order::Kept {
                return;
            }
            // At its end, `yield from` is as good as `return`.
            if let Some(last) = open.function.body.last_mut()
                && let StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(items), .. }) = &last.kind
                && matches!(items.kind, ExprKind::Variable(_))
            {
                last.kind = StmtKind::Return(Some(Expr::clone(items)));
            }
        }
        for variable in open.locals().collect::<Vec<_>>() {
            let body = &open.function.body;
            let dissolved = self.dissolve(variable, None, None, body, order).or_else(|| {
                let flag = Flag::new(self.scopes, variable);
                self.dissolve(variable, Some(flag), None, &flag.asked_in(self.scopes, body)?, order)
            });
            let dissolved = dissolved.or_else(|| {
                let (sequel, body) = (order == Order::Any).then(|| self.sequel_at_end(variable, body))??;
                self.dissolve(variable, None, Some(sequel), &body, order)
            });
            if let Some(body) = dissolved {
                open.function.body = body;
                // The items of two would be mixed.
                if order == Order::Kept {
                    return;
                }
            }
        }
    }

    /// Whether `items` evidently has none.
    pub(super) fn is_empty(&self, items: &Expr) -> bool {
        match &items.kind {
            ExprKind::Display(_, all) => all.is_empty(),
            ExprKind::Dict(entries) => entries.is_empty(),
            ExprKind::Constant(constant) => !constant.truth(),
            ExprKind::Call { arguments, keywords, .. } => {
                let is_container = self.kind(items).is_some() || self.is_unbounded_deque(items);
                arguments.is_empty() && keywords.is_empty() && is_container
            }
            _ => false,
        }
    }

    fn dissolve(
        &self,
        variable: Variable,
        flag: Option<Flag>,
        sequel: Option<Sequel>,
        body: &Block,
        order: Order,
    ) -> Option<Block> {
        let starts =
            statements(body).into_iter().filter_map(assignment).filter(|(name, _)| *name == variable);
        // An iterator is true even when it has no item.
        if flag.is_some() && starts.clone().any(|(_, value)| self.kind(value).is_none()) {
            return None;
        }
        let starts = starts.filter(|(_, value)| !Effects::of(self.scopes, value).mentions(variable));
        let mut containers = starts.map(|(_, value)| self.container(value));
        let container = containers.next()??;
        let accumulator = Accumulator { rewriter: self, variable, container, flag, sequel, order };
        let mut is_fed = false;
        let body = accumulator.block(body, &mut is_fed)?;
        let is_alike = containers.all(|other| other == Some(container));
        (is_alike && !is_fed && !Effects::of_block(self.scopes, &body).mentions(variable)).then_some(body)
    }

    /// What `first` makes, unless that may lose items that it is given, as a `Counter` or a bounded deque does.
    fn container(&self, first: &Expr) -> Option<Container> {
        match (&first.kind, self.kind(first)) {
            (_, Some(Collection::Dict)) => Some(Container::Dictionary),
            _ if self.is_unbounded_deque(first) => Some(Container::Plain),
            (_, kind) => (kind.is_some() || !self.findings.has_odd_containers).then_some(Container::Plain),
        }
    }

    pub(super) fn is_unbounded_deque(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call { callee, arguments, keywords }
            if self.scopes.builtin(callee) == Some("collections.deque")
                && keywords.is_empty()
                && matches!(&arguments[..], [] | [_])
                && !arguments.iter().any(is_starred))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    /// A list, a tuple, a set or a deque.
    Plain,
    /// Its items are its keys.
    Dictionary,
}

struct Accumulator<'r, 's, 'a> {
    rewriter: &'r Rewriter<'s, 'a>,
    variable: Variable,
    container: Container,
    flag: Option<Flag>,
    sequel: Option<Sequel>,
    order: Order,
}

impl Accumulator<'_, '_, '_> {
    /// Replaces the uses that it knows. `is_fed` says whether items may have been yielded on the way here,
    /// after which the variable must be returned. It is false where control cannot get.
    fn block(&self, block: &[Stmt], is_fed: &mut bool) -> Option<Block> {
        let mut done = Vec::new();
        for statement in block {
            let at = At(statement.span);
            if let Some(yields) = self.feed(statement) {
                *is_fed = true;
                done.extend(self.guarded(yields));
            } else if let Some((_, first)) = assignment(statement).filter(|(name, _)| *name == self.variable)
            {
                let is_circular = Effects::of(self.rewriter.scopes, first).mentions(self.variable);
                if *is_fed || is_circular || self.rewriter.may_be_none(first) {
                    return None;
                }
                *is_fed = !self.rewriter.is_empty(first);
                done.extend(self.guarded(Vec::from_iter(is_fed.then(|| at.yields_from(first.clone())))));
            } else if let StmtKind::Return(value) = &statement.kind {
                let rest = value.as_ref().and_then(|value| self.rest_of(value));
                if std::mem::take(is_fed) && rest.is_none() {
                    return None;
                }
                done.push(at.statement(StmtKind::Return(rest.or(value.clone()))));
            } else {
                done.push(self.compound(statement.clone(), is_fed)?);
            }
        }
        Some(done)
    }

    /// The `yields` that stand for a feed, with the flag or the sequel.
    fn guarded(&self, yields: Block) -> Block {
        match (self.flag, &self.sequel) {
            (Some(flag), _) => flag.raised_by(yields),
            (_, Some(sequel)) => self.rewriter.with_sequel(yields, sequel),
            _ => yields,
        }
    }

    fn compound(&self, mut statement: Stmt, is_fed: &mut bool) -> Option<Stmt> {
        // A turn may follow another, or be left by a jump.
        let mut inner = statements(std::slice::from_ref(&statement)).into_iter();
        let fills = |inner: &Stmt| {
            self.feed(inner).is_some() || assignment(inner).is_some_and(|(name, _)| name == self.variable)
        };
        let before = *is_fed || is_loop(&statement) && inner.any(fills);
        let is_branch = matches!(statement.kind, StmtKind::If { .. });
        *is_fed = before && !is_branch;
        let empty_branch = self.flag.and_then(|flag| flag.empty_branch(&statement));
        for (branch, inner) in parts_mut(&mut statement).blocks.into_iter().enumerate() {
            let mut is_fed_here = before && empty_branch != Some(branch);
            *inner = self.block(inner, &mut is_fed_here)?;
            *is_fed |= is_fed_here;
        }
        Some(statement)
    }

    /// The yields that stand for a statement which adds to the variable.
    fn feed(&self, statement: &Stmt) -> Option<Block> {
        match (&statement.kind, self.container) {
            (StmtKind::If { test, then, otherwise }, _) if otherwise.is_empty() => {
                self.feed_if_new(test, then)
            }
            (_, Container::Plain) => self.feed_of_items(statement),
            (_, Container::Dictionary) => self.feed_of_keys(statement),
        }
    }

    fn may_be_set(&self) -> bool {
        self.rewriter.may_drop(Collection::Set, self.order)
    }

    fn writes_nothing(&self, expr: &Expr) -> bool {
        Effects::of(self.rewriter.scopes, expr).writes.is_empty()
    }

    /// `if item not in moves: moves.append(item)` makes a set of a list.
    fn feed_if_new(&self, test: &Expr, then: &[Stmt]) -> Option<Block> {
        let ExprKind::Compare(item, rest) = &test.kind else { return None };
        let (&ExprKind::Variable(item), [(CompareOp::NotIn, moves)], [adds]) = (&item.kind, &rest[..], then)
        else {
            return None;
        };
        let yields = self.feed(adds).filter(|_| self.may_be_set() && is_variable(moves, self.variable))?;
        let [Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(added)), .. }), .. }] =
            &yields[..]
        else {
            return None;
        };
        is_variable(added, item).then_some(yields)
    }

    fn feed_of_items(&self, statement: &Stmt) -> Option<Block> {
        let (at, is_unordered) = (At(statement.span), self.order == Order::Any);
        match &statement.kind {
            StmtKind::Expr(call) => match self.method_call(call)? {
                ("append", [item]) => Some(vec![at.yields(item.clone())]),
                ("appendleft" | "heappush", [item]) if is_unordered => Some(vec![at.yields(item.clone())]),
                ("insert", [at_first, item]) if is_unordered && is_atom(at_first) => {
                    Some(vec![at.yields(item.clone())])
                }
                ("add", [item]) if self.may_be_set() => Some(vec![at.yields(item.clone())]),
                ("extend", [items]) => Some(vec![at.yields_from(items.clone())]),
                ("extendleft", [items]) if is_unordered => Some(vec![at.yields_from(items.clone())]),
                ("update", all)
                    if self.may_be_set() && all.iter().all(|items| self.writes_nothing(items)) =>
                {
                    Some(all.iter().map(|items| at.yields_from(items.clone())).collect())
                }
                ("sort" | "reverse" | "heapify", []) if is_unordered => Some(Vec::new()),
                _ => None,
            },
            StmtKind::Update { target: Target::Variable(variable), op, value }
                if *variable == self.variable =>
            {
                let joins = *op == BinaryOp::Add || *op == BinaryOp::Or && self.may_be_set();
                joins.then(|| vec![at.yields_from(value.clone())])
            }
            StmtKind::Assign { .. } => {
                let (_, value) = assignment(statement).filter(|(name, _)| *name == self.variable)?;
                Some(vec![at.yields_from(self.rest_of(value)?)])
            }
            _ => None,
        }
    }

    /// The values are dropped, since the variable goes only if nothing reads them.
    fn feed_of_keys(&self, statement: &Stmt) -> Option<Block> {
        let (key, value) = match &statement.kind {
            StmtKind::Assign { targets, value } => match &targets[..] {
                [Target::Item { of, index }] if is_variable(of, self.variable) => (index, value),
                _ => return None,
            },
            StmtKind::Expr(call) if let ("setdefault", [key, value]) = self.method_call(call)? => {
                (key, value)
            }
            _ => return None,
        };
        (self.may_be_set() && self.writes_nothing(value))
            .then(|| vec![At(statement.span).yields(key.clone())])
    }

    /// The name and the arguments of a plain call of a method of the variable, or of a function of `heapq` on it.
    fn method_call<'e>(&self, call: &'e Expr) -> Option<(&'e str, &'e [Expr])> {
        let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
        let (of, name, arguments) = match (self.rewriter.scopes.builtin(callee), &callee.kind) {
            (Some(name), _) => (arguments.first()?, name.strip_prefix("heapq.")?, &arguments[1..]),
            (_, ExprKind::Attribute(of, name)) => (&**of, &**name, &arguments[..]),
            _ => return None,
        };
        let is_idle = |(_, value): &(_, Expr)| self.writes_nothing(value);
        let has_no_options = keywords.is_empty() || name == "sort" && keywords.iter().all(is_idle);
        (has_no_options && !arguments.iter().any(is_starred) && is_variable(of, self.variable))
            .then_some((name, arguments))
    }

    /// If `value` has all the items of the variable, a list of its others.
    fn rest_of(&self, value: &Expr) -> Option<Expr> {
        if let ExprKind::Display(kind, items) = &value.kind
            && let [Expr { kind: ExprKind::Starred(first), .. }, others @ ..] = &items[..]
            && is_variable(first, self.variable)
            && self.rewriter.may_drop(*kind, self.order)
            && Effects::of(self.rewriter.scopes, value).mutated.is_empty()
        {
            return Some(At(value.span).expr(ExprKind::Display(Collection::List, others.to_vec())));
        }
        let (mut pending, mut parts) = (vec![value], Vec::new());
        while let Some(items) = pending.pop() {
            match self.rewriter.parts(items, self.order) {
                Some(inner) => pending.extend(inner.into_iter().rev()),
                None => parts.push(items),
            }
        }
        let place = parts.iter().position(|part| is_variable(part, self.variable))?;
        if place > 0 && self.order == Order::Kept
            || !Effects::of(self.rewriter.scopes, value).mutated.is_empty()
        {
            return None;
        }
        parts.remove(place);
        let spread = |part: &Expr| At(part.span).expr(ExprKind::Starred(part.clone().into()));
        Some(
            At(value.span).expr(ExprKind::Display(Collection::List, parts.into_iter().map(spread).collect())),
        )
    }
}
