//! Any game as an impartial one without sums, which is all that the methods of search have to know.

use super::whole::WholeSums;
use crate::moves::Record;
use crate::{Cell, Dense, Ending, Game, Key, Keys, Kind, Limits, Moves, Outcome, Ray, Result, Side, Step};
use crate::{SweepKind, Sweeper, Width};

/// A key of a [`View`]: a position, or the number of a sum, and in a partizan game who is to move.
///
/// ```text
/// impartial  | position ...        |
/// partizan   | position ... | side |
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<K>(K);

impl<K: Width> Node<K> {
    #[inline]
    pub(super) fn new(position: K, side: Side, kind: Kind) -> Self {
        if kind.partizan { Self::sided(position, side) } else { Self(position) }
    }

    #[inline]
    fn sided(position: K, side: Side) -> Self {
        Self(position << 1 | K::from(side as u64))
    }

    /// The node that a table knows by `key`.
    #[inline]
    pub(super) fn with_key(key: K) -> Self {
        Self(key)
    }

    #[inline]
    pub(super) fn key(self) -> K {
        self.0
    }

    /// The position and the side to move.
    #[inline]
    pub(super) fn split(self, kind: Kind) -> (K, Side) {
        match (kind.partizan, self.0.low() % 2) {
            (false, _) => (self.0, Side::Left),
            (true, 0) => (self.0 >> 1, Side::Left),
            (true, _) => (self.0 >> 1, Side::Right),
        }
    }
}

/// How a game's sums are solved.
#[derive(Debug)]
pub(super) enum Sums<K> {
    /// No move to one has been met.
    Unseen,
    /// By the xor of their Grundy values.
    Added,
    /// As single games, since one had no Grundy value.
    Whole(Box<WholeSums<K>>),
}

impl<K: Width> Sums<K> {
    pub(super) fn are_seen(&self) -> bool {
        !matches!(self, Self::Unseen)
    }

    /// The same way, with no keys.
    pub(super) fn emptied<W: Width>(&self) -> Sums<W> {
        match self {
            Self::Unseen => Sums::Unseen,
            Self::Added => Sums::Added,
            Self::Whole(_) => Sums::Whole(Box::default()),
        }
    }
}

/// A game whose keys are [`Node`]s.
pub(super) struct View<'a, K> {
    game: &'a mut dyn Game<K>,
    kind: Kind,
    whole: Option<&'a mut WholeSums<K>>,
    limits: &'a Limits,
}

impl<'a, K: Width> View<'a, K> {
    #[inline]
    pub(super) fn new(game: &'a mut impl Game<K>, sums: &'a mut Sums<K>, limits: &'a Limits) -> Self {
        let whole = if let Sums::Whole(whole) = sums { Some(&mut **whole) } else { None };
        Self { kind: game.kind(), game, whole, limits }
    }

    /// The node of the sum of `parts` with `side` to move. There is none if sums are not yet played whole.
    #[inline]
    pub(super) fn node(&mut self, parts: &[K], side: Side) -> Result<Option<Node<K>>> {
        let position = match (&mut self.whole, parts) {
            (Some(whole), _) => whole.number(self.game, [&[], &[]], parts, self.limits)?,
            (None, &[key]) => key,
            (None, _) => return Ok(None),
        };
        Ok(Some(Node::new(position, side, self.kind)))
    }

    /// It stays out of line so that the commonest games, whose nodes are their keys, pay for none of it.
    #[inline(never)]
    fn expand_node(&mut self, node: Node<K>, moves: &mut Moves<K>) -> Result<()> {
        let (position, side) = node.split(self.kind);
        let mark = moves.mark();
        match &mut self.whole {
            Some(whole) => whole.expand(self.game, position, side, moves, self.limits)?,
            None => self.game.expand(position, side, moves)?,
        }
        if self.kind.partizan {
            moves.keys[mark.keys..].iter_mut().for_each(|key| *key = Node::sided(*key, side.other()).key());
            if moves.records.len() > mark.records {
                put_sides(&moves.records.split_off(mark.records), side, moves);
            }
        }
        Ok(())
    }

    fn position(&self, node: K) -> K {
        Node(node).split(self.kind).0
    }
}

/// Rewrites `records`, the moves of `side`, as moves to nodes.
fn put_sides<K: Width>(records: &[K], side: Side, into: &mut Moves<K>) {
    let after_turn = |position| Node::sided(position, side.other()).key();
    for record in Record::all(records) {
        match record {
            Record::Step(Step::Turn { gain, parts: &[to] }) => {
                into.push_step(Step::Turn { gain, parts: &[after_turn(to)] });
            }
            Record::Step(Step::Again { gain, to }) => {
                into.push_step(Step::Again { gain, to: Node::sided(to, side).key() })
            }
            // An end has no key, and a sum makes the search start over with whole sums.
            Record::Step(step) => into.push_step(step),
            Record::SumRay(a, b, _) => into.push_sum_ray(a, b),
            Record::Ray(Ray { start, step, count }) => {
                let step = (K::from_stride(step) << 1).to_stride();
                into.push_ray(Ray { start: after_turn(start), step, count });
            }
        }
    }
}

