//! Retrograde analysis: outcomes and lengths of play where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

use super::search::Obstacle;
use crate::table::{Cell, KNOWN, Table, UNKNOWN, prefetch};
use crate::{Game, Key, Limits, Moves, Outcome, Result, Side, Step, Stop};

/// Positions are expanded this many at a time, so that their look-ups overlap.
const BATCH: usize = 128;
/// How many steps ahead a pass over scattered memory asks for it.
const AHEAD: usize = 16;
/// Ends of the game are the first nodes, one for each [`Outcome`] of the player who would move next.
const ENDS: usize = Outcome::ALL.len();

/// An outcome, and the moves to the end when the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub(super) outcome: Outcome,
    pub(super) distance: u64,
}

impl Verdict {
    /// A draw has the least cell. The others follow by distance, a loss before a win.
    fn cell(self) -> Cell {
        match self.outcome {
            Outcome::Draw => KNOWN,
            outcome => KNOWN + 2 + 2 * self.distance + u64::from(outcome == Outcome::Win),
        }
    }

    pub(super) fn of(cell: Cell) -> Self {
        match (cell - KNOWN).checked_sub(2) {
            None => Self { outcome: Outcome::Draw, distance: 0 },
            Some(rank) => Self { outcome: Outcome::win_if(rank % 2 == 1), distance: rank / 2 },
        }
    }
}

/// A node's number, doubled, plus one if the move keeps the turn.
type Edge = u32;

/// The positions that a root reaches without passing through one that is solved.
#[derive(Default)]
struct Graph {
    keys: Vec<Key>,
    /// The moves from each node in turn, and how many each has.
    edges: Vec<Edge>,
    degrees: Vec<u32>,
    /// The nodes that need no analysis.
    decided: Vec<(u32, Verdict)>,
}

/// Solves all that `root` reaches into `verdicts`, and returns how many positions that added.
pub(super) fn analyse(
    game: &mut dyn Game,
    root: Key,
    verdicts: &mut Table,
    may_be_dense: bool,
    limits: &Limits,
) -> Result<Result<u64, Obstacle>> {
    // Later roots mostly reach few new positions, and an array for each would cost more than they do.
    let numbers = Table::new(&game.keys(), may_be_dense && verdicts.is_empty(), limits)?;
    let Some(graph) = Graph::explore(game, root, verdicts, numbers, limits)? else {
        return Ok(Err(Obstacle::Move));
    };
    let Graph { keys, edges, degrees, decided } = graph;
    let cells = propagate(&Parents::of(edges, &degrees, limits)?, degrees, decided, limits)?;
    let mut added = 0;
    verdicts.admit(cells.iter().copied().max().unwrap_or(0).into());
    if keys.len() as u64 > verdicts.bound() / 16 {
        verdicts.densify(limits);
    }
    for (&key, &cell) in keys.iter().zip(&cells).skip(ENDS) {
        if verdicts.get(key) == UNKNOWN {
            verdicts.insert(key, Cell::from(cell).max(KNOWN), limits)?;
            added += 1;
        }
    }
    Ok(Ok(added))
}

fn too_large() -> Stop {
    Stop::TooLarge("a game with repeats may have at most 2^30 positions and 2^32 moves".into())
}

impl Graph {
    /// Lists the graph breadth first; there is none if a move leads to a sum.
    fn explore(
        game: &mut dyn Game,
        root: Key,
        verdicts: &Table,
        mut numbers: Table,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let mut graph = Self { keys: vec![root; ENDS + 1], degrees: vec![0; ENDS], ..Self::default() };
        graph.decided.extend(Outcome::ALL.map(|outcome| (outcome as u32, Verdict { outcome, distance: 0 })));
        numbers.insert(root, KNOWN + ENDS as Cell, limits)?;
        let (mut moves, mut children, mut slots, mut cells) =
            (Moves::default(), Vec::new(), Vec::new(), Vec::new());
        let (custom_result, is_first) = (game.kind().custom_result, verdicts.is_empty());
        while graph.degrees.len() < graph.keys.len() {
            limits.check()?;
            let batch = graph.degrees.len()..graph.keys.len().min(graph.degrees.len() + BATCH);
            limits.advance(batch.len() as u64);
            for node in batch {
                let (key, first_edge) = (graph.keys[node], graph.edges.len());
                let solved = if is_first { UNKNOWN } else { verdicts.get(key) };
                moves.clear();
                if solved == UNKNOWN {
                    game.expand(key, Side::Left, &mut moves)?;
                }
                let listed = moves.try_for_each(|step| {
                    let (to, again) = match step {
                        Step::Turn { parts: &[to], .. } => (to, 0),
                        Step::Turn { .. } => return Err(None),
                        Step::Again { to, .. } => (to, 1),
                        Step::End(outcome) => {
                            graph.edges.push(2 * (-outcome) as Edge);
                            return Ok(());
                        }
                    };
                    children.push(to);
                    slots.push(graph.edges.len());
                    graph.edges.push(again);
                    if children.len().is_multiple_of(1 << 16) { limits.check().map_err(Some) } else { Ok(()) }
                });
                if let Err(stop) = listed {
                    return stop.map_or(Ok(None), |stop| Err(stop.into()));
                }
                graph.degrees.push((graph.edges.len() - first_edge) as u32);
                if solved != UNKNOWN {
                    graph.decided.push((node as u32, Verdict::of(solved)));
                } else if moves.is_empty() {
                    let outcome = if custom_result { game.result(key)? } else { Outcome::Lose };
                    graph.decided.push((node as u32, Verdict { outcome, distance: 0 }));
                }
            }
            numbers.gather(&children, &mut cells);
            for ((key, slot), mut cell) in children.drain(..).zip(slots.drain(..)).zip(cells.drain(..)) {
                if cell == UNKNOWN {
                    cell = numbers.get(key);
                }
                if cell == UNKNOWN {
                    cell = KNOWN + graph.keys.len() as Cell;
                    graph.keys.push(key);
                    numbers.insert(key, cell, limits)?;
                }
                graph.edges[slot] |= 2 * (cell - KNOWN) as Edge;
            }
            if graph.keys.len() >> 30 > 0 || graph.edges.len() as u64 >> 32 > 0 {
                return Err(too_large().into());
            }
        }
        Ok(Some(graph))
    }
}

