//! Games large enough for sweeps, rays and helper threads, solved with those and without.

use grundy_core::{Answer, Limits, Outcome, Position, Side, Study, Value};
use grundy_rules::{Options, Rules, Source};

fn load(text: &str, without: &str, threads: usize) -> Rules {
    let options = Options { optimisations: without.parse().unwrap(), ..Options::default() };
    let source = Source::new("game.py", format!("from grundy import *\n{text}"));
    Rules::load(
        &source,
        &options,
        Limits::default().with_threads(threads).on_warning(|warning| panic!("{warning}")),
    )
    .unwrap()
}

/// Checks that `shown` is in the report of how it was compiled, and that every way gives the same answers
/// for the root and for the positions of random play from it. Returns the report of the run on three threads.
fn same_every_way(text: &str, root: &[i64], shown: &str) -> String {
    same_from(text, Value::from_arguments(root.iter().map(|&n| n.into()).collect()), shown)
}

fn same_from(text: &str, root: Value, shown: &str) -> String {
    let mut plain = load(
        text,
        "sweeps,descents,rays,dense-tables,normal-form,unroll,ranks,arrangement,subsequences,ordering,glances",
        1,
    );
    let mut line = vec![Position::from(root)];
    let mut random = fastrand::Rng::with_seed(0);
    while let Some(chosen) =
        random.choice(plain.moves(&line[line.len() - 1], Side::Left).unwrap()).filter(|_| line.len() < 60)
    {
        line.push(Position { parts: chosen.to.parts().to_vec() });
    }
    let answers = |rules: &mut Rules| -> Vec<(Outcome, Answer)> {
        line.iter().map(|at| (rules.outcome(at, Side::Left).unwrap(), rules.answer(at).unwrap())).collect()
    };
    let wanted = answers(&mut plain);
    let [_, shared] = [1, 3].map(|threads| {
        let mut fast = load(text, "", threads);
        assert_eq!(answers(&mut fast), wanted, "{threads} threads on\n{text}");
        let report = fast.compilation().to_string();
        assert!(report.contains(shown), "{report}");
        report
    });
    shared
}

/// Checks as [`same_every_way`] does, and that each of three threads had a share in the sweep for `values`.
/// That takes no luck, since a sweep does not begin until every thread has a row of its own.
fn same_when_shared(text: &str, root: &[i64], values: &str) {
    let report = same_every_way(text, root, "by a sweep");
    let table = report.lines().find(|line| line.starts_with(&format!("table: {values}")));
    assert!(table.is_some_and(|line| line.ends_with("by a sweep on 3 threads")), "{report}");
}

#[test]
fn sweeps_give_the_values_of_the_search() {
    let steps =
        "def moves(n):\n    for k in 1, 3, 4:\n        if k <= n: yield n - k\n    if n % 7 == 3: yield ";
    for last in [
        "n // 2",
        "Sum(n // 2, n // 3)",
        "WIN if n % 5 else DRAW",
        "Again(n // 2)",
        "Gain(n % 900, n - 2)",
        "Gain(n, Again(n - 1))",
    ] {
        same_every_way(&format!("{steps}{last}"), &[30_000], "by a sweep");
    }
    same_every_way(&format!("{steps}n - 2\ndef result(n): return WIN"), &[30_000], "by a sweep");
}

#[test]
fn a_sweep_of_many_moves_shares_its_row_and_widens_its_cells() {
    let squares =
        "def moves(n):\n    k = 1\n    while k * k <= n:\n        yield n - k * k\n        k += 1\n";
    same_when_shared(squares, &[20_000], "Grundy values");
    let divisors = "def moves(n):\n    return [n - d for d in range(1, 900) if n and n % d == 0]\n";
    same_when_shared(divisors, &[20_000], "Grundy values");
    let windows = "def moves(n):\n    for k in range(1, 300):\n        if k <= n and (k * k < 78400 or n % 2): yield n - k\n";
    same_every_way(windows, &[40_000], "16 bits, ");
}

#[test]
fn a_sweep_for_the_winner_shares_its_row() {
    let squares = "def moves(n):\n    for k in range(1, 170):\n        if k * k <= n: yield n - k * k\n";
    same_when_shared(squares, &[25_000], "outcomes in an array of 25001 cells of 8 bits");
    same_when_shared(&format!("{squares}    if n % 97 == 0: yield DRAW\n"), &[25_000], "outcomes");
}

