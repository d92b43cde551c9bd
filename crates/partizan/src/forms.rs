//! The store of canonical forms.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use grundy_core::{Limits, Side, Stop};
use hashbrown::{HashMap, HashTable};

use crate::order::Comparisons;
use crate::{Dyadic, Thermograph};

pub(crate) type Result<T, E = Stop> = std::result::Result<T, E>;
pub(crate) type Map<K, V> = HashMap<K, V, FixedState>;

/// A step takes some nanoseconds, so this many make the cost of a check negligible.
const STEPS_PER_CHECK: u64 = 1024;

pub(crate) const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// A game in canonical form: a handle into the [`Forms`] that made it.
///
/// Handles are equal just when their games are. Their order is that of creation; for the order of games
/// see [`Forms::compare`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(pub(crate) u32);

impl Form {
    /// The game in which neither player can move.
    pub const ZERO: Self = Self(0);
}

/// A number plus a multiple of up plus a nimber, such as `1/2^3*2`. These have closed formulas for sums,
/// order and options, so `1000000` or `*1000000` costs no more than `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: Form,
    pub ups: i32,
    pub star: u32,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// Its place in `Forms::numbers`. No algorithm needs a number's options, so it lists none.
    Number(u32),
    /// An atom that is not a number. Its options are listed when first needed.
    Atom { ups: i32, star: u32 },
    /// Any other game.
    Braces,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The stops, rounded. Rounding keeps order, so a strict inequality of these holds for the stops.
    pub rough: [f32; 2],
    /// The left and right stops, which are numbers.
    pub stops: [Form; 2],
    /// Where Left's options begin in `Forms::options`, where Right's do, and where they end.
    pub cuts: [u32; 3],
    shape: Shape,
}

impl Node {
    pub fn range(&self, side: Side) -> Range<usize> {
        self.cuts[side as usize] as usize..self.cuts[side as usize + 1] as usize
    }
}

/// Canonical forms, each stored once, with what has been worked out about them.
///
/// A method fails only when it reaches one of the [`Limits`], and that leaves the store sound.
pub struct Forms {
    /// Besides the canonical forms, these hold the games that were simplified to them.
    nodes: Vec<Node>,
    /// Every node's options, each side's in the order of their handles.
    pub(crate) options: Vec<Form>,
    numbers: Vec<Dyadic>,
    by_number: Map<Dyadic, Form>,
    by_atom: Map<Atom, Form>,
    by_options: HashTable<Simplified>,
    pub(crate) comparisons: Comparisons,
    pub(crate) sums: Map<(Form, Form), Form>,
    pub(crate) negatives: Map<Form, Form>,
    pub(crate) thermographs: Map<Form, Thermograph>,
    pub(crate) limits: Limits,
    steps: u64,
    /// Not so under an evaluator, which counts positions.
    pub(crate) steps_are_progress: bool,
}

/// A game as it was given, and its canonical form.
#[derive(Clone, Copy)]
struct Simplified {
    hash: u32,
    given: Form,
    canonical: Form,
}

impl Default for Forms {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Forms {
    /// A store that holds only zero.
    pub fn new(limits: Limits) -> Self {
        let zero = Node { rough: [0.0; 2], stops: [Form::ZERO; 2], cuts: [0; 3], shape: Shape::Number(0) };
        Self {
            nodes: vec![zero],
            options: Vec::new(),
            numbers: vec![Dyadic::default()],
            by_number: Map::from_iter([(Dyadic::default(), Form::ZERO)]),
            by_atom: Map::default(),
            by_options: HashTable::new(),
            comparisons: Comparisons::default(),
            sums: Map::default(),
            negatives: Map::default(),
            thermographs: Map::default(),
            limits,
            steps: 0,
            steps_are_progress: true,
        }
    }

    /// Replaces the limits for the work that follows.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The game that equals `x`.
    pub fn number(&mut self, x: Dyadic) -> Result<Form> {
        if let Some(&known) = self.by_number.get(&x) {
            return Ok(known);
        }
        afford_entry(&self.by_number, &self.limits)?;
        let stops = [Form(self.nodes.len() as u32); 2];
        let shape = Shape::Number(self.numbers.len() as u32);
        let form = self.push(Node { rough: [x.to_f64() as f32; 2], stops, cuts: [0; 3], shape })?;
        self.numbers.push(x.clone());
        self.by_number.insert(x, form);
        Ok(form)
    }

