// The engine's messages in Chinese. It speaks English, so each is known by its wording.
import { fill } from "../../crates/report/src/document/play.js";

const SHELL_QUOTES = "字符串要套两层引号：";

/** `{0}` stands for the user's own text, which is kept, and `<0>` for another message. The first that fits is used. */
export const MESSAGES = [
  // The page and its commands.
  ["calls are nested too deeply for a browser", "函数调用嵌套过深，浏览器无法承受"],
  ["a quotation mark is not closed in the <0>", "{0}中有引号没有闭合"],
  ["input", "输入"],
  ["ranges", "范围"],
  ["there are no inputs to go through", "没有可以遍历的输入"],
  ["give ranges such as {0}, or define cases(size)", "请给出范围，例如 {0}，或者定义 cases(size)"],
  ["cases({0}) yields nothing", "cases({0}) 没有给出任何输入"],
  ["try a larger size, and see that `cases` yields its inputs", "请加大规模，并确认 `cases` 用 yield 给出了输入"],
  ["none of the inputs in the ranges is valid", "范围内没有合法的输入"],
  ["widen the ranges, or loosen `valid` or --where", "请扩大范围，或放宽 `valid`"],
  ["{0} has no claim to check", "{0} 没有可供检验的 claim"],
  ["add `def claim({0}):`, which returns whether the first player wins", "请添加 `def claim({0}):`，返回先手是否必胜"],
  ["no small input is valid, so their type is unknown", "没有合法的小输入，无法得知输入的类型"],
  ["define `cases(size)` to yield some inputs, small ones first", "请定义 `cases(size)`，从小到大给出一些输入"],
  ["the file defines no `moves` function", "规则中没有定义 `moves` 函数"],
  [
    "write `def moves(n):` to yield each position that one move leads to, or define `left` and `right`",
    "请写 `def moves(n):`，用 yield 给出一步能到达的每个局面；或者定义 `left` 和 `right`",
  ],
  ["the file defines `{0}` but not `{1}`", "规则中定义了 `{0}`，却没有定义 `{1}`"],
  [
    "define `{0}` too, or name this function `moves` if both players have the same moves",
    "请再定义 `{0}`；如果双方走法相同，就把这个函数命名为 `moves`",
  ],

  // Limits.
  ["play may have no end; the search goes on", "对局可能永不结束，搜索仍在继续"],
  ["it has reached {0}, which is <1>", "已搜索到 {0}，它{1}"],
  ["far beyond every number in the input and the rules", "远大于输入和规则中的所有数"],
  ["far longer than the first position", "远长于初始局面"],
  ["play has gone on for over 100 million moves", "对局已超过 1 亿步"],
  ["a score reached the limit of 2^62", "得分达到了上限 2^62"],
  ["{0} gives more than {1} moves; check that its loops end", "{0} 给出的走法超过 {1} 个，请检查循环是否会结束"],
  ["one object may take at most {0} GB", "单个对象最多占用 {0} GB"],

  // Inputs.
  ["the game takes {0} argument{1} ({2}), but {3} {4} given", "游戏需要 {0} 个参数（{2}），却给了 {3} 个"],
  [
    "write one value for each, with no spaces inside it: 7, or 3,1,4 for a tuple",
    "每个参数写一个值，值的内部不要有空格，例如 7；元组写作 3,1,4",
  ],
  ["the game has no parameter {0}", "游戏没有参数 {0}"],
  ["its input is ({0}); --set NAME=VALUE replaces a constant", "它的输入是（{0}）"],
  ["{0} is given twice", "{0} 给了两次"],
  ["leave one of them out", "请去掉其中一个"],
  ["the nesting is too deep", "嵌套过深"],
  ["a value may be nested {0} deep; write a deeper tree as its edges", "最多嵌套 {0} 层；更深的树请用边来表示"],
  ["a bracket is never closed", "括号没有闭合"],
  ["a comma is missing, or a bracket is astray,", "缺少逗号，或括号放错了位置"],
  ["commas and spaces are mixed", "逗号和空格混用"],
  ["use one of them, and brackets for inner tuples", "请只用其中一种，内层元组加括号"],
  ["a number has separators", "数字中有分隔符"],
  [
    "leave them out, as in 1000000 or 10**6; put strings of digits in quotes",
    "请写作 1000000 或 10**6；数字串要加引号",
  ],
  ["the value is too large", "这个值太大"],
  ["operators may build up to 20,000,000 items; a file holds more", "用运算符最多能构造 20,000,000 个元素"],
  ["the operator does not fit its operands", "运算符不适用于这些值"],
  ["a set is made from a tuple or a set", "集合只能由元组或集合构成"],
  ["a function is called", "不能调用函数"],
  ["write the value out", "请直接写出这个值"],
  ["a sum or a range stands for a value", "这里需要一个值，而不是算式或范围"],
  ["write the number out", "请直接写出这个数"],
  ["`^` is not a power in Python", "`^` 在 Python 中不是乘方"],
  ["write 10**9 or 1e9", "请写作 10**9 或 1e9"],
  ["write {1, 2, 3}", "请写作 {1, 2, 3}"],
  ["semicolons part the numbers", "数字之间用了分号"],
  ["use commas or spaces; quote a string: {0}", `请用逗号或空格；${SHELL_QUOTES}{0}`],
  ["a range stands for a value", "这里需要一个值，而不是范围"],
  ["`grundy table` takes ranges; quote a string: {0}", `范围请在“打表”中使用；${SHELL_QUOTES}{0}`],
  ["a value is missing", "缺少一个值"],
  ["a quote is never closed", "引号没有闭合"],
  ["end the string with the same quote", "请用同样的引号结束字符串"],
  ["an escape is unknown", "无法识别的转义"],
  ["write a backslash twice", "反斜杠要写两次"],
  ["the number is too large", "数太大"],
  ["an integer may have up to 2**20 bits", "整数最多有 2**20 个二进制位"],
  ["the number is not whole", "不是整数"],
  ["inputs hold integers; <0>", "输入中的数必须是整数；{0}"],
  ["for a string, put quotes inside the shell's: {0}", `${SHELL_QUOTES}{0}`],

  // Ranges.
  [
    "the ranges hold {0} inputs or more, and the limit is 1e10; none was tried",
    "范围内至少有 {0} 个输入，超过了上限 1e10",
  ],
  ["narrow them, or take a step as in 0..10**18:10**15; {0}", "请缩小范围，或加上步长，例如 0..10**18:10**15"],
  ["the ranges hold no input", "范围内没有任何输入"],
  ["widen the values, or shorten the length", "请扩大取值范围，或缩短长度"],
  ["{0} is one range too many", "范围 {0} 是多余的"],
  ["the game's input is ({0}), and each takes one range", "游戏的输入是（{0}），每个参数对应一个范围"],
  ["`{0}` has no range", "`{0}` 没有给出范围"],
  ["write {0}=0..20 or {1}; for tuples {2}; for strings {3}", "请写作 {0}=0..20 或 {1}；元组写作 {2}；字符串写作 {3}"],
  ["`{0}` is a tuple, and its length is not given", "`{0}` 是元组，但没有给出长度"],
  ["add {0}, or a range such as {1}", "请加上 {0}，或者一个范围，例如 {1}"],
  ["`{0}` is unknown", "无法识别 `{0}`"],
  ["write {0}.len=1..4 or {1}.order=sorted", "请写作 {0}.len=1..4 或 {1}.order=sorted"],
  ["{0} is no order", "{0} 不是一种顺序"],
  [
    "the orders are any, sorted, increasing, falling and decreasing",
    "可用的顺序有 any、sorted、increasing、falling 和 decreasing",
  ],
  ["{0} is no length", "{0} 不是长度"],
  ["write one length, or a range such as 1..4, up to {0}", "请写一个长度，或者 1..4 这样的范围，最大为 {0}"],
  ["{0} is no range", "{0} 不是范围"],
  ["{0} is no range of integers", "{0} 不是整数范围"],
  ["{0} is empty, as it ends before it starts", "{0} 的终点小于起点，范围为空"],
  ["{0} has a step that is not positive", "{0} 的步长不是正数"],
  [
    "write a range as 0..20, both ends included, or with a step as 0..20:2",
    "范围写作 0..20（含两端），带步长时写作 0..20:2",
  ],

  // What `guess` notes.
  ["It holds for every integer {0} >= 0.", "它对所有整数 {0} >= 0 成立。"],
  ["It holds for all {0}.", "它的适用范围是 {0}。"],
  ["From heap {0} on, the values have period {1} for ever.", "从 {0} 起，SG 值永远以 {1} 为周期。"],
  [
    "Time ran out before enough inputs were solved to test it. A longer run may confirm it.",
    "时间内求解的输入太少，不足以检验这个公式。",
  ],
  [
    "The rules use <0>. The search could not get past it, so the formula may fail there.",
    "规则用到了{0}。搜索没能越过它，公式在那里可能不成立。",
  ],
  [
    "The rules use <0>. It was passed as a number, but no input was that long.",
    "规则用到了{0}。输入中的数越过了它，但没有那么长的输入。",
  ],
  ["a vast number on line {0}", "第 {0} 行的一个极大的数"],
  ["{0} on line {1}", "第 {1} 行的 {0}"],
  [
    "The search could not get past {0} items, so the formula may fail on more.",
    "搜索没能超过 {0} 个元素，元素更多时公式可能不成立。",
  ],
  ["The inputs do not go twice round its modulus {0}.", "输入没有覆盖模数 {0} 的两个周期。"],
  [
    "It gives only the sign of the score. No formula was found for the score.",
    "它只给出分差的正负，没有找到分差的公式。",
  ],
  ["Formulas take only {0}.", "公式只接受整数、字符串，以及由整数、字符串或元组构成的元组。"],
  ["The <0> is <1>.", "{0}{1}。"],
  ["Grundy value", "SG 值"],
  ["winner", "胜负"],
  ["outcome", "结果"],
  ["score", "分差"],
  ["the same in any order of {0}", "与 {0} 的顺序无关"],
  ["decided by whether an xor is 0, as in Nim", "取决于某个异或和是否为 0，与 Nim 相同"],
  ["an xor of f over {0}, with {1}", "是 f 在 {0} 上的异或和，其中 {1}"],
  ["affected by the items of {0} only through their residues modulo {1}", "只与 {0} 中各元素模 {1} 的余数有关"],
  ["affected by {0} only through {1}", "只通过 {1} 与 {0} 有关"],
  ["changed once at most, as {0} grows", "随 {0} 增大至多改变一次"],
  ["It takes every pair of items, so it is slow past a few thousand.", "它枚举每一对元素，超过几千个元素就会很慢。"],
  [
    "Its matching takes cubic time, so it is slow past a few hundred vertices.",
    "它求匹配需要立方时间，超过几百个顶点就会很慢。",
  ],
  ["It counts primes with a sieve, so it is slow past 10^7.", "它用筛法数质数，超过 10^7 就会很慢。"],
  ["It recurses as deep as the tree, so a long path needs a large stack.", "它的递归深度等于树高，长链需要很大的栈。"],
  ["It may pass 128 bits where numbers are near 10^18.", "数接近 10^18 时，它可能超出 128 位。"],

  // The commonest obstacles to a proof.
  ["no rule was found that fits the game", "没有找到符合这个游戏的规律"],
  ["the proof leaves out some inputs", "证明没有覆盖全部输入"],
  ["the time limit was reached", "超出时间限制"],

  // Where in an input a fault lies.
  ["<0> at character {1} of {2}", "{0}（{2} 的第 {1} 个字符）"],
  ["<0> at character {1}: {2}", "{0}（第 {1} 个字符：{2}）"],
  ["<0> in `{1}`", "{0}（`{1}`）"],
  ["row {0}: <1>", "第 {0} 行：{1}"],
  ["{0}: <1>", "{0}：{1}"],
];

const SLOT = /\{\d\}|<\d>/g;
/** Matching a longer text could take long, and no message of ours is so long. */
const LONGEST = 400;

const patterns = MESSAGES.map(([english, chinese]) => {
  const words = english.split(SLOT).map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const nested = [...english.matchAll(SLOT)].map(([slot]) => slot.startsWith("<"));
  return { shape: new RegExp(`^${words.join("(.*?)")}$`), nested, chinese };
});

/** @type {(message: string) => string | undefined} */
export function inChinese(message) {
  for (const { shape, nested, chinese } of message.length <= LONGEST ? patterns : []) {
    const slots = shape.exec(message)?.slice(1);
    const filled = slots?.map((text, index) => (nested[index] ? inChinese(text) : text));
    if (filled?.every((text) => text !== undefined)) return fill(chinese, ...filled);
  }
  return undefined;
}
