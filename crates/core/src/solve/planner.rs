//! The one place that chooses how a value is found, and keeps the tables that the methods fill.

use super::Tuning;
use super::dfs::DepthFirst;
use super::fold::{Goal, Mex, Negamax, Obstacle, Remoteness, Winner};
use super::method::{Method, Task, Turn, Work};
use super::prune::{AlphaBeta, Nimbers, Notes, Pruned};
use super::retrograde::Retrograde;
use super::sweep::{Descent, Sweep};
use super::view::Node;
use crate::{Cell, Error, Game, Keys, Limits, PositionTable, Result, Stop, Width, walk};

type Methods<K> = Vec<Box<dyn Method<K>>>;

/// The methods that can find `goal`. Each turn goes to the first that bids for it.
fn methods_for<K: Width>(goal: Goal) -> Methods<K> {
    match goal {
        Goal::Outcome => vec![
            Box::<Sweep>::default(),
            Box::<Pruned<K, AlphaBeta<K>>>::default(),
            Box::<Descent>::default(),
            Box::<DepthFirst<K, Winner<K>>>::default(),
        ],
        Goal::Grundy => vec![
            Box::<Sweep>::default(),
            Box::<Pruned<K, Nimbers<K>>>::default(),
            Box::<Descent>::default(),
            Box::<DepthFirst<K, Mex<K>>>::default(),
        ],
        Goal::Score => vec![
            Box::<Sweep>::default(),
            Box::<Pruned<K, AlphaBeta<K>>>::default(),
            Box::<Descent>::default(),
            Box::<DepthFirst<K, Negamax>>::default(),
        ],
        Goal::Distance => vec![Box::<Retrograde>::default(), Box::<DepthFirst<K, Remoteness>>::default()],
    }
}

/// A table, with the methods that fill it.
#[derive(Debug)]
struct Memo<K: Width> {
    table: PositionTable<K>,
    work: Work,
    methods: Methods<K>,
    /// A position on the cycle that blocked the last question, if one did.
    repeated_at: Option<Node<K>>,
}

#[derive(Debug)]
pub(super) struct Planner<K: Width> {
    tuning: Tuning,
    /// For each of [`Goal::ALL`], made when it is first needed.
    memos: [Option<Memo<K>>; Goal::ALL.len()],
    /// Whether a search for a winner or a score has met a repeat.
    repeats: bool,
}

impl<K: Width> Planner<K> {
    pub(super) fn new(tuning: Tuning) -> Self {
        Self { tuning, memos: Default::default(), repeats: false }
    }

    /// A planner with no tables, which knows as much of the game's nature as this one.
    pub(super) fn emptied<W: Width>(&self) -> Planner<W> {
        Planner { repeats: self.repeats, ..Planner::new(self.tuning) }
    }

    pub(super) fn repeats(&self) -> bool {
        self.repeats
    }

    /// The cheapest value that decides who wins. Only retrograde analysis copes with repeats.
    pub(super) fn goal_for_winner(&self) -> Goal {
        if self.repeats { Goal::Distance } else { Goal::Outcome }
    }

    /// The cell of `root`, or why no method can find it. If one value is `wanted`, any other may stay unknown.
    pub(super) fn solve(
        &mut self,
        game: &mut dyn Game<K>,
        goal: Goal,
        root: Node<K>,
        wanted: Option<u64>,
        limits: &Limits,
    ) -> Result<Result<Cell, Obstacle>> {
        if !self.has_table(goal) {
            self.adopt(goal, self.new_table(&game.keys(), limits)?, None);
        }
        let Memo { table, work, methods, repeated_at } =
            self.memos[goal as usize].as_mut().expect("just made");
        let root = root.key();
        *repeated_at = None;
        match table.get(root) {
            Cell::UNKNOWN => {}
            // A search left it open to say that it has no value.
            Cell::OPEN => return Ok(Err(Obstacle::Repeat)),
            cell => return Ok(Ok(cell)),
        }
        let mut task = Task {
            game,
            goal,
            root,
            wanted,
            table,
            work,
            tuning: self.tuning,
            limits,
            repeats: self.repeats,
            obstacle: None,
            samples: Vec::new(),
            furthest: (root, 0),
            branch: (root, 0),
            is_half_done: false,
            is_measured: false,
        };
        let obstacle = match see_through(methods, &mut task) {
            Err(Error::Stopped(Stop::Memory(_)))
                if methods.iter_mut().any(|method| method.takes_over(&task)) =>
            {
                *task.table = PositionTable::new(&task.game.keys(), false, limits)?;
                see_through(methods, &mut task)?
            }
            ended => ended?,
        };
        if obstacle == Some(Obstacle::Repeat) {
            *repeated_at = Some(Node::with_key(task.furthest.0));
            // Grundy values need all play to end, where a winner may well be found without.
            self.repeats |= goal != Goal::Grundy;
        }
        Ok(obstacle.map_or_else(|| Ok(table.get(root)), Err))
    }

