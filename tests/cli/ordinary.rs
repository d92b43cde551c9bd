//! Files and arguments as people save and type them.

use serde_json::json;

use crate::{Desk, ONE_OR_THREE};

/// Its one move shows the input that was read.
const ECHO: &str =
    "def start(x):\n    return x, 1\ndef moves(x, turns):\n    if turns:\n        yield x, 0\n";

#[test]
fn a_rule_file_from_windows_in_chinese_works() {
    let desk = Desk::new();
    let rules = "\u{feff}# 取一颗或三颗石子\r\ndef moves(石子):\r\n\treturn [石子 - 数 for 数 in (1, 3) if 数 <= 石子]\r\n";
    desk.write("取 石子.py", rules);
    let table = desk.run_with("table --format csv", &["取 石子.py", "石子＝1..2"]).ok();
    assert_eq!(table, "石子,outcome,grundy\n1,win,1\n2,lose,0\n");
}

#[test]
fn another_encoding_is_refused_as_such() {
    let desk = Desk::new();
    desk.write("gbk.py", [ONE_OR_THREE.as_bytes(), b"# \xca\xaf\xd7\xd3\n"].concat());
    desk.run("solve gbk.py 1").fails(2, &["not UTF-8", "line 3"]);
    desk.write("utf16.py", ONE_OR_THREE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.run("solve utf16.py 1").fails(2, &["not UTF-8", "UTF-16"]);
}

#[test]
fn arguments_mean_what_was_meant() {
    let desk = Desk::with(ECHO);
    let read =
        |arguments: &[&str]| desk.run_with("solve rules.py --json", arguments).json(0)["moves"][0][0].clone();
    for tuple in [&["2，3，6，8"][..], &["2 3 6 8"], &["(2, 3, 6, 8)"], &["2", "3", "6", "8"]] {
        assert_eq!(read(tuple), json!([2, 3, 6, 8]));
    }
    let meanings =
        [("-5", json!(-5)), ("-5,3", json!([-5, 3])), ("--++", json!("--++")), ("0011", json!("0011"))];
    for (argument, meaning) in
        meanings.into_iter().chain(["10**9", "1e9"].map(|text| (text, json!(1_000_000_000))))
    {
        assert_eq!(read(&[argument, "--threads", "1"]), meaning);
    }
    desk.write("rules.py", ECHO.replacen("(x)", "(x: str)", 1));
    assert_eq!([read(&["101"]), read(&["-1"])], ["101", "-1"]);
}

#[test]
fn a_number_for_a_tuple_gets_a_hint() {
    let desk = Desk::with(
        "def moves(a):\n    return [a[1:]] if len(a) else []\ndef cases(size):\n    yield (1, 2)\n",
    );
    desk.run("solve rules.py 5").fails(2, &["as [5]"]);
    desk.run("table rules.py a=1..5").fails(2, &["a.len="]);
    assert_eq!(
        desk.run("solve nim 5 --value --json").json(0)["grundy"],
        5,
        "its annotation says what is meant"
    );
}

#[test]
fn an_argument_that_was_meant_otherwise_gets_a_hint() {
    let desk = Desk::with("def moves(a):\n    return [a[1:]] if a and a[0] + a[-1] > 0 else []\n");
    desk.write("counted.txt", "3\n1 1 2\n");
    desk.run("solve rules.py @counted.txt").fails(2, &["looks like a count"]);
    desk.run("solve rules.py counted.txt").fails(2, &["write @counted.txt"]);
    desk.run("explain rules.py 0111").fails(2, &["write 0b0111"]);
    desk.run("table kayles n=10,100").fails(2, &["commas make a tuple"]);
    desk.write("rules.py", "def moves(grid):\n    return [grid[1:]] if grid and grid[0][0] == '1' else []\n");
    desk.feed("solve rules.py -", "111\n101\n").fails(2, &["tuple[str, ...]"]);
    desk.run("guess rules.py --seconds 2").fails(2, &["s.len=0..8"]);
}

#[test]
fn rows_are_rows_whatever_ends_their_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let read = Desk::with(ECHO).feed("solve rules.py - --json", format!("2 1{end}3 2{end}")).json(0);
        assert_eq!(read["moves"][0][0], json!([[2, 1], [3, 2]]));
    }
}

