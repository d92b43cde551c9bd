//! The games that come with grundy.

/// A rule file that is part of the program.
#[derive(Debug, PartialEq, Eq)]
pub struct Builtin {
    /// What the command line calls it.
    pub name: &'static str,
    /// A small input, as it is typed.
    pub example: &'static str,
    /// The rule file.
    pub text: &'static str,
}

macro_rules! builtin {
    ($name:literal, $file:literal, $example:literal) => {
        Builtin { name: $name, example: $example, text: include_str!(concat!("../games/", $file)) }
    };
}

/// Every built-in game, in the order that `grundy games` lists them.
pub const BUILTINS: &[Builtin] = &[
    builtin!("xor-duel", "xor_duel.py", "2,3,6,8"),
    builtin!("thanos-nim", "thanos_nim.py", "3,1,4,1"),
    builtin!("game-of-stones", "game_of_stones.py", "1,2"),
    builtin!("industrial-nim", "industrial_nim.py", "2,1 3,2"),
    builtin!("game-of-parity", "game_of_parity.py", "1,2,1 1"),
    builtin!("game-with-powers", "game_with_powers.py", "8"),
    builtin!("nim", "nim.py", "3,4,5"),
    builtin!("wythoff", "wythoff.py", "6 9"),
    builtin!("kayles", "kayles.py", "20"),
    builtin!("chomp", "chomp.py", "3 5"),
    builtin!("cram", "cram.py", "3 4"),
    builtin!("coins-in-a-row", "coins_in_a_row.py", "3,9,1,2"),
    builtin!("tic-tac-toe", "tic_tac_toe.py", "X...O...."),
    builtin!("domineering", "domineering.py", "2 3"),
    builtin!("toads-and-frogs", "toads_and_frogs.py", "TT..FF"),
    builtin!("hackenbush", "hackenbush.py", "BRB+RB"),
    builtin!("clobber", "clobber.py", "2 4"),
    builtin!("cutcake", "cutcake.py", "4 9"),
];

impl Builtin {
    /// The game of this name, in either case and with `_` for `-`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace('_', "-");
        BUILTINS.iter().find(|game| game.name.eq_ignore_ascii_case(&name))
    }

    /// The first sentence of the docstring.
    pub fn summary(&self) -> String {
        let docstring = self.text.split("\"\"\"").nth(1).unwrap_or_default();
        let words: Vec<&str> = docstring.split_whitespace().collect();
        words.split_inclusive(|word| word.ends_with('.')).next().unwrap_or_default().join(" ")
    }
}
