//! Draws a diagram. Nodes lie in bands, and edges bend only in the gaps between the bands.

use super::diagram::{Diagram, Edge, legend, stack};
use super::layers::Layers;
use super::{Anchor, Area, Figure, Label, Pen, Point, Shape};

/// The room beside a node for an edge that returns to it.
const LOOP: f64 = 24.0;
/// A straight stretch shorter than this has no room for an arrow's head.
const HEAD: f64 = 9.0;

/// A diagram with a place for everything.
pub(crate) struct Layout {
    diagram: Diagram,
    layers: Layers,
    /// The top and the bottom of each layer.
    bands: Vec<(f64, f64)>,
}

impl Diagram {
    pub(crate) fn lay_out(self) -> Layout {
        let loops = |id| self.edges.iter().any(|edge| (edge.from, edge.to) == (id, id));
        let width = |id: usize| self.nodes[id].size().0 + if loops(id) { 2.0 * LOOP } else { 0.0 };
        let layers = Layers::new(&self, (0..self.nodes.len()).map(width));
        let mut bands = Vec::new();
        let mut top = 0.0;
        for (layer, row) in layers.rows.iter().enumerate() {
            let nodes = row.iter().filter_map(|&id| self.nodes.get(id));
            let bottom = top + nodes.map(|node| node.size().1).fold(0.0, f64::max);
            bands.push((top, bottom));
            top = bottom + gap_below(layer, &self, &layers);
        }
        Layout { diagram: self, layers, bands }
    }
}

/// Enough for the edges' labels, and more where edges run far sideways.
fn gap_below(layer: usize, diagram: &Diagram, layers: &Layers) -> f64 {
    let mut gap: f64 = 34.0;
    for (edge, route) in diagram.edges.iter().zip(&layers.routes) {
        for pair in route.windows(2).filter(|pair| layers.slots[pair[0]].layer == layer) {
            let run = (layers.slots[pair[0]].x - layers.slots[pair[1]].x).abs();
            let text: f64 = edge.lines.iter().map(Label::height).sum();
            gap = gap.max(text + 14.0).max((28.0 + run / 7.0).min(80.0));
        }
    }
    gap.round()
}

impl Layout {
    /// How many times edges cross.
    pub(crate) fn crossings(&self) -> usize {
        self.layers.crossings()
    }

    pub(crate) fn draw(self, title: &str) -> Figure {
        let mut order: Vec<usize> = (0..self.diagram.edges.len()).collect();
        order.sort_by(|&a, &b| self.diagram.edges[a].pen.width.total_cmp(&self.diagram.edges[b].pen.width));
        let mut shapes: Vec<Shape> = order.into_iter().flat_map(|edge| self.edge(edge)).collect();
        shapes.extend(self.diagram.nodes.iter().enumerate().flat_map(|(id, node)| node.draw(self.area(id))));
        let margin = Area::of(&shapes).left - 20.0;
        for (lines, (top, bottom)) in self.diagram.margins.iter().zip(&self.bands) {
            shapes.extend(stack(lines, (margin, top.midpoint(*bottom)), Anchor::End));
        }
        shapes.extend(legend(&self.diagram.legend, Area::of(&shapes)));
        Figure { diagram: Some(self.diagram), ..Figure::new(title, shapes) }
    }

    fn band(&self, slot: usize) -> (f64, f64) {
        self.bands[self.layers.slots[slot].layer]
    }

    fn area(&self, node: usize) -> Area {
        let ((width, height), (top, bottom)) = (self.diagram.nodes[node].size(), self.band(node));
        Area::around((self.layers.slots[node].x, top.midpoint(bottom)), width, height)
    }

    /// Where `edge` meets its upper or its lower node. Edges fan out in the order of their other ends.
    fn port(&self, edge: usize, upper: bool) -> Point {
        let end = |route: &[usize]| match *route {
            [node, next, ..] if upper => Some((node, self.layers.slots[next].x)),
            [.., next, node] => Some((node, self.layers.slots[next].x)),
            _ => None,
        };
        let (node, toward) = end(&self.layers.routes[edge]).expect("a loop has no ports");
        let ends = self.layers.routes.iter().enumerate().filter_map(|(id, route)| Some((end(route)?, id)));
        let fan: Vec<_> = ends.filter(|((other, _), _)| *other == node).map(|((_, x), id)| (x, id)).collect();
        let place = fan.iter().filter(|&&other| other < (toward, edge)).count() as f64;
        let area = self.area(node);
        let count = fan.len() as f64;
        let spacing = ((area.width() - 14.0) / count).min(14.0);
        (
            area.centre().0 + (place - (count - 1.0) / 2.0) * spacing,
            if upper { area.bottom } else { area.top },
        )
    }

