//! Making containers. A list or set that nothing changes is as plain a value as a tuple.

use std::rc::Rc;

use grundy_interpreter::ir::Collection;
use grundy_keys::Sort;

use crate::abi::{Bounds, Kind, LENGTHS, Members, Op, Site, Ty};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, FILE_WORDS, Flow, Home, LONGEST_ROW, Row, Seq, Val, Visit};
use crate::infer::{Flag, Owner};
use crate::runtime;

/// The words that a container of unknown length starts with.
const FIRST_CAPACITY: i64 = 16;
/// The room that a list is given besides what it needs. A graph has many lists that stay short.
pub const SPARE_ITEMS: i64 = 4;

/// A set of so few numbers is sorted in registers.
const FEW_MEMBERS: usize = 6;

/// Lengths that have changed this often feed on themselves, and would grow for ever.
const MOST_LENGTH_STEPS: u32 = 5;

/// Generates the code that gives some items to a visitor.
pub type Produce<'p, 'a> = &'p dyn Fn(&mut Emitter<'a>, Visit<'_, 'a>) -> Flow;

impl<'a> Emitter<'a> {
    pub fn new_list(&self) -> Kind {
        Kind::List(self.site())
    }

    pub fn new_kind(&self, collection: Collection) -> Kind {
        match collection {
            Collection::List => self.new_list(),
            Collection::Set => Kind::Set(self.site()),
            _ => Kind::Tuple,
        }
    }

    /// The kind of a new container of the same type as `val`.
    pub fn new_like(&self, val: &Val) -> Kind {
        val.kind().expect("a container has a kind").at(self.site())
    }

    /// Python's `tuple(items)`, `list(items)` and so on.
    pub fn convert(&mut self, kind: Kind, items: &Val) -> Flow<Val> {
        match items.kind() {
            Some(own) if own.is_set() && kind.is_set() && !matches!(items, Val::Cell(..)) => {
                self.make(kind, items.clone())
            }
            Some(Kind::Tuple | Kind::List(_)) if !kind.is_set() && kind != Kind::Str => {
                let is_copied_anyway =
                    kind.site().is_some_and(|site| self.facts.ownership.owner(site) == Owner::Code);
                let is_shared = matches!(items, Val::Cell(..)) && !is_copied_anyway;
                let items = if is_shared { self.joined(Kind::Tuple, &[items])? } else { items.clone() };
                self.make(kind, items)
            }
            // Letters are told apart sooner as numbers than as strings.
            Some(Kind::Str) if kind.is_set() && matches!(items, Val::Seq(_)) => {
                let copy = self.joined(Kind::Str, &[items])?;
                let letters = Val::Seq(self.seq(&copy).map(|seq| self.sort_distinct(seq))?);
                self.gather(kind, &|this, visit| this.each(&letters, visit))
            }
            _ if kind.is_set()
                && self.place.handlers.is_none()
                && let Some(bits) = self.sieve(kind, items)? =>
            {
                self.make(kind, Val::Mask(kind, Members::Numbers, bits))
            }
            _ => self.gather(kind, &|this, visit| this.each(items, visit)),
        }
    }

    /// A container of `kind` with the items that `produce` gives. A string's are strings.
    pub fn gather(&mut self, kind: Kind, produce: Produce<'_, 'a>) -> Flow<Val> {
        let produce = |this: &mut Self, visit: Visit<'_, 'a>| this.without_moves(|this| produce(this, visit));
        let site = self.set_site(kind);
        // A set is taken to have no `None`, which has no place in its order.
        let opened = |this: &mut Self, visit: Visit<'_, 'a>| {
            produce(this, &|this, item| {
                let item = if matches!(item, Val::Maybe(..)) { this.opened(&item, Sort::Int) } else { item };
                visit(this, item)
            })
        };
        let produce: Produce<'_, 'a> = if kind.is_set() { &opened } else { &produce };
        let items = self.nested("gather", |this| match kind {
            Kind::Str => this.gather_items(Kind::Str, &|this, visit| {
                produce(this, &|this, text| match text.kind() {
                    Some(Kind::Str) => this.each(&text, &|this, letter| {
                        visit(this, Val::Int(letter.letter().expect("an item of a string")))
                    }),
                    _ => Err(this.retry_in_host()),
                })
            }),
            _ if kind.is_set() && !this.facts.site(site).is_sparse => {
                this.on_path("mask", |this| this.gather_mask(kind, site, produce))
            }
            _ => this.gather_items(Kind::Tuple, produce),
        })?;
        if kind.is_set() && !matches!(items, Val::Mask(..)) {
            return self.sorted_set(kind, &items);
        }
        self.make(kind, items)
    }

