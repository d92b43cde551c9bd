//! Sorting: by a network in registers, or else by the run time.

use grundy_keys::Sort;

use crate::abi::{Bounds, Kind, Ty};
use crate::emit::{Emitter, Flow, Seq, Val};
use crate::runtime;

/// Up to this many integers are sorted by a network in registers.
const LONGEST_NETWORK: i64 = 12;

/// The comparators of Batcher's merge exchange for `count` items (Knuth, Algorithm 5.2.2M).
fn sorting_network(count: usize) -> Vec<(usize, usize)> {
    let (top, mut pairs) = (count.next_power_of_two() / 2, Vec::new());
    for p in std::iter::successors(Some(top), |p| Some(p / 2)).take_while(|&p| p > 0) {
        let (mut q, mut r, mut distance) = (top, 0, p);
        loop {
            pairs.extend(
                (0..count.saturating_sub(distance)).filter(|i| i & p == r).map(|i| (i, i + distance)),
            );
            if q == p {
                break;
            }
            (distance, q, r) = (q - p, q / 2, p);
        }
    }
    pairs
}

impl Emitter<'_> {
    /// The items of a sequence, in order, as a tuple. They must be of an ordered type.
    pub fn sorted(&mut self, items: &Val) -> Flow<Val> {
        let (item, length) = (self.item_type(items)?, self.length(items)?);
        if let Ty::Maybe(present) = &item
            && present.is_ordered()
        {
            // `None` has no order, so the rules have most likely left it out.
            let opened = self.gather(Kind::Tuple, &|this, visit| {
                this.each(items, &|this, item| {
                    let item = this.require_open(&item, Sort::Int);
                    visit(this, item)
                })
            })?;
            return self.sorted(&opened);
        }
        if !item.is_ordered() {
            return self.sorted_trees(items, &item)?.ok_or_else(|| self.retry_in_host());
        }
        let longest = length.high();
        let (&Ty::Int(bounds), ..=LONGEST_NETWORK) = (&item, longest) else {
            let data = self.allocate(length);
            self.copy_items(items, data, &item, false)?;
            let order = self.constants.describe(item.clone());
            self.asm.call(runtime::sort as *const (), &[order, data, length]);
            return Ok(Val::Seq(Seq { kind: Kind::Tuple, data, length, item }));
        };
        let mut words = match self.row(items) {
            Some(row) => row.iter().filter_map(Val::whole).collect(),
            // The places past the end are filled with the largest value, and so stay at the end.
            None => {
                let seq = self.seq(items)?;
                let padded = |at: i64| {
                    let (word, is_inside) =
                        (self.asm.load(seq.data, at, Bounds::ALL), self.asm.less(at, length));
                    self.asm.select(is_inside, word, bounds.high).assuming(bounds, &mut self.asm)
                };
                (0..longest).map(padded).collect::<Vec<_>>()
            }
        };
        let given: Vec<_> = words.clone();
        for (i, j) in sorting_network(words.len()) {
            (words[i], words[j]) = (self.asm.min(words[i], words[j]), self.asm.max(words[i], words[j]));
        }
        // Two words that were given may be in order only on this path.
        for pair in words
            .windows(2)
            .filter(|pair| pair.iter().any(|word| !given.iter().any(|old| old.is_same(*word))))
        {
            self.asm.note_at_most(pair[0], pair[1]);
        }
        Ok(match length.constant() {
            Some(_) => Val::row(Kind::Tuple, words.into_iter().map(Val::Int).collect()),
            None => Val::Seq(Seq { kind: Kind::Tuple, data: self.stored(&words), length, item }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A network that sorts every row of zeros and ones sorts everything.
    #[test]
    fn the_networks_sort() {
        for count in 0..=LONGEST_NETWORK as usize {
            for bits in 0..1u32 << count {
                let mut row: Vec<u32> = (0..count).map(|at| bits >> at & 1).collect();
                for (i, j) in sorting_network(count) {
                    (row[i], row[j]) = (row[i].min(row[j]), row[i].max(row[j]));
                }
                assert!(row.is_sorted(), "{bits:b} of {count}");
            }
        }
    }
}
