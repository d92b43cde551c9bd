//! Temperatures and means, by cooling.
//!
//! Cooling a game by t charges t for each move. Its stops then close in on each other, until at the
//! game's temperature they meet at its mean. The thermograph plots both stops against t.

use grundy_core::Side;

use crate::forms::{Result, SIDES, afford_entry};
use crate::{Dyadic, Form, Forms};

/// A corner of a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    /// The height.
    pub temperature: Dyadic,
    /// The stop of the game when cooled by that much.
    pub value: Dyadic,
}

/// Two walls that rise from the stops and meet at (`temperature`, `mean`), where an upright mast begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    /// How urgent it is to move. A number with denominator 2^k has temperature -1/2^k.
    pub temperature: Dyadic,
    /// What each copy is worth in a sum of many copies.
    pub mean: Dyadic,
    /// The corners of the left wall, from temperature 0 to the foot of the mast, joined by straight lines.
    /// A game that is not hot has the foot of the mast alone.
    pub left: Vec<Point>,
    /// The corners of the right wall, likewise.
    pub right: Vec<Point>,
}

impl Thermograph {
    fn mast(temperature: Dyadic, mean: Dyadic) -> Self {
        let foot = vec![Point { temperature: temperature.clone(), value: mean.clone() }];
        Self { temperature, mean, left: foot.clone(), right: foot }
    }

    /// The wall of `side` with the mast above it, from temperature 0.
    fn wall(&self, side: Side) -> Trajectory {
        let corners = if side == Side::Left { &self.left } else { &self.right };
        let pieces = corners.iter().enumerate().map(|(i, corner)| Piece {
            from: corner.temperature.clone().max(Dyadic::default()),
            value: corner.value.clone(),
            slope: corners.get(i + 1).map_or(0, |next| next.value.cmp(&corner.value) as i8),
        });
        Trajectory(pieces.collect())
    }
}

/// A straight line from a temperature upwards, of slope -1, 0 or 1.
#[derive(Clone)]
struct Piece {
    from: Dyadic,
    value: Dyadic,
    slope: i8,
}

impl Piece {
    /// The same line, starting at `from`.
    fn at(&self, from: &Dyadic) -> Self {
        let value = match self.slope {
            0 => self.value.clone(),
            1 => &self.value + &(from - &self.from),
            _ => &self.value - &(from - &self.from),
        };
        Self { from: from.clone(), value, slope: self.slope }
    }

    /// Where this comes down to `lower`, which starts with it, if that is before `until`.
    fn meets(&self, lower: &Self, until: Option<&Dyadic>) -> Option<Dyadic> {
        let gap = &self.value - &lower.value;
        let wait = match lower.slope - self.slope {
            1 => gap,
            2 => gap.half(),
            _ => return None,
        };
        Some(&self.from + &wait).filter(|when| until.is_none_or(|until| when < until))
    }
}

/// A continuous function of the temperature from 0 on. Each piece holds until the next begins.
struct Trajectory(Vec<Piece>);

impl Trajectory {
    /// Each stretch on which both are straight: their two pieces from its start, and its end.
    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ([Piece; 2], Option<&'a Dyadic>)> {
        let mut starts: Vec<_> = self.0.iter().chain(&other.0).map(|piece| &piece.from).collect();
        starts.sort_unstable();
        starts.dedup();
        (0..starts.len()).map(move |i| {
            let piece = |of: &Self| of.0[of.0.partition_point(|p| p.from <= *starts[i]) - 1].at(starts[i]);
            ([piece(self), piece(other)], starts.get(i + 1).copied())
        })
    }

    /// At each temperature, whichever of the two `side` prefers.
    fn best(&self, other: &Self, side: Side) -> Self {
        let mut pieces = Vec::new();
        for (mut pair, until) in self.beside(other) {
            pair.sort_by(|a, b| (&b.value, b.slope).cmp(&(&a.value, a.slope)));
            let crossing = pair[0].meets(&pair[1], until);
            pieces.push(pair[side as usize].clone());
            pieces.extend(crossing.map(|when| pair[side.other() as usize].at(&when)));
        }
        pieces.dedup_by_key(|piece| piece.slope);
        Self(pieces)
    }

    /// What is left when `side` has paid the temperature for a move.
    fn taxed(mut self, side: Side) -> Self {
        for piece in &mut self.0 {
            (piece.value, piece.slope) = match side {
                Side::Left => (&piece.value - &piece.from, piece.slope - 1),
                Side::Right => (&piece.value + &piece.from, piece.slope + 1),
            };
        }
        self
    }

    fn corners_up_to(self, foot: &Point) -> Vec<Point> {
        let below = self.0.into_iter().take_while(|piece| piece.from < foot.temperature);
        below
            .map(|piece| Point { temperature: piece.from, value: piece.value })
            .chain([foot.clone()])
            .collect()
    }
}

impl Forms {
    /// The thermograph of `game`, with its temperature and mean.
    pub fn thermograph(&mut self, game: Form) -> Result<Thermograph> {
        for follower in self.followers(game, |form| self.thermographs.contains_key(&form)) {
            self.limits.check()?;
            afford_entry(&self.thermographs, &self.limits)?;
            let thermograph = self.thermograph_from_options(follower);
            self.thermographs.insert(follower, thermograph);
        }
        Ok(self.thermographs[&game].clone())
    }

    fn thermograph_from_options(&self, game: Form) -> Thermograph {
        if let Some(x) = self.as_number(game) {
            return Thermograph::mast(Dyadic::new(-1, x.exponent()), x.clone());
        }
        let [left_stop, right_stop] = SIDES.map(|side| self.stop(game, side));
        if left_stop == right_stop {
            return Thermograph::mast(Dyadic::default(), left_stop.clone());
        }
        let [left, right] = SIDES.map(|side| {
            let replies = self.options(game, side).iter().map(|g| self.thermographs[g].wall(side.other()));
            replies.reduce(|a, b| a.best(&b, side)).expect("a hot game has options").taxed(side)
        });
        let meeting = left.beside(&right).find_map(|([left, right], until)| {
            if left.value == right.value { Some(left) } else { Some(left.at(&left.meets(&right, until)?)) }
        });
        let Piece { from: temperature, value: mean, .. } = meeting.expect("the scaffolds end by converging");
        let foot = Point { temperature: temperature.clone(), value: mean.clone() };
        Thermograph { temperature, mean, left: left.corners_up_to(&foot), right: right.corners_up_to(&foot) }
    }
}
