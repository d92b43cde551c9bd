//! Text to forms: values as they print, with sums, differences and comparisons.
//!
//! ```text
//! calculation = sum [comparison sum]
//! sum         = term {("+" | "-" | "±") term}
//! term        = {"+" | "-" | "±" | count "."} (atom | "(" sum ")" | "{" options bars options {bars options} "}")
//! options     = [sum {"," sum}]
//! ```

use grundy_core::Stop;

use crate::forms::Atom;
use crate::token::{Token, Tokens};
use crate::{Form, Forms, Relation};

/// Why a text has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// The text is at fault.
    #[error("{message} (at character {})", at + 1)]
    Syntax {
        /// How many characters come before the fault.
        at: usize,
        /// What is wrong.
        message: String,
    },
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// What an expression comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calculation {
    /// A game.
    Value(Form),
    /// A claim about two games, such as `^ > 0`.
    Comparison {
        /// The game before the sign.
        first: Form,
        /// The game after it.
        second: Form,
        /// How they do compare.
        relation: Relation,
        /// Whether that is as claimed.
        holds: bool,
    },
}

type Result<T> = std::result::Result<T, ParseError>;

impl Forms {
    /// The value of an expression such as `{2|-1/2} + ^*`.
    pub fn parse(&mut self, text: &str) -> Result<Form> {
        Parser::new(self, text)?.last_sum()
    }

    /// The value of an expression, or the truth of a comparison of two.
    pub fn calculate(&mut self, text: &str) -> Result<Calculation> {
        let mut parser = Parser::new(self, text)?;
        let (first, claimed) = parser.sum()?;
        let Some(claimed) = claimed else { return Ok(Calculation::Value(first)) };
        let second = parser.last_sum()?;
        let relation = self.compare(first, second)?;
        Ok(Calculation::Comparison { first, second, relation, holds: claimed.contains(&relation) })
    }
}

/// What has been read since a bracket opened.
#[derive(Default)]
struct Group {
    /// The bracket and its place; none at the top.
    opened: Option<(char, usize)>,
    /// Earlier lists of options, each with the number of bars after it. Those numbers decrease.
    lists: Vec<(Vec<Form>, usize)>,
    /// The finished options of the present list.
    options: Vec<Form>,
    /// The finished terms of the present sum.
    terms: Vec<Form>,
    /// The signs and multipliers before the present term.
    signs: Vec<Token>,
}

impl Group {
    fn awaits_game(&self) -> bool {
        self.terms.is_empty() || !self.signs.is_empty()
    }

    fn list_is_empty(&self) -> bool {
        self.options.is_empty() && self.terms.is_empty() && self.signs.is_empty()
    }
}

struct Parser<'a> {
    forms: &'a mut Forms,
    tokens: Tokens,
}

impl<'a> Parser<'a> {
    fn new(forms: &'a mut Forms, text: &str) -> Result<Self> {
        forms.limits.reserve((text.len() * size_of::<char>()) as u64)?;
        Ok(Self { forms, tokens: Tokens::new(text) })
    }

    fn last_sum(&mut self) -> Result<Form> {
        match self.sum()? {
            (value, None) => Ok(value),
            _ => Err(self.tokens.error("a comparison cannot stand here")),
        }
    }

