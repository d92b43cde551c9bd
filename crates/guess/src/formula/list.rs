//! The library of functions on lists.

use super::data::Data;
use super::number::{Binary, digits};

/// A function from a list, and for some a second operand, to an integer or a truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Len,
    Sum,
    Max,
    Min,
    MaxOrZero,
    Xor,
    BitOr,
    Gcd,
    Mex,
    /// The least positive integer that is missing.
    PositiveMex,
    AlternatingSum,
    /// What the first of two players gets, if they take the largest item in turn.
    FirstPicks,
    Inversions,
    /// How many true items come before the first false one.
    Leading,
    /// The item at an index, which counts from the end if it is negative.
    At,
    Count,
    /// Where an item first stands.
    Index,
    Has,
    Any,
    All,
    Palindrome,
}

impl Fold {
    pub fn cost(self) -> u32 {
        use Fold::*;
        match self {
            Len | Sum | Max | Min | At | Count | Any | All => 1,
            Xor | MaxOrZero | Leading | Index | Has => 2,
            Gcd | Mex | FirstPicks => 3,
            AlternatingSum | PositiveMex | BitOr | Inversions | Palindrome => 4,
        }
    }

    pub fn is_truth(self) -> bool {
        matches!(self, Self::Has | Self::Any | Self::All | Self::Palindrome)
    }

    pub fn ignores_order(self) -> bool {
        use Fold::*;
        !matches!(self, AlternatingSum | Inversions | Leading | At | Index | Palindrome)
    }

    pub fn apply(self, list: &Data, operand: i64) -> Option<i64> {
        if let (Self::Len, Data::Nest(rows)) = (self, list) {
            return Some(rows.len() as i64);
        }
        let list = list.list()?;
        let mut items = list.iter().copied();
        let fold = |op: Binary| list.iter().try_fold(0, |total, &item| op.apply(total, item));
        match self {
            Self::Len => Some(list.len() as i64),
            Self::Sum => fold(Binary::Add),
            Self::Max => items.max(),
            Self::Min => items.min(),
            Self::MaxOrZero => items.max().or(Some(0)),
            Self::Xor => fold(Binary::Xor),
            Self::BitOr => fold(Binary::BitOr),
            Self::Gcd => fold(Binary::Gcd),
            Self::Mex => (0..).find(|n| !list.contains(n)),
            Self::PositiveMex => (1..).find(|n| !list.contains(n)),
            Self::AlternatingSum => items.try_rfold(0, |rest, item| item.checked_sub(rest)),
            Self::FirstPicks => {
                Self::Sum.apply(&View::Evens.apply(&View::Descending.of_list(list, None)?, None)?, 0)
            }
            Self::Inversions => Some(pairs(list).filter(|(a, b)| a > b).count() as i64),
            Self::Leading => Some(items.take_while(|&item| item != 0).count() as i64),
            Self::At => {
                let index = if operand < 0 { operand + list.len() as i64 } else { operand };
                list.get(usize::try_from(index).ok()?).copied()
            }
            Self::Count => Some(items.filter(|&item| item == operand).count() as i64),
            Self::Index => items.position(|item| item == operand).map(|index| index as i64),
            Self::Has => Some(list.contains(&operand).into()),
            Self::Any => Some(items.any(|item| item != 0).into()),
            Self::All => Some(items.all(|item| item != 0).into()),
            Self::Palindrome => Some(list.iter().eq(list.iter().rev()).into()),
        }
    }
}

/// A function whose result is a list, or a list of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Sorted,
    Descending,
    Reversed,
    Distinct,
    /// The first item, the third, and so on.
    Evens,
    /// The second item, the fourth, and so on.
    Odds,
    /// The last item, the last but two, and so on.
    EvensFromEnd,
    Take,
    Drop,
    AllButLast,
    /// Each item less the one before it.
    Gaps,
    /// The gaps, with the second operand put in front.
    GapsFrom,
    /// The distance between every two items.
    Distances,
    PrefixSums,
    /// The lengths of the runs of equal items.
    Runs,
    /// How often each item occurs, in the order of the items' values.
    Counts,
    /// For each binary place, how many items have a 1 there.
    BitColumns,
    /// The indices of the true items.
    Places,
    /// The lengths of the runs of true items.
    Streaks,
    /// The digits of a string of digits.
    Numerals,
    Digits,
    Bits,
    /// The prime factors. They can take long to find, so [`Scope`](super::Scope) does that.
    Factors,
    Enumerate,
    Zip,
    Neighbours,
    Flatten,
    Columns,
    Diagonals,
    Antidiagonals,
    /// The tree that a list of edges makes, hanging from the vertex that the second operand names.
    Rooted,
    /// The edges of the tree in which item i is the parent of vertex i + the second operand.
    ParentEdges,
}

impl View {
    pub fn cost(self) -> u32 {
        use View::*;
        match self {
            Flatten | Zip | Numerals | Places | Streaks | Rooted | ParentEdges => 1,
            Sorted | Descending | Reversed | Distinct | Evens | Odds | EvensFromEnd | Drop | GapsFrom
            | Runs | Counts | Enumerate | Columns => 2,
            Take | AllButLast | Gaps | BitColumns | Neighbours | Diagonals | Antidiagonals => 3,
            PrefixSums | Distances => 4,
            Digits | Bits | Factors => 5,
        }
    }

