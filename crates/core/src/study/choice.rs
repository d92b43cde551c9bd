//! The moves of a sum, each kept as the change to one part.

use std::borrow::Cow;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::{Limits, Move, Position, Result, Side, Study, Target, Value};

/// A move as the change to one part of a position, so that its cost does not grow with the other parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The index of the part that is moved in: the first, if several are equal.
    pub part: usize,
    /// The move as if that part stood alone.
    pub within: Move,
    /// How many moves have this effect: one for each equal part, and for each time that the rules give it.
    pub ways: u64,
}

impl Choice {
    /// The move from `position` with the whole sum that it leads to. It costs a copy of every part.
    pub fn whole(&self, position: &Position) -> Cow<'_, Move> {
        let sum = || Position { parts: self.parts_after(position).cloned().collect() };
        let to = match &self.within.to {
            _ if position.parts.len() == 1 => return Cow::Borrowed(&self.within),
            Target::Turn(_) => Target::Turn(sum()),
            Target::Again(_) => Target::Again(sum()),
            Target::End(outcome) => Target::End(*outcome),
        };
        Cow::Owned(Move { gain: self.within.gain, to })
    }

    /// The parts that the move leaves of `position`.
    pub fn parts_after<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a Value> {
        let (before, after) = (&position.parts[..self.part], &position.parts[self.part + 1..]);
        before.iter().chain(self.within.to.parts()).chain(after)
    }

    /// Each of `choices` as a [`whole`](Self::whole) move from `position`.
    pub fn spell_out(choices: Vec<Self>, position: &Position, limits: &Limits) -> Result<Vec<Move>> {
        if position.parts.len() == 1 {
            return Ok(choices.into_iter().map(|choice| choice.within).collect());
        }
        limits.reserve((choices.len() as u64).saturating_mul(size_of_val(&position.parts[..]) as u64))?;
        let spell = |choice: &Self| {
            limits.check()?;
            Ok(choice.whole(position).into_owned())
        };
        choices.iter().map(spell).collect()
    }

    /// What the move does to `position`, the order of its parts aside.
    pub(super) fn effect(&self, position: &Position) -> Effect {
        let (mut taken, mut given) = (Some(self.part), self.within.clone());
        match &mut given.to {
            Target::Turn(after) | Target::Again(after) => {
                after.parts.sort_unstable();
                if let Ok(kept) = after.parts.binary_search(&position.parts[self.part]) {
                    after.parts.remove(kept);
                    taken = None;
                }
            }
            Target::End(_) => taken = None,
        }
        Effect { taken, given }
    }
}

/// The difference between two multisets of parts. Moves in unequal parts have the same one only if each
/// gives its part back, as a pass does.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Effect {
    /// The index of the part that goes.
    taken: Option<usize>,
    given: Move,
}

/// The parts of a position that are equal to one another.
#[derive(Clone, Copy)]
pub(super) struct EqualParts {
    pub(super) first: usize,
    count: u64,
}

impl EqualParts {
    /// Each group in `position`, in the order of their first parts.
    pub(super) fn of(position: &Position) -> Vec<Self> {
        if position.parts.len() == 1 {
            return vec![Self { first: 0, count: 1 }];
        }
        let mut groups = Vec::new();
        let mut group_of = HashMap::new();
        for (index, part) in position.parts.iter().enumerate() {
            let group = *group_of.entry(part).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Self { first: index, count: 0 });
            }
            groups[group].count += 1;
        }
        groups
    }

    /// The moves of `side` in these parts, repeats and all.
    pub(super) fn choices(
        self,
        study: &mut (impl Study + ?Sized),
        position: &Position,
        side: Side,
    ) -> Result<Vec<Choice>> {
        let limits = study.limits();
        let mut choices = Vec::new();
        study.part_moves(&position.parts[self.first], side, &mut |within| {
            choices.push(Choice { part: self.first, within, ways: self.count });
            Ok(limits.check()?)
        })?;
        Ok(choices)
    }
}

/// The moves of `side` in every part of `position`, repeats and all.
pub(super) fn listed(
    study: &mut (impl Study + ?Sized),
    position: &Position,
    side: Side,
) -> Result<Vec<Choice>> {
    let mut groups = EqualParts::of(position).into_iter();
    let Some(first) = groups.next() else { return Ok(Vec::new()) };
    let mut choices = first.choices(study, position, side)?;
    for group in groups {
        choices.append(&mut group.choices(study, position, side)?);
    }
    Ok(choices)
}

/// Gathers moves from one position, and merges those with the same effect.
pub(super) struct Distinct<'a> {
    position: &'a Position,
    limits: Limits,
    index_of: HashMap<Effect, usize>,
    pub(super) choices: Vec<Choice>,
}

impl<'a> Distinct<'a> {
    pub(super) fn new(position: &'a Position, limits: Limits) -> Self {
        Self { position, limits, index_of: HashMap::new(), choices: Vec::new() }
    }

    /// Adds the `candidates` that pass `test`, until it holds `most`.
    pub(super) fn extend(
        &mut self,
        candidates: Vec<Choice>,
        most: usize,
        mut test: impl FnMut(&Choice) -> Result<bool>,
    ) -> Result<()> {
        for candidate in candidates {
            self.limits.check()?;
            if self.choices.len() >= most {
                break;
            }
            if test(&candidate)? {
                self.add(candidate)?;
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, choice: Choice) -> Result<()> {
        if self.index_of.len() == self.index_of.capacity() {
            self.limits.reserve(2 * self.index_of.allocation_size() as u64)?;
        }
        match self.index_of.entry(choice.effect(self.position)) {
            Entry::Occupied(known) => self.choices[*known.get()].ways += choice.ways,
            Entry::Vacant(new) => {
                new.insert(self.choices.len());
                self.choices.push(choice);
            }
        }
        Ok(())
    }
}
