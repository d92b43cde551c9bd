// The built playground, used as a person would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { context } from "esbuild";
import { cell, fitsWidth, isDark, launch, log, PHONE, playByHints, ROOT, visit } from "./browser.js";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", port: 0, servedir: join(ROOT, "playground/site") });
const home = `http://127.0.0.1:${port}/`;
const browser = await launch();
after(() => Promise.all([browser.close(), server.dispose()]));

const TAKE = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n";
const open = (link, options) =>
  visit(browser, link ? `${home}#v=1&${new URLSearchParams(link)}` : home, (url) => url.startsWith(home), options);
const shown = (page, text) => page.getByText(text).first().waitFor();
const rulesOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

async function runTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await page.locator("#run").click();
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(button).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("it opens on a solved game, which can be played, tabulated and written up", async () => {
  const { page, close } = await open();
  await shown(page, "The first player wins.");
  await cell(page, 0, 3).click();
  assert.equal((await log(page))[0], "Alice bites at d1, eating 2 squares");
  assert.equal(await playByHints(page), "You win.");
  assert.match(await downloaded(page, "#editorial"), /<h1>Chomp<\/h1>/);

  await page.locator("#games").selectOption("wythoff");
  await runTab(page, "Table");
  await shown(page, "Inputs solved: 961.");
  assert(await page.locator(".plot").evaluate((plot) => plot.decode().then(() => plot.naturalWidth > 0)));
  assert.deepEqual(await page.locator("tr.lose").nth(1).locator("td").allTextContents(), ["1", "2", "loses", "0"]);
  await close();
});

test("a game too large for one book is played to the end", async () => {
  const rules = "def moves(n):\n    return range(max(0, n - 300), n)\n";
  const { page, close } = await open({ rules, input: "1000" });
  await shown(page, "came in a link");
  await page.locator("#run").click();
  await page.locator(".play-moves button").last().click();
  assert.equal(await playByHints(page), "You lose.");
  await close();
});

test("a formula is guessed, adopted, checked, proved and downloaded", async () => {
  const { page, close } = await open({ rules: TAKE, ranges: "n=0..200" });
  await shown(page, "came in a link");
  await runTab(page, "Guess");
  await shown(page, "A formula, proved.");
  assert.match(await downloaded(page, "#cpp"), /int main/);
  await page.locator("#adopt").click();
  await runTab(page, "Check");
  await shown(page, "The claim holds on 201 inputs.");
  await runTab(page, "Prove");
  await page.getByText("Proved.", { exact: true }).waitFor();
  assert.notEqual(await downloaded(page, "#certificate"), "");
  await close();
});

test("a false claim has its counterexample", async () => {
  const { page, close } = await open({
    rules: `${TAKE}def claim(n):\n    return n % 3 > 0 or n == 9\n`,
    ranges: "n=0..20",
  });
  await shown(page, "came in a link");
  await runTab(page, "Check");
  await shown(page, "n = 9");
  await runTab(page, "Prove");
  await shown(page, "n = 9");
  await close();
});

test("faults are underlined, and edits survive a reload and travel in a link", async () => {
  const { page, close } = await open();
  await shown(page, "The first player wins.");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  const rules = "# 局面\ndef moves(n): return rnage(n)";
  await page.keyboard.insertText(rules);
  await page.locator("#input").fill("3");
  await page.keyboard.press("Control+Enter");
  await shown(page, "rules.py:2");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "rnage");
  await page.reload();
  await shown(page, "rules.py:2");
  assert.equal(await rulesOf(page), rules);

  await page.locator("#share").click();
  const other = await visit(browser, page.url(), (url) => url.startsWith(home));
  await shown(other.page, "came in a link");
  assert.equal(await rulesOf(other.page), rules);
  await Promise.all([other.close(), close()]);
});

test("a stored link of format 1 opens whole", async () => {
  const stored = "v=1&rules=%23+%E5%B1%80%0Adef+moves%28n%29%3A+return+range%28n%29&input=3&ranges=n%3D0..5&misere=";
  const { page, close } = await visit(browser, `${home}#${stored}`, (url) => url.startsWith(home));
  await shown(page, "came in a link");
  assert.equal(await rulesOf(page), "# 局\ndef moves(n): return range(n)");
  assert.equal(await page.locator("#input").inputValue(), "3");
  assert.equal(await page.locator("#ranges").inputValue(), "n=0..5");
  assert(await page.locator("#misere").isChecked());
  await close();
});

test("long work shows its progress and can be stopped", async () => {
  const { page, close } = await open({ rules: TAKE, ranges: "n=0..10**9" });
  await shown(page, "came in a link");
  await runTab(page, "Table");
  await shown(page, /Working: [1-9]/);
  await page.locator("#stop").click();
  await shown(page, "Stopped.");
  await page.locator("#games").selectOption("nim");
  await shown(page, "The first player wins.");
  await close();
});

test("a link stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `"""${markup}"""\nfrom grundy import Named\ndef moves(s):\n    return [Named(s, "")] if s else []\n`;
  const { page, close } = await open({ rules, input: `"'${markup}'"` });
  await shown(page, "came in a link");
  assert.equal(await page.locator(".verdict").count(), 0);
  await page.locator("#run").click();
  assert.equal(await page.locator(".play-moves button").textContent(), markup);
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
  await close();
});

test("it speaks Chinese, fits a phone and has a dark mode", async () => {
  const { page, close } = await open(undefined, { locale: "zh-CN", viewport: PHONE, colorScheme: "dark" });
  await shown(page, "先手必胜。");
  await shown(page, "悔棋");
  assert(await fitsWidth(page));
  assert(await isDark(page));
  await page.locator("#language").click();
  await shown(page, "The first player wins.");
  await page.getByRole("tab").first().focus();
  await page.keyboard.press("ArrowLeft");
  await shown(page, "Holds the claim against the search.");
  await close();
});

test("errors are in Chinese too, but for Python's own", async () => {
  const { page, close } = await open({ rules: TAKE, input: "2^9" }, { locale: "zh-CN" });
  await shown(page, "来自链接");
  assert.equal(await page.title(), "grundy 在线试用");
  await page.locator("#run").click();
  await shown(page, "提示：请写作 10**9 或 1e9");
  await runTab(page, "打表");
  await shown(page, "没有可以遍历的输入");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("1 // 0");
  await page.locator("#run").click();
  await shown(page, "规则有错误。");
  await shown(page, "ZeroDivisionError");
  await close();
});
