//! The `symmetries` of a rule file as keys, and the check that they are true.
//!
//! Two positions play alike if their moves match, one for one, up to the same symmetries. So a value may be given
//! to an image only if that holds of every position below it too. To check them all takes many times as long as the
//! symmetries save. Past a million moves they are therefore set aside, unless they are trusted.

use grundy_core::{Error, Game, Moves, Outcome, Result, Side, Step, WideKey, Width};
use hashbrown::{HashMap, HashSet};

use crate::Options;
use crate::compiler::{Compiler, Expander};
use crate::game::RuleGame;

/// The moves that the check may compare, and what trusted symmetries earn for it each time that they are used.
const FIRST_CREDIT: f64 = (1 << 20) as f64;
const EARNED: f64 = 0.25;
/// A position with more moves cannot be checked, nor one that leads to a larger class of images.
const MOST_MOVES: usize = 1 << 20;
const LARGEST_CLASS: usize = 1 << 10;
/// The classes that are kept from check to check.
const MOST_KEPT: usize = 1 << 16;

/// How a search uses the symmetries just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// There are none, or they are turned off.
    None,
    /// Every position that has a value has been checked. So no other thread may find any, nor may a sweep.
    Checked,
    /// They are trusted, and checked on a sample.
    Sampled,
    /// Some position has a value and was not checked.
    SetAside,
}

/// How far the check has got.
pub struct Symmetries {
    pub usage: Usage,
    /// The moves that it may still compare.
    credit: f64,
    /// For some keys, the least that symmetries lead to.
    least: HashMap<WideKey, WideKey>,
    /// Some positions whose classes have passed.
    passed: HashSet<WideKey>,
}

impl Symmetries {
    pub fn new(has_hook: bool, options: &Options) -> Self {
        let (usage, credit) = match options.optimisations {
            switches if !has_hook || !switches.symmetries => (Usage::None, 0.0),
            switches if !switches.sampled_symmetries => (Usage::Checked, f64::INFINITY),
            _ if options.trusts_symmetries => (Usage::Sampled, 0.0),
            _ => (Usage::Checked, FIRST_CREDIT),
        };
        Self { usage, credit, least: HashMap::new(), passed: HashSet::new() }
    }

    pub fn are_used(&self) -> bool {
        matches!(self.usage, Usage::Checked | Usage::Sampled)
    }

    /// Notes that positions will get values with no check.
    pub fn skip_checks(&mut self) {
        if self.usage == Usage::Checked {
            self.usage = Usage::SetAside;
        }
    }

    pub fn forget_keys(&mut self) {
        self.least.clear();
        self.passed.clear();
    }
}

/// What a player can do, with each position as the least of its images.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    Turn(i64, Vec<WideKey>),
    Again(i64, WideKey),
    End(Outcome),
    /// There is no move, and this is the outcome or the score.
    Stuck(i64),
}

impl RuleGame {
    /// As [`Game::images`].
    pub fn checked_images<K: Width>(&mut self, position: K, images: &mut Vec<K>) -> Result<()>
    where
        dyn Compiler: Expander<K>,
    {
        if self.symmetries.usage == Usage::Sampled {
            self.symmetries.credit += EARNED;
            if self.symmetries.credit >= 0.0 {
                self.check_class(position)?;
            }
        }
        if self.symmetries.are_used() { self.list_images(position, images) } else { Ok(()) }
    }

    fn list_images<K: Width>(&mut self, position: K, images: &mut Vec<K>) -> Result<()>
    where
        dyn Compiler: Expander<K>,
    {
        let (compiler, host) = self.split();
        if compiler.images(host, position, images)? {
            return Ok(());
        }
        let found = self.file.symmetries(&self.codec.layout.value(position))?;
        self.compiler.note_interpreted_images(found.len() as u64);
        for image in found {
            let Some(key) = self.key(&image)? else {
                self.codec.absorb(&image);
                return Err(self.widen_from(Some(image)));
            };
            images.push(key);
        }
        Ok(())
    }

