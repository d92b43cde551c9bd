//! A loaded game, and the walk over many inputs that tables and tests share.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use crate::{
    Error, Inputs, Limits, Position, Ranges, Result, Rules, Ruleset, Study, Value, parameters, read_input,
};

/// Inputs are announced to the search this many at a time: few enough to stay in the cache.
const BATCH: usize = 1 << 9;
/// The first batch is larger, since each that reaches much further has the search start again.
const FIRST_BATCH: usize = 1 << 13;
/// Large positions make smaller batches, of about this many items.
const BATCH_ITEMS: usize = 1 << 20;

/// A loaded game to ask questions of. What one question finds is kept for the next.
pub struct Workbench {
    /// What was loaded.
    pub ruleset: Ruleset,
    /// The search, for any question that [`Study`] answers.
    pub rules: Rules,
    /// The limits that `rules` work under.
    pub limits: Limits,
}

impl Workbench {
    /// Loads a game. All questions together are held to `limits`.
    pub fn open(ruleset: impl Into<Ruleset>, limits: Limits) -> Result<Self> {
        let ruleset = ruleset.into();
        Ok(Self { rules: ruleset.load(&limits)?, ruleset, limits })
    }

    /// Replaces the limits for the questions that follow.
    pub fn set_limits(&mut self, limits: Limits) {
        self.rules.set_limits(limits.clone());
        self.limits = limits;
    }

    /// Reads one input as the command line does.
    pub fn input(&mut self, arguments: &[impl AsRef<str>]) -> Result<Value> {
        Ok(read_input(arguments, &parameters(&mut self.rules))?)
    }

    /// Reads ranges such as `a=0..20` as the command line does.
    pub fn ranges(&mut self, arguments: &[impl AsRef<str>]) -> Result<Inputs> {
        Ok(Inputs::Ranges(Ranges::read(arguments, &parameters(&mut self.rules))?))
    }

    /// Visits each input with its first position until `visit` breaks, in memory that does not grow with
    /// their number. An error comes only after every input before the one at fault was visited.
    pub fn walk<B>(
        &mut self,
        inputs: &Inputs,
        mut visit: impl FnMut(&mut Rules, Value, &Position) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        let (Self { ruleset, rules, limits }, mut flow) = (self, Ok(Continue(())));
        // Any error comes again when the walk reaches it.
        if let Some(Ok(last)) = inputs.far_end().map(|last| rules.start(&last)) {
            rules.expect(&[last]);
        }
        let list = |send: &mut dyn FnMut(Arc<Vec<Value>>) -> ControlFlow<()>| {
            let (mut batch, mut items, mut size) = (Vec::new(), 0, FIRST_BATCH);
            let mut take = |input| {
                items += breadth(&input);
                batch.push(input);
                if batch.len() < size && items < BATCH_ITEMS {
                    return Continue(());
                }
                (items, size) = (0, BATCH);
                send(std::mem::take(&mut batch).into())
            };
            let listed = match inputs {
                // The rules cannot search while their `cases` is running, so a second copy lists them.
                Inputs::Cases(size) => ruleset.load(limits)?.cases(*size, &mut take),
                Inputs::Ranges(ranges) => Ok(_ = ranges.iter().try_for_each(take)),
            };
            if !batch.is_empty() {
                _ = send(batch.into());
            }
            listed
        };
        let mut search = |batch: Arc<Vec<Value>>| {
            flow = walk_batch(rules, &batch, limits, &mut visit);
            if matches!(flow, Ok(Continue(()))) { Continue(()) } else { Break(()) }
        };
        let listed = if limits.threads() > 1 { piped(list, &mut search) } else { list(&mut search) };
        finish(flow, listed)
    }
}

/// Runs `list` on another thread, a batch or two ahead of `take`.
fn piped<T: Send + Sync>(
    list: impl FnOnce(&mut dyn FnMut(Arc<T>) -> ControlFlow<()>) -> Result<()> + Send,
    take: impl FnMut(Arc<T>) -> ControlFlow<()>,
) -> Result<()> {
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let lister = scope.spawn(move || {
            // It lets go of each batch last, since freeing another thread's memory would make both wait.
            let mut held = VecDeque::from([None, None, None]);
            list(&mut |batch| {
                held.pop_front();
                held.push_back(Some(batch.clone()));
                sender.send(batch).map_or(Break(()), Continue)
            })
        });
        _ = receiver.into_iter().try_for_each(take);
        lister.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// An error in listing the inputs matters only to a walk that got that far.
fn finish<B>(flow: Result<ControlFlow<B>>, listed: Result<()>) -> Result<ControlFlow<B>> {
    match flow? {
        Continue(()) => listed.map(Continue),
        broken => Ok(broken),
    }
}

/// A cheap measure of the memory that a value holds.
fn breadth(value: &Value) -> usize {
    match value {
        Value::Str(text) => 1 + text.len() / 16,
        _ => 1 + value.items().unwrap_or_default().iter().map(breadth).sum::<usize>(),
    }
}

fn walk_batch<B>(
    rules: &mut Rules,
    batch: &[Value],
    limits: &Limits,
    visit: &mut impl FnMut(&mut Rules, Value, &Position) -> ControlFlow<B>,
) -> Result<ControlFlow<B>> {
    let mut inputs = batch.iter();
    while inputs.len() > 0 {
        limits.check()?;
        let (mut starts, mut items, mut fault) = (Vec::with_capacity(inputs.len()), 0, None::<Error>);
        for input in inputs.as_slice() {
            match rules.start(input) {
                Ok(start) => {
                    items += start.parts.iter().map(breadth).sum::<usize>();
                    starts.push(start);
                }
                Err(error) => fault = Some(error),
            }
            if fault.is_some() || items >= BATCH_ITEMS {
                break;
            }
        }
        // Past the first batch, the last start says about as much as all would.
        rules.expect(&starts[if batch.len() == BATCH { starts.len().saturating_sub(1) } else { 0 }..]);
        for (start, input) in starts.iter().zip(&mut inputs) {
            if let Break(reason) = visit(rules, input.clone(), start) {
                return Ok(Break(reason));
            }
        }
        fault.map_or(Ok(()), Err)?;
    }
    Ok(Continue(()))
}
