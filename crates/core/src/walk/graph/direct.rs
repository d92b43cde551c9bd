//! A graph that has much of the game's keys, which then serve as its vertices.
//!
//! Its moves are listed twice, on every thread, and are never kept the right way round. The first time finds the
//! positions, a round of play at a time, and counts the moves into each. The second puts those moves in their places.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::batch::Batch;
use super::predecessors::{Predecessors, Shelves, Sorter};
use super::{ENDS, Edge, Graph, IsLeaf, MOST_EDGES, MOST_THREADS, Vertex, Vertices, members, too_large};
use crate::table::Array;
use crate::walk::note_stop;
use crate::{Dense, Game, Keys, Limits, Result, Width, threads};

/// A graph with one in this many of the game's keys is likely to have most of them.
const CROWD: u64 = 128;
/// A smaller one is done too soon to start again.
const LEAST_CROWD: usize = 128;
/// More keys than this could not all be vertices.
const MOST_KEYS: u128 = 1 << 29;
/// What the arrays of an analysis may take for each key, besides the moves.
const BYTES_EACH: u64 = 12;
/// A fork takes so many words of a round at a time. A round of fewer than so many is left to the game itself.
const SHARE: usize = 128;
const WORTH_SHARING: usize = 8 * SHARE;

/// The positions from which a graph of these keys had better be direct, if it can be.
pub(super) fn crowd(keys: &Keys) -> Option<usize> {
    (*keys != Keys::Serial && keys.bound() < MOST_KEYS)
        .then(|| LEAST_CROWD.max((keys.bound() as u64 / CROWD) as usize))
}

pub(super) fn fits(keys: &Keys, limits: &Limits) -> bool {
    limits.reserve(BYTES_EACH * keys.bound() as u64).is_ok()
}

/// Some vertices: the index of a word in a set of them, and its bits.
type Word = (usize, u64);

/// One thread's part.
struct Hand<'a, K> {
    is_leaf: IsLeaf<'a, K>,
    limits: &'a Limits,
    batch: Batch<K>,
    sorter: Sorter,
    /// The vertices whose moves it has counted, and is yet to file.
    counted: Array<u64>,
    /// Those that it has been first to find in this round, and the words that they are in.
    found: Array<u64>,
    touched: Vec<usize>,
    /// Those that a fork could not expand.
    refused: Vec<Word>,
    moves: u64,
    widest: u32,
}

/// Whose game a hand expands positions with.
enum Player<'g, K> {
    Leader(&'g mut dyn Game<K>),
    /// It leaves what it cannot do to the leader.
    Fork(Box<dyn Game<K> + Send>),
}

/// Whether no move was to a sum.
type IsPlain = bool;

/// As [`Graph::explore`], in a game whose positions have about `degree` moves.
pub(super) fn explore<K: Width>(
    game: &mut dyn Game<K>,
    root: K,
    is_leaf: IsLeaf<K>,
    degree: usize,
    limits: &Limits,
) -> Result<Option<Graph<K>>> {
    let bound = (ENDS + game.keys().bound() as usize).next_multiple_of(64);
    let hands = (0..limits.threads().min(MOST_THREADS)).map(|_| Hand::new(bound, degree, is_leaf, limits));
    let mut hands: Vec<Hand<K>> = hands.collect::<Result<_>>()?;
    let Some(met) = find(game, root, &mut hands, bound)? else { return Ok(None) };

    let widest = hands.iter().map(|hand| hand.widest).max().unwrap_or(0);
    let degrees = Dense::for_counts(bound as u64, widest.into(), limits)?;
    let shelves =
        Predecessors::shelves(&mut Vec::from_iter(hands.iter_mut().map(|hand| &mut hand.sorter)), limits)?;
    let file = |hand: &mut Hand<K>, player: &mut Player<K>| hand.file(player, &shelves, &degrees);
    with_forks(game, &mut hands, file)?;
    for hand in &mut hands {
        file(hand, &mut Player::Leader(game))?;
    }
    let predecessors = Predecessors::new(hands.swap_remove(0).sorter, shelves);
    Ok(Some(Graph { vertices: Vertices::Direct(met), predecessors, degrees }))
}

/// The set of vertices that `root` reaches, unless it reaches a sum. The hands count their moves.
fn find<K: Width>(
    game: &mut dyn Game<K>,
    root: K,
    hands: &mut [Hand<K>],
    bound: usize,
) -> Result<Option<Vec<u64>>> {
    let (mut met, root) = (vec![0; bound / 64], ENDS + root.index() as usize);
    let mut round = vec![(root / 64, 1 << (root % 64))];
    met[0] = (1 << ENDS) - 1;
    met[root / 64] |= round[0].1;
    while !round.is_empty() {
        let taken = AtomicUsize::new(0);
        let count = |hand: &mut Hand<K>, player: &mut Player<K>| {
            let shares = std::iter::from_fn(|| round.chunks(SHARE).nth(taken.fetch_add(1, Relaxed)));
            hand.count(player, shares.flatten().copied(), &met)
        };
        if round.len() >= WORTH_SHARING {
            with_forks(game, hands, count)?;
        }
        let mut is_plain = count(&mut hands[0], &mut Player::Leader(game))?;
        for hand in hands.iter_mut().filter(|hand| !hand.refused.is_empty()) {
            let refused = std::mem::take(&mut hand.refused);
            is_plain &= hand.count(&mut Player::Leader(game), refused.into_iter(), &met)?;
        }
        if !is_plain {
            return Ok(None);
        }
        if hands.iter().map(|hand| hand.moves).sum::<u64>() >= MOST_EDGES {
            return Err(too_large().into());
        }
        round.clear();
        for hand in hands.iter_mut() {
            for word in hand.touched.drain(..) {
                let new = std::mem::take(&mut hand.found[word]) & !met[word];
                met[word] |= new;
                round.extend((new != 0).then_some((word, new)));
            }
        }
        // Neighbours have their moves near each other in memory too.
        round.sort_unstable_by_key(|&(word, _)| word);
    }
    Ok(Some(met))
}

