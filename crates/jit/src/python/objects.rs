//! The attributes and methods of records, and of what the module's body made: classes, their instances and the members
//! of enums. Those are constants until they are seen to change.

use std::rc::Rc;

use grundy_core::Value;
use grundy_interpreter::{Builtin, Class, Object, Other};

use super::calls::Arguments;
use crate::abi::{Bounds, Kind};
use crate::emit::{Constants, Emitter, Flow, Partial, Val};

/// The built-ins whose results are made to be read, so that one for each call in the rules is enough.
const MAKERS: [&str; 2] = ["operator.itemgetter", "str.maketrans"];

/// What reading an attribute comes to.
enum Attribute {
    Value(Val),
    /// A function, which gets this before its other arguments.
    Method(Val, Val),
    /// The function that gives it.
    Property(Val),
}

impl Emitter<'_> {
    /// `of.name`, if `of` is such an object and that can be compiled.
    pub fn attribute_of_object(&mut self, of: &Val, name: &Rc<str>) -> Flow<Option<Val>> {
        Ok(match self.look_up_attribute(of, name)? {
            Some(Attribute::Value(val)) => Some(val),
            Some(Attribute::Method(..)) => Some(Val::Method(of.clone().into(), name.clone())),
            Some(Attribute::Property(getter)) => Some(self.call(&getter, Arguments::of([of.clone()]))?),
            None => None,
        })
    }

    /// The call of a method of such an object, of a `partial` or of an enum, if that can be compiled.
    pub fn call_with_objects(&mut self, callee: &Val, arguments: &Arguments) -> Flow<Option<Val>> {
        match (callee, arguments.plain()) {
            (Val::Method(of, name), _) if arguments.spread.is_none() => {
                let mut arguments = arguments.clone();
                let function = match self.look_up_attribute(of, name)? {
                    Some(Attribute::Value(function)) => function,
                    Some(Attribute::Method(function, first)) => {
                        arguments.positional.insert(0, first);
                        function
                    }
                    Some(Attribute::Property(_)) | None => return Ok(None),
                };
                self.call(&function, arguments).map(Some)
            }
            _ if let Some((function, arguments)) = self.unbound(callee, arguments) => {
                self.call(&function, arguments).map(Some)
            }
            (&Val::Known(index), Some(given))
                if let Some(maker) =
                    self.constants.builtin(index).filter(|maker| MAKERS.contains(&maker.name())) =>
            {
                Ok(self.made_in_advance(maker, given))
            }
            (&Val::Known(class), Some([value])) if !value.is_hosted() => self.member_with(class, value),
            _ => Ok(None),
        }
    }

    /// The class of `val`, if it is a record or an instance.
    pub fn class_of(&self, val: &Val) -> Option<Rc<Class>> {
        match val {
            &Val::Known(index) if let Object::Instance(instance) = self.constants.known(index) => {
                Some(instance.class.clone())
            }
            _ => self.record(val).map(|(class, _)| class).or_else(|| self.class_of_instance(val)),
        }
    }

    /// The function under a `partial` or a bound method, and all that it gets in a call with `arguments`.
    pub fn unbound(&mut self, callee: &Val, arguments: &Arguments) -> Option<(Val, Arguments)> {
        let partial = self.as_partial(callee).filter(|_| arguments.spread.is_none())?;
        let mut all = arguments.clone();
        all.positional.splice(..0, partial.positional.iter().cloned());
        let stands = |name: &Rc<str>| arguments.keywords.iter().all(|(later, _)| later != name);
        all.keywords.splice(..0, partial.keywords.iter().filter(|(name, _)| stands(name)).cloned());
        Some(self.unbound(&partial.function, &all).unwrap_or((partial.function.clone(), all)))
    }

    fn as_partial(&mut self, callee: &Val) -> Option<Rc<Partial>> {
        let bound = match callee {
            Val::Partial(partial) => return Some(partial.clone()),
            &Val::Known(index) if let Object::Bound(bound) = self.constants.known(index) => bound.clone(),
            _ => return None,
        };
        matches!(bound.function, Object::Function(_) | Object::Builtin(_) | Object::Bound(_)).then(|| {
            let mut val = |object| self.constants.val(object);
            let keywords = bound.keywords.iter().map(|(name, given)| (name.clone(), val(given))).collect();
            let positional = bound.arguments.iter().map(&mut val).collect();
            Partial { function: val(&bound.function), positional, keywords }.into()
        })
    }

    /// What `partial` gives for these `arguments`, if the first is evidently a function.
    pub fn partial(&self, arguments: &Arguments) -> Option<Val> {
        let (function, positional) =
            arguments.positional.split_first().filter(|_| arguments.spread.is_none())?;
        let (positional, keywords) = (positional.to_vec(), arguments.keywords.clone());
        self.is_callable(function)
            .then(|| Val::Partial(Partial { function: function.clone(), positional, keywords }.into()))
    }

    /// What `maker` gives, if its arguments are constant numbers or strings.
    fn made_in_advance(&mut self, maker: &'static Builtin, given: &[Val]) -> Option<Val> {
        let value = |val: &Val| match val {
            Val::Int(n) => n.constant().map(Value::Int),
            _ => val.text().map(|text| text.as_str().into()),
        };
        let call = (maker.name(), given.iter().map(value).collect::<Option<Vec<_>>>()?);
        if !self.constants.made.contains_key(&call) {
            let arguments = Vec::from_iter(call.1.iter().map(Object::from));
            let made = self.vm.call(&Object::Builtin(maker), &arguments, &[]).ok()?;
            self.constants.made.insert(call.clone(), made);
        }
        let made = self.constants.made[&call].clone();
        Some(self.constants.val(&made))
    }

    /// The tuple of the members of `class`, if that is a plain enum.
    pub fn members_of(&mut self, class: &Val) -> Option<Val> {
        let &Val::Known(class) = class else { return None };
        self.for_each_member(class, |_, member| Some(member.clone()))
    }

    /// The tuple of what `pick` gives for each member, if the known object at `class` is a plain enum.
    fn for_each_member(
        &mut self,
        class: usize,
        pick: impl Fn(&mut Constants, &Object) -> Option<Object>,
    ) -> Option<Val> {
        let Object::Class(class) = self.constants.known(class).clone() else { return None };
        let val = |member| pick(self.constants, member).map(|picked| self.constants.val(&picked));
        Some(Val::row(Kind::Tuple, class.plain_members()?.iter().map(val).collect::<Option<_>>()?))
    }

    /// `dictionary[key]`, if that is a constant one with a value for each member of the enum that `key` is of.
    pub fn value_for_member(&mut self, dictionary: &Val, key: &Val) -> Flow<Option<Val>> {
        let (&Val::Known(index), Val::Row(member), Some(Kind::Member(class))) = (dictionary, key, key.kind())
        else {
            return Ok(None);
        };
        let holder = self.constants.known(index).clone();
        let Object::Dict(entries) = &holder else { return Ok(None) };
        let values = self.for_each_member(class, |_, member| entries.borrow().get(member).ok()?.cloned());
        let Some(values) = values.filter(|_| self.constants.rely_on(&holder)) else { return Ok(None) };
        self.item(&values, &member.items[0]).map(Some)
    }

    /// The member that has `value`, if the known object at `class` is a plain enum.
    fn member_with(&mut self, class: usize, value: &Val) -> Flow<Option<Val>> {
        let is_member = matches!(value.kind(), Some(Kind::Member(_)));
        let Some(values) = self.of_each_member(class, "value").filter(|_| !is_member) else {
            return Ok(None);
        };
        let last = self.length(&values)?.high() - 1;
        let place =
            self.helper("tuple__index", [values, value.clone()])?.whole().expect("an index is a number");
        let place = self.asm.within(place, Bounds::new(0, last));
        Ok(Some(Val::row(Kind::Member(class), vec![Val::Int(place)])))
    }

    /// The tuple of each member's own attribute `name`, if the known object at `class` is a plain enum.
    fn of_each_member(&mut self, class: usize, name: &str) -> Option<Val> {
        let values = self.for_each_member(class, |constants, member| match member {
            Object::Instance(instance) if constants.rely_on(member) => instance.attribute(name),
            _ => None,
        });
        values.filter(|values| matches!(values, Val::Row(row) if !row.items.is_empty()))
    }

    fn look_up_attribute(&mut self, of: &Val, name: &str) -> Flow<Option<Attribute>> {
        let holder = match (of, of.kind()) {
            (&Val::Known(index), _) => self.constants.known(index).clone(),
            (Val::Row(member), Some(Kind::Member(class))) => {
                if let Some(values) = self.of_each_member(class, name) {
                    return self.item(&values, &member.items[0]).map(|value| Some(Attribute::Value(value)));
                }
                let Object::Class(class) = self.constants.known(class).clone() else { return Ok(None) };
                let is_plain = |member: &Object| {
                    matches!(member, Object::Instance(own) if own.attribute(name).is_none())
                        && self.constants.rely_on(member)
                };
                let are_plain = class.plain_members().is_some_and(|members| members.iter().all(is_plain));
                return Ok(if are_plain { self.class_attribute(&class, name, Some(of)) } else { None });
            }
            _ if let Some(class) = self.class_of_instance(of) => {
                let own = self.own_attribute(of, name)?.map(Attribute::Value);
                return Ok(own.or_else(|| self.class_attribute(&class, name, Some(of))));
            }
            _ if let Some((class, fields)) = self.record(of) => {
                return Ok(match class.field_names().position(|field| field == name) {
                    Some(place) => Some(Attribute::Value(fields[place].clone())),
                    None if self.constants.rely_on(&Object::Class(class.clone())) => {
                        self.class_attribute(&class, name, Some(of))
                    }
                    None => None,
                });
            }
            _ => return Ok(None),
        };
        Ok(match &holder {
            Object::Instance(_) | Object::Class(_) if !self.constants.rely_on(&holder) => None,
            Object::Instance(instance) => match instance.attribute(name) {
                Some(value) => Some(Attribute::Value(self.constants.val(&value))),
                None => self.class_attribute(&instance.class, name, Some(of)),
            },
            Object::Class(class) => self.class_attribute(class, name, None),
            _ => None,
        })
    }

    /// The member `name` of `class`, as that or an `instance` of it has it.
    fn class_attribute(
        &mut self,
        class: &Rc<Class>,
        name: &str,
        instance: Option<&Val>,
    ) -> Option<Attribute> {
        let member = class.member(name)?;
        let mut val = |object: &Object| self.constants.val(object);
        Some(match (&member, instance) {
            (Object::Function(_), Some(instance)) => Attribute::Method(val(&member), instance.clone()),
            (Object::Other(other), _) => match (&**other, instance) {
                (Other::StaticMethod(function), _) => Attribute::Value(val(function)),
                (Other::ClassMethod(function), _) => {
                    Attribute::Method(val(function), val(&Object::Class(class.clone())))
                }
                (Other::Property { getter, is_cached: false, .. }, Some(_)) => {
                    Attribute::Property(val(getter))
                }
                _ => return None,
            },
            // These may bind as methods do.
            (Object::Cached(_) | Object::Builtin(_) | Object::Bound(_), _) => return None,
            _ => Attribute::Value(val(&member)),
        })
    }
}
