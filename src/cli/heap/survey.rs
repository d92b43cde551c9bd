//! Spreads many games over threads, and keeps their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::{io, thread};

use crate::Limits;

/// Calls `study` on each of `games`, with its share of the threads, and `report` on each result as soon as those
/// before it are out. A failure to report interrupts the rest.
pub(super) fn in_order<G: Sync, R: Send>(
    games: &[G],
    limits: &Limits,
    study: impl Fn(&G, &Limits) -> R + Sync,
    mut report: impl FnMut(R) -> io::Result<()>,
) -> io::Result<()> {
    let threads = limits.threads().min(games.len());
    let share = limits.clone().with_threads(limits.threads() / threads);
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (next, study, share) = (&next, &study, &share);
            scope.spawn(move || {
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|&index| index < games.len())
                    .try_for_each(|index| sender.send((index, study(&games[index], share))))
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                report(result).inspect_err(|_| limits.interrupt())?;
                due += 1;
            }
        }
        Ok(())
    })
}