#[test]
fn a_sweep_shares_a_bit_board_and_the_planes_of_a_box() {
    let coins = "def moves(m):\n    for i in range(14):\n        if m >> i & 1: yield from (m ^ 1 << i, m ^ 3 << i >> 1)\n";
    same_when_shared(coins, &[(1 << 14) - 1], "Grundy values");
    let digits = "def moves(n):\n    for unit in 1, 7, 49, 343, 2401, 16807:\n        for k in 1, 2, 3:\n            if n // unit % 7 >= k: yield n - k * unit\n";
    same_when_shared(digits, &[117_648], "Grundy values");
    let piles = "def moves(a, b, c):\n    for k in 1, 2:\n        if k <= a: yield a - k, b, c\n        if k <= b: yield a, b - k, c\n        if k <= c and a: yield a - 1, b, c - k\n";
    same_when_shared(piles, &[30, 30, 30], "Grundy values");
}

#[test]
fn a_sweep_reads_rays_of_positions_and_of_sums() {
    let planes = "def moves(a, b, c):\n    yield from ((x, y, c) for x in range(a + 1) for y in range(b + (x < a)))\n    yield from ((a, b, z) for z in range(c))\n";
    same_when_shared(planes, &[20, 22, 36], "Grundy values");
    let threes = "def moves(n):\n    return (Sum(a, b, n - a - b) for a in range(1, n // 3 + 1) for b in range(a, (n - a) // 2 + 1))\n";
    same_when_shared(threes, &[900], "Grundy values");
    same_every_way(&threes.replace("Sum(a,", "Sum(a // 9, 1,"), &[900], "by a sweep");
}

#[test]
fn a_sweep_reads_points_by_vectors() {
    let head = "N = 9000\ncards = [(i * i * 7 + i) % 203 * SCALE - 90 for i in range(N + 1)]\ndef moves(i):\n    total = i % 3\n    ";
    for (scale, turns, root) in [
        (
            9,
            "for j in range(i, min(i + 40, N)):\n        total += cards[j]\n        yield Gain(total, j + 1)",
            0,
        ),
        (
            9,
            "for j in range(i, max(i - 40, 0), -1):\n        total -= cards[j]\n        yield Gain(j - total, j - 1)",
            9000,
        ),
        (
            9,
            "for k in range(1, min(i, 33) + 1):\n        total += cards[k]\n        yield Gain(2 * total, i - k)",
            9000,
        ),
        (9, "for j in range(max(i - 21, 0), i): yield Gain(cards[i] - cards[j] + 30 * j, j)", 9000),
        (9, "for k in range(1, min(i, 50) + 1): yield Gain(300 * k + i % 7, i - k)", 9000),
    ] {
        same_every_way(
            &format!("SCALE = {scale}\n{head}{turns}\n"),
            &[root],
            "the moves are read by vectors",
        );
    }
    let too_large = "for j in range(i, min(i + 40, N)): yield Gain(cards[j] + 10**9 * (i % 2), j + 1)";
    same_every_way(&format!("SCALE = 900000\n{head}{too_large}\n"), &[0], "by a sweep");
}

#[test]
fn strings_of_any_length_are_swept() {
    let digits = "def moves(s):\n    for i, ch in enumerate(s):\n        if ch == '0': yield s[:i]\n        for d in range(int(ch)): yield s[:i] + str(d) + s[i + 1:]\n";
    same_from(digits, "98799".into(), "by a sweep");
}

#[test]
fn a_bit_board_of_several_words_is_compiled() {
    let coins = "def moves(m, n):\n    m = m or 1 << n | 2 ** (n // 2)\n    for i in range(2, m.bit_length()):\n        if m >> i & 1:\n            yield from ((m - (1 << i) + (1 << j), n) for j in (i - 1, i - 2) if not m & 1 << j)\n";
    same_every_way(coins, &[0, 140], "an integer past 64 bits");
}

#[test]
fn a_sweep_solves_both_sides_of_a_partizan_game() {
    let side = |name, takes, last| {
        format!(
            "def {name}(n):\n    for k in {takes}:\n        if k <= n: yield n - k\n    if n % 7 == 3: yield {last}\n"
        )
    };
    for last in ["n // 2", "DRAW", "Again(n - 2)", "Gain(n % 90, n - 2)", "Gain(n % 5, Again(n - 1))"] {
        same_every_way(
            &(side("left", "1, 4", last) + &side("right", "2, 3", "n - 1")),
            &[30_000],
            "by a sweep",
        );
    }
}

#[test]
fn a_loop_with_tests_is_cut_into_rays() {
    for turn in ["yield Sum(max(0, k - 1), max(0, n - k - 2))", "if 0 < k != n - k: yield Sum(k, n - k)"] {
        same_every_way(
            &format!("def moves(n):\n    for k in range(n):\n        {turn}\n"),
            &[1200],
            "is a ray",
        );
    }
}

