//! The loop that executes bytecode.

use std::rc::Rc;

use grundy_core::Value;
use smallvec::SmallVec;

use super::numbers::small;
use super::{Keyword, Scope, Vm};
use crate::bytecode::{CONSTANTS, Code, Op, Operand, Operands, Register, Site};
use crate::ir::{Collection, CompareOp};
use crate::object::satisfies;
use crate::{Builtin, DictKind, Error, Object, Other, Result, Table, library, suggestion};

/// A call in progress.
#[derive(Debug)]
pub struct Frame {
    pub code: Rc<Code>,
    pub registers: Vec<Object>,
    /// The innermost scope with captured variables: its own, or else its closure's.
    pub scope: Option<Rc<Scope>>,
    /// Where it goes on, until it has returned or failed.
    pub resume_at: Option<usize>,
}

/// A frame as operations see it.
struct Registers<'a> {
    values: &'a mut [Object],
    code: &'a Code,
    scope: Option<&'a Rc<Scope>>,
}

impl Registers<'_> {
    #[inline(always)]
    fn get(&self, operand: Operand) -> &Object {
        self.values
            .get(operand as usize)
            .unwrap_or_else(|| &self.code.constants[(operand - CONSTANTS) as usize])
    }

    #[inline(always)]
    fn set(&mut self, to: Register, value: Object) {
        self.values[to as usize].assign(value);
    }

    #[inline(always)]
    fn copies(&self, operands: Operands) -> impl ExactSizeIterator<Item = Object> {
        self.code.list(operands).iter().map(|&operand| self.get(operand).copy())
    }

    fn three(&self, operands: Operands) -> [&Object; 3] {
        let list = self.code.list(operands);
        [self.get(list[0]), self.get(list[1]), self.get(list[2])]
    }

    /// Lends the operands' values as a slice.
    #[inline(always)]
    fn with<T>(&self, operands: &[Operand], call: impl FnOnce(&[Object]) -> T) -> T {
        match *operands {
            [a] => call(std::slice::from_ref(self.get(a))),
            [a, b] => call(&[self.get(a).copy(), self.get(b).copy()]),
            _ => {
                call(&operands.iter().map(|&operand| self.get(operand).copy()).collect::<SmallVec<[_; 4]>>())
            }
        }
    }
}

