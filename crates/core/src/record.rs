//! Named tuples, dataclasses and the members of enums, as [`Value`]s.
//!
//! A record is the tuple of its *tag* and its fields. So keys, tables and searches need not know of records,
//! and a tag that all positions share takes no bits.

use std::fmt;

use crate::Value;

/// A value with a name, and a name for each field.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The name and then those of the fields, with spaces between.
    pub tag: &'a str,
    /// One for each field.
    pub fields: &'a [Value],
}

impl Record<'_> {
    /// A tag starts with this code point, which Unicode reserves for a program's own use.
    pub const MARK: char = '\u{fdd0}';

    /// The first item of each record of this name and these fields. The member of an enum has no fields, and
    /// is named as in `Colour.RED`.
    pub fn tag<'n>(name: &'n str, fields: impl IntoIterator<Item = &'n str>) -> String {
        format!("{}{}", Self::MARK, [name].into_iter().chain(fields).collect::<Vec<_>>().join(" "))
    }

    /// Whether `text` is a [`tag`](Self::tag).
    pub fn is_tag(text: &str) -> bool {
        text.starts_with(Self::MARK)
    }

    /// Whether it is the member of an enum.
    pub fn is_member(&self) -> bool {
        self.tag.contains('.')
    }

    /// Writes the record of this `tag` by name, given a text for each of its `fields`.
    pub fn write(
        f: &mut fmt::Formatter,
        tag: &str,
        fields: impl Iterator<Item = impl fmt::Display>,
    ) -> fmt::Result {
        let mut names = tag.trim_start_matches(Self::MARK).split(' ');
        let name = names.next().unwrap_or_default();
        if (Record { tag, fields: &[] }).is_member() {
            return f.write_str(name);
        }
        let fields: Vec<_> = names.zip(fields).map(|(name, value)| format!("{name}={value}")).collect();
        write!(f, "{name}({})", fields.join(", "))
    }
}

impl Value {
    /// The record that this is, if it is one.
    pub fn as_record(&self) -> Option<Record<'_>> {
        let Self::Tuple(items) = self else { return None };
        match &items[..] {
            [Self::Str(tag), fields @ ..] if Record::is_tag(tag) => Some(Record { tag, fields }),
            _ => None,
        }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Self::write(f, self.tag, self.fields.iter())
    }
}