/// Has each hand `work` with a fork of the game, at the same time, if there are forks and threads for that.
fn with_forks<'a, K: Width>(
    game: &mut dyn Game<K>,
    hands: &mut [Hand<'a, K>],
    work: impl Fn(&mut Hand<'a, K>, &mut Player<K>) -> Result<IsPlain> + Sync,
) -> Result<()> {
    let (forks, work) = (Vec::from_iter(hands.iter().map_while(|_| game.fork())), &work);
    let mut jobs =
        hands.iter_mut().zip(forks).map(|(hand, fork)| move || work(hand, &mut Player::Fork(fork)));
    let own = jobs.next();
    let (own, others) = threads::with_helpers(jobs, || own.map(|job| job()));
    own.into_iter().chain(others).try_for_each(|done| done.map(drop))
}

impl<'a, K: Width> Hand<'a, K> {
    fn new(bound: usize, degree: usize, is_leaf: IsLeaf<'a, K>, limits: &'a Limits) -> Result<Self> {
        Ok(Self {
            is_leaf,
            limits,
            batch: Batch::default(),
            sorter: Sorter::new(bound, degree, limits)?,
            counted: Array::zeroed(bound / 64, limits)?,
            found: Array::zeroed(bound / 64, limits)?,
            touched: Vec::new(),
            refused: Vec::new(),
            moves: 0,
            widest: 0,
        })
    }

    /// Counts the moves from `words`, and notes where they lead, unless that has been `met`.
    fn count(
        &mut self,
        player: &mut Player<K>,
        words: impl Iterator<Item = Word>,
        met: &[u64],
    ) -> Result<IsPlain> {
        self.in_batches(player, words, |hand| {
            let Batch { parents, degrees, edges, .. } = &hand.batch;
            hand.sorter.count(edges);
            for &edge in edges {
                let vertex = Edge(edge).vertex() as usize;
                let (word, bit) = (vertex / 64, 1 << (vertex % 64));
                let new = bit & !met[word];
                if (new != 0) & (hand.found[word] == 0) {
                    hand.touched.push(word);
                }
                hand.found[word] |= new;
            }
            parents.iter().for_each(|&parent| hand.counted[parent as usize / 64] |= 1 << (parent % 64));
            hand.moves += edges.len() as u64;
            hand.widest = degrees.iter().copied().fold(hand.widest, u32::max);
            hand.limits.advance(parents.len() as u64);
        })
    }

    /// Files the moves that it has counted, but for those that a fork refuses, which stay to be filed.
    fn file(&mut self, player: &mut Player<K>, shelves: &Shelves, degrees: &Dense) -> Result<IsPlain> {
        let mut counted = std::mem::replace(&mut self.counted, Array::zeroed(0, self.limits)?);
        let words = counted.iter_mut().map(std::mem::take).enumerate();
        let filed = self.in_batches(player, words, |Hand { batch, sorter, .. }| {
            sorter.file(batch.parents.iter().copied(), &batch.degrees, &batch.edges, shelves, degrees);
        });
        self.refused.drain(..).for_each(|(word, bits)| counted[word] |= bits);
        self.counted = counted;
        filed
    }

    /// Expands the vertices of `words`, and hands itself to `take` with each batch of them.
    #[inline]
    fn in_batches(
        &mut self,
        player: &mut Player<K>,
        words: impl Iterator<Item = Word>,
        take: impl Fn(&mut Self),
    ) -> Result<IsPlain> {
        let (game, is_leader): (&mut dyn Game<K>, _) = match player {
            Player::Leader(game) => (*game, true),
            Player::Fork(fork) => (&mut **fork, false),
        };
        let flush = |hand: &mut Self| {
            let Ok(()) = hand.batch.number(|keys, vertices| {
                vertices.extend(keys.iter().map(|key| (ENDS as u64 + key.index()) as Vertex));
                Ok::<_, Infallible>(())
            });
            take(hand);
            hand.batch.clear();
            hand.limits.check()
        };
        for (word, bits) in words {
            for vertex in members(word, bits) {
                let key = K::from(u64::from(vertex) - ENDS as u64);
                let error = match self.batch.add(game, (vertex, key), self.is_leaf, self.limits) {
                    Ok(true) if !self.batch.is_full() => continue,
                    Ok(true) => match flush(self) {
                        Ok(()) => continue,
                        Err(stop) => stop.into(),
                    },
                    _ if !is_leader => {
                        self.batch.take_back();
                        self.refused.push((word, 1 << (vertex % 64)));
                        continue;
                    }
                    Ok(false) => return Ok(false),
                    Err(error) => error,
                };
                note_stop(&error, game, key, None, self.limits);
                return Err(error);
            }
        }
        flush(self)?;
        Ok(true)
    }
}
