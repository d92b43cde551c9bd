//! The results of functions under `cache` or `lru_cache`, for one piece of code on one thread.

use hashbrown::HashMap;

use super::wide::limbs_at;
use super::words::{item_type, items_at};
use crate::abi::{Context, Data, RECENT_CALLS, RecentCall, Ty};

#[derive(Debug, Default)]
pub struct Caches {
    /// By the function and its one argument, where that is all it takes; and else by those spelled out.
    by_word: HashMap<(u64, u64), usize>,
    by_words: HashMap<Box<[u64]>, usize>,
    key: Vec<u64>,
    results: Data,
    recent: Vec<RecentCall>,
}

impl Caches {
    /// The address of the calls that generated code keeps at hand.
    pub fn recent_calls(&mut self) -> usize {
        if self.recent.is_empty() {
            self.recent = vec![RecentCall::default(); RECENT_CALLS];
        }
        self.recent.as_mut_ptr() as usize
    }

    /// Spells out the call of `function` on the row `arguments`.
    ///
    /// # Safety
    /// `arguments` must be of type `ty`.
    #[inline]
    unsafe fn spell_out(&mut self, function: u64, ty: &Ty, arguments: u64) {
        self.key.clear();
        self.key.push(function);
        // SAFETY: the caller's promise.
        unsafe { flatten(ty, arguments, &mut self.key) };
    }
}

/// Appends words that tell `word` from every other value of `ty`, which has no address but of rows, sequences
/// and what may be `None`.
unsafe fn flatten(ty: &Ty, word: u64, key: &mut Vec<u64>) {
    // SAFETY: the caller's promise, which holds for the parts too.
    unsafe {
        match ty {
            Ty::Row(..) | Ty::Seq(..) => {
                let items = items_at(ty, word);
                key.extend(matches!(ty, Ty::Seq(..)).then_some(items.len() as u64));
                items.iter().enumerate().for_each(|(at, &item)| flatten(item_type(ty, at), item, key));
            }
            Ty::Maybe(present) => {
                key.push(u64::from(word != 0));
                if word != 0 {
                    flatten(present, *(word as *const u64), key);
                }
            }
            _ => key.push(word),
        }
    }
}

/// The word of a copy in `data` of `word`, which is of type `ty`.
unsafe fn copy_out(ty: &Ty, word: u64, data: &mut Data) -> u64 {
    let stored = |words: &[u64], data: &mut Data| {
        let address = data.allocate(words.len());
        // SAFETY: that many words were just allocated there.
        unsafe { address.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        address as u64
    };
    // SAFETY: the caller's promise, which holds for the parts too.
    unsafe {
        match ty {
            Ty::Wide => {
                let limbs = limbs_at(word as *const u64);
                stored(&[&[limbs.len() as u64], limbs].concat(), data)
            }
            Ty::Maybe(present) if word != 0 => {
                stored(&[copy_out(present, *(word as *const u64), data)], data)
            }
            Ty::Row(..) | Ty::Seq(..) => {
                let items = items_at(ty, word).iter().enumerate();
                let items: Vec<u64> =
                    items.map(|(at, &item)| copy_out(item_type(ty, at), item, data)).collect();
                let address = stored(&items, data);
                if matches!(ty, Ty::Row(..)) { address } else { stored(&[address, items.len() as u64], data) }
            }
            _ => word,
        }
    }
}

/// The address of the word that `function` has given for the row `arguments` of type `ty`, or 0.
pub unsafe extern "C" fn recall(context: &mut Context, function: u64, ty: &Ty, arguments: u64) -> usize {
    // SAFETY: the machine set the address of this code's caches, and the code made a row of that type.
    let caches = unsafe {
        let caches = &mut *(context.caches as *mut Caches);
        caches.spell_out(function, ty, arguments);
        caches
    };
    let found = match caches.key[..] {
        [function, word] => caches.by_word.get(&(function, word)),
        ref words => caches.by_words.get(words),
    };
    found.copied().unwrap_or(0)
}

/// Keeps a copy of `result`, which is of `result_type`, for [`recall`] to find, and gives what that will.
pub unsafe extern "C" fn remember(
    context: &mut Context,
    function: u64,
    ty: &Ty,
    arguments: u64,
    result_type: &Ty,
    result: u64,
) -> usize {
    // SAFETY: as for `recall`; and a word was just allocated.
    let (caches, address) = unsafe {
        let caches = &mut *(context.caches as *mut Caches);
        caches.spell_out(function, ty, arguments);
        let address = caches.results.allocate(1);
        address.write(copy_out(result_type, result, &mut caches.results));
        (caches, address as usize)
    };
    match caches.key[..] {
        [function, word] => caches.by_word.insert((function, word), address),
        ref words => caches.by_words.insert(words.into(), address),
    };
    address
}
