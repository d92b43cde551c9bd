//! The members of an `IntEnum`, which stand for their numbers in arithmetic, indices and comparisons.

use grundy_interpreter::Object;
use grundy_interpreter::ir::CompareOp;

use crate::abi::Kind;
use crate::emit::{Emitter, Flow, Val};

impl Emitter<'_> {
    /// The number of each member, if values of `kind` are the members of an `IntEnum`.
    fn numbers_of(&self, kind: Kind) -> Option<Vec<Val>> {
        let Kind::Member(class) = kind else { return None };
        let Object::Class(class) = self.constants.known(class) else { return None };
        let number =
            |member: &Object| if let &Object::Int(n) = member.base()? { Some(Val::int(n)) } else { None };
        class.plain_members()?.iter().map(number).collect()
    }

    /// The number that `val` is, if it is such a member; or else `val`.
    pub fn as_number(&mut self, val: &Val) -> Flow<Val> {
        match val {
            Val::Row(member) if let Some(numbers) = self.numbers_of(member.kind) => {
                let place = member.items[0].whole().expect("a member is its place");
                self.nested("number", |this| this.item_at(&Val::row(Kind::Tuple, numbers), place))
            }
            _ => Ok(val.clone()),
        }
    }

    /// The operands of a comparison, as numbers where it goes by those.
    pub fn compared_as_numbers(&mut self, op: CompareOp, a: Val, b: Val) -> Flow<(Val, Val)> {
        let is_of_one_enum = a.kind() == b.kind() && matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        if is_of_one_enum || matches!(op, CompareOp::Is | CompareOp::IsNot) || a.is_hosted() || b.is_hosted()
        {
            return Ok((a, b));
        }
        Ok((self.as_number(&a)?, self.nested("other", |this| this.as_number(&b))?))
    }
}
