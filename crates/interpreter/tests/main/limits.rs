//! No program hangs, exhausts memory or overflows the stack. Test threads have 2 MB of it.

use std::time::Duration;

use grundy_core::Limits;

use crate::{answer, load};

const IMPORTS: &str =
    "from itertools import *\nfrom functools import *\nfrom collections import *\nimport math, copy\n";

fn failure(program: &str, limits: Limits) -> String {
    load(&format!("{IMPORTS}{program}"), limits).err().unwrap_or_else(|| panic!("{program} ends")).to_string()
}

#[test]
fn endless_loops_end_with_the_time() {
    for program in [
        "while True: pass",
        "while True: continue",
        "for _ in count(): pass",
        "sum(range(10**18))",
        "sum(1 for _ in range(10**30))",
        "sorted(count())",
        "-1 in count()",
        "1.5 in range(10**18)",
        "max(cycle('ab'))",
        "next(filter(None, repeat(0)))",
        "next(islice(count(), 10**18, None))",
        "next(chain.from_iterable(repeat(())))",
        "list(groupby(repeat(1)))",
        "deque(product(range(9), repeat=30), 0)",
        "a, *b = count()",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
        "t = ()\nfor _ in range(99): t = t, t\nrepr(t)",
        "pow(3, 1 << 10**6, (1 << 10**4) + 1)",
        "math.factorial(150000)",
    ] {
        let limits = Limits::default().within(Duration::from_millis(20));
        assert_eq!(failure(program, limits), "the time limit was reached", "{program}");
    }
}

#[test]
fn an_interrupt_ends_a_loop() {
    let limits = Limits::default();
    limits.interrupt();
    assert_eq!(failure("while True: pass", limits), "interrupted");
}

#[test]
fn huge_objects_are_refused_before_they_are_made() {
    for program in [
        "[0] * 10**12",
        "(0, 1) * 2**62",
        "'a' * 10**12",
        "list(range(10**18))",
        "set(range(10**12))",
        "product('ab', repeat=10**12)",
        "combinations_with_replacement('ab', 10**12)",
        "f'{1:{10**12}}'",
        "'%.999999999999d' % 1",
        "''.zfill(10**12)",
        "('a' * 10**6).replace('a', 'b' * 10**6)",
        "('a' * 10**6).join(['b'] * 10**6)",
        "tee([], 10**12)",
    ] {
        assert!(failure(program, Limits::default()).contains("one object may take"), "{program}");
    }
    assert!(failure("[0] * 10**9", Limits::default().with_memory(4 << 30)).starts_with("the memory limit"));
    for program in
        ["2 ** 10**12", "1 << 10**12", "3 ** 2**70", "math.factorial(10**12)", "math.comb(10**18, 10**17)"]
    {
        assert!(failure(program, Limits::default()).contains("more than 4194304 bits"), "{program}");
    }
}

#[test]
fn deep_recursion_works() {
    assert_eq!(answer("def f(n): return n and 1 + f(n - 1)\nanswer = f(10**5)"), "100000");
    let through_the_library = "
from functools import cache
@cache
def f(n): return n and max(map(lambda m: 1 + f(m), (m for m in [n - 1])))
answer = f(30000)";
    assert_eq!(answer(through_the_library), "30000");
}

#[test]
fn endless_recursion_is_an_error() {
    assert_eq!(answer("def f(): f()\nf()"), "RecursionError: calls are nested more than 1000000 deep");
}

#[test]
fn deep_data_is_dropped() {
    for link in [
        "x, 1",
        "[x]",
        "{0: x}",
        "deque([x])",
        "partial(max, x)",
        "(lambda y: lambda: y)(x)",
        "iter([x])",
        "lambda y=x: y",
        "cache(x)",
        "defaultdict(partial(max, x))",
    ] {
        assert_eq!(
            answer(&format!("{IMPORTS}x = max\nfor _ in range(50000): x = {link}\nx = answer = 0")),
            "0",
            "{link}"
        );
    }
    assert_eq!(answer("x = 'a'\nfor _ in range(50000): x = map(str, x)\nanswer = next(x)"), "'a'");
}

#[test]
fn deep_or_cyclic_data_is_not_walked_for_ever() {
    let deep = "a = b = ()\nfor _ in range(50000): a, b = (a,), (b,)\n";
    let cyclic = "a, b = [], []\na.append(a); b.append(b)\n";
    for (setup, action) in [
        (deep, "a == b"),
        (deep, "a < b"),
        (deep, "{a}"),
        (deep, "repr(a)"),
        (cyclic, "a == b"),
        (cyclic, "a in [b]"),
    ] {
        assert!(
            failure(&format!("{setup}{action}"), Limits::default()).starts_with("RecursionError"),
            "{action}"
        );
    }
}

#[test]
fn deep_source_is_refused() {
    let times = |piece: &str| piece.repeat(100_000);
    for program in [
        times("(") + "1" + &times(")"),
        times("-") + "1",
        times("1+") + "1",
        times("not ") + "1",
        times("lambda a, b: ") + "1",
        times("1 if 1 else ") + "1",
        "f".to_owned() + &times("()"),
        "f".to_owned() + &times(".a"),
        times("f'{") + "1" + &times("}'"),
        "[1".to_owned() + &times(" for a, b in c") + "]",
        "if 0: pass\n".to_owned() + &times("elif 0: pass\n"),
        times("@f\n") + "def g(): pass",
        (0..1000).map(|depth| " ".repeat(depth) + "if 1:\n").collect(),
    ] {
        assert_eq!(answer(&program), "the code is nested too deeply", "{}", &program[..30]);
    }
}

#[test]
fn long_source_that_people_bring_is_accepted() {
    assert_eq!(answer(&format!("answer = {}1", "1 + ".repeat(450))), "451");
    assert_eq!(answer(&format!("answer = {}7", "1 == 0 or ".repeat(1500))), "7");
    assert_eq!(answer(&format!("answer = len([{}])", "(1, -2), ".repeat(100_000))), "100000");
    assert_eq!(answer(&format!("answer = len({{{}}})", "1: 2 if 3 else 4, ".repeat(1000))), "1");
}
