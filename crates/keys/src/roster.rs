//! The members that the sets of a game have been seen to have, such as the edges of a graph or the cards of a deck.
//! While those are few and alike, a set is a mask with a bit for each.

use std::sync::Arc;

use grundy_core::Value;

use crate::shape::{Extent, HIGHEST_BIT, Shape};

/// A roster that has had to grow for this many layouts is of things that play meets little by little.
const MOST_VERSIONS: u32 = 3;

/// A mask of so many bits indexes an array. One with so many that are never set is mostly waste.
const ARRAY_BITS: i64 = 26;
const GAPS: i64 = 4;

/// What is known of the members of one sort.
#[derive(Debug, Default)]
struct Members {
    /// In order.
    seen: Vec<Value>,
    /// They are too many or unlike, or took too long to turn up.
    is_abandoned: bool,
}

impl Members {
    fn absorb(&mut self, member: &Value) {
        if !self.is_abandoned
            && let Err(at) = self.seen.binary_search(member)
        {
            self.is_abandoned = self.seen.len() == HIGHEST_BIT as usize
                || !are_alike(member, self.seen.first().unwrap_or(member));
            self.seen.insert(at, member.clone());
        }
    }
}

/// Learns the members of all the sets in positions.
#[derive(Debug, Default)]
pub(crate) struct Census {
    numbers: Members,
    others: Members,
    /// The size of the last roster, and how many there have been.
    size: usize,
    versions: u32,
}

impl Census {
    pub(crate) fn absorb(&mut self, value: &Value) {
        match value {
            Value::Tuple(items) => items.iter().for_each(|item| self.absorb(item)),
            Value::Set(members) => members.iter().for_each(|member| match member {
                Value::Int(_) => self.numbers.absorb(member),
                _ => self.others.absorb(member),
            }),
            _ => {}
        }
    }

    /// `shape`, with a board of cells as a set of them, if only a roster of those would make it fit an array.
    pub(crate) fn without_gaps(&self, shape: Shape) -> Shape {
        let cells = self.others.seen.len() as i64;
        match shape {
            Shape::Mask(Extent::Cells(rows, columns), _)
                if !self.others.is_abandoned && cells <= ARRAY_BITS && rows * columns >= cells + GAPS =>
            {
                shape.into_sequence()
            }
            _ => shape,
        }
    }

    /// The roster for positions of `shape`, if it has use for one. Sets that are masks already keep their own bits, and
    /// so rule out a roster of their sort.
    pub(crate) fn roster(&mut self, shape: &Shape) -> Option<Roster> {
        let suits = |members: &&Members| {
            let (Some(first), false) = (members.seen.first(), members.is_abandoned) else { return false };
            let is_rival = |part: &Shape| match part {
                Shape::Mask(Extent::Numbers(1..), _) => first.as_int().is_some(),
                Shape::Mask(Extent::Cells(..), _) => first.as_int().is_none(),
                _ => false,
            };
            !shape.any(&is_rival) && shape.any(&|part| is_set_of(first, part))
        };
        let members = &[&self.others, &self.numbers].into_iter().find(suits)?.seen;
        self.versions += u32::from(std::mem::replace(&mut self.size, members.len()) != members.len());
        (self.versions <= MOST_VERSIONS).then(|| Roster(members[..].into()))
    }
}

/// Members in order. They are numbers, or strings, or tuples of such that are alike.
#[derive(Clone, Debug)]
pub struct Roster(Arc<[Value]>);

impl Roster {
    /// The member of each bit.
    pub fn members(&self) -> &[Value] {
        &self.0
    }

    /// Whether it has all the members that sets of `shape` have been seen to have.
    pub(crate) fn covers(&self, shape: &Shape) -> bool {
        is_set_of(&self.0[0], shape)
    }

    /// The mask of `members`, if it has them all.
    pub(crate) fn mask(&self, members: &[Value]) -> Option<u64> {
        members.iter().try_fold(0, |mask, member| Some(mask | 1 << self.0.binary_search(member).ok()?))
    }
}

/// Whether `shape` is of sets whose members are all counted with `member`.
fn is_set_of(member: &Value, shape: &Shape) -> bool {
    let Shape::Seq { container: crate::Container::Set, item, .. } = shape else { return false };
    match **item {
        Shape::Int { .. } => member.as_int().is_some(),
        Shape::Row(..) | Shape::Words(_) | Shape::Seq { .. } => member.as_int().is_none(),
        _ => false,
    }
}

fn are_alike(a: &Value, b: &Value) -> bool {
    if let Some(record) = a.as_record()
        && (record.is_member() || b.as_record().is_none_or(|other| other.tag != record.tag))
    {
        return false;
    }
    match (a, b) {
        (Value::Int(_), Value::Int(_)) | (Value::Str(_), Value::Str(_)) => true,
        (Value::Tuple(a), Value::Tuple(b))
            if a.iter().chain(b.iter()).all(|item| item.as_int().is_some()) =>
        {
            true
        }
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| are_alike(a, b))
        }
        _ => false,
    }
}
