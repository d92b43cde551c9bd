//! The game that the reader plays on the page, as data for `play.js`.
//!
//! The page holds every move of the reader's and the machine's best reply, for either side, breadth first
//! until it is full.

use grundy_core::{Outcome, Result, Side, Target};
use hashbrown::HashMap;
use serde_json::{Value as Json, json};

use super::Editor;
use crate::analyst::{MOST_WEIGHT, State};
use crate::document::Block;
use crate::{Text, phrases};

/// About the most that a page grows by, in bytes.
const MOST_BYTES: usize = 2 << 20;
/// The bytes of JSON that a position and a move take beside their text.
const POSITION_BYTES: usize = 80;
const MOVE_BYTES: usize = 24;

#[derive(Default)]
struct Book {
    ids: HashMap<State, usize>,
    entries: Vec<Json>,
    /// Each state to write, with the side that the reader has.
    queue: std::collections::VecDeque<(State, Side)>,
    queued: hashbrown::HashSet<(usize, Side)>,
    bytes: usize,
    /// That of its states. A long position is cut short on the page, but not here.
    weight: usize,
}

impl Book {
    fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES || self.weight > MOST_WEIGHT
    }

    /// The number of a state, which gets an entry without moves if it is new.
    fn id(&mut self, state: &State) -> usize {
        *self.ids.entry(state.clone()).or_insert_with(|| {
            let text = Text::code(&state.position).to_string();
            self.bytes += text.len() + POSITION_BYTES;
            self.weight += state.position.weight();
            self.entries.push(json!({ "text": text, "side": state.side as u8 }));
            self.entries.len() - 1
        })
    }

    fn reach(&mut self, state: State, reader: Side) -> usize {
        let id = self.id(&state);
        if self.queued.insert((id, reader)) {
            self.queue.push_back((state, reader));
        }
        id
    }
}

/// The winning side's number, given the result for `side`.
fn winner(side: Side, outcome: Outcome) -> Json {
    json!([Some(side.other() as u8), None, Some(side as u8)][outcome as usize])
}

impl Editor<'_> {
    pub(super) fn playable(&mut self, start: &State) -> Result<()> {
        let mut book = Book::default();
        for reader in [Side::Left, Side::Right] {
            book.reach(start.clone(), reader);
        }
        let outer = self.analyst.hurry();
        let mut fill = || {
            while let Some((state, reader)) = book.queue.pop_front().filter(|_| !book.is_full()) {
                self.write_entry(&mut book, &state, reader)?;
            }
            Ok(())
        };
        let filled = fill();
        self.analyst.relent(outer, filled)?;

        let word = |phrase| self.language.word(phrase);
        let words = json!({
            "sides": phrases::PLAY_SIDES.map(word),
            "turn": word(phrases::PLAY_TURN),
            "won": word(phrases::PLAY_WON),
            "lost": word(phrases::PLAY_LOST),
            "draw": word(phrases::PLAY_DRAW),
            "horizon": word(phrases::PLAY_HORIZON),
            "lead": word(phrases::PLAY_LEAD),
            "hint": word(phrases::PLAY_HINT),
            "undo": word(phrases::PLAY_UNDO),
            "restart": word(phrases::PLAY_RESTART),
        });
        let names = self.narrator.names;
        let scoring = self.analyst.study.kind().scoring;
        self.blocks.push(Block::Game(
            json!({ "names": names, "scoring": scoring, "words": words, "positions": book.entries }),
        ));
        Ok(())
    }

    fn write_entry(&mut self, book: &mut Book, state: &State, reader: Side) -> Result<()> {
        let id = book.id(state);
        let moves = self.analyst.choices(state)?;
        let worth = self.analyst.worth(state)?;
        let best = self.analyst.best(state)?;
        let distance = self.analyst.distance(state)?;
        self.analyst.forget();
        let Some(best) = best else {
            book.entries[id]["winner"] = winner(state.side, worth.outcome);
            // Points are strings, since a JavaScript number cannot hold every one.
            book.entries[id]["lead"] = worth.score.unwrap_or(0).to_string().into();
            return Ok(());
        };
        let readers_turn = state.side == reader;
        let (offered, best) = if readers_turn { (&moves[..], best) } else { (&moves[best..=best], 0) };
        let mut list = Vec::new();
        for chosen in offered {
            self.analyst.limits.check()?;
            let text = self.narrator.deed(&state.position, chosen).to_string();
            book.bytes += text.len() + MOVE_BYTES;
            if book.is_full() {
                return Ok(());
            }
            let mut entry = json!({ "text": text });
            if chosen.within.gain != 0 {
                entry["gain"] = chosen.within.gain.to_string().into();
            }
            match (state.after(chosen), &chosen.within.to) {
                (Some(next), _) => entry["to"] = book.reach(next, reader).into(),
                (None, Target::End(outcome)) => entry["winner"] = winner(state.side, *outcome),
                (None, _) => unreachable!("only an ending has no position"),
            }
            list.push(entry);
        }
        // The machine can use the reader's entry, which has all the moves.
        let entry = &mut book.entries[id];
        if readers_turn {
            entry["hint"] = self.narrator.outlook(worth, distance).to_string().into();
        }
        if readers_turn || entry.get("moves").is_none() {
            (entry["best"], entry["moves"]) = (best.into(), list.into());
        }
        Ok(())
    }
}