#[test]
fn a_sweep_follows_each_field_in_its_own_direction() {
    let ends = "def moves(lo, hi):\n    if lo < hi:\n        yield Gain(lo * lo % 97, (lo + 1, hi))\n        yield Gain(hi % 89, (lo, hi - 1))\n";
    same_every_way(&format!("{ends}def score(lo, hi): return lo % 3"), &[0, 600], "by a sweep");
}

#[test]
fn a_sweep_passes_over_faults_that_play_never_meets() {
    let evens = "def moves(n):\n    assert n % 2 == 0\n    for k in 2, 6:\n        if k <= n: yield n - k\n";
    same_every_way(evens, &[30_000], "compiled");
}

#[test]
fn a_sweep_is_not_held_up_by_loops_that_play_never_meets() {
    // Where the tokens have crossed, the count ends never, or very late, or in a fault.
    for step in ["lo + 1", "(lo + 1) % 10**7", "lo + 1 + 0 // (10**7 - lo)"] {
        let steps = format!(
            "def steps(lo, hi):\n    count = 0\n    while lo != hi:\n        lo = {step}\n        count += 1\n    return count\n"
        );
        let tokens = "def moves(a, b):\n    if a: yield a - 1, b\n    for k in range(1, min(2, steps(a, b)) + 1): yield a, b - k\n";
        same_every_way(&(steps + tokens), &[250, 300], "by a sweep");
    }
}

#[test]
fn rays_give_the_values_of_their_moves() {
    let wythoff = "def moves(a, b):\n    for k in range(a): yield k, b\n    yield from ((a, k) for k in range(b))\n    for k in range(1, min(a, b) + 1): yield a - k, b - k\n";
    same_every_way(wythoff, &[70, 90], "line 5: the loop is a ray");
    same_every_way(
        "def moves(n):\n    return [Sum(a, n - k - a) for k in (0, 3) for a in range(1, (n - k + 1) // 2)]\n",
        &[1500],
        "is a ray",
    );
    let window = "def moves(n):\n    for k in range(2, min(n, 500), 3): yield n - k\n";
    same_every_way(window, &[4000], "is a ray");
    for most in ["15", "16", "17", "70", "14 + n % 5"] {
        let takes = format!(
            "def moves(n):\n    for k in range(5, min(n, {most} + 4) + 1): yield n - k\n    if n % 701 == 0: yield DRAW\n"
        );
        same_every_way(&takes, &[30_000], "by a sweep");
    }
    let cuts = "def moves(w, h):\n    for a in range(1, w - 1): yield Sum((a, h), (w - a - 1, h))\n    for b in range(2, h): yield Sum((w, b), (w, h - b))\n";
    same_every_way(cuts, &[70, 60], "is a ray");
}

#[test]
fn ranked_tuples_give_the_values_of_packed_ones() {
    let chomp = "def moves(rows):\n    for i, row in enumerate(rows):\n        for j in range(i == 0, row):\n            yield rows[:i] + ";
    for rest in ["tuple(min(r, j) for r in rows[i:])", "tuple(min(r, j) for r in rows[i:] if j)"] {
        same_every_way(&format!("{chomp}{rest}"), &[8; 7], "sorted and ranked");
    }
}

#[test]
fn a_game_fifty_million_moves_long_is_solved() {
    let mut rules = load("def moves(n):\n    if n: yield n - 1\n", "", 2);
    assert_eq!(rules.grundy(&Value::Int(50_000_001).into()), Ok(Some(1)));
}