impl<K: Width> Game<K> for View<'_, K> {
    #[inline]
    fn expand(&mut self, node: K, _: Side, moves: &mut Moves<K>) -> Result<()> {
        if self.kind.partizan || self.whole.is_some() {
            self.expand_node(Node(node), moves)
        } else {
            self.game.expand(node, Side::Left, moves)
        }
    }

    fn first_moves(&mut self, node: K, _: Side, most: usize, after: &mut Vec<K>) {
        if self.whole.is_none() {
            let ((position, side), first) = (Node(node).split(self.kind), after.len());
            self.game.first_moves(position, side, most, after);
            after[first..].iter_mut().for_each(|key| *key = Node::new(*key, side.other(), self.kind).key());
        }
    }

    fn has_symmetries(&self) -> bool {
        self.whole.is_none() && self.game.has_symmetries()
    }

    fn images(&mut self, node: K, images: &mut Vec<K>) -> Result<()> {
        let ((position, side), first) = (Node(node).split(self.kind), images.len());
        self.game.images(position, images)?;
        images[first..].iter_mut().for_each(|image| *image = Node::new(*image, side, self.kind).key());
        Ok(())
    }

    fn kind(&self) -> Kind {
        self.kind
    }

    fn ending(&self) -> Ending {
        self.game.ending()
    }

    fn keys(&self) -> Keys {
        match self.game.keys() {
            _ if self.whole.is_some() => Keys::Serial,
            Keys::Grid(radices) if self.kind.partizan => Keys::Grid([radices, vec![2]].concat()),
            keys => keys,
        }
    }

    fn result(&mut self, node: K) -> Result<Outcome> {
        if self.whole.is_some() { self.game.result_of_sum() } else { self.game.result(self.position(node)) }
    }

    fn score(&mut self, node: K) -> Result<i64> {
        self.game.score(self.position(node))
    }

    fn describe(&self, node: K) -> Option<String> {
        let Some(whole) = &self.whole else { return self.game.describe(self.position(node)) };
        let parts = whole.parts(self.position(node)).iter().map(|&part| self.game.describe(part));
        Some(format!("Sum({})", parts.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    fn fork(&mut self) -> Option<Box<dyn Game<K> + Send>> {
        let game = if self.whole.is_some() { None } else { self.game.fork() }?;
        Some(if self.kind.partizan { Box::new(Sided { game, limits: self.limits.clone() }) } else { game })
    }

    fn sweeper(&mut self, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        if self.whole.is_some() { None } else { self.game.sweeper(kind) }
    }

    fn turns(&self) -> u64 {
        self.game.turns()
    }

    fn cell_of_refused(&mut self, kind: SweepKind, table: &Dense, node: Key) -> Option<Cell> {
        self.game.cell_of_refused(kind, table, node)
    }

    fn make_room_for(&mut self, kind: SweepKind, node: Key) -> Result<()> {
        self.game.make_room_for(kind, node)
    }

    fn check_sweep(&mut self, kind: SweepKind, table: &Dense) -> Result<()> {
        self.game.check_sweep(kind, table)
    }
}

/// The view of a partizan game for another thread.
struct Sided<K> {
    game: Box<dyn Game<K> + Send>,
    limits: Limits,
}

impl<K: Width> Sided<K> {
    #[inline]
    fn view(&mut self) -> View<'_, K> {
        let kind = Kind { partizan: true, ..Kind::default() };
        View { game: &mut *self.game, kind, whole: None, limits: &self.limits }
    }
}

impl<K: Width> Game<K> for Sided<K> {
    fn expand(&mut self, node: K, side: Side, moves: &mut Moves<K>) -> Result<()> {
        self.view().expand(node, side, moves)
    }

    fn has_symmetries(&self) -> bool {
        self.game.has_symmetries()
    }

    fn images(&mut self, node: K, images: &mut Vec<K>) -> Result<()> {
        self.view().images(node, images)
    }

    fn kind(&self) -> Kind {
        self.game.kind()
    }

    fn ending(&self) -> Ending {
        self.game.ending()
    }

    fn result(&mut self, node: K) -> Result<Outcome> {
        self.view().result(node)
    }

    fn score(&mut self, node: K) -> Result<i64> {
        self.view().score(node)
    }
}
