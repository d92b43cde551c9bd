//! Checks that a hook is *tame*: that it, and all that it calls, has no effect but on its own variables.
//!
//! - A container is changed only through the one variable that owns it, before anything else keeps it.
//!   So a change is a write to that variable, and an item never changes once it is in a collection.
//! - An iterator is drained where it is made, so reading a variable advances nothing.
//! - A nested function is only called, or lent to a built-in, so it is plain where it runs.
//! - No global is assigned, and no variable of an enclosing function but by `:=` in a comprehension.
//!
//! The check follows the flow of control for ownership. What it learns of each variable's contents holds
//! everywhere, so it goes over the hook until that stays the same. `None` always means "not shown to be tame".

mod calls;
mod classes;
mod expressions;
mod library;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use grundy_interpreter::ir::{BinaryOp, Expr, ExprKind, FunctionId, Span, Stmt, StmtKind, Target, Variable};
use grundy_interpreter::{Bound, Class, Closure, Object};
pub use library::{gives_scalar, makes_iterator};

use crate::Positions;
use crate::scopes::{Open, Scopes};
use crate::tree::{At, assignment, integer, root};

/// How many nodes the check may visit. It goes through a helper again at each call.
const FUEL: usize = 200_000;
/// As a number of levels of nested containers: all of them.
const ALL: u8 = 8;

/// What else is known of a tame hook.
#[derive(Default)]
pub struct Findings {
    /// A move may hold a bool, which a set would merge with an integer.
    pub moves_hold_bools: bool,
    /// A loop may meet values that are equal and yet not the same, as `1`, `True` and `1.0` are.
    pub loops_meet_lookalikes: bool,
    /// It meets a dictionary or a deque, for which `+`, `|`, `update` and `append` can lose items.
    pub has_odd_containers: bool,
    /// The heads of the functions that may call themselves.
    pub recursive: HashSet<Span>,
    /// The classes whose instances it may meet.
    pub classes: Vec<Rc<Class>>,
}

impl Findings {
    /// What each of the classes has under this `name`.
    pub fn members(&self, name: &str) -> Vec<Object> {
        self.classes.iter().filter_map(|class| class.member(name)).collect()
    }
}

pub fn check(
    scopes: &mut Scopes,
    hook: &Closure,
    bound: Option<&Bound>,
    positions: Positions,
) -> Option<Findings> {
    let id = scopes.open(hook)?;
    let (open, vm) = (scopes.function(id), scopes.vm);
    let mut check = Check {
        scopes,
        findings: Findings::default(),
        frames: Vec::new(),
        owned: Owned::new(),
        at_jumps: Vec::new(),
        contents: HashMap::new(),
        unkept: HashMap::new(),
        globals: HashMap::new(),
        has_learnt: true,
        fuel: FUEL,
    };
    for slot in 0..open.function.parameters.len() {
        check.learn(
            open.variable(slot),
            Facts {
                bools: positions.may_hold_bools,
                mutable: positions.mutable_levels.min(ALL),
                ..Facts::SCALAR
            },
        );
    }
    vm.record_classes().for_each(|class| check.meet_class(class));
    while std::mem::take(&mut check.has_learnt) {
        // A global may hold functions, which must be checked in each round.
        check.globals.clear();
        check.operators()?;
        check.defaults(id, hook)?;
        bound.map_or(Some(()), |bound| check.bound_arguments(id, bound))?;
        // A move is read as soon as it is yielded.
        let moves = check.function(id, Use::ITERATED, Use::READ)?;
        check.findings.moves_hold_bools = moves.bools;
    }
    Some(check.findings)
}

/// What becomes of a value. Level 1 is the value, level 2 its items, and so on.
#[derive(Clone, Copy, PartialEq)]
struct Use {
    /// Nothing keeps so many levels of it.
    unkept: u8,
    /// So many levels are iterated over at once, and may be iterators.
    drained: u8,
}

impl Use {
    const KEPT: Self = Self { unkept: 0, drained: 0 };
    const READ: Self = Self { unkept: ALL, drained: 0 };
    const ITERATED: Self = Self { unkept: 1, drained: 1 };

    /// The use of a container whose items go into the one that has this use.
    fn copied(self) -> Self {
        Self { unkept: self.unkept.max(1), drained: 0 }
    }
}

/// What is known of a value.
#[derive(Clone, Copy, PartialEq)]
struct Facts {
    /// Nothing else refers to so many levels of it.
    fresh: u8,
    /// Below so many levels, nothing is mutable.
    mutable: u8,
    /// It may be a bool, or hold one.
    bools: bool,
}

impl Facts {
    const SCALAR: Self = Self { fresh: ALL, mutable: 0, bools: false };
    const BOOL: Self = Self { bools: true, ..Self::SCALAR };
    const UNKNOWN: Self = Self { fresh: 0, mutable: ALL, bools: true };

