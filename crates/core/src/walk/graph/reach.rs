//! The positions that a root reaches, where those are much of the game's keys, which then serve as their vertices.
//!
//! They are found a round of play at a time, on every thread. No move is kept, but all can be listed again.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::batch::Batch;
use super::{ENDS, Edge, IsLeaf, MOST_THREADS, Vertex, members};
use crate::table::Array;
use crate::walk::note_stop;
use crate::{Game, Keys, Limits, Result, Width, threads};

/// A fork takes so many words of a round at a time. A round of fewer than so many is left to the game itself.
const SHARE: usize = 128;
const WORTH_SHARING: usize = 8 * SHARE;

/// Some vertices: the index of a word in a set of them, and its bits.
type Word = (usize, u64);

/// Whether no move was to a sum.
type IsPlain = bool;

/// How moves are listed, and what is done with each batch of them. Each thread has a `T` of its own for that.
pub(crate) struct Listing<'a, K, T> {
    pub(crate) is_leaf: IsLeaf<'a, K>,
    pub(crate) limits: &'a Limits,
    pub(crate) take: &'a (dyn Fn(&mut T, &Batch<K>) + Sync),
}

pub(crate) struct Reach<K, T> {
    /// A bit for each vertex.
    pub(super) met: Vec<u64>,
    hands: Vec<Hand<K, T>>,
}

/// One thread's part.
struct Hand<K, T> {
    tally: T,
    batch: Batch<K>,
    /// The vertices whose moves it lists, and whether a fork has done that this time.
    own: Array<u64>,
    has_listed: bool,
    /// Those that it has been first to find in this round, and the words that they are in.
    found: Array<u64>,
    touched: Vec<usize>,
    /// Those that a fork could not expand.
    refused: Vec<Word>,
}

/// Whose game a hand expands positions with.
enum Player<'g, K> {
    Leader(&'g mut dyn Game<K>),
    /// It leaves what it cannot do to the leader.
    Fork(Box<dyn Game<K> + Send>),
}

/// Every vertex of a game with these `keys` is below this.
pub(super) fn bound(keys: &Keys) -> usize {
    (ENDS + keys.bound() as usize).next_multiple_of(64)
}

/// The position of a vertex, unless it is an [`end`](super::end).
#[inline]
pub(crate) fn key_of<K: Width>(vertex: Vertex) -> Option<K> {
    u64::from(vertex).checked_sub(ENDS as u64).map(K::from)
}

impl<K: Width, T: Send> Reach<K, T> {
    /// Lists the moves from all that `root` reaches, unless it reaches a sum.
    pub(crate) fn find(
        game: &mut dyn Game<K>,
        root: K,
        new_tally: impl Fn() -> Result<T>,
        listing: &Listing<K, T>,
    ) -> Result<Option<Self>> {
        let (words, limits) = (bound(&game.keys()) / 64, listing.limits);
        let hands = (0..limits.threads().min(MOST_THREADS)).map(|_| Hand::new(new_tally()?, words, limits));
        let mut reach = Self { met: vec![0; words], hands: hands.collect::<Result<_>>()? };
        let root = ENDS + root.index() as usize;
        let mut round = vec![(root / 64, 1 << (root % 64))];
        reach.met[0] = (1 << ENDS) - 1;
        reach.met[root / 64] |= round[0].1;
        while !round.is_empty() {
            if !reach.play_round(game, &round, listing)? {
                return Ok(None);
            }
            round = reach.next_round();
        }
        Ok(Some(reach))
    }

    fn play_round(
        &mut self,
        game: &mut dyn Game<K>,
        round: &[Word],
        listing: &Listing<K, T>,
    ) -> Result<IsPlain> {
        let (Self { met, hands }, taken) = (self, AtomicUsize::new(0));
        let explore = |hand: &mut Hand<K, T>, player: &mut Player<K>| {
            let shares = std::iter::from_fn(|| round.chunks(SHARE).nth(taken.fetch_add(1, Relaxed)));
            hand.explore(player, shares.flatten().copied(), met, listing)
        };
        if round.len() >= WORTH_SHARING {
            with_forks(game, hands, explore)?;
        }
        let mut is_plain = explore(&mut hands[0], &mut Player::Leader(game))?;
        for hand in hands.iter_mut().filter(|hand| !hand.refused.is_empty()) {
            let refused = std::mem::take(&mut hand.refused);
            is_plain &= hand.explore(&mut Player::Leader(game), refused.into_iter(), met, listing)?;
        }
        Ok(is_plain)
    }

