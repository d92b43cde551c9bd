//! `copy.deepcopy` of a board. It must keep rows that are one list as one, and only a position's are known to be many.

use crate::abi::{Kind, Ty};
use crate::emit::{Emitter, Flow, Val};

/// Whether nothing in a value of `ty` can change, so that it is its own copy.
fn is_frozen(ty: &Ty) -> bool {
    !ty.any(&|part| match part.kind() {
        Some(kind) => !matches!(kind, Kind::Tuple | Kind::Str | Kind::FrozenSet | Kind::Member(_)),
        None => matches!(part, Ty::Known(_) | Ty::Dyn),
    })
}

fn is_list(ty: &Ty) -> bool {
    matches!(ty.kind(), Some(Kind::List(_)))
}

impl Emitter<'_> {
    /// The copy of `original`, if it is frozen, a list of what is, or a parameter that is a sequence of such lists.
    pub fn deep_copy(&mut self, original: &Val) -> Flow<Option<Val>> {
        let Some(ty) = original.ty() else { return Ok(None) };
        let ty = self.spelled_out(&ty, 0)?;
        let is_flat = |ty: &Ty| is_list(ty) && ty.parts().iter().all(is_frozen);
        Ok(Some(match original {
            _ if is_frozen(&ty) => original.clone(),
            _ if is_flat(&ty) => self.helper("list__copy", [original.clone()])?,
            _ if original.is(Kind::is_sequence)
                && ty.parts().iter().all(is_flat)
                && self.has_own_rows(original) =>
            {
                self.helper("_copy_rows", [original.clone()])?
            }
            _ => return Ok(None),
        }))
    }

    /// Whether `board` is a parameter that still has the rows that it came with.
    fn has_own_rows(&self, board: &Val) -> bool {
        let are_told_apart = match board {
            // Constant rows that are equal could be one row of another list.
            Val::Row(row) => {
                (0..).zip(&row.items).all(|(at, a)| !row.items[..at].iter().any(|b| a.has_value_of(b)))
            }
            _ => matches!(board, Val::Seq(_)),
        };
        are_told_apart && self.given.iter().any(|given| given.has_value_of(board))
    }
}