    /// Reads to the end, or through a comparison sign, which it gives too.
    fn sum(&mut self) -> Result<(Form, Option<&'static [Relation]>)> {
        let mut outer = Vec::new();
        let mut group = Group::default();
        loop {
            self.forms.limits.check()?;
            let awaits_game = group.awaits_game();
            let token = self.tokens.next(awaits_game)?;
            let term = match (token, group.opened) {
                (Token::PlusMinus, _) if !awaits_game && self.tokens.began_with('+') => {
                    return Err(self
                        .tokens
                        .error("write `+ -` to add a negative, or `+ +-` to add a switch"));
                }
                (Token::Atom { .. } | Token::Open(_) | Token::Times(_), _) if !awaits_game => {
                    return Err(self.tokens.error("expected a sign such as `+` before this game"));
                }
                (sign @ (Token::Times(_) | Token::Plus | Token::Minus | Token::PlusMinus), _) => {
                    group.signs.push(sign);
                    continue;
                }
                (Token::Atom { number, ups, star }, _) => {
                    let number = self.forms.number(number)?;
                    self.forms.atom(Atom { number, ups, star })?
                }
                (Token::Open(bracket), _) => {
                    let inner = Group { opened: Some((bracket, self.tokens.start)), ..Group::default() };
                    outer.push(std::mem::replace(&mut group, inner));
                    continue;
                }
                (Token::Comma, Some(('{', _))) => {
                    let option = self.end_sum(&mut group)?;
                    group.options.push(option);
                    continue;
                }
                (Token::Bars(bars), Some(('{', _))) => {
                    let list = self.end_list(&mut group, bars)?;
                    group.lists.push((list, bars));
                    continue;
                }
                (Token::Close(closes), Some((bracket, _))) if closes == bracket => {
                    let inner = std::mem::replace(&mut group, outer.pop().expect("a bracket is open"));
                    self.close(inner)?
                }
                (Token::End, None) => return Ok((self.end_sum(&mut group)?, None)),
                (Token::Asks(claimed), None) => return Ok((self.end_sum(&mut group)?, Some(claimed))),
                (Token::Bars(2), None) => {
                    return Ok((self.end_sum(&mut group)?, Some(&[Relation::Confused])));
                }
                (Token::End, Some((bracket, at))) => {
                    return Err(ParseError::Syntax {
                        at,
                        message: format!("this `{bracket}` is never closed"),
                    });
                }
                (Token::Close(bracket), _) => {
                    return Err(self.tokens.error(format!("this closes no `{bracket}`")));
                }
                (Token::Asks(_), Some(_)) => return Err(self.tokens.error("a comparison cannot stand here")),
                (Token::Comma | Token::Bars(_), _) => {
                    return Err(self.tokens.error("options go between braces, as in {0, *|-1}"));
                }
            };
            let term = self.signed(term, &mut group.signs)?;
            group.terms.push(term);
        }
    }

    fn signed(&mut self, term: Form, signs: &mut Vec<Token>) -> Result<Form> {
        signs.drain(..).rev().try_fold(term, |term, sign| match sign {
            Token::Minus => Ok(self.forms.negative(term)?),
            Token::Times(count) => self.multiple(count, term),
            Token::PlusMinus => {
                let negative = self.forms.negative(term)?;
                Ok(self.forms.form(&[term], &[negative])?)
            }
            _ => Ok(term),
        })
    }

    /// The sum of `count` copies of `game`, by doubling.
    fn multiple(&mut self, count: u64, game: Form) -> Result<Form> {
        let mut total = Form::ZERO;
        for bit in (0..u64::BITS).rev() {
            total = self.forms.add(total, total)?;
            if count >> bit & 1 == 1 {
                total = self.forms.add(total, game)?;
            }
        }
        Ok(total)
    }

    fn end_sum(&mut self, group: &mut Group) -> Result<Form> {
        if group.awaits_game() {
            return Err(self.tokens.error("expected a game, such as 1/2, ^* or {1|-1}"));
        }
        Ok(self.forms.sum(&std::mem::take(&mut group.terms))?)
    }

    /// The options before a run of `bars`. Shorter runs bind tighter: `{2|1||0}` is `{{2|1}|0}`.
    fn end_list(&mut self, group: &mut Group, bars: usize) -> Result<Vec<Form>> {
        if !group.list_is_empty() {
            let option = self.end_sum(group)?;
            group.options.push(option);
        }
        let mut list = std::mem::take(&mut group.options);
        while let Some((left, earlier)) = group.lists.pop_if(|(_, earlier)| *earlier <= bars) {
            if earlier == bars {
                return Err(self.tokens.error("which bar divides the game? Write {{2|1}|0} or {2|1||0}"));
            }
            list = vec![self.forms.form(&left, &list)?];
        }
        Ok(list)
    }

    fn close(&mut self, mut group: Group) -> Result<Form> {
        match group.opened {
            Some(('(', _)) => self.end_sum(&mut group),
            _ if group.lists.is_empty() => {
                Err(self.tokens.error("expected `|` between Left's options and Right's"))
            }
            _ => Ok(self.end_list(&mut group, usize::MAX)?[0]),
        }
    }
}
