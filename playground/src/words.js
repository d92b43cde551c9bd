// All that the page says, in English and in Chinese.
import { fill } from "../../crates/report/src/document/play.js";
import { inChinese } from "./chinese.js";

const PHRASES = {
  tagline: ["Write the rules. Find who wins, and why.", "写下规则，找出谁赢、为什么赢。"],
  title: ["grundy playground", "grundy 在线试用"],
  other: ["中文", "English"],
  game: ["Start from", "内置游戏"],
  own: ["Your own rules", "自己的规则"],
  share: ["Copy link", "复制链接"],
  shared: ["The link is copied.", "链接已复制。"],
  linked: ["The link is in the address bar.", "链接已在地址栏中。"],
  foreign: ["These rules came in a link. Run them when you have read them.", "这些规则来自链接，看过之后再运行。"],
  rules: ["Rules, in Python", "规则（Python）"],
  keys: ["Ctrl+Enter runs. Escape, then Tab, leaves the editor.", "Ctrl+Enter 运行；按 Esc 再按 Tab 离开编辑器。"],
  misere: ["Misère", "反常规则"],
  withValue: ["Value", "求值"],
  limit: ["Time limit", "时间限制"],
  seconds: ["{0} s", "{0} 秒"],
  input: ["Input", "输入"],
  ranges: ["Inputs: ranges, or a size of cases", "输入：范围，或 cases 的规模"],
  run: ["Run", "运行"],
  stop: ["Stop", "停止"],
  solve: ["Solve and play", "求解与对弈"],
  table: ["Table", "打表"],
  guess: ["Guess", "猜公式"],
  prove: ["Prove", "证明"],
  check: ["Check", "检验"],
  solveIntro: ["Finds who wins from one input, and lets you play it.", "判断一个输入的胜负，并可以亲手对弈。"],
  tableIntro: ["Solves many inputs, and plots them.", "求解一批输入，并画出图像。"],
  guessIntro: [
    "Looks for a formula from the rules alone, for up to 10 seconds.",
    "只根据规则寻找公式，最多用时 10 秒。",
  ],
  proveIntro: [
    "Proves or refutes the claim for inputs of any size. With no claim, it finds one first.",
    "对任意大小的输入证明或否定 claim；没有 claim 时先猜出一个。",
  ],
  checkIntro: ["Holds the claim against the search.", "用搜索结果检验 claim。"],
  working: ["Working: {0} positions in {1} s", "计算中：{0} 个局面，{1} 秒"],
  done: ["Done in {0} s", "完成，用时 {0} 秒"],
  stopped: ["Stopped.", "已停止。"],
  time: ["The time limit was reached. Try a smaller input, or more time.", "超出时间限制。请缩小输入，或放宽时间。"],
  memory: ["The memory limit was reached. Try a smaller input.", "超出内存限制。请缩小输入。"],
  faultyRules: ["The rules have a fault.", "规则有错误。"],
  failed: ["That could not be done.", "无法完成。"],
  unloaded: ["The engine could not be loaded: {0}", "无法载入引擎：{0}"],
  crashed: ["The engine crashed, which is a fault of grundy: {0}", "引擎崩溃了，这是 grundy 自身的错误：{0}"],
  note: ["note: {0}", "说明：{0}"],
  hint: ["hint: {0}", "提示：{0}"],
  reached: ["Play had reached {0}", "搜索到的局面：{0}"],
  win: ["The first player wins.", "先手必胜。"],
  lose: ["The second player wins.", "后手必胜。"],
  draw: ["The game is a draw.", "和局。"],
  move: ["Best move", "最优走法"],
  grundy: ["Grundy value", "SG 值"],
  score: ["First player’s lead", "先手分差"],
  class: ["Class", "结果类"],
  value: ["Canonical form", "规范形式"],
  positions: ["Positions searched", "搜索的局面数"],
  editorial: ["Download the editorial", "下载题解"],
  result: ["First player", "先手"],
  winCell: ["wins", "胜"],
  loseCell: ["loses", "负"],
  drawCell: ["draws", "和"],
  rows: ["Inputs solved: {0}. Shown: {1}.", "共求解 {0} 个输入，显示 {1} 个。"],
  plot: ["The table as a plot", "表格的图像"],
  guessNone: ["No formula found.", "没有找到公式。"],
  guessPartial: ["A formula, but only for part of the inputs.", "找到了公式，但只适用于部分输入。"],
  guessTested: ["A formula: tested, not proved.", "找到了公式：已检验，未证明。"],
  guessProved: ["A formula, proved.", "找到了公式，并已证明。"],
  fitted: ["Inputs fitted", "用于拟合的输入"],
  unseen: ["Larger inputs tested", "用于检验的更大输入"],
  exception: ["Wrong at", "反例"],
  adopt: ["Add to the rules", "加入规则"],
  cpp: ["Download the C++ solution", "下载 C++ 解法"],
  py: ["Download the Python solution", "下载 Python 解法"],
  holds: [
    "The claim holds on {0} inputs. That is a test, not a proof.",
    "claim 在 {0} 个输入上成立。这只是检验，不是证明。",
  ],
  fails: ["The claim is false.", "claim 不成立。"],
  claimed: ["The claim says", "claim 给出"],
  found: ["The search finds", "搜索结果"],
  proved: ["Proved.", "已证明。"],
  partial: ["Proved for part of the inputs.", "已对部分输入证明。"],
  refuted: ["The claim is false.", "claim 不成立。"],
  unknown: ["Neither proved nor refuted.", "既未证明，也未否定。"],
  obstacle: ["In the way", "障碍"],
  line: ["Line", "行号"],
  certificate: ["Download the certificate", "下载证明证书"],
  byProof: ["The answer comes from a theorem, without a search.", "答案由定理得出，未经搜索。"],
  domain: ["For", "适用范围"],
};

/** @typedef {keyof typeof PHRASES} Key */

const isChinese = () => document.documentElement.lang !== "en";

/** @type {(key: Key, ...values: unknown[]) => string} */
export const say = (key, ...values) => fill(PHRASES[key][Number(isChinese())], ...values);

/**
 * A message of the engine in the page's language, as far as it is known. Python's own errors stay as they are.
 * @type {(text: string) => string}
 */
export const relay = (text) => (isChinese() ? text.split("\n").map(lineInChinese).join("\n") : text);

/** @param {string} line */
function lineInChinese(line) {
  // Under an excerpt of the rules, a note is set in, and a hint is called help.
  const [, margin, label, message] = /^(\s*= |)(note|hint|help): (.*)/.exec(line) ?? [];
  if (!label) return inChinese(line) ?? line;
  return margin + say(label === "note" ? "note" : "hint", inChinese(message) ?? message);
}
