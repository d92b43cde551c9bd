//! `grundy solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::styling::Style;
use grundy_report::{Language, plot};
use num_bigint::BigUint;

use super::flags::{Budget, PositionArgs};
use super::picture::Picture;
use super::words::{counted, grouped, written};
use super::{Exit, Failure, Session, Status, calc, checkpoint, hints};
use crate::{
    Advice, Ask, Error, Json, Kind, Limits, Outcome, Scene, Settled, Side, Solution, Study, Value, Workbench,
};

/// After a stop, the first moves that are settled get this long, and so many are shown.
const LAST_LOOK: Duration = Duration::from_millis(200);
const MOST_SETTLED: usize = 100;

const EXAMPLES: &str = "\
Examples:
  grundy solve xor-duel 2,3,6,8
  grundy solve nim 3,5,7 --all --value
  grundy solve domineering 3 8 --value
  grundy solve rules.py 100 abca --set K=3 --json
  grundy solve game-of-stones @piles.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Also find the game's value
    #[arg(long)]
    value: bool,
    /// List every winning move
    #[arg(long)]
    all: bool,
    /// Also find the length of best play, in which the winner hurries and the loser delays
    #[arg(long)]
    distance: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw the thermograph of a partizan game's value in a .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = Picture::named)]
    plot: Option<Picture>,
    /// Save the search in this file as it goes, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Show how the rules were compiled, on standard error
    #[arg(long)]
    compiled: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    budget: Budget,
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let (mut bench, input) = args.position.open(&args.budget, session)?;
    if args.plot.is_some() && !bench.rules.kind().partizan {
        let hint = "`grundy table --plot` draws a table, and `grundy explain -o graph.svg` the positions";
        return Err(Failure::hinted("--plot draws a thermograph, which only a partizan game has", hint));
    }
    let value = args.value || args.plot.is_some();
    let ask = Ask { value, all: args.all, width: calc::form_width(args.json) };
    let solved = match &args.checkpoint {
        Some(path) => checkpoint::keeping(path, &mut bench, |bench| bench.solve(&input, ask))?,
        None => bench.solve(&input, ask),
    };
    if args.all && matches!(solved, Err(Error::Stopped(_))) {
        session.reached = first_moves(&mut bench, &input);
    }
    let solved =
        if args.distance { solved.and_then(|solution| bench.hastened(&input, solution)) } else { solved };
    if args.compiled {
        session.note(bench.rules.compilation());
    }
    if bench.rules.has_set_symmetries_aside() {
        session.note("note: the search went on without `symmetries` once they were too many to check; --trust-symmetries keeps them");
    }
    let solution = solved.map_err(|error| hints::for_input(error, &input, &mut bench.rules))?;
    if args.json {
        bench.limits.reserve(text_bytes(&solution.moves))?;
        writeln!(session.out, "{}", solution.json())?;
    } else {
        let is_shown = bench.rules.file().has_show() && solution.positions > 0;
        let scene = if is_shown { bench.scene(&input, &solution, Language::English)? } else { None };
        describe(&solution, scene.as_ref(), bench.rules.kind(), &bench.limits, session)?;
    }
    if let Some(picture) = args.plot {
        session.out.flush()?;
        let Some(Ok(value)) = &solution.value else {
            return Err(Failure::bad("this game has no canonical form, and so no thermograph to plot"));
        };
        picture.write(&plot::thermograph(&value.form, &value.thermograph, Language::English), session)?;
    }
    // The process is about to end, which frees the objects of a large graph much sooner.
    std::mem::forget(bench);
    Ok(Status::Done)
}

/// What a search that was stopped has found of the first moves, if it has begun on them.
fn first_moves(bench: &mut Workbench, input: &Value) -> Option<String> {
    let limits = bench.limits.clone();
    bench.set_limits(Limits::default().within(LAST_LOOK));
    let Settled { outcome, moves, mut settled } = bench.settled(input).ok()?;
    let outcome = outcome?;
    // The search that was stopped was for a position after one of these moves.
    limits.note_standing(None);
    let mut lines =
        vec![format!("the result is a {outcome}, and {} of {moves} first moves are settled", settled.len())];
    settled.sort_by_key(|&(_, worth)| std::cmp::Reverse(worth));
    for (chosen, worth) in settled.into_iter().take(MOST_SETTLED) {
        let worth = if bench.rules.kind().scoring {
            format!("score {worth}")
        } else {
            Outcome::of_score(worth).to_string()
        };
        lines.push(format!("  {worth}: {:.200}", moving(&Advice::Move(chosen))));
    }
    Some(lines.join("\n"))
}

/// Roughly the most that `moves` take as text. In memory they share the parts that they leave alone.
fn text_bytes(moves: &[Advice]) -> u64 {
    let weight = |advice: &Advice| match advice {
        Advice::Move(chosen) => chosen.to.parts().iter().map(Value::weight).sum(),
        Advice::Words(_) => 1,
    };
    moves.iter().map(|advice| (weight(advice) * size_of::<Value>()) as u64).sum()
}

