//! Loops over any iterable. The iterable drives: it generates its consumer's code for each item.

use grundy_keys::Sort;

use crate::abi::{Kind, LENGTHS, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val, Visit};

impl<'a> Emitter<'a> {
    pub fn each(&mut self, items: &Val, visit: Visit<'_, 'a>) -> Flow {
        let items = &self.members_of(items).unwrap_or_else(|| self.opened(items, Sort::Tuple));
        if let Some(generator) = self.on_collection(items, "_each", &[])? {
            return self.each(&generator, visit);
        }
        let at = |this: &mut Self, index| this.item_at(items, index).and_then(|item| visit(this, item));
        match *items {
            Val::Generator(ref generator) => self.consume(generator, visit),
            _ if items.is_hosted() || items.is_union() || items.is(Kind::is_made_of_lists) => {
                self.each_generic(items, visit)
            }
            Val::Mask(_, ref members, bits) => self.each_member(members, bits, visit),
            Val::Cell(kind, header)
                if kind.site().is_some_and(|site| self.facts.ownership.is_resized(site)) =>
            {
                self.each_while_resized(kind, header, &at)
            }
            Val::Seq(ref seq) if seq.kind.is_set() => self.counted(seq.length, &|this, index| {
                let member = this.load(seq.data, index, &seq.item);
                visit(this, member)
            }),
            _ if items.is(|kind| kind.is_sequence() || kind.is_set() || kind == Kind::Range) => {
                let count = self.length(items)?;
                if let Some(loops) = self.range_loops.clone().filter(|_| items.range().is_some())
                    && self.place.handlers.is_none()
                    && loops.each(self, items, count, visit)?
                {
                    return Ok(());
                }
                if items.range().is_some() {
                    self.counted_briefly(count, &at)
                } else {
                    self.counted(count, &at)
                }
            }
            _ => Err(self.raise()),
        }
    }

    /// A list is read afresh at each turn, as it may grow. A set that changes size is an error.
    fn each_while_resized(&mut self, kind: Kind, header: Int, turn: &dyn Fn(&mut Self, Int) -> Flow) -> Flow {
        let at_first = self.view(kind, header).length;
        self.block(|this, end| {
            Err(this.looping([(0.into(), LENGTHS)], |this, [index]| {
                let length = this.view(kind, header).length;
                if kind.is_set() {
                    let is_same = this.asm.equal(length, at_first);
                    this.asm.require(is_same);
                }
                let more = this.asm.less(index, length);
                this.unless(more, end)?;
                this.burn(1.into());
                turn(this, index).map(|()| [this.asm.wrapping_add(index, 1)])
            }))
        })
        .map(drop)
    }

    fn each_generic(&mut self, items: &Val, visit: Visit<'_, 'a>) -> Flow {
        let iterator = self.generic_as(Op::Iterate, std::slice::from_ref(items), Ty::Dyn)?;
        self.block(|this, end| {
            Err(this.looping([], |this, []| {
                this.burn(1.into());
                let item = this.generic_next(&iterator, end)?;
                visit(this, item).map(|()| [])
            }))
        })
        .map(drop)
    }
}
