//! Axes of integers, and the frame that two of them make.

use crate::figure::palette::{FAINT, INK, MOVE};
use crate::figure::{Anchor, Area, Font, Label, Pen, Point, Shape};
use crate::text::clip;

/// The integers from `low` to `high`, each with a cell of equal size.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) low: i64,
    pub(super) high: i64,
    /// Words for the values from `low` up, in place of numbers.
    pub(super) words: Vec<&'static str>,
}

impl Axis {
    pub(super) fn over(name: &str, values: impl Iterator<Item = i64>) -> Self {
        let (low, high) =
            values.fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Self { name: clip(name, 40), low, high, words: Vec::new() }
    }

    pub(super) fn cells(&self) -> f64 {
        self.high.abs_diff(self.low) as f64 + 1.0
    }

    /// How far along the axis the middle of a value's cell is, from 0 to 1.
    pub(super) fn share(&self, value: i64) -> f64 {
        (value.abs_diff(self.low) as f64 + 0.5) / self.cells()
    }

    /// Round values that lie at least `apart` pixels apart on an axis of `length`.
    fn ticks(&self, length: f64, apart: f64) -> Vec<(i64, Label)> {
        if !self.words.is_empty() {
            return (self.low..).zip(self.words.iter().map(Label::note)).collect();
        }
        let mut steps = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let step = steps.find(|&step| step as f64 * length / self.cells() >= apart).unwrap_or(1 << 64);
        let first = i128::from(self.low) + (-i128::from(self.low)).rem_euclid(step);
        let round = (0..).map(|i| first + i * step).take_while(|&value| value <= self.high.into());
        let mut values: Vec<i64> = round.map(|value| value as i64).collect();
        if values.is_empty() {
            values.push(self.low);
        }
        values.into_iter().map(|value| (value, Label::note(value))).collect()
    }
}

/// Two axes around an area. The second grows upwards.
pub(super) struct Frame {
    pub(super) area: Area,
    pub(super) x: Axis,
    pub(super) y: Axis,
}

impl Frame {
    pub(super) fn new(x: Axis, y: Axis, width: f64, height: f64) -> Self {
        Self { area: Area { left: 0.0, top: 0.0, right: width, bottom: height }, x, y }
    }

    pub(super) fn place(&self, x: i64, y: i64) -> Point {
        (self.x.share(x) * self.area.width(), (1.0 - self.y.share(y)) * self.area.height())
    }

    /// The axes with their ticks and names, and a faint rule at each tick of the second if `ruled`.
    pub(super) fn draw(&self, ruled: bool) -> Vec<Shape> {
        let Area { left, top, right, bottom } = self.area.grown(4.0);
        let mut shapes =
            vec![Shape::Line { points: vec![(left, top), (left, bottom), (right, bottom)], pen: MOVE }];
        let widest = Label::note(self.x.low).width().max(Label::note(self.x.high).width());
        for (value, label) in self.x.ticks(self.area.width(), widest + 24.0) {
            let x = self.place(value, self.y.low).0;
            shapes.push(Shape::line((x, bottom), (x, bottom + 4.0), MOVE));
            shapes.push(label.at((x, bottom + 14.0), Anchor::Middle));
        }
        for (value, label) in self.y.ticks(self.area.height(), 30.0) {
            let y = self.place(self.x.low, value).1;
            shapes.extend(ruled.then(|| Shape::line((left, y), (right, y), Pen::new(FAINT, 1.0))));
            shapes.push(Shape::line((left - 4.0, y), (left, y), MOVE));
            shapes.push(label.at((left - 8.0, y), Anchor::End));
        }
        shapes.push(axis_name(&self.x.name).at((left.midpoint(right), bottom + 34.0), Anchor::Middle));
        shapes.push(axis_name(&self.y.name).at((left - 8.0, top - 16.0), Anchor::Start));
        shapes
    }
}

pub(super) fn axis_name(name: &str) -> Label {
    Label::new(name, Font::Sans, 13.0, INK)
}

/// Puts a title, and a remark if it is not empty, over `shapes`.
pub(super) fn entitle(shapes: &mut Vec<Shape>, title: &str, remark: &str) {
    let Area { left, mut top, .. } = Area::of(shapes);
    if !remark.is_empty() {
        shapes.push(Label::note(remark).at((left, top - 16.0), Anchor::Start));
        top -= 20.0;
    }
    shapes.push(Label::new(clip(title, 60), Font::Bold, 16.0, INK).at((left, top - 18.0), Anchor::Start));
}
