//! Which moves are best. Every command and every theory chooses them here.

use std::cmp::{Ordering, Reverse};

use super::choice::{Distinct, EqualParts, listed};
use crate::{Choice, Move, Outcome, Position, Result, Side, Stop, Study, Target};

/// The moves that are listed at first in the hope of a known one, and how many times as many each time after.
const FIRST_RUN: u64 = 1 << 12;
const RUN_GROWTH: u64 = 4;

/// See [`Study::best_choices`].
pub(super) fn best_choices(
    study: &mut (impl Study + ?Sized),
    position: &Position,
    side: Side,
    most: usize,
) -> Result<Vec<Choice>> {
    let mut best = Distinct::new(position, study.limits());
    if study.kind().scoring {
        let score = study.score(position, side)?;
        let keeps_score =
            |study: &mut _, chosen: &Move| Ok(known_score_after(study, chosen, side)? == Some(score));
        if most == 1
            && let Some(known) = first_known(study, position, side, keeps_score)?
        {
            return Ok(vec![known]);
        }
        let choices = listed(study, position, side)?;
        best.extend(choices, most, |choice| Ok(study.score_after(&choice.whole(position), side)? == score))?;
        return Ok(best.choices);
    }
    let outcome = study.outcome(position, side)?;
    if outcome == Outcome::Lose {
        return Ok(Vec::new());
    }
    if let Some(best) = study.best_by_theory(position, most)? {
        return Ok(best);
    }
    if position.parts.len() > 1
        && let Some(total) = study.grundy(position)?
    {
        return zeroing(study, position, total, most);
    }
    if most == 1
        && !study.repeats()
        && let Some(known) = first_known(study, position, side, |study, chosen| {
            Ok(known_after(study, chosen, side)? == Some(outcome))
        })?
    {
        return Ok(vec![known]);
    }
    let choices = listed(study, position, side)?;
    if let Some(mut wins) = study.judge_by_values(position, side)? {
        best.extend(choices, most, |choice| wins(choice))?;
        return Ok(best.choices);
    }
    keeping_outcome(study, position, side, outcome, choices, most)
}

/// The first move from a lone part that `is_known_best`. It may have millions, so they are listed
/// in ever longer runs.
fn first_known<S: Study + ?Sized>(
    study: &mut S,
    position: &Position,
    side: Side,
    is_known_best: impl Fn(&mut S, &Move) -> Result<bool>,
) -> Result<Option<Choice>> {
    let [part] = &position.parts[..] else { return Ok(None) };
    if let Some(within) = study.proving_move(part, side)?
        && is_known_best(study, &within)?
    {
        return Ok(Some(Choice { part: 0, within, ways: 1 }));
    }
    let (limits, mut run) = (study.limits(), 0..FIRST_RUN);
    loop {
        let (mut moves, mut count) = (Vec::new(), 0);
        let listing = study.part_moves(part, side, &mut |within| {
            limits.check_at(count)?;
            moves.extend(run.contains(&count).then_some(within));
            count += 1;
            if count < run.end { Ok(()) } else { Err(Stop::Interrupted.into()) }
        });
        let has_more = count == run.end;
        listing.or_else(|error| if has_more { Ok(()) } else { Err(error) })?;
        for (done, within) in (0..).zip(moves) {
            limits.check_at(done)?;
            if is_known_best(study, &within)? {
                return Ok(Some(Choice { part: 0, within, ways: 1 }));
            }
        }
        if !has_more {
            return Ok(None);
        }
        run = run.end..run.end * RUN_GROWTH;
    }
}

/// The winning moves in a sum of Grundy value `total`: each leaves its part the xor of the others.
fn zeroing(
    study: &mut (impl Study + ?Sized),
    position: &Position,
    total: u64,
    most: usize,
) -> Result<Vec<Choice>> {
    let mut best = Distinct::new(position, study.limits());
    for group in EqualParts::of(position) {
        if best.choices.len() >= most {
            break;
        }
        let Some(value) = study.grundy(&position.parts[group.first].clone().into())? else { continue };
        let needed = value ^ total;
        // By the mex rule every lower value is reached, and some part needs one. A higher may be out of reach.
        if most == 1 && needed > value {
            continue;
        }
        let choices = group.choices(study, position, Side::Left)?;
        best.extend(choices, most, |choice| match &choice.within.to {
            Target::Turn(after) => Ok(study.grundy(after)? == Some(needed)),
            _ => Ok(false),
        })?;
    }
    Ok(best.choices)
}