    /// The vertices that the last round has been first to meet.
    fn next_round(&mut self) -> Vec<Word> {
        let mut round = Vec::new();
        for hand in &mut self.hands {
            for word in hand.touched.drain(..) {
                let new = std::mem::take(&mut hand.found[word]) & !self.met[word];
                self.met[word] |= new;
                round.extend((new != 0).then_some((word, new)));
            }
        }
        // Neighbours have their moves near each other in memory too.
        round.sort_unstable_by_key(|&(word, _)| word);
        round
    }

    /// Lists the moves again. Each tally gets those of the same positions as before.
    pub(crate) fn list_again(&mut self, game: &mut dyn Game<K>, listing: &Listing<K, T>) -> Result<()> {
        let list_own = |hand: &mut Hand<K, T>, player: &mut Player<K>| {
            let own = std::mem::replace(&mut hand.own, Array::zeroed(0, listing.limits)?);
            let listed = hand.list(player, own.iter().copied().enumerate(), listing, |_| {});
            (hand.own, hand.has_listed) = (own, true);
            listed
        };
        self.hands.iter_mut().for_each(|hand| hand.has_listed = false);
        with_forks(game, &mut self.hands, list_own)?;
        for hand in &mut self.hands {
            if !hand.has_listed {
                list_own(hand, &mut Player::Leader(game))?;
            }
            let refused = std::mem::take(&mut hand.refused);
            hand.list(&mut Player::Leader(game), refused.into_iter(), listing, |_| {})?;
        }
        Ok(())
    }

    pub(crate) fn tallies(&mut self) -> impl Iterator<Item = &mut T> {
        self.hands.iter_mut().map(|hand| &mut hand.tally)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = K> {
        self.met.iter().enumerate().flat_map(|(word, &bits)| members(word, bits)).filter_map(key_of)
    }

    /// The set of vertices, and the first thread's tally.
    pub(super) fn into_parts(mut self) -> (Vec<u64>, T) {
        (self.met, self.hands.swap_remove(0).tally)
    }
}

/// Has each hand `work` with a fork of the game, at the same time, if there are forks and threads for that.
fn with_forks<K: Width, T: Send>(
    game: &mut dyn Game<K>,
    hands: &mut [Hand<K, T>],
    work: impl Fn(&mut Hand<K, T>, &mut Player<K>) -> Result<IsPlain> + Sync,
) -> Result<()> {
    let (forks, work) = (Vec::from_iter(hands.iter().map_while(|_| game.fork())), &work);
    let mut jobs =
        hands.iter_mut().zip(forks).map(|(hand, fork)| move || work(hand, &mut Player::Fork(fork)));
    let own = jobs.next();
    let (own, others) = threads::with_helpers(jobs, || own.map(|job| job()));
    own.into_iter().chain(others).try_for_each(|done| done.map(drop))
}

impl<K: Width, T> Hand<K, T> {
    fn new(tally: T, words: usize, limits: &Limits) -> Result<Self> {
        Ok(Self {
            tally,
            batch: Batch::default(),
            own: Array::zeroed(words, limits)?,
            has_listed: false,
            found: Array::zeroed(words, limits)?,
            touched: Vec::new(),
            refused: Vec::new(),
        })
    }

    /// Lists the moves from `words`, and notes where they lead, unless that has been `met`.
    fn explore(
        &mut self,
        player: &mut Player<K>,
        words: impl Iterator<Item = Word>,
        met: &[u64],
        listing: &Listing<K, T>,
    ) -> Result<IsPlain> {
        self.list(player, words, listing, |hand| {
            let Batch { parents, edges, .. } = &hand.batch;
            for &edge in edges {
                let vertex = Edge(edge).vertex() as usize;
                let (word, bit) = (vertex / 64, 1 << (vertex % 64));
                let new = bit & !met[word];
                if (new != 0) & (hand.found[word] == 0) {
                    hand.touched.push(word);
                }
                hand.found[word] |= new;
            }
            parents.iter().for_each(|&parent| hand.own[parent as usize / 64] |= 1 << (parent % 64));
            listing.limits.advance(parents.len() as u64);
        })
    }

    /// Expands the vertices of `words`, and hands itself to `note` with each batch of them.
    #[inline]
    fn list(
        &mut self,
        player: &mut Player<K>,
        words: impl Iterator<Item = Word>,
        &Listing { is_leaf, limits, take }: &Listing<K, T>,
        note: impl Fn(&mut Self),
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
            take(&mut hand.tally, &hand.batch);
            note(hand);
            hand.batch.clear();
            limits.check()
        };
        for (word, bits) in words {
            for vertex in members(word, bits) {
                let key = key_of(vertex).expect("no end is expanded");
                let error = match self.batch.add(game, (vertex, key), is_leaf, limits) {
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
                note_stop(&error, game, key, None, limits);
                return Err(error);
            }
        }
        flush(self)?;
        Ok(true)
    }
}