    pub(super) fn new_table(&self, keys: &Keys, limits: &Limits) -> Result<PositionTable<K>, Stop> {
        PositionTable::new(keys, self.tuning.dense_tables, limits)
    }

    pub(super) fn has_table(&self, goal: Goal) -> bool {
        self.memos[goal as usize].is_some()
    }

    /// The cell of `node`, if it is solved.
    #[inline]
    pub(super) fn known(&self, goal: Goal, node: Node<K>) -> Option<Cell> {
        Some(self.memos[goal as usize].as_ref()?.table.get(node.key())).filter(|cell| cell.is_solved())
    }

    pub(super) fn repeated_at(&self, goal: Goal) -> Option<Node<K>> {
        self.memos[goal as usize].as_ref()?.repeated_at
    }

    pub(super) fn positions(&self) -> u64 {
        self.memos.iter().flatten().map(|memo| memo.work.solved).sum()
    }

    pub(super) fn describe_tables(&self) -> Vec<String> {
        let describe = |(goal, memo): (Goal, &Option<Memo<K>>)| {
            let Memo { table, methods, .. } = memo.as_ref()?;
            let mut line = vec![format!("{} in {table}", goal.name())];
            line.extend(methods.iter().filter_map(|method| method.credit()));
            Some(line.join(", "))
        };
        Goal::ALL.into_iter().zip(&self.memos).filter_map(describe).collect()
    }

    /// Drops every table but that of `goal`.
    pub(super) fn keep_only(&mut self, goal: Goal) {
        let kept = self.memos[goal as usize].take();
        self.memos = Default::default();
        self.memos[goal as usize] = kept;
    }

    /// Starts `goal` afresh from `table`, in which every key that was stored is solved, and from any `notes`.
    pub(super) fn adopt(&mut self, goal: Goal, table: PositionTable<K>, mut notes: Option<Notes<K>>) {
        let solved = table.used() + notes.as_ref().map_or(0, |notes| notes.searched);
        let work = Work { entered: solved, solved, ..Work::default() };
        let mut methods = methods_for(goal);
        methods.iter_mut().for_each(|method| method.adopt(&mut notes));
        self.memos[goal as usize] = Some(Memo { table, work, methods, repeated_at: None });
    }

    /// Each table, with the notes of a pruned search if one has paid.
    pub(super) fn tables(&self) -> impl Iterator<Item = (Goal, &PositionTable<K>, Option<&Notes<K>>)> {
        Goal::ALL.into_iter().zip(&self.memos).filter_map(|(goal, memo)| {
            let Memo { table, methods, .. } = memo.as_ref()?;
            Some((goal, table, methods.iter().find_map(|method| method.notes())))
        })
    }
}

/// As [`give_turns`], and leaves the table sound after an error.
fn see_through<K: Width>(methods: &mut Methods<K>, task: &mut Task<K>) -> Result<Option<Obstacle>> {
    let mut current = None;
    give_turns(methods, &mut current, task).inspect_err(|error| {
        if let Some(current) = current {
            methods[current].leave(task);
        }
        walk::note_stop(error, task.game, task.furthest.0, Some(task.furthest.1), task.limits);
    })
}

/// Gives turns until `task` is solved, or meets an obstacle that no method can pass. `current` is the method
/// that had the last.
fn give_turns<K: Width>(
    methods: &mut Methods<K>,
    current: &mut Option<usize>,
    task: &mut Task<K>,
) -> Result<Option<Obstacle>> {
    while let Some(chosen) = first_bidder(methods, task)? {
        if *current != Some(chosen) {
            if let Some(last) = current.replace(chosen) {
                methods[last].leave(task);
            }
            methods[chosen].begin(task);
        }
        match methods[chosen].take_turn(task)? {
            Turn::Solved => return Ok(None),
            Turn::Unfinished => {}
            Turn::Blocked(obstacle) => task.obstacle = Some(obstacle),
        }
    }
    Ok(Some(task.obstacle.expect("a depth-first search bids until it is blocked")))
}

fn first_bidder<K: Width>(methods: &mut Methods<K>, task: &mut Task<K>) -> Result<Option<usize>> {
    for (index, method) in methods.iter_mut().enumerate() {
        if method.bids(task)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
