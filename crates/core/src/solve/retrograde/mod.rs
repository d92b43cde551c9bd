//! Retrograde analysis: outcomes and remoteness where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

use std::cmp::Reverse;

use super::fold::{Obstacle, Verdict, for_mover};
use super::method::{Method, Task, Turn};
use crate::game::terminal_outcome;
use crate::table::{Array, prefetch};
use crate::walk::{Graph, Predecessors, Vertex};
use crate::{Cell, Limits, Outcome, Result, Stop, Width};

/// A graph with one in this many of the keys is stored in an array.
const DENSE_SHARE: u64 = 16;
/// A pass over arrays looks at the limits once in this many vertices.
const BETWEEN_CHECKS: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Retrograde {
    analysed: u64,
}

impl<K: Width> Method<K> for Retrograde {
    /// It keeps every move, as a search need not, and so it waits until play is known to repeat.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        Ok(match task.obstacle {
            Some(obstacle) => obstacle == Obstacle::Repeat,
            None => task.repeats || self.analysed > 0,
        })
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        let Task { game, table, limits, .. } = task;
        let is_solved = |key| table.used() > 0 && table.get(key).is_solved();
        let Some(mut graph) = Graph::explore(*game, task.root, is_solved, task.tuning.dense_tables, limits)?
        else {
            return Ok(Turn::Blocked(Obstacle::Move));
        };
        let predecessors = graph.reverse(limits)?;
        let mut unrefuted = Array::<u32>::zeroed(graph.bound(), limits)?;
        let mut seeds = Vec::from(Outcome::ALL.map(|end| (Graph::<K>::end(end), Verdict::at_end(end))));
        for (vertex, moves) in graph.positions() {
            unrefuted[vertex as usize] = moves;
            if moves == 0 {
                limits.check_at(seeds.len() as u64)?;
                let key = graph.key(vertex);
                let verdict = match table.get(key) {
                    Cell::UNKNOWN => Verdict::at_end(terminal_outcome(*game, key)?),
                    cell => Verdict::of(cell),
                };
                seeds.push((vertex, verdict));
            }
        }
        let values = propagate(&predecessors, unrefuted, seeds, limits)?;
        drop(predecessors);

        let largest = Cell::of(values.iter().copied().max().unwrap_or(0).into());
        table.admit(largest);
        if graph.positions().len() as u64 > table.span() / DENSE_SHARE {
            table.densify(largest, limits);
        }
        for (vertex, _) in graph.positions() {
            let key = graph.key(vertex);
            if table.get(key) == Cell::UNKNOWN {
                table.insert(key, Cell::of(values[vertex as usize].into()), limits)?;
                self.analysed += 1;
                task.work.solved += 1;
            }
        }
        Ok(Turn::Solved)
    }

    fn credit(&self) -> Option<String> {
        (self.analysed > 0).then(|| format!("{} of them found by retrograde analysis", self.analysed))
    }
}

/// The value of each vertex's [`Verdict`], given those of the `seeds` and how many moves of each are `unrefuted`.
///
/// It decides vertices in order of remoteness, so a win takes its shortest way and a loss its longest.
fn propagate(
    predecessors: &Predecessors,
    mut unrefuted: Array,
    mut seeds: Vec<(Vertex, Verdict)>,
    limits: &Limits,
) -> Result<Array> {
    seeds.retain(|(_, verdict)| verdict.outcome != Outcome::Draw);
    seeds.sort_unstable_by_key(|(_, verdict)| Reverse(verdict.remoteness));
    // Zero is the value of a draw.
    let mut values = Array::<u32>::zeroed(unrefuted.len(), limits)?;
    let (mut layer, mut next_layer) = (Vec::new(), Vec::new());
    let mut remoteness = 0;
    loop {
        if layer.is_empty() {
            let Some((_, seed)) = seeds.last() else { return Ok(values) };
            remoteness = seed.remoteness;
        }
        while let Some((vertex, verdict)) = seeds.pop_if(|(_, verdict)| verdict.remoteness == remoteness) {
            layer.push((vertex, verdict.outcome));
        }
        for (at, &(vertex, outcome)) in layer.iter().enumerate() {
            if at.is_multiple_of(BETWEEN_CHECKS) {
                limits.check()?;
            }
            let coming = |steps: usize| layer.get(at + steps).map_or(vertex, |&(vertex, _)| vertex);
            predecessors.prefetch(coming).for_each(|edge| prefetch(&unrefuted[edge.vertex() as usize]));
            let value = Verdict { outcome, remoteness }.cell().solved_value().try_into();
            values[vertex as usize] =
                value.map_err(|_| Stop::TooLarge("best play lasts over 2^31 moves".into()))?;
            for edge in predecessors.of(vertex) {
                let result = for_mover(outcome, edge.keeps_turn());
                let left = &mut unrefuted[edge.vertex() as usize];
                if *left > 0 {
                    *left = if result == Outcome::Win { 0 } else { *left - 1 };
                    if *left == 0 {
                        next_layer.push((edge.vertex(), result));
                    }
                }
            }
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next_layer);
        remoteness += 1;
    }
}
