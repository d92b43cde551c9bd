//! The shape of `grundy_rules`, until that crate fills it.
#![allow(missing_docs)]

use std::ops::ControlFlow;

use crate::{Error, Kind, Limits, Move, Outcome, Position, Result, Side, Study, Value};

#[derive(Clone, Debug)]
pub struct Source;

impl Source {
    pub fn text(&self) -> &str {
        ""
    }
    pub fn new(_name: &str, _text: &str) -> Self {
        Self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub set: Vec<(String, Value)>,
    pub misere: bool,
}

pub struct Rules(std::convert::Infallible);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Wins(bool),
    Outcome(Outcome),
    Number(Value),
}

impl Rules {
    pub fn docstring(&self) -> &str {
        match self.0 {}
    }
    pub fn compilation(&self) -> String {
        match self.0 {}
    }
    pub fn has_claim(&self) -> bool {
        match self.0 {}
    }
    pub fn claim(&self, _: &Value) -> Result<Claim> {
        match self.0 {}
    }
    pub fn judge_input(&self, _: &Value) -> Result<Option<String>> {
        match self.0 {}
    }
    pub fn verdicts(&self) -> Option<&[String]> {
        match self.0 {}
    }
    pub fn load(_: &Source, _: &Options, _: Limits) -> Result<Self> {
        Err(Error::Rules("this build cannot run rule files".into()))
    }
    pub fn file(&mut self) -> &mut Self {
        self
    }
    pub fn takes_text(&self, _: usize) -> bool {
        match self.0 {}
    }
}

impl Study for Rules {
    fn kind(&self) -> Kind {
        match self.0 {}
    }
    fn parameters(&self) -> &[String] {
        match self.0 {}
    }
    fn has_cases(&self) -> bool {
        match self.0 {}
    }
    fn cases(&mut self, _: u64, _: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()> {
        match self.0 {}
    }
    fn start(&mut self, _: &Value) -> Result<Position> {
        match self.0 {}
    }
    fn moves(&mut self, _: &Position, _: Side) -> Result<Vec<Move>> {
        match self.0 {}
    }
    fn expect(&mut self, _: &[Position]) {
        match self.0 {}
    }
    fn outcome(&mut self, _: &Position, _: Side) -> Result<Outcome> {
        match self.0 {}
    }
    fn grundy(&mut self, _: &Position) -> Result<Option<u64>> {
        match self.0 {}
    }
    fn score(&mut self, _: &Position, _: Side) -> Result<i64> {
        match self.0 {}
    }
    fn distance(&mut self, _: &Position, _: Side) -> Result<Option<u64>> {
        match self.0 {}
    }
    fn repeats(&self) -> bool {
        match self.0 {}
    }
    fn positions(&self) -> u64 {
        match self.0 {}
    }
    fn set_limits(&mut self, _: Limits) {
        match self.0 {}
    }
    fn best_moves(&mut self, _: &Position, _: Side, _: usize) -> Result<Vec<Move>> {
        match self.0 {}
    }
}
