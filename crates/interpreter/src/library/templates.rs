//! Templates: `"%d" % n` and `"{}".format(n)`.

use super::format::{Spec, take, take_number};
use super::{builtins, strings};
use crate::vm::numbers::{float, index, integer, truncate};
use crate::{Keyword, Object, Result, Vm};

impl Vm {
    /// `template % values`.
    pub(crate) fn interpolate(&mut self, mut template: &str, values: &Object) -> Result<String> {
        let mut unused = if let Object::Tuple(values) = values {
            values.iter()
        } else {
            std::slice::from_ref(values).iter()
        };
        let mut filled = String::new();
        while let Some((before, rest)) = template.split_once('%') {
            self.tick()?;
            filled.push_str(before);
            template = rest;
            let text = &mut template;
            if take(text, "%").is_some() {
                filled.push('%');
                continue;
            }
            let mut named = None;
            if let Some((key, rest)) = text.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
                (named, *text, unused) = (Some(self.item(values, &Object::str(key))?), rest, [].iter());
            }
            let mut next =
                || unused.next().ok_or_else(|| error!(TypeError, "not enough arguments for format string"));
            let flags: String = std::iter::from_fn(|| take(text, "-+ #0")).collect();
            let mut number = |text: &mut &str| match take(text, "*") {
                Some(_) => index(next()?),
                None => Ok(take_number(text).map_or(0, |n| n.try_into().unwrap_or(i64::MAX))),
            };
            let width = number(text)?;
            let precision = take(text, ".").map(|_| number(text)).transpose()?.map(|n| n.max(0) as usize);
            take(text, "hlL");
            let left = flags.contains('-') || width < 0;
            let spec = Spec {
                align: left.then_some('<'),
                sign: ['+', ' '].into_iter().find(|&sign| flags.contains(sign)),
                alternate: flags.contains('#'),
                zero: flags.contains('0') && !left,
                width: width.unsigned_abs() as usize,
                precision,
                ..Spec::default()
            };
            let value = named.as_ref().map_or_else(&mut next, Ok)?;
            filled += &self.conversion(Spec { kind: take(text, "sracdiuoxXeEfFgG"), ..spec }, value)?;
        }
        if unused.len() > 0 && !matches!(values, Object::Dict(_) | Object::List(_) | Object::Range(_)) {
            fail!(TypeError, "not all arguments converted during string formatting");
        }
        Ok(filled + template)
    }

    fn conversion(&mut self, spec: Spec, value: &Object) -> Result<String> {
        let as_text = Spec {
            align: spec.align.or(Some('>')),
            width: spec.width,
            precision: spec.precision,
            ..Spec::default()
        };
        match (spec.kind, value) {
            (None, _) => fail!(ValueError, "a `%` in the format is not followed by a known conversion"),
            (Some('s' | 'r' | 'a'), _) => {
                self.format(value, spec.kind, "").and_then(|text| as_text.apply(self, &Object::str(text)))
            }
            (Some('c'), _) => {
                let c = if let Object::Str(_) = value {
                    strings::single(value)?
                } else {
                    builtins::character(value)?
                };
                Spec { precision: None, ..as_text }.apply(self, &c.into())
            }
            (Some('d' | 'i' | 'u'), Object::Float(x)) => self.conversion(spec, &truncate(x.get())?),
            (Some('d' | 'i' | 'u' | 'o' | 'x' | 'X'), _) => {
                spec.integer(self, &*integer(value)?, spec.precision.unwrap_or(0))
            }
            _ => spec.apply(self, &float(value)?.into()),
        }
    }

    /// `template.format(*arguments, **keywords)`.
    pub(super) fn fill_in(
        &mut self,
        template: &str,
        arguments: &[Object],
        keywords: &[Keyword],
    ) -> Result<String> {
        Fields { arguments, keywords, automatic: 0, numbered: false }.fill(self, template, false)
    }
}

/// The values for a template's fields.
struct Fields<'a> {
    arguments: &'a [Object],
    keywords: &'a [Keyword],
    /// How many `{}` have been filled.
    automatic: usize,
    /// Whether a field such as `{0}` has been.
    numbered: bool,
}

impl Fields<'_> {
    fn fill(&mut self, vm: &mut Vm, mut template: &str, in_spec: bool) -> Result<String> {
        let mut filled = String::new();
        while let Some(brace) = template.find(['{', '}']) {
            vm.tick()?;
            filled.push_str(&template[..brace]);
            template = &template[brace..];
            if template.starts_with("{{") || template.starts_with("}}") {
                filled.push_str(&template[..1]);
                template = &template[2..];
                continue;
            }
            let mut depth = 0;
            let end = template.find(|c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth <= 0
            });
            let Some(end @ 1..) = end else { fail!(ValueError, "a brace in the format is not matched") };
            let (field, spec) = template[1..end].split_once(':').unwrap_or((&template[1..end], ""));
            let (name, conversion) = match field.split_once('!') {
                Some((name, letter)) => (
                    name,
                    Some(letter.parse().map_err(|_| error!(ValueError, "a conversion is one letter"))?),
                ),
                None => (field, None),
            };
            let value = self.value(vm, name)?;
            let spec = match spec.contains('{') {
                true if in_spec => fail!(ValueError, "the fields of this format are nested too deeply"),
                true => self.fill(vm, spec, true)?,
                false => spec.into(),
            };
            filled += &vm.format(&value, conversion, &spec)?;
            template = &template[end + 1..];
        }
        Ok(filled + template)
    }

    /// The value of a field named like `0`, `name`, `[1]` or `name.start`.
    fn value(&mut self, vm: &mut Vm, name: &str) -> Result<Object> {
        let (first, mut path) = head(name);
        let place = if first.is_empty() { Some(self.automatic) } else { first.parse().ok() };
        self.automatic += usize::from(first.is_empty());
        self.numbered |= !first.is_empty() && place.is_some();
        let mut value = match place {
            _ if self.numbered && self.automatic > 0 => {
                fail!(ValueError, "a format cannot mix numbered fields with `{{}}`")
            }
            Some(place) => self
                .arguments
                .get(place)
                .ok_or_else(|| error!(IndexError, "the format has no argument {place}"))?,
            None => {
                &self
                    .keywords
                    .iter()
                    .find(|(keyword, _)| &**keyword == first)
                    .ok_or_else(|| error!(KeyError, "'{first}'"))?
                    .1
            }
        }
        .clone();
        while !path.is_empty() {
            (value, path) = match (
                path.strip_prefix('.').map(head),
                path.strip_prefix('[').and_then(|rest| rest.split_once(']')),
            ) {
                (Some((attribute, rest)), _) => (vm.attribute(&value, attribute)?, rest),
                (_, Some((key, rest))) => (
                    vm.item(&value, &key.parse::<usize>().map_or_else(|_| Object::str(key), Object::from))?,
                    rest,
                ),
                _ => fail!(ValueError, "the field `{name}` is not well formed"),
            };
        }
        Ok(value)
    }
}

/// Splits a field's name before its first index or attribute.
fn head(name: &str) -> (&str, &str) {
    name.split_at(name.find(['.', '[']).unwrap_or(name.len()))
}
