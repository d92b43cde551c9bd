//! The numbers in a game's rules. Play may change at any of them, so a formula must be tested there.
//!
//! This only chooses where to test, so a number too many costs a few probes, and nothing here is a proof.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use grundy_guess::Constant;
use grundy_interpreter::ir::{
    BinaryOp, Expr, ExprKind, FunctionId, Program, Span, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Node, Object, Vm};
use grundy_rules::RuleFile;

/// The functions that decide play, and those that do not.
const RULES: [&str; 6] = ["moves", "left", "right", "start", "result", "score"];
const NOT_RULES: [&str; 3] = ["cases", "claim", "judge_input"];
/// Calls that are worked out where their arguments are constant. None changes anything.
const FOLDED: [&str; 8] = ["int", "round", "pow", "abs", "len", "min", "max", "sum"];
/// A longer collection is a table, such as one of primes, and counts by so many members at each end.
const END_MEMBERS: usize = 32;
/// The members read in all. It ends the reading of a collection that holds itself.
const MOST_MEMBERS: usize = 4096;
/// How many operators and variables are followed from an expression. It ends the reading of `n = n + 1`.
const MOST_DEPTH: u32 = 6;

/// The constants of the functions that decide play, and of all that those use.
pub(super) fn constants(file: &mut RuleFile) -> Vec<Constant> {
    let (program, vm) = (file.program(), file.vm());
    let hooks = RULES.into_iter().filter_map(|name| vm.global_named(name));
    let mut scan = Scan {
        unread: hooks.map(|hook| (hook, Span::default())).collect(),
        program: &program,
        vm,
        scopes: Vec::new(),
        ignored: Vec::new(),
        read_functions: BTreeSet::new(),
        read_globals: BTreeSet::new(),
        members_left: MOST_MEMBERS,
        found: BTreeMap::new(),
    };
    while let Some((object, span)) = scan.unread.pop_front() {
        scan.object(&object, span);
    }
    let found = scan.found;
    let constant = |((value, bounds_length), span)| Constant { value, bounds_length, line: file.line(span) };
    found.into_iter().map(constant).collect()
}

struct Scan<'a> {
    program: &'a Program,
    vm: &'a mut Vm,
    /// Objects that the rules use, each with the place where they do.
    unread: VecDeque<(Object, Span)>,
    /// The variables of the function that is being read, after those of the functions around it.
    scopes: Vec<BTreeMap<u32, Term<'a>>>,
    /// Code whose numbers change no play: assertions, errors, and arithmetic on the codes of letters.
    ignored: Vec<Span>,
    read_functions: BTreeSet<FunctionId>,
    read_globals: BTreeSet<u32>,
    members_left: usize,
    /// Each magnitude, with whether it bounds a length, and the first place that has it.
    found: BTreeMap<(i64, bool), Span>,
}

/// An expression, with the place among the scopes of the function that it is in.
#[derive(Clone, Copy)]
struct Term<'a> {
    expr: &'a Expr,
    scope: usize,
}

impl<'a> Term<'a> {
    fn part(self, expr: &'a Expr) -> Self {
        Self { expr, ..self }
    }
}

/// What a number counts, where the code shows it.
#[derive(Clone, Copy)]
enum Unit {
    Items,
    /// The digits of a number, in this base.
    Digits(i64),
    /// It is the code of a letter.
    Letter,
}

impl<'a> Scan<'a> {
    fn note(&mut self, magnitude: i64, bounds_length: bool, span: Span) {
        self.found.entry((magnitude, bounds_length)).or_insert(span);
    }