    /// The Nim heap `*size`.
    pub fn nimber(&mut self, size: u32) -> Result<Form> {
        self.atom(Atom { number: Form::ZERO, ups: 0, star: size })
    }

    /// The number that `game` equals, if any.
    pub fn as_number(&self, game: Form) -> Option<&Dyadic> {
        if let Shape::Number(i) = self.node(game).shape { Some(&self.numbers[i as usize]) } else { None }
    }

    /// The first number that play reaches when `side` starts and both play for the best number.
    pub fn stop(&self, game: Form, side: Side) -> &Dyadic {
        self.as_number(self.node(game).stops[side as usize]).expect("a stop is a number")
    }

    /// The options of `side` in the canonical form of `game`.
    pub fn moves(&mut self, game: Form, side: Side) -> Result<Vec<Form>> {
        let Some(x) = self.as_number(game) else {
            self.unfold(game)?;
            return Ok(self.options(game, side).to_vec());
        };
        let step = Dyadic::new(if side == Side::Left { -1 } else { 1 }, x.exponent());
        // An integer is that many spare moves for one player.
        let towards_zero = x.cmp(&Dyadic::default()) == Dyadic::default().cmp(&step);
        if x.exponent() == 0 && !towards_zero { Ok(Vec::new()) } else { Ok(vec![self.number(x + &step)?]) }
    }

