//! Figures as files, for `--plot` and `explain`.

use std::path::{Path, PathBuf};

use grundy_report::Figure;
use grundy_report::plot::Unplottable;

use super::{Failure, Session, files};

/// A file that is to hold a figure.
#[derive(Clone)]
pub(super) struct Picture {
    pub(super) path: PathBuf,
    pub(super) format: Format,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Svg,
    Png,
    Dot,
}

/// The extension of `path`, in lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Picture {
    /// Reads the argument of `--plot`, so that a wrong one is refused before the work.
    pub(super) fn named(path: &str) -> Result<Self, &'static str> {
        let format = match &*extension(path.as_ref()) {
            "svg" => Format::Svg,
            "png" => Format::Png,
            _ => return Err("name a file that ends in .svg or .png"),
        };
        Ok(Self { path: path.into(), format })
    }

    pub(super) fn write(&self, figure: &Figure, session: &Session) -> Result<(), Failure> {
        let contents: Vec<u8> = match self.format {
            Format::Svg => figure.svg().into(),
            #[cfg(not(feature = "png"))]
            Format::Png => {
                return Err(Failure::hinted("this build draws no PNG", "write the figure as .svg"));
            }
            #[cfg(feature = "png")]
            Format::Png => figure.png().map_err(Failure::bad)?,
            Format::Dot => {
                let refuse = || Failure::hinted("this figure is no graph", "write it as .svg or .png");
                figure.dot().ok_or_else(refuse)?.into()
            }
        };
        write(&self.path, &contents, session)
    }
}

/// Replaces a file, and says so.
pub(super) fn write(path: &Path, contents: &[u8], session: &Session) -> Result<(), Failure> {
    files::replace(path, contents)?;
    session.note(format_args!("Wrote {}", path.display()));
    Ok(())
}

impl From<Unplottable> for Failure {
    fn from(why: Unplottable) -> Self {
        Self::hinted(why, "give one or two ranges, such as n=0..100, and fix any other parameter, as in k=3")
    }
}
