//! The solver against the definitions, on random games of every class.

mod keys;
mod pruning;
mod repeats;
mod sweeps;

use std::collections::HashMap;

use fastrand::Rng;
use grundy_core::{
    Error, Game, Key, Keys, Kind, Limits, Moves, Outcome, Ray, Result, Side, Solver, Step, Stop,
};
use grundy_core::{Target, Tuning};

/// For the tests that count positions. Pruned searches have tests of their own.
fn unpruned() -> Tuning {
    Tuning { pruning: false, ..Tuning::default() }
}

/// Which kinds of move a random game has.
#[derive(Clone, Copy, Debug, Default)]
struct RandomGame {
    seed: u64,
    size: u64,
    kind: Kind,
    rays: bool,
    sums: bool,
    specials: bool,
    loops: bool,
}

impl Game for RandomGame {
    fn expand(&mut self, n: Key, side: Side, moves: &mut Moves) -> Result<()> {
        let mut random =
            Rng::with_seed(self.seed ^ n << 20 ^ (side as u64 * u64::from(self.kind.partizan)) << 60);
        for _ in 0..if n == 0 { 0 } else { random.u32(..5) } {
            let to = if self.loops && random.u32(..6) == 0 {
                random.u64(..self.size)
            } else {
                n - 1 - random.u64(..n.min(40))
            };
            let gain = if self.kind.scoring { random.i64(-300..300) } else { 0 };
            let (stride, count) = (random.u64(1..3), random.u64(..=n.min(90)));
            let down = |count| Ray { start: n - 1, step: -1, count };
            match random.u32(..8) {
                0 if self.rays => moves.push_ray(Ray {
                    start: n % stride,
                    step: stride as i64,
                    count: (n / stride).min(200),
                }),
                1 if self.rays => moves.push_ray(down(count)),
                2 if self.sums => moves.push_sum(&[to / 2, to / 3, 1.min(to / 6)][..random.usize(..4)]),
                3 if self.sums && self.rays => {
                    moves.push_sum_ray(Ray { start: 0, step: stride as i64 - 1, count }, down(count))
                }
                4 if self.specials => moves.push_step(Step::Again { gain, to }),
                5 if self.specials && !self.kind.scoring => {
                    moves.push_step(Step::End(Outcome::ALL[random.usize(..3)]))
                }
                _ => moves.push_step(Step::Turn { gain, parts: &[to] }),
            }
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        self.kind
    }

    fn keys(&self) -> Keys {
        [Keys::below(self.size), Keys::Serial, Keys::below(Keys::LIMIT)][self.seed as usize % 3].clone()
    }

    fn result(&mut self, n: Key) -> Result<Outcome> {
        Ok(if self.sums { Outcome::Win } else { Outcome::ALL[n as usize % 3] })
    }

    fn result_of_sum(&mut self) -> Result<Outcome> {
        self.result(0)
    }

    fn score(&mut self, n: Key) -> Result<i64> {
        Ok(n as i64 % 7 - 3)
    }

    fn fork(&mut self) -> Option<Box<dyn Game + Send>> {
        Some(Box::new(*self))
    }
}

type Node = (Vec<Key>, Side);

impl RandomGame {
    fn options(mut self, (parts, side): &Node) -> Vec<(i64, Target<Node>)> {
        let mut options = Vec::new();
        for (at, &part) in parts.iter().enumerate() {
            let mut moves = Moves::default();
            self.expand(part, *side, &mut moves).unwrap();
            let listed = moves.try_for_each(|step| {
                options.push(match step {
                    Step::Turn { gain, parts: added } => {
                        let mut after = [&parts[..at], added, &parts[at + 1..]].concat();
                        after.sort_unstable();
                        (gain, Target::Turn((after, side.other())))
                    }
                    Step::Again { gain, to } => (gain, Target::Again((vec![to], *side))),
                    Step::End(outcome) => (0, Target::End(outcome)),
                });
                Ok::<_, ()>(())
            });
            listed.unwrap();
        }
        options
    }

    /// Round `d` decides the positions that are `d` moves from the end.
    fn verdicts(mut self, roots: &[Node]) -> HashMap<Node, (Outcome, u64)> {
        let (mut graph, mut unseen) = (HashMap::new(), roots.to_vec());
        while let Some(node) = unseen.pop() {
            graph.entry(node).or_insert_with_key(|node| {
                let options = self.options(node);
                unseen.extend(options.iter().filter_map(|(_, target)| match target {
                    Target::Turn(to) | Target::Again(to) => Some(to.clone()),
                    Target::End(_) => None,
                }));
                options
            });
        }
        let mut known: HashMap<Node, (Outcome, u64)> = HashMap::new();
        for round in 0.. {
            let worth = |target: &Target<Node>| match target {
                Target::Turn(to) => known.get(to).map_or(Outcome::Draw, |verdict| -verdict.0),
                Target::Again(to) => known.get(to).map_or(Outcome::Draw, |verdict| verdict.0),
                Target::End(outcome) => {
                    if round > 0 {
                        *outcome
                    } else {
                        Outcome::Draw
                    }
                }
            };
            let mut decided = Vec::new();
            for (node, options) in graph.iter().filter(|(node, _)| !known.contains_key(*node)) {
                let stuck = if self.kind.custom_result {
                    self.result(*node.0.first().unwrap_or(&0)).unwrap()
                } else {
                    Outcome::Lose
                };
                let best = options.iter().map(|(_, target)| worth(target)).max().unwrap_or(stuck);
                decided.extend((best != Outcome::Draw).then(|| (node.clone(), (best, round))));
            }
            if decided.is_empty() && round > 0 {
                break;
            }
            known.extend(decided);
        }
        known
    }

