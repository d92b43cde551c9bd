//! What the editorial's figures share: a position in a box, and the legend of results.

use grundy_core::{Outcome, Position, Result, Value};
use unicode_width::UnicodeWidthStr;

use super::Editor;
use crate::analyst::State;
use crate::figure::diagram::{Diagram, Look, Sample};
use crate::figure::palette::{self, INK};
use crate::figure::{Font, Label};
use crate::phrases;
use crate::text::{clip, wrap};

/// A figure wider than this would be shrunk until it is hard to read.
pub(super) const WIDEST: f64 = 900.0;
/// A position in a box has at most this many columns and lines, so that several fit side by side.
const COLUMNS: usize = 24;
const MOST_LINES: usize = 4;
/// An item that never changes is still written if it is this short, since an ellipsis would save little.
const LONGEST_CONSTANT: usize = 14;

/// Writes the positions of one figure, in few and short lines.
pub(super) struct Labeller {
    /// The items that are long and the same in every position, and so need not be written.
    constant: Vec<bool>,
}

impl Labeller {
    pub(super) fn new<'a>(positions: impl IntoIterator<Item = &'a Position>) -> Self {
        let tuples: Option<Vec<&[Value]>> = positions.into_iter().map(tuple).collect();
        let constant = match tuples.as_deref() {
            Some([first, rest @ ..])
                if !rest.is_empty() && rest.iter().all(|other| other.len() == first.len()) =>
            {
                let same = |i: usize| rest.iter().all(|other| other[i] == first[i]);
                let is_grid = grid(first).is_some();
                let long = |i: usize| !is_grid && first[i].to_string().len() > LONGEST_CONSTANT;
                (0..first.len()).map(|i| same(i) && long(i)).collect()
            }
            _ => Vec::new(),
        };
        Self { constant }
    }

    pub(super) fn elides(&self) -> bool {
        self.constant.contains(&true)
    }

    pub(super) fn labels(&self, position: &Position) -> Vec<Label> {
        self.lines(position).into_iter().map(|line| Label::new(line, Font::Mono, 13.0, INK)).collect()
    }

    fn lines(&self, position: &Position) -> Vec<String> {
        let text = match tuple(position) {
            Some(items) if self.elides() => {
                let item = |(item, &constant): (&Value, &bool)| {
                    if constant { "…".into() } else { item.to_string() }
                };
                format!(
                    "({})",
                    items.iter().zip(&self.constant).map(item).collect::<Vec<String>>().join(", ")
                )
            }
            None if position.parts.len() > 1 => {
                position.parts.iter().map(Value::to_string).collect::<Vec<_>>().join(" + ")
            }
            _ => position.to_string(),
        };
        if let Some(rows) = tuple(position).and_then(grid) {
            return rows;
        }
        let text = clip(&text.replace("frozenset()", "{}"), COLUMNS * MOST_LINES - 12);
        // Lines of about equal length make the narrowest box.
        let columns = (text.width().div_ceil(text.width().div_ceil(COLUMNS).max(1)) + 3).min(COLUMNS);
        wrap(&text, columns).into_iter().map(|line| line.trim_end().into()).collect()
    }
}

fn tuple(position: &Position) -> Option<&[Value]> {
    if let [Value::Tuple(items)] = &position.parts[..] { Some(items) } else { None }
}

/// The rows of a small board, if `items` are equally long strings, or tuples of digits.
fn grid(items: &[Value]) -> Option<Vec<String>> {
    let digit = |cell: &Value| cell.as_int().filter(|n| (0..10).contains(n)).map(|n| n.to_string());
    let row = |item: &Value| match item {
        Value::Str(text) => Some(text.to_string()),
        Value::Tuple(cells) => Some(cells.iter().map(digit).collect::<Option<Vec<_>>>()?.join(" ")),
        _ => None,
    };
    let rows: Vec<String> = items.iter().map(row).collect::<Option<_>>()?;
    let width = rows.first()?.width();
    let even = rows.iter().all(|row| row.width() == width);
    (even && (2..=8).contains(&rows.len()) && (3..=COLUMNS).contains(&width)).then_some(rows)
}

pub(super) fn strong(text: impl ToString, outcome: Outcome) -> Label {
    Label::new(text, Font::Bold, 12.0, palette::dark(outcome))
}

impl Editor<'_> {
    /// A state's result, with its Grundy value where values matter, and with its mover if `sided`.
    pub(super) fn standing(&mut self, state: &State, sided: bool) -> Result<(Outcome, String)> {
        let worth = self.analyst.worth(state)?;
        let mut text = self.narrator.result(worth);
        if sided {
            text = say!(self.language, phrases::FOR_PLAYER, self.narrator.name(state.side), text).to_string();
        }
        if let Some(value) = self.grundy(state)? {
            text += &format!(" · g = {value}");
        }
        Ok((worth.outcome, text))
    }

    pub(super) fn grundy(&mut self, state: &State) -> Result<Option<u64>> {
        if self.values { self.analyst.study.grundy(&state.position) } else { Ok(None) }
    }

    /// Adds the box of a state.
    pub(super) fn add_box(
        &mut self,
        diagram: &mut Diagram,
        labeller: &Labeller,
        state: &State,
        sided: bool,
    ) -> Result<usize> {
        let (outcome, standing) = self.standing(state, sided)?;
        let mut lines = labeller.labels(&state.position);
        lines.push(strong(standing, outcome));
        Ok(diagram.add(lines, Look::of(outcome)))
    }

    /// Adds to the legend each result that a box shows.
    pub(super) fn key_results(&self, diagram: &mut Diagram) {
        let keys = if self.analyst.study.kind().scoring { phrases::KEY_LEADS } else { phrases::KEY_RESULTS };
        for outcome in Outcome::ALL.into_iter().rev() {
            let look = Look::of(outcome);
            if diagram.nodes.iter().any(|node| node.look.doubled(false) == look) {
                diagram.legend.push((Sample::Box(look), self.language.word(keys[outcome as usize]).into()));
            }
        }
    }
}
