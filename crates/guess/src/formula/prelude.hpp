// What formulas printed as C++ may call. A formula takes the definitions that it names.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

using Int = __int128;

using List = std::vector<Int>;

using Rows = std::vector<List>;

struct Tree : std::vector<Tree> {};

enum Outcome { LOSE = -1, DRAW, WIN };

template <class Items> List list_of(const Items& a) { return List(a.begin(), a.end()); }

template <class Items> Rows rows_of(const Items& a) {
    Rows rows;
    for (auto& row : a) rows.push_back(list_of(row));
    return rows;
}

List letters_of(const std::string& utf8) {
    List letters;
    for (unsigned char byte : utf8) {
        if (byte >> 6 == 2 && !letters.empty()) letters.back() = letters.back() << 6 | (byte & 63);
        else letters.push_back(byte & (byte < 0x80 ? 127 : byte < 0xe0 ? 31 : byte < 0xf0 ? 15 : 7));
    }
    return letters;
}

Rows lines_of(const std::vector<std::string>& a) {
    Rows rows;
    for (auto& line : a) rows.push_back(letters_of(line));
    return rows;
}

template <class Items> Int length(const Items& a) { return a.size(); }

template <class Items, class F> List each(const Items& a, F f) {
    List found;
    for (auto& x : a) found.push_back(f(x));
    return found;
}

template <class Items, class F> Items only(const Items& a, F holds) {
    Items found;
    for (auto& x : a) if (holds(x)) found.push_back(x);
    return found;
}

Int floor_mod(Int a, Int b) { return (a % b + b) % b; }

Int floor_div(Int a, Int b) { return a / b - (a % b < 0); }

Int apart(Int a, Int b) { return a < b ? b - a : a - b; }

Int common_divisor(Int a, Int b) { return b ? common_divisor(b, a % b) : a < 0 ? -a : a; }

Int square(Int n) { return n * n; }

Int isqrt(Int n) {
    Int root = std::sqrt((long double)n);
    while (root * root > n) root--;
    while ((root + 1) * (root + 1) <= n) root++;
    return root;
}

Int power_of_two(Int n) { return Int(1) << n; }

Int bit_length(Int n) { return n ? 1 + bit_length(n / 2) : 0; }

Int bit_count(Int n) { return n ? n % 2 + bit_count(n / 2) : 0; }

Int low_bit(Int n) { return n & -n; }

Int high_bit(Int n) { return Int(1) << bit_length(n) >> 1; }

Int trailing_zeros(Int n) { return bit_length(n & -n) - 1; }

Int odd_part(Int n) { return n / (n & -n); }

Int triangle(Int n) { return n * (n + 1) / 2; }

Int xor_below(Int n) { return n % 4 == 0 ? 0 : n % 4 == 1 ? n - 1 : n % 4 == 2 ? 1 : n; }

Int golden(Int n) { return (n + isqrt(5 * n * n)) / 2; }

Int least_zeckendorf_term(Int n) {
    Int term = 1, following = 2;
    while (following <= n) following += term, term = following - term;
    return term >= n ? n : least_zeckendorf_term(n - term);
}

Int digit_count(Int n) { return n < 10 ? 1 : 1 + digit_count(n / 10); }

Int digit_sum(Int n) { return n ? n % 10 + digit_sum(n / 10) : 0; }

Int decimal_zeros(Int n) { return n == 0 ? 1 : n % 10 ? 0 : 1 + decimal_zeros(n / 10); }

List digits(Int n, Int base = 10) {
    List found = n < base ? List{} : digits(n / base, base);
    found.push_back(n % base);
    return found;
}

List bits(Int n) { return digits(n, 2); }

List prime_factors(long long n) {
    List factors;
    for (long long p = 2; p <= n / p; p++)
        for (; n % p == 0; n /= p) factors.push_back(p);
    if (n > 1) factors.push_back(n);
    return factors;
}

Int least_prime(Int n) { return n < 2 ? n : prime_factors(n)[0]; }

Int nim_product(Int a, Int b, int width = 64) {
    if (a < 2 || b < 2) return a * b;
    int half = width / 2;
    Int a1 = a >> half, a0 = a ^ a1 << half, b1 = b >> half, b0 = b ^ b1 << half;
    Int low = nim_product(a0, b0, half);
    if (!a1 && !b1) return low;
    Int high = nim_product(a0 ^ a1, b0 ^ b1, half) ^ low;
    return high << half ^ low ^ nim_product(nim_product(a1, b1, half), Int(1) << (half - 1), half);
}

Int sum_of(const List& a) {
    Int total = 0;
    for (Int x : a) total += x;
    return total;
}

Int xor_of(const List& a) {
    Int total = 0;
    for (Int x : a) total ^= x;
    return total;
}

Int or_of(const List& a) {
    Int total = 0;
    for (Int x : a) total |= x;
    return total;
}

Int gcd_of(const List& a) {
    Int divisor = 0;
    for (Int x : a) divisor = common_divisor(divisor, x);
    return divisor;
}

Int max_of(const List& a) { return *std::max_element(a.begin(), a.end()); }

Int min_of(const List& a) { return *std::min_element(a.begin(), a.end()); }

Int max_or_zero(const List& a) { return a.empty() ? 0 : max_of(a); }

Int item_at(const List& a, Int i) { return a[i < 0 ? i + a.size() : i]; }

Int count_of(const List& a, Int x) { return std::count(a.begin(), a.end(), x); }

