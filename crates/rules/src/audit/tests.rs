//! Each kind of fault is planted in a real compiler, and must be found.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use grundy_core::{Game, Key, Limits, Moves, Result, Side, Study, SweepKind, Sweeper, Value, WideKey};

use crate::compiler::{Compiler, Expander, Host, NoCompiler};
use crate::{Options, Rules, Source};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    LostMove,
    ShortRay,
    Ending,
    /// A sweep of other rules.
    Sweep,
}

struct Faulty {
    real: Box<dyn Compiler>,
    fault: Fault,
}

impl Expander<WideKey> for Faulty {}

impl Expander<Key> for Faulty {
    fn expand(&mut self, host: Host, position: Key, side: Side, moves: &mut Moves) -> Result<Option<bool>> {
        let before = moves.mark();
        let ran = self.real.expand(host, position, side, moves)?;
        match (self.fault, moves.records.last_mut()) {
            (Fault::ShortRay, Some(count @ 2..)) if ran.is_some() && position > 9 => *count -= 1,
            (Fault::LostMove, _) if ran.is_some() && position % 2 == 1 => moves.truncate(before),
            _ => {}
        }
        Ok(ran)
    }
}

impl Compiler for Faulty {
    fn ending(&mut self, host: Host, position: WideKey) -> Result<Option<i64>> {
        Ok(self.real.ending(host, position)?.map(|score| score + i64::from(self.fault == Fault::Ending)))
    }

    fn sweeper(&mut self, host: Host, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        if self.fault != Fault::Sweep {
            return self.real.sweeper(host, kind);
        }
        let mut other = load(&STEPS.replace("3, 4", "2"), Limits::default());
        other.expect(&[0, host.layout.field.size as i64 - 1].map(|n| Value::Int(n).into()));
        Game::<Key>::sweeper(other.game_mut(), kind)
    }
}

const STEPS: &str = "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]";
const WINDOW: &str = "def moves(n):\n    return range(max(n - 200, 0), n)";
const SCORED: &str = "def moves(n):\n    return range(n) if n > 99 else []\ndef score(n):\n    return n";

fn load(text: &str, limits: Limits) -> Rules {
    let options = Options { optimisations: "warm-up".parse().unwrap(), ..Options::default() };
    Rules::load(&Source::new("game.py", text), &options, limits.with_threads(1)).unwrap()
}

#[test]
fn a_fault_of_compiled_code_is_reported_and_changes_no_answer() {
    for (text, root, fault) in [
        (STEPS, 30_000, Fault::None),
        (STEPS, 300, Fault::LostMove),
        (WINDOW, 700, Fault::ShortRay),
        (SCORED, 100, Fault::Ending),
        (STEPS, 30_000, Fault::Sweep),
    ] {
        let warnings = Arc::new(AtomicU32::new(0));
        let counter = warnings.clone();
        let limits = Limits::default().on_warning(move |warning| {
            assert!(warning.title().contains("a bug in grundy"));
            counter.fetch_add(1, Relaxed);
        });
        let (mut sound, mut rules) = (load(text, Limits::default()), load(text, limits));
        let game = rules.game_mut();
        game.compiler =
            Box::new(Faulty { real: std::mem::replace(&mut game.compiler, Box::new(NoCompiler)), fault });
        // The samples must not depend on how fast the machine is.
        (0..100_000).for_each(|_| game.audit.note_new_code());
        let position = Value::Int(root).into();
        assert_eq!(rules.answer(&position), sound.answer(&position), "{fault:?}");
        assert_eq!(warnings.load(Relaxed), u32::from(fault != Fault::None), "{fault:?}");
    }
}
