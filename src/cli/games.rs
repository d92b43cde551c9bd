//! `grundy games`.

use std::io::Write;

use clap::builder::styling::Style;
use serde_json::json;

use super::words::nearest;
use super::{Exit, Failure, Session, Status};
use crate::{BUILTINS, Builtin};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grundy games\n  grundy games thanos-nim > mine.py")]
pub(super) struct Args {
    /// The game whose rule file to print
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let described =
        |game: &Builtin| json!({"name": game.name, "example": game.example, "summary": game.summary()});
    match args.name.as_deref().map(find).transpose()? {
        Some(game) if args.json => {
            let mut description = described(game);
            description["rules"] = game.text.into();
            writeln!(session.out, "{description}")?;
        }
        Some(game) => session.out.write_all(game.text.as_bytes())?,
        None if args.json => {
            writeln!(session.out, "{}", BUILTINS.iter().map(described).collect::<serde_json::Value>())?
        }
        None => {
            let widest =
                |part: fn(&Builtin) -> &str| BUILTINS.iter().map(|game| part(game).len()).max().unwrap_or(0);
            let (names, examples) = (widest(|game| game.name), widest(|game| game.example));
            let header = format!("{:names$}  {:examples$}  rules", "game", "example");
            writeln!(session.out, "{}", session.paint(Style::new().bold(), header))?;
            for game in BUILTINS {
                writeln!(
                    session.out,
                    "{:names$}  {:examples$}  {}",
                    game.name,
                    game.example,
                    game.summary()
                )?;
            }
        }
    }
    Ok(Status::Done)
}

fn find(name: &str) -> Result<&'static Builtin, Failure> {
    Builtin::named(name).ok_or_else(|| {
        let meant = nearest(name, BUILTINS.iter().map(|game| game.name));
        let hint =
            meant.map_or_else(|| "`grundy games` lists them".into(), |name| format!("did you mean {name}?"));
        Failure::hinted(format!("{name} is no built-in game"), hint)
    })
}
