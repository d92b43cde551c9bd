//! Proofs of a game's claim, or of a formula that is found for it.

use std::time::Duration;

use grundy_core::clock;
use grundy_prove::{DEFAULT_TIME, Subject};
use serde::Serializer;

use crate::json::{Form, Object, Written};
use crate::{
    Claim, Error, Limits, Result, Ruleset, Side, Source, Stop, Study, Theorem, Value, Verdict, Workbench,
};

/// The most time for guessing a formula to prove. A short one is found sooner, and a long one is seldom proved.
const GUESSING_TIME: Duration = Duration::from_secs(2);
/// A game whose numbers shrink fast has few positions, however large its input. Its longest play has fewer moves
/// to choose from than this in all, and they are found in far less than that time.
const MOVES_IN_SHORT_PLAY: usize = 10_000;
/// Those of a turn that at least halves the position count as one, up to this many. So do a large number's divisors.
const MOVES_OF_A_HALVING: usize = 1 << 15;
const SHORT_PLAY_TIME: Duration = Duration::from_millis(200);
/// The most time and memory for a proof that was not asked for. Rules may run away on a small input that they never meet.
const UNASKED_TIME: Duration = Duration::from_secs(10);
const UNASKED_MEMORY: u64 = 1 << 30;
/// An input is taken to be past the reach of search if one of its numbers has more bits, or its parameters together.
const SEARCHABLE_BITS: u64 = 26;
const SEARCHABLE_BITS_TOGETHER: u64 = 32;
/// A sweep gets through a number of so many bits in about a second.
const SWEEPABLE_BITS: u64 = 28;
/// A heap that can be split takes a search of about its square.
const SEARCHABLE_BITS_IN_SUMS: u64 = 18;

/// What came of trying to prove something of a game.
#[derive(Clone, Debug)]
pub struct Proof {
    /// How far it got.
    pub verdict: Verdict,
    /// The claim that the verdict is about, if the file has none and one was guessed.
    pub claim: Option<String>,
    /// The number of an input's parameters.
    arity: usize,
}

impl Proof {
    /// What was proved, of all inputs or of some.
    pub fn theorem(&self) -> Option<&Theorem> {
        match &self.verdict {
            Verdict::Proved(theorem) | Verdict::Partial(theorem, _) => Some(theorem),
            Verdict::Refuted(_) | Verdict::Unknown(_) => None,
        }
    }

    /// The Python function that was found and proved, if the file has no claim.
    pub fn formula(&self) -> Option<&str> {
        let statement = self.theorem()?.statement();
        self.claim.as_deref().or(statement.rule.as_deref().filter(|_| !statement.is_of_claim))
    }

    /// The certificate of what was proved of `ruleset`.
    pub fn certificate(&self, ruleset: &Ruleset) -> Option<String> {
        Some(self.theorem()?.certificate(ruleset.source.text(), self.claim.as_deref()))
    }
}

/// `limits`, with this share of the time that is left.
fn share(limits: &Limits, share: f64) -> Limits {
    limits.clone().within(limits.deadline().map_or(DEFAULT_TIME, clock::until).mul_f64(share))
}

