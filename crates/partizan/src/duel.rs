//! Who wins a sum, without the value of its largest part.
//!
//! A value needs every position that a part reaches, while a winner needs only one good reply to each
//! move. So the largest part is played out, and whatever splits off it is valued and added to one form on
//! the side. That wins where parts are few and large, as in Domineering; values alone win where the same
//! parts recur in many sums, as in Cutcake. Nothing tells the two apart in advance, so they take turns.

use grundy_core::{Game, Key, Moves, Outcome, Result, Side, Step};

use crate::forms::{Map, SIDES, afford_entry};
use crate::{Evaluator, Form};

/// The positions that values get in their first turn. Each turn is twice the one before.
const FIRST_TURN: u64 = 1 << 12;
/// The search may list moves this many times for each of those positions.
const SEARCH_SHARE: u64 = 8;
/// A part with no more moves than this, for both players together, is valued and not played.
const ENDGAME: u64 = 16;

/// A part that is played, the sum of all the others, and who moves.
type Node = (Key, Form, Side);

/// What the search has found.
#[derive(Default)]
pub(crate) struct Duel {
    /// Whether the player to move wins; none while the search is inside the node.
    wins: Map<Node, Option<bool>>,
    /// How often it has listed moves.
    expansions: u64,
    moves: Moves,
}

impl Duel {
    pub fn positions(&self) -> u64 {
        self.wins.len() as u64
    }
}

/// A position that a move leads to.
struct Line {
    /// Each with its number of moves.
    parts: Vec<(Key, u64)>,
    rest: Form,
    /// Higher for moves to try sooner.
    promise: i64,
}

/// Why a search ended with no winner.
enum Halt {
    TurnOver,
    /// The theory of sums does not apply.
    NoValue,
    Failed(grundy_core::Error),
}

impl<E: Into<grundy_core::Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Evaluator {
    /// The [`outcome`](Self::outcome), if it takes no search.
    pub fn known_outcome(&mut self, parts: &[Key], side: Side) -> Result<Option<Outcome>> {
        let values: Vec<_> = parts.iter().filter_map(|&part| self.known(part)).collect();
        Ok(match parts.iter().find(|&&part| self.known(part).is_none()) {
            None => Some(self.forms().class_of_sum(&values)?.outcome(side)),
            Some(&played) if values.len() + 1 == parts.len() && !self.duel.wins.is_empty() => {
                let rest = self.forms().sum(&values)?;
                self.duel.wins.get(&(played, rest, side)).copied().flatten().map(Outcome::win_if)
            }
            Some(_) => None,
        })
    }

    /// The result for `side`, who is to move in the sum of `parts`. None if the search meets a position
    /// that has no canonical form.
    pub fn outcome(&mut self, game: &mut dyn Game, parts: &[Key], side: Side) -> Result<Option<Outcome>> {
        if let Some(outcome) = self.known_outcome(parts, side)? {
            return Ok(Some(outcome));
        }
        let mut turn = FIRST_TURN;
        loop {
            match self.values_within(game, parts, turn)? {
                Some(Ok(values)) => return Ok(Some(self.forms().class_of_sum(&values)?.outcome(side))),
                Some(Err(_)) => return Ok(None),
                None => {}
            }
            let mut stack = Vec::new();
            let searched = Search { evaluator: self, game }.run(parts, side, turn * SEARCH_SHARE, &mut stack);
            for (node, _) in stack {
                self.duel.wins.remove(&node);
            }
            match searched {
                Ok(wins) => return Ok(Some(Outcome::win_if(wins))),
                Err(Halt::TurnOver) => turn *= 2,
                Err(Halt::NoValue) => return Ok(None),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
    }
}

struct Search<'a> {
    evaluator: &'a mut Evaluator,
    game: &'a mut dyn Game,
}

impl Search<'_> {
    /// Whether `side` wins. Each node on `stack` has the lines that are yet to be tried, the best last.
    fn run(
        &mut self,
        parts: &[Key],
        side: Side,
        share: u64,
        stack: &mut Vec<(Node, Vec<Line>)>,
    ) -> Result<bool, Halt> {
        let most_expansions = self.evaluator.duel.expansions + share;
        let (mut line, mut mover) = (self.line(parts, Form::ZERO, side)?, side);
        loop {
            let mut mover_wins = match self.node(&line, mover)? {
                Err(value) => Some(self.evaluator.forms().class(value)?.outcome(mover) == Outcome::Win),
                Ok(node) => match self.evaluator.duel.wins.get(&node) {
                    Some(&Some(wins)) => Some(wins),
                    Some(None) => return Err(Halt::NoValue),
                    None if self.evaluator.duel.expansions > most_expansions => return Err(Halt::TurnOver),
                    None => {
                        let lines = self.lines(node)?;
                        let limits = self.evaluator.forms().limits.clone();
                        limits.advance(1);
                        afford_entry(&self.evaluator.duel.wins, &limits)?;
                        self.evaluator.duel.wins.insert(node, None);
                        stack.push((node, lines));
                        None
                    }
                },
            };
            loop {
                let Some((node, lines)) = stack.last_mut() else { return Ok(mover_wins == Some(true)) };
                let wins = mover_wins == Some(false);
                if !wins && let Some(next) = lines.pop() {
                    (line, mover) = (next, node.2.other());
                    break;
                }
                self.evaluator.duel.wins.insert(*node, Some(wins));
                stack.pop();
                mover_wins = Some(wins);
            }
        }
    }

