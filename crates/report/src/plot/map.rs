//! The plot of two parameters: a cell for each input, coloured by its result.

use grundy_core::Outcome;

use super::axes::{Axis, Frame, entitle};
use super::{Measure, caption};
use crate::figure::diagram::{Sample, legend};
use crate::figure::palette::{self, Colour, WHITE};
use crate::figure::{Anchor, Area, Bitmap, Figure, Font, Label, Shape};
use crate::text::signed;

const SIDE: f64 = 640.0;
const LARGEST_CELL: f64 = 36.0;
/// A cell of this size has room for its value.
const WRITTEN_CELL: f64 = 18.0;
/// The colours of a bitmap, beside white. It is odd, so that a draw has the middle one.
const LEVELS: usize = 33;
/// A result is rare if there are this many pixels for each of its inputs: nine for each still leave room.
const RARITY: usize = 40;
const DRAW: Colour = Colour(0x9aa3ae);

/// Colours from the worst result to the best.
struct Scale {
    measure: Measure,
    stops: Vec<Colour>,
    /// The largest lead of either player.
    reach: f64,
}

impl Scale {
    /// A value's place among the colours, from 0 to 1.
    fn level(&self, value: i64) -> f64 {
        match self.measure {
            Measure::Score => 0.5 + value as f64 / self.reach / 2.0,
            _ => f64::from(self.measure.outcome(value) as u8) / 2.0,
        }
    }

    fn colour(&self, value: i64) -> Colour {
        Colour::along(&self.stops, self.level(value))
    }
}

/// Plots at least one point.
pub(super) fn draw(
    title: &str,
    names: [String; 2],
    measure: Measure,
    points: impl Iterator<Item = ([i64; 2], i64)> + Clone,
) -> Figure {
    let [x, y] = [0, 1].map(|axis| Axis::over(&names[axis], points.clone().map(|point| point.0[axis])));
    let values = Axis::over("", points.clone().map(|point| point.1));
    let mut examples = [None; 3];
    points.clone().for_each(|(_, value)| examples[measure.outcome(value) as usize] = Some(value));
    let (lose, win) = (palette::dark(Outcome::Lose), palette::light(Outcome::Win));
    let stops = match (measure, examples[Outcome::Draw as usize]) {
        (Measure::Score, _) => vec![lose, Colour(0xf2efe9), palette::dark(Outcome::Win)],
        (_, Some(_)) => vec![lose, DRAW, win],
        (_, None) => vec![lose, win],
    };
    let reach = values.low.unsigned_abs().max(values.high.unsigned_abs()).max(1) as f64;
    let scale = Scale { measure, stops, reach };

    let [across, up] = cell_sizes([x.cells(), y.cells()]);
    let (width, height) = ((x.cells() * across).ceil(), (y.cells() * up).ceil());
    let frame = Frame::new(x, y, width, height);
    let widest =
        [values.low, values.high].map(|value| measure.write(value).len()).into_iter().max().unwrap_or(1);
    let size = (across / widest as f64 * 1.3).min(up * 0.6).min(13.0).floor();
    let mut shapes = frame.draw(false);
    let mut remark = String::new();
    if across.min(up) >= WRITTEN_CELL && size >= 8.0 {
        for ([x, y], value) in points {
            let at = frame.place(x, y);
            let fill = scale.colour(value);
            shapes.push(Shape::patch(Area::around(at, across - 1.0, up - 1.0), fill));
            shapes
                .push(Label::new(measure.write(value), Font::Sans, size, fill.ink()).at(at, Anchor::Middle));
        }
        remark = format!("each cell gives the {}", measure.name());
    } else {
        shapes.push(Shape::Bitmap {
            area: frame.area,
            bitmap: bitmap(&frame, across.max(up) < 3.0, &scale, points),
        });
        if across.min(up) < 1.0 {
            remark = "a pixel blends several inputs; rare results are drawn larger".into();
        }
    }

    let key = |value, text| (Sample::Patch(scale.colour(value)), text);
    let keys: Vec<_> = if measure == Measure::Score {
        let mut leads = vec![values.low, 0.clamp(values.low, values.high), values.high];
        leads.dedup();
        leads.into_iter().map(|lead| key(lead, format!("{} {}", measure.name(), signed(lead)))).collect()
    } else {
        examples
            .into_iter()
            .flatten()
            .map(|value| key(value, caption(measure.outcome(value)).into()))
            .collect()
    };
    shapes.extend(legend(&keys, Area { bottom: frame.area.bottom + 38.0, ..frame.area }));
    entitle(&mut shapes, title, &remark);
    Figure::new(title, shapes)
}

/// Cells are square unless that makes a sliver of the map. Each is a whole number of pixels, or a
/// pixel is a whole number of cells, since anything between would draw patterns that are not there.
fn cell_sizes(cells: [f64; 2]) -> [f64; 2] {
    let fit = |cells: f64| match cells <= SIDE {
        true => (SIDE / cells).floor().min(LARGEST_CELL),
        false => 1.0 / (cells / SIDE).ceil(),
    };
    let (fewer, more) = (cells[0].min(cells[1]), cells[0].max(cells[1]));
    if more <= 4.0 * fewer { [fit(more); 2] } else { cells.map(fit) }
}

/// The mean result at each pixel. If `enlarge`, a result that few pixels hold is drawn three pixels wide.
fn bitmap(
    frame: &Frame,
    enlarge: bool,
    scale: &Scale,
    points: impl Iterator<Item = ([i64; 2], i64)> + Clone,
) -> Bitmap {
    let columns = frame.x.cells().min(frame.area.width()) as usize;
    let rows = frame.y.cells().min(frame.area.height()) as usize;
    let bin = |axis: &Axis, value: i64, bins: usize| {
        (value.abs_diff(axis.low) / (axis.cells() / bins as f64).ceil() as u64).min(bins as u64 - 1) as usize
    };
    let pixel = |[x, y]: [i64; 2]| (bin(&frame.x, x, columns), rows - 1 - bin(&frame.y, y, rows));
    let shade = |level: f64| 1 + (level * (LEVELS - 1) as f64).round() as u8;

    let mut sums = vec![(0.0, 0.0); columns * rows];
    let mut counts = [0; 3];
    for (place, value) in points.clone() {
        let (x, y) = pixel(place);
        let (sum, count) = sums[y * columns + x];
        sums[y * columns + x] = (sum + scale.level(value), count + 1.0);
        counts[scale.measure.outcome(value) as usize] += 1;
    }
    let mut pixels: Vec<u8> =
        sums.iter().map(|&(sum, count)| if count > 0.0 { shade(sum / count) } else { 0 }).collect();
    let rare = |value| enlarge && counts[scale.measure.outcome(value) as usize] * RARITY < columns * rows;
    for (place, value) in points.filter(|point| rare(point.1)) {
        let (x, y) = pixel(place);
        for row in pixels.chunks_mut(columns).take(y + 2).skip(y.saturating_sub(1)) {
            row[x.saturating_sub(1)..columns.min(x + 2)].fill(shade(scale.level(value)));
        }
    }
    let levels = (0..LEVELS).map(|level| Colour::along(&scale.stops, level as f64 / (LEVELS - 1) as f64));
    Bitmap { columns, pixels, colours: [WHITE].into_iter().chain(levels).collect() }
}
