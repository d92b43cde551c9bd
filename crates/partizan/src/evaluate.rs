//! The forms of a game's positions.

use grundy_core::{Game, Key, Moves, Result, Side, Step};

use crate::forms::{Map, afford_entry};
use crate::{Form, Forms};

/// Why a position has no canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoValue {
    /// The game is loopy. In a sum a player can move twice running, so such moves count too.
    #[error("play can repeat a position")]
    Repeats,
    /// A move is a [`Step::Again`].
    #[error("a move can give an extra turn")]
    ExtraTurn,
    /// A move is a [`Step::End`].
    #[error("a move can end the game at once")]
    Ending,
    /// The game is not in normal play.
    #[error("a player with no move need not lose")]
    CustomResult,
    /// The game has scores.
    #[error("it is played for points")]
    Scores,
}

/// One part of the sum that a move leads to.
#[derive(Clone, Copy)]
enum Part {
    /// Another part of the same move follows.
    Earlier(Key),
    Last(Key),
    /// The move is to the empty sum.
    Nothing,
}

/// A position whose options are being valued.
struct Frame {
    key: Key,
    /// Where its parts begin in `Evaluator::parts`. They run to the start of the next frame's.
    parts: usize,
    /// The first part not yet valued.
    next: usize,
    /// Where its options begin in `Evaluator::options`.
    options: usize,
    /// How many of its moves are Left's.
    lefts: usize,
    /// The sum of the parts of the present move that come before `next`.
    sum: Form,
}

/// Finds and remembers the canonical forms of the positions of one game.
#[derive(Default)]
pub struct Evaluator {
    /// A position on the stack is entered as [`NoValue::Repeats`], which is true of it if it is met again.
    known: Map<Key, Result<Form, NoValue>>,
    frames: Vec<Frame>,
    parts: Vec<Part>,
    options: Vec<Form>,
    moves: Moves,
}

impl Evaluator {
    /// The canonical form of `position`, or why it has none. Every call must pass the same `forms`,
    /// whose limits it honours. After an error it can be asked again.
    pub fn value(
        &mut self,
        game: &mut (impl Game + ?Sized),
        forms: &mut Forms,
        position: Key,
    ) -> Result<Result<Form, NoValue>> {
        if game.kind().scoring {
            return Ok(Err(NoValue::Scores));
        }
        if game.kind().custom_result {
            return Ok(Err(NoValue::CustomResult));
        }
        if let Some(&known) = self.known.get(&position) {
            return Ok(known);
        }
        let found = self.search(game, forms, position);
        // Whatever is still on the stack reaches the obstacle too, or else was cut short.
        for Frame { key, .. } in self.frames.drain(..) {
            match found {
                Ok(obstacle) => self.known.insert(key, obstacle),
                Err(_) => self.known.remove(&key),
            };
        }
        self.parts.clear();
        self.options.clear();
        found
    }

    /// How many positions have been visited.
    pub fn positions(&self) -> u64 {
        self.known.len() as u64
    }

    /// Forgets every position, as is needed when the game changes its keys. Forms stay valid.
    pub fn clear(&mut self) {
        self.known.clear();
    }

    fn search(
        &mut self,
        game: &mut (impl Game + ?Sized),
        forms: &mut Forms,
        root: Key,
    ) -> Result<Result<Form, NoValue>> {
        let mut unknown = Some(root);
        loop {
            if let Some(key) = unknown.take()
                && let Err(obstacle) = self.enter(game, forms, key)?
            {
                return Ok(Err(obstacle));
            }
            let frame = self.frames.last_mut().expect("the root is on the stack");
            while let Some(&part) = self.parts.get(frame.next) {
                if let Part::Earlier(key) | Part::Last(key) = part {
                    match self.known.get(&key) {
                        Some(&Ok(form)) => frame.sum = forms.add(frame.sum, form)?,
                        Some(&obstacle) => return Ok(obstacle),
                        None => {
                            unknown = Some(key);
                            break;
                        }
                    }
                }
                if !matches!(part, Part::Earlier(_)) {
                    self.options.push(std::mem::replace(&mut frame.sum, Form::ZERO));
                }
                frame.next += 1;
            }
            if unknown.is_none() {
                let form = forms.simplify(&mut self.options[frame.options..], frame.lefts)?;
                self.known.insert(frame.key, Ok(form));
                self.options.truncate(frame.options);
                self.parts.truncate(frame.parts);
                self.frames.pop();
                if self.frames.is_empty() {
                    return Ok(Ok(form));
                }
            }
        }
    }

    /// Puts `key` and the parts of its moves on the stack.
    fn enter(
        &mut self,
        game: &mut (impl Game + ?Sized),
        forms: &mut Forms,
        key: Key,
    ) -> Result<Result<(), NoValue>> {
        const BATCH: usize = 256;
        if self.known.len().is_multiple_of(BATCH) {
            forms.limits.advance(BATCH as u64);
            forms.limits.check()?;
        }
        afford_entry(&self.known, &forms.limits)?;
        self.known.insert(key, Err(NoValue::Repeats));
        let (parts, options) = (self.parts.len(), self.options.len());
        self.frames.push(Frame { key, parts, next: parts, options, lefts: 0, sum: Form::ZERO });

        let mut counts = [0; 2];
        for side in [Side::Left, Side::Right] {
            self.moves.clear();
            game.expand(key, side, &mut self.moves)?;
            let listed = self.moves.try_for_each(|step| {
                match step {
                    Step::Turn { parts: [], .. } => self.parts.push(Part::Nothing),
                    Step::Turn { parts: [others @ .., last], .. } => {
                        self.parts.extend(others.iter().copied().map(Part::Earlier));
                        self.parts.push(Part::Last(*last));
                    }
                    Step::Again { .. } => return Err(Ok(NoValue::ExtraTurn)),
                    Step::End(_) => return Err(Ok(NoValue::Ending)),
                }
                counts[side as usize] += 1;
                // A ray can stand for more moves than memory holds.
                forms.step().map_err(Err)
            });
            if let Err(cause) = listed {
                return Ok(Err(cause?));
            }
        }
        self.frames.last_mut().expect("it was just pushed").lefts = counts[0];
        Ok(Ok(()))
    }
}
