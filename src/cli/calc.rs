//! `grundy calc`.

use std::io::{self, IsTerminal, Write};

use grundy_partizan::{Calculation, Forms, ParseError};
use grundy_report::{Language, plot};
use serde::Serializer;

use super::flags::Budget;
use super::picture::Picture;
use super::{Exit, Failure, Session, Status, files};
use crate::json::{Form, Object, Written};
use crate::{Appraisal, Class, Diagnostic, Json, NoValue, Side, Value};

/// Nobody reads a form of more than two lines.
const TERMINAL_WIDTH: usize = 130;
const TITLE_WIDTH: usize = 48;

const EXAMPLES: &str = "\
Notation:
  -3/2  *  *2  ^  v*  1^2*     numbers, nimbers, ups and downs
  {0, *|-1}  {2|1||0}  +-1     options of Left and of Right; a switch
  +  -  ( )                    sums and negatives
  2.^  3.{1|0}                 multiples: ^ + ^, and so on
  <  <=  =  !=  >=  >  ||      comparisons; || is \"confused with\"

Examples:
  grundy calc '{2|-1/2} + ^*'
  grundy calc '^ + ^ > *'
  grundy calc '{{4|1}|-2}' --plot thermograph.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A sum of games, or a comparison of two, in quotes; @FILE or - reads it from a file or standard input
    #[arg(value_name = "EXPR")]
    expression: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw the thermograph in a .svg or .png file; for a comparison, that of the difference
    #[arg(long, value_name = "FILE", value_parser = Picture::named)]
    plot: Option<Picture>,
    #[command(flatten)]
    budget: Budget,
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let text = files::expand(&args.expression)?;
    let text = text.trim();
    // A cell of a CSV table may come in quotes.
    let text = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    let mut forms = Forms::new(session.begin(&args.budget, "steps"));
    let width = form_width(args.json);
    let plotted = match forms.calculate(text).map_err(|error| failure(error, text))? {
        Calculation::Value(game) => {
            let (value, class) = (forms.appraise(game, width)?, forms.class(game)?);
            let [left, right] = [Side::Left, Side::Right].map(|side| forms.stop(game, side).to_string());
            if args.json {
                writeln!(
                    session.out,
                    "{}",
                    Valued { value: Ok(value), class, stops: [&left, &right] }.json()
                )?;
            } else {
                describe(&value, &mut session.out)?;
                writeln!(session.out, "Stops: {left} if Left starts, {right} if Right does")?;
                writeln!(session.out, "{}", describe_class(class))?;
            }
            game
        }
        Calculation::Comparison { first, second, relation, holds } => {
            let sides = [forms.written(first, width)?, forms.written(second, width)?];
            let relation = relation.to_string();
            if args.json {
                writeln!(session.out, "{}", Compared { holds, relation: &relation, sides: &sides }.json())?;
            } else {
                writeln!(session.out, "{}: {} {relation} {}", Value::Bool(holds), sides[0], sides[1])?;
            }
            if args.plot.is_none() {
                return Ok(Status::Done);
            }
            forms.subtract(first, second)?
        }
    };
    if let Some(picture) = args.plot {
        let Appraisal { form, thermograph } = forms.appraise(plotted, Some(TITLE_WIDTH))?;
        session.out.flush()?;
        picture.write(&plot::thermograph(&form, &thermograph, Language::English), session)?;
    }
    Ok(Status::Done)
}

struct Valued<'a> {
    value: Result<Appraisal, NoValue>,
    class: Class,
    stops: [&'a str; 2],
}

impl Form for Valued<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let object = Object::new(out).with_value(Some(&self.value)).with("class", &self.class);
        object.with("left_stop", self.stops[0]).with("right_stop", self.stops[1]).end()
    }
}

struct Compared<'a> {
    holds: bool,
    relation: &'a str,
    sides: &'a [String; 2],
}

impl Form for Compared<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let object = Object::new(out).with("holds", &self.holds).with("relation", self.relation);
        object.with("first", &*self.sides[0]).with("second", &*self.sides[1]).end()
    }
}

/// How wide a form may be. It is shortened only for a person at a terminal.
pub(super) fn form_width(is_record: bool) -> Option<usize> {
    (!is_record && io::stdout().is_terminal()).then_some(TERMINAL_WIDTH)
}

pub(super) fn describe(Appraisal { form, thermograph }: &Appraisal, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Value: {form}{}", if form.contains("...") { " (whole with --json)" } else { "" })?;
    writeln!(out, "Temperature: {}", thermograph.temperature)?;
    writeln!(out, "Mean: {}", thermograph.mean)
}

pub(super) fn describe_class(class: Class) -> String {
    let meaning = match class {
        Class::L => "Left wins, whoever starts",
        Class::R => "Right wins, whoever starts",
        Class::N => "whoever starts wins",
        Class::P => "whoever starts loses",
    };
    format!("Class {class}: {meaning}")
}

/// A fault in the text is shown with what follows it.
fn failure(error: ParseError, text: &str) -> Failure {
    match error {
        ParseError::Stopped(stop) => stop.into(),
        ParseError::Syntax { at, .. } => {
            let rest: String = text.chars().skip(at).take(20).collect();
            let place = if rest.is_empty() { "at the end".into() } else { format!("at {rest:?}") };
            let fault = Diagnostic::new(error.to_string()).with_note(format!("that is {place}"));
            fault.with_hint("`grundy help calc` shows the notation").into()
        }
    }
}
