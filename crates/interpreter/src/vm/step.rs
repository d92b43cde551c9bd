//! The operations that the loop calls out for.

use std::rc::Rc;

use super::frame::Registers;
use super::{Keyword, Scope, Vm};
use crate::bytecode::{Code, Op, Operand, Register, Site};
use crate::ir::Collection;
use crate::{Builtin, DictKind, Object, Range, Result, Table, library};

impl Vm {
    /// The operations that do enough work to bear a call, kept apart so that a level of recursion takes
    /// little stack.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        op: &Op,
        code: &Code,
        mut r: Registers,
        scope: Option<&Rc<Scope>>,
    ) -> Result<()> {
        let (to, result) = match *op {
            Op::Check { name, .. } => return Err(self.unbound(&code.names[name as usize])),
            Op::StoreGlobal { index, from } => return self.store_global(index, r.get(from)),
            Op::StoreCell { hops, cell, from } => {
                let scope = Scope::out(scope, hops);
                scope.watch.note_change();
                scope.cells.borrow_mut()[cell as usize].assign(r.get(from).copy());
                return Ok(());
            }
            Op::Unary { op, to, of } => (to, self.unary(op, r.get(of))?),
            Op::Iterate { state, over } => (state, self.start_loop(r.get(over).copy(), &mut r, state)?),
            Op::IterateRange { state, bounds } => match r.with(code.list(bounds), Range::of) {
                Some(range) => (state, count_through(range, &mut r, state)),
                None => (state, self.start_loop(r.with(code.list(bounds), library::range)?, &mut r, state)?),
            },
            Op::Returned { to, state } => match r.get(state) {
                Object::Iterator(iterator) => (to, iterator.take_returned()),
                _ => (to, Object::None),
            },
            Op::Build { kind: Collection::List, to, items } => (to, Object::list(r.copies(code.list(items)))),
            Op::Build { kind: Collection::Set, to, items } => (to, Object::set(r.copies(code.list(items)))?),
            Op::Build { kind: Collection::Dict, to, .. } => {
                (to, Object::dict(DictKind::Plain, Table::default()))
            }
            Op::Add { to, item } => {
                let set = r.get(to).as_set().expect("`run` adds to lists itself");
                return set.borrow_mut().insert(r.get(item).copy(), ());
            }
            Op::Freeze { to, set } => match r.get(set) {
                Object::Set(set) => (to, Object::FrozenSet(set.clone())),
                _ => unreachable!("only a set that has just been gathered is frozen"),
            },
            Op::Extend { to, items, keywords } => return self.spread(r.get(to), r.get(items), keywords),
            Op::ListToTuple { to, list } => (to, library::tuple(self, r.get(list))?),
            Op::Unpack { from, to } => {
                let (from, places) = (r.get(from).clone(), code.list(to));
                let mut fill = |items: &[Object]| {
                    let fits = items.len() == places.len();
                    if fits {
                        places.iter().zip(items).for_each(|(&to, item)| r.set(to, item.copy()));
                    }
                    fits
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
            Op::Slice { to, of, bounds } => (to, self.slice(r.get(of), r.three(code.list(bounds)))?),
            Op::SetSlice { of, bounds, from } => {
                return self.set_slice(r.get(of), r.three(code.list(bounds)), r.get(from));
            }
            Op::DeleteSlice { of, bounds } => {
                return self.delete_slice(r.get(of), r.three(code.list(bounds)));
            }
            Op::Attribute { to, of, name } => (to, self.attribute(r.get(of), &code.names[name as usize])?),
            Op::CallSpread { to, operands } => {
                let [callee, arguments, keywords] = r.three(code.list(operands));
                let arguments = self.collect(arguments)?;
                (to, self.call(callee, &arguments, &named(keywords)?)?)
            }
            Op::Function { to, id, defaults } => {
                scope.inspect(|scope| self.suspects.add(scope));
                (to, self.closure(id as usize, r.copies(code.list(defaults)), scope))
            }
            Op::Generator { to, id, over } => {
                let code = self.codes[id as usize].clone().expect("it is not inlined");
                let mut registers = code.frame();
                registers[0] = match r.get(over) {
                    // Nothing can tell when a loop over these began.
                    items @ (Object::Tuple(_) | Object::List(_) | Object::Range(_)) => items.clone(),
                    items => self.iterate(items)?,
                };
                (to, self.enter(&code, scope.filter(|_| code.closes), registers)?)
            }
            Op::Format { conversion, to, value, spec } => {
                let spec = library::text(r.get(spec))?;
                (to, Object::str(self.format(r.get(value), conversion.map(char::from), spec)?))
            }
            Op::Join { to, parts } => (to, r.with(code.list(parts), |parts| library::join(self, "", parts))?),
            Op::Raise { exception } => return Err(self.exception(r.get(exception))?),
            Op::FailAssertion { message } => return Err(self.failed_assertion(r.get(message))?),
            _ => unreachable!("`run` does {op:?} itself"),
        };
        r.set(to, result);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call_with(
        &mut self,
        mut r: Registers,
        to: Register,
        callee: Operand,
        arguments: &[Operand],
    ) -> Result<()> {
        let result = r.with(arguments, |arguments| match r.get(callee) {
            Object::Builtin(builtin) => builtin.call(self, arguments, &[]),
            Object::Cached(cached) => self.call_cached(cached, arguments, &[]),
            callee => self.call(callee, arguments, &[]),
        })?;
        r.set(to, result);
        Ok(())
    }

    /// Sets a loop's state, but for its first register, whose value it gives.
    fn start_loop(&mut self, over: Object, r: &mut Registers, state: Register) -> Result<Object> {
        let (source, index) = match &over {
            Object::Range(range) => return Ok(count_through(**range, r, state)),
            Object::Tuple(_) | Object::List(_) => (over, Object::Int(0)),
            _ => (self.iterate(&over)?, Object::None),
        };
        r.set(state + 1, index);
        Ok(source)
    }

    #[inline(never)]
    pub(super) fn call_site(
        &mut self,
        mut r: Registers,
        to: Register,
        site: &Site,
        operands: &[Operand],
    ) -> Result<()> {
        let result = match site.last.get() {
            Some((kind, method))
                if std::ptr::eq(kind, r.get(operands[0]).type_name()) && site.keywords.is_empty() =>
            {
                r.with(operands, |arguments| method.call(self, arguments, &[]))
            }
            _ => self.call_site_afresh(&r, site, operands),
        };
        r.set(to, result?);
        Ok(())
    }

    #[inline(never)]
    fn call_site_afresh(&mut self, r: &Registers, site: &Site, operands: &[Operand]) -> Result<Object> {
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
                if let Some(method) = Builtin::method_of(first, name) {
                    site.last.set(Some((first.type_name(), method)));
                    return r.with(positional, |arguments| method.call(self, arguments, &keywords));
                }
                &self.attribute(first, name)?
            }
            None => first,
        };
        r.with(&positional[1..], |arguments| self.call(callee, arguments, &keywords))
    }

    /// Adds `*items` or `**items` to a collection that is being built.
    pub(super) fn spread(&mut self, to: &Object, items: &Object, keywords: bool) -> Result<()> {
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
}

fn count_through(range: Range, r: &mut Registers, state: Register) -> Object {
    r.set(state + 1, Object::Int(range.length() as i64));
    r.set(state + 2, Object::Int(range.step));
    Object::Int(range.start)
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
