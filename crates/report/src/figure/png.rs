//! Figures as PNG.
//!
//! DejaVu is built in, so a picture is the same on every machine, even one without fonts. The
//! system's fonts are read only for a script that DejaVu lacks, such as Chinese.

use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontKey, FontResolver, FontdbResolver, fontdb};

use super::Figure;

/// Pixels of the file to one of the figure, for screens of high density.
const SCALE: f64 = 2.0;

/// A label has a character that no installed font can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no font on this machine has the character {0:?}: install one that does, or write SVG instead")]
pub struct MissingFont(pub char);

impl Figure {
    /// The figure as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, MissingFont> {
        let fonts = Fonts {
            built_in: FontdbResolver::new(dejavu),
            all: FontdbResolver::new(dejavu_and_system),
            missing: OnceLock::new(),
        };
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.svg(), &usvg::Options::default(), &resolvers);
        if let Some(&character) = fonts.missing.get() {
            return Err(MissingFont(character));
        }
        let mut pixmap = Pixmap::new((self.width() * SCALE) as u32, (self.height() * SCALE) as u32)
            .expect("a figure has a margin, and a bounded size");
        let scale = Transform::from_scale(SCALE as f32, SCALE as f32);
        resvg::render(&tree.expect("we write valid SVG"), scale, &mut pixmap.as_mut());
        Ok(pixmap.encode_png().expect("a pixmap is well formed"))
    }
}

/// Each resolver loads its fonts at first use. Keys count faces in the order of loading, so the two agree.
struct Fonts {
    built_in: FontdbResolver,
    all: FontdbResolver,
    /// A character that has no font, which would else be drawn as an empty box.
    missing: OnceLock<char>,
}

fn dejavu() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for file in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(file)));
    }
    fonts
}

fn dejavu_and_system() -> fontdb::Database {
    let mut fonts = dejavu();
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    // A fallback is the first face that has the character, so plain sans-serif ones go first.
    let sans = |name: &str| ["Sans", "Hei", "PingFang"].iter().any(|word| name.contains(word));
    let mut faces: Vec<_> = system.faces().cloned().collect();
    faces.sort_by_key(|face| (!sans(&face.post_script_name), face.weight.0.abs_diff(400), face.monospaced));
    faces.into_iter().for_each(|face| _ = fonts.push_face_info(face));
    fonts
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.built_in.select_font(font)
    }

    fn select_fallback(&self, c: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.all.select_fallback(c, font, used);
        if found.is_none() {
            self.missing.get_or_init(|| c);
        }
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.built_in.load(key).or_else(|| self.all.load(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::palette::INK;
    use crate::figure::{Anchor, Font, Label};

    fn draw(text: &str, font: Font) -> Result<Vec<u8>, MissingFont> {
        Figure::new("", vec![Label::new(text, font, 14.0, INK).at((0.0, 0.0), Anchor::Start)]).png()
    }

    #[test]
    fn draws_text_in_each_built_in_font() {
        for font in [Font::Sans, Font::Bold, Font::Mono] {
            let picture = Pixmap::decode_png(&draw("<win> & −3…", font).unwrap()).unwrap();
            assert!(picture.pixels().iter().filter(|pixel| pixel.red() < 100).count() > 200, "{font:?}");
        }
    }

    #[test]
    fn names_a_character_that_no_font_has() {
        assert_eq!(draw("a\u{50000}", Font::Mono), Err(MissingFont('\u{50000}')));
    }
}