    #[inline]
    pub(crate) fn node(&self, game: Form) -> &Node {
        &self.nodes[game.0 as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn is_number(&self, game: Form) -> bool {
        matches!(self.node(game).shape, Shape::Number(_))
    }

    #[inline]
    pub(crate) fn as_atom(&self, game: Form) -> Option<Atom> {
        let node = self.node(game);
        match node.shape {
            Shape::Number(_) => Some(Atom { number: game, ups: 0, star: 0 }),
            Shape::Atom { ups, star } => Some(Atom { number: node.stops[0], ups, star }),
            Shape::Braces => None,
        }
    }

    pub(crate) fn atom(&mut self, atom: Atom) -> Result<Form> {
        let Atom { number, ups, star } = atom;
        if (ups, star) == (0, 0) {
            return Ok(number);
        }
        if let Some(&known) = self.by_atom.get(&atom) {
            return Ok(known);
        }
        afford_entry(&self.by_atom, &self.limits)?;
        let form = self.push(Node { shape: Shape::Atom { ups, star }, ..*self.node(number) })?;
        self.by_atom.insert(atom, form);
        Ok(form)
    }

    /// The options of `side`. An atom has none until it is [unfolded](Self::unfold).
    #[inline]
    pub(crate) fn options(&self, game: Form, side: Side) -> &[Form] {
        &self.options[self.node(game).range(side)]
    }

    /// Lists the options of `game`, unless it is a number.
    #[inline]
    pub(crate) fn unfold(&mut self, game: Form) -> Result<()> {
        match *self.node(game) {
            Node { shape: Shape::Atom { ups, star }, cuts: [_, _, 0], stops: [number, _], .. } => {
                self.unfold_atom(game, Atom { number, ups, star })
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn unfold_atom(&mut self, game: Form, atom: Atom) -> Result<()> {
        let Atom { number, ups, star } = atom;
        let mut options = match (ups.abs(), star) {
            (0, _) => {
                let smaller = (0..star).map(|star| self.atom(Atom { star, ..atom }));
                let smaller = smaller.collect::<Result<Vec<_>>>()?;
                [smaller.clone(), smaller]
            }
            (1, 1) => [vec![number, self.atom(Atom { ups: 0, ..atom })?], vec![number]],
            _ => [vec![number], vec![self.atom(Atom { number, ups: ups - ups.signum(), star: star ^ 1 })?]],
        };
        if ups < 0 {
            options.reverse();
        }
        options.iter_mut().for_each(|side| side.sort_unstable());
        self.nodes[game.0 as usize].cuts = self.list([&options[0], &options[1]])?;
        Ok(())
    }

    /// The canonical form of the game with just these options, if it was [remembered](Self::remember).
    pub(crate) fn recall(&self, options: [&[Form]; 2]) -> Option<Form> {
        let hash = hash_options(options);
        let same = |entry: &Simplified| {
            entry.hash == hash && SIDES.map(|side| self.options(entry.given, side)) == options
        };
        self.by_options.find(widen(hash), same).map(|entry| entry.canonical)
    }

    pub(crate) fn remember(&mut self, given: Form, canonical: Form) -> Result<()> {
        if self.by_options.len() == self.by_options.capacity() {
            self.limits.reserve(2 * self.by_options.allocation_size() as u64)?;
        }
        let hash = hash_options(SIDES.map(|side| self.options(given, side)));
        let entry = Simplified { hash, given, canonical };
        self.by_options.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        Ok(())
    }

    /// Stores a game that equals no number, whether canonical or not.
    pub(crate) fn push_braces(&mut self, options: [&[Form]; 2]) -> Result<Form> {
        let stops = SIDES.map(|side| {
            self.best_stop(options[side as usize], side).expect("a game with an empty side is a number")
        });
        let rough = stops.map(|stop| self.node(stop).rough[0]);
        let cuts = self.list(options)?;
        self.push(Node { rough, stops, cuts, shape: Shape::Braces })
    }

    /// The best stop that `side` can reach by moving to one of `options`.
    pub(crate) fn best_stop(&self, options: &[Form], side: Side) -> Option<Form> {
        let stops = options.iter().map(|&option| self.node(option).stops[side.other() as usize]);
        match side {
            Side::Left => stops.max_by(|&x, &y| self.compare_numbers(x, y)),
            Side::Right => stops.min_by(|&x, &y| self.compare_numbers(x, y)),
        }
    }

    /// The games that play from `game` can reach, itself included, each after its options. The search
    /// leaves out those that are `done`, and does not look inside atoms.
    pub(crate) fn followers(&self, game: Form, done: impl Fn(Form) -> bool) -> Vec<Form> {
        let mut met = hashbrown::HashSet::with_hasher(FixedState::default());
        let (mut found, mut waiting) = (Vec::new(), vec![game]);
        while let Some(game) = waiting.pop() {
            if !done(game) && met.insert(game) {
                found.push(game);
                if self.as_atom(game).is_none() {
                    waiting.extend(SIDES.iter().flat_map(|&side| self.options(game, side)));
                }
            }
        }
        // A game in braces is made after its options.
        found.sort_unstable();
        found
    }

    /// Counts a step of work, and now and then checks the limits.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_PER_CHECK) {
            return Ok(());
        }
        if self.steps_are_progress {
            self.limits.advance(STEPS_PER_CHECK);
        }
        self.limits.check()
    }

    fn list(&mut self, [left, right]: [&[Form]; 2]) -> Result<[u32; 3]> {
        let start = self.options.len();
        let end = index(start + left.len() + right.len())?;
        self.options.extend_from_slice(left);
        self.options.extend_from_slice(right);
        Ok([start as u32, (start + left.len()) as u32, end])
    }

    fn push(&mut self, node: Node) -> Result<Form> {
        self.step()?;
        let form = Form(index(self.nodes.len())?);
        self.nodes.push(node);
        Ok(form)
    }
}

/// Handles stay below 2^31, so that a word holds two of them and a bit.
fn index(count: usize) -> Result<u32> {
    i32::try_from(count)
        .map(i32::cast_unsigned)
        .map_err(|_| Stop::TooLarge("the canonical forms have more than 2^31 parts".into()))
}

fn hash_options(options: [&[Form]; 2]) -> u32 {
    FixedState::default().hash_one(options) as u32
}

/// The table takes its tags from the top of a hash, and its places from the bottom.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Fails if one more entry would make `map` grow past the limit of memory.
#[inline]
pub(crate) fn afford_entry<K: Eq + std::hash::Hash, V>(map: &Map<K, V>, limits: &Limits) -> Result<()> {
    if map.len() == map.capacity() { limits.reserve(2 * map.allocation_size() as u64) } else { Ok(()) }
}
