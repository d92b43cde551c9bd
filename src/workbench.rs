//! A loaded game, and the walk over many inputs that tables and tests share.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{
    Error, Inputs, Limits, Position, Ranges, Result, Rules, Ruleset, Study, Value, parameters, read_input,
};

/// Inputs are announced to the search this many at a time.
const BATCH: usize = 1 << 14;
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

    /// Tells the search how far the inputs reach. Else each batch that reaches further than the last
    /// would have it lay out its keys again, and forget what it had found.
    fn announce(&mut self, inputs: &Inputs) {
        let mut items = 0;
        let landmarks = inputs.landmarks(&mut self.rules);
        let starts = landmarks.iter().rev().map_while(|input| {
            let start = (items < BATCH_ITEMS).then(|| self.rules.start(input))?.ok()?;
            items += start.parts.iter().map(breadth).sum::<usize>();
            Some(start)
        });
        let starts: Vec<Position> = starts.collect();
        self.rules.expect(&starts);
    }

    /// Visits each input with its first position until `visit` breaks, in memory that does not grow with
    /// their number. An error comes only after every input before the one at fault was visited.
    pub fn walk<B>(
        &mut self,
        inputs: &Inputs,
        mut visit: impl FnMut(&mut Rules, Value, &Position) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        let mut batch = Vec::new();
        let fill = |batch: &mut Vec<Value>, items: &mut usize, input: Value| {
            *items += breadth(&input);
            batch.push(input);
            batch.len() == BATCH || *items >= BATCH_ITEMS
        };
        let (mut items, mut full) = (0, false);
        let listed = inputs.visit(&mut self.rules, &mut |input| {
            full = fill(&mut batch, &mut items, input);
            if full { Break(()) } else { Continue(()) }
        });
        if full {
            self.announce(inputs);
        }
        let mut visited = batch.len();
        let mut flow = walk_batch(&mut self.rules, &mut batch, &self.limits, &mut visit);
        if !full || !matches!(flow, Ok(Continue(()))) {
            return finish(flow, listed);
        }

        // The rules cannot search while their `cases` is running, so a second copy lists the rest.
        let Self { ruleset, rules, limits } = self;
        let mut list = |send: &mut dyn FnMut(Vec<Value>) -> ControlFlow<()>| {
            let (mut batch, mut items) = (Vec::new(), 0);
            let mut take = |input| {
                if visited > 0 {
                    visited -= 1;
                } else if fill(&mut batch, &mut items, input) {
                    items = 0;
                    return send(std::mem::take(&mut batch));
                }
                Continue(())
            };
            let listed = match inputs {
                Inputs::Cases(size) => ruleset.load(limits)?.cases(*size, &mut take),
                Inputs::Ranges(ranges) => Ok(_ = ranges.iter().try_for_each(take)),
            };
            if !batch.is_empty() {
                _ = send(batch);
            }
            listed
        };
        let mut search = |mut batch| {
            flow = walk_batch(rules, &mut batch, limits, &mut visit);
            if matches!(flow, Ok(Continue(()))) { Continue(()) } else { Break(()) }
        };
        let listed = if limits.threads() > 1 { piped(list, &mut search) } else { list(&mut search) };
        finish(flow, listed)
    }
}

/// Runs `list` on another thread, a batch or two ahead of `take`.
fn piped<T: Send>(
    list: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>) -> Result<()> + Send,
    take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let lister = scope.spawn(move || list(&mut |batch| sender.send(batch).map_or(Break(()), Continue)));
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
pub(crate) fn breadth(value: &Value) -> usize {
    match value {
        Value::Str(text) => 1 + text.len() / 16,
        _ => 1 + value.items().unwrap_or_default().iter().map(breadth).sum::<usize>(),
    }
}

fn walk_batch<B>(
    rules: &mut Rules,
    batch: &mut Vec<Value>,
    limits: &Limits,
    visit: &mut impl FnMut(&mut Rules, Value, &Position) -> ControlFlow<B>,
) -> Result<ControlFlow<B>> {
    let mut inputs = batch.drain(..);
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
        rules.expect(&starts);
        for (start, input) in starts.iter().zip(&mut inputs) {
            if let Break(reason) = visit(rules, input, start) {
                return Ok(Break(reason));
            }
        }
        fault.map_or(Ok(()), Err)?;
    }
    Ok(Continue(()))
}
