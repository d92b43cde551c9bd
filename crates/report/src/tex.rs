//! Text as TeX reads it.

/// The control word for a symbol that TeX's text fonts lack.
fn symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '≤' => "le",
        '≥' => "ge",
        '≠' => "ne",
        '≈' => "approx",
        '≡' => "equiv",
        '⊕' => "oplus",
        '∈' => "in",
        '∞' => "infty",
        '→' => "rightarrow",
        '←' => "leftarrow",
        '↑' => "uparrow",
        '↓' => "downarrow",
        '⌊' => "lfloor",
        '⌋' => "rfloor",
        '⌈' => "lceil",
        '⌉' => "rceil",
        '√' => "surd",
        '×' => "times",
        '·' => "cdot",
        'μ' => "mu",
        'φ' => "varphi",
        'Σ' => "Sigma",
        _ => return None,
    })
}

/// `text`, to be typeset as it stands. In `code`, every space counts and quotes are upright.
pub fn escape(text: &str, code: bool) -> String {
    let mut tex = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => tex.extend(['\\', c]),
            '\\' => tex += r"\textbackslash{}",
            '^' => tex += r"\textasciicircum{}",
            '~' => tex += r"\textasciitilde{}",
            '"' => tex += r"\textquotedbl{}",
            '`' => tex += r"\textasciigrave{}",
            '\'' if code || !(tex.ends_with(char::is_alphabetic) && chars.peek() == Some(&'s')) => {
                tex += r"\textquotesingle{}";
            }
            ' ' if code => tex += r"\ ",
            // Else a bracket could open the option of a command before it, and a star be its star.
            '[' | '*' => tex.extend(['{', c, '}']),
            // Else the pair becomes a dash, a quotation mark or a guillemet.
            '-' | ',' | '<' | '>' if chars.peek() == Some(&c) => tex += &format!(r"{c}\kern0pt "),
            // A Chinese font would set these at full width.
            '…' if code => tex += r"\ensuremath{\ldots}",
            '’' if !code => tex += "'{}",
            '−' => tex += r"\ensuremath{-}",
            _ => match symbol(c) {
                Some(name) => tex += &format!(r"\ensuremath{{\{name}}}"),
                None => tex.push(c),
            },
        }
    }
    tex
}

/// One of our own formulas, for math mode.
pub(crate) fn math(formula: &str) -> String {
    let spell = |c| match (symbol(c), c) {
        (Some(name), _) => format!(r"\{name} "),
        (_, '−') => "-".into(),
        (_, '…') => r"\dots ".into(),
        _ => c.to_string(),
    };
    formula.chars().map(spell).collect::<String>().replace("log", r"\log")
}
