//! Who owns each list and set, and how long the memory of each turn of a loop must last.
//!
//! Sites whose lists can meet in one variable or container form a class, and a class has one [`Owner`] for the
//! whole of the code. It is the interpreter if any operation that is left to the interpreter might keep or change
//! one of its lists: only an operation that is known just to read ([`Access`](super::Access)) may be shown a
//! stand-in. Otherwise it is the code, in cells if anything changes them, and else as plain values. A turn of a
//! loop gives its memory back only if no variable carries an address to the next turn, and every container that
//! it stores an address in is the very one that it made. A container that came by a merge or a load is taken to
//! be as old as the position.

use hashbrown::HashMap;

use crate::abi::Site;

/// What the lists or sets of a site are, in generated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Nothing changes or keeps them, so they are as plain as tuples.
    Nobody,
    /// The code changes them, in its arena.
    Code,
    /// They are the interpreter's objects from the start.
    Interpreter,
    /// They may be copies of the interpreter's objects, and so can only be read.
    Original,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Class {
    has_copies: bool,
    is_given: bool,
    is_changed: bool,
    is_resized: bool,
}

/// When something was made, by the number of loops that the pass had entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Birth(usize);

impl Birth {
    const NEVER: Self = Self(usize::MAX);
}

/// A loop whose turn is being generated.
#[derive(Debug)]
pub struct Region {
    began: Birth,
    outer_keeper: Birth,
}

#[derive(Debug)]
pub struct Ownership {
    classes: HashMap<Site, Class>,
    united_into: HashMap<Site, Site>,
    now: Birth,
    position: Birth,
    /// The oldest container that has been given an address in the innermost region.
    oldest_keeper: Birth,
}

impl Default for Ownership {
    fn default() -> Self {
        Self {
            classes: [(Site::CONSTANT, Class { has_copies: true, ..Class::default() })].into(),
            united_into: HashMap::new(),
            now: Birth::default(),
            position: Birth::default(),
            oldest_keeper: Birth::NEVER,
        }
    }
}

impl Ownership {
    /// The site that stands for the class of `site`.
    pub fn root(&self, mut site: Site) -> Site {
        while let Some(&next) = self.united_into.get(&site) {
            site = next;
        }
        site
    }

    fn class(&self, site: Site) -> Class {
        self.classes.get(&self.root(site)).copied().unwrap_or_default()
    }

    /// Changes the class of `site`, and says whether that was news.
    fn update(&mut self, site: Site, change: impl FnOnce(&mut Class)) -> bool {
        let class = self.classes.entry(self.root(site)).or_default();
        let before = *class;
        change(class);
        *class != before
    }

    pub fn owner(&self, site: Site) -> Owner {
        match self.class(site) {
            Class { has_copies: true, .. } => Owner::Original,
            Class { is_given: true, .. } => Owner::Interpreter,
            Class { is_changed: true, .. } => Owner::Code,
            _ => Owner::Nobody,
        }
    }

    pub fn is_resized(&self, site: Site) -> bool {
        self.class(site).is_resized
    }

    /// Joins two classes under the root of `kept`. Says whether code that was made for them apart is void.
    pub fn unite(&mut self, kept: Site, gone: Site) -> bool {
        let (kept, gone) = (self.root(kept), self.root(gone));
        if kept == gone {
            return false;
        }
        let other = self.classes.remove(&gone).unwrap_or_default();
        self.united_into.insert(gone, kept);
        self.update(kept, |class| {
            class.has_copies |= other.has_copies;
            class.is_given |= other.is_given;
            class.is_changed |= other.is_changed;
            class.is_resized |= other.is_resized;
        });
        // The sites of plain values do not show in the code.
        let class = self.class(kept);
        class.is_changed || class.is_given
    }

    /// Notes that the code changes a list of `site`, and says whether that was news.
    pub fn note_change(&mut self, site: Site, resizes: bool) -> bool {
        self.update(site, |class| {
            class.is_changed = true;
            class.is_resized |= resizes;
        })
    }

    /// Leaves the lists of `site` to the interpreter, and says whether that was news.
    pub fn give_away(&mut self, site: Site) -> bool {
        self.update(site, |class| class.is_given = true)
    }

    /// The birth of what is made here.
    pub fn now(&self) -> Birth {
        self.now
    }

    /// Notes that a position begins here, and can reach nothing that was made before.
    pub fn begin_position(&mut self) {
        self.position = self.now;
    }

    /// Notes that an address is stored in a container, whose birth is known only if it is the very one made then.
    pub fn note_keeper(&mut self, birth: Option<Birth>) {
        self.oldest_keeper = self.oldest_keeper.min(birth.unwrap_or(self.position));
    }

    pub fn enter_loop(&mut self) -> Region {
        self.now.0 += 1;
        Region { began: self.now, outer_keeper: std::mem::replace(&mut self.oldest_keeper, Birth::NEVER) }
    }

    /// Says whether no container that is older than a turn was given an address in it.
    pub fn leave_loop(&mut self, region: Region) -> bool {
        let is_closed = self.oldest_keeper >= region.began;
        self.oldest_keeper = self.oldest_keeper.min(region.outer_keeper);
        is_closed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sites_that_meet_share_their_owner() {
        let (mut ownership, [a, b, c]) = (Ownership::default(), [0, 1, 2].map(|n| Site::ENTRY.then(n)));
        assert!(!ownership.unite(a, b));
        assert_eq!(ownership.owner(b), Owner::Nobody);
        assert!(ownership.note_change(b, false) && !ownership.note_change(a, false));
        assert!(ownership.unite(c, a));
        assert_eq!([a, b, c].map(|site| ownership.owner(site)), [Owner::Code; 3]);
        assert!(ownership.give_away(c) && !ownership.give_away(a));
        assert_eq!(ownership.owner(b), Owner::Interpreter);
        ownership.unite(b, Site::CONSTANT);
        assert_eq!(ownership.owner(c), Owner::Original);
    }

    /// Whether an inner loop and the one around it may give their memory back, if the inner stores an address
    /// in the container that `keeper` picks among those made before, in the outer and in the inner.
    fn closed(keeper: fn([Birth; 3]) -> Option<Birth>) -> [bool; 2] {
        let mut ownership = Ownership::default();
        let before = ownership.now();
        let (outer, in_outer) = (ownership.enter_loop(), ownership.now());
        let (inner, in_inner) = (ownership.enter_loop(), ownership.now());
        ownership.note_keeper(keeper([before, in_outer, in_inner]));
        [ownership.leave_loop(inner), ownership.leave_loop(outer)]
    }

    #[test]
    fn a_turn_keeps_its_memory_for_any_older_container() {
        assert_eq!(closed(|made| Some(made[2])), [true, true]);
        assert_eq!(closed(|made| Some(made[1])), [false, true]);
        assert_eq!(closed(|made| Some(made[0])), [false, false]);
        assert_eq!(closed(|_| None), [false, false]);
    }

    #[test]
    fn a_container_that_left_one_loop_is_older_than_the_next() {
        let mut ownership = Ownership::default();
        let (first, made) = (ownership.enter_loop(), ownership.now());
        ownership.leave_loop(first);
        let second = ownership.enter_loop();
        ownership.note_keeper(Some(made));
        assert!(!ownership.leave_loop(second));
    }

    #[test]
    fn nothing_outlives_its_position() {
        let mut ownership = Ownership::default();
        let sweep = ownership.enter_loop();
        ownership.begin_position();
        ownership.note_keeper(None);
        assert!(ownership.leave_loop(sweep));
    }
}