    /// The site that decides whether sets of `kind` made here are masks.
    pub fn set_site(&self, kind: Kind) -> Site {
        kind.site().unwrap_or_else(|| self.site())
    }

    /// A row if the same items come on every path, and else a sequence in new memory.
    fn gather_items(&mut self, kind: Kind, produce: Produce<'_, 'a>) -> Flow<Val> {
        let place = self.site();
        if self.facts.has(Flag::Growing, place) {
            return self.on_path("memory", |this| this.gather_in_memory(kind, place, produce)).map(Val::Seq);
        }
        let var = self.push_var(Val::Gathering(place, Rc::default()));
        let so_far = |this: &mut Self| match std::mem::replace(&mut this.vars[var], Val::Lost) {
            Val::Gathering(_, items) if items.len() as i64 <= LONGEST_ROW => Ok(items.to_vec()),
            _ => {
                this.facts.flag(Flag::Growing, place);
                Err(Cut::Restart)
            }
        };
        produce(self, &|this, item| {
            this.vars[var] = Val::Gathering(place, so_far(this)?.into_iter().chain([item]).collect());
            Ok(())
        })?;
        Ok(Val::row(kind, so_far(self)?))
    }

    fn gather_in_memory(&mut self, kind: Kind, place: Site, produce: Produce<'_, 'a>) -> Flow<Seq> {
        let (born, first) = (self.facts.ownership.now(), self.allocate(FIRST_CAPACITY.into()));
        let [data, length, capacity] =
            [first, 0.into(), FIRST_CAPACITY.into()].map(|word| self.push_var(Val::Int(word)));
        produce(self, &|this, item| {
            let (mut widening, ty) =
                (this.facts.buffers.remove(&place).unwrap_or_default(), this.type_of(&item));
            ty.iter().for_each(|ty| _ = this.facts.widen(&mut widening, ty));
            this.facts.buffers.insert(place, widening.clone());
            let word = ty.and_then(|_| this.word_of(&item, &widening.ty))?;
            let at = this.word(length).assuming(LENGTHS, &mut this.asm);
            let is_full = this.asm.equal(at, this.word(capacity));
            this.when(is_full, |this| {
                let doubled = this.asm.wrapping_mul(at, 2);
                let moved = this.enlarged(this.word(data), at, doubled);
                this.set_word(data, moved);
                this.set_word(capacity, doubled);
                Ok(())
            })?;
            this.asm.store(this.word(data), at, word);
            let longer = this.asm.wrapping_add(at, 1);
            this.set_word(length, longer);
            this.facts.ownership.note_keeper(Some(born));
            Ok(())
        })?;
        let item = self.facts.buffers.get(&place).map_or(Ty::Never, |widening| widening.ty.clone());
        let seq = Seq {
            kind,
            data: self.word(data),
            length: self.word(length).assuming(LENGTHS, &mut self.asm),
            item,
        };
        self.vars[data..=capacity].fill(Val::Lost);
        Ok(seq)
    }

    /// The set of `items`, a row or a sequence in new memory.
    fn sorted_set(&mut self, kind: Kind, items: &Val) -> Flow<Val> {
        let item = self.item_type(items)?;
        if !item.is_member() {
            let set = self.generic_fresh(Op::Gather(Collection::Set), std::slice::from_ref(items))?;
            return if kind == Kind::FrozenSet {
                self.generic_as(Op::Freeze, &[set], Ty::Dyn)
            } else {
                Ok(set)
            };
        }
        let seq = match (items.numbers(), &item) {
            (Some(numbers), Ty::Int(_)) if numbers.len() <= FEW_MEMBERS => {
                self.sort_few_distinct(items, item)?
            }
            _ => self.seq_of(items, &item).map(|seq| self.sort_distinct(seq))?,
        };
        self.make(kind, Val::Seq(Seq { kind, ..seq }))
    }