    pub fn apply(self, first: &Data, second: Option<&Data>) -> Option<Data> {
        match first {
            Data::Int(n) => self.of_number(*n),
            Data::List(list) => self.of_list(list, second),
            Data::Nest(rows) => self.of_rows(rows, second),
        }
    }

    fn of_number(self, n: i64) -> Option<Data> {
        let items = match self {
            _ if n < 0 => return None,
            Self::Digits => digits(n, 10),
            Self::Bits => digits(n, 2),
            _ => return None,
        };
        Some(Data::List(items.into()))
    }

    fn of_list(self, list: &[i64], second: Option<&Data>) -> Option<Data> {
        let items = list.iter().copied();
        let operand = || second?.int();
        let sorted = || {
            let mut sorted = list.to_vec();
            sorted.sort_unstable();
            sorted
        };
        let length = |run: &[i64]| run.len() as i64;
        let pair = |(a, b)| Data::from_iter([a, b]);
        Some(match self {
            Self::Sorted => sorted().into_iter().collect(),
            Self::Descending => sorted().into_iter().rev().collect(),
            Self::Reversed => items.rev().collect(),
            Self::Distinct => sorted().chunk_by(i64::eq).map(|run| run[0]).collect(),
            Self::Evens => items.step_by(2).collect(),
            Self::Odds => items.skip(1).step_by(2).collect(),
            Self::EvensFromEnd => items.rev().step_by(2).collect(),
            Self::Take => items.take(operand()?.try_into().ok()?).collect(),
            Self::Drop => items.skip(operand()?.try_into().ok()?).collect(),
            Self::AllButLast => items.take(list.len().saturating_sub(1)).collect(),
            Self::Gaps => list.windows(2).map(|two| two[1].checked_sub(two[0])).collect::<Option<_>>()?,
            Self::GapsFrom => Self::Gaps.of_list(&[&[operand()?], list].concat(), None)?,
            Self::Distances => {
                pairs(list).map(|(a, b)| Binary::Distance.apply(a, b)).collect::<Option<_>>()?
            }
            Self::PrefixSums => {
                let mut total = Some(0i64);
                let sums = items.map(|item| {
                    total = total?.checked_add(item);
                    total
                });
                sums.collect::<Option<_>>()?
            }
            Self::Runs => list.chunk_by(i64::eq).map(length).collect(),
            Self::Counts => sorted().chunk_by(i64::eq).map(length).collect(),
            Self::BitColumns => {
                let union = u64::try_from(items.fold(0, |union, item| union | item)).ok()?;
                let column = |bit| list.iter().map(|item| item >> bit & 1).sum::<i64>();
                (0..64 - union.leading_zeros()).map(column).collect()
            }
            Self::Places => (0..).zip(items).filter(|&(_, item)| item != 0).map(|(i, _)| i).collect(),
            Self::Streaks => list.split(|&item| item == 0).map(length).filter(|&run| run > 0).collect(),
            Self::Numerals => {
                items.map(|code| Some(code - 48).filter(|d| (0..10).contains(d))).collect::<Option<_>>()?
            }
            Self::Enumerate => (0..).zip(items).map(pair).collect(),
            Self::Zip => items.zip(second?.list()?.iter().copied()).map(pair).collect(),
            Self::Neighbours => list.windows(2).map(|two| pair((two[0], two[1]))).collect(),
            Self::ParentEdges => items.zip(operand()?..).map(pair).collect(),
            _ => return None,
        })
    }

    fn of_rows(self, rows: &[Data], second: Option<&Data>) -> Option<Data> {
        let rows: Vec<&[i64]> = rows.iter().map(Data::list).collect::<Option<_>>()?;
        let lines = |line_of: &dyn Fn(usize, usize) -> usize| {
            let mut lines: Vec<Vec<i64>> = Vec::new();
            for (i, row) in rows.iter().enumerate() {
                for (j, &cell) in row.iter().enumerate() {
                    let line = line_of(i, j);
                    lines.resize(lines.len().max(line + 1), Vec::new());
                    lines[line].push(cell);
                }
            }
            lines.into_iter().filter(|line| !line.is_empty()).map(Data::from_iter).collect()
        };
        match self {
            Self::Flatten => Some(rows.concat().into_iter().collect()),
            Self::Columns => Some(lines(&|_, j| j)),
            Self::Diagonals => Some(lines(&|i, j| j + rows.len() - i)),
            Self::Antidiagonals => Some(lines(&|i, j| i + j)),
            Self::Rooted => {
                let root = second?.int()?;
                let mut reached = vec![root];
                let tree = rooted(&rows, root, &mut reached)?;
                (reached.len() == rows.len() + 1).then_some(tree)
            }
            _ => None,
        }
    }
}

fn pairs(list: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    list.iter().enumerate().flat_map(|(i, &a)| list[i + 1..].iter().map(move |&b| (a, b)))
}

fn rooted(edges: &[&[i64]], vertex: i64, reached: &mut Vec<i64>) -> Option<Data> {
    let mut children = Vec::new();
    for &edge in edges {
        let &[a, b] = edge else { return None };
        let other = if a == vertex { b } else { a };
        if edge.contains(&vertex) && !reached.contains(&other) {
            reached.push(other);
            if reached.len() > grundy_core::Value::MAX_DEPTH {
                return None;
            }
            children.push(rooted(edges, other, reached)?);
        }
    }
    Some(children.into_iter().collect())
}
