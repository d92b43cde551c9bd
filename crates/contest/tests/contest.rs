//! The judges' formats, and inputs far past what a rule file can search.

use std::time::Duration;

use grundy_contest::{Contest, JudgeError, Wanted};
use grundy_core::{Error, Limits, Result, Stop, Value};
use num_bigint::BigInt;

/// What the judge prints, and then its error.
fn judge(game: Contest, input: impl AsRef<[u8]>) -> String {
    let mut output = Vec::new();
    let error = game.judge(input.as_ref(), &mut output, &Limits::default()).err();
    String::from_utf8(output).unwrap() + &error.map(|error| error.to_string()).unwrap_or_default()
}

fn numbers(numbers: impl IntoIterator<Item = u64>) -> Value {
    Value::tuple(numbers.into_iter().map(BigInt::from))
}

fn moves(game: Contest, input: Value, wanted: Wanted) -> Result<Vec<String>> {
    Ok(game.solve(&input, wanted, &Limits::default())?.moves.iter().map(ToString::to_string).collect())
}

#[test]
fn verdicts_do_not_depend_on_how_the_input_was_saved() {
    for (game, input, verdicts) in [
        (Contest::XorDuel, "3\n1\n6\n4\n2 3 6 8\n2\n2 2\n", "Left\nRight\nRight\n"),
        (Contest::XorDuel, "0\n", ""),
        (Contest::ThanosNim, "4\n3 1 4 1\n", "Alice\n"),
        (Contest::GameOfStones, "2\n1\n2\n", "YES\n"),
        (Contest::GameOfStones, "2\n18446744073709551615\n18446744070963499500\n", "YES\n"),
        (Contest::GameOfStones, "2\n18446744073709551615\n18446744070963499499\n", "NO\n"),
        (Contest::IndustrialNim, "2\n2 1\n3 2\n", "tolik\n"),
        (Contest::IndustrialNim, "1\n18446744073709551612 8\n", "bolik\n"),
        (Contest::GameOfParity, "3 1\n1 2 1\n", "Stannis\n"),
        (Contest::GameWithPowers, "8\n", "Petya\n"),
    ] {
        let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for text in [input, input.trim(), &windows, &input.replace('\n', " "), &input.replace('\n', "\n\n\t")]
        {
            assert_eq!(judge(game, text), verdicts, "{text:?}");
        }
    }
}

#[test]
fn faulty_input_gets_its_line_and_cause_and_no_verdict() {
    for (game, input, said) in [
        (Contest::GameWithPowers, "", "line 1: the input ends before n"),
        (Contest::GameWithPowers, "8\n\n9\n", "line 3: 9 is left over after the last game"),
        (Contest::GameWithPowers, "\n-8", "line 2: `-8` has a minus sign"),
        (Contest::GameWithPowers, "1e9", "line 1: `1e9` is not a number"),
        (Contest::GameWithPowers, &"9".repeat(100_000), "line 1: 32768 bytes in a row"),
        (Contest::GameOfStones, "1 \u{feff}2", "line 1: `\\u{feff}2` is not a number"),
        (Contest::GameOfStones, "2\n1，2\n", "line 2: `1，2` is not a number"),
        (Contest::GameOfStones, "1\n18446744073709551616\n", "line 2: `18446744073709551616` is too large"),
        (Contest::ThanosNim, "\n3\n1 2 3\n", "line 2: the number of piles must be even"),
        (Contest::GameOfParity, "2 3\n1 2\n", "line 1: k is 3, but there are only 2 boxes"),
        (Contest::IndustrialNim, "2\n1 2\n3\n\n", "line 3: the input ends after 3 of 4 numbers"),
        (Contest::XorDuel, "2\n1\n6\n1\n6 7\n", "Left\nline 5: 7 is left over"),
        (Contest::XorDuel, "2\n1\n6\n18446744073709551615\n1", "Left\nline 5: the input ends after 1 of"),
    ] {
        assert!(judge(game, input).starts_with(said), "{} is not {said}", judge(game, input));
    }
    assert_eq!(judge(Contest::GameWithPowers, b"\xff\xfe8\0"), "line 1: the input is not UTF-8 text");
}

#[test]
fn a_move_to_a_huge_position_is_put_in_words() {
    let quarry = numbers([u64::MAX, 3]);
    for (game, input, words) in [
        (
            Contest::IndustrialNim,
            numbers([1, 1 << 60]),
            "in quarry 1, take the pile of 1152921504606846976 down to 0",
        ),
        (Contest::IndustrialNim, quarry, "Sum(1, 18446744073709551616, 18446744073709551617)"),
        (Contest::GameOfStones, numbers([6; 1001]), "take 6 from pile 1, which has 6"),
        (Contest::ThanosNim, numbers(1..=2000), "take the 1000 largest piles down to 1"),
        (Contest::XorDuel, numbers([7; 1001]), "remove 7, at place 1"),
        (Contest::GameOfParity, Value::tuple([numbers(1..=2000), 1999.into()]), "discard a box of 1"),
    ] {
        assert_eq!(moves(game, input, Wanted::OneMove).unwrap(), [words]);
    }
}

#[test]
fn too_many_moves_are_refused() {
    for (game, input) in [
        (Contest::ThanosNim, numbers([1, 1, 1 << 60, 1 << 60])),
        (Contest::ThanosNim, numbers(1..=50)),
        (Contest::IndustrialNim, numbers([1 << 60, (1 << 50) + 1])),
        (Contest::GameOfStones, numbers([128])),
    ] {
        assert!(matches!(moves(game, input, Wanted::AllMoves), Err(Error::Stopped(Stop::TooLarge(_)))));
    }
}

#[test]
fn a_duel_that_is_too_hard_stops_at_its_limit() {
    let mut rng = fastrand::Rng::with_seed(4);
    let values: String = (0..120).map(|_| format!(" {}", rng.u32(..))).collect();
    let limits = Limits::default().within(Duration::from_millis(20));
    let stopped = Contest::XorDuel.judge(format!("1 120{values}").as_bytes(), Vec::new(), &limits);
    assert!(matches!(stopped, Err(JudgeError::Stopped(Stop::Time))));
}

#[test]
fn equal_values_do_not_cancel_in_a_duel() {
    let [without, with] = ["1 6 1 10 11 12 13 14", "1 8 1 10 11 12 13 14 13 13"];
    assert_ne!(judge(Contest::XorDuel, without), judge(Contest::XorDuel, with));
}
