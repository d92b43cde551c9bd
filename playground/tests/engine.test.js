// The engine as WebAssembly, beside the native program.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inChinese, MESSAGES } from "../src/chinese.js";
import { run } from "../src/host.js";
import { grundy, ROOT } from "./browser.js";

const IMPORTS = "from bisect import bisect_left\nfrom math import gcd\n";
const site = join(ROOT, "playground/site");
const module = await WebAssembly.compile(readFileSync(join(site, "engine.wasm")));

async function ask(request) {
  const messages = [];
  await run(module, request, (message) => messages.push(message));
  return messages.find((message) => "answer" in message || message.failure);
}

async function assertSameTable(game, rules, size) {
  const { answer, failure } = await ask({ command: "table", rules, ranges: size });
  assert.equal(failure, undefined, game);
  const native = grundy("table", game, "--size", size, "--json").trim().split("\n").map(JSON.parse);
  const result = (row) => [row.outcome, row.grundy, row.score, row.class].join(" ");
  assert.equal(answer.count, native.length, game);
  assert.deepEqual(answer.rows.map(result), native.slice(0, 1000).map(result), game);
}

test("the examples have the native answers", async () => {
  const lines = readFileSync(join(ROOT, "tests/library/answers.txt"), "utf8").match(/^\w.*/gm);
  assert.equal(lines.length, readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".py")).length);
  for (const [name, size] of lines.map((line) => line.split(" "))) {
    const file = join(ROOT, "examples", `${name}.py`);
    await assertSameTable(file, readFileSync(file, "utf8"), size);
  }
});

test("the built-in games have the native answers, and can be played", async () => {
  const { answer: games } = await ask({ command: "games" });
  assert(games.length >= 18);
  for (const { name, rules, input } of games) {
    await assertSameTable(name, rules, "3");
    const { answer } = await ask({ command: "solve", rules, input });
    assert.equal(answer.outcome, JSON.parse(grundy("solve", name, ...input.split(" "), "--json")).outcome, name);
    const { answer: book } = await ask({ command: "book", rules, input });
    assert(
      book.start.every((part) => book.parts[part].rows),
      `${name} has a board`,
    );
  }
});

test("a proof is found, and answers past the search", async () => {
  const rules = readFileSync(join(ROOT, "games/wythoff.py"), "utf8");
  assert.equal((await ask({ command: "prove", rules })).answer.status, "proved");
  const { answer } = await ask({ command: "solve", rules, input: "10**18 10**18" });
  assert.deepEqual([answer.outcome, answer.proved, answer.playable], ["win", true, false]);
});

test("the limits hold", async () => {
  const solve = async (rules) => (await ask({ command: "solve", rules, input: "1", seconds: 1 })).failure;
  assert.equal((await solve("def moves(n):\n    while True: pass")).limit, "time");
  assert.match((await solve("def moves(n):\n    return moves(n)")).text, /RecursionError|nested too deeply/);
  for (const huge of ["[0] * 2**32", "'ab' * (2**32 + 1)", "list(range(2**33))", "[0] * 10**8"]) {
    assert.match((await solve(`def moves(n):\n    return [] if len(${huge}) else []`))?.text, /memory|at most/, huge);
  }
});

test("integers past 32 bits are not cut short", async () => {
  const load = async (fact) =>
    (await ask({ command: "load", rules: `${IMPORTS}assert ${fact}\ndef moves(n): pass` })).failure;
  for (const index of ["2**32", "-(2**32) - 1"]) assert.match((await load(`[1, 1][${index}]`)).text, /IndexError/);
  for (const fact of [
    "gcd(2**40, 2**41) == 2**40",
    "len(range(2**40)) == 2**40",
    "range(2**40)[2**35] == 2**35 and range(2**40)[-1] == 2**40 - 1",
    "range(2**40)[2**35:][0] == 2**35",
    "bisect_left(range(2**40), 2**35) == 2**35 == bisect_left(range(2**40), 0, 2**35)",
    "'abc'[2**32:] == '' and 'abc'.find('a', 2**32) == -1",
    "'a b'.split(' ', 2**32) == ['a', 'b']",
  ]) {
    assert.equal(await load(fact), undefined, fact);
  }
});

test("faults of inputs and ranges are known in Chinese", async () => {
  const rules = "def moves(n, row: tuple[int, ...]): pass\n";
  const inputs = ["", "1 2 3 4", "'1", "2^9 1", "1 (2,3", "1.5 1", "1;2 1", "1..5 1", "n=1 n=2", "1 2 k=3", "f(1) 1"];
  const ranges = ["", "n=1..3", "n=5..1 1..2", "n=1..3 row=1..2", "n=1..3 row=1..2 row.len=x", "n=1..9:0 1", "1 2 3"];
  const requests = [
    ...inputs.map((input) => ({ command: "solve", input })),
    ...ranges.map((ranges) => ({ command: "table", ranges })),
    { command: "check", ranges: "n=1..3 row=1..2 row.len=1" },
  ];
  for (const request of requests) {
    const { failure } = await ask({ rules, ...request });
    assert(failure, JSON.stringify(request));
    for (const line of failure.text.split("\n")) assert(inChinese(line.replace(/^(hint|note): /, "")), line);
  }
  assert.equal(inChinese("NameError: name 'input' is not defined"), undefined);
});

test("each message that is known in Chinese is still the engine's", () => {
  const sources = ["src", "crates", "playground/engine"].flatMap((folder) => {
    const names = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".rs"));
    return names.map((name) => join(ROOT, folder, name));
  });
  const texts = [...sources, join(ROOT, "playground/src/host.js")].map((path) => readFileSync(path, "utf8"));
  const all = texts.join("").replace(/\\\n\s*/g, "");
  for (const [english] of MESSAGES) {
    for (const words of english.split(/\{\d\}|<\d>/)) assert(all.includes(words.trim()), english);
  }
});

test("the site is under 4 MB compressed", (context) => {
  const bytes = readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert(bytes < 4e6);
});