impl Workbench {
    /// The game, for questions to the prover.
    pub fn subject(&mut self) -> Subject<'_> {
        Subject { rules: &mut self.rules, is_misere: self.ruleset.options.misere }
    }

    /// Does `work` under other limits.
    pub(crate) fn under<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limits.clone();
        self.set_limits(limits);
        let done = work(self);
        self.set_limits(outer);
        done
    }

    /// The verdict on another `claim` than the file's, unless it is in error.
    pub(crate) fn prove_claim(&mut self, claim: &str, limits: Limits) -> Option<Verdict> {
        self.claiming(claim, limits).ok()?.subject().prove().ok()
    }

    /// The same game, with `claim` added to its file.
    fn claiming(&mut self, claim: &str, limits: Limits) -> Result<Self> {
        let source =
            Source::new(self.ruleset.source.name(), format!("{}\n\n{claim}", self.ruleset.source.text()));
        let mut claiming = Self::open(Ruleset { source, ..self.ruleset.clone() }, limits)?;
        if !claiming.subject().keeps_rules_of(&mut self.rules) {
            return Err(Error::Rules("the claim that is added to the file changes its rules".into()));
        }
        Ok(claiming)
    }

    /// Proves or refutes the file's claim. Without one, it finds a formula or an automaton, and proves that.
    /// Where the limits set no deadline, it takes a minute at most.
    pub fn prove(&mut self) -> Result<Proof> {
        let (limits, arity) = (share(&self.limits, 1.0), self.rules.parameters().len());
        if !self.rules.file().has_claim() {
            let guessed =
                self.under(share(&limits, 0.2).within(GUESSING_TIME), |bench| bench.guess_unproved(None));
            if let Some(claim) = guessed.ok().and_then(|guess| guess.formula).map(|formula| formula.python())
                && let Some(verdict @ Verdict::Proved(_)) = self.prove_claim(&claim, share(&limits, 0.4))
            {
                return Ok(Proof { verdict, claim: Some(claim), arity });
            }
        }
        Ok(Proof { verdict: self.under(limits, |bench| bench.subject().prove())?, claim: None, arity })
    }

    /// Checks a certificate of this game. If asked to `transcribe`, it also gives the obligations in MONA's language.
    pub fn check_certificate(
        &mut self,
        certificate: &str,
        transcribe: bool,
    ) -> Result<(Proof, Option<String>)> {
        let claim = Theorem::claim_in(certificate, self.ruleset.source.text())?;
        let (verdict, transcript) = match &claim {
            Some(_) if self.rules.file().has_claim() => {
                return Err(Error::Rules("the certificate is for another claim than the file's".into()));
            }
            Some(claim) => {
                self.claiming(claim, self.limits.clone())?.subject().check(certificate, transcribe)?
            }
            None => self.subject().check(certificate, transcribe)?,
        };
        Ok((Proof { verdict, claim, arity: self.rules.parameters().len() }, transcript))
    }

    /// Whether `input` looks too large to search.
    pub(crate) fn is_large(&mut self, input: &Value) -> bool {
        let most = if self.rules.file().uses_sums() { SEARCHABLE_BITS_IN_SUMS } else { SEARCHABLE_BITS };
        let arguments = input.arguments(self.rules.parameters().len());
        let numbers = arguments.iter().filter(|argument| argument.items().is_none());
        bits(input) > most || numbers.map(bits).sum::<u64>() > SEARCHABLE_BITS_TOGETHER
    }

    /// Whether `input` looks too large to search, but by so little that a sweep may be done before a proof.
    pub(crate) fn is_barely_large(&mut self, input: &Value) -> bool {
        self.is_large(input) && bits(input) <= SWEEPABLE_BITS
    }

    /// A theorem that tells the worth of `input`, if it is too large to search and one can be found.
    pub fn theorem_for_large(&mut self, input: &Value) -> Result<Option<Theorem>> {
        if !self.is_large(input) || self.ruleset.contest().is_some() {
            return Ok(None);
        }
        match self.under(self.limits.clone().within(SHORT_PLAY_TIME), |bench| bench.play_slowly(input)) {
            Err(Error::Stopped(_)) => self.theorem_for(input),
            _ => Ok(None),
        }
    }

    /// Plays from `input`, always to the largest part, and is stopped unless that is short.
    fn play_slowly(&mut self, input: &Value) -> Result<()> {
        let size = |part: &Value| (bits(part), part.clone());
        let mut largest = self.rules.start(input)?.parts.into_iter().max_by_key(size);
        let mut moves = 0;
        while let Some(part) = largest.take() {
            let mut own = 0;
            self.rules.part_moves(&part, Side::Left, &mut |found| {
                largest = found.to.parts().iter().chain(&largest).max_by_key(|part| size(part)).cloned();
                own += 1;
                if own < MOVES_OF_A_HALVING { Ok(()) } else { Err(Stop::Time.into()) }
            })?;
            moves += if largest.as_ref().is_some_and(|next| bits(next) < bits(&part)) { 1 } else { own };
            if moves >= MOVES_IN_SHORT_PLAY {
                return Err(Stop::Time.into());
            }
        }
        Ok(())
    }

    pub(crate) fn theorem_for(&mut self, input: &Value) -> Result<Option<Theorem>, Error> {
        // A search of its own keeps the small positions out of the count, and out of the layout of keys.
        let limits = share(&self.limits, 0.7)
            .within(UNASKED_TIME)
            .with_memory(self.limits.memory().min(UNASKED_MEMORY));
        let Ok(mut aside) = Self::open(self.ruleset.clone(), limits) else { return Ok(None) };
        aside.subject().prove_for(input).map_err(Stop::into)
    }
}

/// The bits of its largest number.
fn bits(value: &Value) -> u64 {
    match value {
        Value::Int(number) => number.unsigned_abs().checked_ilog2().map_or(0, |place| u64::from(place) + 1),
        Value::Big(number) => number.bits(),
        _ => value.items().unwrap_or_default().iter().map(bits).max().unwrap_or(0),
    }
}

impl Form for Proof {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let (status, obstacle, counterexample) = match &self.verdict {
            Verdict::Proved(_) => ("proved", None, None),
            Verdict::Partial(_, obstacle) => ("partial", Some(obstacle), None),
            Verdict::Refuted(found) => ("refuted", None, Some(found)),
            Verdict::Unknown(obstacle) => ("unknown", Some(obstacle), None),
        };
        let statement = self.theorem().map(Theorem::statement);
        let domain = statement
            .map(|statement| statement.inputs.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "));
        let object = Object::new(out)
            .with("status", status)
            .with("domain", &domain)
            .with("counterexample", &counterexample.map(|found| found.input.arguments(self.arity)))
            .with_any("formula", self.formula())
            .with_any("rank", statement.map(|statement| &statement.rank[..]))
            .with_any("cause", obstacle.map(|obstacle| &obstacle.cause))
            .with_any("line", obstacle.and_then(|obstacle| obstacle.line).map(|line| line as u64));
        let Some(found) = counterexample else { return object.end() };
        let object = match &found.claimed {
            Claim::Wins(wins) => object.with("claim", wins),
            Claim::Outcome(outcome) => object.with("claim", outcome),
            Claim::Number(number) => object.with("claim", number),
        };
        object.with("outcome", &found.truth.outcome).with_any("value", found.truth.number.as_ref()).end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_short(moves: &str) -> bool {
        let rules = Ruleset::new("rules.py", &format!("def moves(n):\n    return {moves} if n else []\n"));
        let mut bench = Workbench::open(rules, Limits::default()).unwrap();
        bench.play_slowly(&Value::Int(1 << 40)).is_ok()
    }

    #[test]
    fn play_is_short_if_it_halves_the_position_by_few_enough_moves() {
        assert!(is_short("[n // k for k in range(2, 1000)]"));
        assert!(!is_short("[n // k for k in range(2, 100000)]"));
        assert!(!is_short("[n - 1, n // 2]"));
    }
}
