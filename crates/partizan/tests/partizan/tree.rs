//! The plain twin: games as trees that are never simplified, compared by playing them.

use std::collections::HashMap;

use fastrand::Rng;
use grundy_partizan::{Form, Forms, Relation};

/// 0, *, 1, -1, ^, v, *2, ^*, 1*, -1*, 1/2, 1/2* and -1^: chance alone would seldom make the later ones.
const SEEDS: [[&[usize]; 2]; 13] = [
    [&[], &[]],
    [&[0], &[0]],
    [&[0], &[]],
    [&[], &[0]],
    [&[0], &[1]],
    [&[1], &[0]],
    [&[0, 1], &[0, 1]],
    [&[0, 1], &[0]],
    [&[2], &[2]],
    [&[3], &[3]],
    [&[0], &[2]],
    [&[10], &[10]],
    [&[3], &[9]],
];

/// Each game is its lists of left and right options, as places in the same vector.
pub struct Trees {
    games: Vec<[Vec<usize>; 2]>,
    wins: HashMap<(Vec<(usize, bool)>, usize), bool>,
}

impl Trees {
    /// `count` games in each of `days` generations. Some are impartial or all small, as infinitesimals
    /// are where the subtle cases lie.
    pub fn random(rng: &mut Rng, days: usize, count: usize) -> Self {
        let mut games: Vec<_> =
            SEEDS[..rng.usize(1..=SEEDS.len())].iter().map(|g| g.map(Vec::from)).collect();
        let (least, symmetric) = (rng.usize(..2), rng.usize(..4));
        for _ in 0..days {
            let older = games.len();
            for _ in 0..count {
                let mirror = rng.usize(..8) < symmetric;
                let mut options = || (0..rng.usize(least..4)).map(|_| rng.usize(..older)).collect::<Vec<_>>();
                let left = options();
                games.push([left.clone(), if mirror { left } else { options() }]);
            }
        }
        Self { games, wins: HashMap::new() }
    }

    pub fn forms(&self, forms: &mut Forms) -> Vec<Form> {
        let mut found: Vec<Form> = Vec::new();
        for game in &self.games {
            let [left, right] =
                game.each_ref().map(|side| side.iter().map(|&i| found[i]).collect::<Vec<_>>());
            found.push(forms.form(&left, &right).unwrap());
        }
        found
    }

    pub fn text(&self, game: usize) -> String {
        let list = |side: &Vec<usize>| side.iter().map(|&i| self.text(i)).collect::<Vec<_>>().join(",");
        format!("{{{}|{}}}", list(&self.games[game][0]), list(&self.games[game][1]))
    }

    /// How the sum of `added` compares with the sum of `subtracted`.
    pub fn compare(&mut self, added: &[usize], subtracted: &[usize]) -> Relation {
        let parts: Vec<_> =
            added.iter().map(|&g| (g, false)).chain(subtracted.iter().map(|&g| (g, true))).collect();
        match (self.wins(parts.clone(), 0), self.wins(parts, 1)) {
            (true, true) => Relation::Confused,
            (true, false) => Relation::Greater,
            (false, true) => Relation::Less,
            (false, false) => Relation::Equal,
        }
    }

    fn wins(&mut self, parts: Vec<(usize, bool)>, side: usize) -> bool {
        let key = (parts, side);
        if let Some(&known) = self.wins.get(&key) {
            return known;
        }
        let wins = key.0.iter().enumerate().any(|(i, &(game, negated))| {
            self.games[game][side ^ usize::from(negated)].clone().into_iter().any(|option| {
                let mut after = key.0.clone();
                after[i].0 = option;
                !self.wins(after, 1 - side)
            })
        });
        self.wins.insert(key, wins);
        wins
    }
}
