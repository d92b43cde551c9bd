"""Rule files beside C++ searches of the same games."""

import json

from .measure import CASES, Bench, Run, compiled, expect, installed
from .report import memory, speedup, table, time

# Each game's arguments.
RACES = {
    "wythoff": "700 900 --value",
    "subtract_square": "1000000 --value",
    "unequal_split": "60000 --value",
    "long_chain": "50000000 --value",
    "half_the_piles": "5,6,7,8,9,10 --value",
    "chomp": "8 14 --value",
    "cram": "3 9",
    "flip_pairs": "32",
    "take_an_end": "10000",
    "strike_multiples": "30 --value",
    "circle_race": "2003 3 1700",
    "three_piles": "120 140 160 --value",
    "take_and_split": "30000 --value",
    "double_the_last": "2000 --value",
    "slide_coins": "12,17,21,25,28 --value",
    "strike_divisors": "36",
    "clobber_strip": "11",
    "growing_reach": "1600",
    "split_partition": "40",
    "own_digit": "25000000 --value",
    "minus_divisor": "450000 --value",
    "two_for_one": "1500 1500",
    "moore_three": "60 62 64 --value",
    "split_in_three": "3600 --value",
    "book_the_hall": "0 800 --set DAYS=800 --value",
    "score_the_rest": "12000",
    "deal_from_top": "0 --set N=2500000",
    "node_kayles": "36 --value",
    "close_the_boxes": "0 --set ROWS=2 --set COLS=4",
    "take_or_merge": "1,2,3,4,5,6,7,8,9,9",
    "row_or_column": "13,12,11,10,9,8,7,6,5,4,3,2,1 --value",
    "lower_a_digit": "7989898 --value",
    "peg_duel": "xxoxxxoxxoxxxxoxxoxxxoxxoxxxoxx --value",
    "k_in_a_row": "x___/_o__/____/____",
    "breakthrough": "ww_www______bbb_bb --set WIDTH=3",
    "one_way_streets": "0 --set N=1000000",
    "geography": "0 --set TOWNS=29",
    "domineering_cells": "5 6",
    "toads_and_frogs": "TTTTTT_____FFFFFF",
    "divide_down": "100000000000000000 --value",
    "shrink_the_pair": "12345678901 98765432109 --value",
    "prune_the_tree": "30 --value",
    "pop_a_group": "8 10 --value",
    "prime_steps": "350000 --value",
    "knight_home": "5000 5000 --value",
    "cat_and_mouse": "0 1777 mouse --set N=2200",
    "split_the_row": "0 1300",
    "pick_the_numbers": "24 260",
    "erase_a_run": "abbabaabbbabbaababbbaabbab --value",
    "tokens_on_a_dag": "45,43,40,38,30 --value",
    "no_echo": "3000000 0 --value",
    "cut_the_sheet": "990 1000 --value",
    "place_the_kings": "6 8 --value",
    "share_a_factor": "32 1",
    "unequal_hands": "6000 6000",
    "count_the_ones": "40000000 --value",
    "pour_across": "120 120 120 --value",
    "cut_the_word": "0 800 --value",
    "two_stacks": "0 0",
    "match_the_cards": "22 --value",
    "undo_an_inversion": "9 --value",
    "rewrite_the_word": "abbacbabcaabbcabacbaabcbab --value",
    "burn_the_trail": "4 7",
    "turn_the_dial": "1 --set M=3000017",
    "colour_the_map": "0",
    "grow_the_product": "1000000000000 --value",
    "cut_a_rope": "18 --value",
    "root_or_part": "20000000 --set LIMIT=20000000 --value",
    "near_diagonal": "600 700 --value",
    "paint_the_fence": "6000 --value",
    "walk_the_orchard": "0 0 --set N=3000",
    "turn_the_turtles": "8388607 --value",
    "two_piles_at_once": "9,11,13,15,17,19 --value",
    "drop_a_palindrome": "abbacbcaabcbbacabbcacbbabcaacbabbcabacca --value",
    "avoid_three": "o --set COLS=6 --value",
    "rising_letters": "0 1 0 --set N=700 --value",
    "shove_the_row": "_L_R_RL_L_R_LR_L_RR_L_RL",
    "trim_the_triple": "20011 30011 50021 --value",
    "eat_the_poset": "1260 --value",
    "shoot_the_grid": "0 40 0 40 --set N=40 --value",
    "queen_among_walls": "800 800 --value",
    "race_the_calendar": "1900 1 1 --set LAST=120000 --value",
    "swap_for_less": "2,5,9,12,13 3,7,8,11 1,4,6,10 --value",
    "claim_the_cells": "0 --set COLS=5",
    "cut_the_paper": "900 1000 --value",
    "sow_the_ring": "3,2,3,2,3,2,3,2",
    "append_a_digit": "0 0 --set ROUNDS=5000 --set M=10007",
    "keep_the_gcd": "0 0 --set N=2800 --value",
    "lower_the_powers": "80 --value",
    "spell_no_word": "0 --set N=6000 --value",
    "pick_the_letters": "0 3000 None 0 --set N=3000",
    "stay_under": "0 --set COPIES=9 --set LIMIT=170 --value",
    "chain_the_words": "0 --set N=26 --value",
    "add_a_difference": "7 16 24 --value",
    "peel_a_hook": "10 10 --value",
    "pass_once": "100 110 120 True --value",
    "give_or_keep": "0 --set N=30000000",
    "limp_to_the_corner": "2999 2999 --set SIZE=3000 --value",
    "flip_a_block": "0 --set ROWS=4 --set COLS=5 --value",
    "halve_the_range": "0 2000 --set N=2000",
    "shift_the_stairs": "2,3,4,3,4,3,3 --value",
    "divide_or_drop": "2000000",
    "fence_the_ring": "25000 --value",
    "climb_the_row": "0 --set N=5000000 --value",
    "take_a_multiple": "5000 6001 --value",
    "fox_and_hounds": "8",
    "pair_the_dancers": "0 --set N=23 --value",
    "strike_a_letter": "abracadabracandelab --value",
    "corner_the_king": "0,0 20,21 True --set SIZE=64",
    "mint_a_coin": "14 15 --value",
    "stay_in_the_circle": "-700 -300 True True --set RADIUS=1200 --value",
    "cut_the_wires": "21 --value",
    "turn_the_discs": "0 --set ROWS=4 --set COLS=6",
    "tip_the_die": "8000000 1",
    "grab_or_skip": "0 2500 3 3 --set N=2500",
    "take_a_listed_number": "15000000",
    "three_crosses": "36 --value",
    "poisoned_bar": "40,45,50,35 --value",
    "shoot_an_arrow": "0 --set ROWS=3 --set COLS=5",
    "bowl_for_points": "23",
    "take_a_substring": "6000000 --value",
    "remainder_piles": "200,300,250 --value",
    "halve_the_heaps": "250000 --value",
    "race_of_pawns": "6 5",
    "duel_of_wizards": "300 300 20 20",
    "follow_suit": "0 --set CARDS=15",
    "merge_the_stones": "1 --set N=30000",
    "take_a_power": "20000000 --value",
    "snort_on_a_ladder": "10",
    "shorten_the_bits": "1011011101111011010110111011 --value",
    "spend_the_purse": "0 800 800 --set STALLS=40",
    "pluck_the_leaves": "0 --set N=31 --value",
    "cut_the_ribbon": "30000 --value",
    "two_counters": "1 3 --set M=3001",
    "share_the_factors": "735134400,720720 --value",
    "slide_the_tiles": "0 --set ROWS=5 --set COLS=7 --value",
    "last_one_loses": "9,11,13,15,17,19",
    "camel_and_rook": "800 800 --value",
    "pick_from_the_ring": "0 0 --set N=7000",
    "never_the_same": "1200000 0 --value",
    "equal_stacks": "16000 --value",
    "trim_the_shelf": "0 7000 --set N=7000",
    "level_the_piles": "3,8,13,17,22,26,31,35,41,44 --value",
    "match_the_brackets": "'([]{}())[{}()[]]{()[]}(){}[()]({}[])[]()' --value",
    "lay_a_corner": "4 7 --value",
    "pair_the_cards": "21 --value",
    "burn_the_bridges": "12 --value",
    "topple_the_row": "BRRBRBBRBRRRBBRBRBBRRBRBBRRBRBRBBBRRBRBR",
    "shed_a_prime": "1000000 --value",
    "burst_the_balloons": "22",
    "echo_the_ending": "aaaa --set N=400000",
    "shrinking_grab": "1500 1500 --value",
    "snap_the_bar": "700 700 --value",
    "draft_the_players": "0 0 0 --set N=350",
    "spread_a_pile": "42 --value",
    "reverse_a_stretch": "dcbadcbadcba --value",
    "drop_three": "6 5",
    "make_no_triangle": "0 --value",
    "down_the_stairs": "0 --set N=2000000 --value",
    "round_the_torus": "700 700 --set SIZE=1500",
    "odds_and_evens": "5000 5000",
    "split_the_product": "97821761637600 --value",
    "eat_the_last_loses": "9,8,8,7,6,5,9,2",
    "skip_the_cubes": "3000000 --value",
    "mow_the_strip": "20000 --value",
    "two_from_an_end": "0 6000 --set N=6000",
    "bishop_and_step": "700 900 --value",
    "shave_the_tallest": "28,28,28,28,28,28 --value",
    "blow_the_candles": "24 --value",
    "sort_the_beads": "22 --value",
    "lay_the_planks": "5 6 --value",
    "digits_at_odds": "10000000 --value",
    "evict_the_neighbours": "44 --value",
    "trade_the_tokens": "150 150 150 --value",
    "climb_by_factors": "2 --set N=2000000 --value",
    "beat_the_clock": "16 --set TURNS=800",
    "eat_the_sweets": "6 --value",
    "turn_the_corners": "180 170 --value",
    "stop_at_the_total": "9 5 150 --value",
    "fell_the_stalks": "9 10",
    "peel_the_matrix": "0 90 0 90 --set N=90 --value",
    "never_turn_back": "0 -1 400 --set N=1000 --value",
    "no_take_twice": "85 --value",
    "match_or_raise": "0 4000 1 True --set N=4000",
    "build_a_staircase": "200000 --value",
    "light_the_lasers": "0 0 44 44 --value",
    "carry_the_coins": "16 4 --value",
    "grow_the_substring": "0 --set N=1500",
    "sum_the_fibonaccis": "110 --value",
    "close_the_gaps": "60 55 50 45",
    "keep_your_distance": "3 7",
    "put_or_take": "1234567 --set LIMIT=3000000",
    "raise_the_bid": "0 1500 1500 --value",
    "lay_the_dominoes": "21 --value",
    "join_the_sides": "4",
    "spell_sos": "15",
    "beat_or_pass": "13",
    "pull_a_block": "3000 0 0 --value",
    "erase_a_digit": "22 --value",
    "strip_the_factors": "720720 73513440 --value",
    "shrink_the_windows": "0 9000 --set N=9000 --value",
    "break_the_necklace": "30000",
    "cross_the_maze": "0 0 --set N=4000 --value",
    "merge_the_heaps": "44 --value",
    "tax_the_numbers": "37",
    "push_the_stones": "28 7 --value",
    "keep_it_even": "9000000 0 0",
    "cut_a_branch": "0 --set N=1000 --value",
    "draw_a_pair": "300 300 300",
    "chase_round_the_ring": "0 700 0 --set N=2000",
    "stack_the_towers": "16 4 --value",
    "walk_the_signs": "0 0 --set N=5000",
    "add_the_cards": "1,1,2,2,3,3,4,4,1,2 1,2,3,4,4,4,3,2,1,1",
    "keep_them_unequal": "80,95,110 --value",
    "take_a_coprime": "4999 --value",
    "leave_two_divisors": "735134400 --value",
    "take_in_proportion": "600 700 --value",
    "take_a_submask": "18 --value",
    "between_the_roots": "1000000 --value",
    "scatter_the_stones": "500 --value",
    "weigh_the_grid": "0",
    "make_the_change": "12 10 9 --value",
    "dodge_the_multiples": "24,25,26,27,28 0 --value",
    "climb_the_ladders": "0 0 --set N=5000 --value",
    "stack_the_discs": "5 7",
    "take_the_digit_product": "15000000 --value",
    "trim_the_strip": "0 1000 --set N=1000",
    "pair_the_socks": "22 --value",
    "guard_the_board": "9 --value",
    "share_the_sweets": "130 130 130",
    "knock_the_skittles": "30000 --value",
    "feed_the_monsters": "0 --set N=22",
    "raise_the_towers": "10 10 --value",
    "race_to_the_limit": "1 --set LIMIT=40000000",
    "spend_the_letters": "20 20 20 20 20 --value",
    "take_from_a_row": "4,5,6,7,8,9 --value",
    "pay_the_tolls": "0 3000 --set TOWNS=3000",
    "lay_the_bars": "5 6",
    "subtract_the_other": "5000 5000 --value",
    "draw_the_sticks": "24 --value",
    "double_or_quits": "6000 1",
    "carry_the_digits": "2999999 --value",
    "hop_the_frogs": "40 5 --value",
    "break_the_cake": "60 70 80 --value",
    "say_the_numbers": "26",
    "empty_the_jugs": "300 300 200",
    "fold_the_sums": "15",
    "skip_the_stones": "0 1 --set N=15000 --value",
    "turn_the_cards": "21 --value",
    "share_the_loot": "0 0 --set N=6000",
    "break_the_words": "0 --set N=700 --value",
    "tour_the_board": "6 6",
    "split_the_bits": "25000 --value",
    "play_the_tricks": "9",
    "lower_the_exponents": "7,7,6,6,5,5,4,4 --value",
    "tap_the_hands": "1 1 1 1 --set FINGERS=45",
    "take_the_edges": "12 --value",
    "dodge_the_cubes": "1 --set LIMIT=8000000",
    "push_the_coins": "6 14 --value",
    "eat_the_pizza": "0 5000 --set N=5000",
    "join_the_islands": "42 --value",
    "take_a_prime_power": "90000 --value",
    "jump_the_pegs": "4 7",
    "bid_for_the_token": "60 400 400",
    "swap_the_letters": "26 --value",
    "march_the_rooks": "600 700 --value",
    "colour_the_nodes": "17",
    "divide_the_three": "5000 4000 3000 --value",
    "score_the_segments": "0 1200 --set N=1200",
    "split_the_polygon": "35000 --value",
    "pick_the_fruit": "0 --set N=31 --value",
    "climb_the_stairs": "0 0 --set N=1500000 --value",
    "cross_out_the_lines": "10 10",
    "deal_the_piles": "30,31,32,33 --value",
    "trap_the_knight": "6 9",
    "take_a_factorial": "300,350,400",
    "shorten_the_number": "17 --value",
    "cut_the_chain": "0 1300 --set N=1300 --value",
    "fill_the_knapsack": "22 300",
    "multiply_and_mod": "2 --set M=3000017",
    "lay_the_squares": "5 7 --value",
    "take_from_both": "500 550 --value",
    "rob_the_shops": "26",
}
# For some, arguments with about ten times as many positions.
LARGER = {
    "wythoff": "2214 2846 --value",
    "subtract_square": "10000000 --value",
    "unequal_split": "600000 --value",
    "long_chain": "500000000 --value",
    "half_the_piles": "10,11,12,13,14,15 --value",
    "chomp": "10 15 --value",
    "cram": "4 8",
    "flip_pairs": "37",
    "take_an_end": "31623",
    "strike_multiples": "36 --value",
    "circle_race": "6337 3 1700",
}
COLUMNS = [
    "one thread",
    "all threads",
    "memory",
    "theirs",
    "their memory",
    "speed-up on one",
    "speed-up on all",
]


