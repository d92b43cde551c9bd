//! Random programs from a grammar.
//!
//! `== name` starts a rule, whose choices follow, separated by `¦` or by lines; a line that starts with `|`
//! carries on the choice above. `$name` stands for a random choice of that rule. `#` starts a line of comment.

use std::collections::HashMap;

use fastrand::Rng;

pub struct Grammar {
    rules: HashMap<String, Vec<String>>,
    /// The fewest levels in which each rule can be expanded.
    heights: HashMap<String, usize>,
}

/// Each rule that a choice uses, with the text that follows it.
fn uses(choice: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_name = |c: char| c.is_ascii_lowercase() || c == '_';
    choice.split('$').skip(1).map(move |part| part.split_at(part.find(|c| !is_name(c)).unwrap_or(part.len())))
}

impl Grammar {
    pub fn new(text: &str) -> Self {
        let mut rules = HashMap::new();
        for rule in text.replace("\n|", "\r").split("\n== ").skip(1) {
            let mut lines = rule.split('\n').filter(|line| !line.is_empty() && !line.starts_with('#'));
            let name = lines.next().unwrap().to_owned();
            rules.insert(
                name,
                lines.flat_map(|line| line.split(" ¦ ")).map(|choice| choice.replace('\r', "\n")).collect(),
            );
        }
        let mut grammar = Self { rules, heights: HashMap::new() };
        for _ in 0..grammar.rules.len() {
            let least =
                |choices: &Vec<String>| choices.iter().filter_map(|choice| grammar.height(choice)).min();
            grammar.heights = grammar
                .rules
                .iter()
                .filter_map(|(name, choices)| Some((name.clone(), least(choices)?)))
                .collect();
        }
        for choice in grammar.rules.values().flatten() {
            assert!(grammar.height(choice).is_some(), "this choice uses a missing or endless rule: {choice}");
        }
        grammar
    }

    fn height(&self, choice: &str) -> Option<usize> {
        uses(choice).try_fold(0, |height, (name, _)| Some(height.max(1 + self.heights.get(name)?)))
    }

    /// A random expansion of a rule, about `depth` levels deep at most.
    pub fn expand(&self, name: &str, depth: usize, rng: &mut Rng) -> String {
        let most = depth.max(self.heights[name]);
        let choices: Vec<&String> =
            self.rules[name].iter().filter(|choice| self.height(choice) <= Some(most)).collect();
        let choice = choices[rng.usize(..choices.len())];
        let mut text = choice.split('$').next().unwrap().to_owned();
        for (inner, after) in uses(choice) {
            let line = text.rsplit('\n').next().unwrap();
            let break_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            let depth = depth.saturating_sub(rng.usize(1..=2));
            text = text + &self.expand(inner, depth, rng).replace('\n', &break_line) + after;
        }
        text
    }
}