    fn object(&mut self, object: &Object, span: Span) {
        if let Some(magnitude) = magnitude(object) {
            return self.note(magnitude, false, span);
        }
        let mut members = match object {
            Object::Function(closure) => {
                self.function(closure.id(), None);
                // What a closure holds was given to its maker at the top level.
                if closure.captures() {
                    self.function(0, None);
                }
                let function = &self.program.functions[closure.id()];
                let defaults = (0..function.parameters.len()).filter_map(|slot| closure.default(slot));
                return self.unread.extend(defaults.map(|default| (default.clone(), function.span)));
            }
            Object::Cached(cached) => return self.object(&cached.function, span),
            Object::Bound(bound) => {
                let keywords = bound.keywords.iter().map(|(_, value)| value);
                [&bound.function].into_iter().chain(bound.arguments.iter()).chain(keywords).cloned().collect()
            }
            Object::Range(range) => [range.start, range.stop, range.step].map(Object::Int).into(),
            Object::Dict(_) => {
                let entries = self.vm.call_method(object, "items", &[], &[]);
                entries.and_then(|entries| self.vm.collect(&entries)).unwrap_or_default()
            }
            Object::Tuple(_) | Object::List(_) | Object::Set(_) | Object::FrozenSet(_) | Object::Deque(_) => {
                self.vm.collect(object).unwrap_or_default()
            }
            _ => return,
        };
        if members.len() > 2 * END_MEMBERS {
            self.note(members.len() as i64, false, span);
            members.sort_by_key(magnitude);
            members.drain(END_MEMBERS..members.len() - END_MEMBERS);
        }
        members.truncate(self.members_left);
        self.members_left -= members.len();
        self.unread.extend(members.into_iter().map(|member| (member, span)));
    }

    /// Reads a function once. A comprehension's one parameter holds what it loops `over`.
    fn function(&mut self, id: FunctionId, over: Option<Term<'a>>) {
        let function = &self.program.functions[id];
        if !self.read_functions.insert(id) {
            return;
        }
        let scope = self.scopes.len();
        self.scopes.push(over.map(|over| (0, over)).into_iter().collect());
        self.statements(&function.body);
        self.program.walk(id, &mut |node| {
            if let Node::Expr(expr) = node {
                self.expression(Term { expr, scope }, id == 0);
            }
        });
        self.scopes.pop();
    }

