//! Who wins a sum, without the value of its largest part.
//!
//! A value needs every position that a part reaches, while a winner needs only one good reply to each
//! move. So the largest part is played out, and whatever splits off it is valued and added to one form on
//! the side. That wins where parts are few and large, as in Domineering; values alone win where the same
//! parts recur in many sums, as in Cutcake. Nothing tells the two apart in advance, so they take turns.

use std::ops::ControlFlow::{Break, Continue};

use grundy_core::walk::{self, Entry, Frame, Next, PostOrder, Visitor};
use grundy_core::{Game, Limits, Moves, Outcome, Result, Side, Step, Width};

use crate::forms::{Map, SIDES, afford_entry};
use crate::{Evaluator, Form};

/// The positions that values get in their first turn. Each turn is twice the one before.
const FIRST_TURN: u64 = 1 << 12;
/// The search may list moves this many times for each of those positions.
const SEARCH_SHARE: u64 = 8;
/// A part with no more moves than this, for both players together, is valued and not played.
const ENDGAME: u64 = 16;
/// Past this many moves, the exact number makes no difference to the choice of a part or a move.
const MOST_COUNTED: u64 = 1 << 16;

/// A part that is played, with all the others added up beside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node<K> {
    played: K,
    rest: Form,
    mover: Side,
}

/// What the search has found.
#[derive(Default)]
pub(crate) struct Winners<K> {
    /// Whether the player to move wins; none while the search is inside the node.
    wins: Map<Node<K>, Option<bool>>,
}

impl<K: Width> Winners<K> {
    pub fn positions(&self) -> u64 {
        self.wins.len() as u64
    }

    /// The same findings, with the played parts known by other keys.
    pub fn rekeyed<W: Width>(
        &self,
        limits: &Limits,
        mut map: impl FnMut(K) -> Result<Option<W>>,
    ) -> Result<Winners<W>> {
        let mut new = Winners::default();
        for (done, (&Node { played, rest, mover }, &wins)) in (0..).zip(&self.wins) {
            limits.check_at(done)?;
            afford_entry(&new.wins, limits)?;
            new.wins.extend(map(played)?.map(|played| (Node { played, rest, mover }, wins)));
        }
        Ok(new)
    }
}

/// A position that a move leads to, before its small parts are valued.
struct Successor<K> {
    /// Each with its number of moves.
    parts: Vec<(K, u64)>,
    rest: Form,
    /// Higher for moves to try sooner.
    promise: i64,
}

/// What a [`Successor`] comes to.
enum Reduced<K> {
    /// Whether the player to move wins.
    Settled(bool),
    Open(Node<K>),
    Unvalued,
}

/// Why a search ended with no winner.
enum Halt {
    TurnOver,
    /// The theory of sums does not apply.
    NoValue,
}

impl<K: Width> Evaluator<K> {
    /// The [`outcome`](Self::outcome), if it takes no search.
    pub fn known_outcome(&mut self, parts: &[K], side: Side) -> Result<Option<Outcome>> {
        let values: Vec<_> = parts.iter().filter_map(|&part| self.known(part)).collect();
        Ok(match parts.iter().find(|&&part| self.known(part).is_none()) {
            None => Some(self.forms().class_of_sum(&values)?.outcome(side)),
            Some(&played) if values.len() + 1 == parts.len() && !self.winners.wins.is_empty() => {
                let node = Node { played, rest: self.forms().sum(&values)?, mover: side };
                self.winners.wins.get(&node).copied().flatten().map(Outcome::win_if)
            }
            Some(_) => None,
        })
    }

    /// The result for `side`, who is to move in the sum of `parts`. None if the search meets a position
    /// that has no canonical form.
    pub fn outcome(&mut self, game: &mut dyn Game<K>, parts: &[K], side: Side) -> Result<Option<Outcome>> {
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
            let limits = self.forms().limits.clone();
            let (quota, moves) = (turn * SEARCH_SHARE, Moves::default());
            let mut search = Search { evaluator: self, game, limits: &limits, quota, moves, last_won: None };
            match search.run(parts, side)? {
                Ok(wins) => return Ok(Some(Outcome::win_if(wins))),
                Err(Halt::TurnOver) => turn *= 2,
                Err(Halt::NoValue) => return Ok(None),
            }
        }
    }
}

/// One turn of the search.
struct Search<'a, K> {
    evaluator: &'a mut Evaluator<K>,
    game: &'a mut dyn Game<K>,
    limits: &'a Limits,
    /// How many more times it may list moves.
    quota: u64,
    /// Scratch space.
    moves: Moves<K>,
    /// Whether the mover wins the node that the walk has just left, if it has.
    last_won: Option<bool>,
}

