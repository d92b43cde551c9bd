//! The plot of one parameter: each value as a point, and below them a period set out in rows.

use grundy_core::Outcome;
use grundy_heaps::Period;

use super::axes::{Axis, Frame, axis_name, entitle};
use super::{Measure, caption};
use crate::figure::diagram::{Sample, legend};
use crate::figure::palette::{self, Colour, INK, MOVE, PAPER, WHITE};
use crate::figure::{Anchor, Area, Bitmap, Figure, Font, Label, Pen, Shape};

const WIDTH: f64 = 720.0;
/// More points than this go into a bitmap.
const MOST_DOTS: usize = 2000;
/// The shades of one colour in that bitmap, from a lone point to the most crowded pixel.
const SHADES: usize = 8;
/// The most rows and columns of a period's table.
const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 40;
/// Among fewer values, or fewer of its repeats, a period may well be chance.
const FEWEST_VALUES: usize = 12;
const FEWEST_PERIODS: usize = 3;
const VALUE_COLOURS: [Colour; 4] = [Colour(0x3b2a78), Colour(0x2a788e), Colour(0x5ec962), Colour(0xfdf08a)];

/// A period, counted from the first point.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub(super) period: Period,
    pub(super) proved: bool,
}

impl Repeat {
    /// A period that the `values` at consecutive integers show often enough.
    pub(super) fn observe(values: &[i64]) -> Option<Self> {
        let period = Period::observe(values).filter(|_| values.len() >= FEWEST_VALUES)?;
        let is_repeated = values.len() - period.preperiod >= FEWEST_PERIODS * period.period;
        is_repeated.then_some(Self { period, proved: false })
    }
}

pub(super) struct Scatter<'a> {
    pub(super) title: &'a str,
    pub(super) parameter: &'a str,
    pub(super) measure: Measure,
    pub(super) repeat: Option<Repeat>,
}

