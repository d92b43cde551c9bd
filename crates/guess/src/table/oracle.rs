//! The search, as the source of a table's entries.
//!
//! A table is made in steps, each with a share of the time. So that a slow or busy machine does not make the
//! test of a formula weaker, a step also has a *quota* of work, and goes past its share until that is met. If time
//! runs out first, the oracle is *starved*, and no formula counts as tested.

use std::time::Duration;

use grundy_core::{Error, Limits, Outcome, Position, Result, Side, Stop, Study, Value};

use super::Entry;
use super::listing::Listing;

/// Makes a study of the game. Each thread calls it for its own.
pub type Load<'a> = &'a (dyn Fn() -> Result<Box<dyn Study>> + Sync);

/// Announcing more at once would lay out keys for inputs that time may not reach.
const BATCH: usize = 256;
/// One large input is not worth more.
const MOST_MEMORY: u64 = 2 << 30;
/// Steps go from small inputs to large, and need not go past one with this many moves.
const MOST_MOVES: usize = 2_000;
/// A step past its share is given this much more at a time, and twice as much whenever a question must start again.
const EXTENSION: Duration = Duration::from_millis(10);

/// The work that a step has still to do. Either part is enough.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    pub inputs: usize,
    positions: u64,
}

impl Quota {
    /// For small inputs: those that are listed, and the least that pass a boundary.
    pub const FULL: Self = Self { inputs: 256, positions: 2_000 };
    /// For probes that grow without bound, and may have very many moves from each position.
    pub const LIGHT: Self = Self { inputs: 96, positions: 400 };
}

pub struct Oracle {
    pub study: Box<dyn Study>,
    /// No step goes past these.
    limits: Limits,
    /// Those of the present step.
    share: Limits,
    quota: Quota,
    /// Whether inputs are ours, so that an error in the rules only shows one to be invalid.
    pub is_tolerant: bool,
    /// Whether time ran out before some step had met its quota.
    pub is_starved: bool,
}

impl Oracle {
    pub fn new(load: Load, is_tolerant: bool, limits: &Limits) -> Result<Self> {
        let limits = limits.clone().with_memory(limits.memory().min(MOST_MEMORY));
        let mut study = load()?;
        study.set_limits(limits.clone());
        let (share, quota) = (limits.clone(), Quota::default());
        Ok(Self { study, limits, share, quota, is_tolerant, is_starved: false })
    }

    /// Begins a step that has this much `time` in all.
    pub fn allow(&mut self, time: Duration) {
        self.quota = Quota::default();
        self.set_share(time);
    }

    /// Begins a step that has this much `time`, or as much more as its `quota` takes.
    pub fn allow_at_least(&mut self, time: Duration, quota: Quota) {
        self.quota = quota;
        self.set_share(time);
    }

    fn set_share(&mut self, time: Duration) {
        self.share = self.limits.clone().within(time);
        self.study.set_limits(self.share.clone());
    }

    /// Whether the step is short of its quota.
    pub fn is_short(&self) -> bool {
        self.quota.inputs > 0 && self.quota.positions > 0
    }

    /// As [`Listing::next`]. A listing cannot start again, so one that `is_needed` has all the time there is.
    pub fn list(
        &mut self,
        listing: &mut Listing,
        most: usize,
        growth: f64,
        is_needed: bool,
    ) -> Result<Option<Vec<Value>>> {
        let limits = if is_needed { &self.limits } else { &self.share };
        self.study.set_limits(limits.clone());
        let batch = listing.next(&mut *self.study, most, growth);
        self.study.set_limits(self.share.clone());
        self.is_starved |= is_needed && matches!(batch, Err(Error::Stopped(Stop::Time)));
        batch
    }

    /// Asks a `question` within the step's share, and again with more time while the step is short of its quota.
    /// It is `about` a position, if it takes a search.
    fn ask<T>(
        &mut self,
        about: Option<&Position>,
        question: impl Fn(&mut dyn Study) -> Result<T>,
    ) -> Result<T> {
        let mut extension = EXTENSION;
        loop {
            let before = self.study.positions();
            // A question that is quickly answered does not look at the clock.
            let answer = self.share.check().map_err(Error::from).and_then(|()| question(&mut *self.study));
            let solved = self.study.positions().saturating_sub(before);
            self.quota.positions = self.quota.positions.saturating_sub(solved);
            if !(matches!(answer, Err(Error::Stopped(Stop::Time))) && self.is_short()) {
                return answer;
            }
            if self.limits.check() == Err(Stop::Time) {
                self.is_starved = true;
                return answer;
            }
            self.set_share(extension);
            extension *= 2;
            if about.is_some_and(|position| self.has_too_many_moves(position)) {
                self.quota = Quota::default();
                return answer;
            }
        }
    }

    fn has_too_many_moves(&mut self, position: &Position) -> bool {
        let mut moves = 0;
        for part in &position.parts {
            // The question meets any fault of the rules again.
            _ = self.study.part_moves(part, Side::Left, &mut |_| {
                moves += 1;
                if moves < MOST_MOVES { Ok(()) } else { Err(Stop::Time.into()) }
            });
        }
        moves >= MOST_MOVES
    }

    /// Appends the entries of the valid `inputs`, and gives the last error that it put up with.
    pub fn solve(&mut self, inputs: &[Value], entries: &mut Vec<Entry>) -> Result<Option<Error>> {
        let (is_tolerant, mut refused) = (self.is_tolerant, None);
        let mut tolerate = |error| {
            if !(is_tolerant && matches!(error, Error::Rules(_))) {
                return Err(error);
            }
            refused = Some(error);
            Ok(())
        };
        for batch in inputs.chunks(BATCH) {
            let (mut started, mut positions) = (Vec::new(), Vec::new());
            for input in batch {
                match self.ask(None, |study| study.valid(input)?.then(|| study.start(input)).transpose()) {
                    Ok(None) => {}
                    Ok(Some(position)) => {
                        started.push(input);
                        positions.push(position);
                    }
                    Err(error) => tolerate(error)?,
                }
            }
            self.study.expect(&positions);
            for (input, position) in started.into_iter().zip(&positions) {
                match self.ask(Some(position), |study| answer(study, position)) {
                    Ok((outcome, value)) => {
                        self.quota.inputs = self.quota.inputs.saturating_sub(1);
                        entries.push(Entry { input: input.clone(), outcome, value, probe: false })
                    }
                    Err(error) => tolerate(error)?,
                }
            }
        }
        Ok(refused)
    }
}

/// Unlike [`Study::answer`], this does not also solve a partizan game with Right to move.
fn answer(study: &mut dyn Study, position: &Position) -> Result<(Outcome, Option<i64>)> {
    if study.kind().scoring {
        let score = study.score(position, Side::Left)?;
        return Ok((Outcome::of_score(score), Some(score)));
    }
    Ok(match study.grundy(position)? {
        Some(value) => (Outcome::win_if(value != 0), value.try_into().ok()),
        None => (study.outcome(position, Side::Left)?, None),
    })
}

/// Whether a family of probes has reached its limit, which is how most of them end.
pub fn finished<T>(result: Result<T>) -> Result<bool> {
    match result {
        Err(Error::Stopped(stop)) if stop != Stop::Interrupted => Ok(true),
        other => other.map(|_| false),
    }
}
