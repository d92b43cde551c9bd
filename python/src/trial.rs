//! How `stress` tries a program.

use grundy::stress::{Authority, Format, Frame, Judging};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The fields of `grundy._game.Trial`.
#[derive(FromPyObject)]
pub struct Trial {
    verdicts: Option<Vec<String>>,
    pub time_limit: f64,
    pub random: Option<u64>,
    seed: u64,
    many: Option<String>,
    batch: usize,
    against: String,
}

impl Trial {
    pub fn judging(&self) -> PyResult<Judging> {
        if self.random == Some(0) || self.batch == 0 {
            return Err(PyValueError::new_err("random and batch must be at least 1"));
        }
        let frame = |name: &String| {
            let found =
                [Frame::Count, Frame::Eof, Frame::Zeros].into_iter().find(|frame| frame.name() == name);
            found.ok_or_else(|| PyValueError::new_err("many must be 'count', 'eof' or 'zeros'"))
        };
        let many = self.many.as_ref().map(frame).transpose()?.map(|frame| (self.batch, frame));
        let against = [Authority::Search, Authority::Claim]
            .into_iter()
            .find(|authority| authority.name() == self.against)
            .ok_or_else(|| PyValueError::new_err("against must be 'search' or 'claim'"))?;
        let format = Format { verdicts: self.verdicts.clone(), many };
        Ok(Judging { format, against, seat: None, seed: self.seed })
    }
}