    /// Values all parts but the largest, or else all of them.
    fn node(&mut self, line: &Line, side: Side) -> Result<Result<Node, Form>, Halt> {
        let open = |&i: &usize| line.parts[i].1 > ENDGAME && self.evaluator.known(line.parts[i].0).is_none();
        let played = (0..line.parts.len()).filter(open).max_by_key(|&i| line.parts[i].1);
        let others: Vec<_> =
            (0..line.parts.len()).filter(|&i| Some(i) != played).map(|i| line.parts[i].0).collect();
        let others = self.evaluator.value(self.game, &others)?.map_err(|_| Halt::NoValue)?;
        let rest = self.evaluator.forms().add(line.rest, others)?;
        Ok(played.map(|i| (line.parts[i].0, rest, side)).ok_or(rest))
    }

    fn lines(&mut self, (part, rest, side): Node) -> Result<Vec<Line>, Halt> {
        let mut moves = Moves::default();
        self.game.expand(part, side, &mut moves)?;
        let aside = self.evaluator.forms().moves(rest, side)?.into_iter();
        let mut lines: Vec<_> =
            aside.map(|rest| Line { parts: vec![(part, u64::MAX)], rest, promise: i64::MIN }).collect();
        moves.try_for_each(|step| {
            let Step::Turn { parts, .. } = step else { return Err(Halt::NoValue) };
            lines.push(self.line(parts, rest, side)?);
            Ok(())
        })?;
        lines.sort_by_key(|line| line.promise);
        Ok(lines)
    }

    /// A move is promising when it leaves `side` many moves and the opponent few.
    fn line(&mut self, parts: &[Key], rest: Form, side: Side) -> Result<Line, Halt> {
        let mut line = Line { parts: Vec::with_capacity(parts.len()), rest, promise: 0 };
        for &part in parts {
            let mut counts = [0; 2];
            for player in SIDES {
                self.evaluator.forms().step()?;
                let duel = &mut self.evaluator.duel;
                duel.expansions += 1;
                duel.moves.clear();
                self.game.expand(part, player, &mut duel.moves)?;
                counts[player as usize] = count(&duel.moves);
            }
            line.parts.push((part, counts[0] + counts[1]));
            line.promise += counts[side as usize] as i64 - counts[side.other() as usize] as i64;
        }
        Ok(line)
    }
}

/// The number of moves, as far as it matters for choosing between them.
fn count(moves: &Moves) -> u64 {
    let mut count = 0;
    _ = moves.try_for_each(|_| {
        count += 1;
        if count < 1 << 16 { Ok(()) } else { Err(()) }
    });
    count
}
