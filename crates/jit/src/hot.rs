//! The rest of a hot loop, as code that takes copies of some variables and gives their new values.
//!
//! It calls on the interpreter for nothing, so code that gives up has changed nothing. Every list that it sees or
//! gives is a cell, since those that are one list in Python must still be one afterwards.

use std::mem::{discriminant, offset_of};
use std::rc::Rc;

use grundy_interpreter::ir::{FunctionId, Stmt, StmtKind};
use grundy_interpreter::{Object, Range, Subject, Vm};

use crate::abi::{Context, Exchange, Kind, Site, Ty};
use crate::asm::Int;
use crate::emit::{Closure, Cut, Emitter, Enclosing, Flow, Frame, Place, Val};
use crate::infer::{Owner, Signature};
use crate::python::{Arguments, Scope};
use crate::runtime::nest_of;

/// A variable of the interpreter's.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    Global(u32),
    Local(usize),
}

impl Home {
    /// The fuel comes first, then the globals, then the function's token and its variables.
    pub fn of(var: usize, vm: &Vm) -> Self {
        let globals = vm.program().globals.len();
        if var <= globals { Self::Global(var as u32 - 1) } else { Self::Local(var - globals - 2) }
    }
}

/// What the code is generated from.
#[derive(Clone, Copy, Debug)]
pub struct Hot<'a> {
    pub function: FunctionId,
    pub subject: Subject,
    pub rest: Option<Range>,
    pub locals: &'a [Object],
}

impl<'a> Hot<'a> {
    pub fn value_of(self, var: usize, vm: &Vm) -> Option<Object> {
        match Home::of(var, vm) {
            Home::Global(index) => vm.global(index),
            Home::Local(slot) => {
                Some(self.locals[slot].clone()).filter(|value| !matches!(value, Object::Unbound))
            }
        }
    }

    pub fn generate(self, e: &mut Emitter<'a>) -> Flow {
        self.enter_frame(e);
        let Signature { captured, assigned, .. } = e.facts.signatures.entry(Site::ENTRY).or_default().clone();
        let mut taken = Vec::new();
        for var in captured {
            let Some(object) = self.value_of(var, e.vm) else { continue };
            e.vars[var] = if let Object::List(_) = object {
                let ty =
                    list_type(e, var, &object).ok_or_else(|| e.deoptimise("a list holds unlike things"))?;
                let list = e.load(e.asm.input, Int::of(taken.len()), &ty);
                taken.push((var, ty));
                list
            } else {
                e.constants.val(&object)
            };
        }
        let items = self.run(e)?;

        let variables = assigned.into_iter().map(|var| (Some(var), e.vars[var].clone()));
        let given: Vec<_> = variables.chain(items.map(|items| (None, items))).collect();
        let (mut words, mut exchange) = (Vec::new(), Exchange::default());
        for (var, val) in given {
            let ty = e.type_of(&val)?;
            words.push(e.word_of(&val, &ty)?);
            exchange.given.push((var, exchanged(e, &ty)?));
        }
        for (var, ty) in taken {
            exchange.taken.push((var, exchanged(e, &ty)?));
        }
        e.notes.exchange = Some(exchange);
        let answer = e.stored(&words);
        e.asm.set(offset_of!(Context, answer), answer);
        Ok(())
    }

    /// Lays out the variables as [`Home`] has them. None has a value until it is found to be used.
    fn enter_frame(self, e: &mut Emitter<'a>) {
        e.has_globals = true;
        e.vars.resize(1 + e.program.globals.len(), Val::Lost);
        let (base, serial) = e.push_token();
        e.vars.resize(base + 1 + self.locals.len(), Val::Lost);
        e.enclosing = Some(Enclosing { signature: Site::ENTRY, variables: e.vars.len() });
        let closure = Closure {
            function: self.function,
            in_prelude: false,
            parent: None,
            defaults: Vec::new(),
            is_global: true,
            captured: None,
        };
        let frame = Frame {
            closure: Rc::new(closure),
            caller: None,
            base,
            serial,
            labels: 0,
            name: Site::ENTRY,
            constants: Vec::new(),
        };
        e.enter_place(Place { frame: Some(frame.into()), owner: self.function, ..Place::default() });
    }

    /// Generates the loop, and gives the items of a comprehension.
    fn run(self, e: &mut Emitter<'a>) -> Flow<Option<Val>> {
        let rest = self.rest.map_or(Val::None, |rest| e.constants.val(&rest.into()));
        let span = match self.subject {
            Subject::Statement(span) => span,
            Subject::Comprehension(body) => {
                let closure = Val::Closure(e.closure(body)?);
                let generator = e.call(&closure, Arguments::of([rest]))?;
                return e.convert(Kind::Tuple, &generator).map(Some);
            }
        };
        let statement =
            loops_in(&e.program.functions[self.function].body).find(|statement| statement.span == span);
        let statement = statement.expect("the interpreter has offered it");
        let scope = Scope { returns: e.label(), consumer: None, is_generator: false, in_loop: None };
        match &statement.kind {
            StmtKind::For { target, body, .. } => e.for_statement(target, &rest, [body, &[]], scope)?,
            _ => e.statements(std::slice::from_ref(statement), scope)?,
        }
        Ok(None)
    }
}

/// The loops of `block`, at any depth.
fn loops_in(block: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending = Vec::from_iter(block);
    std::iter::from_fn(move || {
        loop {
            let statement = pending.pop()?;
            match &statement.kind {
                StmtKind::If { then, otherwise, .. } => pending.extend(then.iter().chain(otherwise)),
                StmtKind::Try { body, handler, otherwise, finally, .. } => {
                    pending.extend([body, handler, otherwise, finally].into_iter().flatten());
                }
                StmtKind::While { body, otherwise, .. } | StmtKind::For { body, otherwise, .. } => {
                    pending.extend(body.iter().chain(otherwise));
                    return Some(statement);
                }
                _ => {}
            }
        }
    })
}

/// The type of the copy of `list`, which is in `var`. Lists that look alike have one site, as they may be one list.
fn list_type(e: &mut Emitter, var: usize, list: &Object) -> Option<Ty> {
    let (depth, leaf) = e.facts.nests.entry(var).or_insert_with(|| nest_of(list)).clone()?;
    let mut ty = leaf.clone();
    for level in 0..depth {
        let site = Site::ENTRY.then((level, discriminant(&leaf)));
        e.facts.is_stale |= e.facts.ownership.note_change(site, true);
        e.facts.store_in(site, &ty);
        ty = Ty::Cell(Kind::List(site));
    }
    Some(ty)
}

/// `ty` as the run time takes it, if its lists are cells, and lie only in each other or in one long tuple.
fn exchanged(e: &mut Emitter, ty: &Ty) -> Flow<Ty> {
    let spelled = e.spelled_out(ty, 0)?;
    let mut inner = &spelled;
    loop {
        match inner.kind() {
            Some(Kind::List(site)) if e.facts.ownership.owner(site) == Owner::Nobody => {
                e.facts.ownership.note_change(site, false);
                return Err(Cut::Restart);
            }
            Some(Kind::List(site)) if e.facts.ownership.owner(site) == Owner::Code => {}
            Some(Kind::Tuple) if std::ptr::eq(inner, &spelled) && matches!(inner, Ty::Seq(..)) => {}
            _ => break,
        }
        inner = inner.parts().first().ok_or(Cut::Restart)?;
    }
    if inner.any(&|ty| matches!(ty, Ty::Dyn | Ty::Pooled) || ty.kind().and_then(Kind::site).is_some()) {
        return Err(e.deoptimise("it makes what cannot be given back"));
    }
    Ok(spelled)
}