    /// Holds `position` against all that symmetries lead to from it, if there is credit for that.
    #[cold]
    pub fn check_class<K: Width>(&mut self, position: K) -> Result<()>
    where
        dyn Compiler: Expander<K>,
    {
        if self.symmetries.credit < 0.0 {
            self.symmetries.skip_checks();
            return Ok(());
        }
        if self.symmetries.passed.contains(&position.into()) {
            return Ok(());
        }
        let class = self.class_of(position)?;
        let sides = [(Side::Left, "left"), (Side::Right, "right")];
        for &(side, hook) in if self.kind().partizan { &sides[..] } else { &[(Side::Left, "moves")] } {
            let wanted = self.deeds(position, side)?;
            for &image in &class[1..] {
                let found = self.deeds(image, side)?;
                if found != wanted {
                    let is_stuck = |deeds: &[Deed]| matches!(deeds, [Deed::Stuck(_)]);
                    let how = if is_stuck(&found) && is_stuck(&wanted) {
                        "the game ends differently in them".into()
                    } else {
                        format!("what `{hook}` gives for them does not match")
                    };
                    return Err(self.false_symmetry(position, image, &how));
                }
            }
        }
        if self.symmetries.passed.len() >= MOST_KEPT {
            self.symmetries.passed.clear();
        }
        self.symmetries.passed.extend(class.into_iter().map(K::into));
        Ok(())
    }

    fn false_symmetry<K: Width>(&self, position: K, image: K, how: &str) -> Error {
        let [position, image] = [position, image].map(|key| self.codec.layout.value(key).to_string());
        let message = format!("`symmetries` says that {position:.200} plays as {image:.200}, but {how}");
        let hint = "a symmetry must hold for every position, with the same player to move";
        self.file.error_at("symmetries", &message, Some(hint))
    }

    fn beyond_checking(&self, position: impl Width, why: &str) -> Error {
        let position = self.codec.layout.value(position).to_string();
        let message = format!("`symmetries` cannot be checked at {position:.200}, since {why}");
        self.file.error_at("symmetries", &message, Some("mend it, or take it out"))
    }

    /// The distinct deeds of `side`, in order.
    fn deeds<K: Width>(&mut self, position: K, side: Side) -> Result<Vec<Deed>>
    where
        dyn Compiler: Expander<K>,
    {
        let (mut moves, mut deeds) = (Moves::default(), Vec::new());
        self.list_moves(position, side, &mut moves)?;
        self.symmetries.credit -= 1.0;
        if moves.is_empty() {
            let ending =
                if self.kind().scoring { self.score(position)? } else { self.result(position)? as i64 };
            return Ok(vec![Deed::Stuck(ending)]);
        }
        moves.try_for_each(|step| {
            let mut least = |key| self.least_image(key);
            deeds.push(match step {
                Step::Turn { gain, parts } => {
                    let mut parts = parts.iter().map(|&part| least(part)).collect::<Result<Vec<_>, _>>()?;
                    parts.sort_unstable();
                    Deed::Turn(gain, parts)
                }
                Step::Again { gain, to } => Deed::Again(gain, least(to)?),
                Step::End(outcome) => Deed::End(outcome),
            });
            if deeds.len() > MOST_MOVES {
                return Err(self.beyond_checking(position, &format!("it has over {MOST_MOVES} moves")));
            }
            Ok(())
        })?;
        self.symmetries.credit -= deeds.len() as f64;
        deeds.sort_unstable();
        deeds.dedup();
        Ok(deeds)
    }

    /// The least key that any chain of symmetries leads to.
    fn least_image<K: Width>(&mut self, position: K) -> Result<WideKey>
    where
        dyn Compiler: Expander<K>,
    {
        if let Some(&least) = self.symmetries.least.get(&position.into()) {
            return Ok(least);
        }
        if self.symmetries.least.len() >= MOST_KEPT {
            self.symmetries.least.clear();
        }
        let least = self.class_of(position)?.into_iter().fold(position, K::min).into();
        self.symmetries.least.insert(position.into(), least);
        Ok(least)
    }

    /// `position`, and then all that chains of symmetries lead to.
    fn class_of<K: Width>(&mut self, position: K) -> Result<Vec<K>>
    where
        dyn Compiler: Expander<K>,
    {
        let (mut class, mut images, mut done) = (vec![position], Vec::new(), 0);
        while let Some(&member) = class.get(done) {
            self.list_images(member, &mut images)?;
            for image in images.drain(..) {
                if !class.contains(&image) {
                    class.push(image);
                }
                if class.len() > LARGEST_CLASS {
                    let why = format!("its images and theirs are over {LARGEST_CLASS} positions");
                    return Err(self.beyond_checking(position, &why));
                }
            }
            done += 1;
        }
        Ok(class)
    }
}
