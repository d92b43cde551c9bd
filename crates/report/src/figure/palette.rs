//! Colours. They stay apart for colour-blind readers, and each goes with a word, a shape or a stroke.

use std::fmt;

use grundy_core::{Outcome, Side};

use super::Pen;

/// Red, green and blue, as `0xrrggbb`. It prints as those six digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The colour `share` of the way along `stops`.
    pub(crate) fn along(stops: &[Self], share: f64) -> Self {
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let [from, to] = [place.floor(), place.ceil()].map(|stop| stops[stop as usize].channels());
        let mix =
            |i: usize| (f64::from(from[i]) + (f64::from(to[i]) - f64::from(from[i])) * place.fract()) as u8;
        Self(u32::from_be_bytes([0, mix(0), mix(1), mix(2)]))
    }

    /// The colour of text that can be read on this one.
    pub(crate) fn ink(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        if 3 * red + 6 * green + blue < 1400 { WHITE } else { INK }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:06X}", self.0)
    }
}

pub(crate) const WHITE: Colour = Colour(0xffffff);
pub(crate) const INK: Colour = Colour(0x1c2430);
pub(crate) const MUTED: Colour = Colour(0x56606e);
pub(crate) const FAINT: Colour = Colour(0xe3e6ea);
pub(crate) const PAPER: Colour = Colour(0xf5f6f8);

pub(crate) const MOVE: Pen = Pen::new(Colour(0x9aa3ae), 1.0);
pub(crate) const BEST_MOVE: Pen = Pen::new(INK, 2.2);

/// The strong colour of a result.
pub(crate) const fn dark(outcome: Outcome) -> Colour {
    [Colour(0xa63c06), Colour(0x5d6470), Colour(0x0b5fa5)][outcome as usize]
}

/// The pale colour of a result, to write on.
pub(crate) const fn light(outcome: Outcome) -> Colour {
    [Colour(0xfde6d2), Colour(0xeceef0), Colour(0xdcecfa)][outcome as usize]
}

/// The stroke of a player's moves.
pub(crate) fn player(side: Side) -> Pen {
    match side {
        Side::Left => Pen::new(Colour(0x7030a8), 2.2),
        Side::Right => Pen::new(Colour(0x00745c), 2.2).dashed(),
    }
}
