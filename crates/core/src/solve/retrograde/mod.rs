//! Retrograde analysis: outcomes and remoteness where positions may repeat.
//!
//! It lists all that the root reaches, then works back from the ends. What it never decides is a draw.

mod layer;
mod passes;

use std::cmp::Reverse;

use layer::Layer;
use passes::Ending;

use super::fold::{Obstacle, Verdict};
use super::method::{Method, Task, Turn};
use crate::game::terminal_outcome;
use crate::walk::{self, Explored, Graph, Vertex};
use crate::{Cell, Outcome, PositionTable, Result, Width};

/// A graph with one in this many of the keys is stored in an array.
const DENSE_SHARE: u64 = 16;
/// Fewer moves from a position take little more memory than its cell and its count.
const MANY_MOVES: usize = 8;
/// So many vertices are taken at a time, so that their misses of the cache overlap.
const BATCH: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Retrograde {
    analysed: u64,
    /// Some graph was [direct](Graph::is_direct).
    has_relisted: bool,
    /// Some question was solved by [`passes`] alone.
    has_passed: bool,
}

impl<K: Width> Method<K> for Retrograde {
    /// It visits all that play reaches, as a search need not, and so it waits until play is known to repeat.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        Ok(match task.obstacle {
            Some(obstacle) => obstacle == Obstacle::Repeat,
            None => task.repeats || self.analysed > 0,
        })
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        let Task { game, root, table, limits, tuning, .. } = task;
        let explored = Graph::explore(*game, *root, &solved_in(table), tuning.dense_tables, limits)?;
        let graph = match explored {
            Explored::Whole(graph) => Some(*graph),
            Explored::Sum => None,
            Explored::Crowd { degree } => match self.try_passes(degree, task)? {
                Ending::Solved => return Ok(Turn::Solved),
                Ending::MetSum => None,
                Ending::GaveWay => {
                    Graph::of_crowd(task.game, task.root, &solved_in(task.table), degree, task.limits)?
                }
            },
        };
        let Some(graph) = graph else { return Ok(Turn::Blocked(Obstacle::Move)) };
        self.has_relisted |= graph.is_direct();
        if graph.size() as u64 > task.table.span() / DENSE_SHARE {
            task.table.densify(task.table.largest(), task.limits);
        }
        self.work_back(&graph, task)?;
        let draw = Verdict::at_end(Outcome::Draw).cell();
        graph.try_for_each(|vertex, key| {
            task.limits.check_at(vertex.into())?;
            store(key, draw, task, &mut self.analysed)
        })?;
        Ok(Turn::Solved)
    }

    fn credit(&self) -> Option<String> {
        let how = match (self.has_passed, self.has_relisted) {
            (true, _) => ", which stored no move",
            (_, true) => ", which listed the moves twice",
            _ => "",
        };
        (self.analysed > 0).then(|| format!("{} of them found by retrograde analysis{how}", self.analysed))
    }
}

impl Retrograde {
    fn try_passes<K: Width>(&mut self, degree: usize, task: &mut Task<K>) -> Result<Ending> {
        let pays = task.tuning.passes && (degree >= MANY_MOVES || !task.tuning.trials);
        if !pays || !task.table.densify(task.table.largest(), task.limits) {
            return Ok(Ending::GaveWay);
        }
        let ending = passes::solve(task, &mut self.analysed)?;
        self.has_passed |= matches!(ending, Ending::Solved);
        Ok(ending)
    }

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
                    keys.try_for_each(|key| store(key, cell, task, &mut self.analysed))?;
                }
            }
            layer.pass_back(graph, &mut next, task.limits)?;
            std::mem::swap(&mut layer, &mut next);
            remoteness += 1;
        }
    }
}

fn solved_in<K: Width>(table: &PositionTable<K>) -> impl Fn(K) -> bool {
    |key| table.used() > 0 && table.get(key).is_solved()
}

/// Gives `key` this cell and counts it as `analysed`, unless it has one.
#[inline]
fn store<K: Width>(key: K, cell: Cell, task: &mut Task<K>, analysed: &mut u64) -> Result<()> {
    if task.table.get(key) == Cell::UNKNOWN {
        task.table.insert(key, cell, task.limits)?;
        *analysed += 1;
        task.work.solved += 1;
    }
    Ok(())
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
