//! The partial order of games.

use std::cmp::Ordering;
use std::fmt;

use grundy_core::{Class, Limits, Side};

use crate::forms::{Atom, Result};
use crate::{Form, Forms};

/// Enough for a small expression; the cache doubles as it is needed.
const FIRST_SLOTS: usize = 256;
/// With this many slots for each question of one search, few of its answers are lost before they are used.
const SLOTS_PER_QUESTION: usize = 4;

/// How one game compares with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Better for Right.
    Less,
    /// The same in every sum.
    Equal,
    /// Better for Left.
    Greater,
    /// None of those: whoever starts wins their difference.
    Confused,
}

impl Relation {
    /// The outcome class of the difference of the two games.
    pub fn class(self) -> Class {
        [Class::R, Class::P, Class::L, Class::N][self as usize]
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["<", "=", ">", "||"][*self as usize])
    }
}

/// Recent answers to "is g at most h?". A new answer overwrites whichever has its slot, since most are
/// never asked for again and keeping all would take memory quadratic in the number of forms.
pub(crate) struct Comparisons {
    /// A question with its answer in the lowest bit. Zero is free, for nobody asks if 0 is at most 0.
    slots: Vec<u64>,
    waiting: Vec<Question>,
}

impl Default for Comparisons {
    fn default() -> Self {
        Self { slots: vec![0; FIRST_SLOTS], waiting: Vec::new() }
    }
}

impl Comparisons {
    #[inline]
    fn slot(&self, question: u64) -> usize {
        let hash = question.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn pack(g: Form, h: Form) -> u64 {
        u64::from(g.0) << 32 | u64::from(h.0) << 1
    }

    #[inline]
    fn get(&self, g: Form, h: Form) -> Option<bool> {
        let question = Self::pack(g, h);
        let entry = self.slots[self.slot(question)];
        (entry & !1 == question).then_some(entry & 1 == 1)
    }

    #[inline]
    fn set(&mut self, g: Form, h: Form, answer: bool) {
        let question = Self::pack(g, h);
        let slot = self.slot(question);
        self.slots[slot] = question | u64::from(answer);
    }

    #[cold]
    fn double(&mut self, limits: &Limits) -> Result<()> {
        limits.reserve(2 * size_of_val(&self.slots[..]) as u64)?;
        let larger = vec![0; 2 * self.slots.len()];
        for entry in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&entry| entry != 0) {
            let slot = self.slot(entry & !1);
            self.slots[slot] = entry;
        }
        Ok(())
    }
}

/// Whether `g` is at most `h`, with the ranges of options that might yet refute it.
struct Question {
    g: Form,
    h: Form,
    left_of_g: std::ops::Range<usize>,
    right_of_h: std::ops::Range<usize>,
}

impl Forms {
    /// How `g` compares with `h`.
    pub fn compare(&mut self, g: Form, h: Form) -> Result<Relation> {
        Ok(if g == h {
            Relation::Equal
        } else if self.at_most(g, h)? {
            Relation::Less
        } else if self.at_most(h, g)? {
            Relation::Greater
        } else {
            Relation::Confused
        })
    }

    /// Who wins `game`.
    pub fn class(&mut self, game: Form) -> Result<Class> {
        Ok(self.compare(game, Form::ZERO)?.class())
    }

    /// Whether `side` likes `h` at least as well as `g`.
    #[inline]
    pub fn no_better(&mut self, side: Side, g: Form, h: Form) -> Result<bool> {
        match side {
            Side::Left => self.at_most(g, h),
            Side::Right => self.at_most(h, g),
        }
    }

    #[inline]
    fn at_most(&mut self, g: Form, h: Form) -> Result<bool> {
        match self.evidently_at_most(g, h) {
            Some(answer) => Ok(answer),
            None => self.search_at_most(g, h),
        }
    }

    #[inline(always)]
    fn evidently_at_most(&self, g: Form, h: Form) -> Option<bool> {
        let ([g_left, g_right], [h_left, h_right]) = (self.node(g).rough, self.node(h).rough);
        if (g_left > h_left) | (g_right > h_right) {
            Some(false)
        } else if (g_left < h_right) | (g == h) {
            Some(true)
        } else if let (Some(g), Some(h)) = (self.as_atom(g), self.as_atom(h)) {
            Some(self.atom_at_most(g, h))
        } else {
            self.comparisons.get(g, h)
        }
    }

    /// G ≤ H unless H ≤ some left option of G, or some right option of H ≤ G. By the number avoidance
    /// theorem, the options of a number need no look when the other game is not one.
    fn search_at_most(&mut self, g: Form, h: Form) -> Result<bool> {
        self.comparisons.waiting.clear();
        let mut question = self.ask(g, h)?;
        let mut asked = 0;
        loop {
            let refutation = match question.left_of_g.next() {
                Some(i) => Some((question.h, self.options[i])),
                None => question.right_of_h.next().map(|i| (self.options[i], question.g)),
            };
            let mut answer = match refutation.map(|(g, h)| (g, h, self.evidently_at_most(g, h))) {
                None => true,
                Some((_, _, Some(true))) => false,
                Some((_, _, Some(false))) => continue,
                Some((g, h, None)) => {
                    // One search must fit the cache well, or its time could grow exponentially.
                    asked += 1;
                    if (SLOTS_PER_QUESTION * asked).max(self.len()) > self.comparisons.slots.len() {
                        self.comparisons.double(&self.limits)?;
                    }
                    let deeper = self.ask(g, h)?;
                    self.comparisons.waiting.push(std::mem::replace(&mut question, deeper));
                    continue;
                }
            };
            loop {
                self.comparisons.set(question.g, question.h, answer);
                let Some(above) = self.comparisons.waiting.pop() else { return Ok(answer) };
                question = above;
                if !answer {
                    break;
                }
                answer = false;
            }
        }
    }

    #[inline(always)]
    fn ask(&mut self, g: Form, h: Form) -> Result<Question> {
        self.step()?;
        self.unfold(g)?;
        self.unfold(h)?;
        let (left_of_g, right_of_h) = (self.node(g).range(Side::Left), self.node(h).range(Side::Right));
        Ok(Question { g, h, left_of_g, right_of_h })
    }

    fn atom_at_most(&self, g: Atom, h: Atom) -> bool {
        if g.number != h.number {
            return self.compare_numbers(g.number, h.number).is_lt();
        }
        match (i64::from(h.ups) - i64::from(g.ups), g.star ^ h.star) {
            (0, star) => star == 0,
            (1, star) => star != 1,
            (ups, _) => ups > 0,
        }
    }

    #[inline]
    pub(crate) fn compare_numbers(&self, x: Form, y: Form) -> Ordering {
        match self.node(x).rough[0].partial_cmp(&self.node(y).rough[0]) {
            _ if x == y => Ordering::Equal,
            Some(Ordering::Equal) | None => self.as_number(x).cmp(&self.as_number(y)),
            Some(order) => order,
        }
    }
}