def solve(bench: Bench, game: str, arguments: str) -> list[object]:
    return [bench.grundy, "solve", CASES / f"race/{game}.py", *arguments.split(), "--json"]


def answer(run: Run) -> str:
    """What the C++ programs print."""
    said = json.loads(run.output)
    return str(next(said[key] for key in ("grundy", "score", "outcome") if key in said))


def beside(bench: Bench, ours: list[object], rival: list[object], wanted: str | None = None) -> list[object]:
    one, every, theirs = bench.race([*ours, "--threads", 1], ours, rival)
    for run in one, every:
        expect(answer(run), wanted or theirs.output.strip())
    costs = [time(one.seconds), time(every.seconds), memory(every), time(theirs.seconds), memory(theirs)]
    return [*costs, speedup(one, theirs), speedup(every, theirs)]


def beside_cpp(bench: Bench, title: str, folder: str, flags: str) -> bool:
    def measure(game: str, arguments: str) -> list[object]:
        rival = compiled(CASES / f"{folder}/{game}.cpp", flags)
        return beside(bench, solve(bench, game, arguments), [rival, *arguments.split()])

    games = {game: job for game, job in RACES.items() if (CASES / f"{folder}/{game}.cpp").exists()}
    return table(bench, f"{title} (g++ {flags})", COLUMNS, games, measure)