impl Scatter<'_> {
    /// Plots `count` points, at least one, in ascending order.
    pub(super) fn draw(&self, count: usize, point: impl Fn(usize) -> (i64, i64)) -> Figure {
        let points = || (0..count).map(&point);
        let x = Axis::over(self.parameter, [point(0).0, point(count - 1).0].into_iter());
        let mut y = Axis::over(self.measure.name(), points().map(|point| point.1));
        if self.measure == Measure::Outcome {
            (y.low, y.high, y.words) = (0, 2, Outcome::ALL.map(Outcome::name).into());
        }
        let height = (y.cells() * 30.0).clamp(90.0, 330.0);
        let frame = Frame::new(x, y, WIDTH, height);

        let (mut shapes, mut keys) = self.period_marks(&frame, count);
        shapes.extend(frame.draw(true));
        let mut seen = [false; 3];
        let marks = points().map(|(x, y)| {
            let outcome = self.measure.outcome(y);
            seen[outcome as usize] = true;
            (frame.place(x, y), outcome)
        });
        if count <= MOST_DOTS {
            let radius = (WIDTH / count as f64 * 0.6).clamp(1.5, 4.5);
            shapes.extend(marks.map(|(at, outcome)| Shape::dot(at, radius, palette::dark(outcome))));
        } else {
            shapes.push(Shape::Bitmap { area: frame.area, bitmap: density(frame.area, marks) });
        }
        let outcomes = Outcome::ALL.into_iter().filter(|&outcome| seen[outcome as usize]);
        keys.splice(
            ..0,
            outcomes.map(|outcome| (Sample::Dot(palette::dark(outcome)), caption(outcome).into())),
        );
        shapes.extend(legend(&keys, Area { bottom: frame.area.bottom + 38.0, ..frame.area }));

        let mut remark = String::new();
        if let Some(Repeat { period, proved }) = self.repeat {
            let from = frame.x.low + period.preperiod as i64;
            let status = if proved { "proved" } else { "as far as plotted" };
            remark = format!("period {} from {} = {from}, {status}", period.period, self.parameter);
            shapes.extend(self.rows(period, &frame, Area::of(&shapes).bottom + 30.0, count, &point));
        }
        entitle(&mut shapes, self.title, &remark);
        Figure::new(self.title, shapes)
    }

    /// A shaded preperiod and a line between periods, where those can be seen, with their keys.
    fn period_marks(&self, frame: &Frame, count: usize) -> (Vec<Shape>, Vec<(Sample, String)>) {
        let (mut shapes, mut keys) = (Vec::new(), Vec::new());
        let Some(Repeat { period: Period { period, preperiod }, .. }) = self.repeat else {
            return (shapes, keys);
        };
        let edge = |index: usize| index.min(count) as f64 / count as f64 * WIDTH;
        if edge(preperiod) >= 2.0 {
            shapes.push(Shape::patch(Area { right: edge(preperiod), ..frame.area }, palette::FAINT));
            keys.push((Sample::Patch(palette::FAINT), "before the period".into()));
        }
        if edge(period) >= 12.0 && period > 1 && preperiod < count {
            let line =
                |index| Shape::line((edge(index), 0.0), (edge(index), frame.area.bottom), MOVE.dashed());
            shapes.extend((preperiod..count).step_by(period).map(line));
            keys.push((Sample::Line(MOVE.dashed()), "a period starts".into()));
        }
        (shapes, keys)
    }

    /// The values in rows of one period, so that the columns settle. Exceptions are framed.
    fn rows(
        &self,
        period: Period,
        frame: &Frame,
        top: f64,
        count: usize,
        point: impl Fn(usize) -> (i64, i64),
    ) -> Vec<Shape> {
        let (columns, settled) = (period.period, period.preperiod + period.period);
        if !(2..=MOST_COLUMNS).contains(&columns) || settled > count {
            return Vec::new();
        }
        let last = (period.preperiod.div_ceil(columns) + 4).min(count.div_ceil(columns));
        let widest = [frame.y.low, frame.y.high].map(|value| Label::note(self.measure.write(value)).width());
        let width = (WIDTH / columns as f64).min(44.0).max(widest[0].max(widest[1]) + 4.0);
        let exceptions = if period.preperiod > 0 { "; a frame marks an exception" } else { "" };
        let heading = format!("The same values in rows of {columns}{exceptions}");
        let mut shapes = vec![axis_name(&heading).at((0.0, top), Anchor::Start)];
        for (line, row) in (last.saturating_sub(MOST_ROWS)..last).enumerate() {
            let y = top + 26.0 + 23.0 * line as f64;
            shapes.push(Label::note(point(row * columns).0).at((-8.0, y), Anchor::End));
            for index in row * columns..count.min((row + 1) * columns) {
                let value = point(index).1;
                let at = (((index % columns) as f64 + 0.5) * width, y);
                let later = index + period.preperiod.saturating_sub(index).next_multiple_of(columns);
                let (fill, pen) = match value == point(later).1 {
                    true => (Colour::along(&VALUE_COLOURS, frame.y.share(value)), None),
                    false => (PAPER, Some(Pen::new(INK, 1.2))),
                };
                shapes.push(Shape::Box { area: Area::around(at, width - 2.0, 21.0), radius: 0.0, fill, pen });
                shapes.push(
                    Label::new(self.measure.write(value), Font::Sans, 12.0, fill.ink())
                        .at(at, Anchor::Middle),
                );
            }
        }
        shapes
    }
}

/// Each point as a square of two pixels, darker where more fall.
fn density(area: Area, marks: impl Iterator<Item = ((f64, f64), Outcome)>) -> Bitmap {
    let (columns, rows) = (area.width() as usize, area.height() as usize);
    let mut hits = vec![(0_u64, Outcome::Win); columns * rows];
    for ((x, y), outcome) in marks {
        let corner = ((y - 0.5) as usize).min(rows - 2) * columns + ((x - 0.5) as usize).min(columns - 2);
        for pixel in [corner, corner + 1, corner + columns, corner + columns + 1] {
            hits[pixel] = (hits[pixel].0 + 1, hits[pixel].1.min(outcome));
        }
    }
    let most = hits.iter().map(|hit| hit.0).max().unwrap_or(0).max(2) as f64;
    let pixel = |&(count, outcome): &(u64, Outcome)| match count {
        0 => 0,
        _ => {
            (1 + outcome as usize * SHADES + ((count as f64).log(most) * (SHADES - 1) as f64) as usize) as u8
        }
    };
    let shades = |outcome| {
        let depth = |shade| 0.55 + 0.45 * shade as f64 / (SHADES - 1) as f64;
        (0..SHADES).map(move |shade| Colour::along(&[WHITE, palette::dark(outcome)], depth(shade)))
    };
    let colours = [WHITE].into_iter().chain(Outcome::ALL.into_iter().flat_map(shades)).collect();
    Bitmap { columns, pixels: hits.iter().map(pixel).collect(), colours }
}
