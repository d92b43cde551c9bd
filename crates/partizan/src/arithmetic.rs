//! Sums and negatives.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use grundy_core::{Class, Side};

use crate::forms::{Atom, Result, SIDES, afford_entry};
use crate::simplify::add_ups;
use crate::{Form, Forms};

/// A sum whose options are being found.
struct Addition {
    g: Form,
    h: Form,
    /// Where its options begin on the shared stack.
    start: usize,
}

impl Forms {
    /// `g + h`: the two games side by side.
    #[inline]
    pub fn add(&mut self, g: Form, h: Form) -> Result<Form> {
        match self.known_sum(g, h) {
            Some(sum) => Ok(sum),
            None => self.work_out_sum(g, h),
        }
    }

    /// The sum of all `parts`.
    pub fn sum(&mut self, parts: &[Form]) -> Result<Form> {
        self.condensed(parts)?.into_iter().try_fold(Form::ZERO, |sum, part| self.add(sum, part))
    }

    /// Parts with the same sum as `parts`, by the steps that are cheap: a part cancels its negative, and
    /// numbers, ups and nimbers are added up to make the last part.
    pub fn condensed(&mut self, parts: &[Form]) -> Result<Vec<Form>> {
        let (mut atoms, mut counts) = (Form::ZERO, BTreeMap::<Form, usize>::new());
        for &part in parts {
            if self.as_atom(part).is_some() {
                atoms = self.add(atoms, part)?;
            } else if !counts.is_empty()
                && let Some(opposites @ 1..) = counts.get_mut(&self.negative(part)?)
            {
                *opposites -= 1;
            } else {
                *counts.entry(part).or_default() += 1;
            }
        }
        // Like parts stay together, since their sum tends to be simple.
        Ok(counts.into_iter().flat_map(|(part, count)| repeat_n(part, count)).chain([atoms]).collect())
    }

    /// Who wins the sum of `parts`. It compares one half with the negative of the other, since the form
    /// of the whole can be as large as the product of theirs.
    pub fn class_of_sum(&mut self, parts: &[Form]) -> Result<Class> {
        let parts = self.condensed(parts)?;
        let (first, second) = parts.split_at(parts.len() / 2);
        let (first, second) = (self.sum(first)?, self.sum(second)?);
        let second = self.negative(second)?;
        Ok(self.compare(first, second)?.class())
    }

    /// `g - h`.
    pub fn subtract(&mut self, g: Form, h: Form) -> Result<Form> {
        let h = self.negative(h)?;
        self.add(g, h)
    }

    /// `-game`: the game with the players' roles exchanged.
    pub fn negative(&mut self, game: Form) -> Result<Form> {
        for follower in self.followers(game, |form| self.negatives.contains_key(&form)) {
            let negative = if let Some(atom) = self.as_atom(follower) {
                let number = self.number(-self.stop(follower, Side::Left))?;
                self.atom(Atom { number, ups: -atom.ups, ..atom })?
            } else {
                let [left, right] = SIDES.map(|side| {
                    let theirs = self.options(follower, side.other());
                    let mut mine: Vec<_> = theirs.iter().map(|option| self.negatives[option]).collect();
                    mine.sort_unstable();
                    mine
                });
                self.intern([&left, &right])?
            };
            afford_entry(&self.negatives, &self.limits)?;
            self.negatives.insert(follower, negative);
        }
        Ok(self.negatives[&game])
    }

    #[inline]
    fn known_sum(&self, g: Form, h: Form) -> Option<Form> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Form::ZERO { Some(h) } else { self.sums.get(&(g, h)).copied() }
    }

    fn work_out_sum(&mut self, g: Form, h: Form) -> Result<Form> {
        let mut options = Vec::new();
        let mut waiting = vec![Addition { g, h, start: 0 }];
        'additions: while let Some(&Addition { g, h, start }) = waiting.last() {
            self.step()?;
            let sum = if let (Some(g), Some(h)) = (self.as_atom(g), self.as_atom(h)) {
                self.add_atoms(g, h)?
            } else {
                self.unfold(g)?;
                self.unfold(h)?;
                while let Some((g, h)) = self.option_of_sum(g, h, options.len() - start) {
                    let Some(option) = self.known_sum(g, h) else {
                        waiting.push(Addition { g, h, start: options.len() });
                        continue 'additions;
                    };
                    options.push(option);
                }
                let lefts = self.options(g, Side::Left).len() + self.options(h, Side::Left).len();
                if self.is_number(g) || self.is_number(h) {
                    // Adding a number moves every stop alike, and leaves the form canonical.
                    let (left, right) = options[start..].split_at_mut(lefts);
                    left.sort_unstable();
                    right.sort_unstable();
                    self.intern([left, right])?
                } else {
                    self.simplify(&mut options[start..], lefts)?
                }
            };
            afford_entry(&self.sums, &self.limits)?;
            self.sums.insert((g.min(h), g.max(h)), sum);
            waiting.pop();
            options.truncate(start);
            options.push(sum);
        }
        Ok(options[0])
    }

    /// The two parts of the `n`th option of `g + h`, Left's options coming first. Nobody need move in
    /// a number while the other part is not one, and numbers list no options.
    #[inline]
    fn option_of_sum(&self, g: Form, h: Form, mut n: usize) -> Option<(Form, Form)> {
        for side in SIDES {
            for (moved, other) in [(g, h), (h, g)] {
                let options = self.options(moved, side);
                match options.get(n) {
                    Some(&option) => return Some((option, other)),
                    None => n -= options.len(),
                }
            }
        }
        None
    }

    fn add_atoms(&mut self, g: Atom, h: Atom) -> Result<Form> {
        let number = self.number(self.stop(g.number, Side::Left) + self.stop(h.number, Side::Left))?;
        self.atom(Atom { number, ups: add_ups(g.ups, h.ups)?, star: g.star ^ h.star })
    }
}
