//! Places a graph in layers, after Sugiyama, Tagawa and Toda.
//!
//! An edge that spans several layers holds a narrow slot in each, so no edge passes through a node.

use super::diagram::Diagram;

const NODE_GAP: f64 = 16.0;
const EDGE_GAP: f64 = 9.0;
const SWEEPS: usize = 12;

/// A node, or the place where a long edge crosses a layer.
#[derive(Debug, Default)]
pub(super) struct Slot {
    pub(super) layer: usize,
    pub(super) x: f64,
    width: f64,
    /// The slots joined to this one in the layers above and below.
    neighbours: [Vec<usize>; 2],
}

#[derive(Debug)]
pub(super) struct Layers {
    /// The diagram's nodes, then the edges' slots.
    pub(super) slots: Vec<Slot>,
    /// The slots of each layer, from left to right.
    pub(super) rows: Vec<Vec<usize>>,
    /// The slots of each edge from top to bottom, whichever way it points. A loop has one.
    pub(super) routes: Vec<Vec<usize>>,
}

impl Layers {
    pub(super) fn new(diagram: &Diagram, widths: impl Iterator<Item = f64>) -> Self {
        let nodes = ranks(diagram).into_iter().zip(widths);
        let mut slots: Vec<Slot> =
            nodes.map(|(layer, width)| Slot { layer, width, ..Slot::default() }).collect();
        let mut routes = Vec::new();
        for edge in &diagram.edges {
            let mut ends = [edge.from, edge.to];
            ends.sort_by_key(|&node| slots[node].layer);
            let mut route = vec![ends[0]];
            let last = slots[ends[1]].layer;
            for layer in slots[ends[0]].layer + 1..=last {
                let slot = if layer == last { ends[1] } else { slots.len() };
                slots.extend((layer < last).then(|| Slot { layer, ..Slot::default() }));
                let above = route[route.len() - 1];
                slots[slot].neighbours[0].push(above);
                slots[above].neighbours[1].push(slot);
                route.push(slot);
            }
            routes.push(route);
        }
        let mut rows = vec![Vec::new(); slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0)];
        for (id, slot) in slots.iter().enumerate() {
            rows[slot.layer].push(id);
        }
        let mut layers = Self { slots, rows, routes };
        layers.untangle();
        layers.straighten();
        layers
    }

    /// The mean place of some of a slot's neighbours, or its own if it has none.
    fn pull<'a>(&self, slot: usize, neighbours: impl IntoIterator<Item = &'a usize>) -> f64 {
        let (sum, count) =
            neighbours.into_iter().fold((0.0, 0.0), |(sum, n), &id| (sum + self.slots[id].x, n + 1.0));
        if count == 0.0 { self.slots[slot].x } else { sum / count }
    }

    /// The layers from the top down on an even sweep, and from the bottom up on an odd one.
    fn sweep(&self, sweep: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.rows.len();
        (0..count).map(move |i| if sweep.is_multiple_of(2) { i } else { count - 1 - i })
    }

    /// Orders each layer by the places of its neighbours, and keeps the order with the fewest crossings.
    fn untangle(&mut self) {
        let mut best = (usize::MAX, Vec::new());
        for sweep in 0..SWEEPS {
            for layer in self.sweep(sweep) {
                let mut row = std::mem::take(&mut self.rows[layer]);
                let pull = |id: usize| self.pull(id, &self.slots[id].neighbours[sweep % 2]);
                row.sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
                self.rows[layer] = row;
                self.place(layer, |_, _| 0.0);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.rows.clone());
            }
        }
        self.rows = best.1;
        (0..self.rows.len()).for_each(|layer| self.place(layer, |_, _| 0.0));
    }

    pub(super) fn crossings(&self) -> usize {
        let in_layer = |row: &Vec<usize>| {
            let below =
                |(i, &id): (usize, &usize)| self.slots[id].neighbours[1].iter().map(move |&to| (i, to));
            let edges: Vec<_> = row.iter().enumerate().flat_map(below).collect();
            let cross =
                |a: &(usize, usize), b: &(usize, usize)| a.0 < b.0 && self.slots[a.1].x > self.slots[b.1].x;
            edges.iter().map(|a| edges.iter().filter(|b| cross(a, b)).count()).sum::<usize>()
        };
        self.rows.iter().map(in_layer).sum()
    }

    /// Draws each slot towards its neighbours, and an only child of one parent straight under it.
    fn straighten(&mut self) {
        for sweep in 0..=SWEEPS {
            for layer in self.sweep(sweep) {
                self.place(layer, |layers, id| match layers.slots[id].neighbours[0][..] {
                    [parent] if layers.slots[parent].neighbours[1].len() == 1 => layers.slots[parent].x,
                    _ => layers.pull(id, layers.slots[id].neighbours.iter().flatten()),
                });
            }
        }
    }

    /// Puts a layer's slots as near to their wishes as their order and widths allow. With the least
    /// spacing taken out this is isotonic regression, done by pooling neighbours that are out of order.
    fn place(&mut self, layer: usize, wish: impl Fn(&Self, usize) -> f64) {
        let row = &self.rows[layer];
        let mut offsets = vec![0.0];
        for pair in row.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|id| self.slots[id].width);
            let gap = if a + b == 0.0 { EDGE_GAP } else { NODE_GAP };
            offsets.push(offsets[offsets.len() - 1] + (a + b) / 2.0 + gap);
        }
        let mut pools: Vec<(f64, usize)> = Vec::new();
        for (&id, offset) in row.iter().zip(&offsets) {
            let (mut mean, mut count) = (wish(self, id) - offset, 1);
            while let Some((before, more)) = pools.pop_if(|pool| pool.0 > mean) {
                mean = (mean * count as f64 + before * more as f64) / (count + more) as f64;
                count += more;
            }
            pools.push((mean, count));
        }
        let means = pools.into_iter().flat_map(|(mean, count)| std::iter::repeat_n(mean, count));
        for ((&id, offset), mean) in row.iter().zip(offsets).zip(means) {
            self.slots[id].x = mean + offset;
        }
    }
}

/// Each node's layer: its longest distance from the first, along the edges that point forwards.
///
/// Nodes are taken in topological order. Where a cycle leaves none ready, the earliest is taken, which
/// keeps a game with repeats about as shallow as it is.
fn ranks(diagram: &Diagram) -> Vec<usize> {
    let count = diagram.nodes.len();
    let mut ranks: Vec<Option<usize>> = vec![None; count];
    loop {
        let mut waiting = (0..count).filter(|&node| ranks[node].is_none());
        let Some(earliest) = waiting.clone().next() else { return ranks.into_iter().flatten().collect() };
        let ready = |&node: &usize| {
            diagram
                .edges
                .iter()
                .all(|edge| edge.to != node || edge.from == node || ranks[edge.from].is_some())
        };
        let node = waiting.find(ready).unwrap_or(earliest);
        let joined = diagram.edges.iter().filter(|edge| edge.from == node || edge.to == node);
        ranks[node] =
            Some(joined.filter_map(|edge| Some(ranks[edge.from + edge.to - node]? + 1)).max().unwrap_or(0));
    }
}
