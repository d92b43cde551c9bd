//! The members of an `IntEnum`, or of an enum of strings, which stand for their values in arithmetic, indices and
//! comparisons.

use grundy_interpreter::Object;
use grundy_interpreter::ir::CompareOp;

use crate::abi::Kind;
use crate::emit::{Emitter, Flow, Val};

impl Emitter<'_> {
    /// The value of each member, if values of `kind` are such members.
    fn values_of(&mut self, kind: Kind) -> Option<Vec<Val>> {
        let Kind::Member(class) = kind else { return None };
        let Object::Class(class) = self.constants.known(class).clone() else { return None };
        class.plain_members()?.iter().map(|member| Some(self.constants.val(member.base()?))).collect()
    }

    /// The value that `val` stands for, if it is such a member; or else `val`.
    pub fn as_value(&mut self, val: &Val) -> Flow<Val> {
        match val {
            Val::Row(member) if let Some(values) = self.values_of(member.kind) => {
                let place = member.items[0].whole().expect("a member is its place");
                self.nested("value", |this| this.item_at(&Val::row(Kind::Tuple, values), place))
            }
            _ => Ok(val.clone()),
        }
    }

    /// The operands of a comparison, as their values where it goes by those.
    pub fn compared_as_values(&mut self, op: CompareOp, a: Val, b: Val) -> Flow<(Val, Val)> {
        let is_of_one_enum = a.kind() == b.kind() && matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        if is_of_one_enum || matches!(op, CompareOp::Is | CompareOp::IsNot) || a.is_hosted() || b.is_hosted()
        {
            return Ok((a, b));
        }
        Ok((self.as_value(&a)?, self.nested("other", |this| this.as_value(&b))?))
    }
}
