//! Retrograde analysis: outcomes and remoteness where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

mod layer;

use std::cmp::Reverse;

use layer::Layer;

use super::fold::{Obstacle, Verdict};
use super::method::{Method, Task, Turn};
use crate::game::terminal_outcome;
use crate::walk::{self, Graph, Vertex};
use crate::{Cell, Outcome, Result, Width};

/// A graph with one in this many of the keys is stored in an array.
const DENSE_SHARE: u64 = 16;
/// So many vertices are taken at a time, so that their misses of the cache overlap.
const BATCH: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Retrograde {
    analysed: u64,
    /// Some graph was [direct](Graph::is_direct).
    has_relisted: bool,
}

impl<K: Width> Method<K> for Retrograde {
    /// It keeps each move, as a search need not, and so it waits until play is known to repeat.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        Ok(match task.obstacle {
            Some(obstacle) => obstacle == Obstacle::Repeat,
            None => task.repeats || self.analysed > 0,
        })
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        let Task { game, table, limits, .. } = task;
        let is_solved = &|key| table.used() > 0 && table.get(key).is_solved();
        let Some(graph) = Graph::explore(*game, task.root, is_solved, task.tuning.dense_tables, limits)?
        else {
            return Ok(Turn::Blocked(Obstacle::Move));
        };
        self.has_relisted |= graph.is_direct();
        if graph.size() as u64 > table.span() / DENSE_SHARE {
            table.densify(table.largest(), limits);
        }
        self.work_back(&graph, task)?;
        let draw = Verdict::at_end(Outcome::Draw).cell();
        graph.try_for_each(|vertex, key| {
            task.limits.check_at(vertex.into())?;
            self.store(key, draw, task)
        })?;
        Ok(Turn::Solved)
    }

    fn credit(&self) -> Option<String> {
        let how = if self.has_relisted { ", which listed the moves twice" } else { "" };
        (self.analysed > 0).then(|| format!("{} of them found by retrograde analysis{how}", self.analysed))
    }
}

impl Retrograde {
    /// Decides vertices in order of remoteness, so a win takes its shortest way and a loss its longest.
    fn work_back<K: Width>(&mut self, graph: &Graph<K>, task: &mut Task<K>) -> Result<()> {
        let (mut layer, mut seeds) = seeds(graph, task)?;
        let (mut next, mut remoteness) = (Layer::default(), 0);
        loop {
            if layer.is_empty() {
                let Some((_, seed)) = seeds.last() else { return Ok(()) };
                remoteness = seed.remoteness;
            }
            while let Some((vertex, verdict)) = seeds.pop_if(|(_, verdict)| verdict.remoteness == remoteness)
            {
                layer.push(vertex, verdict.outcome);
            }
            for (outcome, vertices) in layer.by_outcome() {
                let cell = Verdict { outcome, remoteness }.cell();
                for batch in vertices.chunks(BATCH) {
                    let mut keys = batch.iter().filter_map(|&vertex| graph.key(vertex));
                    keys.clone().for_each(|key| task.table.prefetch_key(key));
                    keys.try_for_each(|key| self.store(key, cell, task))?;
                }
            }
            layer.pass_back(graph, &mut next, task.limits)?;
            std::mem::swap(&mut layer, &mut next);
            remoteness += 1;
        }
    }

    /// Gives `key` this cell, unless it has one.
    #[inline]
    fn store<K: Width>(&mut self, key: K, cell: Cell, task: &mut Task<K>) -> Result<()> {
        if task.table.get(key) == Cell::UNKNOWN {
            task.table.insert(key, cell, task.limits)?;
            self.analysed += 1;
            task.work.solved += 1;
        }
        Ok(())
    }
}

/// The vertices where the game is over, and those that were solved before, the least remote last.
fn seeds<K: Width>(graph: &Graph<K>, task: &mut Task<K>) -> Result<(Layer, Vec<(Vertex, Verdict)>)> {
    let (mut over, mut solved) = (Layer::default(), Vec::new());
    Outcome::ALL.into_iter().for_each(|outcome| over.push(walk::end(outcome), outcome));
    graph.try_for_each(|vertex, key| {
        if graph.degrees.get(vertex.into()) == 0 {
            task.limits.check_at(vertex.into())?;
            match task.table.get(key) {
                Cell::UNKNOWN => over.push(vertex, terminal_outcome(task.game, key)?),
                cell => solved.push((vertex, Verdict::of(cell))),
            }
        }
        Ok(())
    })?;
    solved.sort_unstable_by_key(|(_, verdict)| Reverse(verdict.remoteness));
    Ok((over, solved))
}
