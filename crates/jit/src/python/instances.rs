//! The instances that the rules make and change, such as a board with methods to make a move and take it back.
//!
//! Each attribute is a list of one item, so that instances are shared and given away just as lists are.

use std::rc::Rc;

use grundy_interpreter::{Class, Object, Other};

use super::calls::Arguments;
use crate::abi::{Bounds, Kind};
use crate::emit::{Cut, Emitter, Flow, Val};
use crate::infer::Owner;

impl Emitter<'_> {
    /// The class of `val`, if it is such an instance.
    pub(super) fn class_of_instance(&self, val: &Val) -> Option<Rc<Class>> {
        let Kind::Instance(class) = val.kind()? else { return None };
        if let Object::Class(class) = self.constants.known(class) { Some(class.clone()) } else { None }
    }

    /// The call of such a class, or the copy of such an instance, where that can be compiled.
    pub fn call_with_instances(&mut self, callee: &Val, arguments: &Arguments) -> Flow<Option<Val>> {
        // A hot loop would have to give its instances back.
        let (&Val::Known(index), None, false) = (callee, &arguments.spread, self.has_globals) else {
            return Ok(None);
        };
        match (self.constants.known(index).clone(), arguments.plain()) {
            (Object::Class(class), _)
                if class.is_plain_holder() && self.constants.rely_on(&Object::Class(class.clone())) =>
            {
                self.instantiate(index, &class, arguments)
            }
            (Object::Builtin(copy), Some([original]))
                if matches!(copy.name(), "copy.copy" | "copy.deepcopy") =>
            {
                self.copy_instance(original, copy.name() == "copy.deepcopy")
            }
            _ => Ok(None),
        }
    }

    fn instantiate(&mut self, index: usize, class: &Class, arguments: &Arguments) -> Flow<Option<Val>> {
        let Some(instance) = self.blank_instance(index)? else { return Ok(None) };
        if class.initialises_fields() {
            let defaults = self.defaults_of(class);
            let Some(fields) =
                super::records::filled(class, defaults, &arguments.positional, &arguments.keywords)
            else {
                return Ok(None);
            };
            return self.fill(instance, class.field_names().map(Rc::from).zip(fields).collect());
        }
        let initialiser = class.member("__init__").map(|function| self.constants.val(&function));
        let Some(initialiser) = initialiser.and_then(|function| self.inlinable(&function)) else {
            return Ok(None);
        };
        let mut arguments = arguments.clone();
        arguments.positional.insert(0, instance.clone());
        self.call(&Val::Closure(initialiser), arguments).map(|_| Some(instance))
    }

    /// An instance with no attribute yet, unless those that are made here are the interpreter's.
    fn blank_instance(&mut self, class: usize) -> Flow<Option<Val>> {
        // One with no list could not be given away.
        let count = self.facts.attributes.get(&class).map_or(1, Vec::len);
        let sites = Vec::from_iter((0..count).map(|at| self.site().then(("attribute", at))));
        if self.is_generic()
            || sites.iter().any(|&site| self.facts.ownership.owner(site) == Owner::Interpreter)
        {
            return Ok(None);
        }
        let list = |site| {
            self.facts.ownership.note_change(site, true);
            self.make(Kind::List(site), Val::row(Kind::Tuple, Vec::new()))
        };
        Ok(Some(Val::row(Kind::Instance(class), sites.into_iter().map(list).collect::<Flow<_>>()?)))
    }

    fn fill(&mut self, instance: Val, attributes: Vec<(Rc<str>, Val)>) -> Flow<Option<Val>> {
        for (name, val) in attributes {
            if !self.nested(&name, |this| this.set_own_attribute(&instance, &name, val))? {
                return Ok(None);
            }
        }
        Ok(Some(instance))
    }

    fn copy_instance(&mut self, original: &Val, is_deep: bool) -> Flow<Option<Val>> {
        let Some(Kind::Instance(class)) = original.kind() else { return Ok(None) };
        let (mut attributes, mut lists) = (Vec::new(), 0);
        for name in self.facts.attributes.get(&class).cloned().unwrap_or_default() {
            let val = self.own_attribute(original, &name)?.expect("it has a list for each");
            let copy =
                if is_deep { self.nested(&name, |this| this.deep_copy(&val))? } else { Some(val.clone()) };
            // Two attributes might be one list, which must then be copied once.
            lists += usize::from(is_deep && matches!(val.kind(), Some(Kind::List(_))));
            let Some(copy) = copy.filter(|_| lists < 2) else { return Ok(None) };
            attributes.push((name, copy));
        }
        self.blank_instance(class)?.map_or(Ok(None), |copy| self.fill(copy, attributes))
    }

    /// The list for the attribute `name` of `instance`, if it has one.
    fn list_for(&self, instance: &Val, name: &str) -> Option<Val> {
        let (Val::Row(row), Some(Kind::Instance(class))) = (instance, instance.kind()) else { return None };
        let place = self.facts.attributes.get(&class)?.iter().position(|known| &**known == name)?;
        row.items.get(place).cloned()
    }

    /// `instance.name`, if such instances are given that attribute. The code gives up if this one has not been.
    pub(super) fn own_attribute(&mut self, instance: &Val, name: &str) -> Flow<Option<Val>> {
        let Some(list) = self.list_for(instance, name) else { return Ok(None) };
        let length = self.length(&list)?;
        self.asm.within(length, Bounds::exactly(1));
        self.item_at(&list, 0.into()).map(Some)
    }

    /// Does `instance.name = val` and says so, unless that is for the interpreter.
    pub(super) fn set_own_attribute(&mut self, instance: &Val, name: &Rc<str>, val: Val) -> Flow<bool> {
        let (Some(Kind::Instance(index)), Some(class)) = (instance.kind(), self.class_of_instance(instance))
        else {
            return Ok(false);
        };
        if class.member(name).is_some_and(
            |member| matches!(&member, Object::Other(other) if matches!(**other, Other::Property { .. })),
        ) {
            return Ok(false);
        }
        let Some(list) = self.list_for(instance, name) else {
            self.facts.add_attribute(index, name.clone());
            return Err(Cut::Restart);
        };
        self.helper("_hold", [list, val]).map(|_| true)
    }

    /// The name of the attribute that `index` stands for, where one is assigned or updated.
    pub(super) fn attribute_named_by(&self, index: &Val) -> Option<Rc<str>> {
        let &Val::Known(index) = index else { return None };
        let Object::Other(other) = self.constants.known(index) else { return None };
        if let Other::Attribute(name) = &**other { Some(name.clone()) } else { None }
    }
}