    fn or(self, other: Self) -> Self {
        Self {
            fresh: self.fresh.min(other.fresh),
            mutable: self.mutable.max(other.mutable),
            bools: self.bools || other.bools,
        }
    }

    fn shared(self) -> Self {
        Self { fresh: 0, ..self }
    }

    fn item(self) -> Self {
        let mutable = if self.mutable == ALL { ALL } else { self.mutable.saturating_sub(1) };
        Self { mutable, ..self.shared() }
    }

    /// Of a new list of such items.
    fn in_list(self) -> Self {
        Self { fresh: ALL.min(self.fresh + 1), mutable: ALL.min(self.mutable + 1), ..self }
    }

    /// Of a new tuple or iterator of such items.
    fn in_tuple(self) -> Self {
        if self.mutable == 0 { self.shared() } else { self.in_list().shared() }
    }
}

/// For each variable that owns its container, how many levels of it nothing else refers to.
type Owned = HashMap<Variable, u8>;

/// Leaves in `owned` what holds on its path and on another.
fn meet(owned: &mut Owned, other: &Owned) {
    owned.retain(|variable, levels| {
        *levels = other.get(variable).map_or(0, |&others| others.min(*levels));
        *levels > 0
    });
}

/// A function that the check is in.
struct Frame {
    id: FunctionId,
    open: Rc<Open>,
    returns: Use,
    yields: Use,
    /// Of all that it returns or yields.
    gives: Facts,
}

struct Check<'s, 'a> {
    scopes: &'s mut Scopes<'a>,
    findings: Findings,
    frames: Vec<Frame>,
    owned: Owned,
    /// What was owned at each `break` and `continue` of the loops that the check is in.
    at_jumps: Vec<Owned>,
    /// What holds of all that each variable is ever given.
    contents: HashMap<Variable, Facts>,
    /// How many levels of each variable's value no reading of it keeps.
    unkept: HashMap<Variable, u8>,
    globals: HashMap<Variable, Facts>,
    /// Whether `contents` or `unkept` has changed in this round.
    has_learnt: bool,
    fuel: usize,
}

