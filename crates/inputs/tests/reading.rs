//! What people type, and what it means.

use std::collections::BTreeSet;

use grundy_core::Value;
use grundy_inputs::{Parameter, Ranges, read_input, read_value};

/// `s:str` is annotated.
fn parameters(names: &str) -> Vec<Parameter> {
    let parameter = |name: &str| {
        let (name, annotation) = name.split_once(':').unwrap_or((name, ""));
        Parameter::new(name, annotation)
    };
    names.split(' ').map(parameter).collect()
}

fn ranges(names: &str, arguments: &str) -> Result<Ranges, String> {
    Ranges::read(&arguments.split(' ').collect::<Vec<_>>(), &parameters(names)).map_err(|why| why.to_string())
}

fn listed(ranges: &Ranges) -> String {
    ranges.iter().map(|input| input.to_string().replace(' ', "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn values_mean_what_was_meant() {
    let meanings: &[(&str, &[&str])] = &[
        (
            "(2, 3, 6, 8)",
            &[
                "2,3,6,8",
                "2，3，6，8",
                "2 3 6 8",
                "(2, 3, 6, 8)",
                "[2,3,6,8,]",
                "（２、3、6、8）",
                "[2\t3 6　8]",
            ],
        ),
        (
            "1000000000",
            &["10**9", "1e9", "1E+9", "1_000_000_000", "10 ** 9", "0.1e10", "0x3b9aca00", "(1000**3)"],
        ),
        ("1000000007", &["10**9+7", "1e9+7", "1e9 + 7", "7+10**9"]),
        ("-5", &["-5", "−5", " -5", "-(5)", "-2**2-1", "5*-1"]),
        ("1048575", &["(1<<20)-1", "2**20-1", "2**(4*5) - 1"]),
        ("512", &["2**3**2", "1<<4+5"]),
        ("18446744073709551616", &["2**64", "18446744073709551616"]),
        ("(1, -2)", &["1 -2", "1,-2"]),
        ("(5,)", &["5,", "[5]", "(5,)"]),
        ("()", &["", "()", "[ ]"]),
        ("(1, 1, 1, 2)", &["[1]*3+[2]", "[1] * 3 + [2]"]),
        ("((2, 1), (3, 2))", &["(2,1),(3,2)", "(2,1) (3,2)", "[[2 1] [3 2]]"]),
        ("{1, 2}", &["{2,1,2}", "frozenset({1, 2})", "set([1,2])"]),
        ("(True, None)", &["True,None"]),
        ("'abca'", &["abca", "'abca'", "\"abca\"", "“abca”", r"'\x61b\u0063a'"]),
        ("'0011'", &["0011"]),
        ("'abab'", &["'ab'*2"]),
        ("('0011', '1100')", &["0011,1100"]),
        ("('*.*', '**', '..')", &["*.*,**,..", "*.* ** .."]),
        ("'TT..FF'", &["TT..FF"]),
        ("'--++'", &["--++"]),
        ("'1a'", &["1a"]),
        ("'甲，乙'", &["'甲，乙'"]),
    ];
    for (meaning, spellings) in meanings {
        for spelling in *spellings {
            assert_eq!(
                read_value(spelling).map(|value| value.to_string()),
                Ok(meaning.to_string()),
                "{spelling}"
            );
        }
    }
}

#[test]
fn what_cannot_be_read_gets_its_cause() {
    let deep = ["(", "[", "-(", "2**", "set("].map(|open| open.repeat(100_000) + "1");
    let causes = [
        ("10^9", "write 10**9"),
        ("1,000,000", "separators"),
        ("1.5", "not whole"),
        ("1e-3", "not whole"),
        ("2**-1", "not whole"),
        ("1..5", "grundy table"),
        ("1-5", "a sum or a range"),
        ("(1,2", "never closed"),
        ("1,2)", "character 4"),
        ("1,,2", "a value is missing"),
        ("1,2 3", "mixed"),
        ("'ab", "quote"),
        (r"'\q'", "escape"),
        ("range(5)", "function"),
        ("2**10**12", "too large"),
        ("1e999999999999", "too large"),
        ("[0]*10**12", "too large"),
        ("[[0]*10**6]*10**6", "too large"),
    ];
    for (text, cause) in causes.into_iter().chain(deep.iter().map(|text| (text.as_str(), "too deep"))) {
        let message = read_value(text).expect_err(cause).to_string();
        assert!(message.contains(cause) && message.len() < 300, "{message}");
    }
}

#[test]
fn arguments_find_their_parameters() {
    let inputs: &[(&str, &[&str], &str)] = &[
        ("piles", &["3", "5", "7"], "(3, 5, 7)"),
        ("piles", &["3,", "5,", "7"], "(3, 5, 7)"),
        ("piles", &["[3,", "5]"], "(3, 5)"),
        ("piles", &["\u{feff}3\r\n5\r\n\r\n"], "(3, 5)"),
        ("piles", &["3, 4,\n5"], "(3, 4, 5)"),
        ("pairs", &["2,1", "3,2"], "((2, 1), (3, 2))"),
        ("pairs", &["2 1\n3 2\n"], "((2, 1), (3, 2))"),
        ("grid", &["01\n10\n"], "('01', '10')"),
        ("a b", &["3,5"], "(3, 5)"),
        ("a b", &["b=5", "3"], "(3, 5)"),
        ("boxes k", &["1 2 1\n1\n"], "((1, 2, 1), 1)"),
        ("s:str k", &["101", "101"], "('101', 101)"),
        ("s:str", &["(())"], "'(())'"),
        ("s:str", &["'a b'"], "'a b'"),
        ("s:str", &["x=1"], "'x=1'"),
        ("s:str", &[""], "''"),
        ("piles:tuple[int,...]", &["5"], "(5,)"),
        ("piles:tuple[int,...]", &[""], "()"),
        ("pairs:tuple[tuple[int,int],...]", &["(2,1)"], "((2, 1),)"),
        ("rows:list[str]", &["10", "11"], "('10', '11')"),
        ("tree:tuple|int", &["5"], "5"),
    ];
    for (names, arguments, meaning) in inputs {
        let input = read_input(arguments, &parameters(names)).map(|input| input.to_string());
        assert_eq!(input, Ok(meaning.to_string()), "{arguments:?}");
    }
    let refusal =
        |arguments: &[&str]| read_input(arguments, &parameters("a b")).unwrap_err().title().to_owned();
    assert_eq!(refusal(&["1"]), "the game takes 2 arguments (a, b), but 1 was given");
    assert_eq!(refusal(&["1", "2", "3"]), "the game takes 2 arguments (a, b), but 3 were given");
    assert_eq!(refusal(&["a=1", "a=2"]), "`a` is given twice");
    assert_eq!(refusal(&["a=1", "c=2"]), "the game has no parameter `c`");
}

#[test]
fn ranges_list_their_inputs() {
    let lists = [
        ("n", "n=-1..2", "-1 0 1 2"),
        ("n", "0..10:4", "0 4 8"),
        ("n", "n=2**63-1..2**63", "9223372036854775807 9223372036854775808"),
        ("a b", "b=0..1 a=5..6", "(5,0) (5,1) (6,0) (6,1)"),
        ("p k", "p=1,2 k=1..2", "((1,2),1) ((1,2),2)"),
        ("p", "p=(0..1,7)", "(0,7) (1,7)"),
        ("p", "p=1..2 p.len=0..2", "() (1,) (2,) (1,1) (1,2) (2,1) (2,2)"),
        ("p", "p=1..2 p.len=2 p.order=sorted", "(1,1) (1,2) (2,2)"),
        ("p", "p=5,1,2 p.len=2..4 p.order=increasing", "(1,2) (1,5) (2,5) (1,2,5)"),
        ("q", "q=1..2,3..3 q.len=1", "((1,3),) ((2,3),)"),
        ("s", "s=10 s.len=1..2", "'0' '1' '00' '01' '10' '11'"),
        ("s:str", "s=a..c s.len=1", "'a' 'b' 'c'"),
        ("s", "s=T..F", "'T..F'"),
    ];
    for (names, arguments, list) in lists {
        assert_eq!(ranges(names, arguments).map(|ranges| listed(&ranges)), Ok(list.into()));
    }
    let small_first = ranges("a b", "0..2 0..1").unwrap().small_first();
    assert_eq!(listed(&small_first), "(0,0) (0,1) (1,0) (1,1) (2,0) (2,1)");
}

#[test]
fn bad_ranges_get_their_cause() {
    let causes = [
        ("n", "n=0..10**18", "1e18 inputs"),
        ("n", "n=0..9 n.len=100000", "the limit is 1e10"),
        ("n", "n=5..1", "empty"),
        ("n", "n=0-20", "write a range as 0..20"),
        ("n", "n=0..", "no range of integers"),
        ("n", "n=0..5:0", "step"),
        ("n", "n=0..5 n.size=2", "`n.size` is unknown"),
        ("n", "n=0..1 n.len=3 n.order=increasing", "no input"),
        ("n", "0..5 0..5", "too many"),
        ("a b", "a=0..5", "`b` has no range"),
        ("p:tuple", "p=0..5", "add p.len=3"),
    ];
    for (names, arguments, cause) in causes {
        let message = ranges(names, arguments).expect_err(cause);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn both_orders_visit_each_input_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let order = ["any", "sorted", "increasing"][random.usize(..3)];
        let [a, p, length, c] = [4, 3, 3, 3].map(|most| random.u8(..=most));
        let arguments = format!("a=0..{a} p=0..{p} p.len=0..{length} p.order={order} c=0..{c}");
        let ranges = ranges("a p c", &arguments).unwrap();
        let inputs: BTreeSet<Value> = ranges.iter().collect();
        assert_eq!((inputs.len() as u64, ranges.iter().count() as u64), (ranges.count(), ranges.count()));
        assert_eq!(ranges.iter().last(), Some(ranges.last()), "{arguments}");
        let mut reordered: Vec<Value> = ranges.small_first().iter().collect();
        reordered.sort();
        assert!(reordered.iter().eq(&inputs), "{arguments}");
    }
}

fn any_value(random: &mut fastrand::Rng, depth: u32) -> Value {
    let items = |random: &mut fastrand::Rng| {
        (0..random.usize(..4)).map(|_| any_value(random, depth - 1)).collect::<Vec<_>>()
    };
    match random.u8(..if depth == 0 { 5 } else { 7 }) {
        0 => Value::None,
        1 => random.bool().into(),
        2 => (random.i64(..) >> random.u8(..64)).into(),
        3 => num_bigint::BigInt::from(random.i128(..)).into(),
        4 => {
            String::from_iter((0..3).flat_map(|_| random.choice(Vec::from_iter("a0 ,'\"\\\n\0“，(".chars()))))
                .as_str()
                .into()
        }
        5 => Value::tuple(items(random)),
        _ => Value::set(items(random)),
    }
}

#[test]
fn a_printed_value_reads_back() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let value = any_value(&mut random, 3);
        assert_eq!(read_value(&value.to_string()), Ok(value));
    }
}

