//! Checks records, and the instances that the module's body made. Their methods are found by name.

use std::rc::Rc;

use grundy_interpreter::ir::Expr;
use grundy_interpreter::{Class, Instance, Object, Other};

use super::calls::{Keywords, values};
use super::{Check, Facts, Use};

/// The operators that a plain record or holder may define.
const OPERATORS: [&str; 5] = ["__add__", "__sub__", "__mul__", "__eq__", "__lt__"];
/// A class with one of these need not join its items to the other operand's.
const JOINS: [&str; 6] = ["__add__", "__radd__", "__iadd__", "__or__", "__ror__", "__ior__"];

impl Check<'_, '_> {
    /// Notes that a value may be an instance of `class`.
    pub(super) fn meet_class(&mut self, class: &Rc<Class>) {
        if !self.findings.classes.iter().any(|met| Rc::ptr_eq(met, class)) {
            self.findings.has_odd_containers |= JOINS.iter().any(|name| class.member(name).is_some());
            self.findings.classes.push(class.clone());
            self.has_learnt = true;
        }
    }

    pub(super) fn operators(&mut self) -> Option<()> {
        OPERATORS.iter().try_for_each(|name| {
            self.findings.members(name).iter().try_for_each(|member| self.member(member))
        })
    }

    /// What `instance` holds, if it is no more than that.
    pub(super) fn contents_of(&mut self, instance: &Instance) -> Option<Vec<Object>> {
        let class = &instance.class;
        self.meet_class(class);
        if class.is_plain_record() {
            return instance.fields();
        }
        let (names, held): (Vec<_>, _) = instance.attributes().into_iter().unzip();
        let hides_method = names.iter().any(|name| matches!(class.member(name), Some(Object::Function(_))));
        (class.is_plain_holder() && !hides_method).then_some(held)
    }

    /// A call of `class`, which is a plain record.
    pub(super) fn make_record(
        &mut self,
        class: &Class,
        arguments: &[Expr],
        keywords: &Keywords,
    ) -> Option<Facts> {
        let mut fields = self.all(arguments.iter().chain(values(keywords)), Use::KEPT)?;
        for default in (0..class.field_names().count()).filter_map(|place| class.default_of(place)) {
            fields = fields.or(self.object(default)?);
        }
        Some(fields.in_tuple())
    }

    pub(super) fn attribute(&mut self, of: &Expr, name: &str) -> Option<Facts> {
        let (holder, members) = (self.expression(of, Use::KEPT)?, self.findings.members(name));
        members.iter().try_for_each(|member| self.member(member))?;
        // The member of an enum holds what its position does not show.
        Some(if members.is_empty() && !self.scopes.vm.has_enums() { holder.item() } else { Facts::UNKNOWN })
    }

    /// What `of.name(...)` gives, if that is a member of a class.
    pub(super) fn call_members(
        &mut self,
        of: &Expr,
        name: &str,
        arguments: &[Expr],
        keywords: &Keywords,
        usage: Use,
    ) -> Option<Facts> {
        let mut facts = Facts::SCALAR;
        for member in self.findings.members(name) {
            facts = facts.or(if let Object::Function(_) = member {
                let id = self.helper(&member)?;
                self.call_function(id, &[std::slice::from_ref(of), arguments].concat(), keywords, usage)?
            } else {
                self.member(&member).map(|()| Facts::UNKNOWN)?
            });
        }
        Some(facts)
    }

    /// Checks that `member` can be read, and called with anything.
    fn member(&mut self, member: &Object) -> Option<()> {
        let inner = match member {
            Object::Other(other) => match &**other {
                Other::StaticMethod(function) | Other::ClassMethod(function) => function,
                Other::Property { getter, is_cached: false, .. } => getter,
                _ => member,
            },
            _ => member,
        };
        self.object(inner).map(drop)
    }
}
