//! Spreads many games over threads, and keeps their results in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use grundy_core::threads;

use crate::Limits;

/// Calls `study` on each of `games`, with its share of the threads, and `report` on each result as soon as those
/// before it are out. A failure to report interrupts the rest.
pub(super) fn in_order<G: Sync, R: Send>(
    games: &[G],
    limits: &Limits,
    study: impl Fn(&G, &Limits) -> R + Sync,
    mut report: impl FnMut(R) -> io::Result<()>,
) -> io::Result<()> {
    let workers = limits.threads().min(games.len());
    let share = limits.clone().with_threads(limits.threads() / workers);
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Relaxed);
        Some((index, study(games.get(index)?, &share)))
    };
    let (sender, results) = mpsc::channel();
    let helpers = vec![sender; workers]
        .into_iter()
        .map(|sender| move || std::iter::from_fn(take).try_for_each(|result| sender.send(result)).is_ok());
    let lead = || {
        let mut early = BTreeMap::new();
        let mut due = 0;
        // Games are left over only if no thread could be started.
        for (index, result) in results.into_iter().chain(std::iter::from_fn(take)) {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                report(result).inspect_err(|_| limits.interrupt())?;
                due += 1;
            }
        }
        Ok(())
    };
    threads::with_helpers(helpers, lead).0
}