/// Those of `choices` that keep the `outcome` of `position`, each found by a search of what follows it.
fn keeping_outcome(
    study: &mut (impl Study + ?Sized),
    position: &Position,
    side: Side,
    outcome: Outcome,
    mut choices: Vec<Choice>,
    most: usize,
) -> Result<Vec<Choice>> {
    let limits = study.limits();
    // The move that proved the outcome goes first: it costs nothing more, and it leads towards the end.
    for index in 0..choices.len() {
        limits.check()?;
        if known_after(study, &choices[index].whole(position), side)? == Some(outcome) {
            choices[..=index].rotate_right(1);
            break;
        }
    }
    let mut best = Distinct::new(position, limits.clone());
    for choice in choices {
        limits.check()?;
        // Where play repeats, a move can keep the win for ever and never end the game, so all are compared.
        if best.choices.len() >= most && !study.repeats() {
            break;
        }
        if study.outcome_after(&choice.whole(position), side)? == outcome {
            best.add(choice)?;
        }
    }
    let mut best = best.choices;
    if study.repeats() && outcome == Outcome::Win {
        let mut timed = Vec::new();
        for choice in best {
            limits.check()?;
            timed.push((distance_after(study, &choice.whole(position), side)?, choice));
        }
        timed.sort_by_key(|&(distance, _)| distance);
        best = timed.into_iter().map(|(_, choice)| choice).collect();
    }
    best.truncate(most);
    Ok(best)
}

/// See [`Study::play`].
pub(super) fn play(
    study: &mut (impl Study + ?Sized),
    position: &Position,
    side: Side,
    choices: &[Choice],
    by_distance: bool,
) -> Result<Option<usize>> {
    if choices.len() < 2 {
        return Ok(choices.len().checked_sub(1));
    }
    let outcome = study.outcome(position, side)?;
    if by_distance && study.distance(position, side)?.is_some() {
        let limits = study.limits();
        let mut timed = Vec::new();
        for (index, choice) in choices.iter().enumerate() {
            limits.check()?;
            let chosen = choice.whole(position);
            if study.outcome_after(&chosen, side)? == outcome {
                timed.push((distance_after(study, &chosen, side)?.unwrap_or(0), index));
            }
        }
        let best = match outcome {
            Outcome::Win => timed.into_iter().min(),
            _ => timed.into_iter().min_by_key(|&(distance, _)| Reverse(distance)),
        };
        return Ok(best.map(|(_, index)| index));
    }
    Ok(match study.best_choices(position, side, 1)?.first() {
        Some(best) => {
            let effect = best.effect(position);
            choices.iter().position(|choice| choice.effect(position) == effect)
        }
        // Every move loses. Unmeasured, the largest position is the likeliest to last.
        None => (0..choices.len()).max_by(|&a, &b| compare_results(&choices[a], &choices[b], position)),
    })
}

/// The order of the positions that two moves leave.
fn compare_results(a: &Choice, b: &Choice, position: &Position) -> Ordering {
    let untouched = a.part.min(b.part);
    a.parts_after(position).skip(untouched).cmp(b.parts_after(position).skip(untouched))
}

/// The result for `side` of making `chosen`, if it takes no search.
fn known_after(study: &mut (impl Study + ?Sized), chosen: &Move, side: Side) -> Result<Option<Outcome>> {
    match &chosen.to {
        Target::Turn(after) => Ok(study.known_outcome(after, side.other())?.map(|outcome| -outcome)),
        Target::Again(after) => study.known_outcome(after, side),
        Target::End(outcome) => Ok(Some(*outcome)),
    }
}

/// The lead that `side` ends with after making `chosen`, if it takes no search.
fn known_score_after(study: &mut (impl Study + ?Sized), chosen: &Move, side: Side) -> Result<Option<i64>> {
    let rest = match &chosen.to {
        Target::Turn(after) => study.known_score(after, side.other())?.map(|score| -score),
        Target::Again(after) => study.known_score(after, side)?,
        Target::End(_) => Some(0),
    };
    Ok(rest.map(|rest| chosen.gain.saturating_add(rest)))
}

/// The [`Study::distance`] once `side` has made `chosen`; none if that ends the game.
fn distance_after(study: &mut (impl Study + ?Sized), chosen: &Move, side: Side) -> Result<Option<u64>> {
    match &chosen.to {
        Target::Turn(after) => study.distance(after, side.other()),
        Target::Again(after) => study.distance(after, side),
        Target::End(_) => Ok(None),
    }
}
