//! The tables of a rule file, for keys of one width, and how they pass from one layout of keys to the next.

use std::time::Duration;

use grundy_core::{Error, Key, Limits, Outcome, Result, Side, Solver, Tuning, WideKey, Width};
use grundy_keys::{Rekeying, Scheme};
use grundy_partizan::{Evaluator, Loopy, LoopyForms, NoValue};

use crate::compiler::{Compiler, Expander};
use crate::game::{Former, RuleGame};
use crate::listing::Listing;
use crate::sums::Sums;

/// A stop waits this long for tables that are being carried over, since a checkpoint and the settled moves are
/// read from them. It is enough for some millions of positions.
const REPRIEVE: Duration = Duration::from_secs(1);

pub struct Search<K: Width> {
    pub solver: Solver<RuleGame, K>,
    pub evaluator: Evaluator<K>,
    pub sums: Sums<K>,
}

/// A search whose keys are as wide as the layout needs.
pub enum AnySearch {
    Narrow(Box<Search<Key>>),
    Wide(Box<Search<WideKey>>),
}

/// Runs `$body` on the search, compiled for each width.
macro_rules! with_search {
    ($any:expr, |$search:ident| $body:expr) => {
        match $any {
            AnySearch::Narrow($search) => $body,
            AnySearch::Wide($search) => $body,
        }
    };
}
pub(crate) use with_search;

impl AnySearch {
    pub fn new(game: RuleGame, tuning: Tuning) -> Self {
        let limits = game.limits.clone();
        Self::Narrow(Box::new(Search {
            evaluator: Evaluator::new(limits.clone()),
            solver: Solver::with(game, limits, tuning),
            sums: Sums::default(),
        }))
    }

    /// The search for the game's present layout, with all that was solved before. If memory runs out on the way,
    /// or a stop outlasts the [`REPRIEVE`], some of that is lost.
    pub fn rekeyed(self, tuning: Tuning) -> (Self, Result<()>) {
        with_search!(self, |search| if search.solver.game().codec.layout.scheme == Scheme::TwoWords {
            let (search, kept) = search.rekeyed(tuning);
            (Self::Wide(search.into()), kept)
        } else {
            let (search, kept) = search.rekeyed(tuning);
            (Self::Narrow(search.into()), kept)
        })
    }
}

impl<K: Width> Search<K>
where
    dyn Compiler: Expander<K>,
{
    fn rekeyed<New: Width>(mut self, tuning: Tuning) -> (Search<New>, Result<()>)
    where
        dyn Compiler: Expander<New>,
    {
        let (solved, valued) = (self.solver.take_solved(), self.evaluator.take_valued());
        let mut game = self.solver.into_game();
        let (former, limits) = (game.former.take(), game.limits.clone());
        let mut new = Search {
            solver: Solver::with(game, limits.clone(), tuning),
            evaluator: self.evaluator.into_width(),
            sums: Sums::default(),
        };
        let Some(Former::Keys(old)) = former else { return (new, Ok(())) };
        let reprieved = limits.clone().reprieved_for(REPRIEVE);
        new.set_limits(&reprieved);
        let mut rekeying = Rekeying::new(*old, &new.solver.game().codec.layout);
        let mut rekey =
            |game: &mut RuleGame, key: K| Ok(rekeying.key(&mut game.codec.layout, key, &reprieved)?);
        let kept = new.solver.adopt(solved, &mut rekey).and_then(|()| {
            let game = new.solver.game_mut();
            new.evaluator.adopt(valued, &game.codec.layout.keys(), |key| rekey(game, key))
        });
        new.set_limits(&limits);
        (new, kept)
    }

    pub fn set_limits(&mut self, limits: &Limits) {
        self.evaluator.forms().set_limits(limits.clone());
        self.solver.set_limits(limits.clone());
    }

    /// Whether values are the way to solve sums. In an impartial game, xor is quicker.
    pub fn adds_values(&self) -> bool {
        let kind = self.solver.game().kind();
        kind.partizan && NoValue::of(kind).is_none()
    }

    /// The result for `side`. Values are left alone until a sum turns up, as they visit every position.
    pub fn outcome(&mut self, keys: &[K], side: Side) -> Result<Outcome> {
        if self.adds_values() {
            if let Some(outcome) = self.evaluator.known_outcome(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.solver.outcome_without_sums(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.evaluator.outcome(self.solver.game_mut(), keys, side)? {
                return Ok(outcome);
            }
        }
        self.sums.outcome(&mut self.solver, keys)?.map_or_else(|| self.solver.outcome(keys, side), Ok)
    }

    pub fn known_outcome(&mut self, keys: &[K], side: Side) -> Result<Option<Outcome>> {
        if self.adds_values()
            && let Some(outcome) = self.evaluator.known_outcome(keys, side)?
        {
            return Ok(Some(outcome));
        }
        self.solver.known_outcome(keys, side)
    }

    /// The value in `games` of each of `keys`, from a list of all that they reach; or why one has none.
    pub fn loopy_values(
        &mut self,
        keys: &[K],
        games: &mut LoopyForms,
    ) -> Result<Result<Vec<Loopy>, NoValue>> {
        let (mut listing, limits) =
            (Listing::new(&[Side::Left, Side::Right]), self.solver.game().limits.clone());
        let roots = match listing.extend(self.solver.game_mut(), keys, &limits)? {
            Ok(roots) => roots,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let mut values = vec![None; listing.len()];
        games.evaluate(&mut values, &roots, |position, side, nth| listing.option(position, side, nth))?;
        Ok(roots.iter().map(|&root| values[root as usize].ok_or(NoValue::Repeats)).collect())
    }

    pub fn score(&mut self, keys: &[K], side: Side) -> Result<i64> {
        match self.solver.score(keys, side) {
            Err(Error::Rules(_)) if let Some(key) = self.solver.repeated_position() => {
                let game = self.solver.game();
                let message = format!(
                    "play can come back to {}, so this game has no score",
                    game.codec.layout.value(key)
                );
                let hint = "in a scoring game all play must end: count the moves in the position, and stop at a limit";
                Err(game.file.error_at(
                    if game.kind().partizan { "left" } else { "moves" },
                    &message,
                    Some(hint),
                ))
            }
            score => score,
        }
    }
}
