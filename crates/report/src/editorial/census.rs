//! Counts the positions, moves and lines of play that follow a position.

use grundy_core::{Outcome, Position, Result, Target};
use hashbrown::HashMap;

use crate::analyst::{Analyst, State};
use crate::{Language, Text, phrases};

/// The count stops when the positions that it has read hold about this many items.
const BUDGET: usize = 2_000_000;
const MOST_POSITIONS: usize = 100_000;
const SMALLEST: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Census {
    pub(super) positions: usize,
    pub(super) moves: usize,
    /// Whether all was counted. If not, each count is a lower bound.
    pub(super) whole: bool,
    /// None if play can repeat.
    lines: Option<Count>,
    /// Whether two moves lead to one position.
    meets: bool,
    pub(super) has_sums: bool,
    pub(super) has_extra_turns: bool,
    pub(super) has_draws: bool,
    /// Some of the positions that are shortest to write.
    pub(super) smallest: Vec<State>,
}

impl Census {
    pub(super) fn take(analyst: &mut Analyst, start: &State) -> Result<Self> {
        let kind = analyst.study.kind();
        let mut census = Self { has_sums: start.position.parts.len() != 1, ..Self::default() };
        let mut states = vec![start.clone().merged(kind.partizan)];
        let mut ids: HashMap<State, usize> = HashMap::from([(states[0].clone(), 0)]);
        // For each position read, where its moves lead: nowhere if they end the game.
        let mut successors: Vec<Vec<Option<usize>>> = Vec::new();
        let mut spent = 0;
        analyst.attempt(|analyst| {
            while let Some(state) = states
                .get(successors.len())
                .filter(|_| spent < BUDGET && states.len() <= MOST_POSITIONS)
                .cloned()
            {
                analyst.limits.check()?;
                let moves = analyst.study.moves(&state.position, state.side)?;
                if moves.is_empty() && kind.custom_result && !kind.scoring {
                    census.has_draws |= analyst.worth(&state)?.outcome == Outcome::Draw;
                }
                let follow = moves.iter().map(|chosen| {
                    census.has_extra_turns |= matches!(chosen.to, Target::Again(_));
                    census.has_draws |= chosen.to == Target::End(Outcome::Draw);
                    let next = state.after(chosen)?.merged(kind.partizan);
                    census.has_sums |= next.position.parts.len() != 1;
                    spent += 2 + size(&next.position);
                    Some(*ids.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        states.len() - 1
                    }))
                });
                successors.push(follow.collect());
            }
            Ok(())
        })?;
        census.whole = successors.len() == states.len();
        census.positions = states.len();
        census.moves = successors.iter().map(Vec::len).sum();
        census.meets = successors.iter().flatten().flatten().count() >= states.len();
        successors.resize(states.len(), Vec::new());
        census.lines = count_lines(&successors);
        states.sort_by_cached_key(|state| {
            (state.position.to_string().len(), state.position.clone(), state.side)
        });
        states.truncate(SMALLEST);
        Ok(Self { smallest: states, ..census })
    }

    pub(super) fn repeats(&self) -> bool {
        self.lines.is_none()
    }

    /// Whether the game can have any move at all.
    pub(super) fn has_play(&self) -> bool {
        self.moves > 0 || !self.whole
    }

    pub(super) fn is_one_line(&self) -> bool {
        self.whole && self.lines.is_some_and(|lines| lines.exact == Some(1))
    }

    /// The counts, and what they mean for a search.
    pub(super) fn account(&self, language: Language) -> Vec<Text> {
        let positions = self.positions;
        let mut sentences = match self.lines {
            _ if !self.whole && self.moves == 0 => return vec![say!(language, phrases::UNCOUNTED)],
            Some(lines) if self.whole => {
                let count = if lines.exact.is_some() {
                    lines.text()
                } else {
                    say!(language, phrases::ABOUT, lines.text())
                };
                vec![say!(language, phrases::CENSUS, positions, count)]
            }
            Some(lines) => vec![say!(language, phrases::CENSUS_PART, positions, lines.text())],
            None => vec![
                say!(language, phrases::CENSUS_ENDLESS[usize::from(self.whole)], positions),
                say!(language, phrases::ENDLESS),
            ],
        };
        if self.meets || self.whole {
            sentences.push(say!(language, if self.meets { phrases::MEMOISE } else { phrases::NO_MEETING }));
        }
        sentences
    }
}

fn size(position: &Position) -> usize {
    let part = |part: &grundy_core::Value| match part {
        grundy_core::Value::Str(text) => 1 + text.len() / 8,
        _ => {
            part.items().map_or(1, |items| items.iter().map(|item| item.items().map_or(1, <[_]>::len)).sum())
        }
    };
    position.parts.iter().map(part).sum()
}

/// A positive number, exact while it can be read.
#[derive(Clone, Copy, Debug)]
struct Count {
    exact: Option<u64>,
    log10: f64,
}

impl Count {
    const ONE: Self = Self { exact: Some(1), log10: 0.0 };

    fn plus(self, other: Self) -> Self {
        let (low, high) = (self.log10.min(other.log10), self.log10.max(other.log10));
        let exact = self.exact.zip(other.exact).and_then(|(a, b)| a.checked_add(b));
        Self { exact, log10: high + (1.0 + 10_f64.powf(low - high)).log10() }
    }

    /// The number, rounded down if it is long.
    fn text(self) -> Text {
        self.exact.map(Text::from).unwrap_or_else(|| {
            let leading = (10_f64.powf(self.log10.fract()) * 10.0).floor() / 10.0;
            let formula = format!("${leading:.1} × 10^{{{}}}$", self.log10.floor());
            Text::from_markup(&formula, &[])
        })
    }
}

/// The number of paths from position 0 to an end, unless there is a cycle.
fn count_lines(successors: &[Vec<Option<usize>>]) -> Option<Count> {
    let mut ways_in = vec![0; successors.len()];
    successors.iter().flatten().flatten().for_each(|&next| ways_in[next] += 1);
    let mut order: Vec<usize> = (ways_in[0] == 0).then_some(0).into_iter().collect();
    for done in 0..successors.len() {
        for &next in successors[*order.get(done)?].iter().flatten() {
            ways_in[next] -= 1;
            order.extend((ways_in[next] == 0).then_some(next));
        }
    }
    let mut lines = vec![Count::ONE; successors.len()];
    for id in order.into_iter().rev() {
        let onward = successors[id].iter().map(|next| next.map_or(Count::ONE, |next| lines[next]));
        lines[id] = onward.reduce(Count::plus).unwrap_or(Count::ONE);
    }
    Some(lines[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Taking one or two from `n` has a Fibonacci number of lines.
    fn lines_from(n: usize) -> String {
        let successors: Vec<_> = (0..=n).map(|id| (id + 1..=n.min(id + 2)).map(Some).collect()).collect();
        count_lines(&successors).unwrap().text().to_string()
    }

    #[test]
    fn counts_lines_exactly_and_then_roughly() {
        assert_eq!([0, 10, 30, 299].map(lines_from), ["1", "89", "1,346,269", "2.2 × 10^(62)"]);
    }

    #[test]
    fn a_cycle_has_no_count() {
        assert!(count_lines(&[vec![Some(1)], vec![Some(2), None], vec![Some(1)]]).is_none());
        assert!(count_lines(&[vec![Some(0)]]).is_none());
    }
}
