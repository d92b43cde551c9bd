//! The wins and losses of one remoteness, and those that they decide.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::BATCH;
use crate::solve::fold::for_mover;
use crate::walk::{Edge, Graph, Vertex};
use crate::{Limits, Outcome, Stop, Width, threads};

/// A thread takes so many at a time, and looks at the limits. Fewer than so many are left to one thread.
const SHARE: usize = 32 * BATCH;
const WORTH_SHARING: usize = 4 * SHARE;

#[derive(Debug, Default)]
pub(super) struct Layer {
    losses: Vec<Vertex>,
    wins: Vec<Vertex>,
    /// Scratch space.
    edges: Vec<Edge>,
}

impl Layer {
    pub(super) fn is_empty(&self) -> bool {
        self.losses.is_empty() && self.wins.is_empty()
    }

    /// A draw decides nothing, and is left out.
    #[inline]
    pub(super) fn push(&mut self, vertex: Vertex, outcome: Outcome) {
        match outcome {
            Outcome::Lose => self.losses.push(vertex),
            Outcome::Win => self.wins.push(vertex),
            Outcome::Draw => {}
        }
    }

    pub(super) fn by_outcome(&self) -> [(Outcome, &[Vertex]); 2] {
        [(Outcome::Lose, &self.losses), (Outcome::Win, &self.wins)]
    }

    /// Empties it, and puts the vertices that it decides in `next`. The graph's degrees count the moves that
    /// are not yet refuted.
    pub(super) fn pass_back<K: Width>(
        &mut self,
        graph: &Graph<K>,
        next: &mut Self,
        limits: &Limits,
    ) -> Result<(), Stop> {
        for (outcome, vertices) in self.by_outcome() {
            let (taken, is_shared) =
                (AtomicUsize::new(0), vertices.len() >= WORTH_SHARING && limits.threads() > 1);
            let take_shares = |decided: &mut Self| {
                while let Some(share) = vertices.chunks(SHARE).nth(taken.fetch_add(1, Relaxed)) {
                    limits.check()?;
                    share.chunks(BATCH).for_each(|batch| decided.hear(graph, batch, outcome, is_shared));
                }
                Ok(())
            };
            if !is_shared {
                take_shares(next)?;
                continue;
            }
            let helper = || {
                let mut decided = Self::default();
                take_shares(&mut decided).map(|()| decided)
            };
            let (led, helped) =
                threads::with_helpers((1..limits.threads()).map(|_| &helper), || take_shares(next));
            led?;
            for decided in helped {
                let Self { losses, wins, .. } = decided?;
                next.losses.extend(losses);
                next.wins.extend(wins);
            }
        }
        self.losses.clear();
        self.wins.clear();
        Ok(())
    }

    /// Tells the parents of `vertices` that those have `outcome`, and takes in the parents that this decides.
    fn hear<K: Width>(&mut self, graph: &Graph<K>, vertices: &[Vertex], outcome: Outcome, is_shared: bool) {
        let mut edges = std::mem::take(&mut self.edges);
        graph.predecessors.gather(vertices, &mut edges);
        edges.iter().for_each(|edge| graph.degrees.prefetch(edge.vertex().into()));
        for edge in edges.drain(..) {
            let result = for_mover(outcome, edge.keeps_turn());
            let refuted = if result == Outcome::Win { u64::MAX } else { 1 };
            if graph.degrees.count_down(edge.vertex().into(), refuted, is_shared) {
                self.push(edge.vertex(), result);
            }
        }
        self.edges = edges;
    }
}