/// The edges turned round: those into node `n` are `edges[starts[n]..starts[n + 1]]`.
struct Parents {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Parents {
    fn of(forward: Vec<Edge>, degrees: &[u32], limits: &Limits) -> Result<Self> {
        limits.reserve(4 * (forward.len() + 3 * degrees.len()) as u64)?;
        let child = |at: usize| forward.get(at).map_or(0, |&edge| edge as usize / 2);
        let mut starts = vec![0u32; degrees.len() + 1];
        for at in 0..forward.len() {
            prefetch(&starts[child(at + AHEAD)]);
            starts[child(at)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let (mut edges, mut at) = (vec![0; forward.len() + 1], 0);
        for (parent, &degree) in degrees.iter().enumerate() {
            if parent.is_multiple_of(1 << 16) {
                limits.check()?;
            }
            for _ in 0..degree {
                prefetch(&starts[child(at + 2 * AHEAD)]);
                prefetch(&edges[starts[child(at + AHEAD)] as usize]);
                let start = &mut starts[child(at)];
                *start -= 1;
                edges[*start as usize] = (2 * parent as Edge) | (forward[at] & 1);
                at += 1;
            }
        }
        Ok(Self { starts, edges })
    }

    fn to(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

/// Decides nodes in order of distance, so a win takes its shortest way and a loss its longest.
fn propagate(
    parents: &Parents,
    mut unrefuted: Vec<u32>,
    mut seeds: Vec<(u32, Verdict)>,
    limits: &Limits,
) -> Result<Vec<u32>> {
    seeds.retain(|(_, verdict)| verdict.outcome != Outcome::Draw);
    seeds.sort_unstable_by_key(|(_, verdict)| std::cmp::Reverse(verdict.distance));
    let mut cells = vec![UNKNOWN as u32; unrefuted.len()];
    let (mut layer, mut next_layer, mut distance) = (Vec::new(), Vec::new(), 0);
    loop {
        if layer.is_empty() {
            let Some((_, seed)) = seeds.last() else { return Ok(cells) };
            distance = seed.distance;
        }
        while let Some((node, verdict)) = seeds.pop_if(|(_, verdict)| verdict.distance == distance) {
            layer.push((node, verdict.outcome));
        }
        for (at, &(node, outcome)) in layer.iter().enumerate() {
            if at.is_multiple_of(1 << 16) {
                limits.check()?;
            }
            let coming = |steps: usize| layer.get(at + steps).map_or(node, |&(node, _)| node);
            prefetch(&parents.starts[coming(3 * AHEAD) as usize]);
            prefetch(&parents.edges[parents.starts[coming(2 * AHEAD) as usize] as usize]);
            parents.to(coming(AHEAD)).iter().for_each(|&edge| prefetch(&unrefuted[edge as usize / 2]));
            cells[node as usize] =
                Verdict { outcome, distance }.cell().try_into().map_err(|_| too_large())?;
            for &edge in parents.to(node) {
                let (left, for_mover) =
                    (&mut unrefuted[edge as usize / 2], if edge & 1 == 1 { outcome } else { -outcome });
                if *left > 0 {
                    *left = if for_mover == Outcome::Win { 0 } else { *left - 1 };
                    if *left == 0 {
                        next_layer.push((edge / 2, for_mover));
                    }
                }
            }
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next_layer);
        distance += 1;
    }
}