#[test]
fn a_board_of_two_words_gives_the_same_values() {
    let rows = "def moves(a, b, c, d, e, f, g, h):
    row = [a, b, c, d, e, f, g, h]
    for i in range(8):
        if row[i] % 4:
            yield tuple(row[:i] + [row[i] - 1] + row[i + 1:])
            yield tuple(row[:i] + [row[i] // 4 * 4] + row[i + 1:])
    if a + b == 7:
        yield 0, 0, 0, 0, 0, 0, 0, 0
        yield 1020, 1020, 1020, 1020, 1020, 1020, 1020, 1020";
    same_every_way(rows, &[7, 3, 1019, 515, 3, 259, 3, 3], "in 80 bits");
}

#[test]
fn a_wider_shape_keeps_what_was_solved() {
    let takes = "def moves(n, tag):\n    return [(n - k, tag) for k in (1, 3, 4) if k <= n]";
    let mut rules = load(takes, "sweeps", 1);
    let wide = num_bigint::BigInt::from(1) << 70_u32;
    let tags = [Value::Int(0), Value::Int(9), wide.clone().into(), (wide << 99_u32).into(), Value::None];
    for (asked, tag) in (1..).zip(&tags) {
        for earlier in std::iter::once(tag).chain(&tags[..asked]) {
            assert_eq!(rules.grundy(&Value::tuple([Value::Int(1000), earlier.clone()]).into()), Ok(Some(2)));
            assert_eq!(rules.positions(), 1001 * asked as u64, "{}", rules.compilation());
        }
    }
}

#[test]
fn compiled_recursion_gives_the_values_of_the_search() {
    let gains = "(n, most):\n    total = 0\n    for k in range(1, min(n, 2 * most) + 1):\n        total += (n - k) * 37 % 1001\n        yield ";
    let plain = "Gain(total, (n - k, max(most, k)))";
    let again = "Gain(total, Again((n - k, k))) if k % 5 else (n - k, most)";
    for text in [
        format!("def moves{gains}{plain}"),
        format!("def moves{gains}{again}\ndef score(n, most): return most"),
        format!("def left{gains}{plain}\ndef right{gains}{again}"),
    ] {
        same_every_way(&text, &[150, 20], "by compiled recursion");
    }
    // Play reaches one key in five, which is too few for a sweep.
    let thirds = "def moves(n):\n    n //= 5\n    return [Sum(5 * a, b // 2 * 5, 5 * (n - a - b)) for a in range(1, n // 3 + 1) for b in range(a, (n - a) // 2 + 1)]";
    same_every_way(thirds, &[2000], "by compiled recursion");
    let lists = "def moves(n):\n    for k in range(5, n // 2, 5):\n        parts = [k, n - k - 5] + [5] * (k % 3)\n        parts.sort()\n        yield Sum(*parts)\n        parts.append(k // 10 * 5)\n        yield Sum(*parts)";
    same_every_way(lists, &[4500], "by compiled recursion");
}

#[test]
fn compiled_recursion_is_timed_against_the_search() {
    let jars = "(a, b):\n    for k in range(1, 5):\n        if k <= a: yield from ((a - k, b + put) for put in range(k))\n        if k <= b: yield a, b - k";
    for text in [format!("def moves{jars}"), format!("def moves{jars}\ndef result(a, b): return DRAW")] {
        let root = Value::from_arguments(vec![300.into(), 300.into()]).into();
        let [mut plain, mut timed] =
            ["sweeps,descents", "sweeps,trials,pruning"].map(|without| load(&text, without, 1));
        assert_eq!(timed.answer(&root), plain.answer(&root));
        let report = timed.compilation().to_string();
        assert!(report.contains("by compiled recursion"), "{report}");
    }
}

#[test]
fn sums_that_are_read_by_vectors_give_the_values_of_the_search() {
    // Two parts run in opposite directions, then both fall, and then both rise.
    for parts in ["a, b, n - a - b", "n - a, n - b, n - a - b", "n - a, b - a, b"] {
        let loops = "for a in range(1, n // 3 + 1) for b in range(a, (n - a) // 2 + 1)";
        let text = format!("def moves(n):\n    return [Sum({parts}) {loops}]");
        let [mut plain, mut swept] = ["sweeps,descents,rays", ""].map(|without| load(&text, without, 2));
        for root in (900..=1300).rev().map(|n| Value::Int(n).into()) {
            assert_eq!(swept.grundy(&root), plain.grundy(&root), "{text}");
        }
        let report = swept.compilation().to_string();
        assert!(report.contains("read by vectors"), "{report}");
    }
}

#[test]
fn a_sweep_knows_which_sets_fit_no_mask() {
    let text = "def moves(n):\n    takes = {n % 5 + 1, 2, 89}\n    return [n - k for k in takes if k <= n]";
    same_every_way(text, &[300_000], "300001 of them filled by a sweep");
}

#[test]
fn a_long_axis_is_swept_at_once_if_play_fills_it() {
    let lower = "def moves(s):\n    return [s[:i] + str(d) + s[i + 1:] for i in range(len(s)) for d in range(int(s[i]))] + [s[1:]][:len(s)]";
    same_from(lower, "998999".into(), "by a sweep");
    let pairs = "def moves(m):\n    return [m ^ 3 << i for i in range(22) if m >> i & 3 == 3]";
    assert!(!same_every_way(pairs, &[(1 << 23) - 1], "table").contains("by a sweep"));
}

#[test]
fn a_sweep_that_frees_its_cells_finds_them_again() {
    let steps = "def moves(n):\n    for k in 1, 3, 4:\n        if k <= n: yield n - k\n";
    let ends =
        "def moves(i, j):\n    if i < j: yield from [Gain(i % 7, (i + 1, j)), Gain(j % 5, (i, j - 1))]";
    // No sample shows the long move of the second.
    let rare = format!("{steps}    if n == 7_654_321: yield 5");
    for (text, roots) in [
        (steps, [vec![9_000_000], vec![1_000_002]]),
        (&rare, [vec![9_000_000], vec![8_000_001]]),
        (ends, [vec![0, 3000], vec![2000, 2900]]),
    ] {
        let [mut whole, mut freeing] = ["forgetting", ""].map(|without| load(text, without, 2));
        for root in roots {
            let root = Value::from_arguments(root.into_iter().map(Value::from).collect()).into();
            assert_eq!(freeing.answer(&root), whole.answer(&root), "{text}");
        }
        let report = freeing.compilation().to_string();
        assert!(report.contains("freed those behind it"), "{report}");
    }
}

#[test]
fn compiled_recursion_leaves_long_play_repeats_and_faults_to_the_search() {
    let gains = "def moves(n):\n    for k in range(1, min(n, 30) + 1):\n        yield Gain(k * n % 7, ";
    same_every_way(&format!("{gains}n - k)"), &[300_000], "by a sweep");
    for (last, fault) in
        [("n - k if n != 77 else 5000", "come back"), ("n - k + 0 // (n - 77)", "ZeroDivisionError")]
    {
        let mut rules = load(&format!("{gains}{last})"), "", 1);
        let error = rules.score(&Value::Int(5000).into(), Side::Left).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_cache_on_a_generator_of_moves_does_not_use_it_up() {
    let takes = "from functools import cache\n@cache\ndef moves(n):\n    yield from (n - k for k in (1, 3, 4) if k <= n)";
    for without in ["", "all"] {
        assert_eq!(load(takes, without, 1).grundy(&Value::Int(1000).into()), Ok(Some(2)));
    }
}

#[test]
fn a_sweep_has_the_interpreter_value_the_odd_position() {
    let steps = "def moves(n):\n    for k in 1, 3, 4:\n        if k <= n: yield MOVE\n    if n % 50_000 == 7: yield max(n % 2 - 1, n > 0) - 1\n";
    for chosen in ["n - k", "Gain(n % 9 - k, n - k)"] {
        let text = steps.replace("MOVE", chosen);
        let report = same_every_way(&text, &[200_000], "by a sweep");
        let swept = report
            .split(" of them filled by a sweep")
            .filter_map(|before| before.rsplit(' ').next()?.parse().ok());
        assert!(swept.max() > Some(190_000), "{report}");
    }
}

#[test]
fn a_sweep_takes_detours_where_small_fields_have_no_order() {
    let head = "def moves(n, a, b):\n    if a: yield MOVE(n, b, a - 1))\n    for k in 1, 2:\n        if k <= n: yield MOVE(n - k, (b + k) % 4, a))\n";
    for chosen in ["(", "Gain(n % 5 - a, "] {
        same_every_way(&head.replace("MOVE", chosen), &[20_000, 3, 3], "by a sweep with detours");
    }
}

#[test]
fn a_parameter_with_a_few_numbers_takes_only_their_cells() {
    let text = "def moves(n, last):\n    return [(n - k, k) for k in TAKES if k != last and k <= n]\n";
    let report = same_every_way(&format!("TAKES = 1, 6, 15, 40\n{text}"), &[20_000, 0], "by a sweep");
    assert!(report.contains("an array of 100005 cells"), "{report}");
    let late = text.replace("in TAKES", "in [k + (n == 5000) for k in (1, 6, 15, 40)]");
    same_every_way(&late, &[20_000, 0], "compiled to machine code");
}

#[test]
fn a_range_does_not_end_where_a_loop_left_its_variable() {
    let climb = "N = 30000
for last in range(0, N, 70):
    pass
def moves(n):
    return [n + k for k in set((1, 4, n % 3 + 1)) if n + k <= last]";
    same_every_way(climb, &[2], "..30000");
}

#[test]
fn a_sweep_of_sums_that_are_no_ray_can_leave_parts_open() {
    let text = "def moves(n):\n    for k in range(1, n // 2):\n        if k * k % 7 < 3: yield Sum(*[k] * (k % 3), n - k)\n    if n > 2: yield Sum(n - 1, n - 2)\n";
    let [plain, shared] = ["sweeps,descents", "descents,trials"].map(|without| {
        let mut rules = load(text, without, 3);
        let answers = [4000, 3999, 1234].map(|n| rules.answer(&Value::Int(n).into()).unwrap());
        (answers, rules.compilation().to_string())
    });
    assert_eq!(plain.0, shared.0);
    assert!(shared.1.contains("by a sweep on 3 threads"), "{}", shared.1);
}

#[test]
fn a_long_row_of_few_moves_is_shared_among_threads() {
    let steps =
        "def moves(n):\n    for k in 1, n % 7 + 1, n // 9 + 1, 3000:\n        if k <= n: yield n - k\n";
    let takes = "def moves(n, last):\n    return [Gain(k * k % 11, (n - k, k)) for k in range(1, min(n, 2 * last, 60) + 1)]\n";
    let sums = format!("{steps}    if n % 5 == 4: yield Sum(n - 1, n // 2)\n");
    for (text, root) in
        [(steps, Value::Int(60_000)), (&sums, Value::Int(60_000)), (takes, Value::tuple([900, 60]))]
    {
        let [plain, shared] = ["sweeps,descents", "descents,trials,pruning"].map(|without| {
            let (mut rules, root) = (load(text, without, 3), root.clone().into());
            let answers = (rules.outcome(&root, Side::Left).unwrap(), rules.answer(&root).unwrap());
            (answers, rules.compilation().to_string())
        });
        assert_eq!(plain.0, shared.0);
        assert!(shared.1.contains("by a sweep on 3 threads"), "{}", shared.1);
    }
}

#[test]
fn a_result_that_only_makes_play_misere_is_not_pruned() {
    let bites = "def moves(t):\n    for i, x in enumerate(t):\n        yield from (t[:i] + (x - k,) + t[i + 1:] for k in (1, 2) if k <= x)\n";
    let root = Value::tuple([6, 5, 7, 4, 6]);
    let report =
        same_from(&format!("{bites}def result(t): return WIN\n"), root, "outcomes in an array of 11760");
    assert!(!report.contains("pruned"), "{report}");
}

#[test]
fn a_sweep_keeps_to_the_half_of_a_box_that_play_does() {
    let ends = "def moves(lo, hi):\n    for k in range(1, min(3, hi - lo) + 1):\n        yield Gain(lo * k % 97, (lo + k, hi))\n        yield Gain(hi % 89, (lo, hi - k))\n";
    let taken =
        "def moves(a, b):\n    if a + b < N: yield from [Gain(a % 7, (a + 1, b)), Gain(b % 5, (a, b + 1))]\n";
    let sorted = "def moves(a, b):\n    return [sorted(to) for to in [(a - 1, b), (a, b - 1), (a, b - 3)] if min(to) >= 0]\n";
    same_every_way(ends, &[0, 600], "by a sweep of a triangle");
    same_every_way(&format!("N = 700\n{taken}"), &[0, 0], "by a sweep of a triangle");
    same_every_way(
        &sorted.replace("sorted(to)", "(min(to), max(to))"),
        &[600, 600],
        "by a sweep of a triangle",
    );

    let skips = "def moves(lo, hi, mine, yours):\n    if lo != hi:\n        yield Gain(lo % 7, (lo + 1, hi, yours, mine))\n        yield Gain(hi % 5, (lo, hi - 1, yours, mine))\n        if mine: yield lo, hi, yours, mine - 1\n";
    same_every_way(skips, &[0, 400, 2, 2], "by a sweep of a triangle with detours");

    // Past the diagonal these rules have no end, and the second leaves its keys only in the last corner.
    let exact = "def moves(lo, hi):\n    if lo != hi: yield from [Gain(lo % 7, (lo + 1, hi)), Gain(hi % 5, (lo, hi - 1))]\n";
    same_every_way(exact, &[0, 1500], "by a sweep of a triangle");
    let mut closed = load(&exact.replace("!=", "<="), "", 1);
    closed.answer(&Value::tuple([0, 1500]).into()).unwrap();
    assert!(closed.positions() < 1500 * 1500 * 6 / 10, "{}", closed.compilation());

    // No sample shows the move that crosses the diagonal.
    let crosses = format!(
        "{ends}    if (lo, hi) == (300, 301): yield 590, 5\n    if hi < lo < 600 and hi: yield lo + 1, hi - 1\n"
    );
    assert!(!same_every_way(&crosses, &[0, 600], "by a sweep").contains("triangle"));

    let [mut whole, mut halved] =
        ["regions", ""].map(|without| load(&crosses.replace("300", "-1"), without, 2));
    for root in [[0, 600], [599, 600], [500, 300]].map(|root| Position::from(Value::tuple(root))) {
        assert_eq!(halved.answer(&root), whole.answer(&root));
    }
}

#[test]
fn a_long_line_of_play_that_leaves_its_keys_at_the_far_end_is_not_searched() {
    for (goes_on, step, first) in
        [("n > 0", "-", 3_000_000), ("n < 3000000", "+", 0), ("n < 0", "+", -3_000_000)]
    {
        let text =
            format!("def moves(n):\n    if {goes_on}: yield from [n {step} 1, n {step} 3, n {step} 4]\n");
        let root = Position::from(Value::Int(first));
        let mut swept = load(&text, "", 1);
        assert_eq!(swept.answer(&root), load(&text, "sweeps", 1).answer(&root));
        let report = swept.compilation().to_string();
        assert!(report.contains("by a sweep") && swept.positions() < 3_100_000, "{report}");
        assert!(swept.limits().progress() < 3_100_000, "{}", swept.limits().progress());
    }
}

#[test]
fn a_best_move_among_very_many_is_found_by_its_key() {
    let split = "def moves(n):\n    return [Sum(i, n - k - i) for k in (1, 3) for i in range(n - k + 1)]";
    let takes = "def moves(n):\n    return [Gain(k * n % 13, Again(n - k) if k % 5 == 0 else n - k) for k in range(1, n + 1)]";
    for text in [split, takes] {
        let (mut rules, root) = (load(text, "", 1), Value::Int(5001));
        let answer = rules.answer(&root.clone().into()).unwrap();
        let found = rules.proving_move(&root, Side::Left).unwrap().expect("it has very many");
        assert!(rules.moves(&root.into(), Side::Left).unwrap().contains(&found));
        match answer.score {
            Some(score) => assert_eq!(rules.score_after(&found, Side::Left), Ok(score)),
            None => assert_eq!(rules.outcome_after(&found, Side::Left), Ok(Outcome::Win)),
        }
        assert_eq!(rules.proving_move(&Value::Int(100), Side::Left), Ok(None));
    }
}

#[test]
fn what_was_solved_is_carried_over_though_time_is_up() {
    let mut rules = load("def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]", "", 1);
    let [near, far] = [1000, 1 << 40].map(|n| Position::from(Value::Int(n)));
    let outcome = rules.outcome(&near, Side::Left).unwrap();
    rules.set_limits(Limits::default().within(std::time::Duration::ZERO));
    assert!(rules.outcome(&far, Side::Left).is_err());
    assert!(rules.compilation().to_string().contains("in 4"), "{}", rules.compilation());
    assert_eq!(rules.known_outcome(&near, Side::Left), Ok(Some(outcome)));
}

#[test]
fn a_parameter_that_follows_from_the_others_takes_no_digit() {
    let counts = "def moves(stock, room):\n    for i, left in enumerate(stock):\n        if left and i < room: yield stock[:i] + (left - 1,) + stock[i + 1:], room - i - 1\n";
    let root = Value::tuple([Value::tuple([4; 7]), Value::Int(90)]);
    same_from(counts, root.clone(), "of which one follows from the others, in 17 bits");
    let picks = "def moves(total, unused):\n    return [(total + x * x, unused - {x}) for x in unused if total < 700]\n";
    same_from(picks, Value::tuple([Value::Int(0), Value::set(0..15)]), "follows from the others");

    // No sample shows the move that breaks the formula.
    let breaks = format!("{counts}    if stock == (0, 1, 2, 3, 4, 0, 1): yield (0,) * 6 + (1,), 8\n");
    assert!(!same_from(&breaks, root, "compiled").contains("follows"));
}

#[test]
fn keys_that_a_clock_leads_give_the_same_values() {
    let ring = "def moves(at, turns):\n    if turns: yield from [Gain(at % 7, ((at + k) % 601, turns - 1)) for k in (1, -1, 300)]\n";
    same_every_way(ring, &[0, 500], "by a sweep");
}

#[test]
fn a_board_with_many_gaps_has_bits_for_its_cells_alone() {
    let eat = "def moves(cells):\n    for r, c in cells:\n        yield cells - {(r, c)}\n        if (r + 1, c) in cells: yield cells - {(r, c), (r + 1, c)}\n";
    let triangle = Value::set((0..5).flat_map(|r| (0..=r).map(move |c| Value::tuple([r, c]))));
    same_from(eat, triangle, "as masks over 15 members, in 15 bits");
}

#[test]
fn a_sparse_array_keeps_what_compiled_recursion_stored() {
    let band = "def moves(a, b):\n    return [Gain(a * k % 50, (a - 40 * j, b - k)) for j, k in [(1, 0), (0, 100), (0, 97), (0, 1)] if a >= 40 * j and b >= k]\n";
    let [mut plain, mut fast] =
        ["descents,sweeps,dense-tables", "sweeps,trials,pruning"].map(|without| load(band, without, 1));
    let roots = [[4000, 8000], [400, 7000], [9000, 9000]].map(|root| Position::from(Value::tuple(root)));
    assert_eq!(fast.answer(&roots[0]), plain.answer(&roots[0]));
    let report = fast.compilation().to_string();
    assert!(report.contains("by compiled recursion"), "{report}");
    // The table is carried over to wider keys.
    fast.expect(&roots);
    assert_eq!(fast.known_score(&roots[1], Side::Left), plain.known_score(&roots[1], Side::Left));
    assert_eq!(fast.positions(), plain.positions());
}

#[test]
fn a_search_for_the_winner_turns_to_values_once_it_has_seen_a_sum() {
    let text = "def moves(n):\n    if n: yield from [n - 1, Sum(n // 2, n // 3)]\n";
    let mut rules = load(text, "sweeps", 1);
    let outcome = rules.outcome(&Value::Int(300_000).into(), Side::Left).unwrap();
    // Only the Grundy values were found, and that without a walk to the end of play for the winner.
    assert!(rules.limits().progress() < 320_000, "{}", rules.limits().progress());
    assert_eq!(load(text, "all", 1).answer(&Value::Int(300_000).into()).unwrap().outcome, outcome);
}

#[test]
fn a_search_for_the_winner_stops_listing_moves_at_one_that_wins() {
    let mut random = fastrand::Rng::with_seed(1);
    for (unit, rare, hooks) in [
        ("10**6", "n - UNIT", "moves = step"),
        ("10**6", "Again(n - UNIT)", "moves = step"),
        ("10**9", "DRAW if k % 2 else WIN", "moves = step"),
        ("10**6", "n - UNIT", "left = step\ndef right(n): return (m for m in step(n) if m % 7 != 3)"),
    ] {
        let (every, size) = (random.u32(40..200), random.i64(200_000..300_000));
        let text = format!(
            "from math import isqrt\nUNIT = {unit}\ndef step(n):\n    for k in range(isqrt(n // UNIT), 0, -1):\n        \
             if (n + k) % {every} == 1: yield {rare}\n        else: yield n - k * k * UNIT\n{hooks}\n\
             def start(size): return size * UNIT"
        );
        let [mut plain, mut fast] = ["glances,pruning", "pruning"].map(|without| load(&text, without, 1));
        for size in [size].into_iter().chain((0..200).map(|_| random.i64(0..size))) {
            let root = plain.start(&Value::Int(size)).unwrap();
            assert_eq!(
                fast.outcome(&root, Side::Left),
                plain.outcome(&root, Side::Left),
                "{size} in\n{text}"
            );
        }
        let report = fast.compilation().to_string();
        assert!(report.contains("won by one of their first moves"), "{report}\n{text}");
    }
}

#[test]
fn a_sweep_goes_around_the_holes_of_a_bit_board() {
    let coins = "def moves(m):\n    for i in range(19):\n        for run in 1, 3, 9:\n            if m >> i & run == run: yield m ^ run << i\n";
    let holed = (1 << 19) - 1 - (1 << 7) - (1 << 12);
    same_every_way(coins, &[holed], "around the bits that never change");

    // No sample shows the move that fills a hole.
    let fills = format!(
        "{coins}    if m == 1 << 13 | 5: yield 1 << 12 | 1 << 7 | 1\n    if m & 1 << 13 and m < 9000: yield m - 4096\n"
    );
    same_every_way(&fills, &[holed], "by a sweep");
}

#[test]
fn a_sweep_leaps_over_the_keys_that_wait_for_one_outside_the_box() {
    let trade = "def moves(a, b):\n    for da, db in (0, -1), (0, -2), (-1, 2), (-1, 4), (-1, -1):\n        if a + da >= 0 and b + db >= 0: yield a + da, b + db\n";
    same_every_way(trade, &[300, 200], "by a sweep");
}

#[test]
fn a_parameter_with_a_few_names_is_a_digit_of_the_key() {
    let week = "DAYS = 'mon tue wed thu fri sat sun'.split()\ndef moves(n, day):\n    i = DAYS.index(day)\n    return [(n - k, DAYS[(i + 1) % 7]) for k in (1, i + 2) if k <= n]\n";
    same_from(week, Value::tuple([Value::from(20_000), Value::from("mon")]), "in an array");
}

#[test]
fn a_very_long_line_of_play_is_swept_though_it_takes_few_of_the_keys() {
    let months =
        "def moves(n, month):\n    return [(n - k, (month + k) % 12) for k in (1, 2, 30) if k <= n]\n";
    same_every_way(months, &[300_000, 0], "by a sweep");
}

#[test]
fn a_range_ends_at_a_bound_that_the_rules_name() {
    let stones = "STONES = {n for n in range(3000) if n % 7 != 2}\ndef moves(n):\n    return [n + k for k in (1, 2, 3) if n + k in STONES]\n";
    same_every_way(stones, &[0], "keys: 0..2999,");
}