    fn edge(&self, id: usize) -> Vec<Shape> {
        let (Edge { from, pen, lines, .. }, route) = (&self.diagram.edges[id], &self.layers.routes[id]);
        if route.len() == 1 {
            let area = self.area(*from);
            let (x, y) = (area.right, area.centre().1);
            let curve = vec![(x, y - 7.0), (x + LOOP, y - 16.0), (x + LOOP, y + 7.0), (x, y + 7.0)];
            return arrow(curve, (-1.0, 0.0), *pen);
        }
        let (first, last) = (self.port(id, true), self.port(id, false));
        // A short node shares its band with tall ones, so the edge leaves the band before it bends.
        let mut corners = vec![first, (first.0, self.band(route[0]).1)];
        for &slot in &route[1..route.len() - 1] {
            let (x, (top, bottom)) = (self.layers.slots[slot].x, self.band(slot));
            corners.extend([(x, top), (x, bottom)]);
        }
        corners.extend([(last.0, self.band(route[route.len() - 1]).0), last]);
        corners.dedup_by(|a, b| (a.1 - b.1).abs() < HEAD);
        corners.pop();
        corners.push(last);
        let downwards = route[0] == *from;
        if !downwards {
            corners.reverse();
        }
        let mut curve = vec![corners[0]];
        for pair in corners.windows(2) {
            let middle = pair[0].1.midpoint(pair[1].1);
            curve.extend([(pair[0].0, middle), (pair[1].0, middle), pair[1]]);
        }
        let mut shapes = arrow(curve, (0.0, if downwards { 1.0 } else { -1.0 }), *pen);
        shapes.extend(stack(lines, (first.0.max(last.0) + 14.0, first.1.midpoint(last.1)), Anchor::Start));
        shapes
    }
}

/// `curve` with a head on its end, which points along the unit vector `(dx, dy)`.
fn arrow(mut curve: Vec<Point>, (dx, dy): Point, pen: Pen) -> Vec<Shape> {
    let (length, half) = (5.0 + 1.4 * pen.width, 2.0 + pen.width);
    let end = curve.len() - 1;
    let tip = curve[end];
    let (x, y) = (tip.0 - dx * length, tip.1 - dy * length);
    curve[end] = (x, y);
    curve[end - 1] = (curve[end - 1].0 - dx * length / 2.0, curve[end - 1].1 - dy * length / 2.0);
    let head = vec![tip, (x + dy * half, y + dx * half), (x - dy * half, y - dx * half)];
    vec![Shape::Curve { points: curve, pen }, Shape::Polygon { points: head, fill: pen.colour }]
}

#[cfg(test)]
mod tests {
    use grundy_core::Outcome;

    use super::*;
    use crate::figure::diagram::Look;
    use crate::figure::palette::MOVE;

    /// A graph with cycles, loops and parallel edges, and boxes of many sizes.
    fn random_diagram(random: &mut fastrand::Rng) -> Diagram {
        let (mut diagram, count) = (Diagram::default(), random.usize(1..16));
        for node in 0..count {
            let lines = (0..random.usize(1..4)).map(|_| Label::note("局w".repeat(random.usize(..6))));
            diagram.add(lines.collect(), Look::of(Outcome::Win));
            if node > 0 {
                diagram.join(random.usize(..node), node, MOVE);
            }
        }
        for _ in 0..random.usize(..2 * count) {
            diagram.join(random.usize(..count), random.usize(..count), MOVE);
        }
        diagram
    }

    fn along(curve: &[Point]) -> impl Iterator<Item = Point> {
        curve.windows(4).step_by(3).flat_map(|segment| {
            (0..=20).map(|i| {
                let (t, u) = (f64::from(i) / 20.0, 1.0 - f64::from(i) / 20.0);
                let weights = [u * u * u, 3.0 * u * u * t, 3.0 * u * t * t, t * t * t];
                segment.iter().zip(weights).fold((0.0, 0.0), |(x, y), (p, w)| (x + w * p.0, y + w * p.1))
            })
        })
    }

    #[test]
    fn boxes_keep_clear_of_boxes_and_of_edges() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let layout = random_diagram(&mut random).lay_out();
            let boxes: Vec<Area> = (0..layout.diagram.nodes.len()).map(|node| layout.area(node)).collect();
            for (i, area) in boxes.iter().enumerate() {
                assert!(!boxes[..i].iter().any(|other| other.overlaps(*area)));
            }
            for (id, edge) in layout.diagram.edges.iter().enumerate() {
                let Shape::Curve { points, .. } = &layout.edge(id)[0] else { panic!("an edge is a curve") };
                for point in along(points) {
                    let hit = boxes
                        .iter()
                        .position(|area| area.grown(-1.0).overlaps(Area::around(point, 0.1, 0.1)));
                    assert_eq!(hit, None, "the edge from {} to {}", edge.from, edge.to);
                }
            }
        }
    }
}
