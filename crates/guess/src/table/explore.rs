//! Choosing inputs and solving them, within a budget of time.

use std::time::{Duration, Instant};

use grundy_core::{Error, Limits, Outcome, Position, Result, Side, Stop, Study, Value};

use super::domain::Domain;
use super::listing::Listing;
use super::probe::{Family, Prober};
use super::{Entry, Table};

/// Makes a study of the game. Each thread calls it for its own.
pub type Load<'a> = &'a (dyn Fn() -> Result<Box<dyn Study>> + Sync);

/// Every listed input is solved until there are this many, as exceptions can be rare; then samples are.
const DENSE: usize = 20_000;
const SAMPLE: usize = 1_500;
/// Announcing more at once would lay out keys for inputs that time may not reach.
const BATCH: usize = 256;
/// One large input is not worth more.
const MEMORY: u64 = 2 << 30;

impl Table {
    /// Solves the `given` inputs, or else ever larger cases, for `time` at most. A second thread solves
    /// inputs that look like those but are longer, larger or in another order.
    pub fn explore(load: Load, given: Option<&[Value]>, time: Duration, limits: &Limits) -> Result<Self> {
        let limits = limits.clone().with_memory(limits.memory().min(MEMORY));
        let solver = || load().map(|study| Solver { study, limits: limits.clone(), tolerant: false });
        let time = if limits.threads() > 1 { time } else { time / 2 };
        let (listed, probes) = rayon::join(
            || -> Result<_> {
                let mut solver = solver()?;
                let entries = solver.listed(given, time)?;
                Ok((entries, solver.study.parameters().to_vec(), solver.study.kind().scoring))
            },
            || -> Result<_> { solver()?.probes(given, time) },
        );
        let (listed, parameters, scoring) = listed?;
        Ok(Self { parameters, scoring, entries: interleave([listed].into_iter().chain(probes?)) })
    }
}

/// Merges families so that every prefix has the same share of each, and drops repeats.
fn interleave(families: impl Iterator<Item = Vec<Entry>>) -> Vec<Entry> {
    let (mut ranked, mut seen) = (Vec::new(), foldhash::HashSet::default());
    for mut family in families {
        family.retain(|entry| seen.insert(entry.input.clone()));
        let count = family.len() as f64;
        ranked.extend(family.into_iter().enumerate().map(|(i, entry)| (i as f64 / count, entry)));
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, entry)| entry).collect()
}

struct Solver {
    study: Box<dyn Study>,
    limits: Limits,
    /// Whether inputs are ours, so that an error in the rules only shows one to be invalid.
    tolerant: bool,
}

impl Solver {
    fn allow(&mut self, time: Duration) {
        self.study.set_limits(self.limits.clone().within(time));
    }

    fn listed(&mut self, given: Option<&[Value]>, time: Duration) -> Result<Vec<Entry>> {
        self.allow(time);
        self.tolerant = given.is_none() && !self.study.has_cases();
        let (mut listing, mut entries) = (Listing::new(given), Vec::new());
        let mut grow = || loop {
            let room = DENSE.saturating_sub(listing.listed());
            let growth = if room > 0 { 1.6 } else { 6.0 };
            let Some(batch) = listing.next(&mut *self.study, room.max(SAMPLE), growth)? else {
                return Ok(());
            };
            let refused = self.solve(&batch, &mut entries)?;
            // Rules for strings or tuples may take 0 for an empty one, and fail on all other numbers.
            let are_few =
                listing.size >= 4 && (entries.is_empty() || (listing.size >= 32 && entries.len() < 3));
            if let (Some(Error::Rules(why)), true) = (refused, are_few) {
                let hint = "with no cases(size), the inputs are natural numbers; for any others define it, or \
                            give ranges such as s=ab s.len=0..8";
                return Err(why.with_hint(hint).into());
            }
        };
        match grow() {
            Err(Error::Stopped(stop)) if stop != Stop::Interrupted && !entries.is_empty() => Ok(entries),
            ended => ended.map(|()| entries),
        }
    }

    fn probes(&mut self, given: Option<&[Value]>, time: Duration) -> Result<Vec<Vec<Entry>>> {
        let began = Instant::now();
        self.tolerant = true;
        self.allow(time / 4);
        let (mut listing, mut examples) = (Listing::new(given), Vec::new());
        while listing.size < 6 || examples.len() < 2_000 {
            // The other thread reports what is wrong with the cases.
            let Ok(Some(batch)) = listing.next(&mut *self.study, SAMPLE, 4.0) else { break };
            examples.extend(batch);
        }
        let Some(domain) = Domain::of(&examples, self.study.parameters().len()) else {
            return Ok(Vec::new());
        };
        let mut prober = Prober::new(&domain);
        let mut found = Vec::new();
        for reordering in domain.reorderings() {
            self.allow(time / 10);
            let (mut entries, mut agree) = (Vec::new(), true);
            for pair in prober.reordered(reordering) {
                let before = entries.len();
                if finished(self.solve(&pair, &mut entries))? {
                    break;
                }
                agree &= matches!(&entries[before..], [a, b] if (a.outcome, a.value) == (b.outcome, b.value));
            }
            if agree && entries.len() >= 20 {
                prober.allow(reordering);
                found.push(entries);
            }
        }
        let families = Family::all(&domain);
        for (i, &family) in families.iter().enumerate() {
            self.allow(time.saturating_sub(began.elapsed()) / (families.len() - i) as u32);
            let mut entries = Vec::new();
            for round in 0.. {
                let Some(batch) = prober.batch(family, round) else { break };
                if finished(self.solve(&batch, &mut entries))? {
                    break;
                }
            }
            found.push(entries);
        }
        found.iter_mut().flatten().for_each(|entry| entry.probe = true);
        Ok(found)
    }

    /// Appends the entries of `inputs`, and gives the last error that it put up with.
    fn solve(&mut self, inputs: &[Value], entries: &mut Vec<Entry>) -> Result<Option<Error>> {
        let (tolerant, mut refused) = (self.tolerant, None);
        let mut bear = |error| {
            if !(tolerant && matches!(error, Error::Rules(_))) {
                return Err(error);
            }
            refused = Some(error);
            Ok(())
        };
        for batch in inputs.chunks(BATCH) {
            let (mut started, mut positions) = (Vec::new(), Vec::new());
            for input in batch {
                match self.study.start(input) {
                    Ok(position) => {
                        started.push(input);
                        positions.push(position);
                    }
                    Err(error) => bear(error)?,
                }
            }
            self.study.expect(&positions);
            for (input, position) in started.into_iter().zip(&positions) {
                match self.answer(position) {
                    Ok((outcome, value)) => {
                        entries.push(Entry { input: input.clone(), outcome, value, probe: false })
                    }
                    Err(error) => bear(error)?,
                }
            }
        }
        Ok(refused)
    }

    /// Unlike [`Study::answer`], this does not also solve a partizan game with Right to move.
    fn answer(&mut self, position: &Position) -> Result<(Outcome, Option<i64>)> {
        if self.study.kind().scoring {
            let score = self.study.score(position, Side::Left)?;
            return Ok((Outcome::of_score(score), Some(score)));
        }
        Ok(match self.study.grundy(position)? {
            Some(value) => (Outcome::win_if(value != 0), value.try_into().ok()),
            None => (self.study.outcome(position, Side::Left)?, None),
        })
    }
}

/// Whether a family of probes has reached its limit, which is how most of them end.
fn finished<T>(result: Result<T>) -> Result<bool> {
    match result {
        Err(Error::Stopped(stop)) if stop != Stop::Interrupted => Ok(true),
        other => other.map(|_| false),
    }
}
