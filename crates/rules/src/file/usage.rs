//! What a function does with the position that it is given, as far as its text shows.
//!
//! Positions are kept as tuples. A function that calls `board.copy()`, assigns `copy[i][j]` or compares the board
//! with a list would go wrong on those, so it gets lists at the levels where it does such things, and only there.

use std::collections::{BTreeSet, HashMap};

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, Variable,
};
use grundy_interpreter::{Mutability, Object, Other, Vm, is_mutating_method};

/// How many nodes are looked at. A helper is gone through again at each call.
const FUEL: u32 = 20_000;
/// The deepest nesting of calls, and of nodes, that is followed.
const MOST_CALLS: usize = 8;
const MOST_LEVELS: u32 = 150;

/// What is done with one parameter.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub mutability: Mutability,
    /// Its items are read.
    pub is_container: bool,
    /// The attributes that are read of it.
    pub attributes: BTreeSet<String>,
}

/// The usage of `function`'s parameter in `slot`.
pub fn usage(vm: &Vm, function: FunctionId, slot: usize) -> Usage {
    let mut reader = Reader {
        vm,
        program: vm.program(),
        usage: Usage::default(),
        frames: Vec::new(),
        held: HashMap::new(),
        fuel: FUEL,
        levels: 0,
    };
    let mut arguments = vec![Origin::Other; slot];
    arguments.push(Origin::Level(0));
    reader.function(function, arguments, None);
    reader.usage
}

/// What a value has to do with the parameter.
#[derive(Clone, Debug, Default, PartialEq)]
enum Origin {
    #[default]
    Other,
    /// A part at this level, or a copy that has its type.
    Level(u32),
    /// A new list of such items.
    List(Box<Origin>),
    /// Any other new collection of such items.
    Items(Box<Origin>),
    /// A new tuple of these.
    Row(Vec<Origin>),
}

impl Origin {
    /// It keeps the one that says something.
    fn or(self, other: Self) -> Self {
        if self == Self::Other { other } else { self }
    }
}

struct Frame {
    function: FunctionId,
    /// The index of the frame that it is nested in.
    parent: Option<usize>,
    locals: HashMap<u32, Origin>,
    returned: Origin,
}

struct Reader<'p> {
    vm: &'p Vm,
    program: &'p Program,
    usage: Usage,
    frames: Vec<Frame>,
    /// What has been put in the attribute of each name, of any instance.
    held: HashMap<String, Origin>,
    fuel: u32,
    levels: u32,
}

