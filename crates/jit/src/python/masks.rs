//! Sets as the bits of a word: of small integers, of the cells `(row, column)` of a small board, or of the members of a
//! roster.

use grundy_interpreter::ir::{BinaryOp, Variable};
use grundy_keys::{Field, HIGHEST_BIT};

use super::gather::Produce;
use crate::abi::{Bounds, Deopt, Kind, Members, Site};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Fault, Flow, Val, Visit};
use crate::infer::is_lone_set;

const PLACES: Bounds = Bounds::new(0, HIGHEST_BIT);

/// The width of a mask of cells, where the position has none to go by.
const USUAL_COLUMNS: u8 = 8;

/// The row and the column, if `val` is a tuple of two integers.
fn cell(val: &Val) -> Option<[Int; 2]> {
    let Val::Row(row) = val else { return None };
    if let (Kind::Tuple, &[Val::Int(row), Val::Int(column)]) = (row.kind, &row.items[..]) {
        Some([row, column])
    } else {
        None
    }
}

/// What the bits of two masks stand for, and those bits, if that is the same.
pub fn alike(a: &Val, b: &Val) -> Option<(Members, Int, Int)> {
    match (a, b) {
        (Val::Mask(_, members, a), Val::Mask(_, others, b)) if members == others || b.high() == 0 => {
            Some((members.clone(), *a, *b))
        }
        (Val::Mask(.., a), Val::Mask(_, members, b)) if a.high() == 0 => Some((members.clone(), *a, *b)),
        _ => None,
    }
}

impl<'a> Emitter<'a> {
    /// The bit that `member` would have, and whether it has one. There is none for another type of member.
    fn place_of(&mut self, members: &Members, member: &Val) -> Flow<Option<(Int, Int)>> {
        let mut is_below = |n: Int, bound: i64| self.asm.is_below(n, bound);
        let ([row, column], columns) = match *members {
            Members::Numbers => return Ok(member.whole().map(|n| (n, is_below(n, HIGHEST_BIT + 1)))),
            Members::Cells(columns) if let Some(cell) = cell(member) => (cell, i64::from(columns)),
            Members::Cells(_) => return Ok(None),
            Members::Listed(..) => return self.place_in_roster(member),
        };
        let (has_row, has_column) = (is_below(row, (HIGHEST_BIT + 1) / columns), is_below(column, columns));
        let first = self.asm.wrapping_mul(row, columns);
        Ok(Some((self.asm.wrapping_add(first, column), self.asm.and(has_row, has_column))))
    }

    /// 1 if `member` is in the mask, else 0.
    pub fn has_member(&mut self, members: &Members, bits: Int, member: &Val) -> Flow<Option<Int>> {
        let Some((place, has_place)) = self.place_of(members, member)? else { return Ok(None) };
        let place = self.asm.and(place, 63);
        let shifted = self.asm.shift_right(bits, place);
        Ok(Some(self.asm.and(shifted, has_place)))
    }

    /// What a new mask is of, if it is to have this `member`: what those in positions are of, where that may be.
    fn members_like(&mut self, member: &Val) -> Members {
        match self.listing() {
            Some(listing) if listing.is_like(member) => listing.members(),
            _ if matches!(member, Val::Int(_)) => Members::Numbers,
            _ => Members::Cells(self.field.and_then(Field::columns).unwrap_or(USUAL_COLUMNS)),
        }
    }

    /// The mask of what `produce` gives. If that does not fit one, the sets of `site` become sorted.
    pub fn gather_mask(&mut self, kind: Kind, site: Site, produce: Produce<'_, 'a>) -> Flow<Val> {
        let var = self.push_var(Val::Mask(Kind::FrozenSet, Members::Numbers, 0.into()));
        let sparse = |this: &mut Self| {
            this.facts.site(site).is_sparse = true;
            Cut::Restart
        };
        let span = self.place.span;
        if self.profile.sparse.contains(&span) {
            return Err(sparse(self));
        }
        produce(self, &|this, member| {
            let members = this.members_like(&member);
            let placed = this.place_of(&members, &member)?.filter(|_| !matches!(member, Val::Bool(_)));
            let Some((place, has_place)) = placed else { return Err(sparse(this)) };
            this.asm.with_deopt(Deopt::Sparse(span), |asm| asm.require(has_place));
            let place = place.assuming(PLACES, &mut this.asm);
            let bit = Val::Mask(Kind::FrozenSet, members.clone(), this.asm.wrapping_shl(1, place));
            let Some((_, bits, bit)) = alike(&this.vars[var], &bit) else { return Err(sparse(this)) };
            this.vars[var] = Val::Mask(Kind::FrozenSet, members, this.asm.or(bits, bit));
            Ok(())
        })?;
        match std::mem::replace(&mut self.vars[var], Val::Lost) {
            Val::Mask(_, members, bits) => Ok(Val::Mask(kind, members, bits)),
            _ => Err(sparse(self)),
        }
    }