    fn solver(self) -> Solver<Self> {
        let tuning = Tuning { dense_tables: !self.seed.is_multiple_of(5), ..unpruned() };
        Solver::with(self, Limits::default().with_threads(1 + self.seed as usize % 4), tuning)
    }
}

#[test]
fn outcomes_and_distances_are_those_of_the_definition() {
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let kind = Kind { partizan: random.bool(), scoring: false, custom_result: random.bool() };
        let sums = random.u32(..3) == 0;
        let (rays, specials, loops) =
            (random.bool() && !sums, random.bool() && !sums, random.bool() && !sums);
        let game = RandomGame {
            seed,
            size: if sums { 16 } else { 60 << (seed % 16 / 15 * 3) },
            kind,
            rays,
            sums,
            specials,
            loops,
        };
        let mut roots: Vec<Node> =
            (0..game.size).map(|n| (vec![n], [Side::Left, Side::Right][n as usize % 2])).collect();
        roots.extend(sums.then(|| (vec![5, 9], Side::Left)));
        random.shuffle(&mut roots);
        let (truth, mut solver) = (game.verdicts(&roots), game.solver());
        // It must get the same, or else leave rays, sums and repeats to the other methods.
        let mut pruned = Solver::with(game, Limits::default(), Tuning { trials: false, ..Tuning::default() });
        for root @ (parts, side) in &roots {
            let wanted = truth.get(root).map_or(Outcome::Draw, |verdict| verdict.0);
            assert_eq!(pruned.outcome(parts, *side), Ok(wanted), "{root:?} of {game:?}");
            assert_eq!(solver.outcome(parts, *side), Ok(wanted), "{root:?} of {game:?}");
        }
        for root @ (parts, side) in &roots {
            assert_eq!(
                solver.distance(parts, *side),
                Ok(truth.get(root).map(|verdict| verdict.1)),
                "{root:?} of {game:?}"
            );
        }
    }
}

/// Moves clear a bit or two of a board, by rules drawn from a seed. Many lead to the same position.
#[derive(Clone, Copy)]
struct Board(u64);

impl Board {
    const BITS: u64 = 17;

    fn outcome(mut self, board: Key, known: &mut HashMap<Key, Outcome>) -> Outcome {
        if let Some(&outcome) = known.get(&board) {
            return outcome;
        }
        let (mut moves, mut best) = (Moves::default(), None);
        self.expand(board, Side::Left, &mut moves).unwrap();
        let listed = moves.try_for_each(|step| {
            best = best.max(Some(match step {
                Step::Turn { parts, .. } => -self.outcome(parts[0], known),
                Step::Again { to, .. } => self.outcome(to, known),
                Step::End(outcome) => outcome,
            }));
            Ok::<_, ()>(())
        });
        listed.unwrap();
        *known.entry(board).or_insert(best.unwrap_or(self.result(board).unwrap()))
    }
}