    /// Notes the first thing that each variable is assigned or loops over, and the statements to ignore.
    fn statements(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            match &statement.kind {
                StmtKind::Assign { targets, value } => targets.iter().for_each(|to| self.bind(to, value)),
                StmtKind::For { target, items, body, otherwise } => {
                    self.bind(target, items);
                    self.statements(body);
                    self.statements(otherwise);
                }
                StmtKind::If { then: body, otherwise, .. } | StmtKind::While { body, otherwise, .. } => {
                    self.statements(body);
                    self.statements(otherwise);
                }
                StmtKind::Assert { .. } | StmtKind::Raise(_) => self.ignored.push(statement.span),
                _ => {}
            }
        }
    }

    fn bind(&mut self, target: &Target, expr: &'a Expr) {
        match (target, &expr.kind) {
            (&Target::Variable(Variable::Local { depth: 0, slot }), _) => {
                let scope = self.scopes.len() - 1;
                self.scopes[scope].entry(slot).or_insert(Term { expr, scope });
            }
            (Target::Unpack { targets, .. }, ExprKind::Display(_, values)) => {
                targets.iter().zip(values).for_each(|(target, value)| self.bind(target, value));
            }
            // The index that `enumerate` gives comes first.
            (Target::Unpack { targets, .. }, _) if !targets.is_empty() => self.bind(&targets[0], expr),
            _ => {}
        }
    }

    fn expression(&mut self, term: Term<'a>, at_top_level: bool) {
        let span = term.expr.span;
        if self.ignored.iter().any(|ignored| ignored.start <= span.start && span.end <= ignored.end) {
            return;
        }
        if let Some(magnitude) = self.constant(term) {
            self.note(magnitude, false, span);
        }
        match term.expr.kind {
            // A tuple of literals is one constant.
            ExprKind::Constant(ref object) => self.unread.push_back((object.clone(), span)),
            ExprKind::Variable(Variable::Global(index)) if self.read_globals.insert(index) => {
                self.unread.extend(self.vm.global(index).map(|object| (object, span)));
            }
            ExprKind::Function(id)
                if at_top_level && NOT_RULES.contains(&&*self.program.functions[id].name) => {}
            ExprKind::Function(id) => self.function(id, None),
            ExprKind::Comprehension { body, ref over, .. } => self.function(body, Some(term.part(over))),
            _ => self.operands(term),
        }
    }

    /// Notes what the constant operands of `term` mean, by what the others count.
    fn operands(&mut self, term: Term<'a>) {
        let (operands, unit): (Vec<&Expr>, _) = match &term.expr.kind {
            ExprKind::Binary(BinaryOp::ShiftRight, _, places) => (vec![places], Some(Unit::Digits(2))),
            ExprKind::Binary(_, a, b) => (vec![a, b], None),
            ExprKind::Compare(first, rest) => {
                (rest.iter().map(|(_, next)| next).chain([&**first]).collect(), None)
            }
            ExprKind::Call { callee, arguments, .. } => {
                (arguments.iter().collect(), (self.name(callee) == Some("chr")).then_some(Unit::Letter))
            }
            ExprKind::Item { index, .. } => (vec![index], Some(Unit::Items)),
            ExprKind::Slice { bounds, .. } => (bounds.iter().flatten().collect(), Some(Unit::Items)),
            _ => return,
        };
        let operands: Vec<_> = operands.into_iter().map(|expr| term.part(expr)).collect();
        let unit = unit.or_else(|| operands.iter().find_map(|&operand| self.unit(operand, MOST_DEPTH)));
        let Some(unit) = unit else { return };
        for operand in operands {
            let span = operand.expr.span;
            match (unit, self.constant(operand)) {
                (Unit::Letter, _) => self.ignored.push(span),
                (Unit::Items, Some(length)) => self.note(length, true, span),
                (Unit::Digits(base), Some(count)) => {
                    self.note(base.saturating_pow(count.try_into().unwrap_or(u32::MAX)), false, span);
                }
                // As in `len(piles) in (12, 13)`.
                (Unit::Items, None)
                    if let ExprKind::Constant(Object::Tuple(lengths)) = &operand.expr.kind =>
                {
                    lengths.iter().filter_map(magnitude).for_each(|length| self.note(length, true, span));
                }
                (_, None) => {}
            }
        }
    }

    fn unit(&self, term: Term<'a>, depth: u32) -> Option<Unit> {
        let depth = depth.checked_sub(1)?;
        let of = |expr| self.unit(term.part(expr), depth);
        match &term.expr.kind {
            ExprKind::Variable(_) => self.unit(self.source(term)?, depth),
            ExprKind::Binary(_, a, b) => of(a).or_else(|| of(b)).filter(|unit| !matches!(unit, Unit::Letter)),
            ExprKind::Call { callee, arguments, .. } => {
                let first = arguments.first().map(|argument| &argument.kind);
                let inner =
                    if let Some(ExprKind::Call { callee, .. }) = first { self.name(callee) } else { None };
                match (self.name(callee)?, inner) {
                    ("len", Some("str")) => Some(Unit::Digits(10)),
                    ("len", Some("bin")) | ("bit_length", _) => Some(Unit::Digits(2)),
                    ("len" | "count" | "index" | "enumerate", _) => Some(Unit::Items),
                    ("sum", _) if matches!(first, Some(ExprKind::Comprehension { .. })) => Some(Unit::Items),
                    ("ord", _) => Some(Unit::Letter),
                    ("range" | "min" | "max", _) => arguments.iter().find_map(of),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The name of the method or of the library's function that `callee` is.
    fn name(&self, callee: &'a Expr) -> Option<&'a str> {
        match callee.kind {
            ExprKind::Attribute(_, ref method) => Some(method),
            ExprKind::Variable(Variable::Global(index)) => match self.vm.global(index)? {
                Object::Builtin(builtin) => Some(builtin.name()),
                _ => None,
            },
            _ => None,
        }
    }

    /// Where the local variable that `term` is gets its value.
    fn source(&self, term: Term<'a>) -> Option<Term<'a>> {
        let ExprKind::Variable(Variable::Local { depth, slot }) = term.expr.kind else { return None };
        self.scopes[term.scope.checked_sub(depth as usize)?].get(&slot).copied()
    }

    fn constant(&mut self, term: Term<'a>) -> Option<i64> {
        magnitude(&self.fold(term, MOST_DEPTH)?)
    }

    /// The value of `term`, if it is made of literals, module-level values and arithmetic.
    fn fold(&mut self, term: Term<'a>, depth: u32) -> Option<Object> {
        let depth = depth.checked_sub(1)?;
        let mut number =
            |expr| self.fold(term.part(expr), depth).filter(|object| magnitude(object).is_some());
        match &term.expr.kind {
            ExprKind::Constant(object) => Some(object.clone()),
            &ExprKind::Variable(Variable::Global(index)) => self.vm.global(index),
            ExprKind::Variable(_) => self.fold(self.source(term)?, depth),
            ExprKind::Unary(op, a) => {
                let a = number(a)?;
                self.vm.unary(*op, &a).ok()
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (number(a)?, number(b)?);
                self.vm.binary(*op, &a, &b).ok()
            }
            ExprKind::Call { callee, arguments, keywords } if keywords.is_empty() => {
                self.name(callee).filter(|name| FOLDED.contains(name))?;
                // Using up an iterator would change the game.
                let is_inert = |object: &Object| !matches!(object, Object::Iterator(_));
                let argument = |expr| self.fold(term.part(expr), depth).filter(is_inert);
                let arguments: Vec<_> = arguments.iter().map(argument).collect::<Option<_>>()?;
                let callee = self.fold(term.part(callee), depth)?;
                self.vm.call(&callee, &arguments, &[]).ok()
            }
            _ => None,
        }
    }
}

/// The size of a finite number, or the greatest that fits.
fn magnitude(object: &Object) -> Option<i64> {
    match object {
        Object::Int(n) => Some(n.saturating_abs()),
        Object::Big(_) => Some(i64::MAX),
        Object::Float(x) if x.get().is_finite() => Some(x.get().abs() as i64),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Ruleset};

    /// The constants above 10, and those of them that bound a length.
    fn found(rules: &str) -> [Vec<i64>; 2] {
        let mut ruleset = Ruleset::new("rules.py", &format!("SET = 1\n{rules}\n"));
        ruleset.options.set.push(("SET".into(), 77.into()));
        let mut found = constants(ruleset.load(&Limits::default()).unwrap().file());
        found.retain(|constant| constant.value > 10);
        [false, true]
            .map(|length| found.iter().filter(|c| c.bounds_length == length).map(|c| c.value).collect())
    }

    #[test]
    fn numbers_are_found_however_they_are_written() {
        for (rules, numbers) in [
            ("def moves(n): yield n - 10**6", &[1_000_000][..]),
            ("def moves(n): yield n < int(2e3) + pow(2, 4)", &[16, 2000, 2016]),
            ("def moves(n):\n k = 9\n return [n - k * k for _ in (0,)]", &[81]),
            ("def moves(n): yield n - SET", &[77]),
            ("def moves(n): yield n in (20, (30, 40))", &[20, 30, 40]),
            (
                "T = {40: [50, range(60)]}\ndef f(n, k=70): return T\ndef moves(n): yield f(n)",
                &[40, 50, 60, 70],
            ),
            ("def make(k): return lambda n: [n - k]\nmoves = make(99)\ndef claim(n): return 55", &[99]),
            ("def moves(n): yield n >> 9, len(str(n)) > 3, n.bit_length() < 5", &[32, 512, 1000]),
            ("def moves(n): yield n - 10**30", &[30, i64::MAX]),
            ("L = []\nL.append(L)\ndef moves(n): yield L", &[]),
        ] {
            assert_eq!(found(rules), [numbers, &[]], "{rules}");
        }
    }

    #[test]
    fn numbers_that_decide_no_play_are_left_out() {
        let rules = "UNUSED = 500\ndef cases(size): return range(600)\ndef claim(s): return 700\n\
                     def moves(s):\n assert len(s) < 800\n yield chr(ord(s[0]) - 97 + 48), ord(s[1]) - 65";
        assert_eq!(found(rules), [[0; 0]; 2]);
    }

    #[test]
    fn a_number_that_meets_a_length_bounds_it() {
        let rules = "def moves(a):\n n = len(a)\n yield n - 1 in (2, 20), a[:30], a[0] > 40\n \
                     yield [x > 50 for i, x in enumerate(a) if i < 60]";
        assert_eq!(found(rules), [vec![20, 30, 40, 50, 60], vec![20, 30, 60]]);
    }
}