impl Vm {
    /// Runs `frame` until it yields or returns.
    pub(super) fn run(&mut self, frame: &mut Frame) -> Result<Object> {
        let code = &*frame.code;
        let mut r = Registers { values: &mut frame.registers, code, scope: frame.scope.as_ref() };
        let mut next = frame.resume_at.take().expect("a finished frame is not run");
        let ops = &code.ops[..];
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => return Err(Error::through(error, code.spans[next - 1])),
                }
            };
        }
        loop {
            let op = &ops[next];
            next += 1;
            match *op {
                Op::Move { to, from } => {
                    let value = r.get(from).copy();
                    r.set(to, value)
                }
                Op::Check { variable, .. } if !matches!(r.get(variable), Object::Unbound) => {}
                Op::LoadGlobal { to, index } => match &self.globals[index as usize] {
                    Object::Unbound => attempt!(Err(self.undefined(index, code))),
                    value => r.set(to, value.copy()),
                },
                Op::LoadCell { to, hops, cell, name } => {
                    match &Scope::out(r.scope, hops).cells.borrow()[cell as usize] {
                        Object::Unbound => attempt!(Err(self.unbound(&code.names[name as usize]))),
                        value => r.set(to, value.copy()),
                    }
                }
                Op::Not { to, of } => r.set(to, Object::Bool(!r.get(of).truth())),
                Op::Binary { op, in_place, to, left, right } => {
                    let (a, b) = (r.get(left), r.get(right));
                    if let (&Object::Int(a), &Object::Int(b)) = (a, b)
                        && let Some(result) = small(op, a, b)
                    {
                        r.set(to, Object::Int(result));
                    } else {
                        let result =
                            attempt!(if in_place { self.in_place(op, a, b) } else { self.binary(op, a, b) });
                        r.set(to, result);
                    }
                }
                Op::Compare { op, to, left, right } => {
                    let holds = attempt!(self.test(op, r.get(left), r.get(right)));
                    r.set(to, Object::Bool(holds));
                }
                Op::Jump { target } => next = target as usize,
                Op::Repeat { target } => {
                    attempt!(self.tick());
                    next = target as usize;
                }
                Op::JumpIf { truth, test, target } => {
                    if r.get(test).truth() == truth {
                        next = target as usize;
                    }
                }
                Op::JumpIfCompare { truth, op, left, right, target } => {
                    if attempt!(self.test(op, r.get(left), r.get(right))) == truth {
                        next = target as usize;
                    }
                }
                Op::Next { to, state, target } => {
                    attempt!(self.tick());
                    match &mut r.values[state as usize..state as usize + 3] {
                        [Object::Int(number), Object::Int(left), Object::Int(step)] => {
                            if *left == 0 {
                                continue;
                            }
                            let item = *number;
                            (*number, *left) = (item.wrapping_add(*step), left.wrapping_sub(1));
                            r.set(to, Object::Int(item));
                        }
                        state => match attempt!(self.next_in_loop(state)) {
                            Some(item) => r.set(to, item),
                            None => continue,
                        },
                    }
                    next = target as usize;
                }
                Op::Item { to, of, index } => {
                    let item = attempt!(self.item(r.get(of), r.get(index)));
                    r.set(to, item);
                }
                Op::SetItem { of, index, from } => {
                    attempt!(self.set_item(r.get(of), r.get(index), r.get(from).copy()))
                }
                Op::Call { to, callee, arguments } => {
                    let result = attempt!(match r.get(callee) {
                        Object::Function(function)
                            if function.code.plain_parameters == Some(code.list(arguments).len()) =>
                        {
                            let mut registers = self.registers();
                            registers.extend(r.copies(arguments));
                            self.enter(&function.code, function.scope.as_ref(), registers)
                        }
                        callee => self.call_with(&r, callee, arguments),
                    });
                    r.set(to, result);
                }
                Op::CallSite { to, site, operands } => {
                    let result =
                        attempt!(self.call_site(&r, &code.sites[site as usize], code.list(operands)));
                    r.set(to, result);
                }
                Op::Yield { value } | Op::Return { value } => {
                    frame.resume_at = matches!(op, Op::Yield { .. }).then_some(next);
                    self.last_exit = code.spans[next - 1];
                    return Ok(r.get(value).copy());
                }
                _ => attempt!(self.step(op, &mut r)),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn test(&mut self, op: CompareOp, a: &Object, b: &Object) -> Result<bool> {
        match (a, b) {
            (Object::Int(a), Object::Int(b)) if !matches!(op, CompareOp::In | CompareOp::NotIn) => {
                Ok(satisfies(op, a.cmp(b)))
            }
            _ => self.compare(op, a, b),
        }
    }

    /// A loop's state is the next number, the count left and the step of a range; or a sequence and an
    /// index; or an iterator.
    #[inline(always)]
    fn next_in_loop(&mut self, state: &mut [Object]) -> Result<Option<Object>> {
        match state {
            [sequence, Object::Int(index), _] => {
                *index += 1;
                Ok(sequence.with_items(|items| items.get(*index as usize - 1).map(Object::copy)).flatten())
            }
            _ => self.next(&state[0]),
        }
    }

    /// The operations that do enough work to bear a call, kept apart so that a level of recursion takes
    /// little stack.
    #[inline(never)]
    fn step(&mut self, op: &Op, r: &mut Registers) -> Result<()> {
        let code = r.code;
        let (to, result) = match *op {
            Op::Check { name, .. } => return Err(self.unbound(&code.names[name as usize])),
            Op::StoreGlobal { index, from } => return self.store_global(index, r.get(from)),
            Op::StoreCell { hops, cell, from } => {
                Scope::out(r.scope, hops).cells.borrow_mut()[cell as usize].assign(r.get(from).copy());
                return Ok(());
            }
            Op::Unary { op, to, of } => (to, self.unary(op, r.get(of))?),
            Op::Iterate { state, over } => match r.get(over) {
                Object::Range(range) => {
                    let range = **range;
                    r.set(state + 1, Object::Int(range.length() as i64));
                    r.set(state + 2, Object::Int(range.step));
                    (state, Object::Int(range.start))
                }
                Object::Tuple(_) | Object::List(_) => {
                    r.set(state + 1, Object::Int(0));
                    (state, r.get(over).clone())
                }
                _ => {
                    r.set(state + 1, Object::None);
                    (state, self.iterate(r.get(over))?)
                }
            },
            Op::Returned { to, state } => match r.get(state) {
                Object::Iterator(iterator) => (to, iterator.take_returned()),
                _ => (to, Object::None),
            },
            Op::Build { kind: Collection::Tuple, to, items } => (to, Object::tuple(r.copies(items))),
            Op::Build { kind: Collection::List, to, items } => (to, Object::list(r.copies(items))),
            Op::Build { kind: Collection::Set, to, items } => (to, Object::set(r.copies(items))?),
            Op::Build { kind: Collection::Dict, to, .. } => {
                (to, Object::dict(DictKind::Plain, Table::default()))
            }
            Op::Add { to, item } => {
                match r.get(to) {
                    Object::List(list) => list.borrow_mut().push(r.get(item).copy()),
                    Object::Set(set) => set.borrow_mut().insert(r.get(item).copy(), ())?,
                    _ => unreachable!("only lists and sets are added to"),
                }
                return Ok(());
            }
            Op::Extend { to, items, keywords } => return self.spread(r.get(to), r.get(items), keywords),
            Op::ListToTuple { to, list } => (to, Object::tuple(self.collect(r.get(list))?)),
            Op::Unpack { from, to } => {
                let (from, places) = (r.get(from).clone(), code.list(to));
                let mut fill = |items: &[Object]| {
                    places.iter().zip(items).for_each(|(&to, item)| r.set(to, item.copy()));
                    items.len() == places.len()
                };
                if from.with_items(&mut fill) != Some(true) {
                    fill(&self.unpack(&from, places.len(), None)?);
                }
                return Ok(());
            }
            Op::UnpackStar { from, to, star } => {
                let items = self.unpack(r.get(from), code.list(to).len(), Some(star as usize))?;
                code.list(to).iter().zip(items).for_each(|(&to, item)| r.set(to, item));
                return Ok(());
            }
            Op::DeleteItem { of, index } => return self.delete_item(r.get(of), r.get(index)),
            Op::Slice { to, of, bounds } => (to, self.slice(r.get(of), r.three(bounds))?),
            Op::SetSlice { of, bounds, from } => {
                return self.set_slice(r.get(of), r.three(bounds), r.get(from));
            }
            Op::DeleteSlice { of, bounds } => return self.delete_slice(r.get(of), r.three(bounds)),
            Op::Attribute { to, of, name } => (to, self.attribute(r.get(of), &code.names[name as usize])?),
            Op::CallSpread { to, operands } => {
                let [callee, arguments, keywords] = r.three(operands);
                let arguments = self.collect(arguments)?;
                (to, self.call(callee, &arguments, &named(keywords)?)?)
            }
            Op::Function { to, id, defaults } => {
                r.scope.inspect(|scope| self.suspects.add(scope));
                (to, self.closure(id as usize, r.copies(defaults), r.scope))
            }
            Op::Generator { to, id, over } => {
                let code = self.codes[id as usize].clone().expect("it is not inlined");
                let mut registers = self.registers();
                registers.push(self.iterate(r.get(over))?);
                (to, self.enter(&code, r.scope.filter(|_| code.closes), registers)?)
            }
            Op::Format { conversion, to, value, spec } => {
                let spec = library::text(r.get(spec))?;
                (to, Object::str(self.format(r.get(value), conversion.map(char::from), spec)?))
            }
            Op::Join { to, parts } => (to, r.with(code.list(parts), |parts| library::join(self, "", parts))?),
            Op::Raise { exception } => return Err(self.exception(r.get(exception))?),
            Op::FailAssertion { message } => fail!(AssertionError, "{}", self.to_text(r.get(message))?),
            _ => unreachable!("`run` does {op:?} itself"),
        };
        r.set(to, result);
        Ok(())
    }

    #[inline(never)]
    fn call_with(&mut self, r: &Registers, callee: &Object, arguments: Operands) -> Result<Object> {
        r.with(r.code.list(arguments), |arguments| self.call(callee, arguments, &[]))
    }

    #[inline(never)]
    fn call_site(&mut self, r: &Registers, site: &Site, operands: &[Operand]) -> Result<Object> {
        let (positional, named) = operands.split_at(operands.len() - site.keywords.len());
        let keywords: Vec<Keyword> = site
            .keywords
            .iter()
            .zip(named)
            .map(|(name, &value)| (name.clone(), r.get(value).copy()))
            .collect();
        let first = r.get(operands[0]);
        let callee = match &site.method {
            Some(name) => {
                let kind = first.type_name();
                let last = site.last.get().filter(|&(last, _)| std::ptr::eq(last, kind));
                if let Some(method) = last.map(|(_, method)| method).or_else(|| Builtin::method(kind, name)) {
                    site.last.set(Some((kind, method)));
                    return r.with(positional, |arguments| method.call(self, arguments, &keywords));
                }
                &self.attribute(first, name)?
            }
            None => first,
        };
        r.with(&positional[1..], |arguments| self.call(callee, arguments, &keywords))
    }

    /// Adds `*items` or `**items` to a collection that is being built.
    fn spread(&mut self, to: &Object, items: &Object, keywords: bool) -> Result<()> {
        match (to, items) {
            (Object::Dict(dict), Object::Dict(more)) => {
                let expected = dict.borrow().len() + more.borrow().len();
                self.reserve(3 * expected)?;
                dict.borrow_mut().merge(&more.borrow());
                if keywords && dict.borrow().len() < expected {
                    fail!(TypeError, "got multiple values for a keyword argument");
                }
                Ok(())
            }
            (Object::Dict(_), _) => fail!(TypeError, "'{}' object is not a mapping", items.type_name()),
            (Object::List(list), _) => self.extend(list, items),
            _ => self.call_method(to, "update", std::slice::from_ref(items), &[]).map(drop),
        }
    }

    fn exception(&mut self, raised: &Object) -> Result<Error> {
        Ok(match (raised, raised.as_other()) {
            (Object::Unbound, _) => error!(RuntimeError, "No active exception to reraise"),
            (Object::Builtin(kind), _) if kind.is_exception() => Error::raised(kind.name(), String::new()),
            (_, Some(Other::Exception(kind, message))) => Error::raised(kind, message.clone()),
            _ => error!(TypeError, "exceptions must derive from BaseException"),
        })
    }

    fn store_global(&mut self, index: u32, value: &Object) -> Result<()> {
        self.globals[index as usize] = match self.settings.iter().find(|(set, _)| *set == index) {
            Some((_, setting)) => self.in_place_of(value, setting.clone())?,
            None => value.copy(),
        };
        Ok(())
    }

    /// A setting in the type of the value that it replaces, since a command line cannot say `list` or `set`.
    fn in_place_of(&mut self, original: &Object, setting: Value) -> Result<Object> {
        let items = setting.items().unwrap_or(std::slice::from_ref(&setting)).iter().map(Object::from);
        Ok(match (original, &setting) {
            (Object::Function(_) | Object::Cached(_), _) => {
                return Err(Error::new("a function cannot be set").hint("only constants can be"));
            }
            (Object::Str(_), Value::Int(n)) => Object::str(n.to_string()),
            (_, Value::None | Value::Str(_)) => Object::from(&setting),
            (Object::List(_), _) => Object::list(items),
            (Object::Tuple(_), _) => Object::tuple(items),
            (Object::Set(_), _) => Object::set(items)?,
            (Object::FrozenSet(_), _) => Object::frozenset(items)?,
            _ => Object::from(&setting),
        })
    }

    #[cold]
    fn unbound(&self, name: &str) -> Error {
        let error = error!(UnboundLocalError, "`{name}` is read before it has a value");
        error.or_hint(
            self.global_index(name)
                .map(|_| format!("to assign the module's `{name}` here, declare `global {name}`")),
        )
    }

    #[cold]
    fn undefined(&self, index: u32, code: &Code) -> Error {
        let name = &*self.program.globals[index as usize].name;
        let globals = self
            .program
            .globals
            .iter()
            .filter(|global| global.bound_at.is_some())
            .map(|global| &*global.name);
        let locals = self.program.functions[code.id].locals.iter().map(|local| &**local);
        let known = globals.chain(locals).chain(library::built_in_names());
        error!(NameError, "name '{name}' is not defined")
            .or_hint(library::hint_for_name(name))
            .or_hint(suggestion(name, known))
    }
}

/// The entries of a dictionary as keyword arguments.
fn named(keywords: &Object) -> Result<Vec<Keyword>> {
    let Object::Dict(dict) = keywords else { return Ok(Vec::new()) };
    let keyword = |(name, value): (&Object, &Object)| match name {
        Object::Str(name) => Ok((Rc::from(&***name), value.clone())),
        _ => fail!(TypeError, "keywords must be strings"),
    };
    dict.borrow().iter().map(keyword).collect()
}
