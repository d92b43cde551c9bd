//! The words of the notation for games.

use num_bigint::BigInt;

use crate::{Dyadic, ParseError, Relation};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Atom {
        number: Dyadic,
        ups: i32,
        star: u32,
    },
    Plus,
    Minus,
    PlusMinus,
    /// The `3.` in `3.^`, which is three copies of up.
    Times(u64),
    Comma,
    /// A run of `|`.
    Bars(usize),
    Open(char),
    Close(char),
    /// A comparison, as the relations that make it true.
    Asks(&'static [Relation]),
    End,
}

/// Reading a number takes quadratic time, during which no limit is looked at.
const MOST_DIGITS: usize = 300_000;

/// Longer signs come before those that they begin with.
const SIGNS: [(&str, Token); 20] = {
    use Relation::{Confused, Equal, Greater, Less};
    [
        ("<=", Token::Asks(&[Less, Equal])),
        ("≤", Token::Asks(&[Less, Equal])),
        (">=", Token::Asks(&[Greater, Equal])),
        ("≥", Token::Asks(&[Greater, Equal])),
        ("!=", Token::Asks(&[Less, Greater, Confused])),
        ("≠", Token::Asks(&[Less, Greater, Confused])),
        ("<>", Token::Asks(&[Confused])),
        ("==", Token::Asks(&[Equal])),
        ("=", Token::Asks(&[Equal])),
        ("<", Token::Asks(&[Less])),
        (">", Token::Asks(&[Greater])),
        ("+-", Token::PlusMinus),
        ("±", Token::PlusMinus),
        ("+", Token::Plus),
        ("-", Token::Minus),
        (",", Token::Comma),
        ("{", Token::Open('{')),
        ("(", Token::Open('(')),
        ("}", Token::Close('{')),
        (")", Token::Close('(')),
    ]
};

pub(crate) struct Tokens {
    /// The text, character for character, with printers' and full-width signs made plain.
    chars: Vec<char>,
    next: usize,
    /// Where the latest token began.
    pub start: usize,
}

impl Tokens {
    pub fn new(text: &str) -> Self {
        let plain = |c| match c {
            '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
            '−' | '–' => '-',
            '∗' => '*',
            '⋅' => '·',
            '↑' => '^',
            '↓' => 'v',
            '\u{feff}' => ' ',
            _ => c,
        };
        Self { chars: text.chars().map(plain).collect(), next: 0, start: 0 }
    }