    /// `a op b` as a mask of `kind`, if that takes no loop over `a`.
    pub fn mask_operation(&mut self, kind: Kind, op: BinaryOp, a: &Val, b: &Val) -> Flow<Option<Val>> {
        let mut b = b.clone();
        // Only what is in `a` matters to these, and that fits a mask whatever else `b` holds.
        if matches!(
            (op, a, &b),
            (BinaryOp::Subtract | BinaryOp::And, Val::Mask(..), Val::Seq(_) | Val::Cell(..))
        ) {
            let shared = self.helper("_inside", [b.clone(), a.clone()])?;
            b = self.nested("shared", |this| this.convert(Kind::FrozenSet, &shared))?;
        }
        let Some((members, a, b)) = alike(a, &b) else { return Ok(None) };
        let bits = match op {
            BinaryOp::Subtract => {
                let outside = self.asm.invert(b);
                self.asm.and(a, outside)
            }
            BinaryOp::And => self.asm.and(a, b),
            BinaryOp::Or => self.asm.or(a, b),
            BinaryOp::Xor => self.asm.xor(a, b),
            _ => return Ok(None),
        };
        Ok(Some(Val::Mask(kind, members, bits)))
    }

    /// Does `variable.name(member)` by giving the variable a new mask, if nothing else refers to its set.
    pub fn change_mask(&mut self, variable: Variable, name: &str, member: &Val) -> Flow<Option<Val>> {
        let op = match name {
            "add" => BinaryOp::Or,
            "discard" | "remove" => BinaryOp::Subtract,
            _ => return Ok(None),
        };
        let (true, Some(ty)) = (self.holds_lone_mask(variable)?, member.ty()) else { return Ok(None) };
        if !ty.is_member() {
            return Ok(None);
        }
        let one = self.nested("member", |this| {
            this.gather(Kind::FrozenSet, &|this, visit| visit(this, member.clone()))
        })?;
        if name == "remove"
            && let Some((_, bits, bit)) = alike(&self.read(variable)?, &one)
        {
            let shared = self.asm.and(bits, bit);
            self.require_or(Fault::Key, shared)?;
        }
        Ok(self.update_mask(variable, op, &one)?.then_some(Val::None))
    }

    /// The same for `variable op= other`. It says whether it has done that.
    pub fn update_mask(&mut self, variable: Variable, op: BinaryOp, other: &Val) -> Flow<bool> {
        if !self.holds_lone_mask(variable)? {
            return Ok(false);
        }
        let set = self.read(variable)?;
        let Some(kind) = set.kind().filter(|_| alike(&set, other).is_some()) else { return Ok(false) };
        let Some(changed) = self.mask_operation(kind, op, &set, other)? else { return Ok(false) };
        self.write(variable, changed).map(|()| true)
    }

    fn holds_lone_mask(&mut self, variable: Variable) -> Flow<bool> {
        let (Variable::Local { depth, slot }, false) = (variable, self.in_prelude() || self.is_generic())
        else {
            return Ok(false);
        };
        let Some(function) = self.frames_around().nth(depth as usize).map(|frame| frame.closure.function)
        else {
            return Ok(false);
        };
        let is_lone = || is_lone_set(self.program, self.vm, function, slot);
        Ok(*self.facts.lone_sets.entry((function, slot)).or_insert_with(is_lone)
            && matches!(self.read(variable)?, Val::Mask(Kind::Set(_), ..)))
    }

    pub fn each_member(&mut self, members: &Members, bits: Int, visit: Visit<'_, 'a>) -> Flow {
        if let Some(bits) = bits.constant() {
            let places = (0..=HIGHEST_BIT).filter(|place| bits >> place & 1 == 1);
            let all = places.map(|place| self.member(members, place.into())).collect();
            return self.each(&Val::row(Kind::Tuple, all), visit);
        }
        let highest = i64::from(bits.high().ilog2());
        self.burn((highest + 1).into());
        self.block(|this, end| {
            Err(this.looping([(bits, Bounds::new(0, bits.high()))], |this, [rest]| {
                this.unless(rest, end)?;
                let (member, others) = this.least_member(members, rest, highest);
                visit(this, member).map(|()| [others])
            }))
        })
        .map(drop)
    }
}