    /// The distinct numbers of a short `row`, in order, with no call and no branch.
    fn sort_few_distinct(&mut self, row: &Val, item: Ty) -> Flow<Seq> {
        let sorted = self.sorted(row)?;
        let numbers =
            self.row(&sorted).and_then(|row| row.iter().map(Val::whole).collect::<Option<Vec<_>>>());
        let numbers = numbers.expect("they are as few as before");
        let (data, mut length) = (self.allocate(Int::of(numbers.len())), Int::from(0));
        for (at, &number) in numbers.iter().enumerate() {
            self.asm.store(data, length, number);
            let is_last = numbers.get(at + 1).map_or(true.into(), |&next| self.asm.less(number, next));
            length = self.asm.wrapping_add(length, is_last);
        }
        let length = length.assuming(Bounds::new(1, numbers.len() as i64), &mut self.asm);
        Ok(Seq { kind: Kind::Tuple, data, length, item })
    }

    /// Sorts a sequence in new memory, and drops its repeats.
    fn sort_distinct(&mut self, seq: Seq) -> Seq {
        if seq.length.high() < 2 {
            return seq;
        }
        let order = self.constants.describe(seq.item.clone());
        let length = self.asm.call(runtime::sort_distinct as *const (), &[order, seq.data, seq.length]);
        let lengths = Bounds::new(seq.length.low().min(1), seq.length.high());
        Seq { length: length.assuming(lengths, &mut self.asm), ..seq }
    }

    /// A new container of `kind` with these items, which suit it: a set's are a mask, or sorted.
    pub fn make(&mut self, kind: Kind, items: Val) -> Flow<Val> {
        match kind.site().map(|site| (site, self.facts.ownership.owner(site))) {
            Some((_, Owner::Interpreter)) => {
                let items =
                    if matches!(items, Val::Cell(..)) { self.joined(Kind::Tuple, &[&items])? } else { items };
                self.generic_fresh(Op::Same, &[retyped(kind.at(Site::GIVEN), items)])
            }
            Some((site, Owner::Code)) => self.make_cell(kind, site, &items),
            _ => Ok(retyped(kind, items)),
        }
    }

    fn make_cell(&mut self, kind: Kind, site: Site, items: &Val) -> Flow<Val> {
        let (length, own) = (self.length(items)?, self.item_type(items)?);
        let item = self.admit(kind, &own)?;
        let facts = self.facts.site(site);
        let lengths = facts.lengths.map_or(length.bounds(), |lengths| lengths.hull(length.bounds()));
        let is_news = facts.lengths.replace(lengths) != Some(lengths);
        facts.length_steps += u32::from(is_news);
        let is_unsettled = facts.length_steps > MOST_LENGTH_STEPS;
        if is_news && !self.facts.ownership.is_resized(site) {
            self.facts.ownership.note_change(site, is_unsettled);
            self.facts.is_stale = true;
        }
        let is_many = self.has_globals && matches!(items, Val::Row(_));
        let capacity = self.asm.wrapping_add(length, if is_many { SPARE_ITEMS } else { FIRST_CAPACITY });
        let data = self.allocate(capacity);
        self.copy_items(items, data, &item, true)?;
        if !self.is_filed(kind) {
            return Ok(Val::Cell(kind, self.new_header(&[data, length, capacity])));
        }
        let header = self.new_header(&[&[data, length, capacity][..], &[0.into(); FILE_WORDS]].concat());
        self.file_all(header, &Seq { kind, data, length, item })?;
        Ok(Val::Cell(kind, header))
    }
}

fn retyped(kind: Kind, items: Val) -> Val {
    match items {
        Val::Row(row) if row.kind != kind => {
            let home = match &row.home {
                Home::Memory(seq) => Home::Memory(Seq { kind, ..seq.clone() }),
                _ => Home::Nowhere,
            };
            Val::Row(Rc::new(Row { kind, items: row.items.clone(), home }))
        }
        Val::Seq(seq) => Val::Seq(Seq { kind, ..seq }),
        Val::Mask(_, members, bits) => Val::Mask(kind, members, bits),
        same => same,
    }
}
