//! Forms as text.

use std::fmt::Write;

use grundy_core::{Side, Stop};

use crate::forms::{Map, Result, SIDES};
use crate::{Form, Forms, Thermograph};

const ELIDED: &str = "{...}";
/// A piece of text costs less than a look at the limits.
const PIECES_PER_CHECK: usize = 1 << 16;

/// A value as it is reported, apart from its store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// The canonical form, written out.
    pub form: String,
    /// The thermograph, with the temperature and the mean.
    pub thermograph: Thermograph,
}

/// A game and its followers, numbered in an order that depends on their values alone, so that a value
/// prints the same however it was reached. Options come before their games, and the game itself is last.
struct Outline(Vec<Entry>);

enum Entry {
    Atom(String),
    Braces([Vec<usize>; 2]),
}

impl Forms {
    /// The text of `game` with its thermograph.
    pub fn appraise(&mut self, game: Form, width: Option<usize>) -> Result<Appraisal> {
        Ok(Appraisal { form: self.written(game, width)?, thermograph: self.thermograph(game)? })
    }

    /// `game` [abridged](Self::abridged) to `width`, or [whole](Self::text) if there is none.
    pub fn written(&self, game: Form, width: Option<usize>) -> Result<String> {
        width.map_or_else(|| self.text(game), |width| Ok(self.abridged(game, width)))
    }

    /// The whole of `game`, as in `{{2|0}|1/2*, ^}`. Each follower is written wherever it occurs, so the
    /// text can be exponentially longer than the stored form.
    pub fn text(&self, game: Form) -> Result<String> {
        let outline = self.outline(game);
        let length = outline.length();
        // A caller is likely to copy the text once, into JSON or a page.
        self.limits.reserve(length.saturating_mul(2)).map_err(|stop| match stop {
            Stop::Memory(_) => {
                let size = if length == u64::MAX { "over 10^19".into() } else { length.to_string() };
                Stop::TooLarge(format!("{stop}: the value takes {size} characters to write"))
            }
            other => other,
        })?;
        let mut text = String::with_capacity(length as usize);
        for (i, piece) in outline.pieces(usize::MAX).enumerate() {
            if i.is_multiple_of(PIECES_PER_CHECK) {
                self.limits.check()?;
            }
            text.push_str(piece);
        }
        Ok(text)
    }

    /// As many levels of `game` as fit `width` characters, with `{...}` for what lies deeper.
    /// A number, with any ups and star, is never cut.
    pub fn abridged(&self, game: Form, width: usize) -> String {
        let outline = self.outline(game);
        if outline.length() <= width as u64 {
            return outline.pieces(usize::MAX).collect();
        }
        let fits = |depth: &usize| {
            let mut pieces = outline.pieces(*depth);
            pieces.try_fold(width, |room, piece| room.checked_sub(piece.len())).is_some()
        };
        outline.pieces((1..).take_while(fits).last().unwrap_or(0)).collect()
    }

    fn outline(&self, game: Form) -> Outline {
        let mut heights = Map::<Form, usize>::default();
        let mut layers = vec![Vec::new()];
        for follower in self.followers(game, |_| false) {
            let options = SIDES.iter().flat_map(|&side| self.options(follower, side));
            let height = match self.as_atom(follower) {
                Some(_) => 0,
                None => options.map(|option| heights[option] + 1).max().unwrap_or(0),
            };
            heights.insert(follower, height);
            layers.resize(layers.len().max(height + 1), Vec::new());
            layers[height].push(follower);
        }

        let mut atoms = layers.remove(0);
        atoms.sort_by_key(|&g| {
            (self.stop(g, Side::Left), self.as_atom(g).map(|a| (a.ups.abs(), a.ups, a.star)))
        });
        let mut places: Map<Form, usize> = atoms.iter().copied().zip(0..).collect();
        let mut entries: Vec<_> = atoms.iter().map(|&atom| Entry::Atom(self.atom_text(atom))).collect();
        for layer in layers {
            let numbered = |game, side| {
                let mut options: Vec<_> = self.options(game, side).iter().map(|g| places[g]).collect();
                options.sort_unstable();
                options
            };
            let mut layer: Vec<_> = layer.iter().map(|&g| (SIDES.map(|side| numbered(g, side)), g)).collect();
            layer.sort_unstable();
            for (options, game) in layer {
                places.insert(game, entries.len());
                entries.push(Entry::Braces(options));
            }
        }
        Outline(entries)
    }

    fn atom_text(&self, game: Form) -> String {
        let atom = self.as_atom(game).expect("only atoms have height 0");
        let shows_number = atom.number != Form::ZERO || game == Form::ZERO;
        let mut text = if shows_number { self.stop(game, Side::Left).to_string() } else { String::new() };
        for (sign, count) in
            [(if atom.ups > 0 { '^' } else { 'v' }, atom.ups.unsigned_abs()), ('*', atom.star)]
        {
            if count > 0 {
                text.push(sign);
            }
            if count > 1 {
                write!(text, "{count}").expect("a string takes any text");
            }
        }
        text
    }
}

impl Outline {
    /// The length of the whole text, or `u64::MAX` if it is more.
    fn length(&self) -> u64 {
        let mut lengths: Vec<u64> = Vec::with_capacity(self.0.len());
        for entry in &self.0 {
            lengths.push(match entry {
                Entry::Atom(text) => text.len() as u64,
                Entry::Braces([left, right]) => {
                    let punctuation = "{|}".len() + ", ".len() * (left.len() + right.len() - 2);
                    left.iter()
                        .chain(right)
                        .map(|&i| lengths[i])
                        .fold(punctuation as u64, u64::saturating_add)
                }
            });
        }
        lengths[self.0.len() - 1]
    }

    /// The text in order, with at most `depth` levels of braces spelled out.
    fn pieces(&self, depth: usize) -> impl Iterator<Item = &str> {
        enum Next {
            Mark(&'static str),
            Game { place: usize, depth: usize },
        }
        let mut stack = vec![Next::Game { place: self.0.len() - 1, depth }];
        std::iter::from_fn(move || {
            let (place, depth) = match stack.pop()? {
                Next::Mark(mark) => return Some(mark),
                Next::Game { place, depth } => (place, depth),
            };
            match &self.0[place] {
                Entry::Atom(text) => Some(text),
                Entry::Braces(_) if depth == 0 => Some(ELIDED),
                Entry::Braces([left, right]) => {
                    for (options, end) in [(right, "}"), (left, "|")] {
                        for (i, &place) in options.iter().rev().enumerate() {
                            stack.push(Next::Mark(if i == 0 { end } else { ", " }));
                            stack.push(Next::Game { place, depth: depth - 1 });
                        }
                    }
                    Some("{")
                }
            }
        })
    }
}
