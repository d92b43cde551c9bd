//! Retrograde analysis: outcomes and lengths of play where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

use super::nodes::{Node, Nodes};
use super::search::Obstacle;
use crate::moves::Record;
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
    pub(super) fn cell(self) -> Cell {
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
struct Graph {
    /// Each node as it was expanded, and the number of its moves. Those are the next of `edges`.
    expanded: Array,
    degrees: Array,
    edges: Array,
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
    let Graph { expanded, degrees, edges, decided } = loop {
        match Graph::explore(game, root, verdicts, &mut nodes, limits)? {
            Ok(graph) => break graph,
            Err(Unlisted::Sum) => return Ok(Err(Obstacle::Move)),
            Err(Unlisted::Crowded) => {
                nodes = Nodes::direct(verdicts.bound(), limits)
                    .or_else(|_| Nodes::counted(&game.keys(), false, limits))?;
            }
        }
    };
    let parents = Parents::of(edges, &expanded, &degrees, nodes.bound(), limits)?;
    let mut unrefuted = Array::zeroed(nodes.bound(), limits)?;
    expanded.iter().zip(&*degrees).for_each(|(&node, &degree)| unrefuted[node as usize] = degree);
    drop(degrees);
    let (cells, mut added) = (propagate(&parents, unrefuted, decided, limits)?, 0);
    verdicts.admit(cells.iter().copied().max().unwrap_or(0).into());
    if expanded.len() as u64 > verdicts.bound() / 16 {
        verdicts.densify(limits);
    }
    for &node in &*expanded {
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
    fn explore(
        game: &mut dyn Game,
        root: Key,
        verdicts: &Table,
        nodes: &mut Nodes,
        limits: &Limits,
    ) -> Result<Result<Self, Unlisted>> {
        let [expanded, degrees, edges] = [(); 3].map(|()| Array::zeroed(0, limits));
        let decided = Outcome::ALL.map(|outcome| (outcome as Node, Verdict { outcome, distance: 0 })).into();
        let mut graph = Self { expanded: expanded?, degrees: degrees?, edges: edges?, decided };
        let (mut moves, mut batch, mut degrees, mut specials) =
            (Moves::default(), Vec::new(), Vec::new(), Vec::new());
        let (custom_result, is_first) = (game.kind().custom_result, verdicts.is_empty());
        nodes.meet(&mut [root], limits)?;
        while nodes.next_batch(&mut batch) {
            limits.check()?;
            limits.advance(batch.len() as u64);
            moves.clear();
            for &node in &batch {
                let (key, first) = (nodes.key(node), moves.keys.len());
                let solved = if is_first { UNKNOWN } else { verdicts.get(key) };
                if solved == UNKNOWN {
                    game.expand(key, Side::Left, &mut moves)?;
                }
                if !moves.records.is_empty() && !spell_out(key, &mut moves, &mut specials, limits)? {
                    return Ok(Err(Unlisted::Sum));
                }
                degrees.push((moves.keys.len() - first) as u32);
                if solved != UNKNOWN {
                    graph.decided.push((node, Verdict::of(solved)));
                } else if moves.keys.len() == first {
                    let outcome = if custom_result { game.result(key)? } else { Outcome::Lose };
                    graph.decided.push((node, Verdict { outcome, distance: 0 }));
                }
            }
            nodes.meet(&mut moves.keys, limits)?;
            let first = graph.edges.len();
            graph.expanded.extend(batch.iter().copied(), limits)?;
            graph.degrees.extend(degrees.drain(..), limits)?;
            graph.edges.extend(moves.keys.iter().map(|&node| 2 * node as Edge), limits)?;
            for (at, ending) in specials.drain(..) {
                let edge = &mut graph.edges[first + at];
                *edge = ending.map_or(*edge + 1, |outcome: Outcome| 2 * (-outcome) as Edge);
            }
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

/// Turns the records of the moves from `from` into keys, unless one is a sum. `specials` gets the index of
/// each that keeps the turn, and of each that ends the game, which has an outcome and `from` for a key.
fn spell_out(
    from: Key,
    moves: &mut Moves,
    specials: &mut Vec<(usize, Option<Outcome>)>,
    limits: &Limits,
) -> Result<bool> {
    let Moves { keys, records } = moves;
    for record in Record::all(records) {
        match record {
            Record::Step(Step::Turn { parts: &[to], .. }) => keys.push(to),
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Ok(false),
            Record::Step(Step::Again { to, .. }) => {
                specials.push((keys.len(), None));
                keys.push(to);
            }
            Record::Step(Step::End(outcome)) => {
                specials.push((keys.len(), Some(outcome)));
                keys.push(from);
            }
            Record::Ray(ray) if ray.count >> 32 > 0 => return Err(too_large().into()),
            Record::Ray(ray) => {
                limits.reserve(8 * ray.count)?;
                limits.check()?;
                keys.extend(ray.keys());
            }
        }
    }
    records.clear();
    Ok(true)
}

/// The edges turned round: those into node `n` are `edges[starts[n]..starts[n + 1]]`.
struct Parents {
    starts: Array,
    edges: Array,
}

impl Parents {
    fn of(forward: Array, expanded: &[Node], degrees: &[u32], nodes: usize, limits: &Limits) -> Result<Self> {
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
        for (done, (&parent, &degree)) in expanded.iter().zip(degrees).enumerate() {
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
