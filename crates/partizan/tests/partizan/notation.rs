//! Expressions, and what they come to.

use grundy_core::{Limits, Stop};
use grundy_partizan::{Calculation, Forms};

#[test]
fn values_print_in_the_usual_notation() {
    let mut forms = Forms::default();
    for (expression, value) in [
        ("{|}", "0"),
        ("{0|1}", "1/2"),
        ("{-5|}", "0"),
        ("{|-5}", "-6"),
        ("{1*|1*}", "1"),
        ("{-1*|}", "0"),
        ("-6/4", "-3/2"),
        ("0.375 + 3/6", "7/8"),
        ("{0|0}", "*"),
        ("{0, *, *3|0, *}", "*2"),
        ("*1000000 + *1000001", "*"),
        ("{0|*}", "^"),
        ("{0|0, *}", "v*"),
        ("{0|^}", "^2*"),
        ("{0|*2}", "^*3"),
        ("^^^ + ⇓ + ↓ + ∗", "*"),
        ("{^|v}", "*"),
        ("-1 + ^", "-1^"),
        ("-1^ + 1", "^"),
        ("1 - 1^", "v"),
        ("+-1", "{1|-1}"),
        ("3 ± 1", "{4|2}"),
        ("±1 + +-1", "0"),
        ("{2|0||0}", "{{2|0}|0}"),
        ("{3||2|1|||0}", "{{3|{2|1}}|0}"),
        ("-({2|-1/2} + *)", "{1/2*|-2*}"),
        ("\u{feff}｛0，*｜−1｝\r\n", "{0, *|-1}"),
        (
            "{18446744073709551615|} + 1/36893488147419103232",
            "680564733841876926926749214863536422913/36893488147419103232",
        ),
    ] {
        let form = forms.parse(expression).unwrap();
        assert_eq!(forms.text(form).unwrap(), value, "{expression}");
    }
}

#[test]
fn comparisons_are_answered() {
    let mut forms = Forms::default();
    for (claim, truth) in [
        ("^ > 0", true),
        ("^ > *", false),
        ("^ || *", true),
        ("^2 >= *", true),
        ("{2|-1/2} + ^* > 0", false),
        ("{2|-1/2} <> 2", true),
        ("{0||0|-2} < ^", true),
        ("* + * == 0", true),
        ("* != 0", true),
        ("1/1099511627776 + 1 <= 1", false),
    ] {
        let answer = forms.calculate(claim).unwrap();
        assert!(matches!(answer, Calculation::Comparison { holds, .. } if holds == truth), "{claim}");
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (expression, message) in [
        ("", "expected a game, such as 1/2, ^* or {1|-1} (at character 1)"),
        ("{1,|0}", "expected a game, such as 1/2, ^* or {1|-1} (at character 4)"),
        ("1 + {2|", "this `{` is never closed (at character 5)"),
        ("(1}", "this closes no `{` (at character 3)"),
        ("{1}", "expected `|` between Left's options and Right's (at character 3)"),
        ("{2|1|0}", "which bar divides the game? Write {{2|1}|0} or {2|1||0} (at character 5)"),
        ("1|0", "options go between braces, as in {0, *|-1} (at character 2)"),
        ("1/3", "no finite game is this number: the denominator must be a power of two (at character 1)"),
        ("1/0", "no finite game is this number: the denominator must be a power of two (at character 1)"),
        ("1/", "this fraction needs a denominator straight after its `/` (at character 1)"),
        ("1 2", "expected a sign such as `+` before this game (at character 3)"),
        ("1+-1", "write `+ -` to add a negative, or `+ +-` to add a switch (at character 2)"),
        ("0 < 1 < 2", "a comparison cannot stand here (at character 7)"),
        ("*9999999999", "the number of ups, and the size of a nimber, must be below 2^31 (at character 1)"),
        ("^2147483647 + ^", "a value has 2^31 ups or more"),
        ("x", "'x' is no part of the notation for games (at character 1)"),
    ] {
        assert_eq!(Forms::default().calculate(expression).unwrap_err().to_string(), message);
    }
}

#[test]
fn long_forms_are_abridged_by_depth() {
    let mut forms = Forms::default();
    let game = forms.parse("{{{{{5|3}|3}|1}|{1/2|-1}}|-3/2}").unwrap();
    assert_eq!(forms.abridged(game, 31), "{{{{{5|3}|3}|1}|{1/2|-1}}|-3/2}");
    assert_eq!(forms.abridged(game, 30), "{{{{...}|1}|{1/2|-1}}|-3/2}");
    assert_eq!(forms.abridged(game, 15), "{{...}|-3/2}");
    assert_eq!(forms.abridged(game, 0), "{...}");
}

#[test]
fn a_text_too_long_for_memory_is_refused() {
    let mut forms = Forms::new(Limits::default().with_memory(1 << 30));
    let switches: Vec<_> = (0..40).map(|k| format!("+-{}", k + 1)).collect();
    let sum = forms.parse(&switches.join(" + ")).unwrap();
    assert!(matches!(forms.text(sum), Err(Stop::TooLarge(_))));
    assert!(forms.abridged(sum, 80).len() <= 80);
}

#[test]
fn a_dot_before_a_game_makes_a_multiple() {
    let mut forms = Forms::new(Default::default());
    for (multiple, sum) in [
        ("2.^", "^ + ^"),
        ("3.*", "*"),
        ("2.*", "0"),
        ("2.v", "v + v"),
        ("0.^", "0"),
        ("-2.^", "v + v"),
        ("1 - 2.^ + *", "1v2*"),
        ("2.{1|0}", "1"),
        ("5.{3|{1|0}}", "{3|{1|0}} + {3|{1|0}} + {3|{1|0}} + {3|{1|0}} + {3|{1|0}}"),
        ("2.(^*)", "^2"),
        ("1000000.↑", "^1000000"),
        ("3·1/2", "3/2"),
        ("{2.^|3.v}", "{^2|v3}"),
        ("2.5", "5/2"),
        ("-2.5*", "-5/2 + *"),
    ] {
        assert_eq!(forms.parse(multiple).unwrap(), forms.parse(sum).unwrap(), "{multiple}");
    }
    for unclear in
        ["2.", "2. + 1", "2.-1", "2.^*", "1/2.^", "2.5.^", "1 2.^", "^.2", "99999999999999999999.^"]
    {
        assert!(forms.parse(unclear).is_err(), "{unclear}");
    }
}