impl Game for Board {
    fn expand(&mut self, board: Key, _: Side, moves: &mut Moves) -> Result<()> {
        let mut random = Rng::with_seed(self.0 ^ board << 8);
        for bit in (0..Self::BITS).filter(|bit| board >> bit & 1 == 1) {
            match random.u32(..400) {
                0 => moves.push_step(Step::Again { gain: 0, to: board ^ 1 << bit }),
                1 => moves.push_step(Step::End(Outcome::ALL[random.usize(..3)])),
                2..6 => moves.push(board & !(3 << bit)),
                _ => moves.push(board ^ 1 << bit),
            }
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        Kind { custom_result: true, ..Kind::default() }
    }

    fn result(&mut self, _: Key) -> Result<Outcome> {
        Ok(Outcome::ALL[self.0 as usize % 3])
    }
}

#[test]
fn the_order_of_moves_changes_the_work_and_no_outcome() {
    let mut work = [0, 0];
    for game in (0..3).map(Board) {
        let mut known = HashMap::new();
        for ordering in [false, true] {
            let mut solver = Solver::with(game, Limits::default(), Tuning { ordering, ..unpruned() });
            solver.outcome(&[(1 << Board::BITS) - 1], Side::Left).unwrap();
            work[usize::from(ordering)] += solver.positions();
            for board in (0..1 << Board::BITS).rev().step_by(7) {
                assert_eq!(solver.outcome(&[board], Side::Left), Ok(game.outcome(board, &mut known)));
            }
        }
    }
    assert_ne!(work[0], work[1]);
}

#[test]
fn grundy_values_are_the_mex_of_the_moves() {
    for seed in 0..60 {
        let size = if seed < 8 { 20_000 } else { 400 };
        let game = RandomGame {
            seed,
            size,
            rays: seed % 4 > 0,
            sums: seed % 8 > 1,
            loops: seed > 50,
            ..Default::default()
        };
        let mut values: Vec<Option<u64>> = vec![None; size as usize];
        for n in (0..size).cycle().take(size as usize * if game.loops { 40 } else { 1 }) {
            let xor = |(_, target): (i64, Target<Node>)| match target {
                Target::Turn((parts, _)) => {
                    parts.iter().try_fold(0, |xor, &part| Some(xor ^ values[part as usize]?))
                }
                _ => None,
            };
            let seen: Option<Vec<u64>> = game.options(&(vec![n], Side::Left)).into_iter().map(xor).collect();
            values[n as usize] = seen.and_then(|seen| (0..).find(|value| !seen.contains(value)));
        }
        let mut solver = game.solver();
        for n in (0..size).rev() {
            assert_eq!(solver.grundy(&[n]), Ok(values[n as usize]), "{n} of {game:?}");
        }
        assert_eq!(solver.positions(), values.iter().flatten().count() as u64, "{game:?}");
    }
}

#[test]
fn scores_are_those_of_minimax() {
    for seed in 0..40 {
        let kind = Kind { partizan: seed % 2 == 1, scoring: true, custom_result: false };
        let size = if seed < 4 { 20_000 } else { 300 };
        let mut game = RandomGame { seed, size, kind, rays: seed > 20, specials: true, ..Default::default() };
        let nodes: Vec<Node> =
            (0..size).flat_map(|n| [(vec![n], Side::Left), (vec![n], Side::Right)]).collect();
        let mut scores: HashMap<&Node, i64> = HashMap::new();
        for node in &nodes {
            let worth = |(gain, target)| match target {
                Target::Turn(to) => gain - scores[&to],
                Target::Again(to) => gain + scores[&to],
                Target::End(_) => unreachable!(),
            };
            let best = game.options(node).into_iter().map(worth).max();
            scores.insert(node, best.unwrap_or_else(|| game.score(node.0[0]).unwrap()));
        }
        let mut solver = game.solver();
        for node in nodes.iter().rev() {
            assert_eq!(solver.score(&node.0, node.1), Ok(scores[node]), "{node:?} of {game:?}");
        }
    }
}

/// One move: a step down, or up without end.
struct Chain(i64);

impl Game for Chain {
    fn expand(&mut self, n: Key, _: Side, moves: &mut Moves) -> Result<()> {
        moves.keys.extend(n.checked_add_signed(self.0));
        Ok(())
    }

    fn keys(&self) -> Keys {
        Keys::Serial
    }

    fn describe(&self, n: Key) -> Option<String> {
        Some(format!("{n} stones"))
    }
}

#[test]
fn a_long_game_does_not_overflow_the_stack() {
    assert_eq!(Solver::new(Chain(-1)).grundy(&[3_000_001]), Ok(Some(1)));
}

/// A chain down that is interrupted half way.
struct Interrupted(Limits);

impl Game for Interrupted {
    fn expand(&mut self, n: Key, side: Side, moves: &mut Moves) -> Result<()> {
        if n == 1000 {
            self.0.interrupt();
        }
        Chain(-1).expand(n, side, moves)
    }
}

#[test]
fn a_solver_that_was_stopped_can_go_on() {
    let limits = Limits::default();
    let mut solver = Solver::with(Interrupted(limits.clone()), limits, Tuning::default());
    assert_eq!(solver.outcome(&[2000], Side::Left), Err(Error::Stopped(Stop::Interrupted)));
    solver.set_limits(Limits::default());
    assert_eq!(solver.outcome(&[2000], Side::Left), Ok(Outcome::Lose));
    assert!(!solver.repeats());
}

#[test]
fn a_game_without_end_stops_at_the_memory_limit_and_shows_where() {
    let limits = Limits::default().with_memory(20 << 20);
    let mut solver = Solver::with(Chain(1), limits.clone(), Tuning::default());
    assert_eq!(solver.grundy(&[5]), Err(Error::Stopped(Stop::Memory(20 << 20))));
    let sighting = limits.sighting().unwrap();
    assert_eq!(sighting.position, format!("{} stones", 5 + sighting.depth.unwrap()));
    assert_ne!(sighting.depth, Some(0));
}