impl Reader<'_> {
    fn function(&mut self, function: FunctionId, arguments: Vec<Origin>, parent: Option<usize>) -> Origin {
        let calls = self.frames.iter().filter(|frame| frame.parent.is_none()).count();
        if calls > MOST_CALLS || self.frames.iter().any(|frame| frame.function == function) {
            return Origin::Other;
        }
        self.frames.push(Frame {
            function,
            parent,
            locals: (0..).zip(arguments).collect(),
            returned: Origin::Other,
        });
        self.block(&self.program.functions[function].body);
        self.frames.pop().map(|frame| frame.returned).unwrap_or_default()
    }

    /// Reads one level further into the tree, unless that is too far.
    fn deeper<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        if self.fuel == 0 || self.levels == MOST_LEVELS {
            return T::default();
        }
        self.fuel -= 1;
        self.levels += 1;
        let result = read(self);
        self.levels -= 1;
        result
    }

    fn local(&mut self, variable: Variable) -> Option<&mut Origin> {
        let Variable::Local { depth, slot } = variable else { return None };
        let frame = (0..depth).try_fold(self.frames.len() - 1, |frame, _| self.frames[frame].parent)?;
        Some(self.frames[frame].locals.entry(slot).or_default())
    }

    fn give(&mut self, origin: Origin) {
        let frame = self.frames.last_mut().expect("code is in a function");
        frame.returned = std::mem::take(&mut frame.returned).or(origin);
    }

    fn item(&mut self, of: &Origin) -> Origin {
        match of {
            Origin::Level(level) => {
                self.usage.is_container = true;
                Origin::Level(level + 1)
            }
            Origin::List(item) | Origin::Items(item) => Origin::clone(item),
            Origin::Row(_) | Origin::Other => Origin::Other,
        }
    }

    fn need_list(&mut self, origin: &Origin) {
        if let Origin::Level(level) = origin {
            self.usage.is_container = true;
            self.usage.mutability.lists |= 1u8.checked_shl(*level).unwrap_or(0);
        }
    }

    fn need_mutable(&mut self, origin: &Origin) {
        self.need_list(origin);
        if let Origin::Level(level) = origin {
            self.usage.mutability.sets |= 1u8.checked_shl(*level).unwrap_or(0);
        }
    }

    /// Notes that the two are added or compared, which goes wrong for a list and a tuple.
    fn meet(&mut self, a: &Origin, b: &Origin, is_compared: bool) {
        if let (part @ Origin::Level(_), Origin::List(item)) | (Origin::List(item), part @ Origin::Level(_)) =
            (a, b)
        {
            self.need_list(part);
            if is_compared {
                let inner = self.item(part);
                self.meet(&inner, item, true);
            }
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|statement| self.deeper(|this| this.statement(statement)));
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Expr(value) | StmtKind::Assert { test: value, .. } => drop(self.expr(value)),
            StmtKind::Assign { targets, value } => {
                let origin = self.expr(value);
                targets.iter().for_each(|target| self.assign(target, origin.clone()));
            }
            StmtKind::Update { target: Target::Variable(variable), op, value } => {
                let (old, operand) = (self.local(*variable).cloned().unwrap_or_default(), self.expr(value));
                if *op == BinaryOp::Add && matches!(old, Origin::Level(_)) {
                    self.meet(&old, &operand, false);
                }
            }
            StmtKind::Update { target, .. } | StmtKind::Delete(target) => self.assign(target, Origin::Other),
            StmtKind::If { test, then: body, otherwise } | StmtKind::While { test, body, otherwise } => {
                self.expr(test);
                self.block(body);
                self.block(otherwise);
            }
            StmtKind::For { target, items, body, otherwise } => {
                let items = self.expr(items);
                let item = self.item(&items);
                self.assign(target, item);
                self.block(body);
                self.block(otherwise);
            }
            StmtKind::Return(Some(value)) => {
                let origin = self.expr(value);
                self.give(origin);
            }
            StmtKind::Try { body, handler, otherwise, finally, .. } => {
                [body, handler, otherwise, finally].into_iter().for_each(|block| self.block(block));
            }
            StmtKind::Return(None) | StmtKind::Raise(_) | StmtKind::Break | StmtKind::Continue => {}
        }
    }

    fn assign(&mut self, target: &Target, origin: Origin) {
        match target {
            Target::Variable(variable) => {
                self.local(*variable).into_iter().for_each(|local| *local = origin.clone())
            }
            Target::Item { index: Expr { kind: ExprKind::Constant(Object::Other(index)), .. }, .. } => {
                if let Other::Attribute(name) = &**index {
                    self.held.insert(name.to_string(), origin);
                }
            }
            Target::Item { of, .. } | Target::Slice { of, .. } => {
                let container = self.expr(of);
                self.need_list(&container);
            }
            Target::Unpack { targets, star } => {
                for (place, target) in targets.iter().enumerate() {
                    let item = match &origin {
                        Origin::Row(items) => items.get(place).cloned().unwrap_or_default(),
                        _ => self.item(&origin),
                    };
                    self.assign(target, if Some(place) == *star { Origin::List(item.into()) } else { item });
                }
            }
        }
    }

    fn all<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Vec<Origin> {
        expressions.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Origin {
        self.deeper(|this| this.origin(&expr.kind))
    }

    fn origin(&mut self, kind: &ExprKind) -> Origin {
        let here = Some(self.frames.len() - 1);
        match kind {
            ExprKind::Variable(Variable::Global(index)) => {
                self.vm.global(*index).map_or(Origin::Other, |value| lists_in(&value, u8::BITS))
            }
            ExprKind::Variable(variable) => self.local(*variable).cloned().unwrap_or_default(),
            ExprKind::Walrus(variable, value) => {
                let origin = self.expr(value);
                self.assign(&Target::Variable(*variable), origin.clone());
                origin
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.expr(a), self.expr(b));
                match op {
                    BinaryOp::Add => {
                        self.meet(&a, &b, false);
                        a.or(b)
                    }
                    _ => [a, b].into_iter().find(|side| matches!(side, Origin::List(_))).unwrap_or_default(),
                }
            }
            ExprKind::Compare(first, rest) => {
                let mut left = self.expr(first);
                for (op, right) in rest {
                    let right = self.expr(right);
                    let other = if matches!(op, CompareOp::In | CompareOp::NotIn) {
                        self.item(&right)
                    } else {
                        right.clone()
                    };
                    self.meet(&left, &other, true);
                    left = right;
                }
                Origin::Other
            }
            ExprKind::And(a, b) | ExprKind::Or(a, b) => self.expr(a).or(self.expr(b)),
            ExprKind::If { test, then, otherwise } => {
                self.expr(test);
                self.expr(then).or(self.expr(otherwise))
            }
            ExprKind::Display(Collection::Tuple, items) => Origin::Row(self.all(items)),
            ExprKind::Display(kind, items) => {
                let item = self.all(items).into_iter().fold(Origin::Other, Origin::or).into();
                if *kind == Collection::List { Origin::List(item) } else { Origin::Items(item) }
            }
            ExprKind::Item { of, index } => {
                let of = self.expr(of);
                self.expr(index);
                self.item(&of)
            }
            ExprKind::Starred(items) => {
                let items = self.expr(items);
                self.item(&items)
            }
            ExprKind::Slice { of, .. } => {
                let of = self.expr(of);
                self.item(&of);
                of
            }
            ExprKind::Attribute(of, name) => {
                let of = self.expr(of);
                self.note_attribute(&of, name);
                self.item(&of).or(self.held.get(&**name).cloned().unwrap_or_default())
            }
            ExprKind::Call { callee, arguments, keywords } => {
                self.all(keywords.iter().map(|(_, value)| value));
                let arguments = self.all(arguments);
                self.call(callee, arguments)
            }
            ExprKind::Function(body) => {
                self.function(*body, Vec::new(), here);
                Origin::Other
            }
            ExprKind::Comprehension { into, body, over } => {
                let over = self.expr(over);
                match (self.function(*body, vec![over], here), into) {
                    (Origin::Items(item), Some(Collection::List)) => Origin::List(item),
                    (items, _) => items,
                }
            }
            ExprKind::Yield(Some(item)) => {
                let item = self.expr(item);
                self.give(Origin::Items(item.into()));
                Origin::Other
            }
            ExprKind::Not(inner) | ExprKind::Unary(_, inner) | ExprKind::YieldFrom(inner) => {
                self.expr(inner);
                Origin::Other
            }
            _ => Origin::Other,
        }
    }

    fn note_attribute(&mut self, of: &Origin, name: &str) {
        if *of == Origin::Level(0) {
            self.usage.attributes.insert(name.into());
        }
    }

    fn call(&mut self, callee: &Expr, mut arguments: Vec<Origin>) -> Origin {
        let name = match &callee.kind {
            &ExprKind::Variable(Variable::Local { depth: 0, slot }) => {
                &self.program.functions[self.frames[self.frames.len() - 1].function].locals[slot as usize]
            }
            _ => self.program.name_read_by(callee).unwrap_or_default(),
        };
        if let ExprKind::Attribute(of, _) = &callee.kind {
            let is_module = matches!(of.kind, ExprKind::Variable(Variable::Global(index))
                if matches!(self.vm.global(index), Some(Object::Module(_) | Object::Class(_))));
            let receiver = self.expr(of);
            self.note_attribute(&receiver, name);
            if !is_module {
                match name {
                    "copy" => self.need_list(&receiver),
                    _ if is_mutating_method(name) => self.need_mutable(&receiver),
                    _ => {}
                }
                arguments.insert(0, receiver);
            }
        }
        if let Some(Object::Class(class)) = self.vm.global_named(name) {
            match class.member("__init__") {
                Some(Object::Function(init)) => {
                    arguments.insert(0, Origin::Other);
                    self.function(init.id(), arguments, None);
                }
                _ => self.held.extend(class.field_names().map(String::from).zip(arguments)),
            }
            return Origin::Other;
        }
        if let Some(helper) = self.program.functions.iter().rposition(|function| &*function.name == name) {
            return self.function(helper, arguments, None);
        }
        let first = arguments.first().cloned().unwrap_or_default();
        match name {
            // Before it may come a module that was imported within the function.
            "copy" | "deepcopy" => arguments.pop().unwrap_or_default(),
            "list" | "sorted" => Origin::List(self.item(&first).into()),
            "tuple" | "reversed" | "len" | "sum" => Origin::Items(self.item(&first).into()),
            "enumerate" => Origin::Items(Origin::Row(vec![Origin::Other, self.item(&first)]).into()),
            "zip" => {
                Origin::Items(Origin::Row(arguments.iter().map(|items| self.item(items)).collect()).into())
            }
            "heappush" | "heappop" | "heapify" | "insort" => {
                self.need_list(&first);
                Origin::Other
            }
            _ => Origin::Other,
        }
    }
}

/// Where a constant has lists, going by the first item at each of so many `levels`.
fn lists_in(constant: &Object, levels: u32) -> Origin {
    match constant {
        Object::List(items) if levels > 0 => {
            Origin::List(items.get(0).map_or(Origin::Other, |item| lists_in(&item, levels - 1)).into())
        }
        _ => Origin::Other,
    }
}
