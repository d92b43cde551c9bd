//! Thermographs, drawn as in the literature: heat rises, and Left's good values lie to the left.

use std::fmt::Display;

use grundy_core::Side;
use grundy_partizan::{Point, Thermograph};

use super::axes::{axis_name, entitle};
use crate::figure::diagram::{Sample, legend};
use crate::figure::palette::{self, BEST_MOVE, FAINT, INK, MOVE};
use crate::figure::{Anchor, Area, Figure, Label, Pen, Shape};
use crate::phrases::{self, Language};
use crate::text::clip;

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 280.0;

/// The thermograph of the game that `title` names.
pub fn thermograph(title: &str, graph: &Thermograph, language: Language) -> Figure {
    let foot = &Point { temperature: graph.temperature.clone(), value: graph.mean.clone() };
    let walls = [&graph.left, &graph.right];
    let corners = || [foot].into_iter().chain(walls.into_iter().flatten());
    let span = |of: fn(&Point) -> f64| {
        corners().map(of).fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let ((least, most), (coldest, hottest)) = (span(|c| c.value.to_f64()), span(|c| c.temperature.to_f64()));
    let (coldest, hottest) = (coldest.min(0.0), hottest.max(0.0));
    let or_one = |length: f64| if length > 0.0 { length } else { 1.0 };
    let x = |value: f64| WIDTH * (0.5 - 0.84 * (value - least.midpoint(most)) / or_one(most - least));
    let y = |temperature: f64| HEIGHT * (1.0 - 0.8 * (temperature - coldest) / or_one(hottest - coldest));
    let place = |corner: &Point| (x(corner.value.to_f64()), y(corner.temperature.to_f64()));

    let mut shapes =
        vec![Shape::Line { points: vec![(0.0, 0.0), (0.0, HEIGHT), (WIDTH, HEIGHT)], pen: MOVE }];
    let mut ticks: Vec<Shape> = Vec::new();
    let mut tick = |number: &dyn Display, at, anchor| {
        let label = Label::note(clip(&number.to_string(), 24)).at(at, anchor);
        if !ticks.iter().any(|other| other.area().grown(2.0).overlaps(label.area())) {
            ticks.push(label);
        }
    };
    for corner in corners() {
        let (x, y) = place(corner);
        shapes.push(Shape::Line { points: vec![(0.0, y), (x, y), (x, HEIGHT)], pen: Pen::new(FAINT, 1.0) });
        tick(&corner.value, (x, HEIGHT + 16.0), Anchor::Middle);
        tick(&corner.temperature, (-8.0, y), Anchor::End);
    }
    tick(&0, (-8.0, y(0.0)), Anchor::End);
    shapes.push(Shape::line((0.0, y(0.0)), (WIDTH, y(0.0)), MOVE));
    shapes.extend(ticks);

    let mut keys = Vec::new();
    for (side, wall) in [Side::Left, Side::Right].into_iter().zip(walls).filter(|(_, wall)| wall.len() > 1) {
        shapes.push(Shape::Line { points: wall.iter().map(place).collect(), pen: palette::player(side) });
        keys.push((Sample::Line(palette::player(side)), language.word(phrases::WALLS[side as usize]).into()));
    }
    shapes.extend([
        Shape::line(place(foot), (place(foot).0, 0.0), BEST_MOVE),
        Shape::dot(place(foot), 4.0, INK),
    ]);
    keys.push((Sample::Line(BEST_MOVE), language.word(phrases::MAST).into()));
    shapes.push(axis_name(language.word(phrases::TEMPERATURE)).at((-8.0, -16.0), Anchor::Start));
    shapes
        .push(axis_name(language.word(phrases::VALUE_AXIS)).at((WIDTH / 2.0, HEIGHT + 38.0), Anchor::Middle));
    shapes.extend(legend(&keys, Area { left: 0.0, top: 0.0, right: WIDTH, bottom: HEIGHT + 42.0 }));
    let [mean, temperature] = [&foot.value, &foot.temperature].map(|number| clip(&number.to_string(), 24));
    entitle(
        &mut shapes,
        title,
        &say!(language, phrases::MEAN_AND_TEMPERATURE, mean, temperature).to_string(),
    );
    Figure::new(title, shapes)
}