impl Check<'_, '_> {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("statements are in a function")
    }

    fn contents(&self, variable: Variable) -> Facts {
        self.contents.get(&variable).unwrap_or(&Facts::SCALAR).shared()
    }

    fn learn(&mut self, variable: Variable, facts: Facts) {
        let before = self.contents(variable);
        self.has_learnt |= before.or(facts) != before;
        self.contents.insert(variable, before.or(facts));
    }

    fn unkept(&self, variable: Variable) -> u8 {
        *self.unkept.get(&variable).unwrap_or(&ALL)
    }

    /// Notes that something else may refer to all of a variable's value but its top `levels`.
    fn share(&mut self, variable: Variable, levels: u8) {
        if levels < self.unkept(variable) {
            self.unkept.insert(variable, levels);
            self.has_learnt = true;
        }
        self.owned.entry(variable).and_modify(|owned| *owned = levels.min(*owned));
    }

    fn block(&mut self, block: &[Stmt]) -> Option<()> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<()> {
        self.fuel = self.fuel.checked_sub(1)?;
        match &statement.kind {
            StmtKind::Expr(expr) => self.expression_statement(expr)?,
            _ if assignment(statement).is_some_and(|(name, _)| self.scopes.is_definition(name)) => {}
            StmtKind::Assign { targets, value } => {
                let is_unpacked = matches!(targets[..], [Target::Unpack { .. }]);
                let facts = self.expression(value, if is_unpacked { Use::ITERATED } else { Use::KEPT })?;
                let facts = if targets.len() == 1 { facts } else { facts.shared() };
                targets.iter().try_for_each(|target| self.assign(target, facts))?;
            }
            StmtKind::Update { target, op, value } => self.update(At(statement.span), target, *op, value)?,
            StmtKind::Delete(target @ (Target::Item { .. } | Target::Slice { .. })) => {
                self.assign(target, Facts::SCALAR)?;
            }
            StmtKind::Delete(_) | StmtKind::Try { .. } => return None,
            StmtKind::If { test, then, otherwise } => {
                self.expression(test, Use::READ)?;
                let before = self.owned.clone();
                self.block(then)?;
                let after_then = std::mem::replace(&mut self.owned, before);
                self.block(otherwise)?;
                meet(&mut self.owned, &after_then);
            }
            StmtKind::While { test, body, otherwise } => self.repeat(test, None, body, otherwise)?,
            StmtKind::For { target, items, body, otherwise } => {
                self.repeat(items, Some(target), body, otherwise)?
            }
            StmtKind::Break | StmtKind::Continue => self.at_jumps.push(self.owned.clone()),
            StmtKind::Return(Some(value)) => self.return_value(value)?,
            StmtKind::Return(None) | StmtKind::Raise(_) => {}
            StmtKind::Assert { test, .. } => {
                self.expression(test, Use::READ)?;
            }
        }
        Some(())
    }

    fn expression_statement(&mut self, expr: &Expr) -> Option<()> {
        let yields = self.frame().yields;
        let given = match &expr.kind {
            ExprKind::Yield(Some(item)) => self.expression(item, yields)?,
            ExprKind::YieldFrom(items) => self.expression(items, Use::ITERATED)?.item(),
            _ => return self.expression(expr, Use::READ).map(drop),
        };
        self.frame().gives = self.frame().gives.or(given);
        Some(())
    }

    fn return_value(&mut self, value: &Expr) -> Option<()> {
        let (before, Frame { returns, open, .. }) = (self.owned.clone(), self.frame());
        let (returns, open) = (*returns, open.clone());
        let mut facts = self.expression(value, returns)?;
        // The function's variables end here, and on other paths they are as they were.
        for (variable, levels) in before.into_iter().filter(|&(variable, _)| open.owns(variable)) {
            self.owned.insert(variable, levels);
            if root(value) == Some((variable, 0)) {
                facts.fresh = levels;
            }
        }
        self.frame().gives = self.frame().gives.or(facts);
        Some(())
    }

    /// A `for` loop's `head` is checked at each turn too, since an iterator runs at each.
    fn repeat(
        &mut self,
        head: &Expr,
        target: Option<&Target>,
        body: &[Stmt],
        otherwise: &[Stmt],
    ) -> Option<()> {
        let outer_jumps = self.at_jumps.len();
        loop {
            let head_use = target.map_or(Use::READ, |target| self.use_of_items(target));
            let items = self.expression(head, head_use)?;
            self.owned.retain(|_, levels| *levels > 0);
            let before = self.owned.clone();
            if let Some(target) = target {
                self.findings.loops_meet_lookalikes |= items.bools;
                self.assign(target, items.item())?;
            }
            self.block(body)?;
            for other in self.at_jumps.split_off(outer_jumps).iter().chain([&before]) {
                meet(&mut self.owned, other);
            }
            if self.owned == before {
                self.block(otherwise)?;
                meet(&mut self.owned, &before);
                return Some(());
            }
        }
    }

    /// A comprehension's variable ends with it, so it keeps an item only if a reading of it does.
    fn use_of_items(&mut self, target: &Target) -> Use {
        match target {
            Target::Variable(variable) if self.is_in_comprehension() => {
                Use { unkept: ALL.min(self.unkept(*variable) + 1), drained: 1 }
            }
            _ => Use::ITERATED,
        }
    }

    fn is_in_comprehension(&mut self) -> bool {
        &*self.frame().open.function.name == "<comprehension>"
    }

    fn assign(&mut self, target: &Target, facts: Facts) -> Option<()> {
        match target {
            Target::Variable(variable) => {
                self.learn(*variable, facts);
                self.owned.insert(*variable, facts.fresh);
                self.frame().open.owns(*variable).then_some(())
            }
            Target::Item { of, index } => {
                let key = self.expression(index, Use::KEPT)?;
                self.mutate(of, facts.or(key))
            }
            Target::Slice { of, bounds } => {
                self.all(bounds.iter().flatten(), Use::READ)?;
                self.mutate(of, facts.item())
            }
            Target::Unpack { targets, star } => targets.iter().enumerate().try_for_each(|(place, target)| {
                self.assign(target, if Some(place) == *star { facts.item().in_list() } else { facts.item() })
            }),
        }
    }

    /// A change to `container`, which may come to hold such an `item`.
    fn mutate(&mut self, container: &Expr, item: Facts) -> Option<()> {
        self.expression(container, Use::READ)?;
        let (variable, depth) = root(container)?;
        if !self.frame().open.owns(variable) || *self.owned.get(&variable)? <= depth {
            return None;
        }
        // Something else may refer to the new item.
        if item.mutable > 0 {
            self.owned.insert(variable, depth + 1);
        }
        self.learn(variable, (0..=depth).fold(item, |inner, _| inner.in_tuple()));
        Some(())
    }

    /// `target op= value` changes a list or a set in place, and replaces anything else.
    fn update(&mut self, at: At, target: &Target, op: BinaryOp, value: &Expr) -> Option<()> {
        use BinaryOp::*;
        self.note_floats(op, value);
        let place = match target {
            Target::Variable(variable) => at.read(*variable),
            Target::Item { of, index } => {
                at.expr(ExprKind::Item { of: of.clone().into(), index: index.clone().into() })
            }
            _ => return None,
        };
        let (old, operand) = (self.expression(&place, Use::READ)?, self.expression(value, Use::ITERATED)?);
        let is_arithmetic = !matches!(op, Add | Subtract | Multiply | And | Or | Xor)
            || op != Multiply && integer(value).is_some();
        if is_arithmetic || old.mutable == 0 {
            return self.assign(target, old.or(operand));
        }
        self.mutate(&place, if op == Multiply { old.item() } else { operand.item() })
    }
}