fn describe(
    solution: &Solution,
    scene: Option<&Scene>,
    kind: Kind,
    limits: &Limits,
    session: &mut Session,
) -> Result<(), Failure> {
    let headline = session.paint(Style::new().bold(), headline(solution, kind));
    let out = &mut session.out;
    writeln!(out, "{headline}")?;
    let told = |index: usize, advice| {
        scene.and_then(|scene| scene.deeds.get(index).cloned()).unwrap_or_else(|| moving(advice))
    };
    let sort = match solution.outcome {
        _ if kind.scoring => "best",
        Outcome::Draw => "drawing",
        _ => "winning",
    };
    match &solution.moves[..] {
        [] => {}
        [only] if !solution.asked.all => writeln!(out, "A {sort} move: {}", told(0, only))?,
        all => {
            writeln!(out, "{}:", tally(&solution.ways, sort))?;
            for (index, (chosen, ways)) in all.iter().zip(&solution.ways).enumerate() {
                limits.check()?;
                writeln!(out, "  {}{}", told(index, chosen), in_ways(ways))?;
            }
        }
    }
    scene.iter().flat_map(|scene| scene.lines()).try_for_each(|line| writeln!(out, "  {line}"))?;
    if let Some(right) = solution.right_outcome.or(solution.class.map(|class| class.outcome(Side::Right))) {
        writeln!(out, "{}", calc::describe_starts([solution.outcome, right]))?;
    }
    match (&solution.value, solution.grundy) {
        (Some(Ok(value)), _) => calc::describe(value, out)?,
        _ if let Some(sides) = &solution.sides => calc::describe_loopy(sides, out)?,
        _ if let Some(smith) = &solution.smith => writeln!(out, "Smith value: {smith}")?,
        (Some(Err(reason)), _) => writeln!(out, "No canonical form: {reason}")?,
        (_, Some(value)) => writeln!(out, "Grundy value: {value}")?,
        _ if solution.asked.value && !kind.scoring => {
            writeln!(out, "No Grundy value: {}", why_no_value(kind))?
        }
        _ => {}
    }
    match solution.positions {
        0 => writeln!(out, "Solved without search.")?,
        positions => writeln!(out, "Searched {}.", counted(positions, "position"))?,
    }
    Ok(())
}

/// How many moves of this `sort` there are, given the `ways` to make each that is listed.
fn tally(ways: &[BigUint], sort: &str) -> String {
    let listed = ways.len() as u64;
    let all: BigUint = ways.iter().sum();
    if all == listed.into() {
        return counted(listed, &format!("{sort} move"));
    }
    format!("{} {sort} moves, or {} if those to the same position count as one", large(&all), grouped(listed))
}

/// What follows a move that stands for several.
pub(super) fn in_ways(ways: &BigUint) -> String {
    if *ways > BigUint::from(1_u8) { format!(" ({} ways)", large(ways)) } else { String::new() }
}

fn large(count: &BigUint) -> String {
    u64::try_from(count).map_or_else(|_| count.to_string(), grouped)
}

fn headline(solution: &Solution, kind: Kind) -> String {
    let winner = match (solution.outcome, kind.partizan) {
        (Outcome::Draw, _) if kind.scoring => return "The game is a draw: the scores end level.".into(),
        (Outcome::Draw, _) => return "The game is a draw.".into(),
        (Outcome::Win, false) => "The first player",
        (Outcome::Lose, false) => "The second player",
        (Outcome::Win, true) => "The first player, Left,",
        (Outcome::Lose, true) => "The second player, Right,",
    };
    match (solution.score, solution.distance) {
        (Some(score), _) => {
            format!("{winner} wins by {} (score {score}).", counted(score.unsigned_abs(), "point"))
        }
        (_, Some(distance)) => format!("{winner} wins, with {} to the end.", counted(distance, "move")),
        _ => format!("{winner} wins."),
    }
}

/// A move as the end of a sentence.
pub(super) fn moving(advice: &Advice) -> String {
    use crate::Target::{Again, End, Turn};
    let Advice::Move(chosen) = advice else { return advice.to_string() };
    let gain = if chosen.gain == 0 { String::new() } else { format!(", scoring {}", chosen.gain) };
    match &chosen.to {
        Turn(position) => format!("to {}{gain}", written(position)),
        Again(position) => format!("to {}{gain}, and move again", written(position)),
        End(outcome) => format!("the one that ends the game in a {outcome}"),
    }
}

fn why_no_value(kind: Kind) -> &'static str {
    match kind {
        Kind { custom_result: true, .. } => "a player with no move need not lose",
        _ => "play can repeat a position, give an extra turn, or end the game outright",
    }
}
