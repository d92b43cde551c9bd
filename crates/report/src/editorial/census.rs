//! Counts the positions, moves and lines of play that follow a position.

use grundy_core::{Outcome, Result, Target};
use hashbrown::HashMap;

use crate::analyst::{Analyst, MOST_WEIGHT, State};
use crate::{Language, Text, phrases};

/// Counting more would be felt as a wait, and tell the reader no more than that the game is large.
const MOST_POSITIONS: usize = 100_000;
/// What a move costs beside the position that it leads to, in the units of that position's weight.
const MOVE_WEIGHT: usize = 2;
/// The rows of the table of smallest positions.
const SMALLEST: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Census {
    pub(super) positions: usize,
    /// Those from one position to another count as one.
    pub(super) moves: usize,
    /// The moves, each way to make one counted apart.
    pub(super) ways: u64,
    /// Whether all was counted. If not, each count is a lower bound.
    pub(super) whole: bool,
    /// None if play can repeat.
    lines: Option<Count>,
    /// The lines, each way to make a move counted apart, if those are more.
    lines_apart: Option<Count>,
    /// Whether two moves lead to one position.
    meets: bool,
    pub(super) has_sums: bool,
    pub(super) has_extra_turns: bool,
    pub(super) has_draws: bool,
    /// Some of the positions that are shortest to write.
    pub(super) smallest: Vec<State>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The number of the position that a move leads to; none if it ends the game.
    to: Option<usize>,
    ways: u64,
}

/// The positions that have been met, numbered breadth first, with the moves that have been read from each.
#[derive(Default)]
struct Graph {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    edges: Vec<Vec<Edge>>,
}

impl Graph {
    fn number(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.edges.push(Vec::new());
            self.states.len() - 1
        })
    }
}

impl Census {
    pub(super) fn take(analyst: &mut Analyst, start: &State) -> Result<Self> {
        let mut census = Self { has_sums: start.position.parts.len() != 1, ..Self::default() };
        let mut graph = Graph::default();
        graph.number(start.clone().merged(analyst.study.kind().partizan));
        census.whole = analyst.attempt(|analyst| census.explore(analyst, &mut graph))? == Some(true);

        let Graph { mut states, edges, .. } = graph;
        let all_edges = || edges.iter().flatten();
        census.positions = states.len();
        census.moves = all_edges().count();
        census.ways = all_edges().map(|edge| edge.ways).sum();
        census.meets = all_edges().filter(|edge| edge.to.is_some()).count() >= states.len();
        census.lines = count_lines(&edges, |_| 1);
        if census.has_merged_moves() {
            census.lines_apart = count_lines(&edges, |edge| edge.ways);
        }
        states.sort_by_cached_key(|state| {
            (state.position.to_string().len(), state.position.clone(), state.side)
        });
        states.truncate(SMALLEST);
        Ok(Self { smallest: states, ..census })
    }

    /// Reads moves into `graph` until it is too large, and says whether it has them all.
    fn explore(&mut self, analyst: &mut Analyst, graph: &mut Graph) -> Result<bool> {
        let kind = analyst.study.kind();
        let (mut from, mut weight) = (0, 0);
        while let Some(state) = graph.states.get(from).cloned() {
            if graph.states.len() > MOST_POSITIONS {
                return Ok(false);
            }
            let choices = analyst.study.choices(&state.position, state.side)?;
            if choices.is_empty() && kind.custom_result && !kind.scoring {
                self.has_draws |= analyst.worth(&state)?.outcome == Outcome::Draw;
            }
            for choice in &choices {
                analyst.limits.check()?;
                if weight >= MOST_WEIGHT {
                    return Ok(false);
                }
                self.has_extra_turns |= matches!(choice.within.to, Target::Again(_));
                self.has_draws |= choice.within.to == Target::End(Outcome::Draw);
                let to = state.after(choice).map(|next| {
                    self.has_sums |= next.position.parts.len() != 1;
                    weight += MOVE_WEIGHT + next.position.weight();
                    graph.number(next.merged(kind.partizan))
                });
                graph.edges[from].push(Edge { to, ways: choice.ways });
            }
            from += 1;
        }
        Ok(true)
    }

    pub(super) fn has_merged_moves(&self) -> bool {
        self.ways > self.moves as u64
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
                vec![say!(language, phrases::CENSUS, positions, lines.roughly(language))]
            }
            Some(lines) => vec![say!(language, phrases::CENSUS_PART, positions, lines.text())],
            None => vec![
                say!(language, phrases::CENSUS_ENDLESS[usize::from(self.whole)], positions),
                say!(language, phrases::ENDLESS),
            ],
        };
        if self.has_merged_moves() {
            sentences.push(say!(language, phrases::MERGED));
        }
        if let Some(lines) = self.lines_apart.filter(|_| self.whole) {
            sentences.push(say!(language, phrases::LINES_APART, lines.roughly(language)));
        }
        if self.meets || self.whole {
            sentences.push(say!(language, if self.meets { phrases::MEMOISE } else { phrases::NO_MEETING }));
        }
        sentences
    }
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

    fn times(self, factor: u64) -> Self {
        let exact = self.exact.and_then(|count| count.checked_mul(factor));
        Self { exact, log10: self.log10 + (factor as f64).log10() }
    }

    /// The number, with "about" if it is long.
    fn roughly(self, language: Language) -> Text {
        if self.exact.is_some() { self.text() } else { say!(language, phrases::ABOUT, self.text()) }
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

/// The number of paths from position 0 to an end, unless there is a cycle. An edge counts `ways` times.
fn count_lines(edges: &[Vec<Edge>], ways: fn(&Edge) -> u64) -> Option<Count> {
    let mut ways_in = vec![0; edges.len()];
    for next in edges.iter().flatten().filter_map(|edge| edge.to) {
        ways_in[next] += 1;
    }
    // Kahn's topological order, which runs dry on a cycle.
    let mut order = if ways_in[0] == 0 { vec![0] } else { Vec::new() };
    for done in 0..edges.len() {
        for next in edges[*order.get(done)?].iter().filter_map(|edge| edge.to) {
            ways_in[next] -= 1;
            if ways_in[next] == 0 {
                order.push(next);
            }
        }
    }
    let mut lines = vec![Count::ONE; edges.len()];
    for from in order.into_iter().rev() {
        let onward = |edge: &Edge| edge.to.map_or(Count::ONE, |next| lines[next]).times(ways(edge));
        lines[from] = edges[from].iter().map(onward).reduce(Count::plus).unwrap_or(Count::ONE);
    }
    Some(lines[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to(position: usize) -> Edge {
        Edge { to: Some(position), ways: 1 }
    }

    /// Taking one or two from `n` has a Fibonacci number of lines.
    fn lines_from(n: usize) -> String {
        let edges: Vec<_> = (0..=n).map(|from| (from + 1..=n.min(from + 2)).map(to).collect()).collect();
        count_lines(&edges, |_| 1).unwrap().text().to_string()
    }

    #[test]
    fn counts_lines_exactly_and_then_roughly() {
        assert_eq!([0, 10, 30, 299].map(lines_from), ["1", "89", "1,346,269", "2.2 × 10^(62)"]);
    }

    #[test]
    fn a_cycle_has_no_count() {
        let end = Edge { to: None, ways: 1 };
        assert!(count_lines(&[vec![to(1)], vec![to(2), end], vec![to(1)]], |_| 1).is_none());
        assert!(count_lines(&[vec![to(0)]], |_| 1).is_none());
    }
}
