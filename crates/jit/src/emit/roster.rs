//! The members of the layout's [`Roster`](grundy_keys::Roster), as a constant table with a perfect hash.

use std::rc::Rc;

use grundy_core::Value;
use grundy_interpreter::ir::CompareOp;
use grundy_interpreter::{Mutability, Object};

use super::{Constants, Emitter, Flow, Val};
use crate::abi::{Bounds, Members, Ty};
use crate::asm::Int;

/// So many hashes are tried for each size of table.
const TRIES: usize = 64;

#[derive(Debug)]
pub struct Listing {
    /// The index of the tuple of the members among the known objects.
    known: usize,
    vals: Vec<Val>,
    /// The address of a word of type `ty` for each.
    words: Int,
    ty: Ty,
    /// A hash with no collisions, and the address of a table with the place of the member that has each.
    hash: Hash,
    places: Int,
}

/// The top bits of a polynomial in `factor`, whose coefficients are a member's numbers and lengths.
#[derive(Clone, Copy, Debug)]
struct Hash {
    factor: i64,
    bits: u32,
}

impl Hash {
    /// One that tells apart `members`, and the place of the member for each of its values.
    fn perfect(members: &[Val]) -> Option<(Self, Vec<u64>)> {
        let mut random = fastrand::Rng::with_seed(0);
        (members.len().ilog2() + 1..u16::BITS).flat_map(|bits| [bits; TRIES]).find_map(|bits| {
            let (hash, mut places) = (Self { factor: random.i64(..) | 1, bits }, vec![None; 1 << bits]);
            for (place, member) in (0..).zip(members) {
                let slot = hash.absorb(1, member)? as u64 >> (u64::BITS - bits);
                places[slot as usize].replace(place).is_none().then_some(())?;
            }
            Some((hash, places.into_iter().map(|place| place.unwrap_or(0)).collect()))
        })
    }

    /// `sum` with the numbers of a constant.
    fn absorb(self, sum: i64, val: &Val) -> Option<i64> {
        match val {
            Val::Row(row) => row
                .items
                .iter()
                .try_fold(sum.wrapping_add(row.items.len() as i64), |sum, item| self.absorb(sum, item)),
            _ => Some(sum.wrapping_add(val.whole()?.constant()?).wrapping_mul(self.factor)),
        }
    }

    /// The same, in generated code, for any value that a set can hold.
    fn generate(self, e: &mut Emitter, sum: Int, val: &Val) -> Flow<Int> {
        let length = if val.whole().is_some() || *val == Val::Never { 0.into() } else { e.length(val)? };
        let sum = e.asm.wrapping_add(sum, length);
        Ok(match val {
            Val::Row(row) => row.items.iter().try_fold(sum, |sum, item| self.generate(e, sum, item))?,
            Val::Seq(seq) => e.fold(seq.length, [sum], |e, at, [sum]| {
                let item = e.load(seq.data, at, &seq.item);
                Ok([self.generate(e, sum, &item)?])
            })?[0],
            _ => {
                let sum = e.asm.wrapping_add(sum, val.whole().unwrap_or(0.into()));
                e.asm.wrapping_mul(sum, self.factor)
            }
        })
    }
}

/// The word of a constant that is made of numbers, as a `ty`.
fn word_of(val: &Val, ty: &Ty, constants: &mut Constants) -> Option<u64> {
    let Val::Row(row) = val else { return Some(val.whole()?.constant()? as u64) };
    let words =
        row.items.iter().zip(ty.parts().iter().cycle()).map(|(item, ty)| word_of(item, ty, constants));
    let words = words.collect::<Option<_>>()?;
    let data = constants.table(words).low() as u64;
    Some(if let Ty::Seq(..) = ty {
        constants.table(vec![data, row.items.len() as u64]).low() as u64
    } else {
        data
    })
}

impl Listing {
    /// There is none unless a set can hold the `members`, a tuple, in that order.
    fn new(members: &Object, constants: &mut Constants) -> Option<Self> {
        let Object::Tuple(all) = members else { return None };
        let vals: Vec<Val> = all.iter().map(|member| constants.val(member)).collect();
        let ty = vals.iter().try_fold(Ty::Never, |all, val| Some(all.join(&val.ty()?, &mut |_, _| {})))?;
        let (hash, places) = Hash::perfect(&vals).filter(|_| ty.is_member())?;
        let words = vals.iter().map(|val| word_of(val, &ty, constants)).collect::<Option<_>>()?;
        let (words, places) = (constants.table(words), constants.table(places));
        Some(Self { known: constants.place_of(members), vals, words, ty, hash, places })
    }

    /// What the bits of a mask over it stand for.
    pub fn members(&self) -> Members {
        Members::Listed(self.known, self.ty.clone().into())
    }

    /// Whether `member` is of the sort of its own, so that if they are equal they are the same.
    pub fn is_like(&self, member: &Val) -> bool {
        member.ty().is_some_and(|ty| ty.is_member() && self.ty.join(&ty, &mut |_, _| {}).is_member())
    }
}

impl Emitter<'_> {
    /// There is none if the layout has no roster, or one of members that generated code keeps in no set.
    pub fn listing(&mut self) -> Option<Rc<Listing>> {
        let roster = self.field?.roster()?;
        if self.constants.roster.is_none() {
            let members = self.vm.thaw(&Value::tuple(roster.members().iter().cloned()), Mutability::NONE);
            self.constants.roster = Some(Listing::new(&members, self.constants).map(Rc::new));
        }
        self.constants.roster.clone()?
    }

    /// The member of the roster at `place`.
    pub fn listed_member(&mut self, place: Int) -> Val {
        let listing = self.listing().expect("only a listing makes masks over it");
        if let Some(val) = place.constant().and_then(|place| listing.vals.get(place as usize)) {
            return val.clone();
        }
        let member = self.load(listing.words, place, &listing.ty);
        self.listed.push((member.clone(), place));
        member
    }

    /// The place that `member` would have in the roster, and whether it is there. There is none for another type.
    pub fn place_in_roster(&mut self, member: &Val) -> Flow<Option<(Int, Int)>> {
        let Some(listing) = self.listing().filter(|listing| listing.is_like(member)) else { return Ok(None) };
        let constants = listing.vals.iter().zip((0..).map(Int::of));
        let mut known = constants.chain(self.listed.iter().map(|(read, place)| (read, *place)));
        if let Some((_, place)) = known.find(|(known, _)| known.has_value_of(member)) {
            return Ok(Some((place, true.into())));
        }
        self.nested("roster", |this| {
            let sum = listing.hash.generate(this, 1.into(), member)?;
            let slot = this.asm.unsigned_shr(sum, i64::from(u64::BITS - listing.hash.bits));
            let place = this.asm.load(listing.places, slot, Bounds::new(0, listing.vals.len() as i64 - 1));
            let candidate = this.load(listing.words, place, &listing.ty);
            Ok(Some((place, this.compare(CompareOp::Equal, &candidate, member)?)))
        })
    }
}
