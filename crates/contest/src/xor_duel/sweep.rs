//! The result of every subset, one bit each, in a time that depends on the count alone.
//!
//! A subset's number is split in three:
//!
//! ```text
//! | block | vector in the block: 14 bits | lane in the vector: 8 bits |
//! ```
//!
//! Blocks are filled in layers, by how many values their number holds. A layer reads only the one
//! before it, so its blocks go to different threads and older layers are used again.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};
use grundy_core::{Limits, Stop, threads};

use crate::bits::members;

const LANE_BITS: usize = 8;
const VECTOR_BITS: usize = 14;
/// Each further value doubles the time and the memory, which are seconds and gigabytes here.
const MOST_VALUES: usize = 38;

/// One bit for each subset of the first eight values.
type Lanes = [u64; 4];

fn lanes_where(holds: impl Fn(usize) -> bool) -> Lanes {
    std::array::from_fn(|word| (0..64).fold(0, |bits, bit| bits | u64::from(holds(word * 64 + bit)) << bit))
}

fn zip(a: Lanes, b: Lanes, join: impl Fn(u64, u64) -> u64) -> Lanes {
    std::array::from_fn(|word| join(a[word], b[word]))
}

/// Whether a sweep of `n` values is within reach.
pub fn fits(n: usize, limits: &Limits) -> bool {
    // Two layers of more than a few blocks hold about half of them.
    n <= MOST_VALUES && limits.reserve((1 << n) / 8 * 2 / 3).is_ok()
}

/// For each value, whether the player to move wins with all the others.
pub fn wins_without_each(values: &[u64], limits: &Limits) -> Result<Vec<bool>, Stop> {
    // Zeros never go, so they pad a short list harmlessly.
    let mut padded = values.to_vec();
    padded.resize(values.len().max(LANE_BITS), 0);
    let sweep = Sweep::new(&padded);
    let block_bits = padded.len() - LANE_BITS - sweep.vector_bits;

    let mut blocks = vec![Vec::new(); 1 << block_bits];
    let mut spare = Vec::new();
    let layer = |size| (0..1usize << block_bits).filter(move |block| block.count_ones() as usize == size);
    for size in 0..=block_bits {
        if let Some(stale) = size.checked_sub(2) {
            spare.extend(layer(stale).map(|block| std::mem::take(&mut blocks[block])));
        }
        let mut jobs: Vec<_> = layer(size).map(|block| (block, spare.pop().unwrap_or_default())).collect();
        threads::for_each(jobs.iter_mut(), limits, |(block, wins)| {
            dispatch!(Level::new(), simd => sweep.fill(simd, *block, &blocks, wins));
            limits.advance((wins.len() as u64) << LANE_BITS);
        })?;
        jobs.into_iter().for_each(|(block, wins)| blocks[block] = wins);
    }

    let wins = |subset: u64| {
        let vector = (subset >> LANE_BITS) as usize;
        let lanes = blocks[vector >> sweep.vector_bits][vector % (1 << sweep.vector_bits)];
        lanes[subset as usize / 64 % 4] >> (subset % 64) & 1 == 1
    };
    Ok((0..values.len()).map(|i| wins(((1 << padded.len()) - 1) ^ 1 << i)).collect())
}

/// A value, or an xor of values, against the span of the first eight.
///
/// That span has a reduced echelon basis. The top bit of any xor is then its highest pivot bit or the
/// top bit of its residue, whichever is higher, and the residue is the same in every lane.
#[derive(Clone, Copy, Default)]
struct Split {
    /// Its bits at the pivots, highest pivot first.
    pivots: u8,
    /// What is left when those basis vectors are taken out.
    residue: u64,
}

impl std::ops::BitXor for Split {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { pivots: self.pivots ^ other.pivots, residue: self.residue ^ other.residue }
    }
}

/// The basis of the span of `values` in which only one vector has each top bit, in descending order.
fn reduced_basis(values: &[u64]) -> Vec<u64> {
    let mut basis: Vec<u64> = Vec::new();
    for &x in values {
        let rest = basis.iter().fold(x, |rest, b| rest.min(rest ^ b));
        if rest != 0 {
            basis.iter_mut().for_each(|b| *b = (*b).min(*b ^ rest));
            basis.push(rest);
        }
    }
    basis.sort_unstable_by(|a, b| b.cmp(a));
    basis
}

struct Sweep {
    vector_bits: usize,
    splits: Vec<Split>,
    /// The lanes that hold each of the first eight values.
    holding: [Lanes; LANE_BITS],
    /// By a vector's pivot bits, then by value: the lanes whose highest pivot the value has.
    by_pivot: Vec<Lanes>,
    /// By a vector's pivot bits, then by j: the lanes that have one of the j highest pivots.
    pivoted: Vec<[Lanes; LANE_BITS + 1]>,
    /// By the length of a residue in bits: how many pivots are above it.
    pivots_above: [usize; 65],
    /// By the length of a residue, then by value: all ones if the value has the residue's top bit.
    by_residue: Vec<u64>,
}