#[test]
fn misere_play_is_stated_in_words() {
    let desk = Desk::new();
    assert!(desk.feed("play nim 1,2 --misere", "quit\n").ok().contains("whoever cannot move wins"));
    assert!(desk.run("explain nim 1,2 --misere").ok().contains("misère play"));
}

#[test]
#[cfg(unix)]
fn a_formula_can_be_appended_to_a_file_with_no_final_newline() {
    let desk = Desk::with(ONE_OR_THREE.trim_end());
    let rules = std::fs::File::options().append(true).open(desk.0.join("rules.py")).unwrap();
    let mut guess = desk.command(crate::GRUNDY);
    assert!(
        guess
            .args(["guess", "rules.py", "--emit", "python"])
            .stdout(rules)
            .output()
            .unwrap()
            .status
            .success()
    );
    desk.run("check rules.py n=0..50").ok();
}

#[test]
fn a_long_position_comes_from_a_file_or_standard_input() {
    let desk = Desk::new();
    desk.write("piles.txt", "\u{feff}".to_owned() + &"60\r\n".repeat(200_001));
    assert_eq!(desk.run("solve game-of-stones @piles.txt --value --json").json(0)["grundy"], 10);
    assert_eq!(desk.feed("solve xor-duel - --json", "2 3 6 8\n").json(0)["outcome"], "lose");
    assert_eq!(desk.feed("solve game-of-parity - --json", "1 2 1\n3\n").json(0)["outcome"], "lose");
    desk.run("solve nim @absent.txt").fails(2, &["cannot read absent.txt"]);
    desk.feed("solve nim -", "\n").fails(2, &["standard input is empty"]);
}

fn as_powershell_writes(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn text_from_powershell_is_read_everywhere() {
    let desk = Desk::new();
    desk.write("rules.py", as_powershell_writes(&format!("# 石子\n{ONE_OR_THREE}")));
    desk.write("n.txt", as_powershell_writes("7\n"));
    assert_eq!(desk.run("solve rules.py @n.txt --json").json(0)["outcome"], "win");
    for (line, input, answer) in [
        ("solve rules.py -", "8\n", "second player wins"),
        ("calc -", "↑ + ↑\n", "Value: ^2"),
        ("heap -", "0.77\n", "12"),
        ("judge game-with-powers", "8\n", "Petya"),
        ("play rules.py 1", "1\n", "You win!"),
    ] {
        let printed = desk.feed(line, as_powershell_writes(input)).ok();
        assert!(printed.contains(answer), "{line}: {printed}");
    }
}

#[test]
fn a_named_value_may_come_from_a_file() {
    let desk = Desk::with(&format!("K = 0\n{}", ECHO.replace("return x, 1", "return x or K, 1")));
    desk.write("rows.txt", "1,2,\n3,4,\n");
    let rows = json!([[1, 2], [3, 4]]);
    assert_eq!(desk.run("solve rules.py x=@rows.txt --json").json(0)["moves"][0][0], rows);
    assert_eq!(desk.feed("solve rules.py x=- --json", "1 2\n3 4\n").json(0)["moves"][0][0], rows);
    assert_eq!(desk.run("solve rules.py 0 --set K=@rows.txt --json").json(0)["moves"][0][0], rows);
    assert_eq!(desk.run("table rules.py x=@rows.txt --json").json(0)["input"][0], rows);
    assert_eq!(desk.run("solve rules.py x='@rows.txt' --json").json(0)["moves"][0][0], "@rows.txt");
    desk.run("solve rules.py x=@absent.txt").fails(2, &["cannot read absent.txt"]);
    desk.run("table rules.py x=@absent.txt").fails(2, &["cannot read absent.txt"]);
}
