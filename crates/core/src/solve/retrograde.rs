//! Retrograde analysis: outcomes and lengths of play where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

use super::nodes::{Node, Nodes};
use super::search::Obstacle;
use crate::table::{Array, Cell, KNOWN, Table, UNKNOWN, prefetch};
use crate::{Game, Key, Limits, Moves, Outcome, Result, Side, Step, Stop};

/// How many steps ahead a pass over scattered memory asks for it.
const AHEAD: usize = 16;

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
    /// Each node as it was expanded, with the number of its moves. Those are the next of `edges`.
    expanded: Vec<(Node, u32)>,
    edges: Vec<Edge>,
    /// The nodes that need no analysis.
    decided: Vec<(Node, Verdict)>,
}

/// Why a graph was not listed to its end.
enum Unlisted {
    Sum,
    /// It has so many of the game's keys that they had better be its nodes.
    Crowded,
}

/// Solves all that `root` reaches into `verdicts`, and returns how many positions that added.
pub(super) fn analyse(
    game: &mut dyn Game,
    root: Key,
    verdicts: &mut Table,
    may_be_dense: bool,
    limits: &Limits,
) -> Result<Result<u64, Obstacle>> {
    let mut nodes = Nodes::counted(&game.keys(), may_be_dense, limits)?;
    let Graph { expanded, edges, decided } = loop {
        match Graph::explore(game, root, verdicts, &mut nodes, limits)? {
            Ok(graph) => break graph,
            Err(Unlisted::Sum) => return Ok(Err(Obstacle::Move)),
            Err(Unlisted::Crowded) => {
                nodes = Nodes::direct(verdicts.bound(), limits)
                    .or_else(|_| Nodes::counted(&game.keys(), false, limits))?;
            }
        }
    };
    let parents = Parents::of(edges, &expanded, nodes.bound(), limits)?;
    let mut unrefuted = Array::zeroed(nodes.bound(), limits)?;
    expanded.iter().for_each(|&(node, degree)| unrefuted[node as usize] = degree);
    let (cells, mut added) = (propagate(&parents, unrefuted, decided, limits)?, 0);
    verdicts.admit(cells.iter().copied().max().unwrap_or(0).into());
    if expanded.len() as u64 > verdicts.bound() / 16 {
        verdicts.densify(limits);
    }
    for (node, _) in expanded {
        let key = nodes.key(node);
        if verdicts.get(key) == UNKNOWN {
            verdicts.insert(key, Cell::from(cells[node as usize]).max(KNOWN), limits)?;
            added += 1;
        }
    }
    Ok(Ok(added))
}

fn too_large() -> Stop {
    Stop::TooLarge("a game with repeats may have at most 2^30 positions and 2^32 moves".into())
}

impl Graph {
    #[inline(never)]
    fn explore(
        game: &mut dyn Game,
        root: Key,
        verdicts: &Table,
        nodes: &mut Nodes,
        limits: &Limits,
    ) -> Result<Result<Self, Unlisted>> {
        let mut graph = Self::default();
        graph.decided.extend(Outcome::ALL.map(|outcome| (outcome as Node, Verdict { outcome, distance: 0 })));
        let (mut moves, mut batch, mut children, mut slots) =
            (Moves::default(), Vec::new(), vec![root], Vec::new());
        let (custom_result, is_first) = (game.kind().custom_result, verdicts.is_empty());
        nodes.meet(&mut children, limits)?;
        while nodes.next_batch(&mut batch) {
            limits.check()?;
            limits.advance(batch.len() as u64);
            children.clear();
            for &node in &batch {
                let (key, first_edge) = (nodes.key(node), graph.edges.len());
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
                    return stop.map_or(Ok(Err(Unlisted::Sum)), |stop| Err(stop.into()));
                }
                graph.expanded.push((node, (graph.edges.len() - first_edge) as u32));
                if solved != UNKNOWN {
                    graph.decided.push((node, Verdict::of(solved)));
                } else if moves.is_empty() {
                    let outcome = if custom_result { game.result(key)? } else { Outcome::Lose };
                    graph.decided.push((node, Verdict { outcome, distance: 0 }));
                }
            }
            nodes.meet(&mut children, limits)?;
            slots.drain(..).zip(&children).for_each(|(slot, &node)| graph.edges[slot] |= 2 * node as Edge);
            if nodes.is_crowded() {
                return Ok(Err(Unlisted::Crowded));
            }
            if nodes.bound() >> 30 > 0 || graph.edges.len() as u64 >> 32 > 0 {
                return Err(too_large().into());
            }
        }
        Ok(Ok(graph))
    }
}

/// The edges turned round: those into node `n` are `edges[starts[n]..starts[n + 1]]`.
struct Parents {
    starts: Array,
    edges: Array,
}

impl Parents {
    #[inline(never)]
    fn of(forward: Vec<Edge>, expanded: &[(Node, u32)], nodes: usize, limits: &Limits) -> Result<Self> {
        let child = |at: usize| forward.get(at).map_or(0, |&edge| edge as usize / 2);
        let mut starts = Array::zeroed(nodes + 1, limits)?;
        for at in 0..forward.len() {
            prefetch(&starts[child(at + AHEAD)]);
            starts[child(at)] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let (mut edges, mut at) = (Array::zeroed(forward.len() + 1, limits)?, 0);
        for (done, &(parent, degree)) in expanded.iter().enumerate() {
            if done.is_multiple_of(1 << 16) {
                limits.check()?;
            }
            for _ in 0..degree {
                prefetch(&starts[child(at + 2 * AHEAD)]);
                prefetch(&edges[starts[child(at + AHEAD)] as usize]);
                let start = &mut starts[child(at)];
                *start -= 1;
                edges[*start as usize] = (2 * parent) | (forward[at] & 1);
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
#[inline(never)]
fn propagate(
    parents: &Parents,
    mut unrefuted: Array,
    mut seeds: Vec<(u32, Verdict)>,
    limits: &Limits,
) -> Result<Array> {
    seeds.retain(|(_, verdict)| verdict.outcome != Outcome::Draw);
    seeds.sort_unstable_by_key(|(_, verdict)| std::cmp::Reverse(verdict.distance));
    let mut cells = Array::zeroed(unrefuted.len(), limits)?;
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
