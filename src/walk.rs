//! The walk over many inputs that tables and tests share. One thread lists them while another searches.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use crate::{Error, Inputs, Limits, Position, Result, Rules, Ruleset, Study, Value, Workbench};

/// Inputs go to the search this many at a time: few enough to stay in the cache.
const BATCH: usize = 1 << 9;
/// The first batch is larger, since each that reaches much further has the search start again.
const FIRST_BATCH: usize = 1 << 13;
/// Large positions make smaller batches, of about this many items.
const BATCH_ITEMS: usize = 1 << 20;
/// Inputs that come slowly go to the search after this long, however few they are.
const LONGEST_WAIT: Duration = Duration::from_millis(4);
/// The batches that the listing thread may be ahead by.
const AHEAD: usize = 3;

/// Some inputs, with the first positions of as many of them as the listing thread had time for.
struct Batch {
    inputs: Vec<Value>,
    starts: Vec<Position>,
}

impl Workbench {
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
        let mut search = |batch: &Batch| {
            flow = walk_batch(rules, batch, limits, &mut visit);
            if matches!(flow, Ok(Continue(()))) { Continue(()) } else { Break(()) }
        };
        let listed = match limits.threads() {
            1 => list(ruleset, inputs, limits, &mut |inputs| search(&Batch { inputs, starts: Vec::new() })),
            _ => list_ahead(ruleset, inputs, limits, search),
        };
        // An error in listing the inputs matters only to a walk that got that far.
        match flow? {
            Continue(()) => listed.map(Continue),
            broken => Ok(broken),
        }
    }
}

/// Sends the inputs in batches, until `send` breaks.
fn list(
    ruleset: &Ruleset,
    inputs: &Inputs,
    limits: &Limits,
    send: &mut dyn FnMut(Vec<Value>) -> ControlFlow<()>,
) -> Result<()> {
    let (mut batch, mut items, mut size) = (Vec::new(), 0, FIRST_BATCH);
    let mut began = Instant::now();
    let mut take = |input| {
        items += breadth(&input);
        batch.push(input);
        let is_late = batch.len() % 64 == 0 && began.elapsed() > LONGEST_WAIT;
        if batch.len() < size && items < BATCH_ITEMS && !is_late {
            return Continue(());
        }
        (items, size) = (0, BATCH);
        let flow = send(std::mem::take(&mut batch));
        began = Instant::now();
        flow
    };
    let listed = match inputs {
        // The rules cannot search while their `cases` is running, so a second copy lists them.
        Inputs::Cases(size) => ruleset.load(limits)?.cases(*size, &mut take),
        Inputs::Ranges(ranges) => Ok(_ = ranges.iter().try_for_each(take)),
    };
    if !batch.is_empty() {
        _ = send(batch);
    }
    listed
}

/// Lists the inputs on another thread, which also finds first positions whenever it is ahead.
fn list_ahead(
    ruleset: &Ruleset,
    inputs: &Inputs,
    limits: &Limits,
    mut search: impl FnMut(&Batch) -> ControlFlow<()>,
) -> Result<()> {
    let (sender, receiver) = sync_channel(AHEAD);
    let lister = move || {
        // It lets go of each batch last, since freeing another thread's memory would make both wait.
        let (mut sent, mut starter) = (VecDeque::<Arc<Batch>>::new(), None);
        list(ruleset, inputs, limits, &mut |inputs| {
            sent.retain(|batch| Arc::strong_count(batch) > 1);
            let starter =
                (sent.len() >= AHEAD - 1).then(|| starter.get_or_insert_with(|| ruleset.load(limits)));
            let starts =
                if let Some(Ok(rules)) = starter { first_starts(rules, &inputs).0 } else { Vec::new() };
            sent.push_back(Arc::new(Batch { inputs, starts }));
            sender.send(sent[sent.len() - 1].clone()).map_or(Break(()), Continue)
        })
    };
    std::thread::scope(|scope| {
        let lister = scope.spawn(lister);
        _ = receiver.into_iter().try_for_each(|batch: Arc<Batch>| search(&batch));
        lister.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A cheap measure of the memory that a value holds.
fn breadth(value: &Value) -> usize {
    match value {
        Value::Str(text) => 1 + text.len() / 16,
        _ => 1 + value.items().unwrap_or_default().iter().map(breadth).sum::<usize>(),
    }
}

/// The first positions of a batch's worth of `inputs`, and the error that cut them short, if one did.
fn first_starts(rules: &mut Rules, inputs: &[Value]) -> (Vec<Position>, Option<Error>) {
    let (mut starts, mut items) = (Vec::with_capacity(inputs.len()), 0);
    for input in inputs {
        match rules.start(input) {
            Ok(start) => {
                items += start.parts.iter().map(breadth).sum::<usize>();
                starts.push(start);
            }
            Err(error) => return (starts, Some(error)),
        }
        if items >= BATCH_ITEMS {
            break;
        }
    }
    (starts, None)
}

fn walk_batch<B>(
    rules: &mut Rules,
    batch: &Batch,
    limits: &Limits,
    visit: &mut impl FnMut(&mut Rules, Value, &Position) -> ControlFlow<B>,
) -> Result<ControlFlow<B>> {
    let (mut inputs, mut given) =
        (batch.inputs.iter(), Some(&batch.starts).filter(|starts| !starts.is_empty()));
    while inputs.len() > 0 {
        limits.check()?;
        let (found, fault) =
            if given.is_some() { (Vec::new(), None) } else { first_starts(rules, inputs.as_slice()) };
        let starts = given.take().unwrap_or(&found);
        // Past the first batch, the last start says about as much as all would.
        rules.expect(&starts[if batch.inputs.len() == BATCH { starts.len().saturating_sub(1) } else { 0 }..]);
        for (start, input) in starts.iter().zip(&mut inputs) {
            if let Break(reason) = visit(rules, input.clone(), start) {
                return Ok(Break(reason));
            }
        }
        fault.map_or(Ok(()), Err)?;
    }
    Ok(Continue(()))
}
