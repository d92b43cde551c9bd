//! What one pass over the rules finds out for the next.
//!
//! There is no separate inference. Each pass generates code on the facts so far; one that has to widen a
//! fact is thrown away, and the first that widens none is right. Facts only grow, so the passes end.

use std::collections::BTreeMap;
use std::rc::Rc;

use grundy_interpreter::Vm;
use grundy_interpreter::ir::FunctionId;
use hashbrown::{HashMap, HashSet};

use super::access::compares_identities;
use super::ownership::Ownership;
use crate::abi::{Bounds, Site, Ty};

/// A type is joined exactly this often before its bounds are widened, which keeps small counters small.
pub const EXACT_JOINS: u32 = 2;

/// A yes-or-no finding about some place in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    /// The variable takes values of unlike types, or may be read unassigned.
    Boxed,
    /// The row is indexed or looped over at run time.
    InMemory,
    /// How many items the comprehension gives is not known until it runs.
    Growing,
    Rolled,
    NoRay,
    NoPieces,
    NoScores,
    /// The comprehension must be gathered before it is used.
    Unfused,
    /// The position's type does not match the layout of keys.
    SlowKey,
    /// The filter is not one that a table of masks can stand for.
    NoSieve,
    /// A move of a sweep leads to a neighbouring key.
    Relayed,
    /// The function is called and not inlined: it is recursive, or it is cached and has a loop.
    Routine,
}

/// A type that is joined exactly at first, and widened if it keeps growing.
#[derive(Clone, Debug, Default)]
pub struct Widening {
    pub ty: Ty,
    pub steps: u32,
}

/// What the lists or sets of a class of sites hold.
#[derive(Clone, Debug, Default)]
pub struct SiteFacts {
    /// A set that is never looked into, but only filled and returned as moves, is not kept sorted.
    pub is_inspected: bool,
    pub is_sparse: bool,
    pub item: Widening,
    /// The lengths that its lists start with.
    pub lengths: Option<Bounds>,
    pub length_steps: u32,
}

/// For each value of a variable, the members that a filter keeps, and those that it cannot be sure of.
#[derive(Clone, Debug)]
pub struct Sieve {
    /// The comprehension.
    pub function: FunctionId,
    pub slot: usize,
    pub values: Bounds,
    pub highest: i64,
    pub kept: Vec<u64>,
    pub unsure: Vec<u64>,
    /// The types of the variables around the filter, for those that could be read.
    pub around: Vec<Option<Ty>>,
}

/// What goes into a function that is really called, and what comes out.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// Its parameters, and then the variables in `captured`.
    pub inputs: Vec<Widening>,
    /// What it returns, and then the variables in `assigned`.
    pub outputs: Vec<Widening>,
    /// The variables around it that it uses, and those of them that it assigns.
    pub captured: Vec<usize>,
    pub assigned: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Facts {
    /// This pass has widened a fact.
    pub is_stale: bool,
    /// This pass has changed how some value already made is represented, and cannot go on.
    pub is_broken: bool,
    /// The rules reach objects that outlive a position.
    pub meets_shared: bool,
    /// The interpreter may keep an object that the code had it make.
    pub shares_fresh: bool,
    /// As [`compares_identities`] finds.
    pub compares_identities: bool,
    /// A loop was left as one, to save time in compiling.
    pub has_rolled: bool,
    flags: HashSet<(Flag, Site)>,
    /// For each loop, the variables that it changes. One with no type holds nothing that can be read.
    pub loops: HashMap<Site, BTreeMap<usize, Option<Widening>>>,
    /// The items of each comprehension that grows.
    pub buffers: HashMap<Site, Widening>,
    pub sieves: HashMap<Site, Sieve>,
    pub signatures: HashMap<Site, Signature>,
    /// For each variable that a hot loop takes a list from, how deep its lists nest and what the innermost hold.
    pub nests: HashMap<usize, Option<(usize, Ty)>>,
    /// The variables that a loop assigns whose turns are not all run, with that loop.
    pub skipped: HashMap<usize, Site>,
    /// What [`is_unshared`] has said of each variable.
    pub unshared: HashMap<(FunctionId, u32), bool>,
    /// The same for [`is_lone_set`].
    pub lone_sets: HashMap<(FunctionId, u32), bool>,
    /// The attributes that the instances of each class are given.
    pub attributes: HashMap<usize, Vec<Rc<str>>>,
    sites: HashMap<Site, SiteFacts>,
    pub ownership: Ownership,
}

impl Facts {
    pub fn new(vm: &Vm) -> Self {
        Self { compares_identities: compares_identities(vm.program(), vm), ..Self::default() }
    }

    /// Gives the instances of `class` one more attribute. That changes their type, and so all else is found anew.
    pub fn add_attribute(&mut self, class: usize, name: Rc<str>) {
        let mut attributes = std::mem::take(&mut self.attributes);
        attributes.entry(class).or_default().push(name);
        *self = Self { attributes, compares_identities: self.compares_identities, ..Self::default() };
    }

    pub fn has(&self, flag: Flag, place: Site) -> bool {
        self.flags.contains(&(flag, place))
    }

    pub fn flag(&mut self, flag: Flag, place: Site) {
        self.is_stale |= self.flags.insert((flag, place));
    }

    pub fn site(&mut self, site: Site) -> &mut SiteFacts {
        self.sites.entry(self.ownership.root(site)).or_default()
    }

    fn unite(&mut self, a: Site, b: Site) {
        let gone = self.sites.remove(&self.ownership.root(b));
        self.is_broken |= self.ownership.unite(a, b);
        if let Some(gone) = gone {
            // The rest is found again, since the sites of cells void the pass when they meet.
            let kept = self.sites.entry(self.ownership.root(a)).or_insert_with(|| gone.clone());
            kept.is_inspected |= gone.is_inspected;
            kept.is_sparse |= gone.is_sparse;
        }
    }

    pub fn join(&mut self, a: &Ty, b: &Ty) -> Ty {
        // What nests so deep is being built level by level, as a tree is.
        if (a.is_too_deep() || b.is_too_deep()) && a.can_be_pooled() && b.can_be_pooled() {
            return Ty::Pooled;
        }
        a.join(b, &mut |a, b| self.unite(a, b))
    }

    pub fn contents(&mut self, container: &Ty) -> (Bounds, Ty) {
        container.contents(&mut |a, b| self.unite(a, b))
    }

    /// Widens a type to hold `ty`, and says whether that changed it.
    pub fn widen(&mut self, widening: &mut Widening, ty: &Ty) -> bool {
        let joined = self.join(&widening.ty, ty);
        if joined == widening.ty {
            return false;
        }
        widening.ty = if widening.steps > EXACT_JOINS { joined.widened(&widening.ty) } else { joined };
        widening.steps += 1;
        self.is_stale = true;
        true
    }

    /// Makes the items of `site` hold `ty`, and returns their type.
    pub fn store_in(&mut self, site: Site, ty: &Ty) -> Ty {
        let mut item = self.site(site).item.clone();
        self.widen(&mut item, ty);
        self.site(site).item = item.clone();
        item.ty
    }
}
