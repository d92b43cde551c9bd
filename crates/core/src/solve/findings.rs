//! What a solver knows, taken out and put back, so that a search can outlive its process.

use super::prune::Notes;
use super::view::{Node, Sums, View};
use super::{Goal, Solver};
use crate::table::Note;
use crate::{Cell, Game, PositionTable, Result, Side, Width};

/// The values that a table gives up, at most. Only a sweep finds more, and it does so faster than they are read.
const MOST_VALUES: usize = 1 << 25;
/// The entries of a pruned search that it gives up, at most. The costliest hold nearly all of its work.
const MOST_NOTES: usize = 1 << 21;

/// All that is kept for one goal.
type Tables<K> = (PositionTable<K>, Option<Notes<K>>);

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The kind of value. It is never a distance.
    pub goal: Goal,
    /// Who is to move.
    pub side: Side,
    /// What is known of the value.
    pub knowledge: Knowledge,
}

/// A value, or part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// The value, numbered as its [`Goal`] says.
    Value(u64),
    /// What a pruned search has proved.
    Partial {
        /// For a Grundy value a bit for each that it may be, the highest for 31 and above. Else the least that
        /// the score can be and then the greatest, in 16 bits each, where the ends of that range bound nothing.
        facts: u32,
        /// The bits in the count of positions that it took.
        cost: u8,
    },
}

impl<G: Game<K>, K: Width> Solver<G, K> {
    /// Visits what it knows of each position, but for sums that are played whole and games that repeat.
    pub fn findings(&self, mut visit: impl FnMut(K, Finding)) {
        let kind = self.game.kind();
        let is_whole = matches!(self.sums, Sums::Whole(_));
        for (goal, table, notes) in self.planner.tables() {
            if goal == Goal::Distance || (is_whole && goal != Goal::Grundy) {
                continue;
            }
            let mut tell = |key, knowledge| {
                let (position, side) = Node::with_key(key).split(kind);
                visit(position, Finding { goal, side, knowledge });
            };
            let mut room = 0..MOST_VALUES;
            _ = table.try_for_each(|key, cell| {
                room.next().map(|_| tell(key, Knowledge::Value(cell.solved_value()))).ok_or(())
            });
            for (key, Note { facts, cost, .. }) in
                notes.into_iter().flat_map(|notes| notes.table.costliest(MOST_NOTES))
            {
                tell(key, Knowledge::Partial { facts, cost });
            }
        }
    }

    /// Replaces all that it knows by the [`findings`](Self::findings) of a solver of the same game. It asks `next`
    /// for them until there are no more.
    pub fn restore(&mut self, mut next: impl FnMut(&mut G) -> Result<Option<(K, Finding)>>) -> Result<()> {
        self.clear();
        let Self { game, limits, planner, sums } = self;
        *sums = Sums::Unseen;
        let (kind, keys) = (game.kind(), View::new(game, sums, limits).keys());
        let mut tables: [Option<Tables<K>>; Goal::ALL.len()] = Default::default();
        let mut count = 0;
        while let Some((position, Finding { goal, side, knowledge })) = next(game)? {
            count += 1;
            limits.check_at(count)?;
            let (table, notes) = match &mut tables[goal as usize] {
                Some(made) => made,
                none => none.insert((planner.new_table(&keys, limits)?, None)),
            };
            let key = Node::new(position, side, kind).key();
            match (knowledge, notes) {
                (Knowledge::Value(value), _) => table.insert(key, Cell::of(value), limits)?,
                (Knowledge::Partial { facts, cost }, notes) => {
                    let notes = match notes {
                        Some(notes) => notes,
                        none => none.insert(Notes::new(keys.bound(), limits)?),
                    };
                    notes.table.insert(key, Note { facts, best: 0, cost }, limits);
                }
            }
        }
        for (goal, (table, notes)) in
            Goal::ALL.into_iter().zip(tables).filter_map(|(goal, made)| Some((goal, made?)))
        {
            planner.adopt(goal, table, notes);
        }
        Ok(())
    }
}
