//! Choosing inputs and solving them, within a budget of time.

use std::time::Duration;

use grundy_core::{Error, Limits, Result, Stop, Value, clock, threads};

use super::domain::{Domain, EXAMPLES, Reordering};
use super::listing::{Listing, REGULAR_SIZE};
use super::oracle::{Oracle, Quota, finished};
use super::probe::{Family, Prober};
use super::{Entry, Load, Shortfall, Table, interleave};

/// Every listed input is solved until there are this many, as exceptions can be rare; then samples are.
const DENSE: usize = 20_000;
const SAMPLE: usize = 1_500;
/// By what factor the inputs of one size outnumber those of the last: little while all are solved, so that
/// time runs out near the end of a size, and more where only samples are taken.
const DENSE_GROWTH: f64 = 1.6;
const SAMPLED_GROWTH: f64 = 6.0;
const EXAMPLE_GROWTH: f64 = 4.0;
/// Listing examples gets this small a part of the time for probes, and so does each other order.
const EXAMPLE_SHARE: u32 = 4;
const REORDERING_SHARE: u32 = 10;
/// Another order is taken to be valid if it changed no result, with this many entries solved.
const LEAST_REORDERED: usize = 20;

impl Table {
    /// Solves the `given` inputs, or else ever larger cases, for about `time`. A second thread solves
    /// inputs that look like those but are longer, larger or in another order. Where the rules are too slow for
    /// a table of any worth, it goes on as far as the `limits` allow.
    pub fn explore(load: Load, given: Option<&[Value]>, time: Duration, limits: &Limits) -> Result<Self> {
        Ok(Self::survey(load, given, time, limits)?.0)
    }

    /// The same, with what the table falls short of.
    pub(crate) fn survey(
        load: Load,
        given: Option<&[Value]>,
        time: Duration,
        limits: &Limits,
    ) -> Result<(Self, Option<Shortfall>)> {
        let time = if limits.threads() > 1 { time } else { time / 2 };
        let (table, probes) = threads::join(
            || -> Result<_> {
                let mut oracle = Oracle::new(load, false, limits)?;
                let entries = listed(&mut oracle, given, time)?;
                let parameters = oracle.study.parameters().to_vec();
                Ok((Self { parameters, scoring: oracle.study.kind().scoring, entries }, oracle.is_starved))
            },
            || -> Result<_> {
                let mut oracle = Oracle::new(load, true, limits)?;
                Ok((probes(&mut oracle, given, time)?, oracle.is_starved))
            },
        );
        let ((table, lacks_listed), (probes, lacks_probes)) = (table?, probes?);
        let shortfall = (lacks_listed || lacks_probes).then_some(Shortfall::Time);
        Ok((Self { entries: interleave(table.entries, probes), ..table }, shortfall))
    }
}

fn listed(oracle: &mut Oracle, given: Option<&[Value]>, time: Duration) -> Result<Vec<Entry>> {
    oracle.allow_at_least(time, Quota::FULL);
    oracle.is_tolerant = given.is_none() && !oracle.study.has_cases();
    let (mut listing, mut entries) = (Listing::new(given), Vec::new());
    let mut grow = || loop {
        let room = DENSE.saturating_sub(listing.listed());
        let growth = if room > 0 { DENSE_GROWTH } else { SAMPLED_GROWTH };
        let Some(batch) = oracle.list(&mut listing, room.max(SAMPLE), growth, oracle.is_short())? else {
            return Ok(());
        };
        if let Some(Error::Rules(why)) = oracle.solve(&batch, &mut entries)?
            && refuse_numbers(listing.size, entries.len())
        {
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

/// Whether rules that `solved` so few of the natural numbers up to `size` are for other inputs. Those for
/// strings or tuples may take 0 for an empty one, and fail on all other numbers.
fn refuse_numbers(size: u64, solved: usize) -> bool {
    const SIZE_FOR_ANY: u64 = 4;
    const SIZE_FOR_SEVERAL: u64 = 32;
    (size >= SIZE_FOR_ANY && solved == 0) || (size >= SIZE_FOR_SEVERAL && solved <= 2)
}

fn probes(oracle: &mut Oracle, given: Option<&[Value]>, time: Duration) -> Result<Vec<Vec<Entry>>> {
    let began = clock::now();
    oracle.allow(time / EXAMPLE_SHARE);
    let (mut listing, mut examples) = (Listing::new(given), Vec::new());
    while listing.size < REGULAR_SIZE || examples.len() < EXAMPLES {
        let is_needed = examples.len() < Quota::FULL.inputs;
        // The other thread reports what is wrong with the cases.
        let Ok(Some(batch)) = oracle.list(&mut listing, SAMPLE, EXAMPLE_GROWTH, is_needed) else { break };
        examples.extend(batch);
    }
    let Some(domain) = Domain::of(&examples, oracle.study.parameters().len()) else {
        return Ok(Vec::new());
    };
    let mut prober = Prober::new(&domain);
    let mut found = Vec::new();
    for reordering in domain.reorderings() {
        oracle.allow_at_least(time / REORDERING_SHARE, Quota::LIGHT);
        if let Some(entries) = try_reordering(oracle, &mut prober, reordering)? {
            prober.allow(reordering);
            found.push(entries);
        }
    }
    let families = Family::all(&domain);
    for (i, &family) in families.iter().enumerate() {
        oracle.allow_at_least(
            time.saturating_sub(clock::since(began)) / (families.len() - i) as u32,
            Quota::LIGHT,
        );
        let mut entries = Vec::new();
        for round in 0.. {
            let Some(batch) = prober.batch(family, round) else { break };
            if finished(oracle.solve(&batch, &mut entries))? {
                break;
            }
        }
        found.push(entries);
    }
    Ok(found)
}

/// Listed inputs with their copies in another order, if that order changes no result.
fn try_reordering(
    oracle: &mut Oracle,
    prober: &mut Prober,
    reordering: Reordering,
) -> Result<Option<Vec<Entry>>> {
    let mut entries = Vec::new();
    for pair in prober.reordered(reordering) {
        let before = entries.len();
        if finished(oracle.solve(&pair, &mut entries))? {
            break;
        }
        if !matches!(&entries[before..], [a, b] if (a.outcome, a.value) == (b.outcome, b.value)) {
            return Ok(None);
        }
    }
    Ok((entries.len() >= LEAST_REORDERED).then_some(entries))
}
