//! The members of the layout's [`Roster`](grundy_keys::Roster), as tables of their numbers.

use std::rc::Rc;

use grundy_core::Value;
use grundy_interpreter::{Mutability, Object};

use super::{Constants, Emitter, Val};
use crate::abi::{Bounds, Members, Ty};
use crate::asm::Int;

/// So many hashes are tried for each size of table.
const TRIES: usize = 64;

#[derive(Debug)]
pub struct Listing {
    /// The index of the tuple of the members among the known objects.
    known: usize,
    vals: Vec<Val>,
    ty: Ty,
    /// For each number in a member, the address of a table with that of each, and its bounds.
    columns: Vec<(Int, Bounds)>,
    /// A hash with no collisions, and the address of a table with the place of the member that has each.
    hash: Hash,
    places: Int,
}

/// The top bits of a sum of multiples.
#[derive(Debug)]
struct Hash {
    factors: Vec<i64>,
    bits: u32,
}

impl Hash {
    /// One that tells apart `rows`, which are distinct, and the row for each of its values.
    fn perfect(rows: &[Vec<i64>]) -> Option<(Self, Vec<u64>)> {
        let mut random = fastrand::Rng::with_seed(0);
        (rows.len().ilog2() + 1..u16::BITS).flat_map(|bits| [bits; TRIES]).find_map(|bits| {
            let hash = Self { factors: rows[0].iter().map(|_| random.i64(..)).collect(), bits };
            let mut places = vec![None; 1 << bits];
            let is_perfect =
                (0..).zip(rows).all(|(place, row)| places[hash.of(row)].replace(place).is_none());
            is_perfect.then(|| (hash, places.into_iter().map(|place| place.unwrap_or(0)).collect()))
        })
    }

    fn of(&self, row: &[i64]) -> usize {
        let sum =
            row.iter().zip(&self.factors).fold(0_i64, |sum, (n, &by)| sum.wrapping_add(n.wrapping_mul(by)));
        (sum as u64 >> (u64::BITS - self.bits)) as usize
    }
}

/// The numbers of `val`, if it has the kinds and the lengths of `model` at every depth.
fn numbers_like(model: &Val, val: &Val) -> Option<Vec<Int>> {
    match (model, val) {
        (Val::Int(_), &Val::Int(n)) => Some(vec![n]),
        (Val::Row(model), Val::Row(row))
            if model.kind == row.kind && model.items.len() == row.items.len() =>
        {
            let parts = model.items.iter().zip(&row.items).map(|(model, item)| numbers_like(model, item));
            Some(parts.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// A value like `model` that has the next `numbers`.
fn filled(model: &Val, numbers: &mut dyn Iterator<Item = Int>) -> Val {
    match model {
        Val::Row(row) => Val::row(row.kind, row.items.iter().map(|item| filled(item, numbers)).collect()),
        _ => Val::Int(numbers.next().expect("there is a number for each of the model's")),
    }
}

impl Listing {
    /// There is none unless a set can hold the `members`, a tuple, in that order.
    fn new(members: &Object, constants: &mut Constants) -> Option<Self> {
        let Object::Tuple(all) = members else { return None };
        let vals: Vec<Val> = all.iter().map(|member| constants.val(member)).collect();
        let row =
            |val| numbers_like(&vals[0], val)?.into_iter().map(Int::constant).collect::<Option<Vec<_>>>();
        let rows: Vec<Vec<i64>> = vals.iter().map(row).collect::<Option<_>>()?;
        let ty = vals.iter().try_fold(Ty::Never, |all, val| Some(all.join(&val.ty()?, &mut |_, _| {})))?;
        let (hash, places) = Hash::perfect(&rows).filter(|_| ty.is_member())?;
        let mut column = |at: usize| {
            let numbers = || rows.iter().map(|row| row[at]);
            (
                constants.table(numbers().map(|n| n as u64).collect()),
                Bounds::of(numbers()).unwrap_or(Bounds::ALL),
            )
        };
        let columns = (0..rows[0].len()).map(&mut column).collect();
        Some(Self {
            known: constants.place_of(members),
            vals,
            ty,
            columns,
            hash,
            places: constants.table(places),
        })
    }

    /// What the bits of a mask over it stand for.
    pub fn members(&self) -> Members {
        Members::Listed(self.known, self.ty.clone().into())
    }

    pub fn is_like(&self, member: &Val) -> bool {
        numbers_like(&self.vals[0], member).is_some()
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
        let numbers = self.numbers_at(&listing, place);
        self.listed.push((numbers.clone(), place));
        filled(&listing.vals[0], &mut numbers.into_iter())
    }

    fn numbers_at(&mut self, listing: &Listing, place: Int) -> Vec<Int> {
        let number = |&(table, bounds): &(Int, Bounds)| {
            if bounds.low == bounds.high { bounds.low.into() } else { self.asm.load(table, place, bounds) }
        };
        listing.columns.iter().map(number).collect()
    }

    /// The place that `member` would have in the roster, and whether it is there. There is none for another type.
    pub fn place_in_roster(&mut self, member: &Val) -> Option<(Int, Int)> {
        let listing = self.listing()?;
        let numbers = numbers_like(&listing.vals[0], member)?;
        if numbers.iter().all(|n| n.constant().is_some()) {
            let place = listing.vals.iter().position(|val| val.has_value_of(member));
            return Some((Int::of(place.unwrap_or(0)), place.is_some().into()));
        }
        if let Some(&(_, place)) = self.listed.iter().find(|(read, _)| *read == numbers) {
            return Some((place, true.into()));
        }
        let sum = numbers.iter().zip(&listing.hash.factors).fold(0.into(), |sum: Int, (&n, &factor)| {
            let multiple = self.asm.wrapping_mul(n, factor);
            self.asm.wrapping_add(sum, multiple)
        });
        let slot = self.asm.unsigned_shr(sum, i64::from(u64::BITS - listing.hash.bits));
        let place = self.asm.load(listing.places, slot, Bounds::new(0, listing.vals.len() as i64 - 1));
        let is_there = self.numbers_at(&listing, place).into_iter().zip(numbers).fold(
            true.into(),
            |all: Int, (a, b)| {
                let is_same = self.asm.equal(a, b);
                self.asm.and(all, is_same)
            },
        );
        Some((place, is_there))
    }
}
