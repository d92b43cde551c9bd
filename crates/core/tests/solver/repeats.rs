//! Retrograde analysis of graphs large enough for threads, against the definition.

use grundy_core::{Error, Game, Key, Keys, Kind, Limits, Moves, Outcome, Result, Side, Solver, Tuning};

use crate::RandomGame;

/// A game whose forks refuse some positions, as compiled code does.
#[derive(Clone, Copy)]
struct Fussy {
    game: RandomGame,
    is_fork: bool,
}

impl Game for Fussy {
    fn expand(&mut self, n: Key, side: Side, moves: &mut Moves) -> Result<()> {
        self.game.expand(n, side, moves)?;
        if self.is_fork && n.is_multiple_of(97) { Err(Error::Rules("refused".into())) } else { Ok(()) }
    }

    fn kind(&self) -> Kind {
        self.game.kind
    }

    fn keys(&self) -> Keys {
        Keys::below(self.game.size)
    }

    fn result(&mut self, n: Key) -> Result<Outcome> {
        self.game.result(n)
    }

    fn fork(&mut self) -> Option<Box<dyn Game + Send>> {
        Some(Box::new(Self { is_fork: true, ..*self }))
    }
}

#[test]
fn any_number_of_threads_agree_whether_moves_are_kept_or_listed_again() {
    for seed in 0..3 {
        let kind = Kind { custom_result: seed == 1, ..Kind::default() };
        let (size, rays) = if seed == 2 { (3000, true) } else { (100_000, false) };
        let game = RandomGame { seed, size, kind, rays, specials: seed > 0, loops: true, sums: false };
        let roots = Vec::from_iter((0..size).rev().map(|n| (vec![n], Side::Left)));
        let truth = game.verdicts(&roots);
        let storing = Tuning { passes: false, ..Tuning::default() };
        let passing = Tuning { trials: false, pruning: false, ..Tuning::default() };
        for (threads, tuning, shown) in [
            (1, storing, "listed the moves twice"),
            (2, storing, "listed the moves twice"),
            (5, storing, "listed the moves twice"),
            (1, passing, "stored no move"),
            (3, passing, "stored no move"),
            (2, Tuning::default(), "retrograde"),
            (3, Tuning { dense_tables: false, ..storing }, "retrograde"),
        ] {
            let limits = Limits::default().with_threads(threads);
            let mut solver = Solver::with(Fussy { game, is_fork: false }, limits, tuning);
            for root @ (parts, side) in &roots {
                let verdict = truth.get(root);
                assert_eq!(solver.distance(parts, *side), Ok(verdict.map(|verdict| verdict.1)), "{root:?}");
                let outcome = verdict.map_or(Outcome::Draw, |verdict| verdict.0);
                assert_eq!(solver.outcome(parts, *side), Ok(outcome), "{root:?} of {game:?}");
            }
            let tables = solver.describe_tables().concat();
            assert!(tables.contains(shown) && (tuning.dense_tables || !tables.contains("which")), "{tables}");
        }
    }
}