    /// A complaint about the latest token.
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::Syntax { at: self.start, message: message.into() }
    }

    /// Whether the latest token began with `c`.
    pub fn began_with(&self, c: char) -> bool {
        self.chars.get(self.start) == Some(&c)
    }

    /// Where a game may begin, a minus before a digit belongs to the number: `-1^` is -1 plus up.
    pub fn next(&mut self, game_may_begin: bool) -> Result<Token, ParseError> {
        self.take_while(char::is_whitespace);
        self.start = self.next;
        match self.chars[self.next..] {
            [] => Ok(Token::End),
            ['0'..='9', ..] if self.is_multiplier(self.next) => self.multiplier(),
            ['0'..='9' | '^' | 'v' | '⇑' | '⇓' | '*', ..] => self.atom(),
            ['-', '0'..='9', ..] if game_may_begin && !self.is_multiplier(self.next + 1) => self.atom(),
            ['|', ..] => Ok(Token::Bars(self.take_while(|c| c == '|').len())),
            ['.', '.', ..] => Err(self.error("this value was shortened; --json gives the whole of it")),
            ['.' | '·', ..] => {
                Err(self.error("only a whole number can multiply a game, as in 2.^ or 2.(1/2)"))
            }
            [c, ..] => match SIGNS.iter().find(|(sign, _)| self.take(sign)) {
                Some((_, token)) => Ok(token.clone()),
                None => Err(self.error(format!("{c:?} is no part of the notation for games"))),
            },
        }
    }

    /// Whether the digits at `start` are followed by a dot that is no decimal point.
    fn is_multiplier(&self, start: usize) -> bool {
        let end = start + self.chars[start..].iter().take_while(|c| c.is_ascii_digit()).count();
        matches!(self.chars[end..], ['.' | '·', ..]) && !matches!(self.chars[end..], ['.', '0'..='9', ..])
    }

    fn multiplier(&mut self) -> Result<Token, ParseError> {
        let digits = self.digits();
        self.next += 1;
        // In `2. + 1` the dot is more likely a decimal point.
        if !matches!(self.chars[self.next..], ['0'..='9' | '^' | 'v' | '⇑' | '⇓' | '*' | '{' | '(' | '±', ..])
        {
            return Err(self.error("a game must follow the dot at once, as in 2.^, 2.{1|0} or 2.(-1)"));
        }
        let times = digits.parse().map_err(|_| self.error("a multiple must be below 2^64"))?;
        let game = self.next;
        // The books' 2.^* is (2.^) + *, but a reader may well mean 2.(^*).
        let is_sum = matches!(self.atom()?, Token::Atom { number, ups, star }
            if [number != Dyadic::default(), ups != 0, star != 0].into_iter().filter(|&part| part).count() > 1);
        self.next = game;
        if is_sum {
            return Err(self.error("say what is multiplied: write 2.(^*), or 2.^ + *"));
        }
        Ok(Token::Times(times))
    }

    fn atom(&mut self) -> Result<Token, ParseError> {
        let number = if self.take("-") { -&self.number()? } else { self.number()? };
        let mut ups = 0i32;
        for (arrow, worth) in [("^", 1), ("v", -1), ("⇑", 2), ("⇓", -2)] {
            while self.take(arrow) {
                let more = self.count()?.checked_mul(worth).and_then(|more| ups.checked_add(more));
                ups = more.filter(|&ups| ups != i32::MIN).ok_or_else(|| self.too_many())?;
            }
        }
        let star = if self.take("*") { self.count()?.cast_unsigned() } else { 0 };
        Ok(Token::Atom { number, ups, star })
    }

    /// A whole number, a fraction or a decimal; zero if there are no digits.
    fn number(&mut self) -> Result<Dyadic, ParseError> {
        let mut numerator = self.digits();
        if numerator.is_empty() {
            return Ok(Dyadic::default());
        }
        let denominator = if self.take("/") {
            self.digits()
        } else if matches!(self.chars[self.next..], ['.', '0'..='9', ..]) && self.take(".") {
            let places = self.digits();
            numerator += &places;
            format!("1{}", "0".repeat(places.len()))
        } else {
            "1".into()
        };
        if numerator.len().max(denominator.len()) > MOST_DIGITS {
            return Err(self.error(format!("a number may have at most {MOST_DIGITS} digits")));
        }
        let (Ok(numerator), Ok(denominator)) = (numerator.parse::<BigInt>(), denominator.parse()) else {
            return Err(self.error("this fraction needs a denominator straight after its `/`"));
        };
        Dyadic::ratio(numerator, denominator).ok_or_else(|| {
            self.error("no finite game is this number: the denominator must be a power of two")
        })
    }

    /// The number after an arrow or a star, which is 1 if left out.
    fn count(&mut self) -> Result<i32, ParseError> {
        let digits = self.digits();
        if digits.is_empty() { Ok(1) } else { digits.parse().map_err(|_| self.too_many()) }
    }

    fn too_many(&self) -> ParseError {
        self.error("the number of ups, and the size of a nimber, must be below 2^31")
    }

    fn digits(&mut self) -> String {
        self.take_while(|c| c.is_ascii_digit()).iter().collect()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &[char] {
        let start = self.next;
        self.next += self.chars[start..].iter().take_while(|&&c| wanted(c)).count();
        &self.chars[start..self.next]
    }

    fn take(&mut self, sign: &str) -> bool {
        let length = sign.chars().count();
        let found = self.chars[self.next..].iter().copied().take(length).eq(sign.chars());
        self.next += if found { length } else { 0 };
        found
    }
}