#[test]
fn any_text_is_a_value_that_reads_back_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet: Vec<char> = "0011259..,,()[]{}**+-<e_x'\"\\ =:a，\n".chars().collect();
    for _ in 0..100_000 {
        let text: String = (0..random.usize(..9)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        if let Ok(value) = read_input(&[&text], &parameters("a")) {
            assert_eq!(read_value(&value.to_string()), Ok(value), "{text}");
        }
        if let Ok(ranges) = Ranges::read(&[&text, "a.len=0..1"][..random.usize(1..3)], &parameters("a")) {
            assert_eq!(ranges.iter().take(50).count() as u64, ranges.count().min(50), "{text}");
        }
    }
}

#[test]
fn a_comma_at_the_end_of_each_line_does_not_join_rows() {
    for (text, annotation, value) in [
        ("1,2,\n3,4,\n", "", "((1, 2), (3, 4))"),
        ("1，2，\r\n3，\r\n", "", "((1, 2), (3,))"),
        ("1,2,\n3,4", "", "(1, 2, 3, 4)"),
        ("1,\n2,\n", "", "(1, 2)"),
        ("(1,2),\n(3,4),\n", "", "((1, 2), (3, 4))"),
        ("1,2,\n3,4,\n", "tuple[int, ...]", "(1, 2, 3, 4)"),
        ("1,\n2,3", "tuple[tuple[int, ...], ...]", "((1,), (2, 3))"),
    ] {
        assert_eq!(
            read_input(&[text], &[Parameter::new("a", annotation)]).unwrap().to_string(),
            value,
            "{text}"
        );
    }
}

#[test]
fn the_lines_of_a_named_argument_go_to_no_other_parameter() {
    assert!(read_input(&["a=1 2\n3 4"], &parameters("a b")).unwrap_err().title().contains("1 was given"));
    assert_eq!(read_input(&["b=1\na=2"], &parameters("a b")).unwrap().to_string(), "(2, 1)");
}

#[test]
fn numbers_between_semicolons_are_no_string() {
    let refusal = read_input(&["3;1;4\n1;5;9"], &parameters("rows")).unwrap_err();
    assert!(refusal.title().starts_with("rows: semicolons part the numbers"), "{refusal}");
}