impl Sweep {
    fn new(values: &[u64]) -> Self {
        let basis = reduced_basis(&values[..LANE_BITS]);
        let split = |&x: &u64| {
            let used = basis.iter().zip(0..).filter(|(b, _)| x >> b.ilog2() & 1 == 1);
            used.fold(Split { pivots: 0, residue: x }, |x, (&b, j)| x ^ Split { pivots: 1 << j, residue: b })
        };
        let splits: Vec<Split> = values.iter().map(split).collect();
        let holding: [Lanes; LANE_BITS] = std::array::from_fn(|i| lanes_where(|lane| lane >> i & 1 == 1));
        let with_pivot: [Lanes; LANE_BITS] = std::array::from_fn(|j| {
            let having = (0..LANE_BITS).filter(|&i| splits[i].pivots >> j & 1 == 1);
            having.fold([0; 4], |lanes, i| zip(lanes, holding[i], |a, b| a ^ b))
        });

        let mut by_pivot = Vec::with_capacity(values.len() << basis.len());
        let mut pivoted = vec![[[0; 4]; LANE_BITS + 1]; 1 << basis.len()];
        for (pivots, pivoted) in pivoted.iter_mut().enumerate() {
            for (j, &lanes) in with_pivot.iter().enumerate() {
                let flip = if pivots >> j & 1 == 1 { u64::MAX } else { 0 };
                pivoted[j + 1] = zip(pivoted[j], lanes, |above, here| above | (here ^ flip));
            }
            let topped_by = |j: usize| zip(pivoted[j + 1], pivoted[j], |a, b| a ^ b);
            by_pivot.extend(
                splits.iter().map(|x| {
                    members(x.pivots).fold([0; 4], |lanes, j| zip(lanes, topped_by(j), |a, b| a | b))
                }),
            );
        }
        let has_top =
            |x: u64, length: u32| if length > 0 && x >> (length - 1) & 1 == 1 { u64::MAX } else { 0 };
        Self {
            vector_bits: (values.len() - LANE_BITS).min(VECTOR_BITS),
            splits,
            holding,
            by_pivot,
            pivoted,
            pivots_above: std::array::from_fn(|length| {
                basis.partition_point(|b| b.ilog2() as usize >= length)
            }),
            by_residue: (0..=64).flat_map(|length| values.iter().map(move |&x| has_top(x, length))).collect(),
        }
    }

    /// Fills `wins` with the results of `block`, given those of the blocks with one value fewer.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, block: usize, blocks: &[Vec<Lanes>], wins: &mut Vec<Lanes>) {
        let n = self.splits.len();
        let first_of_block = LANE_BITS + self.vector_bits;
        let parents: Vec<_> =
            members(block).map(|i| (first_of_block + i, &blocks[block ^ 1 << i][..])).collect();
        let mut total = parents.iter().fold(Split::default(), |total, &(i, _)| total ^ self.splits[i]);
        // Counting up flips the lowest bits, as far as the lowest zero.
        let flips: Vec<Split> = (LANE_BITS..=first_of_block)
            .map(|last| self.splits[LANE_BITS..n.min(last + 1)].iter().fold(Split::default(), |a, &b| a ^ b))
            .collect();

        wins.clear();
        wins.reserve_exact(1 << self.vector_bits);
        for vector in 0..1usize << self.vector_bits {
            let pivots = usize::from(total.pivots);
            let length = 64 - total.residue.leading_zeros() as usize;
            let legal = Legal {
                pivoted: u64x4::load_array(simd, self.pivoted[pivots][self.pivots_above[length]]),
                by_pivot: &self.by_pivot[pivots * n..][..n],
                by_residue: &self.by_residue[length * n..][..n],
            };
            let mut won = u64x4::splat(simd, 0);
            for &(i, parent) in &parents {
                won |= legal.lanes(i) & !u64x4::load_array(simd, parent[vector]);
            }
            for i in members(vector) {
                won |= legal.lanes(LANE_BITS + i) & !u64x4::load_array(simd, wins[vector ^ 1 << i]);
            }
            wins.push(self.settle(won, &legal).to_array());
            total = total ^ flips[vector.trailing_ones() as usize];
        }
    }

    /// Adds the wins by removing one of the first eight values, which lead to other lanes.
    #[inline(always)]
    fn settle<S: Simd>(&self, outside: u64x4<S>, legal: &Legal<S>) -> u64x4<S> {
        let mut moves = [outside; LANE_BITS];
        for (i, lanes) in moves.iter_mut().enumerate() {
            *lanes = legal.lanes(i) & u64x4::load_array(outside.simd, self.holding[i]);
        }
        // After round r, the lanes of up to r values are right.
        let mut won = outside;
        for _ in 0..LANE_BITS {
            let lost = !won;
            let near =
                (lost << 1 & moves[0] | lost << 2 & moves[1]) | (lost << 4 & moves[2] | lost << 8 & moves[3]);
            let far = (lost << 16 & moves[4] | lost << 32 & moves[5])
                | (lost.slide_within_blocks::<1>(lost) & moves[6] | lost.slide::<2>(lost) & moves[7]);
            won = outside | near | far;
        }
        won
    }
}

/// Which values may go, in each lane of one vector.
struct Legal<'a, S: Simd> {
    /// The lanes whose top bit is a pivot.
    pivoted: u64x4<S>,
    by_pivot: &'a [Lanes],
    by_residue: &'a [u64],
}

impl<S: Simd> Legal<'_, S> {
    #[inline(always)]
    fn lanes(&self, value: usize) -> u64x4<S> {
        let by_pivot = u64x4::load_array(self.pivoted.simd, self.by_pivot[value]);
        (by_pivot & self.pivoted) | (!self.pivoted & self.by_residue[value])
    }
}