def race(bench: Bench) -> bool:
    """`solve` on rule files, beside what a strong contestant writes in C++"""
    return beside_cpp(bench, "Beside a contestant's C++", "race", "-O2")


def limit(bench: Bench) -> bool:
    """three of those games, beside C++ tuned for that game alone"""
    return beside_cpp(bench, "Beside tuned C++", "limit", "-O3 -march=native")


def igsolve(bench: Bench) -> bool:
    """Chomp on 12 by 12, beside the dedicated solver igsolve"""

    def measure(_: str, value: str) -> list[object]:
        rival = [installed("igsolve", "0.1.2"), "-m", "def", "chomp-sl", "-r", 12, "-c", 12]
        return beside(bench, solve(bench, "chomp", "12 12 --value"), rival, value)

    return table(bench, "Beside igsolve 0.1.2", COLUMNS, {"chomp 12 12": "41"}, measure)


def growth(bench: Bench) -> bool:
    """eleven of the race games with about ten times as many positions"""

    def measure(game: str, larger: str) -> list[object]:
        small, large = bench.race(*(solve(bench, game, job) for job in (RACES[game], larger)))
        few, many = (json.loads(run.output)["positions"] for run in (small, large))
        factors = many / few, large.seconds / small.seconds, large.megabytes / small.megabytes
        return [f"`{larger}`", time(large.seconds), memory(large), *(f"{factor:.1f}" for factor in factors)]

    columns = ["arguments", "time", "memory", "times the positions", "times the time", "times the memory"]
    return table(bench, "Growth", columns, LARGER, measure)
