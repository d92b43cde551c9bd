//! The interpreter's objects as constants of generated code, and the memory that such code points into.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use grundy_core::{Limits, Value};
use grundy_interpreter::{Builtin, Class, Object};
use hashbrown::HashMap;

use super::points::{Points, Recipe};
use super::roster::Listing;
use super::val::{Home, LONGEST_ROW, Row, Seq, Val};
use crate::abi::{Bounds, Data, Kind, Ty};
use crate::asm::{Int, float_bits};
use crate::infer::Profile;
use crate::runtime::{self, Copier, identity, infinite, items_of, type_of, type_of_table, watch};

/// A shorter container is copied again sooner than its copy is looked after.
const LEAST_KEPT: usize = 1 << 10;
/// Deeper parts of a constant stay the interpreter's objects.
const DEEPEST: usize = 5;
/// A smaller set is searched as soon as its member is hashed.
const LEAST_INDEXED: i64 = 8;
/// A table of presence may take so many bytes, or so many for each member.
const SMALL_PRESENCE: usize = 1 << 20;
const PRESENCE_BYTES_EACH: usize = 32;

/// What a table is for, and two numbers that tell it from others like it.
type Name = (&'static str, i64, i64);

/// The copies of large objects, by their identities. They outlast each compilation.
#[derive(Clone, Debug, Default)]
pub struct Copies(Rc<RefCell<HashMap<usize, Rc<Kept>>>>);

#[derive(Debug)]
struct Kept {
    /// The items, or a dictionary's keys and values, unless they have no copy.
    parts: Option<Vec<Seq>>,
    data: Arc<Data>,
    copied: Vec<Object>,
    /// It is held so that no other has its address.
    _original: Object,
}

#[derive(Debug, Default)]
pub struct Constants {
    pub data: Data,
    /// The objects behind [`Val::Known`].
    pub known: Vec<Object>,
    /// The lists, sets and dictionaries that were copied, and must not change while the code is used.
    pub copied: Vec<Object>,
    copies_lists: bool,
    copies: Copies,
    pub(super) limits: Limits,
    /// By the identity of each object, which is kept so that its address is not used again.
    vals: HashMap<usize, (Object, Val)>,
    seqs: HashMap<usize, Option<Seq>>,
    /// The values made for parts of the layout of keys, by their addresses.
    of_layout: HashMap<usize, Val>,
    entries: HashMap<(usize, String), Val>,
    dictionaries: HashMap<usize, Option<[Seq; 2]>>,
    /// The length of each table of integers, by its address.
    pub(super) lengths: HashMap<usize, usize>,
    pub(super) points: HashMap<Recipe, Points>,
    /// By the address and the length of their numbers.
    presences: HashMap<(usize, usize), (i64, i64, Int)>,
    /// That of the layout, once it has been sought.
    pub(super) roster: Option<Option<Rc<Listing>>>,
    /// What built-ins have made in advance, by their names and arguments.
    pub made: HashMap<(&'static str, Vec<Value>), Object>,
    named: HashMap<Name, Int>,
}

impl Constants {
    pub fn new(profile: &Profile, copies: &Copies, limits: &Limits) -> Self {
        Self {
            copies_lists: !profile.keeps_constants,
            copies: copies.clone(),
            limits: limits.clone(),
            ..Self::default()
        }
    }

    /// What `copy` makes of `object`. If that is large, an earlier copy does as well.
    fn kept(&mut self, object: &Object, copy: impl Fn(&mut Self) -> Option<Vec<Seq>>) -> Option<Vec<Seq>> {
        if !self.copies_lists || object.size() < Some(LEAST_KEPT) {
            return copy(self);
        }
        let id = identity(object)?;
        let earlier = self.copies.0.borrow().get(&id).cloned();
        let kept = earlier.filter(|kept| !kept.copied.iter().any(Object::touched)).unwrap_or_else(|| {
            let mut own = Self { copies_lists: true, limits: self.limits.clone(), ..Self::default() };
            let parts = copy(&mut own);
            Rc::new(Kept { parts, data: own.data.into(), copied: own.copied, _original: object.clone() })
        });
        self.copies.0.borrow_mut().insert(id, kept.clone());
        self.data.share(kept.data.clone());
        self.copied.extend_from_slice(&kept.copied);
        kept.parts.clone()
    }

    pub fn known(&self, index: usize) -> &Object {
        &self.known[index]
    }

    /// The known object at `index`, if it is a built-in function.
    pub fn builtin(&self, index: usize) -> Option<&'static Builtin> {
        if let Object::Builtin(builtin) = self.known[index] { Some(builtin) } else { None }
    }

    fn as_known(&mut self, object: &Object) -> Val {
        Val::Known(self.place_of(object))
    }

    pub(super) fn place_of(&mut self, object: &Object) -> usize {
        let found = self
            .known
            .iter()
            .position(|known| identity(known).is_some() && identity(known) == identity(object));
        found.unwrap_or_else(|| {
            self.known.push(object.clone());
            self.known.len() - 1
        })
    }

    pub fn val(&mut self, object: &Object) -> Val {
        self.val_within(object, 0)
    }

    fn val_within(&mut self, object: &Object, depth: usize) -> Val {
        match object {
            Object::None => return Val::None,
            Object::Bool(truth) => return Val::bool(truth.get()),
            &Object::Int(n) => return Val::int(n),
            _ if let Some(word) = infinite(object) => return Val::Extended(word.into()),
            Object::Float(x) => return Val::Float(float_bits(x.get())),
            Object::Outcome(outcome) => return Val::row(Kind::Outcome, vec![Val::int(outcome.get() as i64)]),
            Object::Range(range) => {
                return Val::row(Kind::Range, [range.start, range.stop, range.step].map(Val::int).into());
            }
            _ => {}
        }
        let id = identity(object).unwrap_or(0);
        if let Some((_, val)) = self.vals.get(&id) {
            return val.clone();
        }
        let val = self
            .container(object, depth)
            .or_else(|| self.instance(object, depth))
            .or_else(|| self.wide(object))
            .unwrap_or_else(|| self.as_known(object));
        self.vals.extend((id != 0).then(|| (id, (object.clone(), val.clone()))));
        val
    }

    fn container(&mut self, object: &Object, depth: usize) -> Option<Val> {
        if object.packed().is_some() && object.size() > Some(LONGEST_ROW as usize) {
            return self.seq(object).map(Val::Seq);
        }
        let (kind, items) = items_of(object, self.copies_lists).filter(|_| depth < DEEPEST)?;
        if kind.is_set() || items.len() as i64 > LONGEST_ROW {
            if kind.is_set()
                && let Ty::Mask(_, members, bits) = type_of(object, true, true)
            {
                watch(object, &mut self.copied);
                return Some(Val::Mask(kind, members, bits.low.into()));
            }
            return self.seq(object).map(Val::Seq);
        }
        watch(object, &mut self.copied);
        let items = items.iter().map(|item| self.val_within(item, depth + 1)).collect();
        Some(Val::Row(Rc::new(Row { kind, items, home: Home::Constant(object.clone()) })))
    }

    /// The row for a plain record, or for a plain member of an enum.
    fn instance(&mut self, object: &Object, depth: usize) -> Option<Val> {
        let Object::Instance(instance) = object else { return None };
        if let Some(members) = instance.class.plain_members() {
            let place = members.iter().position(|member| identity(member) == identity(object))?;
            let class = self.place_of(&Object::Class(instance.class.clone()));
            return Some(Val::row(Kind::Member(class), vec![Val::Int(Int::of(place))]));
        }
        let kind = self.record_kind(&instance.class).filter(|_| depth < DEEPEST)?;
        Some(Val::row(
            kind,
            instance.fields()?.iter().map(|field| self.val_within(field, depth + 1)).collect(),
        ))
    }

    /// The kind of the instances of `class`, if they are rows of their fields.
    pub fn record_kind(&mut self, class: &Rc<Class>) -> Option<Kind> {
        (class.is_plain_record() && class.field_names().next().is_some()).then(|| Kind::Record {
            class: self.place_of(&Object::Class(class.clone())),
            is_tuple: class.is_tuple(),
        })
    }

    /// Watches `holder`, with any classes that its attributes come from, and says so, unless one has been seen to change.
    pub fn rely_on(&mut self, holder: &Object) -> bool {
        let class = match holder {
            Object::Instance(instance) => Some(&instance.class),
            Object::Class(class) => Some(class),
            _ => None,
        };
        let classes = class.into_iter().flat_map(|class| class.ancestors.iter().chain([class]));
        let holders: Vec<Object> = classes.cloned().map(Object::Class).chain([holder.clone()]).collect();
        let is_steady = self.copies_lists && !holders.iter().any(Object::touched);
        holders.iter().filter(|_| is_steady).for_each(|holder| watch(holder, &mut self.copied));
        is_steady
    }

    /// The sorted keys and the values of a known object, if it is a dictionary that can be copied.
    pub fn dictionary(&mut self, index: usize) -> Option<[Seq; 2]> {
        if !self.dictionaries.contains_key(&index) {
            let object = self.known[index].clone();
            let copy = self.kept(&object, |own| own.copy_dictionary(&object).map(Vec::from));
            self.dictionaries.insert(index, copy.and_then(|parts| parts.try_into().ok()));
        }
        self.dictionaries[&index].clone()
    }

    /// The keys, the values or the items of a known object, by the `name` of that method, if it is a dictionary
    /// that can be copied.
    pub fn entries(&mut self, index: usize, name: &str) -> Option<Val> {
        let object = self.known[index].clone();
        let Object::Dict(dictionary) = &object else { return None };
        if !self.copies_lists || object.touched() {
            return None;
        }
        let entry: fn((&Object, &Object)) -> Object = match name {
            "keys" => |(key, _)| key.clone(),
            "values" => |(_, value)| value.clone(),
            "items" => |(key, value)| Object::tuple([key.clone(), value.clone()]),
            _ => return None,
        };
        let key = (index, name.to_owned());
        if !self.entries.contains_key(&key) {
            watch(&object, &mut self.copied);
            let entries = self.val(&Object::tuple(dictionary.borrow().iter().map(entry)));
            self.entries.insert(key.clone(), entries);
        }
        Some(self.entries[&key].clone())
    }

    fn copy_dictionary(&mut self, object: &Object) -> Option<[Seq; 2]> {
        let Object::Dict(dictionary) = object else { return None };
        (self.copies_lists && !object.touched()).then_some(())?;
        let sortable =
            |(key, value): (&Object, &Object)| Some((key.freeze().ok()?, (key.clone(), value.clone())));
        let entries: BTreeMap<_, _> = dictionary.borrow().iter().map(sortable).collect::<Option<_>>()?;
        let (keys, values): (Vec<_>, Vec<_>) = entries.into_values().unzip();
        let keys =
            self.copy(&Object::tuple(keys)).filter(|keys| keys.item != Ty::Never && keys.item.is_member())?;
        let values = self.copy(&Object::tuple(values))?;
        watch(object, &mut self.copied);
        Some([Seq { kind: Kind::FrozenSet, ..keys }, values])
    }

    fn wide(&mut self, object: &Object) -> Option<Val> {
        let allocate = &mut |words| Some(self.data.allocate(words));
        let address = Copier { allocate, handles: None, copied: &mut self.copied }.word(object, &Ty::Wide)?;
        Some(Val::Wide((address as i64).into()))
    }

    /// The items of `object` in constant memory, if they have a type that needs no run time.
    pub fn seq(&mut self, object: &Object) -> Option<Seq> {
        let id = identity(object)?;
        if !self.seqs.contains_key(&id) {
            let copy = self.kept(object, |own| Some(vec![own.copy(object)?]));
            let seq = copy.and_then(|mut parts| parts.pop());
            if let Some(Seq { data, length, item: Ty::Int(_), .. }) = &seq {
                self.lengths.insert(data.low() as usize, length.low() as usize);
            }
            self.seqs.insert(id, seq);
        }
        self.seqs[&id].clone()
    }

    fn copy(&mut self, object: &Object) -> Option<Seq> {
        if self.copies_lists
            && !object.touched()
            && let Some(seq) = self.in_place(object)
        {
            return Some(seq);
        }
        let ty = type_of_table(object, self.copies_lists);
        let (kind, (lengths, item)) = (ty.kind()?, ty.contents(&mut |_, _| {}));
        let allocate = &mut |words| Some(self.data.allocate(words));
        let mut copier = Copier { allocate, handles: None, copied: &mut self.copied };
        let (data, length) = copier.items(object, kind, lengths.hull(Bounds::exactly(0)), &item)?;
        Some(Seq { kind, data: (data as i64).into(), length: Int::of(length), item })
    }

    /// The address of a hash index of `set`, if that is a constant and is worth one.
    pub fn index(&mut self, set: &Seq) -> Option<Int> {
        let (address, length) =
            (set.data.constant()?, set.length.constant().filter(|&n| n >= LEAST_INDEXED)?);
        self.made_once(("index", address, length), |this| {
            let members = this.data.words_at(address as usize, length as usize)?;
            #[allow(unsafe_code)]
            // SAFETY: they are the copies of objects as words of that type, and last as long as the data.
            let slots = unsafe { runtime::index(&set.item, members) };
            Some(slots)
        })
    }

    /// The least of the `numbers`, the number of integers from that to the greatest, and the address of a byte for each
    /// of those and for the next, which is 1 for a member. There is none unless they are constants that lie close.
    pub fn presence(&mut self, numbers: &Seq) -> Option<(i64, i64, Int)> {
        let name = (numbers.data.constant()? as usize, numbers.length.constant()? as usize);
        if !self.presences.contains_key(&name) {
            let numbers = self.data.words_at(name.0, name.1)?.iter().map(|&word| word as i64);
            let (least, greatest) = (numbers.clone().min()?, numbers.clone().max()?);
            let span = usize::try_from(greatest.abs_diff(least)).ok()?;
            (span < SMALL_PRESENCE.max(PRESENCE_BYTES_EACH * name.1)).then_some(())?;
            let mut words = vec![0_u64; (span + 2).div_ceil(8)];
            numbers.for_each(|n| bytemuck::cast_slice_mut(&mut words)[n.abs_diff(least) as usize] = 1_u8);
            let bytes = self.table(words);
            self.presences.insert(name, (least, span as i64 + 1, bytes));
        }
        Some(self.presences[&name])
    }

    /// The object that `val` is a copy of, so that the run time can be given that and not another copy.
    pub fn original(&mut self, val: &Val) -> Option<Val> {
        let object = match val {
            Val::Row(row) if let Home::Constant(object) = &row.home => object.clone(),
            Val::Seq(seq) if seq.data.constant().is_some() => {
                self.vals.values().find(|(_, known)| known == val)?.0.clone()
            }
            _ => return None,
        };
        Some(self.as_known(&object))
    }

    /// The value that `make` gives for this part of the layout of keys, made once.
    pub fn of_layout<T>(&mut self, part: &T, make: impl FnOnce(&mut Self) -> Val) -> Val {
        let address = std::ptr::from_ref(part).addr();
        if !self.of_layout.contains_key(&address) {
            let val = make(self);
            self.of_layout.insert(address, val);
        }
        self.of_layout[&address].clone()
    }

    /// The address of the word of some value of `ty`.
    pub fn any_value_of(&mut self, ty: &Ty) -> Int {
        let word = self.any_word_of(ty);
        self.table(vec![word])
    }

    fn any_word_of(&mut self, ty: &Ty) -> u64 {
        let words = match ty {
            Ty::Bool(bounds) | Ty::Int(bounds) | Ty::Extended(bounds) | Ty::Mask(.., bounds) => {
                return bounds.low as u64;
            }
            Ty::Wide => vec![1, 0],
            Ty::Row(_, types) => types.iter().map(|ty| self.any_word_of(ty)).collect(),
            Ty::Seq(_, lengths, item) => {
                let items = vec![self.any_word_of(item); lengths.low as usize];
                vec![self.data.keep(items) as u64, lengths.low as u64]
            }
            _ => return 0,
        };
        self.data.keep(words) as u64
    }

    /// The address of a copy of `words`.
    pub fn table(&mut self, words: Vec<u64>) -> Int {
        (self.data.keep(words) as i64).into()
    }

    /// The address of the table of this `name`, which `make` gives the first time, if it can.
    pub fn made_once(&mut self, name: Name, make: impl FnOnce(&Self) -> Option<Vec<u64>>) -> Option<Int> {
        if !self.named.contains_key(&name) {
            let address = self.table(make(self)?);
            self.named.insert(name, address);
        }
        Some(self.named[&name])
    }

    /// The address of `ty`, for the run time to read words by.
    pub fn describe(&mut self, ty: Ty) -> Int {
        (self.data.describe(ty) as i64).into()
    }
}