Int index_of(const List& a, Int x) { return std::find(a.begin(), a.end(), x) - a.begin(); }

bool has(const List& a, Int x) { return count_of(a, x) > 0; }

bool any_true(const List& flags) { return count_of(flags, 0) < length(flags); }

bool all_true(const List& flags) { return count_of(flags, 0) == 0; }

Int leading(const List& flags) { return index_of(flags, 0); }

List sorted(List a) {
    std::sort(a.begin(), a.end());
    return a;
}

List reversed(const List& a) { return List(a.rbegin(), a.rend()); }

List descending(const List& a) { return reversed(sorted(a)); }

List distinct(List a) {
    a = sorted(a);
    return List(a.begin(), std::unique(a.begin(), a.end()));
}

Int mex(const List& a, Int least = 0) {
    for (Int x : sorted(a)) least += x == least;
    return least;
}

Int positive_mex(const List& a) { return mex(a, 1); }

bool is_palindrome(const List& a) { return a == reversed(a); }

List take(const List& a, Int n) { return List(a.begin(), a.begin() + std::min(n, length(a))); }

List drop(const List& a, Int n) { return List(a.begin() + std::min(n, length(a)), a.end()); }

List all_but_last(const List& a) { return List(a.begin(), a.end() - !a.empty()); }

List even_places(const List& a) {
    List found;
    for (Int i = 0; i < length(a); i += 2) found.push_back(a[i]);
    return found;
}

List odd_places(const List& a) { return even_places(drop(a, 1)); }

List even_places_from_end(const List& a) { return even_places(reversed(a)); }

Int alternating_sum(const List& a) { return sum_of(even_places(a)) - sum_of(odd_places(a)); }

Int first_picks(const List& a) { return sum_of(even_places(descending(a))); }

Int inversions(const List& a) {
    Int total = 0;
    for (Int j = 0; j < length(a); j++)
        for (Int i = 0; i < j; i++) total += a[i] > a[j];
    return total;
}

List gaps_from(const List& a, Int before) {
    List found;
    for (Int x : a) found.push_back(x - before), before = x;
    return found;
}

List gaps(const List& a) { return drop(gaps_from(a, 0), 1); }

List distances(const List& a) {
    List found;
    for (Int i = 0; i < length(a); i++)
        for (Int j = i + 1; j < length(a); j++) found.push_back(apart(a[i], a[j]));
    return found;
}

List prefix_sums(List a) {
    for (Int i = 1; i < length(a); i++) a[i] += a[i - 1];
    return a;
}

List run_lengths(const List& a) {
    List found;
    for (Int i = 0; i < length(a); i++) {
        if (i == 0 || a[i] != a[i - 1]) found.push_back(0);
        found.back()++;
    }
    return found;
}

List multiplicities(const List& a) { return run_lengths(sorted(a)); }

Int divisor_count(Int n) {
    Int total = 1;
    for (Int power : run_lengths(prime_factors(n))) total *= power + 1;
    return total;
}

List bit_columns(const List& a) {
    List found(bit_length(or_of(a)));
    for (Int x : a)
        for (int bit = 0; x >> bit; bit++) found[bit] += x >> bit & 1;
    return found;
}

List places(const List& flags) {
    List found;
    for (Int i = 0; i < length(flags); i++) if (flags[i]) found.push_back(i);
    return found;
}

List streaks(const List& flags) {
    List found;
    for (Int i = 0; i < length(flags); i++) {
        if (flags[i] && (i == 0 || !flags[i - 1])) found.push_back(0);
        if (flags[i]) found.back()++;
    }
    return found;
}

List numerals(const List& text) { return each(text, [](Int letter) { return letter - '0'; }); }

Rows enumerated(const List& a) {
    Rows found;
    for (Int x : a) found.push_back({length(found), x});
    return found;
}

Rows zipped(const List& a, const List& b) {
    Rows found;
    for (Int i = 0; i < length(a) && i < length(b); i++) found.push_back({a[i], b[i]});
    return found;
}

Rows neighbours(const List& a) { return zipped(a, drop(a, 1)); }

List cells(const Rows& rows) {
    List found;
    for (auto& row : rows) found.insert(found.end(), row.begin(), row.end());
    return found;
}

Rows lines(const Rows& rows, int slope) {
    std::map<Int, List> by_line;
    for (Int i = 0; i < length(rows); i++)
        for (Int j = 0; j < length(rows[i]); j++) by_line[j + slope * i].push_back(rows[i][j]);
    Rows found;
    for (auto& line : by_line) found.push_back(line.second);
    return found;
}

Rows columns(const Rows& rows) { return lines(rows, 0); }

Rows diagonals(const Rows& rows) { return lines(rows, -1); }

Rows antidiagonals(const Rows& rows) { return lines(rows, 1); }

Rows parent_edges(const List& parents, Int first) {
    Rows edges;
    for (Int parent : parents) edges.push_back({parent, first++});
    return edges;
}

Tree tree_below(std::map<Int, List>& near, Int vertex, Int parent) {
    Tree tree;
    for (Int child : near[vertex]) if (child != parent) tree.push_back(tree_below(near, child, vertex));
    return tree;
}

Tree rooted(const Rows& edges, Int root) {
    std::map<Int, List> near;
    for (auto& edge : edges) near[edge[0]].push_back(edge[1]), near[edge[1]].push_back(edge[0]);
    return tree_below(near, root, root);
}