impl<K: Width> Visitor for Search<'_, K> {
    type Node = Node<K>;
    /// The moves that are yet to be tried, the best last.
    type State = Vec<Successor<K>>;
    type Pause = Halt;

    fn enter(
        &mut self,
        node: Node<K>,
        _: &[Frame<Node<K>, Self::State>],
    ) -> Result<Entry<Self::State, Halt>> {
        if self.quota == 0 {
            return Ok(Entry::Pause(Halt::TurnOver));
        }
        let Some(successors) = self.successors(node)? else { return Ok(Entry::Pause(Halt::NoValue)) };
        self.limits.advance(1);
        afford_entry(&self.evaluator.winners.wins, self.limits)?;
        self.evaluator.winners.wins.insert(node, None);
        Ok(Entry::Entered(successors))
    }

    fn resume(&mut self, frame: &mut Frame<Node<K>, Self::State>, _: usize) -> Result<Next<Node<K>, Halt>> {
        let mut wins = self.last_won.take() == Some(false);
        while !wins && let Some(successor) = frame.state.pop() {
            match self.reduce(&successor, frame.node.mover.other())? {
                Reduced::Settled(opponent_wins) => wins = !opponent_wins,
                Reduced::Open(node) => return Ok(Next::Descend(node)),
                Reduced::Unvalued => return Ok(Next::Pause(Halt::NoValue)),
            }
        }
        self.evaluator.winners.wins.insert(frame.node, Some(wins));
        self.last_won = Some(wins);
        Ok(Next::Leave)
    }
}

impl<K: Width> Search<'_, K> {
    /// Whether `side` wins the sum of `parts`.
    fn run(&mut self, parts: &[K], side: Side) -> Result<Result<bool, Halt>> {
        let start = self.successor(parts, Form::ZERO, side)?;
        let mut walk = PostOrder::default();
        match self.reduce(&start, side)? {
            Reduced::Settled(wins) => return Ok(Ok(wins)),
            Reduced::Open(root) => walk.restart(root),
            Reduced::Unvalued => return Ok(Err(Halt::NoValue)),
        }
        let walked = walk.run(self, self.limits);
        if let (Err(error), Some((node, depth))) = (&walked, walk.furthest()) {
            walk::note_stop(error, self.game, node.played, Some(depth), self.limits);
        }
        for node in walk.path() {
            self.evaluator.winners.wins.remove(&node);
        }
        Ok(match walked? {
            Continue(()) => Ok(self.last_won == Some(true)),
            Break(halt) => Err(halt),
        })
    }

    /// Values all parts but the largest, or else all of them, and looks up what is left.
    fn reduce(&mut self, successor: &Successor<K>, mover: Side) -> Result<Reduced<K>> {
        let parts = &successor.parts;
        let is_open = |&at: &usize| parts[at].1 > ENDGAME && self.evaluator.known(parts[at].0).is_none();
        let played = (0..parts.len()).filter(is_open).max_by_key(|&at| parts[at].1);
        let others: Vec<K> =
            (0..parts.len()).filter(|&at| Some(at) != played).map(|at| parts[at].0).collect();
        let Ok(others) = self.evaluator.value(self.game, &others)? else { return Ok(Reduced::Unvalued) };
        let forms = self.evaluator.forms();
        let rest = forms.add(successor.rest, others)?;
        let Some(played) = played else {
            return Ok(Reduced::Settled(forms.class(rest)?.outcome(mover) == Outcome::Win));
        };
        let node = Node { played: parts[played].0, rest, mover };
        Ok(match self.evaluator.winners.wins.get(&node) {
            Some(&Some(wins)) => Reduced::Settled(wins),
            // Play has come back to it.
            Some(None) => Reduced::Unvalued,
            None => Reduced::Open(node),
        })
    }

    /// Where the moves from `node` lead, the most promising last, unless one does not just pass the turn.
    fn successors(&mut self, Node { played, rest, mover }: Node<K>) -> Result<Option<Vec<Successor<K>>>> {
        let mut moves = Moves::default();
        self.game.expand(played, mover, &mut moves)?;
        let in_rest = |rest| Successor { parts: vec![(played, u64::MAX)], rest, promise: i64::MIN };
        let mut successors: Vec<_> =
            self.evaluator.forms().moves(rest, mover)?.into_iter().map(in_rest).collect();
        let listed = moves.try_for_each(|step| {
            let Step::Turn { parts, .. } = step else { return Err(None) };
            successors.push(self.successor(parts, rest, mover).map_err(Some)?);
            Ok(())
        });
        if let Err(failure) = listed {
            return failure.map_or(Ok(None), Err);
        }
        successors.sort_by_key(|successor| successor.promise);
        Ok(Some(successors))
    }

    /// A move is promising when it leaves `side` many moves and the opponent few.
    fn successor(&mut self, parts: &[K], rest: Form, side: Side) -> Result<Successor<K>> {
        let mut successor = Successor { parts: Vec::with_capacity(parts.len()), rest, promise: 0 };
        for &part in parts {
            let mut counts = [0; 2];
            for player in SIDES {
                counts[player as usize] = self.mobility(part, player)?;
            }
            successor.parts.push((part, counts[0] + counts[1]));
            successor.promise += counts[side as usize] as i64 - counts[side.other() as usize] as i64;
        }
        Ok(successor)
    }

    /// The number of moves that `side` has in `part`, up to [`MOST_COUNTED`].
    fn mobility(&mut self, part: K, side: Side) -> Result<u64> {
        self.evaluator.forms().step()?;
        self.quota = self.quota.saturating_sub(1);
        self.moves.clear();
        self.game.expand(part, side, &mut self.moves)?;
        let mut count = 0;
        _ = self.moves.try_for_each(|_| {
            count += 1;
            if count < MOST_COUNTED { Ok(()) } else { Err(()) }
        });
        Ok(count)
    }
}
